"""Exact evaluation of closed terms. An undefined or undecidable value raises Undecided, and is never guessed."""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from flint import fmpq

from ..balls import enclose, precision
from ..errors import Undecided
from ..sorts import ELEMENTARY, REAL, is_function
from ..terms import Term, apply, make, shift, spine, term, transform
from .algebra import algebra, rational_power
from .reduction import body_of, plain

# A rational is an fmpq, a truth value a bool, and anything else (irrational, function, network) a closed term.
Value = Any
Scope = tuple[Value, ...]  # the values of the bound variables, innermost first

MAX_TERMS = 10**6
_PRECISIONS = (64, 512, 8192)
_ARITHMETIC = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv}


def sign(value: Value) -> int:
    if isinstance(value, fmpq):
        return (value > 0) - (value < 0)
    for bits in _PRECISIONS:
        with precision(bits):
            ball = enclose(value)
        if ball.is_finite() and (ball > 0 or ball < 0):
            return 1 if ball > 0 else -1
    raise Undecided(f"the sign of {value} could not be decided")


def _floor(value: Value) -> fmpq:
    if isinstance(value, fmpq):
        return fmpq(value.floor())
    for bits in _PRECISIONS:
        with precision(bits):
            ball = enclose(value).floor()
        if ball.is_finite() and abs(ball) < 2**bits and (whole := ball.unique_fmpz()) is not None:
            return fmpq(whole)
    raise Undecided(f"the integer part of {value} could not be decided")


def calculate(op: str, *values: Value) -> Value:
    """One operation on numbers."""
    rational = all(isinstance(value, fmpq) for value in values)
    if op == "sqrt":
        return calculate("pow", values[0], fmpq(1, 2))
    if op == "pow" and isinstance(values[1], fmpq) and values[1].q == 1:
        if values[1] < 0 and not sign(values[0]):
            raise Undecided("division by zero")
        if rational:
            return rational_power(values[0], int(values[1].p))
    elif op == "pow" and not sign(values[0]) and sign(values[1]) > 0:
        return fmpq(0)
    elif (op in ("pow", "log", "log2") and sign(values[0]) <= 0) or (op == "div" and not sign(values[1])):
        raise Undecided(f"{apply(op, *values)} is undefined")
    if rational and op in _ARITHMETIC:
        return reduce(_ARITHMETIC[op], values) if values else fmpq(op == "mul")
    match op:
        case "neg":
            return calculate("sub", fmpq(0), *values)
        case "abs":
            return calculate("mul", fmpq(sign(*values)), *values)
        case "floor":
            return _floor(*values)
        case "ceil":
            return -_floor(calculate("neg", *values))
        case "max" | "min":
            return values[(sign(calculate("sub", *values)) < 0) == (op == "max")]
    form = algebra().canonical(apply(op, *values))
    return form.data if form.op == "num" else form


def _quote(value: Value) -> Term:
    return make("and" if value else "or") if isinstance(value, bool) else term(value)


class Evaluator:
    """`meanings` gives values to notions and definitions, for building instances. The kernel's rules give none."""

    def __init__(self, meanings: Mapping[Term, Callable[..., Value]] | None = None) -> None:
        self._meanings = {plain(symbol): meaning for symbol, meaning in (meanings or {}).items()}
        self._known: dict[Any, Value] = {}

    def __call__(self, node: Term) -> Value:
        try:
            return self.value(plain(node), ())
        except RecursionError:
            raise Undecided("the recursion is too deep to evaluate") from None

    def value(self, node: Term, scope: Scope) -> Value:
        if node.op == "num":
            return node.data
        if node.op == "bound":
            if _quote(value := scope[node.data[0]]).sort != node.sort:
                raise Undecided("a bound variable is used at another sort")
            return value
        if node.loose:
            return self._value(node, scope)
        if node not in self._known:
            self._known[node] = self._value(node, ())
        return self._known[node]

    def close(self, node: Term, scope: Scope) -> Term:
        """The term with the scope's values for its loose variables."""

        def change(part: Term, depth: int) -> Term | None:
            if not part.loose >> depth:
                return part
            return _quote(self.value(shift(part, -depth), scope)) if part.op == "bound" else None

        return plain(transform(node, change))

    def indices(self, low: Term, high: Term, scope: Scope) -> list[fmpq]:
        first, last = calculate("ceil", self.value(low, scope)), _floor(self.value(high, scope))
        if last - first > MAX_TERMS:
            raise Undecided(f"a range has more than {MAX_TERMS:,} terms")
        return [fmpq(index) for index in range(int(first.p), int(last.p) + 1)]

    def _value(self, node: Term, scope: Scope) -> Value:
        op, args = node.op, node.args
        value = lambda arg: self.value(arg, scope)
        match op:
            case "and" | "or":
                return (all if op == "and" else any)(map(value, args))
            case "not":
                return not value(args[0])
            case "implies":
                return not value(args[0]) or value(args[1])
            case "le" | "lt" | "eq" if args[0].sort == REAL:
                return getattr(operator, op)(sign(calculate("sub", *map(value, args))), 0)
            case "integer":
                return not sign(calculate("sub", value(args[0]), _floor(value(args[0]))))
            case "forall" if node.data:
                return self._every(body_of(args[0]), scope)
            case "ite":
                return value(args[1] if value(args[0]) else args[2])
            case "def":
                return node if node in self._meanings else value(args[0])
            case "sum" | "prod" | "peak":
                body = body_of(args[2])
                values = [self.value(body, (index, *scope)) for index in self.indices(args[0], args[1], scope)]
                if op == "peak":
                    return reduce(lambda a, b: calculate("max", a, b), values, fmpq(0))
                return calculate("add" if op == "sum" else "mul", *values)
            case "rec":
                return self._recursion(node, scope)
            case "app" | "notion":
                return self._application(node, scope)
            case "output" | "width" | "depth" | "outputs":
                opened = plain(make(op, tuple(_quote(value(arg)) for arg in args), node.data))
                return self.value(opened, ())
            case "lam" | "wires" | "relu" | "feed" | "compose" | "parallel" | "each":
                return self.close(node, scope)
        if op in _ARITHMETIC or op in ELEMENTARY or op in ("pi", "pow", "neg", "abs", "ceil", "floor", "max", "min"):
            return calculate(op, *map(value, args))
        raise Undecided(f"`{op}` has no value that can be computed")

    def _every(self, body: Term, scope: Scope) -> bool:
        match body.op, [(part.op, part.args) for part in body.args[0].args] if body.args else []:
            case "implies", [("le", (low, index)), ("le", (same, high))] if (
                body.args[0].op == "and"
                and index is same is make("bound", (), (0, REAL))
                and not (low.loose | high.loose) & 1
            ):
                return all(self.value(body.args[1], (j, *scope)) for j in self.indices(low, high, (None, *scope)))
        raise Undecided("only a quantifier over a range of integers can be computed")

    def _recursion(self, node: Term, scope: Scope) -> Value:
        count, base, step = self.value(node.args[0], scope), node.args[1], self.close(node.args[2], scope)
        if sign(count) <= 0:
            return self.value(base, scope)
        if node.sort != REAL or not isinstance(count, fmpq) or count.q != 1:
            earlier = apply("rec", calculate("sub", count, fmpq(1)), self.close(base, scope), step)
            return self(step(count, earlier))
        result = self.value(base, scope)
        for index in self.indices(term(1), term(count), ()):
            result = self.apply(step, [index, result])
        return result

    def _application(self, node: Term, scope: Scope) -> Value:
        node, *given = spine(node)
        arguments = [self.value(argument, scope) for argument in given]
        return self.apply(node if node.op == "notion" else self.value(node, scope), arguments)

    def apply(self, function: Term, arguments: list[Value]) -> Value:
        call = function(*map(_quote, arguments)) if arguments else function
        if call not in self._known:
            body, taken = function, 0
            while body.op == "lam" and taken < len(arguments):
                body, taken = body.args[0], taken + 1
            if taken:
                result = self.value(body, tuple(reversed(arguments[:taken])))
                result = self.apply(result, arguments[taken:]) if arguments[taken:] else result
            elif function.op == "app":
                result = self._application(call, ())
            elif is_function(call.sort):
                result = call
            elif function in self._meanings:
                result = self._meanings[function](*arguments)
            else:
                raise Undecided(f"{function} has no value that can be computed")
            self._known[call] = result
        return self._known[call]
