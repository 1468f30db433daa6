"""Reading a rule file into statements: nested lists, each headed by the name of its construct in syntax.lark."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from halogen import limits
from halogen.errors import HalogenError, Place

if TYPE_CHECKING:
    from lark import Lark

Syntax: TypeAlias = list[Any]

_ESCAPE = re.compile(r'\\(["\\])')
_TERMINALS = {
    "FEATURE": "a :feature",
    "FUNCTION": "a function",
    "INPUT": "an input in backquotes",
    "NAME": "a word",
    "PATH": "a @path",
    "STRING": "a quoted string",
    "VARIABLE": "a ?variable",
    "$END": "the end of the file",
}


class Statement(NamedTuple):
    syntax: Syntax
    place: Place


def parse(text: str, file: str) -> list[Statement]:
    from lark import UnexpectedInput  # Lark is slow to import, and the built-in rules usually come from the cache.

    try:
        tree: Any = _parser().parse(text)
    except UnexpectedInput as error:
        raise HalogenError(_complaint(error), Place(file, max(error.line, 1), max(error.column, 1))) from None
    statements = []
    for child in tree.children:
        place = Place(file, child.meta.line, child.meta.column)
        statements.append(Statement(_plain(child, place, 0), place))
    return statements


def parts(syntax: Any) -> Iterator[Syntax]:
    """A construct and all those inside it."""
    if isinstance(syntax, list):
        yield syntax
        for part in syntax:
            yield from parts(part)


@cache
def _parser() -> "Lark":
    from lark import Lark

    grammar = files("halogen.rules").joinpath("syntax.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", propagate_positions=True)


def _plain(tree: Any, place: Place, depth: int) -> Any:
    if tree is None:
        return None
    if isinstance(tree, str):
        return _token(tree)
    if depth > limits.DEPTH:
        raise HalogenError(f"the rule's nesting exceeds the limit of {limits.DEPTH}", place)
    children = [_plain(child, place, depth + 1) for child in tree.children]
    if tree.data == "edits" and children[0][0] == "edits":  # The list is left-recursive, to stay LALR(1).
        return [*children[0], children[1]]
    return [str(tree.data), *children]


def _token(token: Any) -> str:
    match token.type:
        case "STRING":
            return _ESCAPE.sub(r"\1", token[1:-1])
        case "INPUT":
            return str(token[1:-1])
        case "FEATURE":
            return str(token[1:].lower())
        case "FUNCTION":
            return str(token[:-1])
    return str(token)


def _complaint(error: Any) -> str:
    if not hasattr(error, "token"):
        return f"unexpected {error.char!r}"
    found = "end of file" if error.token.type == "$END" else repr(str(error.token))
    expected = {
        _TERMINALS.get(name) or repr(_parser().get_terminal(name).pattern.value)
        for name in error.accepts or error.expected
    }
    return f"unexpected {found}; expected {', '.join(sorted(expected))}"
