"""Inputs that are small but explosive are answered, or refused by a stated limit."""

import pytest

from halogen import HalogenError, Realizer, limits

REALIZER = Realizer(permute=True)


def nested(depth, wrap, innermost):
    for level in range(depth):
        innermost = wrap.format(innermost, level=level)
    return innermost


def tokens(source):
    result = REALIZER.generate(source)
    assert not result.warnings
    return [token.lower() for token in result.realizations[0].tokens]


def test_nesting_150_deep_is_realized():
    assert tokens(nested(150, "(/ say :tense past :subject he :object {})", "(/ rain :subject it)")).count("he") == 150


def test_a_hundred_free_modifiers_are_realized():
    names = [f"w{number}" for number in range(100)]
    source = {"instance": "go", "subject": "we", "adjunct": [{"instance": name, "anchor": "in"} for name in names]}
    assert set(names) <= set(tokens(source))


def test_alternatives_in_many_places_cost_their_sum():
    source = {"instance": "go", "mood": "interrogative", "subject": "we", "postmod": [{"or": ["where", "here"]}] * 30}
    result = REALIZER.generate(source)
    assert result.paths >= 2**30


def test_references_in_a_cycle_are_realized():
    said = " ".join(tokens("(/ see :subject (a / dog :possessor b) :object (b / cat :possessor a))"))
    assert "dog" in said and "cat" in said


def test_too_many_combinations_of_one_nodes_properties_are_refused():
    words = {"or": [f"w{number}" for number in range(40)]}
    with pytest.raises(HalogenError, match="exceeds the limit of 30,000"):
        REALIZER.generate({"instance": words, "anchor": words, "determiner": words})


def test_rules_have_a_budget(monkeypatch):
    monkeypatch.setattr(limits, "RULE_STEPS", 20)
    monkeypatch.setattr(limits, "RULE_STEPS_PER_PHRASE", 10)
    with pytest.raises(HalogenError, match="exceeds the limit of 50 rule steps"):
        REALIZER.generate("(/ eat :logical-subject dog :logical-object bone)")


def test_a_huge_list_of_huge_sentences_is_refused():
    source = {
        "instance": "eat",
        "subject": "dog",
        "object": "bone",
        "adjunct": {"instance": "x" * 100_000, "cat": "text"},
    }
    with pytest.raises(HalogenError, match="exceeds the limit of 10,000,000 characters"):
        REALIZER.generate(source, n=1000)
