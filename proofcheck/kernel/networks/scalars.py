"""Quantities inside a network, each an exact sum of curves of earlier ones, and how far each is from a polynomial."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from math import prod
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from ..errors import Undecided
from .blocks import ONE, ZERO, row_key
from .curves import Curve, fit
from .ranges import Box, Interval, exponent, height, polynomial_range, round_up, rounded, shorten

MAX_MISFITS = 256  # past this many, the network is not made of sawtooth squares
MAX_PRODUCT = 1 << 28  # bytes, roughly, of a product of polynomials
MAX_BITS = 1 << 17  # its degree, and the length of its coefficients


class Domain:
    """The box on which a network is analysed, and the scalars that are its inputs."""

    tick: Callable[[], object] = tuple  # called often; it may end the work by raising Undecided

    def __init__(self, box: Box, magnitude: int = 0) -> None:
        self.guard_bits = 64 + magnitude  # a large weight may magnify a rounding and cancel all else
        self.box, self.context, self.order, self.misfits = box, fmpq_mpoly_ctx.get(("x", len(box))), count(), 0
        self.inputs = [self._leaf(ends, x, ZERO) for ends, x in zip(box, self.context.gens(), strict=True)]

    def misfit(self, ends: Interval) -> Scalar:
        """What is left of some ramps after a fit."""
        self.misfits += 1
        if self.misfits > MAX_MISFITS:
            raise Undecided("the network is not made of sawtooth squares")
        return self.unknown((-shorten(-ends[0]), shorten(ends[1])))

    def unknown(self, ends: Interval) -> Scalar:
        """A quantity of which only the range is known."""
        lo, hi = ends
        return self._leaf((lo, hi), self.context.constant(0), max(-lo, hi))

    def _leaf(self, ends: Interval, polynomial: fmpq_mpoly, error: fmpq) -> Scalar:
        leaf = Scalar(self, {})
        leaf.lo, leaf.hi = ends
        leaf.model = Model({}, polynomial, {leaf: error} if error else {}, error)
        leaf.root = True
        return leaf


class Model(NamedTuple):
    terms: Terms  # the scalar's own, with every ramp fitted
    polynomial: fmpq_mpoly  # its value if every bump and unknown were 0
    spread: dict[Any, fmpq]  # scalar − polynomial = Σ weight·e, over named quantities e with |e| ≤ 1
    error: fmpq  # bounds |scalar − polynomial|


class Square(NamedTuple):
    """u² is within `error` of polynomial + slope·(u − the polynomial of u)."""

    polynomial: fmpq_mpoly
    slope: fmpq
    error: fmpq


class Scalar:
    """A function of the inputs: Σ curve(earlier scalar) over its terms. It lies in [lo, hi] on the domain."""

    root = False  # it is an input or an unknown, or a ramp may bend in its range; only roots occur in terms
    refined = False
    step: fmpq | None = None  # the distance between the knots of a layer that read it
    written: fmpq | None = None  # the least step of a wave of it that was written out as ramps

    def __init__(self, domain: Domain, terms: Terms) -> None:
        self.domain, self.terms, self.order = domain, terms, next(domain.order)

    @cached_property
    def lo(self) -> fmpq:
        return -shorten(sum([curve.times(-ONE).peak(u.lo, u.hi) for u, curve in self.terms.items()], ZERO), 256)

    @cached_property
    def hi(self) -> fmpq:
        return shorten(sum([curve.peak(u.lo, u.hi) for u, curve in self.terms.items()], ZERO), 256)

    def narrow(self, lo: fmpq, hi: fmpq) -> None:
        self.lo, self.hi = max(self.lo, -shorten(-lo, 256)), min(self.hi, shorten(hi, 256))

    def refine(self) -> None:
        """Intersect the range of the terms, taken one by one, with that of the model. Each can be the sharper."""
        if not self.refined and self.terms:
            self.refined = True
            lo, hi = polynomial_range(self.model.polynomial, self.domain.box)
            self.narrow(lo - self.model.error, hi + self.model.error)

    @cached_property
    def squared(self) -> Square:
        """For any c, u² − p² = 2c(u − p) + (u − p)(u − c + p − c). The middle of the range keeps the last small."""
        p, error = self.model.polynomial, self.model.error
        unit = fmpq(2) ** (exponent(self.hi - self.lo) - 8)
        c = (((self.lo + self.hi) / unit + 1) / 2).floor() * unit
        return Square(_product(p, p), 2 * c, round_up(error * (2 * max(self.hi - c, c - self.lo) + error), 16))

    @cached_property
    def model(self) -> Model:
        terms = self._without_ramps()
        summands, parts = [self.domain.context.constant(0)], list[tuple[Any, fmpq]]()
        for u, (constant, slope, square, _, bumps) in terms.items():
            summands.append(slope * u.model.polynomial + constant)
            if square:
                summands.append(square * u.squared.polynomial)
                slope += square * u.squared.slope
                parts.append(((u, "square"), square * u.squared.error))
            parts += [((u, row_key(enumerate(grid))), weight / 4) for grid, weight in bumps]
            parts += [(name, slope * weight) for name, weight in u.model.spread.items()]
        polynomial = _in_halves(summands)
        spread: dict[Any, fmpq] = {}
        for name, weight in parts:
            accumulate(spread, name, weight)
        spread = {name: weight for name, weight in spread.items() if weight}
        error = round_up(sum(map(abs, spread.values()), ZERO), 16)
        if error and len(polynomial) > 8 and height(polynomial) > 2 * abs(exponent(error)) + 4 * self.domain.guard_bits:
            slack = error / 2**self.domain.guard_bits
            polynomial, rounding = rounded(polynomial, self.domain.box, slack), self.domain.unknown((-slack, slack))
            terms[rounding], spread[rounding], error = Curve(slope=ONE), slack, error + slack
        return Model(terms, polynomial, spread, error)

    def _without_ramps(self) -> Terms:
        terms: Terms = {}
        for u, curve in self.terms.items():
            terms[u] = curve = curve.within(u.lo, u.hi)
            if curve.ramps:
                first, last, gaps = curve.ramps[0][0], curve.ramps[-1][0], len(curve.ramps) - 1
                step = (last - first) / gaps if gaps else u.step
                crowded = step and u.hi - u.lo > 4 * (gaps + 2) * step  # such a grid would be mostly empty
                terms[u], misfit = fit(curve, u.lo, u.hi, None if crowded else step, first)
                if any(misfit):
                    terms[self.domain.misfit(misfit)] = Curve(slope=ONE)
        return terms

    def sources(self) -> Sources:
        """Go back through the terms, using u² − p² = 2p(u − p) + (u − p)² where p is the polynomial of u."""
        found, one, slack = Sources({}, {}, {}), self.domain.context.constant(1), self.model.error / 2**96
        weights, pending, rounding = {self: one}, [(0, self)], self.domain.unknown((-slack, slack))
        while pending:
            self.domain.tick()
            weight = weights.pop(scalar := heappop(pending)[1])
            if len(weight) > 8 and height(weight) > 512:
                weight = rounded(weight, self.domain.box, slack / scalar.model.error)
                accumulate(found.unknowns, rounding, one)
            for u, (_, slope, square, _, bumps) in scalar.model.terms.items() if weight else ():
                for (step, origin), size in bumps:
                    accumulate(found.bumps, (u, step, origin), size * weight)
                if u.model.error and not u.terms:
                    accumulate(found.unknowns, u, slope * weight)
                elif u.model.error:
                    if u not in weights:
                        heappush(pending, (-u.order, u))
                    accumulate(weights, u, _product(weight, slope + 2 * square * u.model.polynomial))
                if square and u.model.error:
                    accumulate(found.squares, u, square * weight)
        return found


class Sources(NamedTuple):
    """A scalar minus its polynomial is the sum of these quantities, each times a polynomial weight."""

    bumps: dict[tuple[Scalar, fmpq, fmpq], fmpq_mpoly]  # bump((u − origin)/step), under (u, step, origin)
    squares: dict[Scalar, fmpq_mpoly]  # (u − the polynomial of u)²
    unknowns: dict[Scalar, fmpq_mpoly]  # u


def _product(p: fmpq_mpoly, q: fmpq_mpoly) -> fmpq_mpoly:
    bits, degree, terms = height(p) + height(q), p.total_degree() + q.total_degree(), len(p) * len(q)
    if terms > 1024:
        terms = min(terms, prod(m + n + 1 for m, n in zip(p.degrees(), q.degrees(), strict=True)))
    if max(bits, degree) > MAX_BITS or terms * (16 + p.context().nvars() + bits // 8) > MAX_PRODUCT:
        raise Undecided("the network computes a polynomial that is too large to expand")
    return p * q


def _in_halves(summands: list[fmpq_mpoly]) -> fmpq_mpoly:
    """Their sum. Adding one at a time would copy the first terms once for each of the others."""
    half = len(summands) // 2
    return _in_halves(summands[:half]) + _in_halves(summands[half:]) if half else summands[0]


def accumulate(sums: dict[Any, Any], name: Any, value: Any) -> None:
    sums[name] = sums[name] + value if name in sums else value


Terms: TypeAlias = dict[Scalar, Curve]
