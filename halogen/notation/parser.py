"""The Lark parser for one input in the text notation."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from halogen.errors import HalogenError, Place
from halogen.notation.refusals import place_in
from halogen.notation.structure import INSTANCE, Concept, Disjunction, Feature, Node, Value, Word

_ALIGNMENT = re.compile(r"(?<=.)~(?:[a-z]\.?)?\d+(?:,\d+)*$")
_ESCAPE = re.compile(r"\\([\\\"|])|\\u\{([0-9a-fA-F]{1,4})\}")
_NEXT_TOKEN = re.compile(r'"[^"\n]{0,30}"?|[^\s()]{1,30}|.')


def parse_value(text: str, start: Place) -> Value:
    """The node or disjunction that is written in `text`, which begins at `start` in its file."""
    parser = _parser().parse_interactive(text)
    # The parser is shared between threads, so the tokens carry their own places to the builder.
    try:
        for token in parser.iter_parse():
            if token.type in ("OPEN", "NAME", "SLASH"):
                line, column = token.line or 1, token.column or 1
                token.value = Place(start.file, start.line + line - 1, column + (start.column - 1) * (line == 1))
        value: Value = parser.feed_eof()
    except UnexpectedInput as error:
        raise _explained(error, parser.accepts(), text, start) from None
    return value


@cache
def _parser() -> Lark:
    grammar = files("halogen.notation").joinpath("notation.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", transformer=_Builder())


class _Builder(Transformer[Token, Value]):
    """Builds each part as the parser reduces it, so that depth costs no recursion."""

    def start(self, children: list[Value]) -> Value:
        return children[0]

    def node(self, children: list[Any]) -> Node:
        bracket, label, *features = children
        return Node(tuple(features), label and str(label), bracket.value)

    def feature(self, children: list[Any]) -> Feature:
        name, value = children
        return Feature(INSTANCE if name == "/" else _unaligned(name[1:]).lower(), value, name.value)

    def disjunction(self, children: list[Any]) -> Disjunction:
        return Disjunction(tuple(children[1:]))

    def word(self, children: list[Token]) -> Word:
        return Word(_unaligned(children[0].value), bare=True)

    def string(self, children: list[Token]) -> Word:
        return Word(_unescaped(children[0][1 : children[0].rindex('"')], '"'))

    def concept(self, children: list[Token]) -> Concept:
        return Concept(_unescaped(children[0][1:-1], "|"))


def _unaligned(text: str) -> str:
    return _ALIGNMENT.sub("", text) if "~" in text else text


def _unescaped(text: str, quote: str) -> str:
    """A backslash that starts no escape stands for itself."""

    def character(escape: re.Match[str]) -> str:
        meant = escape[1] or chr(int(escape[2], 16))
        known = meant in (quote, "\\") if escape[1] else not "\ud800" <= meant <= "\udfff"
        return meant if known else escape[0]

    return _ESCAPE.sub(character, text) if "\\" in text else text


def _explained(error: UnexpectedInput, accepted: set[str], text: str, start: Place) -> HalogenError:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return HalogenError("a closing bracket is missing from the input that starts here", start)
    offset = error.pos_in_stream or 0
    found = (_NEXT_TOKEN.match(text, offset) or [""])[0]
    if isinstance(error, UnexpectedCharacters) and found[:1] in ('"', "|"):
        message = f"the {found[0]} that opens here is not closed on its line"
    else:
        message = f"expected {_expectation(accepted, offset)}, found {found!r}"
    return HalogenError(message + _advice(found, offset), place_in(text, offset, start))


def _expectation(accepted: set[str], offset: int) -> str:
    if offset == 0:
        return "'(' to start an input"
    if "WORD" in accepted:
        return "a value or ')'" if "_CLOSE" in accepted else "a value"
    return "a :feature, '/' or ')'" if "NAME" in accepted else "the end of the input"


def _advice(found: str, offset: int) -> str:
    return "; JSON needs a .json or .jsonl file, or --from" if offset == 0 and found[:1] in ("{", "[") else ""
