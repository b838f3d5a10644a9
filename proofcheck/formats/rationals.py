"""Rationals as files hold them: "p/q" or "p" of any length, or a decimal. `str` of an `fmpq` writes one."""

import re
import reprlib
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpz

from ..kernel.errors import InputError

MAX_EXPONENT = 9_999  # of a decimal: six characters could otherwise ask for gigabytes
SHORT = 500  # characters, up to which Python's integers are quicker to make than FLINT's

_FRACTION = re.compile(r"([-+]?[0-9]+)(?:\s*/\s*([0-9]+))?")
_DECIMAL = re.compile(r"([-+]?)(?=\.?[0-9])([0-9]*+)\.?([0-9]*+)(?:[eE]([-+]?[0-9]+))?")


def read_rational(text: object) -> fmpq:
    """The exact value of a fraction or a decimal in a string."""
    if not isinstance(text, str):
        raise InputError(f'expected a number such as "3/4" and found {reprlib.repr(text)}')
    integer: Any = int if len(text) < SHORT else _long_integer
    if found := _FRACTION.fullmatch(text.strip()):
        if not (denominator := integer(found[2] or "1")):
            raise InputError(f"{reprlib.repr(text)} divides by zero")
        return fmpq(integer(found[1]), denominator)
    if found := _DECIMAL.fullmatch(text.strip()):
        sign, whole, decimals, exponent = found.groups("0")
        if abs(integer(exponent)) > MAX_EXPONENT:
            raise InputError(f"the exponent of {reprlib.repr(text)} is past the limit of {MAX_EXPONENT:,}")
        digits, shift = integer(sign + whole + decimals), integer(exponent) - len(decimals)
        return fmpq(digits * 10**shift) if shift >= 0 else fmpq(digits, 10**-shift)
    raise InputError(f'{reprlib.repr(text)} is not a finite number such as "3/4" or "0.75"')


def fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _long_integer(digits: str) -> fmpz:
    return fmpz(digits.removeprefix("+"))
