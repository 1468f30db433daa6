import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen.lm_training.tokenizer import tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I don't, cannot and won't.", "I do n't , can not and wo n't ."),
        ("It's the girls' dog's bone.", "It 's the girls ' dog 's bone ."),
        ("Mr. J. Smith left Acme Inc. for the U.S. Navy.", "Mr. J. Smith left Acme Inc. for the U.S. Navy ."),
        ("It rose 4.5% to $5, or US$1,000.", "It rose 4.5 % to $ 5 , or US$ 1,000 ."),
        ("AT&T's 62%-owned, U.S.-based unit", "AT&T 's 62%-owned , U.S.-based unit"),
        ("The No. 1 firm of Seattle, Wash., shut at 5:30.", "The No. 1 firm of Seattle , Wash. , shut at 5:30 ."),
        ('"Why?" he asked.', "`` Why ? '' he asked ."),
        ("\"She said 'go.'\"", "`` She said ` go . ' ''"),
        ("(It ended.)", "( It ended . )"),
        ("Well . . . no - never--ever", "Well ... no -- never -- ever"),
        ("\u201cIt\u2019s 2\u20133\u2014fine.\u201d", "`` It 's 2-3 -- fine . ''"),
    ],
)
def test_tokens_are_the_treebanks(text, tokens):
    assert tokenize(text) == [tokens.split()]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("It was 1989. Who knew? No. Nobody!", ["It was 1989 .", "Who knew ?", "No .", "Nobody !"]),
        ("He left the U.S. The rest stayed.", ["He left the U.S. .", "The rest stayed ."]),
        ('He said "go." We went.', ["He said `` go . ''", "We went ."]),
        ("all in lower case. is it? yes", ["all in lower case .", "is it ?", "yes"]),
        ("It rained.\xa0We\tleft.", ["It rained .", "We left ."]),
        (" \r\n", []),
    ],
)
def test_sentences(text, sentences):
    assert [" ".join(tokens) for tokens in tokenize(text)] == sentences


@settings(derandomize=True, deadline=None)
@given(st.text("aB1 .,?'\"()$&%-\t\xa0\u2028"))
def test_no_letter_or_digit_is_lost_and_no_token_holds_a_space(text):
    tokens = [token for sentence in tokenize(text) for token in sentence]
    assert all(token.split() == [token] for token in tokens)
    assert list(filter(str.isalnum, "".join(tokens))) == list(filter(str.isalnum, text))
