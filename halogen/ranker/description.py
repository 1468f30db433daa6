"""How the learned model sees an input: as a tree of named features. Training and ranking share this one view.

Nothing here depends on labels or on the written order of features.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from halogen.forest import Daughter
from halogen.phrase import CLASSES, CONJUNCT, HEAD, SITE, WORD, Decision, Fork, Phrase, Site, values_of
from halogen.rules.definitions import BINDS, ID

_WORD_FEATURES = ("lemma", "form", WORD)
"""A phrase's word is the first of these that it has."""
_HIDDEN = frozenset({SITE, ID, BINDS, "subject-id", "object-id", "relative-to"})
"""Features that hold a place or a label."""
_SHORT_WORD = 5
_REPEATS = re.compile(r"(.)\1+")
_NOWHERE = 0


class Probe(NamedTuple):
    """A phrase in the forest: the index of its node in the tree, and what the rules have made of that node."""

    node: int
    features: tuple[str, ...]


class Tree:
    """The input that some phrases come from, as parallel lists. A root is its own parent.

    Node 0 stands for whatever has no place in the input, such as an auxiliary.
    """

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.words = [""]
        self.features: list[tuple[str, ...]] = [("nowhere",)]
        self.parents = [_NOWHERE]
        self.is_dependency_tree = False
        self._nodes: dict[Site | None, int] = {None: _NOWHERE}
        for phrase in phrases:
            site: Any = phrase.get(SITE)
            while site not in self._nodes:
                top = site
                while top.parent not in self._nodes:
                    top = top.parent
                self._add(top)

    def decision(self, decision: Decision) -> Probe:
        """The phrase that a rule is about to decide something for."""
        return self._probe(decision.phrase, f"rule {decision.rule}")

    def mother(self, phrase: Phrase) -> Probe:
        """The phrase whose daughters a bag orders."""
        return self._probe(phrase, "mother")

    def daughter(self, daughter: Daughter) -> Probe:
        """An item of a bag."""
        role, value = daughter
        if isinstance(value, Phrase):
            return self._probe(value, f"as {role}")
        return Probe(_NOWHERE, (f"as {role}",) if role == HEAD else (f"as {role}", f"+{WORD}={value.lower()}"))

    def _probe(self, phrase: Phrase, purpose: str) -> Probe:
        inner = phrase
        while SITE not in inner and type(inner.get(HEAD)) is Phrase:
            inner = inner[HEAD]
        site = inner.get(SITE)
        given = site.phrase if site else {}
        changes = [(name, value) for name, value in phrase.items() if given.get(name) is not value]
        return Probe(self._nodes.get(site, _NOWHERE), (purpose, *sorted(_features(changes, "+"))))

    def _add(self, top: Site) -> None:
        sites = [top]
        for site in sites:
            if site in self._nodes:
                continue
            phrase = site.phrase
            below = [daughter for name in sorted(phrase) for daughter in _sites(phrase[name])]
            self._nodes[site] = len(self.words)
            self.parents.append(self._nodes[site.parent or site])
            self.words.append(_word(phrase))
            self.features.append(_node_features(site, below))
            self.is_dependency_tree |= "form" in phrase or "lemma" in phrase
            sites += [daughter for daughter in below if daughter.parent is site]  # Alternatives may share a daughter.


@lru_cache(20_000)
def word_features(word: str) -> tuple[str, ...]:
    """What a word's spelling tells."""
    lower = word.lower()
    shape = "".join(["A" if c.isupper() else "a" if c.isalpha() else "9" if c.isdigit() else c for c in word[:20]])
    endings = [f"ending {lower[-size:]}" for size in (2, 3, 4) if len(lower) > size]
    return f"spelt {lower}", "shape " + _REPEATS.sub(r"\1", shape), f"letters {len(word).bit_length()}", *endings


def _node_features(site: Site, below: list[Site]) -> tuple[str, ...]:
    phrase = site.phrase
    features = _features([item for item in phrase.items() if item[0] not in _WORD_FEATURES], "")
    features += f"under {site.relation}", f"size {(site.size**2).bit_length()}"
    features += [f"given {name}" for name in _WORD_FEATURES if name in phrase][:1]
    for daughter in below:
        role = daughter.phrase.get("role")
        if role:
            features.append(f"has {role}")
        # Function words tell most about the phrase that they belong to, and they are the short ones.
        if daughter.size == 1 and 0 < len(word := _word(daughter.phrase)) <= _SHORT_WORD:
            features.append(f"has {role or daughter.relation} {word.lower()}")
    # Treebanks give deep relations, and what they teach should hold for the surface ones too.
    return tuple(sorted([feature.replace(" logical-", " ", 1) for feature in features]))


def _features(items: Iterable[tuple[str, Any]], prefix: str) -> list[str]:
    features = []
    for name, value in items:
        if name in _HIDDEN:
            continue
        if name == CLASSES:
            features += [f"{prefix}class {each}" for each in value]
        elif name == "feats" and type(value) is str:
            features += [f"{prefix}feats {each}" for each in value.split("|")]
        else:
            for each in values_of(value):
                features.append(f"{prefix}{name}={each.lower()}" if type(each) is str else f"{prefix}has {name}")
            if name == "role" and type(value) is str and ":" in value:
                features.append(f"{prefix}role={value.partition(':')[0].lower()}")
    return features


def _word(phrase: Any) -> str:
    """A phrase's own word, or else that of its head or its first conjunct."""
    while type(phrase) is Phrase:
        for name in _WORD_FEATURES:
            if type(word := phrase.get(name)) is str:
                return word
        phrase = phrase.get(HEAD) or phrase.get(CONJUNCT, (None,))[0]
    return ""


def _sites(value: Any) -> Iterator[Site]:
    waiting = [value]
    for value in waiting:
        if type(value) is tuple:
            waiting += value
        elif type(value) is Fork:
            waiting += value.options
        elif type(value) is Phrase and SITE in value:
            yield value[SITE]
