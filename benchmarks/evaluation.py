"""Exact evaluation at a batch of points, against sparse evaluation in plain integers. Both take and give Fractions.

Each side prepares a network once: the peer clears denominators, and we find its squares. The rates leave that out
for both, and the last column includes it for both. Each time is the least of three, and the results must be equal.
"""

import random
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from proofcheck.api import Network, network
from proofcheck.kernel.networks import flatten, from_layers

from .harness import Table, capped
from .networks import product, unstructured
from .peers import integers

POINTS = 200
INSTANCES: list[tuple[str, dict[str, int]]] = [
    ("lemma5", {}),
    ("lemma5", {"N": 16, "L": 40, "a": -1, "b": 1}),
    ("lemma6", {"n": 4, "r": 2, "N": 2, "L": 1}),
    ("lemma6", {"n": 16, "r": 4, "N": 4, "L": 2}),
    *((f"lemma{number}", {}) for number in (7, 8, 9, 10, 11)),
]


def run(cap: float) -> Iterator[Table]:
    cases = {"unstructured": Network(from_layers(1, unstructured()))}
    for lemma, values in INSTANCES:
        name = " ".join([lemma, *(f"{key}={value}" for key, value in values.items())])
        net = cases[name] = network(lemma, values)
        if values:
            cases[f"{name}, flat"] = Network(from_layers(net.inputs, flatten(net.blocks)))
    rows = [[name, net.width, net.depth, *_compare(net, cap)] for name, net in cases.items()]
    columns = ["network", "width", "depth", "integers (points/s)", "proofcheck (points/s)", "ratio", "with preparation"]
    yield Table(f"Exact evaluation at {POINTS} points", columns, rows)


def _compare(net: Network, cap: float) -> list[object]:
    points, others = _points(net.inputs, 0), _points(net.inputs, 1)
    clear = partial(integers.clear_denominators, flatten(net.blocks))
    layers, job = clear(), partial(net.evaluate_many, points)
    warm_up = partial(Network(from_layers(2, product(3))).evaluate_many, _points(2, 0))  # a fresh fork copies pages
    clearing = _least(clear, cap, warm_up)
    peer = _least(lambda: [integers.evaluate(layers, point) for point in points], cap, warm_up)
    first, ours = _least(job, cap, warm_up), _least(job, cap, partial(net.evaluate_many, others))
    rates = [POINTS / result[0] if result else "over the cap" for result in (peer, ours)]
    if not (clearing and peer and first and ours):
        return [*rates, "", ""]
    if peer[1] != [[*y] if isinstance(y, tuple) else [y] for y in ours[1]]:
        raise RuntimeError("the two evaluations disagree")
    return [*rates, peer[0] / ours[0], (clearing[0] + peer[0]) / first[0]]


def _points(inputs: int, seed: int) -> list[list[Fraction]]:
    rng = random.Random(seed)
    return [[Fraction(rng.randint(-1009, 1009), 1009) for _ in range(inputs)] for _ in range(POINTS)]


def _least(job: Callable[[], Any], cap: float, prepare: Callable[[], Any]) -> tuple[float, Any] | None:
    return min(filter(None, [capped(job, cap, prepare) for _ in range(3)]), key=lambda run: run[0], default=None)
