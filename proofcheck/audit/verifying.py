"""Check a certificate again, with the kernel alone: no search, no sympy and no lemma module."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any

from ..formats.certificate import Check, Contents, read_certificate
from ..formats.rationals import fraction
from ..kernel.errors import Refusal
from ..kernel.logic.reduction import plain
from ..kernel.printing import show, symbol_names
from ..kernel.sorts import describe
from ..kernel.terms import Term
from .judging import Judged
from .model import Audit, Exit, InstanceResult, Measured, gravest

MAX_PRINTED = 200_000  # symbols: shared subterms can make a short table into a text of any length


@dataclass(frozen=True)
class Verification:
    """A certificate that holds up. Its statements have the verdicts in `audit`, and may well be refuted."""

    audit: Audit
    networks: tuple[InstanceResult, ...]  # from `certify`, `approx` or `export`
    theorems: int
    symbols: Mapping[Term, str]  # different definitions of one name are told apart by primes
    facts: tuple[Term, ...]  # of the instances

    def exit_code(self, strict: bool = False) -> Exit:
        codes = {True: Exit.HOLDS, False: Exit.REFUTED, None: Exit.UNDECIDED}
        return gravest(self.audit.exit_code(strict), *(codes[each.holds] for each in self.networks))

    @property
    def claims(self) -> dict[str, Term]:
        """All that a reader must compare with the paper: the statements, their repairs and their assumptions."""
        assumed = {name: each.claim for name, each in self.audit.assumptions.items()}
        return {each.id: each.claim for each in self.audit.with_repairs()} | assumed

    @property
    def definitions(self) -> list[str]:
        """Those in the claims and the instances, each after the ones that it uses. A notion has only its sort."""
        found = [node for node in _sizes(*self.claims.values(), *self.facts) if node.op in ("def", "notion")]
        return [*{plain(node): self._definition(node) for node in found}.values()]

    def _definition(self, node: Term) -> str:
        meaning = f" := {self.literal(node.args[0])}" if node.op == "def" else f": an undefined {describe(node.sort)}"
        return self.literal(node) + meaning

    def literal(self, claim: Term) -> str:
        return _literal(claim, self.symbols)

    def to_json(self) -> dict[str, Any]:
        alone = self.networks[0].network if len(self.networks) == 1 else None
        return (
            self.audit.to_json()
            | (alone.to_json() if alone else {})
            | {
                "certificate": "valid",
                "statements": {name: self.literal(claim) for name, claim in self.claims.items()},
                "definitions": self.definitions,
                "networks": [each.to_json() for each in self.networks],
            }
        )


def verify(path: str | PathLike[str]) -> Verification:
    """Raises InputError if the file is not a certificate, and Refusal if what it records does not follow."""
    try:
        return _verified(read_certificate(fspath(path)))
    except Refusal as reason:
        raise Refusal(f"the certificate {fspath(path)} is rejected: {reason}") from None


def _verified(contents: Contents) -> Verification:
    facts = tuple(theorem.claim for _, check in contents.checks for theorem in check.theorems)
    numbered_first = sorted(contents.entries, key=lambda entry: entry.owner != entry.argument.id)
    symbols = symbol_names([*(entry.argument.claim for entry in numbered_first), *facts])
    instances = defaultdict(list)
    for name, check in contents.checks:
        instances[name].append(_instance(check, symbols))
    networks = tuple(instances.pop("", ()))
    judged = Judged(contents.entries, instances)
    computed = judged.verdicts()
    for name in (*computed, *contents.verdicts):
        if computed.get(name) != contents.verdicts.get(name):
            raise Refusal(f"the verdict that it records for {name!r} is not the one that comes out")
    audit = judged.audit(contents.selected)
    if audit.failures:
        raise Refusal(audit.failures[0].message)
    return Verification(audit, networks, contents.theorems, symbols, facts)


def _instance(check: Check, symbols: Mapping[Term, str]) -> InstanceResult:
    """Its details say what was checked, in the kernel's own terms."""
    details, measured = {f"fact {n}": _literal(fact.claim, symbols) for n, fact in enumerate(check.theorems, 1)}, None
    if check.network:
        network, targets, box, error, _ = check.network
        measured, ranges = Measured.of(network, error), [f"[{low}, {high}]" for low, high in box]
        details["target"] = ", ".join(_literal(target, symbol_names([target])) for target in targets)
        details["domain"] = f"{ranges[0]}^{len(box)}" if len(box) > 1 == len({*ranges}) else " × ".join(ranges)
    claimed = {name: fraction(limit) for name, limit in check.claimed.items()}
    return InstanceResult(check.params, check.holds, measured, claimed, details)


def _literal(claim: Term, symbols: Mapping[Term, str]) -> str:
    """Exactly what the kernel sees, with no abbreviation."""
    size = _sizes(claim)[claim]
    try:
        return show(claim, symbols) if size <= MAX_PRINTED else "(too long to print)"
    except RecursionError:
        return "(nested too deeply to print)"


def _sizes(*roots: Term) -> dict[Term, int]:
    """The printed size of each subterm, innermost first."""
    sizes: dict[Term, int] = {}
    pending = [*reversed(roots)]
    while pending:
        node = pending.pop()
        if missing := [arg for arg in node.args if arg not in sizes]:
            pending += [node, *reversed(missing)]
        else:
            sizes[node] = 1 if node.op == "def" else 1 + sum(sizes[arg] for arg in node.args)
    return sizes
