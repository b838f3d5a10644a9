"""Refuting a step. Its witness must meet the conditions in force, and some of them cannot be evaluated."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..kernel.logic.reduction import plain
from ..kernel.logic.rules import Theorem, assume
from ..kernel.notation import Exists
from ..kernel.terms import Term, subterms
from ..search.counterexample import Counterexample, find_counterexample
from ..search.prover.derived import conjuncts, follows
from .hints import Scope
from .substitution import as_term


class Refutation(NamedTuple):
    found: Counterexample
    disproof: Theorem  # that of `found`, resting also on whatever let a condition be left out
    is_provisional: bool  # the witness is not known to meet the induction hypotheses


def refute(scope: Scope, claim: Term, near: Mapping[Term, Any]) -> Refutation | None:
    """A condition on a notion is left out only if it cannot restrict the claim's variables.

    Either no chain of conditions links it to them, or it is known that its other variables can be chosen to meet it.
    """
    blocks = scope.chain()
    variables = [var for block in blocks for var in block.variables]
    inductive = [each for block in blocks for each in block.inductive]
    stated = [
        (part, block)
        for block in blocks
        for each in block.conditions
        if each not in inductive
        for part in conjuncts(each)
    ]
    linked = _linked(claim.free, [*(part for part, _ in stated), *inductive])
    # "Let f be smooth" is taken to be possible. A case, or a supposition that is to be contradicted, is not.
    is_apart = lambda part, block: part.free.isdisjoint(linked) and not part.free.isdisjoint(block.variables)
    conditions = [part for part, block in stated if not (_is_abstract(part) and is_apart(part, block))]
    needed = claim.free.union(*(each.free for each in conditions if not _is_abstract(each)))
    grounds: frozenset[Term] = frozenset()
    if left_out := [each for each in conditions if not each.free <= needed]:
        others = [var for var in variables if var not in needed and any(var in each.free for each in left_out)]
        possible = scope.context.facts.get(plain(Exists(others, *left_out)))
        if possible is None or not all(each.free <= needed for each in possible.hypotheses):
            return None
        conditions, grounds = [each for each in conditions if each.free <= needed], possible.hypotheses

    def search(conditions: Sequence[Term], start: Mapping[Term, Term]) -> Counterexample | None:
        involved = claim.free.union(*(each.free for each in conditions))
        return find_counterexample([var for var in variables if var in involved], conditions, claim, start)

    if (found := search(conditions, {var: as_term(value) for var, value in near.items()})) is None:
        return None
    confirmed = search([*conditions, *inductive], found.values) if inductive else found
    found = confirmed or found
    return Refutation(found, resting_on(found.disproof, grounds), is_provisional=confirmed is None)


def resting_on(theorem: Theorem, hypotheses: Iterable[Term]) -> Theorem:
    """With those of the hypotheses that are closed. The kernel counts it only if they are established."""
    closed = sorted((each for each in hypotheses if not each.free), key=lambda each: each.order)
    return follows(theorem.claim, theorem, *map(assume, closed)) if closed else theorem


def _is_abstract(condition: Term) -> bool:
    return any(part.op in ("notion", "choose") for part in subterms(plain(condition)))


def _linked(variables: frozenset[Term], conditions: Sequence[Term]) -> frozenset[Term]:
    """These variables, and all that a chain of conditions ties to them."""
    wider = variables.union(*(each.free for each in conditions if each.free & variables))
    return variables if wider == variables else _linked(wider, conditions)
