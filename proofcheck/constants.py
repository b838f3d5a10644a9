"""The table of best constants. The module `sharper/X.py` of a paper declares the rows of its statement X."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from flint import fmpq

from .audit import tasks
from .audit.model import SCHEMA, Assumption, Audit, Exit, Failure, Result, gravest, text
from .audit.running import Progress, audit
from .formats.rationals import fraction
from .kernel.balls import enclose, endpoints, precision
from .kernel.errors import InputError, Undecided
from .kernel.sorts import REAL
from .kernel.terms import Term, subterms, term
from .language import Constant, Eq, Factor, Statement, computed, evaluate
from .language.best_constants import Proved, Witness
from .paper import Paper

FOLDER = "sharper"
DIGITS, MAX_DIGITS = 15, 100_000
SPARE_DIGITS = 3  # of an irrational bound, beyond those asked for
_WEAKEST_FIRST = ("refuted", "open", "conditional", "certified", "proved")


@dataclass(frozen=True)
class Bound:
    """One end of a constant's enclosure. It has a `rational`, rounded outward, only if its verdict supports one."""

    value: Term | None  # in closed form
    verdict: str  # that of its statement; or `certified`, for a witness
    rational: Fraction | None = None
    assumes: tuple[str, ...] = ()
    at: Mapping[str, str] = field(default_factory=dict)  # the witness
    reason: str = ""

    def to_json(self) -> dict[str, Any]:
        value = None if self.value is None else str(self.value)
        data = {"value": value, "verdict": self.verdict, "assumes": [*self.assumes]}
        return data | {name: getattr(self, name) for name in ("at", "reason") if getattr(self, name)}


@dataclass(frozen=True)
class Row:
    """The least (or greatest) C for which the claim holds as given. `proved` will do; none beats `witnessed`."""

    id: str
    name: str
    statement: str
    sense: str  # least or greatest
    claim: Term
    given: tuple[Term, ...]
    fixed: Mapping[str, str]  # parameters that the row sets
    paper: Term | None
    proved: Bound
    witnessed: Bound
    exact: bool  # both ends are established, and the kernel finds them equal
    general: Result | None  # the sharper statement, for all parameters

    @property
    def lower(self) -> Fraction | None:
        return (self.witnessed if self.sense == "least" else self.proved).rational

    @property
    def upper(self) -> Fraction | None:
        return (self.proved if self.sense == "least" else self.witnessed).rational

    @property
    def verdict(self) -> str:
        """The weaker end's. A witness is all that its end needs, so it does not weaken the row."""
        ends = [each.verdict for each in (self.proved, self.witnessed) if each.verdict != "certified"]
        return min(ends, key=_WEAKEST_FIRST.index)

    @property
    def assumes(self) -> tuple[str, ...]:
        return tuple(sorted({*self.proved.assumes, *self.witnessed.assumes}))

    @property
    def valid(self) -> str:
        return ", ".join([*(f"{name} = {value}" for name, value in self.fixed.items()), *map(str, self.given)])

    def to_json(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in ("id", "name", "statement")}
        data["paper"] = "not given" if self.paper is None else str(self.paper)
        data |= {name: None if (end := getattr(self, name)) is None else text(end) for name in ("lower", "upper")}
        data |= {name: getattr(self, name) for name in ("exact", "verdict", "sense", "valid")}
        data |= {"claim": str(self.claim), "assumes": [*self.assumes]}
        data |= {"proved": self.proved.to_json(), "witnessed": self.witnessed.to_json()}
        return data | ({"general": self.general.to_json()} if self.general else {})


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    digits: int
    assumptions: Mapping[str, Assumption] = field(default_factory=dict)
    failures: tuple[Failure, ...] = ()

    def __getitem__(self, id: str) -> Row:
        return {row.id: row for row in self.rows}[id]

    def exit_code(self) -> Exit:
        codes = {"refuted": Exit.REFUTED, "open": Exit.UNDECIDED}
        return gravest(
            *(failure.code for failure in self.failures),
            *(codes.get(row.verdict, Exit.HOLDS) for row in self.rows),
            *(row.general.exit_code() for row in self.rows if row.general),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "digits": self.digits,
            "constants": [row.to_json() for row in self.rows],
            "assumptions": [each.to_json() for each in self.assumptions.values()],
            **({"errors": [failure.message for failure in self.failures]} if self.failures else {}),
        }


def constants(
    names: str | Sequence[str] | None = None,
    digits: int = DIGITS,
    *,
    paper: Paper | str | PathLike[str] | None = None,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Table:
    """The best constants of some statements, or some rows, or with none named of the whole paper.

    `constants("lemma1", 50)["lemma1.base"].lower`. The proofs behind them are replayed, and the witnesses evaluated.
    """
    if not isinstance(digits, int) or not 1 <= digits <= MAX_DIGITS:
        raise InputError(f"the number of digits must be an integer from 1 to {MAX_DIGITS:,}")
    paper = Paper.of(paper)
    declared = _select(paper, [names] if isinstance(names, str) else names or tabulated(paper))
    ends = [end for each in declared for end in (each.sufficient, each.necessary) if isinstance(end, Proved)]
    asked = [*dict.fromkeys([*(end.statement for end in ends), *(each.general for each in declared if each.general)])]
    jobs = jobs if len({*declared.values()}) > 1 else 1  # one statement's proofs form a chain
    audited = audit(asked, paper=paper, jobs=jobs, progress=progress) if asked else Audit(())
    results = dict(zip(asked, audited, strict=True))
    rows = []
    for constant, statement in declared.items():
        with tasks.TURN, paper.blame(f"{FOLDER}/{statement}.py"):
            rows.append(_row(constant, statement, results, digits))
    crossed = [row for row in rows if row.lower is not None and row.upper is not None and row.lower > row.upper]
    failures = [Failure(f"the bounds of {row.id} contradict each other", Exit.INTERNAL) for row in crossed]
    return Table(tuple(rows), digits, audited.assumptions, (*audited.failures, *failures))


def tabulated(paper: Paper, with_ours: bool = False) -> list[str]:
    """The statements that have rows, in the paper's order."""
    return [name for name in paper.names(with_ours=True) if _has_rows(paper.folders[: 1 + with_ours], name)]


def _has_rows(folders: Sequence[Path], name: str) -> bool:
    return any((folder / FOLDER / f"{name}.py").is_file() for folder in folders)


def _select(paper: Paper, names: Sequence[str]) -> dict[Constant, str]:
    """Each row that is asked for, with its statement."""
    selected: dict[Constant, str] = {}
    for name in names:
        spelling, dot, part = name.rpartition(".")
        is_row = bool(dot) and part[:1].isalpha() and part != "py"
        statement = paper.resolve(spelling if is_row else name)
        if not _has_rows(paper.folders, statement):
            known = tabulated(paper, with_ours=True)
            raise InputError(f"{statement} has no constant in the table; these have: {', '.join(known)}")
        module = paper.module(f"{FOLDER}.{statement}")
        rows = [each for each in vars(module).values() if isinstance(each, Constant)]
        if not (chosen := [row for row in rows if not is_row or row.id == f"{statement}.{part}"]):
            raise InputError(
                f"there is no constant {name!r}; {statement} has {', '.join(r.id for r in rows) or 'none'}"
            )
        selected |= dict.fromkeys(chosen, statement)
    if not selected:
        raise InputError(f"{paper.folder} declares no constant: those of a statement X go in {FOLDER}/X.py")
    if len({row.id for row in selected}) < len(selected):
        raise InputError("two constants have the same id")
    return selected


def _row(constant: Constant, statement: str, results: Mapping[Statement, Result], digits: int) -> Row:
    def bound(end: Proved | Witness | None, upward: bool) -> Bound:
        try:
            if isinstance(end, Proved):
                result = results[end.statement]
                is_closed_form = all(part.sort == REAL for part in subterms(end.value))
                value = end.value if is_closed_form else term(evaluate(end.value))
                found = Bound(value, result.verdict, assumes=result.assumes, reason=result.reason)
            elif end and isinstance(constant, Factor):
                value, point = constant.at_witness(end)
                found = Bound(value, "certified", at=point)
            else:
                return Bound(None, "open", reason="none is declared")
            if found.verdict in ("open", "refuted"):
                return found
            return replace(found, rational=fraction(_rounded(term(evaluate(value)), digits, upward)))
        except Undecided as reason:
            return Bound(None, "open", reason=str(reason))

    ends = bound(constant.sufficient, not constant.greatest), bound(constant.necessary, constant.greatest)
    values = [end.value for end in ends if end.value is not None and end.rational is not None]
    return Row(
        constant.id,
        constant.name,
        statement,
        "greatest" if constant.greatest else "least",
        constant.claim,
        constant.given,
        constant.fixed,
        constant.paper,
        *ends,
        exact=len(values) == 2 and bool(computed(Eq(*values)).holds),
        general=results[constant.general] if constant.general else None,
    )


def _rounded(value: Term, digits: int, upward: bool) -> fmpq:
    """A rational as it is. Otherwise a decimal on the safe side, with more than this many digits correct."""
    if value.op == "num":
        return value.data
    needed = (digits + SPARE_DIGITS) * 10 // 3 + 8
    for bits in needed + 32, 2 * needed + 512, 4 * needed + 8192:
        with precision(bits):
            ball = enclose(value)
            if ball.is_finite() and ball.rel_accuracy_bits() >= needed:
                end = endpoints(ball)[upward]
                zeros = max(end.q.bit_length() - end.p.bit_length(), 0) * 31 // 100 + 1
                grid = fmpq(10) ** (digits + SPARE_DIGITS + zeros)
                return ((end * grid).ceil() if upward else (end * grid).floor()) / grid
    raise Undecided(f"{value} could not be enclosed to {digits:,} digits")
