from pathlib import Path
from typing import Any

import click

from .. import options


@click.command(short_help="Write the report: a web page, Markdown, JSON and errata.")
@click.option("--output", "-o", required=True, metavar="DIR", help="The folder to write in. It is made if need be.")
@options.json_option
@options.jobs_option
@options.paper_option
def command(output: str, as_json: bool, **settings: Any) -> int:
    """Audit the whole paper, and write index.html, report.md, report.json and errata.tex.

    It exits 0 once they are written, whatever the verdicts are, and 4 if they tell of an internal error.
    """
    from ...audit.model import Exit
    from ...report.terminal import Screen
    from ...report.writing import FILES, report

    with options.progress("loading") as update:
        made = report(output, progress=update, **settings)
    options.complain(made.obstacles)
    for note in made.notes:
        click.echo(f"proofcheck: {note}", err=True)
    if as_json:
        options.print_json(made.to_json())
    else:
        for line in filter(None, [made.headline, made.totals, *(f"wrote {Path(output, name)}" for name in FILES)]):
            Screen().line(line)
    return Exit.INTERNAL if any(each.code == Exit.INTERNAL for each in made.obstacles) else Exit.HOLDS
