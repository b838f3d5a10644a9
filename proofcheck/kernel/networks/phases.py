"""The largest value of a sum of bumps that share one argument."""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from flint import fmpq

from .blocks import ONE, ZERO
from .ranges import Interval

HALF = ONE / 2


class Phase(NamedTuple):
    """rate·θ + offset, to within `slip`. The rate is positive, and the slip is at most 1/2."""

    rate: fmpq
    offset: fmpq
    slip: fmpq = ZERO


def joint_peak(bumps: Iterable[tuple[fmpq, Phase]], window: Interval = (ZERO, ONE)) -> fmpq:
    """The maximum of Σ weight·bump(phase) over θ in the window, with each phase slipping as suits it best.

    A term is flat while its phase can reach a crest, or a trough if its weight is negative, and follows a parabola on
    either side. So each is started on a flat before the window, and the sum is followed from corner to corner.
    """
    (lo, hi), value = window, ZERO
    corners = [(lo, ZERO, ZERO)]  # θ, and the jumps there in the slope and in the coefficient of θ²
    for weight, (rate, offset, slip) in bumps:
        if not weight:
            continue
        slope, square = weight * rate, weight * rate * rate
        if weight.p > 0:
            value, offset, edge, middle = value + weight / 4, offset - HALF, ZERO, (2 - 4 * slip) * slope
        else:
            edge, middle = slope, -4 * slip * slope
        period = (slip, edge, -square), (HALF, middle, ZERO), (1 - slip, edge, square)
        for turn in range((rate * lo + offset).floor(), (rate * hi + offset).ceil()):
            corners += [((turn - offset + phase) / rate, kink, bend) for phase, kink, bend in period]
    corners = sorted([corner for corner in corners if corner[0] < hi], key=itemgetter(0))
    values, at, slope, square, inside = [], lo, ZERO, ZERO, False
    for place, kink, bend in *corners, (hi, ZERO, ZERO):
        if step := place - at:
            after = slope + 2 * square * step
            if inside and slope.p > 0 > after.p:
                values.append(value - slope * slope / (4 * square))
            at, value, slope = place, value + (slope + after) * step * HALF, after
        if inside := inside or at == lo:
            values.append(value)
        slope, square = slope + kink, square + bend
    return max(values)
