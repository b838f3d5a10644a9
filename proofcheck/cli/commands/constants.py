from typing import Any

import click

from ...kernel.errors import InputError
from .. import options


@click.command(short_help="Look up the best constants, beside the paper's.")
@click.argument("words", nargs=-1, metavar="[STATEMENT]...")
@click.option("--digits", type=int, default=15, show_default=True, metavar="N", help="Significant digits, to 100,000.")
@click.option("--format", "style", type=click.Choice(["text", "latex", "csv", "json"], case_sensitive=False))
@options.json_option
@options.jobs_option
@options.paper_option
def command(words: tuple[str, ...], style: str | None, as_json: bool, **settings: Any) -> int:
    """For each constant: the paper's value, the best value that is proved, and a value that cannot be beaten.

    Name statements, such as lemma1, or rows, such as lemma1.base; by default, all. Lower bounds are rounded down and
    upper bounds up, so each holds as printed.
    """
    from ...constants import constants
    from ...report import constants as report

    if as_json and style not in (None, "json"):
        raise InputError(f"--json and --format {style} ask for different output: give one of them")
    names, params = options.read_words(words) if words else ([], {})
    if params:
        raise InputError(
            f"`constants` takes no parameter such as {next(iter(params))}; for more digits, use --digits N"
        )
    with options.progress("loading") as update:
        table = constants(names, progress=update, **settings)
    if as_json or style == "json":
        options.print_json(table.to_json())
    elif style in ("latex", "csv"):
        click.echo((report.as_latex if style == "latex" else report.as_csv)(table), nl=False)
    else:
        report.show(table)
    options.complain(table.failures)
    return table.exit_code()
