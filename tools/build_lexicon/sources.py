"""Readers for the public data from which the lexicon's tables are derived."""

import gzip
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

WORDNET_FILES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_LETTERS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_SENSE_TYPES = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
_UD_TAGS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
_LEMMINFLECT_FORMS = {
    "noun": ("plural",),
    "verb": ("past", "past-participle", "present-participle", "third-singular"),
    "adj": ("comparative", "superlative"),
    "adv": ("comparative", "superlative"),
}

# Contexts that tell something of the word in them. Each is counted on its own.
_CUES = {
    "a": re.compile(r" a ([A-Za-z]+)\b(?![.'])"),
    "an": re.compile(r" an ([A-Za-z]+)\b(?![.'])"),
    "counted": re.compile(r" an? ([a-z]+)(?:[.,;]| (?:of|in|for|to|that|with|on|is|was) )"),
    "definite": re.compile(r" the ([a-z]+)(?:[.,;]| of )"),
    "bare": re.compile(r" (?:of|with|much) ([a-z]+)[.;]"),
    "graded": re.compile(r" (?:more|the most) ([a-z]+)\b"),
}


@dataclass
class Synset:
    key: str
    part: str
    topic: int  # the lexicographer's file
    counts: dict[str, int]
    parents: list[str]
    is_instance: bool
    frames: dict[str, set[int]] = field(default_factory=dict)


@dataclass
class WordNet:
    synsets: dict[str, Synset]
    senses: dict[str, list[Synset]]  # by word in small letters, in WordNet's order
    exceptions: dict[tuple[str, str], list[str]]  # by root and part of speech


def read_wordnet(folder: Path) -> WordNet:
    tagged: dict[tuple[str, str, str], int] = {}
    for key, offset, _, count in _fields(folder / "index.sense"):
        lemma, _, kind = key.partition("%")
        tagged[lemma, _SENSE_TYPES[kind[0]], offset] = int(count)
    synsets: dict[str, Synset] = {}
    senses: dict[str, list[Synset]] = defaultdict(list)
    exceptions: dict[tuple[str, str], list[str]] = defaultdict(list)
    for part, name in WORDNET_FILES.items():
        synsets |= {synset.key: synset for synset in (_synset(row, tagged) for row in _fields(folder / f"data.{name}"))}
        for lemma, letter, count, *rest in _fields(folder / f"index.{name}"):
            senses[lemma.replace("_", " ")] += [synsets[letter + offset] for offset in rest[-int(count) :]]
        for form, *roots in _fields(folder / f"{name}.exc"):
            for root in roots:
                exceptions[root, part].append(form)
    return WordNet(synsets, dict(senses), dict(exceptions))


def _fields(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8-sig") as lines:
        yield from (line.partition(" | ")[0].split() for line in lines if not line.startswith(" "))


def _synset(row: list[str], tagged: dict[tuple[str, str, str], int]) -> Synset:
    offset, topic, letter, size, *rest = row
    part, end = _LETTERS[letter], 2 * int(size, 16)
    lemmas = [re.sub(r"\([a-z]+\)$", "", lemma) for lemma in rest[:end:2]]
    counts = {lemma.replace("_", " "): tagged.get((lemma.lower(), part, offset), 0) for lemma in lemmas}
    pointers = [rest[at : at + 3] for at in range(end + 1, end + 1 + 4 * int(rest[end]), 4)]
    parents = [kind + target for symbol, target, kind in pointers if symbol in ("@", "@i")]
    is_instance = any(symbol == "@i" for symbol, _, _ in pointers)
    synset = Synset(letter.replace("s", "a") + offset, part, int(topic), counts, parents, is_instance)
    frames = rest[end + 2 + 4 * len(pointers) :]
    for frame, which in zip(frames[1::3], frames[2::3], strict=True):
        for lemma in lemmas if which == "00" else [lemmas[int(which, 16) - 1]]:
            synset.frames.setdefault(lemma.replace("_", " "), set()).add(int(frame))
    return synset


def read_lemminflect(path: Path) -> dict[tuple[str, str], list[str]]:
    """The spellings for each root and form, from infl_lu.csv.gz."""
    found: dict[tuple[str, str], list[str]] = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8-sig") as lines:
        for root, part, *columns in (line.strip().split(",") for line in lines):
            for form, column in zip(_LEMMINFLECT_FORMS.get(part, ()), columns, strict=False):
                found[root, form] += filter(None, column.split("/"))
    return dict(found)


def read_cmudict(path: Path) -> dict[str, bool]:
    """Whether the first pronunciation of each word starts with a vowel, from cmudict.dict."""
    return {word: first[-1].isdigit() for word, first, *_ in _fields(path) if word.isalpha()}


def count_lemmas(treebanks: Iterable[Path]) -> Counter[tuple[str, str]]:
    """Tokens by lemma and part of speech, in compressed CoNLL-U files; and graded adjectives by form, as `degree`."""
    counts: Counter[tuple[str, str]] = Counter()
    for path in treebanks:
        with lzma.open(path, "rt", encoding="utf-8-sig") as lines:
            for row in (line.split("\t") for line in lines if line[0].isdigit()):
                counts[row[2], _UD_TAGS.get(row[3], "other")] += 1
                if row[4] in ("JJR", "JJS"):
                    counts[row[1].lower(), "degree"] += 1
    return counts


def count_text(paths: Iterable[Path]) -> dict[str, Counter[str]]:
    """Words in compressed plain text: all of them under `word`, and those in each telling context."""
    counts: dict[str, Counter[str]] = {name: Counter() for name in ("word", *_CUES)}
    for path in paths:
        with lzma.open(path, "rt", encoding="utf-8-sig") as file:
            while text := "".join(file.readlines(4_000_000)):
                counts["word"].update(re.findall(r"[A-Za-z][A-Za-z-]*", text))
                for name, cue in _CUES.items():
                    counts[name].update(cue.findall(text))
    return counts
