"""Normal forms: every number is a polynomial in atoms, with rational exponents on the positive ones.

The laws of powers and logarithms are applied only to bases that are known to be positive. A power b^y is then
exp(y log b), split into one atom exp(m) for each monomial m of the exponent, so 4^(k-1) is (2^k)²/4. A positive sum
under a logarithm, a root or a fraction bar is itself an atom. Finite sums are linear.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from types import MappingProxyType
from typing import Any

from flint import fmpq, fmpz

from ..errors import Undecided
from ..sorts import REAL
from ..terms import ONE, ZERO, Term, apply, make, shift, term
from .reduction import INDEX, bind, body_of

Exponent = int | Fraction
Monomial = tuple[tuple[Term, Exponent], ...]
Poly = Mapping[Monomial, fmpq]

MAX_BITS = 10**7
MAX_PRODUCTS = 10**6


def constant(value: int | fmpq) -> Poly:
    return {(): fmpq(value)} if value else {}


def value_of(poly: Poly) -> fmpq | None:
    return None if any(poly) else poly.get((), fmpq(0))


def total(polys: Iterable[Poly]) -> Poly:
    result: dict[Monomial, fmpq] = {}
    for poly in polys:
        for monomial, coefficient in poly.items():
            result[monomial] = result[monomial] + coefficient if monomial in result else coefficient
    return {monomial: coefficient for monomial, coefficient in result.items() if coefficient}


def scale(poly: Poly, factor: int | fmpq) -> Poly:
    return {monomial: coefficient * factor for monomial, coefficient in poly.items()} if factor else {}


@lru_cache(maxsize=2**16)
def merge(*monomials: Monomial) -> Monomial:
    exponents: dict[Term, Exponent] = {}
    for monomial in monomials:
        for base, exponent in monomial:
            exponents[base] = exponents.get(base, 0) + exponent
    kept = [(base, int(e) if e.denominator == 1 else e) for base, e in exponents.items() if e]
    return tuple(sorted(kept, key=lambda factor: factor[0].order))


def term_of(poly: Poly) -> Term:
    parts = []
    for monomial in sorted(poly, key=lambda monomial: [(base.order, e) for base, e in monomial]):
        factors = [base if exponent == 1 else base**exponent for base, exponent in monomial]
        factors = factors if factors and poly[monomial] == 1 else [term(poly[monomial]), *factors]
        parts.append(factors[0] if len(factors) == 1 else make("mul", tuple(factors)))
    return make("add", tuple(parts)) if len(parts) > 1 else parts[0] if parts else ZERO


def content(poly: Poly) -> fmpq:
    """The positive rational that leaves coprime integer coefficients."""
    return fmpq(reduce(fmpz.gcd, (c.p for c in poly.values()), fmpz(0)), reduce(fmpz.lcm, (c.q for c in poly.values())))


def rational_power(base: fmpq, exponent: int) -> fmpq:
    if (base.height_bits() - 1) * abs(exponent) > MAX_BITS:
        raise Undecided(f"a number has more than {MAX_BITS:,} bits")
    return base ** (exponent if base.height_bits() > 1 or not exponent else 2 - exponent % 2)


def is_integral(node: Term) -> bool:
    """Whether the form of a term alone makes it an integer."""
    match node.op:
        case "num":
            return node.data.q == 1
        case "var":
            return node.data[2]
        case "add" | "sub" | "neg" | "mul" | "abs" | "max" | "min":
            return all(map(is_integral, node.args))
        case "pow":
            return all(map(is_integral, node.args)) and node.args[1].op == "num" and node.args[1].data >= 0
    return node.op in ("ceil", "floor", "width", "depth", "outputs")


def _atom(node: Term) -> Poly:
    return {((node, 1),): fmpq(1)}


class Algebra:
    """Normal forms of plain terms, given terms that are positive (inner ones first).

    The search shares these objects with the rules, so what they remember is handed out read-only.
    """

    def __init__(self, positive: tuple[Term, ...]) -> None:
        self._positive: set[Term] = set()
        self._polys: dict[Term, Poly] = {}
        self._forms: dict[Term, Term] = {}
        self._logs: dict[Term, Poly | None] = {}
        for node in positive:
            if poly := self.poly(node):
                self._positive.add(term_of(scale(poly, 1 / content(poly))))
                self._polys, self._forms, self._logs = {}, {}, {}

    def is_positive(self, atom: Term) -> bool:
        is_log_of_prime = atom.op == "log" and atom.args[0].op == "num" and atom.args[0].data > 1
        return atom.op in ("num", "add", "exp", "pi") or is_log_of_prime or atom in self._positive

    def evidently_positive(self, poly: Poly) -> bool:
        return bool(poly) and all(c > 0 and all(self.is_positive(a) for a, _ in m) for m, c in poly.items())

    def evidently_nonnegative(self, poly: Poly) -> bool:
        signed = lambda atom, exponent: self.is_positive(atom) or atom.op == "abs" or exponent % 2 == 0
        return all(c > 0 and all(signed(*factor) for factor in m) for m, c in poly.items())

    def signs(self, node: Term) -> set[str]:
        """How 0 is known to compare with the factors of a term: "lt", "le" or "any"."""
        if node.op == "mul":
            return set().union(*map(self.signs, node.args))
        if self.evidently_positive(self.poly(node)) or self.logarithm(node) is not None:
            return {"lt"}
        return {"le" if self.evidently_nonnegative(self.poly(node)) else "any"}

    def is_zero(self, poly: Poly) -> bool:
        """Decided after clearing the denominators that are sums."""
        while below := [(e, atom) for m in poly for atom, e in m if e < 0 and atom.op == "add"]:
            exponent, atom = min(below, key=lambda pair: pair[0])
            poly = self.times(poly, {((atom, -(exponent // 1)),): fmpq(1)})
        return not poly

    def canonical(self, node: Term) -> Term:
        """An equal term, of any sort, with each number in it in normal form."""
        if node not in self._forms:
            form = term_of(self.poly(node)) if node.sort == REAL else self._inside(node)
            body = form.args[0] if form.op == "lam" else form
            if form.op == "lam" and body.op == "app" and body.args[1] is INDEX and not body.args[0].loose & 1:
                form = self.canonical(shift(body.args[0], -1)) if form.data[1] == REAL else form
            self._forms[node] = form
        return self._forms[node]

    def _inside(self, node: Term) -> Term:
        return node if node.op in ("def", "choose") else make(node.op, tuple(map(self.canonical, node.args)), node.data)

    def poly(self, node: Term) -> Poly:
        if node not in self._polys:
            self._polys[node] = MappingProxyType(self._poly(node))
        return self._polys[node]

    def _poly(self, node: Term) -> Poly:
        args = node.args
        match node.op:
            case "num":
                return constant(node.data)
            case "add":
                return total(map(self.poly, args))
            case "neg":
                return scale(self.poly(args[0]), -1)
            case "sub":
                return total([self.poly(args[0]), scale(self.poly(args[1]), -1)])
            case "mul":
                return reduce(self.times, map(self.poly, args), constant(1))
            case "div":
                return self.times(self.poly(args[0]), self._power(args[1], constant(-1)))
            case "pow":
                return self._power(args[0], self.poly(args[1]))
            case "sqrt":
                return self._power(args[0], constant(fmpq(1, 2)))
            case "exp":
                return self._exp(self.poly(args[0]))
            case "log2":
                return self.poly(apply("log", *args) / apply("log", 2))
            case "log" if (logarithm := self.logarithm(args[0])) is not None:
                return logarithm
            case "abs":
                return self._abs(self.poly(args[0]))
            case "sum":
                return self._sum(*args)
        form = self._inside(node)
        if node.op in ("ceil", "floor") and is_integral(form.args[0]):
            return self.poly(args[0])
        if node.op in ("ceil", "floor", "max", "min") and all(arg.op == "num" for arg in form.args):
            rule: Any = {"ceil": fmpq.ceil, "floor": fmpq.floor, "max": max, "min": min}[node.op]
            return constant(rule(*(arg.data for arg in form.args)))
        return _atom(form)

    def times(self, left: Poly, right: Poly) -> Poly:
        if len(left) * len(right) > MAX_PRODUCTS:
            raise Undecided("a polynomial has too many terms")
        return total(self._expand(merge(m, n), c * d) for m, c in left.items() for n, d in right.items())

    def _expand(self, monomial: Monomial, coefficient: fmpq) -> Poly:
        """Multiply out the whole part of the exponent on a number or a sum."""
        for base, exponent in monomial:
            if (base.op == "num" and not 0 < exponent < 1) or (base.op == "add" and exponent >= 1):
                whole = exponent // 1
                rest = self._expand(merge(monomial, ((base, -whole),)), coefficient)
                return self.times(rest, self._whole_power(self.poly(base), whole))
        return {monomial: coefficient}

    def _whole_power(self, poly: Poly, exponent: int) -> Poly:
        if len(poly) == 1:
            ((monomial, coefficient),) = poly.items()
            raised = merge(tuple((base, e * exponent) for base, e in monomial))
            return self._expand(raised, rational_power(coefficient, exponent))
        if exponent > 1000:
            raise Undecided("a polynomial has too many terms")
        return reduce(self.times, [poly] * exponent, constant(1))

    def _power(self, base: Term, exponent: Poly) -> Poly:
        value, poly = value_of(exponent), self.poly(base)
        whole = int(value.p) if value is not None and value.q == 1 else None
        if whole is not None and (whole >= 0 or value_of(poly)):
            return self._whole_power(poly, whole)
        if (logarithm := self.logarithm(base)) is not None:
            return self._exp(self.times(exponent, logarithm))
        if whole is not None:
            return self._whole_power(_atom(ONE / term_of(poly)), -whole)
        return _atom(term_of(poly) ** term_of(exponent))

    def _exp(self, exponent: Poly) -> Poly:
        factors = []
        for monomial, coefficient in exponent.items():
            inner = term_of({monomial: fmpq(1)})
            cancels = inner.op == "log" and self.logarithm(inner.args[0]) is not None
            factors.append(
                (inner.args[0] if cancels else apply("exp", inner), Fraction(*map(int, (coefficient.p, coefficient.q))))
            )
        return self._expand(merge(tuple(factors)), fmpq(1))

    def logarithm(self, node: Term) -> Poly | None:
        """The logarithm of a term, if the term is known to be positive."""
        if node not in self._logs:
            found = self._logarithm(node)
            self._logs[node] = None if found is None else MappingProxyType(found)
        return self._logs[node]

    def _logarithm(self, node: Term) -> Poly | None:
        if node.op in ("mul", "div", "pow"):
            logs = [self.logarithm(arg) for arg in (node.args[:1] if node.op == "pow" else node.args)]
            if len(known := [each for each in logs if each is not None]) == len(logs):
                if node.op == "pow":
                    return self.times(self.poly(node.args[1]), known[0])
                return total(known if node.op == "mul" else [known[0], scale(known[1], -1)])
        if not (poly := self.poly(node)):
            return None
        size = content(poly)
        primitive = scale(poly, 1 / size)
        if len(poly) == 1 and self.evidently_positive(poly):
            factors = list(next(iter(poly)))
        elif len(poly) > 1 and (self.evidently_positive(poly) or term_of(primitive) in self._positive):
            factors = [(term_of(primitive), 1)]
        else:
            return None
        for number, sign in (size.p, 1), (size.q, -1):
            factors += [(term(prime), sign * int(count)) for prime, count in number.factor_smooth(16)]
        log_of = lambda atom: self.poly(atom.args[0]) if atom.op == "exp" else _atom(apply("log", atom))
        return total(scale(log_of(atom), fmpq(e.numerator, e.denominator)) for atom, e in factors)

    def _abs(self, poly: Poly) -> Poly:
        if len(poly) <= 1:
            signed = lambda atom: atom if self.is_positive(atom) or atom.op == "abs" else abs(atom)
            return {merge(tuple((signed(atom), e) for atom, e in m)): abs(c) for m, c in poly.items()}
        options = [scale(poly, sign / content(poly)) for sign in (1, -1)]
        for option in options:
            if self.evidently_nonnegative(option):
                return scale(option, content(poly))
        first = min(map(term_of, options), key=lambda form: form.order)
        return scale(_atom(abs(first)), content(poly))

    def _sum(self, low: Term, high: Term, function: Term) -> Poly:
        parts = []
        for monomial, coefficient in self.poly(body_of(function)).items():
            varying = tuple(factor for factor in monomial if factor[0].loose & 1)
            fixed = term_of({tuple(factor for factor in monomial if factor not in varying): coefficient})
            rest = apply("sum", self.canonical(low), self.canonical(high), bind(term_of({varying: fmpq(1)})))
            parts.append(self.times(self.poly(shift(fixed, -1)), _atom(rest)))
        return total(parts)


@lru_cache(maxsize=512)
def algebra(positive: tuple[Term, ...] = ()) -> Algebra:
    return Algebra(positive)
