"""What a step may say about itself: the facts it follows from, how to look for its proof, and its repair."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from ..kernel.logic.rules import Theorem
from ..kernel.terms import Operand, Term
from ..search.prover import Context, derived
from .substitution import as_term

if TYPE_CHECKING:
    from .statements import Statement


@dataclass(eq=False)
class Scope:
    """A block of a proof: the variables and conditions it introduces, and all that is known inside it."""

    context: Context
    parent: Scope | None = None
    variables: tuple[Term, ...] = ()
    conditions: tuple[Term, ...] = ()
    inductive: tuple[Term, ...] = ()  # the conditions that are induction hypotheses
    is_open: bool = True
    latest: Fact | None = None

    def chain(self) -> list[Scope]:
        return [*(self.parent.chain() if self.parent else []), self]


class Fact:
    """Something established. Outside its block, it holds for all the block's variables, under its conditions."""

    def __init__(self, theorem: Theorem, scope: Scope | None = None) -> None:
        self._theorem, self._scope = theorem, scope

    @property
    def theorem(self) -> Theorem:
        while (scope := self._scope) and not scope.is_open:
            self._theorem = derived.universal(scope.variables, scope.conditions, self._theorem)
            self._scope = scope.parent
        return self._theorem

    @property
    def claim(self) -> Term:
        return self.theorem.claim

    def __call__(self, *values: Any) -> Fact:
        """The fact at these values. Its conditions are proved when it is used."""
        return Fact(derived.instance(self.theorem, *map(as_term, values)), self._scope)

    def __getitem__(self, index: int) -> Fact:
        """One of the claims that it joins with `and`."""
        return Fact(derived.parts(self.theorem)[index], self._scope)

    def __repr__(self) -> str:
        return repr(self.theorem)


def law(name: str, *values: Any) -> Fact:
    """One of the kernel's axioms, at these values."""
    return Fact(derived.law(name))(*values)


@dataclass(frozen=True)
class unfold:
    """Replace a definition, or one application of it, or one stage of a recursion, by its meaning."""

    subject: Term


@dataclass(frozen=True)
class rewrite:
    """Replace the left side of an equation by its right side, wherever it stands."""

    equation: Fact | Term


class cases:
    """Prove the step under each of these conditions, which must cover all possibilities."""

    def __init__(self, *conditions: Term) -> None:
        self.conditions = conditions


# A claim given as a hint is proved first.
Hint: TypeAlias = Fact | Term | unfold | rewrite | cases | None
Hints: TypeAlias = "Hint | Sequence[Hints]"


@dataclass(frozen=True)
class Repair:
    """What to do if the kernel finds a printed step false. It has no effect on a step that is true."""

    text: str
    claim: Term | None = None  # the corrected step, which is proved like any other
    by: Hints = ()
    instead: Statement | None = None  # for the use of a lemma: the one to use in its place
    summary: str = ""
    kind: str = ""
    near: Mapping[Term, Any] = field(default_factory=dict)  # where to look for the witness


@dataclass(frozen=True)
class Link:
    """A line of a chain."""

    relation: str
    value: Operand
    by: Hints
    repair: Repair | None


def _link(relation: str) -> Callable[..., Link]:
    return lambda value, by=(), repair=None: Link(relation, value, by, repair)


le, lt, eq, ge, gt = map(_link, ["le", "lt", "eq", "ge", "gt"])
