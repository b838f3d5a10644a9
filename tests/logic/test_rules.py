"""Each rule gives what it should, and refuses what it must."""

import pickle

import pytest

from proofcheck.kernel.errors import InputError, Refusal
from proofcheck.kernel.logic import rules
from proofcheck.kernel.logic.algebra import algebra
from proofcheck.kernel.logic.axioms import axioms
from proofcheck.kernel.logic.reduction import INDEX, plain
from proofcheck.kernel.logic.rules import Theorem, assume
from proofcheck.language import *

x, y = reals("x y")
n, m = integers("n m")
one = term(1)
positive_x = assume(x > 0)

REFUSED = {
    "assume": [lambda: assume(x), lambda: assume(INDEX <= 0), lambda: assume(True)],
    "discharge": [
        lambda: rules.discharge(x, positive_x),
        lambda: rules.discharge(x > 0, 0.5),
        lambda: rules.discharge((), rules.tautology(Or(FALSE, FALSE), (assume(FALSE),))),
        lambda: rules.discharge("", rules.tautology(Or(FALSE, FALSE), (assume(FALSE),))),
    ],
    "tautology": [
        lambda: rules.tautology(FALSE, ()),
        lambda: rules.tautology(x > 0, (assume(Or(x > 0, y > 0)),)),
        lambda: rules.tautology(x > 0, (assume(Implies(x > 0, y > 0)), assume(y > 0))),
        lambda: rules.tautology(x >= 0, (positive_x,)),
        lambda: rules.tautology(x > 0, [positive_x]),
    ],
    "generalize": [lambda: rules.generalize(x, positive_x), lambda: rules.generalize(notion("c", REAL), positive_x)],
    "specialize": [
        lambda: rules.specialize(assume(Exists(x, x > 0)), y),
        lambda: rules.specialize(assume(ForAll(x, x > 0)), x > 0),
    ],
    "exhibit": [lambda: rules.exhibit(ForAll(x, x > 0), one)],
    "choose": [lambda: rules.choose(assume(ForAll(x, x > 0)))],
    "rewrite": [
        lambda: rules.rewrite(assume(x <= y), Lambda(lambda t: t > 0), positive_x),
        lambda: rules.rewrite(assume(Eq(y, x)), Lambda(lambda t: t > 0), positive_x),
    ],
    "axiom": [lambda: rules.axiom("everything")],
    "meaning": [lambda: rules.meaning(x + 1)],
    "integral": [lambda: rules.integral(x), lambda: rules.integral(2**n), lambda: rules.integral(n / 2)],
    "compute": [
        lambda: rules.compute(one < 1),
        lambda: rules.compute(x <= x),
        lambda: rules.compute(one / 0 >= 0),
        lambda: rules.compute(Not(log(-1) >= 0)),
        lambda: rules.compute(ForAll(n, n * n >= 0)),
        lambda: rules.compute(exp(Q(1, 2**9000)) <= 1),
        lambda: rules.compute(term(2) ** term(2) ** 40 > 0),
        lambda: rules.compute(notion("c", REAL) >= 0),
    ],
    "identity": [
        lambda: rules.identity(x / x, one, ()),
        lambda: rules.identity(exp(log(x)), x, ()),
        lambda: rules.identity(sqrt(x**2), x, ()),
        lambda: rules.identity(log(x * y), log(x) + log(y), (assume(x * y > 0),)),
        lambda: rules.identity(x ** (n + m), x**n * x**m, ()),
        lambda: rules.identity(x / x, one, (assume(x >= 0),)),
        lambda: rules.identity(ceil(x), x, ()),
        lambda: rules.identity(Sum(1, n, lambda j: j * j), Sum(1, n, lambda j: j) ** 2, ()),
    ],
    "arithmetic": [
        lambda: rules.arithmetic(FALSE, (), ()),
        lambda: rules.arithmetic(x > 0, ((one, ("denial",)), (one, (assume(x >= 0),))), ()),
        lambda: rules.arithmetic(x <= 0, ((one, ("denial",)), (-one, (positive_x,))), ()),
        lambda: rules.arithmetic(x * y >= 0, ((one, ("denial",)), (y, (positive_x,))), ()),
        lambda: rules.arithmetic(x * y**2 > 0, ((one, ("denial",)), (y**2, (positive_x,))), ()),
        lambda: rules.arithmetic(x >= 1, ((one, ("denial",)), (one, (positive_x,))), ()),
        lambda: rules.arithmetic(Eq(x, 0), ((one, ("denial",)),), ()),
        lambda: rules.arithmetic(FALSE, ((term(0), ()),), ()),
    ],
}


def test_every_rule_has_refusals():
    assert REFUSED.keys() == rules.RULES.keys()


@pytest.mark.parametrize("rule, index", [(rule, i) for rule, attempts in REFUSED.items() for i in range(len(attempts))])
def test_refuses(rule, index):
    with pytest.raises((Refusal, InputError)):
        REFUSED[rule][index]()


def test_theorems_cannot_be_forged_or_changed():
    with pytest.raises(Refusal):
        Theorem(FALSE)
    with pytest.raises(AttributeError):
        positive_x.hypotheses = frozenset()


def test_the_search_cannot_change_what_the_rules_remember():
    for shared, key in (algebra(()).poly(one), ()), (algebra(()).logarithm(one), ()), (axioms(), "square"):
        with pytest.raises(TypeError):
            shared[key] = FALSE
    with pytest.raises(Refusal):
        rules.identity(one, term(0), ())


def test_a_port_must_have_a_sort():
    with pytest.raises(InputError):
        variable("g", ("net", ((*VECTOR, "more"),), (REAL,)))


def test_hypotheses_are_kept_until_discharged():
    both = rules.tautology(And(x > 0, y > 0), (positive_x, assume(y > 0)))
    assert both.hypotheses == {x > 0, y > 0}
    assert rules.discharge(x > 0, both).hypotheses == {y > 0}
    assert rules.identity(x / x, one, (positive_x,)).hypotheses == {x > 0}
    assert rules.arithmetic(x >= 0, ((one, ("denial",)), (one, (positive_x,))), ()).hypotheses == {x > 0}


def test_integer_quantifiers_keep_their_range():
    whole = assume(ForAll(n, n * n >= n))
    assert rules.specialize(whole, m).claim is (m * m >= m)
    assert rules.specialize(whole, x).claim is Implies(Integer(x), x * x >= x)
    assert rules.exhibit(Exists(n, n > 0), x).claim.args[0] is And(Integer(x), x > 0)


def test_substitution_does_not_capture():
    larger = rules.specialize(assume(ForAll(x, Exists(y, y > x))), y)
    assert larger.claim is not plain(Exists(y, y > y))
    assert y in larger.claim.free


def test_a_choice_depends_on_the_variables_of_its_claim():
    assert x in rules.chosen(plain(Exists(y, y > x))).free


def test_choice_between_values():
    assert rules.meaning(If(x > 0, x, y)).claim.args[1] is Implies(Not(x > 0), Eq(If(x > 0, x, y), y))


def test_claims_have_no_python_truth_value():
    with pytest.raises(InputError):
        2 <= n <= m  # noqa: B015
    with pytest.raises(InputError):
        And(n == m, n > 0)
    with pytest.raises(InputError):
        x + 1.1


def test_definitions_and_constants_are_closed():
    with pytest.raises(InputError, match="may not depend on y"):
        define("f", [x], x + y)
    with pytest.raises(InputError, match="may not depend on y"):
        constant("C", x, value=x + y)


def test_terms_pickle_to_themselves():
    claim = ForAll(n, Sum(1, n, lambda j: x**j) >= Q(1, 3))
    assert pickle.loads(pickle.dumps(claim)) is claim
