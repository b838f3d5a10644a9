"""Exact evaluation at many points at once. No verdict rests on this package.

A network is linear near each point, so a wire's value there is an integer over the point's own denominator, times a
factor that all points share. The work is therefore in integers, with one gcd for each result.
"""

from collections.abc import Callable, Sequence
from math import lcm
from operator import floordiv, mul
from typing import Any

from flint import fmpq

from ...kernel.errors import InputError
from ...kernel.networks import Network
from .columns import Integers, in_columns
from .lanes import in_integers, in_lanes

BATCH = 256
FEW = 8  # points, which are not worth packing into lanes


def evaluate_many(net: Network, points: Sequence[Sequence[Any]], number: Callable[..., Any] = fmpq) -> list[list[Any]]:
    """The exact outputs at each point, as `number(numerator, denominator)`. A coordinate is any kind of rational."""
    if any(len(point) != net.inputs for point in points):
        raise InputError(f"the network has {net.inputs} inputs, and a point has another number")
    chain = in_integers(net) if len(points) > FEW else None
    results: list[list[Any]] = []
    for start in range(0, len(points), BATCH):
        inputs, units = _over_own_denominators(points[start : start + BATCH])
        outputs = in_lanes(chain, inputs, units) if chain else in_columns(net, inputs, units)
        values = [[number(int(p), int(q * unit)) for p, unit in zip(ps, units, strict=True)] for ps, q in outputs]
        results += map(list, zip(*values, strict=True)) if values else [[] for _ in units]
    return results


def _over_own_denominators(points: Sequence[Sequence[Any]]) -> tuple[list[Integers], Integers]:
    """The numerators along each axis, and the denominator of each point."""
    axes = [([int(x.numerator) for x in xs], [int(x.denominator) for x in xs]) for xs in zip(*points, strict=True)]
    units = [*map(lcm, [1] * len(points), *(qs for _, qs in axes))]
    return [ps if qs == units else [*map(mul, ps, map(floordiv, units, qs))] for ps, qs in axes], units
