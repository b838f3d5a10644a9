"""Tries the named limits, or all, and prints each row as it comes. Exits 1 if a row is WRONG."""

import argparse
import sys

from . import rows
from .cases import LIMITS

parser = argparse.ArgumentParser(prog="python -m benchmarks.limits", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help="the start of a limit's name, such as lemma5 or file.")
parser.add_argument("--cap", type=float, default=60, help="as for the other suites (default: 60)")
options = parser.parse_args()
if unknown := [name for name in options.names if not any(limit.name.startswith(name) for limit in LIMITS)]:
    parser.error(f"no limit is named {unknown[0]}; there are {', '.join(limit.name for limit in LIMITS)}")
failed = False
for row in rows(options.cap, options.names or [""]):
    print("{:24} {:6} exit {:3} {:6.1f} s {:5.0f} MB  {}".format(*row), flush=True)
    failed |= str(row[-1]).startswith("WRONG")
sys.exit(failed)
