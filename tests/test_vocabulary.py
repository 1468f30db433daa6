import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen.vocabulary import END, NAME, NUMBER, RARE, START, UNKNOWN, candidates, entry


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        ("Dog", "dog"),
        ("U.S.", "u.s."),
        ("n\N{RIGHT SINGLE QUOTATION MARK}t", "n't"),
        ("1", "<one>"),
        ("2", "<day>"),
        ("31", "<day>"),
        ("32", "<n>"),
        ("1989", "<year>"),
        ("1,989", "<n>"),
        ("4.5", "<n>.<n>"),
        ("3\\/4", "<n>/<n>"),
        ("20th", "<n>th"),
        ("61-year-old", "<n>-year-old"),
        ("-LRB-", "("),
        ("]", ")"),
        ("\N{LEFT DOUBLE QUOTATION MARK}", "``"),
        ("\N{EM DASH}", "--"),
    ],
)
def test_entry(token, expected):
    assert entry(token) == expected


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        ("dog", ("dog", RARE)),
        ("Vinken", ("Vinken", "vinken", NAME)),
        ("1989", ("1989", "<year>", NUMBER)),
        ("Ohio-based", ("Ohio-based", "ohio-based", "based", RARE)),
        ("36-day", ("36-day", "<n>-day", "day", RARE)),
        ("pre-1917", ("pre-1917", "pre-<n>", "1917", "<year>", NUMBER)),
        ("-", ("-", RARE)),
    ],
)
def test_candidates_go_from_the_token_to_its_class(token, expected):
    assert candidates(token) == expected


def test_either_spelling_of_a_bracket_finds_the_other():
    assert candidates("(")[:2] == ("(", "-LRB-")
    assert candidates("-LRB-")[:2] == ("-LRB-", "(")


@pytest.mark.parametrize("token", [START, END, UNKNOWN, "<S>", "x-</s>"])
def test_a_word_never_stands_for_a_sentence_boundary(token):
    assert not {START, END, UNKNOWN} & set(candidates(token))


@settings(derandomize=True)
@given(st.text())
def test_any_token_has_its_training_entry_among_its_candidates(token):
    found = candidates(token)
    assert entry(token) in found
    assert found[-1] in (NAME, NUMBER, RARE)
    assert len(set(found)) == len(found)
