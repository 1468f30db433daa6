"""Finds NLTK's sample of the Penn Treebank: sections 00 and 01 of the Wall Street Journal."""

import os
from pathlib import Path

from halogen.errors import HalogenError

REPORTING_SECTION = "01"

_FOLDER = "corpora/treebank/combined"
_COMMAND = "python -m nltk.downloader treebank"


def wsj_sample() -> Path:
    """The sample's folder: in one of NLTK's data folders, or in a copy of NLTK's data in the user's cache folder."""
    import nltk.data  # Slow to import, and needed only here.

    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    for folder in [*map(Path, nltk.data.path), cache / "halogen-nltk-data/lib/nltk_data"]:
        if any((folder / _FOLDER).glob("wsj_*.mrg")):
            return folder / _FOLDER
    raise HalogenError(f"name a treebank, or install NLTK's sample (for non-commercial use) with: {_COMMAND}")
