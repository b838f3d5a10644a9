"""Getting an audit's tasks done, here or in an executor, and keeping what is finished if that is cut short."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from queue import SimpleQueue
from typing import Any

from ..kernel.errors import InputError
from ..language import OutsideHypotheses, Statement
from ..paper import ModuleError, Paper
from . import tasks
from .judging import describe
from .model import Exit, Failure, InstanceResult
from .sweeps import Point

Progress = Callable[[int, int, str], None]  # tasks done, tasks known so far, and the latest one
FEW = 3  # so many instances are not worth starting processes for
PATIENCE = 2.0  # seconds of work in this process, after which processes are started for the rest


class Work:
    """Replays each statement and all that it uses, once, and checks it at its points.

    If `lenient`, a mistake in one module is recorded in `failures` and the rest goes on. So is a bad point of a sweep.
    """

    def __init__(self, paper: Paper, points: Mapping[Statement, Sequence[Point]], lenient: bool, keep: bool) -> None:
        self.paper, self.points, self.lenient, self.keep = paper, points, lenient, keep
        # By the index of the point. None stands for one outside the hypotheses.
        self.outcomes: dict[Statement, dict[int, InstanceResult | None]] = {each: {} for each in points}
        self.replays: dict[Statement, str] = {}  # all that were started, each with its error, if any
        self.failures: set[Failure] = set()
        self._pending: dict[Future[Any], tuple[Statement, int | None]] = {}
        self._finished: SimpleQueue[Future[Any]] = SimpleQueue()
        self._point_count, self._done, self._stopped = sum(map(len, points.values())), 0, False
        self._last_check: Future[Any] | None = None
        self._early: dict[Statement, Future[Any]] = {}

    def run(self, jobs: int, executor: Executor | None, progress: Progress | None) -> None:
        self._jobs, self._executor, self._progress, self._start = jobs, executor, progress, time.monotonic()
        with ExitStack() as self._cleanup:
            try:
                if self.lenient and self._workers():
                    self._replay(self.points)  # the longest tasks first
                likely = self._likely_used()
                pool = self._workers(is_long=True) if likely else None
                for statement, points in self.points.items():
                    for index in range(len(points)):
                        self._check(statement, index)
                    self._replay([statement])
                for each in likely:  # uses come to light one after another, so these start now; unused ones are dropped
                    if pool and each not in self.replays:
                        self._early[each] = pool.submit(tasks.replay_elsewhere, self.paper, each.home)
                while self._pending:
                    self._collect(self._finished.get())
            except KeyboardInterrupt:
                self._stop(Failure("interrupted: only finished work is reported", Exit.INTERRUPTED))
            except BrokenExecutor:
                self._stop(Failure("a worker process died: only finished work is reported", Exit.INTERNAL))
            finally:
                if executor:
                    for future in self._pending:
                        future.cancel()

    def _likely_used(self) -> list[Statement]:
        """By a single statement with few instances, if there are cores of our own to spare."""
        if self._jobs == 1 or self._executor or self.lenient or self._point_count > FEW:
            return []
        return [each for each in tasks.likely_used(self.paper, next(iter(self.points))) if not is_replayed(each)]

    def _workers(self, is_long: bool = False) -> Executor | None:
        is_long = is_long or self._point_count > FEW or time.monotonic() > self._start + PATIENCE
        if self._executor is None and self._jobs > 1 and (is_long or (self.lenient and len(self.points) > 1)):
            from .workers import process_pool

            self._executor = self._cleanup.enter_context(process_pool(self._jobs))
        return self._executor

    def _submit(self, statement: Statement, index: int | None, task: Callable[..., Any], *args: Any) -> bool:
        executor = self._workers() if tasks.is_portable(self.paper, statement) else None
        if executor is None:
            return False
        early = self._early.pop(statement, None) if index is None else None
        future = early or executor.submit(task, self.paper, statement.home, *args)
        self._pending[future] = statement, index
        self._last_check = self._last_check if index is None else future
        future.add_done_callback(self._finished.put)
        return True

    def _collect(self, future: Future[Any]) -> None:
        statement, index = self._pending.pop(future)
        if index is None:
            self._replayed(statement, future.result)
        else:
            self._checked(statement, index, future.result)

    def _stop(self, failure: Failure) -> None:
        self.failures.add(failure)
        self._stopped = True
        for future in [*self._pending]:
            if future.done() and not future.cancelled() and not future.exception():
                self._collect(future)

    def _replay(self, statements: Iterable[Statement]) -> None:
        """The proof of a statement that is being swept is replayed here, and does not wait behind its instances."""
        for statement in statements:
            if statement not in self.replays and not self._stopped:
                self.replays[statement] = ""
                is_sweep = not self.lenient and self._point_count > FEW
                is_sweeping = is_sweep and self._last_check and not self._last_check.done()
                if is_sweeping or is_replayed(statement) or not self._submit(statement, None, tasks.replay_elsewhere):
                    self._replayed(statement, lambda: None)

    def _replayed(self, statement: Statement, fetch: Callable[[], Any]) -> None:
        self._report(statement.title)
        try:
            if (data := fetch()) is not None:
                tasks.adopt(self.paper, statement, data)
            used = tasks.replay(self.paper, statement)
        except Exception as error:
            self.replays[statement], used = self._fail(error, "", self.lenient), ()
        self._replay(used)

    def _check(self, statement: Statement, index: int) -> None:
        point = self.points[statement][index]
        if not self._submit(statement, index, tasks.check, point, self.keep):
            self._checked(statement, index, lambda: tasks.check(self.paper, statement, point, self.keep))

    def _checked(self, statement: Statement, index: int, fetch: Callable[[], InstanceResult]) -> None:
        points, instances = self.points[statement], statement.instances
        label = f"{statement.title} at {describe(instances.show(points[index])) if instances else ''}"
        self._report(label)
        try:
            self.outcomes[statement][index] = fetch()
        except Exception as error:
            if isinstance(error, OutsideHypotheses) and len(points) > 1:
                self.outcomes[statement][index] = None
            else:
                self._fail(
                    error, f"{label}: ", self.lenient or (len(points) > 1 and not isinstance(error, ModuleError))
                )

    def _fail(self, error: Exception, prefix: str, tolerable: bool) -> str:
        if not tolerable or isinstance(error, BrokenExecutor):
            raise error
        if isinstance(error, InputError):
            failure = Failure(f"{prefix}{error}", Exit.BAD_INPUT)
        elif isinstance(error, MemoryError):
            failure = Failure(f"{prefix}it needs more memory than there is", Exit.BAD_INPUT)
        else:
            failure = Failure(f"{prefix}{type(error).__name__}: {error}", Exit.INTERNAL)
        self.failures.add(failure)
        return failure.message

    def _report(self, label: str) -> None:
        if self._progress:
            self._progress(self._done, len(self.replays) + self._point_count, label)
        self._done += 1


def is_replayed(statement: Statement) -> bool:
    return "replay" in vars(statement)
