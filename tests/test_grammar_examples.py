"""Every built-in rule has an example that comes out as it says, and that the rule takes part in."""

import pytest

from halogen import Realizer
from halogen.rules import grammar
from halogen.rules.sources import built_in_statements

RULES = grammar.load().rules


@pytest.fixture(scope="module")
def realizer():
    return Realizer()


def modes(rule):
    yield from ({"plain": True}, {}, {"permute": True}, {"defaults": {"determiner": "the"}})
    if rule.fills:
        yield {"defaults": {rule.fills: rule.outcomes[0].name}}


def fires(realizer, rule, source, options):
    fired = set()
    realizer.forest(source, lambda each, phrase: fired.add(each), **options)
    return rule in fired


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_example(realizer, rule):
    assert rule.examples
    for source, sentence in rule.examples:
        result = realizer.generate(source, n=5, plain=True)
        assert sentence in [realization.text for realization in result.realizations]
        assert not result.fell_back
        assert any(fires(realizer, rule, source, options) for options in modes(rule))


def test_every_variable_is_bound():
    rules = [syntax for syntax, _ in built_in_statements() if syntax[0] == "rule"]
    assert len(rules) == len(RULES)
    for *_, conditions, body in rules:
        grammar.load().check_names(conditions[1:] if conditions else [], body)
