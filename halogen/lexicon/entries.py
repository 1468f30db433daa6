"""The dictionary: what the class lists and the derived table say of a word, exactly as it is spelt."""

from functools import cache

from halogen.lexicon import data

PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")
MOSTLY = frozenset(f"mostly-{part}" for part in PARTS_OF_SPEECH)


@cache
def lists() -> dict[str, frozenset[str]]:
    """The words listed for each class, in all the files of classes/. `-word` takes a word out of the class."""
    found: dict[str, frozenset[str]] = {}
    for name in sorted(file.name for file in data.FOLDER.joinpath("classes").iterdir() if file.name.endswith(".txt")):
        for heading, text in data.sections(f"classes/{name}").items():
            found[heading] = found.get(heading, frozenset()).union(text.split())
    return found


def listed(word: str, name: str) -> bool:
    return word.replace(" ", "_") in lists().get(name, ())


def frequency(word: str, part_of_speech: str) -> int:
    """How often the word was met as this part of speech in tagged text."""
    readings = data.table("words.tsv").get(word)[:1]
    counts = dict(reading.split(":") for column in readings for reading in column.split())
    return int(counts.get(part_of_speech, 0))


@data.remembered
def entry(word: str) -> frozenset[str]:
    """The classes on record for a word; none if it is not in the dictionary."""
    readings, others = data.table("words.tsv").get(word) or ("", "")
    parts = [reading.partition(":")[0] for reading in readings.split()]
    found = {*parts, *others.split(), *(f"mostly-{part}" for part in parts[:1])}
    key = word.replace(" ", "_")
    if key.startswith("-") or (key not in _listed_words() and f"-{key}" not in _listed_words()):
        return frozenset(found)
    return _with_one_usual_reading(_amended(found, key), [*parts, *PARTS_OF_SPEECH])


@cache
def _listed_words() -> frozenset[str]:
    return frozenset().union(*lists().values())


def _amended(derived: set[str], key: str) -> set[str]:
    """The derived classes, as the lists correct them."""
    added = {name for name, words in lists().items() if key in words}
    removed = {name for name, words in lists().items() if f"-{key}" in words}
    overruled = {name for rivals in _inferences("rivals") if not added.isdisjoint(rivals) for name in rivals}
    implied = {name for listed_in, *others in _inferences("implications") if listed_in in added for name in others}
    return ((derived - overruled) | added | implied) - removed


@cache
def _inferences(heading: str) -> list[list[str]]:
    return data.rows("inference.txt", heading)


def _with_one_usual_reading(found: set[str], preference: list[str]) -> frozenset[str]:
    parts = [part for part in preference if part in found]
    usual = [part for part in parts if f"mostly-{part}" in found] or parts
    return frozenset(found - MOSTLY).union(f"mostly-{part}" for part in usual[:1])


def lower(word: str) -> str:
    """The word in small letters, letter for letter."""
    small = word.lower()
    return small if len(small) == len(word) else word
