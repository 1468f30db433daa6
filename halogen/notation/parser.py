"""The Lark parser for one input in the text notation."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedToken

from halogen.errors import HalogenError, Place
from halogen.notation.lexer import tokens
from halogen.notation.refusals import place_in
from halogen.notation.structure import Disjunction, Feature, Node, Value

_QUOTED_IN_ERROR = re.compile(r'"[^"\n]{0,30}"?|[^\s()]{1,30}|.')


def parse_value(text: str, start: Place) -> Value:
    """The node or disjunction that is written in `text`, which begins at `start` in its file."""
    parser: Any = _parser().parse_interactive("")
    for terminal, meaning, offset in tokens(text, start):
        token = Token(terminal, "")
        token.value = meaning
        try:
            parser.feed_token(token)
        except UnexpectedToken:
            raise HalogenError(_explanation(terminal, parser, text, offset), place_in(text, offset, start)) from None
    try:
        value: Value = parser.feed_eof()
    except UnexpectedToken:
        raise HalogenError("a closing bracket is missing from the input that starts here", start) from None
    return value


@cache
def _parser() -> Lark:
    grammar = files("halogen.notation").joinpath("notation.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", transformer=_Builder())


class _Builder(Transformer[Token, Value]):
    """Builds each part as the parser reduces it, so that depth costs no recursion."""

    def start(self, children: list[Value]) -> Value:
        return children[0]

    def node(self, children: list[Any]) -> Node:
        bracket, label, *features = children
        return Node(tuple(features), None if label is None else label.value, bracket.value)

    def feature(self, children: list[Any]) -> Feature:
        name, place = children[0].value
        return Feature(name, _value(children[1]), place)

    def disjunction(self, children: list[Any]) -> Disjunction:
        return Disjunction(tuple(map(_value, children[1:])))


def _value(child: Any) -> Any:
    return child.value if isinstance(child, Token) else child


def _explanation(terminal: str, parser: Any, text: str, offset: int) -> str:
    found = (_QUOTED_IN_ERROR.match(text, offset) or [""])[0]
    if terminal == "STRAY" and found[0] in '"|':
        return f"the {found[0]} that opens here is not closed on its line"
    if offset == 0:
        advice = "; JSON needs a .json or .jsonl file, or --from" if found[:1] in ("{", "[") else ""
        return f"expected '(' to start an input, found {found!r}{advice}"
    accepted = parser.accepts()
    if "ATOM" in accepted:
        expected = "a value or ')'" if "_CLOSE" in accepted else "a value"
    else:
        expected = "a :feature, '/' or ')'" if "NAME" in accepted else "the end of the input"
    return f"expected {expected}, found {found!r}"
