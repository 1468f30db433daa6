"""The Python interface."""

import copy
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import halogen
from halogen import HalogenError, Realizer

EAT = {"instance": "eat", "subject": "they", "object": {"instance": "apple"}}


def test_realize_takes_text_or_a_mapping():
    assert halogen.realize("(e / eat :subject they :tense past)", plain=True) == "They ate."
    assert halogen.realize({"instance": "eat", "subject": "they", "tense": "past"}, plain=True) == "They ate."


def test_realize_passes_warnings_on():
    with pytest.warns(UserWarning, match="no plural"):
        assert halogen.realize("(/ furniture :number plural)", plain=True) == "furniture"


def test_results_are_ranked_and_the_input_is_untouched(capfd):
    source = copy.deepcopy(EAT)
    result = Realizer().generate(source, n=5)
    scores = [each.score for each in result.realizations]
    assert len(scores) == 5 and scores == sorted(scores, reverse=True)
    assert list(result.to_dict()) == ["index", "id", "realizations", "paths", "warnings", "error"]
    assert source == EAT
    assert capfd.readouterr() == ("", "")


def test_options_of_one_call_do_not_stick():
    realizer = Realizer(plain=True)
    assert realizer.generate(EAT, defaults={"tense": "future", "determiner": "a"}).realizations[0].text == (
        "They will eat an apple."
    )
    assert realizer.generate(EAT).realizations[0].text == "They eat apple."


def test_a_default_determiner_goes_only_where_english_allows_one():
    source = '(/ show :subject we :dative "Ann" :object (/ map :possessor I) :postmod (/ car :anchor in))'
    result = Realizer(plain=True, defaults={"determiner": "the"}).generate(source)
    assert result.realizations[0].text == "We show Ann my map in the car."


def test_a_batch_streams_and_survives_bad_inputs():
    def sources():
        yield from [EAT, "(/ eat :subjet we)", 42]
        raise AssertionError("read too far")

    results = Realizer(plain=True).generate_many(sources())
    first, second, third = next(results), next(results), next(results)
    assert (first.error, second.index, second.realizations) == (None, 1, [])
    assert "did you mean :subject?" in second.error
    assert third.error


def test_threads_and_copies_agree_with_one_plain_call():
    realizer = Realizer(permute=True)
    sources = [{**EAT, "adjunct": [word, "today"]} for word in ("here", "slowly", "again", "outside")] * 4
    expected = [Realizer(permute=True).generate(source, 3) for source in sources]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda source: realizer.generate(source, 3), sources)) == expected
    assert pickle.loads(pickle.dumps(realizer)).generate(sources[0], 3) == expected[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"n": 0}, "n must be"),
        ({"n": 10_001}, "exceeds the limit of 10,000"),
        ({"defaults": {"tence": "past"}}, "did you mean tense?"),
        ({"defaults": {"tense": "pats"}}, "did you mean past?"),
        ({"ranker": "best"}, "full or ngram"),
        ({"beam": -1}, "the beam must be"),
        ({"grammar": ["x.rules"]}, "a call can set"),
    ],
)
def test_a_wrong_option_is_a_clear_error(options, message):
    with pytest.raises(HalogenError) as error:
        Realizer().generate(EAT, **options)
    assert message in str(error.value)


def test_a_plain_sentence_loads_no_tool():
    program = (
        "import sys, halogen; halogen.realize({'instance': 'go', 'subject': 'we'}, plain=True);"
        "print(*[m for m in sys.modules if m.startswith(('nltk', 'numpy', 'halogen.treebank', 'halogen.cli'))])"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.strip() == b""


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_in_the_docs_runs(page):
    text = (Path(__file__).parent.parent / page).read_text(encoding="utf-8")
    [program] = re.findall(r"^```python\n(.*?)^```", text, re.S | re.M)
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
