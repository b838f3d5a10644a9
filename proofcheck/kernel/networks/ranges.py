"""Rigorous ranges of polynomials over boxes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import count
from math import prod
from typing import Any, TypeAlias

from flint import fmpq, fmpq_mat, fmpq_mpoly, fmpq_poly, fmpz, fmpz_mat, fmpz_poly

from .blocks import ONE, ZERO

Interval: TypeAlias = tuple[fmpq, fmpq]
Box: TypeAlias = Sequence[Interval]

SHORT = 1024  # a number is kept exact while its numerator or its denominator has no more bits
MAX_DENSE = 200_000  # coefficients of a polynomial that is written in the Chebyshev basis
MAX_DEGREE = 4096  # in each of its variables
SMALL = 40  # up to this degree, the change of basis is kept as a matrix


@dataclass(frozen=True)
class PolynomialModel:
    """|f − polynomial| ≤ remainder on a box. The polynomial's context is `fmpq_mpoly_ctx.get(("x", d))`."""

    polynomial: fmpq_mpoly
    remainder: fmpq


def exponent(x: fmpq) -> int:
    """log₂|x|, to within 1."""
    return x.p.bit_length() - x.q.bit_length()


def round_up(x: fmpq, bits: int = 64) -> fmpq:
    step = fmpq(2) ** (exponent(x) - bits)
    return (x / step).ceil() * step


def shorten(x: fmpq, bits: int = 64) -> fmpq:
    """A short number itself, and a long one rounded up."""
    return x if min(x.p.bit_length(), x.q.bit_length()) <= SHORT else round_up(x, bits)


def scaled(factor: fmpq, interval: Interval) -> Interval:
    lo, hi = interval
    return (factor * lo, factor * hi) if factor.p >= 0 else (factor * hi, factor * lo)


def times(first: Interval, second: Interval) -> Interval:
    if second[0].p >= 0:
        return first[0] * second[first[0].p < 0], first[1] * second[first[1].p > 0]
    ends = [a * b for a in first for b in second]
    return min(ends), max(ends)


def polynomial_range(polynomial: fmpq_mpoly, box: Box) -> Interval:
    """The better ends of two enclosures: term by term in monomials, and in the box's Chebyshev basis."""
    if len(polynomial) == 1:
        return monomial_range(polynomial, box)
    if all(lo == hi for lo, hi in box):
        return (polynomial(*[lo for lo, _ in box]),) * 2
    slack = ZERO
    if len(polynomial) > 8 and height(polynomial) > 256:  # long coefficients cost time, and add nothing
        slack = round_up(abs(polynomial(*[(lo + 3 * hi) / 4 for lo, hi in box])) / 2**48, 8)
        polynomial = rounded(polynomial, box, slack) if slack else polynomial
    lo, hi = monomial_range(polynomial, box)
    degrees = [int(degree) for degree in polynomial.degrees()]
    size = prod(degree + 1 for degree in degrees)
    dense = size <= min(MAX_DENSE, 64 * len(polynomial) ** 2) and max(degrees) <= 128 + 8 * len(polynomial)
    if dense and 1 < max(degrees) <= MAX_DEGREE:
        low, high = _chebyshev_range(polynomial, degrees, box)
        lo, hi = max(lo, low), min(hi, high)
    return lo - slack, hi + slack


def monomial_range(polynomial: fmpq_mpoly, box: Box) -> Interval:
    lo = hi = ZERO
    powers: dict[tuple[int, int], Interval] = {}
    for monomial, coefficient in zip(_monomials(polynomial), polynomial.coeffs(), strict=True):
        term = None
        for axis, n in monomial:
            if n:
                if (power := powers.get((axis, n))) is None:
                    a, b = box[axis]
                    ends = [a**n, b**n, *([ZERO] if a.p < 0 < b.p else [])]
                    power = powers[axis, n] = (ends[0], ends[1]) if a.p >= 0 else (min(ends), max(ends))
                term = times(term, power) if term else power
        low, high = scaled(coefficient, term or (ONE, ONE))
        lo, hi = lo + low, hi + high
    return lo, hi


def _monomials(polynomial: fmpq_mpoly) -> Iterable[Iterable[tuple[int, int]]]:
    """Each as (axis, exponent) pairs. Those of an affine form come in the order of the axes, and then the constant."""
    if polynomial.total_degree() != 1:
        return map(enumerate, polynomial.monoms())  # this lists every axis for every term
    return [*([(axis, 1)] for axis, n in enumerate(polynomial.degrees()) if n), []][: len(polynomial)]


def _chebyshev_range(polynomial: fmpq_mpoly, degrees: list[int], box: Box) -> Interval:
    """|T_k| ≤ 1, so a Chebyshev series is within the sum of its other coefficients of its first."""
    sizes = [degree + 1 for degree in degrees]
    dense = [ZERO] * prod(sizes)
    for index, coefficient in polynomial.terms():
        position = 0
        for k, size in zip(index, sizes, strict=True):
            position = position * size + int(k)
        dense[position] = coefficient
    tensor, denominator = fmpq_mat(1, len(dense), dense).numer_denom()
    for size, (lo, hi) in zip(sizes, box, strict=True):
        if size > 1:  # each pass moves the first axis to the end
            lines = fmpz_mat(size, len(dense) // size, tensor.entries()).transpose()
            if size <= SMALL:
                change, divisor = _change_of_basis(size, lo.p, lo.q, hi.p, hi.q)
                tensor = lines * change
            else:
                tensor, divisor = _in_chebyshev(lines.tolist(), lo, hi)
            denominator *= divisor
    first, *others = tensor.entries()
    radius = sum(map(abs, others))
    return fmpq(first - radius, denominator), fmpq(first + radius, denominator)


def _in_chebyshev(lines: list[list[Any]], lo: fmpq, hi: fmpq) -> tuple[fmpz_mat, fmpz]:
    """Rows of monomial coefficients, in the Chebyshev basis of an interval and over a common denominator.

    T_j = (z^j + z^−j)/2 where x = (lo + hi)/2 + (hi − lo)(z + 1/z)/4.
    """
    n, xz = len(lines[0]) - 1, fmpq_poly([hi - lo, 2 * (lo + hi), hi - lo]) / 4
    q, power = xz.denom(), cache(lambda k: xz.numer() ** k)

    def in_z(line: list[Any]) -> fmpz_poly:
        """The polynomial, times qz to the power of its formal degree."""
        if len(line) == 1 or not any(line):
            return fmpz_poly(line)
        low, high = len(line) // 2, (len(line) + 1) // 2
        return (in_z(line[:low]) * q**high).left_shift(high) + in_z(line[low:]) * power(low)

    return fmpz_mat([[p[n], *(2 * p[k] for k in range(n + 1, 2 * n + 1))] for p in map(in_z, lines)]), q**n


@lru_cache(maxsize=256)
def _change_of_basis(size: int, *ends: fmpz) -> tuple[fmpz_mat, fmpz]:
    return _in_chebyshev([[int(j == k) for j in range(size)] for k in range(size)], fmpq(*ends[:2]), fmpq(*ends[2:]))


def height(polynomial: fmpq_mpoly) -> int:
    return max([coefficient.height_bits() for coefficient in polynomial.coeffs()], default=0)


def rounded(polynomial: fmpq_mpoly, box: Box, tolerance: fmpq) -> fmpq_mpoly:
    """A polynomial with short dyadic coefficients that is within a positive tolerance of this one on the box."""
    sizes = [(max(abs(lo), abs(hi)).ceil() - 1).bit_length() for lo, hi in box]  # |x| ≤ 2^size
    bits, terms = len(polynomial).bit_length() + 1 - exponent(tolerance), {}
    for degrees, coefficient in polynomial.terms():
        unit = fmpq(2) ** (bits + sum([size * n for size, n in zip(sizes, degrees, strict=True)]))
        terms[degrees] = (coefficient * unit).floor() / unit
    return polynomial.context().from_dict(terms)


def maximise(
    bound: Callable[[Box], fmpq], box: Box, splits: int, floor: fmpq, focus: Sequence[fmpq] = ()
) -> tuple[fmpq, list[fmpq]]:
    """A bound on a function, from its bounds on cells, and a point at which it looks large.

    The worst cell is halved until its bound is under `floor`, or within 2^−8 of the bound at a point.
    With a `focus`, only the floor counts, and cells shrink faster toward that point.
    """
    order = count()
    cells = [(-bound(box), next(order), list(box))]
    seen: dict[tuple[fmpq, ...], fmpq] = {}
    while True:
        top, _, cell = cells[0]
        for corner in {*zip(*cell, strict=True)} - seen.keys() if not focus else ():
            seen[corner] = bound([(x, x) for x in corner])
        reached, best = max(((value, corner) for corner, value in seen.items()), default=(ZERO, ()))
        if -top <= max(floor, reached + abs(reached) / 256) or len(cells) > splits:
            break
        heappop(cells)
        shares = [(hi - lo) / (end - start or 1) for (lo, hi), (start, end) in zip(cell, box, strict=True)]
        lo, hi = cell[axis := shares.index(max(shares))]
        cut = (lo + hi + 6 * focus[axis]) / 8 if focus and focus[axis] in (lo, hi) else (lo + hi) / 2
        for half in (lo, cut), (cut, hi):
            part = [*cell[:axis], half, *cell[axis + 1 :]]
            heappush(cells, (max(top, -bound(part)), -next(order), part))
    return -top, list(best) or [(lo + hi) / 2 for lo, hi in cell]
