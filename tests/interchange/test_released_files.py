"""Files that version 0.1.0 wrote must open in every later version. Never write `version1/` again."""

from fractions import Fraction
from pathlib import Path

import pytest

import proofcheck

FOLDER = Path(__file__).parent / "version1"


@pytest.mark.parametrize("name", ["locked-phases", "mixed-signs", "analytic-target", "subdivision"])
def test_the_bound_in_a_certificate_is_still_derived(name):
    (check,) = proofcheck.verify(FOLDER / f"{name}.json").networks
    assert 0 < check.network.lower <= check.network.upper < 2 * check.network.lower


def test_a_certified_proof_still_proves_its_lemma():
    result = proofcheck.verify(FOLDER / "lemma5.json").audit["lemma5"]
    assert result.verdict == "proved" and [each.holds for each in result.instances] == [True, True]


def test_a_network_file_still_holds_its_network():
    net = proofcheck.load(FOLDER / "network.json")
    assert (net.width, net.depth, net("1/2")) == (4, 36, Fraction(1, 256))
