"""Putting values into terms, and showing values and places to the reader."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..kernel.notation import Lambda
from ..kernel.sorts import REAL
from ..kernel.terms import Term, term, transform
from ..search.counterexample import Counterexample


def as_term(value: Any) -> Term:
    """A number, a term, or a lambda that stands for a vector."""
    return Lambda(value) if callable(value) else term(value)


def at(root: Term, values: Mapping[Term, Term]) -> Term:
    """Substitute for variables, and drop the labels of whatever changes."""
    values = {var: value for var, value in values.items() if var is not value}

    def change(node: Term, _: int) -> Term | None:
        if node.free.isdisjoint(values):
            return node
        return at(node.args[0], values) if node.op == "named" else values.get(node)

    return transform(root, change)


def shown(values: Mapping[str, Any] | None) -> dict[str, str]:
    """As they are typed: a tuple is a vector."""
    return {name: ",".join(map(str, v)) if isinstance(v, tuple) else str(v) for name, v in (values or {}).items()}


def witness_of(found: Counterexample, claim: Term) -> dict[str, str]:
    point = {var.data[0]: value for var, value in found.values.items() if var.sort == REAL or var in claim.free}
    point |= dict(zip(("left side", "right side"), found.sides, strict=False))
    return shown({name: value.data if value.op == "num" else value for name, value in point.items()})


def caller() -> str:
    """The file and line of the lemma module that is running."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals["__name__"].startswith(("proofcheck.language", "contextlib", "functools")):
        if frame.f_code.co_name == "replay":
            return "the end of the proof"
        frame = frame.f_back
    return f"{Path(frame.f_code.co_filename).name}:{frame.f_lineno}"
