"""Bounds on sup |network − target| over a box, the largest over the outputs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from flint import fmpq

from ..errors import InputError, Undecided
from .blocks import ONE, ZERO, Network
from .curves import Curve
from .envelopes import Envelope
from .programs import Stage, run
from .ranges import Box, Interval, PolynomialModel, maximise, monomial_range, polynomial_range, scaled, shorten
from .rounding import unrounded
from .sawtooth import Analysis, Wire
from .scalars import Scalar

EFFORT = 20_000  # halvings of the box, times the cost of all weights' ranges
MAX_SPLITS = 64
MAX_ROUNDED = 20_000  # neurons of a network that is also read as a rounded copy of a simpler one
LOCKING = 600  # halvings in search of locked phases, times the square of the number of bumps


class Peak(NamedTuple):
    """An upper bound on the error, and where a search for a large error should start."""

    upper: fmpq
    output: int
    point: list[fmpq]
    envelope: Envelope


def upper_bound(net: Network, targets: Sequence[PolynomialModel], box: Box, goal: fmpq = ZERO) -> fmpq:
    """A bound on the whole box. It is sound for any network, and sharp for one made of sawtooth squares."""
    with suppress(Undecided):
        return sharpened(peak(closed_forms(net, box), targets, box), targets, box, goal).upper
    return interval_bound(net, targets, box)


def closed_forms(net: Network, box: Box, tick: Callable[[], object] = tuple) -> list[Scalar]:
    """Each output as a scalar. Undecided if the network is far from a composition of sawtooth squares."""
    if not box or any(lo > hi for lo, hi in box):
        raise InputError("the domain is empty")
    exact, near = (Analysis([(ONE * lo, ONE * hi) for lo, hi in box], net.magnitude) for _ in range(2))
    exact.tick = near.tick = tick
    options = []
    with suppress(Undecided):
        options.append([_scalar(exact, wire, ZERO) for wire in exact.outputs(net)])
    if exact.misfits and net.neurons <= MAX_ROUNDED:
        with suppress(Undecided, InputError):
            options.append([_scalar(near, *output) for output in zip(*unrounded(net, near), strict=True)])
    if not options:
        raise Undecided("the network is not made of sawtooth squares")
    return min(options, key=lambda outputs: max([y.model.error for y in outputs])) if options[1:] else options[0]


def _scalar(analysis: Analysis, wire: Wire, gap: fmpq) -> Scalar:
    terms = {wire.scalar or analysis.unknown((ZERO, ZERO)): Curve(wire.shift, wire.scale)}
    return Scalar(analysis, terms | {analysis.unknown((-gap, gap)): Curve(slope=ONE)} if gap else terms)


def peak(outputs: Sequence[Scalar], targets: Sequence[PolynomialModel], box: Box) -> Peak:
    """Bound the outputs roughly, and then sharply for as long as the rough bound might be the largest."""
    require_targets(len(outputs), targets)
    envelopes = [Envelope(output, target.polynomial) for output, target in zip(outputs, targets, strict=True)]
    rough = [e.size(box, monomial_range) if len(envelopes) > 1 else ZERO for e in envelopes]
    peaks: list[Peak] = []
    for index in sorted(range(len(outputs)), key=lambda i: -rough[i]):
        envelope, remainder = envelopes[index], targets[index].remainder
        floor = max([found.upper for found in peaks], default=ZERO) - remainder
        if not peaks or rough[index] > floor:
            upper, point = maximise(envelope.size, box, _splits(envelope), floor)
            peaks.append(Peak(shorten(upper + remainder), index, point, envelope))
    return max(peaks)


def sharpened(found: Peak, targets: Sequence[PolynomialModel], box: Box, goal: fmpq) -> Peak:
    """The peak itself, or a lower one if it just misses the goal and the bumps cannot all be high at once."""
    upper, output, point, envelope = found
    if not (len(targets) == len(box) == 1 < len(envelope.clusters) and goal < upper < 2 * goal):
        return found
    remainder, count = targets[0].remainder, sum([len(bumps) for _, bumps in envelope.clusters])
    if not (splits := min(_splits(envelope), LOCKING // count**2)):
        return found
    floor = goal - remainder
    size, point = maximise(lambda cell: envelope.locked_size(cell, floor), box, splits, floor, point)
    return Peak(min(upper, shorten(size + remainder)), output, point, envelope)


def _splits(envelope: Envelope) -> int:
    costs = [8 + len(p) * (1 + min(len(p), max(p.degrees())) // 32) for p in envelope.shapes.polynomials]
    return min(EFFORT // sum(costs, 1), MAX_SPLITS)


def interval_bound(net: Network, targets: Sequence[PolynomialModel], box: Box) -> fmpq:
    """The bound of plain interval arithmetic."""
    require_targets(net.outputs, targets)
    errors = [ZERO]
    for (lo, hi), target in zip(run(net, box, _on_intervals, str), targets, strict=True):
        low, high = polynomial_range(target.polynomial, box)
        errors.append(max(hi - low, high - lo) + target.remainder)
    return shorten(max(errors))


def _on_intervals(stage: Stage, values: Sequence[Interval]) -> list[Interval]:
    sums = [[scaled(weight, values[column]) for column, weight in form] for form in stage.forms]
    ends = [(sum([lo for lo, _ in terms], ZERO), sum([hi for _, hi in terms], ZERO)) for terms in sums]
    outputs = []
    for index, scale, bias in stage.outputs:
        lo, hi = scaled(scale, ends[index])
        lo, hi = -shorten(-lo - bias), shorten(hi + bias)
        outputs.append((max(lo, ZERO), max(hi, ZERO)) if stage.rectified else (lo, hi))
    return outputs


def require_targets(outputs: int, targets: Sequence[object]) -> None:
    if outputs != len(targets) or not outputs:
        raise InputError(f"the network has {outputs} outputs, and {len(targets)} targets were given")
