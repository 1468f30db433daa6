"""Choosing the rule for a phrase, and applying recast and fill rules."""

from collections import Counter, deque
from collections.abc import Callable
from typing import Any, NoReturn

from halogen.errors import HalogenError
from halogen.phrase import SITE, Decision, Fork, Phrase
from halogen.rules.conditions import Undecided
from halogen.rules.definitions import BINDS, ID, MENTION
from halogen.rules.edits import MATCHED, REST, WARNINGS, Bindings, Inconsistent, surviving, with_options
from halogen.rules.grammar import Outcome, Question, Rule
from halogen.rules.settings import Settings

NO_ANSWER = "none"
_RECENT = 500
_OPEN_BINDINGS = 3
"""How many of one node's names may stay open between several values. Each multiplies the work on all below it."""

Step = Phrase | Fork | tuple[Rule, Bindings] | None
"""What one rule makes of a phrase: new phrases, the order or morph rule that is to say it, or failure."""


class Stuck(Exception):
    """No rule matches."""


class Rewriter:
    """Works on one input, within a budget of rule applications."""

    def __init__(self, settings: Settings, budget: int) -> None:
        self._settings = settings
        self._grammar = settings.grammar
        self._candidates = settings.grammar.index.candidates
        self._budget = self._left = budget
        self._recent: deque[Rule] = deque(maxlen=_RECENT)
        self._answers: dict[Any, dict[str, Any]] = {}
        self.warnings: list[tuple[str, Phrase]] = []
        self.observer: Callable[[Rule, Phrase], None] | None = None

    def step(self, phrase: Phrase, asked: bool = False) -> Step:
        """Apply the first rule that matches. `asked` says that the phrase's governor waits for one of its features."""
        settings = self._settings
        candidates = (
            self._candidates(phrase, settings.asking_bits if asked else settings.option_bits) & settings.enabled
        )
        bindings: Bindings = {MATCHED: phrase, REST: phrase, WARNINGS: self.warnings}
        while candidates:
            bit = candidates & -candidates
            rule = self._grammar.rule_at[bit.bit_length()]
            if not rule.test:
                break
            try:
                rest = rule.test(phrase, bindings)
            except Undecided as undecided:
                return self._split(phrase, undecided.fork)
            except Inconsistent:
                rest = None
            if rest is not None:
                bindings[REST] = rest
                break
            candidates ^= bit
        else:
            raise Stuck
        self._recent.append(rule)
        self._left -= 1
        if self._left < 0:
            self.give_up()
        if self.observer:
            self.observer(rule, phrase)
        if rule.pieces is not None:
            return rule, bindings
        outcomes = settings.outcomes[rule]
        if len(outcomes) == 1:
            return self._apply(outcomes[0], bindings)
        return self._branch(rule, outcomes, bindings)

    def give_up(self) -> NoReturn:
        own = Counter(rule for rule in self._recent if not rule.built_in)
        if own:
            rule = own.most_common(1)[0][0]
            raise HalogenError(f"the rule {rule.name} ({rule.place}) loops: what it makes matches it again") from None
        raise HalogenError(f"the work on the input's alternatives exceeds the limit of {self._budget:,} rule steps")

    def _branch(self, rule: Rule, outcomes: tuple[Outcome, ...], bindings: Bindings) -> Fork | None:
        options = [self._apply(outcome, bindings) for outcome in outcomes]
        names = tuple([outcome.name for outcome in outcomes])
        fork = Fork(
            tuple(options),
            tuple([outcome.prior for outcome in outcomes]),
            None if rule.first_only else Decision(rule.name, names, bindings[MATCHED]),
            tuple(range(len(outcomes))),
            rule.first_only,
        )
        if not any(option is not None for option in options):
            return None
        return surviving(fork, options) if None in options else fork

    def _apply(self, outcome: Outcome, bindings: Bindings) -> Phrase | Fork | None:
        phrase = Phrase(bindings[REST])
        try:
            if outcome.edit:
                outcome.edit(phrase, bindings)
            if outcome.question:
                return self._ask(phrase, outcome.question)
            if outcome.become:
                return self._successor(outcome.become(bindings), phrase)
        except Inconsistent:
            return None
        return self._bind(phrase, outcome.bind) if outcome.bind else phrase

    def _successor(self, value: Any, phrase: Phrase) -> Phrase | Fork | None:
        if type(value) is tuple:
            value = value[0] if len(value) == 1 else None
        if type(value) is str:
            value = self._grammar.definitions.leaf(value)
        if type(value) is Phrase and SITE in phrase and SITE not in value:
            value = Phrase(value, site=phrase[SITE])
        return value  # type: ignore[no-any-return]

    def _split(self, phrase: Phrase, fork: Fork) -> Fork:
        self._left -= len(fork.options)
        if self._left < 0:
            self.give_up()
        return with_options(fork, [_substituted(phrase, {fork: option}) for option in fork.options])

    def _ask(self, phrase: Phrase, question: Question) -> Phrase | Fork | None:
        relation, feature, answer = question
        phrase.pop(answer, None)
        if relation not in phrase:
            return Phrase(phrase, **{answer: NO_ANSWER})
        answers = self._settle(phrase[relation], feature)
        return _either([Phrase(phrase, **{relation: value, answer: reply}) for reply, value in answers.items()])

    def _settle(self, value: Any, feature: str) -> dict[str, Any]:
        """Rewrite a value until it has the feature, and sort its alternatives by what they have for it."""
        if type(value) is Fork:
            return self._settle_fork(value, feature)
        if type(value) is str:
            value = self._grammar.definitions.leaf(value)
        key = (feature, frozenset(value.items()))
        if key not in self._answers:
            self._answers[key] = self._settle_phrase(value, feature)
        return self._answers[key]

    def _settle_phrase(self, phrase: Phrase, feature: str) -> dict[str, Any]:
        while feature not in phrase:
            try:
                result = self.step(phrase, asked=True)
            except Stuck:
                break
            if type(result) is Phrase:
                phrase = result
            elif type(result) is Fork:
                return self._settle_fork(result, feature)
            elif result is None:
                return {}
            else:
                break
        return {phrase.get(feature, NO_ANSWER): phrase}

    def _settle_fork(self, fork: Fork, feature: str) -> dict[str, Any]:
        answers = [self._settle(option, feature) for option in fork.options]
        if fork.first_only:
            return next(filter(None, answers), {})
        replies = dict.fromkeys([reply for each in answers for reply in each])
        return {reply: surviving(fork, [each.get(reply) for each in answers]) for reply in replies}

    def _bind(self, phrase: Phrase, feature: str) -> Phrase | Fork | None:
        """Settle the feature of one node that is mentioned again below, and give each mention the same value."""
        if BINDS not in phrase:
            return None
        name, *others = phrase.pop(BINDS)
        if others:
            phrase[BINDS] = tuple(others)
        descriptions = _named(phrase, name, mentions=False)
        if not descriptions:
            return phrase
        answers = [self._settle(description, feature) for description in descriptions]
        replies = list(dict.fromkeys([reply for each in answers for reply in each]))
        variants = []
        for reply in replies[:1] if len(others) >= _OPEN_BINDINGS else replies:
            try:
                settled = _substituted(
                    phrase, {old: each.get(reply) for old, each in zip(descriptions, answers, strict=True)}
                )
            except Inconsistent:
                continue
            mentions = _named(settled, name, mentions=True)
            variants.append(_substituted(settled, {old: Phrase(old, **{feature: reply}) for old in mentions}))
        return _either(variants)


def _either(options: list[Any]) -> Any:
    return Fork(tuple(options), (0.0,) * len(options)) if len(options) > 1 else options[0] if options else None


def _named(root: Any, name: str, mentions: bool) -> list[Phrase]:
    """The phrases with this ID: its mentions, or its descriptions (several if the input gave alternatives)."""
    found, seen, waiting = [], set(), [root]
    while waiting:
        value = waiting.pop()
        if type(value) is tuple:
            waiting += value
        elif type(value) in (Phrase, Fork) and value not in seen:
            seen.add(value)
            if type(value) is Phrase and value.get(ID) == name and (MENTION in value) == mentions:
                found.append(value)
            else:
                waiting += value.values() if type(value) is Phrase else value.options
    return found


def _substituted(value: Any, replacements: dict[Any, Any]) -> Any:
    """A copy of the value with replacements made, which shares all that they don't touch. None marks a failure."""
    if type(value) is tuple:
        items = tuple([_substituted(each, replacements) for each in value])
        return value if items == value else items
    if type(value) is not Phrase and type(value) is not Fork:
        return value
    if value not in replacements:
        replacements[value] = _rebuilt(value, replacements)
    if replacements[value] is None:
        raise Inconsistent
    return replacements[value]


def _rebuilt(value: Phrase | Fork, replacements: dict[Any, Any]) -> Phrase | Fork:
    if isinstance(value, Phrase):
        changes = {name: new for name, old in value.items() if (new := _substituted(old, replacements)) is not old}
        return Phrase(value, **changes) if changes else value
    options = []
    for option in value.options:
        try:
            options.append(_substituted(option, replacements))
        except Inconsistent:
            options.append(None)
    return value if tuple(options) == value.options else surviving(value, options)
