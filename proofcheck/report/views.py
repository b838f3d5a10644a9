"""The report's templates, each with the escaping that its format needs."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from .. import __version__
from ..audit.judging import describe
from ..audit.model import Result
from . import document, numbers
from .constants import SUMMARY_DIGITS, digits_of
from .document import Report
from .figures import Chart, Diagram, can_plot
from .latex import latex
from .layout import Layout, lay_out, rows_for
from .mathml import mathml
from .statements import parts_of
from .tex import tex_math, tex_text

NODE, BLOCK = (108, 44), (64, 40)  # width and height, in the dependency graph and in a block diagram
MOST_IN_A_ROW = 4  # so that the graph can be read on a phone


class Formatted(str):
    """Text that is already in the output's format."""


def render(name: str, report: Report) -> str:
    return _environment(name.rpartition(".")[2]).get_template(f"{name}.j2").render(report=report)


def markdown_text(words: object) -> str:
    text = re.sub(r"([\\`*_\[\]<>|&~$#])", r"\\\1", " ".join(str(words).split()))
    return re.sub(r"^([-+=])|^(\d+)([.)])(?= )", lambda found: f"{found[2] or ''}\\{found[1] or found[3]}", text)


def markdown_code(words: object, in_table: bool = False) -> Formatted:
    text = " ".join(str(words).split())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    space = " " * (len(fence) > 1)
    return Formatted(fence + space + (text.replace("|", r"\|") if in_table else text) + space + fence)


@cache
def _environment(kind: str) -> Environment:
    options: dict[str, Any] = {"autoescape": True}
    if kind != "html":
        escape = markdown_text if kind == "md" else tex_text
        options = {"finalize": lambda value: value if isinstance(value, Formatted) else escape(value)}
    environment = Environment(
        loader=PackageLoader(__package__),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        comment_start_string="{##",
        **options,
    )
    environment.filters |= {
        "math": (lambda t: Markup(mathml(t))) if kind == "html" else lambda t: Formatted(tex_math(t)),
        "code": markdown_code,
        "formatted": Formatted,
        "anchor": lambda name: re.sub(r"[^\w.]", lambda found: f"-{ord(found[0]):x}", name),
        "describe": describe,
        "latex": latex,
        **{each.__name__: each for each in (document.by_severity, document.tally, numbers.counted, numbers.decimal)},
    }
    environment.globals |= {
        name: getattr(document, name) for name in ("KINDS", "VERDICTS", "PROOFS", "is_vacuous", "false_line")
    }
    environment.globals |= {"version": __version__, "NODE": NODE, "BLOCK": BLOCK, "numbers": numbers}
    environment.globals |= {"digits_of": lambda row: digits_of(row, SUMMARY_DIGITS)}
    environment.globals |= {each.__name__: each for each in (parts_of, statuses, graph, diagram, chart, can_plot)}
    environment.tests["chart"] = lambda panel: isinstance(panel, Chart)
    return environment


def statuses(result: Result) -> str:
    return numbers.frequencies(step.status for step in result.steps)


def graph(report: Report) -> Layout:
    """An arrow that follows from others is left out. So is one that closes a circle, through a helper statement."""
    parents: dict[str, list[str]] = {name: [] for name in report.results}

    @cache
    def above(name: str) -> set[str]:
        return {each for parent in parents[name] for each in (parent, *above(parent))}

    for result in report.audit:
        for used in (*result.uses, *(result.repaired.uses if result.repaired else ())):
            if used in parents and used not in parents[result.id] and result.id not in {used, *above(used)}:
                parents[result.id].append(used)
                above.cache_clear()
    direct = {name: [p for p in among if not any(p in above(q) for q in among)] for name, among in parents.items()}
    return lay_out(rows_for(direct, MOST_IN_A_ROW), [(p, name) for name in direct for p in direct[name]], *NODE)


def diagram(drawn: Diagram) -> Layout:
    blocks = dict(enumerate(drawn.blocks))
    edges = [(source, position) for position, block in blocks.items() for source in block.reads]
    return lay_out({position: block.row for position, block in blocks.items()}, edges, *BLOCK)


def chart(drawn: Chart, id: str) -> Markup:
    from .plotting import inline_svg

    return Markup(inline_svg(drawn, id))
