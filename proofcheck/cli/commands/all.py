from typing import Any

import click

from .. import options


@click.command(short_help="Audit every statement.")
@options.json_option
@options.steps_option
@options.strict_option
@options.certificate_option
@options.jobs_option
@options.paper_option
@options.with_ours_option
def command(as_json: bool, full: bool, strict: bool, with_ours: bool, **settings: Any) -> int:
    """Audit every statement of the paper, and list all that is assumed.

    With --paper, these are the statements in that folder.
    """
    audit = options.audit_with_progress(settings["paper"].names(with_ours), **settings)
    if as_json:
        options.print_json(audit.to_json())
    else:
        from ...report.terminal import Screen

        screen = Screen(full)
        if full:
            screen.audit(audit)
            screen.line()
        screen.summary(audit)
    options.complain(audit.failures)
    return audit.exit_code(strict)
