"""What the rules did to an input: which fired, and what they chose on one path."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from halogen.phrase import CONJUNCT, HEAD, SITE, WORD, Fork, Phrase, Site
from halogen.ranker.align import Path
from halogen.rules.grammar import Rule
from halogen.rules.settings import Settings

_WORD_FEATURES = (WORD, "form", "lemma")


@dataclass(frozen=True, slots=True)
class Fired:
    """A rule, with how often it fired on all branches of the forest, and the head words of the phrases it matched."""

    name: str
    kind: str
    purpose: str
    place: str
    times: int
    words: list[str]


@dataclass(frozen=True, slots=True)
class Choice:
    """The outcome of a rule for one word. With no `feature`, the outcomes are numbered as the rule lists them."""

    word: str
    feature: str | None
    value: str
    others: list[str]
    rule: str
    purpose: str


class Trace:
    """Observes the expansion of one input."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._firings: dict[tuple[str, Phrase], Rule] = {}

    def observe(self, rule: Rule, phrase: Phrase) -> None:
        self._firings[rule.name, phrase] = rule

    def rules(self) -> list[Fired]:
        """In the order in which they first fired."""
        words: dict[Rule, Counter[str]] = {}
        for (_, phrase), rule in self._firings.items():
            words.setdefault(rule, Counter())[head_word(phrase)] += 1
        return [
            Fired(rule.name, rule.kind, rule.purpose, str(rule.place), counts.total(), list(filter(None, counts)))
            for rule, counts in words.items()
        ]

    def choices(self, path: Path) -> list[Choice]:
        """What the path took where a rule had several outcomes, and what was filled with only one. Grouped by node."""
        nodes: dict[Site | None, list[Choice]] = {}
        for phrase, choice in self._taken(path):
            nodes.setdefault(phrase.get(SITE), []).append(choice)
        taken = {site: {each.feature: each.value for each in found if each.feature} for site, found in nodes.items()}
        for phrase, choice in self._fixed():
            # A fixed value leaves no mark in the forest, so all that shows it to be off the path is a contradiction.
            values = taken.get(phrase.get(SITE), {})
            if choice.feature not in values and all(phrase.get(name, value) == value for name, value in values.items()):
                nodes.setdefault(phrase.get(SITE), []).append(choice)
        return [choice for found in nodes.values() for choice in {repr(each): each for each in found}.values()]

    def _taken(self, path: Path) -> Iterator[tuple[Phrase, Choice]]:
        for node, index in path.choices:
            if node.decision:
                name, outcomes, phrase = node.decision
                rule, value = self._firings[name, phrase], outcomes[node.outcomes[index]]
                others = [outcome for outcome in outcomes if outcome != value]
                yield phrase, Choice(head_word(phrase), rule.fills, value, others, name, rule.purpose)

    def _fixed(self) -> Iterator[tuple[Phrase, Choice]]:
        for (name, phrase), rule in self._firings.items():
            settings = self._settings if rule in self._settings.outcomes else self._settings.semantic
            if rule.kind == "fill" and len(outcomes := settings.outcomes[rule]) == 1:
                yield phrase, Choice(head_word(phrase), rule.fills, outcomes[0].name, [], name, rule.purpose)


def head_word(phrase: Phrase) -> str:
    """The word that a reader knows a phrase by, or "" if it has none."""
    return _own_word(phrase) or (_own_word(phrase[SITE].phrase) if SITE in phrase else "")


def _own_word(value: object) -> str:
    while True:
        if isinstance(value, Fork):
            value = value.options[0]
        elif isinstance(value, tuple) and value:
            value = value[0]
        elif isinstance(value, Phrase):
            value = next((value[name] for name in (*_WORD_FEATURES, HEAD, CONJUNCT) if name in value), None)
        else:
            return value if isinstance(value, str) else ""
