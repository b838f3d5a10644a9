"""What each wire of a network holds, in closed form, from the weights alone.

On [0, 1] the chords of t² over m equal cells are t² + bump(mt)/m², and if t is a triangle wave of u then t(1 − t)
is a bump of u. So the layers of a sawtooth square telescope, and each wire stays a short sum. Every step here is an
identity on the domain: a wrong weight spoils the cancellation, and nothing else.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

from flint import fmpq

from ..errors import Undecided
from .blocks import ONE, ZERO, Network, Row, row_key
from .curves import Curve, fit, interpolant, merged, on_grid, total, zigzag_step
from .envelopes import Envelope
from .programs import Stage, program, run
from .ranges import Box
from .scalars import Domain, Scalar, Terms, accumulate


class Wave(Scalar):
    """The triangle wave of u that is 0 at `origin`, and 1 at a distance `half` from it."""

    lo, hi = ZERO, ONE

    def __init__(self, u: Scalar, half: fmpq, origin: fmpq) -> None:
        bumps = (on_grid(half, origin), -ONE), (on_grid(2 * half, origin), 4 * ONE)
        super().__init__(u.domain, {u: Curve(bumps=bumps)})
        self.u, self.half, self.origin = u, half, origin


class Mirror(Scalar):
    """|u − knot|."""

    def __init__(self, u: Scalar, knot: fmpq) -> None:
        super().__init__(u.domain, {u: Curve(knot, -ONE, ZERO, ((knot, 2 * ONE),))})
        self.u, self.knot = u, knot

    def unfold(self, curve: Curve) -> Curve:
        """A piecewise-linear function of this scalar, as a function of u."""
        right = curve.within(ZERO, abs(curve.ramps[-1][0]) + 1)
        ramps = Curve(ramps=merged([(ZERO, right.slope), *right.ramps]))
        return total([Curve(right.constant), ramps.after(ONE, -self.knot), ramps.after(-ONE, self.knot)])


class Wire(NamedTuple):
    """scale·scalar + shift, through ReLU if `rectified`. A constant has no scalar, and is never rectified."""

    scalar: Scalar | None
    scale: fmpq
    shift: fmpq
    rectified: bool = False

    def then(self, scale: fmpq, shift: fmpq, rectified: bool = False) -> Wire:
        scalar, own_scale, own_shift, _ = self
        shift = scale * own_shift + shift if own_shift else shift
        if scalar is None or not scale:
            return Wire(None, ZERO, ZERO if rectified and shift.p < 0 else shift)
        return Wire(scalar, scale * own_scale, shift, rectified)


class Analysis(Domain):
    """Passes wires through a network, as `evaluate` passes numbers."""

    def __init__(self, box: Box, magnitude: int = 0) -> None:
        super().__init__(box, magnitude)
        self._known: WeakValueDictionary[tuple[Any, ...], Scalar] = WeakValueDictionary()
        self.roots = 0  # besides the inputs

    def outputs(self, net: Network) -> Sequence[Wire]:
        wires = [Wire(x, ONE, ZERO) if x.lo < x.hi else Wire(None, ZERO, x.lo) for x in self.inputs]
        return run(net, wires, self.apply, lambda w: (w.scalar, row_key(enumerate(w[1:3]))), self._by_summary)

    def apply(self, stage: Stage, wires: Sequence[Wire]) -> list[Wire]:
        sums: dict[int, Wire] = {}
        outputs = []
        for index, scale, bias in stage.outputs:
            form = stage.forms[index]
            if stage.rectified and not bias and len(form) == 1 and scale.p > 0:  # σ(σ(y)) = σ(y)
                outputs.append(wires[form[0][0]].then(scale, bias, True))
                continue
            if index not in sums:
                sums[index] = self._sum(form, wires)
            outputs.append(sums[index].then(scale, bias, stage.rectified))
        return outputs

    def _sum(self, form: Row, wires: Sequence[Wire]) -> Wire:
        """A weighted sum of wires, gathered into one piecewise-linear curve for each scalar."""
        self.tick()
        constant = ZERO
        slopes: dict[Scalar, fmpq] = {}
        ramps: dict[Scalar, list[tuple[fmpq, fmpq]]] = {}
        for column, weight in form:
            scalar, scale, shift, rectified = wires[column]
            slope = weight * scale
            if scalar and rectified and (shift or scale.p < 0 or type(scalar) is not Wave):  # a wave is not negative
                rising = scale.p > 0  # else σ(y) = y + σ(−y)
                ramps.setdefault(scalar, []).append((shift and -shift / scale, slope if rising else -slope))
                if rising:
                    slopes.setdefault(scalar, ZERO)
                    continue
            constant += weight * shift
            if scalar:
                accumulate(slopes, scalar, slope)
        parts = []
        for scalar, slope in slopes.items():
            curve = Curve(ZERO, slope, ZERO, merged(units := ramps.get(scalar, [])))
            if curve.ramps and isinstance(scalar, Mirror):
                curve, scalar = scalar.unfold(curve), scalar.u
                units = list(curve.ramps)
            if curve.ramps:
                curve = self._on_range(scalar, curve, units)
            constant += curve.constant
            if curve.slope or curve.ramps:
                parts.append((scalar, curve.varying()))
        simple = self._simple(*parts[0]) if len(parts) == 1 else None
        wire = simple or self._general(parts)
        return wire.then(ONE, constant) if constant else wire

    def _on_range(self, u: Scalar, curve: Curve, units: Sequence[tuple[fmpq, fmpq]]) -> Curve:
        """A piecewise-linear curve without the knots that u provably never crosses. If any stays, u is a root."""
        if isinstance(u, Wave):
            return curve.within(ZERO, ONE)
        if curve.ramps[-1][0] <= u.lo:
            return curve.within(u.lo, u.lo)
        if (inside := curve.within(u.lo, u.hi)).ramps:
            u.refine()
            knots = _distinct(knot for knot, _ in units)
            if len(knots) > 1:
                u.step = step = min(b - a for a, b in pairwise(knots))
                fits = any(knots[0] - shift <= u.lo and u.hi <= knots[-1] + step - shift for shift in (0, step))
                if not (fits or u.root or self.misfits) and u.model.error:
                    u.narrow(*Envelope(u).range(self.box))  # the last and dearest try to fit u into a sawtooth
            inside = inside.within(u.lo, u.hi)
            if inside.ramps and not u.root:
                u.root, self.roots = True, self.roots + 1
        return inside

    def _simple(self, u: Scalar, curve: Curve) -> Wire | None:
        """A piecewise-linear curve without its constant, if it is a line, a triangle wave or a mirror."""
        if not curve.ramps:
            return Wire(u, ONE, ZERO).then(curve.slope, ZERO)
        step, first, last = zigzag_step(curve), curve.ramps[0][0], curve.ramps[-1][0]
        if isinstance(u, Wave):
            if step in (ZERO, first) and first * (len(curve.ramps) + 1) == 1:
                return Wire(Wave(u.u, u.half * first, u.origin), curve.slope * first, ZERO)
        elif step == 0:
            return Wire(Mirror(u, first), -curve.slope, curve.slope * first)
        elif step and first - step <= u.lo and u.hi <= last + step:
            u.written = min(step, u.written or step)
            return Wire(Wave(u, step, first - step), curve.slope * step, curve.slope * (first - step))
        return None

    def _general(self, parts: list[tuple[Scalar, Curve]]) -> Wire:
        """A sum of curves, rewritten as curves of roots. Equal sums share one scalar."""
        groups: dict[Scalar, list[Curve]] = {}
        for scalar, curve in parts:
            for u, piece in self._on_roots(scalar, curve).items():
                groups.setdefault(u, []).append(piece)
        constant, terms = ZERO, {}
        for u in sorted(groups, key=lambda u: u.order):
            curve = total(groups[u])
            if u.written and curve.ramps:
                curve = _write_out(u, curve, u.written)
            constant += curve.constant
            if any(curve[1:]):
                terms[u] = curve.varying()
        if not terms:
            return Wire(None, ZERO, constant)
        u, curve = next(iter(terms.items()))
        if len(terms) == 1 and not (curve.square or curve.bumps):
            inside = curve.within(u.lo, u.hi)
            if simple := self._simple(u, inside):
                return simple.then(ONE, constant + inside.constant)
        scale = curve.square or curve.slope or (curve.ramps or curve.bumps)[0][1]
        terms = {u: curve.times(1 / scale) for u, curve in terms.items()}
        key = tuple([(u, len(curve.ramps), *_numbers(curve)) for u, curve in terms.items()])
        return Wire(self._known.setdefault(key, Scalar(self, terms)), scale, constant)

    def _on_roots(self, t: Scalar, curve: Curve) -> Terms:
        """A piecewise-linear curve of any scalar, as curves of roots."""
        if not (t.root or curve.ramps):
            return {u: piece.times(curve.slope) for u, piece in t.terms.items()}
        if not isinstance(t, Wave):
            return {t: curve}
        step = fmpq(1, len(curve.ramps) + 1)
        (constant, slope, square, _, fine), misfit = fit(curve, ZERO, ONE, step, ZERO)
        bumps = [(on_grid(t.half * step, t.origin), weight) for _, weight in fine]
        bumps.append((on_grid(t.half, t.origin), -square))  # t² = t − t(1 − t)
        if rise := slope + square:
            bumps += t.terms[t.u].times(rise).bumps
        terms = {t.u: Curve(constant, bumps=merged(bumps))}
        return terms | {self.misfit(misfit): Curve(slope=ONE)} if any(misfit) else terms

    def _by_summary(self, net: Network, wires: Sequence[Wire]) -> list[Wire] | None:
        if net.depth < 3 or (known := summary(net)) is None:
            return None
        t = self._sum(known.form, wires).then(known.scale, known.shift)
        if (u := t.scalar) is None:
            return [Wire(None, ZERO, curve.at(t.shift)) for curve in known.curves] if 0 <= t.shift <= 1 else None
        if isinstance(u, Wave | Mirror):
            return None
        u.refine()
        if not all(0 <= t.scale * end + t.shift <= 1 for end in (u.lo, u.hi)):
            return None
        u.root = True
        return [self._general([(u, curve.after(t.scale, t.shift))]) for curve in known.curves]


def _distinct(knots: Iterable[fmpq]) -> list[fmpq]:
    return [knot for knot, _ in merged([(knot, ONE) for knot in knots])]


def _write_out(u: Scalar, curve: Curve, finest: fmpq) -> Curve:
    """Turn the bumps with a step of at least `finest` into ramps, against which they may cancel."""
    pieces = [curve._replace(bumps=tuple([term for term in curve.bumps if term[0][0] < finest]))]
    for (step, origin), weight in curve.bumps[len(pieces[0].bumps) :]:
        pieces.append(interpolant(step, origin, u.lo, u.hi, a := weight / step**2)._replace(square=-a))
    return total(pieces)


def _numbers(curve: Curve) -> list[Any]:
    numbers = [curve.slope, curve.square]
    for ramp in curve.ramps:
        numbers += ramp
    for grid, weight in curve.bumps:
        numbers += *grid, weight
    return [(x.p, x.q) if x else 0 for x in numbers]


class Summary(NamedTuple):
    """A block's outputs as curves of t = scale·form·x + shift, which hold for 0 ≤ t ≤ 1."""

    form: Row
    scale: fmpq
    shift: fmpq
    curves: Sequence[Curve]


_SUMMARIES: WeakKeyDictionary[Network, Summary | None] = WeakKeyDictionary()


def summary(net: Network) -> Summary | None:
    """The closed form of a chain of layers that reads one linear form, on the cells between its first knots."""
    if net not in _SUMMARIES:
        _SUMMARIES[net] = None
        first, *rest = program(net)
        if rest and isinstance(first, Stage) and all(isinstance(step, Stage) for step in rest):
            knots = _distinct(-bias / scale for _, scale, bias in first.outputs if scale)
            if len(forms := [form for form in first.forms if form]) == 1 and len(knots) > 1:
                if first.outputs[0][1] < 0:  # the ramps rise to the left
                    knots.reverse()
                start, span = knots[0], 2 * knots[-1] - knots[-2] - knots[0]
                units = tuple([(scale * span, scale * start + bias) for _, scale, bias in first.outputs])
                if curves := _closed_form(units, tuple(rest)):
                    _SUMMARIES[net] = Summary(forms[0], 1 / span, -start / span, curves)
    return _SUMMARIES[net]


@lru_cache(maxsize=64)
def _closed_form(units: tuple[tuple[fmpq, fmpq], ...], stages: tuple[Stage, ...]) -> list[Curve] | None:
    analysis = Analysis([(ZERO, ONE)])
    t = analysis.inputs[0]
    wires = [Wire(t, ONE, ZERO).then(scale, shift, True) for scale, shift in units]
    try:
        for stage in stages:
            wires = analysis.apply(stage, wires)
            if analysis.roots or analysis.misfits:
                return None
    except Undecided:
        return None
    curves = [Curve() if w.scalar is None else w.scalar.terms.get(t, Curve(slope=ONE)) for w in wires]
    return [total([curve.times(w.scale), Curve(w.shift)]) for curve, w in zip(curves, wires, strict=True)]
