"""The search's core: logic, rewriting, signs and linear certificates. `tactics` adds the costlier methods."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from flint import fmpq

from ...kernel.errors import Refusal
from ...kernel.logic.algebra import Algebra, is_integral, term_of
from ...kernel.logic.reduction import plain
from ...kernel.logic.rules import (
    Theorem,
    arithmetic,
    assume,
    compute,
    discharge,
    generalize,
    identity,
    integral,
    meaning,
    relation,
    rewrite,
)
from ...kernel.notation import Eq, Implies, Integer, Lambda, Not, log
from ...kernel.sorts import VECTOR
from ...kernel.terms import FALSE, ONE, ZERO, Operand, Term, apply, make, spine, subterms, term, variable
from .context import Context, is_comparison, opposite, rules_in
from .derived import backward, conjuncts, detach, follows, forward, instance, law, parts, reflexive, replaced
from .effort import LINEAR_LIMITS, MODERATE, QUICK, SELDOM_POSITIVE, THOROUGH, WORK_PER_CLAIM, Exhausted
from .factoring import common_part, without
from .linear import Product, Table, atoms_of
from .theory import is_numeric


@dataclass
class Memory:
    """Shared by all the searches of one proof. A theorem is reused wherever its hypotheses are in force."""

    proved: dict[Term, list[Theorem]] = field(default_factory=dict)
    positive: list[Theorem] = field(default_factory=list)
    rewritten: dict[tuple, Theorem] = field(default_factory=dict)
    opened: list[tuple[Term, int]] = field(default_factory=list)  # the universal goals under way
    failed: set[tuple[Term, frozenset[Term], int]] = field(default_factory=set)  # side goals, with their hypotheses
    trying: set[Theorem] = field(default_factory=set)  # the implications under way
    hasty: bool = False  # while set, a side goal that failed under the same hypotheses is not tried again
    patience: int = WORK_PER_CLAIM
    work_left: int = 0


class BasicProver:
    def __init__(self, context: Context, memory: Memory, cases: int = 0) -> None:
        self.context, self.memory, self.cases = context, memory, cases
        self._failed: dict[Term, int] = {}
        self._active: set[Term] = set()
        self._table: Table | None = None
        self._positives_seen = -1
        self._prepared = False

    def within(self, context: Context, cases: int = 0) -> Self:
        return type(self)(context, self.memory, self.cases + cases)

    def spend(self, work: int) -> None:
        self.memory.work_left -= work
        if self.memory.work_left < 0:
            raise Exhausted

    # The table of polynomial facts

    @property
    def table(self) -> Table:
        if not self._prepared:
            self._prepared = True
            for fact in self.context.comparisons:
                self.prepare(fact.claim)
        if self._positives_seen != len(self.memory.positive):
            self._positives_seen = len(self.memory.positive)
            positive = tuple(each for each in self.memory.positive if each.hypotheses <= self.context.hypotheses)
            if self._table is None or positive != self._table.positive:
                self._failed = {}
                self._table = table = Table(self, positive)
                self.spend(len(self.context.comparisons))
                for fact in self.context.comparisons:
                    table.add(fact)
                # Simplifying a fact is a search in this table, which needs the rules as they are given.
                table.rules = [rule for fact in self.context.universals for rule in rules_in(fact)]
                table.rules = [rule for fact in self.context.universals for rule in rules_in(self.simplified(fact))]
                for fact in self.context.comparisons:
                    table.add(self.simplified(fact))
                return self.table
        return self._table  # type: ignore[return-value]

    @property
    def normal(self) -> Algebra:
        return self.table.normal

    def prepare(self, claim: Term) -> None:
        """Show the bases of powers, logarithms and fractions positive, so that their laws apply."""
        for base in _bases(claim):
            self.make_positive(base)

    def make_positive(self, node: Term) -> bool:
        known = lambda: self.normal.logarithm(node) is not None
        if known() or node.op == "num":
            return known()
        self.prepare(node)
        if node.op in ("mul", "div") and all(map(self.make_positive, node.args)):
            return True
        poly = self.normal.poly(node)
        atoms = atoms_of(poly)
        if all(coefficient > 0 for coefficient in poly.values()):
            for atom in atoms:
                self._register(atom)
        if not known() and len(poly) > 1:
            self._register(node)
        return known()

    def _register(self, node: Term) -> None:
        if self.normal.logarithm(node) is None and (found := self.prove(node > ZERO, QUICK)):
            if all(each.claim is not found.claim for each in self.table.positive):
                self.memory.positive.append(found)

    def sign(self, atom: Term) -> tuple[Theorem, int] | None:
        if weak := self.prove(atom >= 0, QUICK):
            skip = self.memory.hasty and atom.op in SELDOM_POSITIVE
            return (None if skip else self.prove(atom > 0, QUICK)) or weak, 1
        if atom.op == "log" and (weak := self.prove(atom <= 0, QUICK)):
            return self.prove(atom < 0, QUICK) or weak, -1
        return None

    # Entry points

    def prove(self, goal: Term, effort: int) -> Theorem | None:
        goal = plain(goal)
        if found := self.context.facts.get(goal):
            return found
        for found in self.memory.proved.get(goal, ()):
            if found.hypotheses <= self.context.hypotheses:
                return found
        if goal in self._active or self._failed.get(goal, -1) >= effort:
            return None
        attempt = (goal, self.context.hypotheses, len(self.memory.positive) if _bases(goal) else 0)
        if self.memory.hasty and effort == QUICK and attempt in self.memory.failed:
            return None
        self.spend(5)
        self._active.add(goal)
        try:
            found = self._comparison(goal, effort) if is_comparison(goal) else self._logical(goal, effort)
        finally:
            self._active.discard(goal)
        if found is None:
            self._failed[goal] = effort
            self.memory.failed.add(attempt)
        else:
            self.memory.proved.setdefault(goal, []).append(found)
        return found

    def prove_all(self, goals: Sequence[Term], effort: int) -> list[Theorem] | None:
        found = []
        for goal in goals:
            if (theorem := self.prove(goal, effort)) is None:
                return None
            found.append(theorem)
        return found

    def discharged(self, theorem: Theorem, effort: int) -> Theorem | None:
        """The conclusion of an implication whose condition can be proved."""
        if theorem.claim.op != "implies":
            return theorem
        condition = self.prove(theorem.claim.args[0], effort)
        return condition and detach(theorem, condition)

    def by(self, axiom: str, *values: Operand, effort: int = QUICK) -> Theorem | None:
        return self.discharged(instance(law(axiom), *values), effort)

    def combine(self, goal: Term, *products: tuple[Operand, Sequence[Theorem]]) -> Theorem | None:
        """The goal, if its two sides differ by exactly these products."""
        certificate: Any = ((ONE, ("denial",)), *((term(multiplier), tuple(facts)) for multiplier, facts in products))
        try:
            return arithmetic(goal, certificate, self.table.positive)
        except Refusal:
            return None

    # Logic

    def _logical(self, goal: Term, effort: int) -> Theorem | None:
        match goal.op, goal.args:
            case "and", claims:
                proofs = self.prove_all(claims, effort)
                return None if proofs is None else follows(goal, *proofs)
            case "implies", (condition, claim):
                found = self.supposing(condition, claim, effort)
                return found and follows(goal, found)
            case "forall", _:
                return self._for_any(goal, effort)
            case "or", ():
                return self._contradiction(effort)
            case "or", (*others, last):
                for claim in goal.args:
                    if found := self.prove(claim, min(effort, MODERATE)):
                        return follows(goal, found)
                found = self.supposing(make("and", tuple(map(Not, others))), last, effort)
                return found and follows(goal, found)
            case "not", (claim,) if claim.op in ("le", "lt"):
                return self._deny(claim, self.prove(opposite(claim), effort))
            case "not", (claim,):
                if is_comparison(claim):
                    left, right = claim.args
                    return self._deny(claim, self.prove(left < right, effort) or self.prove(right < left, effort))
                found = self.supposing(claim, FALSE, effort)
                return found and follows(goal, found)
            case "integer", (node,) if found := self._integer(node):
                return found
        if equation := self.equation_in(goal):
            return self._rewritten(goal, equation, effort)
        return self._by_matching(goal, effort)

    def _for_any(self, goal: Term, effort: int) -> Theorem | None:
        """Side searches must not nest without end: each opens a context in which the same atoms are explored again."""
        opened = self.memory.opened
        if any(goal is other or effort == level == QUICK for other, level in opened):
            return None
        var = variable(f"#{len(opened)}", goal.args[0].sort[1], goal.data)
        opened.append((goal, effort))
        try:
            found = self.prove(goal.args[0](var), effort)
        finally:
            opened.pop()
        return found and generalize(var, found)

    def supposing(self, condition: Term, claim: Term, effort: int, cases: int = 0) -> Theorem | None:
        """condition ⇒ claim"""
        inner = self.within(self.context.assuming(condition), cases).with_implications(QUICK)
        if found := inner.prove(claim, effort):
            return discharge(condition, found)
        absurd = self.prove(Not(condition), QUICK) if claim is not FALSE and effort > QUICK else None
        return absurd and follows(Implies(condition, claim), absurd)

    def with_implications(self, effort: int) -> Self:
        """A prover that also knows the conclusions of the implications whose conditions hold."""
        facts = self.context.facts
        new = lambda each: any(part not in facts for part in conjuncts(each.claim.args[1]))
        pending = list(filter(new, self.context.implications))
        if effort > QUICK:
            pending = [each for each in pending if not self._excluded(each.claim.args[0])]
        found: list[Theorem] = []
        for each in pending:
            if each not in self.memory.trying:  # proving a condition may open a context that holds it again
                self.memory.trying.add(each)
                try:
                    found += filter(None, [self.discharged(each, effort)])
                finally:
                    self.memory.trying.discard(each)
        return self.within(self.context.knowing(found)).with_implications(effort) if found else self

    def _excluded(self, condition: Term) -> bool:
        return any(self.prove(Not(part), QUICK) for part in conjuncts(condition) if is_comparison(part))

    def _deny(self, claim: Term, strict: Theorem | None) -> Theorem | None:
        """Not the claim, from a comparison that contradicts it."""
        if strict is None:
            return None
        sign = -1 if claim.op == "eq" and strict.claim.args == claim.args else 1
        absurd = arithmetic(FALSE, ((term(sign), (assume(claim),)), (ONE, (strict,))), ())
        return follows(Not(claim), discharge(claim, absurd))

    def _contradiction(self, effort: int) -> Theorem | None:
        for claim, fact in list(self.context.facts.items())[:-7:-1]:
            if claim.op == "not" or is_comparison(claim):
                if denial := self.prove(claim.args[0] if claim.op == "not" else Not(claim), min(effort, MODERATE)):
                    return follows(FALSE, fact, denial)
        return None

    def _by_matching(self, goal: Term, effort: int) -> Theorem | None:
        """A claim that is not arithmetic: find it among the facts and the conclusions of rules."""
        self.prepare(goal)
        normal = self.normal
        if goal.op == "eq":
            if normal.canonical(goal.args[0]) is normal.canonical(goal.args[1]):
                return identity(goal.args[0], goal.args[1], self.table.positive)
            if goal.args[0].sort == VECTOR and (found := self.by("extensionality", *goal.args, effort=effort)):
                return found
        target = normal.canonical(goal)
        candidates = [fact for claim, fact in self.context.facts.items() if claim.op == goal.op]
        instances = (rule.match(rule.conclusion, target, normal) for rule in self.table.rules)
        for candidate in [*candidates, *filter(None, instances)]:
            claim = candidate.claim.args[1] if candidate.claim.op == "implies" else candidate.claim
            if normal.canonical(claim) is target and (found := self.discharged(candidate, effort)):
                return self.restated(found, goal)
        return None

    def restated(self, theorem: Theorem, claim: Term) -> Theorem:
        """The theorem as another claim with the same normal form."""
        if theorem.claim is claim:
            return theorem
        same = identity(theorem.claim, claim, self.table.positive)
        return rewrite(same, Lambda(lambda either: either, claim.sort), theorem)

    def _integer(self, node: Term) -> Theorem | None:
        if is_integral(node):
            return integral(node)
        if node.op == "pow":
            return self.by("integer_power", *node.args)
        if node.op in ("add", "sub", "neg", "mul", "abs", "max", "min"):
            slots = [variable(f"#slot{index}", integer=True) for index in range(len(node.args))]
            closure = integral(apply(node.op, *slots))
            for slot in reversed(slots):
                closure = generalize(slot, closure)
            if found := self.discharged(instance(closure, *node.args), QUICK):
                return found
        self.prepare(node)
        positive = self.table.positive
        for form in list(self._power_forms(node)):
            if form is not node and (found := self.prove(Integer(form), QUICK)):
                with suppress(Refusal):
                    return backward(Integer(node), identity(node, form, positive), found)
        return None

    def _power_forms(self, node: Term) -> Iterator[Term]:
        """Normal forms write 2^(k-1) as exp(k·log 2)/2, which hides that it is an integer."""
        poly = self.normal.poly(node)
        yield term_of(poly)
        if len(poly) == 1 and (logarithm := self.normal.logarithm(node)) and any(a.op == "exp" for a in atoms_of(poly)):
            exponents: dict[Term, Term] = {}
            for monomial, coefficient in logarithm.items():
                logs = [factor for factor in monomial if factor[0].op == "log" and factor[1] == 1]
                if len(logs) != 1:
                    return
                base = logs[0][0].args[0]
                exponents[base] = exponents.get(base, ZERO) + term_of(without({monomial: coefficient}, tuple(logs)))
            yield make("mul", tuple(base**exponent for base, exponent in exponents.items()))

    # Rewriting

    def equation_in(self, claim: Term) -> Theorem | None:
        """An equation that simplifies some subterm: a requested unfolding, or a choice that can be decided."""
        for request in self.context.rewrites:
            wanted = request.claim.args[0] if isinstance(request, Theorem) else request
            for part in closed_parts(claim).get(wanted.op, ()):
                if part is wanted or (part.args and self.normal.canonical(part) is self.normal.canonical(wanted)):
                    if isinstance(request, Term):
                        return _unfolding(part)
                    same = identity(part, wanted, self.table.positive)
                    return rewrite(request, Lambda(lambda side, part=part: Eq(part, side), part.sort), same)
        for part in closed_parts(claim).get("rec", ()):
            if self.normal.canonical(part.args[0]) is ZERO:
                return meaning(part)
        for part in closed_parts(claim).get("ite", ()):
            condition, *branches = part.args
            for claim_, branch in zip((condition, Not(condition)), branches, strict=True):
                if decided := self.prove(claim_, QUICK):
                    return follows(Eq(part, branch), meaning(part), decided)
        return None

    def simplified(self, theorem: Theorem) -> Theorem:
        while equation := self.equation_in(theorem.claim):
            self.spend(20)
            key = (theorem, equation.claim, equation.hypotheses)
            theorem = self.memory.rewritten[key] = self.memory.rewritten.get(key) or forward(theorem, equation)
        return theorem

    def _rewritten(self, goal: Term, equation: Theorem, effort: int) -> Theorem | None:
        found = self.prove(replaced(goal, equation), effort)
        return found and backward(goal, equation, found)

    # Arithmetic

    def _comparison(self, goal: Term, effort: int) -> Theorem | None:
        if is_numeric(goal.args[0]) and is_numeric(goal.args[1]):
            try:
                return compute(goal)
            except Refusal:
                if effort <= MODERATE:
                    return None
        if equation := self.equation_in(goal):
            return self._rewritten(goal, equation, effort)
        self.prepare(goal)
        if goal.op != "eq":
            return self._inequality(goal, effort)
        left, right = goal.args
        if self.normal.is_zero(self.normal.poly(left - right)):
            return identity(left, right, self.table.positive)
        return self._equation(goal, effort)

    def _equation(self, goal: Term, effort: int) -> Theorem | None:
        for part in (*closed_parts(goal).get("max", ()), *closed_parts(goal).get("min", ())) if effort > QUICK else ():
            for side in part.args:
                if equation := self.prove(Eq(part, side), QUICK):
                    return self._rewritten(goal, equation, effort) or self.by("antisymmetry", *goal.args, effort=effort)
        return self.by("antisymmetry", *goal.args, effort=effort)

    def _inequality(self, goal: Term, effort: int) -> Theorem | None:
        if effort > QUICK and goal.args[0].op == "max" and (found := self.by_both_cases(goal, effort)):
            return found
        if effort > QUICK and (found := self.by_logarithms(goal, effort - 1)):
            return found
        return self.by_linear(goal, effort) or self.by_both_cases(goal, min(effort, MODERATE))

    def by_both_cases(self, goal: Term, effort: int) -> Theorem | None:
        """max(a, b) ≤ c from a ≤ c and b ≤ c; and so |a| ≤ c."""
        left, right = goal.args
        if left.op not in ("abs", "max"):
            return None
        cases = parts(instance(law(left.op), *left.args))[2]
        bounds = self.prove_all([apply(goal.op, case.args[1], right) for case in cases.claim.args], effort)
        return self.by_equations(goal, cases, bounds) if bounds else None

    def by_linear(self, goal: Term, effort: int, extra: Sequence[Product] = ()) -> Theorem | None:
        left, right = goal.args
        whole = goal.op == "le" and self._are_integers(goal, effort)
        # Between integers it is enough to come within 1.
        target = left < right + 1 if whole else goal
        while True:
            table = self.table
            repeat = effort == THOROUGH and not extra and self._failed.get(goal) == MODERATE
            found = None if repeat else table.solve(target, *LINEAR_LIMITS[effort], extra)
            if found or extra or table is self.table:
                break
        if found is None and effort > MODERATE and not extra:
            found = self.by_logarithms(target, MODERATE, always=True)
        if found is None or not whole:
            return found
        gap = self.within(self.context.knowing([found])).by("discrete", left, right + 1)
        return gap and self.combine(goal, (1, [gap]))

    def _are_integers(self, goal: Term, effort: int) -> bool:
        if all(map(is_integral, goal.args)):
            return True
        rounded = effort > QUICK and any(op in closed_parts(goal) for op in ("ceil", "floor"))
        return rounded and self.prove_all([Integer(side) for side in goal.args], QUICK) is not None

    def by_equations(self, goal: Term, cases: Theorem, facts: Sequence[Theorem]) -> Theorem | None:
        """A goal that each of some alternative equations gives at once, alone or with one of the facts."""
        branches = []
        for case in cases.claim.args:
            extras = [[], *([(1, [fact])] for fact in facts)]
            attempts = ([(sign, [assume(case)]), *extra] for extra in extras for sign in (1, -1))
            if (found := next(filter(None, (self.combine(goal, *each) for each in attempts)), None)) is None:
                return None
            branches.append(discharge(case, found))
        return follows(goal, cases, *branches)

    def by_logarithms(self, goal: Term, effort: int, always: bool = False) -> Theorem | None:
        """Compare two products of powers by comparing their logarithms."""
        self.prepare(goal)
        poly, kind = relation(plain(goal), self.normal)
        common = common_part(poly)
        rest = without(poly, common)
        powers = any(atom.op == "exp" or exponent not in (1, 2) for monomial in rest for atom, exponent in monomial)
        if not (powers or always):
            return None
        if len(rest) == 2 and min(rest.values()) < 0 < max(rest.values()):
            low, high = (term_of({m: abs(c)}) for m, c in sorted(rest.items(), key=lambda item: item[1]))
        elif effort > QUICK and all(side.op not in ("add", "sub") for side in goal.args):
            common, (low, high) = (), plain(goal).args
        else:
            return None
        doubtful = (atom for atom in atoms_of(rest) if atom.op in SELDOM_POSITIVE)
        if self.memory.hasty and not all(map(self.normal.is_positive, doubtful)):
            return None
        if not (self.make_positive(low) and self.make_positive(high)):
            return None
        factor = self.table.signed(common)
        if factor is None or factor.poly[common] < 0:
            return None
        found = self.by(f"exp_{kind}", log(low), log(high), effort=effort)
        return found and self.combine(goal, (term_of({factor.multiplier: fmpq(1)}), [found, *factor.facts]))  # type: ignore[list-item]


@lru_cache(maxsize=16384)
def closed_parts(claim: Term) -> dict[str, list[Term]]:
    found: dict[str, list[Term]] = {}
    for part in subterms(claim):
        if not part.loose:
            found.setdefault(part.op, []).append(part)
    return found


@lru_cache(maxsize=16384)
def _bases(claim: Term) -> list[Term]:
    """The closed terms that stand under a logarithm, a root, a fraction bar or a general exponent."""
    found = []
    for part in subterms(claim):
        natural = part.op == "pow" and part.args[1].op == "num" and part.args[1].data.q == 1 and part.args[1].data >= 0
        if part.op in ("pow", "log", "log2", "sqrt", "div") and not natural:
            base = part.args[part.op == "div"]
            if not base.loose and base.op != "num":
                found.append(base)
    return list(dict.fromkeys(reversed(found)))


def _unfolding(node: Term) -> Theorem:
    """node = its meaning, for a recursion, or a definition with any arguments."""
    head, *arguments = spine(node)
    if not arguments:
        return meaning(node)
    return rewrite(meaning(head), Lambda(lambda function: Eq(node, function(*arguments)), head.sort), reflexive(node))
