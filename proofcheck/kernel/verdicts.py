"""From theorems to verdicts: what was proved must be what was asked, and nothing is stronger than what it rests on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from .errors import Refusal
from .logic.reduction import plain
from .logic.rules import Theorem
from .notation import Not
from .sorts import BOOL
from .terms import Term


@dataclass(frozen=True)
class Finding:
    """Words about a flaw. They are reported only if the kernel's verdict on their subject bears them out."""

    kind: str
    where: str
    summary: str
    repair: str = ""
    witness: Mapping[str, str] = field(default_factory=dict)
    aside: bool = False  # about a remark on which the proof does not rest
    assumes: tuple[str, ...] = ()  # what its evidence rests on; `judge` fills this in


@dataclass(frozen=True)
class Step:
    """A line of a printed proof. The theorem proves the claim from what precedes it, or refutes it outright."""

    where: str
    claim: Term
    theorem: Theorem | None = None
    finding: Finding | None = None


@dataclass(frozen=True)
class Argument:
    """All that is offered for or against one statement."""

    id: str
    title: str
    claim: Term
    theorems: tuple[Theorem, ...] = ()  # the claim or its negation, and stronger forms for later use
    uses: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    notes: tuple[tuple[Finding, Theorem | None], ...] = ()  # each with its evidence; a misprint needs none
    refutation: Finding | None = None
    cited: bool = False  # assumed, on the authority of a source
    printed_proof: bool = True
    is_repair: bool = False


@dataclass(frozen=True)
class Judgement:
    verdict: str
    proof: str
    assumes: tuple[str, ...]
    steps: tuple[str, ...]
    findings: tuple[Finding, ...]
    established: Mapping[Term, frozenset[str]]  # the claims that others may use, each with its assumptions
    reason: str = ""


def judge(arguments: Iterable[Argument]) -> dict[str, Judgement]:
    """Each argument may use only those before it, so no circle of uses gets a verdict."""
    judged: dict[str, Judgement] = {}
    repairs: set[str] = set()
    for argument in arguments:
        if argument.id in judged or not judged.keys() >= set(argument.uses):
            raise Refusal(f"{argument.id} is stated twice, or uses a statement that does not come before it")
        if argument.claim.sort != BOOL or argument.claim.free or argument.claim.loose:
            raise Refusal(f"{argument.id} is not a closed claim")
        used = {name: judged[name] for name in argument.uses}
        judged[argument.id] = _judge(argument, used, not repairs.isdisjoint(used))
        repairs |= {argument.id} if argument.is_repair else set()
    return judged


def _judge(argument: Argument, used: Mapping[str, Judgement], uses_repair: bool) -> Judgement:
    granted = {claim: assumed for each in used.values() for claim, assumed in each.established.items()}

    def assumptions(theorem: Theorem | None) -> frozenset[str] | None:
        """What a theorem finally rests on; None if one of its hypotheses was never established."""
        if theorem is None or not theorem.hypotheses <= granted.keys():
            return None
        return frozenset[str]().union(*(granted[hypothesis] for hypothesis in theorem.hypotheses))

    def status(step: Step) -> str:
        if step.theorem is not None and step.theorem.claim is plain(step.claim):
            # Its hypotheses are the conditions in force. A statement is proved only by a theorem of its own.
            outright = not step.claim.free and step.theorem.claim in step.theorem.hypotheses - granted.keys()
            return "assumed" if outright else "proved"
        refutes = step.theorem is not None and step.theorem.claim is plain(Not(step.claim))
        return "false" if refutes and assumptions(step.theorem) is not None else "open"

    claim, statuses = plain(argument.claim), tuple(map(status, argument.steps))
    established = {each.claim: assumed for each in argument.theorems if (assumed := assumptions(each)) is not None}
    false_steps = [step for step, status in zip(argument.steps, statuses, strict=True) if status == "false"]
    findings = [
        replace(finding, assumes=tuple(sorted(rests_on)))
        for finding, evidence in [*((step.finding, step.theorem) for step in false_steps), *argument.notes]
        if finding and (rests_on := assumptions(evidence)) is not None
    ]
    flawed = not all(step.finding for step in false_steps) or any(not finding.aside for finding in findings)
    findings += [note for note, evidence in argument.notes if evidence is None and note.kind == "typo"]
    inherited = {each.proof for each in used.values()}

    reason, assumed = "", established.get(claim, frozenset())
    if Not(claim) in established and claim in established:
        verdict, reason, established = "open", "its assumptions contradict each other", {}
    elif Not(claim) in established:
        verdict, assumed = "refuted", established[Not(claim)]
        refutation = argument.refutation or Finding("false-statement", "statement", "It is false.")
        findings = [replace(refutation, assumes=tuple(sorted(assumed))), *findings]
    elif not all(map(is_settled, statuses, (step.finding for step in argument.steps))):
        verdict, reason, established = "open", _reason(argument, statuses, used), {}
    elif claim in established:
        verdict = "conditional" if assumed else "proved"
    elif argument.cited:
        verdict, assumed = "cited", frozenset([argument.id])
        established[claim] = assumed
    else:
        verdict, reason = "open", _reason(argument, statuses, used)

    if verdict == "cited" or (not argument.printed_proof and verdict != "open"):
        proof = "none"
    elif verdict in ("proved", "conditional"):
        proof = "repaired" if flawed or uses_repair or "repaired" in inherited else "valid"
    else:
        proof = "broken" if verdict == "refuted" or flawed or "broken" in inherited else "unchecked"
    return Judgement(verdict, proof, tuple(sorted(assumed)), statuses, tuple(findings), established, reason)


def is_settled(status: str, finding: Finding | None) -> bool:
    """A proof counts only if each of its steps is proved, repaired, or part of a mere remark."""
    excused = finding is not None and bool(finding.repair or finding.aside)
    return status == "proved" or (status == "false" and excused)


def _reason(argument: Argument, statuses: tuple[str, ...], used: Mapping[str, Judgement]) -> str:
    for step, status in zip(argument.steps, statuses, strict=True):
        if not is_settled(status, step.finding):
            return f"the step at {step.where} is {status}"
    for name, judgement in used.items():
        if judgement.verdict in ("open", "refuted"):
            return f"it rests on {name}, which is {judgement.verdict}"
    return "no proof reaches the statement"
