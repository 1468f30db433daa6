"""Running the semantic rules over a whole tree, so that the other rules and the ranker see only syntax."""

from collections.abc import Callable
from typing import Any

from halogen.phrase import SITE, Fork, Phrase, Site
from halogen.rules.definitions import INTERPRETED, TOP, UNSAID
from halogen.rules.edits import surviving, with_options
from halogen.rules.grammar import Grammar


class Interpreter:
    """Each phrase meets the rules twice: before its daughters do, and with INTERPRETED after them.

    `recast` applies rules to a phrase until none matches, or one gives alternatives or fails.
    """

    def __init__(self, grammar: Grammar, recast: Callable[[Phrase], Phrase | Fork | None]) -> None:
        self._grammar = grammar
        self._recast = recast
        self._results: dict[frozenset[tuple[str, Any]], Phrase | Fork | None] = {}
        self._placed: dict[Phrase | Fork, Phrase | Fork] = {}

    def interpret(self, value: Phrase | Fork) -> Phrase | Fork:
        site = value.get(SITE) if type(value) is Phrase else None
        relation, parent = (site.relation, site.parent) if site else (TOP, None)
        placed: Phrase | Fork = self._place(self._daughter(value), relation, parent)
        return placed

    def _daughter(self, value: Any) -> Any:
        """What the rules make of a value. One that they all fail on stays as it is, for the fallback."""
        if type(value) is tuple:
            results = tuple([self._daughter(each) for each in value])
            return value if results == value else results
        return self._value(value) or value

    def _value(self, value: Phrase | Fork | None) -> Phrase | Fork | None:
        if not isinstance(value, Phrase):
            options = [self._value(option) for option in value.options] if value else []
            if value is None or tuple(options) == value.options:
                return value
            return surviving(value, options) if any(options) else None
        key = frozenset(value.items())
        if key not in self._results:
            self._results[key] = self._phrase(value)
        return self._results[key]

    def _phrase(self, phrase: Phrase) -> Phrase | Fork | None:
        while isinstance(result := self._recast(phrase), Phrase):
            held = {name: self._daughter(result[name]) for name in sorted(self._grammar.relations & result.keys())}
            if INTERPRETED in result and all(value is result[name] for name, value in held.items()):
                return self._results.setdefault(frozenset(result.items()), result)
            phrase = Phrase(result, **held, **{INTERPRETED: "+"})
        return self._value(result)

    def _place(self, value: Any, relation: str, parent: Site | None) -> Any:
        """The value with sites that describe the new tree, and without the semantic rules' own properties."""
        if type(value) is tuple:
            return tuple([self._place(each, relation, parent) for each in value])
        if value not in self._placed:
            self._placed[value] = self._at(value, Site(Phrase(), relation, parent))
        return self._placed[value]

    def _at(self, value: Phrase | Fork, site: Site) -> Phrase | Fork:
        if isinstance(value, Fork):
            return with_options(value, [self._at(option, site) for option in value.options])
        grammar = self._grammar
        phrase = Phrase({name: held for name, held in value.items() if name not in grammar.semantic_properties})
        if not grammar.semantic_relations.isdisjoint(phrase):
            phrase[INTERPRETED] = "+"  # No rule takes what is left, so the phrase must not come back for another try.
        for name in sorted(grammar.relations & phrase.keys()):
            phrase[name] = self._place(phrase[name], name, site)
        phrase[SITE] = site
        if not site.phrase:
            site.phrase = phrase
            site.size = sum([_size(held) for name, held in phrase.items() if name in grammar.spoken])
        return phrase


def _size(value: Any) -> int:
    """The number of words and marks in a feature's value."""
    while type(value) is Fork:
        value = value.options[0]
    if type(value) is tuple:
        return sum([_size(each) for each in value])
    if type(value) is Phrase:
        return int(value[SITE].size) if SITE in value else 1
    return int(value != UNSAID)
