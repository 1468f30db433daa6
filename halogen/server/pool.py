"""Shares worker processes among requests, holds each request to its limits, and replaces the workers it stops."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from http import HTTPStatus

from halogen.errors import HalogenError
from halogen.realizer import Realizer
from halogen.results import Result
from halogen.server import limits
from halogen.server.body import Refusal
from halogen.server.tasks import Task, encoded
from halogen.server.worker import Worker, WorkerLost

_log = logging.getLogger(__name__)
_RESTART_SECONDS = 5


class Pool:
    """Requests take workers in the order in which they arrive."""

    def __init__(self, realizer: Realizer, size: int, seconds: float) -> None:
        self._realizer = realizer
        self._size = size
        self._seconds = seconds
        self._threads = ThreadPoolExecutor(size)
        self._idle: asyncio.Queue[Worker] = asyncio.Queue()
        self._turn = asyncio.Lock()
        self._ready: set[Worker] = set()
        self._chores: set[asyncio.Task[None]] = set()

    @property
    def ready(self) -> int:
        """The number of workers that have started and still run."""
        return sum(worker.is_alive() for worker in self._ready)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            await asyncio.gather(*[self._start() for _ in range(self._size)])
            self._chores.add(asyncio.create_task(self._watch()))
            yield
        finally:
            for task in self._chores:
                task.cancel()
            await asyncio.gather(*self._chores, return_exceptions=True)
            for worker in self._ready:
                worker.stop()
            self._threads.shutdown()

    async def results(self, task: Task) -> list[bytes]:
        """The JSON of a result for each input. Raises a Refusal if the request as a whole fails."""
        progress = _Progress(task, self._seconds)
        while not progress.is_complete:
            worker = await self._take()
            reusable = False
            try:
                reusable = await asyncio.get_running_loop().run_in_executor(self._threads, progress.advance, worker)
            finally:
                if reusable:
                    self._idle.put_nowait(worker)
                else:
                    self._replace(worker)
            if progress.refusal:
                raise progress.refusal
        return progress.results

    async def _take(self) -> Worker:
        try:
            # A queue lets a newcomer overtake those who wait; a lock does not.
            async with asyncio.timeout(self._seconds), self._turn:
                while not (worker := await self._idle.get()).is_alive():
                    self._replace(worker)
                return worker
        except TimeoutError:
            message = f"the server is busy: no worker was free within {self._seconds:g} s"
            raise Refusal(message, HTTPStatus.SERVICE_UNAVAILABLE) from None

    async def _start(self) -> None:
        worker = Worker(self._realizer)
        try:
            await asyncio.to_thread(worker.await_start)
        except BaseException:
            worker.stop()
            raise
        self._ready.add(worker)
        self._idle.put_nowait(worker)

    async def _watch(self) -> None:
        """Replace workers that die while idle, or a server whose health keeps requests away would never recover."""
        while True:
            await asyncio.sleep(_RESTART_SECONDS)
            for worker in [worker for worker in self._ready if not worker.is_alive()]:
                self._replace(worker)

    def _replace(self, worker: Worker) -> None:
        if worker in self._ready:
            self._ready.remove(worker)
            worker.stop()
            task = asyncio.create_task(self._restart())
            self._chores.add(task)
            task.add_done_callback(self._chores.discard)

    async def _restart(self) -> None:
        while True:
            try:
                return await self._start()
            except (HalogenError, OSError) as error:
                _log.error("halogen: can't start a worker: %s", error)
                await asyncio.sleep(_RESTART_SECONDS)


class _Progress:
    """The results of one request so far, and the time and room that it has left."""

    def __init__(self, task: Task, seconds: float) -> None:
        self.results: list[bytes] = []
        self.refusal: Refusal | None = None
        self._task = task
        self._seconds = self._seconds_left = seconds
        self._inputs: int | None = None
        self._bytes = 0

    @property
    def is_complete(self) -> bool:
        return len(self.results) == self._inputs

    def advance(self, worker: Worker) -> bool:
        """Get as far as one worker does. Returns whether it is fit for another task."""
        deadline = time.monotonic() + self._seconds_left
        try:
            return self._collect(worker, deadline)
        except TimeoutError:
            self._give_up(f"the work on the request exceeds the time limit of {self._seconds:g} s")
        except WorkerLost:
            self._seconds_left = deadline - time.monotonic()
            self._fail("the worker process died on this input")
        return False

    def _collect(self, worker: Worker, deadline: float) -> bool:
        worker.send(self._task._replace(done=len(self.results)))
        verdict = worker.receive(deadline)
        if isinstance(verdict, Refusal):
            self.refusal = verdict
            return True
        self._inputs = verdict
        while not self.is_complete:
            result = worker.receive(deadline)
            self._bytes += len(result)
            if self._bytes > limits.ANSWER_BYTES:
                self._give_up(f"the size of the answer exceeds the limit of {limits.ANSWER_BYTES:,} bytes")
                return False
            self.results.append(result)
        return True

    def _give_up(self, reason: str) -> None:
        self._fail(reason)
        while not self.refusal and not self.is_complete:
            self._fail(f"not tried, since {reason}")

    def _fail(self, reason: str) -> None:
        """Blame the input whose turn it is, or the request if it has not even been read."""
        if self._inputs is None:
            self.refusal = Refusal(reason, HTTPStatus.SERVICE_UNAVAILABLE)
        else:
            self.results.append(encoded(Result(len(self.results), error=reason)))
