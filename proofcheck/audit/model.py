"""The one data model behind the terminal, JSON and the reports. Numbers are exact, and claims are kernel terms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from enum import IntEnum
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpz

from ..formats.rationals import fraction
from ..kernel.networks import Network
from ..kernel.networks.enclosures import Enclosure
from ..kernel.terms import Term
from ..kernel.verdicts import Finding, is_settled

SCHEMA = 1
SIZE_NOTE = "One term gives these formulas for symbols, and the weights for numbers."


class Exit(IntEnum):
    HOLDS, REFUTED, BAD_INPUT, UNDECIDED, INTERNAL, INTERRUPTED = 0, 1, 2, 3, 4, 130


_GRAVEST_FIRST = (Exit.INTERRUPTED, Exit.INTERNAL, Exit.BAD_INPUT, Exit.REFUTED, Exit.UNDECIDED, Exit.HOLDS)


def gravest(*codes: Exit) -> Exit:
    return min(codes, key=_GRAVEST_FIRST.index, default=Exit.HOLDS)


def text(value: Fraction | str) -> str:
    """A rational is written p/q or p, at any length."""
    return value if isinstance(value, str) else str(fmpq(value.numerator, value.denominator))


def detail(value: Any) -> Fraction | str:
    if isinstance(value, Term) and value.op == "num":
        value = value.data
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if isinstance(value, int | fmpz | fmpq) and not isinstance(value, bool):
        return fraction(fmpq(value))
    return value if isinstance(value, Fraction) else str(value)


@dataclass(frozen=True)
class Measured:
    """A network's size, and its error: lower ≤ the error at the point `at` ≤ the sup error ≤ upper."""

    width: int
    depth: int
    neurons: int
    lower: Fraction
    upper: Fraction
    at: tuple[Fraction, ...]

    @classmethod
    def of(cls, network: Network, error: Enclosure) -> Measured:
        bounds = fraction(error.lower), fraction(error.upper), tuple(map(fraction, error.at))
        return cls(network.width, network.depth, network.neurons, *bounds)

    def to_json(self) -> dict[str, Any]:
        error = {"lower": text(self.lower), "upper": text(self.upper), "at": [*map(text, self.at)]}
        return {"width": self.width, "depth": self.depth, "neurons": self.neurons, "error": error}


@dataclass(frozen=True)
class InstanceResult:
    """A statement at given parameters. `holds` is None if that was not decided."""

    params: Mapping[str, str]
    holds: bool | None
    network: Measured | None = None
    claimed: Mapping[str, Fraction] = field(default_factory=dict)  # any of width, depth and error
    details: Mapping[str, Fraction | str] = field(default_factory=dict)
    evidence: dict[str, Any] | None = field(default=None, repr=False, compare=False)  # for a certificate

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"params": dict(self.params), "holds": self.holds}
        if self.network:
            data |= self.network.to_json()
            data["claimed"] = {
                name: int(limit) if name != "error" and limit.denominator == 1 and limit < 2**63 else text(limit)
                for name, limit in self.claimed.items()
            }
        if self.details:
            data["details"] = {name: text(value) for name, value in self.details.items()}
        return data


@dataclass(frozen=True)
class StepResult:
    where: str
    claim: Term
    status: str  # proved, false, assumed or open
    statement: str  # the id of the statement whose proof has the step: the result's own, or a helper's
    finding: Finding | None = None  # if it is false

    @property
    def is_settled(self) -> bool:
        return is_settled(self.status, self.finding)

    def to_json(self) -> dict[str, Any]:
        return {"where": self.where, "claim": str(self.claim), "status": self.status, "statement": self.statement}


@dataclass(frozen=True)
class Assumption:
    """An outside result that a verdict rests on."""

    id: str
    title: str
    source: str
    claim: Term

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "title": self.title, "source": self.source, "claim": str(self.claim)}


@dataclass(frozen=True)
class Result:
    id: str
    title: str
    claim: Term  # closed, with all its hypotheses
    verdict: str  # proved, conditional, certified, cited, refuted or open
    proof: str  # valid, repaired, broken, unchecked or none
    reason: str = ""  # why it is open
    about: str = ""
    source: str = ""
    uses: tuple[str, ...] = ()  # numbered statements, reached directly or through helper statements
    assumes: tuple[str, ...] = ()  # keys of `Audit.assumptions`
    steps: tuple[StepResult, ...] = ()
    findings: tuple[Finding, ...] = ()
    instances: tuple[InstanceResult, ...] = ()
    skipped: int = 0  # points of a sweep outside the hypotheses
    repaired: Result | None = None
    given: tuple[Term, ...] = ()  # the hypotheses, in the statement's own variables
    conclusion: Term | None = None  # what they imply
    size: Mapping[str, Term] = field(default_factory=dict)  # of an approximation: target, width, depth and error

    def exit_code(self, strict: bool = False) -> Exit:
        flawed = self.proof == "repaired" or any(finding.kind != "typo" for finding in self.findings)
        if self.verdict == "refuted" or (strict and flawed):
            return Exit.REFUTED
        settled = all(step.is_settled for step in self.steps) and all(each.holds for each in self.instances)
        if self.verdict == "open" or not settled:
            return Exit.UNDECIDED
        return self.repaired.exit_code(strict) if self.repaired else Exit.HOLDS

    def to_json(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in ("id", "title", "verdict", "proof")}
        data |= {"statement": str(self.claim), "uses": [*self.uses], "assumes": [*self.assumes]}
        data |= {name: getattr(self, name) for name in ("reason", "about", "source") if getattr(self, name)}
        if self.size:
            data["size"] = {name: str(formula) for name, formula in self.size.items()} | {"note": SIZE_NOTE}
        data["steps"] = [step.to_json() for step in self.steps]
        data["findings"] = [*map(asdict, self.findings)]
        data |= {"instances": [each.to_json() for each in self.instances], "skipped": self.skipped}
        return data | ({"repaired": self.repaired.to_json()} if self.repaired else {})


@dataclass(frozen=True)
class Failure:
    """Something that kept part of an audit from being done."""

    message: str
    code: Exit


@dataclass(frozen=True)
class Audit:
    results: tuple[Result, ...]
    assumptions: Mapping[str, Assumption] = field(default_factory=dict)
    failures: tuple[Failure, ...] = ()

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __getitem__(self, id: str) -> Result:
        return {result.id: result for result in self.results}[id]

    def with_repairs(self) -> list[Result]:
        """Each result, followed by that of its corrected statement, if it has one."""
        return [each for result in self.results for each in (result, result.repaired) if each]

    def exit_code(self, strict: bool = False) -> Exit:
        """Under `strict`, a repaired proof or any finding but a misprint counts as a refutation."""
        return gravest(*(each.code for each in self.failures), *(each.exit_code(strict) for each in self.results))

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "results": [result.to_json() for result in self.results],
            "assumptions": [each.to_json() for each in self.assumptions.values()],
            **({"errors": [failure.message for failure in self.failures]} if self.failures else {}),
        }
