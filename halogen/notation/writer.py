"""Writes a structure in the text notation, so that it parses back to an equal one."""

import re

from halogen.errors import HalogenError
from halogen.notation.structure import INSTANCE, Concept, Disjunction, Input, Node, Reference, Value, Word, labels_in

_WIDTH = 110
_INDENT = "  "
_SYMBOL = re.compile(r'(?!#|\*[oO][rR]\*$)[^\s()";|/:~\ufeff]+')
_BARE_WORD = re.compile(r'(?!#|\*[oO][rR]\*$)[^\s()";|/:~\ufeff]+(?:[/:][^\s()";|/:~]+)*')
_CONTROL = re.compile(r"[\x00-\x1f\x7f\x85\u2028\u2029]")


def write(source: Value | Input) -> str:
    """The text of a value, or of an input after its metadata. Only the first bracket is in column 1."""
    root = source.root if isinstance(source, Input) else source
    metadata = source.metadata if isinstance(source, Input) else ()
    header = [" ".join(["# ::" + key, *value.split()]) for key, value in metadata]
    return "\n".join([*header, _Writer(set(labels_in(root))).value(root, 1)])


class _Writer:
    def __init__(self, labels: set[str]) -> None:
        self.labels = labels

    def value(self, value: Value, depth: int) -> str:
        match value:
            case Word():
                return value.text if self._may_be_bare(value) else _quoted(value.text, '"')
            case Concept():
                return _quoted(value.name, "|")
            case Reference():
                return _symbol(value.label, "label")
            case Disjunction():
                return _bracketed(["*OR*"], [self.value(option, depth + 1) for option in value.options], depth)
        return self._node(value, depth)

    def _node(self, node: Node, depth: int) -> str:
        opening = [] if node.label is None else [_symbol(node.label, "label")]
        items = []
        for feature in node.features:
            name = "/" if feature.name == INSTANCE else ":" + _symbol(feature.name, "feature")
            items.append(f"{name} {self.value(feature.value, depth + 1)}")
        return _bracketed(opening + items[:1], items[1:], depth)

    def _may_be_bare(self, word: Word) -> bool:
        """Quotes keep a word from being taken for a reference or, if it has capitals, for a keyword."""
        if not _BARE_WORD.fullmatch(word.text):
            return False
        return word.bare or (word.text not in self.labels and word.text == word.text.lower())


def _bracketed(opening: list[str], items: list[str], depth: int) -> str:
    """Items share a line while they fit, but one that takes several lines has them to itself."""
    indent = _INDENT * min(depth, _WIDTH // 4)
    lines = [" ".join(opening)]
    for item in items:
        if "\n" in item or "\n" in lines[-1] or len(indent) + len(lines[-1]) + len(item) >= _WIDTH:
            lines.append(item)
        else:
            lines[-1] += " " + item
    return "(" + f"\n{indent}".join(lines) + ")"


def _quoted(text: str, quote: str) -> str:
    escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    return quote + _CONTROL.sub(lambda found: f"\\u{{{ord(found[0]):x}}}", escaped) + quote


def _symbol(text: str, what: str) -> str:
    if not _SYMBOL.fullmatch(text):
        raise HalogenError(f"the {what} {text!r} can't be written in the text notation")
    return text
