"""Theorems 1 and 3 and their tools: instances against plain computation, and mutations that must be caught."""

import math
import random
from fractions import Fraction
from itertools import combinations, product

import pytest
from mutants import mutant, survives

from proofcheck.kernel.errors import InputError
from proofcheck.language import *
from proofcheck.lemmas import lemma14, lemma15, proposition2, theorem1, theorem3
from proofcheck.lemmas.facts.logarithms import beyond
from proofcheck.lemmas.rates import rescaling
from proofcheck.lemmas.risks import one_unit


@pytest.mark.parametrize("K, q, e", [(1, 2, "1/2"), (100, 0, "1/3"), ("1/7", 5, 1), (3, "1/2", 2)])
def test_the_power_has_won_at_the_threshold(K, q, e):
    K, q, e = Q(K), Q(q), Q(e)
    start = int(evaluate(ceil(beyond(K, q, e))))
    for x in start, 2 * start, start**2:
        assert K * math.log(x) ** q <= x ** float(e)


def test_theorem1_finds_the_largest_kappa_and_its_exponent():
    chance, regimes = random.Random(1), set()
    for _ in range(40):
        d, N, L = chance.randint(1, 4), 2 + int(10 ** chance.uniform(0, 5)), 2 + int(10 ** chance.uniform(0, 4))
        instance = theorem1.theorem1.instances(d=d, N=N, L=L)
        kappa, beta, tau = (Fraction(str(instance.details[name])) for name in ("kappa", "beta", "tau"))
        assert instance.holds
        assert -1e-9 <= max(0, min(d, math.log(N, L) - 0.01)) - kappa < 1e-3
        assert tau == max((kappa + 1) / (d + 2), min(kappa, (kappa + 1) / (d + 1)))
        assert math.log(N) <= L**beta and (beta == 1 or math.log(N) > L ** (beta - 1))
        regimes.add(instance.details["regime"])
    assert len(regimes) == 3


def test_theorem1_on_the_boundary():
    assert str(theorem1.theorem1.instances(d=3, N=1000, L=10, alpha=1).details["kappa"]) == "2"
    assert str(theorem1.theorem1.instances(d=3, N=999, L=10, alpha=1).details["kappa"]) == "1999/1000"
    assert str(theorem1.theorem1.instances(d=3, N=999, L=10, alpha=0).details["kappa"]) == "0"


@pytest.mark.parametrize(
    "statement, values",
    [
        (theorem1.theorem1, {"L": 1}),
        (theorem1.theorem1, {"d": 0}),
        (theorem1.theorem1, {"alpha": -1}),
        (theorem3.theorem3, {"n": 2}),
        (theorem3.theorem3, {"d": 1, "p": 3}),
        (lemma14.lemma14, {"eps": 0}),
        (lemma15.lemma15, {"B": -1}),
    ],
)
def test_parameters_outside_the_hypotheses_are_refused(statement, values):
    with pytest.raises(OutsideHypotheses):
        statement.instances(**values)


@pytest.mark.parametrize("n, d, p", [(10**4, 1, 0), (10**9, 3, 2.5), (500, 2, 3), (10**7, 2, 0.25)])
def test_the_orders_of_theorem3(n, d, p):
    u, v = math.log(n), math.log(math.log(n))
    if p == 0:
        expected = 1, u ** (d + 3), u ** (2 * d + 9) * v / n
    elif p >= 1:
        expected = u**p, (u / v) ** (d + 3 - p), u ** (2 * d + 9) * v ** (2 * p - 2 * d - 5) / n
    else:
        expected = math.exp(u**p), u ** (2 - p) * v**2, math.exp(2 * u**p) * u ** (7 - p) * v**4 / n
    instance = theorem3.theorem3.instances(n=n, d=d, p=str(p))
    shown = [float(instance.details[f"order of {name}"].partition("≈")[2]) for name in ("width", "depth", "risk")]
    assert instance.holds and shown == pytest.approx(expected, rel=1e-2)


@pytest.mark.parametrize("B, eps", [(1, "1/10"), (2, 3), (1, 59), (1, 60), (5, 1000)])
def test_covering_the_constants(B, eps):
    needed = math.ceil(B / Fraction(eps))
    instance = lemma14.lemma14.instances(B=B, eps=eps)
    assert instance.details["covering number"] == needed
    assert instance.holds == (needed <= 8 * math.e**2 * B / Fraction(eps))


def test_the_pseudo_dimension_of_finite_classes():
    def shattered(table, points):
        patterns = lambda levels: {tuple(row[i] >= t for i, t in zip(points, levels, strict=True)) for row in table}
        return any(len(patterns(levels)) == 2 ** len(points) for levels in product(range(3), repeat=len(points)))

    chance = random.Random(2)
    for _ in range(60):
        table = [[chance.randrange(3) for _ in range(4)] for _ in range(chance.randint(1, 30))]
        largest = max(k for k in range(5) for points in combinations(range(4), k) if shattered(table, points))
        assert lemma15.finite_pdim(table) == largest


def test_rounding_may_not_be_ignored():
    r = rescaling
    lossless = r.N1 ** (-r.c * r.L1) <= r.N ** (-r.c * r.a * r.L**r.s)
    assert not survives(r.rounded_bounds, claim=lossless)


def test_the_depth_constant_may_not_depend_on_kappa():
    with pytest.raises(InputError, match="may not depend on kappa"):
        _ = mutant(proposition2.proposition2, constants={rescaling.C_depth: 1 / (rescaling.d - rescaling.kappa)}).replay


def test_a_higher_floor_on_the_risk_is_not_proved():
    higher = one_unit.never_learns.claim.args[1] >= Q(1, 4)
    assert not survives(one_unit.never_learns, claim=higher)


def test_two_units_are_not_shown_monotone():
    _, *others = one_unit.monotone_unit.given
    assert not survives(one_unit.monotone_unit, given=[between(0, one_unit.N, 2), *others])
