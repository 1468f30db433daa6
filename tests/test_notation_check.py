"""Checking an input: features, values, references and templates."""

import pytest

from halogen.errors import HalogenError
from halogen.notation.check import check
from halogen.notation.mapping import from_mapping, to_mapping
from halogen.notation.schema import Declaration, Schema
from halogen.notation.text import parse

DECLARATIONS = [
    Declaration("subject", "relation"),
    Declaration("object", "relation"),
    Declaration("quant", "relation", flags=frozenset({"literal"})),
    Declaration("premod", "relation", flags=frozenset({"repeats"})),
    Declaration("arg0", "relation", flags=frozenset({"invertible"})),
    Declaration("op", "relation", flags=frozenset({"numbered"})),
    Declaration("wiki", "relation", flags=frozenset({"literal"})),
    Declaration("site", "relation", flags=frozenset({"internal"})),
    Declaration("determiner", "marker", ("a", "the")),
    Declaration("tense", "property", ("present", "past")),
    Declaration("tag", "property", ("+", "-")),
    Declaration("form", "property"),
]
SCHEMA = Schema({each.name: each for each in DECLARATIONS})


def checked(source):
    return to_mapping(check(parse(source) if isinstance(source, str) else from_mapping(source), SCHEMA))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("(/ a\n  :subjct b)", "<input>:2:3: unknown feature :subjct; did you mean :subject?"),
        ("(/ a :arg0-off b)", "did you mean :arg0-of?"),
        ("(/ a :site b)", "unknown feature :site"),
        ("(/ a :tense pats)", "1:6: :tense can't be 'pats'; did you mean past?"),
        ("(/ a :tense (*OR* past x))", "its values are present, past"),
        ("(/ a :tense (/ past))", ":tense needs a word, not a node"),
        ("(/ a :subject b :SUBJECT c)", "1:17: :subject is repeated"),
        ("(/ a :op1 b :op1 c)", ":op1 is repeated"),
        *[(f"(/ a :weight {weight})", "a number above 0") for weight in ("0", "-1", "nan", "1e999", "x", "(/ a)")],
        ("()", "1:1: the node is empty"),
        ("(/ a :subject (b))", "1:15: the node is empty"),
        ('(/ " ")', "empty word"),
        ("(/ ||)", "the concept is empty"),
        ("(/ a :subject (d / b) :object (d / c) :premod d)", "1:39: 'd' is referred to, but it is the label of 2"),
        ({"subject": {"instance": "a", "tense": "pats"}}, "at subject.tense: :tense can't be"),
        ({"subject": {"instance": "a", "objct": "b"}}, "at subject: unknown feature :objct"),
        ({"instance": "a", "object": True}, "needs a word, not true or false"),
        ({"label": "dog1", "subject": {"object": {"ref": "dog2"}}}, "no node has the label 'dog2'; did you mean dog1?"),
        ({"label": "d", "object": {"ref": "d"}}, "can't be its own :object"),
        ({"label": "d", "subject": {"determiner": {"ref": "d"}}}, "can't hold a reference"),
        ("(:template (/ a :subject (whom)) :filler (who / b))", "1:26: no :filler has the label 'whom'; did you mean"),
        ("(:template (/ a) :filler (who / b))", "has no empty node (who)"),
        ("(/ a :filler (who / b))", "needs a :template"),
        ("(:template (x) :template (x) :filler (x / b))", ":template is repeated"),
        ("(:template (x) :filler b)", "must be a node with the label"),
        ("(:template (x) :filler (x / a) :filler (x / b))", "two fillers"),
        ("(:template (x) :filler (x / a :premod (y)) :filler (y / b :premod (x)))", "cycle"),
        ("(:template (x) :filler (x / a :tense pats))", "did you mean past?"),
        ("(:template (/ a :tense past) :tense present)", ":tense is repeated"),
    ],
)
def test_errors(source, message):
    with pytest.raises(HalogenError) as caught:
        checked(source)
    assert message in str(caught.value)


def test_keywords_lose_their_capitals_and_words_keep_them():
    assert checked('(/ Dog :tense "PAST" :form Ate :determiner THE :subject (/ b :determiner "The"))') == {
        "instance": "Dog",
        "tense": "past",
        "form": "Ate",
        "determiner": "the",
        "subject": {"instance": "b", "determiner": "The"},
    }
    assert checked({"determiner": "The", "tag": True}) == {"determiner": "the", "tag": "+"}


def test_a_bare_label_refers_only_as_the_value_of_a_relation():
    inner = '(/ a :subject a :object "a" :premod (*OR* a A) :determiner a :quant a :wiki a :form a :arg0-of a)'
    found = checked(f"(a / b :premod a :subject {inner})")
    assert found["premod"] == "a"
    assert found["subject"] == dict.fromkeys(["instance", "object", "determiner", "quant", "wiki", "form"], "a") | {
        "subject": {"ref": "a"},
        "premod": {"or": [{"ref": "a"}, "A"]},
        "arg0-of": {"ref": "a"},
    }


def test_a_string_in_a_mapping_never_refers():
    assert checked({"subject": {"label": "d", "instance": "dog"}, "object": "d"})["object"] == "d"


def test_a_label_that_nothing_refers_to_may_repeat():
    assert len(checked("(x / (x / a) / (x / b) :weight 0.5)")["instance"]) == 2


@pytest.mark.parametrize(
    ("template", "plain"),
    [
        (
            "(t :template (e / go :subject (who :determiner the)) :filler (who / train) :tense PAST)",
            "(e / go :subject (who / train :determiner the) :tense past)",
        ),
        (
            "(:template (/ a :subject (x) :object x) :filler (x / b :premod (y)) :filler (y / c))",
            "(/ a :subject (x / b :premod (y / c)) :object x)",
        ),
        (
            "(:template (/ a :subject (:template (/ (x) / (y)) :filler (x / inner))) :filler (y / outer))",
            "(/ a :subject (/ (x / inner) / (y / outer)))",
        ),
        (
            "(:template (/ (x) / (x)) :filler (x / a :premod (/ b :subject x)))",
            "(/ (x / a :premod (/ b :subject x)) / (x'1 / a :premod (/ b :subject x'1)))",
        ),
        ("(/ a :subject (t :template (e / b)) :object t)", "(/ a :subject (e / b) :object e)"),
        ("(:template (/ a :subject (x)) :filler (*OR* (x / b) (x / c)))", "(/ a :subject (*OR* (x / b) (x / c)))"),
    ],
)
def test_templates(template, plain):
    assert checked(template) == checked(plain)


@pytest.mark.parametrize(("body", "levels", "limit"), [("/ (x{0}) / (x{0})", 40, "5,000"), ("/ (x{0})", 300, "200")])
def test_templates_that_grow_meet_the_limits(body, levels, limit):
    fillers = " ".join(f":filler (x{level} {body.format(level + 1)})" for level in range(levels))
    with pytest.raises(HalogenError, match=f"exceeds the limit of {limit}"):
        checked(f"(:template (x0) {fillers} :filler (x{levels} / a))")


def test_a_reference_is_found_at_the_greatest_depth():
    assert "'ref': 'top'" in str(checked("(top / a :subject " + "(/ a :subject " * 199 + "top" + ")" * 200))
