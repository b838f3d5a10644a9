"""Any network, with a list of integers for each wire. A sawtooth square takes one step, however deep it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import le
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq, fmpz

from ...kernel.networks.blocks import ONE, ZERO, Network, Row, row_key
from ...kernel.networks.curves import Curve
from ...kernel.networks.programs import Stage, run
from ...kernel.networks.sawtooth import summary
from ...kernel.networks.scalars import accumulate

LONG = 2048  # bits, past which FLINT's integers are faster than Python's

Integers: TypeAlias = list[Any]  # one for each point
Quotients: TypeAlias = tuple[Integers, Any]  # numerators, over this times each point's own denominator


@dataclass(eq=False)
class Column:
    """Numerators over each point's own denominator."""

    values: Integers


class Wire(NamedTuple):
    """scale·column + shift. The affine map is put off, so that it joins the next step."""

    column: Column
    scale: fmpq
    shift: fmpq = ZERO

    def then(self, scale: fmpq, shift: fmpq) -> "Wire":
        return Wire(self.column, scale * self.scale, scale * self.shift + shift)

    def key(self) -> tuple[Any, ...]:
        return self.column, row_key(enumerate(self[1:]))


def in_columns(net: Network, inputs: list[Integers], units: Integers) -> list[Quotients]:
    batch = _Batch(units)
    wires = run(net, [Wire(Column(values), ONE) for values in inputs], batch.apply, Wire.key, batch.by_summary)
    return [*map(batch.written, wires)]


class _Batch:
    def __init__(self, units: Integers) -> None:
        self.units, self.one = units, Column(units)
        self.denominators = lru_cache(maxsize=16)(lambda q: [q * unit for unit in units])
        self._solved: dict[tuple[Any, ...], list[Wire] | None] = {}

    def apply(self, stage: Stage, wires: Sequence[Wire]) -> list[Wire]:
        sums = [self.dot(form, wires) for form in stage.forms]
        outputs = [sums[index].then(scale, bias) for index, scale, bias in stage.outputs]
        return [*map(self.rectified, outputs)] if stage.rectified else outputs

    def by_summary(self, block: Network, wires: Sequence[Wire]) -> list[Wire] | None:
        if not (known := summary(block)):
            return None
        t = self.dot(known.form, wires).then(known.scale, known.shift)
        if (call := (id(known.curves), t.key())) not in self._solved:
            values, q = self.written(t)
            inside = min(values) >= 0 and all(map(le, values, self.denominators(q)))
            t = Wire(Column(values), ONE / q) if t.scale else t
            self._solved[call] = [self.along(curve, t) for curve in known.curves] if inside else None
        return self._solved[call]

    def dot(self, form: Row, wires: Sequence[Wire]) -> Wire:
        return self.total([(weight, wires[j]) for j, weight in form])

    def total(self, terms: Iterable[tuple[fmpq, Wire]]) -> Wire:
        shift = ZERO
        weights: dict[Column, fmpq] = {}
        for weight, wire in terms:
            accumulate(weights, wire.column, weight * wire.scale)
            shift += weight * wire.shift
        (column, scale), *others = [term for term in weights.items() if term[1]] or [(self.one, ZERO)]
        if not others:
            return Wire(column, scale, shift)
        factors, q = _cleared([weight / scale for _, weight in others])
        values, a = column.values, q
        for (other, _), b in zip(others, factors, strict=True):
            values, a = _combined(a, values, b, other.values), 1
        return Wire(Column(values), scale / q, shift)

    def written(self, wire: Wire) -> Quotients:
        (a, b), q = _cleared(wire[1:])
        return _combined(a, wire.column.values, b, self.units), q

    def rectified(self, wire: Wire) -> Wire:
        if not wire.scale:
            return Wire(self.one, ZERO, max(wire.shift, ZERO))
        values, q = self.written(wire)
        return wire if min(values) >= 0 else Wire(Column([n if n > 0 else 0 for n in values]), ONE / q)

    def along(self, curve: Curve, u: Wire) -> Wire:
        """A piecewise-linear curve of a wire. Each bump(t) is chord(t) − t², and all the squares cancel."""
        if not u.scale:
            return Wire(self.one, ZERO, curve.at(u.shift))
        constant, slope = curve.constant, curve.slope
        terms = [(weight, self.rectified(u.then(ONE, -knot))) for knot, weight in curve.ramps]
        for (step, origin), weight in curve.bumps:
            terms.append((weight, self.chord(u.then(1 / step, -origin / step))))
            constant, slope = constant - weight * (origin / step) ** 2, slope + 2 * weight * origin / step**2
        return self.total([(slope, u), *terms]).then(ONE, constant)

    def chord(self, t: Wire) -> Wire:
        """The interpolant of t² at the integers: j(t + r) + r, where t = j + r and j = ⌊t⌋."""
        values, q = self.written(t)
        splits = map(divmod, values, self.denominators(q))
        return Wire(Column([j * (n + r) + r for (j, r), n in zip(splits, values, strict=True)]), ONE / q)


def _cleared(numbers: Sequence[Any]) -> tuple[list[Any], Any]:
    """Numerators over the least common denominator, and that denominator."""
    q = reduce(fmpz.lcm, [x.q for x in numbers])
    *numerators, denominator = [n if n.bit_length() > LONG else int(n) for n in (*[(x * q).p for x in numbers], q)]
    return numerators, denominator


def _combined(a: Any, xs: Integers, b: Any, ys: Integers) -> Integers:
    if not b:
        return xs if a == 1 else [a * x for x in xs]
    pairs = zip(xs, ys, strict=True)
    return [x + b * y for x, y in pairs] if a == 1 else [a * x + b * y for x, y in pairs]
