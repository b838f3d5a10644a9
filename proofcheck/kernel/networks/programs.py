"""A network as a list of steps. Rows that are multiples of one another are computed once."""

from collections.abc import Callable, Generator, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary, WeakValueDictionary

from ..errors import InputError
from .blocks import ONE, ZERO, Layer, Network, Row, chain, descend, row_key, sparse
from .plain import flatten

MAX_WORK = 200_000_000  # weights and wires met in one pass through a network


class Stage:
    """Affine maps merged into one. Each output is scale·forms[index]·x + bias, through ReLU if `rectified`."""

    def __init__(self, inputs: int, layers: Sequence[Layer], rectified: bool) -> None:
        forms: list[Row] = [(), *(((i, ONE),) for i in range(inputs))]
        known = {row_key(form): index for index, form in enumerate(forms)} if layers else {}
        wires = [(i + 1, ONE, ZERO) for i in range(inputs)]
        for layer in layers:
            previous, wires = wires, []
            for row, bias in zip(*layer, strict=True):
                terms = sparse([(previous[j][0], w * previous[j][1]) for j, w in row])
                index, scale = terms[0] if terms else (0, ZERO)
                if len(terms) > 1:
                    form = sparse([(k, w * v) for j, w in terms for k, v in forms[j]])
                    scale = form[0][1] if form else ZERO
                    form = tuple([(k, w / scale) for k, w in form])
                    if (index := known.setdefault(row_key(form), len(forms))) == len(forms):
                        forms.append(form)
                wires.append((index, scale, sum([w * previous[j][2] for j, w in row], bias)))
        used = {index: position for position, index in enumerate(dict.fromkeys(wire[0] for wire in wires))}
        self.forms = [forms[index] for index in used]
        self.outputs = [(used[index], scale, bias) for index, scale, bias in wires]
        self.layers, self.rectified = tuple(layers), rectified
        self.size = len(wires) + sum(map(len, self.forms))

    @cached_property
    def key(self) -> str:
        return str((self.forms, self.outputs, self.rectified))

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stage) and self.key == other.key


class Branches(NamedTuple):
    """A stack of more than one layer, whose parts are run one by one."""

    parts: tuple[Network, ...]
    size: int


Program: TypeAlias = tuple[Stage | Branches, ...]
_PROGRAMS: WeakKeyDictionary[Network, Program] = WeakKeyDictionary()
_SHALLOW: WeakKeyDictionary[Network, list[Layer]] = WeakKeyDictionary()  # stacks of at most one layer, flattened
_STAGES: WeakValueDictionary[tuple[int, ...], Stage] = WeakValueDictionary()  # by the layers that each keeps alive


def program(net: Network) -> Program:
    """The steps of a network. A stage that is not rectified comes last, and before each `Branches`."""
    if net in _PROGRAMS:
        return _PROGRAMS[net]
    steps: list[Stage | Branches] = []
    inputs, pending = net.inputs, list[Layer]()

    def close(rectified: bool) -> int:
        key = (inputs, rectified, *map(id, pending))
        steps.append(stage := _STAGES.get(key) or _STAGES.setdefault(key, Stage(inputs, pending, rectified)))
        pending.clear()
        return len(stage.outputs)

    for block in chain(net):
        if block.kind == "affine":
            pending.append(block.layer)
        elif block.kind == "relu":
            inputs = close(True)
        elif block.depth > 1:
            close(False)
            steps.append(Branches(block.parts, block.inputs + block.outputs))
            inputs = block.outputs
        else:
            first, *rest = _SHALLOW.get(block) or _SHALLOW.setdefault(block, flatten(block))
            pending.append(first)
            if rest:
                inputs = close(True)
                pending += rest
    close(False)
    return _PROGRAMS.setdefault(net, tuple(steps))


def run(
    net: Network,
    values: Sequence[Any],
    apply: Callable[[Stage, Sequence[Any]], Sequence[Any]],
    key: Callable[[Any], Hashable],
    shortcut: Callable[[Network, Sequence[Any]], Sequence[Any] | None] = lambda net, values: None,
) -> Sequence[Any]:
    """Pass values of any kind through a network. Equal branches on values with equal keys are run once."""
    done: dict[tuple[Any, ...], Sequence[Any]] = {}
    work = 0

    def visit(block: Network, values: Sequence[Any]) -> Generator[tuple[Any, ...], Any, Sequence[Any]]:
        nonlocal work
        steps = program(block)
        if (work := work + sum([step.size for step in steps])) > MAX_WORK:
            raise InputError(f"one pass through the network meets more than {MAX_WORK:,} weights")
        for step in steps:
            if isinstance(step, Stage):
                values = apply(step, values)
                continue
            given, values, start = values, [], 0
            for part in step.parts:
                inputs = given[start : (start := start + part.inputs)]
                if (call := (part, *map(key, inputs))) not in done:
                    done[call] = shortcut(part, inputs) or (yield part, inputs)
                values += done[call]
        return values

    if len(values) != net.inputs:
        raise InputError(f"the network has {net.inputs} inputs, and {len(values)} were given")
    return descend(visit, net, values)
