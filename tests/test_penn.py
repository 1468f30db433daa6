import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen.errors import HalogenError
from halogen.treebank.heads import head_index
from halogen.treebank.penn import find_files, parse_tree, read_file, read_trees
from halogen.treebank.tree import comparable

GOOD = "( (S (NP-SBJ (NNS Gulls))\n  (VP (VBP cry))) )\n"


def entries(text):
    return list(read_trees(text.splitlines(keepends=True), "bay.mrg"))


def test_labels_are_split_into_category_tags_and_index():
    tree = parse_tree("( (S (NP-SBJ-TMP-2 (-NONE- *T*-1)) (NP=3 (-LRB- -LCB-) (CD 1\\/2))) )")
    subject, other = tree.children
    assert (subject.label, subject.tags, subject.index) == ("NP", {"SBJ", "TMP"}, 2)
    assert (subject.children[0].word, subject.children[0].index, subject.is_null) == ("*T*", 1, True)
    assert (other.label, other.index) == ("NP", None)
    assert [(leaf.label, leaf.word) for leaf in tree.leaves()] == [("-LRB-", "{"), ("CD", "1/2")]


@pytest.mark.parametrize("opening", ["(", "(ROOT", "(TOP", "(S1"])
def test_the_root_bracket_is_dropped(opening):
    assert parse_tree(f"{opening} (NP (NN fog)))").label == "NP"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("( (S (NP (NN Fog))\n  (VP (VBD fell))\n", "never closed"),
        ("( (S (NP (NN Fog)))) )\n  (VP (VBD fell))) )\n", "no opening one"),
        ("( (S (NP (NN Fog) thick) (VP (VBD fell))) )\n", "'thick' is not a word"),
        ("( (S (NP) (NN Fog) (VP (VBD fell))) )\n", "(NP) is empty"),
        ("( (S (NN Fog) " + "(X " * 300 + "(VBD fell)" + ")" * 302 + "\n", "exceeds the limit of 200"),
    ],
)
def test_a_malformed_tree_is_reported_and_spares_its_neighbours(bad, cause):
    before, failed, after = entries(GOOD + bad + GOOD)
    assert before.tokens == after.tokens == ("Gulls", "cry")
    assert (failed.id, failed.tree, failed.tokens) == ("bay.2", None, ("Fog", "fell"))
    assert str(failed.error).startswith("bay.mrg:3:1: malformed tree") and cause in str(failed.error)


def test_files_as_people_save_them_read_alike(tmp_path):
    (tmp_path / "a.mrg").write_bytes(("\ufeff# trees\n\n" + GOOD + GOOD).replace("\n", "\r\n").encode())
    (tmp_path / "b.mrg.xz").write_bytes(lzma.compress((GOOD + GOOD).replace("\n", " ").encode()))
    for file in find_files([tmp_path]):
        assert [str(entry.tree) for entry in read_file(file)] == ["(S (NP-SBJ (NNS Gulls)) (VP (VBP cry)))"] * 2


@pytest.mark.parametrize(("name", "cause"), [("a.mrg", "not UTF-8"), ("a.mrg.xz", "not a whole .xz file")])
def test_an_unreadable_file_is_named(tmp_path, name, cause):
    (tmp_path / name).write_bytes(b"( (NN caf\xe9) )")
    with pytest.raises(HalogenError, match=f"{name}.*{cause}"):
        list(read_file(tmp_path / name))


@pytest.mark.parametrize("layout", ["wsj/{0}/wsj_{0}01.mrg", "wsj_{0}01.mrg", "WSJ/{0}/WSJ_{0}01.MRG"])
def test_a_section_is_found_in_any_layout(tmp_path, layout):
    for section in ("22", "23"):
        path = tmp_path / layout.format(section)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(GOOD)
    assert find_files([tmp_path], "23") == [tmp_path / layout.format("23")]
    with pytest.raises(HalogenError, match="no files of section 24"):
        find_files([tmp_path], "24")


def test_one_file_can_be_a_whole_section(tmp_path):
    (tmp_path / "23.txt").write_text(GOOD)
    assert find_files([tmp_path / "23.txt"], "23") == [tmp_path / "23.txt"]


@pytest.mark.parametrize(
    ("tree", "head"),
    [
        ("(NP (NP (NN mate) (POS 's)) (JJ old) (NN cap))", "cap"),
        ("(NP (NP (NN cap)) (, ,) (NP (NN gift)))", "cap"),
        ("(NP (QP ($ $) (CD 5) (CD million)) (-NONE- *U*))", "$"),
        ("(SBAR (IN if) (S (NP (PRP it)) (VP (VBZ rains))))", "rains"),
        ("(PP (RB just) (IN after) (NP (NN dawn)))", "after"),
    ],
)
def test_heads(tree, head):
    node = parse_tree(tree)
    while not node.word:
        node = node.children[head_index(node.label, node.children)]
    assert node.word == head


def test_comparable_tokens():
    assert [comparable(token) for token in ("``", "''", '"', "-LRB-", "1\\/2", "Bay", "'")] == [
        *('"', '"', '"', "(", "1/2", "bay", "'")
    ]


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from(["(", ")", "(NN a)", "(NP", "x", "\n", "\n\n", "(-NONE- *-1)"])))
def test_any_text_gives_trees_or_errors(pieces):
    assert all((entry.tree is None) != (entry.error is None) for entry in entries(" ".join(pieces)))


def test_a_word_may_hold_a_unicode_space():
    [entry] = read_trees(["( (NP (CD 5\N{HAIR SPACE}000)))"])
    assert (entry.error, entry.tokens) == (None, ("5\N{HAIR SPACE}000",))
