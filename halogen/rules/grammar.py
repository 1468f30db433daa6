"""A grammar: the rules of all files, checked, compiled and indexed."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from halogen.errors import HalogenError, Place, suggestion
from halogen.rules.conditions import ConditionCompiler, Test
from halogen.rules.definitions import Definitions
from halogen.rules.edits import Edit, EditCompiler, Getter
from halogen.rules.functions import SPOKEN_ONLY
from halogen.rules.index import Guard, Index, Trigger
from halogen.rules.layout import Layout, LayoutCompiler
from halogen.rules.sources import built_in_statements, read_statements
from halogen.rules.syntax import Statement, Syntax, parts


class Question(NamedTuple):
    """Run the rules on the value of `relation` until it has `feature`, and copy that feature's value to `answer`."""

    relation: str
    feature: str
    answer: str


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    prior: float
    """The log10 of its weight. At minus infinity, only a default can choose it."""
    edit: Edit | None = None
    become: Getter | None = None
    question: Question | None = None
    bind: str | None = None
    interpret: bool = False


@dataclass(slots=True, eq=False)
class Rule:
    kind: str
    name: str
    purpose: str
    examples: list[tuple[str, str]]
    place: Place
    built_in: bool
    test: Test | None = None
    outcomes: tuple[Outcome, ...] = ()
    first_only: bool = False
    fills: str | None = None
    layout: Layout | None = None
    guards: list[Guard] = field(default_factory=list)


class Grammar:
    def __init__(self, built_in: list[Statement], own: list[Statement]) -> None:
        self.definitions = Definitions()
        for syntax, place in [*built_in, *own]:
            with _at(place):
                self.definitions.add(syntax)
        self.schema = self.definitions.schema
        self.edits = EditCompiler(self.definitions)
        self._conditions = ConditionCompiler(self.definitions, self.edits)
        self._statements = own, built_in
        self._use([*self._rules(own, built_in=False), *self._rules(built_in, built_in=True)])
        declarations = self.schema.declarations
        self.spoken = frozenset(
            name for name, each in declarations.items() if each.kind != "property" or "spoken" in each.flags
        )
        """The features that some rule has to say or to remove."""
        self.relations = frozenset(name for name, each in declarations.items() if each.kind == "relation")
        semantic = frozenset(name for name, each in declarations.items() if "semantic" in each.flags)
        self.semantic_relations, self.semantic_properties = semantic & self.relations, semantic - self.relations

    @cached_property
    def semantic(self) -> "Grammar":
        """The semantic rules, after the user's own recast and fill rules. Compiled when an input first needs them."""
        own, built_in = (
            [Statement(syntax[1], place) for syntax, place in statements if syntax[0] == "semantic"]
            for statements in self._statements
        )
        shared = [rule for rule in self.rules if not rule.built_in and not rule.layout]
        rules = [*shared, *self._rules(own, built_in=False), *self._rules(built_in, built_in=True)]
        grammar = copy(self)
        grammar._use([rule for rule in rules if not any(outcome.interpret for outcome in rule.outcomes)])
        return grammar

    def _use(self, rules: list[Rule]) -> None:
        self.rules = rules
        self.index = Index(list(self.schema.declarations), [rule.guards for rule in rules])
        self.rule_at = {bit.bit_length(): rule for bit, rule in zip(self.index.rule_bits, rules, strict=True)}

    def _rules(self, statements: list[Statement], built_in: bool) -> list[Rule]:
        rules: dict[str, Rule] = {}
        for syntax, place in statements:
            with _at(place):
                match syntax:
                    case ["pattern", _, [_, *variants]] if not built_in:
                        for _, *conditions in variants:
                            self._conditions.compile(conditions)
                    case ["rule", [_, kind], name, purpose, [_, *examples], conditions, body]:
                        if name in rules:
                            raise HalogenError(f"there is already a rule {name}, at {rules[name].place}")
                        pairs = [(source, sentence) for _, source, sentence in examples]
                        rules[name] = Rule(kind, name, purpose, pairs, place, built_in)
                        self._compile(rules[name], conditions[1:] if conditions else [], body)
        return list(rules.values())

    def _compile(self, rule: Rule, conditions: list[Syntax], body: Syntax) -> None:
        if (body[0] == "say") != (rule.kind in ("order", "morph")) or (body[0] == "choose" and rule.kind != "fill"):
            raise HalogenError("order and morph rules end in say, recast rules in then, fill rules in choose or then")
        rule.guards, rule.test = self._conditions.compile(conditions)
        if not rule.built_in:  # The tests check the built-in rules, which spares every start the time.
            self.check_names(conditions, body)
        match body:
            case ["say", pieces]:
                rule.layout = LayoutCompiler(self.definitions, self.edits).layout(pieces, rule.kind == "morph")
            case ["choose", feature, *choices]:
                rule.fills = feature
                rule.guards.append(Guard((Trigger(feature),), wanted=False))
                rule.outcomes = self._choices(feature, [choice for choice in choices if choice])
            case [manner, *outcomes]:
                rule.first_only = manner == "preferences"
                rule.outcomes = tuple(
                    self._outcome(str(number), action, _prior(weight))
                    for number, (_, action, weight) in enumerate(outcomes, 1)
                    if action != ["fail"]
                )

    def check_names(self, conditions: list[Syntax], body: Syntax) -> None:
        """Refuse a variable that nothing binds, and a finished word outside `say`."""
        bound = self._conditions.variables(conditions, set())
        for part in parts([conditions, body]):
            match part:
                case ["variable" | "merge" | "merge_defaults" | "path", str(name)] if name.startswith("?"):
                    if (variable := name.partition(".")[0]) not in bound:
                        raise HalogenError(f"no condition binds {variable}{suggestion(variable, bound)}")
                case ["set" | "default" | "prepend" | "instance" | "become" | "equal", *values]:
                    for inner in parts(values):
                        if inner[:1] == ["call"] and inner[1] in SPOKEN_ONLY:
                            raise HalogenError(f"{inner[1]}() can only be a piece of say")

    def _choices(self, feature: str, choices: list[Syntax]) -> tuple[Outcome, ...]:
        listed = choices or [["choice", value, "0"] for value in self.definitions.declaration(feature).values]
        return tuple(
            self._outcome(
                self.definitions.check_value(feature, value),
                ["edits", ["set", feature, ["literal", value]]],
                _prior(weight),
            )
            for _, value, weight in listed
        )

    def _outcome(self, name: str, action: Syntax, prior: float) -> Outcome:
        match action:
            case ["become", value]:
                return Outcome(name, prior, become=self.edits.value(value))
            case ["interpret"]:
                return Outcome(name, prior, interpret=True)
            case ["bind", feature]:
                return Outcome(name, prior, bind=self.definitions.declaration(feature).name)
            case ["ask", edits, *features]:
                relation, *properties = map(self.definitions.declaration, features)
                if relation.repeats or any(each.kind != "property" or each.repeats for each in properties):
                    raise HalogenError("ask needs a relation and two properties, none of which repeats")
                return Outcome(name, prior, self.edits.edits(edits) if edits else None, question=Question(*features))
        return Outcome(name, prior, self.edits.edits(action))


def load(paths: tuple[Path, ...] = ()) -> Grammar:
    """The built-in grammar, with the rules of these files ahead of its own."""
    if not paths:
        return _built_in()
    seen: set[Path] = set()
    return Grammar(built_in_statements(), [statement for path in paths for statement in read_statements(path, seen)])


@cache
def _built_in() -> Grammar:
    return Grammar(built_in_statements(), [])


@contextmanager
def _at(place: Place) -> Iterator[None]:
    try:
        yield
    except HalogenError as error:
        raise HalogenError(error.message, place) from None


def _prior(weight: str | None) -> float:
    try:
        number = float(weight or 1)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise HalogenError(f"a weight is a number, 0 or more, not {weight}")
    return math.log10(number) if number else -math.inf
