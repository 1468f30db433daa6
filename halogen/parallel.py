"""An ordered map over worker processes, in flat memory.

Each worker has a pipe of its own. Unlike the shared queues of the standard pools, that shows a worker's death at once,
even in the middle of a message.
"""

import multiprocessing
import signal
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, NamedTuple, TypeVar

from halogen.errors import HalogenError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_LARGEST_BATCH = 500
_BATCH_SECONDS = 0.1
# How many batches each worker may run ahead of a slow one, whose successors must be held until it ends.
_BATCHES_AHEAD = 8


class WorkerError(HalogenError):
    """A worker was lost, and its work with it."""


class Finished(NamedTuple):
    """What a worker made of a batch. With an error, `outcomes` holds those of the items before it."""

    outcomes: list[Any]
    seconds: float
    error: Exception | None


class Batches(Generic[Item]):
    """Cuts items into batches that take about `seconds` each, as judged by those that have finished."""

    def __init__(self, items: Iterable[Item], seconds: float) -> None:
        self._items = iter(items)
        self._seconds = seconds
        self._size = 1

    def take(self) -> list[Item]:
        return list(islice(self._items, self._size))

    def unpack(self, finished: Finished) -> Iterator[Any]:
        fitting = int(len(finished.outcomes) * self._seconds / max(finished.seconds, 1e-6))
        self._size = max(1, min(fitting, 2 * self._size, _LARGEST_BATCH))
        yield from finished.outcomes
        if finished.error:
            raise finished.error


def run_batch(function: Callable[[Item], Outcome], batch: list[Item]) -> Finished:
    started = time.perf_counter()
    outcomes = []
    failure = None
    try:
        for item in batch:
            outcomes.append(function(item))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        failure = error
    return Finished(outcomes, time.perf_counter() - started, failure)


def ordered_map(function: Callable[[Item], Outcome], items: Iterable[Item], jobs: int) -> Iterator[Outcome]:
    """`map(function, items)` in `jobs` processes, or in this one if `jobs` is 1.

    Each worker gets `function` once, so it may be a bound method of something large. Items and outcomes must be
    picklable; so must the function, where processes are not forked.
    """
    if jobs == 1:
        yield from map(function, items)
        return
    pool = _Pool(jobs, function)
    try:
        yield from pool.map(Batches(items, _BATCH_SECONDS))
    finally:
        pool.close()


class _Pool:
    def __init__(self, jobs: int, function: Callable[[Any], Any]) -> None:
        self._jobs = jobs
        self._function = function
        self._processes: dict[Connection, multiprocessing.Process] = {}
        self._idle: list[Connection] = []
        self._busy: dict[Connection, int] = {}
        self._finished: dict[int, Finished] = {}

    def map(self, batches: Batches[Any]) -> Iterator[Any]:
        sent = due = 0
        batch = batches.take()
        while batch or due < sent:
            while batch and len(self._busy) < self._jobs and sent - due < _BATCHES_AHEAD * self._jobs:
                self._send(batch, sent)
                sent += 1
                batch = batches.take()
            if due in self._finished:
                yield from batches.unpack(self._finished.pop(due))
                due += 1
            else:
                self._receive()

    def close(self) -> None:
        for connection, process in self._processes.items():
            process.kill()
            process.join()
            connection.close()

    def _send(self, batch: list[Any], number: int) -> None:
        connection = self._idle.pop() if self._idle else self._start()
        self._busy[connection] = number
        with suppress(OSError):  # A dead worker is reported when its answer is due.
            connection.send(batch)

    def _receive(self) -> None:
        ready = wait(list(self._busy))
        for connection in [connection for connection in self._busy if connection in ready]:
            try:
                finished = connection.recv()
            except (EOFError, OSError):
                process = self._processes[connection]
                process.join()
                finished = Finished([], 0, WorkerError(f"a worker process died (exit code {process.exitcode})"))
            self._finished[self._busy.pop(connection)] = finished
            self._idle.append(connection)

    def _start(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.Process(target=_serve, args=(theirs, ours, self._function), daemon=True)
        process.start()
        theirs.close()
        self._processes[ours] = process
        return ours


def _serve(connection: Connection, parent_end: Connection, function: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the parent deals with it.
    parent_end.close()  # So that the pipe ends if the parent dies.
    with suppress(EOFError, OSError):
        while True:
            connection.send(run_batch(function, connection.recv()))
