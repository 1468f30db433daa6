"""How a token is spelt in a language model's vocabulary. Training and ranking share this one mapping."""

import re
import unicodedata

NAME = "<name>"
RARE = "<rare>"
NUMBER = "<n>"

START = "<s>"
END = "</s>"
UNKNOWN = "<unk>"

# The spellings of one mark. Models that halogen trains use the first.
_MARKS = (
    ("(", "-LRB-", "-lrb-", "[", "-LSB-", "-lsb-", "{", "-LCB-", "-lcb-"),
    (")", "-RRB-", "-rrb-", "]", "-RSB-", "-rsb-", "}", "-RCB-", "-rcb-"),
    ("``", "\N{LEFT DOUBLE QUOTATION MARK}", '"'),
    ("''", "\N{RIGHT DOUBLE QUOTATION MARK}", '"'),
    ("`", "\N{LEFT SINGLE QUOTATION MARK}"),
    ("--", "\N{EM DASH}", "\N{EN DASH}", "---"),
    ("...", "\N{HORIZONTAL ELLIPSIS}"),
)
_SPELLINGS = {mark: spellings for spellings in _MARKS for mark in spellings}

_DIGITS = re.compile(r"\d+(?:,\d{3})*")
_NUMBER_CLASSES = re.compile(r"(?P<one>1)|(?P<day>[2-9]|[12]\d|3[01])|(?P<year>1[5-9]\d\d|20\d\d)")


def entry(token: str) -> str:
    """The entry that training gives a token if it is frequent enough: in lower case, with numbers as classes.

    1989 is `<year>`, 1 is `<one>` and 2 to 31 are `<day>`. Other digits become `<n>`, and what surrounds them stays:
    `<n>.<n>`, `<n>th`, `<n>-year-old`.
    """
    if token in _SPELLINGS:
        return _SPELLINGS[token][0]
    if number := _NUMBER_CLASSES.fullmatch(token):
        return f"<{number.lastgroup}>"
    lower = unicodedata.normalize("NFC", token.lower())
    return _DIGITS.sub(NUMBER, lower.replace("\\/", "/").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))


def candidates(token: str) -> tuple[str, ...]:
    """The entries that may stand for a token, best first. A model uses the first that it knows, else `<unk>`.

    The token as written leads, for models that keep letter case and numbers. The last is `NAME`, `NUMBER` or `RARE`:
    a class of many words, whose probability is far above that of any one of them.
    """
    if token in _SPELLINGS:
        return tuple(dict.fromkeys((token, *_SPELLINGS[token], RARE)))
    if token.lower() in (START, END, UNKNOWN):
        return (RARE,)
    found = [token, token.lower(), entry(token)]
    last_part = token.rpartition("-")[2] or token
    if last_part != token and last_part.lower() not in (START, END, UNKNOWN):
        found += (last_part, last_part.lower(), entry(last_part))
    found.append(_open_class(last_part))
    return tuple(dict.fromkeys(found))


def _open_class(word: str) -> str:
    if word[:1].isupper():
        return NAME
    return NUMBER if word[:1].isdigit() else RARE
