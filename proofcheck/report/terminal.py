"""Audits and networks on a screen. Text from modules and files is never read as markup."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from .numbers import DOWN, brief, counted, decimal, frequencies, interval

if TYPE_CHECKING:
    from ..api import CertifiedNetwork
    from ..audit.model import Audit, InstanceResult, Measured, Result
    from ..audit.verifying import Verification
    from ..kernel.terms import Term
    from ..kernel.verdicts import Finding

WIDTH = 120  # when the output is not a terminal
MAX_TEXT = 300  # characters of a formula, unless all is asked for
MAX_FINDINGS = 6
MAX_INSTANCES = 60
_STYLES = {
    **dict.fromkeys(["proved", "valid", "holds"], "green"),
    **dict.fromkeys(["conditional", "certified", "cited", "assumed"], "cyan"),
    **dict.fromkeys(["repaired", "open", "unchecked", "undecided"], "yellow"),
    **dict.fromkeys(["refuted", "broken", "false", "fails"], "red"),
}
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160), *range(0xD800, 0xE000)], " ")
_OUTCOMES = {True: "holds", False: "fails", None: "undecided"}


def _text(words: object, style: str = "") -> Text:
    return words if isinstance(words, Text) else Text(str(words).translate(_CONTROLS), style)


def _status(word: str) -> Text:
    return _text(word, _STYLES.get(word, ""))


class Screen:
    """With `full`, every step is listed and nothing is cut short."""

    def __init__(self, full: bool = False) -> None:
        self.full = full
        self.console = Console(width=None if sys.stdout.isatty() else WIDTH, highlight=False)

    def line(self, *parts: object) -> None:
        self.console.print(Text.assemble(*map(_text, parts)), soft_wrap=True)

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[object]], indent: int = 2) -> None:
        table = Table(box=None, show_header=any(columns), header_style="dim", pad_edge=False)
        for column in columns:
            table.add_column(_text(column), overflow="fold")
        for row in rows:
            table.add_row(*map(_text, row))
        with self.console.capture() as captured:
            self.console.print(Padding(table, (0, 0, 0, indent), expand=False))
        print("\n".join(line.rstrip() for line in captured.get().splitlines()))

    def _cut(self, words: object, most: int = MAX_TEXT) -> str:
        whole = str(words)
        return whole if self.full or len(whole) <= most else f"{whole[: most - 1]}…"

    # Audits

    def audit(self, audit: Audit) -> None:
        for position, result in enumerate(audit):
            if position:
                self.line()
            self.result(result, audit)

    def summary(self, audit: Audit) -> None:
        """A row for each statement, and then all that is assumed."""
        rows = []
        for result in audit:
            verdict = _status(result.verdict)
            if result.repaired:
                verdict = Text.assemble(verdict, ", repair ", _status(result.repaired.verdict))
            kinds = Counter(finding.kind for finding in result.findings)
            findings = ", ".join(f"{number} {kind}" for kind, number in kinds.items())
            held = f"{sum(bool(each.holds) for each in result.instances)}/{len(result.instances)}"
            rows.append(
                [
                    result.id,
                    verdict,
                    _status(result.proof),
                    len(result.steps) or "",
                    held * bool(result.instances),
                    findings,
                ]
            )
        self.table(["statement", "verdict", "proof", "steps", "instances", "findings"], rows, indent=0)
        undecided = [each for each in audit.with_repairs() if each.reason]
        for heading, listed in (
            ("Open", [[each.id, each.reason] for each in undecided]),
            ("Assumed", [[each.id, f"{each.title}: {each.source}"] for each in audit.assumptions.values()]),
        ):
            if listed:
                self.line()
                self.line(_text(heading, "bold"))
                self.table(["", ""], listed)
        self.line()
        self.line(frequencies(each.verdict for each in audit))

    def result(self, result: Result, audit: Audit, formal: str = "") -> None:
        """`formal` stands in for the readable form of the statement."""
        proof = ["the paper gives no proof"] if result.proof == "none" else ["the proof is ", _status(result.proof)]
        self.line(_text(result.title, "bold"), ": ", _status(result.verdict), "; ", *proof)
        rows = [["about", result.about]] + ([["statement", formal]] if formal else [*self._statement(result)])
        rows += [["source", result.source], ["reason", result.reason], ["uses", ", ".join(result.uses)]]
        assumed = [audit.assumptions[name] for name in result.assumes]
        rows += [["assumes", "; ".join(f"{a.title} ({a.source})" if self.full else a.title for a in assumed)]]
        rows += [["steps", frequencies(step.status for step in result.steps)]]
        self.table(["", ""], [[_text(name, "dim"), words] for name, words in rows if words])
        if self.full and result.size:
            self._size(result.size)
        self._steps(result)
        self._findings(result.findings)
        self._instances(result.instances, result.skipped)
        if result.repaired and not formal:
            self.line()
            self.result(result.repaired, audit)

    def _statement(self, result: Result) -> Iterator[list[str]]:
        from .binders import abbreviations

        size, given = result.size, result.given
        conclusion = result.claim if result.conclusion is None else result.conclusion
        yield ["given", self._cut(", ".join(map(str, given)))]
        if size:
            yield ["target", self._cut(size["target"])]
            yield ["claims", self._cut(", ".join(f"{name} ≤ {size[name]}" for name in ("width", "depth", "error")))]
        else:
            yield ["claims", self._cut(conclusion)]
        parts = [*given, *(size.values() or [conclusion])]
        yield ["where", self._cut(", ".join(f"{name} = {value}" for name, value in abbreviations(parts).items()))]

    def _size(self, size: Mapping[str, Term]) -> None:
        from ..audit.model import SIZE_NOTE
        from .formulas import pretty

        self.line()
        self.line(f"  {SIZE_NOTE}")
        self.table(["width at most", "depth at most"], [[Text(pretty(size[name])) for name in ("width", "depth")]])

    def _steps(self, result: Result) -> None:
        steps = [step for step in result.steps if self.full or step.status in ("open", "assumed")]
        if steps:
            self.line()
            place = lambda step: step.where if step.statement == result.id else f"{step.statement}: {step.where}"
            self.table(["step", "status", "claim"], [[place(s), _status(s.status), self._cut(s.claim)] for s in steps])

    def _findings(self, findings: Sequence[Finding]) -> None:
        shown = findings if self.full else sorted(findings, key=lambda each: each.kind == "typo")[:MAX_FINDINGS]
        rows = []
        for finding in shown:
            rows.append([_text(finding.kind, "yellow"), f"{finding.where}: {self._cut(finding.summary)}"])
            witness = ", ".join(f"{name} = {self._cut(value, 40)}" for name, value in finding.witness.items())
            notes = {"witness": witness, "assumes": ", ".join(finding.assumes), "repair": finding.repair}
            rows += [["", f"{name}: {words}"] for name, words in notes.items() if words]
        if len(findings) > len(shown):
            rows.append(["", f"and {len(findings) - len(shown)} more, which --steps lists"])
        if rows:
            self.line()
            self.table(["", ""], rows)

    def _instances(self, instances: Sequence[InstanceResult], skipped: int) -> None:
        """Of a long sweep, those that do not hold are shown first of all, and the rest as far as there is room."""
        by_interest = sorted(range(len(instances)), key=lambda index: bool(instances[index].holds))
        shown = [instances[index] for index in sorted(by_interest[: None if self.full else MAX_INSTANCES])]
        if shown:
            self.line()
            self._records([self._instance(each) for each in shown])
        if skipped or len(shown) < len(instances):
            held = sum(bool(each.holds) for each in instances)
            tally = f"  {counted(len(instances), 'instance')} checked, {held:,} holding"
            tally += f"; {skipped:,} skipped outside the hypotheses" * bool(skipped)
            self.line(tally, "; --steps lists them all" * (len(shown) < len(instances)))

    def _records(self, records: Sequence[dict[str, object]]) -> None:
        """A line for each field of a single record. Several make a table if that fits, and else a paragraph each."""
        columns = [*dict.fromkeys(name for each in records for name in each)]
        rows = [[each.get(name, "") for name in columns] for each in records]
        needed = sum(2 + max(len(str(cell)) for cell in column) for column in zip(columns, *rows, strict=True))
        if len(records) == 1:
            self.table(["", ""], [[_text(name, "dim"), value] for name, value in records[0].items() if value])
        elif needed <= self.console.width:
            self.table(columns, rows)
        else:
            for params, outcome, *cells in rows:
                self.line("  ", params, ": " * bool(params), outcome)
                fields = [f"{name} {cell}" for name, cell in zip(columns[2:], cells, strict=True) if cell]
                self.table([""], [["; ".join(fields)]], indent=4)

    def _instance(self, instance: InstanceResult) -> dict[str, object]:
        params = " ".join(f"{name}={self._cut(value, 40)}" for name, value in instance.params.items())
        cells: dict[str, object] = {"instance": params, "result": _status(_OUTCOMES[instance.holds])}
        if instance.network:
            cells |= self._measures(instance.network, instance.claimed)
        return cells | self._details(instance.details)

    def _details(self, details: Mapping[str, Fraction | str]) -> dict[str, str]:
        return {name: self._cut(value) if isinstance(value, str) else brief(value) for name, value in details.items()}

    def _measures(self, network: Measured, claimed: Mapping[str, Fraction]) -> dict[str, str]:
        cells = {}
        for name, actual in ("width", network.width), ("depth", network.depth):
            limit = claimed.get(name)
            cells[name] = f"{actual}" if limit is None else f"{actual} {'≤' if actual <= limit else '>'} {brief(limit)}"
        cells["error"] = interval(network.lower, network.upper)
        if "error" in claimed:
            cells["claimed"] = decimal(claimed["error"])
            cells["slack"] = f"{decimal(claimed['error'] / network.upper, 2, DOWN)}×" if network.upper else "∞"
        return cells | {"worst at": self._cut(", ".join(brief(x, 4) for x in network.at), 60)}

    # Networks and certificates

    def network(self, found: CertifiedNetwork, written: str | None = None) -> None:
        rows: dict[str, object] = {
            "network": f"width {found.width:,}, depth {found.depth:,}, {counted(found.neurons, 'neuron')}"
        }
        measures = self._measures(found, {})
        weights = "the weights, as rounded to float64" if found.rounded else "these weights"
        rows |= {"error": f"{measures['error']}, for exact arithmetic on {weights}", "worst at": measures["worst at"]}
        if found.bound is not None:
            rows["bound"] = Text.assemble(f"error ≤ {decimal(found.bound)} is ", _status(str(found.verdict)))
        if found.verdict == "refuted":
            from ..audit.model import text

            rows["worst at"] = self._cut(", ".join(map(text, found.at)))
        rows["with"] = ", ".join(f"{name}={value}" for name, value in self._details(found.parameters).items())
        rows["written to"] = written
        self.table(["", ""], [[_text(name, "dim"), value] for name, value in rows.items() if value], indent=0)

    def verification(self, found: Verification) -> None:
        self.line(_text("The certificate is valid", "green"), ": the kernel has derived all of it again.")
        for result in found.audit.with_repairs():
            self.line()
            self.result(result, found.audit, formal=found.literal(result.claim))
        if any(result.verdict == "certified" for result in found.audit.with_repairs()):
            self.line()
            self.line("`certified` speaks of the instances as they are printed here: compare them with the statement.")
        assumed = [f"{a.title} ({a.source}): {found.literal(a.claim)}" for a in found.audit.assumptions.values()]
        for heading, lines in ("Assumptions", assumed), ("Definitions", found.definitions):
            if lines:
                self.line()
                self.line(_text(heading, "bold"))
                for line in lines:
                    self.line("  ", line)
        self._instances(found.networks, 0)
