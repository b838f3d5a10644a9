"""Running out of memory as a refusal. FLINT and GMP abort the process when an allocation of their own fails."""

import atexit
import ctypes
import errno
import os
import signal
import sys
from pathlib import Path
from types import FrameType

SHORTAGE = "the request needs more memory than there is"
RESERVE = 96 << 20  # bytes: more than many small numbers take between two looks
INTERVAL = 0.01  # seconds of CPU between them


def guard_memory() -> None:
    """Takes effect under a limit on address space, as set by `ulimit -v`."""
    if sys.platform == "linux":  # which alone enforces it
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            _raise_above(limit - min(RESERVE, limit // 8))
            _exit_instead_of_aborting()


def _raise_above(size: int) -> None:
    """A MemoryError comes first, so that finished results are kept."""
    before = 0

    def look(_: int, frame: FrameType | None) -> None:
        nonlocal before
        if frame and frame.f_code is _aborting.__code__:
            return
        used = int(Path("/proc/self/statm").read_bytes().split()[0]) * os.sysconf("SC_PAGE_SIZE")
        is_growing, before = used > before, used  # whatever handles the error is left to finish
        if is_growing and used > size:
            raise MemoryError

    signal.signal(signal.SIGPROF, look)
    signal.setitimer(signal.ITIMER_PROF, INTERVAL, INTERVAL)
    atexit.register(signal.setitimer, signal.ITIMER_PROF, 0)  # the handler ends before the process does


def _exit_instead_of_aborting() -> None:
    """For one huge allocation. A handler set by `signal.signal` would wait for the C code to return."""
    handler = ctypes.CFUNCTYPE(None, ctypes.c_int, use_errno=True)(_aborting)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(handler))  # C holds it from now on
    ctypes.CDLL(None).signal(signal.SIGABRT, handler)


def _aborting(_: int) -> None:
    if ctypes.get_errno() == errno.ENOMEM:
        os.write(2, f"proofcheck: {SHORTAGE}\n".encode())
        os._exit(2)
