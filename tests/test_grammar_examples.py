"""Every built-in rule has an example that comes out as it says, and that the rule takes part in."""

import pytest

from halogen import Realizer
from halogen.notation.text import parse
from halogen.realizer import pipeline_of
from halogen.rules import grammar
from halogen.rules.sources import built_in_statements

RULES = [*grammar.load().rules, *grammar.load().semantic.rules]


@pytest.fixture(scope="module")
def realizer():
    return Realizer()


def modes(rule):
    yield from ({"plain": True}, {}, {"permute": True}, {"defaults": {"determiner": "the", "tense": "past"}})
    if rule.fills:
        yield {"defaults": {rule.fills: rule.outcomes[0].name}}


def fires(realizer, rule, source, options):
    fired = set()
    pipeline_of(realizer, **options).expand(source, lambda each, phrase: fired.add(each))
    return rule in fired


def is_for_own_rules(rule):
    """Only a user's rule can set it off; test_domain_rules.py covers that."""
    return any(outcome.interpret for outcome in rule.outcomes)


@pytest.mark.parametrize("rule", [rule for rule in RULES if not is_for_own_rules(rule)], ids=lambda rule: rule.name)
def test_example(realizer, rule):
    assert rule.examples
    for text, sentence in rule.examples:
        source = parse(text, amr=rule.place.file.startswith("grammar/amr"))
        result = realizer.generate(source, n=5, plain=True)
        assert sentence in [realization.text for realization in result.realizations]
        assert not result.fell_back
        assert any(fires(realizer, rule, source, options) for options in modes(rule))


def test_every_variable_is_bound():
    statements = [syntax[1] if syntax[0] == "semantic" else syntax for syntax, _ in built_in_statements()]
    rules = [syntax for syntax in statements if syntax[0] == "rule"]
    assert len(rules) == len(RULES)
    for *_, conditions, body in rules:
        grammar.load().check_names(conditions[1:] if conditions else [], body)
