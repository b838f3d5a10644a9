"""The evidence for an enclosure of a network's error, as plain JSON data, and its check by the kernel."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from flint import fmpq

from ..kernel.errors import InputError
from ..kernel.networks import Interval, Layer, Network
from ..kernel.networks.blocks import from_table, to_table
from ..kernel.networks.enclosures import Enclosure, check_enclosure
from ..kernel.networks.subdivision import Cuts, check_subdivision
from ..kernel.sorts import REAL
from ..kernel.terms import Term, coordinates
from .network_file import read_layer, read_natural, write_layer
from .rationals import read_rational
from .term_table import TermWriter, read_terms, term_at


class Evidence(NamedTuple):
    """The claim that `error` encloses sup |network − targets| over the box."""

    network: Network
    targets: tuple[Term, ...]
    box: tuple[Interval, ...]
    error: Enclosure
    cuts: Cuts | None = None  # None if the upper bound comes from the network's structure


def write_evidence(evidence: Evidence) -> dict[str, Any]:
    network, targets, box, error, cuts = evidence
    terms = TermWriter()
    return {
        "blocks": write_blocks(network),
        "targets": [terms.index(target) for target in targets],
        "terms": terms.rows,
        "box": [_texts(ends) for ends in box],
        "lower": str(error.lower),
        "upper": str(error.upper),
        "at": _texts(error.at),
        "tolerance": str(error.tolerance),
        "cuts": None if cuts is None else [[leaf, _texts(form)] for leaf, form in cuts],
    }


def check_evidence(data: Any) -> Evidence:
    """Read evidence, and have the kernel derive both bounds again. A `Refusal` says that they do not follow."""
    evidence = network, targets, box, error, cuts = _read(data)
    if cuts is None:
        check_enclosure(network, targets, box, error)
    else:
        check_subdivision(network, targets, box, error, cuts)
    return evidence


def require_variables(targets: Sequence[Term], inputs: int) -> None:
    """Targets are numbers that depend on a network's inputs alone."""
    allowed = coordinates(inputs)
    for target in targets:
        if target.sort != REAL or target.loose:
            raise InputError("a target must be a real-valued expression")
        if extra := sorted(variable.data[0] for variable in target.free.difference(allowed)):
            name = extra[0] + {"x2": " (y)", "x3": " (z)"}.get(extra[0], "")
            known = "one input, x1 (x)" if inputs == 1 else f"{inputs} inputs, x1 to x{inputs}"
            raise InputError(f"a target uses the variable {name}, but the network has {known}")


def _read(data: Any) -> Evidence:
    if not isinstance(data, dict):
        raise InputError("the evidence for an error bound is not a JSON object")
    network, terms = read_blocks(data.get("blocks")), read_terms(data.get("terms"))
    targets = tuple(term_at(terms, index) for index in _list(data.get("targets"), "targets"))
    ranges = [_numbers(ends, "a range", 2) for ends in _list(data.get("box"), "box", network.inputs)]
    require_variables(targets, network.inputs)
    lower, upper, tolerance = (read_rational(data.get(key)) for key in ("lower", "upper", "tolerance"))
    if tolerance < 0:
        raise InputError("in the evidence, the tolerance is negative")
    error = Enclosure(lower, upper, _numbers(data.get("at"), "at"), tolerance)
    cuts = None
    if data.get("cuts") is not None:
        pairs = [_list(cut, "a cut", 2) for cut in _list(data["cuts"], "cuts")]
        cuts = [(read_natural(leaf, "the cell of a cut"), _numbers(form, "a hyperplane")) for leaf, form in pairs]
    return Evidence(network, targets, tuple((start, end) for start, end in ranges), error, cuts)


def write_blocks(net: Network) -> list[list[Any]]:
    """Each distinct block once. An entry names its parts by position, and the last entry is the network."""
    return [[kind, size, write_layer(Layer(*layer))] if layer else [kind, size] for kind, size, *layer in to_table(net)]


def read_blocks(entries: Any) -> Network:
    if not _list(entries, "blocks"):
        raise InputError("the evidence has no network")
    return from_table(_read_block(entry, position) for position, entry in enumerate(entries))


def _read_block(entry: Any, position: int) -> tuple[Any, ...]:
    match entry:
        case ["affine", inputs, {"rows": [], "bias": []}]:  # what feeds a constant branch has no outputs
            return "affine", read_natural(inputs, "the inputs of a block"), (), ()
        case ["affine", inputs, layer]:
            columns = read_natural(inputs, "the inputs of a block")
            return "affine", columns, *read_layer(layer, columns)
        case ["relu", units]:
            return "relu", read_natural(units, "the units of a block")
        case ["compose" | "stack" as kind, list(parts)] if all(type(p) is int and 0 <= p < position for p in parts):
            return kind, parts
    raise InputError(f"block {position} is not an affine map, a ReLU, or a composition or stack of earlier blocks")


def _list(value: Any, what: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or length not in (None, len(value)):
        raise InputError(f"in the evidence, {what} must be a list" + (f" of length {length}" if length else ""))
    return value


def _numbers(value: Any, what: str, length: int | None = None) -> tuple[fmpq, ...]:
    return tuple(map(read_rational, _list(value, what, length)))


def _texts(numbers: Sequence[fmpq]) -> list[str]:
    return [*map(str, numbers)]
