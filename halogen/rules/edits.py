"""The `then` part of a rule, compiled: edits, which change a fresh copy of a phrase, and the values that they use."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from halogen.errors import HalogenError, suggestion
from halogen.phrase import CLASSES, HEAD, SITE, WORD, Fork, Phrase, values_of
from halogen.rules.definitions import Definitions
from halogen.rules.functions import FUNCTIONS, text_of
from halogen.rules.syntax import Syntax

Bindings = dict[str, Any]
"""A rule's variables, and under the three names below what every rule may use."""
MATCHED = "@"
REST = "rest"
WARNINGS = "warnings"
SOURCE = " source"
"""After a variable's name: the feature that its value was taken from."""

Edit = Callable[[Phrase, Bindings], None]
Getter = Callable[[Bindings], Any]
Setter = Callable[[Phrase, Any], None]


class Inconsistent(Exception):
    """An edit would give a feature two values, or an impossible one. That outcome of the rule is dropped."""


def without(phrase: Phrase, names: Iterable[str]) -> Phrase:
    copy = Phrase(phrase)
    for name in names:
        copy.pop(name, None)
    return copy


def with_options(fork: Fork, options: Iterable[Any]) -> Fork:
    return replace(fork, options=tuple(options))


class EditCompiler:
    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self._setters: dict[str, Setter] = {}

    def edits(self, syntax: Syntax) -> Edit:
        edits = [self._edit(edit) for edit in syntax[1:]]
        if len(edits) == 1:
            return edits[0]

        def in_turn(phrase: Phrase, bindings: Bindings) -> None:
            for edit in edits:
                edit(phrase, bindings)

        return in_turn

    def _edit(self, syntax: Syntax) -> Edit:
        match syntax:
            case ["set" | "default" | "prepend" as manner, feature, value]:
                return self._assignment(manner, feature, value)
            case ["instance", value]:
                get, set_word, set_head = self.value(value), self.setter(WORD), self.setter(HEAD)
                return lambda phrase, bindings: _set_instance(phrase, get(bindings), set_word, set_head)
            case ["remove", [_, *names]]:
                features = self._definitions.features(names)
                return _removal([*features, CLASSES] if WORD in features else features)
            case ["change", name, edits]:
                return _change(self._definitions.features([name]), self._editor(edits))
            case ["merge" | "merge_defaults" as manner, variable]:
                return self._merge(variable, manner == "merge_defaults")
            case ["warn", message]:
                return lambda phrase, bindings: bindings[WARNINGS].append((message, phrase))
        return lambda phrase, bindings: None

    def _assignment(self, manner: str, feature: str, value: Syntax) -> Edit:
        get, put = self.value(value), self.setter(feature)
        declaration = self._definitions.declaration(feature)
        if value[0] == "literal":
            constant = self._definitions.check_value(feature, value[1])
            if declaration.kind != "relation" and not declaration.repeats and feature != WORD:
                return _constant(feature, constant, manner == "default")

        def assign(phrase: Phrase, bindings: Bindings) -> None:
            if (value := get(bindings)) is not None:
                put(phrase, value)

        def assign_default(phrase: Phrase, bindings: Bindings) -> None:
            if feature not in phrase and (value := get(bindings)) is not None:
                put(phrase, value)

        def prepend(phrase: Phrase, bindings: Bindings) -> None:
            later = phrase.pop(feature, None)
            put(phrase, get(bindings))
            put(phrase, later)

        return {"set": assign, "default": assign_default, "prepend": prepend}[manner]

    def _merge(self, variable: str, as_defaults: bool) -> Edit:
        def merge(phrase: Phrase, bindings: Bindings) -> None:
            for source in values_of(bindings.get(variable)):
                if type(source) is not Phrase:
                    raise Inconsistent
                for name, value in source.items():
                    if name not in (CLASSES, SITE) and not (as_defaults and name in phrase):
                        self.setter(name)(phrase, value)

        return merge

    def setter(self, feature: str) -> Setter:
        """Adds a value to a phrase, in the form that the feature holds. Nothing, or an empty list, adds nothing."""
        if feature in self._setters:
            return self._setters[feature]
        declaration = self._definitions.declaration(feature)
        convert, classes = self._converter(feature), self._definitions.classes

        def append(phrase: Phrase, value: Any) -> None:
            if values := values_of(value):
                phrase[feature] = phrase.get(feature, ()) + tuple([convert(each) for each in values])

        def assign(phrase: Phrase, value: Any) -> None:
            for each in values_of(value):
                each = convert(each)
                if phrase.setdefault(feature, each) != each:
                    raise Inconsistent
                if feature == WORD:
                    phrase[CLASSES] = classes(each)

        return self._setters.setdefault(feature, append if declaration.repeats else assign)

    def _converter(self, feature: str) -> Callable[[Any], Any]:
        declaration, leaf = self._definitions.declaration(feature), self._definitions.leaf

        def as_property(value: Any) -> str:
            word = text_of(value)
            if not word or (declaration.values and (word := word.lower()) not in declaration.values):
                raise Inconsistent
            return word

        def as_marker(value: Any) -> Any:
            return value[WORD] if type(value) is Phrase and value.keys() - {SITE} == {WORD, CLASSES} else value

        def as_relation(value: Any) -> Any:
            return leaf(value) if type(value) is str else value

        return {"property": as_property, "marker": as_marker, "relation": as_relation}[declaration.kind]

    def value(self, syntax: Syntax) -> Getter:
        match syntax:
            case ["literal", text]:
                return lambda bindings: text
            case ["variable", name]:
                return lambda bindings: bindings.get(name)
            case ["call", "feature", ["variable", name]]:
                return lambda bindings: bindings.get(name + SOURCE)
            case ["rest"]:
                return lambda bindings: bindings[REST]
            case ["taken", name]:
                return self._path(f"{MATCHED}{name}")
            case ["path", path]:
                return self._path(path)
            case ["new", edits]:
                edited = self._editor(edits)
                return lambda bindings: edited(Phrase(), bindings)
            case ["edited", base, edits]:
                get, edited = self.value(base), self._editor(edits)
                return lambda bindings: edited(get(bindings), bindings)
        return self.call(syntax, strict=False)

    def _path(self, path: str) -> Getter:
        start, *steps = path.replace(MATCHED, f"{MATCHED}.").split(".")
        for step in steps:
            self._definitions.declaration(step)
        if start == MATCHED and len(steps) == 1:
            feature = steps[0]
            return lambda bindings: bindings[MATCHED].get(feature)

        def follow(bindings: Bindings) -> Any:
            value = bindings.get(start)
            for step in steps:
                if value is None:
                    break
                while type(value) in (tuple, Fork) and value:
                    value = value[0] if type(value) is tuple else value.options[0]
                value = value.get(step) if type(value) is Phrase else None
            return value

        return follow

    def _editor(self, edits: Syntax) -> Callable[[Any, Bindings], Any]:
        """Makes an edited copy of a phrase, of each phrase in a list, or of each option of a fork that allows it."""
        edit, leaf = self.edits(edits), self._definitions.leaf

        def edited(value: Any, bindings: Bindings) -> Any:
            if type(value) is Phrase or type(value) is str:
                copy = leaf(value) if isinstance(value, str) else Phrase(value)
                edit(copy, bindings)
                return copy
            if type(value) is tuple:
                return tuple([edited(each, bindings) for each in value])
            if type(value) is not Fork:
                return value
            return surviving(value, attempts(value, edited, bindings))

        return edited

    def call(self, syntax: Syntax, strict: bool) -> Getter:
        """A table gives back a word that it doesn't list, unless `strict`."""
        _, name, *arguments = syntax
        getters = [self.value(argument) for argument in arguments]
        tables = self._definitions.tables
        if name not in tables and name not in FUNCTIONS:
            raise HalogenError(f"{name} is no table or function{suggestion(name, [*tables, *FUNCTIONS])}")
        function, count = (_lookup(tables[name], strict), 1) if name in tables else FUNCTIONS[name]
        if count not in (None, len(getters)):
            raise HalogenError(f"{name} takes {count} argument(s), not {len(getters)}")
        if count == 1:
            get = getters[0]
            return lambda bindings: function(get(bindings))
        return lambda bindings: function(*[get(bindings) for get in getters])


def attempts(fork: Fork, change: Callable[[Any, Any], Any], context: Any) -> list[Any]:
    """What `change(option, context)` makes of each option, with None for one that it makes inconsistent."""
    options = []
    for option in fork.options:
        try:
            options.append(change(option, context))
        except Inconsistent:
            options.append(None)
    return options


def surviving(fork: Fork, options: list[Any]) -> Fork:
    """The fork with these options in place of its own, less those that are None."""
    kept = [position for position, option in enumerate(options) if option is not None]
    if not kept:
        raise Inconsistent
    return Fork(
        tuple([options[position] for position in kept]),
        tuple([fork.priors[position] for position in kept]),
        fork.decision,
        tuple([fork.outcomes[position] for position in kept]) if fork.decision else (),
        fork.first_only,
    )


def _lookup(table: dict[str, str], strict: bool) -> Callable[[Any], Any]:
    def look_up(value: Any) -> Any:
        if value is None:
            return None
        if type(value) is tuple:
            return tuple([look_up(each) for each in value])
        return table.get(text_of(value) or "", None if strict else value)

    return look_up


def _constant(feature: str, value: str, as_default: bool) -> Edit:
    def assign(phrase: Phrase, bindings: Bindings) -> None:
        if phrase.setdefault(feature, value) != value and not as_default:
            raise Inconsistent

    return assign


def _set_instance(phrase: Phrase, value: Any, set_word: Setter, set_head: Setter) -> None:
    for name in (WORD, CLASSES, HEAD):
        phrase.pop(name, None)
    for each in values_of(value):
        (set_word if type(each) is str else set_head)(phrase, each)


def _removal(features: list[str]) -> Edit:
    def remove(phrase: Phrase, bindings: Bindings) -> None:
        for feature in features:
            if feature in phrase:
                del phrase[feature]

    return remove


def _change(features: list[str], edited: Callable[[Any, Bindings], Any]) -> Edit:
    def change(phrase: Phrase, bindings: Bindings) -> None:
        for feature in features:
            if feature in phrase:
                phrase[feature] = edited(phrase[feature], bindings)

    return change
