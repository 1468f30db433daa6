"""Logical roles from labels and function tags. They bear the names of Universal Dependencies where it has one.

No role depends on the side of the head that a daughter stands on.
"""

from halogen.treebank.dsif_coordination import COORDINATED
from halogen.treebank.dsif_tree import CONJUNCT, MARK
from halogen.treebank.heads import ADJECTIVES, ADVERBS, CLAUSES, NOUN_PHRASES, NOUNS, VERBS, is_possessive
from halogen.treebank.tree import Tree


def _table(**labels_by_role: str) -> dict[str, str]:
    return {label: role.replace("_", ":") for role, labels in labels_by_role.items() for label in labels.split()}


_ANYWHERE = _table(
    cc="CC CONJP",
    case="POS",
    compound_prt="PRT RP",
    parataxis="PRN",
    discourse="INTJ UH",
    list="LST LS",
    advmod="ADVP " + " ".join(ADVERBS),
    det="DT WDT",
    det_predet="PDT",
    nmod_poss="PRP$ WP$",
    nummod="CD QP",
    compound="NML NX NAC " + " ".join(NOUNS),
    amod="ADJP " + " ".join(ADJECTIVES),
)
_IN_NOUN_PHRASE = _table(nmod="PP WHPP", appos="NP", acl="S VP RRC", acl_relcl="SBAR", amod="VBN VBG VBD UCP")
_IN_CLAUSE = _table(aux="MD " + " ".join(VERBS), mark="TO IN", obl="PP NP", advcl="S SBAR SINV SQ SBARQ VP ADJP")
_IN_VERB_PHRASE = _IN_CLAUSE | _table(obj="NP", ccomp="S SBAR SINV SQ SBARQ", xcomp="VP ADJP")
_IN_OTHER_PHRASE = _table(obl="PP NP", ccomp="S SBAR", advmod="IN TO")
_ADVERBIAL_TAGS = ("LGS", "DTV", "TMP", "LOC", "DIR", "MNR", "PRP", "EXT", "BNF", "PUT", "CLR", "ADV")


def role_of(child: Tree, mother: Tree) -> str:
    """The role of a daughter that is not the head."""
    if COORDINATED in child.tags:
        return CONJUNCT
    if child.is_punctuation:
        return MARK
    return _function_word(child, mother) or _argument(child, mother) or _modifier(child, mother)


def _function_word(child: Tree, mother: Tree) -> str | None:
    if mother.label == "CONJP":
        return "fixed"
    if child.label.startswith("WH") and mother.label in CLAUSES:
        return "wh"
    if child.word and child.label != "CC" and child.label not in ADVERBS:
        return {"PP": "case", "WHPP": "case", "SBAR": "mark"}.get(mother.label)
    return None


def _argument(child: Tree, mother: Tree) -> str | None:
    if "SBJ" in child.tags or _is_untagged_subject(child, mother):
        return "csubj" if child.label in CLAUSES else "nsubj"
    if "PRD" in child.tags:
        return "pred:tpc" if "TPC" in child.tags else "pred"
    if "TPC" in child.tags:
        return "ccomp:tpc" if child.label in CLAUSES else "dislocated"
    if "VOC" in child.tags:
        return "vocative"
    if is_possessive(child) and mother.label in NOUN_PHRASES:
        return "nmod:poss"
    if mother.label == "VP" and child in _bare_noun_phrases(mother)[:-1]:
        return "iobj"
    return None


def _bare_noun_phrases(mother: Tree) -> list[Tree]:
    return [child for child in mother.children if child.label == "NP" and not child.tags]


def _is_untagged_subject(child: Tree, mother: Tree) -> bool:
    """Some treebanks have no function tags."""
    return (
        mother.label in CLAUSES
        and child in _bare_noun_phrases(mother)[-1:]
        and not any("SBJ" in sister.tags for sister in mother.children)
    )


def _modifier(child: Tree, mother: Tree) -> str:
    nominal = mother.label in NOUN_PHRASES
    if nominal:
        roles = _IN_NOUN_PHRASE
    elif mother.label == "VP":
        roles = _IN_VERB_PHRASE
    else:
        roles = _IN_CLAUSE if mother.label in CLAUSES else _IN_OTHER_PHRASE
    role = roles.get(child.label) or _ANYWHERE.get(child.label, "dep")
    # The Wall Street Journal tags the noun phrase in a passive's by-phrase, and later treebanks the whole phrase.
    tags = child.tags.union(*(below.tags & {"LGS"} for below in child.children if child.label == "PP"))
    tag = next((tag for tag in _ADVERBIAL_TAGS if tag in tags), None)
    if tag is None:
        is_controlled = role == "ccomp" and child.label == "S" and [c.label for c in child.children] == ["VP"]
        return "xcomp" if is_controlled else role
    if role in ("obj", "appos"):
        role = "nmod" if nominal else "obl"
    elif role in ("ccomp", "xcomp", "acl:relcl"):
        role = "acl" if nominal else "advcl"
    return f"{role.partition(':')[0]}:{'agent' if tag == 'LGS' else tag.lower()}"
