"""A grammar under one set of options: which rules are on, and which outcomes each may give."""

import math
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from halogen.errors import HalogenError, suggestion
from halogen.forest import Forest
from halogen.rules.grammar import Grammar, Outcome, Rule


class Settings:
    def __init__(self, grammar: Grammar, plain: bool, permute: bool, defaults: Mapping[str, str]) -> None:
        self.grammar = grammar
        self.permute = permute
        self.wordings: dict[frozenset[tuple[str, Any]], Forest] = {}
        """A bounded cache that all inputs share: how simple phrases are said."""
        self._plain = plain
        self._defaults = {feature.lower().removeprefix(":"): value.lower() for feature, value in defaults.items()}
        self._check_defaults()
        self._enable()

    @cached_property
    def semantic(self) -> "Settings":
        """The same options, for the semantic rules."""
        settings = copy(self)
        settings.grammar = self.grammar.semantic
        settings._enable()
        return settings

    def in_free_order(self, flags: frozenset[str]) -> bool:
        """Whether the written order means nothing for the values of a feature with these flags."""
        return "unordered" in flags or (self.permute and "permutes" in flags)

    def _enable(self) -> None:
        grammar, index = self.grammar, self.grammar.index
        self.option_bits = self._plain * index.option_bits("plain") | self.permute * index.option_bits("permute")
        for feature in self._defaults:
            self.option_bits |= index.option_bits(f":{feature}")
        self.asking_bits = self.option_bits | index.option_bits("asked")
        self.outcomes = {rule: self._outcomes(rule) for rule in grammar.rules}
        self.enabled = sum(
            bit
            for bit, rule in zip(index.rule_bits, grammar.rules, strict=True)
            if self.outcomes[rule] or not rule.fills
        )

    def _outcomes(self, rule: Rule) -> tuple[Outcome, ...]:
        default = self._defaults.get(rule.fills or "")
        chosen = [replace(outcome, prior=0.0) for outcome in rule.outcomes if outcome.name == default]
        possible = [outcome for outcome in rule.outcomes if outcome.prior > -math.inf]
        fixed = rule.kind == "fill" and (self._plain or default is not None)
        return tuple(chosen or (possible[:1] if fixed else possible))

    def _check_defaults(self) -> None:
        values: dict[str, set[str]] = {}
        for rule in self.grammar.rules if self._defaults else ():
            if rule.fills and not self.grammar.schema.declarations[rule.fills].internal:
                values.setdefault(rule.fills, set()).update(outcome.name for outcome in rule.outcomes)
        for feature, value in self._defaults.items():
            if feature not in values:
                known = suggestion(feature, values) or f"; these can: {', '.join(sorted(values))}"
                raise HalogenError(f"{feature} can't have a default{known}")
            if value not in values[feature]:
                known = suggestion(value, values[feature]) or f"; it can be {', '.join(sorted(values[feature]))}"
                raise HalogenError(f"the default for {feature} can't be {value}{known}")
