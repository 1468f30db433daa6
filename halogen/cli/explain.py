"""`halogen explain`: why this sentence?"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace

from halogen.batch import json_line
from halogen.cli import FAILED
from halogen.cli.options import add_form_argument, add_realizer_arguments, realizer_from, whole_number
from halogen.errors import HalogenError
from halogen.explain.account import MOST_SENTENCES, Account, explain
from halogen.explain.dot import to_dot
from halogen.explain.sketch import DEFAULT_NODES, MOST_NODES
from halogen.explain.svg import to_svg
from halogen.explain.text import to_text
from halogen.notation.files import STANDARD_INPUT, read_file
from halogen.notation.structure import Input, Unreadable

_PICTURES = {"dot": to_dot, "svg": to_svg}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "file", nargs="?", default=STANDARD_INPUT, metavar="FILE", help="a file of inputs; - or none for standard input"
    )
    add("-n", type=whole_number(1, MOST_SENTENCES), default=5, help="sentences to score for each input (default 5)")
    add("--want", metavar="SENTENCE", help="say whether the forest holds this sentence, and how it scores")
    add("--input", metavar="ID|NUMBER", help="explain only the input with this id, or at this position from 1")
    add("--format", choices=("text", "json", *_PICTURES), default="text", help="dot and svg draw the forest")
    add(
        "--nodes",
        type=whole_number(2, MOST_NODES),
        default=DEFAULT_NODES,
        metavar="N",
        help=f"cut a picture off at this many nodes (default {DEFAULT_NODES})",
    )
    add_form_argument(parser)
    add_realizer_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.want is not None and args.format in _PICTURES:
        raise HalogenError("--want needs --format text or json")
    if args.want is not None and not args.want.strip():
        raise HalogenError("--want needs a sentence")
    realizer = realizer_from(args)
    status = 0
    for done, (index, source) in enumerate(_chosen_inputs(args)):
        if done and args.format == "svg":
            print("halogen: warning: only the first input is drawn; choose another with --input", file=sys.stderr)
            break
        account = replace(explain(realizer, source, args.n, args.want, args.nodes), index=index)
        sys.stdout.write("\n" * (done > 0 and args.format == "text") + _formatted(account, args.format))
        sys.stdout.flush()
        place = f"{source.place}: " if source.place else ""
        for warning in account.warnings:
            print(f"{place}warning: {warning}", file=sys.stderr)
        if account.error is not None:
            print(account.error, file=sys.stderr)
            status = FAILED
    return status


def _chosen_inputs(args: argparse.Namespace) -> Iterator[tuple[int, Input | Unreadable]]:
    """All the inputs, or the one that --input names. An id goes before a position."""
    numbered = enumerate(read_file(args.file, args.amr, args.form))
    if args.input is None:
        if (first := next(numbered, None)) is None:
            raise HalogenError(f"{args.file}: there is no input to explain")
        yield first
        yield from numbered
        return
    found = None
    for index, source in numbered:
        if source.id == args.input:
            found = index, source
            break
        if str(index + 1) == args.input:
            found = index, source
    if found is None:
        raise HalogenError(f"{args.file}: no input has the id or the position {args.input}")
    yield found


def _formatted(account: Account, form: str) -> str:
    if form in _PICTURES:
        return _PICTURES[form](account.picture) if account.picture else ""
    return json_line(account) if form == "json" else to_text(account)
