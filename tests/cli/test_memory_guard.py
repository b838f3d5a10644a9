"""Running out of memory inside FLINT or GMP, which would abort the process."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on address space")

PROGRAM = """
import os, resource, sys
from flint import fmpz, fmpz_poly
from proofcheck.audit.memory import guard_memory
resource.setrlimit(resource.RLIMIT_AS, (2**29,) * 2)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
guard_memory()
try:
    {}
except MemoryError:
    sys.exit(7)
"""


def run(job):
    return subprocess.run([sys.executable, "-c", PROGRAM.format(job)], capture_output=True, text=True, timeout=60)


def test_many_numbers_end_in_an_exception():
    assert run("[fmpz(3) << 2**18 for _ in range(10**5)]").returncode == 7


@pytest.mark.parametrize("job", ["fmpz(3) ** 2**32", "fmpz_poly([1, 1]).left_shift(2**28)"])
def test_one_huge_allocation_ends_in_a_refusal(job):
    ended = run(job)
    assert ended.returncode == 2 and "needs more memory than there is" in ended.stderr


def test_other_ends_are_left_alone():
    assert run("sum(range(10**7))").returncode == 0
    assert run("os.abort()").returncode == -6
