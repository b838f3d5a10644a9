"""Bumps whose phases move together are bounded jointly, and the bound still holds on every linear piece."""

import random

import pytest
from flint import fmpq
from piece_oracle import corners, plain_value
from sawtooth_networks import disguised, linear, square, yarotsky

from proofcheck.kernel.analytic import model
from proofcheck.kernel.errors import Refusal
from proofcheck.kernel.networks import compose, flatten, parallel
from proofcheck.kernel.networks.bounds import closed_forms, peak
from proofcheck.kernel.networks.enclosures import check_enclosure
from proofcheck.kernel.terms import coordinates
from proofcheck.search.enclosure import enclose_error

(x,), UNIT = coordinates(1), [(fmpq(0), fmpq(1))]


def error_on_pieces(net, target, lo, hi):
    """The largest error at the ends and the middles of the linear pieces."""
    points = [(u, y) for [u], [y] in corners(flatten(net), [lo], [hi])]
    points += [((u + v) / 2, (y + z) / 2) for (u, y), (v, z) in zip(points, points[1:], strict=False)]
    return max(abs(y - target(u)) for u, y in points)


def test_the_locked_bound_holds_on_narrow_cells():
    rng, sharper = random.Random(0), 0
    for _ in range(25):
        m, layers = rng.choice([(2, 5), (2, 8), (2, 11), (3, 5)])
        S, c, d = square(m, layers), fmpq(rng.randint(-6, 6), 3), fmpq(rng.choice([0, 0, 1, 7]), 50)
        sign = rng.choice([1, -1])  # the second phase runs forward or backward
        shift = d if sign > 0 else 1 - d
        net = linear([1, c, 0]) @ parallel(S, S @ linear([sign * (1 - d), shift])) @ S
        target = lambda u, c=c, d=d, sign=sign, shift=shift: u**4 + c * (sign * (1 - d) * u * u + shift) ** 2
        envelope = peak(closed_forms(net, UNIT), [model(target(x), UNIT, fmpq())], UNIT).envelope
        for _ in range(4):
            width = fmpq(rng.randint(1, 12), 4 * m**layers)
            hi = rng.choice([1, 1, fmpq(1, 2)]) - width * rng.randint(0, 3) / 2
            cell = [(hi - width, hi)]
            assert error_on_pieces(net, target, *cell[0]) <= envelope.locked_size(cell)
            sharper += envelope.locked_size(cell) < envelope.size(cell) * 19 / 20
    assert sharper > 20


@pytest.mark.parametrize("s", [5, 8, 11, 14, 16, 20])
def test_three_locked_squares_are_enclosed_within_a_percent(s):
    net = disguised(compose(*[yarotsky(s)] * 3))
    found = enclose_error(net, [x**8], UNIT)
    true = abs(plain_value(flatten(net), found.at)[0] - found.at[0] ** 8)
    assert true <= found.upper <= true * 101 / 100
    check_enclosure(net, [x**8], UNIT, found)
    with pytest.raises(Refusal):
        check_enclosure(net, [x**8], UNIT, found._replace(upper=true * (1 - fmpq(1, 10**9))))
