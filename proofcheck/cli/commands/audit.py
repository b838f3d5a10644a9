from typing import Any

import click

from ...kernel.errors import InputError
from .. import options


class _Audit(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["typed"] = [*args]
        return super().parse_args(ctx, args)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """`lemma6 --help` also tells of that statement's parameters."""
        from ...paper import Paper
        from ..catalogue import describe

        typed = ctx.meta.get("typed", [])
        folder = dict(zip(typed, typed[1:], strict=False)).get("--paper") or ctx.find_root().params.get("paper")
        if words := [word for word in typed[:2] if word[:1].isalnum() and word != folder]:
            found = describe(Paper(folder), options.read_words(words)[0][0])
            with formatter.section(f"{found['title']}{' takes' if found['params'] else ' takes no parameters'}"):
                if found["params"]:
                    formatter.write_dl([(name, _words(each)) for name, each in found["params"].items()])
                if found["given"]:
                    formatter.write_text(f"given {', '.join(found['given'])}")
                if any(each["limit"] for each in found["params"].values()):
                    formatter.write_text("Values within these limits may still be refused as too much work together.")


def _words(param: dict[str, Any]) -> str:
    return f"{param['kind']}, by default {param['default']}" + (
        f", at most {param['limit']:,}" if param["limit"] else ""
    )


@click.command(cls=_Audit, short_help="Replay a proof and certify instances. The word may be left out.")
@click.argument("words", nargs=-1, metavar="STATEMENT... [NAME=VALUE]...")
@options.json_option
@options.steps_option
@options.strict_option
@options.certificate_option
@options.plot_option
@options.jobs_option
@options.paper_option
def command(words: tuple[str, ...], as_json: bool, full: bool, strict: bool, plot: str | None, **settings: Any) -> int:
    """Replay a statement's printed proof for all parameters, then certify instances on their whole domain.

    \b
      n=13 N=3        one instance; parameters left out take their defaults
      n=2..16 N=2..4  a sweep, which skips the points outside the hypotheses
      nu=2,1          a vector
      a=-1.1 b=2^-10  exact numbers
    """
    names, params = options.read_words(words)
    for name in names:
        _require_statement(name, settings["paper"])
    audit = options.audit_with_progress(names[0] if len(names) == 1 else names, params, **settings)
    if as_json:
        options.print_json(audit.to_json())
    else:
        from ...report.terminal import Screen

        Screen(full).audit(audit)
    if plot and audit.results:
        from ...report.plotting import save
        from ...report.runs import audit_charts

        save(audit_charts(audit), plot)
    options.complain(audit.failures)
    return audit.exit_code(strict)


def _require_statement(name: str, paper: Any) -> None:
    """Before anything heavy is imported. What is no statement may be a misspelt command."""
    try:
        paper.resolve(name)
    except InputError:
        from difflib import get_close_matches

        for meant in get_close_matches(name.lower(), click.get_current_context().meta["commands"], 1, cutoff=0.7):
            raise InputError(f"there is no command or statement {name!r}: did you mean {meant}?") from None
        raise
