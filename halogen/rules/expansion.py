"""Expanding an input into a forest: the loop that runs the rules, its cache, and the fallback."""

from collections.abc import Callable
from typing import Any, NamedTuple

from halogen import limits, spelling
from halogen.errors import HalogenError
from halogen.forest import SILENCE, Alternatives, Forest, Word
from halogen.notation.structure import Input
from halogen.phrase import HEAD, SITE, WORD, Fork, Phrase, Site
from halogen.rules.edits import MATCHED, REST, Bindings, Inconsistent, without
from halogen.rules.grammar import Rule
from halogen.rules.layout import Interleaving, Piece, arrange, interleave
from halogen.rules.prepare import Preparation
from halogen.rules.rewriting import Rewriter, Stuck
from halogen.rules.settings import Settings

_FALLBACK_TABLE = "fallback"

Observer = Callable[[Rule, Phrase], None]


class Expansion(NamedTuple):
    forest: Forest
    warnings: tuple[str, ...]
    fell_back: bool


def expand(source: Input, settings: Settings, observer: Observer | None = None) -> Expansion:
    """The forest of a checked input. `observer` sees each rule that fires, with the phrase that it matched."""
    prepared = Preparation(source, settings)
    rewriter = Rewriter(settings, limits.RULE_STEPS + limits.RULE_STEPS_PER_PHRASE * prepared.size)
    rewriter.observer = observer
    expander = _Expander(settings, rewriter)
    try:
        forest = expander.daughter(prepared.root)
        if fell_back := forest is None:
            expander.allow_fallback()
            forest = expander.daughter(prepared.root)
    except RecursionError:
        rewriter.give_up()
    if forest is None or forest is SILENCE:
        raise HalogenError("the input has nothing to say")
    warnings = [f"{_name(phrase)}: {message}" for message, phrase in rewriter.warnings]
    return Expansion(forest, tuple(dict.fromkeys(warnings)), fell_back)


class _Expander:
    def __init__(self, settings: Settings, rewriter: Rewriter) -> None:
        self._settings = settings
        self._spoken = settings.grammar.spoken
        self._rewriter = rewriter
        self._forests: dict[Any, Forest | None] = {}
        self._covered: set[Site | None] = set()
        self._lenient = False

    def allow_fallback(self) -> None:
        """From now on, a node of the input that no rules have covered so far is said without them."""
        self._lenient = True
        self._forests = {key: forest for key, forest in self._forests.items() if forest}

    def daughter(self, value: Any) -> Forest | None:
        """The forest of a whole phrase or fork, or of a word."""
        if type(value) is Phrase:
            forest = self._phrase(value)
            if not self._lenient:
                if forest:
                    self._covered.add(value.get(SITE))
            elif not forest and self._may_fall_back(value):
                return self._fall_back(value, None)
            return forest
        if type(value) is Fork:
            return self._fork(value, self.daughter)
        return spelling.word(value) if type(value) is str else value  # type: ignore[no-any-return]

    def _continued(self, value: Any) -> Forest | None:
        """The forest of what a rule made of a phrase, or left of it."""
        return self._phrase(value) if type(value) is Phrase else self._fork(value, self._continued)

    def _fork(self, fork: Fork, expand: Callable[[Any], Forest | None]) -> Forest | None:
        forests, kept = [], []
        for position, option in enumerate(fork.options):
            if forest := expand(option):
                if fork.first_only:
                    return forest
                forests.append(forest)
                kept.append(position)
        if not forests or (len(forests) == 1 and not fork.decision and not fork.priors[kept[0]]):
            return forests[0] if forests else None
        if len(kept) == len(fork.options):
            return Alternatives(tuple(forests), fork.priors, fork.decision, fork.outcomes if fork.decision else ())
        outcomes = tuple([fork.outcomes[position] for position in kept]) if fork.decision else ()
        return Alternatives(tuple(forests), tuple([fork.priors[each] for each in kept]), fork.decision, outcomes)

    def _phrase(self, phrase: Phrase) -> Forest | None:
        key = frozenset(phrase.items())
        if key in self._forests:
            return self._forests[key]
        step = self._rewriter.step
        try:
            while type(result := step(phrase)) is Phrase:
                phrase = result
        except Stuck:
            forest = self._fall_back(phrase, None) if self._may_fall_back(phrase) else None
        else:
            if type(result) is tuple:
                forest = self._say(*result)
            else:
                forest = self._fork(result, self._continued) if type(result) is Fork else None
        self._forests[key] = forest
        return forest

    def _say(self, rule: Rule, bindings: Bindings) -> Forest | None:
        rest = bindings[REST]
        if not rule.taken.isdisjoint(rest):
            rest = bindings[REST] = without(rest, rule.taken)
        complete = rule.says_rest or self._spoken.isdisjoint(rest)
        if not complete and not self._may_fall_back(rest):
            return None
        try:
            elements = self._pieces(rule.pieces or [], bindings, rule.kind == "morph")
        except Inconsistent:
            return None
        forest = arrange(elements, bindings[MATCHED])
        return forest if complete else self._fall_back(rest, (forest, HEAD, bindings[MATCHED]))

    def _pieces(self, pieces: list[Piece | Interleaving], bindings: Bindings, lexemes: bool) -> list[Any]:
        phrase, elements = bindings[MATCHED], []
        for piece in pieces:
            if type(piece) is not Piece:
                elements += interleave([self._pieces(strand, bindings, lexemes) for strand in piece.strands])  # type: ignore[union-attr]
                continue
            role, get, feature, flags, is_rest = piece
            if feature and feature not in phrase:
                continue
            held, run = get(bindings), []
            for value in held if type(held) is tuple else (held,):
                if value is None or value == "":
                    continue
                if lexemes and type(value) is str:
                    forest: Forest | None = _lexeme(value)
                else:
                    forest = self._continued(value) if is_rest else self.daughter(value)
                if forest is None:
                    raise Inconsistent
                if forest is not SILENCE:
                    run.append((forest, role, value))
            free = len(run) > 1 and ("unordered" in flags or (self._settings.permute and "permutes" in flags))
            elements += [Interleaving([[said] for said in run])] if free else run
        return elements

    def _may_fall_back(self, phrase: Phrase) -> bool:
        return self._lenient and (SITE not in phrase or phrase[SITE] not in self._covered)

    def _fall_back(self, phrase: Phrase, head: tuple[Forest, str, Phrase] | None) -> Forest:
        """Say every word of the phrase, in any order. The grammar's table gives the words for its keywords."""
        words = self._settings.grammar.definitions.tables.get(_FALLBACK_TABLE, {})
        features = sorted(self._spoken.intersection(phrase))
        strands = [[head]] if head else []
        for feature in features:
            held, strand = phrase[feature], []
            for value in held if type(held) is tuple else (held,):
                if type(value) is not str:
                    self._covered.discard(value.get(SITE) if type(value) is Phrase else None)
                    strand.append((self.daughter(value) or SILENCE, feature, value))
                elif word := value if feature == WORD else words.get(value, value):
                    strand.append((_lexeme(word), HEAD if feature == WORD else feature, word))
            strands.append(strand)
        listed = " ".join(f":{feature}" for feature in features if feature != WORD) or "its properties"
        self._rewriter.warnings.append((f"no rule covers it with {listed}, so the ranker orders its words", phrase))
        return arrange(interleave(strands), phrase)


def _lexeme(text: str) -> Word:
    """A word of the input, which keeps its spelling whatever follows it."""
    word = spelling.word(text)
    return spelling.fixed(text) if word.kind == "liaison" else word


def _name(phrase: Phrase) -> str:
    """A phrase's head word, by which a warning names it."""
    value = phrase[SITE].phrase if SITE in phrase else phrase
    while type(value) is Phrase and WORD not in value:
        value = value.get(HEAD)
    return repr(value[WORD]) if type(value) is Phrase else "a node"
