import json
import pickle
import random

import pytest
from flint import fmpq
from piece_oracle import plain_value
from sawtooth_networks import lemma5, lemma6, linear, square

from proofcheck.formats.evidence import read_blocks, write_blocks
from proofcheck.kernel.errors import InputError
from proofcheck.kernel.networks import (
    affine,
    compose,
    evaluate,
    flatten,
    from_layers,
    identity,
    parallel,
    relu,
    stack,
)
from proofcheck.search.batches import evaluate_many


def rational(rng):
    return fmpq(rng.randint(-6, 6), rng.randint(1, 4))


def random_network(rng, inputs, levels):
    """A network, and the same function written directly in Python."""
    kind = rng.choice(["affine", "relu"] if not levels else ["compose", "compose", "parallel", "stack"])
    if kind == "relu":
        return relu(inputs), lambda x: [max(v, fmpq(0)) for v in x]
    if kind == "affine":
        rows = [
            [(rng.randrange(inputs), rational(rng)) for _ in range(rng.randrange(4))] for _ in range(rng.randint(1, 4))
        ]
        bias = [rational(rng) for _ in rows]
        return affine(inputs, rows, bias), lambda x: [
            sum((w * x[j] for j, w in r), b) for r, b in zip(rows, bias, strict=True)
        ]
    split = rng.randrange(1, inputs) if kind == "stack" and inputs > 1 else 0
    first, f = random_network(rng, split or inputs, levels - 1)
    second, g = random_network(rng, first.outputs if kind == "compose" else inputs - split, rng.randrange(levels))
    if kind == "compose":
        return second @ first, lambda x: g(f(x))
    if split:
        return stack(first, second), lambda x: f(x[:split]) + g(x[split:])
    return parallel(first, second), lambda x: f(x) + g(x)


@pytest.mark.parametrize("seed", range(4))
def test_sizes_and_values_agree_with_the_plain_form(seed):
    rng = random.Random(seed)
    for _ in range(60):
        net, function = random_network(rng, rng.randint(1, 3), rng.randint(1, 6))
        layers = flatten(net)
        units = [len(layer.rows) for layer in layers[:-1]]
        assert (net.width, net.depth, net.neurons) == (max(units, default=0), len(units), sum(units))
        points = [[rational(rng) for _ in range(net.inputs)] for _ in range(9)]
        expected = list(map(function, points))
        assert [evaluate(net, x) for x in points] == evaluate_many(net, points) == expected
        assert (
            [plain_value(layers, x) for x in points]
            == evaluate_many(from_layers(net.inputs, layers), points)
            == expected
        )
        assert pickle.loads(pickle.dumps(net)) is read_blocks(json.loads(json.dumps(write_blocks(net)))) is net


def test_long_numbers_come_out_exactly():
    net, points = lemma5(0, 1100, m=2), [[fmpq(1, 3), fmpq(-j, 7**j)] for j in range(9)]
    values = evaluate_many(net, points)
    assert values == [evaluate(net, x) for x in points] and values[1][0].height_bits() > 2100


FOLD = linear([2, -4, 0]) @ relu(2) @ linear([1, 0], [1, fmpq(-1, 2)])


@pytest.mark.parametrize(
    "net",
    [
        lemma5(3, 4),
        lemma5(3, 2),
        lemma5(0, 5, m=3),
        lemma6(5, 2, 1, 1),
        parallel(square(3, 4) @ linear([-1, 1]), relu(1)),
        parallel(compose(*[FOLD] * 4), relu(1) @ FOLD) @ linear([fmpq(1, 2), fmpq(1, 2)]),  # a wave, and ramps
    ],
)
@pytest.mark.parametrize("reach", [1, 3])
def test_closed_forms_give_exact_values_inside_and_outside_their_interval(net, reach):
    rng, layers = random.Random(0), flatten(net)
    points = [[fmpq(rng.randint(-n, n) * reach, n) for _ in range(net.inputs)] for n in range(1, 13)]
    expected = [plain_value(layers, x) for x in points]
    assert [evaluate(net, x) for x in points] == evaluate_many(net, points) == expected
    assert evaluate_many(from_layers(net.inputs, layers), points) == expected


def test_shared_blocks_are_written_once():
    assert len(write_blocks(lemma6(1024, 2, 2, 1))) < 100


@pytest.mark.parametrize(
    "entries",
    [
        [],
        {"relu": 1},
        [["relu", True]],
        [["relu", 10**30]],
        [["stack", [0]]],
        [["relu", 1], ["compose", [0, -1]]],
        [["relu", 1], ["stack", []]],
        [["relu", 1], ["relu", 2], ["compose", [0, 1]]],
        [["affine", -1, {"rows": [[]], "bias": ["0"]}]],
        [["affine", 1, {"rows": [[[1, "1"]]], "bias": ["0"]}]],
        [["affine", 1, {"rows": [[[0, "1/0"]]], "bias": ["0"]}]],
        [["affine", 1, {"rows": [[[0]]], "bias": ["0"]}]],
        [["affine", 1, {"rows": [[[0, "1"]]], "bias": [None]}]],
    ],
)
def test_malformed_blocks_are_refused(entries):
    with pytest.raises(InputError):
        read_blocks(entries)


def test_padding_never_widens_a_branch():
    deep, narrow = compose(*[relu(1)] * 3), affine(1, [[(0, 1)], [(0, 2)], [(0, 3)]], [0, 0, 0]) @ relu(1)
    assert stack(deep, narrow).width == 2
    assert stack(deep, affine(1, [[(0, 1)], []], [0, 5])).width == 3


def test_long_and_deeply_nested_networks_need_no_recursion():
    step = relu(1) @ affine(1, [[(0, 1)]], [1])
    long = nested = identity(1)
    for _ in range(10_000):
        long = step @ long
    for _ in range(1_200):
        nested = affine(2, [[(0, 1), (1, 1)]], [0]) @ parallel(step @ nested, affine(1, [[]], [1]))
    assert evaluate(long, [fmpq(0)]) == [10_000] and len(flatten(long)) == 10_001
    assert evaluate(nested, [fmpq(0)]) == [2_400]
    assert pickle.loads(pickle.dumps(long)) is long


def test_malformed_and_oversized_networks_are_refused():
    def doubled(join):
        net = relu(1)
        for _ in range(40):
            net = join(net, net)

    for build in [
        lambda: affine(1, [[(1, 1)]], [0]),
        lambda: affine(1, [[(-1, 1)]], [0]),
        lambda: affine(1, [[(0, 1)]], []),
        lambda: relu(0),
        lambda: relu(1) @ relu(2),
        lambda: parallel(relu(1), relu(2)),
        lambda: evaluate(relu(2), [fmpq(1)]),
        lambda: flatten(compose(*[relu(10_000)] * 1_000)),
        lambda: doubled(compose),
        lambda: doubled(stack),
        compose,
    ]:
        with pytest.raises(InputError):
            build()
