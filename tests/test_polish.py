"""Tokens, liaison, capitals and spacing."""

import pytest

from halogen.forest import CAPITAL
from halogen.polish import polish
from halogen.spelling import before, canned, fixed, is_silent, word


def words(tokens):
    """^ calls for a capital, and _ is a space inside one word."""
    return [CAPITAL if token == "^" else word(token.replace("_", " ")) for token in tokens.split()]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [("4.5%", ("4.5", "%")), ("$3 million", ("$", "3", "million")), ("Acme Inc.", ("Acme", "Inc.")), ("$", ("$",))],
)
def test_a_word_keeps_its_text_and_has_treebank_tokens(text, tokens):
    assert (word(text).text, word(text).tokens) == (text, tokens)


def test_only_the_article_and_the_comma_are_liaison_words():
    assert [word(text).kind for text in ("a", "an", ",", "A", "a lot")] == ["liaison"] * 3 + ["word"] * 2
    assert fixed("a").kind == "word"


@pytest.mark.parametrize(
    ("following", "article"),
    [(word("heiress"), "an"), (word("university"), "a"), (word("8%"), "an"), (canned("<b>old</b> news"), "an")],
)
def test_the_article_follows_the_sound(following, article):
    assert before(word("a"), following).text == before(word("an"), following).text == article


def test_the_comma_vanishes_before_a_stronger_mark():
    assert [before(word(","), each) for each in [*words(", . ) ; : ? !"), None]] == [None] * 8
    assert [before(word(","), each).text for each in words("and '' (")] == [","] * 3


def test_opening_marks_are_silent():
    assert [is_silent(each) for each in words("`` ( ^ '' owl")] == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("^ we do n't , and they wo n't .", "We don't, and they won't."),
        ("^ can not go", "Cannot go"),
        ("do not go", "do not go"),
        ("the girls ' coach 's whistle", "the girls' coach's whistle"),
        ("^ `` ( stop ) , '' she said", '"(Stop)," she said'),
        ("`` ` no ' ''", "\"'no'\""),
        ('he said " no " twice', 'he said "no" twice'),
        ("-LRB- sic -RRB-", "(sic)"),
        ("$ 5 or 6 % of the $ sign", "$5 or 6% of the $ sign"),
        ("well - known and / or -- new", "well-known and/or -- new"),
        ("^ iPhone sales", "iPhone sales"),
        ("^ anti-American talk", "Anti-American talk"),
        ("^ 85 émigrés", "85 émigrés"),
        ("^ émigrés", "Émigrés"),
        ("^ ann@example.org wrote", "ann@example.org wrote"),
        ("^ , well", "Well"),
        ("Acme_Inc. .", "Acme Inc."),
        ("Acme_Inc. ?", "Acme Inc.?"),
        ("Acme_Inc. , too", "Acme Inc., too"),
        ("Yahoo! .", "Yahoo!"),
        ("`` why ? '' .", '"why?"'),
        ("( Acme_Inc. ) .", "(Acme Inc.)."),
        ("the girls ' .", "the girls'."),
        ("", ""),
    ],
)
def test_text(tokens, text):
    assert polish(words(tokens))[0] == text


def test_tokens_get_the_capital_and_keep_every_mark():
    assert polish(words("^ `` big_Acme_Inc. ."))[1] == ("``", "Big", "Acme", "Inc.", ".")


@pytest.mark.parametrize("text", ["<i>x</i>  y , z?", "``", "n't!", "-"])
def test_canned_text_is_untouched(text):
    assert polish([CAPITAL, canned(text), word("now")])[0] == f"{text} now"


@pytest.mark.parametrize(
    ("text", "end"), [("Ready?", ""), ("<b>Go!</b>", ""), ("<b>go</b>", "."), ("caf&eacute;", ".")]
)
def test_canned_text_takes_a_period_unless_it_ends_in_a_mark(text, end):
    assert polish([canned(text), word(".")])[0] == text + end


def test_a_leading_comma_stays_if_it_is_a_word_of_the_input():
    assert polish([fixed(","), word("yes")])[1] == (",", "yes")
