"""The shipped model of order and choices, in the whole pipeline."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from halogen import Realizer
from halogen.ranker.learned import SHIPPED
from halogen.ranker.model import load
from halogen.realizer import pipeline_of
from halogen.rules import grammar

OPEN = "(/ sell :logical-subject (/ company) :logical-object (/ unit :adjunct small) :adjunct (/ year :adjunct last))"
REORDERED = (
    "(z / sell :adjunct (y :adjunct last / year) :logical-object (:adjunct small / unit) :logical-subject company)"
)


@pytest.fixture(scope="module")
def realizer():
    return Realizer()


def test_modifiers_go_where_english_puts_them(realizer):
    source = '(/ car :determiner a :adjunct (/ "Italy" :anchor from :determiner none) :adjunct red :adjunct new)'
    assert realizer.generate(source, permute=True).realizations[0].text == "a new red car from Italy"


def test_the_tree_decides_the_tense(realizer):
    assert "sold" in realizer.generate(OPEN).realizations[0].tokens


def test_the_beam_finds_what_exact_search_finds(realizer):
    exact = realizer.generate(OPEN, 3, beam=0).realizations
    assert [each.text for each in realizer.generate(OPEN, 3).realizations] == [each.text for each in exact]


def test_learned_shares_add_up_to_the_score(realizer):
    pipeline = pipeline_of(realizer)
    forest, ranker = pipeline.expand(OPEN).forest, pipeline.ranker
    for ranked in ranker.best(forest, 5, beam=0):
        shares = ranker.explain(forest, [token for word in ranked.words for token in word.tokens]).shares
        assert shares["order"] < 0 > shares["choices"]
        assert sum(shares.values()) == pytest.approx(ranked.score)


def test_labels_feature_order_and_threads_change_nothing(realizer):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda source: realizer.generate(source, 5).realizations, [OPEN, REORDERED] * 4))
    assert all(result == results[0] for result in results)


def test_every_rule_that_the_model_knows_is_still_in_the_grammar():
    known = {name.split()[0] for name in load(SHIPPED)["phrases"].outcomes if " " in name}
    assert known <= {rule.name for rule in grammar.load(()).rules}


def test_a_sentence_with_one_path_does_not_load_numpy():
    code = "import halogen, sys; halogen.realize('(/ bark :subject dog)', plain=True); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
