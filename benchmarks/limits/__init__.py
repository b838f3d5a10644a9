"""Each stated limit from both sides, as whole processes with 2 GB of address space.

`python -m benchmarks.limits NAME…` runs only the limits whose names begin with one of these.
"""

import shlex
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..harness import Table, python_within
from .cases import LIMITS, Limit

MEMORY = 2**31
PATIENCE = 10  # times the cap on other suites' runs: the largest admitted jobs take minutes
QUICK = 1.5  # seconds, for a refusal that has no large file to read
RESULTS = (0, 1, 3)  # exit codes: holds, refuted, undecided
COLUMNS = ["limit", "side", "exit", "s", "MB", "outcome"]


def _try(limit: Limit, value: object, is_past: bool, cap: float) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        line = limit.command.replace("{}", limit.make(value, Path(folder))).replace("{dir}", shlex.quote(folder))
        words = shlex.split(line)
        arguments = words[1:] if words[0] == "python" else ["-m", "proofcheck", *words]
        messages, seconds = Path(folder, "messages"), int(PATIENCE * cap)
        usage = python_within(seconds, arguments, MEMORY, str(messages))
        message = messages.read_text()
    if is_past and limit.refusal:
        expected = usage.exit_code == 2 and limit.refusal in message
        outcome = "refused" if usage.seconds <= limit.seconds * QUICK else "SLOW refusal"
    else:
        expected, outcome = usage.exit_code in RESULTS, "undecided" if usage.exit_code == 3 else "result"
    if not expected or "Traceback" in message:
        outcome = f"WRONG: {' '.join(message.split())[-150:]}"
    return [limit.name, "past" if is_past else "inside", usage.exit_code, usage.seconds, usage.megabytes, outcome]


def rows(cap: float, names: Sequence[str] = ("",)) -> Iterator[list[object]]:
    for limit in LIMITS:
        if limit.name.startswith(tuple(names)):
            sides = ((limit.inside, False), (limit.past, True))
            yield from (_try(limit, value, is_past, cap) for value, is_past in sides if value is not None)


def run(cap: float) -> Iterable[Table]:
    yield Table("limits", COLUMNS, [*rows(cap)])
