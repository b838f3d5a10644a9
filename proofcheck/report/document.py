"""The report on a paper: one data model, of which the page, the Markdown, the JSON and the errata are views."""

from __future__ import annotations

import os
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from .. import __version__
from ..audit.model import Assumption, Audit, Failure, Result
from ..kernel.terms import Term
from ..kernel.verdicts import Finding
from ..paper import Paper
from .numbers import counted

if TYPE_CHECKING:
    from ..constants import Table
    from .figures import Figure

# The kinds of finding, gravest first.
KINDS = {
    "false-statement": "false statement",
    "vacuous": "vacuous statement",
    "false-step": "false step",
    "hypothesis": "unmet hypothesis",
    "gap": "gap",
    "typo": "misprint",
}
VERDICTS = {
    "proved": "is proved for all parameters, with nothing assumed",
    "conditional": "is proved for all parameters, given outside results",
    "certified": "is certified at the listed instances only",
    "cited": "is taken on the authority of its source",
    "refuted": "is false as printed",
    "open": "could not be decided",
}
PROOFS = {
    "valid": "The printed proof is valid.",
    "repaired": "The printed proof, or one that it rests on, needs a repair. The repairs are checked.",
    "broken": "The printed proof does not reach the statement.",
    "unchecked": "The printed proof was not replayed in full.",
    "none": "There is no printed proof to replay.",
}
_ANSWERS = {"proved": "stands", "conditional": "stands, given outside results", "refuted": "is false as printed"}


def by_severity(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: [*KINDS, finding.kind].index(finding.kind))


def tally(findings: Iterable[Finding]) -> str:
    """As in `2 false steps, 1 gap`."""
    kinds = Counter(finding.kind for finding in by_severity(findings))
    return ", ".join(counted(number, KINDS.get(kind, kind)) for kind, number in kinds.items())


def is_vacuous(result: Result) -> bool:
    return any(finding.kind == "vacuous" and not finding.aside for finding in result.findings)


def false_line(result: Result, finding: Finding) -> Term | None:
    """The printed line that a finding is about, unless only a quantified form of it was refuted."""
    is_about = lambda step: (
        step.finding and (step.finding.where, step.finding.summary) == (finding.where, finding.summary)
    )
    lines = (step.claim for step in result.steps if is_about(step))
    return next((line for line in lines if line.op not in ("forall", "exists")), None)


@dataclass(frozen=True)
class Report:
    title: str
    audit: Audit
    main: str | None = None  # the id of the paper's main statement
    program: str = "proofcheck"  # how a command for this paper begins
    figures: Sequence[Figure] = ()
    constants: Table | None = None
    notes: Sequence[str] = ()  # what the report lacks, and why

    @cached_property
    def results(self) -> Mapping[str, Result]:
        return {result.id: result for result in self.audit}

    @cached_property
    def assumptions(self) -> Mapping[str, Assumption]:
        return {**self.audit.assumptions, **(self.constants.assumptions if self.constants else {})}

    @cached_property
    def findings(self) -> list[Finding]:
        return [finding for result in self.audit.with_repairs() for finding in result.findings]

    @property
    def obstacles(self) -> list[Failure]:
        return [*dict.fromkeys([*self.audit.failures, *(self.constants.failures if self.constants else ())])]

    @property
    def failures(self) -> list[str]:
        return [failure.message for failure in self.obstacles]

    @property
    def wrong(self) -> list[Result]:
        """The statements that are false, and then those that say nothing."""
        refuted = [result for result in self.audit if result.verdict == "refuted"]
        return refuted + [result for result in self.audit if is_vacuous(result) and result.verdict != "refuted"]

    @property
    def undecided(self) -> list[Result]:
        return [result for result in self.audit.with_repairs() if result.verdict == "open"]

    def resting_on(self, assumption: str) -> list[Result]:
        """The statements that assume it, themselves, in a finding or in their corrected form."""
        assumes = lambda form: form and any(assumption in each.assumes for each in (form, *form.findings))
        return [result for result in self.audit if assumes(result) or assumes(result.repaired)]

    def beneath(self, id: str) -> list[Result]:
        """All the statements that its proof reaches."""
        reached = [id]
        for name in reached:
            reached += [used for used in self.results[name].uses if used in self.results and used not in reached]
        return [result for result in self.audit if result.id in reached[1:]]

    @property
    def headline(self) -> str:
        if (main := self.results.get(self.main or "")) is None:
            return ""
        if is_vacuous(main) and main.verdict != "refuted":
            return f"{main.title} says nothing as printed."
        return f"{main.title} {_ANSWERS.get(main.verdict, VERDICTS[main.verdict])}."

    @property
    def standing(self) -> str:
        """The reasons for the headline."""
        if (main := self.results.get(self.main or "")) is None:
            return ""
        verdict = VERDICTS[main.verdict].replace("outside results", counted(len(main.assumes), "outside result"))
        words = [f"It {verdict}{f': {main.reason}' * bool(main.reason)}.", PROOFS[main.proof]]
        if false := [each.title for each in self.beneath(main.id) if each.verdict == "refuted"]:
            words.append(
                f"Its proof leads back to {', '.join(false)}, false as printed; only what is established is used."
            )
        if main.repaired:
            words.append(f"Its corrected form {VERDICTS[main.repaired.verdict]}.")
        return " ".join(words)

    @property
    def totals(self) -> str:
        verdicts = Counter(result.verdict for result in self.audit)
        listed = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in VERDICTS if verdicts[verdict])
        steps = counted(sum(len(result.steps) for result in self.audit.with_repairs()), "step")
        return (
            f"{counted(len(self.results), 'statement')}: {listed}. {steps}. Findings: {tally(self.findings) or 'none'}."
        )

    def command(self, result: Result, params: Mapping[str, str] | None = None) -> str:
        """Derives the statement's findings again, or else checks the instance with these parameters."""
        words = [f"{name}={value}" for name, value in params.items()] if params else ["--steps"]
        return f"{self.program} {shlex.join([result.id, *words])}"

    def to_json(self) -> dict[str, Any]:
        data = self.audit.to_json()
        for result, entry in zip(self.audit, data["results"], strict=True):
            entry["command"] = self.command(result)
        summary = {name: getattr(self, name) for name in ("main", "headline", "standing", "totals")}
        summary |= {"wrong": [each.id for each in self.wrong], "open": [each.id for each in self.undecided]}
        return {
            **{"schema": data["schema"], "title": self.title, "version": __version__, "summary": summary},
            **data,
            "assumptions": [each.to_json() for each in self.assumptions.values()],
            "constants": [row.to_json() for row in self.constants.rows] if self.constants else [],
            "figures": [figure.to_json() for figure in self.figures],
            "notes": [*self.notes],
            **({"errors": self.failures} if self.failures else {}),
        }


def program_for(paper: Paper) -> str:
    return "proofcheck" if paper.is_ours else shlex.join(["proofcheck", "--paper", os.path.relpath(paper.folder)])
