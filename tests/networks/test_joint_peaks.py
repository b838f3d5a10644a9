"""The peak of a sum of slipping bumps, against sampling of its definition."""

from fractions import Fraction

from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from proofcheck.kernel.networks.phases import Phase, joint_peak

GRID = 240  # every slip, offset and end below is a multiple of 1/GRID


def in_steps(least, most, unit=20):
    return st.integers(least, most).map(lambda n: Fraction(n, unit))


def exact(x):
    return fmpq(x.numerator, x.denominator)


def sampled(bumps, lo, hi):
    """In units of 1/GRID², over every θ and every slip on the grid."""
    heights = [k * (GRID - k) for k in range(GRID)]
    totals = dict.fromkeys(range(int(lo * GRID), int(hi * GRID) + 1), 0)
    for weight, rate, offset, slip in bumps:
        start, reach = int(offset * GRID), int(slip * GRID)
        for k in totals:
            totals[k] += max(weight * heights[(rate * k + start + e) % GRID] for e in range(-reach, reach + 1))
    return Fraction(max(totals.values()), GRID**2)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(-5, 5), st.integers(1, 4), in_steps(-50, 50), in_steps(0, 10)), max_size=4),
    in_steps(-30, 30),
    in_steps(0, 20),
)
def test_the_peak_is_above_every_sample_and_close_to_the_best(bumps, lo, length):
    terms = [(fmpq(w), Phase(fmpq(rate), exact(offset), exact(slip))) for w, rate, offset, slip in bumps]
    peak = joint_peak(terms, (exact(lo), exact(lo + length)))
    best = exact(sampled(bumps, lo, lo + length))
    assert best <= peak <= best + fmpq(sum(abs(w) * rate**2 for w, rate, _, _ in bumps), 4 * GRID**2)


def test_opposite_crests_cannot_be_reached_together_until_they_may_slip():
    quarter, one = fmpq(1, 4), fmpq(1)
    peaks = [
        joint_peak([(one, Phase(one, 0 * one, slip)), (one, Phase(one, 2 * quarter, slip))])
        for slip in (0 * one, quarter / 2, quarter)
    ]
    assert peaks == [fmpq(3, 8), fmpq(15, 32), fmpq(1, 2)]
