"""An audit of a paper's statements: replay their proofs, check their instances, and have the kernel judge."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike, fspath
from typing import Any

from ..formats.certificate import Entry, write_certificate
from ..kernel.errors import InputError, Undecided
from ..kernel.verdicts import Argument
from ..language import Approximation, Statement
from ..paper import ModuleError, Paper
from .entries import entries_for
from .judging import Judged
from .model import Audit, Exit, Failure, InstanceResult, Result
from .sweeps import Point, points
from .tasks import TURN
from .work import Progress, Work, is_replayed


def audit(
    statements: str | Statement | Sequence[str | Statement] | None = None,
    params: Mapping[str, Any] | None = None,
    /,
    *,
    paper: Paper | str | PathLike[str] | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
    certificate: str | PathLike[str] | None = None,
    progress: Progress | None = None,
    **more: Any,
) -> Audit:
    """Audit some statements, or with none named all of the paper: `audit("lemma6", n=13, r=4, N=range(2, 5))`.

    Bad input raises InputError. A mistake in a module does so too if one statement was asked for. Among several, it
    goes into `failures`, as does Ctrl-C or a dead worker, and what was finished is returned.
    """
    paper = Paper.of(paper)
    single = isinstance(statements, str | Statement)
    asked: Any = [statements] if single else paper.names() if statements is None else statements
    if not asked:
        raise InputError(f"there is no statement to audit in {paper.folder}: a module X.py must define one called X")
    auditor = _Auditor(paper, lenient=not single)
    for each in asked:
        auditor.select(each, {**(params or {}), **more})
    work = Work(paper, auditor.points, auditor.lenient, keep=certificate is not None)
    work.run(jobs, executor, progress)
    with TURN:
        return auditor.conclude(work, None if certificate is None else fspath(certificate))


class _Auditor:
    def __init__(self, paper: Paper, lenient: bool) -> None:
        self.paper, self.lenient = paper, lenient
        self.roots: list[Statement] = []
        self.points: dict[Statement, list[Point]] = {}  # of the roots and their repairs
        self.skipped: dict[Statement, int] = {}
        self.failures: set[Failure] = set()

    def select(self, asked: str | Statement, params: Mapping[str, Any]) -> None:
        with self._tolerating():
            root = asked if isinstance(asked, Statement) else self.paper.statement(asked)
            with self.paper.blame(passing=(InputError, Undecided)):
                self.points[root], self.skipped[root] = points(root, params)
                if repair := root.repaired:
                    self.points[repair], self.skipped[repair] = ([], 0) if params else points(repair, {})
            self.roots += [root] * (root not in self.roots)

    def conclude(self, work: Work, certificate: str | None) -> Audit:
        instances, failing = self._outcomes(work)
        closures, obstacles = {}, {root: _obstacle(root, work) for root in self.roots}
        for root in self.roots:
            if not obstacles[root]:
                with self._tolerating(), self.paper.blame(root.home.place):
                    closures[root] = root.closure()
        entries = entries_for(self.paper, [each for closure in closures.values() for each in closure], failing)
        names = {statement: entry.argument.id for statement, entry in entries.items()}
        judged = Judged([*entries.values()], {names[each]: instances[each] for each in instances if each in names})
        report = judged.audit([names[root] for root in closures])
        results = tuple(
            self._described(root, report[names[root]] if root in closures else _unjudged(root, instances, obstacles))
            for root in self.roots
        )
        failures = (*report.failures, *sorted(self.failures | work.failures, key=lambda failure: failure.message))
        if certificate and failures:
            failures += (Failure(f"{certificate} was not written", Exit.HOLDS),)
        elif certificate:
            checks = [(name, e.evidence) for name, found in judged.instances.items() for e in found if e.evidence]
            write_certificate(certificate, checks, [*entries.values()], [r.id for r in results], judged.verdicts())
        return Audit(results, report.assumptions, failures)

    def _outcomes(self, work: Work) -> tuple[dict[Statement, list[InstanceResult]], dict[Statement, list[Point]]]:
        """The instances in the order of their points, and the points at which they fail."""
        instances, failing = {}, {}
        for statement, outcomes in work.outcomes.items():
            inside = {index: outcome for index in sorted(outcomes) if (outcome := outcomes[index])}
            if not inside and 0 < len(outcomes) == len(self.points[statement]):
                raise InputError(f"all points are outside the hypotheses of {statement.title}")
            self.skipped[statement] += len(outcomes) - len(inside)
            instances[statement] = [*inside.values()]
            failing[statement] = [self.points[statement][i] for i, outcome in inside.items() if outcome.holds is False]
        return instances, failing

    def _described(self, statement: Statement, result: Result) -> Result:
        """With what only the module knows."""
        parts = ("target", "width", "depth", "error") if isinstance(statement, Approximation) else ()
        repaired = (
            self._described(statement.repaired, result.repaired) if statement.repaired and result.repaired else None
        )
        size = {name: getattr(statement, name) for name in parts}
        described = replace(result, given=statement.given, conclusion=statement.claim, size=size)
        return replace(described, skipped=self.skipped[statement], repaired=repaired)

    @contextmanager
    def _tolerating(self) -> Iterator[None]:
        try:
            yield
        except ModuleError as error:
            if not self.lenient:
                raise
            self.failures.add(Failure(str(error), Exit.BAD_INPUT))


def _obstacle(root: Statement, work: Work) -> str:
    """Why the kernel cannot be asked about it, if a replay that it rests on is missing."""
    reached = [each for each in (root, root.repaired) if each]
    for statement in reached:
        if not is_replayed(statement):
            return work.replays.get(statement) or "its audit was not finished"
        reached += [used for used in statement.replay[1] if used not in reached]
    return ""


def _unjudged(
    root: Statement, instances: Mapping[Statement, list[InstanceResult]], obstacles: Mapping[Statement, str]
) -> Result:
    blank = Judged([Entry(Argument(root.id, root.title, root.formula))], {root.id: instances[root]})
    return replace(blank.audit([root.id])[root.id], reason=obstacles[root] or "it rests on a circular use of lemmas")
