"""Parameters as users give them: values, vectors, and ranges such as 2..16."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from ..formats.typed import quote, to_entries, to_rational
from ..kernel.errors import InputError
from ..language import OutsideHypotheses, Statement

MAX_POINTS = 10_000
_GREEK = {"ν": "nu", "ρ": "rho", "λ": "lambda", "ε": "eps", "epsilon": "eps"}

Point = dict[str, Any]


def points(statement: Statement, params: Mapping[str, Any]) -> tuple[list[Point], int]:
    """The points to check, and how many others lie outside the hypotheses. A single point outside them is an error."""
    instances = statement.instances
    if instances is None:
        if params:
            raise InputError(f"{statement.title} takes no parameters")
        return [], 0
    if not params:
        return [dict(example) for example in instances.examples], 0
    params = {name if name in instances.kinds else _GREEK.get(name, name): value for name, value in params.items()}
    axes = [_axis(name, value, instances.kinds.get(name, "function")) for name, value in params.items()]
    _limit(axes)
    inside, outside = [], []
    for values in product(*axes):
        try:
            instances.read(point := dict(zip(params, values, strict=True)))
            inside.append(point)
        except OutsideHypotheses as error:
            outside.append(error)
    if len(outside) > 1 and not inside:
        raise InputError(f"all {len(outside)} points are outside the hypotheses: {outside[0]}")
    if not inside:
        raise outside[0]
    return inside, len(outside)


def _axis(name: str, value: Any, kind: str) -> Sequence[Any]:
    if kind == "function":
        return [value]
    if not kind.endswith("s"):
        if isinstance(value, str) and "," in value:
            raise InputError(f"{name} is one number, and commas make a vector: write a sweep as {name}=2..16")
        return value if isinstance(value, list) and value else _range(name, value)
    ranges = [_range(name, entry) for entry in to_entries(value)]
    _limit(ranges)
    return list(product(*ranges))


def _range(name: str, value: Any) -> Sequence[Any]:
    if isinstance(value, str) and ".." in value:
        parts = value.split("..")
        ends = [to_rational(part) for part in parts if part.strip() and not part.startswith(".")]
        if len(parts) != 2 or len(ends) != 2 or any(end.q != 1 for end in ends):
            raise InputError(f"{name}: a range is two integers, such as 2..16, and {quote(value)} is not")
        if ends[0] > ends[1]:
            raise InputError(f"{name}: the range {value} is empty: put the smaller end first")
        value = range(int(ends[0].p), int(ends[1].p) + 1)
    if isinstance(value, range) and not value:
        raise InputError(f"{name}: the range is empty")
    return value[: MAX_POINTS + 1] if isinstance(value, range) else [value]


def _limit(axes: Sequence[Sequence[Any]]) -> None:
    if prod(map(len, axes)) > MAX_POINTS:
        raise InputError(f"the sweep is past the limit of {MAX_POINTS:,} points")
