"""The lines of a corpus or a treebank, plain or compressed."""

import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import PurePath
from typing import IO

from halogen.errors import HalogenError

_OPENERS: dict[str, Callable[..., IO[str]]] = {".xz": lzma.open, ".gz": gzip.open}


def read_lines(path: str | PathLike[str]) -> Iterator[str]:
    """The lines of a UTF-8 file: plain, .gz or .xz."""
    suffix = PurePath(path).suffix.lower()
    try:
        with _OPENERS.get(suffix, open)(path, "rt", encoding="utf-8-sig") as lines:
            for line in lines:
                if "\0" in line:  # As in UTF-16 without a byte-order mark.
                    raise HalogenError(f"{path}: not UTF-8 text: it has null bytes")
                yield line
    except UnicodeDecodeError as error:
        raise HalogenError(f"{path}: not UTF-8 text: {error.reason}") from None
    except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error) as error:
        raise HalogenError(f"{path}: not a whole {suffix} file: {error}") from None
    except OSError as error:
        raise HalogenError(f"{path}: {error.strerror}") from None


def plain_name(path: str | PathLike[str]) -> str:
    """A file's name in lower case, without the suffix of its compression."""
    name = PurePath(PurePath(path).name.lower())
    return name.stem if name.suffix in _OPENERS else name.name
