"""Everything that the kernel takes for granted about numbers and networks, beyond ordered-field arithmetic."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from ..notation import (
    And,
    Eq,
    Every,
    Exists,
    ForAll,
    Integer,
    Lambda,
    Max,
    Min,
    Not,
    Or,
    Peak,
    Product,
    Sum,
    between,
    ceil,
    exp,
    floor,
    integers,
    log,
    reals,
    sqrt,
    vectors,
)
from ..sorts import BOOL, REAL, VECTOR, function
from ..terms import Term, apply, variable


@cache
def axioms() -> Mapping[str, Term]:
    x, y = reals("x y")
    a, b, m, n = integers("a b m n")
    f, g = vectors("f g")
    P = variable("P", function(REAL, BOOL))
    laws = {
        "antisymmetry": ForAll([x, y], x <= y, y <= x, Eq(x, y)),
        "square": ForAll(x, x * x >= 0),
        "inverse": ForAll(x, Not(Eq(x, 0)), Eq(x * (1 / x), 1)),
        "extensionality": ForAll([f, g], ForAll(x, Eq(f[x], g[x])), Eq(f, g)),
        # Integers
        "induction": ForAll([P, a], P(a), ForAll(n, n >= a + 1, P(n - 1), P(n)), ForAll(n, n >= a, P(n))),
        "discrete": ForAll([a, b], a < b, a + 1 <= b),
        "integer_power": ForAll([a, n], n >= 0, Integer(a**n)),
        "ceil": ForAll(x, And(x <= ceil(x), ceil(x) < x + 1)),
        "floor": ForAll(x, And(floor(x) <= x, x < floor(x) + 1)),
        # Order
        "abs": ForAll(x, And(x <= abs(x), -x <= abs(x), Or(Eq(abs(x), x), Eq(abs(x), -x)))),
        "abs_product": ForAll([x, y], Eq(abs(x * y), abs(x) * abs(y))),
        "max": ForAll([x, y], And(x <= Max(x, y), y <= Max(x, y), Or(Eq(Max(x, y), x), Eq(Max(x, y), y)))),
        "min": ForAll([x, y], And(Min(x, y) <= x, Min(x, y) <= y, Or(Eq(Min(x, y), x), Eq(Min(x, y), y)))),
        # Exponentials and powers
        "exp_le": ForAll([x, y], x <= y, exp(x) <= exp(y)),
        "exp_lt": ForAll([x, y], x < y, exp(x) < exp(y)),
        "log_le": ForAll([x, y], x > 0, x <= y, log(x) <= log(y)),
        "log_lt": ForAll([x, y], x > 0, x < y, log(x) < log(y)),
        "exp_tangent": ForAll(x, 1 + x <= exp(x)),
        "sqrt": ForAll(x, x >= 0, And(sqrt(x) >= 0, Eq(sqrt(x) * sqrt(x), x))),
        "power_sum": ForAll([x, m, n], m >= 0, n >= 0, Eq(x ** (m + n), x**m * x**n)),
        "power_abs": ForAll([x, n], n >= 0, Eq(abs(x**n), abs(x) ** n)),
        "power_le": ForAll([x, y, n], x >= 0, x <= y, n >= 0, between(0, x**n, y**n)),
        # Finite sums
        "sum_empty": ForAll([f, a, b], b < a, Eq(Sum(a, b, f), 0)),
        "sum_last": ForAll([f, a, b], a <= b, Eq(Sum(a, b, f), Sum(a, b - 1, f) + f[b])),
        "sum_split": ForAll([f, a, m, b], between(a - 1, m, b), Eq(Sum(a, b, f), Sum(a, m, f) + Sum(m + 1, b, f))),
        "sum_shift": ForAll([f, a, b, m], Eq(Sum(a, b, f), Sum(a - m, b - m, lambda j: f[j + m]))),
        "sum_count": ForAll([a, b], a <= b + 1, Eq(Sum(a, b, lambda j: 1), b - a + 1)),
        "sum_nonnegative": ForAll([f, x, y], Every(x, y, lambda j: f[j] >= 0), Sum(x, y, f) >= 0),
        "sum_abs": ForAll([f, x, y], abs(Sum(x, y, f)) <= Sum(x, y, lambda j: abs(f[j]))),
        # Finite products
        "product_empty": ForAll([f, a, b], b < a, Eq(Product(a, b, f), 1)),
        "product_last": ForAll([f, a, b], a <= b, Eq(Product(a, b, f), Product(a, b - 1, f) * f[b])),
        "product_split": ForAll(
            [f, a, m, b], between(a - 1, m, b), Eq(Product(a, b, f), Product(a, m, f) * Product(m + 1, b, f))
        ),
        "product_shift": ForAll([f, a, b, m], Eq(Product(a, b, f), Product(a - m, b - m, lambda j: f[j + m]))),
        "product_constant": ForAll([x, a, b], a <= b + 1, Eq(Product(a, b, lambda j: x), x ** (b - a + 1))),
        "product_eq": ForAll(
            [f, g, x, y], Every(x, y, lambda j: Eq(f[j], g[j])), Eq(Product(x, y, f), Product(x, y, g))
        ),
        "product_le": ForAll(
            [f, g, x, y], Every(x, y, lambda j: abs(f[j]) <= g[j]), abs(Product(x, y, f)) <= Product(x, y, g)
        ),
        "product_positive": ForAll([f, x, y], Every(x, y, lambda j: f[j] > 0), Product(x, y, f) > 0),
        # The largest of 0 and finitely many values
        "peak_nonnegative": ForAll([f, x, y], Peak(x, y, f) >= 0),
        "peak_member": ForAll([f, x, y, n], between(x, n, y), f[n] <= Peak(x, y, f)),
        "peak_le": ForAll([f, a, b, x], x >= 0, Every(a, b, lambda j: f[j] <= x), Peak(a, b, f) <= x),
        # Networks
        "plain_form": _plain_form(),
    }
    return MappingProxyType(laws)


def _plain_form() -> Term:
    """A network from numbers to numbers has weights A and biases b. Units that a layer lacks get the weight 0."""
    g, x = variable("g", ("net", (REAL,), (REAL,))), variable("x")
    A, b = variable("A", function(REAL, REAL, REAL, REAL)), variable("b", function(REAL, REAL, REAL))
    first = Lambda(lambda i: A(0, i, 1) * x + b(0, i))
    unit = lambda l, z, i: Sum(1, apply("width", g), lambda j: A(l, i, j) * Max(z[j], 0)) + b(l, i)
    last = apply("rec", apply("depth", g), first, Lambda(unit, REAL, VECTOR, REAL))
    return ForAll(g, Exists([A, b], ForAll(x, Eq(g(x), last[1]))))
