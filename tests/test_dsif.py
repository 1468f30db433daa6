import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_conll import table

from halogen.errors import HalogenError
from halogen.notation.text import parse
from halogen.treebank import conll, dsif
from halogen.treebank.dsif_case import without_initial_capital
from halogen.treebank.penn import parse_tree
from halogen.treebank.tree import Tree


def bracketed(unit):
    """The DSIF tree in short: each head has a star, and each daughter its role."""
    if not unit.daughters:
        return f"{unit.form}/{unit.role}"
    members = [f"*{unit.form}" if member is unit else bracketed(member) for member in unit.members()]
    return f"[{unit.role} {' '.join(members)}]"


def dependency_tree(*rows):
    (entry,) = conll.read_trees(table(*rows))
    return entry.tree


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            "(S (NP-SBJ-1 (DT The) (NN bone)) (VP (VBD was) (VP (VBN eaten) (NP (-NONE- *-1))"
            " (PP (IN by) (NP-LGS (DT a) (NN dog))))) (. .))",
            "[root [nsubj the/det *bone] was/aux *eaten [obl:agent by/case a/det *dog] ./punct]",
        ),
        (
            "(S (NP (NNP Ann)) (VP (VBD gave) (NP (PRP us)) (NP (NP (NNP Bo) (POS 's)) (NN hat)) (NP-TMP (NN today))))",
            "[root Ann/nsubj *gave us/iobj [obj [nmod:poss *Bo 's/case] *hat] today/obl:tmp]",
        ),
        (
            "(NP (NP (NNS cats)) (SBAR (WHNP (WDT that)) (S (VP (VBP try) (S (VP (TO to) (VP (VB sing))))))))",
            "[root *cats [acl:relcl that/wh *try [xcomp to/mark *sing]]]",
        ),
        (
            "(NP (DT a) (JJ red) (, ,) (JJ white) (CC and) (JJ blue) (NN flag))",
            "[root a/det [amod red/conj ,/punct white/conj *and blue/conj] *flag]",
        ),
        (
            "(NP (PRP$ our) (NN wine) (CC and) (JJ other) (NNS goods))",
            "[root our/nmod:poss wine/conj *and [conj other/amod *goods]]",
        ),
        (
            "(S (S (NP-SBJ (PRP I)) (VP (VBD came))) (: ;) (S (NP-SBJ (PRP he)) (VP (VBD left))))",
            "[root [conj I/nsubj *came] *; [conj he/nsubj *left]]",
        ),
        (
            "(S (ADVP (RB Still)) (, ,) (NP-SBJ (NP (NNP Bo)) (, ,) (NP (DT a) (NN cook)) (, ,)) (VP (VBD won)))",
            "[root [advmod *still ,/punct] [nsubj *Bo [appos ,/punct a/det *cook ,/punct]] *won]",
        ),
        (
            '(NP (DT a) (" ") (JJ new) (NN deal) (" ") (NN plan))',
            '[root a/det [compound "/punct new/amod *deal "/punct] *plan]',
        ),
    ],
)
def test_a_penn_tree_is_flattened_around_content_words(tree, expected):
    assert bracketed(dsif.reference(parse_tree(tree))) == expected


def test_a_node_has_its_form_role_tag_and_phrase():
    node = dsif.convert(parse_tree("(S (NP-SBJ (NNS Dogs)) (VP (VBD ate)))"))
    assert (
        node
        == parse("(:form ate :role root :pos VBD :phrase S :dep (:form dogs :role nsubj :pos NNS :phrase NP))").root
    )


def test_the_input_is_the_same_whatever_the_order_of_the_sentence():
    first = parse_tree("(S (ADVP (RB Now)) (NP-SBJ (NN tea) (CC or) (NN milk)) (VP (VBZ helps)))")
    second = parse_tree("(S (NP-SBJ (NN Milk) (CC or) (NN tea)) (VP (VBZ helps) (ADVP (RB now))))")
    assert dsif.convert(first) == dsif.convert(second)
    assert dsif.convert(first, iocc=True) != dsif.convert(second, iocc=True)


def test_under_iocc_conjuncts_are_ordered_daughters():
    node = dsif.convert(parse_tree("(NP (NN tea) (CC or) (NN milk))"), iocc=True)
    assert [f.value.features[0].value.text for f in node.features if f.name == "ordered-dep"] == ["tea", "milk"]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The/DT dog/NN", "the dog"),
        ("``/`` A/DT dog/NN", "`` a dog"),
        ("Bo/NNP said/VBD ``/`` Go/VB", "Bo said `` go"),
        ("I/PRP do/VBP", "I do"),
        ("DNA/NN tests/NNS", "DNA tests"),
        ("Dogs/NNS like/VBP bones/NNS", "dogs like bones"),
        ("Hunde/NOUN mögen/VERB Knochen/NOUN", "Hunde mögen Knochen"),
    ],
)
def test_no_capital_marks_the_start_of_a_sentence(sentence, expected):
    assert without_initial_capital([tuple(word.split("/")) for word in sentence.split()]) == expected.split()


def test_a_tree_of_null_elements_is_refused():
    with pytest.raises(HalogenError, match="no words"):
        dsif.convert(parse_tree("(S (NP (-NONE- *)))"))


@pytest.mark.parametrize(
    "daughters",
    [
        "(NN a) " + "(CC and) (JJ b) (CC or) (RB c) (CC or) (VB d) " * 100,
        "(-LRB- [) (NN a) " * 300 + "(NP (NN b)) (-RRB- ]) " * 300 + "(NN c)",
    ],
    ids=["coordinations", "brackets"],
)
def test_added_structure_stays_within_the_depth_limit(daughters):
    with pytest.raises(HalogenError, match="depth exceeds the limit"):
        dsif.convert(parse_tree(f"(NP {daughters})"))


def test_a_dependency_tree_gets_phrase_labels_and_one_root():
    tree = dependency_tree("1 Ja _ X _ 0 ROOT", "2 mit _ X _ 3 adp", "3 Bo _ X _ 0 ROOT", "4 . _ . _ 3 p")
    root = dsif.reference(tree)
    assert (root.phrase, bracketed(root)) == ("PP", "[root ja/parataxis mit/case *Bo ./punct]")


def test_crossing_branches_are_straightened():
    tree = dependency_tree("1 news _ X _ 2 nsubj", "2 came _ X _ 0 root", "3 of _ X _ 4 case", "4 war _ X _ 1 nmod")
    assert dsif.projective_tokens(tree) == ["news", "of", "war", "came"]


TAGS = ["NN", "NN", "JJ", "VBD", "IN", "CC", "CC", ",", ":", "``", "''", "-LRB-", "-RRB-", "POS", '"']
LABELS = ["NP", "VP", "S", "PP", "SBAR", "UCP", "CONJP", "PRN"]
TREES = st.recursive(
    st.builds(lambda tag: Tree(tag, word="w"), st.sampled_from(TAGS)),
    lambda below: st.builds(Tree, st.sampled_from(LABELS), st.lists(below, min_size=1, max_size=9)),
    max_leaves=30,
)


@given(TREES)
@settings(derandomize=True, max_examples=300, deadline=None)
def test_any_tree_keeps_each_word_once_and_in_order_and_is_left_unchanged(tree):
    before = str(tree)
    assert [word.position for word in dsif.reference(tree).words()] == list(range(len(tree.leaves())))
    assert str(tree) == before
