"""Parameters that are each within their limit can together ask for a network that takes hours to certify."""

from ..kernel.errors import InputError
from ..kernel.networks import scalars

MAX_STEPS = 1 << 17  # of a sum or a recursion that computes a weight or a size
MAX_UNITS = 1 << 14  # copies in one `each`, or wires in one sum
MAX_BITS = scalars.MAX_BITS // 2  # the certifier squares such numbers
MAX_WORK = 20_000_000  # under a minute


def require_short(steps: int) -> None:
    _require(steps, MAX_STEPS, "its construction has a sum or a recursion of {:,} steps")


def require_affordable(units: int, repeats: int, depth: int) -> None:
    """A layer of this many units is repeated this many times, in a network of this depth.

    Each repeat may multiply the number of linear pieces by `units`, which makes the exact numbers longer.
    The estimate of work is fitted to timings: a repeat is analysed once, and evaluated wherever it recurs.
    """
    _require(units, MAX_UNITS, "one block has {:,} units side by side")
    cause = f"a layer of {units:,} units is repeated {repeats:,} times"
    if depth != repeats:  # otherwise no later layer squares the result
        _require(2 * repeats * (units - 1).bit_length(), MAX_BITS, cause + ", which needs numbers of {:,} bits")
    cause += f", within a depth of {depth:,}" if depth > repeats else ""
    _require((10 * repeats + depth) * (units + 24), MAX_WORK, cause + ", which takes about {:,} steps to certify")


def _require(amount: int, limit: int, cause: str) -> None:
    if amount > limit:
        raise InputError(
            f"together, the parameters make the network too large: {cause.format(amount)}, and the limit is {limit:,}"
        )
