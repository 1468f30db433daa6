import json
import math

import pytest
from test_conll import table

from halogen import Realizer
from halogen.cli import main
from halogen.notation.conllu import read_conllu


@pytest.fixture(scope="module")
def realizer():
    return Realizer(ranker="ngram")


def said(realizer, *rows, **options):
    """Every sentence that the rows can give, as tokens in lower case."""
    (source,) = read_conllu(table(*rows), "x.conllu")
    result = realizer.generate(source, n=500, **options)
    assert not result.warnings
    return {" ".join(each.tokens).lower() for each in result.realizations}


def wordings(realizer, *rows, **options):
    return {" ".join(sorted(sentence.split())) for sentence in said(realizer, *rows, **options)}


@pytest.mark.parametrize(
    ("word", "form"),
    [
        ("child NNS _", "children"),
        ("Kennedy NNPS _", "kennedys"),
        ("Iraqis NNPS _", "iraqis"),
        ("stop VBG _", "stopping"),
        ("take VBD _", "took"),
        ("take VBP _", "take"),
        ("have VBZ _", "has"),
        ("good JJS _", "best"),
        ("less JJR _", "less"),
        ("famous JJR _", "famous"),
        ("be VBN _", "been"),
        ("be VBD Number=Plur", "were"),
        ("I PRP Case=Acc", "me"),
        ("I PRP Case=Nom", "i"),
        ("we PRP$ Poss=Yes", "our"),
        ("its PRP$ Poss=Yes", "its"),
        ("they PRON Poss=Yes", "theirs"),
        ("herself PRP Case=Acc|Reflex=Yes", "herself"),
        ("that DT Number=Plur", "those"),
        ("that IN _", "that"),
        ("city NOUN Number=Plur", "cities"),
        ("big ADJ Degree=Cmp", "bigger"),
        ("sing VERB Tense=Past|VerbForm=Fin", "sang"),
        ("sing VERB VerbForm=Ger", "singing"),
        ("be AUX Number=Sing|Person=3|Tense=Pres|VerbForm=Fin", "is"),
        ("$5 SYM _", "$5"),
    ],
)
def test_a_lemma_is_inflected_by_its_tag_and_features(realizer, word, form):
    lemma, tag, features = word.split()
    assert said(realizer, f"1 unread {lemma} {tag} {features} 0 root") == {form}


@pytest.mark.parametrize(
    ("subject", "tag", "expected"),
    [
        (["3 I _ PRP _ 1 nsubj"], "VBP", "am"),
        (["3 you _ PRP _ 1 nsubj"], "VBD", "were"),
        (["3 bus _ NN _ 1 nsubj"], "VBD", "was"),
        (["3 bus _ NNS _ 1 nsubj"], "VBD", "were"),
        (["3 I _ PRP _ 1 nsubj", "4 Jo _ NNP _ 3 conj"], "VBP", "are"),
    ],
)
def test_be_without_features_agrees_with_its_subject(realizer, subject, tag, expected):
    sentences = said(realizer, "1 late _ JJ _ 0 root", f"2 be _ {tag} _ 1 cop", *subject, plain=True)
    assert all(expected in sentence.split() for sentence in sentences)


@pytest.mark.parametrize(
    ("auxiliary", "expected"),
    [
        ("can _ MD _", {"can go not", "ca go n't"}),
        ("will _ MD _", {"go not will", "'ll go not", "go n't wo"}),
        ("be _ VBP Number=Sing|Person=1", {"am go not", "'m go not"}),
        ("be _ VBG _", {"being go not"}),
    ],
)
def test_an_auxiliary_and_its_negation_contract_together(realizer, auxiliary, expected):
    rows = ["1 go _ VB _ 0 root", f"2 {auxiliary} 1 aux", "3 not _ RB _ 1 advmod"]
    assert wordings(realizer, *rows) == expected
    (plain,) = wordings(realizer, *rows, plain=True)
    assert "'" not in plain


@pytest.mark.parametrize(
    ("noun", "expected"), [("dog _ NNS", "' dogs"), ("man _ NNS", "'s men"), ("bus _ NN", "'s bus")]
)
def test_the_possessive_ending(realizer, noun, expected):
    assert wordings(realizer, f"1 {noun} _ 0 root", "2 's _ POS _ 1 case") == {expected}


def test_hints_bind_the_order_and_leave_the_rest_free(realizer):
    rows = ["1 cup _ NN _ 0 root", "2 tea _ NN lin=-1 1 compound", "3 ! _ . lin=+1 1 punct", "4 old _ JJ _ 1 amod"]
    assert said(realizer, *rows) == {"old tea cup !", "tea old cup !", "tea cup old !", "tea cup ! old"}


OWL = table("1 . _ . lin=+1 4 punct", "2 owl _ NN _ 4 nsubj", "3 a _ DT _ 2 det", "4 die _ VBD _ 0 root")
OWL_GOLD = table("1 An a DT _ 2 det", "2 owl owl NN _ 3 nsubj", "3 died die VBD _ 0 root", "4 . . . _ 3 punct")


def test_generate_reads_conllu_and_passes_over_a_bad_sentence(tmp_path, capsys):
    path = tmp_path / "owl.conllu"
    path.write_text("".join(["1\towl\n\n", *OWL]))
    assert main(["generate", str(path)]) == 1
    out, err = capsys.readouterr()
    assert out == "\nAn owl died.\n"
    assert "owl.conllu:1:1: expected 10 columns" in err


def test_the_shared_tasks_score_counts_a_failure_as_empty(tmp_path, capsys):
    (tmp_path / "in.conllu").write_text("".join([*OWL, "\n"] * 3 + ["1\towl\n"]))
    (tmp_path / "ref.conllu").write_text("".join([*OWL_GOLD, "\n"] * 4))
    files = [str(tmp_path / "ref.conllu"), str(tmp_path / "in.conllu")]
    assert main(["bench", "--shared-task", *files, "--format", "json", "--jobs", "1"]) == 1
    scores = json.loads(capsys.readouterr().out)
    assert (scores["coverage"], scores["exact"], scores["oracle_bleu"]) == (75, 75, 100)
    # NLTK counts one missed n-gram of each order for an empty output; method 2 adds one above the unigrams.
    precisions = 12 / 13 * 10 / 11 * 7 / 8 * 4 / 5
    assert scores["bleu"] == pytest.approx(100 * precisions**0.25 * math.exp(1 - 16 / 12))


def test_inputs_and_references_must_pair_up(tmp_path, capsys):
    (tmp_path / "in.conllu").write_text("".join([*OWL, "\n"] * 2))
    (tmp_path / "ref.conllu").write_text("".join(OWL_GOLD))
    assert main(["bench", "--shared-task", str(tmp_path / "ref.conllu"), str(tmp_path / "in.conllu")]) == 2
    assert "2 inputs, but 1 references" in capsys.readouterr().err


def test_a_comma_on_the_root_never_opens_the_sentence(realizer):
    rows = ["1 go _ VB _ 0 root", "2 , _ , lin=-1 1 punct", "3 yes _ UH _ 1 discourse", "4 now _ RB _ 1 advmod"]
    openings = {sentence.partition(" ,")[0] for sentence in said(realizer, *rows)}
    assert openings == {"yes", "now", "yes now", "now yes"}
