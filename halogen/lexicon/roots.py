"""From an inflected word back to its root. Every guess is checked by inflecting it again."""

from collections.abc import Iterator
from functools import cache

from halogen.lexicon import compounds, data
from halogen.lexicon.entries import entry, frequency, listed, lower
from halogen.lexicon.inflection import FORMS, check_form, inflect, irregular

_UNCHANGING = ("invariant", "plural-only", "mass")


@data.remembered
def root(word: str, form: str) -> str | None:
    """The likeliest root that has `word` among its spellings of `form`, if there is one."""
    check_form(form)
    kind = "name" if form == "name-plural" else FORMS[form]
    cuts = dict.fromkeys((compounds.split(word, kind), compounds.last_part(word), compounds.Compound("", word, "")))
    guesses = [
        (_likelihood(guess, head, form), before + guess + after)
        for before, head, after in cuts
        for guess in dict.fromkeys(_guesses(head, form))
        if guess and word in inflect(before + guess + after, form)
    ]
    return max(guesses, key=lambda pair: pair[0])[1] if guesses else None


def _guesses(word: str, form: str) -> Iterator[str]:
    """Possible roots. The earlier wins among those that the dictionary doesn't know."""
    small = lower(word)
    for cut in range(max(0, len(word) - data.WINDOW), len(word)):
        for stem in _irregular_roots(form).get(small[cut:], ()):
            yield from _cased(word, small[:cut] + stem)
    for stem in data.table("roots.tsv").get(small):
        yield from _cased(word, stem)
    start, end = small[: -data.WINDOW], small[-data.WINDOW :]
    for pattern, replacements in data.rules("roots.txt", _heading(form)):
        if match := pattern.search(end):
            for ending in replacements or [""]:
                yield from _cased(word, start + end[: match.start()] + match.expand(ending))
    yield word


def _heading(form: str) -> str:
    return next((first for first, *others in data.rows("roots.txt", "alike") if form in others), form)


@cache
def _irregular_roots(form: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for stem, spellings in irregular("plural" if form == "name-plural" else form).items():
        for spelling in spellings:
            found.setdefault(spelling, []).append(stem)
    return found


def _cased(word: str, guess: str) -> Iterator[str]:
    """A guess in the letter cases that could have given the word."""
    yield "".join(a if a.lower() == b else b for a, b in zip(word, guess, strict=False)) + guess[len(word) :]
    if word[:1].isupper():
        yield guess.upper() if word.isupper() else guess.capitalize()


def _likelihood(guess: str, word: str, form: str) -> tuple[bool, bool, int]:
    """A root that is listed as unchanging comes first, then one that is known, then the more frequent."""
    small, part = lower(guess), FORMS[form]
    known = entry(guess) | entry(small)
    if guess == word and part != "verb":  # an inflected form inflects to itself, so only the lists make it a root
        return any(listed(spelling, name) for spelling in (guess, small) for name in _UNCHANGING), False, -1
    if form == "superlative" and small in inflect(small, "comparative"):
        return False, False, -1
    parts = (part, "adverb") if form in ("comparative", "superlative") else (part,)
    return False, not known.isdisjoint(parts), sum(frequency(small, name) for name in parts)
