"""Lemma 5: three sawtooth squares multiply two numbers. The paper only cites it; here it is proved."""

from proofcheck.language import *

from .products.sawtooth import square, squaring

N, L, n = integers("N L n")
a, b, x, y, c, e = reals("a b x y c e")

# The least k with N ≤ k·2^k, by counting up in about log₂N steps. Each layer folds its input 2^k times.
counting = named("counting", recursion(1, lambda n, k: If(N <= k * 2**k, k, k + 1)))
steps = ceil(log2(N))
k = define("k", [N], counting(steps))
S = square(2 ** k(N), L)
unit = lambda x: (x - a) / (b - a)
multiplier = define(
    "mtp",
    [N, L, a, b],
    affine(lambda xy, xx, yy, total: 2 * (b - a) ** 2 * (xy - xx - yy) + a * total + a**2)
    @ parallel(
        feed(S, lambda x, y: (unit(x) + unit(y)) / 2),
        feed(S, lambda x, y: unit(x) / 2),
        feed(S, lambda x, y: unit(y) / 2),
        feed(relu, lambda x, y: x + y - 2 * a),
    ),
)

lemma5 = Approximation(
    "Lemma 5",
    [N, L, a, b],
    given=[N >= 1, L >= 1, a < b],
    network=multiplier(N, L, a, b),
    inputs=[x, y],
    domain=(a, b),
    target=x * y,
    width=10 * N,
    depth=L,
    error=6 * (b - a) ** 2 * N**-L,
    source="[29], Lemma 4.2",
    about="A network multiplies two numbers.",
)
lemma5.check_instances(
    [{"N": 4, "L": 5, "a": "-1.1", "b": "1.1"}, {"N": 1, "L": 1, "a": 0, "b": 1}], limits={"N": 100_000, "L": 16_000}
)

moderate = lambda k: And(Integer(k), k >= 1, k <= 2**k, 2**k <= 2 * N)
enough = lambda k: N <= k * 2**k
folds = Statement("The number of folds", [N], [N >= 1], And(moderate(k(N)), enough(k(N))), id="lemma5.folds")


@folds.proof(by=unfold(k))
def _(p: Proof) -> None:
    before = counting(n - 1)
    with p.induction(n, And(moderate(counting(n)), Or(enough(counting(n)), counting(n) >= n)), 0) as induction:
        with induction.base():
            pass
        with induction.step(by=cases(enough(before), Not(enough(before)))):
            for condition, value in (enough(before), before), (Not(enough(before)), before + 1):
                with p.given(condition):
                    p.have(induction.at(n), by=rewrite(p.have(Eq(counting(n), value), by=unfold(counting(n)))))
    p.have(induction.at(steps), by=induction.fact(steps))
    with p.given(counting(steps) >= steps):
        p.have(enough(counting(steps)), by=N <= 2 ** counting(steps))


true_error = lemma5.varied(
    "Lemma 5, with its network's true error", "lemma5.true-error", error=(b - a) ** 2 * 4 ** (-k(N) * L)
)


@true_error.proof
def _(p: Proof) -> None:
    p.use(folds)
    p.use(squaring, m=2 ** k(N))
    with p.given(c, e, c > 0, between(-(4 ** (-k(N) * L)) / 2, e, 4 ** (-k(N) * L) / 2)):
        scaled = p.have(abs(2 * c * e) <= c * 4 ** (-k(N) * L))
    with p.given(x, y, *in_box([x, y], (a, b))):
        excess = lambda u: S(u) - u**2
        points = (unit(x) + unit(y)) / 2, unit(x) / 2, unit(y) / 2
        for u in points:
            p.have(between(0, excess(u), 4 ** (-k(N) * L) / 4), by=between(0, u, 1))
        combined = excess(points[0]) - excess(points[1]) - excess(points[2])
        difference = Eq(true_error.network(x, y) - x * y, 2 * (b - a) ** 2 * combined)
        p.have(
            abs(true_error.network(x, y) - x * y) <= true_error.error,
            by=[scaled((b - a) ** 2, combined), rewrite(p.have(difference, by=unfold(multiplier)))],
        )


@lemma5.proof
def _(p: Proof) -> None:
    p.use(folds)
    p.use(true_error)
    p.chain("the error bound", true_error.error, le((b - a) ** 2 * N**-L, by=N <= 4 ** k(N)), le(lemma5.error))
