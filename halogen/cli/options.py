"""Options that several commands share."""

import argparse
import os
from collections.abc import Callable

from halogen.notation.files import FORMS
from halogen.realizer import Realizer


def add_realizer_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("realizer options")
    group.add_argument("--plain", action="store_true", help="give every absent property its unmarked value")
    group.add_argument(
        "--default",
        action="append",
        default=[],
        type=_default,
        metavar="F=V",
        help="give feature F the value V where it is absent (may repeat)",
    )
    group.add_argument("--permute", action="store_true", help="let the ranker order repeated modifiers")
    group.add_argument(
        "--ranker", choices=("full", "ngram"), default="full", help="all models (the default), or the n-gram alone"
    )
    group.add_argument("--beam", type=whole_number(0), metavar="K", help="beam width; 0 searches exactly")
    group.add_argument(
        "--lm",
        action="append",
        default=[],
        metavar="MODEL",
        help="an ARPA or KenLM binary model, or `default` for the shipped one (may repeat)",
    )
    group.add_argument("--model", metavar="FILE", help="a model from `halogen train`, in place of the shipped one")
    group.add_argument(
        "--grammar", action="append", default=[], metavar="FILE", help="rules to try before the built-in (may repeat)"
    )
    group.add_argument("--amr", action="store_true", help="read inputs as AMR, in which :topic means 'about'")


def realizer_from(args: argparse.Namespace) -> Realizer:
    return Realizer(
        plain=args.plain,
        defaults=dict(args.default),
        permute=args.permute,
        ranker=args.ranker,
        beam=args.beam,
        lm=args.lm,
        grammar=args.grammar,
        model=args.model,
        amr=args.amr,
    )


def add_form_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--from", dest="form", choices=FORMS, help="form of the input (default: by extension, or fv)")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def whole_number(least: int, most: int | None = None) -> Callable[[str], int]:
    """An argparse type for a whole number in a range."""

    def convert(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number") from None
        if number < least:
            raise argparse.ArgumentTypeError(f"{number} is less than {least}")
        if most is not None and number > most:
            raise argparse.ArgumentTypeError(f"{number} exceeds the limit of {most:,}")
        return number

    return convert


def _default(text: str) -> tuple[str, str]:
    feature, _, value = (part.strip() for part in text.partition("="))
    if not feature or not value:
        raise argparse.ArgumentTypeError(f"expected FEATURE=VALUE, such as tense=past, not {text!r}")
    return feature.removeprefix(":").lower(), value
