"""Choosing the rule for a phrase, and applying recast and fill rules."""

from collections import Counter, deque
from collections.abc import Callable, Container
from typing import Any, Final, NoReturn

from halogen import limits
from halogen.errors import HalogenError
from halogen.phrase import SITE, Decision, Fork, Phrase
from halogen.rules.conditions import Undecided
from halogen.rules.definitions import BINDS
from halogen.rules.edits import MATCHED, REST, WARNINGS, Bindings, Inconsistent, surviving, with_options
from halogen.rules.grammar import Outcome, Question, Rule
from halogen.rules.interpretation import Interpreter
from halogen.rules.layout import Layout
from halogen.rules.settings import Settings
from halogen.rules.substitution import named, substituted

_NO_ANSWER = "none"
_RECENT = 500
_VISITS_PER_STEP = 4
"""Walking over this many phrases takes about as long as one rule."""
_OPEN_BINDINGS = 3
"""How many of one node's names may stay open between several values. Each multiplies the work on all below it."""

Observer = Callable[[Rule, Phrase], None]
"""Sees each rule that fires, with the phrase that it matched."""
Guide = Callable[[str, Phrase], Container[str]]
"""The values wanted for a feature of a phrase. A rule that can choose one of them leaves out its other outcomes."""

STUCK: Final = "no rule matches"
Step = Phrase | Fork | tuple[Layout, Bindings] | str | None
"""What one rule makes of a phrase: new phrases, the way to say it, STUCK, or None for a failure."""


class Rewriter:
    """Works on one input, within a budget of rule applications."""

    def __init__(
        self, settings: Settings, budget: int, observer: Observer | None = None, guide: Guide | None = None
    ) -> None:
        self._settings = settings
        self._guide = guide
        self._grammar = settings.grammar
        self._candidates = settings.grammar.index.candidates
        self._enabled = settings.enabled
        self._budget = self._left = budget
        self._recent: deque[Rule] = deque(maxlen=_RECENT)
        self._answers: dict[Any, dict[str, Any]] = {}
        self.warnings: list[tuple[str, Phrase]] = []
        self.observer = observer

    def rewrite(self, phrase: Phrase, until: str | None = None) -> tuple[Phrase, Step]:
        """Apply rules while they give a single phrase. Returns the last one, and what the next rule made of it.

        With `until`, the phrase's governor waits for that feature, and a phrase that has it is its own result.
        """
        for _ in range(limits.REWRITES):
            if until in phrase:
                return phrase, phrase
            result = self._step(phrase, until is not None)
            if type(result) is not Phrase:
                return phrase, result
            phrase = result
        self.give_up()

    def _step(self, phrase: Phrase, asked: bool) -> Step:
        """Apply the first rule that matches."""
        settings = self._settings
        candidates = self._candidates(phrase, settings.asking_bits if asked else settings.option_bits) & self._enabled
        bindings: Bindings = {MATCHED: phrase, REST: phrase, WARNINGS: self.warnings}
        while candidates:
            bit = candidates & -candidates
            rule = self._grammar.rule_at[bit.bit_length()]
            if not rule.test:
                break
            try:
                rest = rule.test(phrase, bindings)
            except Undecided as undecided:
                return self._split(phrase, undecided.fork, undecided.parts)
            except Inconsistent:
                rest = None
            if rest is not None:
                bindings[REST] = rest
                break
            candidates ^= bit
        else:
            return STUCK
        self._recent.append(rule)
        self.spend(1)
        if self.observer:
            self.observer(rule, phrase)
        if rule.layout:
            return rule.layout, bindings
        outcomes = settings.outcomes[rule]
        if len(outcomes) == 1:
            return self._apply(outcomes[0], bindings)
        return self._branch(rule, outcomes, bindings)

    def interpret(self, value: Phrase | Fork) -> Phrase | Fork:
        """Run the semantic rules on a value and on all below it, within the same budget."""
        semantic = Rewriter(self._settings.semantic, self._budget, self.observer)
        semantic._left, semantic._recent, semantic.warnings = self._left, self._recent, self.warnings
        value = Interpreter(self._grammar, semantic._recast).interpret(value)
        self._left = semantic._left
        return value

    def _recast(self, phrase: Phrase) -> Phrase | Fork | None:
        """Like `rewrite`, but a built-in rule whose outcomes are all inconsistent gives way to the next."""
        phrase, result = self.rewrite(phrase)
        while result is None and (failed := self._recent[-1]).built_in:
            self._enabled ^= self._grammar.index.rule_bits[self._grammar.rules.index(failed)]
            following = self._step(phrase, False)
            if following is not None:
                self._enabled = self._settings.enabled
            phrase, result = self.rewrite(following) if type(following) is Phrase else (phrase, following)
        self._enabled = self._settings.enabled
        return result if result is None or type(result) is Fork else phrase

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            self.give_up()

    def give_up(self) -> NoReturn:
        own = Counter(rule for rule in self._recent if not rule.built_in)
        if own:
            rule = own.most_common(1)[0][0]
            raise HalogenError(f"the rule {rule.name} ({rule.place}) loops: what it makes matches it again") from None
        raise HalogenError(f"the work on the input's alternatives exceeds the limit of {self._budget:,} rule steps")

    def _branch(self, rule: Rule, outcomes: tuple[Outcome, ...], bindings: Bindings) -> Fork | None:
        names = tuple([outcome.name for outcome in outcomes])
        tried = names
        if self._guide and rule.fills:
            wanted = self._guide(rule.fills, bindings[MATCHED])
            tried = tuple([name for name in names if name in wanted]) or names
        options = [self._apply(outcome, bindings) if outcome.name in tried else None for outcome in outcomes]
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
        if outcome.interpret:
            return self.interpret(phrase)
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

    def _split(self, phrase: Phrase, fork: Fork, parts: Fork) -> Fork:
        variants = []
        for part in parts.options:
            replacements = {fork: part}
            variants.append(substituted(phrase, replacements))
            self.spend(len(replacements) // _VISITS_PER_STEP + 1)
        return with_options(parts, variants)

    def _ask(self, phrase: Phrase, question: Question) -> Phrase | Fork | None:
        relation, feature, answer = question
        phrase.pop(answer, None)
        if relation not in phrase:
            return Phrase(phrase, **{answer: _NO_ANSWER})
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
        phrase, result = self.rewrite(phrase, feature)
        if type(result) is Fork:
            return self._settle_fork(result, feature)
        return {} if result is None else {phrase.get(feature, _NO_ANSWER): phrase}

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
        descriptions = named(phrase, name, mentions=False)
        if not descriptions or not named(phrase, name, mentions=True):
            return phrase
        answers = [self._settle(description, feature) for description in descriptions]
        replies = list(dict.fromkeys([reply for each in answers for reply in each]))
        variants = []
        for reply in replies[:1] if len(others) >= _OPEN_BINDINGS else replies:
            replacements = {old: each.get(reply) for old, each in zip(descriptions, answers, strict=True)}
            try:
                settled = substituted(phrase, replacements)
            except Inconsistent:
                continue
            self.spend(len(replacements) // _VISITS_PER_STEP)
            mentions = named(settled, name, mentions=True)
            variants.append(substituted(settled, {old: Phrase(old, **{feature: reply}) for old in mentions}))
        return _either(variants)


def _either(options: list[Phrase]) -> Phrase | Fork | None:
    return Fork(tuple(options), (0.0,) * len(options)) if len(options) > 1 else options[0] if options else None
