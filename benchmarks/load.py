"""A load run against `halogen serve` on the loopback interface: errors, latency, throughput and memory.

python benchmarks/load.py [--requests 10000] [--clients 16] [--jobs 2]
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from itertools import product

import psutil

ROUNDS = 10
SUBJECTS = "dog teacher child farmer pilot nurse judge singer driver student manager cook artist guard doctor"
VERBS = "see want find buy sell carry paint lose need take move open break clean hide"
ADJECTIVES = "old new big small red heavy cheap strange empty"
OBJECTS = "box car book door table letter key boat chair bottle"


def bodies(count: int) -> list[bytes]:
    """Requests of one clause each, as text and as JSON by turns. No input comes twice in the first 20,250."""
    clauses = list(product(*map(str.split, (SUBJECTS, VERBS, ADJECTIVES, OBJECTS))))
    random.Random(0).shuffle(clauses)
    requests = []
    for number in range(count):
        subject, verb, adjective, noun = clauses[number % len(clauses)]
        text = f"(/ {verb} :subject {subject} :object (/ {noun} :premod {adjective}))"
        node = {"instance": verb, "subject": subject, "object": {"instance": noun, "premod": adjective}}
        requests.append(json.dumps({"inputs": [node if number % 2 else text]}).encode())
    return requests


def client(port: int, requests: list[bytes]) -> list[float | None]:
    """Each request's seconds, or None if it did not get a sentence."""
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    latencies: list[float | None] = []
    for body in requests:
        start = time.perf_counter()
        try:
            connection.request("POST", "/v1/generate", body, {"Content-Type": "application/json"})
            succeeded = json.load(connection.getresponse())["results"][0]["realizations"]
        except (OSError, HTTPException, ValueError, LookupError):
            succeeded = False
            connection.close()
        latencies.append(time.perf_counter() - start if succeeded else None)
    connection.close()
    return latencies


def usage(server: psutil.Process) -> tuple[float, float, float]:
    """Of the server and all its processes: resident MB, the MB of it that are not mapped files, and CPU seconds."""
    processes = [server, *server.children()]
    memory = [process.memory_info() for process in processes]
    resident = sum(each.rss for each in memory)
    heap = resident - sum(getattr(each, "shared", 0) for each in memory)
    return resident / 1e6, heap / 1e6, sum(sum(process.cpu_times()[:2]) for process in processes)


def measure(server: psutil.Process, port: int, requests: list[bytes], clients: int) -> int:
    """Print the figures, and return the number of errors."""
    latencies: list[float | None] = []
    start, (_, _, cpu_before) = time.perf_counter(), usage(server)
    print("requests  resident MB  of which heap")
    with ThreadPoolExecutor(clients) as threads:
        for turn in range(ROUNDS):
            shares = [requests[turn::ROUNDS][each::clients] for each in range(clients)]
            latencies += [each for share in threads.map(client, [port] * clients, shares) for each in share]
            resident, heap, cpu = usage(server)
            print(f"{len(latencies):8,}  {resident:11.1f}  {heap:13.1f}", flush=True)
    seconds = time.perf_counter() - start
    errors = latencies.count(None)
    print(f"errors: {errors}; {len(requests) / seconds:.0f} requests a second")
    print(f"server CPU time: {1000 * (cpu - cpu_before) / len(requests):.1f} ms a request")
    if len(latencies) - errors > 1:
        cuts = statistics.quantiles([1000 * each for each in latencies if each is not None], n=100)
        print(f"latency: median {cuts[49]:.0f} ms, 99th percentile {cuts[98]:.0f} ms")
    return errors


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=10_000)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--jobs", type=int, default=2, help="the server's worker processes")
    args = parser.parse_args()
    command = [sys.executable, "-m", "halogen", "serve", "--port", "0", "--jobs", str(args.jobs)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            announcement = server.stderr.readline()
            found = re.search(r":(\d+)/$", announcement)
            if not found or client(int(found[1]), bodies(1)) == [None]:
                sys.exit(f"the server did not start: {announcement}")
            errors = measure(psutil.Process(server.pid), int(found[1]), bodies(args.requests), args.clients)
        finally:
            server.terminate()
            print(server.stderr.read(), end="", file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
