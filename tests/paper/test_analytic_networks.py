"""The networks of Lemmas 10 and 12, against mpmath and plain evaluation."""

import random
from fractions import Fraction

import mpmath
import pytest
from flint import fmpq
from mutants import survives

from proofcheck.approx import approx
from proofcheck.kernel.errors import InputError
from proofcheck.kernel.networks import evaluate as run
from proofcheck.kernel.networks import flatten, from_layers
from proofcheck.language import VECTOR, And, Lambda, OutsideHypotheses, at, build, evaluate, feed, relu, term
from proofcheck.lemmas import lemma10, lemma12
from proofcheck.lemmas.assembly import parameters, squashing
from proofcheck.lemmas.lemma9 import lemma9
from proofcheck.lemmas.lemma11 import lemma11

LEMMAS = {"lemma10": lemma10, "lemma12": lemma12}


def real(value):
    return mpmath.mpf(int(value.p)) / int(value.q)


def errors(network, oracle, box, points=()):
    rng = random.Random(5)
    samples = [[lo + (hi - lo) * fmpq(rng.randrange(998), 997) for lo, hi in box] for _ in range(4)]
    with mpmath.workdps(60):
        return [abs(real(run(network, x)[0]) - oracle(*map(real, x))) for x in [*points, *samples]]


@pytest.mark.parametrize("count", [0, 1, 5, 6])
@pytest.mark.parametrize("batch", [1, 3, 8])
def test_squashing_sums_the_networks(count, batch):
    ramps = Lambda(lambda j: feed(relu, lambda y: y[1] + j * y[2] - 1, VECTOR))
    network = build(squashing.squashed(ramps, Lambda(lambda j: j**2), 7, 2, batch, count), 2)
    assert network.depth == -(-count // batch)
    assert network.width <= min(batch, count) + 6
    for a, b in (fmpq(-3, 2), fmpq(2, 3)), (fmpq(3), fmpq(-1, 2)):
        assert list(run(from_layers(2, flatten(network)), [a, b])) == [
            7 + sum(j**2 * max(a + j * b - 1, 0) for j in range(1, count + 1))
        ]


@pytest.mark.parametrize("name", LEMMAS)
@pytest.mark.parametrize(
    "given, oracle",
    [
        ({"f": "1/(2-x)", "rho": 3, "lambda": 0, "N": 300, "L": 2}, lambda x: 1 / (2 - x)),
        ({"f": "sin(x+2y)", "rho": "9,3", "lambda": "3/2", "N": 256, "L": 3}, lambda x, y: mpmath.sin(x + 2 * y)),
    ],
)
def test_an_instance_encloses_the_error_against_f(name, given, oracle):
    found = getattr(LEMMAS[name], name).instances(**given)
    error = found.enclosure
    at_witness, *sampled = errors(found.problem.network, oracle, found.problem.box, [error.at])
    assert found.holds
    assert real(error.lower) * (1 - 1e-12) <= at_witness <= real(error.upper)
    assert max(sampled) <= real(error.upper) < 1.1 * real(error.lower)


@pytest.mark.parametrize("name", LEMMAS)
def test_lambda_trades_depth_for_width(name):
    problem = getattr(LEMMAS[name], name).instances.problem
    read = getattr(LEMMAS[name], name).instances.read
    deep, wide = (problem(**read({"f": "exp(xy)", "rho": 2, "lambda": lam, "L": 3})).network for lam in (0, 2))
    assert deep.depth > wide.depth and deep.width < wide.width
    point = [fmpq(1, 3), fmpq(-5, 7)]
    assert run(deep, point) == run(wide, point)


@pytest.mark.parametrize("given", [{"N": 15}, {"f": "xy", "N": 255}, {"lambda": 2}, {"lambda": -1}, {"L": 0}])
def test_parameters_outside_the_hypotheses_are_refused(given):
    with pytest.raises(OutsideHypotheses):
        lemma12.lemma12.instances(**given)


@pytest.mark.parametrize("given, cause", [({"rho": 5}, "not analytic"), ({"L": 100}, "past the limits")])
def test_impossible_instances_are_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        lemma10.lemma10.instances(**given)


@pytest.mark.parametrize("name", LEMMAS)
@pytest.mark.parametrize(
    "text, domain, oracle",
    [
        ("log(x)", "2:3", mpmath.log),
        ("7/3", None, lambda x: mpmath.mpf(7) / 3),
        ("x^2*exp(y/50)", None, lambda x, y: x**2 * mpmath.exp(y / 50)),
    ],
)
def test_approx_meets_the_tolerance_within_the_hypotheses(name, text, domain, oracle):
    found = approx(text, "1e-5", domain, LEMMAS[name].construction)
    assert max(errors(found.network, oracle, found.box)) <= real(found.error.upper) * (1 + 1e-12)
    assert found.error.upper <= fmpq(1, 10**5)
    chosen = found.parameters
    if name == "lemma10":
        lemma9.instances.read({"nu": 1, "N": chosen["n"], **{key: chosen[key] for key in ("nubar", "k", "q")}})
    else:
        lemma11.instances.read({"nu": chosen["nubar"], "N": chosen["n"], "L": chosen["L"]})


def test_a_limit_on_the_width_squashes_the_sum():
    free = approx("exp(x)", "1e-4", None, lemma10.construction)
    narrow = approx("exp(x)", "1e-4", None, lemma10.construction, max_width=free.network.width // 3)
    assert narrow.network.width <= free.network.width // 3
    assert narrow.network.depth > free.network.depth


@pytest.mark.parametrize("d, N, L, lam", [(1, 16, 1, 0), (1, 1023, 7, Fraction(1, 2)), (3, 10**9, 2, 3)])
def test_the_chosen_parameters_are_the_documented_ones(d, N, L, lam):
    values = {parameters.d: term(d), parameters.N: term(N), parameters.L: term(L), parameters.lam: term(lam)}
    chosen = {var.data[0]: int(evaluate(at(value, values))) for var, value in parameters.choice.items()}
    n = max(n for n in range(40_000) if n * n <= N)
    k = max(k for k in range(64) if 2 ** (8 * d * k) <= n**5)
    assert chosen == {"n": n, "q": n, "k": k, "nubar": k * L, "p": int(mpmath.ceil(L ** float(lam) * k**d))}


def test_the_error_does_not_decay_without_the_restriction_on_k():
    decay = parameters.decay
    fewer = [each for each in decay.given if each is not parameters.balanced[2]]
    assert not survives(decay, given=fewer)


def test_a_smaller_width_for_the_squashed_sum_is_not_proved():
    statement = squashing.squashed_sum
    wide, *rest = statement.claim.args
    without_carries = wide.args[0] <= squashing.P * squashing.W
    assert not survives(statement, claim=And(without_carries, *rest))
