"""Terms as sympy expressions. They are views: nothing is simplified, and nothing is decided here."""

from __future__ import annotations

from functools import cache
from typing import Any

from ..kernel.sorts import BOOL, ELEMENTARY, REAL
from ..kernel.terms import Term, spine
from .binders import opened, reduced

_SYMPY_NAMES = {"abs": "Abs", "ceil": "ceiling", "floor": "floor", "max": "Max", "min": "Min", "pow": "Pow"}
_SYMPY_NAMES |= {"le": "Le", "lt": "Lt", "not": "Not", "implies": "Implies", "and": "And", "or": "Or"}
_SYMPY_NAMES |= {"add": "Add", "mul": "Mul", **{name: name for name in ELEMENTARY - {"log2"}}}


def pretty(term: Term) -> str:
    """A formula over several lines of text, as sympy draws it."""
    import sympy

    return sympy.pretty(to_sympy(term), order="none", use_unicode=True, wrap_line=False)


def to_sympy(term: Term, labels: bool = False) -> Any:
    """An unevaluated expression whose symbols carry no assumptions. With `labels`, an abbreviation is a symbol.

    What sympy has no word for, such as a quantifier or a network, becomes an uninterpreted function.
    """
    import sympy

    def opaque(name: str, sort: Any, *args: Any) -> Any:
        if not args:
            return sympy.Symbol(name)
        return (_predicate(name) if sort == BOOL else sympy.Function(name))(*args)

    @cache
    def view(node: Term) -> Any:
        node = reduced(node, labels)
        op, args, held = node.op, node.args, {"evaluate": False}
        match op:
            case "num":
                return sympy.Rational(int(node.data.p), int(node.data.q))
            case "pi":
                return sympy.pi
            case "var" | "notion":
                return sympy.Symbol(node.data[0])
            case "named" | "def":
                return sympy.Symbol(node.data)
            case "neg":
                return sympy.Mul(sympy.S.NegativeOne, view(args[0]), **held)
            case "sub":
                return sympy.Add(view(args[0]), view(-args[1]), **held)
            case "div":
                return sympy.Mul(view(args[0]), view(args[1] ** -1), **held)
            case "log2":
                return sympy.Mul(sympy.log(view(args[0]), **held), 1 / sympy.log(2), **held)
            case "eq" if args[0].sort == REAL:
                return sympy.Eq(*map(view, args), **held)
            case "lam":
                return sympy.Function("Lambda")(*map(view, opened(node)))
            case "forall" | "exists":
                var, body = opened(args[0])
                name = {"forall": "ForAll", "exists": "Exists"}[op] + "Integer" * node.data
                return opaque(name, BOOL, view(var), view(body))
            case "sum" | "prod":
                var, body = opened(args[2])
                kind = sympy.Sum if op == "sum" else sympy.Product
                return kind(view(body), (view(var), view(args[0]), view(args[1])))
            case "app" | "output":
                head, *given = spine(node) if op == "app" else args
                head = reduced(head, labels)
                if head.op in ("var", "notion", "named", "def") and (op == "app" or len(head.sort[2]) == 1):
                    return opaque(view(head).name, node.sort, *map(view, given))
            case _ if op in _SYMPY_NAMES and args:
                return getattr(sympy, _SYMPY_NAMES[op])(*map(view, args), **held)
            case "and" | "or":
                return sympy.true if op == "and" else sympy.false
        name = f"{op}{node.data + (op == 'output')}" if op in ("output", "wires") else op
        return opaque(name, node.sort, *map(view, args))

    return view(term)


@cache
def _predicate(name: str) -> Any:
    from sympy.logic.boolalg import BooleanFunction

    return type(name, (BooleanFunction,), {})
