import itertools
import json
import random
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen.amalgam import search
from halogen.amalgam.batches import States, pack
from halogen.amalgam.decision_tree import ProbabilisticTree
from halogen.amalgam.features import Codebook, head_type
from halogen.amalgam.models import SplitModel
from halogen.amalgam.scores import p_value
from halogen.bench.distance import constituent_distance, distance_from_tokens, tree_distance
from halogen.cli import main
from halogen.treebank import dsif
from halogen.treebank.penn import parse_tree

MODELS = ("T1", "T2", "T5", "T7")


def sentence(rng):
    """A tree of a toy language, in which only the adverb's place and the order of conjuncts are left to chance."""

    def noun_phrase(tags=""):
        first, second = rng.sample(["cat", "dog", "fox", "hen"], 2)
        if rng.random() < 0.3:
            return f"(NP{tags} (NN {first}) (CC and) (NN {second}))"
        return f"(NP{tags} (DT the) {rng.choice(['', '(JJ old)'])} (NN {first}))"

    parts = [noun_phrase("-SBJ"), f"(VP (VBD saw) {noun_phrase()} {rng.choice(['', '(PP (IN at) (NP (NN home)))'])})"]
    parts.insert(rng.choice([0, 1, 1, 2]), rng.choice(["", "(ADVP (RB then))"]))
    return f"(S {' '.join(parts)} (. .))"


def treebank(seed, size):
    rng = random.Random(seed)
    return [sentence(rng) for _ in range(size)]


@pytest.fixture(scope="module")
def trained():
    training, test = ([dsif.reference(parse_tree(t)) for t in treebank(*shape)] for shape in [(1, 200), (2, 12)])
    codebook = Codebook(training)
    batches = pack(training, codebook)
    return {name: SplitModel(name, batches, codebook) for name in MODELS}, pack(test, codebook)


def scrambled(batch, seed=0):
    permutations = np.random.default_rng(seed).random((len(batch.units), batch.size)).argsort(axis=1)
    return batch.permuted(permutations), permutations


def best_by_brute_force(model, batch, constituent, iocc):
    orders = np.array(list(itertools.permutations(range(batch.size))))
    if iocc:
        ranks = [[rank for rank in row if rank] for row in batch.conjunct_rank[constituent][orders].tolist()]
        orders = orders[[row == sorted(row) for row in ranks]]
    same = np.full(len(orders), constituent)
    steps = [model.next_daughter(batch, States(same, orders[:, :i])) for i in range(batch.size)]
    return sum(step[np.arange(len(orders)), orders[:, i]] for i, step in enumerate(steps)).max()


@pytest.mark.parametrize("iocc", [False, True])
@pytest.mark.parametrize("name", MODELS)
def test_the_exhaustive_search_finds_the_best_of_all_orders(trained, name, iocc):
    models, batches = trained
    for batch, _ in map(scrambled, batches):
        found = search.exhaustive(models[name], batch, iocc)
        expected = [best_by_brute_force(models[name], batch, i, iocc) for i in range(len(batch.units))]
        assert found.score == pytest.approx(expected)
        assert not found.narrowed.any()


def test_a_narrowed_search_says_so_and_is_no_worse_than_the_greedy_one(trained, monkeypatch):
    models, batches = trained
    monkeypatch.setattr(search, "MOST_STATES", 1)
    batch, _ = scrambled(max(batches, key=lambda batch: batch.size))
    found = search.exhaustive(models["T1"], batch, iocc=False)
    assert found.narrowed.any()
    assert (found.score >= search.greedy(models["T1"], batch, iocc=False).score - 1e-9).all()
    assert (np.sort(found.order) == np.arange(batch.size)).all()


@pytest.mark.parametrize("find", [search.greedy, search.exhaustive])
def test_only_iocc_restores_the_order_of_conjuncts(trained, find):
    models, batches = trained
    (batch,) = [batch for batch in batches if batch.head_type == "conjunction"]
    backwards = batch.permuted(np.tile([2, 1, 0], (len(batch.units), 1)))
    assert (find(models["T1"], backwards, iocc=True).order == [2, 1, 0]).all()
    assert (find(models["T1"], backwards, iocc=False).order == [0, 1, 2]).all()


def test_t7_is_normalized_over_the_remaining_daughters(trained):
    models, batches = trained
    batch = max(batches, key=lambda batch: batch.size)
    chances = np.exp(models["T7"].next_daughter(batch, States(np.array([0]), np.array([[1]]))))[0]
    assert (chances.sum(), chances[1]) == (pytest.approx(1), 0)


def test_features_do_not_depend_on_the_sentences_order():
    subject, adverb = "(NP-SBJ (DT the) (NN cat))", "(ADVP (RB then))"
    trees = [
        dsif.reference(parse_tree(f"(S {a} {b} (VP (VBD left)))")) for a, b in [(subject, adverb), (adverb, subject)]
    ]
    first, second = (pack([tree], Codebook(trees * 3))[-1] for tree in trees)
    assert (first.context == second.context).all()
    assert (first.daughters[0, [1, 0, 2]] == second.daughters[0]).all()


def test_head_types():
    root = dsif.reference(parse_tree("(S (NP (NN tea) (CC or) (NN milk)) (VP (VBZ is) (RB so) (JJ good)))"))
    assert [head_type(word) for word in root.words()] == [
        "nominal",
        "conjunction",
        "nominal",
        "verbal",
        "other",
        "adjectival",
    ]


def test_a_leaf_gives_a_distribution_without_zeros():
    features, targets = np.repeat([[0], [1]], 500, axis=0), np.repeat([0, 2], 500)
    chances = np.exp(ProbabilisticTree(features, targets, 3).log_probability(np.zeros((3, 1)), np.arange(3)))
    assert chances.sum() == pytest.approx(1)
    assert chances[0] > 0.9 > chances[2] > chances[1] > 0


@pytest.mark.parametrize(("ordered", "distance"), [("abcd", 0), ("bcda", 1 / 4), ("badc", 2 / 4), ("dcba", 3 / 4)])
def test_a_constituents_distance_is_its_moves_for_each_daughter(ordered, distance):
    assert constituent_distance("abcd", ordered) == distance


CHASE = dsif.reference(
    parse_tree("(S (NP-SBJ (DT the) (NN dog)) (VP (VBD saw) (NP (DT the) (JJ old) (NN cat))) (. .))")
)
CHASE_TOKENS = [word.form for word in CHASE.words()]


@pytest.mark.parametrize(
    ("output", "distances"),
    [
        ("the dog saw the old cat .", [0, 0, 0]),
        ("the old cat the dog saw .", [1 / 4, 0, 0]),
        ("dog the saw the cat old .", [0, 1 / 2, 1 / 3]),
        ("the saw dog the old cat .", [3 / 4, 1 / 2, 2 / 3]),
        ("", [3 / 4, 1 / 2, 2 / 3]),
    ],
)
def test_a_sentences_distance_is_the_mean_over_its_constituents(output, distances):
    assert distance_from_tokens(CHASE, CHASE_TOKENS, output.split()) == pytest.approx(np.mean(distances))


@given(st.randoms(use_true_random=False))
@settings(derandomize=True, deadline=None, max_examples=50)
def test_the_order_of_constituents_is_recovered_from_the_tokens(rng):
    root = dsif.reference(parse_tree(sentence(rng)))
    tokens = [f"w{word.position}" for word in root.words()]
    orders = {unit: rng.sample(unit.members(), len(unit.members())) for unit in root.units()}

    def spelt(unit):
        return [t for member in orders[unit] for t in ([tokens[unit.position]] if member is unit else spelt(member))]

    assert distance_from_tokens(root, tokens, spelt(root)) == tree_distance(root, tokens, orders)


def test_the_randomization_test_agrees_with_the_exact_chance():
    zeros = np.zeros(8)
    assert p_value(zeros, zeros, seed=0) == 1
    assert p_value(np.array([1, 1, 1, 1, 0, 0, 0, 0]), zeros, seed=0) == pytest.approx(2 / 16, abs=0.01)


@pytest.fixture
def toy(tmp_path):
    (tmp_path / "train.mrg").write_text("\n".join(treebank(1, 200)))
    (tmp_path / "test.mrg").write_text("\n".join(treebank(2, 30)))
    return tmp_path


def test_table_1_trains_on_the_file_beside_the_test(toy, capsys):
    assert main(["bench", "--amalgam", "1", str(toy / "test.mrg"), "--scramblings", "2", "--format", "json"]) == 0
    (result,) = json.loads(capsys.readouterr().out)["results"].values()
    random_order, *models = (scores["distance"] for scores in result["systems"].values())
    assert (result["training_sentences"], result["sentences"], len(models)) == (200, 30, 5)
    assert max(models) < random_order / 4
    assert all(pair["p"] < 0.001 for pair in result["differences"] if "random" in pair["systems"])


def test_table_2_has_our_own_rows_and_counts_a_malformed_tree_as_a_failure(toy, capsys):
    (toy / "test.mrg").write_text("\n".join([*treebank(2, 3), "(S (NN dog)"]))
    files = [str(toy / "test.mrg"), "--train", str(toy / "train.mrg")]
    assert main(["bench", "--amalgam", "2", *files, "--train-size", "50", "--scramblings", "1", "--jobs", "1"]) == 1
    out, err = capsys.readouterr()
    title, _, *rows = out.partition("\n\n")[0].splitlines()
    assert title == "test: 4 sentences, after training on 50"
    assert [row.partition("  ")[0] for row in rows[-3:]] == ["T7, exhaustive", "halogen, IOCC", "halogen"]
    assert all(" 75.0 " in row for row in rows)
    assert err.count("test.mrg:4:1: malformed tree") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--scramblings", "2"], "--scramblings needs --amalgam"),
        (["--amalgam", "1", "--level", "full"], "--level does not go with --amalgam"),
        (["--amalgam", "1"], "found no other file train.mrg beside it"),
    ],
)
def test_a_wrong_call_is_refused(toy, capsys, options, message):
    assert main(["bench", str(toy / "train.mrg"), *options]) == 2
    assert message in capsys.readouterr().err


def test_without_scikit_learn_the_error_names_the_extra(toy, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.tree", None)
    assert main(["bench", "--amalgam", "1", str(toy / "test.mrg")]) == 2
    assert "halogen-realizer[train]" in capsys.readouterr().err
