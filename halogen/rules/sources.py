"""Finding rule files: the built-in ones, whose parse is kept on disk for a quick start, and a user's own."""

import json
import os
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from pathlib import Path

from platformdirs import user_cache_path

from halogen import limits
from halogen.errors import HalogenError, Place
from halogen.rules.syntax import Statement, parse

FORMAT = "1"
_INDEX = "english.rules"


@cache
def built_in_statements() -> list[Statement]:
    folder = Path(str(files("halogen.grammar")))
    here = Path(__file__).parent
    digest = blake2b(digest_size=12)
    for source in [here / "syntax.lark", here / "syntax.py", *sorted(folder.glob("*.rules"))]:
        digest.update(source.read_bytes())
    cached = user_cache_path("halogen") / f"rules-{digest.hexdigest()}.json"
    with suppress(OSError, ValueError):
        return [Statement(syntax, Place(*place)) for syntax, place in json.loads(cached.read_bytes())]
    statements = [
        Statement(syntax, place._replace(file=f"grammar/{Path(place.file).name}"))
        for syntax, place in read_statements(folder / _INDEX)
    ]
    with suppress(OSError):  # Without a cache every start is slower, and nothing else changes.
        cached.parent.mkdir(parents=True, exist_ok=True)
        unfinished = cached.with_suffix(f".{os.getpid()}")
        unfinished.write_text(json.dumps(statements), encoding="utf-8")
        unfinished.replace(cached)
    return statements


def read_statements(path: Path, seen: set[Path] | None = None) -> list[Statement]:
    """A file's statements, with those of each file that it includes in their place. No file is read twice."""
    seen = set() if seen is None else seen
    text = _read(path)
    if path.resolve() in seen:
        return []
    seen.add(path.resolve())
    statements = []
    for statement in parse(text, str(path)):
        match statement.syntax:
            case ["format", version] if version != FORMAT:
                raise HalogenError(f"this halogen reads rule format {FORMAT}, not {version}", statement.place)
            case ["format", _]:
                pass
            case ["include", name]:
                statements += read_statements(path.parent / name, seen)
            case ["semantics", name]:
                for syntax, place in read_statements(path.parent / name, seen):
                    statements.append(Statement(["semantic", syntax] if syntax[0] == "rule" else syntax, place))
            case _:
                statements.append(statement)
    return statements


def _read(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limits.INPUT_BYTES + 1)
    except OSError as error:
        raise HalogenError(f"{path}: can't read the rule file: {error.strerror}") from None
    except ValueError:
        raise HalogenError(f"{path}: the rule file is not UTF-8 text") from None
    if len(text) > limits.INPUT_BYTES:
        raise HalogenError(f"{path}: the rule file's size exceeds the limit of {limits.INPUT_BYTES:,} characters")
    return text
