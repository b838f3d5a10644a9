"""Readable constructors for terms. The axioms are written with these."""

from collections.abc import Callable, Sequence
from itertools import count

from .sorts import REAL, VECTOR, Sort
from .terms import Operand, Term, abstract, apply, quantify, term, variable

_serial = count()


def integers(names: str) -> tuple[Term, ...]:
    return tuple(variable(name, integer=True) for name in names.split())


def reals(names: str) -> tuple[Term, ...]:
    return tuple(variable(name) for name in names.split())


def vectors(names: str) -> tuple[Term, ...]:
    """Variables x with entries x[1], x[2], …"""
    return tuple(variable(name, VECTOR) for name in names.split())


def Lambda(body: Callable[..., Operand] | Term, *sorts: Sort) -> Term:
    """A Python function as a term. Its arguments are numbers unless sorts are given."""
    if isinstance(body, Term):
        return body
    arguments = arguments_for(body, sorts)
    return over(arguments, body(*arguments))


def arguments_for(function: Callable[..., object], sorts: Sequence[Sort] = (), integer: bool = False) -> list[Term]:
    """A new variable for each argument of a Python function. The part of its name before # is kept for printing."""
    code = function.__code__
    names = code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())]
    pairs = zip(names, sorts or [REAL] * len(names), strict=True)
    return [variable(f"{name}#{next(_serial)}", sort, integer) for name, sort in pairs]


def over(variables: Sequence[Term], body: Operand) -> Term:
    """The function of these variables."""
    result = term(body)
    for var in reversed(variables):
        result = abstract(var, result)
    return result


def _unary(op: str) -> Callable[[Operand], Term]:
    return lambda argument: apply(op, argument)


exp, log, log2, sqrt, ceil, floor = map(_unary, ["exp", "log", "log2", "sqrt", "ceil", "floor"])
Not, Integer = _unary("not"), _unary("integer")


def Max(first: Operand, *rest: Operand) -> Term:
    return apply("max", first, Max(*rest)) if rest else term(first)


def Min(first: Operand, *rest: Operand) -> Term:
    return apply("min", first, Min(*rest)) if rest else term(first)


def Eq(left: Operand, right: Operand) -> Term:
    return apply("eq", left, right)


def And(*claims: Term) -> Term:
    return term(claims[0]) if len(claims) == 1 else apply("and", *claims)


def Or(*claims: Term) -> Term:
    return term(claims[0]) if len(claims) == 1 else apply("or", *claims)


def Implies(conditions: Term | Sequence[Term], claim: Term) -> Term:
    if isinstance(conditions, Term):
        return apply("implies", conditions, claim)
    return apply("implies", And(*conditions), claim) if conditions else term(claim)


def If(condition: Term, then: Operand, otherwise: Operand) -> Term:
    return apply("ite", condition, then, otherwise)


def between(low: Operand, value: Operand, high: Operand) -> Term:
    return And(term(low) <= value, term(value) <= high)


def ForAll(variables: Term | Sequence[Term], *parts: Term) -> Term:
    """ForAll(variables, condition, …, claim)."""
    return _quantified("forall", variables, Implies(parts[:-1], parts[-1]))


def Exists(variables: Term | Sequence[Term], *claims: Term) -> Term:
    return _quantified("exists", variables, And(*claims))


def _quantified(op: str, variables: Term | Sequence[Term], claim: Term) -> Term:
    for var in [variables] if isinstance(variables, Term) else reversed(variables):
        claim = quantify(op, var, claim)
    return claim


def Every(low: Operand, high: Operand, claim: Callable[[Term], Term]) -> Term:
    """The claim holds at each integer from low to high."""
    (index,) = arguments_for(claim, integer=True)
    return ForAll(index, between(low, index, high), claim(index))


def _ranged(op: str) -> Callable[[Operand, Operand, Callable[[Term], Operand] | Term], Term]:
    return lambda low, high, body: apply(op, low, high, Lambda(body))


# Each runs over the integers from low to high. Peak is the largest of 0 and the values.
Sum, Product, Peak = map(_ranged, ["sum", "prod", "peak"])
