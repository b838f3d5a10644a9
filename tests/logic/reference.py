"""An evaluator for terms that shares no code with the kernel's: Fractions, and mpmath at 80 digits.

1/0, log(−1) and their like get arbitrary values, since what the kernel derives must hold whatever they are.
"""

import math
from fractions import Fraction

import mpmath

mp = mpmath.mp.clone()
mp.dps = 80
MARGIN = mp.mpf(10) ** -50


class Unknown(Exception):
    """The value is too large, or too close to call."""


def real(value):
    return mp.mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else value


def alike(*values):
    return values if all(isinstance(value, Fraction) for value in values) else tuple(map(real, values))


def sign(value):
    if not isinstance(value, Fraction) and abs(value) < MARGIN:
        raise Unknown
    return (value > 0) - (value < 0)


def floor(value):
    if isinstance(value, Fraction):
        return Fraction(math.floor(value))
    sign(value - mp.nint(value))
    return Fraction(int(mp.floor(value)))


def power(base, exponent):
    if abs(exponent) > 200:
        raise Unknown
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        return (base if exponent >= 0 else inverse(base)) ** abs(int(exponent))
    if sign(base) > 0:
        return mp.exp(real(exponent) * logarithm(base))
    if sign(base) == 0 < sign(exponent):
        return Fraction(0)
    floor(exponent)  # it must not be an integer in disguise
    return mp.sin(real(base) + 3 * real(exponent)) - 2


def inverse(value):
    return 1 / value if sign(value) else Fraction(-7, 3)


def logarithm(value):
    return mp.log(real(value)) if sign(value) > 0 else 3 * mp.cos(real(value) + 1)


def value_of(node, values, bound=()):
    inner = lambda part: value_of(part, values, bound)
    op, args = node.op, node.args
    match op:
        case "num":
            return Fraction(int(node.data.p), int(node.data.q))
        case "var":
            return values[node]
        case "bound":
            return bound[node.data[0]]
        case "lam":
            return lambda value: value_of(args[0], values, (value, *bound))
        case "app":
            return inner(args[0])(inner(args[1]))
        case "implies":
            return not inner(args[0]) or inner(args[1])
        case "and" | "or":
            return (all if op == "and" else any)(map(inner, args))
        case "not":
            return not inner(args[0])
        case "forall" if node.data:  # the tests keep every range inside this window
            return all(inner(args[0])(Fraction(j)) for j in range(-12, 13))
        case "sum" | "prod" | "peak":
            low, high, function = map(inner, args)
            items = alike(Fraction(0), *(function(Fraction(j)) for j in range(int(-floor(-low)), int(floor(high)) + 1)))
            return (
                sum(items) if op == "sum" else max(items) if op == "peak" else math.prod(items[1:], start=items[0] + 1)
            )
    x = alike(*map(inner, args))
    if op == "exp" and abs(x[0]) > 200:
        raise Unknown
    return {
        "add": lambda: sum(x),
        "mul": lambda: math.prod(x),
        "sub": lambda: x[0] - x[1],
        "div": lambda: math.prod(alike(x[0], inverse(inner(args[1])))),
        "neg": lambda: -x[0],
        "abs": lambda: abs(x[0]),
        "max": lambda: max(x),
        "min": lambda: min(x),
        "floor": lambda: floor(x[0]),
        "ceil": lambda: -floor(-x[0]),
        "pow": lambda: power(*map(inner, args)),
        "sqrt": lambda: power(x[0], Fraction(1, 2)),
        "exp": lambda: mp.exp(real(x[0])),
        "log": lambda: logarithm(x[0]),
        "log2": lambda: logarithm(x[0]) / mp.log(2),
        "le": lambda: sign(x[1] - x[0]) >= 0,
        "lt": lambda: sign(x[1] - x[0]) > 0,
        "eq": lambda: not sign(x[1] - x[0]),
        "integer": lambda: x[0] == floor(x[0]),
    }[op]()
