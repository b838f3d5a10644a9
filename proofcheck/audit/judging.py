"""From the kernel's judgements to results. An audit and the check of its certificate both end here."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..formats.certificate import Entry
from ..kernel.terms import Term, instantiate, variable
from ..kernel.verdicts import judge
from .model import Assumption, Audit, Exit, Failure, InstanceResult, Result, StepResult


def describe(params: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in params.items())


class Judged:
    """Statements, each after those that it uses, with the kernel's judgement of each."""

    def __init__(self, entries: Sequence[Entry], instances: Mapping[str, Sequence[InstanceResult]]) -> None:
        self.judgements = judge(entry.argument for entry in entries)
        self.entries, self.instances = {entry.argument.id: entry for entry in entries}, instances

    def audit(self, selected: Sequence[str]) -> Audit:
        results = tuple(map(self._result, selected))
        shown = Audit(results).with_repairs()
        assumed = {name for result in shown for name in result.assumes}
        assumed |= {name for result in shown for finding in result.findings for name in finding.assumes}
        assumptions = {
            name: Assumption(name, entry.argument.title, entry.source, entry.argument.claim)
            for name, entry in self.entries.items()
            if name in assumed
        }
        contradictions = tuple(
            Failure(f"{each.title} is {each.verdict}, yet its instance {describe(one.params)} fails", Exit.INTERNAL)
            for each in shown
            for one in each.instances
            if one.holds is False and each.verdict in ("proved", "conditional")
        )
        return Audit(results, assumptions, contradictions)

    def verdicts(self) -> dict[str, Any]:
        """What a certificate records of each statement."""
        return {
            name: {"verdict": each.verdict, "proof": each.proof, "assumes": [*each.assumes], "steps": [*each.steps]}
            for name, each in self.judgements.items()
        }

    def _result(self, name: str, nested: bool = False) -> Result:
        entry, judgement = self.entries[name], self.judgements[name]
        helpers, uses = self._reach(name)
        own = [each for each in helpers if self.entries[each].owner]
        steps = [step for each in [*helpers, name] for step in self._steps(each)]
        findings = [finding for each in [name, *own] for finding in self.judgements[each].findings]
        verdict, reason = self._verdict(name)
        return Result(
            name,
            entry.argument.title,
            entry.argument.claim,
            verdict,
            judgement.proof,
            reason,
            entry.about,
            entry.source,
            uses,
            judgement.assumes,
            tuple(step for step in steps if step.statement in (name, *own) or step.status != "proved"),
            tuple(finding for index, finding in enumerate(findings) if finding not in findings[:index]),
            tuple(self.instances.get(name, ())),
            repaired=self._result(entry.repaired, nested=True) if entry.repaired and not nested else None,
        )

    def _verdict(self, name: str) -> tuple[str, str]:
        """The kernel's verdict, except that instances speak for a statement that has no proof."""
        judgement, instances = self.judgements[name], self.instances.get(name, ())
        failed = next((each for each in instances if each.holds is False), None)
        if failed and judgement.verdict in ("open", "cited"):
            failure = f"the check at {describe(failed.params)} fails, which alone does not refute the statement"
            return "open", f"{judgement.reason}; {failure}" if self.entries[name].has_proof else failure
        if judgement.verdict == "open" and not self.entries[name].has_proof:
            if instances and all(each.holds for each in instances):
                return "certified", ""
            return "open", "it has no proof" + ", and an instance is undecided" * bool(instances)
        return judgement.verdict, judgement.reason

    def _reach(self, name: str) -> tuple[list[str], tuple[str, ...]]:
        """The helper statements that its proof goes through, and the numbered statements at which these end."""
        home, helpers, numbered, pending = self.entries[name].owner, set(), set(), [name]
        while pending:
            for used in self.entries[pending.pop()].argument.uses:
                owner = self.entries[used].owner
                if owner not in ("", home) or used == owner:
                    numbered.add(owner)
                elif used not in helpers:
                    helpers.add(used)
                    pending.append(used)
        by_number = lambda each: (each.rstrip("0123456789"), len(each), each)
        return [each for each in self.entries if each in helpers], tuple(sorted(numbered, key=by_number))

    def _steps(self, name: str) -> Iterator[StepResult]:
        for step, status in zip(self.entries[name].argument.steps, self.judgements[name].steps, strict=True):
            finding = step.finding if status == "false" else None
            at_a_point = step.finding and "left side" in step.finding.witness
            yield StepResult(step.where, _as_printed(step.claim) if at_a_point else step.claim, status, name, finding)


def _as_printed(claim: Term) -> Term:
    """A line that one point refutes is stored with the variables and conditions that reach it."""
    while claim.op == "implies" or (claim.op == "forall" and claim.args[0].op == "lam"):
        body = claim.args[-1]
        claim = body if claim.op == "implies" else instantiate(body, variable(body.data[0], body.data[1], claim.data))
    return claim
