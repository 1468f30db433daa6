"""The `if` part of a rule, compiled: guards for the index, and tests for what the index can't see."""

from collections.abc import Callable
from typing import Any

from halogen.errors import HalogenError, suggestion
from halogen.phrase import CLASSES, WORD, Fork, Phrase, values_of
from halogen.rules.definitions import OPTIONS, Definitions
from halogen.rules.edits import SOURCE, Bindings, EditCompiler, surviving, without
from halogen.rules.index import OPTION, Guard, Trigger
from halogen.rules.syntax import Syntax

Test = Callable[[Any, Bindings], Any]
"""Gives the value without what the test's variables took from it, or None if the test fails."""


class Undecided(Exception):
    """A test holds for some options of a fork, so the phrase that holds the fork has to be split."""

    def __init__(self, fork: Fork, parts: Fork) -> None:
        self.fork = fork
        self.parts = parts


class ConditionCompiler:
    def __init__(self, definitions: Definitions, edits: EditCompiler) -> None:
        self._definitions = definitions
        self._edits = edits
        self._patterns: dict[str, list[Test]] = {}

    def compile(self, conditions: list[Syntax]) -> tuple[list[Guard], Test | None]:
        guards, remaining = [], []
        taken: set[str] = set()
        for condition in self._inlined(conditions, ()):
            guard = self._guard(condition, ())
            # The index sees the whole phrase, but a condition sees only what earlier variables have left.
            if guard and not (taken and any(trigger.feature in taken for trigger in guard.triggers)):
                guards.append(guard)
                continue
            remaining.append(condition)
            if needed := self._needed(condition):
                guards.append(needed)
                if condition[2]:
                    taken.update(trigger.feature for trigger in needed.triggers)
        return guards, self._all(remaining) if remaining else None

    def variables(self, syntax: Any, seen: set[str]) -> set[str]:
        """The variables that conditions bind, also through the patterns that they name."""
        match syntax:
            case ["is", [_, *names]]:
                fresh = [name for name in names if name in self._definitions.patterns and name not in seen]
                seen.update(fresh)
                return self.variables([self._definitions.patterns[name] for name in fresh], seen)
            case ["take", str(variable), _]:
                return {variable}
            case ["present" | "last", _, str(variable), test]:
                return {variable.rstrip("*+")} | self.variables(test, seen)
            case list():
                return {variable for part in syntax for variable in self.variables(part, seen)}
        return set()

    def _inlined(self, conditions: list[Syntax], within: tuple[str, ...]) -> list[Syntax]:
        """The conditions, with those of each pattern that has one variant in place of its name."""
        inlined = []
        for condition in conditions:
            match condition:
                case ["is", [_, name]] if len(self._definitions.patterns.get(name, ())) == 1 and name not in within:
                    inlined += self._inlined(self._definitions.patterns[name][0], (*within, name))
                case _:
                    inlined.append(condition)
        return inlined

    def _guard(self, condition: Syntax, within: tuple[str, ...]) -> Guard | None:
        """The condition as a guard, if it looks at nothing but the phrase's own features and classes."""
        match condition:
            case ["present", [_, *names], None, test] | ["absent", [_, *names], test]:
                triggers = self._feature_triggers(self._definitions.features(names), test)
            case ["is" | "not", [_, *names]]:
                parts = [self._name_triggers(name, within) for name in names]
                triggers = None if None in parts else [trigger for part in parts for trigger in part or ()]
            case ["defaulted", feature]:
                return Guard((Trigger(OPTION, f":{self._definitions.declaration(feature).name}"),))
            case _:
                return None
        return None if triggers is None else Guard(tuple(triggers), condition[0] in ("present", "is"))

    def _feature_triggers(self, features: list[str], test: Syntax | None) -> list[Trigger] | None:
        if test is None:
            return [Trigger(feature) for feature in features]
        declarations = map(self._definitions.declaration, features)
        if test[0] not in ("atoms", "among") or any(each.kind == "relation" or each.repeats for each in declarations):
            return None
        return [Trigger(feature, word) for feature in features for word in self._words(feature, test)]

    def _name_triggers(self, name: str, within: tuple[str, ...]) -> list[Trigger] | None:
        if name in OPTIONS:
            return [Trigger(OPTION, name)]
        if name not in self._definitions.patterns:
            return [Trigger(CLASSES, self._definitions.check_class(name))]
        triggers: list[Trigger] = []
        for variant in self._definitions.patterns[name]:
            guard = self._guard(variant[0], (*within, name)) if len(variant) == 1 and name not in within else None
            if guard is None or not guard.wanted:
                return None
            triggers += guard.triggers
        return triggers

    def _needed(self, condition: Syntax) -> Guard | None:
        """A guard that must hold if the condition is to hold."""
        match condition:
            case ["present" | "last", [_, *names], variable, test] if not (variable or "").endswith("*"):
                features = self._definitions.features(names)
                triggers = self._feature_triggers(features, test) or self._feature_triggers(features, None)
                return Guard(tuple(triggers or ()))
        return None

    def _words(self, feature: str, test: Syntax) -> frozenset[str]:
        if test[0] == "atoms":
            return frozenset(self._definitions.check_value(feature, word) for word in test[1:])
        lists = {**self._definitions.tables, **self._definitions.words}
        if test[1] not in lists:
            raise HalogenError(f"{test[1]} is no list of words or table{suggestion(test[1], lists)}")
        return frozenset(lists[test[1]])

    def _all(self, conditions: list[Syntax]) -> Test:
        tests = [self._test(condition) for condition in conditions]
        if len(tests) == 1:
            return tests[0]

        def all_hold(phrase: Phrase, bindings: Bindings) -> Phrase | None:
            for test in tests:
                phrase = test(phrase, bindings)
                if phrase is None:
                    break
            return phrase

        return all_hold

    def _test(self, condition: Syntax) -> Test:
        match condition:
            case ["present" | "last" as kind, [_, *names], variable, test]:
                return self._feature_test(self._definitions.features(names), variable, test, kind == "last")
            case ["absent", [_, *names], test]:
                return _negation(self._feature_test(self._definitions.features(names), None, test, False))
            case ["is", [_, *names]]:
                return self._name_test(names)
            case ["not", [_, *names]]:
                return _negation(self._name_test(names))
            case ["has", call]:
                result = self._edits.call(call, strict=True)
                return lambda phrase, bindings: phrase if result(bindings) else None
            case ["take", variable, [_, *names]]:
                return _bundle(variable, self._definitions.features(names))
        raise HalogenError("a default can only be tested at the top of a rule's conditions")

    def _name_test(self, names: list[str]) -> Test:
        patterns = [self._pattern(name) for name in names if name in self._definitions.patterns]
        if option := next((name for name in names if name in OPTIONS), None):
            raise HalogenError(f"{option} can only be tested at the top of a rule's conditions")
        classes = {self._definitions.check_class(name) for name in names if name not in self._definitions.patterns}

        def one_holds(phrase: Phrase, bindings: Bindings) -> Phrase | None:
            if classes and not classes.isdisjoint(phrase.get(CLASSES, ())):
                return phrase
            for variants in patterns:
                for variant in variants:
                    if (result := variant(phrase, bindings)) is not None:
                        return result  # type: ignore[no-any-return]
            return None

        return one_holds

    def _pattern(self, name: str) -> list[Test]:
        if name not in self._patterns:
            variants = self._patterns[name] = []  # Filled in place, since a pattern may name itself.
            variants += [self._all(conditions) for conditions in self._definitions.patterns[name]]
        return self._patterns[name]

    def _feature_test(self, features: list[str], variable: str | None, test: Syntax | None, last: bool) -> Test:
        value_test = self._value_test(features[0], test) if test else None
        if variable and variable[-1] in "*+":
            return _every(features, variable[:-1], value_test, variable[-1] == "+")
        return _one(features, variable, value_test, last)

    def _value_test(self, feature: str, test: Syntax) -> Test:
        if test[0] == "nested":
            inner, leaf = self._all(test[1][1:]), self._definitions.leaf
            takes = bool(self.variables(test, set()))

            def nested(value: Any, bindings: Bindings) -> Any:
                if type(value) is Phrase:
                    return inner(value, bindings)
                if type(value) is str:
                    return None if inner(leaf(value), bindings) is None else value
                return _through_fork(value, nested, bindings, takes)

            return nested
        words = None if test[0] == "equal" else self._words(feature, test)
        other = self._edits.value(test[1]) if words is None else lambda _: None

        def same_word(value: Any, bindings: Bindings) -> Any:
            if type(value) is Fork:
                return _through_fork(value, same_word, bindings, False)
            word = value if type(value) is str else value.get(WORD)
            return value if word is not None and (word in words if words else word == other(bindings)) else None

        return same_word


def _through_fork(fork: Fork, test: Test, bindings: Bindings, takes: bool) -> Fork | None:
    holds = [test(option, bindings) is not None for option in fork.options]
    if not any(holds):
        return None
    if all(holds) and not takes:
        return fork
    if all(holds) or fork.first_only:
        raise Undecided(fork, fork)
    # Two parts, not one for each option: with many forks in one phrase, that is a sum and not a product.
    parts = [
        [each if held == side else None for each, held in zip(fork.options, holds, strict=True)]
        for side in (True, False)
    ]
    raise Undecided(fork, Fork(tuple([surviving(fork, options) for options in parts]), (0.0, 0.0)))


def _negation(test: Test) -> Test:
    return lambda phrase, bindings: phrase if test(phrase, bindings) is None else None


def _one(features: list[str], variable: str | None, test: Test | None, last: bool) -> Test:
    """Find the first value that passes the test. A variable takes it out of the phrase."""

    def find(phrase: Phrase, bindings: Bindings) -> Phrase | None:
        for feature in features:
            if feature not in phrase:
                continue
            held = phrase[feature]
            values = values_of(held)
            for position in reversed(range(len(values))) if last else range(len(values)):
                value = values[position]
                result = test(value, bindings) if test else value
                if result is None:
                    continue
                if variable:
                    bindings[variable], bindings[variable + SOURCE] = result, feature
                    return _replaced(phrase, feature, values[:position] + values[position + 1 :])
                if result is value:
                    return phrase
                return _replaced(phrase, feature, (*values[:position], result, *values[position + 1 :]))
        return None

    return find


def _every(features: list[str], variable: str, test: Test | None, at_least_one: bool) -> Test:
    def gather(phrase: Phrase, bindings: Bindings) -> Phrase | None:
        taken = []
        for feature in features:
            if feature not in phrase:
                continue
            held, kept = phrase[feature], []
            for value in values_of(held):
                result = test(value, bindings) if test else value
                if result is None:
                    kept.append(value)
                else:
                    taken.append(result)
            phrase = _replaced(phrase, feature, tuple(kept))
        bindings[variable] = tuple(taken)
        return None if at_least_one and not taken else phrase

    return gather


def _bundle(variable: str, features: list[str]) -> Test:
    wanted = frozenset([*features, CLASSES] if WORD in features else features)

    def take(phrase: Phrase, bindings: Bindings) -> Phrase:
        bundle = bindings[variable] = Phrase({name: value for name, value in phrase.items() if name in wanted})
        return without(phrase, bundle)

    return take


def _replaced(phrase: Phrase, feature: str, values: tuple[Any, ...]) -> Phrase:
    if not values:
        return without(phrase, (feature, CLASSES) if feature == WORD else (feature,))
    copy = Phrase(phrase)
    copy[feature] = values if type(phrase[feature]) is tuple else values[0]
    return copy
