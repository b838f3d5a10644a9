"""Terms as text, bracketed so that each reading is unambiguous."""

import re
from collections.abc import Iterable, Mapping
from functools import reduce

from flint import fmpq

from .balls import postorder
from .logic.reduction import plain
from .sorts import ELEMENTARY, REAL, Sort, describe, is_net
from .terms import Term, instantiate, make, shift, spine

_INFIX = {"implies": (" ⇒ ", 1), "or": (" or ", 2), "and": (" and ", 3), "le": (" ≤ ", 5), "lt": (" < ", 5)}
_INFIX |= {"eq": (" = ", 5), "add": (" + ", 6), "sub": (" − ", 6), "mul": ("·", 8), "div": ("/", 8)}
_INFIX |= {"compose": (" ∘ ", 8), "pow": ("^", 10)}
_BRACKETS = {"abs": "||", "ceil": "⌈⌉", "floor": "⌊⌋"}
_RANGED = {"sum": "Σ", "prod": "Π", "peak": "max₊"}
_SIGNED, _TIGHT = 7, 11  # a leading minus sign binds less tightly than a product, and more than a sum
_SYMBOLS = ("var", "notion", "def")
_WORDS = ELEMENTARY | {"true", "false", "not", "and", "or", "if", "else", "π", "pi", "max", "min", "integer", "choose"}
_WORDS |= {"rec", "wires", "relu", "feed", "parallel", "each", "width", "depth", "outputs"}
_LETTERS = "A-Za-z_α-ξπ-ωϕϵΓΔΘΛΞΠΣΦΨΩ𝒜-𝒵"  # none is invisible, or the twin of another
_NAME = re.compile(f"[∇∏]?[{_LETTERS}][{_LETTERS}0-9₀-₉′]*")
_ILLEGIBLE = re.compile(f"[^ -~{_LETTERS}₀-₉′∇∏²³]")


def show(root: Term, symbols: Mapping[Term, str] | None = None) -> str:
    """Given `symbol_names`, abbreviations are written out, and the text is exactly what the kernel sees."""
    return _Printer(root, symbols).text(root, (), 0)


def symbol_names(roots: Iterable[Term]) -> dict[Term, str]:
    """A name of its own for each variable, notion and definition in the terms. Each comes after those that it uses."""
    names: dict[Term, str] = {}
    for node in (plain(node) for root in roots for node in postorder(root) if node.op in _SYMBOLS):
        if node not in names:
            names[node] = _unused(_quoted(_name(node)), {*_WORDS, *names.values()})
    return names


def _name(node: Term) -> str:
    return node.data if isinstance(node.data, str) else node.data[0]


def _quoted(name: str) -> str:
    """A name that could be read as a number, a formula or another name is put in quotes, with odd letters escaped."""
    return name if _NAME.fullmatch(name) else _ILLEGIBLE.sub(lambda odd: ascii(odd[0])[1:-1], repr(name))


def _unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "′"
    return name


def show_number(value: fmpq) -> str:
    if value.q in (10, 100) and value > 0:
        return f"{value.p // value.q}.{str(value.p % value.q).zfill(len(str(value.q)) - 1)}"
    return str(value).replace("-", "−")


class _Printer:
    def __init__(self, root: Term, symbols: Mapping[Term, str] | None) -> None:
        self.symbols, self.taken = symbols, set[str]()  # no bound variable may take a name that the text uses
        seen, pending = {root}, [root]
        while pending:
            if (symbol := self._symbol(node := pending.pop())) is not None:
                self.taken.add(symbol)
            else:
                pending += set(node.args) - seen
                seen.update(node.args)

    def _symbol(self, node: Term) -> str | None:
        if self.symbols is None:
            return _name(node) if node.op in (*_SYMBOLS, "named") else None
        return self.symbols[plain(node)] if node.op in _SYMBOLS else None

    def text(self, node: Term, names: tuple[str, ...], needed: int) -> str:
        text, strength = self._parts(node, names)
        return text if strength >= needed else f"({text})"

    def _open(self, function: Term, names: tuple[str, ...]) -> tuple[str, Term, tuple[str, ...]]:
        if function.op != "lam":
            body = shift(function, 1)(make("bound", (), (0, function.sort[1])))
            function = make("lam", (body,), ("", function.sort[1]))
        name = function.data[0] or ("ijlm"[len(names) % 4] if function.data[1] == REAL else "v")
        name = _unused(name if self.symbols is None else _quoted(name), {*_WORDS, *self.taken, *names})
        return name + self._among(function.data[1]), function.args[0], (name, *names)

    def _among(self, sort: Sort) -> str:
        """What a bound variable ranges over. What holds of all networks, say, need not hold of all functions."""
        if self.symbols is None:
            return ":network" if is_net(sort) else ""
        return "" if sort == REAL else f":{describe(sort)}"

    def _parts(self, node: Term, names: tuple[str, ...]) -> tuple[str, int]:
        op, args = node.op, node.args
        listed = lambda items: ", ".join(self.text(item, names, 0) for item in items)
        if (symbol := self._symbol(node)) is not None:
            return symbol, _TIGHT
        match op:
            case "num":
                text = show_number(node.data)
                return text, _SIGNED if node.data < 0 else 8 if "/" in text else _TIGHT
            case "bound":
                return names[node.data[0]] if node.data[0] < len(names) else "_", _TIGHT
            case "named":
                return self._parts(args[0], names)
            case "pi":
                return "π", _TIGHT
            case "and" | "or" | "add" | "mul" if not args:
                return {"and": "true", "or": "false", "add": "0", "mul": "1"}[op], _TIGHT
            case "neg":
                return "−" + self.text(args[0], names, 8), _SIGNED
            case "not":
                return "not " + self.text(args[0], names, 6), 4
            case "app":
                head, *arguments = spine(node)
                if head.op == "lam":
                    return self._parts(reduce(Term.__getitem__, arguments[1:], instantiate(head, arguments[0])), names)
                return f"{self.text(head, names, _TIGHT)}({listed(arguments)})", _TIGHT
            case "output":
                port = f".{node.data + 1}" if len(args[0].sort[2]) > 1 else ""
                return f"{self.text(args[0], names, _TIGHT)}{port}({listed(args[1:])})", _TIGHT
            case "ite":
                condition, then, otherwise = (self.text(arg, names, 2) for arg in args)
                return f"{then} if {condition} else {otherwise}", 0
            case "lam":
                name, body, inner = self._open(node, names)
                return f"{name} ↦ {self.text(body, inner, 0)}", 0
            case "forall" | "exists":
                name, body, inner = self._open(args[0], names)
                binder = ("∀" if op == "forall" else "∃") + name + ("∈ℤ" if node.data else "")
                return f"{binder}{' ' if body.op == op else '. '}{self.text(body, inner, 0)}", 0
            case "sum" | "prod" | "peak":
                name, body, inner = self._open(args[2], names)
                low, high = (self.text(arg, names, 6) for arg in args[:2])
                return f"{_RANGED[op]}[{name}={low}..{high}]({self.text(body, inner, 0)})", _TIGHT
            case _ if op in _BRACKETS:
                return _BRACKETS[op][0] + listed(args) + _BRACKETS[op][1], _TIGHT
            case _ if op in _INFIX:
                symbol, strength = _INFIX[op]
                left = strength + (op in ("pow", "implies", "le", "lt", "eq"))
                right = strength + (op not in ("add", "and", "or"))
                parts = [self.text(arg, names, right if index else left) for index, arg in enumerate(args)]
                if op == "mul" and parts[0].startswith("(−") and (bare := self._parts(args[0], names))[1] == _SIGNED:
                    return symbol.join([bare[0], *parts[1:]]), _SIGNED
                return symbol.join(parts), strength
        return f"{op}({listed(args) if op != 'wires' else node.data})" if op != "relu" else op, _TIGHT
