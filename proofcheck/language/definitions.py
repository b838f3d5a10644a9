"""Labels, definitions and notions. The kernel checks each term that is made here."""

from collections.abc import Sequence

from ..kernel.errors import InputError
from ..kernel.notation import over
from ..kernel.sorts import Sort
from ..kernel.terms import Operand, Term, make, term


def named(name: str, value: Operand) -> Term:
    """The same value, printed under a name."""
    return make("named", (term(value),), name)


def define(name: str, variables: Sequence[Term], value: Operand) -> Term:
    """A function that stays opaque until a proof unfolds it."""
    return make("def", (_closed(name, variables, value),), name)


def abbreviate(name: str, variables: Sequence[Term], value: Operand) -> Term:
    """A function that prints under its name, and that proofs see through."""
    return named(name, _closed(name, variables, value))


def _closed(name: str, variables: Sequence[Term], value: Operand) -> Term:
    function = over(variables, value)
    if function.free:
        raise InputError(f"{name} may not depend on {', '.join(sorted(var.data[0] for var in function.free))}")
    return function


def notion(name: str, sort: Sort) -> Term:
    """An outside concept, such as a pseudo-dimension. Nothing is known of it but listed assumptions."""
    return make("notion", (), (name, sort))
