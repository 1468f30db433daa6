"""`halogen train` on small made-up treebanks, and the model files that it writes."""

import json
import random
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from halogen import HalogenError, Realizer
from halogen.cli import main
from halogen.ranker.model import load
from halogen.ranker.order import BagOrder, terms
from halogen.ranker.weights import Weights
from halogen.realizer import pipeline_of
from halogen.training import fitting, tuning
from halogen.training.batches import batch
from halogen.training.examples import example
from halogen.training.lessons import is_usable, lessons
from halogen.training.vectors import word_vectors
from halogen.treebank.inputs import read_entries

DATA = Path(__file__).parent / "data"
WIDTH = 32
NOUNS = ["kalu", "mirro", "tesna", "vorbi", "zuleh", "pranu"]
VERBS = ["dakith", "lomith", "surith"]
UNORDERED = """(:form "gorith" :pos VERB :role root :dep (:form "nebu" :pos NOUN :role nsubj)
    :dep (:form "orta" :pos NOUN :role obj :dep (:form "ki" :pos DET :role det)))"""


def object_first_treebank():
    """A language in which the object comes first, its determiner after it, and the verb last."""
    rng, blocks = random.Random(0), []
    for _ in range(60):
        rows = [(rng.choice(NOUNS), "NOUN", 4, "obj"), ("ki", "DET", 1, "det")]
        rows += [(rng.choice(NOUNS), "NOUN", 4, "nsubj"), (rng.choice(VERBS), "VERB", 0, "root")]
        lines = [
            f"{n}\t{w}\t_\t{pos}\t{pos}\t_\t{head}\t{role}\t_\t_" for n, (w, pos, head, role) in enumerate(rows, 1)
        ]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n\n"


def habits_treebank():
    """English in which dogs are plural and bare and bark in the past, while the cat is one and sleeps now."""
    trees = ["( (S (NP-SBJ (NNS Dogs)) (VP (VBD barked) (ADVP (RB outside))) (. .)))"]
    trees += ["( (S (NP-SBJ (DT The) (NN cat)) (ADVP (RB often)) (VP (VBZ sleeps)) (. .)))"]
    return "\n".join(trees * 35)


def train(folder, name, text, *options):
    (folder / name).write_text(text)
    model = folder / f"{name}.npz"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fitting, "WIDTH", WIDTH)
        assert main(["train", str(folder / name), "-o", str(model), "--jobs", "1", "--epochs", "2", *options]) == 0
    return model


@pytest.fixture(scope="module")
def foreign_model(tmp_path_factory):
    return train(tmp_path_factory.mktemp("foreign"), "trees.conllu", object_first_treebank())


@pytest.fixture(scope="module")
def habits_model(tmp_path_factory):
    return train(tmp_path_factory.mktemp("habits"), "trees.mrg", habits_treebank(), "--epochs", "6")


def best(model, source):
    return Realizer(model=model).generate(source).realizations[0].text


def test_an_order_is_learnt_and_applied_to_new_words(foreign_model):
    assert best(foreign_model, UNORDERED).lower() == "orta ki nebu gorith"


def test_another_language_gives_the_english_ngram_model_no_weight(foreign_model):
    weights = load(foreign_model)["dependencies"].weights
    assert (weights.ngram, weights.unknown, weights.length, weights.order) == (0, 0, 0, 1)


def test_choices_are_learnt(habits_model):
    assert best(habits_model, "(/ bark :logical-subject (/ dog) :adjunct (/ outside))") == "Dogs barked outside."
    assert best(habits_model, "(/ sleep :logical-subject (/ cat) :adjunct (/ often))") == "The cat often sleeps."


def test_a_model_saved_by_the_first_release_still_ranks():
    """Commit 581b61e trained it on the treebank of habits. The n-gram model alone says both sentences otherwise."""
    model = DATA / "model-format-1.npz"
    assert best(model, "(/ bark :logical-subject (/ dog) :adjunct (/ outside))") == "Dogs barked outside."
    assert best(model, "(/ sleep :logical-subject (/ cat) :adjunct (/ often))") == "The cat often sleeps."


def test_a_guide_spares_paths_and_keeps_the_sentence():
    realizer, spared = Realizer(ranker="ngram"), 0
    for entry in filter(is_usable, read_entries([DATA / "harbour.mrg"])):
        for lesson in lessons(entry, random.Random(0)):
            expand = pipeline_of(realizer, permute=lesson.permute).expand
            whole, guided = (expand(lesson.input, guide=guide).forest for guide in (None, lesson.guide))
            spared += guided.paths < whole.paths
            assert bool(example(guided, lesson.tokens)) == bool(example(whole, lesson.tokens))
    assert spared


def test_a_kind_of_input_that_the_model_never_saw_is_left_to_the_ngram_model(foreign_model):
    source = "(/ bark :subject dog :adjunct today)"
    assert Realizer(model=foreign_model).generate(source, 3).realizations == (
        Realizer(ranker="ngram").generate(source, 3).realizations
    )


def test_the_seed_decides_the_file(foreign_model, tmp_path):
    assert train(tmp_path, "a.conllu", object_first_treebank()).read_bytes() == foreign_model.read_bytes()
    assert (
        train(tmp_path, "b.conllu", object_first_treebank(), "--seed", "1").read_bytes() != foreign_model.read_bytes()
    )


def test_one_tree_is_enough_to_train_on(tmp_path):
    model = train(tmp_path, "one.mrg", habits_treebank().splitlines()[0])
    assert "bark" in best(model, "(/ bark :subject dog :adjunct outside)")


def test_a_treebank_without_usable_trees_is_refused(tmp_path, capsys):
    (tmp_path / "bad.mrg").write_text("( (S (NP (NN rain)")
    assert main(["train", str(tmp_path / "bad.mrg"), "-o", str(tmp_path / "model.npz")]) == 2
    assert "no usable trees" in capsys.readouterr().err
    assert not (tmp_path / "model.npz").exists()


def test_the_orders_of_a_bag_are_a_distribution_and_training_sums_the_same_terms():
    scores = np.random.default_rng(0).normal(size=(4, 6, 4))
    model, total = BagOrder(scores.tolist(), head=0b0100), 0.0
    for order in permutations(range(4)):
        placed, last, probability = 0, -1, 1.0
        for item in order:
            ready = [each for each in range(4) if not placed >> each & 1]
            odds = np.exp([sum(scores[i, c, o] for o, c in terms(4, 0b0100, placed, last, i)) for i in ready])
            found = 10 ** np.array(model(placed, last, ready))
            assert found == pytest.approx(odds / odds.sum(), abs=1e-3)
            placed, last, probability = placed | 1 << item, item, probability * found[ready.index(item)]
        total += probability
    assert total == pytest.approx(1, abs=0.01)


def test_gradients_match_finite_differences(habits_model):
    forest = pipeline_of(Realizer()).expand("(/ bark :logical-subject (/ dog) :adjunct (/ outside))").forest
    model = load(habits_model)["phrases"]
    rng = np.random.default_rng(0)
    model.parameters = {name: rng.normal(0, 0.05, values.shape) for name, values in model.parameters.items()}
    examples = batch([example(forest, ["dogs", "barked", "outside", "."])], model)
    for name, gradient in fitting.gradients(model, examples)[0].items():
        rows = examples.rows if name == "features" else slice(None)
        step, losses = rng.normal(0, 1e-7, gradient.shape), []
        for change in (step, -step):
            model.parameters[name][rows] += change
            losses.append(sum(fit.loss for fit in fitting.gradients(model, examples)[1].values()))
        assert losses[0] - losses[1] == pytest.approx((gradient * step).sum(), rel=0.01, abs=1e-12), name


def test_tuning_trusts_the_feature_that_finds_the_right_sentence():
    right, wrong = [4, 3, 2, 1, 4, 3, 2, 1, 4, 4, 1], [4, 1, 0, 0, 4, 3, 2, 1, 4, 4, 0]
    features = [Weights(-5, 0, 4, 0, -1.5, 0), Weights(-7, 0, 4, 0, -0.5, 0)]
    lists = [tuning.Candidates(np.array(features), np.array([right, wrong], float))]
    assert tuning.tune(lists, tuning.weights_for(0.1, 1, 1)).ngram > 0.5


def test_words_used_alike_get_like_vectors(tmp_path):
    lines = [f"The {noun} {verb}.\n" for noun in ("dog", "cat") for verb in ("ran", "sat")]
    (tmp_path / "text.txt").write_text("".join(lines * 30))
    words, vectors = word_vectors([tmp_path / "text.txt"], np.random.default_rng(0))
    dog, cat, ran = (vectors[words.index(word)].astype(float) for word in ("dog", "cat", "ran"))
    assert np.linalg.norm(dog - cat) < np.linalg.norm(dog - ran) / 4


def rewritten(model, path, **changes):
    with np.load(model) as archive:
        arrays = dict(archive)
    header = json.loads(arrays["header"].tobytes()) | changes.pop("header", {})
    np.savez(path, **arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)} | changes)
    return path


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"header": {"version": 2}}, "has format 2"),
        ({"header": {"format": "other"}}, "not a model"),
        ({"header": {"words": ["", "more"]}}, "damaged"),
        ({"dependencies.channels": np.zeros((3, 3))}, "damaged"),
        ({"dependencies.bias0": np.full((1, WIDTH), np.nan)}, "damaged"),
        ({"word_vectors": np.array([object()])}, "damaged"),
    ],
)
def test_a_model_whose_parts_do_not_fit_is_refused(foreign_model, tmp_path, changes, message):
    with pytest.raises(HalogenError, match=message):
        Realizer(model=rewritten(foreign_model, tmp_path / "model.npz", **changes))


@pytest.mark.parametrize("share", [None, 0, 0.001, 0.5, 0.999])
def test_a_missing_or_cut_model_is_refused(foreign_model, tmp_path, share):
    content = foreign_model.read_bytes()
    if share is not None:
        (tmp_path / "cut.npz").write_bytes(content[: int(share * len(content))])
    with pytest.raises(HalogenError, match=r"cut\.npz"):
        Realizer(model=tmp_path / "cut.npz")


def test_the_ablation_has_a_row_for_each_ranker(habits_model, capsys):
    trees = str(habits_model.with_suffix(""))
    options = ["--level", "minimal", "--limit", "2", "--jobs", "1", "--format", "json", "--model", str(habits_model)]
    assert main(["bench", trees, "--ablation", *options]) == 0
    rows = json.loads(capsys.readouterr().out)["ablation"]
    assert list(rows) == ["n-gram", "+ order", "+ choices"]
    assert rows["+ choices"]["minimal"]["exact"] == 100 > rows["+ order"]["minimal"]["exact"]
