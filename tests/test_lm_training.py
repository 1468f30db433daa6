import gzip
import lzma
import random
from collections import Counter
from importlib.resources import files

import kenlm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen.cli import main
from halogen.errors import HalogenError
from halogen.lm_training.corpus import encode, read_sentences, skim
from halogen.lm_training.counts import count_ngrams
from halogen.lm_training.perplexity import measure
from halogen.lm_training.training import Settings, train
from halogen.ranker.ngram import language_model

TEXT = "The dog ate a bone. The dog ate.\nA cat saw the dog in 1989.\nVinken saw a well-fed cat.\n"


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "text.txt"
    path.write_text(TEXT)
    return path


def trained(text, **options):
    path = text.with_name("model.arpa")
    train([text], path, Settings(**options))
    return path


def varied_text():
    """Enough text, with a long tail of words, to estimate discounts from."""
    rng = random.Random(0)
    words = [first + second for first in "bcdfghjklmnprstvwz" for second in "abcdefghijklmnopqrstuvwxyz"]
    weights = [1 / rank**1.2 for rank in range(1, len(words) + 1)]
    return "".join(" ".join(rng.choices(words, weights, k=rng.randint(1, 9))) + "\n" for _ in range(500))


def total_probability(model, vocabulary, context):
    before = model.score(context, eos=False)
    return sum(10 ** (model.score(f"{context} {word}", eos=False) - before) for word in vocabulary)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from("abc"), max_size=6), min_size=1, max_size=6))
def test_counts_equal_those_of_a_plain_loop(sentences):
    corpus = encode(sentences)
    padded = [("<s>", *sentence, "</s>") for sentence in sentences]
    shorter = [()]
    for n, level in enumerate(count_ngrams(corpus, 5), 1):
        ngrams = [(*shorter[at], corpus.entries[word]) for at, word in zip(level.context, level.last, strict=True)]
        expected = Counter(sentence[at : at + n] for sentence in padded for at in range(len(sentence) - n + 1))
        assert Counter(dict(zip(ngrams, level.occurrences, strict=True))) == expected
        assert [shorter[at] for at in level.suffix] == [ngram[1:] for ngram in ngrams]
        shorter = ngrams


@pytest.mark.parametrize("order", [2, 3, 4, 5])
@pytest.mark.parametrize("prune", [(0,), (0, 1)])
@pytest.mark.parametrize("content", ["bb\n", TEXT, varied_text()], ids=["one word", "tiny", "varied"])
def test_probabilities_sum_to_one_in_any_context(text, content, order, prune):
    text.write_text(content)
    path = trained(text, order=order, prune=prune)
    unigrams = path.read_text().split("\n\n")[1].splitlines()[1:]
    vocabulary = {line.split("\t")[1] for line in unigrams} - {"<s>"}
    model = kenlm.Model(str(path))
    assert model.order == order
    for context in ("", "the dog", "ba", "ba ba bb ba", "unseen"):
        assert total_probability(model, vocabulary, context) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(("prune", "expected"), [((0,), -11.1549), ((0, 1), -10.9553)])
def test_scores_equal_those_of_lmplz(text, prune, expected):
    """The figures are from `lmplz -o 3` and `lmplz -o 3 --prune 0 1` on the same text."""
    text.write_text(varied_text())
    model = kenlm.Model(str(trained(text, prune=prune)))
    assert model.score("ba bb ba bc unseen bd ba ba") == pytest.approx(expected, abs=1e-3)


def test_rare_words_and_numbers_become_classes():
    sentences = [["The", "fed", "Zed", "Zed", "yak", "well-fed", "1989"], ["the", "fed", "the", "2001"]]
    corpus = encode(sentences, min_count=2, min_name_count=3)
    assert " ".join(corpus.entries[number] for number in corpus.text) == (
        "<s> the fed <name> <name> <rare> fed <year> </s> <s> the fed the <year> </s>"
    )


def test_skimming_finds_the_tokens_and_sentences_of_ordinary_text(text):
    text.write_text('Mr. J. Smith didn\'t pay $5, or 4.5%. Why? He said "go."\n' * 2)
    skimmed, read = skim([text], 1, 1), encode(read_sentences(text))
    assert skimmed.entries == read.entries
    assert skimmed.text.tolist() == read.text.tolist()[1:] + read.text.tolist()[:1]


def test_skimming_refuses_an_empty_text(text):
    text.write_text("\n")
    with pytest.raises(HalogenError, match="no text"):
        skim([text], 1, 1)


def test_pruning_drops_only_rare_ngrams(text):
    model = trained(text, prune=(0, 0, 1)).read_text()
    assert "\tthe dog ate\n" in model
    assert "\tdog ate a\n" not in model
    assert "\tate a" in model


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("windows.txt", TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("text.gz", gzip.compress(TEXT.encode())),
        ("text.XZ", lzma.compress(TEXT.encode())),
    ],
    ids=["windows", "gz", "xz"],
)
def test_the_way_a_text_is_saved_changes_nothing(text, name, content):
    other = text.with_name(name)
    other.write_bytes(content)
    assert trained(other).read_text() == trained(text).read_text()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"\n", "no text"),
        ("latin.txt", "café au lait".encode("latin-1"), "latin.txt: not UTF-8"),
        ("wide.txt", TEXT.encode("utf-16-le"), "wide.txt: not UTF-8"),
        ("cut.xz", lzma.compress(TEXT.encode())[:-20], "cut.xz: not a whole .xz file"),
        ("plain.gz", TEXT.encode(), "plain.gz: not a whole .gz file"),
    ],
    ids=["empty", "latin", "wide", "cut", "plain"],
)
def test_a_bad_text_is_named_and_the_old_model_stays(tmp_path, name, content, cause):
    text, model = tmp_path / name, tmp_path / "model.arpa"
    text.write_bytes(content)
    model.write_text("old")
    with pytest.raises(HalogenError, match=cause):
        trained(text)
    assert model.read_text() == "old"
    assert set(tmp_path.iterdir()) == {text, model}


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("absent.txt", "model.arpa", "no such file"),
        ("text.txt", "absent/model.arpa", "can't write the model"),
        ("text.txt", ".", "can't write the model"),
        ("text.txt", "text.txt", "overwrite its own text"),
    ],
)
def test_bad_paths_are_refused(text, source, target, cause):
    with pytest.raises(HalogenError, match=cause):
        train([text.parent / source], text.parent / target, Settings())


@pytest.mark.parametrize(
    "options", [{"order": 6}, {"prune": (1,)}, {"prune": (0, 2, 1)}, {"prune": (0, 1, 1, 1)}, {"min_count": 0}]
)
def test_bad_settings_name_their_option(options):
    with pytest.raises(HalogenError, match="--" + next(iter(options)).replace("_", "-")):
        Settings(**options)


def test_perplexity_leaves_out_unknown_words(text):
    path = trained(text)
    the, _, ate, end = (score for score, _, _ in kenlm.Model(str(path)).full_scores("the yak ate"))
    fit = measure(language_model([path]), [["The", "yak", "ate"]])
    assert fit == (4, 1, pytest.approx(10 ** (-(the + ate + end) / 3)))


def test_the_command_trains_a_model_that_helps_the_shipped_one(text, capsys):
    model = str(text.with_name("model.arpa"))
    assert main(["lm", "train", str(text), "-o", model]) == 0
    out, err = capsys.readouterr()
    assert "from 24 tokens in 4 sentences" in out
    assert "too little varied text" in err

    def perplexity(*options):
        assert main(["lm", "perplexity", str(text), *options]) == 0
        return float(capsys.readouterr().out.split()[1])

    assert perplexity("--lm", "default", "--lm", model) < perplexity()


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("They do n't know .", "They n't do know ."),
        ("It rose 4.5 % in 1989 .", "It rose 1989 % in 4.5 ."),
        ("It took 1 day .", "It took 1 days ."),
        ("Mr. Zorblat said so .", "Zorblat Mr. said so ."),
        ("It is -LRB- not -RRB- so .", "It is -RRB- not -LRB- so ."),
    ],
)
def test_the_shipped_model_prefers_english(better, worse):
    model = language_model([])
    assert measure(model, [better.split()]).perplexity < measure(model, [worse.split()]).perplexity


def test_the_shipped_model_is_a_trigram_of_at_most_30_mb():
    assert language_model([]).order == 3
    assert len((files("halogen.lm") / "english.klm").read_bytes()) <= 30_000_000
