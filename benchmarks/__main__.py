"""Runs the named suites, or all of them, and prints their tables as Markdown."""

import argparse
import importlib
import pkgutil
from pathlib import Path

from .harness import Table

SUPPORT = {"__main__", "harness", "limits", "networks", "peers"}  # `limits` is a program of its own


def show(table: Table) -> str:
    lines = [table.columns, ["---"] * len(table.columns), *table.rows]
    cells = [[_cell(value) for value in line] for line in lines]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    text = ["| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in cells]
    return "\n".join([f"### {table.title}", "", *text, ""])


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return str(value)


def main() -> None:
    suites = sorted({module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])} - SUPPORT)
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(suites)}")
    parser.add_argument("--cap", type=float, default=60, help="CPU seconds allowed to one run (default: 60)")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(suites):
        parser.error(f"no suite named {min(unknown)}; there are {', '.join(suites)}")
    for name in options.suites or suites:
        for table in importlib.import_module(f"benchmarks.{name}").run(options.cap):
            print(show(table), flush=True)


if __name__ == "__main__":
    main()
