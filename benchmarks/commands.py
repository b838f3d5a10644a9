"""Each command as a whole process, and its twin in Python, on a small input and on one about ten times as large."""

import os
import shlex
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .harness import Table, Usage, python_within

# A command line, its twin as a call on `proofcheck`, and the target in seconds, if there is one. Files go into {dir}.
CASES: list[tuple[str, str, float | None]] = [
    ("--help", "", 0.3),
    ("list", "Paper().names()", 0.3),
    ("lemma99", "", 0.3),
    ("lemma6 n=1/2", "", 0.3),
    ("lemma5 L=10^12", "", 1),
    ("lemma6", "audit('lemma6')", 2),
    ("lemma6 n=100 r=2 N=8 L=4", "audit('lemma6', n=100, r=2, N=8, L=4)", None),
    ("lemma6 n=1024 r=2 N=8 L=4", "audit('lemma6', n=1024, r=2, N=8, L=4)", 3),
    ("lemma5 N=3 L=1000", "audit('lemma5', N=3, L=1000)", None),
    ("lemma5 N=3 L=10000", "audit('lemma5', N=3, L=10000)", None),
    ("lemma6 n=2..6 N=2..3", "audit('lemma6', n=range(2, 7), N=range(2, 4))", None),
    ("lemma6 n=2..51 N=2..3", "audit('lemma6', n=range(2, 52), N=range(2, 4))", None),
    ("lemma6 --certificate {dir}/one.json", "audit('lemma6', certificate='{dir}/one.json')", None),
    ("verify {dir}/one.json", "verify('{dir}/one.json')", None),
    ("all --certificate {dir}/all.json", "audit(jobs=2)", 60),
    ("verify {dir}/all.json", "verify('{dir}/all.json')", None),
    ("export lemma6 n=7 N=3 -o {dir}/small.json", "export('lemma6', '{dir}/small.json', n=7, N=3)", None),
    ("export lemma6 n=7 N=3 L=10 -o {dir}/large.json", "export('lemma6', '{dir}/large.json', n=7, N=3, L=10)", None),
    ("export lemma5 N=3 L=2 -o {dir}/small.onnx", "export('lemma5', '{dir}/small.onnx', N=3, L=2)", None),
    ("export lemma5 N=3 L=20 -o {dir}/large.onnx", "export('lemma5', '{dir}/large.onnx', N=3, L=20)", None),
    ("certify {dir}/small.json --target x^7", "certify('{dir}/small.json', 'x^7')", None),
    ("certify {dir}/large.json --target x^7", "certify('{dir}/large.json', 'x^7')", None),
    ("approx 1/(3+x) --tol 1e-5", "approx('1/(3+x)', '1e-5')", None),
    ("approx 1/(3+x) --tol 1e-50", "approx('1/(3+x)', '1e-50')", None),
    ("constants lemma1 --digits 100", "constants('lemma1', digits=100)", None),
    ("constants lemma1 --digits 1000", "constants('lemma1', digits=1000)", 2),
    ("report -o {dir}/report", "report('{dir}/report')", None),
]
LONG_SWEEP = "lemma6 n=2..41 r=2 N=2..6 L=2"

# The twin's time leaves out the start of Python and the import of its function.
TWIN = """
import pathlib, proofcheck, sys, time
getattr(proofcheck, sys.argv[1].partition("(")[0])
start = time.perf_counter()
eval("proofcheck." + sys.argv[1])
pathlib.Path(sys.argv[2]).write_text(str(time.perf_counter() - start))
"""


def _python(cap: float, *args: str) -> Usage:
    return python_within(int(cap) + 1, args)


def _command(line: str, cap: float) -> Usage:
    return _python(cap, "-m", "proofcheck", *shlex.split(line))


def _twin(call: str, cap: float, folder: str) -> object:
    if not call:
        return ""
    usage = _python(cap, "-c", TWIN, call.format(dir=folder), f"{folder}/seconds")
    return float(Path(folder, "seconds").read_text()) if usage.exit_code == 0 else _trouble(usage, cap)


def _trouble(usage: Usage, cap: float) -> str:
    return f"over {cap:g}" if usage.exit_code < 0 else "failed"


def run(cap: float) -> Iterable[Table]:
    rows: list[list[object]] = []
    _command("list", cap)  # fills the caches of bytecode and of the list
    with tempfile.TemporaryDirectory() as folder:
        for line, call, target in CASES:
            usage = _command(line.format(dir=shlex.quote(folder)), cap)
            seconds = usage.seconds if usage.exit_code >= 0 else _trouble(usage, cap)
            measures = [seconds, target or "", usage.cpu_seconds, usage.megabytes, usage.exit_code]
            rows.append([line.replace("{dir}/", ""), *measures, _twin(call, cap, folder)])
    yield Table("commands", ["proofcheck …", "s", "target s", "CPU s", "MB", "exit", "from Python, s"], rows)

    serial, parallel = (_command(f"{LONG_SWEEP} --jobs {jobs}", cap) for jobs in (1, 2))
    if trouble := [_trouble(usage, cap) for usage in (serial, parallel) if usage.exit_code]:
        row: list[object] = [trouble[0], "", ""]
    else:
        row = [serial.seconds, parallel.seconds, serial.seconds / parallel.seconds]
    columns = ["proofcheck …", "one job, s", "two jobs, s", "speed-up", "target", "cores"]
    yield Table("a long sweep", columns, [[LONG_SWEEP, *row, 1.6, os.cpu_count()]])
