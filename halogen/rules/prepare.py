"""Turning a checked input into the phrases that rules work on."""

import math
from hashlib import blake2b
from itertools import product
from typing import Any

from halogen import limits
from halogen.errors import HalogenError
from halogen.lexicon import concepts
from halogen.notation.structure import INSTANCE, WEIGHT, Concept, Disjunction, Feature, Input, Node, Value, Word
from halogen.phrase import CLASSES, CONJUNCT, HEAD, SITE, WORD, Fork, Phrase, Site
from halogen.rules import mentions
from halogen.rules.definitions import AMR, BINDS, ID, TOP, UNSAID
from halogen.rules.settings import Settings

_CATEGORY = "cat"

_Option = tuple[dict[str, Any], float]
"""The features that one alternative gives a phrase, and its prior."""


class Preparation:
    """`root` is the input as a phrase or a fork, and `size` the number of phrases that it took."""

    def __init__(self, source: Input, settings: Settings) -> None:
        self._definitions = settings.grammar.definitions
        self._schema = settings.grammar.schema
        self._in_free_order = settings.in_free_order
        self._digests: dict[Any, bytes] = {}
        self.size = 0
        self.is_semantic = source.amr
        root = mentions.resolve(source.root, self._schema)
        self.root = self._value(root, TOP, None, {AMR: "+"} if source.amr else {})

    def _value(self, value: Value, relation: str, parent: Site | None, inherited: dict[str, str]) -> Phrase | Fork:
        if type(value) is Disjunction:
            options = [self._value(option, relation, parent, inherited) for option in value.options]
            return Fork(tuple(options), tuple([_prior(option) for option in value.options]))
        phrase = Phrase(inherited)
        site = phrase[SITE] = Site(phrase, relation, parent)
        if parent is None:
            phrase[TOP] = "+"
        self._count(1)
        features = value.features if type(value) is Node else (Feature(INSTANCE, value),)
        choices = self._fill(phrase, site, features, inherited)
        if parent:
            parent.size += site.size
        return self._multiplied(phrase, site, choices) if choices else phrase

    def _fill(
        self, phrase: Phrase, site: Site, features: tuple[Feature, ...], inherited: dict[str, str]
    ) -> list[list[_Option]]:
        """Give the phrase its features, but return those of its own that have alternatives."""
        declarations = self._schema.declarations
        choices, instances, daughters = [], [], []
        for feature in features:
            name, value = feature.name, feature.value
            if name == INSTANCE:
                instances.append(value)
            elif name != WEIGHT:
                declaration = declarations.get(name) or declarations[name.rstrip("0123456789")]
                if declaration.kind == "relation" or declaration.repeats:
                    daughters.append(feature)
                elif type(value) is Word:
                    phrase[name] = value.text
                    site.size += declaration.kind == "marker" and value.text != UNSAID
                    if "inherited" in declaration.flags:
                        inherited = {**inherited, name: value.text}
                else:
                    daughters.append(feature)
        if len(daughters) > 1:
            daughters.sort(key=lambda feature: (len(feature.name), feature.name))  # So that op2 precedes op10.
        runs: dict[str, list[Any]] = {}
        for feature in daughters:
            declaration = declarations.get(feature.name) or declarations[feature.name.rstrip("0123456789")]
            name, value = declaration.name, feature.value
            if declaration.kind == "relation":
                self.is_semantic |= "semantic" in declaration.flags
                held: Any = self._value(value, name, site, inherited)
            elif declaration.repeats or type(value) is Node:
                held = self._marker(value, name, site, inherited)
            else:
                options = [(self._marker(each, name, site, inherited), prior) for each, prior in _flattened(value)]
                choices.append([({name: each}, prior) for each, prior in options])
                continue
            if declaration.repeats:
                runs.setdefault(name, []).append(held)
            else:
                phrase[name] = held
        for name, run in runs.items():
            if len(run) > 1 and self._in_free_order(declarations[name].flags):
                run.sort(key=self._digest)
            phrase[name] = tuple(run)
        if len(instances) > 1:
            phrase[CONJUNCT] = tuple([self._value(each, CONJUNCT, site, inherited) for each in instances])
        elif instances and type(instances[0]) is Word:
            phrase[WORD] = word = instances[0].text
            phrase[CLASSES] = self._definitions.classes(word)
            site.size += 1
        elif instances:
            choices.append(self._heads(instances[0], site, inherited))
        else:
            site.size += "form" in phrase or "lemma" in phrase
        return choices

    def _marker(self, value: Value, name: str, site: Site, inherited: dict[str, str]) -> Any:
        """A function word, as a string if it is one plain word."""
        if type(value) is Disjunction:
            options = _flattened(value)
            held = [self._marker(option, name, site, inherited) for option, _ in options]
            return Fork(tuple(held), tuple([prior for _, prior in options]))
        if type(word := _bare(value)) is not Word:
            return self._value(value, name, site, inherited)
        site.size += name != BINDS and word.text != UNSAID
        return word.text

    def _heads(self, instance: Value, site: Site, inherited: dict[str, str]) -> list[_Option]:
        heads: list[_Option] = []
        size, largest = site.size, 1
        for value, prior in _flattened(instance):
            if type(bare := _bare(value)) is Word:
                heads.append((self._definitions.leaf(bare.text), prior))
            elif type(bare) is Concept:
                for sense in concepts.words(bare.name):
                    category = {_CATEGORY: sense.cat} if sense.cat and _CATEGORY not in site.phrase else {}
                    heads.append(({**self._definitions.leaf(sense.word), **category}, prior + math.log10(sense.weight)))
            else:
                site.size = 0
                heads.append(({HEAD: self._value(value, HEAD, site, inherited)}, prior))
                largest = max(largest, site.size)
        site.size = size + largest
        return heads

    def _multiplied(self, phrase: Phrase, site: Site, choices: list[list[_Option]]) -> Phrase | Fork:
        """One phrase for each combination of choices, since rules test these features directly."""
        self._count(math.prod([len(options) for options in choices]) - 1)
        phrases, priors = [], []
        for combination in product(*choices):
            copy = Phrase(phrase)
            for features, _ in combination:
                copy.update(features)
            phrases.append(copy)
            priors.append(sum([prior for _, prior in combination]))
        site.phrase = phrases[0]
        return Fork(tuple(phrases), tuple(priors)) if len(phrases) > 1 else phrases[0]

    def _count(self, phrases: int) -> None:
        self.size += phrases
        if self.size > limits.PHRASES:
            raise HalogenError(f"the number of phrases and their variants exceeds the limit of {limits.PHRASES:,}")

    def _digest(self, value: Any) -> bytes:
        """A key to sort by that depends on neither labels nor the written order of features."""
        if type(value) is str:
            return value.encode(errors="surrogatepass")
        if type(value) is tuple:
            return b"|".join([self._digest(each) for each in value])
        if type(value) is Fork:
            return self._digest(value.options)
        if value not in self._digests:
            names = sorted(value.keys() - {SITE, CLASSES, ID, BINDS})
            parts = [name.encode() + b"=" + self._digest(value[name]) for name in names]
            self._digests[value] = blake2b(b";".join(parts), digest_size=8).digest()
        return self._digests[value]


def _prior(value: Value) -> float:
    if type(value) is Node:
        for feature in value.features:
            if feature.name == WEIGHT and type(feature.value) is Word:
                return math.log10(float(feature.value.text))
    return 0.0


def _bare(value: Value) -> Value:
    """The instance of a node that has nothing else to say."""
    if type(value) is Node:
        features = [feature for feature in value.features if feature.name != WEIGHT]
        if len(features) == 1 and features[0].name == INSTANCE and type(features[0].value) in (Word, Concept):
            return features[0].value
    return value


def _flattened(value: Value) -> list[tuple[Value, float]]:
    if type(value) is not Disjunction:
        return [(value, 0.0)]
    return [(each, prior + _prior(option)) for option in value.options for each, prior in _flattened(option)]
