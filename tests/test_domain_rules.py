"""The worked example of docs/domain-rules.md."""

from pathlib import Path

import pytest

from halogen import Realizer
from halogen.notation.files import read_file

ROOT = Path(__file__).parent.parent
WEATHER = ROOT / "inputs" / "weather"
PARAGRAPHS = [
    "It will be cloudy in Oslo on Monday. The temperature will rise from 1 to 6 degrees. It is likely to rain. "
    "The wind will blow from the north.",
    "It will be sunny in Lisbon tomorrow. The temperature will rise from 17 to 28 degrees. It will stay dry.",
    "It will be cool and foggy in Cape Town on May 3. The temperature will reach 14 degrees. It may rain. "
    "The wind will blow from the west.",
]


@pytest.fixture(scope="module")
def realizer():
    return Realizer(plain=True, grammar=WEATHER / "weather.rules")


def test_each_record_becomes_a_paragraph(realizer):
    results = list(realizer.generate_many(read_file(WEATHER / "forecasts.jsonl")))
    assert [(result.realizations[0].text, result.warnings) for result in results] == [(each, []) for each in PARAGRAPHS]


def test_the_guide_shows_the_real_output():
    assert PARAGRAPHS[0] in (ROOT / "docs" / "domain-rules.md").read_text(encoding="utf-8")


def test_the_grammar_inflects_a_field(realizer):
    assert realizer.generate({"high": 1}).realizations[0].text == "The temperature will reach 1 degree."


def test_a_field_that_no_rule_takes_gives_a_warning(realizer):
    result = realizer.generate({"low": 3, "wind": "east"})
    assert "3" in result.realizations[0].text
    assert ":low" in result.warnings[0]


def test_own_rules_come_before_the_semantic_ones_at_any_depth(tmp_path):
    rules = tmp_path / "own.rules"
    rules.write_text('recast thanks "A reason is a credit." if :reason ?x then :postmod ?x[:anchor "thanks to"]')
    source = "(/ know :agent I :patient (/ win :agent we :reason she))"
    assert (
        Realizer(plain=True, grammar=rules).generate(source).realizations[0].text == "I know that we win thanks to her."
    )
