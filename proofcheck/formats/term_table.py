"""Terms as JSON: a table with one row `[operator, [rows of its arguments], payload]` for each distinct term."""

import reprlib
from typing import Any

from ..kernel.errors import InputError
from ..kernel.sorts import is_net
from ..kernel.terms import Term, make
from .rationals import read_rational

MAX_TERM_DEPTH = 400
MAX_PAYLOAD_DEPTH = 32
MAX_PORTS = 4096  # each row could otherwise double the outputs of a network


class TermWriter:
    """Collects terms into `rows`, each once and after its arguments."""

    def __init__(self) -> None:
        self.rows: list[list[Any]] = []
        self._positions: dict[Term, int] = {}

    def index(self, term: Term) -> int:
        """The row of a term, which is added if it is new."""
        positions, pending = self._positions, [term]
        while pending:
            node = pending.pop()
            if node in positions:
                continue
            if missing := [arg for arg in node.args if arg not in positions]:
                pending += [node, *reversed(missing)]
                continue
            positions[node] = len(self.rows)
            payload = str(node.data) if node.op == "num" else _as_lists(node.data)
            self.rows.append([node.op, [positions[arg] for arg in node.args], payload])
        return positions[term]


def read_terms(rows: Any, max_depth: int = MAX_TERM_DEPTH) -> list[Term]:
    """The term of each row."""
    if not isinstance(rows, list):
        raise InputError("the table of terms is not a list")
    terms: list[Term] = []
    depths: dict[Term, int] = {}
    for position, row in enumerate(rows):
        try:
            term = _read_row(row, terms)
        except InputError as error:
            raise InputError(f"term {position}: {error}") from None
        depths[term] = 1 + max((depths[arg] for arg in term.args), default=0)
        if depths[term] > max_depth:
            raise InputError(f"term {position} is nested past the limit of {max_depth:,} levels")
        terms.append(term)
    return terms


def term_at(terms: list[Term], index: Any) -> Term:
    """The term that a file refers to by its row."""
    if type(index) is not int or not 0 <= index < len(terms):
        raise InputError(f"{reprlib.repr(index)} is not the number of an earlier term")
    return terms[index]


def _read_row(row: Any, earlier: list[Term]) -> Term:
    match row:
        case [str(op), list(indices), payload]:
            args = tuple(term_at(earlier, index) for index in indices)
        case _:
            raise InputError("expected [operator, arguments, payload]")
    if sum(len(arg.sort[2]) for arg in args if is_net(arg.sort)) > MAX_PORTS:
        raise InputError(f"its networks have more than the limit of {MAX_PORTS:,} output ports")
    data = read_rational(payload) if op == "num" else _as_tuples(payload, MAX_PAYLOAD_DEPTH)
    try:
        return make(op, args, data)
    except (TypeError, IndexError, UnicodeError):  # the payload has not even the shape of a name and a sort
        raise InputError(f"{reprlib.repr(payload)} is no payload for {reprlib.repr(op)}") from None


def _as_lists(data: Any) -> Any:
    return [_as_lists(item) for item in data] if isinstance(data, tuple) else data


def _as_tuples(payload: Any, levels: int) -> Any:
    if payload is None or isinstance(payload, str | int):
        return payload
    if not isinstance(payload, list):
        raise InputError("a payload holds only text, integers, truth values and lists of them")
    if not levels:
        raise InputError(f"its payload is nested past the limit of {MAX_PAYLOAD_DEPTH} levels")
    return tuple(_as_tuples(item, levels - 1) for item in payload)
