"""What the converter makes of a tree, and what its inputs may not give away."""

import re
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from halogen.errors import HalogenError
from halogen.notation.structure import Node, Word
from halogen.notation.text import parse
from halogen.treebank.convert import convert
from halogen.treebank.inputs import Conversion, is_running_text
from halogen.treebank.penn import parse_tree, read_file, read_trees

ENTRIES = list(read_file(Path(__file__).parent / "data" / "harbour.mrg"))
LEVELS = ["full", "permute", "nodir", "nodet", "nofeats", "minimal"]
MODIFIERS = {"premod", "withinmod", "postmod", "adjunct"}
RELATIONS = MODIFIERS | {
    *("instance", "subject", "object", "predicate", "logical-subject", "logical-object", "logical-dative", "topic"),
    *("possessor", "determiner", "predet", "anchor", "conj", "introconj", "particle", "polarity"),
    *("punc", "leftpunc", "rightpunc", "head-leftpunc", "head-rightpunc"),
}


def written(entry, level, seed=0):
    text, error = Conversion(level, seed).written(entry)
    assert error is None
    return text


def inputs(level, seed=0):
    return [parse(written(entry, level, seed)).root for entry in ENTRIES]


def features(node):
    for feature in node.features:
        yield feature
        if isinstance(feature.value, Node):
            yield from features(feature.value)


def pairs(level):
    return {(f.name, f.value.text) for node in inputs(level) for f in features(node) if isinstance(f.value, Word)}


def names(level):
    return {feature.name for node in inputs(level) for feature in features(node)}


def content(value, unordered=()):
    """All that an input says, without its labels and the order of different features."""
    if isinstance(value, Word):
        return value.text
    found = {}
    for feature in value.features:
        found.setdefault(feature.name, []).append(content(feature.value, unordered))
    return {name: sorted(found[name], key=repr) if name in unordered else found[name] for name in sorted(found)}


def input_for(tree, level, seed=0):
    return parse(written(next(read_trees([tree])), level, seed)).root


@pytest.mark.parametrize("level", LEVELS)
def test_the_seed_changes_labels_and_written_order_and_nothing_else(level):
    unordered = MODIFIERS if level in ("permute", "nodir", "minimal") else ()
    first, second = inputs(level, seed=1), inputs(level, seed=2)
    assert first == inputs(level, seed=1)
    assert [node.label for node in first] != [node.label for node in second]
    assert all(
        [f.name for f in features(a)] != [f.name for f in features(b)] for a, b in zip(first, second, strict=True)
    )
    assert [content(node, unordered) for node in first] == [content(node, unordered) for node in second]


@pytest.mark.parametrize("level", ["permute", "nodir", "minimal"])
def test_modifiers_come_in_every_order(level):
    tree = "(NP (JJ big) (JJ old) (JJ red) (NN buoy))"
    orders = {
        repr([found for name, found in content(input_for(tree, level, seed)).items() if name in MODIFIERS])
        for seed in range(60)
    }
    assert len(orders) == 6


@pytest.mark.parametrize("level", ["nodir", "minimal"])
@pytest.mark.parametrize(
    "modifier", ["(ADVP (RB often))", "(SBAR-TMP (IN after) (S (NP-SBJ (PRP it)) (VP (VBZ rains))))"]
)
def test_a_modifier_does_not_tell_where_it_stood(level, modifier):
    frame = "(S {} (NP-SBJ (PRP we)) {} (VP (VBP mend) {} (NP (NNS nets)) {}) (. .))"
    trees = [frame.format(*[modifier if i == place else "" for i in range(4)]) for place in range(4)]
    first, *others = [content(input_for(tree, level)) for tree in trees]
    assert others == [first] * 3


def test_only_displaced_arguments_are_topics():
    frame = "(S ({0}-TPC-1 {1}) (NP-SBJ (PRP we)) (VP (VBD saw) ({0} (-NONE- *T*-1))))"
    assert "topic" in content(input_for(frame.format("NP", "(NNS whales)"), "nodir"))
    assert "topic" not in content(input_for(frame.format("ADVP-LOC", "(RB there)"), "nodir"))


@pytest.mark.parametrize("level", LEVELS)
def test_nouns_and_verbs_are_roots_and_function_words_are_gone(level):
    words = {text for name, text in pairs(level) if name in ("instance", "anchor")}
    assert {"ferry", "carry", "age", "repair", "give", "say", "damage", "freeze", "take"} <= words
    inflected = {"NNS", "VBD", "VBG", "VBN", "VBZ"}
    spelt = {leaf.word.lower() for entry in ENTRIES for leaf in entry.tree.leaves() if leaf.label in inflected}
    assert words & spelt == {"cost"}
    assert not words & {"have", "do", "will", "can", "wo", "'ll", "'m", "n't", "to", "by", "him", "them", "her"}


@pytest.mark.parametrize("level", LEVELS)
def test_only_names_have_capitals(level):
    assert {text for _, text in pairs(level) if text != text.lower()} == {"Mara", "Quist", "Ivo", "Lena", "I"}


@pytest.mark.parametrize("level", LEVELS)
def test_only_compound_prepositions_are_joined(level):
    assert {pair for pair in pairs(level) if " " in pair[1]} == {("anchor", "because of")}


@pytest.mark.parametrize("level", LEVELS)
def test_no_feature_holds_a_position(level):
    numbers = {pair for pair in pairs(level) if re.search(r"\d", "".join(pair))}
    assert {name for name, _ in numbers} <= {"instance", "cat1", "person"}
    assert {text for name, text in numbers if name == "instance"} == {"1962", "2", "1/2"}


@pytest.mark.parametrize("level", ["nodir", "minimal"])
def test_every_modifier_is_an_adjunct(level):
    assert names(level) & MODIFIERS == {"adjunct"}


@pytest.mark.parametrize("level", ["nodet", "minimal"])
def test_common_determiners_are_gone(level):
    assert not {text for _, text in pairs(level)} & {"the", "a", "an", "any", "some"}
    assert ("determiner", "none") not in pairs(level)
    deep = input_for("(NP (RB only) (RB about) (DT the) (NN width))", level)
    assert Word("the") not in [feature.value for feature in features(deep)]


@pytest.mark.parametrize("level", ["nofeats", "minimal"])
def test_no_property_is_left(level):
    assert names(level) <= RELATIONS
    assert {"cat", "modal", "gap", "case", "contraction", "particle-position"} <= names("full") - RELATIONS


def test_no_nesting_is_added_to_a_flat_phrase_or_kept_in_a_verb_phrase():
    clause = content(inputs("nofeats")[0])
    assert clause["instance"] == ["carry"] and len(clause["postmod"]) == 2
    assert clause["logical-subject"] == [
        {"determiner": ["the"], "instance": ["ferry"], "premod": [{"instance": ["old"]}, {"instance": ["wooden"]}]}
    ]


def test_a_passive_has_logical_roles():
    clause = content(convert(ENTRIES[1].tree))
    assert clause["logical-subject"][0]["instance"] == ["welder"]
    assert clause["logical-object"][0]["instance"] == ["crane"]
    assert (clause["voice"], clause["tense"], clause["person"]) == (["passive"], ["past"], ["s"])


def test_a_past_tagged_as_a_participle_is_not_taken_for_a_passive():
    clause = content(convert(parse_tree("(S (NP-SBJ (PRP We)) (VP (VBN mended) (NP (NNS nets))))")))
    assert (clause["voice"], clause["tense"]) == (["active"], ["past"])


def test_conjuncts_keep_their_order():
    for seed in range(5):
        conjuncts = content(inputs("minimal", seed)[6])["logical-subject"][0]["instance"]
        assert [conjunct["instance"] for conjunct in conjuncts] == [["tug"], ["barge"], ["yacht"]]


def test_converting_leaves_the_tree_as_it_was():
    tree = parse_tree("(NP (NNS Tugs) (CC and) (NNS barges))")
    convert(tree)
    assert str(tree) == "(NP (NNS Tugs) (CC and) (NNS barges))"


@pytest.mark.parametrize("tree", ["( (S (NP (NN fog))", "( (S (-NONE- *)) )"])
def test_a_tree_that_cannot_be_converted_gets_the_empty_input(tree):
    text, error = Conversion("full").written(next(read_trees([tree], "bay.mrg")))
    assert text.splitlines()[0] == "# ::id bay.1" and text.splitlines()[-1] == "()"
    assert str(error).startswith("bay.mrg:1:1: ")


LABELS = st.sampled_from(
    ["S", "VP", "NP-SBJ", "NP", "PP-DTV", "SBAR", "WHNP", "PRT", "CC", ",", "VBD", "S-COORDINATION"]
)
WORDS = st.sampled_from(
    ["NN net", "VBD was", "VBN seen", "MD ought", "TO to", "CC and", "CC either", ", ,", "POS 's", "RB not", "VP can"]
)
TREES = st.recursive(
    WORDS.map("({})".format),
    lambda trees: st.builds(lambda label, below: f"({label} {' '.join(below)})", LABELS, st.lists(trees, min_size=1)),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TREES)
@example("(S (VP (VP can) (VP (VB swim) (NN net))))")
def test_any_tree_is_converted_with_all_its_nouns(tree):
    nouns = [feature for feature in features(convert(parse_tree(tree))) if feature.value == Word("net")]
    assert len(nouns) == tree.count("(NN net)")


@pytest.mark.parametrize(
    ("words", "cause"), [("(NN net) " * 5001, "number of words"), ("(NN a) (CC or) (JJ b) (CC and) " * 250, "depth")]
)
def test_a_tree_past_the_limits_is_refused(words, cause):
    with pytest.raises(HalogenError, match=f"{cause} exceeds the limit"):
        convert(parse_tree(f"(NP {words} (NN c))"))


def test_running_text_is_long_enough_and_fluent():
    assert [entry.id for entry in ENTRIES if not is_running_text(entry)] == ["harbour.8", "harbour.11", "harbour.14"]
