"""Replaying a printed proof: each step is put to the search, and the kernel checks what the search finds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..kernel.errors import InputError
from ..kernel.logic import rules
from ..kernel.logic.reduction import plain
from ..kernel.logic.rules import Theorem
from ..kernel.notation import And, Eq, ForAll, Integer, Not, Or, over
from ..kernel.sorts import BOOL
from ..kernel.terms import FALSE, Operand, Term, apply, spine, term
from ..kernel.verdicts import Finding, Step
from ..search.prover import Context, Memory, Prover, derived
from .definitions import named
from .hints import Fact, Hints, Link, Repair, Scope, cases, rewrite, unfold
from .refutation import refute, resting_on
from .substitution import as_term, at, caller, shown, witness_of

if TYPE_CHECKING:
    from .statements import Statement


class Proof:
    """Handed to a statement's proof function. Whatever it establishes is known to all later steps of the block."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.notes: list[tuple[Finding, Theorem | None]] = []
        self.uses: dict[Statement, None] = {}
        self._scope = Scope(Context())
        self._memory = Memory()
        self._provisional: list[tuple[int, Term]] = []  # see `_confirm`
        self.goal = FALSE  # what the proof function must reach

    # Steps

    def step(self, where: str | None, claim: Term, by: Hints = (), repair: Repair | None = None) -> Fact:
        """A step as the paper prints it."""
        return self._keep(self._check(where, claim, by, repair))

    def have(self, claim: Term, by: Hints = ()) -> Fact:
        """A step that the paper leaves to the reader. It is listed only if it fails."""
        return self._keep(self._check(None, claim, by))

    def chain(self, where: str | None, first: Operand, *links: Link, by: Hints = ()) -> Fact:
        """A display `first ≤ … = … ≤ last`, one step for each line. With no `where`, it is not the paper's."""
        start = left = term(first)
        proofs, relations = [], {link.relation for link in links}
        for line, link in enumerate(links, 1):
            place = where and (f"{where}, line {line}" if len(links) > 1 else where)
            proofs.append(self._check(place, _compare(link.relation, left, link.value), [by, link.by], link.repair))
            left = term(link.value)
        if relations & {"le", "lt"} and relations & {"ge", "gt"}:
            raise InputError("a chain goes one way only")
        overall = next(relation for relation in ("lt", "gt", "le", "ge", "eq") if relation in relations)
        conclusion = _compare(overall, start, left)
        found = self._prover().transitive(plain(conclusion), proofs)
        return self._keep(found or self._check(None, conclusion, [by, *map(Fact, proofs)]))

    def use(
        self,
        statement: Statement,
        where: str | None = None,
        by: Hints = (),
        repair: Repair | None = None,
        **values: Any,
    ) -> Fact:
        """An earlier statement at these values; those left out keep their letters. Each hypothesis is a step."""
        chosen = statement.values_for(values)
        conditions, theorem = derived.opened(self.cite(statement), list(chosen.values()))
        printed = {plain(each): each for each in statement.conditions_at(chosen)}
        before = len(self.steps)
        for condition in conditions:
            place = where and f"{where}, hypothesis of {statement.title}" if condition in printed else None
            proof = self._check(place, printed.get(condition, condition), by, repair, kind="hypothesis")
            if proof.claim is condition:
                theorem = derived.detach(rules.discharge(condition, theorem), proof)
        if repair and any(step.finding for step in self.steps[before:]):
            return self.use(repair.instead, None, [by, repair.by], **values) if repair.instead else self._keep(_TRUE)
        return self._keep(theorem)

    def know(self, statement: Statement) -> Fact:
        """An earlier statement for all its values. It is applied wherever its functions turn up."""
        return self._keep(self.cite(statement))

    def unfold(self, *subjects: Term) -> None:
        """Unfold these in the rest of the block."""
        self._scope.context = self._scope.context.rewriting(_unfoldings(subjects))

    def rewrite(self, *equations: Fact | Term) -> None:
        """Replace left sides by right sides in the rest of the block."""
        proved = [(each if isinstance(each, Fact) else self.have(each)).theorem for each in equations]
        self._scope.context = self._scope.context.rewriting(proved)

    def obtain(self, fact: Fact, names: str) -> tuple[Term, ...]:
        """Name the things whose existence a fact asserts. The rest of the fact becomes known."""
        theorem, values = fact.theorem, []
        if theorem.claim.op == "implies":
            theorem = derived.detach(theorem, self._check(None, theorem.claim.args[0]))
        for name in names.split():
            theorem = next((part for part in derived.parts(theorem) if part.claim.op == "exists"), theorem)
            existence, theorem = theorem.claim, self._keep(rules.choose(theorem)).theorem
            values.append(named(name, rules.chosen(existence)))
        return tuple(values)

    def exhibit(self, claim: Term, *witnesses: Any, by: Hints = ()) -> Fact:
        """An existential claim, from its witnesses."""
        return self._keep(self.exhibited(plain(claim), witnesses, lambda body: self._check(None, body, by)))

    def exhibited(self, claim: Term, witnesses: Sequence[Any], prove: Callable[[Term], Theorem]) -> Theorem:
        if not witnesses:
            return prove(claim)
        value = as_term(witnesses[0])
        introduction = rules.exhibit(claim, value)
        integer = [self._check(None, introduction.claim.args[0].args[0])] if claim.data else []
        return derived.detach(introduction, *integer, self.exhibited(plain(claim.args[0](value)), witnesses[1:], prove))

    @property
    def latest(self) -> Fact:
        """The fact that was established last in this block."""
        return self._scope.latest or Fact(_TRUE)

    @property
    def known(self) -> list[Term]:
        return list(self._scope.context.facts)

    # Blocks

    @contextmanager
    def given(self, *items: Term) -> Iterator[Fact]:
        """A block for any values of some new variables, under some conditions. Its last fact is known after it."""
        variables = [item for item in map(term, items) if item.sort != BOOL]
        conditions = [item for item in items if item.sort == BOOL]
        with self.block(variables, conditions) as scope:
            yield Fact(derived.together(*map(rules.assume, conditions)), scope)
        if scope.latest:
            self._keep(scope.latest.theorem)

    @contextmanager
    def block(
        self, variables: Sequence[Term], conditions: Sequence[Term], inductive: Sequence[Term] = ()
    ) -> Iterator[Scope]:
        """Like `given`, but nothing of it is known afterwards unless its facts are named as hints."""
        outer, conditions = self._scope, (*conditions, *inductive)
        for var in variables:
            if var.op != "var" or any(var in scope.variables for scope in outer.chain()):
                raise InputError(f"{var} is not a new variable here")
        self._scope = Scope(outer.context.assuming(*conditions), outer, tuple(variables), conditions, tuple(inductive))
        try:
            yield self._scope
        finally:
            self._scope.is_open, self._scope = False, outer

    @contextmanager
    def denying(self, claim: Term) -> Iterator[Fact]:
        """A proof by contradiction: the block supposes that the claim fails, and the claim is known after it."""
        with self.block([], [Not(claim)]) as scope:
            yield Fact(rules.assume(Not(claim)), scope)
            facts = scope.context.facts
            clash = [(facts[each], facts[Not(each)]) for each in facts if Not(each) in facts]
            absurd = self._keep(derived.follows(FALSE, *clash[0])) if clash else self.have(FALSE)
        self._keep(derived.follows(claim, absurd.theorem))

    @contextmanager
    def induction(self, var: Term, claim: Term, start: Operand, end: Operand | None = None) -> Iterator[Induction]:
        """Prove the claim for var = start, …, end. It needs a `base` block and a `step` block."""
        induction = Induction(self, var, claim, term(start), None if end is None else term(end))
        earlier = len(self._provisional)
        yield induction
        induction.fact = self._keep(induction.conclude())
        self._confirm(self._provisional[earlier:], induction.fact.theorem)

    # Findings

    @contextmanager
    def refuting(
        self,
        where: str,
        claim: Term,
        summary: str,
        repair: str = "",
        witness: Mapping[str, Any] | None = None,
        kind: str = "false-step",
        aside: bool = False,
    ) -> Iterator[Fact]:
        """A printed claim that no single point refutes. The block assumes it, and must reach a contradiction."""
        if claim.free:
            raise InputError("a claim to refute must quantify all its variables")
        with self.contradicting(claim) as (assumed, disproof):
            yield assumed
        self.steps.append(Step(where, claim, disproof[0], Finding(kind, where, summary, repair, shown(witness), aside)))

    @contextmanager
    def contradicting(self, claim: Term) -> Iterator[tuple[Fact, list[Theorem]]]:
        """A block that knows only the claim. The list receives the claim's negation."""
        outer, self._scope, disproof = self._scope, Scope(Context()), list[Theorem]()
        with self.given(claim) as assumed:
            yield assumed, disproof
            self.have(FALSE)
        disproof.append(derived.follows(Not(claim), self.latest.theorem))
        self._scope = outer

    def finding(
        self,
        kind: str,
        where: str,
        summary: str,
        evidence: Statement,
        repair: str = "",
        witness: Mapping[str, Any] | None = None,
        aside: bool = False,
    ) -> None:
        """A gap, or a vacuous statement. It is reported only if the statement given as evidence is established."""
        self.notes.append((Finding(kind, where, summary, repair, shown(witness), aside), self.cite(evidence)))

    def typo(self, where: str, summary: str, repair: str) -> None:
        """A misprint that leaves no formula to check."""
        self.notes.append((Finding("typo", where, summary, repair), None))

    # The work behind a step

    def cite(self, statement: Statement) -> Theorem:
        """Record the use of a statement, and learn that its constants are positive."""
        self.uses[statement] = None
        theorem, positive_constants = statement.assumed()
        self._scope.context = self._scope.context.knowing(positive_constants)
        return theorem

    def _keep(self, theorem: Theorem) -> Fact:
        self._scope.context = self._scope.context.knowing([theorem])
        self._scope.latest = Fact(theorem, self._scope)
        return self._scope.latest

    def _prover(self, context: Context | None = None) -> Prover:
        return Prover(context or self._scope.context, self._memory)

    def _check(
        self, where: str | None, claim: Term, by: Hints = (), repair: Repair | None = None, kind: str = "false-step"
    ) -> Theorem:
        claim = term(claim)
        if stray := sorted(var.data[0] for var in claim.free.difference(self._in_force()[0])):
            raise InputError(f"{', '.join(stray)} is used outside a block that introduces it")
        is_known = plain(claim) in self._scope.context.facts
        wrong = refute(self._scope, claim, repair.near) if repair and not is_known else None
        if wrong is None and (found := self._search(claim, by)):
            self.steps += [Step(where, claim, found)] if where else []
            return found
        where = where or f"unprinted step at {caller()}"
        if (wrong := wrong or refute(self._scope, claim, {})) is None:
            self.steps.append(Step(where, claim))
            return self._granted(claim)
        corrected = None
        if repair:
            corrected = _TRUE if repair.claim is None else self._check(None, repair.claim, repair.by)
        repair = repair or Repair("")
        summary = repair.summary or (f"{claim} does not hold here." if kind == "hypothesis" else f"{claim} is false.")
        finding = Finding(repair.kind or kind, where, summary, repair.text, witness_of(wrong.found, claim))
        if wrong.is_provisional:
            self._provisional.append((len(self.steps), self._in_general(claim)))
        self.steps.append(Step(where, wrong.found.question, wrong.disproof, finding))
        return corrected or self._granted(claim)

    def _search(self, claim: Term, by: Hints) -> Theorem | None:
        context, splits = self._scope.context, []
        if known := context.facts.get(plain(claim)):
            return known
        for hint in _flat(by):
            if isinstance(hint, unfold):
                context = context.rewriting(_unfoldings([hint.subject]))
            elif isinstance(hint, cases):
                splits.append(Or(*hint.conditions))
            else:
                source = hint.equation if isinstance(hint, rewrite) else hint
                found = source.theorem if isinstance(source, Fact) else self._prover(context).search(term(source))
                if found and found.claim.op == "implies" and isinstance(source, Fact) and not splits:
                    condition = self._prover(context).search(found.claim.args[0])
                    found = derived.detach(found, condition) if condition else found
                if found is None or (isinstance(hint, rewrite) and found.claim.op != "eq"):
                    return None
                context = context.knowing([found]).rewriting([found] if isinstance(hint, rewrite) else [])
        return self._prover(context).search(plain(claim), splits)

    def _confirm(self, provisional: Sequence[tuple[int, Term]], concluded: Theorem) -> None:
        """Steps were refuted without the induction hypothesis, which is harmless only if that hypothesis is true.

        So each disproof now rests on all that the induction rests on, but the step itself: were the step true, the
        hypothesis would follow, and the witness would refute the step after all.
        """
        for index, itself in provisional:
            if disproof := (step := self.steps[index]).theorem:
                self.steps[index] = replace(step, theorem=resting_on(disproof, concluded.hypotheses - {itself}))

    def _in_force(self) -> tuple[list[Term], list[Term]]:
        """The variables and the conditions of all the open blocks."""
        scopes = self._scope.chain()
        return [var for each in scopes for var in each.variables], [c for each in scopes for c in each.conditions]

    def _in_general(self, claim: Term) -> Term:
        variables, conditions = self._in_force()
        return plain(ForAll(variables, *conditions, claim))

    def _granted(self, claim: Term) -> Theorem:
        """Carry on as if a failed step held. The hypothesis stays on all that follows, and bars a verdict."""
        self._memory.patience //= 2  # one mistake tends to make many later steps fail, each after a full search
        variables, conditions = self._in_force()
        theorem = rules.assume(self._in_general(claim))
        for var in variables:
            theorem = rules.specialize(theorem, var)
        return derived.follows(claim, theorem, *map(rules.assume, conditions))


class Induction:
    """After its block, `fact` is the claim for every value in the range."""

    fact: Fact

    def __init__(self, proof: Proof, var: Term, claim: Term, start: Term, end: Term | None) -> None:
        self._proof, self._var, self._claim, self._start, self._end = proof, var, claim, start, end
        self._base: Fact | None = None
        self._step: Fact | None = None
        self._upward = False

    def at(self, value: Operand) -> Term:
        return at(self._claim, {self._var: term(value)})

    def _in_range(self, value: Term) -> list[Term]:
        return [] if self._end is None else [value <= self._end]

    @contextmanager
    def base(self, where: str | None = None, by: Hints = ()) -> Iterator[None]:
        """Ends by proving the claim at the start."""
        with self._proof.block([], self._in_range(self._start)):
            yield
            self._base = self._proof.step(where, self.at(self._start), by)

    @contextmanager
    def step(self, where: str | None = None, by: Hints = (), upward: bool = False) -> Iterator[Fact]:
        """Assumes the claim at var − 1 and ends by proving it at var; or, upward, goes from var to var + 1."""
        var, self._upward = self._var, upward
        below, above = (var, var + 1) if upward else (var - 1, var)
        conditions = [var >= (self._start if upward else self._start + 1), *self._in_range(above)]
        with self._proof.block([var], conditions, [self.at(below)]) as scope:
            yield Fact(rules.assume(self.at(below)), scope)
            self._step = self._proof.step(where, self.at(above), by)

    def conclude(self) -> Theorem:
        if self._base is None or self._step is None:
            raise InputError("an induction needs a base and a step")
        var, start, in_range = self._var, self._start, self._in_range(self._var)
        motive = over([var], apply("implies", And(*in_range), self._claim))
        later = [var >= start + 1, motive(var - 1)]
        step = rules.specialize(self._step.theorem, var - 1 if self._upward else var)
        ranges = [*derived.conjuncts(step.claim.args[0])[: 1 + len(in_range)], *self._in_range(var - 1)]
        prover = Prover(Context().assuming(later[0], *in_range), Memory())
        premises = [step, rules.assume(later[1]), *filter(None, map(prover.search, ranges))]
        reached = derived.follows(step.claim.args[1], *premises)
        if self._upward:
            reached = rules.rewrite(rules.identity(var - 1 + 1, var, ()), over([var], self._claim), reached)
        step = derived.universal([var], later, derived.follows(motive(var), derived.conditional(in_range, reached)))
        principle = derived.instance(derived.law("induction"), motive, start)
        everywhere = derived.detach(principle, self._base.theorem, step, self._proof.have(Integer(start)).theorem)
        conditions = [var >= start, *in_range]
        result = derived.follows(self._claim, rules.specialize(everywhere, var), *map(rules.assume, conditions))
        return derived.universal([var], conditions, result)


_TRUE = derived.together()


def _compare(relation: str, left: Term, right: Operand) -> Term:
    return Eq(left, right) if relation == "eq" else getattr(left, f"__{relation}__")(right)


def _flat(hints: Any) -> list[Any]:
    if isinstance(hints, list | tuple):
        return [hint for item in hints for hint in _flat(item)]
    return [] if hints is None else [hints]


def _unfoldings(subjects: Sequence[Term]) -> list[Term]:
    """Each subject, and the recursion that it stands for, if any."""
    found = []
    for subject in map(plain, subjects):
        head = spine(subject)[0]
        if head.op not in ("def", "rec") or (head.op == "rec" and head is not subject):
            raise InputError(f"{subject} is neither a definition nor a stage of a recursion")
        found.append(subject)
        if head.op == "def" and (meaning := derived.replaced(subject, rules.meaning(head))).op == "rec":
            found.append(meaning)
    return found
