"""A plain chain of layers, with one long integer for each wire. It has a lane of bits for each point."""

from functools import reduce
from math import lcm
from operator import add
from typing import NamedTuple
from weakref import WeakKeyDictionary

from flint import fmpz

from ...kernel.networks import Network
from ...kernel.networks.programs import Stage, program
from .columns import Integers, Quotients

MAX_LANE = 4096  # bits


class IntegerStage(NamedTuple):
    """A `Stage` whose outputs are multiplied by `factor`."""

    forms: list[dict[int, list[int]]]  # the wires that have each weight
    outputs: list[tuple[int, int, int]]
    factor: int
    rectified: bool


class Chain(NamedTuple):
    stages: list[IntegerStage]
    growth: int  # the most by which it enlarges an integer


_CHAINS: WeakKeyDictionary[Network, Chain | None] = WeakKeyDictionary()


def in_integers(net: Network) -> Chain | None:
    """The network with its denominators cleared, unless it has branches or needs very wide lanes."""
    if net not in _CHAINS:
        _CHAINS[net] = _chain(net)
    return _CHAINS[net]


def _chain(net: Network) -> Chain | None:
    stages: list[IntegerStage] = []
    done: dict[int, IntegerStage] = {}
    sizes, one, largest = [1] * net.inputs, 1, 1
    for step in program(net):
        if not isinstance(step, Stage) or largest.bit_length() > MAX_LANE:
            return None
        stages.append(stage := done.get(id(step)) or done.setdefault(id(step), _cleared(step)))
        sums = [sum([abs(w) * sizes[j] for w, wires in form.items() for j in wires]) for form in stage.forms]
        sizes = [abs(scale) * sums[index] + abs(bias) * one for index, scale, bias in stage.outputs]
        largest, one = max([largest, *sizes]), one * stage.factor
    return Chain(stages, largest)


def _cleared(stage: Stage) -> IntegerStage:
    factors = [lcm(*[int(w.q) for _, w in form]) for form in stage.forms]
    forms: list[dict[int, list[int]]] = [{} for _ in factors]
    for wires, form, c in zip(forms, stage.forms, factors, strict=True):
        for j, w in form:
            wires.setdefault(int((w * c).p), []).append(j)
    exact = [(index, scale / factors[index], bias) for index, scale, bias in stage.outputs]
    c = lcm(*[int(x.q) for _, scale, bias in exact for x in (scale, bias)])
    outputs = [(index, int((scale * c).p), int((bias * c).p)) for index, scale, bias in exact]
    return IntegerStage(forms, outputs, c, stage.rectified)


def in_lanes(chain: Chain, inputs: list[Integers], units: Integers) -> list[Quotients]:
    size = (chain.growth * max(max(map(abs, column)) for column in (units, *inputs))).bit_length() // 8 + 1  # bytes
    top, length = 8 * size - 1, size * len(units)
    half = 1 << top
    tops = fmpz(int.from_bytes(half.to_bytes(size) * len(units)))

    def packed(column: Integers) -> fmpz:
        return int.from_bytes(b"".join([(n + half).to_bytes(size) for n in column])) - tops

    def unpacked(lifted: fmpz) -> Integers:
        data = int(lifted).to_bytes(length)
        return [int.from_bytes(data[start : start + size]) - half for start in range(0, length, size)]

    def rectify(lifted: fmpz) -> fmpz:
        signs = lifted & tops  # a lane's top bit is set if its value is not negative
        return signs and lifted & (signs - (signs >> top))

    values, one, divisor = [*map(packed, inputs)], packed(units), 1
    for forms, outputs, factor, rectified in chain.stages:
        sums = [_sum([_times(w, _sum([values[j] for j in wires])) for w, wires in form.items()]) for form in forms]
        products = {(i, scale): _times(scale, sums[i]) for i, scale in {output[:2] for output in outputs}}
        lifts = {bias: bias * one + tops for bias in {output[2] for output in outputs}}
        values = [products[index, scale] + lifts[bias] for index, scale, bias in outputs]
        values, one, divisor = [*map(rectify, values)] if rectified else values, one * factor, divisor * factor
    return [(unpacked(lifted), divisor) for lifted in values]


def _sum(values: list[fmpz]) -> fmpz:
    return reduce(add, values) if values else fmpz()


def _times(factor: int, value: fmpz) -> fmpz:
    return value if factor == 1 else factor * value
