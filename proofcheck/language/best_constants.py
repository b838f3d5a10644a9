"""The best constant in a claim: a row of `proofcheck constants`. Each end of its enclosure comes with its evidence."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..kernel.errors import InputError, Undecided
from ..kernel.logic.reduction import plain
from ..kernel.notation import ForAll, Integer, between
from ..kernel.sorts import REAL
from ..kernel.terms import Operand, Term, subterms, term, variable
from .approximation import Approximation, in_box
from .definitions import named
from .hints import Hints
from .instances import evaluate, vector
from .statements import Statement
from .substitution import at, shown

BEST = variable("C")  # stands for the constant in its claim
Measure = Callable[..., tuple[Mapping[Term, Term], Operand]]


class Proved(NamedTuple):
    """The statement is made from the constant's claim and the value, so its verdict is that of the bound."""

    value: Term
    statement: Statement


class Witness(NamedTuple):
    params: Mapping[str, Any]
    measure: Measure | None


class Constant:
    """The least `BEST` (or the greatest) for which the claim holds, for all variables as given.

    `paper` is the paper's value, if it gives one. `general` is the sharper statement that the row is a case of.
    """

    def __init__(
        self,
        id: str,
        name: str,
        variables: Sequence[Term],
        given: Sequence[Term],
        claim: Term,
        *,
        paper: Operand | None = None,
        general: Statement | None = None,
        greatest: bool = False,
        fixed: Mapping[str, str] | None = None,
    ) -> None:
        self.id, self.name, self.general, self.greatest, self.fixed = id, name, general, greatest, fixed or {}
        self.variables, self.given, self.claim = tuple(variables), tuple(given), claim
        self.paper = None if paper is None else _closed(paper)
        self.formula = ForAll(self.variables, *self.given, claim)
        if self.formula.free != {BEST} or any(BEST in each.free for each in given):
            raise InputError(f"the claim of {id} must use BEST, and besides it only the variables listed")
        self.sufficient: Proved | None = None
        self.necessary: Proved | Witness | None = None

    def suffices(self, value: Operand, by: Hints = ()) -> Any:
        """Decorates a proof that the claim holds with this value."""
        claim = at(self.claim, {BEST: _closed(value)})
        statement = Statement(f"{self.name}: a value", self.variables, self.given, claim, id=f"{self.id}.suffices")
        self.sufficient = Proved(term(value), statement)
        return statement.proof(by=by)

    @property
    def upheld(self) -> Statement:
        """The claim at the value that suffices, for other proofs to use."""
        if self.sufficient is None:
            raise InputError(f"no value is said to suffice for {self.id}")
        return self.sufficient.statement

    def needs(self, value: Operand, by: Hints = ()) -> Any:
        """Decorates `def _(p, holds)`, which takes the claim for some `BEST` and shows that it is no better."""
        claim = _closed(value) >= BEST if self.greatest else _closed(value) <= BEST
        statement = Statement(f"{self.name}: no better value", [BEST], [self.formula], claim, id=f"{self.id}.needs")
        self.necessary = Proved(term(value), statement)
        return lambda script: statement.proof(lambda p: script(p, p.have(self.formula)), by=by)


class Factor(Constant):
    """The least C with `quantity ≤ rest + C·scale`. One point is enough to bound it from below."""

    def __init__(
        self,
        id: str,
        name: str,
        variables: Sequence[Term],
        given: Sequence[Term],
        quantity: Term,
        scale: Operand,
        rest: Operand = 0,
        **options: Any,
    ) -> None:
        self.quantity, self.scale, self.rest = quantity, term(scale), term(rest)
        self.approximation: Approximation | None = None
        super().__init__(id, name, variables, given, quantity <= self.bound(BEST), **options)

    def bound(self, value: Operand) -> Term:
        scaled = term(value) if self.scale is term(1) else value * self.scale
        return scaled if self.rest is term(0) else self.rest + scaled

    @classmethod
    def of_error(cls, id: str, name: str, lemma: Approximation, scale: Operand, **options: Any) -> Factor:
        """In the error of this approximation's own network."""
        variables = [*lemma.variables, *lemma.inputs]
        given = [*lemma.given, *in_box(lemma.inputs, lemma.domain, lemma.dimension)]
        output = lemma.network(*lemma.inputs)
        if lemma.outputs:
            index, last = lemma.outputs
            variables, given, output = [*variables, index], [*given, between(1, index, last)], output[index]
        factor = cls(id, name, variables, given, abs(output - lemma.target), scale, **options)
        factor.approximation = lemma
        return factor

    @classmethod
    def of_case(cls, id: str, name: str, general: Statement, scale: Operand, **values: Any) -> Factor:
        """In the inequality `general`, with some of its variables fixed."""
        fixed = _terms(general.variables, values)
        fixed = {var: value if var.sort == REAL else named(var.data[0], value) for var, value in fixed.items()}
        variables = [var for var in general.variables if var not in fixed]
        given = [at(each, fixed) for each in general.given]
        given = [each for each in given if each.free or not evaluate(each)]
        quantity, scale = at(general.claim.args[0], fixed), at(term(scale), fixed)
        return cls(id, name, variables, given, quantity, scale, general=general, fixed=shown(values))

    def witnessed(self, measure: Measure | None = None, /, **params: Any) -> None:
        """A point at which the kernel evaluates the quantity. The certifier supplies a network's input, if left out.

        If the quantity has no value that can be computed, `measure(**params)` gives values to the variables, and a
        lower bound of the quantity from the kernel's enclosures. It also answers for hypotheses about notions.
        """
        self.necessary = Witness(params, measure)

    def at_witness(self, witness: Witness) -> tuple[Term, dict[str, str]]:
        """The C that the point needs, and the point."""
        params = dict(witness.params)
        if witness.measure:
            values, quantity = witness.measure(**params)
        else:
            params |= self._worst_input(params)
            values = _terms(self.variables, params)
            quantity = at(self.quantity, values)
        if missing := [var for var in self.variables if var not in values and not witness.measure]:
            raise InputError(f"the witness of {self.id} gives no value to {missing[0]}")
        for condition in (*self.given, self.scale > 0):
            if not (witness.measure and _is_abstract(condition)) and not evaluate(at(condition, values)):
                raise InputError(f"the witness of {self.id} is outside its hypotheses: {condition} fails")
        return term(evaluate(at((quantity - self.rest) / self.scale, values))), shown(params)

    def _worst_input(self, params: Mapping[str, Any]) -> dict[str, Any]:
        lemma = self.approximation
        if lemma is None or any(x.data[0] in params for x in lemma.inputs):
            return {}
        if (found := lemma.problem(_terms(self.variables, params)).certify().enclosure) is None:
            raise Undecided("the certifier found no point")
        entries = found.at if lemma.inputs[0].sort == REAL else [found.at]
        return {x.data[0]: entry for x, entry in zip(lemma.inputs, entries, strict=True)}


def _terms(variables: Sequence[Term], params: Mapping[str, Any]) -> dict[Term, Term]:
    known = {var.data[0]: var for var in variables}
    if unknown := params.keys() - known.keys():
        raise InputError(f"there is no variable {', '.join(sorted(unknown))}")
    values = {known[name]: vector(v) if isinstance(v, tuple) else _closed(v) for name, v in params.items()}
    if fractional := [var for var, value in values.items() if var.data[2] and not evaluate(Integer(value))]:
        raise InputError(f"{fractional[0]} must be an integer")
    return values


def _is_abstract(condition: Term) -> bool:
    return any(part.op == "notion" for part in subterms(plain(condition)))


def _closed(value: Operand) -> Term:
    if term(value).free or term(value).sort != REAL:
        raise InputError(f"{value} is not a number")
    return term(value)
