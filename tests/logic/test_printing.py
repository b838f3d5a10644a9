"""The printed text cannot be read as another term."""

import pytest

from proofcheck.kernel.printing import show, symbol_names
from proofcheck.kernel.terms import apply
from proofcheck.language import *

(C,) = reals("C")
five, zero, g = define("C", [], 5), variable("0"), variable("g", ("net", (REAL,), (REAL,)))
family, (u, v) = variable("F", function(REAL, g.sort)), vectors("u v")


@pytest.mark.parametrize(
    "claim, text",
    [
        (Exists(C, C < five), "∃C′. C′ < C"),
        (five < define("C", [], 6), "C < C′"),
        (Eq(five, define("C", [], named("five", 5))), "C = C"),
        (Eq(five, notion("C", REAL)), "C = C′"),
        (Exists(zero, Eq(zero, 1)), "∃'0'. '0' = 1"),
        (notion("1 < 2", BOOL), "'1 < 2'"),
        (notion("true", BOOL), "true′"),
        (define("exp", [C], -1)(0) < 0, "exp′(0) < 0"),
        (Exists(g, ForAll(C, Eq(g(C), C))), "∃g:network(number → number). ∀C. g(C) = C"),
        (ForAll(family, Eq(family(1)(0), 0)), "∀F:(number → network(number → number)). F(1)(0) = 0"),
        (apply("choose", over([g], g(0) < 0))(1) < 0, "choose(g:network(number → number) ↦ g(0) < 0)(1) < 0"),
        (ForAll([u, v], Eq(u, v)), "∀u:vector ∀v:vector. u = v"),
        (five < define("\N{CYRILLIC CAPITAL LETTER ES}", [], 6), r"C < '\u0421'"),
        (five < define("C\N{HANGUL FILLER}", [], 6), r"C < 'C\u3164'"),
        (Eq(define("½", [], 1), 1), r"'\xbd' = 1"),
        (define("π²", [], -1) < 0, "'π²' < 0"),
        (notion("ρ_min₁", REAL) > 0, "0 < ρ_min₁"),
        (Eq(Peak(1, 3, lambda j: -1), 0), "max₊[j=1..3](−1) = 0"),
    ],
)
def test_literal_text(claim, text):
    assert show(claim, symbol_names([claim])) == text


def test_a_bound_variable_does_not_take_the_name_of_a_label():
    assert show(Exists(C, C < named("C", 5))) == "∃C′. C′ < C"
