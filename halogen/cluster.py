"""An ordered map over the workers of a Dask cluster, in flat memory."""

import logging
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from halogen.errors import HalogenError
from halogen.parallel import Batches, Finished, Item, Outcome, WorkerError, run_batch

_BATCH_SECONDS = 0.25
_BATCHES_PER_THREAD = 3
_CONNECT_SECONDS = 5
_POLL_SECONDS = 1
_SECONDS_WITHOUT_WORKERS = 60


def cluster_map(function: Callable[[Item], Outcome], items: Iterable[Item], address: str) -> Iterator[Outcome]:
    """`map(function, items)` on the cluster whose scheduler is at `address`, which reruns a lost worker's batches."""
    batches = Batches(items, _BATCH_SECONDS)
    # As bytes, the arguments are opaque to Dask, which would otherwise search them for tasks.
    packed = pickle.dumps(function)
    with _connect(address) as client:
        window = _BATCHES_PER_THREAD * max(2, sum(client.nthreads().values()))
        pending: deque[Any] = deque()
        while True:
            while len(pending) < window and (batch := batches.take()):
                pending.append(client.submit(_run, packed, pickle.dumps(batch), pure=False))
            if not pending:
                return
            yield from batches.unpack(_result(client, pending.popleft()))


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm import get_address_host
    except ImportError:
        raise HalogenError("--scheduler needs Dask: pip install 'halogen-realizer[dask]'") from None
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # It logs tracebacks for what we report.
    try:
        get_address_host(address)  # A client that fails on a malformed address is slow and noisy to clean up.
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise HalogenError(f"no Dask scheduler answers at {address}: {error}") from None


def _result(client: Any, future: Any) -> Finished:
    last_staffed = time.monotonic()
    try:
        while time.monotonic() - last_staffed < _SECONDS_WITHOUT_WORKERS:
            try:
                finished: Finished = pickle.loads(future.result(timeout=_POLL_SECONDS))
            except TimeoutError:
                if client.nthreads():
                    last_staffed = time.monotonic()
            else:
                return finished
    except Exception as error:
        raise WorkerError(f"the cluster failed: {str(error) or type(error).__name__}") from None
    raise WorkerError(f"the cluster has had no worker for {_SECONDS_WITHOUT_WORKERS} seconds")


def _run(function: bytes, batch: bytes) -> bytes:
    return pickle.dumps(run_batch(_unpacked(function), pickle.loads(batch)))


@lru_cache(2)
def _unpacked(function: bytes) -> Any:
    """A worker loads the grammar and the models once, and not for each batch."""
    return pickle.loads(function)
