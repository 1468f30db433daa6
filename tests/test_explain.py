"""`halogen explain`: rules, choices, shares, wanted sentences and pictures."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from halogen import Realizer
from halogen.cli import main
from halogen.explain.account import SEARCH, explain
from halogen.explain.dot import to_dot
from halogen.explain.sketch import count, sketch
from halogen.explain.svg import to_svg
from halogen.explain.text import to_text
from halogen.forest import Alternatives, Sequence
from halogen.notation.files import read_file
from halogen.notation.text import parse
from halogen.ranker.search import Ranker
from halogen.spelling import word

EAT = "(/ eat :subject (/ dog) :object (/ bone :premod meaty) :adjunct today)"
TRAIN = "(/ arrive :subject (/ train :determiner the))"
MARKUP = '<script>"\\N&amp;</script>\x1b'
MARKED_UP = {"instance": "say", "subject": "they", "object": {"instance": MARKUP, "cat": "text"}}
REALIZER = Realizer()


def account(text, n=1, **options):
    return explain(REALIZER, parse(text), n, **options)


def filled(choices):
    return {(choice.word, choice.feature): choice.value for choice in choices}


def svg_labels(svg):
    return [element.text for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(content, *options, name="in.fv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return main(["explain", name, *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("options", [{}, {"plain": True}, {"ranker": "ngram", "beam": 1}], ids=str)
def test_the_sentences_are_those_of_generate_and_their_shares_add_up(options):
    found, expected = account(EAT, 5, **options), REALIZER.generate(EAT, 5, **options)
    assert (found.realizations, found.paths) == (expected.realizations, expected.paths)
    for realization, shares in zip(found.realizations, found.shares, strict=True):
        assert sum(shares.values()) == pytest.approx(realization.score, abs=1e-3)


def test_an_exact_search_loses_nothing():
    assert [SEARCH in shares for shares in account(EAT, 5, beam=0).shares] == [False] * 5


def test_choices_are_those_of_the_sentence():
    found = account(EAT, want="The dogs had eaten a meaty bone today.")
    assert filled(found.want.choices).items() >= {
        (("dog", "number"), "plural"),
        (("dog", "determiner"), "the"),
        (("eat", "tense"), "past"),
        (("eat", "taxis"), "perfect"),
        (("bone", "number"), "singular"),
    }
    assert found.choices == account(EAT, want=found.realizations[0].text).want.choices


def test_a_fixed_value_is_listed_and_a_given_one_is_not():
    choices = account(TRAIN, plain=True, defaults={"tense": "past"}).choices
    assert (filled(choices)["arrive", "tense"], filled(choices)["train", "number"]) == ("past", "singular")
    assert ("train", "determiner") not in filled(choices)
    assert not any(choice.others for choice in choices)


def test_a_users_rule_is_listed_with_its_purpose_and_place(run, tmp_path):
    rules = 'relation :owner\nrecast owner "Owners possess."\n if :owner ?x\n then :possessor ?x\n'
    (tmp_path / "own.rules").write_text(rules)
    _, output, _ = run('(/ boat :owner "Ada")', "--plain", "--grammar", "own.rules")
    assert re.search(r"recast owner +own.rules:2:1 +Owners possess. \[boat\]", output)


@pytest.mark.parametrize(
    "source",
    [
        EAT,
        '(:form go :role root :dep (:form "," :role punct) :dep (:form on :role dep))',
        '(:form go :role root :dep-after (:form ",") :dep-after (:form ",") :dep (:form on :role dep))',
        "(/ (*OR* go come) :subject we :polarity - :contract + :modal (*OR* can will))",
        '(/ cost :subject (/ hour :premod (*OR* extra "8-hour" full)) :object "$5.50")',
        '(/ work :subject (/ son :possessor (/ girl :number plural)) :postmod (/ "Acme Inc." :anchor at))',
        '(/ say :subject she :object (/ word :leftpunc "``" :rightpunc "\'\'") :postmod (/ now :leftpunc "-LRB-"))',
        '(/ eat :subject I :object (/ (/ "<b>apple</b>" :cat text) / pear / (/ "an egg" :cat text)))',
    ],
)
def test_whatever_is_printed_is_found_again(source):
    for realization in REALIZER.generate(source, 6).realizations:
        for written in realization.text, realization.text.upper():
            want = account(source, want=written).want
            assert (want.held, want.text) == (True, realization.text)
            assert want.score >= realization.score - 1e-3


def test_case_curly_quotes_and_the_final_mark_do_not_matter():
    source = "(/ sleep :subject we :polarity - :contract +)"
    assert account(source, want=" WE didn\N{RIGHT SINGLE QUOTATION MARK}t  sleep").want.text == "We didn't sleep."


def test_treebank_tokens_are_found_too():
    source = '(/ sleep :subject we :polarity - :contract + :leftpunc "``" :rightpunc "\'\'")'
    best = REALIZER.generate(source).realizations[0]
    assert account(source, want=" ".join(best.tokens)).want.text == best.text


def test_a_wanted_sentence_is_scored_against_the_winner():
    best, second = REALIZER.generate(EAT, 2, beam=0).realizations
    found = account(EAT, want=second.text, beam=0)
    assert found.want.margin == pytest.approx(second.score - best.score, abs=1e-3)
    assert "below the winner" in to_text(found)
    assert "it is the winner" in to_text(account(EAT, want=best.text, beam=0))


def test_a_sentence_that_the_search_lost_is_told_apart(monkeypatch):
    winner, search = REALIZER.generate(EAT, beam=0).realizations[0].text, Ranker.best
    monkeypatch.setattr(Ranker, "best", lambda ranker, forest, n, beam: search(ranker, forest, 9, 0)[-1:])
    assert "so the search lost it" in to_text(account(EAT, want=winner))


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("The cat ate a meaty bone today.", "No path has: cat"),
        ("The dogs eats a meaty bone today.", "It has all the words"),
        ("A meaty bone ate the dog today.", "It has all the words"),
        ("The dog ate a meaty bone today?", "It has: The dog ate a meaty bone today."),
        ("Today, the dog ate a meaty bone.", "It has: Today the dog ate a meaty bone."),
        ("The dog ate an meaty bone today.", "It has: The dog ate a meaty bone today."),
    ],
)
def test_a_sentence_that_is_not_held_gets_a_reason(sentence, reason):
    found = account(EAT, want=sentence)
    assert (found.want.held, found.want.score) == (False, None)
    assert f"The forest does not hold the wanted sentence. {reason}" in to_text(found)


def test_a_picture_marks_the_winner_and_shows_the_rest():
    found = account("(/ dog :determiner (*OR* this that) :number singular)")
    assert sorted(svg_labels(to_svg(found.picture))) == ["2 paths", "dog", "dog", "that", "this"]
    dot = to_dot(found.picture)
    labels = dict(re.findall(r'^  (n\d+) \[label="(\w*)", shape=box', dot, re.MULTILINE))
    marked = [labels[node] for node in re.findall(r"-> (n\d+) .*penwidth", dot) if node in labels]
    assert " ".join(marked) == found.realizations[0].text


def test_a_large_forest_is_cut_off_but_keeps_the_winner():
    found = account(EAT, nodes=60)
    caption, *labels = svg_labels(to_svg(found.picture))
    assert caption == f"{found.paths:,} paths; cut off at 60 nodes"
    assert {token.lower() for token in found.realizations[0].tokens} <= set(labels)
    assert any(label.startswith("…") for label in labels)
    assert to_dot(found.picture).count("->") <= 60


def test_sharing_and_depth_do_not_blow_a_picture_up():
    forest = word("ha")
    for _ in range(500):
        forest = Alternatives((Sequence((forest, word("ho"))), Sequence((word("hi"), forest))), (0.0, 0.0))
    caption, *labels = svg_labels(to_svg(sketch(forest, None, 5000)))
    assert caption == "3.27e150 paths"
    assert len(labels) < 5000
    assert count(10**5000, "path") == "1.00e5000 paths"


def test_markup_stays_text_in_every_format(run):
    svg, text = (run(json.dumps(MARKED_UP), "--format", form, name="in.json")[1] for form in ("svg", "text"))
    assert MARKUP.replace("\x1b", "\\x1b") in svg_labels(svg)
    assert "<script" not in svg
    assert "\x1b" not in text


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_reads_the_dot_and_keeps_markup_as_text(run):
    dot = run(json.dumps(MARKED_UP), "--format", "dot", name="in.json")[1]
    svg = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True).stdout
    assert MARKUP.replace("\x1b", "\\x1b") in svg_labels(svg)


def test_a_bad_input_does_not_stop_its_neighbours(run):
    status, output, errors = run(f"(/ dog :nmber plural)\n(/ dog\n# ::id t\n{TRAIN}\n", "--plain", "--format", "json")
    first, second, third = map(json.loads, output.splitlines())
    assert (status, errors.splitlines()) == (1, [first["error"], second["error"]])
    assert first["error"] == "in.fv:1:8: unknown feature :nmber; did you mean :number?"
    assert (third["index"], third["id"], third["realizations"][0]["text"]) == (2, "t", "The train arrives.")
    assert {"fill", "order", "morph"} <= {rule["kind"] for rule in third["rules"]}


def test_one_input_is_chosen_by_id_or_position(run):
    content = "(/ dog)\n(/ cat)\n# ::id 1\n(/ fox)\n"
    assert run(content, "--plain", "--input", "2")[1].startswith("Input 2: 1 path\n")
    assert run(content, "--plain", "--input", "1")[1].startswith("Input 3 (1): 1 path\n")
    assert run(content, "--input", "4") == (2, "", "halogen: in.fv: no input has the id or the position 4\n")
    _, svg, warning = run(content, "--plain", "--format", "svg")
    assert svg_labels(svg) == ["1 path", "dog"]
    assert "only the first input is drawn" in warning


def test_a_file_without_inputs_is_refused(run):
    assert run("") == (2, "", "halogen: in.fv: there is no input to explain\n")


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("name", ["english.fv", "semantic.fv", "semantic-amr.fv", "semantic-modality.fv"])
def test_every_case_is_explained(name, plain):
    realizer = Realizer(plain=plain)
    for case in read_file(Path(__file__).parent / "cases" / name):
        account = explain(realizer, case, 1, None, 100)
        assert account.realizations == realizer.generate(case).realizations
        assert account.rules and to_text(account) and to_svg(account.picture)
