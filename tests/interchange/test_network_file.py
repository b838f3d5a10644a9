import json
import random

import pytest
from flint import fmpq
from json_fuzzing import mutated
from plain_networks import dense, network

from proofcheck.formats import files, network_file
from proofcheck.formats.network_file import MAX_INPUTS, load_network, save_network
from proofcheck.formats.rationals import read_rational
from proofcheck.kernel.errors import InputError
from proofcheck.kernel.networks import evaluate, flatten, parallel

CLEAN = """{"format": "proofcheck-network", "version": 1, "inputs": 1,
 "layers": [{"rows": [[[0, "1"]], [[0, "-1"]]], "bias": ["0", "0"]},
            {"rows": [[[0, "1"], [1, "1/10"]]], "bias": ["0"]}]}"""


@pytest.fixture
def load(tmp_path):
    def write_and_load(content):
        (tmp_path / "net.json").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_network(tmp_path / "net.json")

    return write_and_load


def test_relu_follows_every_layer_but_the_last(load):
    net = load(CLEAN)
    assert (net.width, net.depth) == (2, 1)
    assert [evaluate(net, [fmpq(x)]) for x in (3, -3)] == [[3], [fmpq(3, 10)]]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace('"1/10"', "0.1").replace('"-1"', "-1").replace('"0"', "0.0"),
        CLEAN.replace('"1/10"', "1E-1"),
        CLEAN.replace('"1/10"', '" 0.10 "'),
        CLEAN.replace("[1, ", "[1.0, ").replace('"version": 1', '"version": "1", "note": null'),
        CLEAN.replace('[0, "1"], [1, "1/10"]', '[1, "2/20"], [0, "+1"]'),
    ],
)
def test_files_as_people_save_them_give_the_same_network(load, saved):
    assert load(saved) is load(CLEAN)


@pytest.mark.parametrize(
    "old, new, cause",
    [
        (CLEAN, CLEAN[:100], "not a complete JSON"),
        (CLEAN, "", "not a complete JSON"),
        (CLEAN, "[" * 100_000, "not a complete JSON"),
        (CLEAN, "[1, 2]", "not a network file"),
        ('"version": 1', '"version": 2', "newer proofcheck"),
        ('"version": 1,', "", '"version".*missing'),
        ('"inputs": 1', '"inputs": true', "whole number"),
        ('"inputs": 1', '"inputs": 1, "inputs": 2', "twice"),
        ('"inputs": 1', f'"inputs": {MAX_INPUTS + 1}', "limit"),
        ('"1/10"', "NaN", r"layers\[1\]: rows\[0\].*NaN"),
        ('"1/10"', "-Infinity", "not a finite number"),
        ('"1/10"', '"0,1"', "not a finite number"),
        ('"1/10"', "null", "expected a number"),
        ('"1/10"', '"1/0"', "divides by zero"),
        ('"1/10"', "1e999999999", "exponent"),
        ("[1, ", "[2, ", "no column 2"),
        ("[1, ", "[-1, ", "no column -1"),
        ("[1, ", "[0, ", "appears twice"),
        ('["0", "0"]', '["0"]', '"rows" has 2 entries, but "bias" has 1'),
        ('[[0, "1"], [1, "1/10"]]', "[1, 0.1]", "pairs"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_get_their_cause(load, old, new, cause):
    with pytest.raises(InputError, match=cause):
        load(CLEAN.replace(old, new))


def test_the_largest_number_of_inputs_is_accepted(load):
    assert load(CLEAN.replace('"inputs": 1', f'"inputs": {MAX_INPUTS}')).inputs == MAX_INPUTS


def test_numbers_past_4300_digits_load_and_save(load, tmp_path):
    net = load(CLEAN.replace('"-1"', "-1" + "0" * 5000).replace('"1/10"', '"1/1' + "0" * 5000 + '"'))
    assert evaluate(net, [fmpq(-3)]) == [3]
    save_network(net, tmp_path / "again.json")
    assert load_network(tmp_path / "again.json") is net


def test_blocks_are_saved_in_plain_form(tmp_path):
    net = parallel(network(dense([2, 3, 3, 1], 0)), network(dense([2, 2, 1], 1)))
    assert save_network(net, tmp_path / "net.JSON") is net
    loaded = load_network(tmp_path / "net.JSON")
    assert flatten(loaded) == flatten(net)
    assert (loaded.width, loaded.depth, loaded.neurons) == (net.width, net.depth, net.neurons)


def test_paths_that_cannot_be_used(load, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="cannot read"):
        load_network(tmp_path / "missing.json")
    with pytest.raises(InputError, match=r"\.json or \.onnx"):
        save_network(load(CLEAN), tmp_path / "net.txt")
    monkeypatch.setattr(network_file, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"relu-proofcheck\[onnx\]"):
        load_network(tmp_path / "net.onnx")


def test_fuzzed_files_give_a_network_or_a_clear_error(load):
    rng, outcomes = random.Random(0), set()
    for _ in range(600):
        try:
            outcomes.add(
                len(evaluate(net := load(json.dumps(mutated(json.loads(CLEAN), rng))), [fmpq(1)] * net.inputs))
            )
        except InputError:
            outcomes.add("refused")
    assert outcomes >= {1, "refused"}


def test_a_repeated_layer_is_read_once_and_checked_at_each_place(load, monkeypatch):
    square = {"rows": [[[0, "1"]], [[1, "1/2"]]], "bias": ["0", "0"]}
    narrow = {"rows": [[[0, "1"]]], "bias": ["0"]}
    file = lambda *layers: json.dumps({"format": "proofcheck-network", "version": 1, "inputs": 2, "layers": layers})
    calls, read_layer = [], network_file.read_layer
    monkeypatch.setattr(network_file, "read_layer", lambda *args: calls.append(args) or read_layer(*args))
    assert evaluate(load(file(*[square] * 10)), [fmpq(1), fmpq(1024)]) == [1, 1]
    assert len(calls) == 1
    with pytest.raises(InputError, match=r"layers\[2\]: rows\[1\]: there is no column 1"):
        load(file(square, narrow, square))


def test_extra_keys_may_have_the_names_of_ours(load):
    extra = CLEAN.replace('"inputs"', '"rows": [], "inputs"').replace('"bias"', '"layers": {"rows": 1}, "bias"')
    assert load(extra) is load(CLEAN)


def test_a_file_past_the_limit_is_neither_read_nor_written(load, tmp_path, monkeypatch):
    net = load(CLEAN)
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100)
    for attempt in (lambda: load(CLEAN), lambda: save_network(net, tmp_path / "new.json")):
        with pytest.raises(InputError, match="past the limit"):
            attempt()
    assert not (tmp_path / "new.json").exists()


@pytest.mark.parametrize("digits", [1, 400, 498, 499, 500, 5000])
def test_short_and_long_numbers_are_read_alike(digits):
    assert read_rational(f"+0.{'0' * digits}5") == fmpq(1, 2) / fmpq(10) ** digits
    assert read_rational(f"-1{'0' * digits}e2") == read_rational(f"-300{'0' * digits}/3") == -(fmpq(10) ** (digits + 2))
