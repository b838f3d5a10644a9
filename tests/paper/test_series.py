"""Lemmas 2 to 4 and Proposition 3: the definitions and instances against oracles, and mutations that must fail."""

from fractions import Fraction
from itertools import product
from math import prod

import mpmath
import pytest
from flint import fmpq
from mutants import survives

from proofcheck.formats.typed import to_function
from proofcheck.kernel.errors import InputError
from proofcheck.kernel.logic.evaluation import Evaluator
from proofcheck.language import evaluate, term, vector
from proofcheck.lemmas import lemma3, lemma4
from proofcheck.lemmas.lemma2 import lemma2
from proofcheck.lemmas.proposition3 import proposition3
from proofcheck.lemmas.series import analytic_class
from proofcheck.lemmas.series.expansion import Expansion, compared, listed
from proofcheck.lemmas.series.index_list import index, size


def number(rational):
    return mpmath.mpf(int(rational.p)) / int(rational.q)


def pole_coefficient(n):
    """l_n of 1/(2 − x), by Heine's formula."""
    return mpmath.sqrt(2 * n + 1) * mpmath.legenq(n, 0, 2, type=3).real


def members(radii, eps):
    everything = product(range(12), repeat=len(radii))
    return {nu for nu in everything if prod(Fraction(r) ** -n for r, n in zip(radii, nu, strict=True)) >= eps}


@pytest.mark.parametrize(
    ("radii", "inverse_eps"), [((2,), 8), ((2, 3), 13), ((2, 4), 16), ((3, 2, 5), 11), ((7, 7), 2)]
)
def test_the_defined_list_is_the_index_set_in_the_order_that_instances_use(radii, inverse_eps):
    arguments = len(radii), vector(radii), Fraction(1, inverse_eps)
    count, axes = int(evaluate(size(*arguments))), range(1, len(radii) + 1)
    defined = [tuple(int(evaluate(index(*arguments, j, i))) for i in axes) for j in range(1, count + 1)]
    assert sorted(defined) == sorted(members(radii, arguments[2]))
    assert defined == listed(list(map(fmpq, radii)), fmpq(1, inverse_eps))


def test_meanings_give_each_coefficient_within_the_tolerance():
    series = Expansion(to_function("1/(2-x)"), [fmpq(3)], fmpq(1, 100))
    value = Evaluator(series.meanings(fmpq(1, 10**12)))
    d, rho, _, f, eps = series.values.values()
    for j in range(1, 6):
        found = value(analytic_class.coefficient(d, f, index(d, rho, eps, j)))
        assert abs(number(found) - pole_coefficient(j - 1)) <= 1e-12


@pytest.mark.parametrize("nu", [0, 1, 10])
def test_lemma2_encloses_the_coefficient(nu):
    instance = lemma2.instances(nu=nu)
    with mpmath.workdps(50):
        assert number(instance.details["|l_ν| ≥"]) <= pole_coefficient(nu) <= number(instance.details["|l_ν| ≤"])
    assert instance.holds


def test_lemma3_encloses_the_sum():
    instance = lemma3.lemma3.instances(eps="3^-5")
    with mpmath.workdps(50):
        exact = sum(map(pole_coefficient, range(6)))
        assert number(instance.details["Σ|l_ν| ≥"]) <= exact <= number(instance.details["Σ|l_ν| ≤"])
    assert instance.holds


@pytest.mark.parametrize("m", [2, 9, 200])
def test_lemma4_on_its_family_of_witnesses(m):
    instance = lemma4.lemma4.instances(rho=f"2,2^{m}", eps=f"2^{1 - m}")
    assert (instance.details["|Λ_ε|"], instance.details["degree"], instance.holds) == (m, m - 1, True)


def test_proposition3_encloses_the_error():
    """All the coefficients are positive, so the error is largest at 1."""
    instance = proposition3.instances(f="1/(2-x)", rho=3, eps="1e-10")
    with mpmath.workdps(50):
        exact = 1 - sum(pole_coefficient(n) * mpmath.sqrt(2 * n + 1) for n in range(21))
        assert number(instance.details["error ≥"]) <= exact <= number(instance.details["error ≤"])
    assert instance.holds


@pytest.mark.parametrize("f", ["sin(10x)", "x^3", "0", "exp(x+y)", "1/(1+25x^2)"])
def test_a_radius_that_is_found_makes_the_error_follow_eps(f):
    instance = proposition3.instances(f=f, eps="1e-8")
    assert instance.holds
    assert instance.details.get("error ≤", 0) < fmpq(1, 10**5)


def test_one_radius_serves_each_axis():
    assert proposition3.instances(f="x*y", rho=2, eps="0.1").params["rho"] == "2,2"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"f": "abs(x)"}, "near x1 = 0, abs"),
        ({"f": "sqrt(1+x)", "rho": 2}, "branch cut"),
        ({"f": "exp(x) + 1e-40/(x-1.2)", "rho": 3}, "near x1 = 1.2"),
        ({"f": "sin(x)/x"}, "denominator"),
        ({"rho": 4}, "near x1 = 2"),
        ({"rho": 1}, "supposes"),
        ({"eps": 1}, "supposes"),
        ({"rho": "1.0001"}, "limits"),
        ({"f": "xyz", "rho": "2,3"}, "one for each"),
        ({"f": "x7"}, "at most 5 variables"),
    ],
)
def test_bad_input_is_refused_with_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        proposition3.instances(**given)


@pytest.mark.parametrize(("bound", "holds"), [(1, False), (3, None), (4, True)])
def test_an_enclosure_decides_only_from_its_far_end(bound, holds):
    assert compared("error", fmpq(2), fmpq(4), {"bound": term(bound), "loose": term(9)}).holds is holds


def test_the_assumed_inner_products_are_as_stated():
    """⟨T_k, L_n⟩ is zero unless k = n + 2j, and at most 1/√2."""
    for n, k in product(range(1, 5), range(7)):
        both = lambda t, n=n, k=k: mpmath.chebyt(k, t) * mpmath.legendre(n, t) * mpmath.sqrt(2 * n + 1) / 2
        limit = mpmath.sqrt(0.5) if k >= n and (k - n) % 2 == 0 else 1e-12
        assert abs(mpmath.quad(both, [-1, 1], method="gauss-legendre")) <= limit


def test_the_sum_of_the_weights_cannot_be_halved():
    statement = lemma3.summable
    left, right = statement.claim.args
    assert not survives(statement, claim=left <= right / 2)


def test_the_repair_of_lemma4_does_not_prove_the_printed_statement():
    mutant = lemma4.with_constant("Mutant", lemma4.C)
    mutant.proof(lemma4.repaired._proof, constants={lemma4.C: lemma4.explicit})
    with pytest.raises(InputError, match="may not depend on rho"):
        mutant.judgement()
