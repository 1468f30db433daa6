"""Ordered maps over processes and over a Dask cluster."""

import itertools
import multiprocessing
import os
import signal
from contextlib import closing

import pytest

from halogen.cluster import cluster_map
from halogen.errors import HalogenError
from halogen.parallel import WorkerError, ordered_map


def refuse_50(number):
    if number == 50:
        raise HalogenError("fifty")
    return number


def die_at_50(number):
    if number == 50:
        os.kill(os.getpid(), signal.SIGKILL)
    return number


@pytest.mark.parametrize("jobs", [1, 3])
def test_outcomes_come_in_order(jobs):
    assert list(ordered_map(str, range(3000), jobs)) == [str(number) for number in range(3000)]


def test_only_a_bounded_part_of_the_items_is_read_ahead():
    items = itertools.count()
    with closing(ordered_map(abs, items, 2)) as outcomes:
        assert list(itertools.islice(outcomes, 20_000)) == list(range(20_000))
    assert next(items) < 30_000
    assert not multiprocessing.active_children()


def test_an_error_comes_after_the_outcomes_before_it():
    outcomes = []
    with pytest.raises(HalogenError, match="fifty"):
        outcomes.extend(ordered_map(refuse_50, range(100), 2))
    assert outcomes == list(range(50))


def test_a_dead_worker_leaves_no_gap():
    outcomes = []
    with pytest.raises(WorkerError, match="died"):
        outcomes.extend(ordered_map(die_at_50, range(1000), 2))
    assert 0 < len(outcomes) <= 50
    assert outcomes == list(range(len(outcomes)))


def test_a_cluster_finishes_the_work_of_a_killed_worker():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster:
        outcomes = cluster_map(str, range(10_000), cluster.scheduler_address)
        first = list(itertools.islice(outcomes, 1000))
        os.kill(cluster.workers[0].pid, signal.SIGKILL)
        assert first + list(outcomes) == [str(number) for number in range(10_000)]
