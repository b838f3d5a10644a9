"""A statement as the report prints it: labelled lines of formulas."""

from collections.abc import Callable

from ..audit.model import Result
from ..kernel.sorts import BOOL
from ..kernel.terms import Term, subterms
from .binders import abbreviations, opened, opened_fully
from .latex import latex, latex_name


def parts_of(result: Result, as_latex: bool = True) -> list[tuple[str, list[str]]]:
    show: Callable[[Term], str] = latex if as_latex else str
    size, conclusion = result.size, result.claim if result.conclusion is None else result.conclusion
    claims = conclusion.args if conclusion.op == "and" and conclusion.args else [conclusion]
    terms = [*result.given, *(size.values() or [conclusion])]
    free = sorted({var for each in (*result.given, conclusion) for var in each.free}, key=str)
    constants = [var for var in free if var.data[0] in _asserted(result.claim)]
    integers = ", ".join(show(var) for var in free if var.data[2])
    among, at_most = (r" \in \mathbb{Z}", r"\text{{{}}} \le {}") if as_latex else (" ∈ ℤ", "{} ≤ {}")
    defined = {node.data: node.args[0] for each in terms for node in subterms(each) if node.op == "def"}
    defined = {name: value for name, value in defined.items() if all(each.op != "rec" for each in subterms(value))}

    def definition(name: str, value: Term) -> str:
        arguments, value = opened_fully(value)
        head = (latex_name(name) if as_latex else name) + f"({', '.join(map(show, arguments))})" * bool(arguments)
        means = (r"\Leftrightarrow" if as_latex else "⇔") if value.sort == BOOL else "="
        return f"{head} {means} {show(value)}"

    lines = {
        "There are": [", ".join(map(show, constants)) + " > 0"] * bool(constants),
        "Given": [integers + among] * bool(integers) + [*map(show, result.given)],
        "Target": [show(size["target"])] if size else [],
        "Claim": [at_most.format(name, show(size[name])) for name in size if name != "target"] or [*map(show, claims)],
        "Where": [definition(*each) for each in (abbreviations(terms) | defined).items()],
    }
    return [(label, formulas) for label, formulas in lines.items() if formulas]


def _asserted(claim: Term) -> set[str]:
    """The names of the constants whose existence a closed statement begins with."""
    if claim.op != "exists":
        return set()
    var, body = opened(claim.args[0])
    return {var.data[0], *_asserted(body)}
