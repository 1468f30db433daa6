"""forms.tsv and roots.tsv: the attested forms that the irregular lists and the rules would get wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from sources import WordNet

from halogen.lexicon.data import NOTHING
from halogen.lexicon.entries import entry, listed
from halogen.lexicon.inflection import by_rule, inflect, irregular

_ENDINGS = {"present-participle": "ing", "past": "ed", "past-participle": "ed"}
_VARIANT_SHARE = 0.1  # of the commonest spelling's count


class Forms:
    """Weighs the spellings that the dictionaries offer by their use in text."""

    def __init__(
        self, wordnet: WordNet, lemminflect: dict[tuple[str, str], list[str]], text: dict[str, Counter[str]]
    ) -> None:
        self._exceptions = wordnet.exceptions
        self._lemminflect = lemminflect
        self._seen = text["word"]
        self._graded = text["graded"]

    def rows(self, words: list[str]) -> Iterator[list[str]]:
        for word in words:
            if not re.fullmatch("[a-z]+", word):
                continue
            columns = [
                f"{form}={'/'.join(spellings) or NOTHING}"
                for form, spellings in self._attested(word)
                if word not in irregular(form) and spellings != inflect(word, form)
            ]
            if columns:
                yield [word, *columns]

    def _attested(self, word: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        classes = entry(word)
        if "noun" in classes and not classes & {"plural-only", "invariant"}:
            yield "plural", self._plural(word)
        if "verb" in classes:
            yield from ((form, self._verb_form(word, form)) for form in (*_ENDINGS, "third-singular"))
        if classes & {"adjective", "adverb"}:
            yield from self._degrees(word)
        if "adjective" in classes:
            yield "adverb", tuple(filter(self._is_adverb, inflect(word, "adverb")))

    def _is_adverb(self, word: str) -> bool:
        return "adverb" in entry(word) if entry(word) else self._seen[word] > 2

    def _plural(self, word: str) -> tuple[str, ...]:
        regular = inflect(word, "plural")
        if listed(word, "mass"):
            return regular
        offered = self._lemminflect.get((word, "plural"), [])
        if regular == (word,) and word + "es" in offered and not word.endswith("itis"):
            return (word + "es",)
        if regular != by_rule(word, "plural"):  # by a stem: keep it only if it is the stem
            plain = by_rule(word, "plural")
            return plain if offered and regular[0] not in offered and plain[0] in offered else regular
        others = [form for form in self._exceptions.get((word, "noun"), []) if not entry(form) and form != word]
        others += [form for form in offered if form == word + "s"]
        if not any(self._seen[form] > 1 for form in (*regular, *others)):
            confirmed = [form for form in others if form in offered]
            return tuple(confirmed[:1]) if confirmed and regular[0] not in offered else regular
        return self._in_use([*regular, *others])

    def _verb_form(self, word: str, form: str) -> tuple[str, ...]:
        current = inflect(word, form)
        offered = self._lemminflect.get((word, form)) or self._lemminflect.get((word, form.partition("-")[0]), [])
        if form == "past-participle":
            offered = [*offered, *(past for past in self._lemminflect.get((word, "past"), []) if past.endswith("ed"))]
        ending = _ENDINGS.get(form, "s")
        confirmed = tuple(spelling for spelling in current if spelling in offered)
        if offered and not confirmed and self._outweighs(offered, word, current[0], ending):
            return self._in_use(offered)
        if confirmed and not all(spelling.endswith(ending) for spelling in current):  # delighted, but not delit
            return confirmed
        if not current[0].endswith(ending) or len(current) > 1 or form == "third-singular":
            return current
        doubled = word + word[-1] + ending
        if doubled in (*offered, *self._exceptions.get((word, "verb"), [])):
            return self._in_use([doubled, *current] if not offered or offered[0] == doubled else [*current, doubled])
        return current

    def _outweighs(self, offered: list[str], word: str, current: str, ending: str) -> bool:
        """Whether to believe lemminflect's regular form, which is sometimes a mere guess (`overspended`)."""
        if not all(spelling.endswith(ending) for spelling in offered):
            return False
        if current != word and self._seen[offered[0]] != self._seen[current]:
            return self._seen[offered[0]] > self._seen[current]
        exceptions = self._exceptions.get((word, "verb"), [])
        return offered[0] in exceptions or self._seen[offered[0]] > 2 or (current != word and not exceptions)

    def _degrees(self, word: str) -> list[tuple[str, tuple[str, ...]]]:
        forms = ("comparative", "superlative")
        ruled = [inflect(word, form) for form in forms]
        offered = [tuple(self._lemminflect.get((word, form), [])[:1]) for form in forms]
        spellings = ruled if ruled[0] else offered
        if not all(spellings):
            return []
        comparatives, superlatives = (self._seen[spelling[0]] for spelling in spellings)
        inflected = superlatives + min(comparatives, 10 * superlatives)
        if ruled[0]:
            is_inflected = all(offered) or inflected > 1 or (word.endswith("y") and self._graded[word] < 3)
        else:
            is_inflected = inflected > max(2, self._graded[word])
        return [(form, spelling if is_inflected else ()) for form, spelling in zip(forms, spellings, strict=True)]

    def _in_use(self, spellings: list[str]) -> tuple[str, ...]:
        first, *others = sorted(dict.fromkeys(spellings), key=lambda spelling: -self._seen[spelling])
        return (first, *(form for form in others if self._seen[form] >= max(2, _VARIANT_SHARE * self._seen[first])))


def root_rows(form_rows: list[list[str]]) -> Iterator[list[str]]:
    roots = defaultdict(set)
    for word, *columns in form_rows:
        for column in columns:
            for spelling in column.partition("=")[2].split("/"):
                roots[spelling].add(word)
    return ([spelling, *sorted(words)] for spelling, words in roots.items() if spelling != NOTHING)
