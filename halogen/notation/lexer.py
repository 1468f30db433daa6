"""The tokens of the text notation."""

import re
from collections.abc import Iterator
from typing import Any

from halogen.errors import Place
from halogen.notation.structure import INSTANCE, Concept, Word

_LETTER = r'[^\s()";|/:]'
_END = r'(?![^\s()";|])'
_ALIGNMENT = r"~(?:[a-z]\.?)?\d+(?:,\d+)*"

# A label ends at a slash, as in (e/eat). A word may hold one, as in 1/2, and a lone colon is a word.
_WORD = rf"{_LETTER}++(?:/+{_LETTER}++|:{_LETTER}*+)*+|:{_END}"
_TOKEN = rf"""
    (?:\s++|;[^\n]*+)*+
    (?: (?P<OPEN>\()
      | (?P<_CLOSE>\))
      | (?P<NAME>/|:{_LETTER}+)
      | (?P<_OR>\*[oO][rR]\*{_END})
      | %s
      | (?P<STRING>"(?:[^"\\\n]|\\.)*+")(?:{_ALIGNMENT})?
      | (?P<CONCEPT>\|(?:[^|\\\n]|\\.)*+\|)
      | (?P<STRAY>.)
    )"""
_next_token = re.compile(_TOKEN % f"(?P<WORD>{_WORD})", re.VERBOSE).match
_first_token_of_node = re.compile(_TOKEN % f"(?P<LABEL>{_LETTER}+)", re.VERBOSE).match

_FINAL_ALIGNMENT = re.compile(rf"(?<=.){_ALIGNMENT}$")
_ESCAPE = re.compile(r"\\([\\\"|])|\\u\{([0-9a-fA-F]{1,4})\}")


def tokens(text: str, start: Place) -> Iterator[tuple[str, Any, int]]:
    """The terminal, the meaning and the offset of each token. A character that starts none is a STRAY."""
    file, line, margin = start.file, start.line, -start.column
    counted = 0
    found = _next_token(text)
    while found:
        kind = found.lastgroup or ""
        offset, written = found.start(kind), found[kind]
        if kind == "WORD":
            yield "ATOM", Word(_unaligned(written), bare=True), offset
        elif kind in ("OPEN", "NAME"):
            if breaks := text.count("\n", counted, offset):
                line, margin = line + breaks, text.rindex("\n", counted, offset)
            counted = offset
            place = Place(file, line, offset - margin)
            yield kind, place if kind == "OPEN" else (_unaligned(written[1:]).lower() or INSTANCE, place), offset
        elif kind == "STRING":
            yield "ATOM", Word(_unquoted(written)), offset
        elif kind == "CONCEPT":
            yield "ATOM", Concept(_unquoted(written)), offset
        else:
            yield kind, written, offset
        found = (_first_token_of_node if kind == "OPEN" else _next_token)(text, found.end())


def _unaligned(text: str) -> str:
    """Without the mark, such as ~e.3, that aligns an AMR with its sentence."""
    return _FINAL_ALIGNMENT.sub("", text) if "~" in text else text


def _unquoted(written: str) -> str:
    """A backslash that starts no escape stands for itself."""
    quote, text = written[0], written[1:-1]

    def character(escape: re.Match[str]) -> str:
        meant = escape[1] or chr(int(escape[2], 16))
        known = meant in (quote, "\\") if escape[1] else not "\ud800" <= meant <= "\udfff"
        return meant if known else escape[0]

    return _ESCAPE.sub(character, text) if "\\" in text else text
