"""Lemma 10: Lemma 9's networks, summed p at a time, approximate an analytic function.

The displays take √N to be an integer. Here it is n, so their N is n²; the last step takes n = ⌊√N⌋.
"""

from proofcheck.language import *

from .assembly import last_estimate as shared
from .assembly.degrees import Size, comparable, degree_at_most, j, nu, side
from .assembly.last_estimate import (
    Bounds,
    C_degree,
    exact,
    factors_error,
    l,
    last_estimate,
    loosely,
    term_error,
    total_error,
)
from .assembly.parameters import L, N, P, k, lam, least_N, n, nubar, q
from .assembly.realization import check_instances
from .assembly.sizes import (
    DEPTH10,
    WIDTH10,
    H,
    K,
    K_k,
    depth_of_a_term,
    depth_shape,
    fits10,
    layers,
    mtp_depth,
    sizes10,
    term_depth,
    term_width,
)
from .assembly.squashing import kept, squash, squashed
from .assembly.tuning import separate_terms, tuned
from .lemma9 import for_one, lemma9, multi_legendre
from .polynomials.next_power import large_enough
from .rates.approximable import approximable, by_network
from .series.analytic_class import M, d, f, in_cube, rho, standing, x
from .series.series_terms import constant_term, same_point

C_width, C_depth, C_rate = (constant(name, d, rho) for name in ("C_width", "C_depth", "C_rate"))
C_error, N_0, L_0 = constant("C_error", d, rho, M), constant("N_0", d), constant("L_0", d)


def bounds(C_width: Term, C_depth: Term, C_error: Term, C_rate: Term) -> Bounds:
    return (
        C_width * L**lam * N * log(N) ** d,
        C_depth * L ** (d - lam + 1) * (L + log(log(N))),
        C_error * N ** (-C_rate * L),
    )


lemma10 = Statement(
    "Lemma 10",
    [d, rho, M, f, lam, N, L],
    [*standing, between(0, lam, d), N >= N_0, L >= L_0],
    approximable(f, d, *bounds(C_width, C_depth, C_error, C_rate)),
    constants=[C_width, C_depth, C_error, C_rate, N_0, L_0],
    about="A network approximates an analytic function, with one subnetwork for each Legendre polynomial.",
)

# The first member of Λ_ε is 0, and its term is the constant l₀. The others have a network each.
one_term = lambda j: multi_legendre(d, nu(j), nubar, k, q, n)
later = {"G": named("f^(d-Lgd)", Lambda(lambda j: one_term(j + 1))), "l": named("l′", Lambda(lambda j: l[j + 1]))}
terms = later | {"l_0": named("l₀", l[1]), "m": d, "p": P, "J": Size - 1}
f_NN = named("f_NN", squashed(*terms.values()))

(W, D), e = sizes10(Size), term_error(layers)
loose = loosely((n**2) ** (-side / (4 * k)))
values = {C_width: WIDTH10, C_depth: DEPTH10, C_error: shared.error_constant, C_rate: shared.rate_constant}

check_instances(lemma10, f_NN, sizes10, e)
construction = tuned(f_NN, separate_terms)


@lemma10.proof(constants=values | {N_0: least_N, L_0: 1})
def _(p: Proof) -> None:
    p.use(shared.inhabited)
    shared.bound_the_degrees(p)
    tunable = [nubar, k, q, P, n]
    with p.block(tunable, [between(1, k, nubar), q >= 2, P >= 1, n >= 1, large_enough(n, layers, layers)]):
        p.use(comparable)
        weaker = shared.loosen(
            p,
            e,
            loose,
            side / (2 * k) <= layers,
            side / (2 * k) <= 5 * layers,
            n ** (-5 * layers) <= (n**2) ** (-side / (4 * k)),
        )
        small, close = each_term(p, weaker)

        with p.block([j], [between(1, j, Size - 1)]):
            shifted = p.have(fits(one_term(j + 1)), by=small(j + 1))
        p.have(And(term_width >= 2, term_depth >= 0), by=[layers >= 1, K_k >= 0, H >= 0])
        with p.block([], []):
            summed = squash(p, "(31)", shifted, W=term_width, D=term_depth, **terms)
            sized = p.step("width and depth of f_NN", And(width(f_NN) <= W, depth(f_NN) <= D))
        depth_by_size(p)

        with p.given(x, in_cube(d, x)):
            approximants = Lambda(lambda j: one_term(j)(kept(d, x)))
            summand = Lambda(lambda j: l[j] * approximants[j])
            by = summed[2](x), law("sum_shift", summand, 2, Size, 1)
            p.step("definition of f_NN", Eq(f_NN(x), l[1] + Sum(2, Size, summand)), by=by)
            p.use(constant_term)
            with p.given(j, between(2, j, Size)):
                p.use(same_point, nu=nu(j))
                p.have(abs(exact[j] - approximants[j]) <= e, by=close(j, kept(d, x)))
            p.have(between(0, e, loose), by=weaker)
            last_estimate(p, f_NN(x), approximants, 2, e, loose)
        built = p.use(by_network, by=sized, f_NN=f_NN, W=W, D=D, E=total_error(e))
    shared.restrict_the_choices(p, "k < 5·log₂N/(8d)", "k = log₂N, with ν̄ = kL", k=8)
    shared.conclude(p, built, tunable, (W, D, total_error(e)), bounds(*values.values()), fits10)


def fits(network: Term) -> Term:
    return And(width(network) <= term_width, depth(network) <= term_depth)


def each_term(p: Proof, weaker: Fact) -> tuple[Fact, Fact]:
    """Up to (30): the size and the error of Lemma 9's network, for each ν but 0."""
    with p.block([j], [between(2, j, Size)]):
        p.use(degree_at_most)
        with p.block([], []):
            approximates = p.use(lemma9, "before (30)", nu=nu(j), N=n)
            small = p.step("before (30), width and depth", fits(one_term(j)))
        with p.block([x], [in_cube(d, x)]):
            error, halved = abs(one_term(j)(x) - exact[j]), (n**2) ** (-layers / 2)
            printed = 96 * (n**2) ** (-d * K * H) + Q(15, 2) * d * 16 ** (d * nubar) * halved
            p.have(error <= lemma9.at(lemma9.error, N=n), by=approximates[2](x))
            p.step("(30), line 1", error <= printed, by=n ** (-5 * layers) <= halved)
            p.typo("(30)", "The exponent −(1/2)·⌈ν̄/k⌉ is true, but weaker than Lemma 9's.", "It is −(5/2)·⌈ν̄/k⌉.")
            shared.constant_at_one(p, "(30), line 2")
            with p.given(d <= 1):
                p.have(error <= factors_error(layers), by=p.use(for_one, nu=nu(j), N=n)[2](x))
            close = p.use(shared.either_way, e=error, C=factors_error(layers))
            p.step("(30), line 2, without the constant term", error <= loose, by=weaker)
    return small, close


def depth_by_size(p: Proof) -> None:
    """The two displays that bound the depth by |Λ_ε|."""
    C2 = constant("C₂", d, rho, value=(8 * d * K**2 + 20) * (C_degree + C_degree**2))
    C3 = constant("C₃", d, rho, value=1 + 2 * C_degree**d)
    rounds, one_round = ceil((Size - 1) / P), C2 * depth_shape(side)
    small = {d: 1, rho: lambda i: 2, M: 1, lam: 0, N: 16, L: 1, nubar: 2, k: 1, q: 2, P: 1, n: 4}
    lost = Repair("Restore it.", summary="The depth has lost the factor 5 of its second term.", kind="typo", near=small)
    with p.block([], []):
        p.use(depth_of_a_term, s=side, b=C_degree)
        p.step("before (30), the depth", term_depth <= one_round)
        p.step("after (31), the depth, line 1", Eq(term_depth, mtp_depth + layers * (K_k + layers - 1)), repair=lost)
        with p.given(P <= 2 * nubar**d):  # as in the final choice
            p.have(between(0, rounds, C3 * Size / P), by=nubar**d <= (C_degree * side) ** d)
            p.have(depth_shape(side) >= 0)
            p.chain(None, D, le(rounds * one_round), le(C3 * Size / P * one_round))
            p.step("after (31), the depth, line 2", D <= C3 * Size / P * one_round)
