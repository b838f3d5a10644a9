"""Proving 1.01 times the true error from flat weights. Each tool climbs a ladder of sizes until a run passes the cap.

Every run is a forked process that starts from the same list of weights, with imports done. Ours is the median of 5.
A fresh fork spends milliseconds copying pages, so ours first proves another claim, and then empties every cache.
"""

import gc
import importlib
import statistics
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial

from flint import fmpq

from proofcheck.certify import certify
from proofcheck.kernel.networks import from_layers

from .harness import Table, capped
from .networks import EIGHTH_POWER, PRODUCT, SQUARE, Layers, Problem, square

RUNGS = (2, 4, 6, 8, 10, 12, 14, 16, 20, 24, 32, 64)
PEERS = {"enumeration of pieces": "enumeration", "z3": "smt", "mpmath.iv bisection": "intervals"}


def run(cap: float) -> Iterator[Table]:
    for problem in (SQUARE, PRODUCT, EIGHTH_POWER):
        _prove(problem, problem.build(3), fmpq(1))  # so that imports are not timed
        rows: list[list[object]] = []
        for name, module in PEERS.items():
            try:
                peer = importlib.import_module(f"benchmarks.peers.{module}")
            except ImportError:
                rows.append([name, "skipped", "", "", ""])
                continue
            if best := _climb(problem, peer.prove, cap):
                ours = _our_seconds(problem, best[0], cap)
                rows.append([name, *best, ours or "not proved", best[1] / ours if ours else ""])
            else:
                rows.append([name, "none", "", "", ""])
        rows += [["proofcheck alone", s, "", _our_seconds(problem, s, cap) or "not proved", ""] for s in (64, 600)]
        title = f"Proving 1.01× the error of {problem.name}, within {cap:g} CPU seconds a run"
        yield Table(title, ["peer", "largest s", "peer (s)", "proofcheck (s)", "ratio"], rows)


@cache
def _bound(problem: Problem, s: int) -> fmpq:
    """1.01 times an error that is attained at a point, and so at most 1.01 times the true one."""
    net = lambda: from_layers(len(problem.exponents), problem.build(s))
    found = capped(lambda: certify(net(), problem.target, "0:1", seconds=100).claim.error.lower, 600)
    if found is None:
        raise RuntimeError(f"the error of {problem.name} at s={s} was not found")
    return found[1] * fmpq(101, 100)


def _climb(problem: Problem, prove: Callable[..., bool], cap: float) -> tuple[int, float] | None:
    best = None
    for s in RUNGS:
        result = capped(partial(prove, problem.build(s), problem.exponents, _bound(problem, s)), cap)
        if result is None or not result[1]:
            break
        best = s, result[0]
    return best


def _prove(problem: Problem, layers: Layers, bound: fmpq) -> bool:
    return certify(from_layers(len(problem.exponents), layers), problem.target, "0:1", bound).verdict == "proved"


def _settle() -> None:
    _prove(Problem("x^4", partial(square, times=2), (4,)), square(40, 2), fmpq(1))
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("proofcheck.kernel") else ():
            if hasattr(value, "cache_clear"):
                value.cache_clear()
    gc.collect()  # blocks and their programs are held weakly


def _our_seconds(problem: Problem, s: int, cap: float) -> float | None:
    runs = [capped(partial(_prove, problem, problem.build(s), _bound(problem, s)), cap, _settle) for _ in range(5)]
    times = [result[0] for result in runs if result and result[1]]
    return statistics.median(times) if len(times) == len(runs) else None
