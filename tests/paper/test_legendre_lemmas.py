"""The Legendre coefficients and the networks of Lemmas 8, 9 and 11, against mpmath and plain evaluation."""

import random
from math import prod

import mpmath
import pytest
from flint import fmpq, fmpq_poly

from proofcheck.kernel.errors import InputError
from proofcheck.kernel.networks import flatten
from proofcheck.language import OutsideHypotheses, Statement, evaluate, sqrt, term
from proofcheck.lemmas import lemma1, lemma8, lemma9, lemma11
from proofcheck.lemmas.polynomials.legendre import c, coefficient_sum

X = fmpq_poly([0, 1])


def classical(nu):
    """P_ν = L_ν/√(2ν + 1), from the closed form."""
    return fmpq_poly([evaluate(c(nu, l) / sqrt(2 * nu + 1)) for l in range(nu + 1)])


def test_the_closed_form_obeys_the_recurrence():
    P = [classical(nu) for nu in range(25)]
    assert P[:2] == [1, X]
    for n in range(1, 24):
        assert (n + 1) * P[n + 1] == (2 * n + 1) * X * P[n] - n * P[n - 1]


def test_the_closed_form_is_orthonormal():
    P = [classical(nu) for nu in range(13)]
    for m, first in enumerate(P):
        for n, second in enumerate(P):
            primitive = (first * second).integral()
            assert (2 * n + 1) * (primitive(1) - primitive(-1)) / 2 == (m == n)


def test_coefficients_outside_the_degree_are_zero():
    assert [evaluate(c(3, l)) for l in (-1, -3, 5, 7)] == [0] * 4


@pytest.mark.parametrize("nu", [0, 1, 2, 7, 40])
def test_the_sum_of_coefficients_is_the_size_at_i(nu):
    total = evaluate(coefficient_sum(nu) / sqrt(2 * nu + 1))
    with mpmath.workprec(200):
        assert mpmath.almosteq(real(total), abs(mpmath.legendre(nu, 1j)), 1e-50)
    assert lemma1.lemma1.instances(nu=nu).holds


def real(number):
    return mpmath.mpf(int(number.p)) / int(number.q)


def orthonormal(nu, x):
    return mpmath.sqrt(2 * nu + 1) * mpmath.legendre(nu, real(x))


def run(layers, point):
    for number, layer in enumerate(layers, 1):
        point = [sum((w * point[j] for j, w in row), b) for row, b in zip(layer.rows, layer.bias, strict=True)]
        point = [max(value, fmpq(0)) for value in point] if number < len(layers) else point
    return point


TARGETS = {
    "lemma8": lambda nu, x: [orthonormal(nu, x[0])],
    "lemma9": lambda nu, x: [prod(map(orthonormal, nu, x))],
    "lemma11": lambda nu, x: [orthonormal(i, x[0]) for i in range(1, nu + 1)],
}
EDGES = [
    (lemma8, {"nu": 1, "nubar": 1, "k": 1, "N": 4}),
    (lemma8, {"nu": 1, "nubar": 100, "k": 1, "N": 2}),  # the claim is far below 2^−64, and only rounding errs
    (lemma8, {"nu": 4, "nubar": 4, "k": 1, "N": 2}),
    (lemma8, {"nu": 3, "nubar": 3, "k": 3, "N": 4}),
    (lemma8, {"nu": 7, "nubar": 9, "k": 3, "N": 2}),
    (lemma8, {"nu": 16, "nubar": 16, "k": 4, "N": 2}),
    (lemma9, {"nu": (3,), "nubar": 3, "k": 2, "q": 2, "N": 3}),
    (lemma9, {"nu": (0, 2), "nubar": 2, "k": 1, "q": 4, "N": 3}),
    (lemma9, {"nu": (1, 3), "nubar": 4, "k": 4, "q": 16, "N": 4}),
    (lemma9, {"nu": (2, 0, 1), "nubar": 3, "k": 1, "q": 16, "N": 2}),
    (lemma9, {"nu": (7, 4), "nubar": 11, "k": 3, "q": 16, "N": 2}),  # the last product cancels over 170 bits
    (lemma11, {"nu": 1, "N": 3, "L": 10}),
    (lemma11, {"nu": 2, "N": 4, "L": 1}),
    (lemma11, {"nu": 5, "N": 6, "L": 1}),
    (lemma11, {"nu": 16, "N": 3, "L": 2}),
]


@pytest.mark.parametrize(("module", "values"), EDGES)
def test_instances_enclose_the_error_tightly(module, values):
    name = module.__name__.rpartition(".")[2]
    statement = getattr(module, name)
    instance, rng = statement.instances(**values), random.Random(0)
    network, enclosure = instance.problem.network, instance.enclosure
    assert instance.holds
    assert enclosure.upper <= 2 * enclosure.lower
    assert enclosure.upper <= module.sharper.problem(statement.instances.terms(values)).claimed["error"]

    layers = flatten(network)
    assert (max((len(layer.bias) for layer in layers[:-1]), default=0), len(layers) - 1) == (
        network.width,
        network.depth,
    )
    points = [[fmpq(rng.randint(-997, 997), 997) for _ in enclosure.at] for _ in range(4)]
    with mpmath.workprec(2000):
        errors = [
            max(abs(real(y) - t) for y, t in zip(run(layers, x), TARGETS[name](values["nu"], x), strict=True))
            for x in [enclosure.at, *points, [fmpq(-1)] * len(enclosure.at)]
        ]
        assert real(enclosure.lower) <= errors[0] + mpmath.ldexp(1, -1900)  # an exact bound meets mpmath's rounding
        assert max(errors) <= real(enclosure.upper)


@pytest.mark.parametrize(
    ("statement", "values"),
    [
        (lemma8.lemma8, {"nu": 2, "k": 3}),
        (lemma9.lemma9, {"nu": "0,0"}),
        (lemma9.lemma9, {"nu": "3,-1"}),
        (lemma9.lemma9, {"nu": "3,1"}),
        (lemma11.lemma11, {"N": 2}),
    ],
)
def test_parameters_outside_the_hypotheses_are_refused(statement, values):
    with pytest.raises(OutsideHypotheses):
        statement.instances(**values)


def test_a_degree_must_be_whole_and_within_the_limit():
    for nu in "1,1/2", "1,1000", "1,1,1,1,1,1,1,1,1", "20,20,20":
        with pytest.raises(InputError, match="nu"):
            lemma9.lemma9.instances(nu=nu)
    with pytest.raises(InputError, match="limit of 160"):
        lemma9.lemma9.instances(nu="1,1,1", nubar=64)


def test_a_smaller_base_is_refuted():
    nu = lemma1.nu
    mutant = Statement("Base 2", [nu], [nu >= 0], coefficient_sum(nu) <= 2**nu)
    assert mutant.judgement().verdict == "refuted"


def test_the_proof_of_lemma11_does_not_reach_a_narrower_network():
    mutant = lemma11.lemma11.varied("Narrower", "narrower", width=term(2))
    mutant.proof(lambda p: p.use(lemma11.lemma11))
    argument, _ = mutant.replay
    assert any(step.theorem is None or step.finding for step in argument.steps)
    assert mutant.problem(lemma11.lemma11.instances.terms({"nu": 2, "N": 4, "L": 1})).certify().holds is False
