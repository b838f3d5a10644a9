"""A paper is a folder of modules. The module `X.py` that defines a statement called `X` is one of its statements.

Ours is the package `proofcheck.lemmas`. A user's folder becomes a package of its own, which has our folder behind it.
"""

from __future__ import annotations

import ast
import os
import re
import runpy
import sys
import traceback
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .kernel.errors import InputError, Refusal, Undecided

if TYPE_CHECKING:
    from .language import Statement

_HERE = Path(__file__).resolve().parent
OUR_FOLDER = _HERE / "lemmas" if len([*(_HERE / "lemmas").glob("*.py")]) > 1 else _HERE.parent / "lemmas"
OUR_PACKAGE = "proofcheck.lemmas"
_USER_PACKAGE = "proofcheck_paper_"
_KINDS = {"lem": "lemma", "prop": "proposition", "thm": "theorem", "cor": "corollary"}
_NUMBERED = re.compile(rf"({'|'.join(_KINDS.values())})(\d+)")


class ModuleError(InputError):
    """A mistake in a lemma module, with its file and line."""


class Paper:
    """Our paper, or the one in `folder`, whose modules come before ours."""

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        self.folder, self.package = OUR_FOLDER, OUR_PACKAGE
        if folder is not None:
            self.folder = Path(folder).resolve()
            if not self.folder.is_dir():
                raise InputError(f"the paper {folder} is not a folder")
            if not any(self.folder.glob("*.py")):
                raise InputError(f"the paper {folder} has no Python module")
            # An edited paper is a new package, so that one process can audit it again.
            self.package = _USER_PACKAGE + checksum(self.folder)
        self.folders = tuple(dict.fromkeys([self.folder, OUR_FOLDER]))

    @classmethod
    def of(cls, paper: Paper | str | PathLike[str] | None) -> Paper:
        return paper if isinstance(paper, Paper) else cls(paper)

    @property
    def is_ours(self) -> bool:
        return self.package == OUR_PACKAGE

    @property
    def title(self) -> str:
        """The first line of the docstring in `__init__.py`, or else the folder's name."""
        file = self.folder / "__init__.py"
        with self.blame():
            words = ast.get_docstring(ast.parse(file.read_bytes(), file)) if file.is_file() else None
        return words.splitlines()[0] if words else self.folder.name

    @property
    def main(self) -> str | None:
        """The paper's main statement, which `__init__.py` may name: `MAIN = "theorem1"`."""
        file = self.folder / "__init__.py"
        with self.blame():
            named = (
                runpy.run_path(str(file)).get("MAIN")
                if self.is_ours
                else getattr(self.load(self.package), "MAIN", None)
            )
        try:
            return None if named is None else self.resolve(str(named))
        except InputError as error:
            raise ModuleError(f"{_short(str(file))}: MAIN: {error}") from None

    def names(self, with_ours: bool = False) -> list[str]:
        """The statements in the paper's own folder, in order. A module that fails to load is among them."""
        return [name for name in self._candidates(with_ours) if self._states(name)]

    def resolve(self, spelling: str) -> str:
        """The name of the statement that a user means by `Lemma 6`, `prop3` and the like."""
        candidates = self._candidates(with_ours=True)
        known = {_normal(name): name for name in candidates} | {name: name for name in candidates}
        if name := known.get(spelling) or known.get(_normal(spelling)):
            return name
        from difflib import get_close_matches

        kind = _NUMBERED.fullmatch(_normal(spelling))
        if kind and (same := [name for name in candidates if name.startswith(kind[1])]):
            advice = f"the last {kind[1]} is {same[-1]}"
        else:
            advice = "".join(f"did you mean {name}?" for name in get_close_matches(_normal(spelling), candidates, 1))
        raise InputError(f"there is no statement {spelling!r}: {advice or '`proofcheck list` shows them all'}")

    def statement(self, spelling: str) -> Statement:
        name = self.resolve(spelling)
        module = self.module(name)
        if (found := _statement_of(module)) is None:
            raise ModuleError(f"{_short(module.__file__)}:1: this module defines no statement called {name}")
        return found

    def module(self, name: str) -> ModuleType:
        return self.load(f"{self.package}.{name}")

    def load(self, qualified: str) -> ModuleType:
        """A module of this paper or of ours, by its full name."""
        with self.blame():
            if not self.is_ours and self.package not in sys.modules:
                spec = _package(self.package, self.folders, [self.folder])
                package = sys.modules[self.package] = module_from_spec(spec)
                try:
                    spec.loader.exec_module(package)  # type: ignore[union-attr]
                except BaseException:
                    del sys.modules[self.package]
                    raise
            return import_module(qualified)

    def has_statement(self, name: str) -> bool:
        return any(_assigns_its_name(folder / f"{name}.py") for folder in self.folders) and self._states(name)

    @contextmanager
    def blame(self, place: str = "", passing: tuple[type[Exception], ...] = ()) -> Iterator[None]:
        """Run a module's code. A failure is charged to its last line in the paper, or else to `place`."""
        try:
            with redirect_stdout(sys.stderr):  # a module's own prints must not end up in JSON
                yield
        except (Exception, SystemExit) as error:
            if isinstance(error, (ModuleError, MemoryError, *passing)):
                raise
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if self._holds(frame.filename)]
            if isinstance(error, SyntaxError) and error.filename:
                place = f"{error.filename}:{error.lineno or 1}"
            elif frames:
                place = f"{frames[-1].filename}:{frames[-1].lineno}"
            elif not place:
                raise
            raise ModuleError(f"{_short(place)}: {self._explain(error, frames)}") from error

    def _holds(self, file: str) -> bool:
        path = Path(file)
        is_library = "site-packages" in path.parts or path.is_relative_to(_HERE)
        return (
            path.is_relative_to(OUR_FOLDER)
            or path.parent == self.folder
            or (path.is_relative_to(self.folder) and not is_library)
        )

    def _explain(self, error: BaseException, frames: Sequence[traceback.FrameSummary]) -> str:
        match error:
            case InputError() | Undecided():
                return str(error)
            case Refusal():
                return f"the kernel refuses this: {error}"
            case SyntaxError():
                return f"{type(error).__name__}: {error.msg}"
            case ImportError(name=str(name)) if "partially initialized" in str(error):
                chain, first = [Path(frame.filename).stem for frame in frames], name.rpartition(".")[2]
                circle = [*chain[chain.index(first) if first in chain else 0 :], first]
                return f"circular use of lemmas: {' imports '.join(circle)}"
            case ModuleNotFoundError(name=str(name)) if name == "lemmas" or (self.folder / f"{name}.py").is_file():
                return f"there is no module {name}: write `from .NAME import …` or `from {OUR_PACKAGE}.NAME import …`"
        return f"{type(error).__name__}: {error}".replace(self.package, "")

    def _candidates(self, with_ours: bool) -> list[str]:
        """Modules that look like statements. Nothing else in a folder, such as a script, is run unless imported."""
        files = {path.stem: path for folder in self.folders[: 1 + with_ours][::-1] for path in folder.glob("*.py")}
        return sorted((name for name, path in files.items() if _assigns_its_name(path)), key=_order)

    def _states(self, name: str) -> bool:
        try:
            return bool(_NUMBERED.fullmatch(name)) or _statement_of(self.module(name)) is not None
        except ModuleError:
            return True


def checksum(*folders: Path) -> str:
    """Of the modules in these folders and their subfolders."""
    files = sorted(path for folder in folders for pattern in ("*.py", "*/*.py") for path in folder.glob(pattern))
    readable = [path for path in files if path.is_file() and os.access(path, os.R_OK)]
    return f"{zlib.crc32(b''.join(bytes(path) + path.read_bytes() for path in readable)):08x}"


def _assigns_its_name(path: Path) -> bool:
    name = path.stem
    if not (name.isidentifier() and path.is_file()):
        return False
    return bool(_NUMBERED.fullmatch(name) or re.search(rf"(?m)^{name}\b[^=\n(]*=".encode(), path.read_bytes()))


def _statement_of(module: ModuleType) -> Statement | None:
    """An id with a dot marks a helper statement, whatever its module is called."""
    from .language import Statement

    found = getattr(module, module.__name__.rpartition(".")[2], None)
    return found if isinstance(found, Statement) and "." not in found.id else None


def _normal(spelling: str) -> str:
    word = re.sub(r"[\s._-]+", "", spelling.lower().removesuffix(".py"))
    return re.sub(r"^([a-z]+)0*(?=\d)", lambda found: _KINDS.get(found[1], found[1]), word)


def _order(name: str) -> tuple[Any, ...]:
    kinds = [*_KINDS.values(), name]
    numbered = _NUMBERED.match(name)
    return kinds.index(numbered[1]) if numbered else len(_KINDS), re.sub(r"\d+", lambda n: n[0].zfill(9), name)


def _short(place: str | None) -> str:
    return str(place).removeprefix(f"{Path.cwd()}/")


class _Loader(SourceFileLoader):
    def path_stats(self, path: str) -> Mapping[str, Any]:
        """A user's bytecode is matched to the source's checksum: its time would miss two edits within a second."""
        if Path(path).is_relative_to(OUR_FOLDER):
            return super().path_stats(path)  # so that the bytecode made at installation serves
        source = self.get_data(path)
        return {"mtime": zlib.crc32(source), "size": len(source)}

    def exec_module(self, module: ModuleType) -> None:
        """A module's statement goes by the module's name, whatever its title."""
        super().exec_module(module)
        if (found := _statement_of(module)) and found.home.module == module.__name__:
            found.id = module.__name__.rpartition(".")[2]
            if found.repaired:
                found.repaired_as(found.repaired)


def _source(name: str, file: Path, folders: Sequence[Path] = ()) -> ModuleSpec:
    loader, path = _Loader(name, str(file)), [*map(str, folders)] or None
    return spec_from_file_location(name, file, loader=loader, submodule_search_locations=path)  # type: ignore[return-value]


def _package(name: str, folders: Sequence[Path], initial: Sequence[Path]) -> ModuleSpec:
    """One package over several folders, with the first `__init__.py` among the `initial` ones, if any."""
    for file in (folder / "__init__.py" for folder in initial):
        if file.is_file():
            return _source(name, file, folders)
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [*map(str, folders)]
    return spec


class _Finder:
    """Finds the modules of papers. Subfolders of one name are merged, so a user can replace one file in `facts/`."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not path or not name.startswith((f"{OUR_PACKAGE}.", _USER_PACKAGE)):
            return None
        places = [Path(folder, name.rpartition(".")[2]) for folder in path]
        for place in places:
            if place.with_suffix(".py").is_file():
                return _source(name, place.with_suffix(".py"))
            if any(place.glob("*.py")):
                return _package(name, *[[each for each in places if each.is_dir()]] * 2)
        return None


sys.meta_path.insert(0, _Finder)
