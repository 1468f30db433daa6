"""The text notation: syntax, metadata, recovery, limits and writing back."""

import itertools
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen.errors import HalogenError
from halogen.notation.structure import Concept, Disjunction, Feature, Input, Node, Unreadable, Word
from halogen.notation.text import parse, read_text
from halogen.notation.writer import write


def read(text):
    return list(read_text(text.splitlines(keepends=True), "f.fv"))


def outline(text):
    """Each input's id, and its label or the line of its error."""
    return [
        (dict(each.metadata).get("id"), each.error.place.line if isinstance(each, Unreadable) else each.root.label)
        for each in read(text)
    ]


def nested(depth, separator=" "):
    return f"(/ a :premod{separator}" * (depth - 1) + "(/ a" + ")" * depth


def test_a_node_has_a_label_and_features_in_lower_case():
    dog = Node((Feature("instance", Word("dog")),), "D")
    expected = Node((Feature("subject", dog), Feature("instance", Word("Eat"))), "e")
    assert parse("(e :SUBJECT (D / dog) :Instance Eat)").root == expected


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("-0.70", Word("-0.70")),
        ("1/2", Word("1/2")),
        ("10:30", Word("10:30")),
        ("C#", Word("C#")),
        ("#", Word("#")),
        (":", Word(":")),
        ("''", Word("''")),
        ("Zoë", Word("Zoë")),
        ("dog~e.3,4", Word("dog")),
        ("~5", Word("~5")),
        ('"a~e.3"~e.4', Word("a~e.3")),
        (r'"say \"(hi); \\ |"', Word('say "(hi); \\ |')),
        (r'"C:\new"', Word(r"C:\new")),
        (r'"a\u{a}b"', Word("a\nb")),
        ("|buy, purchase (v); x|", Concept("buy, purchase (v); x")),
        ('(*or* a (*OR* "b" |c|))', Disjunction((Word("a"), Disjunction((Word("b"), Concept("c")))))),
    ],
)
def test_values(written, value):
    assert parse(f"(:object~e.1 {written})").root == Node((Feature("object", value),))


def test_a_slash_needs_no_spaces():
    assert parse("(e/eat)") == parse("(e /eat)") == parse("( e / eat )")


def test_places_count_from_the_start_of_the_file():
    _, second = read("; note\n(a / b) (c / d\n  # aside\n\t:premod e)")
    assert [str(feature.place) for feature in second.root.features] == ["f.fv:2:12", "f.fv:4:2"]


def test_metadata_belongs_to_the_next_input():
    first, second = read("# ::id x ::date 1:2 ::ok\n# a remark ::no\n# ::snt A b.\n(a / b\n# ::id inner\n)\n(c / d)")
    assert first.metadata == (("id", "x"), ("date", "1:2"), ("ok", ""), ("snt", "A b."))
    assert second.metadata == ()


def test_brackets_in_comments_do_not_count():
    assert outline('(a / b ; ) "\n  # ) (\n) ; (\n(c / d) # (\n') == [(None, "a"), (None, "c")]


def test_a_bracket_in_column_one_may_be_a_value():
    assert outline("(a / b :subject ; who\n(c / d) :object (*OR*\n(e / f)\n(g / h)))\n(i / j)") == [
        (None, "a"),
        (None, "i"),
    ]


@pytest.mark.parametrize(
    "broken",
    [
        "(a / b :subject (c / d)",
        "(a / b :subject",
        "(a / (*OR* b c",
        '(a / "b)',
        "(a / |b)",
        "(a / b))",
        "(a / b) :subject (c / d))",
        "(a / / b)",
        "a / b)\n   :subject (c / d)",
        "(a / caf\udce9)",
    ],
)
def test_reading_resumes_after_a_syntax_error(broken):
    text = f"# ::id 1\n{broken}\n\n# ::id 2\n(x / y)\n# ::id 3\n(z / y\n  :premod w)\n"
    assert outline(text) == [("1", 2), ("2", "x"), ("3", "z")]


def test_an_open_disjunction_does_not_swallow_a_long_file():
    found = read("(a / (*OR* b\n" + "(x / y)\n" * 5100)
    assert [type(each) for each in found] == [Unreadable] + [Input] * 5100


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(a / b", "1:1: a closing bracket is missing"),
        ("(a / b\n  :subject)", "2:11: expected a value, found ')'"),
        ("(a / b c)", "1:8: expected a :feature, '/' or ')', found 'c'"),
        ("(a / b))", "1:8: expected the end of the input"),
        ('(a / "b)', '1:6: the " that opens here is not closed'),
        ("(*OR*)", "1:6: expected a value"),
        ('{"instance": "a"}', "JSON needs"),
        ("(a / b) (c / d)", "1:9: expected one input"),
        ("; nothing", "there is no input"),
    ],
)
def test_syntax_errors_give_place_and_cause(text, message):
    with pytest.raises(HalogenError) as caught:
        parse(text)
    assert message in str(caught.value)


def test_a_byte_order_mark_and_line_ends_change_nothing():
    text = "# ::id a\n(a / b\n :premod c)\n"
    assert parse("\ufeff" + text.replace("\n", "\r\n")) == parse(text.replace("\n", "\r")) == parse(text)


def test_inputs_come_before_the_stream_ends():
    endless = itertools.cycle(["(a / b\n", "  :premod c)\n"])
    assert len(list(itertools.islice(read_text(endless, "f"), 3))) == 3


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (nested(201), "200"),
        (nested(300, "\n"), "200"),
        ("(/ a" + " :premod (/ b)" * 5000 + ")", "5,000"),
        ('(/ "' + "é" * 500_001 + '")', "1,000,000"),
        ("(/ a\n" + f" :premod {'b' * 1000}\n" * 1000 + ")", "1,000,000"),
        ("(" * 2_000_000, "1,000,000"),
    ],
    ids=["deep", "deep in column 1", "nodes", "long line", "many lines", "brackets"],
)
def test_an_input_past_a_limit_is_refused_alone(text, limit):
    refused, neighbour = read(text + "\n(x / y)")
    assert f"exceeds the limit of {limit}" in str(refused.error)
    assert neighbour.root.label == "x"


def test_an_input_at_the_limits_is_read():
    assert write(parse(nested(200))).count("(") == 200
    assert len(parse("(/ a" + " :premod (/ b)" * 4999 + ")").root.features) == 5000


def test_reading_a_mapping_does_not_import_lark():
    code = "import sys, halogen.notation.files, halogen.notation.check; sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


texts = st.text(st.sampled_from('ab A"\\|()#;:/~1*OR\n\r\u2028é{}u'), max_size=8) | st.just("*or*")
values = st.recursive(
    st.builds(Word, texts, st.booleans()) | st.builds(Concept, texts),
    lambda inner: (
        st.builds(Disjunction, st.lists(inner, min_size=1, max_size=3).map(tuple))
        | st.builds(
            Node,
            st.lists(st.builds(Feature, st.sampled_from(["instance", "arg0-of"]), inner), max_size=9).map(tuple),
            st.sampled_from([None, "a", "B2"]),
        )
    ),
)


@settings(derandomize=True, deadline=None)
@given(values)
def test_written_text_parses_back(value):
    source = Input(Node((Feature("instance", value),)), (("id", "a b"), ("flag", "")))
    text = write(source)
    assert parse(text) == source
    assert text.count("\n(") == 1


def test_the_writer_keeps_a_word_from_becoming_a_reference():
    assert write(parse('(d / dog :premod (/ x :object d :dative "d" :postmod "y"))')) == (
        '(d / dog :premod (/ x :object d :dative "d" :postmod y))'
    )


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(["(", "\n(", ")", "/", " :a ", "b", " ", '"', "|", "*OR* ", ";", "\n#", "\n", "\\"])))
def test_no_text_costs_the_input_after_it(pieces):
    assert outline("".join(pieces) + "\n# ::id last\n(x / y)\n")[-1] == ("last", "x")
