"""Exact numbers, shortened for a reader. A bound is rounded so that it stays one."""

from collections import Counter
from collections.abc import Iterable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from fractions import Fraction

DOWN, UP, NEAREST = ROUND_FLOOR, ROUND_CEILING, ROUND_HALF_EVEN


def decimal(value: Fraction, digits: int = 4, rounding: str = NEAREST) -> str:
    """With this many significant digits, at any magnitude: 0.9375, 1.311e-11."""
    if not value:
        return "0"
    # Two digits to spare, and a last one that is nonzero if anything was cut off, make the rounding exact.
    shift = digits + 3 - (abs(value.numerator).bit_length() - value.denominator.bit_length()) * 30103 // 100000
    whole, rest = divmod(abs(value.numerator) * 10 ** max(shift, 0), value.denominator * 10 ** max(-shift, 0))
    context = Context(digits, rounding, MIN_EMIN, MAX_EMAX)
    rounded = context.scaleb((10 * whole + bool(rest)) * (-1 if value < 0 else 1), -shift - 1).normalize(context)
    return f"{rounded:f}" if -4 <= rounded.adjusted() < 6 else f"{rounded:e}".replace("e+", "e")


def brief(value: Fraction, digits: int = 6) -> str:
    """Exactly if that is short, and else with ≈."""
    if max(abs(value.numerator), value.denominator) < 10 ** (9 if value.denominator == 1 else 4):
        return str(value)
    return f"≈{decimal(value, digits)}"


def interval(lower: Fraction, upper: Fraction) -> str:
    if lower == upper:
        return f"{decimal(lower)} (exact)"
    return f"[{decimal(lower, rounding=DOWN)}, {decimal(upper, rounding=UP)}]"


def counted(number: int, noun: str) -> str:
    plural = f"{noun[:-2]}es" if noun.endswith("sis") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def frequencies(words: Iterable[str]) -> str:
    """As in `30 proved, 2 false`."""
    return ", ".join(f"{number} {word}" for word, number in Counter(words).most_common())
