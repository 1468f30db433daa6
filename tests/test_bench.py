import json
import math
from pathlib import Path

import pytest

from halogen.bench import metrics
from halogen.bench.causes import cause
from halogen.bench.report import word_diff
from halogen.bench.summary import summarize
from halogen.bench.trials import Experiment, Trial
from halogen.cli import main
from halogen.realizer import Realizer
from halogen.treebank.inputs import Conversion
from halogen.treebank.levels import LEVELS
from halogen.treebank.penn import read_file
from halogen.treebank.tree import comparable

TREEBANK = Path(__file__).parent / "data" / "harbour.mrg"
ENTRIES = list(read_file(TREEBANK))


@pytest.fixture(scope="module")
def realizer():
    return Realizer()


def trials(realizer, level, seed=0):
    return list(map(Experiment(Conversion(level, seed), realizer, ENTRIES).trial, range(len(ENTRIES))))


def trial(reference, output, error=None, fell_back=False):
    return Trial("id", "()", reference.split(), output.split(), error, fell_back)


def test_string_accuracy_counts_insertions_deletions_and_substitutions():
    assert metrics.string_accuracy(list("abcde"), list("abcde")) == 1
    assert metrics.string_accuracy(list("abcde"), list("axcd")) == pytest.approx(1 - 2 / 5)
    assert metrics.string_accuracy(list("abcde"), list("bcdea")) == pytest.approx(1 - 2 / 5)
    assert metrics.string_accuracy(list("ab"), []) == 0
    assert metrics.string_accuracy(list("a"), list("xyz")) == -2


def test_bleu_matches_a_worked_example():
    # One wrong word at the end of six: 5 of 6 words match, 4 of 5 pairs, 3 of 4 triples and 2 of 3 quadruples.
    assert metrics.bleu([list("abcdef")], [list("abcdex")]) == pytest.approx((5 / 6 * 4 / 5 * 3 / 4 * 2 / 3) ** 0.25)


def test_a_failure_counts_as_an_empty_output():
    summary = summarize([trial("a b c d", "a b c d", fell_back=True), trial("e f g h", "", "failed")], seed=0)
    assert (summary.coverage, summary.coverage_without_fallback, summary.exact, summary.accuracy) == (50, 0, 50, 50)
    assert summary.bleu == pytest.approx(math.exp(1 - 8 / 4))  # The brevity penalty alone.


def test_the_interval_of_a_mean_is_about_two_standard_errors_wide_on_each_side():
    assert metrics.mean_interval([0, 1] * 200, seed=0) == pytest.approx((0.451, 0.549), abs=0.008)


def test_full_inputs_give_back_the_treebank(realizer):
    assert [(each.output, each.fell_back) for each in trials(realizer, "full")] == [
        ([comparable(token) for token in entry.tokens], False) for entry in ENTRIES
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_convert_piped_into_generate_equals_bench_under_any_seed(realizer, level, tmp_path, capsys):
    assert main(["convert", str(TREEBANK), "--level", level, "--seed", "7"]) == 0
    # Without the metadata, so that nothing can have come from the sentence.
    lines = [line for line in capsys.readouterr().out.splitlines() if not line.startswith("# ::")]
    (tmp_path / "inputs.fv").write_text("\n".join(lines))
    permute = ["--permute"] if level in ("permute", "nodir", "minimal", "order") else []
    assert main(["generate", str(tmp_path / "inputs.fv"), "--tokenized", *permute]) == 0
    generated = [[comparable(token) for token in line.split()] for line in capsys.readouterr().out.splitlines()]
    assert generated == [each.output for each in trials(realizer, level, seed=0)]


def test_a_malformed_tree_is_reported_and_counted(tmp_path, capsys):
    file = tmp_path / "wsj_2301.mrg"
    file.write_text("( (S (NP-SBJ (NNS Gulls)) (VP (VBP cry)) (. .)) )\n( (S (NP-SBJ (NN Fog)) (VP (VBD fell)\n")
    assert main(["bench", "--section", "23", str(tmp_path), "--level", "full", "--format", "json", "--jobs", "2"]) == 1
    printed = capsys.readouterr()
    figures = json.loads(printed.out)
    assert [figures["levels"]["full"][name] for name in ("sentences", "coverage", "exact")] == [2, 50, 50]
    assert "section:23|level:full|seed:0" in figures["signature"]
    assert printed.err.startswith(f"{file}:2:1: malformed tree")


def test_the_table_has_the_papers_figures_beside_ours(capsys):
    assert main(["bench", str(TREEBANK), "--level", "full", "--level", "order", "--limit", "3", "--jobs", "1"]) == 0
    rows = {line[:22].strip(): line[22:].split() for line in capsys.readouterr().out.splitlines()}
    assert rows["coverage %"] == ["100.0", "(82.8)", "100.0", "(100.0)"]
    assert len(rows["constituent distance %"]) == 1


def test_the_report_keeps_words_as_text(tmp_path):
    (tmp_path / "<b>.mrg").write_text("( (S (NP-SBJ (NN <script>)) (VP (MD will) (VP (VB sail)))) )")
    page = tmp_path / "report.html"
    assert main(["bench", str(tmp_path / "<b>.mrg"), "--level", "nofeats", "--report", str(page)]) == 0
    html = page.read_text(encoding="utf-8")
    assert "&lt;script&gt;" in html and "<script" not in html and "<b>.mrg" not in html
    assert "<svg" in html and "Mismatches at nofeats: 1 of 1" in html


def test_a_report_that_cannot_be_written_is_a_wrong_call(tmp_path, capsys):
    assert main(["bench", str(TREEBANK), "--report", str(tmp_path / "missing" / "report.html")]) == 2
    assert "report.html: can't write the report" in capsys.readouterr().err


def test_converting_an_empty_treebank_gets_a_warning(tmp_path, capsys):
    (tmp_path / "empty.mrg").touch()
    assert main(["convert", str(tmp_path / "empty.mrg"), "--level", "full"]) == 0
    assert "there are no sentences" in capsys.readouterr().err


def test_section_23_needs_a_path(capsys):
    assert main(["bench", "--section", "23"]) == 2
    assert "give the path of section 23" in capsys.readouterr().err


def test_word_diff():
    assert word_diff(["a", "<b>", "c"], ["a", "c", "d"]) == "a <del>&lt;b&gt;</del> c <ins>d</ins>"


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("sank the tugs .", "word order"),
        ("the tug sinks .", "inflection"),
        ("some tugs sank .", "determiners"),
        ("the tugs sank", "punctuation"),
        ("the tugs sank.", "tokenization"),
        ("the tugs have sank .", "auxiliaries and function words"),
        ("the barges sank .", "other words"),
    ],
)
def test_causes(output, expected):
    assert cause(trial("the tugs sank .", output)) == expected
