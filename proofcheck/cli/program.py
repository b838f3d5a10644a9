"""Finding the command, and turning failures into messages and exit codes."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import click

from .. import __version__
from ..audit.memory import SHORTAGE, guard_memory
from ..kernel.errors import InputError, Refusal, Undecided
from .options import json_option, paper_option

HELP = """Check a paper on ReLU network approximation, in exact arithmetic.

\b
  proofcheck lemma6                        replay the proof, certify instances
  proofcheck lemma6 n=13 r=4 N=3 L=1       the same, with this instance
  proofcheck lemma6 n=2..16 r=2 N=2..4     a sweep
  proofcheck lemma6 --help                 its parameters, and all options
  proofcheck approx "1/(2-x)" --tol 1e-12  a certified network for a function
"""
EXIT_CODES = """\b
Exit codes:
  0  everything asked for holds  3  undecided within the budget
  1  something is refuted        4  internal error
  2  bad input, or past a limit
"""


class _Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(file.stem for file in Path(__file__).with_name("commands").glob("[a-z]*.py"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        return import_module(f"{__package__}.commands.{cmd_name}").command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[Any, Any, list[str]]:
        """Whatever is not a command names a statement to audit."""
        if args[0] == "help":
            args = [*args[1:], "--help"] if args[1:] else click.echo(ctx.get_help()) or ctx.exit()  # type: ignore[func-returns-value]
        name, *rest = args if args[0] in self.list_commands(ctx) else ["audit", *args]
        ctx.meta["commands"] = self.list_commands(ctx)
        return name, self.get_command(ctx, name), rest


@click.group(cls=_Program, help=HELP, epilog=EXIT_CODES, subcommand_metavar="STATEMENT [NAME=VALUE]... | COMMAND ...",
             context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})  # fmt: skip
@paper_option
@json_option
@click.version_option(__version__, prog_name="proofcheck")
def program(**_: Any) -> None:
    pass


def run(args: Sequence[str]) -> int:
    """The exit code of a command line."""
    try:
        return int(program.main([*args], "proofcheck", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return 2
    except click.Abort:
        return _fail("interrupted", 130)
    except SystemExit:  # click and rich answer a closed pipe with exit 1, which would read as a refutation
        return 141
    except Refusal as error:
        return _fail(f"internal error: the kernel refused: {error}", 4)
    except InputError as error:
        return _fail(error, 2)
    except MemoryError:
        return _fail(SHORTAGE, 2)
    except Undecided as error:
        return _fail(f"undecided: {error}", 3)
    except Exception as error:
        if os.environ.get("PROOFCHECK_TRACEBACK"):
            import traceback

            traceback.print_exc()
        return _fail(f"internal error: {type(error).__name__}: {error} (PROOFCHECK_TRACEBACK=1 shows where)", 4)


def _fail(message: object, code: int) -> int:
    click.echo(f"proofcheck: {message}", err=True)
    return code


def main() -> NoReturn:
    gc.set_threshold(1_000_000)  # terms live as long as the process, so looking for cycles among them is wasted
    sys.set_int_max_str_digits(0)
    guard_memory()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    code = run(sys.argv[1:])
    gc.freeze()
    sys.exit(code)
