"""Turns a word and its part of speech into a root form and properties."""

from halogen.lexicon.roots import root
from halogen.treebank.draft import Draft
from halogen.treebank.heads import VERBS
from halogen.treebank.tree import Tree

SUBJECT_FORMS = {
    **{"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"},
    **{"my": "I", "your": "you", "his": "he", "its": "it", "our": "we", "their": "they"},
}
_NOMINATIVES = frozenset({"I", "he", "she", "we", "they"})

_CATEGORIES = {
    **dict.fromkeys(("JJ", "JJR", "JJS", "AFX"), "jj"),
    **dict.fromkeys(("RB", "RBR", "RBS"), "rb"),
    **{tag: tag.lower() for tag in ("CC", "DT", "PDT", "IN", "TO", "RP", "WDT", "WP", "WRB", "UH", "$", "#")},
    **{"WP$": "wp", "EX": "rb"},
}
_INFLECTIONS = {"VBZ": "third-singular", "VBD": "past", "VBN": "past-participle", "VBG": "present-participle"}
_LOOK_ALIKES = {"VBD": ("VBD", "VBN"), "VBN": ("VBN", "VBD"), "VBZ": ("VBZ",), "VBG": ("VBG",)}
_AUXILIARIES = {
    **dict.fromkeys(("am", "are", "'m", "'re"), ("be", "VBP")),
    **dict.fromkeys(("is", "'s"), ("be", "VBZ")),
    **dict.fromkeys(("was", "were"), ("be", "VBD")),
    **{"be": ("be", "VB"), "been": ("be", "VBN"), "being": ("be", "VBG")},
    **{"has": ("have", "VBZ"), "'ve": ("have", "VBP"), "'d": ("have", "VBD")},
    **{"does": ("do", "VBZ"), "did": ("do", "VBD")},
}


def straight(word: str) -> str:
    """The word in lower case, with a straight apostrophe."""
    return word.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def verb_root(leaf: Tree) -> tuple[str, str]:
    """The root of a verb, and the tag of the form that it has, which a mistagged word may not share."""
    if known := _AUXILIARIES.get(straight(leaf.word)):
        return known
    if leaf.label in ("VB", "VBP"):
        return leaf.word, leaf.label
    word = leaf.word.lower()
    for tag in _LOOK_ALIKES.get(leaf.label, ("VBG", "VBD", "VBZ")):
        if found := root(word, _INFLECTIONS[tag]):
            return found, tag
    return word, "VB" if leaf.label in ("VBN", "VBG") else "VBP"


def convert_word(leaf: Tree) -> Draft:
    """A word that is not the verb of a clause."""
    word, tag = leaf.word, leaf.label
    if tag == "NN":
        return Draft.of(word, cat="nn", cat1="common", number="singular", determiner="none")
    if tag == "NNS":
        singular = root(word, "plural")
        number = "plural" if singular else "singular"
        return Draft.of(singular or word, cat="nn", cat1="common", number=number, determiner="none")
    if tag == "NNP":
        return Draft.of(word, cat="nn", cat1="proper", number="singular", determiner="none")
    if tag in ("NNPS", "CD"):
        return Draft.of(word, cat="nn", cat1="cardinal" if tag == "CD" else "proper", determiner="none")
    if tag in ("PRP", "PRP$"):
        return _pronoun(word, tag)
    if tag in VERBS:
        return _lone_verb(leaf)
    return Draft.of("a" if word == "an" else word, cat=_CATEGORIES.get(tag, "sym"))


def _pronoun(word: str, tag: str) -> Draft:
    pronoun = Draft.of(SUBJECT_FORMS.get(word, word), cat="nn", cat1="pronoun")
    if word in _NOMINATIVES:
        pronoun.add("case", "nominative")
    elif word in SUBJECT_FORMS:
        accusative = word in ("me", "him", "us", "them") or (word == "her" and tag == "PRP")
        pronoun.add("case", "accusative" if accusative else "genitive")
    return pronoun


def _lone_verb(leaf: Tree) -> Draft:
    """A verb outside any verb phrase, such as the participle in "an aging fleet"."""
    verb, tag = verb_root(leaf)
    phrase = Draft.of(verb, cat="vv", taxis="none", aspect="simple", voice="passive" if tag == "VBN" else "active")
    for name, value in form_properties(leaf.word, tag).items():
        phrase.add(name, value)
    return phrase


def form_properties(word: str, tag: str) -> dict[str, str]:
    """What the form of the first verb in a verb group shows."""
    if tag in ("VB", "VBG", "VBN"):
        return {"mood": {"VB": "infinitive", "VBG": "present-participle", "VBN": "past-participle"}[tag]}
    if tag == "VBD":
        person = {"was": {"person": "s"}, "were": {"person": "p"}}.get(word, {})
        return {"mood": "indicative", "tense": "past", **person}
    present = "s" if tag == "VBZ" else "1s" if straight(word) in ("am", "'m") else "p"
    return {"mood": "indicative", "tense": "present", "person": present}
