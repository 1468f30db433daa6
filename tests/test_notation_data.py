"""Inputs as Python data, and as JSON and other files."""

import copy
import json
from decimal import Decimal
from types import MappingProxyType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halogen.errors import HalogenError
from halogen.notation.files import read_file
from halogen.notation.jsontext import split_document
from halogen.notation.mapping import from_mapping, to_mapping
from halogen.notation.structure import Input, Unreadable, Word
from halogen.notation.text import parse


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_file(path))

    return read


def nested(depth):
    data = {"instance": "a"}
    for _ in range(depth - 1):
        data = {"instance": "a", "premod": [data]}
    return data


def test_a_mapping_is_the_same_as_its_text():
    data = {
        "id": 7,
        "label": "e",
        "instance": {"or": ["eat", {"concept": "dine.v.01"}]},
        "Subject": MappingProxyType({"instance": "dog", "quant": 3}),
        "adjunct": ("today", Decimal("-0.70")),
        "premod": [],
        "polarity": False,
    }
    text = "(e / (*OR* eat |dine.v.01|) :subject (/ dog :quant 3) :adjunct today :adjunct -0.70 :polarity -)"
    assert from_mapping(data) == parse("# ::id 7\n" + text)


def test_a_string_is_never_notation():
    assert from_mapping({"instance": "(a / b) ; |c|"}).root.features[0].value == Word("(a / b) ; |c|")


def test_data_comes_back_and_is_not_changed():
    data = {"id": "x", "label": "d", "instance": ["a", {"or": ["b", {"concept": "c"}]}], "object": {"ref": "d"}}
    original = copy.deepcopy(data)
    assert to_mapping(from_mapping(data)) == original == data


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([{"instance": "a"}], "must be a mapping"),
        ({"subject": {"premod": None}}, "at subject.premod: a value must be"),
        ({"premod": [["a"]]}, "not a list"),
        ({"quant": float("nan")}, "not a finite number"),
        ({"quant": 10**5000}, "too many digits"),
        ({"instance": b"a"}, "type bytes"),
        ({"instance": "\ud800"}, "not valid UTF-8"),
        ({1: "a"}, "a key must be a string"),
        ({"or": []}, "needs a list"),
        ({"concept": "a", "number": "plural"}, "only key"),
        ({"label": {}}, "a label must be"),
        (nested(201), "exceeds the limit of 200"),
        ({"premod": [{"instance": "a"}] * 5000}, "exceeds the limit of 5,000"),
        ({"instance": "é" * 500_001}, "exceeds the limit of 1,000,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data(data, message):
    with pytest.raises(HalogenError, match=message):
        from_mapping(data)


def test_cyclic_and_doubling_data_meet_a_limit():
    cycle = {"instance": "a"}
    cycle["premod"] = cycle
    doubling = "a"
    for _ in range(60):
        doubling = {"or": [doubling, doubling]}
    for data in cycle, doubling:
        with pytest.raises(HalogenError, match="exceeds the limit"):
            from_mapping(data)


def test_json_keeps_numbers_as_written(read):
    assert read("a.json", '{"instance": -0.70, "quant": 1E3}') == [parse("(/ -0.70 :quant 1E3)")]


@pytest.mark.parametrize("name", ["a.json", "a.JSONL"])
def test_json_nests_to_the_limit(read, name):
    assert isinstance(read(name, json.dumps(nested(200)))[0], Input)
    assert "limit of 200" in str(read(name, '{"a":' * 50_000)[0].error)


def test_a_bad_item_of_a_list_fails_alone(read):
    text = '[\n {"instance": "a"},\n {"instance": b},\n 3,\n {"id": "x", "a": null}, {"a": 1, "a": 2},\n {"b": "],"}\n]'
    first, *bad, last = read("a.json", text)
    assert (first, last) == (parse("(/ a)"), parse('(:b "],")'))
    assert [each.error.place[1:] for each in bad] == [(3, 15), (4, 2), (5, 2), (5, 26)]
    assert bad[2].metadata == (("id", "x"),)
    assert "'a' is repeated" in str(bad[3].error)


@pytest.mark.parametrize("text", ['[{"instance": "a"}', '[{"instance": "a"}, {"inst'])
def test_a_truncated_list_is_reported(read, text):
    assert [type(each) for each in read("a.json", text)] == [Input, Unreadable]


def test_json_lines_as_windows_saves_them(read):
    found = read("a.jsonl", '\ufeff{"instance": "a"}\r\n\r\n{"instance": NaN}\r\n{"instance": "b"}')
    assert [found[0], found[1].error.place.line, found[2]] == [parse("(/ a)"), 3, parse("(/ b)")]


@pytest.mark.parametrize(
    ("name", "form"), [("a.fv", '(/ "%s")\n'), ("a.jsonl", '{"instance": "%s"}\n'), ("a.json", '{"instance": "%s"}\n')]
)
@pytest.mark.parametrize(
    ("word", "cause"), [(b"caf\xe9", "UTF-8"), (b"a" * 3_000_000, "limit")], ids=["latin-1", "long"]
)
def test_an_unreadable_line_fails_alone(read, name, form, word, cause):
    bad, good = read(name, form.encode() % word + form.encode() % b"tea")
    assert cause in str(bad.error)
    assert (good, good.place.line) == (parse("(/ tea)"), 2)


def test_a_list_in_json_lines_is_explained(read):
    assert "belongs in a .json file" in str(read("a.jsonl", '[\n{"instance": "a"}\n]')[0].error)


def test_the_extension_marks_amr(read):
    assert [read(name, "(a / b)")[0].amr for name in ("a.amr", "a.fv")] == [True, False]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(HalogenError, match=r"absent\.fv"):
        list(read_file(tmp_path / "absent.fv"))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.text('a"\\,]}\n', max_size=5), max_size=2), max_size=3), st.integers(1, 9))
def test_a_document_splits_alike_in_blocks_of_any_size(items, size):
    items = [{"premod": words, "quant": 125} for words in items]
    text = json.dumps(items, indent=1)
    found = list(split_document([text[i : i + size] for i in range(0, len(text), size)], "f"))
    assert [json.loads(each.text) for each in found] == items
    assert found == list(split_document([text], "f"))
