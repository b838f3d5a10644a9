"""Looking under binders and labels, for views of terms."""

from collections.abc import Iterable
from functools import reduce

from ..kernel.terms import Term, instantiate, spine, subterms, variable

_CONSTANTS = ("def", "notion")


def opened(function: Term) -> tuple[Term, Term]:
    """A variable whose name is new to a function, and the function's value at it."""
    name, taken = (function.op == "lam" and function.data[0]) or "i", {var.data[0] for var in function.free}
    taken |= {node.data if node.op == "def" else node.data[0] for node in subterms(function) if node.op in _CONSTANTS}
    while name in taken:
        name += "′"
    var = variable(name, function.sort[1])
    return var, instantiate(function, var) if function.op == "lam" else function[var]


def opened_fully(function: Term) -> tuple[list[Term], Term]:
    """The same for each of the lambdas that a term begins with."""
    variables = []
    while function.op == "lam":
        var, function = opened(function)
        variables.append(var)
    return variables, function


def abbreviations(terms: Iterable[Term]) -> dict[str, Term]:
    """What the names in these terms stand for. Constants that a statement only asserts to exist are left out."""
    named = [node for root in terms for node in subterms(root) if node.op == "named" and not node.loose]
    return {node.data: node.args[0] for node in named if node.args[0].op != "choose"}


def reduced(node: Term, labels: bool) -> Term:
    """The same term, with no applied lambda at the top. Without `labels`, with no abbreviation there either."""
    while True:
        head, *arguments = spine(node)
        if head.op == "named" and not labels and head.args[0].op != "choose":
            head = head.args[0]
        elif head.op == "lam" and arguments:
            head = instantiate(head, arguments.pop(0))
        else:
            return node
        node = reduce(Term.__getitem__, arguments, head)
