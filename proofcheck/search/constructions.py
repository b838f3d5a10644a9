"""What `approx` asks of a construction. Constructions are untrusted: each network they offer is certified."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from flint import fmpq

from ..kernel.analytic import Index, chebyshev, cube, model, to_basis
from ..kernel.networks import Interval, Network, affine
from ..kernel.terms import Term, coordinates, transform


@dataclass(frozen=True)
class Request:
    """Approximate a function, which is known to be analytic on the box, within a tolerance and any budgets."""

    function: Term
    box: tuple[Interval, ...]
    tolerance: fmpq
    max_width: int | None = None
    max_depth: int | None = None

    @property
    def on_cube(self) -> Term:
        """The function, moved from the box to [-1, 1]^d."""
        ranges = zip(coordinates(len(self.box)), self.box, strict=True)
        moved = {x: x * ((hi - lo) / 2) + (hi + lo) / 2 for x, (lo, hi) in ranges if (lo, hi) != (-1, 1)}
        return transform(self.function, lambda node, _: moved.get(node))

    @property
    def to_cube(self) -> Network:
        """The affine map from the box to [-1, 1]^d. A network for `on_cube` is composed with it."""
        scales = [2 / (hi - lo) if lo < hi else fmpq() for lo, hi in self.box]
        shifts = [-scale * (lo + hi) / 2 for scale, (lo, hi) in zip(scales, self.box, strict=True)]
        return affine(len(self.box), [[pair] for pair in enumerate(scales)], shifts)

    def chebyshev(self, tolerance: fmpq) -> tuple[dict[Index, fmpq], fmpq]:
        """A Chebyshev series for `on_cube`, and a bound on its error."""
        found = model(self.on_cube, cube(len(self.box)), tolerance)
        return to_basis(found.polynomial, chebyshev), found.remainder

    def fits(self, net: Network) -> bool:
        limits = ((net.width, self.max_width), (net.depth, self.max_depth))
        return all(limit is None or size <= limit for size, limit in limits)


class Candidate(NamedTuple):
    """A network on [-1, 1]^d, and the choices behind it."""

    network: Network
    parameters: Mapping[str, object]


# Yields candidates in the order in which to try them, and none if the budgets are too small.
Construction: TypeAlias = Callable[[Request], Iterable[Candidate]]
