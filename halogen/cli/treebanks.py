"""Options that the commands which read treebanks share."""

import argparse
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from halogen.cli.options import whole_number
from halogen.treebank.inputs import Entry, is_running_text, read_entries


def add_treebank_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--section", type=_section, metavar="NN", help="only this section of the Wall Street Journal")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="for labels and scrambling (default 0)")
    parser.add_argument("--iocc", action="store_true", help="at the order level, keep conjuncts in their order")
    parser.add_argument(
        "--running-text",
        action="store_true",
        help="only sentences of 8 tokens or more, without CODE, EDITED, SU, X or META nodes",
    )
    parser.add_argument("--limit", type=whole_number(1), metavar="N", help="only the first N sentences")


def entries_from(files: list[Path], args: argparse.Namespace) -> Iterator[Entry]:
    entries = read_entries(files)
    return islice(filter(is_running_text, entries) if args.running_text else entries, args.limit)


def short_names(paths: Iterable[str | Path], default: str = "") -> str:
    """Paths as a signature gives them: each with only its last folder."""
    return "+".join("/".join(Path(path).parts[-2:]) for path in paths) or default


def _section(text: str) -> str:
    return f"{whole_number(0, 99)(text):02}"
