"""Networks in files: our JSON format, or ONNX when the name ends in .onnx."""

import json
import marshal
import reprlib
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from flint import fmpq

from ..kernel.errors import InputError
from ..kernel.networks import Box, Layer, Network, affine, compose, flatten, from_layers, relu
from .files import read_json, require_size, write_atomically
from .rationals import read_rational

FORMAT, VERSION = "proofcheck-network", 1
MAX_INPUTS = 4096
REMEMBERED = 1 << 16  # distinct numbers; a trained network repeats none


def load_network(path: str | Path) -> Network:
    if _is_onnx(path):
        from .onnx_import import read_onnx

        inputs, layers = read_onnx(path)
        return from_layers(_limit_inputs(inputs), layers)
    data = _read_packed(path)
    try:
        return _network(data)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def save_network(network: Network, path: str | Path, box: Box | None = None) -> Network:
    """Write the plain form, and return the network that the file holds. For ONNX that one has rounded weights.

    `box` is where the network will be run; ONNX export keeps its values there within the range of floats.
    """
    content, saved = encode_network(network, path, box)
    write_atomically(path, content)
    return saved


def encode_network(network: Network, path: str | Path, box: Box | None = None) -> tuple[bytes, Network]:
    """What `save_network` would write and return, for callers that certify it before they write it."""
    if _is_onnx(path):
        from .onnx_export import encode_onnx

        return encode_onnx(network, box)
    if Path(path).suffix.lower() != ".json":
        raise InputError(f"cannot tell the format of {path}: its name must end in .json or .onnx")
    return _encode_json(network, path), network


def _encode_json(network: Network, path: str | Path) -> bytes:
    """A layer at a time, and a repeated one once: as Python lists, the weights take ten times the memory."""
    encode = lambda data: json.dumps(data, separators=(",", ":")).encode()
    header = encode({"format": FORMAT, "version": VERSION, "inputs": network.inputs})
    parts, encoded = [header[:-1] + b',"layers":['], dict[int, bytes]()
    size = len(parts[0]) + 2
    for layer in flatten(network):
        if id(layer) not in encoded:
            encoded[id(layer)] = encode(write_layer(layer)) + b","
        parts.append(encoded[id(layer)])
        require_size(path, size := size + len(parts[-1]))
    return b"".join([*parts[:-1], parts[-1][:-1], b"]}\n"])


def _read_packed(path: str | Path) -> Any:
    """The file's data, with each layer packed into bytes as soon as it is parsed. Equal layers share theirs."""
    layers: dict[bytes, bytes] = {}

    def record(pairs: list[tuple[str, Any]]) -> object:
        if len(found := dict(pairs)) < len(pairs):
            raise InputError("a key appears twice in one object")
        return layers.setdefault(packed := _pack(found), packed) if "rows" in found and "layers" not in found else found

    # Numbers stay text, so that a decimal is read exactly and an integer may have any length.
    whole = lru_cache(REMEMBERED)(lambda text: int(text) if len(text) < 20 else text)
    return read_json(path, parse_float=str, parse_constant=str, parse_int=whole, object_pairs_hook=record)


def _pack(entry: Any) -> bytes:
    return entry if type(entry) is bytes else marshal.dumps(entry, 2)  # in this version, equal data give equal bytes


def _network(data: Any) -> Network:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f'this is not a network file: it lacks "format": "{FORMAT}"')
    version = read_natural(data.get("version"), '"version"')
    if version != VERSION:
        advice = ": it needs a newer proofcheck" if version > VERSION else ""
        raise InputError(f"the format version is {version}, and this program reads version {VERSION}{advice}")
    columns = _limit_inputs(read_natural(data.get("inputs"), '"inputs"'))
    if not isinstance(data.get("layers"), list) or not data["layers"]:
        raise InputError('"layers" must list at least one layer')
    remembered = lru_cache(REMEMBERED)(read_rational)
    number = lambda value: remembered(value) if type(value) is str else _number(value)
    block = cache(lambda packed, columns: affine(columns, *read_layer(marshal.loads(packed), columns, number)))
    blocks: list[Network] = []
    for position, entry in enumerate(data["layers"]):
        try:
            blocks += [layer := block(_pack(entry), columns), relu(columns := layer.outputs)]
        except InputError as error:
            raise InputError(f"layers[{position}]: {error}") from None
    return compose(*blocks[-2::-1])


def write_layer(layer: Layer) -> dict[str, Any]:
    return {"rows": [[[j, str(w)] for j, w in row] for row in layer.rows], "bias": [*map(str, layer.bias)]}


def read_layer(entry: Any, columns: int, number: Callable[[Any], fmpq] = read_rational) -> Layer:
    match entry:
        case {"rows": [_, *_] as rows, "bias": list(bias)}:
            if len(rows) != len(bias):
                raise InputError(f'"rows" has {len(rows)} entries, but "bias" has {len(bias)}')
        case _:
            raise InputError('a layer needs "rows", with at least one row, and "bias"')
    parsed = []
    for position, row in enumerate(rows):
        try:
            parsed.append(_row(row, columns, number))
        except InputError as error:
            raise InputError(f"rows[{position}]: {error}") from None
    return Layer(tuple(parsed), tuple(map(number, bias)))


def _row(row: Any, columns: int, number: Callable[[Any], fmpq]) -> tuple[tuple[int, fmpq], ...]:
    if type(row) is not list:
        raise InputError(f"a row lists [column, weight] pairs, and this is {reprlib.repr(row)}")
    weights = {}
    for pair in row:
        if type(pair) is not list or len(pair) != 2:
            raise InputError(f"a row lists [column, weight] pairs, and this one has {reprlib.repr(pair)}")
        column, weight = pair
        if type(column) is not int:
            column = read_natural(column, "a column")
        if not 0 <= column < columns:
            raise InputError(f"there is no column {column}: this layer reads columns 0 to {columns - 1}")
        if column in weights:
            raise InputError(f"column {column} appears twice")
        weights[column] = number(weight)
    return tuple([pair for pair in sorted(weights.items()) if pair[1]])


def _number(value: Any) -> fmpq:
    return fmpq(value) if type(value) is int else read_rational(value)


def read_natural(value: Any, what: str) -> int:
    try:
        number = _number(value)
    except InputError:
        number = None
    if number is None or number.q != 1 or not 0 <= number < 2**63:
        raise InputError(f"{what} must be a whole number, and is {'missing' if value is None else reprlib.repr(value)}")
    return int(number.p)


def _limit_inputs(inputs: int) -> int:
    if not 1 <= inputs <= MAX_INPUTS:
        raise InputError(f"the network has {inputs} inputs, and the limit is from 1 to {MAX_INPUTS:,}")
    return inputs


def _is_onnx(path: str | Path) -> bool:
    wanted = Path(path).suffix.lower() == ".onnx"
    if wanted and find_spec("onnx") is None:
        raise InputError("ONNX files need the optional extra: pip install 'relu-proofcheck[onnx]'")
    return wanted
