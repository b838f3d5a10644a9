"""Enclose the error of a network: the kernel's upper bound, and a witness that comes close to it."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress

from flint import fmpq

from ..kernel.analytic import model
from ..kernel.errors import InputError, Undecided
from ..kernel.networks import Box, Network, PolynomialModel
from ..kernel.networks.bounds import Peak, closed_forms, interval_bound, peak, require_targets, sharpened
from ..kernel.networks.enclosures import Enclosure, lower_bound
from ..kernel.networks.ranges import exponent
from ..kernel.terms import ZERO, Term
from .witness import Point, find_witness

TIGHT = fmpq(101, 100)  # upper over lower
SAMPLES = 3
FEW = 8  # with more misfits than this, they are taken to decide the bound
FINEST = fmpq(1, 2**256)  # the tolerance for a network with no error at any sample


def enclose_error(
    net: Network, targets: Sequence[Term], box: Box, bound: fmpq | None = None, tick: Callable[[], object] = tuple
) -> Enclosure:
    """Enclose sup |net − target| over the box and the outputs. `check_enclosure` accepts the result.

    With a `bound`, the search for a witness ends as soon as the enclosure lies on one side of it.
    If `tick` raises Undecided, the upper bound is that of plain intervals.
    """
    require_targets(net.outputs, targets)
    if len(box) != net.inputs:
        raise InputError(f"the network has {net.inputs} inputs, and the domain has {len(box)}")
    with suppress(Undecided):
        outputs = closed_forms(net, box, tick)
        looseness = max(output.model.error for output in outputs) if outputs[0].domain.misfits > FEW else fmpq()
        tolerance, models = _models(net, targets, box, looseness)
        found = peak(outputs, models, box)
        sharp, points = sharpened(found, models, box, bound or fmpq()), [tuple(found.point)]
        if sharp.upper > (bound or 0):
            points = [_witness(found, targets, sharp.upper, bound)]
            points += _samples(box) if found.envelope.scalar.domain.misfits else []
        lower, at = _highest(net, targets, points)
        if bound is None:
            sharp = sharpened(found, models, box, lower * TIGHT)
        narrowed = sharp.upper * 257 < found.upper * 256  # so its point is a better start
        if narrowed and lower <= (lower * TIGHT if bound is None else bound) < sharp.upper:
            lower, at = _highest(net, targets, [at, _witness(sharp, targets, sharp.upper, bound)])
        return Enclosure(lower, sharp.upper, at, tolerance)
    zero = model(ZERO, box, fmpq())
    tolerance, models = _models(net, targets, box, interval_bound(net, [zero] * net.outputs, box))
    lower, at = _highest(net, targets, _samples(box))
    return Enclosure(lower, interval_bound(net, models, box), at, tolerance)


def _witness(near: Peak, targets: Sequence[Term], upper: fmpq, bound: fmpq | None) -> Point:
    enough = min(upper * 400 / 401, upper if bound is None else bound * 65 / 64)
    return find_witness(near.envelope, targets[near.output], near.point, upper, enough)


def _highest(net: Network, targets: Sequence[Term], points: list[Point]) -> tuple[fmpq, Point]:
    return max((lower_bound(net, targets, point), point) for point in points)


def _models(net: Network, targets: Sequence[Term], box: Box, looseness: fmpq) -> tuple[fmpq, list[PolynomialModel]]:
    """Exact polynomials if there are any, and else ones whose remainder is small beside the bound to come."""
    with suppress(InputError):
        return fmpq(), [model(target, box, fmpq()) for target in targets]
    error = fmpq()
    with suppress(InputError):  # `model` explains better why a target is undefined
        error = max(32 * looseness, *(lower_bound(net, targets, point) for point in _samples(box)))
    tolerance = fmpq(2) ** (exponent(error) - 10) if error else FINEST
    return tolerance, [model(target, box, tolerance) for target in targets]


def _samples(box: Box) -> list[Point]:
    rng = random.Random(0)
    return [tuple(lo + (hi - lo) * fmpq(rng.randrange(1009), 1009) for lo, hi in box) for _ in range(SAMPLES)]
