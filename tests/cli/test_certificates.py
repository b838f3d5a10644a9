import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from small_modules import absolute_value, lemma

import proofcheck
from proofcheck.formats.certificate import checksum
from proofcheck.kernel.networks import identity
from proofcheck.kernel.terms import coordinates

sys.path.insert(0, str(Path(__file__).parent.parent / "interchange"))
from json_fuzzing import mutated  # noqa: E402


@pytest.fixture
def small(cli, paper):
    """The certificate of a paper with a network, a repaired step, an assumption and a refuted statement."""
    cited = 'cited = Statement("A classic", [n], [n >= 1], n**n >= 1, source="[7]")'
    proof = "p.use(cited); p.step('(1)', n >= 2, repair=Repair('It is 1.', n >= 1))"
    modules = {"lemma2": lemma(2, "n**n >= 1", proof, cited), "lemma3": lemma(3, "n >= 2", "")}
    modules["lemma4"] = lemma(4, after='lemma4.check_instances([{"n": 3}])')
    folder = paper(lemma1=absolute_value("1 / n"), **modules)
    assert cli("all", "--paper", folder, "--certificate", "c.json", "-j", 1).code == 1
    return json.loads(Path("c.json").read_text())


def forged(cli, data):
    """Verify data whose checksum has been made to fit, so that the kernel alone stands in the way."""
    Path("forged.json").write_text(json.dumps(data | {"sha256": checksum(data)}))
    return cli("verify", "forged.json", "--json")


def test_verify_gives_the_audits_verdicts_with_the_kernel_alone(cli):
    audited = cli("lemma6", "n=3", "--json", "--certificate", "c.json").result
    script = (
        "import sys; from proofcheck.cli.program import run; print(run(sys.argv[1:]), *sys.modules, file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, "verify", Path("c.json").resolve(), "--json"]
    done = subprocess.run(command, cwd=Path(proofcheck.__file__).parent.parent, capture_output=True, text=True)
    code, *loaded = done.stderr.split()
    assert code == "0" and not [name for name in loaded if re.search("search|language|lemmas|sympy|mpmath|lark", name)]
    found = json.loads(done.stdout)
    for key in "id", "verdict", "proof", "uses", "assumes", "steps", "findings":
        assert found["results"][0][key] == audited[key]
    assert found["results"][0]["instances"][0]["error"] == audited["instances"][0]["error"]
    assert "K" not in found["statements"]["lemma6"] and "⌈log2(n)⌉" in found["statements"]["lemma6"]


def test_verify_prints_assumptions_and_the_definitions_that_statements_use(cli, paper):
    definitions = 'twice = define("twice", [x], 2 * x); f = define("f", [x], twice(x) + 1)'
    source = f'{definitions}\nlemma1 = Statement("Lemma 1", [x], [], named("small", f(x)) > twice(x), source="[7]")'
    cli("lemma1", "--paper", paper(lemma1=source), "--certificate", "c.json")
    shown = cli("verify", "c.json").out
    assert "twice := x ↦ 2·x\n  f := x ↦ twice(x) + 1" in shown and "Lemma 1 ([7])" in shown and "small" not in shown


def test_verify_gives_the_sort_of_each_notion(cli, paper):
    source = 'lemma1 = Statement("Lemma 1", [x], [], notion("g", VECTOR)[x] >= 0, source="[7]")'
    cli("lemma1", "--paper", paper(lemma1=source), "--certificate", "c.json")
    assert cli("verify", "c.json", "--json").json["definitions"] == ["g: an undefined vector"]


def test_verify_tells_apart_two_definitions_of_one_name(cli, paper):
    source = 'lemma1 = Statement("Lemma 1", [x], [], define("x", [], 1) < define("x", [], 2) + x, source="[7]")'
    cli("lemma1", "--paper", paper(lemma1=source), "--certificate", "c.json")
    shown = cli("verify", "c.json", "--json").json
    assert (shown["statements"]["lemma1"], shown["definitions"]) == ("∀x′′. x < x′ + x′′", ["x := 1", "x′ := 2"])


def test_an_unrelated_fact_does_not_refute_a_network(cli):
    cli("approx", "x^2", "--tol", "0.01", "--certificate", "c.json")
    data = json.loads(Path("c.json").read_text())
    terms, theorems = [["or", [], None], ["not", [0], None]], [["compute", {"term": 1}]]
    data["instances"][0].update(holds=False, terms=terms, theorems=theorems, facts=[0])
    assert forged(cli, data).json["certificate"] == "rejected"


def test_a_valid_certificate_has_the_exit_code_of_its_verdicts(cli, small):
    Path("c.json").write_text("\ufeff" + json.dumps(small, indent=2, sort_keys=True), encoding="utf-8")
    done = cli("verify", "c.json", "--json")
    assert (done.code, done.json["certificate"]) == (1, "valid")
    assert [each["verdict"] for each in done.json["results"]] == ["proved", "conditional", "refuted", "proved"]


@pytest.mark.parametrize(
    "command", ["approx x^2 --tol 0.01", "certify net.json --target xy --bound 1", "export lemma5 -o n.json"]
)
def test_certificates_of_networks(cli, command):
    cli("export", "lemma5", "N=1", "L=2", "-o", "net.json")
    made, checked = cli(*command.split(), "--json", "--certificate", "c.json"), cli("verify", "c.json", "--json")
    assert (made.code, checked.code) == (0, 0) and made.json["error"] == checked.json["error"]


def test_a_network_that_reads_no_input_survives(cli, paper):
    source = re.sub("network=.*", "network=relu @ affine(lambda x: 0),", absolute_value("1", proof=False))
    cli("lemma1", "--paper", paper(lemma1=source), "--certificate", "c.json")
    assert '"rows":[],' in Path("c.json").read_text()
    assert cli("verify", "c.json", "--json").result["verdict"] == "certified"


def test_any_altered_digit_is_rejected(cli, small):
    text, rng = Path("c.json").read_text(), random.Random(1)
    for place in rng.sample([found.start() for found in re.finditer(r"\d", text)], 100):
        Path("bad.json").write_text(f"{text[:place]}{int(text[place]) % 9 + 1}{text[place + 1 :]}")
        done = cli("verify", "bad.json")
        assert done.code in (1, 2) and not done.out and "bad.json" in done.err


@pytest.mark.parametrize("keep", [0, 1, 100, -2])
def test_an_empty_or_truncated_file_is_rejected(cli, small, keep):
    Path("bad.json").write_text(Path("c.json").read_text()[:keep])
    done = cli("verify", "bad.json")
    assert done.code == 2 and "not a complete JSON file" in done.err


def with_number(data, old, new):
    (row,) = [row for row in data["terms"] if row[0] == "num" and row[2] == old]
    row[2] = new


FORGERIES = {
    "a number in a proof": (lambda data: with_number(data, "4", "1"), 1, "does not follow"),
    "a verdict": (lambda data: data["verdicts"]["lemma3"].update(verdict="proved"), 1, "not the one that comes out"),
    "a hidden assumption": (lambda data: data["verdicts"]["lemma2"].update(assumes=[]), 1, "not the one that comes"),
    "no proof": (lambda data: data["statements"][0]["argument"].update(theorems=[]), 1, "not the one that comes out"),
    "a circle": (lambda data: data["statements"][0]["argument"].update(uses=["lemma2"]), 1, "does not come before"),
    "an upper bound": (lambda data: data["instances"][0]["network"].update(upper="1/3"), 1, "upper bound"),
    "a lower bound": (lambda data: data["instances"][0]["network"].update(lower="2/3"), 1, "lower bound"),
    "a claimed width": (lambda data: data["instances"][0]["claimed"].update(width="1"), 1, "recorded outcome"),
    "a new rule": (lambda data: data["theorems"].append(["trust", {"term": 0}]), 2, "names no rule"),
    "nothing selected": (lambda data: data.update(selected=[]), 2, "nothing to check"),
    "a newer version": (lambda data: data.update(version=2), 2, "version is 2"),
    "another format": (lambda data: data.update(format="proofcheck-network"), 2, "not a certificate"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_with_a_fitting_checksum_is_rejected(cli, small, name):
    change, code, cause = FORGERIES[name]
    change(small)
    done = forged(cli, small)
    assert done.code == code and cause in done.err and '"valid"' not in done.out


def test_fuzzed_certificates_give_a_clear_error_or_sound_verdicts(cli, small):
    rng, honest, codes = random.Random(2), cli("verify", "c.json", "--json").json["statements"], set()
    for _ in range(400):
        # Most of a certificate is its tables, so half of the damage is kept for the rest.
        spared = {key: small[key] for key in ("terms", "theorems") if rng.random() < 0.6}
        done = forged(cli, mutated({key: small[key] for key in small if key not in spared}, rng) | spared)
        codes.add(done.code)
        assert done.code in (0, 1, 2, 3), done.err
        if not done.err:
            proved = [each["id"] for each in done.json["results"] if each["verdict"] == "proved"]
            assert honest["lemma3"] not in [done.json["statements"][name] for name in proved]
    assert {1, 2} <= codes


def test_a_target_that_is_too_deep_to_print_still_verifies(cli):
    (x,) = (target,) = coordinates(1)
    for _ in range(130):
        target = x * (target + 1) / 2
    proofcheck.certify(proofcheck.Network(identity(1)), target, "0:1", seconds=0).write_certificate("deep.json")
    done = cli("verify", "deep.json")
    assert done.code == 0 and "nested too deeply" in done.out
