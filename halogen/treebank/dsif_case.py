"""Takes away the capitals that only mark the start of a sentence."""

from collections.abc import Sequence

_NAMES = frozenset({"NNP", "NNPS", "PROPN", "PNOUN", "NE"})
_COMMON_NOUNS = frozenset({"NN", "NNS", "NOUN"})
_SENTENCE_OPENERS = frozenset({"``", ":", "."})


def without_initial_capital(words: Sequence[tuple[str, str]]) -> list[str]:
    """The forms of a sentence's (form, tag) pairs, with no capital on its first word or on that of a quotation.

    Names, acronyms and "I" keep theirs. So does a noun where all the other nouns have one, as in German.
    """
    nouns = [form for form, tag in words[1:] if tag in _COMMON_NOUNS and form[0].isalpha()]
    kept = _NAMES | _COMMON_NOUNS if nouns and all(noun[0].isupper() for noun in nouns) else _NAMES
    forms = []
    at_start = True
    for form, tag in words:
        is_plain = form[1:] == form[1:].lower() and form != "I" and tag not in kept
        forms.append(form[0].lower() + form[1:] if at_start and is_plain else form)
        if any(map(str.isalnum, form)):
            at_start = at_start and tag == "LS"
        elif tag == "``" or form in _SENTENCE_OPENERS:
            at_start = True
    return forms
