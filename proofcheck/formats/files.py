"""Reading and writing whole files."""

import json
import os
from pathlib import Path
from typing import Any

from ..kernel.errors import InputError

MAX_FILE_BYTES = 2**30


def require_size(path: str | Path, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_FILE_BYTES >> 20} MB for a file")


def read_bytes(path: str | Path) -> bytes:
    try:
        require_size(path, Path(path).stat().st_size)
        return Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def read_json(path: str | Path, **options: Any) -> Any:
    try:
        return json.loads(read_bytes(path), **options)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a complete JSON file: {error}") from None


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """The file appears whole or not at all."""
    require_size(path, len(content))
    target = Path(path).resolve()
    draft = target.parent / f".{target.name}.{os.getpid()}.part"
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if draft.exists():
            draft.unlink()
