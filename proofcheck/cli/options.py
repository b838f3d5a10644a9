"""What commands share: options, statements and parameters as typed, progress, and output."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..kernel.errors import InputError

if TYPE_CHECKING:
    from ..audit.model import Audit, Failure
    from ..paper import Paper


def _inherited(ctx: click.Context, option: click.Parameter, value: Any) -> Any:
    """An option may also stand before the command."""
    return value or (ctx.parent and ctx.parent.params.get(str(option.name))) or value


def _paper(ctx: click.Context, option: click.Parameter, folder: str | None) -> Paper | str | None:
    if ctx.parent is None:
        return folder
    from ..paper import Paper

    return Paper(_inherited(ctx, option, folder))


def writable(ctx: click.Context, option: click.Parameter, path: str | None) -> str | None:
    """Refuse a hopeless path before the work, not after it."""
    if path is not None and (Path(path).is_dir() or not Path(path).parent.is_dir()):
        raise InputError(
            f"cannot write {path}: {'it is a folder' if Path(path).is_dir() else 'its folder does not exist'}"
        )
    return path


def network_file(ctx: click.Context, option: click.Parameter, path: str | None) -> str | None:
    if path is not None and Path(path).suffix.lower() not in (".json", ".onnx"):
        raise InputError(f"cannot tell the format of {path}: its name must end in .json or .onnx")
    return writable(ctx, option, path)


def _picture_file(ctx: click.Context, option: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        from ..report.figures import NO_PLOTS, can_plot

        if Path(path).suffix.lower() not in (".svg", ".png", ".pdf"):
            raise InputError(f"cannot tell the format of {path}: its name must end in .svg, .png or .pdf")
        if not can_plot():
            raise InputError(f"cannot draw {path}. {NO_PLOTS}")
    return writable(ctx, option, path)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


option = click.option
paper_option = option(
    "--paper", metavar="DIR", callback=_paper, help="A folder of lemma modules, which come before ours."
)
ignored_paper_option = option("--paper", hidden=True, expose_value=False)
with_ours_option = option("--with-ours", is_flag=True, help="With --paper: our statements too, on top of its modules.")
json_option = option("--json", "as_json", is_flag=True, callback=_inherited, help="Print JSON, with exact rationals.")
strict_option = option("--strict", is_flag=True, help="Exit 1 on a repaired proof, or any finding but a misprint.")
steps_option = option("--steps", "-v", "full", is_flag=True, help="List every step and finding, and cut nothing short.")
jobs_option = option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 256),
    default=_cores,
    metavar="J",
    help="Processes to use; by default, one for each core.",
)
certificate_option = option(
    "--certificate", metavar="FILE", callback=writable, help="Also write what the kernel checked, for `verify`."
)
plot_option = option(
    "--plot", metavar="FILE", callback=_picture_file, help="Also draw this run, as .svg, .png or .pdf."
)
domain_option = option(
    "--domain", metavar="A:B[,C:D]", help="One range for all inputs, or one for each.  [default: -1:1]"
)


def read_words(words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Statements, which may be written `lemma 6`, and then parameters, which may be written `n = 4`."""
    joined: list[str] = []
    for word in map(str.strip, words):
        last = joined[-1] if joined else ""
        is_number = word.isdigit() and last.rstrip(".").isalpha() and not any("=" in each for each in joined)
        if last and (is_number or word.startswith("=") or last.endswith(("=", ",")) and "=" not in word):
            joined[-1] += word
        else:
            joined.append(word)
    names, params = [], dict[str, str]()
    for word in joined:
        name, is_param, value = (part.strip() for part in word.partition("="))
        if not is_param and not params:
            names.append(word)
        elif not (name and value):
            raise InputError(f"cannot read {word!r}: write a parameter as NAME=VALUE, such as N=4")
        elif name in params:
            raise InputError(f"the parameter {name} is given twice")
        else:
            params[name] = re.sub(r",$", "", value)
    if not names:
        raise InputError("name a statement, such as lemma6: `proofcheck list` shows them all")
    return names, params


@contextmanager
def progress(label: str) -> Iterator[Callable[..., None]]:
    """A line on standard error, if that is a terminal. Yields `update(done, total, label)`."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    options: dict[str, Any] = {"transient": True, "redirect_stdout": False, "redirect_stderr": False}
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4, **options) as display:
        task = display.add_task(label, total=None)
        yield lambda done, total, label: display.update(task, description=f"{done}/{total} " * bool(total) + label)


def print_json(data: Any) -> None:
    click.echo(json.dumps(data, indent=1))


def audit_with_progress(statements: Any, params: Any = None, **options: Any) -> Audit:
    from ..audit.running import audit

    with progress("loading") as update:
        return audit(statements, params, progress=update, **options)


def complain(failures: Iterable[Failure]) -> None:
    for failure in failures:
        click.echo(f"proofcheck: {'internal error: ' * (failure.code == 4)}{failure.message}", err=True)


def show_network(found: Any, as_json: bool, certificate: str | None, written: str | None = None) -> None:
    if certificate:
        found.write_certificate(certificate)
    if as_json:
        print_json(found.to_json())
    else:
        from ..report.terminal import Screen

        Screen().network(found, written)
