"""Rows of cells as a table in plain text."""

from collections.abc import Callable, Sequence


def aligned(rows: Sequence[Sequence[str]], justify: Callable[[str, int], str] = str.ljust) -> str:
    """The first column holds names and is flush left; `justify` pads the others."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([name.ljust(widths[0]), *map(justify, cells, widths[1:])]) for name, *cells in rows]
    return "\n".join(line.rstrip() for line in lines)
