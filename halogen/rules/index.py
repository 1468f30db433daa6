"""Which rules can match a phrase, found for all rules at once.

Each rule owns a field of bits in one long integer: a bit for each of its simple conditions, and a guard bit above them.
The features of a phrase switch on the conditions that they meet. Adding 1 to a field then carries into its guard bit
only if every condition holds.
"""

from collections import defaultdict
from typing import Any, NamedTuple

from halogen.phrase import CLASSES, SITE, Phrase

OPTION = "option"
_CLASS_SETS = 20_000


class Trigger(NamedTuple):
    """A feature with any value (None) or with one. Under CLASSES the value is a class; under OPTION, an option."""

    feature: str
    value: str | None = None


class Guard(NamedTuple):
    """A simple condition: one of the triggers is there or, if not `wanted`, none is."""

    triggers: tuple[Trigger, ...]
    wanted: bool = True


class Index:
    def __init__(self, features: list[str], guards_by_rule: list[list[Guard]]) -> None:
        self._bits: dict[Trigger, int] = defaultdict(int)
        self._unwanted = self._ones = 0
        self.rule_bits: list[int] = []
        bit = 1
        for guards in guards_by_rule:
            self._ones |= bit
            for guard in guards:
                for trigger in guard.triggers:
                    self._bits[trigger] |= bit
                if not guard.wanted:
                    self._unwanted |= bit
                bit <<= 1
            self.rule_bits.append(bit)
            bit <<= 1
        self._by_feature: dict[str, tuple[dict[Any, int], int]] = {
            name: ({}, self._bits.get(Trigger(name), 0)) for name in [*features, SITE, CLASSES, OPTION]
        }
        for (feature, value), bits in self._bits.items():
            if value is not None and feature != CLASSES:
                by_value, present = self._by_feature[feature]
                by_value[value] = bits | present
        self._by_classes: dict[frozenset[str], int] = {}

    def option_bits(self, option: str) -> int:
        return self._bits.get(Trigger(OPTION, option), 0)

    def candidates(self, phrase: Phrase, bits: int) -> int:
        """An integer in which a rule's bit is on if its simple conditions hold. `bits` are those of the options."""
        by_feature = self._by_feature
        for name, value in phrase.items():
            by_value, present = by_feature[name]
            if by_value:
                bits |= by_value.get(value, present)
            elif present:
                bits |= present
        if classes := phrase.get(CLASSES):
            class_bits = self._by_classes.get(classes)
            bits |= self._class_bits(classes) if class_bits is None else class_bits
        return (bits ^ self._unwanted) + self._ones

    def _class_bits(self, classes: frozenset[str]) -> int:
        bits = 0
        for name in classes:
            bits |= self._bits.get(Trigger(CLASSES, name), 0)
        if len(self._by_classes) < _CLASS_SETS:
            self._by_classes[classes] = bits
        return bits
