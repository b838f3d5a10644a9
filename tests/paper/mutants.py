from proofcheck.language import Statement


def mutant(statement, claim=None, constants=None, given=None):
    """The statement with some part changed, and the same proof."""
    changed = Statement(
        "Mutant",
        statement.variables,
        given or statement.given,
        statement.claim if claim is None else claim,
        constants=statement.constants,
    )
    changed.proof(statement._proof, constants={**statement._values, **(constants or {})}, by=statement._last_hints)
    return changed


def survives(statement, **changes):
    """Whether the proof still reaches the changed statement. It must reach an unchanged copy, or that tells nothing."""
    holds = lambda each: each.judgement().verdict in ("proved", "conditional")
    assert holds(mutant(statement))
    return holds(mutant(statement, **changes))
