"""Lemma 12: products of Lemma 11's outputs, summed p at a time, approximate an analytic function.

The displays take √N to be an integer. Here it is n, so their N is n²; the last step takes n = ⌊√N⌋.
"""

from proofcheck.language import *

from .assembly import last_estimate as shared
from .assembly.degrees import Size, comparable, degree_at_most, i, j, nu
from .assembly.last_estimate import Bounds, exact, factors_error, l, last_estimate, loosely, term_error, total_error
from .assembly.parameters import L, N, P, lam, least_N, n, nubar, q, root
from .assembly.realization import check_instances
from .assembly.sizes import (
    DEPTH12,
    DEPTH12_LOGS,
    WIDTH12,
    H,
    K,
    K_nu,
    fits12,
    mtp_depth,
    mtp_width,
    prl_depth,
    prl_width,
    sizes12,
)
from .assembly.squashing import squash, squashed
from .assembly.tuning import shared_factors, tuned
from .lemma7 import exact_for_one, lemma7, product
from .lemma11 import lemma11
from .polynomials.legendre import multi_index, multivariate
from .polynomials.legendre_prefix import by_component
from .polynomials.legendre_product import product_steps, use_product
from .polynomials.legendre_table import TABLE, as_list, large_n, listed, margin, mu, one_factor, pick, prl, univariate
from .rates.approximable import approximable, by_network
from .series.analytic_class import M, d, f, in_cube, rho, standing, x

C_width, C_depth, C_depth2, C_rate = (constant(name, d, rho) for name in ("C_width", "C_depth", "C_depth2", "C_rate"))
C_error, N_0, L_0 = constant("C_error", d, rho, M), constant("N_0", d), constant("L_0", d)


def bounds(C_width: Term, C_depth: Term, C_depth2: Term, C_error: Term, C_rate: Term) -> Bounds:
    return (
        C_width * L ** Max(lam, 1) * N * log(N) ** d,
        C_depth * L ** (d - lam + 1) + C_depth2 * L * (log(L) + log(log(N))) ** 2,
        C_error * N ** (-C_rate * L),
    )


lemma12 = Statement(
    "Lemma 12",
    [d, rho, M, f, lam, N, L],
    [*standing, between(0, lam, d), N >= N_0, L >= L_0],
    approximable(f, d, *bounds(C_width, C_depth, C_depth2, C_error, C_rate)),
    constants=[C_width, C_depth, C_depth2, C_error, C_rate, N_0, L_0],
    about="A network approximates an analytic function, computing the univariate Legendre polynomials only once.",
)

# Lemma 7's network multiplies the factors that H_ν picks from the list, and the products are summed p at a time.
mtp = product(d, q, H, n)
picked = define("mtp_H", [d, mu, nubar, q, n], feed(mtp, pick, VECTOR))
one_term = lambda nu: picked(d, nu, nubar, q, n)
terms = {
    "G": named("f^(d-Lgd)", Lambda(lambda j: one_term(nu(j)))),
    "l": l,
    "l_0": term(0),
    "m": d * nubar,
    "p": P,
    "J": Size,
}
f_NN = named("f_NN", feed(squashed(*terms.values()), as_list, TABLE) @ prl)

(W, D), e = sizes12(Size), term_error(L)
loose = loosely((n**2) ** (-5 * L / 2))
values = {C_width: WIDTH12, C_depth: DEPTH12, C_depth2: DEPTH12_LOGS}
values |= {C_error: shared.error_constant, C_rate: shared.rate_constant}

check_instances(lemma12, f_NN, sizes12, e)
construction = tuned(f_NN, shared_factors)


@lemma12.proof(constants=values | {N_0: least_N, L_0: 1})
def _(p: Proof) -> None:
    p.use(shared.inhabited)
    shared.bound_the_degrees(p)
    tunable = [nubar, q, P, n]
    with p.block(tunable, [nubar >= 1, q >= 2, P >= 1, n >= 1, large_n, *root]):
        p.have(And(H >= 1, q**H >= Q(7, 2)), by=[q ** (4 * nubar / log2(q)) <= q**H, 16**nubar >= 16])
        built = step_two(p, *step_one(p))
    shared.restrict_the_choices(p, "ν̄ < 5·L·log₂N/(8d)", "ν̄ = L·log₂N")
    shared.conclude(p, built, tunable, (W, D, total_error(e)), bounds(*values.values()), fits12)


def step_one(p: Proof) -> tuple[Fact, Fact]:
    """The size of f^(prl-Lgd), and the error for each ν."""
    p.typo(
        "step 1", "f^(prl-Lgd) has dν̄ + 1 outputs, and is then used with dν̄.", "The last output, 1, is a bias of H_ν."
    )
    with p.block([], []):
        p.use(lemma11, "step 1", nu=nubar, N=n)
        p.have(nubar <= 2**K_nu)
        p.have(If(depth(univariate) >= 1, width(univariate), 2 * output_count(univariate)) <= 2**K_nu * 10 * n + 2)
        small = p.have(And(width(prl) <= prl_width, depth(prl) <= prl_depth), by=unfold(prl))
        p.step("width and depth of f^(prl-Lgd)", And(width(prl) <= prl_width + 1, depth(prl) <= prl_depth))

    with p.block([mu, x], [multi_index(d, mu), Sum(1, d, mu) <= nubar, in_cube(d, x)]):
        factors, target = named("f", pick(listed)), multivariate(d, mu, x)
        with p.given(i, between(1, i, d), mu[i] <= 0):
            p.step("(39)", Eq(factors[i], 1))
        use_product(p, "(40)", d, nubar, q, n)
        p.step("(41)", Eq(one_term(mu)(listed), mtp(factors)), by=unfold(picked))
        p.finding(
            "gap",
            "(44), line 2",
            "The step needs 16^νᵢ in the error of output νᵢ, and Lemma 11 gives only 16^ν̄.",
            by_component,
            "The first νᵢ outputs are those of Lemma 11's network for νᵢ, so the smaller bound holds.",
        )
        with p.given(i, between(1, i, d)):
            p.use(one_factor)
        p.use(margin)
        product_steps(p, 42, d=d, nu=mu, x=x, y=factors, nubar=nubar, q=q, N=n, delta=n ** (-5 * L))
        error, first = abs(mtp(factors) - target), 96 * (n**2) ** (-d * K * H)
        p.step("(47)", error <= first + Q(15, 2) * d * 16 ** (d * nubar) * (n**2) ** (-5 * L / 2))
        with p.given(d <= 1):
            p.use(exact_for_one, D=q, H=H, N=n)
            p.have(error <= factors_error(L), by=abs(mtp(factors) - Product(1, d, factors)) <= 0)
        p.use(shared.either_way, e=error, C=factors_error(L))
        return small, p.have(abs(target - one_term(mu)(listed)) <= e, by=unfold(picked))


def step_two(p: Proof, small: Fact, close: Fact) -> Fact:
    """The network, and its error."""
    p.typo("step 2", "The text twice cites “(2.5)”.", "It means (41).")
    p.typo("Figure 4", "The text assumes that p is divisible by |Λ_ε|.", "It means that |Λ_ε| is divisible by p.")
    p.typo("after (48), definition of φ(i + 1)", "The running sum has f^(Lgd).", "It is f^(d-Lgd).")
    p.typo("definition of l", "The last coefficient has the index |Λ_ε ∖ {0}|.", "It is |Λ_ε|.")
    p.use(comparable)
    with p.block([], []):
        p.use(lemma7, D=q, H=H, N=n)
        with p.block([j], [between(1, j, Size)]):
            network = one_term(nu(j))
            each_small = p.have(And(width(network) <= mtp_width, depth(network) <= mtp_depth), by=unfold(picked))
        p.have(mtp_width >= 2, by=2**K >= 1)
        summed = squash(p, "(48)", each_small, W=mtp_width, D=mtp_depth, **terms)
        sized = p.step("width and depth of f_NN", And(width(f_NN) <= W, depth(f_NN) <= D), by=small)

    shared.constant_at_one(p, "second term, line 2, at d = 1")
    not_exact = Repair(
        "Sum over all of Λ_ε. Lemma 3 bounds that sum too.",
        summary="The sum drops ν = 0, whose term here passes through the multiplier and is not exact.",
        near={d: 2, rho: lambda i: 2, M: 1, lam: 0, N: 256, L: 1, nubar: 1, q: 3, P: 1, n: 16},
    )
    p.step("second term, line 2, at ν = 0", Eq(mtp(Lambda(lambda i: 1)), 1), repair=not_exact)
    weaker = shared.loosen(p, e, loose)
    with p.given(x, in_cube(d, x)):
        approximants = Lambda(lambda j: one_term(nu(j))(listed))
        total = Sum(1, Size, lambda j: l[j] * approximants[j])
        p.step("definition of f_NN", Eq(f_NN(x), total), by=summed[2](as_list(prl(x))))
        with p.given(j, between(1, j, Size)):
            p.use(degree_at_most)
            p.have(abs(exact[j] - approximants[j]) <= e, by=close(nu(j), x))
        p.have(between(0, e, loose), by=weaker)
        last_estimate(p, f_NN(x), approximants, 1, e, loose)
    return p.use(by_network, by=sized, f_NN=f_NN, W=W, D=D, E=total_error(e))
