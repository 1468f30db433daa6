"""Rebuild grammar/lexicon/derived from public data. grammar/lexicon/README.md gives the command."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import sources
from forms import Forms, root_rows
from words import with_degrees, with_plurals, word_rows

from halogen.lexicon import data, sounds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, required=True, help="the folder of WordNet 3.0's database files")
    parser.add_argument("--cmudict", type=Path, required=True, help="cmudict.dict")
    parser.add_argument("--lemminflect", type=Path, required=True, help="infl_lu.csv.gz")
    parser.add_argument("--treebanks", type=Path, nargs="+", required=True, help="English train splits, .conllu.xz")
    parser.add_argument("--text", type=Path, nargs="+", required=True, help="plain English text, .txt.xz")
    args = parser.parse_args()
    wordnet, text = sources.read_wordnet(args.wordnet), sources.count_text(args.text)

    # The tables hold only exceptions, so the lexicon is asked what it would say without them.
    write("forms.tsv", [])
    write("sounds.tsv", [])
    tagged = sources.count_lemmas(args.treebanks)
    words = list(word_rows(wordnet, tagged, text))
    write("words.tsv", words)
    forms = list(Forms(wordnet, sources.read_lemminflect(args.lemminflect), text).rows([row[0] for row in words]))
    write("forms.tsv", forms)
    write("roots.tsv", root_rows(forms))
    write("words.tsv", with_degrees(with_plurals(words, wordnet, text), tagged, text))
    write("sounds.tsv", sound_rows(sources.read_cmudict(args.cmudict), text))
    write_concepts(wordnet)


def write(name: str, rows: Iterable[list[str]]) -> None:
    """Replace a table in one step, and make the lexicon forget the old one."""
    path = Path(str(data.FOLDER)) / "derived" / name
    lines = sorted(("\t".join(row) + "\n").encode() for row in rows)
    draft = path.with_suffix(".new")
    draft.write_bytes(f"{data.FORMAT}\n".encode() + b"".join(lines))
    draft.replace(path)
    data.forget_tables()
    print(f"{name}: {len(lines):,} rows")


def sound_rows(pronounced: dict[str, bool], text: dict[str, Counter[str]]) -> Iterator[list[str]]:
    """Words from the pronouncing dictionary, and abbreviations by the article that they take in text."""
    vowels = dict(pronounced)
    for word in text["a"] | text["an"]:
        a, an = text["a"][word], text["an"][word]
        if len(word) > 1 and word[:2].isupper() and word[0] in "FHLMNRSUX" and max(a, an) >= max(3, 3 * min(a, an)):
            vowels[word] = an > a or not set(word) & set("AEIOU")  # "a NSW firm" is read as its full name
    for word, is_vowel in vowels.items():
        if len(word) > 1 and sounds.starts_with_vowel(word) != is_vowel:
            yield [word, "vowel" if is_vowel else "consonant"]


def write_concepts(wordnet: sources.WordNet) -> None:
    short = {key: f"{key[0]}{number}" for number, key in enumerate(wordnet.synsets)}
    write("senses.tsv", ([word, " ".join(short[s.key] for s in found)] for word, found in wordnet.senses.items()))
    write("synsets.tsv", (_synset_row(synset, short) for synset in wordnet.synsets.values()))


def _synset_row(synset: sources.Synset, short: dict[str, str]) -> list[str]:
    lemmas = ",".join(f"{lemma}:{count}" if count else lemma for lemma, count in synset.counts.items())
    return [short[synset.key], lemmas, " ".join(short[parent] for parent in synset.parents)]


if __name__ == "__main__":
    main()
