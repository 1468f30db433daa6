"""What holds for every one of the N best, over generated inputs."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from halogen import Realizer

NOUNS = {"child": "children", "engine": "engines", "mouse": "mice", "lawyer": "lawyers", "woman": "women"}
VERBS = {
    "follow": {"follow", "follows", "followed", "following"},
    "take": {"take", "takes", "took", "taken", "taking"},
    "carry": {"carry", "carries", "carried", "carrying"},
}
MODALS = {"must", "should", "might", "could"}
FUNCTION_WORDS = {"the", "a", "an", "some", "any", "by", "not", "n't", ".", "?", ","}
SINGULAR_AUXILIARIES = {"is", "was", "has", "does"}
PLURAL_AUXILIARIES = {"are", "were", "have", "do"}
AUXILIARIES = SINGULAR_AUXILIARIES | PLURAL_AUXILIARIES | {"be", "been", "being", "had", "did"}
ROOTS = {form: noun for noun, plural in NOUNS.items() for form in (noun, plural)} | {
    form: verb for verb, forms in VERBS.items() for form in forms
}
ROLES = [("subject", "object"), ("logical-subject", "logical-object"), ("agent", "patient")]

REALIZER = Realizer()
SEEDED = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@st.composite
def clauses(draw):
    def noun_phrase(noun):
        optional = {"number": st.sampled_from(["singular", "plural"]), "determiner": st.just("the")}
        return draw(st.fixed_dictionaries({"instance": st.just(noun)}, optional=optional))

    nouns = draw(st.permutations(sorted(NOUNS)))[:2]
    properties = {
        "polarity": st.just("-"),
        "modal": st.sampled_from(sorted(MODALS)),
        "tense": st.sampled_from(["present", "past"]),
        "taxis": st.sampled_from(["perfect", "none"]),
        "aspect": st.sampled_from(["continuous", "simple"]),
        "mood": st.sampled_from(["indicative", "interrogative"]),
        "adjunct": st.lists(st.sampled_from(["quietly", "today", "often"]), unique=True, min_size=1),
    }
    clause = draw(st.fixed_dictionaries({"instance": st.sampled_from(sorted(VERBS))}, optional=properties))
    return clause | dict(zip(draw(st.sampled_from(ROLES)), map(noun_phrase, nouns), strict=True)), nouns


def best(source):
    result = REALIZER.generate(source, n=25)
    assert not result.warnings
    return [[token.lower() for token in each.tokens] for each in result.realizations]


@SEEDED
@given(clauses())
def test_no_content_word_is_lost_or_added(example):
    source, nouns = example
    wanted = [source["instance"], *nouns, *source.get("adjunct", [])]
    for tokens in best(source):
        content = [ROOTS.get(token, token) for token in tokens if token not in FUNCTION_WORDS | AUXILIARIES | MODALS]
        assert sorted(content) == sorted(wanted)


@SEEDED
@given(clauses())
def test_negation_modality_and_roles_are_kept(example):
    source, (doer, affected) = example
    for tokens in best(source):
        assert tokens.count("not") + tokens.count("n't") == ("polarity" in source)
        assert [token for token in tokens if token in MODALS] == ([source["modal"]] if "modal" in source else [])
        assert (tokens[-1] == "?") == (source.get("mood") == "interrogative")
        nouns = [ROOTS[token] for token in tokens if ROOTS.get(token) in NOUNS]
        assert nouns == ([affected, doer] if "by" in tokens else [doer, affected])


@SEEDED
@given(clauses())
def test_subject_and_verb_agree(example):
    source, _ = example
    for tokens in best(source):
        plural = next(token for token in tokens if ROOTS.get(token) in NOUNS) not in NOUNS
        verb = next(token for token in tokens if token in AUXILIARIES | MODALS or ROOTS.get(token) in VERBS)
        shows_singular = verb in SINGULAR_AUXILIARIES or (verb in ROOTS and verb.endswith("s"))
        shows_plural = verb in PLURAL_AUXILIARIES or verb in VERBS
        assert not (shows_singular if plural else shows_plural), tokens


@SEEDED
@given(clauses(), st.integers())
def test_the_written_order_of_features_means_nothing(example, seed):
    def shuffled(value):
        if isinstance(value, list):
            return random.Random(seed).sample(value, len(value))
        if not isinstance(value, dict):
            return value
        return {name: shuffled(value[name]) for name in shuffled(list(value))}

    source, _ = example
    assert REALIZER.generate(shuffled(source), 10, permute=True) == REALIZER.generate(source, 10, permute=True)
