"""The example files, and the figures of Langkilde-Geary 2002 among them."""

import re
from pathlib import Path

import pytest

from halogen import Realizer
from halogen.notation.files import read_file

INPUTS = Path(__file__).parent.parent / "inputs"


@pytest.mark.parametrize("example", list(read_file(INPUTS / "examples.fv")), ids=lambda each: each.metadata[0][1])
def test_examples_say_what_they_claim(example):
    assert Realizer(plain=True).generate(example).realizations[0].text == dict(example.metadata)["snt"]


@pytest.mark.parametrize("source", list(read_file(INPUTS / "figure2.fv")), ids=["syntactic", "semantic"])
def test_figure_2_has_fifty_good_sentences(source):
    sentences = [each.text for each in Realizer().generate(source, n=50).realizations]
    assert len(set(sentences)) == 50
    assert re.fullmatch(r"The dogs? (ate|eats?) (a |the )?meaty bones? today\.", sentences[0])
    for sentence in map(str.lower, sentences):
        assert all(re.search(word, sentence) for word in ("dog", "eat|ate", "meaty bone", "today"))
        assert not re.search(r"\b(dogs|bones) (today )?(eats|is|was|has)\b", sentence)
        assert not re.search(r"\b(dog|bone) (today )?(eat|are|were|have)\b", sentence)
        assert not re.search(r"\ba (dogs|meaty bones)", sentence)


def test_figure_5_comes_out_exactly():
    [source] = read_file(INPUTS / "figure5.fv")
    assert Realizer().generate(source).realizations[0].text == dict(source.metadata)["snt"]


def test_figure_5_minimal_packs_over_a_billion_paths():
    [source] = read_file(INPUTS / "figure5-minimal.fv")
    result = Realizer(permute=True).generate(source)
    assert result.paths > 10**9
    assert all(
        stem in result.realizations[0].text.lower() for stem in ("announc", "compan", "fleet", "707s", "maintenance")
    )
