"""Fuzz one reader with atheris. Anything but a HalogenError is a finding.

pip install atheris
python tools/fuzz.py notation|json|rules|treebank CORPUS_FOLDER -max_total_time=600
"""

import contextlib
import json
import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["halogen"]):
    from halogen import HalogenError, Realizer
    from halogen.notation.files import read_file
    from halogen.notation.mapping import to_mapping
    from halogen.rules.expansion import expand
    from halogen.rules.grammar import Grammar
    from halogen.rules.settings import Settings
    from halogen.rules.sources import read_statements
    from halogen.rules.syntax import parse
    from halogen.treebank import conll, inputs, penn

ROOT = Path(__file__).parent.parent
CASES = [case for path in sorted(ROOT.glob("tests/cases/*.fv")) for case in read_file(path)]
REALIZER = Realizer(ranker="ngram", beam=1)
FEATURES = read_statements(ROOT / "grammar/features.rules")


def realize_file(data, extension):
    path = CORPUS.with_suffix(extension)
    path.write_bytes(data)
    list(REALIZER.generate_many(read_file(path), plain=len(data) % 2 == 0))


def rules(data):
    settings = Settings(Grammar(FEATURES, parse(data.decode(errors="replace"), "fuzz.rules")), False, False, {})
    expand(CASES[0], settings)


def treebank(data):
    lines = data.decode(errors="replace").splitlines(keepends=True)
    for entry in penn.read_trees(lines):
        for level in ("full", "minimal", "order"):
            inputs.Conversion(level, 0).written(entry)
    for entry in conll.read_trees(lines):
        inputs.Conversion("order", 0).written(entry)


def seeds(reader):
    def blocks(pattern):
        return [block for path in ROOT.glob(pattern) for block in re.split(r"\n\n+", path.read_text(encoding="utf-8"))]

    if reader == "json":
        return [json.dumps(to_mapping(case)) for case in CASES]
    if reader == "treebank":
        return blocks("tests/data/*.mrg")
    return blocks("grammar/*.rules" if reader == "rules" else "tests/cases/*.fv")


def attempt(data):
    with contextlib.suppress(HalogenError):
        READERS[READER](data)


READERS = {
    "notation": lambda data: realize_file(data, ".fv"),
    "json": lambda data: realize_file(data, ".json"),
    "rules": rules,
    "treebank": treebank,
}
READER, CORPUS = sys.argv[1], Path(sys.argv[2])
CORPUS.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(seeds(READER)):
    (CORPUS / f"seed-{number}").write_text(seed, encoding="utf-8")
atheris.Setup([sys.argv[0], *sys.argv[2:]], attempt)
atheris.Fuzz()
