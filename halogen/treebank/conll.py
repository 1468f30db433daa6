"""Reads dependency treebanks in CoNLL-U or CoNLL-X."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from halogen.notation.conll_table import Sentence, read_sentences
from halogen.textfile import plain_name, read_lines
from halogen.treebank.entry import EntryOf

_SUFFIXES = (".conllu", ".conll", ".conllx")


Entry: TypeAlias = EntryOf[Sentence]


def is_conll(path: str | PathLike[str]) -> bool:
    """Whether the name is that of a dependency treebank."""
    return plain_name(path).endswith(_SUFFIXES)


def read_file(path: str | PathLike[str]) -> Iterator[Entry]:
    return read_trees(read_lines(path), str(path))


def read_trees(lines: Iterable[str], file: str = "<trees>") -> Iterator[Entry]:
    """One entry for each sentence, in order. A malformed one spoils only its own entry."""
    name = Path(file).name.partition(".")[0]
    for count, sentence in enumerate(read_sentences(lines, file), 1):
        yield Entry(
            sentence.comments.get("sent_id") or f"{name}.{count}",
            sentence.place,
            tuple(row.form for row in sentence.rows),
            None if sentence.error else sentence,
            sentence.error,
        )
