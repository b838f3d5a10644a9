"""The two kinds of work in an audit: replay one statement, check one instance. Each can run in another process."""

import sys
from collections.abc import Mapping
from threading import RLock
from typing import Any

from flint import fmpq

from ..formats.certificate import Check, is_borne_out, write_check
from ..formats.certificate_proofs import ProofReader, ProofWriter
from ..formats.evidence import Evidence
from ..formats.rationals import fraction
from ..kernel.errors import InputError, Undecided
from ..language import Instance, Statement
from ..language.statements import Home
from ..paper import OUR_PACKAGE, Paper
from .model import InstanceResult, Measured, detail

# FLINT's precision and the table of terms belong to the whole process, so threads take turns.
TURN = RLock()


def is_portable(paper: Paper, statement: Statement) -> bool:
    """Whether another process can find it: it was made when a module of the paper was imported."""
    return statement.home.module.startswith((f"{paper.package}.", f"{OUR_PACKAGE}."))


def find(paper: Paper, home: Home) -> Statement:
    return paper.load(home.module).__statements__[home.position]


def likely_used(paper: Paper, statement: Statement) -> list[Statement]:
    """The numbered statements that its module imports, and their helpers. Only its replay tells what it does use."""
    if not is_portable(paper, statement):
        return []
    imported = {each.id for each in vars(paper.load(statement.home.module)).values() if isinstance(each, Statement)}
    modules = [module for name, module in [*sys.modules.items()] if name.startswith(f"{paper.package}.")]
    made = [each for module in modules for each in vars(module).get("__statements__", ())]
    return [each for each in made if each.id.partition(".")[0] in imported - {statement.id}]


def replay(paper: Paper, statement: Statement) -> tuple[Statement, ...]:
    """The statements that it uses. The argument stays with the statement."""
    with TURN, paper.blame(statement.home.place):
        return statement.replay[1]


def replay_elsewhere(paper: Paper, home: Home) -> dict[str, Any] | None:
    """Theorems cannot leave a process, so their derivations do. None if a statement that it uses cannot."""
    with TURN:
        statement, proofs = find(paper, home), ProofWriter()
        used = replay(paper, statement)
        if not all(is_portable(paper, each) for each in used):
            return None
        return {"argument": proofs.argument(statement.replay[0]), "uses": [e.home for e in used], **proofs.tables}


def adopt(paper: Paper, statement: Statement, data: dict[str, Any]) -> None:
    """Take a worker's replay for our own, once this process's kernel has derived its theorems again."""
    with TURN:
        argument = ProofReader(data).argument(data["argument"])
        if argument.claim is not statement.formula:
            raise InputError(f"{statement.home.place} was edited during the audit")
        statement.replay = argument, tuple(find(paper, home) for home in data["uses"])


def check(paper: Paper, statement: Statement | Home, params: Mapping[str, Any], keep: bool) -> InstanceResult:
    """One instance, with its evidence if that is to be kept."""
    with TURN:
        statement = statement if isinstance(statement, Statement) else find(paper, statement)
        instances: Any = statement.instances
        try:
            with paper.blame(passing=(InputError, Undecided)):
                return _outcome(instances(**params), keep)
        except Undecided as reason:
            return InstanceResult(instances.show(instances.read(params)), None, details={"undecided": str(reason)})


def _outcome(instance: Instance, keep: bool) -> InstanceResult:
    problem, error, evidence, claimed = instance.problem, instance.enclosure, None, {}
    if problem and error:
        evidence, claimed = Evidence(problem.network, problem.targets, tuple(problem.box), error), dict(problem.claimed)
    checked = Check(instance.params, instance.holds, evidence, claimed, instance.theorems)
    return InstanceResult(
        instance.params,
        instance.holds,
        Measured.of(evidence.network, evidence.error) if evidence else None,
        {name: fraction(fmpq(limit)) for name, limit in claimed.items()},
        {name: detail(value) for name, value in instance.details.items()},
        write_check(checked) if keep and is_borne_out(checked) else None,
    )
