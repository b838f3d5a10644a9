"""Typed, immutable terms. Nothing is rewritten on construction, and equal terms are one object.

Bound variables are de Bruijn indices. `docs/trust.md` gives the meaning of each operator.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from operator import or_
from typing import Any, NoReturn, TypeAlias

from flint import fmpq, fmpz

from .errors import InputError
from .sorts import BOOL, REAL, Sort, infer, is_net

Operand: TypeAlias = "Term | int | Fraction | fmpz | fmpq"


class Term:
    """Build these with `make` or the operators. `==` is identity; the equation is `Eq`."""

    __slots__ = ("op", "args", "data", "sort", "free", "loose", "order")
    op: str
    args: tuple[Term, ...]
    data: Any
    sort: Sort
    free: frozenset[Term]  # the variables in it
    loose: int  # a bit for each enclosing binder that it refers to
    order: int  # a sort key that is the same in every process

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("terms are immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        return make, (self.op, self.args, self.data)

    def __bool__(self) -> NoReturn:
        raise InputError("a claim has no truth value in Python: write `a <= b, b <= c`, and And, Or, Not")

    def __repr__(self) -> str:
        from .printing import show

        return show(self)

    def __call__(self, *args: Operand) -> Term:
        """Apply a function, or read the first output of a network."""
        if is_net(self.sort):
            return make("output", (self, *map(term, args)), 0)
        result = self
        for arg in args:
            result = make("app", (result, term(arg)))
        return result

    def __getitem__(self, index: Operand) -> Term:
        return make("app", (self, term(index)))

    __iter__ = None

    # fmt: off
    def __add__(self, other: Operand) -> Term: return apply("add", self, other)
    def __radd__(self, other: Operand) -> Term: return apply("add", other, self)
    def __sub__(self, other: Operand) -> Term: return apply("sub", self, other)
    def __rsub__(self, other: Operand) -> Term: return apply("sub", other, self)
    def __mul__(self, other: Operand) -> Term: return apply("mul", self, other)
    def __rmul__(self, other: Operand) -> Term: return apply("mul", other, self)
    def __truediv__(self, other: Operand) -> Term: return apply("div", self, other)
    def __rtruediv__(self, other: Operand) -> Term: return apply("div", other, self)
    def __pow__(self, other: Operand) -> Term: return apply("pow", self, other)
    def __rpow__(self, other: Operand) -> Term: return apply("pow", other, self)
    def __neg__(self) -> Term: return apply("neg", self)
    def __abs__(self) -> Term: return apply("abs", self)
    def __le__(self, other: Operand) -> Term: return apply("le", self, other)
    def __lt__(self, other: Operand) -> Term: return apply("lt", self, other)
    def __ge__(self, other: Operand) -> Term: return apply("le", other, self)
    def __gt__(self, other: Operand) -> Term: return apply("lt", other, self)
    def __matmul__(self, inner: Term) -> Term: return apply("compose", self, inner)
    # fmt: on


_TERMS: dict[tuple[Any, ...], Term] = {}


def make(op: str, args: tuple[Term, ...] = (), data: Any = None) -> Term:
    """The one term with this operator, these arguments and this payload. Ill-sorted ones are refused."""
    # Numerators are doubled because Python hashes -1 and -2 alike.
    key = (op, args, (2 * int(data.p), int(data.q)) if isinstance(data, fmpq) else data)
    found = _TERMS.get(key)
    if found is None:
        sort = infer(op, [arg.sort for arg in args], data)
        loose = 1 << data[0] if op == "bound" else reduce(or_, (arg.loose for arg in args), 0)
        found = object.__new__(Term)
        free = frozenset([found]) if op == "var" else frozenset().union(*(arg.free for arg in args))
        if op == "def" and (free or loose):
            raise InputError(f"the definition of {data} has a free variable")
        payload = key[2] if op == "num" else zlib.crc32(f"{op}{data}".encode())
        order = hash((payload, *(arg.order for arg in args)))
        fields = (op, args, data, sort, free, loose >> 1 if op == "lam" else loose, order)
        for name, value in zip(Term.__slots__, fields, strict=True):
            object.__setattr__(found, name, value)
        _TERMS[key] = found
    return found


def term(value: Operand) -> Term:
    """A term, or an exact number as one."""
    if isinstance(value, Term):
        return value
    if isinstance(value, Fraction):
        value = fmpq(value.numerator, value.denominator)
    if isinstance(value, bool):
        raise InputError("expected a claim and got a Python bool: write Eq(a, b) for an equation")
    if not isinstance(value, int | fmpz | fmpq):
        raise InputError(f"{value!r} is not exact: write integers, or fractions such as Q('1.1')")
    return make("num", (), fmpq(value))


def apply(op: str, *args: Operand) -> Term:
    return make(op, tuple(map(term, args)))


def variable(name: str, sort: Sort = REAL, integer: bool = False) -> Term:
    return make("var", (), (name, sort, integer))


def coordinates(count: int) -> tuple[Term, ...]:
    """x1, x2, …: the variables in which targets of networks are written."""
    return tuple(variable(f"x{i + 1}") for i in range(count))


ZERO, ONE, PI = term(0), term(1), make("pi")
FALSE = make("or")


def subterms(root: Term) -> Iterator[Term]:
    """Each distinct subterm once, outermost first, without opening definitions and choices."""
    seen, stack = {root}, [root]
    while stack:
        yield (node := stack.pop())
        if node.op not in ("def", "choose"):
            fresh = [arg for arg in dict.fromkeys(reversed(node.args)) if arg not in seen]
            seen.update(fresh)
            stack += fresh


def spine(node: Term) -> list[Term]:
    """A function, then the arguments that it is applied to."""
    return [*spine(node.args[0]), node.args[1]] if node.op == "app" else [node]


def transform(root: Term, change: Callable[[Term, int], Term | None]) -> Term:
    """Rebuild a term. `change(subterm, binders above it)` gives a replacement, or None to look inside."""
    done: dict[tuple[Term, int], Term] = {}

    def visit(node: Term, depth: int) -> Term:
        result = done.get((node, depth))
        if result is None:
            result = change(node, depth)
            if result is None:
                inner = depth + (node.op == "lam")
                result = make(node.op, tuple([visit(arg, inner) for arg in node.args]), node.data)
            done[node, depth] = result
        return result

    return visit(root, 0)


def shift(root: Term, by: int) -> Term:
    """The same term, moved under `by` more binders."""

    def change(node: Term, depth: int) -> Term | None:
        if not node.loose >> depth:
            return node
        return make("bound", (), (node.data[0] + by, node.sort)) if node.op == "bound" else None

    return transform(root, change) if by and root.loose else root


def instantiate(function: Term, value: Term) -> Term:
    """The body of a lambda, with `value` for its variable."""

    def change(node: Term, depth: int) -> Term | None:
        if not node.loose >> depth:
            return node
        if node.op != "bound":
            return None
        if node.data[0] > depth:
            return make("bound", (), (node.data[0] - 1, node.sort))
        if node.sort != value.sort:
            raise InputError("a bound variable is given a value of another sort")
        return shift(value, depth)

    return transform(function.args[0], change)


def abstract(target: Term, body: Term) -> Term:
    """The function that maps `target`, a variable or any other closed subterm, to `body`."""

    def change(node: Term, depth: int) -> Term | None:
        if node is target:
            return make("bound", (), (depth, target.sort))
        opaque = node.op in ("def", "choose") and target.op != "var"
        return node if opaque or not target.free <= node.free else None

    name = target.data[0].partition("#")[0] if target.op == "var" else ""
    return make("lam", (transform(shift(body, 1), change),), (name, target.sort))


def quantify(op: str, var: Term, body: Term) -> Term:
    """`forall` or `exists` over a variable, which ranges over the integers if it is declared one."""
    if var.op != "var" or body.sort != BOOL:
        raise InputError("a quantifier takes a variable and a claim")
    return make(op, (abstract(var, body),), var.data[2])
