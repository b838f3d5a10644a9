"""A pytest plugin that runs a paper as tests, and ends the run with a row for each statement.

A test that takes `result` runs for each statement, and one that also takes `where` for each of its steps. The ids come
from the file of known findings, so collecting replays nothing, and only the selected statements are audited.
"""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import pytest

from ..audit.model import Audit, Result
from ..audit.running import audit
from ..formats.files import write_atomically
from ..kernel.errors import InputError
from ..paper import Paper
from .document import is_vacuous, tally
from .known import as_toml, read_known
from .numbers import counted

HEADER = "# What the audit of the paper is known to find. `pytest --update-known` writes this file: review its diff.\n"
COLUMNS = "statement", "verdict", "proof", "steps", "findings"
_ROW = "paper_row"
_TESTS = pytest.StashKey["PaperTests"]()


def add_options(parser: pytest.Parser) -> None:
    group = parser.getgroup("paper")
    group.addoption("--paper-report", metavar="DIR", help="write the full report from this run's audit")
    group.addoption("--update-known", action="store_true", help="audit the paper, and record its findings as known")


class PaperTests:
    def __init__(self, config: pytest.Config, known: Path, paper: Paper | None = None) -> None:
        self.config, self.known_file, self.paper = config, known, paper or Paper()
        self.selected: list[str] = []
        self.rows: dict[str, list[str]] = {}
        self.changed: set[str] = set()
        self._audits: dict[tuple[str, ...], Audit] = {}
        config.stash[_TESTS] = self

    @cache  # noqa: B019 (a property would be run by pytest's search for fixtures)
    def known(self) -> dict[str, dict[str, Any]]:
        if self.config.getoption("update_known"):
            whole = self.audit(self.paper.names())
            if whole.failures:
                pytest.exit(f"{self.known_file} was not updated: {whole.failures[0].message}", 1)
            write_atomically(self.known_file, HEADER + as_toml(whole))
        return read_known(self.known_file)

    def audit(self, names: list[str]) -> Audit:
        if tuple(names) not in self._audits:
            self._audits[tuple(names)] = audit(names, paper=self.paper)
        return self._audits[tuple(names)]

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "statement_id" not in metafunc.fixturenames:
            return
        if "where" in metafunc.fixturenames:
            cases = [(name, where) for name, entry in self.known().items() for where in entry["steps"]]
            ids = [_test_id(*case) for case in cases]
            metafunc.parametrize("statement_id, where", cases, ids=ids)
        else:
            names = [*dict.fromkeys([*self.known(), *self.paper.names()])]
            metafunc.parametrize("statement_id", names, ids=[_test_id(name, "statement") for name in names])

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        params = [item.callspec.params for item in session.items if hasattr(item, "callspec")]
        asked = {each["statement_id"].partition(".")[0] for each in params if "statement_id" in each}
        self.selected = [name for name in self.paper.names() if name in asked] if asked else []

    @pytest.fixture(scope="session")
    @staticmethod
    def paper_audit(pytestconfig: pytest.Config) -> Audit:
        """Of the whole paper."""
        tests = pytestconfig.stash[_TESTS]
        return tests.audit(tests.paper.names())

    @pytest.fixture
    def selected_audit(self) -> Audit:
        return self.audit(self.selected) if self.selected else Audit(())

    @pytest.fixture
    def result(self, statement_id: str, selected_audit: Audit, request: pytest.FixtureRequest) -> Result:
        found = {each.id: each for each in selected_audit.with_repairs()}
        owner = statement_id.partition(".")[0]
        row = _row(found[owner]) if owner in found else [owner, "missing", "", "", ""]
        request.node.user_properties.append((_ROW, row))  # a report carries it, even out of another process
        if statement_id not in found:
            reasons = "".join(f"\n{failure.message}" for failure in selected_audit.failures)
            pytest.fail(f"the audit has no {statement_id}{reasons}", pytrace=False)
        return found[statement_id]

    @pytest.fixture(name="known")
    def known_entry(self, statement_id: str) -> dict[str, Any]:
        """What is recorded of this statement."""
        if statement_id not in self.known():
            pytest.fail(f"{statement_id} is new: `pytest --update-known` records it", pytrace=False)
        return self.known()[statement_id]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        row: Any = dict(report.user_properties).get(_ROW)
        if row:
            self.rows[row[0]] = row
            self.changed |= {row[0]} if report.failed else set()

    @pytest.hookimpl(wrapper=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Iterator[None]:
        """After the list of failures, so that the run ends with it."""
        yield
        order = {name: position for position, name in enumerate(self.paper.names() if self.rows else ())}
        if rows := sorted(self.rows.values(), key=lambda row: order.get(row[0], len(order))):
            terminalreporter.section("the paper")
            widths = [max(map(len, column)) for column in zip(COLUMNS, *rows, strict=True)]
            for row in COLUMNS, *rows:
                line = "  ".join(map(str.ljust, row, widths)).rstrip()
                is_changed = row[0] in self.changed
                terminalreporter.line(line + "  <- FAILED" * is_changed, red=is_changed, bold=row is COLUMNS)
            terminalreporter.line("")
            terminalreporter.line(_conclusion(rows, len(order)), bold=True)
        if (folder := self.config.getoption("paper_report")) and not self.config.getoption("collectonly"):
            from .writing import report

            names = [row[0] for row in rows if row[0] in order] or self.paper.names()
            try:
                report(folder, paper=self.paper, audited=self.audit(names))
            except InputError as error:
                pytest.exit(f"the report was not written: {error}", pytest.ExitCode.USAGE_ERROR)
            terminalreporter.line(f"The full report is {Path(folder, 'index.html')}")


def _test_id(statement: str, where: str) -> str:
    """pytest would print other characters as escapes, and `-k` cannot name spaces or brackets."""
    name = lambda found: f" {unicodedata.name(found[0], '').rpartition(' ')[2].lower()} "
    words = re.sub(r"[^\W\x00-\x7f]", name, unicodedata.normalize("NFKD", f"{statement} {where}"))
    return "-".join(re.findall(r"\w+", words))


def _row(result: Result) -> list[str]:
    verdict = result.verdict + ", vacuous" * is_vacuous(result)
    verdict += f"; repair {result.repaired.verdict}" if result.repaired else ""
    return [result.id, verdict, result.proof, str(len(result.steps)), tally(result.findings)]


def _conclusion(rows: list[list[str]], total: int) -> str:
    shown = f"{len(rows)} of {counted(total, 'statement')}"
    false = Counter(word for row in rows for word in ("refuted", "vacuous") if word in row[1].partition(";")[0])
    flawed = sum(bool(row[4]) for row in rows)
    if not flawed:
        return f"No findings in {shown}."
    parts = ", ".join([*(f"{number} {word}" for word, number in false.items()), f"{flawed} with findings"])
    return f"THE PAPER HAS ERRORS. In {shown}: {parts}. Passing tests mean that these are the known ones."
