"""A process that performs one task at a time, and that can be stopped in the middle of one."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from halogen.errors import HalogenError
from halogen.realizer import Realizer
from halogen.server import limits
from halogen.server.tasks import Task, perform

# A fork would copy the server's threads' locks and its clients' sockets.
_CONTEXT = multiprocessing.get_context("spawn")
_WARM_UP = "(/ eat :subject dog :adjunct today)"
"""Loads the parser and the models, which the first request would otherwise wait for."""
_DATA_PAGES = 5
"""The field of /proc/self/statm that counts them."""


class WorkerLost(Exception):
    """The process has died."""


class Worker:
    """The server's handle on the process. `send` and `receive` block, so they belong in a thread."""

    def __init__(self, realizer: Realizer) -> None:
        self._connection, theirs = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_work, args=(theirs, pickle.dumps(realizer)), daemon=True)
        self._process.start()
        theirs.close()

    def await_start(self) -> None:
        try:
            failure = self.receive(None)
        except WorkerLost:
            failure = HalogenError("a worker process died as it started")
        if failure:
            raise failure

    def send(self, task: Task) -> None:
        with suppress(OSError):  # A dead worker is reported when its answer is due.
            self._connection.send(task)

    def receive(self, deadline: float | None) -> Any:
        """The next message. Raises TimeoutError once `time.monotonic` passes the deadline."""
        try:
            left = None if deadline is None else deadline - time.monotonic()
            if (left is None or left > 0) and self._connection.poll(left):
                return self._connection.recv()
        except (EOFError, OSError):
            raise WorkerLost from None
        raise TimeoutError

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()


def _work(connection: Connection, pickled_realizer: bytes) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the server deals with it.
    threading.Thread(target=_end_with_server, daemon=True).start()
    try:
        realizer: Realizer = pickle.loads(pickled_realizer)
        list(realizer.generate_many([_WARM_UP]))
    except HalogenError as error:
        connection.send(error)
        return
    _limit_memory()
    with suppress(EOFError, OSError):
        connection.send(None)
        while True:
            for message in perform(connection.recv(), realizer):
                connection.send(message)


def _limit_memory() -> None:
    """Only Linux counts every allocation against this limit. Models that are already loaded come on top of it."""
    if sys.platform == "linux":
        import resource

        with suppress(OSError, ValueError):  # There may be no /proc, or already a lower limit.
            used = int(Path("/proc/self/statm").read_text().split()[_DATA_PAGES]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_DATA, (used + limits.MEMORY_BYTES,) * 2)


def _end_with_server() -> None:
    """A server that is killed can't stop a worker in a long search."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
