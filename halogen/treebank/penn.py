"""Reads Penn-style bracketed trees, and finds the files of a treebank."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from halogen import limits
from halogen.errors import HalogenError, Place
from halogen.textfile import plain_name, read_lines
from halogen.treebank.entry import EntryOf
from halogen.treebank.tree import NULL, Tree, unescape

_ROOTS = frozenset({"", "ROOT", "TOP", "S1"})
_ROOT_START = re.compile(r"\(\s*(\(|$|(ROOT|TOP|S1)\b)")
_LEAF = re.compile(r"\(\s*([^\s()]+)\s+([^\s()]+)\s*\)", re.ASCII)
_TOKEN = re.compile(_LEAF.pattern + r"|\(\s*([^\s()]*)|(\))|([^\s()]+)", re.ASCII)
_COMMENT = ("#", ";", "*x*")
_TRACE = re.compile(r"(.+)-(\d{1,9})")
_WSJ_FILE = re.compile(r"wsj_(\d\d)\d\d\.", re.IGNORECASE)
_SUFFIXES = (".mrg", ".ptb", ".tree", ".parse")


Entry: TypeAlias = EntryOf[Tree]


def find_files(paths: Iterable[str | PathLike[str]], section: str | None = None) -> list[Path]:
    """The files named, and the tree files at any depth in the folders named.

    A section keeps only the files `wsj_SSNN` of that section. A single file under another name is taken to be it.
    """
    found: list[Path] = []
    for path in map(Path, paths):
        if not path.exists():
            raise HalogenError(f"{path}: no such file or folder")
        inside = sorted(p for p in path.rglob("*") if plain_name(p).endswith(_SUFFIXES)) if path.is_dir() else [path]
        if section is not None and (path.is_dir() or _WSJ_FILE.match(path.name)):
            inside = [file for file in inside if _section(file) == section]
        elif not inside:
            raise HalogenError(f"{path}: this folder holds no .mrg files")
        found += inside
    if not found and section is not None:
        raise HalogenError(f"found no files of section {section}, such as wsj_{section}01.mrg")
    return found


def _section(file: Path) -> str | None:
    name = _WSJ_FILE.match(file.name)
    return name[1] if name else None


def read_file(path: str | PathLike[str]) -> Iterator[Entry]:
    return read_trees(read_lines(path), str(path))


def read_trees(lines: Iterable[str], file: str = "<trees>") -> Iterator[Entry]:
    """One entry for each tree, in order. A malformed tree spoils only its own entry."""
    name = Path(file).name.partition(".")[0]
    count = 0
    for line, text in _blocks(lines):
        place = Place(file, line, 1)
        try:
            trees = _parse(text)
        except HalogenError as error:
            count += 1
            tokens = tuple(unescape(word) for label, word in _LEAF.findall(text) if label != NULL)
            yield Entry(f"{name}.{count}", place, tokens, None, HalogenError(f"malformed tree: {error}", place))
            continue
        for tree in trees:
            count += 1
            yield Entry(f"{name}.{count}", place, tuple(leaf.word for leaf in tree.leaves()), tree)


def parse_tree(text: str) -> Tree:
    """Exactly one tree."""
    trees = _parse(text)
    if len(trees) != 1:
        raise HalogenError(f"expected one tree, but found {len(trees)}")
    return trees[0]


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Cuts the text wherever a new tree starts, even if the last one is not closed. Gives first lines' numbers too."""
    block: list[str] = []
    start = depth = 0
    after_blank = False
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if not text or (depth <= 0 and text.startswith(_COMMENT)):
            after_blank = True
            continue
        at_margin, is_root = line.startswith("("), bool(_ROOT_START.match(text))
        starts = (at_margin or is_root or after_blank) if depth <= 0 else (at_margin and (is_root or after_blank))
        if block and starts:
            yield start, " ".join(block)
            block, depth = [], 0
        if not block:
            start = number
        block.append(text)
        depth += text.count("(") - text.count(")")
        after_blank = False
    if block:
        yield start, " ".join(block)


def _parse(text: str) -> list[Tree]:
    stack = [Tree("")]
    for token in _TOKEN.finditer(text):
        tag, word, label, closing, stray = token.groups()
        if word:
            stack[-1].children.append(_leaf(tag, word))
        elif stray:
            raise HalogenError(f"{stray[:40]!r} is not a word under a part of speech")
        elif not closing:
            if len(stack) > limits.DEPTH:
                raise HalogenError(f"its nesting exceeds the limit of {limits.DEPTH}")
            category, tags, index = _split_label(label)
            stack.append(Tree(category, [], "", tags, index))
        elif len(stack) == 1:
            raise HalogenError("a closing bracket has no opening one")
        elif not stack[-1].children:
            raise HalogenError(f"({stack[-1].label}) is empty")
        else:
            finished = stack.pop()
            stack[-1].children.append(finished)
    if len(stack) > 1:
        raise HalogenError("a bracket is never closed")
    return [_without_root(tree) for tree in stack[0].children]


def _without_root(tree: Tree) -> Tree:
    while tree.label in _ROOTS and len(tree.children) == 1:
        tree = tree.children[0]
    if tree.label in _ROOTS:
        tree.label = "FRAG"
    return tree


def _leaf(tag: str, word: str) -> Tree:
    label, tags, _ = _split_label(tag)
    trace = _TRACE.fullmatch(word) if label == NULL else None
    return Tree(label, [], trace[1], tags, int(trace[2])) if trace else Tree(label, [], unescape(word), tags)


@lru_cache(maxsize=4096)
def _split_label(text: str) -> tuple[str, frozenset[str], int | None]:
    """The category, function tags and index. A gapping index, as in `NP=2`, becomes the tag `=`."""
    text = text.upper()
    if text.startswith("-"):
        return text, frozenset(), None
    text, gapped, rest = text.partition("=")
    label, *parts = text.split("-") + rest.split("-")[1:]
    indices = [int(part) for part in parts if part.isdecimal() and len(part) < 10]
    tags = {part for part in [*parts, gapped] if part and not part.isdecimal()}
    return label.partition("|")[0], frozenset(tags), indices[0] if indices else None
