import lzma
import random

import pytest

from halogen import limits
from halogen.notation.conllu import read_conllu
from halogen.notation.structure import Unreadable
from halogen.notation.text import parse
from halogen.treebank import conll, conll_shallow


def table(*rows):
    """Rows of `id form lemma tag feats head relation`, as the lines of a sentence."""
    cells = [row.split() for row in rows]
    return [
        f"{i}\t{form}\t{lemma}\t_\t{tag}\t{feats}\t{head}\t{role}\t_\t_\n"
        for i, form, lemma, tag, feats, head, role in cells
    ]


DOGS = table("1 Dogs dog NNS Number=Plur 2 nsubj", "2 barked bark VBD _ 0 root", "3 . . . _ 2 punct")


def root_of(lines):
    (found,) = read_conllu(lines, "x.conllu")
    return found.root


def test_a_word_gives_its_lemma_and_never_its_form():
    assert (
        root_of(DOGS)
        == parse(
            """(:lemma bark :pos VBD :role root
            :dep (:lemma "." :pos "." :role punct) :dep (:lemma dog :pos NNS :role nsubj :feats "Number=Plur"))"""
        ).root
    )


def test_the_shared_tasks_layout_has_the_lemma_in_the_second_column():
    shuffled = table("1 . _ . _ 3 punct", "2 dog _ NNS original_id=1|Number=Plur 3 nsubj", "3 bark _ VBD _ 0 root")
    assert root_of(shuffled) == root_of(DOGS)


def test_a_word_without_a_lemma_among_words_with_one_keeps_its_form():
    root = root_of(table("1 with with IN _ 0 root", "2 out _ X _ 1 goeswith"))
    assert root.features[-1].value == parse("(:form out :pos X :role goeswith)").root


def test_ids_and_the_order_of_rows_mean_nothing():
    words = [("see", None), ("cat", 0), ("cat", 0), ("old", 1), ("young", 2), ("leave", None), ("now", 5)]
    roots = set()
    for seed in range(20):
        ids = random.Random(seed).sample(range(1, 8), 7)
        rows = [f"{ids[i]} {word} _ X _ {0 if head is None else ids[head]} dep" for i, (word, head) in enumerate(words)]
        roots.add(root_of(table(*sorted(rows))))
    (root,) = roots
    assert root.features[0].value.text == "see"


def test_hints_become_ordered_daughters_on_either_side():
    rows = ["1 a _ X lin=-1 5 dep", "2 b _ X lin=+2 5 dep", "3 c _ X lin=-2 5 dep", "4 d _ X lin=+1 5 dep"]
    daughters = root_of(table(*rows, "5 e _ X _ 0 root")).features[3:]
    said = [(daughter.name, daughter.value.features[0].value.text) for daughter in daughters]
    assert said == [("dep-before", "c"), ("dep-before", "a"), ("dep-after", "d"), ("dep-after", "b")]


def test_a_gold_tree_gets_the_hints_that_the_shared_task_would_give():
    gold = table("1 tea tea NN _ 3 compound", "2 cup cup NN _ 3 compound", "3 set set NN _ 0 root", "4 ! ! . _ 3 punct")
    task = table(
        "1 tea _ NN lin=-2 3 compound", "2 cup _ NN lin=-1 3 compound", "3 set _ NN _ 0 root", "4 ! _ . lin=+1 3 punct"
    )
    (entry,) = conll.read_trees(gold)
    assert conll_shallow.convert(entry.tree, with_forms=False) == root_of(task)
    assert conll_shallow.convert(entry.tree, hints=False, with_forms=False) == root_of(gold)


def test_a_raised_mark_hangs_on_the_governor_unless_it_parts_conjuncts():
    rows = ["1 Then then RB _ 3 advmod", "2 , , , _ 1 punct", "3 sing sing VB _ 0 root", "4 , , , _ 5 punct"]
    (entry,) = conll.read_trees(table(*rows, "5 dance dance VB _ 3 conj", "6 ... ... : _ 3 punct"))
    assert [row.head for row in conll_shallow.with_raised_marks(entry.tree).rows] == [3, 3, 0, 5, 3, 3]


def test_multiword_tokens_and_empty_nodes_are_not_words():
    lines = table(
        "1-2 im _ _ _ _ _",
        "1 in in X _ 3 case",
        "2 dem der X _ 3 det",
        "2.1 ist sein X _ _ _",
        "3 Haus Haus X _ 0 root",
    )
    (entry,) = conll.read_trees(["# sent_id = s7\n", *lines])
    assert (entry.id, entry.tokens, entry.error) == ("s7", ("in", "dem", "Haus"), None)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["1 dog _ NN\n"], "x.conllu:1:1: expected 10 columns"),
        (table("1 caf\udce9 _ NN _ 0 root"), "x.conllu:1:6: the text is not valid UTF-8"),
        (table("one dog _ NN _ 0 root"), "a word's id is a number"),
        (table("1 dog _ NN _ _ root"), "a word's head is the id of another"),
        (table("1 dog _ NN _ 4 root"), "the head 4 is not a word"),
        (table("1 a _ NN _ 0 root", "1 b _ NN _ 0 root"), "x.conllu:2:1: the id 1 comes twice"),
        (
            table("1 a _ NN _ 0 root", "2 b _ NN _ 3 dep", "3 c _ NN _ 2 dep"),
            "x.conllu:2:1: this word's heads run in a circle",
        ),
        (table("1 a _ NN lin=left 0 root"), "lin= takes a number"),
        (table("1-2 im _ _ _ _ _"), "has no words"),
        (table(*(f"{i + 1} a _ X _ {i} dep" for i in range(limits.DEPTH + 1))), "depth exceeds the limit of 200"),
        (table(*(f"{i + 1} a _ X _ 0 dep" for i in range(limits.NODES + 1))), "exceeds the limit of 5,000"),
        (table(f"1 {'a' * limits.INPUT_BYTES} _ X _ 0 root"), "exceeds the limit of 1,000,000 bytes"),
    ],
)
def test_a_malformed_sentence_is_reported_and_spoils_no_other(lines, message):
    bad, good = read_conllu([*lines, "\n", *DOGS], "x.conllu")
    assert isinstance(bad, Unreadable)
    assert message in str(bad.error)
    assert good.root == root_of(DOGS)


def test_a_file_reads_the_same_however_it_was_saved(tmp_path):
    path = tmp_path / "DOGS.CONLLU.XZ"
    text = "\n\n# a comment\n\n" + "".join(DOGS) + " \n\n" + "".join(DOGS).rstrip()
    path.write_bytes(lzma.compress(text.replace("\n", "\r\n").encode("utf-8-sig")))
    assert conll.is_conll(path)
    assert [entry.tokens for entry in conll.read_file(path)] == [("Dogs", "barked", ".")] * 2
