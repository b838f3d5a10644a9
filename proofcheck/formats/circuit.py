"""A graph of ReLU units with any wiring, and its arrangement into plain layers."""

from collections.abc import Iterable
from typing import TypeAlias

from flint import fmpq

from ..kernel.errors import InputError
from ..kernel.networks.blocks import ONE, ZERO, Layer, sparse

MAX_WORK = 10**7  # operations on weights, in building one circuit; a dense layer takes about three for each

Form: TypeAlias = dict[int, fmpq]  # an affine form: the weight of each wire, never changed once built
_CONSTANT = -1  # the wire that always holds 1


class Circuit:
    """Its wires are numbered: first the inputs, then one for each unit."""

    def __init__(self) -> None:
        self.inputs = 0
        self._units: list[Form] = []  # what each wire reads
        self._depths: list[int] = []
        self._work = 0

    @staticmethod
    def constant(value: fmpq) -> Form:
        return {_CONSTANT: value} if value else {}

    @staticmethod
    def value(form: Form) -> fmpq | None:
        """The value of a form that reads no wire."""
        return form.get(_CONSTANT, ZERO) if form.keys() <= {_CONSTANT} else None

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise InputError(f"the network is past the limit of {MAX_WORK:,} operations on weights")

    def input(self) -> Form:
        self.inputs += 1
        return self._wire({}, 0)

    def relu(self, forms: list[Form]) -> list[Form]:
        """Units that stay together in one layer, or constants if none of them reads a wire."""
        values = [value for form in forms if (value := self.value(form)) is not None]
        if len(values) == len(forms):
            return [self.constant(max(value, ZERO)) for value in values]
        depth = 1 + max(map(self._depth, forms))
        return [self._wire(form, depth) for form in forms]

    def combine(self, terms: Iterable[tuple[fmpq, Form]]) -> Form:
        """The sum of factor × form."""
        total: Form = {}
        work = 1
        for factor, form in terms:
            if (work := work + len(form)) > MAX_WORK:
                break
            if not total and factor == ONE:  # as when a bias is added
                total = dict(form)
                continue
            for wire, weight in form.items():
                total[wire] = total[wire] + factor * weight if wire in total else factor * weight
        self.spend(work)
        return {wire: weight for wire, weight in total.items() if weight}

    def layers(self, outputs: list[Form]) -> list[Layer]:
        """Plain layers, from the last one back. A wire that skips a layer is carried through it."""
        if not self.inputs or not outputs:
            raise InputError("the graph has no inputs, or no outputs")
        by_depth: dict[int, list[int]] = {}
        for wire, depth in enumerate(self._depths):
            by_depth.setdefault(depth, []).append(wire)
        layers, forms = [], outputs
        for depth in range(max(map(self._depth, outputs)), 0, -1):
            units = [self._units[wire] for wire in by_depth[depth]]
            columns = {wire: [(column, ONE)] for column, wire in enumerate(by_depth[depth])}
            for wire in sorted({wire for form in forms for wire in form} - columns.keys() - {_CONSTANT}):
                signs = (ONE, -ONE) if wire < self.inputs else (ONE,)  # x = relu(x) - relu(-x)
                columns[wire] = [(len(units) + i, sign) for i, sign in enumerate(signs)]
                units += [{wire: sign} for sign in signs]
                self.spend(len(signs))
            layers.append(_layer(forms, columns))
            forms = units
        layers.append(_layer(forms, {wire: [(wire, ONE)] for wire in range(self.inputs)}))
        return layers[::-1]

    def _depth(self, form: Form) -> int:
        return max((self._depths[wire] for wire in form if wire != _CONSTANT), default=0)

    def _wire(self, reads: Form, depth: int) -> Form:
        self.spend(1 + len(reads))
        self._units.append(reads)
        self._depths.append(depth)
        return {len(self._units) - 1: ONE}


def _layer(forms: list[Form], columns: dict[int, list[tuple[int, fmpq]]]) -> Layer:
    rows = [
        sparse((column, sign * weight) for wire, weight in form.items() for column, sign in columns.get(wire, ()))
        for form in forms
    ]
    return Layer(tuple(rows), tuple(form.get(_CONSTANT, ZERO) for form in forms))
