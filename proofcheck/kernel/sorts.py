"""The sorts of terms, and the signature of each operator."""

from typing import Any, TypeAlias

from flint import fmpq

from .errors import InputError

# REAL, BOOL, ("fun", argument, result), or ("net", input ports, output ports).
Sort: TypeAlias = Any
REAL, BOOL = "real", "bool"
VECTOR = ("fun", REAL, REAL)

ELEMENTARY = frozenset(
    ["exp", "log", "log2", "sqrt", "sin", "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan", "erf"]
)
_FIXED: dict[str, tuple[list[Sort], Sort]] = {
    "pi": ([], REAL),
    "relu": ([], ("net", (REAL,), (REAL,))),
    "integer": ([REAL], BOOL),
    "not": ([BOOL], BOOL),
    "implies": ([BOOL, BOOL], BOOL),
    **dict.fromkeys([*ELEMENTARY, "neg", "abs", "ceil", "floor"], ([REAL], REAL)),
    **dict.fromkeys(["sub", "div", "pow", "max", "min"], ([REAL, REAL], REAL)),
    **dict.fromkeys(["le", "lt"], ([REAL, REAL], BOOL)),
    **dict.fromkeys(["sum", "prod", "peak"], ([REAL, REAL, VECTOR], REAL)),
}
_VARIADIC = {"add": REAL, "mul": REAL, "and": BOOL, "or": BOOL}


def function(*sorts: Sort) -> Sort:
    """The sort of a curried function: its arguments, then its result."""
    return sorts[0] if len(sorts) == 1 else ("fun", sorts[0], function(*sorts[1:]))


def is_function(sort: Sort) -> bool:
    return sort[0] == "fun"


def is_net(sort: Sort) -> bool:
    return sort[0] == "net"


def is_port(sort: Sort) -> bool:
    """A number, a vector, a matrix, and so on."""
    return sort == REAL or (sort[:2] == ("fun", REAL) and len(sort) == 3 and is_port(sort[2]))


def is_sort(sort: Sort) -> bool:
    match sort:
        case ("fun", argument, result):
            return is_sort(argument) and is_sort(result)
        case ("net", tuple(inputs), tuple(outputs)):
            return bool(inputs and outputs) and all(map(is_port, inputs + outputs))
    return sort in (REAL, BOOL)


def infer(op: str, sorts: list[Sort], data: Any) -> Sort:
    """The sort of an operator's result."""
    result = _infer(op, sorts, data)
    if result is None:
        raise InputError(f"`{op}` does not apply to ({', '.join(map(describe, sorts))})")
    return result


def _infer(op: str, sorts: list[Sort], data: Any) -> Sort | None:
    if op in _FIXED:
        return _FIXED[op][1] if sorts == _FIXED[op][0] and data is None else None
    if op in _VARIADIC:
        return _VARIADIC[op] if all(sort == _VARIADIC[op] for sort in sorts) and data is None else None
    match op, sorts, data:
        case "num", [], fmpq():
            return REAL
        case "var", [], (str(), sort, bool(integer)) if is_sort(sort) and (sort == REAL or not integer):
            return sort
        case "notion", [], (str(), sort) if is_sort(sort):
            return sort
        case "bound", [], (int(index), sort) if 0 <= index < 1000 and is_sort(sort):
            return sort
        case "lam", [body], (str(), sort) if is_sort(sort):
            return ("fun", sort, body)
        case "app", [("fun", argument, result), given], None if argument == given:
            return result
        case "forall" | "exists", [("fun", sort, "bool")], bool(integer) if sort == REAL or not integer:
            return BOOL
        case "choose", [("fun", sort, "bool")], None:
            return sort
        case "named" | "def", [sort], str():
            return sort
        case "eq", [left, right], None if left == right:
            return BOOL
        case "ite", ["bool", then, otherwise], None if then == otherwise:
            return then
        case "rec", ["real", base, step], None if step == function(REAL, base, base):
            return base
    return _infer_network(op, sorts, data)


def _infer_network(op: str, sorts: list[Sort], data: Any) -> Sort | None:
    match op, sorts, data:
        case "wires", [], int(count) if 0 < count <= 64:
            return ("net", (REAL,) * count, (REAL,) * count)
        case "feed", [("net", inner, outputs), *maps], tuple(inputs) if is_sort(("net", inputs, outputs)):
            return ("net", inputs, outputs) if maps == [function(*inputs, port) for port in inner] else None
        case "compose", [("net", middle, outputs), ("net", inputs, produced)], None if middle == produced:
            return ("net", inputs, outputs)
        case "parallel", [("net", inputs, _), *_], None if all(is_net(s) and s[1] == inputs for s in sorts):
            return ("net", inputs, tuple(port for sort in sorts for port in sort[2]))
        case "each", ["real", ("fun", "real", ("net", inputs, outputs))], None:
            return ("net", inputs, tuple(function(REAL, port) for port in outputs))
        case "output", [("net", inputs, outputs), *given], int(port) if tuple(given) == inputs:
            return outputs[port] if 0 <= port < len(outputs) else None
        case "width" | "depth" | "outputs", [("net", _, _)], None:
            return REAL
    return None


def describe(sort: Sort) -> str:
    if is_net(sort):
        return f"network({', '.join(map(describe, sort[1]))} → {', '.join(map(describe, sort[2]))})"
    if sort in (REAL, BOOL, VECTOR):
        return {REAL: "number", BOOL: "claim", VECTOR: "vector"}[sort]
    arguments = []
    while is_function(sort):
        arguments.append(describe(sort[1]))
        sort = sort[2]
    return f"({', '.join(arguments)} → {describe(sort)})"
