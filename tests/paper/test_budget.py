"""Parameters that are each within their limit, and too much together."""

import pytest

import proofcheck
from proofcheck.kernel.errors import InputError
from proofcheck.language import Sum, affine, build, each, evaluate, feed, relu
from proofcheck.language.budget import MAX_STEPS, MAX_UNITS
from proofcheck.lemmas.lemma5 import k


@pytest.mark.parametrize(
    ("name", "params", "cause"),
    [
        ("lemma5", {"N": 100_000, "L": 16_000}, "8,192 units is repeated 16,000 times"),
        ("lemma5", {"N": 10_000, "L": 3000}, "1,024 units is repeated 3,000 times, which takes about"),
        ("lemma6", {"n": 8192, "r": 8192, "N": 4096, "L": 1000}, "2,097,152 units side by side"),
        ("lemma6", {"n": 8192, "r": 8192, "N": 100}, "65,536 units side by side"),
        ("lemma6", {"n": 4095, "L": 300}, "72,000 bits, and the limit is 65,536"),
        ("lemma6", {"n": 4095, "N": 512, "L": 60}, "within a depth of 43,200"),
        ("lemma7", {"d": 64, "D": 1024, "H": 256}, "repeated 196,608 times"),
    ],
)
def test_too_much_together_is_refused_with_its_cause(name, params, cause):
    with pytest.raises(InputError, match=f"together, the parameters make the network too large: .*{cause}"):
        proofcheck.Paper().statement(name).instances(**params)


def test_a_long_sum_in_a_weight_is_refused():
    with pytest.raises(InputError, match="131,073 steps"):
        build(affine(lambda x: x + Sum(1, MAX_STEPS + 1, lambda j: j)))


def test_the_number_of_folds_is_the_least_and_takes_few_steps():
    for N in [*range(1, 70), 384, 385, 10**30]:
        assert evaluate(k(N)) == next(folds for folds in range(1, 200) if N <= folds * 2**folds)


def test_too_many_units_side_by_side_are_refused():
    with pytest.raises(InputError, match="16,385 units side by side"):
        build(each(MAX_UNITS + 1, lambda j: feed(relu, lambda x: x - j)))


@pytest.mark.parametrize(
    ("name", "params", "depth"),
    [
        ("lemma5", {"N": 64, "L": 10_000}, 10_000),
        ("lemma6", {"n": 4096}, 720),
        ("lemma6", {"n": 1024, "r": 2, "N": 8, "L": 4}, 2000),
        ("lemma11", {"nu": 64, "N": 16}, 130),
    ],
)
def test_large_networks_within_the_budget_are_built(name, params, depth):
    assert proofcheck.network(name, params).depth == depth


@pytest.mark.parametrize(
    ("L", "cause"), [(100, "take 450 MB; the limit is 256 MB"), (30, "limit for ONNX is 3,000,000")]
)
def test_an_onnx_file_that_would_exhaust_memory_is_refused(tmp_path, L, cause):
    with pytest.raises(InputError, match=cause):
        proofcheck.export("lemma5", tmp_path / "net.onnx", N=1000, L=L)
    assert not [*tmp_path.iterdir()]
