"""Reading an ONNX graph as a ReLU network, with each float taken as the rational that it is."""

from __future__ import annotations

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import onnx
from flint import fmpq
from google.protobuf.message import DecodeError
from onnx import TensorProto, helper, numpy_helper

from ..kernel.errors import InputError
from ..kernel.networks import Layer
from .circuit import Circuit, Form
from .files import read_bytes

MAX_TENSOR = 2**20  # entries of one computed tensor

# A constant is an array of numbers. Anything computed is an array of `Form` objects.
Tensor: TypeAlias = "np.ndarray[Any, Any]"
_FLOATS = (TensorProto.FLOAT, TensorProto.DOUBLE, TensorProto.FLOAT16, TensorProto.BFLOAT16)


def read_onnx(path: str | Path) -> tuple[int, list[Layer]]:
    """The number of inputs, and the plain layers. Several input or output tensors are joined in order."""
    graph = _read_model(path).graph
    try:
        return _walk(graph)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _read_model(path: str | Path) -> onnx.ModelProto:
    try:
        model = onnx.load_model_from_string(read_bytes(path))
    except (DecodeError, UnicodeError):
        raise InputError(f"{path} is not a complete ONNX file") from None
    if not model.graph.output:
        raise InputError(f"{path} is not a complete ONNX file: it has no graph with outputs")
    try:
        onnx.load_external_data_for_model(model, str(Path(path).parent))
    except (OSError, ValueError, TypeError, onnx.checker.ValidationError) as error:
        raise InputError(f"{path} keeps its weights in another file, which cannot be read: {error}") from None
    return model


def _walk(graph: onnx.GraphProto) -> tuple[int, list[Layer]]:
    if unknown := sorted({_name(node) for node in graph.node} - _OPERATORS.keys()):
        raise InputError(f"unsupported operator {', '.join(unknown)}; supported are {', '.join(_OPERATORS)}")
    if graph.sparse_initializer:
        raise InputError("sparse initializers are not supported: save the weights as dense tensors")
    tensors = {tensor.name: _constant(tensor) for tensor in graph.initializer}
    circuit = Circuit()
    for source in graph.input:
        if source.name not in tensors:
            shape = _input_shape(source)
            tensors[source.name] = _array([circuit.input() for _ in range(math.prod(shape))], shape)

    def find(name: str) -> Tensor:
        if name not in tensors:
            raise InputError(f"the tensor {name!r} is used before anything computes it")
        return tensors[name]

    for position, node in enumerate(graph.node):
        try:
            (result,) = node.output
            tensors[result] = _apply(node, circuit, [find(name) for name in node.input if name])
        except (ValueError, TypeError, IndexError, OverflowError) as error:  # numpy names what does not fit
            raise InputError(f"{node.op_type} node {node.name or position!r}: {error}") from None
    outputs = [form for output in graph.output for form in _forms(find(output.name)).flat]
    return circuit.inputs, circuit.layers(outputs)


def _name(node: onnx.NodeProto) -> str:
    return str(node.op_type) if node.domain in ("", "ai.onnx") else f"{node.domain}.{node.op_type}"


def _apply(node: onnx.NodeProto, circuit: Circuit, operands: list[Tensor]) -> Tensor:
    operator, arities, known = _OPERATORS[node.op_type]
    if len(operands) not in arities:
        raise InputError(f"it cannot take {len(operands)} inputs")
    if unknown := [attribute.name for attribute in node.attribute if attribute.name not in known.split()]:
        raise InputError(f"its attribute {unknown[0]!r} is not supported")
    return operator(circuit, *operands, **{item.name: helper.get_attribute_value(item) for item in node.attribute})


def _input_shape(source: onnx.ValueInfoProto) -> tuple[int, ...]:
    """Its shape with a batch of one."""
    kind = source.type.tensor_type
    if kind.elem_type not in _FLOATS or not kind.HasField("shape"):
        raise InputError(f"the input {source.name!r} is not a floating-point tensor with a stated shape")
    sizes = [axis.dim_value for axis in kind.shape.dim]
    if sum(size <= 0 for size in sizes) > 1:
        raise InputError(f"the input {source.name!r} has several axes of unknown size; only the batch may be")
    return _limited(tuple(max(size, 1) for size in sizes))


def _constant(tensor: TensorProto) -> Tensor:
    try:
        array = numpy_helper.to_array(tensor)
    except (ValueError, TypeError, KeyError, OSError, onnx.checker.ValidationError) as error:
        raise InputError(f"the tensor {tensor.name!r} is damaged: {error}") from None
    if tensor.data_type in _FLOATS:
        return _finite(array, f"the tensor {tensor.name!r}")
    if array.dtype.kind not in "iu":
        raise InputError(f"the tensor {tensor.name!r} holds neither floats nor integers")
    return array


def _finite(array: Tensor, what: str) -> Tensor:
    with np.errstate(invalid="ignore"):
        if not np.isfinite(array).all():
            raise InputError(f"{what} holds NaN or an infinite weight")
        return array if array.dtype in (np.float32, np.float64) else array.astype(np.float64)  # which is exact


def _exact(number: float) -> fmpq:
    return fmpq(*number.as_integer_ratio())


def _limited(shape: tuple[int, ...]) -> tuple[int, ...]:
    if math.prod(max(size, 1) for size in shape) > MAX_TENSOR:
        raise InputError(f"a tensor of shape {list(shape)} is past the limit of {MAX_TENSOR:,} entries")
    return shape


def _array(forms: list[Form], shape: tuple[int, ...]) -> Tensor:
    return np.fromiter(forms, object, len(forms)).reshape(shape)


def _forms(tensor: Tensor) -> Tensor:
    if tensor.dtype == object:
        return tensor
    return _array([Circuit.constant(_exact(x)) for x in tensor.ravel().tolist()], tensor.shape)


def _weights(tensor: Tensor) -> Tensor | None:
    """The tensor as numbers, if it does not depend on the input."""
    if tensor.dtype != object:
        return tensor
    values = [Circuit.value(form) for form in tensor.flat]
    return None if any(value is None for value in values) else np.array(values, object).reshape(tensor.shape)


def _sum(circuit: Circuit, left: Tensor, right: Tensor, a: float = 1, b: float = 1) -> Tensor:
    """a·left + b·right, with broadcasting."""
    try:
        shape = np.broadcast_shapes(left.shape, right.shape)
    except ValueError:
        raise InputError(f"the shapes {list(left.shape)} and {list(right.shape)} do not match") from None
    _limited(shape)
    factors = _exact(a), _exact(b)
    pairs = zip(*(np.broadcast_to(_forms(side), shape).flat for side in (left, right)), strict=True)
    return _array([circuit.combine(zip(factors, pair, strict=True)) for pair in pairs], shape)


def _matmul(circuit: Circuit, left: Tensor, right: Tensor) -> Tensor:
    if not left.ndim or not right.ndim or left.shape[-1] != right.shape[max(right.ndim - 2, 0)]:
        raise InputError(f"the shapes {list(left.shape)} and {list(right.shape)} do not match")
    # Line up each row of `left` with each column of `right`.
    if left.ndim > 1 and right.ndim > 1:
        left, right = left[..., :, None, :], right.swapaxes(-1, -2)[..., None, :, :]
    elif right.ndim > 1:
        right = right.swapaxes(-1, -2)
    shape = _limited(np.broadcast_shapes(left.shape[:-1], right.shape[:-1]))
    weights, values = _weights(right), left
    if weights is None:
        weights, values = _weights(left), right
    if weights is None:
        raise InputError("both factors depend on the input, so this is not a ReLU network")
    weights, values = np.broadcast_arrays(weights, _forms(values))
    circuit.spend(weights.size // 100)  # zeros are skipped at numpy's speed
    forms = []
    for index in np.ndindex(shape):
        (used,) = weights[index].nonzero()
        factors = [x if isinstance(x, fmpq) else _exact(x) for x in weights[index][used].tolist()]
        forms.append(circuit.combine(zip(factors, values[index][used].tolist(), strict=True)))
    return _array(forms, shape)


def _gemm(circuit: Circuit, a: Tensor, b: Tensor, c: Tensor | None = None, **options: Any) -> Tensor:
    if a.ndim != 2 or b.ndim != 2:
        raise InputError(f"it needs two matrices, and has shapes {list(a.shape)} and {list(b.shape)}")
    alpha, beta = _finite(np.array([options.get("alpha", 1), options.get("beta", 1)]), "alpha or beta").tolist()
    product = _matmul(circuit, a.T if options.get("transA") else a, b.T if options.get("transB") else b)
    result = _sum(circuit, product, np.zeros(()) if c is None else c, alpha, beta)
    if result.shape != product.shape:
        raise InputError(f"its bias does not match the shape {list(product.shape)}")
    return result


def _relu(circuit: Circuit, tensor: Tensor) -> Tensor:
    return _array(circuit.relu([*_forms(tensor).flat]), tensor.shape)


def _flatten(_: Circuit, tensor: Tensor, axis: int = 1) -> Tensor:
    return tensor.reshape(math.prod(tensor.shape[:axis]), math.prod(tensor.shape[axis:]))


def _reshape(_: Circuit, tensor: Tensor, shape: Tensor, allowzero: int = 0) -> Tensor:
    if shape.dtype.kind != "i" or shape.ndim != 1:
        raise InputError("its shape is not a constant list of integers")
    return tensor.reshape([size if size or allowzero else tensor.shape[i] for i, size in enumerate(shape.tolist())])


def _literal(_: Circuit, **attributes: Any) -> Tensor:
    (value,) = attributes.values()
    if isinstance(value, TensorProto):
        return _constant(value)
    array = np.array(value)
    return array if array.dtype.kind == "i" else _finite(array, "its value")


def _cast(_: Circuit, tensor: Tensor, to: int, saturate: int = 1) -> Tensor:
    """A constant is rounded as a runtime would round it. Computed values stay exact."""
    if tensor.dtype == object and to in _FLOATS:
        return tensor
    if to in _FLOATS:
        with np.errstate(over="ignore"):
            return _finite(tensor.astype(helper.tensor_dtype_to_np_dtype(to)), "its result")
    if tensor.dtype.kind == "i" and to in (TensorProto.INT32, TensorProto.INT64):
        return tensor.astype(helper.tensor_dtype_to_np_dtype(to))
    raise InputError(f"a cast of these values to {TensorProto.DataType.Name(to)} is not supported")


# Each operator's meaning, its possible numbers of inputs, and the attributes that it understands.
_OPERATORS: dict[str, tuple[Callable[..., Tensor], tuple[int, ...], str]] = {
    "Gemm": (_gemm, (2, 3), "alpha beta transA transB broadcast"),
    "MatMul": (_matmul, (2,), ""),
    "Add": (_sum, (2,), ""),
    "Sub": (lambda circuit, left, right: _sum(circuit, left, right, 1, -1), (2,), ""),
    "Relu": (_relu, (1,), ""),
    "Identity": (lambda _, tensor: tensor, (1,), ""),
    "Flatten": (_flatten, (1,), "axis"),
    "Reshape": (_reshape, (2,), "allowzero"),
    "Transpose": (lambda _, tensor, perm=None: tensor.transpose(perm), (1,), "perm"),
    "Constant": (_literal, (0,), "value value_float value_floats value_int value_ints"),
    "Cast": (_cast, (1,), "to saturate"),
}
