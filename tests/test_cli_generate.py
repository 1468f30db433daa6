"""`halogen generate`: formats, errors, exit statuses and workers."""

import json
import os
import signal
import subprocess
import sys

import pytest

from halogen import __version__
from halogen.batch import json_line
from halogen.cli import main
from halogen.results import Result

GOOD = "(/ arrive :tense past :subject (/ train :determiner the))\n"
MIXED = f"# ::id one\n{GOOD}# ::id two\n(/ arrive :subjct train)\n(/ arrive\n(/ sleep :subject we :polarity -)\n"
COMMAND = [sys.executable, "-m", "halogen", "generate", "--plain"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture
def generate(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def generate(content, *options, name="in.fv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return main(["generate", name, "--plain", *options]), *capsys.readouterr()

    return generate


@pytest.fixture
def long_file(tmp_path):
    path = tmp_path / "long.fv"
    path.write_text("".join(f"(/ train :quant {number})\n" for number in range(2, 50_000)))
    return str(path)


def test_text_has_a_line_for_each_input(generate):
    status, output, errors = generate(MIXED)
    assert (status, output) == (1, "The train arrived.\n\n\nWe do not sleep.\n")
    assert errors.splitlines() == [
        "in.fv:4:11: unknown feature :subjct; did you mean :subject?",
        "in.fv:5:1: a closing bracket is missing from the input that starts here",
    ]


def test_json_lines_has_an_object_for_each_input(generate):
    results = [json.loads(line) for line in generate(MIXED, "--format", "jsonl")[1].splitlines()]
    assert [(each["index"], each["id"], bool(each["error"])) for each in results] == [
        (0, "one", False),
        (1, "two", True),
        (2, None, True),
        (3, None, False),
    ]
    assert results[0]["realizations"][0]["tokens"] == ["The", "train", "arrived", "."]


def test_a_file_without_inputs_gets_a_warning(generate):
    assert generate("; only a comment\n") == (0, "", "in.fv: warning: the file holds no input\n")


def test_several_sentences_end_with_an_empty_line(generate):
    status, output, _ = generate("(/ (*OR* tea coffee))\n" * 2, "-n", "5")
    assert status == 0
    assert [sorted(block.split("\n")) for block in output.split("\n\n")] == [["coffee", "tea"]] * 2 + [[""]]


def test_tokenized_and_defaults(generate):
    assert generate("(/ sleep :subject we)", "--tokenized", "--default", "TENSE=past")[1] == "We slept .\n"


def test_a_line_break_in_canned_text_stays_on_one_line(generate):
    assert generate('{"instance": "a\\nb", "cat": "text"}', "--from", "jsonl")[1] == "a b\n"


def test_an_error_in_json_gives_the_line_and_the_keys(generate):
    errors = generate('\n{"object": {"instance": "a", "number": "plurl"}}', name="in.jsonl")[2]
    assert errors.startswith("in.jsonl:2:1: at object.number: ")


def test_a_count_of_paths_may_have_any_number_of_digits():
    assert json.loads(json_line(Result(paths=10**5000)), parse_int=str)["paths"] == "1" + "0" * 5000


@pytest.mark.parametrize("options", [["-n", "0"], ["-n", "10001"], ["--jobs", "0"], ["--default", "x"], ["--bogus"]])
def test_a_bad_option_is_a_wrong_call(generate, options):
    with pytest.raises(SystemExit) as caught:
        generate(GOOD, *options)
    assert caught.value.code == 2


@pytest.mark.parametrize("options", [["absent"], ["--lm", "absent"], ["--grammar", "absent"], ["--model", "absent"]])
def test_a_missing_file_is_a_wrong_call(generate, options):
    status, output, errors = generate(GOOD, *options)
    assert (status, output) == (2, "")
    assert "absent" in errors


def test_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"halogen {__version__}\n"


def test_workers_give_what_one_process_gives(generate):
    options = ["--format", "jsonl", "-n", "3"]
    assert generate(MIXED * 20, *options, "--jobs", "2") == generate(MIXED * 20, *options)


def test_a_cluster_gives_what_one_process_gives(generate):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "processes": False, "protocol": "tcp://", "host": "127.0.0.1"}
    with distributed.LocalCluster(**options, dashboard_address="127.0.0.1:0") as cluster:
        status, output, _ = generate(MIXED * 5, "--format", "jsonl", "--scheduler", cluster.scheduler_address)
    assert (status, output) == generate(MIXED * 5, "--format", "jsonl")[:2]


def test_a_malformed_scheduler_address_is_reported(generate):
    pytest.importorskip("distributed")
    status, output, errors = generate(GOOD, "--scheduler", "bogus://127.0.0.1:1")
    assert (status, output) == (1, "")
    assert "no Dask scheduler answers at bogus://" in errors


def test_standard_input_is_answered_at_once_in_utf_8():
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, **PIPES, encoding="utf-8", env=environment) as process:
        print('(/ "Zoë")', file=process.stdin, flush=True)
        assert process.stdout.readline() == "Zoë\n"
    assert process.returncode == 0


def test_a_closed_pipe_ends_quietly(long_file):
    with subprocess.Popen([*COMMAND, long_file, "--jobs", "2"], **PIPES) as process:
        assert process.stdout.readline() == "2 trains\n"
        process.stdout.close()
        assert process.stderr.read() == ""
    assert process.returncode == 0


def test_ctrl_c_says_where_it_stopped(long_file):
    def default_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A test run in the background inherits "ignore".

    command = [*COMMAND, long_file, "--jobs", "2"]
    with subprocess.Popen(command, **PIPES, start_new_session=True, preexec_fn=default_interrupts) as process:
        lines = [process.stdout.readline() for _ in range(20)]
        os.killpg(process.pid, signal.SIGINT)
        lines += process.stdout.readlines()
        errors = process.stderr.read()
    assert process.returncode == 130
    assert lines == [f"{number + 2} trains\n" for number in range(len(lines))]
    count = len(lines)
    assert errors == f"halogen: interrupted; stopped after {count} inputs, the last of them at {long_file}:{count}:1\n"
