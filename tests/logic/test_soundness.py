"""Axioms, normal forms and the search, against an independent evaluator."""

import random
from contextlib import suppress
from fractions import Fraction
from inspect import signature
from itertools import product

import pytest
from reference import MARGIN, Unknown, real, value_of

from proofcheck.kernel.errors import InputError, Refusal, Undecided
from proofcheck.kernel.logic.algebra import algebra
from proofcheck.kernel.logic.axioms import axioms
from proofcheck.kernel.logic.reduction import plain
from proofcheck.kernel.logic.rules import RULES
from proofcheck.language import *
from proofcheck.search.prover import Context, Memory, Prover
from proofcheck.search.prover.effort import MODERATE, THOROUGH, Exhausted

n, k = integers("n k")
x, y = reals("x y")
UNSAMPLED = {"induction", "extensionality", "plain_form"}
GIVEN = [n >= 1, k >= 0, x > 0, y >= -1, y <= 2]
POINTS = [
    {n: Fraction(a), k: Fraction(b), x: c, y: d}
    for a, b in [(1, 0), (1, 1), (2, 0), (3, 2), (4, 5)]
    for c, d in [(Fraction(1), Fraction(0)), (Fraction(1, 3), Fraction(-1)), (Fraction(5, 2), Fraction(2))]
]


def expression(rng, depth):
    if depth == 0:
        return rng.choice([n, k, x, y, n, x, term(1), term(2), term(Q(1, 2)), term(-3)])
    a, b = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    return rng.choice([
        a + b, a + b, a - b, a * b, a * b, a / b, a**2, a**k, a**-1, 2**a, n**a, x**a, abs(a), Max(a, b), Min(a, b),
        ceil(a), floor(a), log(a), log2(a), exp(a), sqrt(a), Sum(1, k, lambda j: a * j + b), Product(1, k, lambda j: a),
    ])  # fmt: skip


def nested_sum(rng, depth):
    """Its terms mix the indices of the sums around them with the free variables."""
    index = variable(f"j{depth}")
    inner = nested_sum(rng, depth - 1) if depth > 1 else expression(rng, 1)
    body = rng.choice([inner * expression(rng, 1), inner + expression(rng, 1), abs(inner), exp(inner / 9)])
    return Sum(rng.choice([-1, y]), rng.choice([k, x]), over([index], at(body, {rng.choice([n, k, x, y]): index})))


def known(node, point):
    with suppress(Unknown):
        return value_of(node, point)
    return None


@pytest.mark.parametrize("name", sorted(axioms().keys() - UNSAMPLED))
def test_axiom_holds_at_random_values(name):
    rng, applied = random.Random(name), 0
    for _ in range(150):
        claim, values = plain(axioms()[name]), {}
        table = [Fraction(rng.randint(-2, 6), 2) for _ in range(3)]
        while claim.op == "forall":
            var = variable(f"v{len(values)}", claim.args[0].sort[1])
            offset = rng.choice([0, 0, 1])
            number = Fraction(rng.randint(-3, 5), 1 if claim.data else rng.choice([1, 2, 3]))
            values[var] = number if var.sort == REAL else lambda j, t=table, o=offset: t[int(j) % 3] + o
            claim = plain(claim.args[0](var))
        assert known(claim, values) is not False, values
        applied += claim.op != "implies" or known(claim.args[0], values) is True
    assert applied >= 5


@pytest.mark.parametrize("name", sorted(axioms().keys() - UNSAMPLED))
def test_axiom_holds_at_every_mix_of_edge_values(name):
    """Zero bases and exponents, empty and reversed ranges, and ends that are not integers."""
    claim, choices = plain(axioms()[name]), {}
    while claim.op == "forall":
        var = variable(f"v{len(choices)}", claim.args[0].sort[1])
        numbers = [*map(Fraction, [-1, 0, 1, 2] if claim.data else [-1, "-1/2", 0, 1, "3/2"])]
        choices[var] = numbers if var.sort == REAL else [lambda j: j, lambda j: j * j + 1, lambda j: Fraction(-2)]
        claim = plain(claim.args[0](var))
    truths = {known(claim, dict(zip(choices, values, strict=True))) for values in product(*choices.values())}
    assert truths - {None} == {True}


def test_normal_forms_keep_their_value():
    rng, normal, compared = random.Random(1), algebra((n, x, x + k)), 0
    for _ in range(1500):
        node = plain(expression(rng, 3) if rng.randrange(3) else nested_sum(rng, 2))
        with suppress(Undecided):
            form, point = normal.canonical(node), rng.choice(POINTS)
            before, after = known(node, point), known(form, point)
            if before is not None and after is not None:
                compared += 1
                assert abs(real(before) - real(after)) <= MARGIN * (1 + abs(real(before))), (node, form)
    assert compared > 700


def test_exact_evaluation_agrees():
    rng, compared = random.Random(2), 0
    for _ in range(600):
        node, point = plain(expression(rng, 3)), rng.choice(POINTS)
        limit = Q(rng.randint(-8, 30), 4)
        if (expected := known(node <= limit, point)) is not None:
            with suppress(Undecided):
                assert evaluate(at(node <= limit, {var: term(value) for var, value in point.items()})) is expected
                compared += 1
    assert compared > 300


@pytest.mark.parametrize("seed", range(4))
def test_no_refuted_claim_is_proved(seed):
    """The bound is moved to the largest sampled gap, so that many claims are tight, or false by 1e-30."""
    rng, proved, barely_false = random.Random(seed), 0, 0
    for _ in range(600):
        left, right = plain(expression(rng, rng.choice([1, 2]))), plain(expression(rng, rng.choice([0, 1])))
        gaps = [gap for point in POINTS if isinstance(gap := known(left - right, point), Fraction)]
        nudge = rng.choice([0, 0, 0, -Q(1, 10**30), -Q(1, 10**30), 1])
        right = right + (max(gaps, default=0) + nudge)
        claim = rng.choice([left <= right, left <= right, left < right])
        refuted = any(known(claim, point) is False for point in POINTS)
        barely_false += refuted and nudge <= 0
        prover = Prover(Context().assuming(*GIVEN), Memory(work_left=250))
        with suppress(Exhausted, Undecided):
            if theorem := prover.prove(claim, MODERATE) or prover.prove(claim, THOROUGH):
                assert not refuted, claim
                assert theorem.claim is plain(claim) and theorem.hypotheses <= set(GIVEN)
                proved += 1
    assert proved > 30 and barely_false > 150


@pytest.mark.parametrize("name", sorted(RULES.keys() - {"axiom"}))
def test_no_rule_gives_a_falsehood_on_inputs_of_the_wrong_kind(name):
    """A certificate may put anything in any place."""
    false = term(1) <= 0
    theorems = [RULES["compute"](term(0) < 1), RULES["tautology"](Or(false, false), (RULES["assume"](false),))]
    items = [false, term(1), term(-1), Lambda(lambda t: t <= 0), 0, 1, "", "denial", *theorems]
    items += [(), *((item,) for item in items), ((term(1), ()),), ((term(-1), "d"),), ((term(1), ("denial",)),)]
    for inputs in product(items, repeat=len(signature(RULES[name]).parameters)):
        with suppress(Refusal, InputError, TypeError, AttributeError, ValueError):
            theorem = RULES[name](*inputs)
            assert known(Implies([*theorem.hypotheses], theorem.claim), {}) is not False, inputs
