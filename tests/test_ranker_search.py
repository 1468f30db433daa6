"""The search against brute force: list every path, and score each whole with KenLM."""

import random
from itertools import pairwise, permutations, product

import kenlm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen import spelling
from halogen.errors import HalogenError
from halogen.forest import CAPITAL, SILENCE, Alternatives, Bag, Daughter, Sequence, Word
from halogen.phrase import Phrase
from halogen.ranker.liaison import settle
from halogen.ranker.search import Ranker
from halogen.ranker.weights import NGRAM_ALONE

VOCABULARY = ["a", "an", ",", ".", "dog", "egg", "old", "eats"]
WORDS = [spelling.word(text) for text in ["a", "a", ",", ".", "dog", "egg", "old", "eats", "old dog", "zyzzyva"]]


def write_arpa(path, order, seed=0, vocabulary=VOCABULARY):
    """A model with random numbers, in which each n-gram's prefix and suffix are n-grams too."""
    rng = random.Random(seed)
    levels = [[(word,) for word in ["<unk>", "<s>", "</s>", *vocabulary]]]
    for _ in range(order - 1):
        shorter = set(levels[-1])
        longer = [(*gram, word) for gram in levels[-1] for word in [*vocabulary, "</s>"] if gram[-1] != "</s>"]
        levels.append([gram for gram in longer if gram[1:] in shorter and rng.random() < 0.6])
    lines = ["\\data\\", *(f"ngram {n}={len(grams)}" for n, grams in enumerate(levels, 1))]
    for n, grams in enumerate(levels, 1):
        lines += ["", f"\\{n}-grams:"]
        for gram in grams:
            backoff = f"\t{-rng.randint(0, 40) / 64}" if n < order else ""
            lines.append(f"{-rng.randint(8, 160) / 64}\t{' '.join(gram)}{backoff}")
    path.write_text("\n".join([*lines, "", "\\end\\", ""]))
    return path


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arpa")
    return {order: write_arpa(folder / f"{order}.arpa", order) for order in (2, 3, 4)}


@pytest.fixture(scope="module")
def rankers(models):
    return {order: (Ranker([path], learned=False), kenlm.Model(str(path))) for order, path in models.items()}


@pytest.fixture(scope="module")
def ranker(rankers):
    return rankers[3][0]


def words(text):
    return tuple(spelling.word(word) for word in text.split())


def either(*options):
    return Alternatives(options, (0.0,) * len(options))


def orders(after):
    return [
        order
        for order in permutations(range(len(after)))
        if not any(after[item] >> later & 1 for place, item in enumerate(order) for later in order[place:])
    ]


def bag(items, after=None, count=None):
    after = after or (0,) * len(items)
    daughters = (Daughter("dep", "x"),) * len(items)
    return Bag(tuple(items), tuple(after), count or len(orders(after)), Phrase(), daughters)


def random_forest(seed):
    """Nodes are drawn from those made before, so many have several parents."""
    rng = random.Random(seed)
    pool = [*WORDS, CAPITAL, SILENCE]
    for _ in range(rng.randint(1, 10)):
        below = [rng.choice(pool[-3:] if rng.random() < 0.4 else pool) for _ in range(rng.randint(1, 4))]
        after = [rng.getrandbits(4) & rng.getrandbits(4) & ((1 << index) - 1) for index in range(len(below))]
        priors = tuple(-rng.random() for _ in below)
        node = rng.choice([Sequence(tuple(below)), Alternatives(tuple(below), priors), bag(below, after)])
        if node.paths <= 400:
            pool.append(node)
    return pool[-1]


def every_path(node):
    if isinstance(node, Word):
        return [((node,), 0.0)]
    if isinstance(node, Alternatives):
        pairs = zip(node.options, node.priors, strict=True)
        return [(said, score + prior) for option, prior in pairs for said, score in every_path(option)]
    rows = [node.parts] if isinstance(node, Sequence) else [[node.items[i] for i in o] for o in orders(node.after)]
    paths = [path for row in rows for path in product(*map(every_path, row))]
    return [(sum((said for said, _ in path), ()), sum(score for _, score in path)) for path in paths]


def text_of(said):
    return " ".join(token for word in said for token in word.tokens)


def brute_force(node, model):
    scores = {}
    for said, priors in every_path(node):
        text = text_of(settle(said, None))
        score = NGRAM_ALONE.ngram * sum(score for score, _, _ in model.full_scores(text)) + NGRAM_ALONE.priors * priors
        score += NGRAM_ALONE.length * len(text.split()) + NGRAM_ALONE.unknown * text.count("zyzzyva")
        scores[text] = max(score, scores.get(text, score))
    return scores


@settings(max_examples=400, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**9), order=st.sampled_from([2, 3, 4]), n=st.sampled_from([1, 5, 1000]))
def test_exact_search_equals_brute_force(rankers, seed, order, n):
    ranker, model = rankers[order]
    forest = random_forest(seed)
    expected = brute_force(forest, model)
    found = ranker.best(forest, n, beam=0)
    assert [ranked.score for ranked in found] == pytest.approx(sorted(expected.values(), reverse=True)[:n], abs=1e-4)
    assert len({text_of(ranked.words) for ranked in found}) == len(found)
    for ranked in found:
        assert ranked.score == pytest.approx(expected[text_of(ranked.words)], abs=1e-4)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**9))
def test_a_narrow_beam_widens_until_it_has_every_string(rankers, seed):
    ranker, model = rankers[3]
    forest = random_forest(seed)
    assert {text_of(ranked.words) for ranked in ranker.best(forest, 1000, beam=1)} == set(brute_force(forest, model))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(seed=st.integers(0, 10**9))
def test_the_shares_of_a_sentence_add_up_to_its_score(ranker, seed):
    forest = random_forest(seed)
    for ranked in ranker.best(forest, 3, beam=0):
        explanation = ranker.explain(forest, text_of(ranked.words).upper().split())
        assert text_of(explanation.path.words) == text_of(ranked.words)
        assert sum(explanation.shares.values()) == pytest.approx(ranked.score, abs=1e-4)


def test_explain_knows_what_the_forest_cannot_say(ranker):
    forest = Sequence((*words("a"), either(*words("egg dog"))))
    assert ranker.explain(forest, ["an", "egg"]).path.choices == [(forest.parts[1], 0)]
    assert ranker.explain(forest, ["a", "egg"]) is None
    assert ranker.explain(forest, ["a", "dog", "eats"]) is None


def test_liaisons_are_settled_across_nodes(ranker):
    forest = Sequence((either(*words("a")), CAPITAL, either(*words("egg dog")), *words(", , .")))
    assert {text_of(ranked.words) for ranked in ranker.best(forest, 5)} == {"an egg .", "a dog ."}


def test_an_unknown_word_loses_to_any_known_one(ranker):
    for known in words("dog egg old eats"):
        assert ranker.best(either(*words("zyzzyva"), known))[0].words == (known,)


def test_many_paths_to_one_string_count_once(ranker):
    forest = Sequence((*(either(*words("dog dog")) for _ in range(60)), either(*words("egg old"))))
    assert len(ranker.best(forest, 10)) == 2


def test_ten_thousand_best_are_distinct_and_sorted(ranker):
    found = ranker.best(Sequence(tuple(either(*words("dog egg old eats")) for _ in range(7))), 10_000)
    assert len({text_of(ranked.words) for ranked in found}) == 10_000
    assert all(better.score >= worse.score - 1e-9 for better, worse in pairwise(found))


def test_a_forest_deeper_than_the_stack(ranker):
    forest = either(*words("dog egg"))
    for _ in range(1500):
        forest = either(Sequence((*words("old"), forest)))
    found = ranker.best(forest, 2)
    assert [len(ranked.words) for ranked in found] == [1501, 1501]
    assert ranker.explain(forest, text_of(found[1].words).split()).score == pytest.approx(found[1].score)


def test_a_large_bag_keeps_its_items_and_constraints(ranker):
    items = [spelling.word(f"w{index}") for index in range(150)]
    said = ranker.best(bag(items, [1 << 149, *[0] * 149], count=10**100))[0].words
    assert sorted(said, key=items.index) == items
    assert said.index(items[149]) < said.index(items[0])


def test_exact_search_refuses_to_blow_up(ranker, monkeypatch):
    monkeypatch.setattr("halogen.ranker.hypotheses.EXACT_STEPS", 5000)
    with pytest.raises(HalogenError, match="exact search exceeds the limit"):
        ranker.best(bag([spelling.word(f"w{index}") for index in range(30)], count=10**30), beam=0)


def test_several_models_are_interpolated_linearly(models, rankers):
    scores = [[score for score, _, _ in rankers[order][1].full_scores("old dog eats")] for order in (2, 4)]
    forest = Sequence(words("old dog eats"))
    shares = Ranker([models[2], models[4]], learned=False).explain(forest, ["old", "dog", "eats"]).shares
    expected = 1.0
    for first, second in zip(*scores, strict=True):
        expected *= (10**first + 10**second) / 2
    assert 10 ** (shares["ngram"] / NGRAM_ALONE.ngram) == pytest.approx(expected)


@pytest.mark.parametrize("content", [None, b"", b"not a model\n", bytes(range(256)), b"\\data\\\nngram 1=3\n"])
def test_a_missing_or_corrupt_language_model_is_a_quiet_error(tmp_path, capfd, content):
    path = tmp_path / "model.arpa"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(HalogenError, match=r"model\.arpa"):
        Ranker([path], learned=False)
    assert capfd.readouterr() == ("", "")


def test_a_long_sequence_is_ranked_as_exactly_as_a_short_one(rankers):
    ranker, model = rankers[3]
    run = [either(word) for word in words("old dog eats a egg ,") * 6]
    forest = Sequence(
        (either(*words("dog a")), *run[:30], either(*words("a , egg")), *run[30:], either(*words(". old")))
    )
    expected = sorted(brute_force(forest, model).values(), reverse=True)
    assert [ranked.score for ranked in ranker.best(forest, 20, beam=0)] == pytest.approx(expected, abs=1e-3)
