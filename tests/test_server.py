"""The HTTP API: its results, its refusals, and its description of itself."""

import json
import socket
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal
from functools import partial
from math import factorial
from multiprocessing import get_context

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import serving

from halogen import Realizer, __version__
from halogen.cli import main
from halogen.server import limits, schemas
from halogen.server.body import Refusal, read_request

TRAIN = "(/ arrive :tense past :subject (/ train :determiner the :number singular))"
INPUTS = [
    "# ::id fig2\n(/ eat :subject (/ dog) :object (/ bone :premod meaty) :adjunct today)",
    "(/ give :logical-subject teacher :logical-object book :logical-dative child)",
    "(/ (*OR* make take) :subject she :object (/ decision :premod hard :premod big))",
    "(/ leave :subject (w / woman :relative (/ call :subject w :object I)))",
    {"id": "node", "instance": "sleep", "subject": "they", "polarity": False, "adjunct": ["today", "outside"]},
    {"instance": "café", "premod": {"instance": 'a "\\ [{ 😀', "cat": "text"}},
]


@pytest.fixture(scope="module")
def client():
    with serving("--jobs", 2) as (_, client):
        yield client


def results(client, *inputs, route="generate", **options):
    response = client.post(f"/v1/{route}", content=json.dumps({"inputs": inputs, **options}))
    assert response.status_code == 200
    return response.json()["results"]


def sentences(found):
    return [result["realizations"][0]["text"] if result["realizations"] else result["error"] for result in found]


def test_threads_processes_and_the_server_give_what_a_plain_call_gives(client):
    inputs = INPUTS * 4
    expected = [Realizer().generate(source, n=10) for source in INPUTS] * 4
    generate = partial(Realizer().generate, n=10)
    with ThreadPoolExecutor(8) as threads, ProcessPoolExecutor(2, get_context("spawn")) as processes:
        assert list(threads.map(generate, inputs)) == expected
        assert list(processes.map(generate, inputs)) == expected
        singly = threads.map(lambda source: results(client, source, n=10), inputs)
        assert list(singly) == [[result.to_dict()] for result in expected]
    assert results(client, *inputs, n=10) == [replace(each, index=at).to_dict() for at, each in enumerate(expected)]


@pytest.mark.parametrize(
    "options",
    [{"plain": True}, {"defaults": {"tense": "future"}}, {"permute": True}, {"ranker": "ngram", "beam": 0}],
    ids=str,
)
def test_options_are_those_of_a_plain_call(client, options):
    expected = [result.to_dict() for result in Realizer(**options).generate_many(INPUTS, n=3)]
    assert results(client, *INPUTS, n=3, **options) == expected


def test_a_bad_input_fills_its_own_error(client):
    bad = ["# ::id a\n(/ dog", {"id": "b", "instance": "dog", "object": {"number": "plurl"}}, "", None, [], 7]
    found = results(client, *bad, TRAIN)
    assert [(result["index"], result["id"]) for result in found[:3]] == [(0, "a"), (1, "b"), (2, None)]
    assert sentences(found) == [
        "<input>:2:1: a closing bracket is missing from the input that starts here",
        "at object.number: :number can't be 'plurl'; did you mean plural?",
        "<input>:1:1: there is no input",
        "an input must be a string in the text notation, or a JSON object",
        "an input must be a mapping (a JSON object), not a list",
        "an input must be a string in the text notation, or a JSON object",
        "The train arrived.",
    ]


@pytest.mark.parametrize(
    ("node", "said"),
    [
        ('{"instance": "euro", "quant": 12.50}', "12.50 euros"),
        ('{"instance": "euro", "quant": %s}' % ("9" * 5000), "9" * 5000 + " euros"),
        ('{"instance": "a", "instance": "b"}', "the key 'instance' is repeated"),
        ('{"instance": NaN}', "NaN is not a number"),
        ('{"instance": "\\ud800"}', "not valid UTF-8"),
        ('"(/ \\udfff)"', "not valid UTF-8"),
        ('{"instance": "dog", "id": "\\ud800"}', "not valid UTF-8"),
        ('{"instance":' * 100_000 + '"dog"' + "}" * 100_000, "exceeds the limit"),
        ("[" * 100_000 + "]" * 100_000, "the nesting exceeds the limit of 200"),
        ('"(/ %s)"' % ("x" * 1_000_001), "exceeds the limit of 1,000,000 bytes"),
    ],
    ids=lambda text: text[:30],
)
def test_a_node_is_read_as_in_a_file(client, node, said):
    response = client.post("/v1/generate", content=f'{{"plain": true, "inputs": [{node}, "(/ cat)"]}}')
    first, second = sentences(response.json()["results"])
    assert said in first
    assert second == "cat"


def test_an_error_that_quotes_a_lone_surrogate_is_still_json(client):
    assert results(client, {"\ud800": "dog"})[0]["error"].startswith(("unknown feature", "the text is not"))


def test_a_count_of_paths_keeps_all_its_digits(client):
    source = {"form": "go", "role": "root", "dep": [{"form": "on", "role": "dep"}] * 1600}
    response = client.post("/v1/generate", json={"inputs": [source], "plain": True, "ranker": "ngram", "beam": 1})
    [result] = json.loads(response.text, parse_int=Decimal)["results"]
    assert result["paths"] == factorial(1601)


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        (b"", 400, "invalid JSON"),
        (b'{"inputs": [{"a":\n 1}], n: 1}', 400, "line 2 column 7"),
        (b'{"inputs": ["\xff"]}', 400, "not valid UTF-8"),
        (b'{"inputs": [], "inputs": []}', 400, "repeated"),
        (b'{"inputs": [], "n": NaN}', 400, "NaN is not a number"),
        (b"[" * 100_000, 400, "not closed"),
        (b"]" * 9 + b"[" * 100_000, 400, "invalid JSON"),
        (b"[" * 100_000 + b"]" * 100_000, 422, "must be a JSON object"),
        (b"{}", 422, "inputs: Field required"),
        (b'{"inputs": "(/ dog)"}', 422, "inputs: must be a valid list"),
        (b'{"inputs": [], "n": 0}', 422, "n: must be greater than or equal to 1"),
        (b'{"inputs": [], "n": true}', 422, "n: must be a valid integer"),
        (b'{"inputs": [], "n": 10001}', 422, "n exceeds the limit of 10,000"),
        (b'{"inputs": [], "beam": %b}' % (b"9" * 5000), 422, "beam: must be a valid integer"),
        (b'{"inputs": [], "plian": true}', 422, "did you mean plain?"),
        (b'{"inputs": [], "\\ud800": true}', 422, "the body"),
        (b'{"inputs": [], "defaults": {"tense": "\\ud800"}}', 422, "can't be"),
        (b'{"inputs": [], "defaults": {"tense": "pats"}}', 422, "did you mean past?"),
        (b'{"inputs": [%b""]}' % (b'"",' * limits.INPUTS), 422, "the number of inputs exceeds the limit of 1,000"),
        (b" " * (limits.BODY_BYTES + 1), 413, "exceeds the limit of 4,000,000 bytes"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_request_is_refused_with_the_reason(client, body, status, reason):
    response = client.post("/v1/generate", content=body)
    assert response.status_code == status
    assert reason in response.json()["error"]


def test_a_chunked_body_has_the_same_limit(client):
    assert client.post("/v1/generate", content=iter([b'{"inputs"', b": []}"])).json() == {"results": []}
    assert client.post("/v1/generate", content=iter([b" " * 100_000] * 41)).status_code == 413


def test_a_byte_order_mark_and_crlf_change_nothing(client):
    body = json.dumps({"inputs": INPUTS, "n": 2.0}, indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    assert client.post("/v1/generate", content=body).json()["results"] == results(client, *INPUTS, n=2)


@pytest.mark.parametrize("route", ["generate", "explain"])
@pytest.mark.parametrize("field", ["lm", "grammar", "model"])
def test_no_request_can_name_a_file(client, route, field):
    response = client.post(f"/v1/{route}", json={"inputs": [TRAIN], field: __file__})
    assert (response.status_code, response.json()["error"].split(";")[0]) == (422, f"unknown field {field!r}")


@pytest.mark.parametrize("path", ["/app.py", "/%2e%2e/app.py", "/playground/index.html", "/docs", "/redoc"])
def test_only_the_playground_is_served(client, path):
    response = client.get(path)
    assert (response.status_code, response.json()) == (404, {"error": "not found"})


def test_explain_adds_reasons_to_the_same_result(client):
    [plain] = results(client, TRAIN, n=3)
    explained, failed = results(client, TRAIN, "(", route="explain", n=3, want="The train had arrived.")
    assert [schemas.ExplainedResult(**each).error is None for each in (explained, failed)] == [True, False]
    assert all(realization.pop("shares") for realization in explained["realizations"])
    assert {name: explained[name] for name in plain} == plain
    assert explained["want"]["held"]
    assert ">arrived</text>" in explained["svg"]


def test_a_wanted_sentence_has_a_limit(client):
    response = client.post("/v1/explain", json={"inputs": [TRAIN], "want": "a" * 5001})
    assert (response.status_code, response.json()) == (422, {"error": "want exceeds the limit of 5,000 characters"})


def test_health_and_openapi(client):
    assert client.get("/health").json() == {"status": "ok", "version": __version__, "workers": 2}
    description = client.get("/openapi.json").json()
    assert list(description["paths"]) == ["/v1/generate", "/v1/explain", "/health"]
    request = description["paths"]["/v1/generate"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    fields = request["properties"]
    assert (fields["inputs"]["maxItems"], fields["n"]["maximum"]) == (1_000, 10_000)
    assert fields["inputs"]["items"] == {}, "an item of the wrong type fails alone, so the schema must allow it"
    found = results(client, *fields["inputs"]["examples"][0])
    assert [result["error"] for result in found] == [None, None]
    assert list(found[0]) == description["components"]["schemas"]["Result"]["required"]


def test_the_playground_has_a_policy_and_no_outside_assets(client):
    for path in "/", "/playground.css", "/playground.js":
        response = client.get(path)
        assert response.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert "://" not in response.text


def test_the_playgrounds_examples_are_realized(client):
    examples = client.get("/examples.fv").text.strip().split("\n\n")
    inputs = [json.loads(each.partition("\n")[2]) if "\n{" in each else each for each in examples]
    assert [(result["error"], result["warnings"]) for result in results(client, *inputs)] == [(None, [])] * len(inputs)


TEXT = st.text('ab"\\[]{},: \né', max_size=6)
VALUES = st.recursive(
    st.none() | TEXT, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner), max_leaves=8
)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(VALUES, max_size=4), st.sampled_from([None, 1]))
def test_nodes_are_cut_out_of_a_body_whole(inputs, indent):
    body = json.dumps({"defaults": {"[": "{"}, "inputs": inputs}, indent=indent).encode()
    read = read_request(body, schemas.GenerateRequest).inputs
    assert [json.loads(item.text) if isinstance(item, tuple) else item for item in read] == inputs
    with pytest.raises(Refusal):
        read_request(body[:-1], schemas.GenerateRequest)


def test_a_port_in_use_is_a_clear_error(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 2
    assert f"port {port} of 127.0.0.1 is already in use" in capsys.readouterr().err


def test_a_missing_extra_is_a_clear_error(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["serve"]) == 2
    assert "the server needs uvicorn: pip install" in capsys.readouterr().err
