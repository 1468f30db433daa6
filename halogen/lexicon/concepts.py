"""The words for a concept, from WordNet. Its tables are opened when the first concept is met."""

import re
from typing import NamedTuple

from halogen.errors import HalogenError, suggestion
from halogen.lexicon import data
from halogen.lexicon.classes import classes

_CATS = {"n": "nn", "v": "vv", "a": "jj", "r": "rb"}
_USUAL_CATS = {"mostly-noun": "nn", "mostly-verb": "vv", "mostly-adjective": "jj", "mostly-adverb": "rb"}
_SYNSET_NAME = re.compile(r"(.+)\.([nvasr])\.([0-9]{1,4})")
_UNSEEN = 0.5  # added to every count, so that a word never met in tagged text stays possible
_NEARBY_BYTES = 30_000  # of the sorted index, in which a misspelt word is looked for


class Sense(NamedTuple):
    """One way to say a concept."""

    word: str
    cat: str | None
    weight: float


class _Synset(NamedTuple):
    cat: str
    counts: dict[str, int]
    parents: list[str]

    def count(self, word: str) -> int:
        return sum(count for lemma, count in self.counts.items() if lemma.lower() == word.lower())


@data.remembered
def words(name: str) -> tuple[Sense, ...]:
    """The words for `car.n.01`, `buy, purchase`, `dog<canid` or `dog`, likeliest first. The weights sum to 1."""
    name = " ".join(name.replace("_", " ").split())
    if match := _SYNSET_NAME.fullmatch(name.lower()):
        return _lemmas(_named(match[1], match[2], int(match[3])), match[1])
    separator = "<" if "<" in name else ","
    parts = [part.strip() for part in name.split(separator)]
    if not all(parts):
        raise HalogenError(f"a word is missing in the concept |{name}|")
    if separator == "<":
        return _lemmas(_under(parts[0], parts[1:]), parts[0])
    return _synonyms(list(dict.fromkeys(parts))) if len(parts) > 1 else _first_sense(name)


def _keys(word: str) -> list[str]:
    """The keys of a word's synsets: by part of speech, which is their first letter, then by sense number."""
    return [key for column in data.table("senses.tsv").get(word.lower()) for key in column.split()]


def _synset(key: str) -> _Synset:
    lemmas, parents = data.table("synsets.tsv").get(key)
    pairs = (lemma.partition(":") for lemma in lemmas.split(","))
    return _Synset(_CATS[key[0]], {lemma: int(count or 0) for lemma, _, count in pairs}, parents.split())


def _named(word: str, letter: str, number: int) -> _Synset:
    keys = [key for key in _keys(word) if key[0] == letter.replace("s", "a")]  # satellites count among the adjectives
    if 1 <= number <= len(keys):
        return _synset(keys[number - 1])
    name = f"{word.replace(' ', '_')}.{letter}.{number:02}"
    known = [word] if _keys(word) else _nearby(word)
    names = (
        f"{other.replace(' ', '_')}.{part}.{max(1, min(number, sum(key[0] == part for key in others))):02}"
        for other, others in zip(known, map(_keys, known), strict=True)
        for part in {key[0] for key in others}
    )
    raise HalogenError(f"unknown concept {name}{suggestion(name[: data.WINDOW], names)}")


def _nearby(word: str) -> list[str]:
    return data.table("senses.tsv").keys_near(word.lower(), _NEARBY_BYTES)


def _under(word: str, ancestors: list[str]) -> _Synset:
    """The first sense of the word that is a kind of each of the ancestors."""
    for part in (word, *ancestors):
        if not _keys(part):
            raise HalogenError(f"unknown concept {part}{suggestion(part[: data.WINDOW], _nearby(part))}")
    for key in _keys(word):
        above = _ancestors(key)
        if all(above.intersection(_keys(ancestor)) for ancestor in ancestors):
            return _synset(key)
    raise HalogenError(f"unknown concept: no sense of {word} is a kind of {' and of '.join(ancestors)}")


def _ancestors(key: str) -> set[str]:
    found, waiting = {key}, [key]
    while waiting:
        parents = set(_synset(waiting.pop()).parents) - found
        found |= parents
        waiting += parents
    return found


def _synonyms(given: list[str]) -> tuple[Sense, ...]:
    """The given words, weighted by the sense that most of them share; equally, if they share none."""
    sharers: dict[str, list[str]] = {}
    for word in given:
        for key in _keys(word):
            sharers.setdefault(key, []).append(word)
    shared = [(len(group), _synset(key)) for key, group in sharers.items() if len(group) > 1]
    if not shared:
        cats = {_usual_cat(word) for word in given}
        return _weighted(dict.fromkeys(given, 1.0), cats.pop() if len(cats) == 1 else None)
    _, synset = max(shared, key=lambda pair: (pair[0], sum(pair[1].counts.values())))
    return _weighted({word: synset.count(word) + _UNSEEN for word in given}, synset.cat)


def _first_sense(word: str) -> tuple[Sense, ...]:
    """The first sense of the word's usual part of speech. A word that WordNet lacks stands for itself."""
    synsets = [synset for synset in map(_synset, _keys(word)) if word in synset.counts]
    if not synsets:
        return (Sense(word, None, 1.0),)
    usual = _usual_cat(word)
    return _lemmas(next((synset for synset in synsets if synset.cat == usual), synsets[0]), word)


def _usual_cat(word: str) -> str | None:
    found = classes(word)
    return None if "unknown" in found else next((cat for name, cat in _USUAL_CATS.items() if name in found), None)


def _lemmas(synset: _Synset, named: str) -> tuple[Sense, ...]:
    """A synset's words. The one that names the concept gets half of the weight, and its share of the rest."""
    weights = {lemma: count + _UNSEEN for lemma, count in synset.counts.items()}
    favourite = named if named in weights else next(lemma for lemma in weights if lemma.lower() == named.lower())
    weights[favourite] += sum(weights.values())
    return _weighted(weights, synset.cat)


def _weighted(weights: dict[str, float], cat: str | None) -> tuple[Sense, ...]:
    total = sum(weights.values())
    ranked = sorted(weights, key=lambda word: -weights[word])
    return tuple(Sense(word, cat, weights[word] / total) for word in ranked)
