"""Functions of one variable: a parabola, plus ramps, plus periodic bumps.

bump(x) = t(1 − t), where t is the fractional part of x.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from .blocks import ONE, ZERO
from .ranges import Interval, scaled

Grid: TypeAlias = tuple[fmpq, fmpq]  # (step, origin): the points origin + step·ℤ
_FIRST = itemgetter(0)


def on_grid(step: fmpq, origin: fmpq) -> Grid:
    """The one name of a grid."""
    return step, origin and origin - (origin / step).floor() * step


def merged(terms: Sequence[tuple[Any, fmpq]]) -> tuple[tuple[Any, fmpq], ...]:
    """Weighted terms in order, with equal ones added up and no zero."""
    if len(terms) == 1:
        return tuple(terms) if terms[0][1] else ()
    result: list[tuple[Any, fmpq]] = []
    for name, weight in sorted(terms, key=_FIRST):
        if result and result[-1][0] == name:
            weight = weight + result.pop()[1]
        if weight:
            result.append((name, weight))
    return tuple(result)


class Curve(NamedTuple):
    """constant + slope·u + square·u² + Σ weight·σ(u − knot) + Σ weight·bump((u − origin)/step)."""

    constant: fmpq = ZERO
    slope: fmpq = ZERO
    square: fmpq = ZERO
    ramps: tuple[tuple[fmpq, fmpq], ...] = ()  # (knot, weight), in order
    bumps: tuple[tuple[Grid, fmpq], ...] = ()  # (grid, weight), in order

    def at(self, u: fmpq) -> fmpq:
        value = self.constant + (self.slope + self.square * u) * u
        for knot, weight in self.ramps:
            if u > knot:
                value += weight * (u - knot)
        for (step, origin), weight in self.bumps:
            turns = (u - origin) / step
            t = turns - turns.floor()
            value += weight * (t - t * t)
        return value

    def times(self, c: fmpq) -> Curve:
        if c == ONE:
            return self
        ramps, bumps = [(k, c * w) for k, w in self.ramps], [(grid, c * w) for grid, w in self.bumps]
        return Curve(c * self.constant, c * self.slope, c * self.square, tuple(ramps), tuple(bumps))

    def varying(self) -> Curve:
        """Without its constant."""
        return Curve(ZERO, *self[1:]) if self.constant else self

    def after(self, a: fmpq, b: fmpq) -> Curve:
        """The same function of a·u + b, for a ≠ 0."""
        constant, slope = self.constant + (self.slope + self.square * b) * b, (self.slope + 2 * self.square * b) * a
        for knot, weight in self.ramps if a.p < 0 else ():  # σ(y) = y + σ(−y)
            constant, slope = constant + weight * (b - knot), slope + weight * a
        ramps = merged([((knot - b) / a, weight * abs(a)) for knot, weight in self.ramps])
        bumps = merged([(on_grid(step / abs(a), (origin - b) / a), weight) for (step, origin), weight in self.bumps])
        return Curve(constant, slope, self.square * a * a, ramps, bumps)

    def within(self, lo: fmpq, hi: fmpq) -> Curve:
        """The same function on an interval, with no knot outside it."""
        constant, slope, ramps = self.constant, self.slope, []
        for knot, weight in self.ramps:
            if knot <= lo:
                constant, slope = constant - weight * knot, slope + weight
            elif knot < hi:
                ramps.append((knot, weight))
        return self if len(ramps) == len(self.ramps) else Curve(constant, slope, self.square, tuple(ramps), self.bumps)

    def bend(self) -> fmpq:
        """The leading coefficient of the parabolas between its corners."""
        return self.square - sum([weight / (step * step) for (step, _), weight in self.bumps])

    def peak(self, lo: fmpq, hi: fmpq) -> fmpq:
        """An upper bound on an interval. It is the maximum if the curve is convex, or has no bumps."""
        crests = [weight for _, weight in self.bumps if weight.p > 0]
        if 0 < len(crests) == len(self.bumps) and all(w.p > 0 for _, w in self.ramps) and self.bend().p >= 0:
            return max(self.at(lo), self.at(hi))
        constant, slope, square, ramps, _ = self.within(lo, hi) if self.ramps else self
        values, start = [constant + (slope + square * lo) * lo], lo
        for end, weight in *ramps, (hi, ZERO):
            values.append(constant + (slope + square * end) * end)
            if square.p < 0 < (slope + 2 * square * start).p and (slope + 2 * square * end).p < 0:
                values.append(constant - slope * slope / (4 * square))
            if weight:
                constant, slope = constant - weight * end, slope + weight
            start = end
        return max(values) + sum(crests, ZERO) / 4 if crests else max(values)

    def range(self, lo: fmpq, hi: fmpq) -> Interval:
        return -self.times(-ONE).peak(lo, hi), self.peak(lo, hi)


NOTHING = Curve()


def total(curves: Sequence[Curve]) -> Curve:
    constant, slope, square, ramps, bumps = curves[0]
    for curve in curves[1:]:
        constant, slope, square = constant + curve.constant, slope + curve.slope, square + curve.square
        ramps, bumps = ramps + curve.ramps, bumps + curve.bumps
    return Curve(constant, slope, square, ramps and merged(ramps), bumps and merged(bumps))


def interpolant(step: fmpq, origin: fmpq, lo: fmpq, hi: fmpq, a: fmpq) -> Curve:
    """The chords of a·u² over a grid, on an interval. They equal a·u² + a·step²·bump((u − origin)/step)."""
    first, turn = origin + ((lo - origin) / step).floor() * step, 2 * a * step
    ramps = [(first + j * step, turn) for j in range(1, ((hi - first) / step).ceil())]
    return Curve(-a * first * (first + step), a * (first + first + step), ZERO, tuple(ramps))


def zigzag_step(curve: Curve) -> fmpq | None:
    """If a piecewise-linear curve's slope only changes sign, at equal distances: that distance (0 for one knot)."""
    turn = -2 * curve.slope
    for _, weight in curve.ramps:
        if weight != turn:
            return None
        turn = -turn
    first, *others = [v - u for (u, _), (v, _) in pairwise(curve.ramps)] or [ZERO]
    return None if any(gap != first for gap in others) else first


def fit(curve: Curve, lo: fmpq, hi: fmpq, step: fmpq | None, origin: fmpq) -> tuple[Curve, Interval]:
    """A curve with no ramps, and the range on an interval of the given curve minus it.

    The ramps are matched by a line or, if there is a step and that is closer, by chords of a parabola over the grid.
    """
    constant, slope, square, ramps, bumps = curve
    options = []
    for h in [step, ZERO] if step else [ZERO]:
        chords = smooth = NOTHING
        if h and (a := sum([weight for _, weight in ramps]) / (2 * len(ramps) * h)):
            chords = interpolant(h, origin, lo, hi, a)
            smooth = Curve(-chords.constant, -chords.slope, a, (), ((on_grid(h, origin), a * h * h),))
        if chords.ramps == ramps:
            return total([Curve(constant, slope, square, (), bumps), smooth]), (ZERO, ZERO)
        rest = Curve(ramps=merged([*ramps, *chords.times(-ONE).ramps]))
        u, v = max(pairwise([lo, *(k for k, _ in rest.ramps if lo < k < hi), hi]), key=lambda ends: ends[1] - ends[0])
        line = rest.within(u, v)  # the longest piece
        low, high = scaled(-ONE, total([line, rest.times(-ONE)]).range(lo, hi))
        options.append((high - low + abs(smooth.square) * h * h / 4, total([smooth, line]), (low, high)))
    _, smooth, misfit = min(options, key=_FIRST)
    return total([curve._replace(ramps=()), smooth]), misfit
