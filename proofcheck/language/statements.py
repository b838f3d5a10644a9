"""Statements, and the replay that turns a statement's proof function into an argument for the kernel to judge."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..kernel.errors import InputError
from ..kernel.logic import rules
from ..kernel.logic.reduction import plain
from ..kernel.logic.rules import Theorem
from ..kernel.notation import Exists, ForAll
from ..kernel.sorts import REAL, function
from ..kernel.terms import Operand, Term, apply, instantiate, spine, term, transform, variable
from ..kernel.verdicts import Argument, Finding, Judgement, judge
from ..search.counterexample import find_counterexample
from ..search.prover import derived
from .definitions import abbreviate, named
from .hints import Fact, Hints
from .instances import Instances
from .proof import Proof
from .substitution import as_term, at, shown, witness_of


def constant(name: str, *depends_on: Term, value: Operand | None = None) -> Term:
    """C(d, ρ): with a value, which may involve nothing else; or without, for a statement to assert that it exists."""
    if value is not None:
        return abbreviate(name, depends_on, value)(*depends_on)
    return variable(name, function(*(var.sort for var in depends_on), REAL))(*depends_on)


class Home(NamedTuple):
    """Where a statement was made. Another process finds it as entry `position` of the module's `__statements__`."""

    module: str
    position: int
    place: str


def _register(statement: Statement) -> Home:
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    made = frame.f_globals.setdefault("__statements__", [])
    made.append(statement)
    return Home(frame.f_globals.get("__name__", ""), len(made) - 1, f"{frame.f_code.co_filename}:{frame.f_lineno}")


class Statement:
    """There are positive `constants` such that, for all `variables` that meet the `given` conditions, the claim holds.

    `witnesses` are for a claim that begins with ∃: they are proved to work, and later proofs may rely on that.
    `source` marks a statement that the paper quotes without proof. Unless it is given one here, it is assumed.
    """

    def __init__(
        self,
        title: str,
        variables: Sequence[Term],
        given: Sequence[Term],
        claim: Term,
        *,
        id: str = "",
        constants: Sequence[Term] = (),
        witnesses: Sequence[Any] = (),
        source: str = "",
        about: str = "",
    ) -> None:
        self.title, self.source, self.about = title, source, about
        self.id = id or re.sub(r"\W+", "-", re.sub(r"\s+(?=\d)", "", title.lower())).strip("-")
        self.variables, self.given, self.claim = tuple(variables), tuple(given), claim
        self.constants, self.witnesses = tuple(constants), tuple(map(as_term, witnesses))
        self.repaired: Statement | None = None
        self.instances: Instances | None = None
        self._proof: Callable[[Proof], None] | None = None
        self._values: Mapping[Term, Operand] = {}
        self._last_hints: Hints = ()
        self._disproof: tuple[Callable[[Proof, Fact], None], Finding] | None = None
        self._is_repair = False
        self._typos: list[tuple[str, str, str]] = []
        self.home = _register(self)
        if any(term(var).op != "var" for var in (*variables, *(part for each in constants for part in spine(each)))):
            raise InputError(f"{title} lists something that is not a variable")
        bound = {*variables, *(spine(each)[0] for each in constants)}
        if stray := sorted(var.data[0] for var in apply("and", claim, *given).free - bound):
            raise InputError(f"{title} uses {', '.join(stray)}, which is not among its variables")

    # What a module says about it

    def proof(self, script: Callable[[Proof], Any] | None = None, *, constants: Any = None, by: Hints = ()) -> Any:
        """Decorates the proof. `constants` gives each constant its value; `by` serves the closing step."""
        self._values, self._last_hints = constants or {}, by
        if script is None:
            return lambda script: self.proof(script, constants=constants, by=by)
        self._proof = script
        return script

    def disproof(self, summary: str, repair: str = "", witness: Mapping[str, Any] | None = None) -> Any:
        """Decorates a function that takes the statement as a fact and reaches a contradiction."""

        def register(script: Callable[[Proof, Fact], None]) -> Any:
            self._disproof = script, Finding("false-statement", "statement", summary, repair, shown(witness))
            return script

        return register

    def typo(self, where: str, summary: str, repair: str) -> None:
        """A misprint in a statement that has no proof to report it from."""
        self._typos.append((where, summary, repair))

    def repaired_as(self, repair: Statement) -> Statement:
        """Record the corrected or intended form, which gets a verdict of its own."""
        self.repaired, repair.id, repair._is_repair = repair, f"{self.id}.repaired", True
        return repair

    def explicitly(self, title: str, id: str) -> Statement:
        """The statement with the values that its proof gives the constants, and with the same proof."""
        values = {each: term(value) for each, value in self._values.items()}
        written_out = lambda part: transform(part, lambda node, _: values.get(node))
        given, witnesses = [*map(written_out, self.given)], [*map(written_out, self.witnesses)]
        explicit = Statement(title, self.variables, given, written_out(self.claim), id=id, witnesses=witnesses)
        explicit.proof(self._proof, by=self._last_hints)
        return explicit

    def check_instances(self, examples: Sequence[Mapping[str, Any]], **options: Any) -> Any:
        """Give the statement instances: by evaluating its claim, or by the function that this decorates."""
        self.instances = instances = Instances(self, examples, **options)

        def register(check: Callable[..., Any]) -> Any:
            instances.check = check
            return check

        return register

    def check_instances_like(self, other: Statement) -> None:
        """With the examples and limits of a statement that has the same parameters."""
        if other.instances:
            self.check_instances(other.instances.examples, limits=other.instances.limits)

    @property
    def has_proof(self) -> bool:
        return bool(self._proof or self._disproof)

    # What other proofs see of it

    @cached_property
    def formula(self) -> Term:
        """The closed statement. It waits until it is needed, since most statements are only imported."""
        return self._formula(self.claim)

    def _formula(self, claim: Term) -> Term:
        main = ForAll(self.variables, *self.given, claim)
        return Exists([spine(each)[0] for each in self.constants], main, *map(self._positive, self.constants))

    def _positive(self, constant: Term) -> Term:
        depends_on = spine(constant)[1:]
        return ForAll(depends_on, *(each for each in self.given if each.free <= set(depends_on)), constant > 0)

    @cached_property
    def conclusion(self) -> Term:
        """The claim, with the witnesses in place."""
        claim = self.claim
        for witness in self.witnesses:
            claim = instantiate(claim.args[0], witness)
        return claim

    def assumed(self) -> tuple[Theorem, list[Theorem]]:
        """The statement as a hypothesis, and the positivity of its constants."""
        theorem = rules.assume(self._formula(self.conclusion))
        for _ in self.constants:
            theorem = rules.choose(theorem)
        main, *positive = (
            [derived.follows(part, theorem) for part in theorem.claim.args] if self.constants else [theorem]
        )
        return main, positive

    @property
    def fact(self) -> Fact:
        """A hint for a proof that uses the statement. It also serves to show that proof's constants positive."""
        return Fact(self.assumed()[0])

    @cached_property
    def _chosen(self) -> dict[Term, Term]:
        claim, chosen = plain(self._formula(self.conclusion)), {}
        for head, *_ in map(spine, self.constants):
            chosen[head] = named(f"{head.data[0]}[{self.title}]", rules.chosen(claim))
            claim = plain(claim.args[0](chosen[head]))
        return chosen

    def values_for(self, values: Mapping[str, Any]) -> dict[Term, Term]:
        if unknown := values.keys() - {var.data[0] for var in self.variables}:
            raise InputError(f"{self.title} has no variable {', '.join(sorted(unknown))}")
        return {var: as_term(values.get(var.data[0], var)) for var in self.variables}

    def at(self, part: Term, **values: Any) -> Term:
        """A part of the statement, such as a constant or a bound, as a proof that uses it at these values sees it."""
        return at(part, self.values_for(values) | self._chosen)

    def conditions_at(self, values: dict[Term, Term]) -> list[Term]:
        return [at(part, values | self._chosen) for each in self.given for part in derived.conjuncts(each)]

    # The replay

    @cached_property
    def replay(self) -> tuple[Argument, tuple[Statement, ...]]:
        """The argument, and the statements that it uses."""
        proof, theorems, refutation = Proof(), [], None
        for typo in self._typos:
            proof.typo(*typo)
        if self._proof:
            theorems += self._prove(proof, self._proof)
        if self._disproof:
            script, refutation = self._disproof
            with proof.contradicting(self.formula) as (fact, disproof):
                script(proof, fact)
            theorems += disproof
        elif not self.constants and (not self._proof or any(not step.theorem or step.finding for step in proof.steps)):
            if not self.witnesses and (wrong := find_counterexample(self.variables, self.given, self.claim)):
                theorems.append(wrong.disproof)
                refutation = Finding(
                    "false-statement", "statement", f"{self.claim} is false.", "", witness_of(wrong, self.claim)
                )
        argument = Argument(
            self.id,
            self.title,
            self.formula,
            tuple(theorems),
            tuple(used.id for used in proof.uses),
            tuple(proof.steps),
            tuple(proof.notes),
            refutation,
            cited=bool(self.source) and not self._proof,
            printed_proof=not self.source,
            is_repair=self._is_repair,
        )
        return argument, tuple(proof.uses)

    def _prove(self, proof: Proof, script: Callable[[Proof], None]) -> list[Theorem]:
        if missing := [each for each in self.constants if each not in self._values]:
            raise InputError(f"the proof of {self.title} gives no value to {missing[0]}")
        spines = {each: spine(each) for each in self.constants}
        values = {head: abbreviate(head.data[0], rest, self._values[each]) for each, (head, *rest) in spines.items()}
        claim, proof.goal = at(self.claim, values), at(self.conclusion, values)
        with proof.block(self.variables, [at(each, values) for each in self.given]):
            script(proof)
            for part in derived.conjuncts(proof.goal):
                proof.have(part, [self._last_hints, self._closing_hints(proof, part)])
            strong = proof.have(proof.goal)
            printed = proof.exhibit(claim, *(at(each, values) for each in self.witnesses))
        positive = []
        for each in self.constants:
            with proof.block([], []):
                for used in list(proof.uses):
                    proof.cite(used)
                positive.append(proof.have(at(self._positive(each), values), self._last_hints).theorem)

        def stated(formula: Term, fact: Fact) -> Theorem:
            main = lambda body: derived.follows(body, fact.theorem, *positive)
            return proof.exhibited(plain(formula), list(values.values()), main)

        return [stated(self.formula, printed), stated(self._formula(self.conclusion), strong)]

    def _closing_hints(self, proof: Proof, part: Term) -> Hints:
        return None

    def closure(self) -> list[Statement]:
        """All that its verdict rests on, then itself, then its repair: each after what it uses."""
        ordered: dict[Statement, None] = {}

        def visit(statement: Statement, path: tuple[Statement, ...]) -> None:
            if statement in path:
                circle = [*path[path.index(statement) :], statement]
                raise InputError(f"circular use of lemmas: {' uses '.join(each.title for each in circle)}")
            if statement not in ordered:
                for used in statement.replay[1]:
                    visit(used, (*path, statement))
                ordered[statement] = None

        for statement in filter(None, (self, self.repaired)):
            visit(statement, ())
        return list(ordered)

    def judgement(self) -> Judgement:
        return judge(each.replay[0] for each in self.closure())[self.id]
