import json
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from small_modules import absolute_value

import proofcheck

ROOT = Path(proofcheck.__file__).parent.parent


def plain_value(file, *point):
    """An evaluator that shares nothing with the product."""
    values, layers = [*point], json.loads(Path(file).read_text())["layers"]
    for layer in layers:
        rows = zip(layer["rows"], layer["bias"], strict=True)
        values = [sum(Fraction(w) * values[j] for j, w in row) + Fraction(bias) for row, bias in rows]
        values = values if layer is layers[-1] else [max(value, 0) for value in values]
    return values[0]


def test_the_json_of_an_audit_keeps_the_contract(cli):
    done = cli("lemma6", "n=4", "r=2", "N=2", "L=1", "--json")
    result = done.result
    assert (done.code, done.err, done.json["schema"]) == (0, "", 1)
    assert [result[key] for key in ("id", "verdict", "proof", "uses", "assumes")] == [
        *("lemma6", "proved", "repaired", ["lemma5"], [])
    ]
    false = [step for step in result["steps"] if step["status"] != "proved"]
    slips = [finding for finding in result["findings"] if finding["kind"] == "false-step"]
    assert [step["where"] for step in false] == [slip["where"] for slip in slips] and len(false) == 2
    assert all("∀" not in step["claim"] for step in false) and all(s["witness"] and s["repair"] for s in slips)
    (instance,) = result["instances"]
    assert instance["params"] == {"n": "4", "r": "2", "N": "2", "L": "1"}
    assert instance["claimed"] == {"width": 80, "depth": 20, "error": "15/16"}
    assert 0 < Fraction(instance["error"]["lower"]) <= Fraction(instance["error"]["upper"]) < Fraction(15, 16)


def test_the_default_output_fits_a_screen_and_steps_lists_them_all(cli):
    brief, full = cli("lemma6").out, cli("lemma6", "--steps").out
    assert len(brief.splitlines()) <= 32 and max(map(len, brief.splitlines())) <= 120
    for step in cli("lemma6", "--json").result["steps"]:
        assert step["where"].split(",")[0].split()[0] in full
    assert "(7), line 1" in full and "(7), line 1" not in brief


def test_strict_fails_on_a_repaired_proof_only(cli):
    assert (cli("lemma6", "n=2", "--strict").code, cli("lemma5", "--strict").code) == (1, 0)


@pytest.mark.parametrize("words", [["Lemma5"], ["Lemma 5"], ["lemma", "5"], ["LEM5"], ["audit", "lemma_5"]])
def test_spellings_of_a_statement(cli, words):
    assert cli(*words, "N=1", "L=1", "--json").result["id"] == "lemma5"


@pytest.mark.parametrize(("typed", "meant"), [("prop3", "proposition3"), ("thm1", "theorem1"), ("Thm. 2", "theorem2")])
def test_short_names(typed, meant):
    assert proofcheck.Paper().resolve(typed) == meant


def test_parameters_as_people_type_them(cli):
    done = cli("--json", "lemma5", "N", "=", "2^1,", "L=", "1", "a=−0.5", "b=3*4^-1")
    assert done.result["instances"][0]["params"] == {"N": "2", "L": "1", "a": "-1/2", "b": "3/4"}


def test_a_sweep_skips_and_counts_and_is_the_same_in_parallel(cli):
    serial, parallel = (cli("lemma6", "n=2..4", "r=2..3", "N=1", "--json", "--jobs", jobs) for jobs in (1, 2))
    assert serial == parallel and serial.code == 0
    points = [(each["params"]["n"], each["params"]["r"]) for each in serial.result["instances"]]
    assert points == [("2", "2"), ("3", "2"), ("3", "3"), ("4", "2"), ("4", "3")] and serial.result["skipped"] == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lemma99", "no statement 'lemma99'"),
        ("verfy c.json", "did you mean verify"),
        ("lemma6 m=2", "no parameter m"),
        ("lemma6 n=5/2", "must be an integer"),
        ("lemma6 n=2 r=3", "r ≤ n"),
        ("lemma6 n=5..2", "is empty"),
        ("lemma6 n=2..", "two integers"),
        ("lemma6 n=2..5/2", "two integers"),
        ("lemma6 n=2..3 r=9", "all 2 points are outside"),
        ("lemma6 n=2..10^30", "10,000 points"),
        ("lemma6 n=2,3", "commas make a vector"),
        ("lemma6 n=2 n=3", "twice"),
        ("lemma6 n=", "NAME=VALUE"),
        ("lemma6 n=2 4", "NAME=VALUE"),
        ("n=4", "name a statement"),
        ("lemma5 L=10^12", "limit"),
        ("lemma6 --certificate nowhere/c.json", "folder does not exist"),
        ("lemma6 --jobs 0", "--jobs"),
        ("--paper nowhere lemma6", "not a folder"),
        ("--paper . all", "no Python module"),
        ("export lemma6", "--output"),
        ("export lemma6 -o net.txt", ".json or .onnx"),
        ("export lemma6 n=2..3 -o net.json", "not a sweep"),
        ("export lemma1 -o net.json", "has no network"),
        ("approx x --tol 0", "positive"),
        ("approx x --tol 0.1 --construction lemma5", "no construction"),
        ("certify missing.json --target x", "cannot read"),
    ],
)
def test_bad_input_names_its_cause(cli, tmp_path, line, cause):
    done = cli(*line.split())
    assert (done.code, done.out) == (2, "") and cause in done.err
    assert not [*tmp_path.iterdir()]


def test_an_export_has_the_reported_size_and_error(cli):
    found = cli("export", "lemma6", "n=3", "r=2", "N=1", "L=1", "-o", "net.json", "--json").json
    sizes = [len(layer["rows"]) for layer in json.loads(Path("net.json").read_text())["layers"][:-1]]
    assert (found["width"], found["depth"], found["neurons"]) == (max(sizes), len(sizes), sum(sizes))
    (at,) = map(Fraction, found["error"]["at"])
    assert Fraction(found["error"]["lower"]) <= abs(plain_value("net.json", at) - at**3)
    assert abs(plain_value("net.json", at) - at**3) <= Fraction(found["error"]["upper"])


def test_an_onnx_export_reports_the_rounded_network(cli):
    pytest.importorskip("onnx")
    params = "N=2", "L=16", "a=0", "b=1/3"
    exact, rounded = (cli("export", "lemma5", *params, "-o", f"net.{kind}", "--json").json for kind in ("json", "onnx"))
    assert rounded["rounded"] and rounded["error"] != exact["error"]
    x, y = map(Fraction, rounded["error"]["at"])
    assert abs(proofcheck.load("net.onnx")(x, y) - x * y) >= Fraction(rounded["error"]["lower"])


def test_approx_writes_no_onnx_file_that_misses_the_tolerance(cli):
    pytest.importorskip("onnx")
    done = cli("approx", "x^2/3", "--tol", "1e-20", "-o", "net.onnx")
    assert done.code == 2 and "rounded to float64" in done.err and not Path("net.onnx").exists()


def test_values_may_begin_with_a_minus_sign(cli):
    made = cli("approx", "-cos(x)", "--tol", "1e-3", "--domain", "-1:0", "-o", "net.json", "--json")
    assert made.code == 0 and Fraction(made.json["error"]["upper"]) <= Fraction(1, 1000)
    assert abs(plain_value("net.json", Fraction(0)) + 1) <= Fraction(1, 1000)
    asked = "certify", "net.json", "--target", "-cos(x)", "--domain", "-1:0", "--bound"
    assert (cli(*asked, "1e-3").code, cli(*asked, "1e-9").code) == (0, 1)


def test_certify_exits_3_when_the_budget_ends_first(cli):
    rows = [[[0, "1"], [1, "-1"]], [[0, "1/3"], [1, "1"]]]
    layers = [{"rows": rows, "bias": ["0", "1/7"]}] * 2 + [{"rows": rows[:1], "bias": ["0"]}]
    Path("net.json").write_text(
        json.dumps({"format": "proofcheck-network", "version": 1, "inputs": 2, "layers": layers})
    )
    asked = "certify", "net.json", "--target", "sin(5xy)", "--json"
    bound = cli(*asked).json["error"]["upper"]
    done = cli(*asked, "--bound", bound, "--seconds", "0")
    assert (done.code, done.json["verdict"]) == (3, "undecided")


def test_numbers_past_4300_digits_print_and_load(cli):
    found = cli("lemma5", "N=10", "L=2400", "a=0", "b=1", "--json", "--certificate", "c.json").result["instances"][0]
    assert len(found["error"]["upper"]) > 4300 and found["error"]["upper"] == found["error"]["lower"]
    assert "e-4335 (exact)" in cli("verify", "c.json").out


def test_an_internal_error_exits_4_with_no_traceback(cli, monkeypatch):
    monkeypatch.delenv("PROOFCHECK_TRACEBACK", raising=False)
    monkeypatch.setattr(sys.modules[proofcheck.verify.__module__], "read_certificate", lambda path: 1 / 0)
    done = cli("verify", "c.json")
    assert done.code == 4 and "internal error" in done.err and "Traceback" not in done.err


def test_help_tells_of_commands_and_of_a_statements_parameters(cli):
    assert all(name in cli("--help").out for name in ("all", "approx", "certify", "export", "list", "verify"))
    assert "r  integer, by default 2" in cli("lemma", "6", "--help").out
    assert cli("help", "verify").out == cli("verify", "-h").out


def test_list_is_the_same_when_it_is_remembered(cli):
    first, second = cli("list", "--json"), cli("list", "--json")
    assert first == second and first.code == 0
    statements = {each["id"]: each for each in first.json["statements"]}
    assert [*statements] == proofcheck.Paper().names() and [*statements["lemma6"]["params"]] == ["n", "r", "N", "L"]


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", "flint rich sympy"),
        ("lemma99", "flint rich sympy"),
        ("lemma1 --paper PAPER", "sympy mpmath numpy lark proofcheck.lemmas"),
    ],
)
def test_heavy_imports_wait_until_they_are_needed(paper, line, unwanted):
    words = [paper(lemma1=absolute_value("1 / n")) if word == "PAPER" else word for word in line.split()]
    script = "import sys; from proofcheck.cli.program import run; run(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, *words], cwd=ROOT, capture_output=True, text=True)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert "click" in loaded and loaded.isdisjoint(unwanted.split())
