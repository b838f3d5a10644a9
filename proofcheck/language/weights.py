"""The numeric reading of a construction: a closed network term becomes a network with rational weights."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from flint import fmpq

from ..kernel import networks
from ..kernel.balls import enclose, endpoints, precision
from ..kernel.logic.evaluation import Evaluator, Scope, Value, calculate
from ..kernel.logic.reduction import body_of, plain
from ..kernel.networks import Network
from ..kernel.terms import Term, apply, variable
from .budget import require_affordable, require_short

Wire = tuple[int | fmpq, ...]  # a port, then an index for each of its dimensions
Form = list[tuple[Wire | None, Value]]  # the terms of an affine function of wires; None is the constant
GUARD_BITS = 64


@dataclass(frozen=True)
class _Block:
    network: Network
    inputs: tuple[Wire, ...]
    outputs: tuple[Wire, ...]


def build(
    construction: Term,
    dimension: int = 1,
    meanings: Mapping[Term, Callable[..., Value]] | None = None,
    error: fmpq | None = None,
    depth: int = 0,
) -> Network:
    """The network of a closed term. A vector input has the entries 1, …, `dimension`; any others read as zero.

    `meanings` gives the values of notions. Irrational weights are rounded well below the finest rational one,
    and well below the `error` that the network is meant to keep. The `depth` that is expected helps to refuse
    early a network that is too much work.
    """
    evaluator = _Evaluator(meanings)
    builder = _Builder(evaluator, GUARD_BITS, depth)
    block = builder.block(plain(construction))
    if builder.rounded:
        finest = max(builder.finest, _fineness(error or fmpq(1)))
        block = _Builder(evaluator, GUARD_BITS + finest, depth).block(plain(construction))
    ports = construction.sort[1]
    wires = [(port, *index) for port, sort in enumerate(ports) for index in _indices(sort, dimension)]
    return _reading(block, wires)


def _fineness(number: fmpq) -> int:
    """About log₂(1/|number|)."""
    return number.q.bit_length() - abs(number.p).bit_length()


def _indices(sort: object, dimension: int) -> list[tuple[int, ...]]:
    return [()] if sort == "real" else [(index + 1,) for index in range(dimension)]


def _picking(wires: Sequence[Wire], picked: Sequence[Wire]) -> Network:
    """The affine map that copies these wires. One that is not there reads as zero."""
    column = {wire: index for index, wire in enumerate(wires)}
    rows = [[(column[wire], fmpq(1))] if wire in column else [] for wire in picked]
    return networks.affine(len(wires), rows, [fmpq(0)] * len(rows))


def _reading(block: _Block, wires: Sequence[Wire]) -> Network:
    """The block's network, with these wires for its inputs."""
    return block.network if tuple(wires) == block.inputs else block.network @ _picking(wires, block.inputs)


def _side_by_side(blocks: list[_Block], outputs: list[Wire]) -> _Block:
    if not blocks:
        return _Block(_picking((), ()), (), ())
    read = [wire for block in blocks for wire in block.inputs]
    inputs, in_order = tuple(sorted({*read})), sorted(outputs)
    network = networks.stack(*(block.network for block in blocks)) @ _picking(inputs, read)
    if in_order != outputs:
        network = _picking(outputs, in_order) @ network
    return _Block(network, inputs, tuple(in_order))


class _Evaluator(Evaluator):
    def count(self, low: Term, high: Term, scope: Scope) -> int:
        """The length of a range, without listing it."""
        first, last = calculate("ceil", self.value(low, scope)), calculate("floor", self.value(high, scope))
        return max(int(last - first) + 1, 0)

    def indices(self, low: Term, high: Term, scope: Scope) -> list[fmpq]:
        require_short(self.count(low, high, scope))
        return super().indices(low, high, scope)


class _Builder:
    def __init__(self, evaluator: _Evaluator, bits: int, depth: int) -> None:
        self.evaluator, self.bits, self.depth = evaluator, bits, depth
        self.repeats = 1  # of the longest recursion that is being built
        self.rounded, self.finest = False, 0
        self._blocks: dict[Term, _Block] = {}

    def block(self, node: Term) -> _Block:
        if node not in self._blocks:
            if node.op == "rec":  # bottom up, so that depth costs no Python recursion
                count = self.evaluator.value(node.args[0], ())
                earlier = lambda index: apply("rec", index, *node.args[1:])
                if count > 1 and earlier(count - 1) not in self._blocks:
                    outer, self.repeats = self.repeats, max(self.repeats, int(count.p))
                    for index in range(int(count.p)):
                        self.block(earlier(index))
                    self.repeats = outer
            value = self.evaluator.value(node, ())
            self._blocks[node] = self._combine(value) if value is node else self.block(value)
        return self._blocks[node]

    def _combine(self, node: Term) -> _Block:
        match node.op:
            case "wires":
                wires = tuple((port,) for port in range(node.data))
                return _Block(_picking(wires, wires), wires, wires)
            case "relu":
                return _Block(networks.relu(1), ((0,),), ((0,),))
            case "compose":
                outer, inner = map(self.block, node.args)
                return _Block(_reading(outer, inner.outputs) @ inner.network, inner.inputs, outer.outputs)
            case "parallel":
                blocks, outputs, first = [self.block(arg) for arg in node.args], [], 0
                for branch, block in zip(node.args, blocks, strict=True):
                    outputs += [(first + port, *index) for port, *index in block.outputs]
                    first += len(branch.sort[2])
                return _side_by_side(blocks, outputs)
            case "each":
                indices = self._units(apply("add", 1), node.args[0], ())
                blocks = [self.block(plain(node.args[1](index))) for index in indices]
                pairs = zip(indices, blocks, strict=True)
                return _side_by_side(
                    blocks, [(port, _key(j), *rest) for j, block in pairs for port, *rest in block.outputs]
                )
        return self._feed(self.block(node.args[0]), node.args[1:], node.data)

    def _feed(self, block: _Block, maps: tuple[Term, ...], ports: tuple[object, ...]) -> _Block:
        inputs = [variable(str(port), sort) for port, sort in enumerate(ports)]
        sums: list[dict[Wire | None, fmpq]] = []
        for port, *index in block.inputs:
            body = plain(maps[port](*inputs))  # type: ignore[index]
            for _ in index:
                body = body_of(body)
            sums.append({})
            for wire, weight in self._form(body, tuple(map(fmpq, reversed(index))), ()):
                sums[-1][wire] = sums[-1].get(wire, 0) + self._rational(weight)
        wires = tuple(sorted({wire for each in sums for wire in each if wire is not None}))
        column = {wire: index for index, wire in enumerate(wires)}
        rows = [
            [(column[wire], weight) for wire, weight in each.items() if wire is not None and weight] for each in sums
        ]
        bias = [each.get(None, fmpq(0)) for each in sums]
        return _Block(block.network @ networks.affine(len(wires), rows, bias), wires, block.outputs)

    def _form(self, node: Term, scope: Scope, index: tuple[Value, ...]) -> Form:
        """An affine expression in the input variables. If it is a vector, its entry at `index`."""
        value, args = lambda part: self.evaluator.value(part, scope), node.args
        form = lambda part: self._form(part, scope, index)
        scaled = lambda part, factor: [(wire, calculate("mul", weight, factor)) for wire, weight in form(part)]
        if not node.free:
            return [(None, self.evaluator.apply(value(node), list(index)) if index else value(node))]
        match node.op:
            case "var":
                return [((int(node.data[0]), *map(_key, index)), fmpq(1))]
            case "app":
                return self._form(args[0], scope, (value(args[1]), *index))
            case "lam":
                return self._form(args[0], (index[0], *scope), index[1:])
            case "add":
                return [part for arg in args for part in form(arg)]
            case "sub" | "neg":
                return (form(args[0]) if node.op == "sub" else []) + scaled(args[-1], fmpq(-1))
            case "mul":
                return scaled(
                    next(arg for arg in args if arg.free), calculate("mul", *(value(a) for a in args if not a.free))
                )
            case "div":
                return scaled(args[0], calculate("div", fmpq(1), value(args[1])))
            case "ite":
                return form(args[1] if value(args[0]) else args[2])
        return [part for j in self._units(args[0], args[1], scope) for part in self._form(args[2], scope, (j,))]

    def _units(self, first: Term, last: Term, scope: Scope) -> Sequence[fmpq]:
        require_affordable(self.evaluator.count(first, last, scope), self.repeats, self.depth)
        return self.evaluator.indices(first, last, scope)

    def _rational(self, weight: Value) -> fmpq:
        if isinstance(weight, fmpq):
            self.finest = max(self.finest, _fineness(weight))
            return weight
        self.rounded = True
        with precision(64):
            size = int(endpoints(abs(enclose(weight)))[1].ceil()).bit_length()
        with precision(self.bits + size + GUARD_BITS):
            return fmpq((endpoints(enclose(weight))[0] * 2**self.bits).floor(), 2**self.bits)


def _key(index: fmpq) -> int | fmpq:
    return int(index.p) if index.q == 1 else index
