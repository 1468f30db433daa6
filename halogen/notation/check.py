"""Checks an input against the declared features, and brings it to the form that the rules expect."""

import math
from functools import partial

from halogen.errors import HalogenError, Place, suggestion
from halogen.notation.mapping import FALSE, TRUE
from halogen.notation.references import link, may_refer
from halogen.notation.refusals import KeyPathError, located
from halogen.notation.schema import Declaration, Schema
from halogen.notation.structure import (
    FILLER,
    INSTANCE,
    TEMPLATE,
    WEIGHT,
    Concept,
    Disjunction,
    Feature,
    Input,
    Node,
    Reference,
    Value,
    Word,
)
from halogen.notation.templates import expand_templates

_HEAD = Declaration(INSTANCE, "relation", flags=frozenset({"repeats", "literal"}))
_BUILT_IN = {INSTANCE: _HEAD, WEIGHT: Declaration(WEIGHT, "property")}
_LONGEST_QUOTED = 60
_AMR_PREFIX = "amr-"
"""Begins the name of a relation that stands in for a feature which AMR uses in another way."""


def check(source: Input, schema: Schema) -> Input:
    """The same input with its templates filled, its references found and its keywords in lower case."""
    try:
        checker = _Checker(schema, source.amr)
        root = checker.phrase(source.root, _HEAD, source.place)
        if checker.has_template:
            checker = _Checker(schema, source.amr)
            root = checker.phrase(expand_templates(root, partial(may_refer, schema)), _HEAD, source.place)
        if checker.has_reference or not checker.bare_words.isdisjoint(checker.labels):
            root = link(root, checker.labels, partial(may_refer, schema))
    except HalogenError as error:
        raise located(error, source.place) from None
    return source if root is source.root else Input(root, source.metadata, source.place, source.amr)


class _Checker:
    """One pass over an input. It keeps each part that needs no change, and notes whether other passes are due."""

    __slots__ = ("amr", "bare_words", "has_reference", "has_template", "labels", "schema")

    def __init__(self, schema: Schema, amr: bool) -> None:
        self.schema = schema
        self.amr = amr
        self.labels: list[str] = []
        self.bare_words: set[str] = set()
        self.has_reference = self.has_template = False

    def phrase(self, value: Value, declaration: Declaration, place: Place | None) -> Value:
        """The value of a relation or a marker."""
        if isinstance(value, Word):
            return self._word(value, declaration, place)
        if isinstance(value, Node):
            return self._node(value)
        if isinstance(value, Disjunction):
            return Disjunction(tuple([self.phrase(option, declaration, place) for option in value.options]))
        if isinstance(value, Concept):
            if not value.name.strip():
                raise HalogenError("the concept is empty", place)
        elif declaration.takes_references:
            self.has_reference = True
        else:
            raise HalogenError(f":{declaration.name} can't hold a reference", place)
        return value

    def _word(self, word: Word, declaration: Declaration, place: Place | None) -> Word:
        text = word.text
        if not text or text.isspace():
            raise HalogenError(f":{declaration.name} has an empty word", place)
        if (word is TRUE or word is FALSE) and text not in declaration.values:
            raise HalogenError(f":{declaration.name} needs a word, not true or false", place)
        if declaration.kind == "relation":
            if word.bare:
                self.bare_words.add(text)
        elif text not in declaration.values and (word.bare or not place) and text.lower() in declaration.values:
            return Word(text.lower(), word.bare)
        return word

    def _node(self, node: Node) -> Node:
        if node.label is not None:
            self.labels.append(node.label)
        features = node.features
        if not features or (len(features) == 1 and features[0].name == WEIGHT):
            raise HalogenError("the node is empty", node.place)
        changed: list[Feature] | None = None
        seen = set()
        for index, feature in enumerate(features):
            name = feature.name
            declaration = _BUILT_IN.get(name) or self.schema.find(name)
            if declaration is None:
                if name not in (TEMPLATE, FILLER):
                    raise _unknown(feature, self.schema)
                self.has_template = True
                continue
            as_amr = self.amr or (declaration.kind == "property" and type(feature.value) is Node)
            if as_amr and (other := self.schema.find(_AMR_PREFIX + name)):
                name, declaration = other.name, other
            if name in seen and not declaration.repeats:
                raise HalogenError(f":{name} is repeated, but a node may have only one", feature.place)
            seen.add(name)
            try:
                if declaration.kind == "property":
                    value = _property(feature.value, declaration, feature.place)
                else:
                    value = self.phrase(feature.value, declaration, feature.place)
            except HalogenError as error:
                raise KeyPathError.under(name, error) from None
            if value is not feature.value or name is not feature.name:
                changed = changed or list(features)
                changed[index] = Feature(name, value, feature.place)
        return Node(tuple(changed), node.label, node.place) if changed else node


def _property(value: Value, declaration: Declaration, place: Place | None) -> Value:
    name, allowed = declaration.name, declaration.values
    if isinstance(value, Word) and value.text in allowed:
        return value
    if name == WEIGHT:
        return _weight(value, place)
    if isinstance(value, Disjunction):
        return Disjunction(tuple([_property(option, declaration, place) for option in value.options]))
    if not isinstance(value, Word):
        kind = {Node: "a node", Concept: "a concept", Reference: "a reference"}[type(value)]
        raise HalogenError(f":{name} needs a word, not {kind}", place)
    if not value.text.strip():
        raise HalogenError(f":{name} has an empty word", place)
    if not allowed:
        return value
    text = value.text.lower()
    if text not in allowed:
        advice = suggestion(text[:_LONGEST_QUOTED], allowed) or f"; its values are {', '.join(allowed)}"
        raise HalogenError(f":{name} can't be {value.text[:_LONGEST_QUOTED]!r}{advice}", place)
    return Word(text, value.bare)


def _weight(value: Value, place: Place | None) -> Value:
    try:
        if isinstance(value, Word) and 0 < float(value.text) < math.inf:
            return value
    except ValueError:
        pass
    raise HalogenError(f":{WEIGHT} needs a number above 0", place)


def _unknown(feature: Feature, schema: Schema) -> HalogenError:
    name = feature.name[:_LONGEST_QUOTED]
    advice = suggestion(name, [*schema.names(), *_BUILT_IN, TEMPLATE, FILLER], ":")
    return HalogenError(f"unknown feature :{name}{advice}", feature.place)
