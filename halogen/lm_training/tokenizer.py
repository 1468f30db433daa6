"""Plain text to sentences of Penn Treebank tokens, by NLTK's tokenizers with none of its downloads."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

from nltk.tokenize import NLTKWordTokenizer
from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

_ENGLISH = tomllib.loads((files("halogen.grammar") / "abbreviations.toml").read_text(encoding="utf-8-sig"))

_TYPEWRITER = str.maketrans(
    {
        "\N{LEFT SINGLE QUOTATION MARK}": "'",
        "\N{RIGHT SINGLE QUOTATION MARK}": "'",
        "\N{LEFT DOUBLE QUOTATION MARK}": '"',
        "\N{RIGHT DOUBLE QUOTATION MARK}": '"',
        "\N{EM DASH}": "--",
        "\N{EN DASH}": "-",
        "\N{HORIZONTAL ELLIPSIS}": "...",
        "\N{SOFT HYPHEN}": None,
        "\N{ZERO WIDTH SPACE}": None,
        "\N{ZERO WIDTH NO-BREAK SPACE}": None,
    }
)
_DASH = re.compile(r"--+| - ")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]")
_FINAL_PERIOD = re.compile(r"""(?<!\.)\.(?=[\])}"']*$)""")
_OPENING_QUOTE = re.compile(r"""^(["(\[]*)'(?=[^\W\d_]{2})""")

# NLTK splits at every one of these signs, but the treebank has AT&T, US$ and 62%-owned. So they hide from it.
_INNER_SIGN = re.compile(r"(?<=\w)&(?=\w)|(?<=[A-Z])\$|%(?=-\w)")
_HIDDEN = {"&": "\ue000", "$": "\ue001 ", "%": "\ue002"}
_REVEAL = str.maketrans({hidden[0]: sign for sign, hidden in _HIDDEN.items()})


class _Abbreviations(frozenset[str]):
    """The listed abbreviations and all dotted forms, as Punkt spells them: in lower case, without the last period."""

    def __contains__(self, word: object) -> bool:
        return super().__contains__(word) or _DOTTED.fullmatch(str(word)) is not None


_ABBREVIATIONS = _Abbreviations(_ENGLISH["abbreviations"])


def _sentence_splitter() -> PunktSentenceTokenizer:
    parameters = PunktParameters()
    parameters.abbrev_types = _ABBREVIATIONS
    parameters.sent_starters = set(_ENGLISH["sentence-openers"])
    parameters.collocations = {(word, "##number##") for word in _ENGLISH["before-numbers"]}
    return PunktSentenceTokenizer(parameters)


_SENTENCES = _sentence_splitter()
_WORDS = NLTKWordTokenizer()


def tokenize(paragraph: str) -> list[list[str]]:
    """The sentences of a paragraph, each as its tokens, in their own letter case."""
    return [_sentence_tokens(sentence.split()) for sentence in _sentences(_typewritten(paragraph))]


def chunks_of(paragraph: str) -> list[str]:
    """The runs of text between a paragraph's spaces."""
    return _typewritten(paragraph).split()


def tokenize_alone(chunk: str) -> tuple[Sequence[str], bool]:
    """The tokens of one chunk, and whether it looks like the end of a sentence. An abbreviation or initial does not."""
    period = _FINAL_PERIOD.search(chunk)
    word = chunk[: period.start()].lower() if period else ""
    if period and word not in _ABBREVIATIONS and not (len(word) == 1 and word.isalpha()):
        return _sentence_tokens([chunk]), True
    return _chunk_tokens(chunk), chunk.rstrip("\"')").endswith(("?", "!"))


def _typewritten(paragraph: str) -> str:
    if not paragraph.isascii():
        paragraph = paragraph.translate(_TYPEWRITER)
    return _DASH.sub(" -- ", " ".join(paragraph.split())).replace(". . .", "...")


def _sentences(paragraph: str) -> list[str]:
    """Punkt's sentences, joined again where it cuts one short, as in `"Why?" he asked` and `Wash., said`."""
    groups: list[list[str]] = []
    for piece in _SENTENCES.tokenize(paragraph.strip()):
        if groups and (piece[0] in ",;:" or (piece[0].islower() and not groups[-1][0][0].islower())):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [" ".join(group) for group in groups]


def _sentence_tokens(chunks: list[str]) -> list[str]:
    if period := _FINAL_PERIOD.search(chunks[-1]):
        word, ending = chunks[-1][: period.start()], chunks[-1][period.start() :]
        # The treebank writes both periods of a sentence that ends in an abbreviation.
        chunks[-1:] = (f"{word}." if word.lower() in _ABBREVIATIONS else word, ending)
    return [token for chunk in chunks for token in _chunk_tokens(chunk)]


@lru_cache(maxsize=1 << 20)
def _chunk_tokens(chunk: str) -> tuple[str, ...]:
    """The tokens of a run of text between spaces. These recur, so NLTK sees only a small part of a large text."""
    if chunk.isalnum() and not any(fused.match(f"{chunk} ") for fused in _WORDS.CONTRACTIONS2):
        return (chunk,)
    if chunk[-1:] in (",", ";", ":") and chunk[:-1].isalnum():
        return (*_chunk_tokens(chunk[:-1]), chunk[-1])
    chunk = _INNER_SIGN.sub(lambda sign: _HIDDEN[sign[0]], _OPENING_QUOTE.sub(r"\1`", chunk))
    # NLTK would split a period off the end of its text, so another word goes after the chunk.
    return tuple(token.translate(_REVEAL) for token in _WORDS.tokenize(f"{chunk} x")[:-1])
