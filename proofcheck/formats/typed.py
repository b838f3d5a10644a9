"""Functions, numbers and domains as people type them. Every number is read exactly."""

import re
from collections.abc import Sequence
from fractions import Fraction

from flint import fmpq, fmpz

from ..kernel.errors import InputError
from ..kernel.terms import Term, term
from .rationals import read_rational

MAX_BITS = 1 << 20  # of a number that is computed rather than written out
DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"

_PLAIN = re.compile(rf"[-+]?(?:{DECIMAL}|[0-9]+/[0-9]+)")


def read_function(text: str) -> Term:
    """A term in x1, x2, …, which may also be typed x, y, z."""
    from .expressions import parse

    return parse(text)


def read_number(text: str) -> fmpq:
    """A rational, which may be typed as an expression such as 3*4^-20."""
    if _PLAIN.fullmatch(text.strip()):
        return read_rational(text)
    value = read_function(text)
    if value.op != "num":
        raise InputError(f"{quote(text)} is not a rational number: write one such as 3.1416, 22/7 or 2^-10")
    return value.data


def _ranges(text: str) -> list[list[str]]:
    ranges = [part.split(":") for part in text.split(",")]
    if any(len(ends) != 2 or not all(map(str.strip, ends)) for ends in ranges):
        raise InputError(f"cannot read the domain {quote(text)}: write a:b, or a:b,c:d with one range for each input")
    return ranges


def to_rational(value: object) -> fmpq:
    """An int, a Fraction, typed text or a numeral, as an exact rational."""
    if isinstance(value, str):
        return read_number(value)
    if isinstance(value, float):
        raise InputError(f'{value!r} is a float, which is not exact: pass the text "{value!r}" or a Fraction')
    number = to_function(value)
    return number.data if number.op == "num" else read_number(repr(number))


def to_entries(value: object) -> Sequence[object]:
    """The entries of a vector such as "2,1" or "(2, 1)". Anything else but a list or a tuple is one entry."""
    entries = value.strip("()[] ").split(",") if isinstance(value, str) and "," in value else value
    return entries if isinstance(entries, list | tuple) else [entries]


def to_function(value: object) -> Term:
    """Typed text, a term or an exact number, as a term."""
    if isinstance(value, str):
        return read_function(value)
    if isinstance(value, bool) or not isinstance(value, Term | int | Fraction | fmpq):
        raise InputError(f"expected text, an integer or a Fraction, and got a {type(value).__name__}")
    return term(value)


def to_box(domain: object, inputs: int, more: int = 0) -> tuple[tuple[fmpq, fmpq], ...]:
    """A box from typed text, one pair of ends, or one pair for each input. None is [-1, 1] on every input.

    Extra ranges add inputs, up to `more` in all.
    """
    ranges = [(-1, 1)] if domain is None else _ranges(domain) if isinstance(domain, str) else domain
    if isinstance(ranges, list | tuple) and not any(isinstance(ends, list | tuple) for ends in ranges):
        ranges = [ranges]
    if not isinstance(ranges, list | tuple) or not all(isinstance(r, list | tuple) and len(r) == 2 for r in ranges):
        raise InputError("a domain is a pair (a, b), or a list with one pair for each input")
    if len(ranges) != 1 and not inputs <= len(ranges) <= max(inputs, more):
        raise InputError(f"the domain has {len(ranges)} ranges, for {inputs} input{'s' * (inputs != 1)}")
    box = tuple((to_rational(lower), to_rational(upper)) for lower, upper in ranges)
    for lower, upper in box:
        if lower > upper:
            raise InputError(f"the range {quote(f'{lower}:{upper}')} is empty: put the smaller end first")
    return box * inputs if len(box) == 1 else box


def rational_power(base: fmpq, exponent: fmpz) -> fmpq:
    """An exact power, refused before it is computed if it is huge."""
    if base == 0 and exponent < 0:
        raise InputError("division by zero")
    if abs(base) in (0, 1) and exponent != 0:
        return base if exponent % 2 else abs(base)
    if (base.height_bits() - 1) * abs(exponent) > MAX_BITS:
        raise InputError(f"a number is too large or too small: it needs more than {MAX_BITS:,} bits")
    return base ** int(exponent)


def quote(text: str) -> str:
    """Users' text, shortened for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
