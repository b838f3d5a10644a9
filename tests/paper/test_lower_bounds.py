"""Lemma 13, Proposition 4 and Theorem 2: instances against independent oracles, and mutations that must fail."""

import math
from fractions import Fraction
from itertools import pairwise

import pytest
from flint import fmpq
from mutants import survives

from proofcheck.kernel import networks
from proofcheck.kernel.errors import InputError
from proofcheck.language import *
from proofcheck.lemmas.lemma13 import lemma13
from proofcheck.lemmas.pieces import linear_pieces, zigzag
from proofcheck.lemmas.proposition4 import alpha, proposition4
from proofcheck.lemmas.theorem2 import theorem2


def printed_fold(x):
    ramp = lambda t: max(t, 0)
    return 5 - Q(21, 2) * ramp(x - Q(1, 7)) + 7 * ramp(x - Q(3, 7)) - 7 * ramp(Q(5, 7) - x)


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_zigzag_is_the_map_in_the_finding_and_bends_as_often_as_counted(layers):
    grid = [Fraction(j, 7**layers) for j in range(7**layers + 1)]  # holds every knot
    values = grid
    for _ in range(layers):
        values = [printed_fold(value) for value in values]
    network = build(zigzag.zigzag(layers))
    assert (network.width, network.depth) == (3, layers)
    for x, value in zip(grid, values, strict=True):
        assert networks.evaluate(network, [term(x).data])[0] == term(value).data
    rises = [right - left for left, right in pairwise(values)]
    pieces = 1 + sum(left != right for left, right in pairwise(rises))
    assert pieces == 4**layers == lemma13.instances(L=layers).details["pieces in the unit cube"]


@pytest.mark.parametrize(("d", "N", "L"), [(1, 4, 2), (1, 7, 2), (2, 6, 1), (2, 9, 1), (2, 6, 2)])
def test_each_unit_adds_a_fold(d, N, L):
    details = lemma13.instances(d=d, N=N, L=L).details
    assert details["pieces in the unit cube"] == (N // d + 1) ** (d * L)
    assert details["width"] <= N and details["depth"] == L


def test_a_constant_serves_only_until_the_depth_overtakes_it():
    assert [lemma13.instances(L=L, C=2).holds for L in (1, 2, 3)] == [True, True, False]


def test_unit_balls():
    for d in range(1, 9):
        expected = Fraction(math.pi ** (d / 2) / math.gamma(d / 2 + 1))
        assert evaluate(abs(alpha(d) - expected) <= Q(1, 10**9))


def test_an_interval_is_a_ball():
    instance = proposition4.instances(sides=5)
    assert instance.holds and instance.details["volume of the ball"] == 5


@pytest.mark.parametrize(("N", "L"), [(1, 1), (3, 2), (6, 3)])
def test_our_network_is_as_far_from_the_parabola_as_the_bound_says(N, L):
    instance = theorem2.instances(N=N, L=L, rho=3, M=5)
    weight, network, (point,) = fmpq(9, 5), instance.problem.network, instance.enclosure.at
    bound = instance.details["lower bound, for every network"]
    assert bound == weight / (2 * (N + 1) ** (2 * L))
    assert network.width <= N and network.depth <= L
    assert instance.holds and abs(networks.evaluate(network, [point])[0] - weight * point**2) >= bound


@pytest.mark.parametrize(
    ("statement", "values", "cause"),
    [
        (lemma13, {"d": 3}, "one or two inputs"),
        (lemma13, {"N": 2}, "three units"),
        (lemma13, {"L": 50}, "limit"),
        (proposition4, {"sides": "1,0"}, "positive"),
        (theorem2, {"rho": 1}, "supposes"),
        (theorem2, {"d": 3, "rho": "2,2"}, "entries"),
        (theorem2, {"d": 4}, "at most 3"),
    ],
)
def test_bad_instances_name_their_cause(statement, values, cause):
    with pytest.raises(InputError, match=cause):
        statement.instances(**values)


def test_the_count_needs_the_extra_piece():
    m = linear_pieces
    claim = Exists(m.cell, m.partition(m.g, m.cell, m.N**m.L), m.in_order(m.cell))
    assert not survives(m.along_a_line, claim=claim)


def test_the_zigzag_has_no_more_pieces_than_it_has():
    assert not survives(zigzag.many_pieces, claim=5**zigzag.L <= zigzag.most)


@pytest.mark.parametrize("length", [2, 3])
def test_the_long_piece_is_no_longer_than_its_share(length):
    m = linear_pieces
    claim = Exists(m.s, between(-1, m.s, 1 - length / m.K), Eq(m.cell(m.s), m.cell(m.s + length / m.K)))
    assert survives(m.long_piece, claim=claim) == (length == 2)
