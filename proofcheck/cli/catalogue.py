"""What `list` and `--help` tell of statements."""

import json
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from ..formats.files import write_atomically
from ..kernel.errors import InputError
from ..paper import ModuleError, Paper, checksum


def describe(paper: Paper, name: str) -> dict[str, Any]:
    statement, params = paper.statement(name), {}
    if instances := statement.instances:
        defaults = instances.show({k: tuple(v) if isinstance(v, list) else v for k, v in instances.examples[0].items()})
        params = {
            name: {"kind": kind, "default": defaults[name], "limit": instances.limits.get(name)}
            for name, kind in instances.kinds.items()
        }
    given = [*map(str, statement.given)]
    return {"id": statement.id, "title": statement.title, "about": statement.about, "given": given, "params": params}


def catalogue(paper: Paper, with_ours: bool) -> tuple[list[dict[str, Any]], list[str]]:
    """The statements, and the mistakes that keep others from loading.

    Loading all of our modules takes longer than a list should, so their list is kept beside their bytecode.
    """
    if not paper.is_ours:
        return _load(paper, with_ours)
    kept = Path(cache_from_source(str(paper.folder / "catalogue.py"))).with_suffix(".json")
    version = checksum(paper.folder, Path(__file__).parents[1])
    with suppress(OSError, ValueError, LookupError):
        return json.loads(kept.read_bytes())[version], []
    found, errors = _load(paper, with_ours)
    with suppress(OSError, InputError):
        if not errors:
            kept.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(kept, json.dumps({version: found}))
    return found, errors


def _load(paper: Paper, with_ours: bool) -> tuple[list[dict[str, Any]], list[str]]:
    found, errors = [], []
    for name in paper.names(with_ours):
        try:
            found.append(describe(paper, name))
        except ModuleError as error:
            errors.append(str(error))
    return found, [*dict.fromkeys(errors)]
