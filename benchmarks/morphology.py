"""Check inflection against the lemma and form pairs of English CoNLL-U treebanks. docs/lexicon.md has the figures.

Usage: python benchmarks/morphology.py [--errors] TREEBANK.conllu[.xz]...
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from halogen.lexicon.inflection import inflect
from halogen.lexicon.roots import root
from halogen.textfile import read_lines

FORMS = {
    "NNS": "plural",
    "NNPS": "name-plural",
    "VBZ": "third-singular",
    "VBD": "past",
    "VBN": "past-participle",
    "VBG": "present-participle",
    "JJR": "comparative",
    "RBR": "comparative",
    "JJS": "superlative",
    "RBS": "superlative",
}


class Token(NamedTuple):
    word: str
    lemma: str
    form: str
    exclusion: str | None


def read_tokens(path: Path) -> Iterator[Token]:
    """The inflected tokens, in small letters; a name's form and lemma both start with a capital."""
    for row in (line.split("\t") for line in read_lines(path)):
        if row[0].isdigit() and row[4] in FORMS:
            word, lemma = (text.capitalize() if row[4] == "NNPS" else text.lower() for text in row[1:3])
            yield Token(word, lemma, FORMS[row[4]], exclusion(word, lemma, row[4], row[5]))


def exclusion(word: str, lemma: str, tag: str, features: str) -> str | None:
    if any(mark in features for mark in ("Typo=Yes", "Abbr=Yes", "Style=")):
        return "marked as a typo, an abbreviation or non-standard"
    if lemma == "be" and tag in ("VBZ", "VBD"):
        return "finite be"
    if lemma == "have" and word[0] in "'\N{RIGHT SINGLE QUOTATION MARK}":
        return "contracted have"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", type=Path, nargs="+")
    parser.add_argument("--errors", action="store_true", help="list the pairs that fail, commonest first")
    args = parser.parse_args()
    tokens = [token for path in args.treebanks for token in read_tokens(path)]
    for reason, count in Counter(token.exclusion for token in tokens if token.exclusion).most_common():
        print(f"excluded, {reason}: {count:,}")
    kept = [token for token in tokens if not token.exclusion]
    print(f"checked: {len(kept):,} tokens, {len(set(kept)):,} distinct pairs")
    measures: dict[str, Callable[[str, str, str], bool]] = {
        "the form is one of the spellings": lambda word, lemma, form: word in inflect(lemma, form),
        "the form is the first spelling": lambda word, lemma, form: (word,) == inflect(lemma, form)[:1],
        "the root found is the lemma": lambda word, lemma, form: root(word, form) == lemma,
    }
    for name, holds in measures.items():
        wrong = Counter(token[:3] for token in kept if not holds(*token[:3]))
        print(f"{name}: {1 - wrong.total() / max(1, len(kept)):.2%} ({wrong.total():,} wrong)")
        for (word, lemma, form), count in wrong.most_common() if args.errors else ():
            print(f"  {count} {form}: {lemma} > {word}; gives {'/'.join(inflect(lemma, form))} < {root(word, form)}")


if __name__ == "__main__":
    main()
