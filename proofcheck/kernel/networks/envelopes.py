"""The range of a scalar minus a polynomial: a polynomial, plus small bounded errors with polynomial weights."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq, fmpq_mpoly

from .blocks import ONE, ZERO
from .curves import Grid, on_grid
from .phases import Phase, joint_peak
from .ranges import Box, Interval, monomial_range, polynomial_range, round_up, scaled, times
from .scalars import Scalar, accumulate

Enclose: TypeAlias = Callable[[fmpq_mpoly, Box], Interval]

MAX_RATIO = 8  # of the periods of bumps that are bounded together
MAX_CLUSTER = 64
CLOSE = 1024  # a scalar's polynomial stands in for it when they are within a period over this


class Bump(NamedTuple):
    grid: Grid
    factor: fmpq
    shape: int  # its weight is the factor times this shape


class Cluster(NamedTuple):
    """Bumps of one argument, which is a scalar or its polynomial. Their periods all go into the first."""

    scalar: Scalar
    bumps: list[Bump]


class Envelope:
    """scalar − target = Σ interval·shape + Σ factor·shape·bump, where the shapes are polynomials."""

    def __init__(self, scalar: Scalar, target: fmpq_mpoly | int = 0) -> None:
        self.scalar, self.shapes = scalar, _Shapes()
        self._intervals: dict[int, Interval] = {}
        sources = scalar.sources()
        self._add(scalar.model.polynomial - target, (ONE, ONE))
        for u, weight in sources.unknowns.items():
            self._add(weight, (u.lo, u.hi))
        for u, weight in sources.squares.items():
            self._add(weight, (ZERO, u.model.error**2))
        self.clusters, self._mixed = self._cluster(sources.bumps), []
        self._smooth = dict(self._intervals)  # all but the bumps
        for _, bumps in self.clusters:
            if all(term.shape == bumps[0].shape for term in bumps):
                self._widen(bumps[0].shape, _joint_range([(term.grid, (term.factor,) * 2) for term in bumps]))
            else:
                self._mixed.append(bumps)
        # The same sum with every error measured from its middle, which is sharper where a shape changes sign.
        self._middle, self._radii = scalar.domain.context.constant(0), dict[int, fmpq]()
        alone = [(shape, scaled(factor, (ZERO, ONE / 4))) for bumps in self._mixed for _, factor, shape in bumps]
        for shape, (lo, hi) in [*self._intervals.items(), *alone]:
            self._middle += (lo + hi) / 2 * self.shapes.polynomials[shape]
            accumulate(self._radii, shape, (hi - lo) / 2)

    def _add(self, weight: fmpq_mpoly, interval: Interval) -> None:
        if weight and any(interval):
            factor, shape = self.shapes.split(weight)
            self._widen(shape, scaled(factor, interval))

    def _widen(self, shape: int, interval: Interval) -> None:
        lo, hi = self._intervals.get(shape, (ZERO, ZERO))
        self._intervals[shape] = lo + interval[0], hi + interval[1]

    def _cluster(self, bumps: dict[tuple[Scalar, fmpq, fmpq], fmpq_mpoly]) -> list[Cluster]:
        """Scalars close to affine functions of one polynomial move together, so their bumps get one argument."""
        arguments, first = _Shapes(), dict[int, tuple[Scalar, fmpq, fmpq]]()
        groups: dict[tuple[Scalar, bool], dict[Grid, fmpq_mpoly]] = {}
        for (u, step, origin), weight in sorted(bumps.items(), key=lambda item: item[0][0].order):
            p, slip = u.model.polynomial, u.model.error / step
            if close := not p.is_constant() and slip * CLOSE <= 1:
                self._add(weight, scaled(round_up(slip, 8), (-ONE, ONE)))  # a bump's slope is at most 1
                constant = p[(0,) * len(u.domain.box)]
                factor, shape = arguments.split(p - constant)
                u, new_factor, new_constant = first.setdefault(shape, (u, factor, constant))
                ratio = new_factor / factor
                step, origin = on_grid(step * abs(ratio), (origin - constant) * ratio + new_constant)
            accumulate(groups.setdefault((u, close), {}), (step, origin), weight)
        clusters = []
        for (u, _), weights in groups.items():
            terms = [Bump(grid, *self.shapes.split(weight)) for grid, weight in weights.items() if weight]
            terms.sort(reverse=True)
            while terms:
                ratios = [terms[0].grid[0] / term.grid[0] for term in terms[:MAX_CLUSTER]]
                near = [i for i, ratio in enumerate(ratios) if ratio.q == 1 and ratio <= MAX_RATIO]
                clusters.append(Cluster(u, [terms.pop(i) for i in reversed(near)][::-1]))
        return clusters

    def range(self, box: Box, enclose: Enclose = polynomial_range) -> Interval:
        ranges = []
        for polynomial in self.shapes.polynomials:
            self.scalar.domain.tick()
            ranges.append(enclose(polynomial, box))
        parts = [times(interval, ranges[shape]) for shape, interval in self._intervals.items()]
        for bumps in self._mixed:
            # The cluster is linear in each shape, so one that occurs twice is extreme at an end of its range.
            shared = [shape for shape, uses in Counter(term.shape for term in bumps).most_common(2) if uses > 1]
            ends: list[fmpq] = []
            for values in product(*(dict.fromkeys(ranges[shape]) for shape in shared)):
                fixed = {shape: (value, value) for shape, value in zip(shared, values, strict=True)}
                ends += _joint_range([(grid, scaled(c, fixed.get(i, ranges[i]))) for grid, c, i in bumps])
            parts.append((min(ends), max(ends)))
        lo, hi = sum([lo for lo, _ in parts], ZERO), sum([hi for _, hi in parts], ZERO)
        radius = sum([r * max(map(abs, ranges[shape])) for shape, r in self._radii.items()], ZERO)
        if 2 * radius < hi - lo:
            low, high = enclose(self._middle, box)
            lo, hi = max(lo, low - radius), min(hi, high + radius)
        return lo, hi

    def size(self, box: Box, enclose: Enclose = polynomial_range) -> fmpq:
        lo, hi = self.range(box, enclose)
        return max(-lo, hi)

    def locked_size(self, box: Box, floor: fmpq = ZERO) -> fmpq:
        """Another bound, for a narrow interval. No work goes into bringing it further under the floor."""
        ranges = [polynomial_range(shape, box) for shape in self.shapes.polynomials]
        lows, highs = zip((ZERO, ZERO), *[times(ends, ranges[i]) for i, ends in self._smooth.items()], strict=True)
        weights = [scaled(factor, ranges[shape]) for _, bumps in self.clusters for _, factor, shape in bumps]
        sides = (-sum(lows, ZERO), [-lo for lo, _ in weights]), (sum(highs, ZERO), [hi for _, hi in weights])
        sizes, locking = [], None
        for smooth, side in sides:
            size = smooth + _apart(side)
            if size > floor:
                window, phases = locking = locking or self._locking(box)
                size = smooth + _apart([w for w, phase in zip(side, phases, strict=True) if not phase])
                size += joint_peak([(w, phase) for w, phase in zip(side, phases, strict=True) if phase], window)
            sizes.append(size)
        return max(sizes)

    def _locking(self, box: Box) -> tuple[Interval, list[Phase | None]]:
        """A period at most of the first bump's phase θ, and each phase that stays near a small multiple of θ."""
        (start, end), phases = box[0], list[Phase | None]()
        base = self._phases[0][0]
        base_turns = base(end) - base(start) or ONE
        for phase, error in self._phases:
            turns, found = phase(end) - phase(start), None
            n = (turns / base_turns + ONE / 2).floor()
            if 0 < abs(n) <= MAX_RATIO and abs(turns - n * base_turns) < 1:
                lo, hi = _drift(phase - n * base, box)
                if 2 * (slip := (hi - lo) / 2 + error) < 1:
                    found = Phase(abs(n) * ONE, (lo + hi) * abs(n) / (2 * n), slip)  # a bump is even
            phases.append(found)
        lo, hi = _drift(base, box) if abs(base_turns) < 1 else (ZERO, ONE)
        return (lo, min(hi, lo + 1)), phases

    @cached_property
    def _phases(self) -> list[tuple[fmpq_mpoly, fmpq]]:
        """Of each bump: a polynomial, and how far the phase can be from it."""
        grids = [(u.model, *bump.grid) for u, bumps in self.clusters for bump in bumps]
        return [((model.polynomial - origin) / step, model.error / step) for model, step, origin in grids]


class _Shapes:
    """Non-zero polynomials, up to a factor."""

    def __init__(self) -> None:
        self.polynomials: list[fmpq_mpoly] = []
        self._buckets: dict[Any, list[int]] = {}

    def split(self, p: fmpq_mpoly) -> tuple[fmpq, int]:
        factor = p.leading_coefficient()
        p = p / factor
        bucket = self._buckets.setdefault((len(p), p.degrees(), p.coefficient(len(p) - 1).q), [])
        for index in bucket:
            if self.polynomials[index] == p:
                return factor, index
        bucket.append(len(self.polynomials))
        self.polynomials.append(p)
        return factor, bucket[-1]


def _apart(weights: list[fmpq]) -> fmpq:
    """The most that bumps with these weights can add up to."""
    return sum([weight for weight in weights if weight.p > 0], ZERO) / 4


def _drift(p: fmpq_mpoly, box: Box) -> Interval:
    """A range on an interval. It is exact, and quick, where the polynomial is plainly monotone."""
    lo, hi = monomial_range(p.derivative(0), box)
    if lo.p < 0 < hi.p:
        return polynomial_range(p, box)
    ends = p(box[0][0]), p(box[0][1])
    return ends if lo.p >= 0 else ends[::-1]


def _joint_range(bumps: list[tuple[Grid, Interval]]) -> Interval:
    """The range of a cluster whose weights lie in intervals. No bump is negative, so the ends are the extremes."""
    if len(bumps) == 1:
        return -_apart([-bumps[0][1][0]]), _apart([bumps[0][1][1]])
    period = bumps[0][0][0]
    terms = [(ends, Phase(period / step, -origin / step)) for (step, origin), ends in bumps]
    low = joint_peak([(-lo, phase) for (lo, _), phase in terms])
    return -low, joint_peak([(hi, phase) for (_, hi), phase in terms])
