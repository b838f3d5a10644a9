"""A step is false only at a witness that can meet every condition in force, computable or not."""

import pytest

from proofcheck.language import *

n, k = integers("n k")
(x,) = reals("x")
(f,) = vectors("f")
has_degree = notion("has_degree", function(REAL, VECTOR, BOOL))
smooth = notion("smooth", function(VECTOR, BOOL))
from_two = 2 * n <= n**2  # false at n = 1


def replayed(script, *given):
    """The status of each printed step, and the findings."""
    statement = Statement("A", [n, f], [n >= 1, *given], n >= 0)
    statement.proof(script)
    judgement = statement.judgement()
    places = [step.where for step in statement.replay[0].steps]
    return dict(zip(places, judgement.steps, strict=True)), judgement.findings


def test_a_notion_may_restrict_the_step_through_a_variable_that_it_does_not_involve():
    step = lambda p: p.step("(1)", from_two)
    assert replayed(step, has_degree(n, f)) == ({"(1)": "open"}, ())
    assert replayed(step, f[1] <= n, smooth(f)) == ({"(1)": "open"}, ())


def test_a_notion_about_other_things_does_not_hide_a_false_step():
    assert replayed(lambda p: p.step("(1)", from_two), smooth(f))[0] == {"(1)": "false"}


def test_a_supposition_about_other_things_may_be_absurd():
    def script(p):
        with p.given(Not(smooth(Lambda(lambda i: f[i] + 1)))):
            p.step("(1)", from_two)

    assert replayed(script, smooth(f))[0] == {"(1)": "open"}


def test_a_condition_that_can_always_be_met_is_left_out_and_the_finding_says_why():
    members = Statement("Members", [n], [n >= 1], Exists(f, has_degree(n, f)), source="a book")
    steps, (finding,) = replayed(lambda p: (p.use(members), p.step("(1)", from_two)), has_degree(n, f))
    assert (steps, finding.witness["n"], finding.assumes) == ({"(1)": "false"}, "1", ("members",))


def test_a_condition_does_not_vouch_for_itself():
    script = lambda p: (p.exhibit(Exists(f, has_degree(n, f)), f), p.step("(1)", from_two))
    assert replayed(script, has_degree(n, f))[0] == {"(1)": "open"}


def inductively(claim, *steps):
    def script(p):
        with p.induction(k, claim, 1) as induction:
            with induction.base("base"):
                pass
            with induction.step():
                for number, (step, repair) in enumerate(steps, 1):
                    p.step(f"({number})", step, repair=repair)

    return replayed(script)[0]


@pytest.mark.parametrize("claim", [k >= 3, ForAll(x, x <= 3, x <= k)])
def test_a_step_that_follows_from_a_false_induction_hypothesis_is_not_false(claim):
    steps = inductively(claim, (k >= 4, Repair("none is needed", k >= 4)))
    assert steps["base"] == "false" and steps["(1)"] != "false"


@pytest.mark.parametrize("repair", [None, Repair("it is 2", k >= 2)])
def test_a_false_step_is_found_under_a_hypothesis_that_cannot_be_evaluated(repair):
    assert inductively(ForAll(x, x <= 1, x <= k), (k <= 4, repair)) == {"base": "proved", "(1)": "false"}


def test_several_false_steps_are_found_under_a_hypothesis_that_can_be_evaluated():
    steps = inductively(k >= 1, (k >= 3, None), (k <= 4, None))
    assert steps == {"base": "proved", "(1)": "false", "(2)": "false"}
