"""Expanding an input into a forest: the loop that runs the rules, its cache, and the fallback."""

from collections.abc import Callable
from typing import Any, NamedTuple

from halogen import limits, spelling
from halogen.errors import HalogenError
from halogen.forest import SILENCE, Alternatives, Forest, Sequence, Word
from halogen.notation.structure import Input
from halogen.phrase import CLASSES, HEAD, SITE, WORD, Fork, Phrase, Site, values_of
from halogen.rules.edits import MATCHED, REST, Bindings, Inconsistent, without
from halogen.rules.layout import Interleaving, Layout, Piece, arrange, interleave
from halogen.rules.prepare import Preparation
from halogen.rules.rewriting import STUCK, Guide, Observer, Rewriter
from halogen.rules.settings import Settings

_FALLBACK_TABLE = "fallback"
_SHARED_WORDINGS = 10_000
_LONGEST_SHARED_WORD = 100


class Expansion(NamedTuple):
    forest: Forest
    warnings: tuple[str, ...]
    fell_back: bool


def expand(
    source: Input, settings: Settings, observer: Observer | None = None, guide: Guide | None = None
) -> Expansion:
    """The forest of a checked input."""
    prepared = Preparation(source, settings)
    rewriter = Rewriter(settings, limits.RULE_STEPS + limits.RULE_STEPS_PER_PHRASE * prepared.size, observer, guide)
    expander = _Expander(settings, rewriter)
    try:
        root = rewriter.interpret(prepared.root) if prepared.is_semantic else prepared.root
        forest = expander.daughter(root)
        if fell_back := forest is None:
            expander.allow_fallback()
            forest = expander.daughter(root)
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
        self._relations = settings.grammar.relations
        self._shares_wordings = not rewriter.observer  # An observer must see the rules fire.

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
        return spelling.word(value) if type(value) is str else value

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
        if key not in self._forests:
            simple = self._shares_wordings and self._relations.isdisjoint(phrase)
            self._forests[key] = self._simple(phrase, key) if simple else self._run(phrase)
        return self._forests[key]

    def _simple(self, phrase: Phrase, key: frozenset[tuple[str, Any]]) -> Forest | None:
        """A phrase with no daughters and one wording is said the same wherever it stands, so inputs can share it."""
        known = self._settings.wordings
        key = key.difference(((SITE, phrase.get(SITE)),))
        if forest := known.get(key):
            return forest
        forest = self._run(phrase)
        if forest and not self._rewriter.warnings and _is_wording(forest) and _is_flat(phrase):
            if len(known) >= _SHARED_WORDINGS:
                known.clear()
            known[key] = forest
        return forest

    def _run(self, phrase: Phrase) -> Forest | None:
        phrase, result = self._rewriter.rewrite(phrase)
        if result is STUCK:
            return self._fall_back(phrase, None) if self._may_fall_back(phrase) else None
        if type(result) is tuple:
            return self._say(*result)
        return self._fork(result, self._continued) if type(result) is Fork else None

    def _say(self, layout: Layout, bindings: Bindings) -> Forest | None:
        phrase, rest = bindings[MATCHED], bindings[REST]
        if taken := layout.taken.intersection(phrase):
            rest = bindings[REST] = without(rest, taken)
        complete = layout.says_rest or self._spoken.isdisjoint(rest)
        if not complete and not self._may_fall_back(rest):
            return None
        try:
            forest = arrange(self._pieces(layout.pieces_for(taken), bindings, layout.says_word), phrase)
        except Inconsistent:
            return None
        return forest if complete else self._fall_back(rest, (forest, HEAD, phrase))

    def _pieces(self, pieces: list[Piece | Interleaving], bindings: Bindings, lexemes: bool) -> list[Any]:
        elements = []
        for piece in pieces:
            if isinstance(piece, Interleaving):
                elements += interleave([self._pieces(strand, bindings, lexemes) for strand in piece.strands])
                continue
            role, get, _, flags, is_rest = piece
            held, run = get(bindings), []
            for value in values_of(held):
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
            if len(run) > 1:
                self._rewriter.spend(len(run) // 2)
            free = len(run) > 1 and self._settings.in_free_order(flags)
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
            for value in values_of(held):
                if type(value) is not str:
                    self._covered.discard(value.get(SITE) if type(value) is Phrase else None)
                    strand.append((self.daughter(value) or SILENCE, feature, value))
                elif word := value if feature == WORD else words.get(value, value):
                    strand.append((_lexeme(word), HEAD if feature == WORD else feature, word))
            strands.append(strand)
        listed = " ".join(f":{feature}" for feature in features if feature != WORD) or "its properties"
        self._rewriter.warnings.append((f"no rule covers it with {listed}, so the ranker orders its words", phrase))
        return arrange(interleave(strands), phrase)


def _is_wording(forest: Forest) -> bool:
    return type(forest) is Word or (type(forest) is Sequence and all(map(_is_wording, forest.parts)))


def _is_flat(phrase: Phrase) -> bool:
    """Whether keeping the phrase's features keeps nothing more of its input alive."""
    values = [value for name, value in phrase.items() if name not in (SITE, CLASSES)]
    words = [word for value in values for word in values_of(value)]
    return all(type(word) is str and len(word) <= _LONGEST_SHARED_WORD for word in words)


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
