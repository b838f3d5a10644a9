"""What a suite is written with. A suite is a module here with `run(cap) -> Iterable[Table]`."""

import json
import math
import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any, NamedTuple


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]  # floats are shown to three digits


class Usage(NamedTuple):
    seconds: float  # on the clock
    cpu_seconds: float
    megabytes: float  # peak resident memory
    exit_code: int


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """CPU seconds, and the job's result. Under a CPU limit the process's clock moves in ticks, and the thread's not."""
    start = time.thread_time()
    result = job()
    return time.thread_time() - start, result


def capped(job: Callable[[], Any], cap: float, prepare: Callable[[], Any] = tuple) -> tuple[float, Any] | None:
    """`timed` in a forked process, so that no cache outlives the job. None if it needs over `cap` CPU seconds.

    `prepare` runs in that process first, off the clock.
    """

    def child(pipe: Connection) -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(cap) + 1,) * 2)
        prepare()
        pipe.send(timed(job))

    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=child, args=(sender,), daemon=True)
    process.start()
    sender.close()
    try:
        seconds, result = receiver.recv()
    except EOFError:
        process.join()
        if process.exitcode not in (-signal.SIGKILL, -signal.SIGXCPU):
            raise RuntimeError(f"the job failed with exit code {process.exitcode}") from None
        return None
    process.join()
    return (seconds, result) if seconds <= cap else None


# A process inherits its parent's peak memory, so commands are started by this small one.
_LAUNCHER = """
import json, subprocess, sys, time
start = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
seconds = time.perf_counter() - start
from resource import RUSAGE_CHILDREN, getrusage
usage = getrusage(RUSAGE_CHILDREN)
print(json.dumps([seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, code]))
"""


def whole_process(command: Sequence[str]) -> Usage:
    """Run a command to its end, discarding its standard output."""
    return Usage(*json.loads(subprocess.check_output([sys.executable, "-c", _LAUNCHER, *command])))


_WITHIN = """
import os, resource, signal, sys
signal.alarm(int(sys.argv[1]))
if memory := int(sys.argv[2]):
    resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
os.dup2(os.open(sys.argv[3], os.O_WRONLY | os.O_CREAT), 2)
os.execv(sys.executable, [sys.executable, *sys.argv[4:]])
"""


def python_within(seconds: int, arguments: Sequence[str], memory: int = 0, messages: str = os.devnull) -> Usage:
    """Run Python for at most so many seconds and, if given, bytes of address space. Its messages go to a file."""
    return whole_process([sys.executable, "-c", _WITHIN, str(seconds), str(memory), messages, *arguments])
