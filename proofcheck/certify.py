"""A certified enclosure of any network's error against the user's own targets."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike, fspath
from typing import Any, Literal, TypeAlias

from flint import arb, fmpq

from .formats.evidence import Evidence, require_variables, write_evidence
from .formats.network_file import load_network
from .formats.rationals import fraction
from .formats.typed import to_box, to_function, to_rational
from .kernel.errors import InputError, Undecided
from .kernel.networks import Box, Network, evaluate
from .kernel.networks.bounds import closed_forms
from .kernel.networks.cells import MAX_INPUTS
from .kernel.networks.enclosures import Enclosure
from .kernel.networks.subdivision import Cuts
from .kernel.networks.tangents import polynomial
from .kernel.terms import Term
from .search.enclosure import TIGHT, enclose_error
from .search.subdivision import subdivide

SECONDS = 30.0
GRACE = 2.0  # seconds of CPU that the search for structure gets on any budget, since half of it is worth nothing
EXACT = 1 + fmpq(1, 2**40)  # in one input, where an irrational error cannot be met exactly
NEAR = 2  # subdivision rarely improves a deep network's bound that is this close, and gets a tenth of the time
FINE = 2**48  # and none if the outputs vary by this many times the error
SHALLOW = 8  # layers: such a network may have few enough pieces to visit
SMALL = 2000  # neurons: such a network is within the limits of subdivision
PAUSE = 0.1  # seconds between reports of progress

Progress: TypeAlias = Callable[[Fraction, Fraction, int], None]  # lower, upper, and the number of cells


@dataclass(frozen=True)
class Certification:
    """lower ≤ the error at the point `at` ≤ the largest error over the domain and the outputs ≤ upper."""

    claim: Evidence  # the network, targets, box and enclosure, in the kernel's types
    bound: Fraction | None = None

    # fmt: off
    @property
    def width(self) -> int: return self.claim.network.width
    @property
    def depth(self) -> int: return self.claim.network.depth
    @property
    def neurons(self) -> int: return self.claim.network.neurons
    @property
    def lower(self) -> Fraction: return fraction(self.claim.error.lower)
    @property
    def upper(self) -> Fraction: return fraction(self.claim.error.upper)
    @property
    def at(self) -> tuple[Fraction, ...]: return tuple(map(fraction, self.claim.error.at))
    # fmt: on

    @property
    def method(self) -> Literal["structure", "subdivision"]:
        """Where the upper bound comes from."""
        return "structure" if self.claim.cuts is None else "subdivision"

    @property
    def verdict(self) -> Literal["proved", "refuted", "undecided"] | None:
        """On "the error is at most `bound`", if one was given."""
        if self.bound is None:
            return None
        return "proved" if self.upper <= self.bound else "refuted" if self.lower > self.bound else "undecided"

    @property
    def evidence(self) -> dict[str, Any]:
        """Plain JSON data, which `formats.evidence.check_evidence` checks again with no search."""
        return write_evidence(self.claim)

    def __repr__(self) -> str:
        lower, upper = (arb(x).str(4, radius=False) for x in self.claim.error[:2])
        return f"<error from {lower} to {upper}, by {self.method}{f': {self.verdict}' if self.verdict else ''}>"


def certify(
    network: Network | str | PathLike[str],
    targets: object,
    domain: object = None,
    bound: object = None,
    seconds: float = SECONDS,
    progress: Progress | None = None,
) -> Certification:
    """Enclose sup |network − target| over the domain, with one target for each output.

    Work ends when the enclosure is tight or, given a `bound`, as soon as it lies on one side of it. It
    also ends after `seconds`, with the best enclosure so far.
    """
    if not isinstance(seconds, int | float) or not seconds >= 0:
        raise InputError("the time budget must be a number of seconds, zero or more")
    limit = None if bound is None else to_rational(bound)
    if limit is not None and limit < 0:
        raise InputError("the bound is negative, and an error never is")
    if not isinstance(network, Network | str | PathLike):
        raise InputError(f"expected a network or the path of its file, and got a {type(network).__name__}")
    net = network if isinstance(network, Network) else load_network(fspath(network))
    terms = tuple(map(to_function, targets if isinstance(targets, list | tuple) else [targets]))
    if len(terms) != net.outputs:
        outputs = f"{net.outputs} output{'s' * (net.outputs != 1)}"
        raise InputError(f"the network has {outputs} and needs one target for each, not {len(terms)}")
    require_variables(terms, net.inputs)
    box = to_box(domain, net.inputs)
    claim = Evidence(net, terms, box, *_enclose(net, terms, box, limit, seconds, progress))
    return Certification(claim, None if limit is None else fraction(limit))


def _enclose(
    net: Network, targets: tuple[Term, ...], box: Box, bound: fmpq | None, seconds: float, progress: Progress | None
) -> tuple[Enclosure, Cuts | None]:
    """By the network's structure, and then by subdivision if that leaves the question open."""
    start, spent, reported = time.monotonic(), time.process_time(), -math.inf

    def enough(lower: fmpq, upper: fmpq, cells: int) -> bool:
        nonlocal reported
        elapsed = time.monotonic() - start
        if progress and elapsed > reported + PAUSE:
            reported = elapsed
            progress(fraction(lower), fraction(upper), cells)
        if bound is not None:
            return not lower <= bound < upper
        exactness_is_cheap = net.inputs == 1 and elapsed < seconds / 10 and (cells > 0 or net.depth <= SHALLOW)
        return upper <= (EXACT if exactness_is_cheap else TIGHT) * lower

    def tick() -> None:
        if time.monotonic() > start + seconds and time.process_time() > spent + GRACE:
            raise Undecided("the time ran out before the network's structure was found")

    try:
        known = enclose_error(net, targets, box, bound, tick) if _worth_analysing(net, targets, box, tick) else None
    except (InputError, Undecided):  # subdivision can take a target with a kink, and says where one is undefined
        if net.inputs > MAX_INPUTS:
            raise
        known = None
    if known is None:
        return subdivide(net, targets, box, None, enough, start + seconds)
    if not enough(known.lower, known.upper, 0):
        near = bound is None and net.depth > SHALLOW and known.upper <= NEAR * known.lower
        if near and _has_countless_pieces(net, box, known):
            return known, None
        with suppress(InputError):  # the network is past the limits of subdivision
            return subdivide(net, targets, box, known, enough, start + (seconds / 10 if near else seconds))
    return known, None


def _has_countless_pieces(net: Network, box: Box, error: Enclosure) -> bool:
    """A curve that is followed to a share ε of its height takes about 1/√ε pieces."""
    values = zip(evaluate(net, error.at), evaluate(net, [(2 * lo + 3 * hi) / 5 for lo, hi in box]), strict=True)
    return any(abs(y - z) > FINE * error.upper for y, z in values)


def _worth_analysing(net: Network, targets: tuple[Term, ...], box: Box, tick: Callable[[], None]) -> bool:
    """A polynomial for an analytic target can be dear, and is no use if the network is far from every polynomial."""
    if net.inputs > MAX_INPUTS or net.neurons > SMALL or all(polynomial(f, net.inputs) is not None for f in targets):
        return True
    return all(32 * y.model.error <= y.hi - y.lo for y in closed_forms(net, box, tick))
