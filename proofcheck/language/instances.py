"""A statement at given values of its parameters."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from flint import fmpq

from ..formats.typed import to_entries, to_function, to_rational
from ..kernel.errors import InputError, Refusal, Undecided
from ..kernel.logic.evaluation import Evaluator
from ..kernel.logic.rules import Theorem, compute
from ..kernel.networks import Box, Network
from ..kernel.networks.enclosures import Enclosure, meets
from ..kernel.notation import If, Lambda, Not
from ..kernel.sorts import REAL
from ..kernel.terms import Term, term
from .substitution import at, shown

if TYPE_CHECKING:
    from .statements import Statement

MAX_INTEGER = 10**6  # unless a statement sets its own limit
MAX_ENTRIES = 64
MAX_PARAMETER_BITS = 100_000


class OutsideHypotheses(InputError):
    """A sweep skips such a point; a single instance is refused."""


@dataclass(frozen=True)
class Problem:
    """A network, a target for each of its outputs, and the width, depth and error that are claimed, if any."""

    network: Network
    targets: tuple[Term, ...]
    box: Box
    claimed: Mapping[str, fmpq] = field(default_factory=dict)

    def certify(self, **details: Any) -> Instance:
        from ..search.enclosure import enclose_error

        enclosure = enclose_error(self.network, self.targets, self.box)
        return Instance(meets(self.network, enclosure, self.claimed), self, enclosure, details)


@dataclass(frozen=True)
class Instance:
    """`holds` is None when the enclosures do not decide."""

    holds: bool | None
    problem: Problem | None = None
    enclosure: Enclosure | None = None
    details: Mapping[str, Any] = field(default_factory=dict)  # text or rationals, for the reader
    theorems: tuple[Theorem, ...] = ()
    params: Mapping[str, str] = field(default_factory=dict)


def vector(entries: Sequence[Any]) -> Term:
    """The vector with these entries at 1, 2, …"""

    def entry(index: Term, first: int, last: int) -> Term:
        middle = (first + last) // 2
        return (
            term(entries[first - 1])
            if first == last
            else If(index <= middle, entry(index, first, middle), entry(index, middle + 1, last))
        )

    return Lambda(lambda i: entry(i, 1, len(entries)))


def evaluate(node: Term) -> Any:
    """The exact value of a closed term: a rational, a truth value, or an irrational number as a term."""
    return Evaluator()(node)


def computed(*claims: Term, **details: Any) -> Instance:
    """The instance that holds if the kernel evaluates each of these closed claims to true."""
    theorems, holds = [], True
    for claim in claims:
        try:
            theorems.append(compute(claim))
        except Refusal:
            try:
                theorems.append(compute(Not(claim)))
            except Refusal:
                return Instance(None, details=details)
            holds = False
    return Instance(holds, details=details, theorems=tuple(theorems))


class Instances:
    """A statement's parameters, their defaults and limits, and the check of one instance.

    The first example gives the defaults. A parameter is an `integer`, a `number`, a vector of `integers` or `numbers`,
    or a typed `function`; `kinds` is needed for those that are not variables of the statement. `limits` caps the size
    of each, and `lengths` ties a variable to the length of a vector. `complete` takes the values and the names of those
    that were given, and returns the values: it is for defaults that depend on other parameters.
    """

    def __init__(
        self,
        statement: Statement,
        examples: Sequence[Mapping[str, Any]],
        kinds: Mapping[str, str] | None = None,
        limits: Mapping[str, int] | None = None,
        lengths: Mapping[str, str] | None = None,
        complete: Callable[[dict[str, Any], Collection[str]], dict[str, Any]] = lambda values, given: values,
    ) -> None:
        self._complete = complete
        self.statement, self.examples, self.limits, self.lengths = statement, examples, limits or {}, lengths or {}
        self._variables = {var.data[0]: var for var in statement.variables}
        known = {
            name: "integer" if var.data[2] else "number" if var.sort == REAL else "numbers"
            for name, var in self._variables.items()
        }
        self.kinds = {name: (known | dict(kinds or {}))[name] for name in examples[0]}
        self.check: Callable[..., Instance] = self._evaluate
        self.problem: Callable[..., Problem] | None = None  # for statements that have a network to export

    def read(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Exact values for all parameters, within the limits and the hypotheses."""
        if unknown := [name for name in given if name not in self.kinds]:
            raise InputError(f"{self.statement.title} has no parameter {unknown[0]}; it takes {' '.join(self.kinds)}")
        values = {name: self._read(name, value) for name, value in {**self.examples[0], **given}.items()}
        values = self._complete(values, given.keys())
        terms = self.terms(values)
        for condition in self.statement.given:
            try:
                if condition.free <= terms.keys() and not evaluate(at(condition, terms)):
                    involved = {name: v for name, v in values.items() if self._variables.get(name) in condition.free}
                    point = " ".join(map("=".join, shown(involved).items()))
                    raise OutsideHypotheses(f"{self.statement.title} supposes {condition}, which fails at {point}")
            except Undecided:
                continue  # the instance's own check deals with a hypothesis such as f ∈ A(ρ, M)
        return values

    def _read(self, name: str, value: Any) -> Any:
        kind = self.kinds[name]
        if kind == "function":
            return to_function(value)
        if not kind.endswith("s"):
            return self._number(name, value, kind)
        entries = to_entries(value)
        if not 0 < len(entries) <= MAX_ENTRIES:
            raise InputError(f"{name} must have from 1 to {MAX_ENTRIES} entries")
        return tuple(self._number(name, entry, kind[:-1]) for entry in entries)

    def _number(self, name: str, value: Any, kind: str) -> int | fmpq:
        try:
            number = to_rational(value)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        if kind == "integer" and number.q != 1:
            raise InputError(f"{name} must be an integer, and {value} is not")
        limit = self.limits.get(name, MAX_INTEGER if kind == "integer" else None)
        if limit is not None and abs(number) > limit:
            raise InputError(f"{name} is past its limit of {limit:,}")
        if number.height_bits() > MAX_PARAMETER_BITS:
            raise InputError(f"{name} is past the limit of {MAX_PARAMETER_BITS:,} bits")
        return int(number.p) if kind == "integer" else number

    def terms(self, values: Mapping[str, Any]) -> dict[Term, Term]:
        """The values, as terms for the statement's variables."""
        numeric = {
            name: value for name, value in values.items() if name in self._variables and self.kinds[name] != "function"
        }
        numeric |= {length: len(values[name]) for name, length in self.lengths.items()}
        return {self._variables[n]: vector(v) if isinstance(v, tuple) else term(v) for n, v in numeric.items()}

    show = staticmethod(shown)

    def __call__(self, **given: Any) -> Instance:
        values = self.read(given)
        return replace(self.check(**values), params=shown(values))

    def _evaluate(self, **values: Any) -> Instance:
        claim = at(self.statement.claim, self.terms(values))
        sides = {"left side": claim.args[0], "right side": claim.args[1]} if claim.op in ("le", "lt", "eq") else {}
        return computed(claim, **{name: evaluate(side) for name, side in sides.items()})
