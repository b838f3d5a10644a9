"""Inputs of a given size. Each function takes the size and a folder, and returns words for a command line."""

import json
import random
import shlex
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from proofcheck.formats.certificate import checksum

Make: TypeAlias = Callable[[Any, Path], str]
HEADER = '{"format":"proofcheck-network","version":1,"inputs":%d,"layers":['
LINE = {"rows": [[[0, "1"]]], "bias": ["0"]}
LONG_SUM = """
from proofcheck.language import *
(n,), (x,) = integers("n"), reals("x")
network = affine(lambda x: x * Sum(1, n, lambda j: 1 / n))
shape = dict(inputs=[x], domain=(0, 1), target=x, width=1, depth=1, error=0)
long_sum = Approximation("A long sum", [n], [n >= 1], network=network, id="long_sum", **shape)
long_sum.check_instances([dict(n={})])
"""


def text(write: Callable[[Any], str]) -> Make:
    return lambda size, _: write(size)


def _file(folder: Path, name: str, parts: Iterable[str]) -> str:
    with (folder / name).open("w") as file:
        file.writelines(parts)
    return shlex.quote(str(folder / name))


def long_sum(steps: int, folder: Path) -> str:
    """A paper whose one network has a weight that is a sum of so many terms."""
    _file(folder, "long_sum.py", [LONG_SUM.format(steps)])
    return shlex.quote(str(folder))


# Network files


def _network(folder: Path, inputs: int, layers: Iterable[Any]) -> str:
    parts = ("," * (i > 0) + json.dumps(layer, separators=(",", ":")) for i, layer in enumerate(layers))
    return _file(folder, "net.json", (part for each in ([HEADER % inputs], parts, ["]}"]) for part in each))


def _random_layers(widths: list[int], weight: Callable[[random.Random], object]) -> Iterable[Any]:
    rng = random.Random(0)
    for columns, count in zip(widths, widths[1:], strict=False):
        rows = [[[j, weight(rng)] for j in range(columns)] for _ in range(count)]
        yield {"rows": rows, "bias": [weight(rng) for _ in rows]}


def dense(widths: list[int], folder: Path) -> str:
    """As from training: every weight is another decimal."""
    return _network(folder, widths[0], _random_layers(widths, lambda rng: round(rng.gauss(0, 0.05), 8)))


def hollow(width: int, folder: Path) -> str:
    """Two hidden layers whose matrix is nearly all zeros."""
    first = {"rows": [[[0, "1"]]] * width, "bias": [f"{j * j % 1009}/1009" for j in range(width)]}
    second = {"rows": [[[j, "-1"]] for j in range(width)], "bias": ["1/2"] * width}
    return _network(folder, 1, [first, second, {"rows": [[[j, f"1/{width}"] for j in range(width)]], "bias": ["0"]}])


def repeated(layers: int, folder: Path) -> str:
    """As from `export`: one layer over and over, here of 10,000 weights."""
    first = {"rows": [[[0, "1"]]] * 100, "bias": ["0"] * 100}
    mean = [[j, "1/100"] for j in range(100)]
    middle = [{"rows": [mean] * 100, "bias": ["0"] * 100}] * layers
    return _network(folder, 1, [first, *middle, {"rows": [mean], "bias": ["0"]}])


def first_input(inputs: int, folder: Path) -> str:
    return _network(folder, inputs, [LINE])


def with_weight(weight: str, folder: Path) -> str:
    return _network(folder, 1, [{"rows": [[[0, weight]]], "bias": ["0"]}])


def long_fraction(digits: int, folder: Path) -> str:
    return with_weight("1/" + "7" * digits, folder)


def padded(size: int, folder: Path) -> str:
    """A tiny network, and spaces up to this many bytes."""
    start = HEADER % 1 + json.dumps(LINE) + "]}"
    blocks, rest = divmod(size - len(start), 2**20)
    return _file(folder, "net.json", [start, *[" " * 2**20] * blocks, " " * rest])


# ONNX files


def _model(folder: Path, inputs: int, steps: list[tuple[str, Any]]) -> str:
    """A chain of operators, each with a constant for its second operand, or none."""
    import onnx
    from onnx import helper, numpy_helper

    nodes, constants = [], []
    for i, (operator, constant) in enumerate(steps):
        constants += [] if constant is None else [numpy_helper.from_array(constant, f"c{i}")]
        nodes.append(helper.make_node(operator, [f"v{i}"] + [f"c{i}"] * (constant is not None), [f"v{i + 1}"]))
    first, last = (helper.make_tensor_value_info(f"v{i}", 1, [1, n]) for i, n in ((0, inputs), (len(steps), 1)))
    onnx.save(helper.make_model(helper.make_graph(nodes, "chain", [first], [last], constants)), folder / "net.onnx")
    return shlex.quote(str(folder / "net.onnx"))


def dense_onnx(widths: list[int], folder: Path) -> str:
    import numpy as np

    rng = np.random.default_rng(0)
    matrices = [rng.normal(0, 0.05, shape).astype("f") for shape in zip(widths, widths[1:], strict=False)]
    layers = [[("MatMul", matrix), ("Add", matrix[0] / 2), ("Relu", None)] for matrix in matrices]
    return _model(folder, widths[0], [step for layer in layers for step in layer][:-1])


def wide_onnx(entries: int, folder: Path) -> str:
    """One computed tensor of this size."""
    import numpy as np

    return _model(folder, 1, [("MatMul", np.ones((1, entries), "f")), ("MatMul", np.ones((entries, 1), "f"))])


def zeros_onnx(width: int, folder: Path) -> str:
    """A square matrix of float32 with only its diagonal."""
    import numpy as np

    matrices = np.ones((1, width), "f"), np.eye(width, dtype="f"), np.ones((width, 1), "f")
    return _model(folder, 1, [("MatMul", matrix) for matrix in matrices])


# Certificates

X = ["var", [], ["x1", "real", False]]
IDENTITY = [["affine", 1, LINE]]


def _certificate(folder: Path, blocks: list[Any], target: Sequence[Any] = (X,), terms: Sequence[Any] = ()) -> str:
    """That a network of one input, which computes x, is within 0 of the last row of `target` on [0, 1]."""
    bounds = {"lower": "0", "upper": "0", "at": ["0"], "tolerance": "0", "cuts": None}
    network = {"blocks": blocks, "terms": target, "targets": [len(target) - 1], "box": [["0", "1"]], **bounds}
    empty: dict[str, Any] = {"terms": [], "theorems": []}
    instance = {"of": "", "params": {}, "holds": True, "claimed": {}, "facts": [], "network": network, **empty}
    data = {"format": "proofcheck-certificate", "version": 1, "selected": [], "verdicts": {}, "statements": []}
    data |= {"instances": [instance], **empty, "terms": terms}
    return _file(folder, "certificate.json", [json.dumps(data | {"sha256": checksum(data)})])


def _nested(depth: int) -> list[Any]:
    """x + 0 + 0 + …, a level for each."""
    return [["num", [], "0"], X, *(["add", [i, 0], None] for i in range(1, depth))]


def deep_target(depth: int, folder: Path) -> str:
    return _certificate(folder, IDENTITY, _nested(depth))


def deep_term(depth: int, folder: Path) -> str:
    return _certificate(folder, IDENTITY, terms=_nested(depth))


def deep_sort(depth: int, folder: Path) -> str:
    sort: Any = "real"
    for _ in range(depth - 1):
        sort = ["fun", "real", sort]
    return _certificate(folder, IDENTITY, terms=[["var", [], ["f", sort, False]]])


def many_ports(ports: int, folder: Path) -> str:
    return _certificate(folder, IDENTITY, terms=[["relu", [], None], ["parallel", [0] * ports, None]])


def long_path(blocks: int, folder: Path) -> str:
    """Identities one after another, by doubling."""
    table: list[Any] = [["affine", 1, LINE], *(["compose", [i, i]] for i in range(blocks.bit_length() - 1))]
    return _certificate(folder, [*table, ["compose", [i for i in range(len(table)) if blocks >> i & 1]]])


def wide_block(units: int, folder: Path) -> str:
    """Beside the network, a layer that it does not use."""
    return _certificate(folder, [["relu", units], ["affine", 1, LINE]])


def heavy_pass(passes: int, folder: Path) -> str:
    """So many times through a layer of 1,000 units and back to one, at about 2,000 weights and wires each."""
    fan = {"rows": [[[0, "1"]]] * 1000, "bias": ["0"] * 1000}
    mean = {"rows": [[[j, "1/1000"] for j in range(1000)]], "bias": ["0"]}
    table = [["affine", 1, fan], ["relu", 1000], ["affine", 1000, mean], ["compose", [0, 1, 2]]]
    return _certificate(folder, [*table, ["compose", [3] * passes]])


def many_weights(weights: int, folder: Path) -> str:
    """Beside the network, dense blocks of 250,000 weights that it does not use."""
    layers = _random_layers([500] * (weights // 250_000 + 1), lambda rng: f"{rng.randrange(10**7)}/{2**24}")
    return _certificate(folder, [*(["affine", 500, layer] for layer in layers), ["affine", 1, LINE]])
