"""Inputs with their right outputs: tests/cases/, and the fv blocks of the docs.

A case passes when one of its ::snt lines is among the best sentences and none of its ::never lines is. Files named
semantic* take the five best (or ::within N) under the defaults below; all others take the best in plain mode.
"""

import re
from pathlib import Path

import pytest

from halogen import Realizer
from halogen.notation.text import read_text

ROOT = Path(__file__).parent.parent
DEFAULTS = {"number": "singular", "determiner": "the", "tense": "present", "aspect": "simple", "taxis": "none"}


def cases():
    texts = [(path.name, path.read_text(encoding="utf-8")) for path in sorted(ROOT.glob("tests/cases/*.fv"))]
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        for mode, block in re.findall(r"^```fv( semantic)?\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M):
            texts.append((f"{mode.strip()}{page.name}", block))
    for name, text in texts:
        for number, case in enumerate(read_text(text.splitlines(keepends=True), name)):
            yield pytest.param(case, name.startswith("semantic"), id=f"{name}:{dict(case.metadata).get('id', number)}")


@pytest.fixture(scope="module")
def realizer():
    return Realizer()


@pytest.mark.parametrize(("case", "semantic"), list(cases()))
def test_case(realizer, case, semantic):
    options = {"n": int(dict(case.metadata).get("within", 5)), "defaults": DEFAULTS} if semantic else {"plain": True}
    [result] = realizer.generate_many([case], **options)
    said = [realization.text for realization in result.realizations]
    assert (result.error, result.warnings) == (None, [])
    assert any(text in said for key, text in case.metadata if key == "snt"), said
    assert not any(text in said for key, text in case.metadata if key == "never"), said
