"""The two kinds of file in grammar/lexicon: short ones that are read whole, and sorted tables that are searched."""

import mmap
import re
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from importlib.resources import files
from typing import Concatenate, ParamSpec, TypeVar

from halogen.errors import HalogenError

FOLDER = files("halogen.grammar") / "lexicon"
FORMAT = "format 1"
NOTHING = "-"  # in place of a form that a word lacks
WINDOW = 64  # patterns see no more of a word than this, so a long word costs no more than a short one

_CACHED_WORDS = 8192
_COMMENT = re.compile(r"(?m)(?:^|[ \t]);.*")
_HEADING = re.compile(r"(?mi)^[ \t]*\[([a-z]+(?:-[a-z]+)*)\][ \t]*$")

Rule = tuple[re.Pattern[str], list[str]]

_P = ParamSpec("_P")
_T = TypeVar("_T")
_clearers: list[Callable[[], None]] = []


def remembered(function: Callable[Concatenate[str, _P], _T]) -> Callable[Concatenate[str, _P], _T]:
    """Cache a function of a word. Long words are left out, so that the cache is bounded in bytes too."""
    cached = lru_cache(_CACHED_WORDS)(function)
    _clearers.append(cached.cache_clear)

    @wraps(function)
    def call(word: str, /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        chosen: Callable[..., _T] = cached if len(word) <= WINDOW else function
        return chosen(word, *args, **kwargs)

    return call


def forget_tables() -> None:
    """Drop what was read from the derived tables, after one is rebuilt."""
    for clear in (table.cache_clear, *_clearers):
        clear()


@cache
def sections(name: str) -> dict[str, str]:
    """The text under each `[heading]` of a file, without comments."""
    try:
        text = FOLDER.joinpath(name).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise HalogenError(f"cannot read the lexicon file {name}: {error}") from error
    preamble, *parts = _HEADING.split(_COMMENT.sub("", text))
    if preamble.strip() != FORMAT:
        raise HalogenError(f"the lexicon file {name} must have `{FORMAT}`, and nothing else, before its first heading")
    found: dict[str, str] = {}
    for heading, body in zip(parts[::2], parts[1::2], strict=True):
        found[heading.lower()] = found.get(heading.lower(), "") + body
    return found


def rows(name: str, heading: str) -> list[list[str]]:
    """The fields of each line under a heading."""
    return [fields for line in sections(name).get(heading, "").splitlines() if (fields := line.split())]


@cache
def items(name: str, heading: str) -> frozenset[str]:
    """All the words under a heading."""
    return frozenset(sections(name).get(heading, "").split())


@cache
def rules(name: str, heading: str) -> list[Rule]:
    """The lines under a heading, each as a pattern and the fields after it. `<name>` stands for a definition."""
    definitions = rows(name, "definitions")
    found = []
    for pattern, *results in rows(name, heading):
        for key, *alternatives in reversed(definitions):
            pattern = pattern.replace(f"<{key}>", f"(?:{'|'.join(alternatives)})")
        try:
            found.append((re.compile(pattern), results))
        except re.error as error:
            raise HalogenError(f"bad pattern under [{heading}] in the lexicon file {name}: {error}") from error
    return found


class Table:
    """A tab-separated file, sorted by the bytes of its first column. It is mapped into memory and never parsed."""

    def __init__(self, name: str) -> None:
        try:
            with FOLDER.joinpath("derived", name).open("rb") as file:
                self._bytes = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError) as error:
            raise HalogenError(f"cannot read the lexicon table {name}: {error}") from error
        if self._bytes.readline().strip() != FORMAT.encode():
            raise HalogenError(f"the lexicon table {name} is not in {FORMAT}")
        self._start = self._bytes.tell()

    def get(self, key: str) -> list[str]:
        """The other columns of the key's row; none if it has no row."""
        wanted = key.encode(errors="replace") + b"\t"
        start = self._position(wanted)
        line = self._bytes[start : self._bytes.find(b"\n", start)]
        return line.decode().rstrip("\r").split("\t")[1:] if line.startswith(wanted) and "\t" not in key else []

    def keys_near(self, key: str, reach: int) -> list[str]:
        """The keys within `reach` bytes of where this one would be."""
        middle = self._position(key.encode(errors="replace"))
        lines = self._bytes[max(self._start - 1, middle - reach) : middle + reach].split(b"\n")[1:-1]
        return [line.partition(b"\t")[0].decode() for line in lines]

    def _position(self, wanted: bytes) -> int:
        """The start of the first line that does not sort before `wanted`."""
        data, low, high = self._bytes, self._start, len(self._bytes)
        while low < high:
            middle = (low + high) // 2
            start = data.rfind(b"\n", 0, middle) + 1
            if data[start : start + len(wanted)] < wanted:
                low = data.find(b"\n", middle) + 1 or high
            else:
                high = start
        return low


table = cache(Table)
