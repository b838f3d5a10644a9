import json
import random
from fractions import Fraction as F

import mpmath
import pytest
from json_fuzzing import mutated
from plain_networks import damaged, dense, network, run, square, worst_against_product, worst_on_segment

import proofcheck
from proofcheck.certify import certify
from proofcheck.formats.evidence import check_evidence
from proofcheck.formats.network_file import save_network
from proofcheck.kernel.errors import InputError, Refusal
from proofcheck.kernel.networks import compose, parallel

TIGHT = F(101, 100)
AMPLE = 600  # seconds, so that no result depends on the machine's speed
ABSOLUTE = network([[[1, 0], [-1, 0]], [[1, 1, 0]]])


def checked(*args, seconds=AMPLE, **options):
    """Every result must also survive the kernel's second check, from JSON."""
    result = certify(*args, seconds=seconds, **options)
    again = check_evidence(json.loads(json.dumps(result.evidence)))
    assert again[:4] == result.claim[:4]
    return result


@pytest.mark.parametrize("seed", range(12))
def test_dense_networks_in_one_input_get_their_exact_error(seed):
    layers = dense([1, 6, 5, 4, 1], seed)
    result = checked(network(layers), "3x^2 - x", "-2:1")
    assert result.lower == result.upper == worst_on_segment(layers, lambda x: 3 * x * x - x, [-2], [1])
    assert abs(run(layers, result.at)[0] - 3 * result.at[0] ** 2 + result.at[0]) == result.lower


@pytest.mark.parametrize("seed", range(6))
def test_dense_networks_in_two_inputs_are_enclosed_tightly(seed):
    layers = dense([2, 4, 3, 1], seed)
    result = checked(network(layers), "xy", (-2, 2))
    assert result.lower <= worst_against_product(layers, -2, 2) <= result.upper <= TIGHT * result.lower


@pytest.mark.parametrize("seed", range(40))
def test_damaged_sawtooths_are_enclosed(seed):
    layers = damaged(square(*[(4, 2), (2, 3), (2, 4)][seed % 3]), seed)
    truth = worst_on_segment(layers, lambda x: x * x, [0], [1])
    hasty, result = (checked(network(layers), "x^2", "0:1", seconds=seconds) for seconds in (0, AMPLE))
    assert hasty.lower <= result.lower <= truth <= result.upper <= hasty.upper
    assert result.upper <= (1 + F(1, 10**12)) * result.lower


def test_five_inputs():
    layers = dense([5, 6, 4, 1], 0)
    result, rng = checked(network(layers), "x1 x5 - x3"), random.Random(0)
    points = [result.at, *([F(rng.choice([-9, 9, rng.randint(-9, 9)]), 9) for _ in range(5)] for _ in range(100))]
    errors = [abs(run(layers, x)[0] - x[0] * x[4] + x[2]) for x in points]
    assert result.lower == errors[0] and max(errors) <= result.upper <= TIGHT * result.lower


def test_past_the_inputs_of_subdivision_the_bound_is_loose_but_sound():
    layers = dense([12, 3, 1], 0)
    result = checked(network(layers), "0")
    assert result.method == "structure" and 0 < result.lower == abs(run(layers, result.at)[0]) <= result.upper


@pytest.mark.parametrize("k", [17, 27, 90])
def test_the_one_neuron_trap_is_refuted(k):
    result = checked(network([[[F(1, 2**k), 0]], [[2**k, 0]]]), "0", "0:1", bound="1/4")
    assert result.verdict == "refuted" and F(1, 4) < result.lower == result.at[0] and result.upper >= 1


def test_a_narrow_spike_is_found():
    width = F(1, 2**90)
    hat = [[[1, -F(1, 3) - i * width] for i in range(3)], [[1 / width, -2 / width, 1 / width, 0]]]
    result = checked(network(hat), "0", bound="0.999")
    assert (result.verdict, result.at) == ("refuted", (F(1, 3) + width,))


@pytest.mark.parametrize("s", [64, 600])
def test_deep_sawtooths_certify_from_a_flat_file(tmp_path, s):
    save_network(compose(*[network(square(s))] * 3), tmp_path / "net.json")
    result = certify(tmp_path / "net.json", "x^8", "0:1")
    assert (result.width, result.depth, result.neurons, result.method) == (3, 3 * s, 9 * s, "structure")
    assert result.lower <= F(7, 4 ** (s + 1)) and result.upper <= TIGHT * result.lower


def test_subdivision_finishes_what_the_structure_leaves_loose():
    layers = square(3)
    net = compose(*[network(layers)] * 3)
    hasty, result = checked(net, "x^8", "0:1", seconds=0), checked(net, "x^8", "0:1")
    assert result.method == "subdivision" and result.upper <= TIGHT * result.lower < hasty.upper
    grid = [F(i, 509) for i in range(510)]
    assert max(abs(run(layers, run(layers, run(layers, [x])))[0] - x**8) for x in grid) <= result.upper


def test_analytic_targets_and_several_outputs():
    result = checked(parallel(ABSOLUTE, ABSOLUTE), ["x^2", "sin(3x)"])
    with mpmath.workdps(40):
        x = mpmath.acos(mpmath.mpf(-1) / 3) / 3  # where the slope of x + sin(3x) is 0
        truth = F(str(x + mpmath.sin(3 * x)))
    assert result.lower <= truth <= result.upper < result.lower + F(1, 10**11)


def test_targets_with_kinks_and_roots():
    assert checked(ABSOLUTE, "abs(x)").upper == 0
    assert checked(network([[[1, -1, 0], [0, 1, 1]], [[1, 1, -1]]]), "max(x, y)").upper == 0
    root = checked(ABSOLUTE, "sqrt(x)", "0:1")
    assert root.lower <= F(1, 4) <= root.upper <= TIGHT * root.lower


def test_a_bound_is_decided_on_both_sides_and_stops_the_work():
    layers = dense([1, 8, 8, 1], 1)
    net, truth = network(layers), worst_on_segment(layers, lambda x: x * x, [-1], [1])
    exact, below, generous = (checked(net, "x^2", bound=b) for b in (truth, truth - F(1, 10**40), 1000 * truth))
    assert (exact.verdict, below.verdict, generous.verdict) == ("proved", "refuted", "proved")
    assert exact.claim.cuts and not generous.claim.cuts
    assert certify(net, "x^2", bound=truth, seconds=0).verdict == "undecided"
    assert certify(net, "x^2", seconds=0).verdict is None


def test_running_out_of_time_leaves_the_best_enclosure_so_far(monkeypatch):
    clock, seen = iter(range(10**6)), []
    monkeypatch.setattr("time.monotonic", lambda: next(clock))
    net = network(dense([3, 12, 12, 1], 0))
    result = checked(net, "0", seconds=400, progress=lambda *state: seen.append(state))
    lowers, uppers, cells = zip(*seen, strict=True)
    assert list(lowers) == sorted(lowers) and list(uppers) == sorted(uppers, reverse=True) and cells[-1] > 2
    assert TIGHT * result.lower < result.upper <= uppers[-1] < uppers[0]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ({"targets": "x + y"}, r"x2 \(y\), but the network has one input"),
        ({"targets": ["x", "x"]}, "1 output and needs one target for each, not 2"),
        ({"targets": "log(x)"}, "x1 = -1.*undefined"),
        ({"targets": "1/(3x - 1)"}, "near x1 = 0.3333"),
        ({"domain": "0:1,0:1"}, "2 ranges"),
        ({"bound": -1}, "negative"),
        ({"bound": 0.1}, "float"),
        ({"seconds": float("nan")}, "seconds"),
        ({"network": [[1]]}, "a list"),
        ({"network": "missing.json"}, "cannot read"),
    ],
)
def test_bad_requests_get_their_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        certify(**{"network": ABSOLUTE, "targets": "x", **arguments})


@pytest.fixture(params=["structure", "subdivision"])
def true_evidence(request):
    net = network(square(2)) if request.param == "structure" else network([[[1, 0], [2, -1]], [[F(1, 3), 1, 0]]])
    result = certify(net, "x^2", "0:1", seconds=AMPLE)
    assert result.method == request.param and result.lower == result.upper
    return result.evidence


def test_evidence_that_claims_more_is_refused(true_evidence):
    error, tiny = F(true_evidence["upper"]), F(1, 10**50)
    for change in ({"upper": str(error - tiny)}, {"lower": str(error + tiny)}, {"at": ["0"]}, {"box": [["0", "9"]]}):
        with pytest.raises(Refusal):
            check_evidence(true_evidence | change)
    with pytest.raises(Refusal, match="outside"):
        check_evidence(true_evidence | {"at": ["9"]})


def test_evidence_needs_its_cuts():
    data = certify(network(dense([1, 8, 8, 1], 1)), "x^2", seconds=AMPLE).evidence
    for cuts in (None, data["cuts"][:-1], data["cuts"][1:], data["cuts"] * 2):
        with pytest.raises(Refusal):
            check_evidence(data | {"cuts": cuts})


def test_fuzzed_evidence_is_refused_or_still_true(true_evidence):
    rng, outcomes = random.Random(0), set()
    for _ in range(400):
        try:
            claim = check_evidence(mutated(true_evidence, rng))
        except (InputError, Refusal) as error:
            outcomes.add(type(error))
        else:
            assert certify(claim.network, claim.targets, claim.box, claim.error.upper).verdict == "proved"
            outcomes.add("accepted")
    assert outcomes == {InputError, Refusal, "accepted"}


def test_the_search_for_structure_ends_with_the_time(monkeypatch):
    net, clock = network(square(40)), iter(range(10**6))
    whole = checked(net, "x^2", "0:1", seconds=0)
    monkeypatch.setattr("time.process_time", lambda: next(clock))
    hasty = checked(net, "x^2", "0:1", seconds=0)
    assert hasty.lower <= whole.upper == F(1, 4**41) < hasty.upper


def test_a_close_enclosure_is_subdivided_only_if_its_pieces_are_few():
    assert checked(compose(*[network(square(3))] * 3), "x^8", "0:1").method == "subdivision"

    def progress(lower, upper, cells):
        assert not cells

    result = checked(proofcheck.network("lemma6", n=7, N=3).blocks, "x^7", progress=progress)
    assert TIGHT * result.lower < result.upper < F(11, 10) * result.lower
