"""What holds for any semantic input. tests/cases/semantic*.fv has the wordings."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen import Realizer
from halogen.notation.files import read_file
from halogen.rules.grammar import Grammar
from halogen.rules.settings import Settings
from halogen.rules.sources import built_in_statements

REALIZER = Realizer(ranker="ngram")
NOUNS = ["pilot", "farmer", "lamp", "garden", "river", "robot"]
FRAMES = ["paint-02", "want-01", "explain-01", "arrest-01", "jump-03", "important-01"]
ROLES = [
    *("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG0-of", "ARG1-of", "ARG2-of", "accompanier", "age", "beneficiary"),
    *("concession", "condition", "consist-of", "degree", "destination", "direction", "domain", "duration", "example"),
    *("extent", "frequency", "instrument", "location", "location-of", "manner", "medium", "mod", "op1", "part"),
    *("part-of", "path", "poss", "prep-against", "purpose", "quant", "source", "subevent-of", "time", "topic", "value"),
]


def nodes(daughters):
    edges = st.lists(st.tuples(st.sampled_from(ROLES), daughters), max_size=3)
    return st.tuples(st.sampled_from(NOUNS + FRAMES), edges)


def written(node):
    concept, edges = node
    return f"(/ {concept} {' '.join(f':{role} {written(daughter)}' for role, daughter in edges)})"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.recursive(st.tuples(st.sampled_from(NOUNS + FRAMES), st.just([])), nodes, max_leaves=5))
def test_any_amr_gives_sentences_with_all_its_concepts(node):
    source = written(node)
    stems = [concept[:4] for concept in re.findall(r"/ (\S+)", source)]
    for realization in REALIZER.generate(source, n=3, amr=True).realizations:
        said = realization.text.lower()
        assert all(said.count(stem) >= stems.count(stem) for stem in stems), (source, said)


@pytest.mark.parametrize("inner", ["", ":polarity -"])
@pytest.mark.parametrize("outer", ["", ":polarity -"])
@pytest.mark.parametrize("tense", ["", ":tense past", ":tense future"])
@pytest.mark.parametrize("concept", ["possible", "able", "obligatory", "permitted", "advisable", "likely"])
def test_a_modal_concept_keeps_each_negation(concept, tense, outer, inner):
    result = REALIZER.generate(f"(/ {concept} {outer} {tense} :domain (/ swim :agent she {inner}))", n=20)
    assert not result.warnings
    for realization in result.realizations:
        assert len(re.findall(r"not\b|n't", realization.text)) == bool(outer) + bool(inner), realization.text


def test_an_amr_file_is_read_as_it_is(tmp_path):
    corpus = tmp_path / "corpus.amr"
    corpus.write_text(
        "# AMR release\n\n# ::id one ::date 2012-06-07\n# ::snt We talk about music .\n"
        "(t / talk-01~e.1\n      :ARG0 (w / we~e.0)\n      :topic~e.2 (m / music~e.3))\n"
    )
    [result] = REALIZER.generate_many(read_file(corpus), plain=True)
    assert (result.id, result.realizations[0].text) == ("one", "We talk about music.")


def test_topic_is_fronted_outside_amr():
    assert REALIZER.generate("(/ like :agent we :topic music)", plain=True).realizations[0].text == "Music we like."


def test_a_word_that_looks_like_a_frame_is_left_alone():
    result = REALIZER.generate('(/ restart :agent we :patient "server-01")', plain=True)
    assert result.realizations[0].text == "We restart server-01."


def test_the_semantic_rules_are_compiled_only_when_needed():
    grammar = Grammar(built_in_statements(), [])
    Settings(grammar, plain=False, permute=False, defaults={})
    assert "semantic" not in vars(grammar)


def test_deep_nesting_is_realized():
    source = "(/ think :agent we :patient " * 60 + "(/ win :agent she)" + ")" * 60
    assert REALIZER.generate(source).realizations[0].text.count("we") >= 59
