"""The classes of a word, which the grammar's rules test by name. docs/lexicon.md says what each one means."""

from halogen.lexicon import compounds, data
from halogen.lexicon.entries import MOSTLY, PARTS_OF_SPEECH, entry, lists, lower
from halogen.lexicon.inflection import inflect

_COMPUTED = ("unknown", "capitalized", "symbol", "multiword", "plural-ends-in-s")
_SHAPES = [name for name in data.sections("shapes.txt") if name != "definitions"]

NAMES = frozenset({*PARTS_OF_SPEECH, *MOSTLY, *_COMPUTED, *_SHAPES, *lists()})


@data.remembered
def classes(word: str) -> frozenset[str]:
    """Every class that a word belongs to, whether the dictionary has it or not."""
    found = set(_lexical(word)) | _shapes(word)
    if found.isdisjoint((*PARTS_OF_SPEECH, "function-word")):
        found |= {"unknown", *_guess(word)}
    if any(_fits(_ends(plural), "ends-in-s") for plural in inflect(word, "plural")[:1]):
        found.add("plural-ends-in-s")
    return frozenset(found)


def _lexical(word: str) -> frozenset[str]:
    """The word's own entry, or what passes to it from its spelling in small letters, or from its head."""
    if found := entry(word):
        return found
    small = lower(word)
    if small != word and (found := entry(small)):
        return found - data.items("compounds.txt", "not-for-names")
    before, head, after = compounds.split(word, "noun")
    if not (before or after):
        return frozenset()
    found = _lexical(head) & data.items("compounds.txt", "inherited")
    if small != word and head != lower(head):
        return found & data.items("compounds.txt", "inherited-by-names")
    return found


def _shapes(word: str) -> set[str]:
    found = set()
    if any(letter.isupper() for letter in word[:2]):
        found.add("capitalized")
    if not any(map(str.isalnum, word)):
        found.add("symbol")
    if " " in word.strip():
        found.add("multiword")
    ends = _ends(word)
    found.update(name for name in _SHAPES if _fits(ends, name))
    return found


def _ends(word: str) -> str:
    """What the shape patterns see: the word in small letters, without the middle of a very long one."""
    return lower(word if len(word) <= 2 * data.WINDOW else word[: data.WINDOW] + word[-data.WINDOW :])


def _fits(ends: str, shape: str) -> bool:
    return any(pattern.search(ends) for pattern, _ in data.rules("shapes.txt", shape))


def _guess(word: str) -> list[str]:
    end = word[-data.WINDOW :]
    return next((names for pattern, names in data.rules("inference.txt", "guesses") if pattern.search(end)), [])
