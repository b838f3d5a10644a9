"""Charts of one run: an audit, a sweep, or a network from `approx`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from flint import fmpq

from ..audit.judging import describe
from ..audit.model import Audit, InstanceResult, Result
from ..formats.rationals import fraction
from ..formats.typed import to_function
from ..kernel.balls import enclose, endpoints
from ..kernel.errors import InputError, Undecided
from .figures import Axis, Chart

if TYPE_CHECKING:
    from ..api import CertifiedNetwork

MAX_CURVES, MAX_PANELS, MAX_NAMED = 4, 12, 4
SAMPLES = 200  # along each line through the worst point
LISTED = "the instances"  # the axis of a run that is no sweep
STATUSES = "proved", "assumed", "open", "false"


def audit_charts(audit: Audit) -> list[Chart]:
    charts = [chart for result in audit for chart in result_charts(result)]
    if len(charts) > MAX_PANELS:
        charts = [chart for result in audit for chart in result_charts(result)[:1]]
    if len(charts) > MAX_PANELS:
        raise InputError(f"--plot draws at most {MAX_PANELS} statements")
    if not charts:
        raise InputError("--plot has nothing to draw: this run has no steps, and no instances with numbers")
    return charts


def result_charts(result: Result) -> list[Chart]:
    """Errors and sizes against their claims; or else the numbers that instances report; or else the steps."""
    if with_networks := [each for each in result.instances if each.network]:
        return [_measures(result.title, with_networks, measure) for measure in ("error", "width", "depth")]
    numeric = [name for each in result.instances for name in _numbers(each.details)]
    if numeric:
        return [_details(result.title, result.instances, [*dict.fromkeys(numeric)][:MAX_CURVES])]
    chart = Chart(f"{result.title}: {result.verdict}", Axis("step of the proof"), Axis("", names=STATUSES))
    for row, status in enumerate(STATUSES):
        places = [number for number, step in enumerate(result.steps, 1) if step.status == status]
        chart.add(f"{len(places)} {status}", places, [row] * len(places), style="dots")
    return [chart] if result.steps else []


def _numbers(details: Mapping[str, Fraction | str]) -> dict[str, Fraction]:
    """The entries that are numbers. An irrational one is text, such as 3·sqrt(17), and is rounded."""
    found = {name: _number(value) if isinstance(value, str) else value for name, value in details.items()}
    return {name: value for name, value in found.items() if value is not None}


@cache
def _number(text: str) -> Fraction | None:
    try:
        term = to_function(text)
        return None if term.free else fraction(term.data if term.op == "num" else endpoints(enclose(term))[0])
    except (InputError, Undecided):
        return None


Curves = Mapping[str, Mapping[Fraction | int, InstanceResult]]


def _arrange(title: str, instances: Sequence[InstanceResult]) -> tuple[str, Axis, Curves]:
    """A sweep runs along its parameter with the most values, with a curve for each choice of the others."""
    values = {name: {each.params[name] for each in instances} for name in instances[0].params}
    fixed = describe({name: min(found) for name, found in values.items() if len(found) == 1})
    varied = [name for name, found in values.items() if len(found) > 1]
    numeric = [name for name in varied if all(_number(value) is not None for value in values[name])]
    curves: dict[str, dict[Fraction | int, InstanceResult]] = defaultdict(dict)
    along = max(numeric, key=lambda name: len(values[name]), default="")
    for each in instances if along else ():
        others = describe({name: each.params[name] for name in varied if name != along})
        curves[others][_numbers(each.params)[along]] = each
    title = f"{title}, {fixed}" if fixed else title
    if len(curves) in (0, len(instances)):
        names = [describe({name: each.params[name] for name in varied}) for each in instances]
        return title, Axis(LISTED, names=names * (len(names) <= MAX_NAMED)), {"": dict(enumerate(instances))}
    keys = [*curves]
    shown = [keys[i * (len(keys) - 1) // (MAX_CURVES - 1)] for i in range(MAX_CURVES)] if keys[MAX_CURVES:] else keys
    title += f" ({len(shown)} of {len(keys)} curves)" * (len(shown) < len(keys))
    return title, Axis(along), {key: dict(sorted(curves[key].items())) for key in shown}


def _measures(title: str, instances: Sequence[InstanceResult], measure: str) -> Chart:
    title, x, curves = _arrange(title, instances)
    is_error, is_sweep = measure == "error", x.label != LISTED
    chart = Chart(title, x, Axis("sup error" if is_error else measure, log=is_error))
    for key, curve in curves.items():
        suffix, nets = f", {key}" * bool(key), [each.network for each in curve.values() if each.network]
        if claims := {place: each.claimed[measure] for place, each in curve.items() if measure in each.claimed}:
            chart.add(f"claimed{suffix}", claims, claims.values(), style="dashed" if is_sweep else "levels", group=key)
        style = "marked" if is_sweep else "dots"
        if is_error:
            ends = [net.upper for net in nets], [net.lower for net in nets]
            exact = " (0 is not drawn)" * (0 in ends[0])
            chart.add(f"certified{suffix}{exact}", curve, *ends, style=style, group=key)
        else:
            chart.add(f"counted{suffix}", curve, [getattr(net, measure) for net in nets], style=style, group=key)
    return chart


def _details(title: str, instances: Sequence[InstanceResult], names: Sequence[str]) -> Chart:
    title, x, curves = _arrange(title, instances)
    found = {
        (name, key): {
            at: value for at, each in curve.items() if (value := _numbers(each.details).get(name)) is not None
        }
        for name, (key, curve) in product(names, curves.items())
    }
    chart = Chart(title, x, Axis("value", log=all(value > 0 for each in found.values() for value in each.values())))
    for (name, key), points in found.items():
        chart.add(
            name + f", {key}" * bool(key), points, points.values(), style="dots" if x.label == LISTED else "marked"
        )
    return chart


def network_charts(found: CertifiedNetwork) -> list[Chart]:
    """The network and its error along each axis, through the worst point. The samples only illustrate the bound."""
    from ..kernel.networks.enclosures import lower_bound
    from ..search.batches import evaluate_many

    evidence, charts = found.evidence, []
    for axis, (low, high) in enumerate(evidence.box):
        worst, name = [*evidence.error.at], f"x{axis + 1}"
        # A prime number of gaps keeps the samples off the breakpoints of sawtooth networks, where the error is 0.
        places = sorted({worst[axis], *(low + (high - low) * fmpq(i, SAMPLES - 1) for i in range(SAMPLES))})
        points = [[*worst[:axis], place, *worst[axis + 1 :]] for place in places]
        cut = ", through the worst point" * (len(worst) > 1)
        values = Chart(f"{evidence.targets[0]}{cut}", Axis(name), Axis("value"))
        size = f"the network: width {found.width}, depth {found.depth}"
        values.add(size, places, [outputs[0] for outputs in evaluate_many(evidence.network, points)])
        errors = Chart(f"Its error{cut}", Axis(name), Axis("error", log=True))
        errors.add("sampled", places, [lower_bound(evidence.network, evidence.targets, point) for point in points])
        errors.add("certified bound", (low, high), [found.upper] * 2, style="dashed")
        if found.bound is not None:
            errors.add("tolerance", (low, high), [found.bound] * 2, style="dashed")
        charts += [values, errors]
    return charts
