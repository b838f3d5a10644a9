"""The four files, for a user's paper."""

import json
import shlex
import sys
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from small_paper import AWKWARD, HEAD, MODULES, write_paper

import proofcheck
from proofcheck.cli.program import run
from proofcheck.report.views import markdown_code, markdown_text
from proofcheck.report.writing import FILES


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def from_markdown(source):
    return Parsed(MarkdownIt("commonmark").enable("table").render(source))


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    root = tmp_path_factory.mktemp("report")
    assert run(["--paper", str(write_paper(root / "my paper")), "report", "-o", str(root / "a/b"), "-j", "1"]) == 0
    return root / "a/b"


def read(folder, name):
    return (folder / name).read_text(encoding="utf-8")


def test_it_writes_four_files_that_agree(written):
    assert sorted(path.name for path in written.iterdir()) == sorted(FILES)
    summary = json.loads(read(written, "report.json"))["summary"]
    assert (summary["main"], summary["wrong"], summary["open"]) == ("theorem1", ["lemma3"], [])
    assert summary["headline"] == "Theorem 1 stands, given outside results."
    for name in "index.html", "report.md", "errata.tex":
        assert summary["headline"] in read(written, name) and summary["totals"] in read(written, name)


def test_each_command_reproduces_its_findings(written, capsys):
    for result in json.loads(read(written, "report.json"))["results"]:
        run([*shlex.split(result["command"])[1:], "--json"])
        assert json.loads(capsys.readouterr().out)["results"][0]["findings"] == result["findings"]


def test_text_stays_text(written):
    page, markdown = Parsed(read(written, "index.html")), from_markdown(read(written, "report.md"))
    assert "script" not in page.tags and {"math", "svg"} <= page.tags
    assert not {"script", "em", "a"} & markdown.tags
    assert page.text.count(AWKWARD) >= 8 and markdown.text.count(AWKWARD) >= 8
    assert "<script>%_&" in page.text and "<script>%_&" in markdown.text
    assert json.loads(read(written, "report.json"))["title"] == AWKWARD


@pytest.mark.parametrize("words", ["===", "- a", "1. a", "# a", "> a", "`a`", "&amp;", "a\\", "![a](b)", "``` a"])
def test_markdown_takes_nothing_for_markup(words):
    plain, code = from_markdown(f"before\n{markdown_text(words)}"), from_markdown(markdown_code(words))
    assert (plain.tags, plain.text) == ({"p"}, f"before\n{words}\n")
    assert (code.tags, code.text) == ({"p", "code"}, f"{words}\n")


def test_the_errata_compile_with_their_text_intact(written, pdflatex):
    source = read(written, "errata.tex")
    assert source.isascii() and r"\input" not in source
    assert r"=1+1 \textless{}script\textgreater{}" in source and r"50\% a\_b\_c \$x\$" in source
    assert r"Szeg\H{o} {[}U+6F22{]}" in source and r"\bar{\nu}" in source
    pdflatex(written / "errata.tex")


@pytest.mark.parametrize(
    ("changed", "headline"),
    [
        ({"__init__": 'MAIN = "lemma1"'}, "Lemma 1 stands."),
        ({"__init__": 'MAIN = "lemma2"'}, "Lemma 2 is taken on the authority of its source."),
        ({"theorem1": HEAD + 'theorem1 = Statement("T", [n], [], n <= 5)'}, "T is false as printed."),
        ({"theorem1": HEAD + 'theorem1 = Statement("T", [n], [], n <= 2**n)'}, "T could not be decided."),
        ({"__init__": None}, ""),
    ],
)
def test_the_headline_is_computed(tmp_path, changed, headline):
    made = proofcheck.report(tmp_path / "out", paper=write_paper(tmp_path / "paper", figures=None, **changed))
    assert made.headline == headline and headline in read(tmp_path / "out", "index.html")


def test_a_broken_module_is_reported_and_the_rest_is_written(tmp_path, capsys):
    paper = write_paper(tmp_path / "paper", lemma3="lemma3 = 1 / 0", figures=MODULES["figures"] + "    1 / 0\n")
    (paper / "sharper").mkdir()
    (paper / "sharper" / "lemma1.py").write_text("1 / 0")
    assert run(["report", "-o", str(tmp_path), "--paper", str(paper), "--json", "-j", "1"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out) == json.loads(read(tmp_path, "report.json"))
    for text in printed.err, read(tmp_path, "index.html"):
        assert "lemma3.py:1: ZeroDivisionError" in text and "A figure of lemma1 is missing" in text
        assert "The sharper constants are missing" in text


def test_an_internal_error_is_in_the_report_and_in_the_exit_code(tmp_path, capsys):
    contradicting = MODULES["lemma1"].replace('{"n": 3}])', '{"n": 3}])(lambda n: Instance(False))')
    paper = write_paper(tmp_path / "paper", lemma1=contradicting, figures=None)
    assert run(["report", "-o", str(tmp_path), "--paper", str(paper), "-j", "1"]) == 4
    assert "internal error: Lemma 1 is proved, yet" in capsys.readouterr().err
    assert "The audit is incomplete" in read(tmp_path, "index.html")


def test_without_matplotlib_it_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    paper = write_paper(tmp_path / "paper")
    assert proofcheck.report(tmp_path, paper=paper).notes
    assert "Charts need matplotlib" in read(tmp_path, "index.html")
    assert run(["--paper", str(paper), "lemma1", "--plot", str(tmp_path / "a.svg")]) == 2
    assert "Charts need matplotlib" in capsys.readouterr().err


def test_bad_input_is_refused(tmp_path, capsys):
    paper = write_paper(tmp_path / "paper")
    assert run(["--paper", str(paper), "report", "-o", str(paper / "lemma1.py")]) == 2
    assert "it is a file" in capsys.readouterr().err
    write_paper(paper, __init__='MAIN = "nothing"')
    assert run(["--paper", str(paper), "report", "-o", str(tmp_path)]) == 2
    assert "MAIN: there is no statement 'nothing'" in capsys.readouterr().err


def test_an_interrupted_audit_leaves_the_old_report(tmp_path):
    (tmp_path / "index.html").write_text("old")
    stopping = MODULES["lemma1"] + "    raise KeyboardInterrupt\n"
    paper = write_paper(tmp_path / "paper", lemma1=stopping)
    assert run(["--paper", str(paper), "report", "-o", str(tmp_path), "-j", "1"]) == 130
    assert read(tmp_path, "index.html") == "old"
