"""What rule files define besides rules: features, groups of features, word classes, tables and patterns."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import lru_cache

from halogen.errors import HalogenError, suggestion
from halogen.lexicon import classes as lexicon
from halogen.notation.schema import Declaration, Kind, Schema
from halogen.notation.structure import INSTANCE, WEIGHT
from halogen.phrase import CLASSES, CONJUNCT, HEAD, SITE, WORD, Phrase
from halogen.rules.syntax import Syntax

ID = "id"
"""On a node that is mentioned more than once, and on each of its other mentions: their common name."""
MENTION = "mention"
"""`+` on each of those other mentions."""
SAME_AS = "same-as"
"""In an input, makes a node with features of its own, such as an anchor, a mention of another."""
BINDS = "binds"
"""On the lowest node above all mentions of a name: that name."""
INVERSE = "inverse"
"""What `:r-of` holds, with a mention of its governor added as its `:r`."""
AMR = "amr"
"""`+` on every node of an AMR input."""
INTERPRETED = "interpreted"
"""`+` on a phrase whose daughters have been through the semantic rules."""
TOP = "top"
"""`+` on the input's outermost node."""
UNSAID = "none"
"""The value of a marker that says nothing."""

OPTIONS = ("plain", "permute", "asked")
_FLAGS = (
    "repeats", "permutes", "unordered", "prominent", "leading", "controls", "literal",
    "numbered", "invertible", "inherited", "spoken", "semantic", "internal",
)  # fmt: skip

_INTERNAL = frozenset({"internal"})
_BUILT_IN = (
    Declaration(WORD, "property", flags=_INTERNAL | {"spoken"}),
    Declaration(HEAD, "relation", flags=_INTERNAL),
    Declaration(CONJUNCT, "relation", flags=_INTERNAL | {"repeats"}),
    Declaration(INVERSE, "relation", flags=_INTERNAL | {"repeats", "unordered", "semantic"}),
    Declaration(SAME_AS, "relation"),
    Declaration(ID, "property", flags=_INTERNAL),
    Declaration(MENTION, "property", ("+",), _INTERNAL),
    Declaration(BINDS, "property", flags=_INTERNAL | {"repeats"}),
    Declaration(TOP, "property", ("+",), _INTERNAL),
    Declaration(AMR, "property", ("+",), _INTERNAL | {"inherited", "semantic"}),
    Declaration(INTERPRETED, "property", ("+",), _INTERNAL | {"semantic"}),
)


class Definitions:
    def __init__(self) -> None:
        self.schema = Schema({declaration.name: declaration for declaration in _BUILT_IN})
        self.groups: dict[str, list[str]] = defaultdict(list)
        self.words: dict[str, set[str]] = defaultdict(set)
        self.shapes: dict[str, list[re.Pattern[str]]] = defaultdict(list)
        self.tables: dict[str, dict[str, str]] = defaultdict(dict)
        self.patterns: dict[str, list[Syntax]] = defaultdict(list)
        self._classes_by_word: dict[str, set[str]] = defaultdict(set)
        self.classes = lru_cache(maxsize=50_000)(self._classes)

    def add(self, syntax: Syntax) -> None:
        """Take in one statement. A name that is defined again is extended."""
        if syntax[0] in ("pattern", "words", "shape", "table"):
            self._refuse_clash(syntax[0], syntax[1])
        match syntax:
            case ["declaration", [_, kind], [_, *names], flags, values]:
                for name in names:
                    self._declare(name, kind, flags[1:] if flags else [], values[1:] if values else [])
            case ["group", name, [_, *members]]:
                if name in self.schema.declarations:
                    raise HalogenError(f":{name} already means something else; choose another name")
                self.groups[name] += members
            case ["words", name, [_, *words]]:
                self.words[name].update(words)
                for word in words:
                    self._classes_by_word[word].add(name)
            case ["shape", name, expression]:
                try:
                    self.shapes[name].append(re.compile(expression))
                except (re.error, OverflowError) as error:
                    raise HalogenError(f"not a regular expression: {error}") from None
            case ["table", name, [_, *entries]]:
                self.tables[name].update({key: value for _, [_, *keys], value in entries for key in keys})
            case ["pattern", name, [_, *variants]]:
                self.patterns[name] += [conditions[1:] for conditions in variants]

    def _refuse_clash(self, kind: str, name: str) -> None:
        """`is` takes a class or a pattern, and `in` a list of words or a table, so these can't share a name."""
        rivals: dict[str, list[Container[str]]] = {
            "pattern": [self.words, self.shapes, lexicon.NAMES, OPTIONS],
            "words": [self.patterns, self.tables, OPTIONS],
            "shape": [self.patterns, OPTIONS],
            "table": [self.words],
        }
        if any(name in names for names in rivals[kind]):
            raise HalogenError(f"{name} already means something else; choose another name")

    def _declare(self, name: str, kind: Kind, flags: list[str], values: list[str]) -> None:
        for flag in flags:
            if flag not in _FLAGS:
                raise HalogenError(f"unknown flag {flag}{suggestion(flag, _FLAGS)}")
        declaration = Declaration(name, kind, tuple(value.lower() for value in values), frozenset(flags))
        earlier = self.schema.declarations.get(name)
        if earlier is None and name not in (CLASSES, SITE, INSTANCE, WEIGHT, *self.groups):
            self.schema.declarations[name] = declaration
        elif earlier is None or earlier.kind != kind or earlier.internal or not declaration.flags <= earlier.flags:
            raise HalogenError(f":{name} already means something else; choose another name")
        elif earlier.values:
            extended = tuple(dict.fromkeys(earlier.values + declaration.values))
            self.schema.declarations[name] = Declaration(name, kind, extended, earlier.flags)

    def declaration(self, name: str) -> Declaration:
        declarations = self.schema.declarations
        if name not in declarations:
            raise HalogenError(f":{name} is not declared{suggestion(name, declarations, ':')}")
        return declarations[name]

    def features(self, names: Iterable[str], within: tuple[str, ...] = ()) -> list[str]:
        """The features that these names of features and of groups stand for."""
        found = []
        for name in names:
            if name not in self.groups:
                found.append(self.declaration(name).name)
            elif name not in within:
                found += self.features(self.groups[name], (*within, name))
        return list(dict.fromkeys(found))

    def check_value(self, feature: str, value: str) -> str:
        """The value as phrases hold it, if the feature can have it."""
        declaration = self.declaration(feature)
        if declaration.kind != "property" or not declaration.values:
            return value
        if value.lower() not in declaration.values:
            raise HalogenError(f":{feature} can't be {value}{suggestion(value, declaration.values)}")
        return value.lower()

    def check_class(self, name: str) -> str:
        if name not in lexicon.NAMES and name not in self.words and name not in self.shapes:
            known = [*lexicon.NAMES, *self.words, *self.shapes, *self.patterns, *OPTIONS]
            raise HalogenError(f"{name} is no word class or pattern{suggestion(name, known)}")
        return name

    def _classes(self, word: str) -> frozenset[str]:
        shapes = [name for name, shapes in self.shapes.items() for shape in shapes if shape.fullmatch(word)]
        return lexicon.classes(word).union(self._classes_by_word.get(word, ()), shapes)

    def leaf(self, word: str) -> Phrase:
        return Phrase({WORD: word, CLASSES: self.classes(word)})
