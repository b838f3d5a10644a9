"""The pieces of the upper bound, each against direct evaluation."""

import random
from itertools import product

import pytest
from flint import fmpq, fmpq_mpoly_ctx, fmpz_poly
from sawtooth_networks import lemma5, linear, select, sharper, square, tree

from proofcheck.kernel.networks import compose, evaluate, polynomial_range
from proofcheck.kernel.networks.bounds import closed_forms
from proofcheck.kernel.networks.curves import Curve, fit, merged, on_grid
from proofcheck.kernel.networks.ranges import maximise, rounded, times

SIGNED = (fmpq(-1), fmpq(1))


def rational(rng):
    return fmpq(rng.randint(-12, 12), rng.randint(1, 6))


def points(rng, box, count=12):
    return [[lo + (hi - lo) * fmpq(rng.randint(0, 24), 24) for lo, hi in box] for _ in range(count)]


@pytest.mark.parametrize("variables, degree, bits", [(1, 6, 4), (1, 60, 4), (1, 45, 400), (2, 5, 300), (3, 3, 4)])
def test_ranges_and_roundings_hold(variables, degree, bits):
    rng, context = random.Random(degree), fmpq_mpoly_ctx.get(("x", variables))
    for _ in range(20):
        monomials = [tuple(rng.randint(0, degree) for _ in range(variables)) for _ in range(30)]
        p = context.from_dict({k: fmpq(rng.randint(-(2**bits), 2**bits), 3 * 2**bits) for k in monomials})
        box = [tuple(sorted([rational(rng) / 4, rational(rng) / 4])) for _ in range(variables)]
        (lo, hi), tolerance = polynomial_range(p, box), fmpq(1, rng.randint(1, 999))
        short = rounded(p, box, tolerance)
        assert all(lo <= p(*x) <= hi and abs(p(*x) - short(*x)) <= tolerance for x in points(rng, box))


def test_cancelling_and_sparse_polynomials_have_sharp_ranges():
    context = fmpq_mpoly_ctx.get(("x", 1))
    for degree in 7, 400:
        chebyshev = context.from_dict({(k,): c for k, c in enumerate(fmpz_poly.chebyshev_t(degree).coeffs())})
        lo, hi = polynomial_range(chebyshev, [SIGNED])
        assert lo <= -1 and hi >= 1 and hi - lo < 2 + fmpq(1, 10**9)
    assert polynomial_range(context.gen(0) ** 4096, [SIGNED]) == (0, 1)


def test_halving_finds_an_inner_maximum():
    x = fmpq_mpoly_ctx.get(("x", 1)).gen(0)
    p = (x - x**3) * (x + 3)
    upper, point = maximise(lambda cell: polynomial_range(p, cell)[1], [SIGNED], 64, fmpq(0))
    assert max(p(fmpq(k, 500)) for k in range(500)) <= upper <= p(*point) * 101 / 100


def test_curves():
    rng = random.Random(0)
    for _ in range(150):
        ramps = merged([(rational(rng), rational(rng)) for _ in range(rng.randrange(4))])
        grids = [on_grid(abs(rational(rng)) + 1, rational(rng)) for _ in range(rng.randrange(3))]
        curve = Curve(rational(rng), rational(rng), rational(rng), ramps, merged([(g, rational(rng)) for g in grids]))
        (lo, hi), a, b = sorted([rational(rng), rational(rng)]), rational(rng) or fmpq(1), rational(rng)
        low, high = curve.range(lo, hi)
        smooth, misfit = fit(curve, lo, hi, abs(a), b) if ramps else (curve, (0, 0))
        for [u] in points(rng, [(lo, hi)], 6):
            assert low <= curve.at(u) == curve.within(lo, hi).at(u) <= high
            assert curve.after(a, b).at(u) == curve.at(a * u + b)
            assert not smooth.ramps and misfit[0] <= curve.at(u) - smooth.at(u) <= misfit[1]


@pytest.mark.parametrize(
    "net",
    [
        tree(lemma5(1, 2), 2) @ select(1, 0, 0, 0, None),
        tree(sharper(3, 2), 3) @ select(1, *[0] * 7, None),
        compose(*[linear([fmpq(13, 7), fmpq(-10, 11)]) @ square(3, 2) @ linear([fmpq(5, 11), fmpq(1, 2)])] * 6),
    ],
)
def test_models_and_their_sources_are_identities(net):
    """With coarse squares, so that the terms of second order matter."""
    [output] = closed_forms(net, [SIGNED])
    sources = output.sources()
    for x in points(random.Random(0), [SIGNED], 6):
        values = {output.domain.inputs[0]: x[0]}

        def value(u, values=values):
            if u not in values:
                values[u] = sum((curve.at(value(v)) for v, curve in u.terms.items()), fmpq(0))
            return values[u]

        assert [value(output)] == evaluate(net, x)
        assert all(u.lo <= y <= u.hi and abs(y - u.model.polynomial(*x)) <= u.model.error for u, y in values.items())
        rest = value(output) - output.model.polynomial(*x)
        rest -= sum(Curve(bumps=(((h, o), w(*x)),)).at(values[u]) for (u, h, o), w in sources.bumps.items())
        rest -= sum(w(*x) * (values[u] - u.model.polynomial(*x)) ** 2 for u, w in sources.squares.items())
        assert abs(rest) <= sum(abs(w(*x)) * u.model.error for u, w in sources.unknowns.items())


def test_the_range_of_an_affine_form_is_that_of_its_corners():
    rng, context = random.Random(0), fmpq_mpoly_ctx.get(("x", 5))
    for _ in range(60):
        p = sum(rng.randint(0, 1) * rational(rng) * x for x in (*context.gens(), context.constant(1)))
        box = [tuple(sorted([rational(rng), rational(rng)])) for _ in range(5)]
        values = [p(*corner) for corner in product(*box)]
        assert polynomial_range(p, box) == (min(values), max(values))


def test_a_product_of_intervals_is_spanned_by_the_products_of_their_ends():
    intervals = [(fmpq(lo), fmpq(hi)) for lo in range(-2, 3) for hi in range(lo, 3)]
    for first, second in product(intervals, repeat=2):
        ends = [a * b for a, b in product(first, second)]
        assert times(first, second) == (min(ends), max(ends))
