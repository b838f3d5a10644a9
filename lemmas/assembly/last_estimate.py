"""The steps that Lemmas 10 and 12 share, from the definition of ν̄ to the choice of parameters."""

from proofcheck.language import *

from .. import lemma3, lemma4, proposition3
from ..pieces.parabolas import paraboloid, paraboloids
from ..polynomials.legendre import multivariate
from ..rates.approximable import approximable, monotone
from ..series.analytic_class import M, analytic, coefficient, d, f, rho, standing, x
from .degrees import B, Size, comparable, eps, nu, nubar, side
from .parameters import L, N, P, balanced, batched, choice, decay, enough, fitted, k, n, q, rate, rounding
from .sizes import H, K

Bounds = tuple[Term, Term, Term]  # on the width, the depth and the error

a, b, j = integers("a b j")
e, C, c1, c2, c3 = reals("e C c1 c2 c3")
w, u, g = vectors("w u g")

l = named("l", Lambda(lambda j: coefficient(d, f, nu(j))))
exact = named("L_ν", Lambda(lambda j: multivariate(d, nu(j), x)))
truncation = Sum(1, Size, lambda j: l[j] * exact[j])

C_degree, C_sum = comparable.at(B), lemma3.lemma3.at(lemma3.C)
C_cut, c_cut = (proposition3.proposition3.at(each) for each in (proposition3.C, proposition3.c))
C_term = constant("C₁", d, value=104 * d)
error_constant, rate_constant = C_cut + C_sum * C_term, rate(C_degree, c_cut)
cut_error = C_cut * exp(-c_cut * side)


def factors_error(layers: Operand) -> Term:
    return Q(15, 2) * d * 16 ** (d * nubar) * n ** (-5 * layers)


def term_error(layers: Operand) -> Term:
    """A bound on the error for one Legendre polynomial. Unlike the printed one, it is small at d = 1 too."""
    return 96 * n ** (-2 * H) + factors_error(layers)


def loosely(power: Term) -> Term:
    """The same bound in terms of |Λ_ε|, as the paper writes it, with n² for N."""
    return C_term * ((n**2) ** (-side / log2(q)) + 16 ** (d * C_degree * side) * power)


def total_error(e: Term) -> Term:
    return cut_error + C_sum * e


def loosen(p: Proof, e: Term, loose: Term, *steps: Term) -> Fact:
    """0 ≤ e ≤ loose. The steps compare the last powers of N in the two."""
    with p.block([], []):
        p.have(side <= 2 * nubar)
        p.have(n ** (-2 * H) <= (n**2) ** (-side / log2(q)), by=side / log2(q) <= H)
        p.have(16 ** (d * nubar) <= 16 ** (d * C_degree * side))
        return p.have(between(0, e, loose), by=steps)


_printed = 96 * n ** (-2 * d * K * H)
either_way = Statement(
    "Lemma 7's term, when it is not a constant",
    [d, nubar, q, n, e, C],
    [d >= 1, nubar >= 1, q >= 2, n >= 1, e <= _printed + C, Implies(d <= 1, e <= C)],
    e <= 96 * n ** (-2 * H) + C,
    id="estimate.either-way",
)


@either_way.proof(by=cases(d <= 1, d >= 2))
def _(p: Proof) -> None:
    with p.given(d >= 2):
        p.have(_printed <= 96 * n ** (-2 * H), by=[d * K >= 1, H >= 0, d * K * H >= H])


inhabited = Statement(
    "𝒜(ρ, M) has a member",
    [d, rho, M],
    standing[:-1],
    Exists(f, analytic(d, rho, M, f)),
    id="estimate.inhabited",
    about="So the hypothesis on f does not restrict d, ρ or M in a step that is false.",
)


@inhabited.proof
def _(p: Proof) -> None:
    p.use(paraboloids, c=0, w=0, k=0)
    p.exhibit(p.goal, paraboloid(0, 0, 0))


def bound_the_degrees(p: Proof) -> None:
    """ν̄ := C(d)·|Λ_ε|^(1/d) ≥ ‖ν‖₁"""
    with p.refuting(
        "definition of ν̄",
        lemma4.lemma4.formula,
        "No constant C(d) makes C(d)·|Λ_ε|^(1/d) a bound on the degrees: Lemma 4 is false in that form.",
        "The constant depends on ρ too, and so do the later ones that are printed as C(d).",
    ):
        p.use(lemma4.no_constant)
    with p.block([lemma4.eps, lemma4.nu], [each for each in lemma4.repaired.given if lemma4.eps in each.free]):
        p.use(lemma4.repaired)
        p.step("definition of ν̄, with C(d, ρ)", lemma4.repaired.at(lemma4.repaired.claim))


def _decaying(n: Term) -> Term:
    return C * (n**-c1 + c2 * n**-c3)


_positive = [C > 0, c1 > 0, c2 > 0, c3 > 0]
_T = Max(2, log(C) / c1, log(C * c2) / c3)
overtaken = Statement(
    "Negative powers of N fall below a constant",
    [C, c1, c2, c3],
    _positive,
    And(ceil(exp(_T)) >= 4, _decaying(ceil(exp(_T))) <= 2),
    id="estimate.overtaken",
)


@overtaken.proof
def _(p: Proof) -> None:
    with p.block([n], [n >= exp(_T)]):
        p.have(n >= 4, by=[law("exp_le", 2, _T), exp(2) >= 4])
        p.have(_T <= log(n), by=law("log_le", exp(_T), n))
        p.have(C * n**-c1 <= 1, by=[log(C) / c1 <= log(n), log(C) <= c1 * log(n)])
        p.have(C * c2 * n**-c3 <= 1, by=[log(C * c2) / c3 <= log(n), log(C * c2) <= c3 * log(n)])
        small = p.have(And(n >= 4, _decaying(n) <= 2))
    p.have(p.goal, by=small(ceil(exp(_T))))


def constant_at_one(p: Proof, where: str) -> None:
    """With all but N fixed, the printed bound in terms of |Λ_ε| is a sum of two negative powers of N."""
    printed = at(96 * (n**2) ** (-d * K * H), {d: term(1), nubar: term(1), q: term(2)})
    with p.refuting(
        where,
        Exists([C, c1, c2, c3], *_positive, ForAll(n, n >= 4, printed <= _decaying(n))),
        "At d = 1, Lemma 7's term is the constant 96, which exceeds this bound for large N, whatever the constants.",
        "At d = 1 the multiplier is the identity, and its error is 0.",
        witness={"d": 1, "nubar": 1, "q": 2, "left side": "at least 96"},
    ) as claimed:
        values = dict(zip((C, c1, c2, c3), p.obtain(claimed, "C c1 c2 c3"), strict=True))
        for_all = p.latest[-1]
        p.use(overtaken, C=values[C], c1=values[c1], c2=values[c2], c3=values[c3])
        large = at(ceil(exp(_T)), values)
        p.have(at(_decaying(large), values) >= 96, by=for_all(large))


diverging = Statement(
    "A choice within “≍” for which the bound diverges",
    [L],
    [L >= 1],
    at(term_error(L), {d: term(1), n: term(16), q: term(16), nubar: 8 * L}) >= Q(15, 2) * 2 ** (12 * L),
    id="estimate.diverging",
)
diverging.proof(lambda p: None)


def restrict_the_choices(p: Proof, needed: str, diverges: str, **example: object) -> None:
    p.finding(
        "gap",
        "choice of parameters",
        f"Not every choice within “≍” will do: the bound decays only if {needed}. "
        f"At d = 1, N = 256 and {diverges}, it is at least (15/2)·2^(12L).",
        diverging,
        "With n = ⌊√N⌋, take q = n, k = ⌊5·log₂n/(8d)⌋, ν̄ = kL, p = ⌈L^λ·kᵈ⌉ and ε = ρ_min^(−ν̄).",
        witness={"d": 1, "N": 256, **example, "nubar": "8L"},
    )


_gaps = Sum(a, b, lambda j: abs(w[j]) * abs(u[j] - g[j]))
weighted = Statement(
    "The error of a weighted sum",
    [w, u, g, a, b, e],
    [between(1, a, b + 1), e >= 0, Every(a, b, lambda j: abs(u[j] - g[j]) <= e)],
    And(
        abs(Sum(a, b, lambda j: w[j] * u[j]) - Sum(a, b, lambda j: w[j] * g[j])) <= _gaps,
        _gaps <= e * Sum(a, b, lambda j: abs(w[j])),
        between(0, Sum(a, b, lambda j: abs(w[j])), Sum(1, b, lambda j: abs(w[j]))),
    ),
    id="estimate.weighted",
)
weighted.proof(lambda p: None, by=law("sum_split", lambda j: abs(w[j]), 1, a - 1, b))


def last_estimate(p: Proof, value: Term, approximants: Term, first: int, e: Term, loose: Term) -> Fact:
    """The error of f_NN, whose value at x is that of the cut series with approximants for L_ν from the first on.

    It must be known that each approximant is within e of its L_ν, and that 0 ≤ e ≤ loose.
    """
    p.use(weighted, w=l, u=exact, g=approximants, a=first, b=Size, e=e)
    p.use(lemma3.lemma3, eps=eps)
    p.use(proposition3.proposition3, eps=eps)
    weights = Sum(first, Size, lambda j: abs(l[j]))
    p.step("triangle inequality", abs(f(x) - value) <= abs(f(x) - truncation) + abs(truncation - value))
    p.step("first term", abs(f(x) - truncation) <= cut_error)
    p.have(weights <= C_sum)
    gaps = Sum(first, Size, lambda j: abs(l[j]) * abs(exact[j] - approximants[j]))
    p.step("second term, line 1", abs(truncation - value) <= gaps)
    p.step("second term, line 2" + (", over all of Λ_ε" if first == 1 else ""), gaps <= loose * weights)
    p.step("second term, line 3", loose * weights <= C_sum * loose)
    p.step("last estimate", abs(f(x) - value) <= total_error(loose))
    return p.have(abs(f(x) - value) <= total_error(e), by=e * weights <= C_sum * e)


def conclude(p: Proof, built: Fact, tuned: list[Term], found: Bounds, claimed: Bounds, fits: Statement) -> None:
    """Set the parameters. For all values of the tuned ones, f was shown approximable within the bounds found."""
    tied = {nubar: k * L, q: n}
    (W, D, E), (W2, D2, E2) = (at(bound, tied) for bound in found), claimed
    p.use(rounding)
    p.have(N >= 16, by=16**d >= 16)
    with p.block([n, k, P], [*balanced, *fitted, *batched]):
        p.have(And(k * L >= k, k * L >= 1))
        with p.block([], []):
            p.use(enough)
            exists = p.have(approximable(f, d, W, D, E), by=built(*(at(var, tied) for var in tuned)))
        with p.block([], []):
            p.use(comparable, nubar=k * L)
            p.use(fits, S=at(Size, tied))
            small = p.step("choice of parameters, width and depth", And(W <= W2, D <= D2))
        with p.block([], []):
            p.cite(lemma3.lemma3)
            p.cite(proposition3.proposition3)
            p.use(comparable, nubar=k * L)
            p.use(decay, s=at(side, tied), b=C_degree, c=c_cut, C_1=C_cut, C_2=C_sum)
            close = p.step("choice of parameters, error", E <= E2)
        chosen = p.use(monotone, by=[exists, small, close], W=W, D=D, E=E, W2=W2, D2=D2, E2=E2)
    p.have(p.goal, by=chosen(choice[n], choice[k], choice[P]))
