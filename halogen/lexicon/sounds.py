"""Whether a word is spoken with a vowel first."""

import unicodedata

from halogen.lexicon import data

_FILE = "sounds.txt"


@data.remembered
def starts_with_vowel(word: str) -> bool:
    """By sound and not by letter. Markup and marks at the start are passed over."""
    [(silent, _)] = data.rules(_FILE, "silent")
    [(first_word, _)] = data.rules(_FILE, "first-word")
    unspoken = silent.match(word)
    start = unspoken.end() if unspoken else 0
    letters = unicodedata.normalize("NFKD", word[start : start + data.WINDOW])
    spoken = first_word.match("".join(letter for letter in letters if not unicodedata.combining(letter)))
    return _sound(spoken[0]) == "vowel" if spoken else False


def by_rule(word: str) -> str:
    """`vowel` or `consonant`; or `word`, for capitals that are read as they would be in small letters."""
    return next((sound for pattern, [sound] in data.rules(_FILE, "rules") if pattern.match(word)), "consonant")


def _sound(word: str) -> str:
    for sound in ("vowel", "consonant"):
        if word in data.items(_FILE, sound):
            return sound
    [sound] = data.table("sounds.tsv").get(word) or [by_rule(word)]
    return _sound(word.lower()) if sound == "word" and word != word.lower() else sound
