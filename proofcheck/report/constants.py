"""The table of constants as text, LaTeX and CSV. A lower bound is rounded down, and an upper bound up."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from ..audit.judging import describe
from ..kernel.sorts import REAL
from ..kernel.terms import Term, subterms
from .binders import opened_fully
from .numbers import DOWN, UP, decimal
from .tex import tex_math, tex_text

if TYPE_CHECKING:
    from ..audit.model import Result
    from ..constants import Bound, Row, Table

SUMMARY_DIGITS = 6
MAX_DEFINITION = 50  # characters
NOT_GIVEN = "not given"
_DIGITS_A_LINE = 20


def digits_of(row: Row, digits: int) -> tuple[str, str]:
    """The two ends, each empty if it is not established."""
    ends = (row.lower, DOWN), (row.upper, UP)
    lower, upper = ("" if end is None else decimal(end, digits, way) for end, way in ends)
    return lower, upper


def _paper(row: Row) -> str:
    return NOT_GIVEN if row.paper is None else str(row.paper)


def _general_terms(result: Result) -> list[Term]:
    return [result.size[name] for name in ("width", "depth", "error")] if result.size else [result.conclusion]  # type: ignore[list-item]


def _general(result: Result) -> str:
    parts = _general_terms(result)
    return "width ≤ {}, depth ≤ {}, error ≤ {}".format(*parts) if result.size else str(parts[0])


def show(table: Table) -> None:
    """A paragraph for each row. Several statements get a summary after them."""
    from .terminal import Screen

    screen = Screen()
    for row in table.rows:
        screen.line(f"{row.id}: {row.name}")
        for label, words in _paragraph(row, table.digits):
            if words:
                screen.line(f"  {label:<11}{words}")
        screen.line()
    if len({row.statement for row in table.rows}) > 1:
        digits = min(table.digits, SUMMARY_DIGITS)
        rows = [[r.id, _paper(r), *digits_of(r, digits), r.verdict + ", exact" * r.exact] for r in table.rows]
        screen.table(["constant", "paper", "at least", "at most", "verdict"], rows, indent=0)
        screen.line()
    for each in table.assumptions.values():
        screen.line(f"Assumed  {each.id}: {each.title} ({each.source})")


def _paragraph(row: Row, digits: int) -> list[tuple[str, str]]:
    def end(bound: Bound, relation: str, number: str) -> str:
        if not number:
            return ": ".join(filter(None, [bound.verdict, bound.reason]))
        how = f"at {describe(bound.at)}" if bound.at else bound.verdict
        return f"C {relation} {number}  ({how})"

    lower, upper = digits_of(row, digits)
    ends = [("≤", upper), ("≥", lower)][:: 1 if row.sense == "least" else -1]
    general = row.general
    terms = [row.claim, *row.given, *(_general_terms(general) if general else ())]
    return [
        ("defined", f"the {row.sense} C with {row.claim}"),
        ("for", row.valid),
        ("paper", _paper(row)),
        ("proved", end(row.proved, *ends[0])),
        ("witnessed" if row.witnessed.at else "no better", end(row.witnessed, *ends[1])),
        ("exactly", str(row.proved.value) * row.exact),
        ("assumes", ", ".join(row.assumes)),
        ("in general", f"{_general(general)}  ({general.verdict})" if general else ""),
        ("", "for " + ", ".join(map(str, general.given)) if general and general.given else ""),
        ("where", ", ".join(_definitions(terms, known=row.fixed))),
    ]


def _definitions(terms: Sequence[Term], known: Collection[str]) -> Iterator[str]:
    """What the names in these terms stand for, if that is short."""
    pending, seen = [*terms], {*known}
    for root in pending:
        for node in subterms(root):
            if node.op not in ("named", "def") or node.data in seen:
                continue
            seen.add(node.data)
            arguments, body = opened_fully(node.args[0])
            if body.sort == REAL and body.op not in ("choose", "rec") and len(str(body)) <= MAX_DEFINITION:
                pending.append(body)
                yield node.data + f"({', '.join(map(str, arguments))})" * bool(arguments) + f" = {body}"


def as_csv(table: Table) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe before it."""
    text = lambda cell: "'" * bool(re.match(r"\s*[=+\-@]|[\t\r]", cell)) + cell
    writer = csv.writer(output := io.StringIO(), lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerow("id name paper lower upper exact verdict assumes definition valid witness general".split())  # noqa: SIM905
    for row in table.rows:
        words = [str(row.proved.value) * row.exact, row.verdict, " ".join(row.assumes)]
        words += [f"the {row.sense} C with {row.claim}", row.valid, describe(row.witnessed.at)]
        words += [_general(row.general) if row.general and row.general.verdict in ("proved", "conditional") else ""]
        writer.writerow([*map(text, (row.id, row.name, _paper(row))), *digits_of(row, table.digits), *map(text, words)])
    return output.getvalue()


def as_latex(table: Table) -> str:
    """A tabular, for a document with amsmath and amssymb. Under each row stands its definition."""
    lines = [r"\begin{tabular}{lllll}", r"\hline", r"Constant & Paper & At least & At most & Verdict \\", r"\hline"]
    for row in table.rows:
        paper = NOT_GIVEN if row.paper is None else tex_math(row.paper)
        cells = [tex_text(row.id), paper, *map(_latex_number, digits_of(row, table.digits)), row.verdict]
        valid = [tex_text(f"{name} = {value}") for name, value in row.fixed.items()]
        valid += [tex_math(each) for each in row.given]
        words = f"{tex_text(row.name)}: the {row.sense} $C$ with {tex_math(row.claim)}"
        words += f", for {', '.join(valid)}." if valid else "."
        words += f" It is {tex_math(row.proved.value)}." if row.exact and row.proved.value is not None else ""
        lines += [" & ".join(cells) + r" \\", rf"\multicolumn{{5}}{{p{{0.95\linewidth}}}}{{\footnotesize {words}}} \\"]
    return "\n".join([*lines, r"\hline", r"\end{tabular}", ""])


def _latex_number(number: str) -> str:
    """A long one is set as a paragraph, which may break after any group of digits."""
    digits, _, exponent = number.partition("e")
    power = rf"$\times 10^{{{exponent}}}$" * bool(exponent)
    if len(digits) <= _DIGITS_A_LINE + 2:
        return f"${digits}${power}" if digits else "--"
    groups = "\n".join(f"${group}$" for group in re.findall(".{1,10}", digits))
    return rf"\parbox[t]{{0.27\linewidth}}{{\raggedright {groups} {power}}}"
