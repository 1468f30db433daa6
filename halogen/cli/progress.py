"""Progress bars for the commands that fork workers."""

from collections.abc import Iterable
from typing import Any


def progress_bar(items: Iterable[object] | None = None, **options: Any) -> Any:
    """A tqdm bar that shows only on a terminal, and leaves no line behind."""
    from tqdm import tqdm  # A plain run starts without it.

    tqdm.monitor_interval = 0  # No thread of its own, since workers are forked.
    return tqdm(items, leave=False, disable=None, **options)
