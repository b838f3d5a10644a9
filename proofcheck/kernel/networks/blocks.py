"""Networks as immutable graphs of blocks. Equal blocks are one object, and sizes are counted without flattening."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple, NoReturn, TypeAlias
from weakref import WeakValueDictionary

from flint import fmpq

from ..errors import InputError

MAX_WIRES = 1 << 22  # inputs or outputs of one block
MAX_LENGTH = 1 << 23  # blocks on a path from an input to an output
ZERO, ONE = fmpq(0), fmpq(1)

Row: TypeAlias = tuple[tuple[int, fmpq], ...]
Table: TypeAlias = list[tuple[Any, ...]]


class Layer(NamedTuple):
    """An affine map. Each row lists (column, weight) pairs."""

    rows: tuple[Row, ...]
    bias: tuple[fmpq, ...]


class Network:
    """Build these with `affine`, `relu`, `compose`, `stack` and `parallel`. `==` is identity."""

    kind: str  # "affine", "relu", "compose" or "stack"
    layer: Layer  # of an affine block
    parts: tuple[Network, ...]  # of a composition, in the order of application, or of a stack
    inputs: int
    outputs: int
    width: int
    depth: int
    neurons: int
    last: int  # units in the last hidden layer
    length: int  # blocks on the longest path
    magnitude: int  # about the bits of the largest weight's whole part
    profile: tuple[tuple[int, int], ...]  # of a ReLU block or a stack: runs of (units, layers)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("networks are immutable")

    def __matmul__(self, inner: Network) -> Network:
        return compose(self, inner)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_table, (to_table(self),)

    def __repr__(self) -> str:
        return f"<network {self.inputs} → {self.outputs}, width {self.width}, depth {self.depth}>"


_BLOCKS: WeakValueDictionary[tuple[Any, ...], Network] = WeakValueDictionary()


def _block(key: tuple[Any, ...], inputs: int, outputs: int, **fields: Any) -> Network:
    if not (0 <= inputs <= MAX_WIRES and 0 <= outputs <= MAX_WIRES):
        raise InputError(f"a block may have at most {MAX_WIRES:,} inputs and as many outputs")
    if fields.get("length", 1) > MAX_LENGTH:
        raise InputError(f"the network is too deep: a path through it may meet at most {MAX_LENGTH:,} blocks")
    block = object.__new__(Network)
    vars(block).update(parts=(), width=0, depth=0, neurons=0, last=0, length=1, profile=())
    vars(block).update(kind=key[0], inputs=inputs, outputs=outputs, **fields)
    own = [p.bit_length() - q.bit_length() for row in key[2] for _, p, q in row] if key[0] == "affine" else []
    vars(block)["magnitude"] = max([0, *own, *(part.magnitude for part in block.parts)])
    return _BLOCKS.setdefault(key, block)


def _counts(profile: Sequence[tuple[int, int]]) -> dict[str, Any]:
    return {
        "profile": tuple(profile),
        "width": max((units for units, _ in profile), default=0),
        "depth": sum(layers for _, layers in profile),
        "neurons": sum(units * layers for units, layers in profile),
        "last": profile[-1][0] if profile else 0,
    }


def sparse(pairs: Iterable[tuple[int, fmpq]]) -> Row:
    """A row in order of columns, with repeated columns added up and no zero."""
    total: dict[int, fmpq] = {}
    for column, weight in pairs:
        total[column] = total[column] + weight if column in total else weight
    return tuple([pair for pair in sorted(total.items()) if pair[1]])


def row_key(row: Iterable[tuple[int, fmpq]]) -> tuple[Any, ...]:
    """Equal rows have equal keys, which hash much faster than rationals do."""
    return tuple([(column, weight.p, weight.q) for column, weight in row])


def affine(inputs: int, rows: Iterable[Iterable[tuple[int, fmpq]]], bias: Iterable[fmpq]) -> Network:
    """The map x ↦ Ax + b. Each row of A lists (column, weight) pairs."""
    layer = Layer(tuple([sparse([(c, ONE * w) for c, w in row]) for row in rows]), tuple([ONE * b for b in bias]))
    if len(layer.rows) != len(layer.bias):
        raise InputError(f"an affine map has {len(layer.rows)} rows and {len(layer.bias)} biases")
    if any(row and not 0 <= row[0][0] <= row[-1][0] < inputs for row in layer.rows):
        raise InputError(f"an affine map with {inputs} inputs has a column outside 0 to {inputs - 1}")
    key = ("affine", inputs, tuple(map(row_key, layer.rows)), row_key(enumerate(layer.bias)))
    return _BLOCKS.get(key) or _block(key, inputs, len(layer.rows), layer=layer)


def identity(wires: int) -> Network:
    return affine(wires, [[(i, ONE)] for i in range(wires)], [ZERO] * wires)


def relu(units: int) -> Network:
    if units < 1:
        raise InputError("a hidden layer needs at least one unit")
    return _BLOCKS.get(("relu", units)) or _block(("relu", units), units, units, **_counts([(units, 1)]))


def compose(*nets: Network) -> Network:
    """The composition in mathematical order: the last network is applied first."""
    parts = _some(nets)[::-1]
    for inner, outer in pairwise(parts):
        if inner.outputs != outer.inputs:
            raise InputError(f"a block with {inner.outputs} outputs feeds one with {outer.inputs} inputs")
    if len(parts) == 1:
        return parts[0]
    sums = {name: sum(map(attrgetter(name), parts)) for name in ("depth", "neurons", "length")}
    width, last = max(part.width for part in parts), next((net.last for net in nets if net.depth), 0)
    return _block(("compose", parts), parts[0].inputs, parts[-1].outputs, parts=parts, width=width, last=last, **sums)


def stack(*nets: Network) -> Network:
    """Networks side by side, on consecutive inputs. The shorter ones are padded with real neurons."""
    found = nets[0] if len(_some(nets)) == 1 else _BLOCKS.get(("stack", nets))
    if found:
        return found
    depth = max(net.depth for net in nets)
    change: Counter[int] = Counter()  # in the number of units, at each layer
    for net, copies in Counter(nets).items():
        start, runs = 0, [run for block in chain(net) for run in block.profile]
        for units, layers in [*runs, (padding(net), depth - net.depth)] if net.depth < depth else runs:
            change[start] += copies * units
            start += layers
            change[start] -= copies * units
    profile, units = [], 0
    for start, end in pairwise(sorted(at for at in change if change[at])):
        units += change[start]
        profile.append((units, end - start))
    inputs, outputs = sum(net.inputs for net in nets), sum(net.outputs for net in nets)
    length = 1 + max(net.length for net in nets)
    return _block(("stack", nets), inputs, outputs, parts=nets, length=length, **_counts(profile))


def parallel(*nets: Network) -> Network:
    """Networks side by side, on the same inputs."""
    inputs = _some(nets)[0].inputs
    if any(net.inputs != inputs for net in nets):
        raise InputError("networks in parallel must have the same number of inputs")
    branches = stack(*nets)
    copies = [[(i, ONE)] for i in range(inputs)] * len(nets)
    return branches @ affine(inputs, copies, [ZERO] * len(copies)) if len(nets) > 1 else branches


def _some(nets: tuple[Network, ...]) -> tuple[Network, ...]:
    if not nets:
        raise InputError("there is no network to combine")
    return nets


def padding(net: Network) -> int:
    """Units a layer that keep a finished branch's value: its last hidden layer again, or two for each output."""
    from .plain import flatten

    return min(2 * net.outputs, net.last) if net.depth else 2 * sum(map(bool, flatten(net)[0].rows))


def chain(net: Network) -> Iterator[Network]:
    """The blocks that are applied one after another, with every composition opened."""
    pending = [net]
    while pending:
        block = pending.pop()
        if block.kind == "compose":
            pending += block.parts[::-1]
        else:
            yield block


def descend(visit: Callable[..., Generator[tuple[Any, ...], Any, Any]], *args: Any) -> Any:
    """Recursion off Python's stack: `visit` yields the arguments of each inner call, and is sent its result."""
    calls, result = [visit(*args)], None
    while calls:
        try:
            calls.append(visit(*calls[-1].send(result)))
            result = None
        except StopIteration as finished:
            calls.pop()
            result = finished.value
    return result


def to_table(net: Network) -> Table:
    """One entry for each distinct block. An entry names its parts by position, and the last entry is the network."""
    table: Table = []
    position: dict[Network, int] = {}

    def visit(block: Network) -> Generator[tuple[Network], None, None]:
        for part in block.parts:
            if part not in position:
                yield (part,)
        position[block] = len(table)
        if block.parts:
            table.append((block.kind, [position[part] for part in block.parts]))
        else:
            table.append((block.kind, block.inputs, *(block.layer if block.kind == "affine" else ())))

    descend(visit, net)
    return table


def from_table(table: Iterable[tuple[Any, ...]]) -> Network:
    blocks: list[Network] = []
    for kind, *data in table:
        if kind in ("affine", "relu"):
            blocks.append(affine(*data) if kind == "affine" else relu(*data))
        else:
            parts = [blocks[position] for position in data[0]]
            blocks.append(stack(*parts) if kind == "stack" else compose(*parts[::-1]))
    return blocks[-1]
