"""Theorem 4: its assumptions against independent oracles, its packings, and mutations that must be caught."""

import cmath
import math
import runpy
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
import sympy
from click.testing import CliRunner
from flint import fmpq
from mutants import survives

from proofcheck.kernel import analytic
from proofcheck.kernel.balls import enclose
from proofcheck.kernel.errors import InputError, Undecided
from proofcheck.kernel.terms import coordinates
from proofcheck.language import *
from proofcheck.lemmas.risks import fano_bracket, minimax, minimax_choices, minimax_flaws, packing
from proofcheck.lemmas.theorem4 import theorem4
from proofcheck.search.codes import greedy_code


def number(node):
    return float(enclose(term(evaluate(node))).mid())


def orthonormal(k, z):
    return math.sqrt(2 * k + 1) * np.polynomial.legendre.Legendre.basis(k)(z)


def test_the_series_has_the_stated_order_and_obeys_parseval():
    d, K, entries = 2, 3, [3, -1, 4, 1, -5, 9, 2, -6, 5]
    oracle = lambda x, y: sum(entries[i + K * j] * orthonormal(i, x) * orthonormal(j, y) for i, j in np.ndindex(K, K))
    for point in (Q(1, 3), Q(-4, 5)), (Q(1), Q(1, 7)):
        value = number(minimax.series(d, K, vector(entries), vector(point)))
        assert value == pytest.approx(oracle(*map(float, point)))
    nodes, weights = np.polynomial.legendre.leggauss(K)
    integral = weights @ oracle(*np.meshgrid(nodes, nodes)) ** 2 @ weights
    values = {minimax.d: term(d), minimax.K: term(K), minimax.a: vector(entries), minimax.b: vector([0])}
    assert integral == pytest.approx(number(at(minimax.parseval.claim.args[1], values)))


@pytest.mark.parametrize("rho", [1.01, 1.5, 30])
def test_the_assumed_bound_on_the_ellipse(rho):
    circle = np.array([cmath.rect(rho, angle) for angle in np.linspace(0, math.pi, 50)])
    for k in range(60):
        assert abs(orthonormal(k, (circle + 1 / circle) / 2)).max() <= rho**k / (1 - rho**-2)


def test_the_assumed_moments():
    t = sympy.Symbol("t")
    points = [Q(k, 5) for k in range(-5, 6)]
    density = sympy.interpolate(
        [
            (sympy.Rational(x), sympy.Rational(str(evaluate(minimax_flaws.near_corners(1, vector([x]))))))
            for x in points
        ],
        t,
    )
    moments = [sympy.integrate(density * t**k, (t, -1, 1)) for k in range(3)]
    assert moments == [1, 0, sympy.Rational(minimax_flaws.variance)]


@pytest.mark.parametrize("length", [1, 8, 27, 64])
def test_greedy_codes_are_far_apart(length):
    size, distance = math.ceil(2 ** (length / 8)), math.ceil(length / 8)
    words = np.array(greedy_code(length, distance, size))
    assert words.shape == (size, length) and set(words.flat) <= {1, -1}
    assert (length - words @ words.T)[np.triu_indices(size, 1)].min() >= 2 * distance


def test_a_code_that_cannot_exist_is_not_returned():
    with pytest.raises(Undecided):
        greedy_code(4, 4, 3)


def test_a_packing_against_its_own_functions():
    d, K, rho, n = 2, 3, (2, 1.5), 10**6
    found = theorem4.instances(d=d, K=K, rho="2,3/2", n=n)
    words, gamma = np.array(greedy_code(K**d, 2, 3)), 1 / math.sqrt(512 * n)
    f = lambda word, x, y: (
        gamma * sum(word[i + K * j] * orthonormal(i, x) * orthonormal(j, y) for i, j in np.ndindex(K, K))
    )
    nodes, weights = np.polynomial.legendre.leggauss(K)
    grid = np.meshgrid(nodes, nodes)
    closest = min(weights @ (f(u, *grid) - f(v, *grid)) ** 2 @ weights / 2**d for u, v in combinations(words, 2))
    assert found.holds and float(found.details["least squared distance"]) == pytest.approx(closest)
    circles = [r * np.exp(1j * np.linspace(0, 2 * math.pi, 40)) for r in rho]
    torus = np.meshgrid(*((z + 1 / z) / 2 for z in circles))
    peak = max(abs(f(word, *torus)).max() for word in words)
    assert peak <= float(found.details["largest |f_α|/M on the polyellipse, at most"]) <= 1


def test_legendre_terms_by_doubling():
    (x,) = coordinates(1)
    for k in 0, 1, 6, 21:
        assert number(at(packing.legendre(k, x), {x: term(Q(3, 7))})) == pytest.approx(orthonormal(k, 3 / 7))
    assert orthonormal(21, 1.25) <= float(analytic.bound(packing.legendre(21, x), analytic.cube(1), [fmpq(2)], 20))


@pytest.mark.parametrize("spoil", [lambda w: [w[0], *w[:-1]], lambda w: w[:-1], lambda w: [[2, *w[0][1:]], *w[1:]]])
def test_a_bad_code_from_the_search_is_caught(monkeypatch, spoil):
    monkeypatch.setattr(packing, "greedy_code", lambda *sizes: spoil(greedy_code(*sizes)))
    assert theorem4.instances(K=16).holds is False


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"K": 8, "n": 10}, "too small"),
        ({"d": 2, "K": 8}, "K=8 d=2"),
        ({"K": 0}, "K ≥ 1"),
        ({"d": 3, "rho": "2,2"}, "2 entries"),
        ({"d": 0}, "variables"),
        ({"rho": 1}, "supposes"),
        ({"n": 0}, "supposes"),
        ({"eta": 0}, "supposes"),
    ],
)
def test_bad_parameters_name_their_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        theorem4.instances(**given)


def test_the_explicit_choices_at_their_threshold():
    for d, rho, M in product((1, 2), (Q(9, 8), 3), (Q(1, 10**40), 5)):
        numbers = {"d": d, "rho": vector([rho]), "M": M, "eta": 3, "p_low": Q(1, 9), "p_high": 2}
        start = math.ceil(1.001 * number(minimax_choices.choices.at(minimax_choices.threshold, **numbers)))
        K = math.ceil(math.log(start) / (4 * d * math.log(rho)))
        gamma = 2 * 3 / math.sqrt(2 ** (d + 10) * start)
        assert K**d >= 32
        assert gamma * sum(orthonormal(k, float(rho + 1 / Q(rho)) / 2) for k in range(K)) ** d <= M


def test_sixteen_signs_are_too_few_for_one_half():
    sound = fano_bracket.above_half
    given = [minimax.N >= 16, *sound.given[1:]]
    assert Statement("Mutant", sound.variables, given, sound.claim).judgement().verdict == "refuted"


def test_the_witness_against_62_does_not_refute_fano():
    sound = minimax_flaws.sixteen
    claim = at(minimax.minimax_risk < minimax_flaws.printed_bound / 4, minimax_flaws.witness)
    assert not survives(sound, claim=claim)


def test_the_regression_example_runs(tmp_path):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "regression.py"))
    picture = tmp_path / "risk.png"
    result = CliRunner().invoke(example["main"], [str(picture), "--largest", "7", "--trials", "20"])
    assert result.exit_code == 0 and "no verdict rests on it" in result.output
    assert picture.read_bytes().startswith(b"\x89PNG")
    risks = [float(line.split()[2]) for line in result.output.splitlines()[2:-1]]
    assert len(risks) == 4 and risks[-1] < risks[0] / 2
