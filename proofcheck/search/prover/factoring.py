"""Factors of a normal form."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from flint import fmpq, fmpq_mpoly_ctx

from ...kernel.logic.algebra import Monomial, Poly, merge

MAX_DEGREE = 200


def common_part(poly: Poly) -> Monomial:
    """The monomial whose removal leaves each atom with least exponent zero."""
    exponents = [dict(monomial) for monomial in poly]
    atoms = dict.fromkeys(atom for each in exponents for atom in each)
    return merge(tuple((atom, min(each.get(atom, 0) for each in exponents)) for atom in atoms))


def without(poly: Poly, part: Monomial) -> Poly:
    inverse = tuple((atom, -exponent) for atom, exponent in part)
    return {merge(monomial, inverse): coefficient for monomial, coefficient in poly.items()}


def factors(poly: Poly) -> tuple[fmpq, Monomial, Sequence[Poly]]:
    """A coefficient, a monomial and irreducible sums, with repeats, whose product is the polynomial."""
    common = common_part(poly)
    rest = without(poly, common)
    roots: dict = {}
    for monomial in rest:
        roots |= {atom: lcm(roots.get(atom, 1), exponent.denominator) for atom, exponent in monomial}
    if not roots:
        return rest[()], common, []
    powers = {tuple(int(dict(m).get(atom, 0) * root) for atom, root in roots.items()): c for m, c in rest.items()}
    if max(map(max, powers)) > MAX_DEGREE:
        return fmpq(1), common, [rest]
    coefficient, found = fmpq_mpoly_ctx.get(("t", len(roots))).from_dict(powers).factor()
    monomial_of = lambda row: merge(
        tuple((a, Fraction(int(e), r)) for (a, r), e in zip(roots.items(), row, strict=True))
    )
    sums = [{monomial_of(row): c for row, c in f.terms()} for f, count in found for _ in range(count)]
    return coefficient, common, sums
