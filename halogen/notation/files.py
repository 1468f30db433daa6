"""Reads files of inputs, in the form that their extension names."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from typing import NamedTuple, TextIO, TypeAlias

from halogen import limits
from halogen.errors import HalogenError
from halogen.notation import jsontext, splitter, text
from halogen.notation.splitter import Excerpt
from halogen.notation.structure import Input, Unreadable

FORMS = ("fv", "amr", "json", "jsonl", "conllu")
STANDARD_INPUT = "-"

_ALIASES = {"ndjson": "jsonl"}
_BLOCK = 1 << 16


class Unparsed(NamedTuple):
    """An input that has been cut out of its file. It is cheap to make and to send to another process."""

    excerpt: Excerpt
    is_json: bool
    amr: bool


Entry: TypeAlias = Unparsed | Input | Unreadable


def read_file(path: str | os.PathLike[str], amr: bool = False, form: str | None = None) -> Iterator[Input | Unreadable]:
    """The inputs of a file, or of standard input for "-", one at a time."""
    return map(parsed, split_file(path, amr, form))


def parsed(entry: Entry) -> Input | Unreadable:
    if not isinstance(entry, Unparsed):
        return entry
    read = jsontext.read_excerpt if entry.is_json else text.read_excerpt
    return read(entry.excerpt, entry.amr)


def split_file(path: str | os.PathLike[str], amr: bool = False, form: str | None = None) -> Iterator[Entry]:
    """Like `read_file`, but leaves the costly part to `parsed`."""
    name = os.fspath(path)
    extension = PurePath(name).suffix[1:].lower()
    form = form or _ALIASES.get(extension, extension)
    piped = name == STANDARD_INPUT
    try:
        # Bytes that are not UTF-8 are let through, so that they fail only the input that holds them.
        with open(
            sys.stdin.fileno() if piped else name, encoding="utf-8-sig", errors="surrogateescape", closefd=not piped
        ) as stream:
            yield from _split(stream, "<stdin>" if piped else name, form, amr or form == "amr")
    except OSError as error:
        raise HalogenError(f"{name}: {error.strerror or error}") from None


def _split(stream: TextIO, name: str, form: str, amr: bool) -> Iterator[Entry]:
    if form == "conllu":
        from halogen.notation.conllu import read_conllu

        yield from read_conllu(_lines(stream), name)
        return
    if form == "json":
        excerpts = jsontext.split_document(iter(partial(stream.read, _BLOCK), ""), name)
    elif form == "jsonl":
        excerpts = jsontext.split_lines(_lines(stream), name)
    else:
        excerpts = splitter.split(_lines(stream), name)
    for found in excerpts:
        yield found if isinstance(found, Unreadable) else Unparsed(found, form in ("json", "jsonl"), amr)


def _lines(stream: TextIO) -> Iterator[str]:
    """The lines of a stream. Of one that is past the limit, only enough is kept to show that it is."""
    while line := stream.readline(limits.INPUT_BYTES + 2):
        yield line
        while line and not line.endswith("\n") and len(line) > _BLOCK:
            line = stream.readline(limits.INPUT_BYTES + 2)
