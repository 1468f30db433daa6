"""The server's workers: the time limit, slow requests, and processes that die."""

import asyncio
import json
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from serving import serving

from halogen import Realizer
from halogen.server import limits
from halogen.server.body import Refusal
from halogen.server.pool import Pool
from halogen.server.schemas import GenerateRequest
from halogen.server.tasks import Task

# The regular expression takes years to reject the word, in one call that nothing inside the process can interrupt.
ENDLESS_RULES = 'shape endless = "(z+)+y"\n'
ENDLESS = f"(/ {'z' * 60})"
FORTY = ", ".join("x" * 41)
GROWING_RULES = f"""
property :grow
recast grow "Says the word 1,600 times." if :grow ?mark then / join(join(@word, {FORTY}), {FORTY})
"""


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("grammar") / "endless.rules"
    path.write_text(ENDLESS_RULES)
    return path


def outcomes(results):
    return [result["error"] or result["realizations"][0]["text"] for result in results]


def post(client, *inputs):
    return outcomes(client.post("/v1/generate", json={"inputs": inputs}).json()["results"])


def workers(process):
    return [child for child in psutil.Process(process.pid).children() if "spawn_main" in " ".join(child.cmdline())]


def busy_worker(process):
    """Waits for a worker to be deep in the endless input."""
    start = {worker: worker.cpu_times().user for worker in workers(process)}
    for _ in range(1000):
        for worker, used in start.items():
            if worker.cpu_times().user > used + 0.3:
                return worker
        time.sleep(0.05)
    raise AssertionError("no worker is busy")


def test_a_slow_request_stalls_no_other_and_a_dead_worker_costs_one_input(rules):
    options = "--plain", "--grammar", rules, "--jobs", 2, "--time-limit", 60
    with serving(*options) as (process, client), ThreadPoolExecutor(1) as thread:
        slow = thread.submit(post, client, "(/ dog)", ENDLESS, "(/ cat)")
        worker = busy_worker(process)
        assert [post(client, "(/ fox)") for _ in range(3)] == [["fox"]] * 3
        assert client.get("/health").json()["workers"] == 2
        assert not slow.done()
        worker.kill()
        assert slow.result() == ["dog", "the worker process died on this input", "cat"]
        left = workers(process)
    assert psutil.wait_procs(left, timeout=30)[1] == []


def test_work_past_the_time_limit_is_stopped_and_its_worker_replaced(rules):
    with serving("--plain", "--grammar", rules, "--jobs", 1, "--time-limit", 1) as (process, client):
        [worker] = workers(process)
        with socket.create_connection((client.base_url.host, client.base_url.port)) as stalled:
            stalled.sendall(b"POST /v1/generate HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n{")
            reason = "the work on the request exceeds the time limit of 1 s"
            assert post(client, "(/ dog)", ENDLESS, "(/ cat)") == ["dog", reason, f"not tried, since {reason}"]
            assert stalled.recv(100).startswith(b"HTTP/1.1 408")
        assert not worker.is_running()
        for _ in range(1000):
            if client.get("/health").status_code == 200:
                break
            time.sleep(0.05)
        assert post(client, "(/ cat)") == ["cat"]


def task(*inputs):
    return Task(GenerateRequest, json.dumps({"inputs": inputs}).encode())


def test_a_request_that_gets_no_worker_is_refused():
    with pytest.raises(Refusal, match="the server is busy") as refusal:
        asyncio.run(Pool(Realizer(), 1, 0.01).results(task("(/ dog)")))
    assert refusal.value.status == 503


def pooled(realizer, *inputs):
    async def answer():
        pool = Pool(realizer, 1, 60)
        async with pool.running():
            return await pool.results(task(*inputs))

    return outcomes(map(json.loads, asyncio.run(answer())))


def test_an_answer_has_a_limit_on_its_size(monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_BYTES", 500)
    reason = "the size of the answer exceeds the limit of 500 bytes"
    found = pooled(Realizer(plain=True), "(/ dog)", f"(/ {'x' * 500})", "(/ cat)")
    assert found == ["dog", reason, f"not tried, since {reason}"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a worker's memory")
def test_an_input_that_needs_too_much_memory_fails_alone(tmp_path):
    (tmp_path / "growing.rules").write_text(GROWING_RULES)
    found = pooled(Realizer(plain=True, grammar=tmp_path / "growing.rules"), f"(/ {'x' * 600_000} :grow +)", "(/ cat)")
    assert found == ["the memory for the input exceeds the limit of 800,000,000 bytes", "cat"]
