"""The inflected forms of any word: from the irregular lists, the derived table, a known stem, or a spelling rule."""

from functools import cache

from halogen.errors import HalogenError, suggestion
from halogen.lexicon import compounds, data
from halogen.lexicon.entries import entry, listed, lower

# Each form, with the part of speech of its root.
FORMS = {
    "plural": "noun",
    "name-plural": "noun",
    "third-singular": "verb",
    "past": "verb",
    "past-participle": "verb",
    "present-participle": "verb",
    "comparative": "adjective",
    "superlative": "adjective",
    "adverb": "adjective",
}

Spellings = tuple[str, ...]


@data.remembered
def inflect(word: str, form: str) -> Spellings:
    """The usual spelling of a form, then its variants; none if the word has no such form."""
    check_form(form)
    if not word.strip():
        return (word,)
    if form == "name-plural":
        return _name_plural(word)
    before, head, after = compounds.split(word, FORMS[form])
    if head == word:
        return _simple(word, form)
    if (recorded := _recorded(word, form)) is not None:
        return recorded
    if FORMS[form] == "adjective" and not after:
        return ()
    return tuple(before + spelling + after for spelling in _simple(head, form))


def check_form(form: str) -> None:
    if form not in FORMS:
        raise HalogenError(f"unknown word form {form}{suggestion(form, FORMS)}")


@cache
def irregular(form: str) -> dict[str, Spellings]:
    """The roots that are listed with a spelling of this form."""
    name = f"irregular-{FORMS[form]}s.txt"
    found: dict[str, Spellings] = {}
    for heading in data.sections(name):
        columns, *lines = data.rows(name, heading)
        for fields in lines if form in columns else ():
            if len(fields) > len(columns):
                raise HalogenError(f"too many columns for {fields[0]} in the lexicon file {name}")
            if len(fields) > columns.index(form):
                found[fields[0].replace("_", " ")] = _spellings(fields[columns.index(form)].replace("_", " "))
    return found


def by_rule(word: str, form: str) -> Spellings:
    """What the first spelling rule that fits makes of a word."""
    start, end = word[: -data.WINDOW], word[-data.WINDOW :]
    for pattern, replacements in data.rules("spelling.txt", "past" if form == "past-participle" else form):
        if match := pattern.search(end):
            stem = start + end[: match.start()]
            return tuple(stem + match.expand(ending) for ending in replacements if ending != data.NOTHING)
    return ()


def _spellings(field: str) -> Spellings:
    return () if field == data.NOTHING else tuple(field.split("/"))


def _name_plural(word: str) -> Spellings:
    """A name keeps its spelling. One that is also a common noun may be inflected as that."""
    before, head, after = compounds.split(word, "name")
    as_name = entry(head)
    as_noun = frozenset() if as_name & {"person", "place-name"} else entry(lower(head))
    if not {"plural-only", "invariant"}.isdisjoint(as_name | as_noun):
        return (word,)
    found = by_rule(head, "name-plural") + (_simple(head, "plural") if "mostly-noun" in as_noun else ())
    return tuple(dict.fromkeys(before + spelling + after for spelling in found))


def _simple(word: str, form: str) -> Spellings:
    """The form of a word of one part, in the word's own letter case."""
    small = lower(word)
    if word != small and (recorded := _recorded(word, form)) is not None:
        return recorded
    if word[-1].isupper():
        return _capitals(word, form)
    if len(word) > 2 and word[:-1].isupper():  # an abbreviation with an ending
        return by_rule(word, form)
    found = _recorded(small, form)
    if found is None:
        found = _by_stem(small, form) or by_rule(small, form)
    return found if word == small else tuple(_in_case_of(word, spelling) for spelling in found)


def _capitals(word: str, form: str) -> Spellings:
    """An abbreviation takes an ending in small letters; a dictionary word whose stem changes stays in capitals."""
    as_abbreviation = by_rule(word, form)
    small = lower(word)
    if len(word) > 2 and word.isupper() and small != word and f"mostly-{FORMS[form]}" in entry(small):
        as_word = _simple(small, form)
        if not set(as_word) & set(map(lower, as_abbreviation)):
            return tuple(spelling.upper() for spelling in as_word)
    return as_abbreviation


def _recorded(word: str, form: str) -> Spellings | None:
    if word in irregular(form):
        return irregular(form)[word]
    if form == "plural" and ("plural-only" in entry(word) or listed(word, "invariant")):
        return (word,)
    for column in data.table("forms.tsv").get(word):
        name, _, field = column.partition("=")
        if name == form:
            return _spellings(field)
    return None


def _by_stem(word: str, form: str) -> Spellings:
    """A verb after a prefix, or a noun at the end of a closed compound, inflects as it does alone."""
    if len(word) > data.WINDOW:
        return ()
    prefixes, stems = (data.items("compounds.txt", f"{FORMS[form]}-{kind}") for kind in ("prefixes", "stems"))
    for cut in range(1, len(word) - 1):
        front, stem = word[:cut], word[cut:]
        if front in prefixes:
            inner = inflect(stem, form) if len(stem) > 2 and FORMS[form] in entry(stem) else _by_stem(stem, form)
        elif stem in stems and not listed(word, "simple"):
            inner = inflect(stem, form)
        else:
            continue
        if inner:
            return tuple(front + spelling for spelling in inner)
    return ()


def _in_case_of(word: str, spelling: str) -> str:
    """The spelling, with the letters that it shares with the start of the word as they are there."""
    shared = next((i for i, (a, b) in enumerate(zip(lower(word), lower(spelling), strict=False)) if a != b), len(word))
    shared = min(shared, len(spelling))
    if shared == 0 and word[0].isupper():
        return spelling.capitalize()
    return word[:shared] + spelling[shared:]
