"""Combinators for constructions. One term gives the weights for numbers, and the width and depth for symbols."""

from collections.abc import Callable
from typing import Any

from ..kernel.notation import Lambda, arguments_for, over
from ..kernel.sorts import REAL, Sort
from ..kernel.terms import Operand, Term, apply, make, term, variable
from .substitution import as_term

relu = make("relu")


def feed(network: Term, inputs: Callable[..., Any], *sorts: Sort) -> Term:
    """The network after an affine map. `inputs` returns one value for each input; a lambda stands for a vector."""
    return _fed(lambda _: network, inputs, sorts)


def affine(outputs: Callable[..., Any], *sorts: Sort) -> Term:
    """The network with no hidden layer that computes one number, or a tuple of them."""
    return _fed(lambda count: make("wires", (), count), outputs, sorts)


def _fed(network: Callable[[int], Term], function: Callable[..., Any], sorts: tuple[Sort, ...]) -> Term:
    inputs = arguments_for(function, sorts)
    values = function(*inputs)
    maps = [over(inputs, as_term(value)) for value in (values if isinstance(values, tuple) else [values])]
    return make("feed", (network(len(maps)), *maps), tuple(var.sort for var in inputs))


def parallel(*networks: Term) -> Term:
    """Networks side by side on the same inputs. Their outputs are listed in order."""
    return apply("parallel", *networks)


def each(count: Operand, network: Callable[[Term], Term]) -> Term:
    """The networks for j = 1, …, count side by side on the same inputs. Each output becomes a vector."""
    return apply("each", count, Lambda(network))


def recursion(base: Operand, step: Callable[[Term, Term], Operand], start: Operand = 0) -> Term:
    """The function f with f(start) = base and f(k) = step(k, f(k − 1)), for networks, vectors or numbers."""
    shifted = Lambda(lambda k, earlier: step(k + start, earlier), REAL, term(base).sort)
    return Lambda(lambda k: apply("rec", k - start, base, shifted))


def outputs(network: Term, *inputs: Any) -> tuple[Term, ...]:
    """All the outputs of a network. Calling it gives the first."""
    given = tuple(map(as_term, inputs))
    return tuple(make("output", (network, *given), port) for port in range(len(network.sort[2])))


def width(network: Term) -> Term:
    return apply("width", network)


def depth(network: Term) -> Term:
    return apply("depth", network)


def output_count(network: Term) -> Term:
    return apply("outputs", network)


def network_variable(name: str, inputs: tuple[Sort, ...], ports: tuple[Sort, ...] = (REAL,)) -> Term:
    """A variable that ranges over all ReLU networks with such inputs and outputs."""
    return variable(name, ("net", inputs, ports))
