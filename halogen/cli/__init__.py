"""The command line. Each command is a module with `add_arguments` and `run`, imported only when it is called."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from halogen import __version__
from halogen.errors import HalogenError

FAILED = 1
WRONG_CALL = 2
INTERRUPTED = 130

_COMMANDS = {
    "generate": "realize inputs as ranked sentences",
    "explain": "show the rules, the forest and the scores behind a sentence",
    "convert": "turn a treebank into inputs",
    "bench": "regenerate a treebank and score the result",
    "lm": "train a language model on plain text",
    "train": "train the ranker's model on treebanks",
    "serve": "serve the HTTP API and the playground",
}
# argparse can mix options among file names only for a command that has no commands of its own.
_NESTED = {"lm"}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        return 0
    except HalogenError as error:
        print(error if error.place else f"halogen: {error}", file=sys.stderr)
        return WRONG_CALL
    except OSError as error:
        print(f"halogen: {error}", file=sys.stderr)
        _discard_output()
        return FAILED
    except KeyboardInterrupt:
        print("halogen: interrupted", file=sys.stderr)
        return INTERRUPTED
    return status


def _run(argv: list[str]) -> int:
    name = _top_parser().parse_args(argv[:1]).command
    # Ranking and training multiply small matrices, where BLAS's threads only take cores from --jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    command = import_module(f"halogen.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"halogen {name}", description=_COMMANDS[name])
    command.add_arguments(parser)
    parse = parser.parse_args if name in _NESTED else parser.parse_intermixed_args
    status: int = command.run(parse(argv[1:]))
    return status


def _top_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="halogen",
        description="A sentence realizer: feature-value structures in, ranked English out.",
        epilog="`halogen COMMAND --help` lists a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"halogen {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _discard_output() -> None:
    """Python flushes standard output at exit, and would report a broken one a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
