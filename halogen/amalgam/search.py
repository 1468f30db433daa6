"""The greedy and the exhaustive search of Ringger et al. 2004, section 4. Ties go to the order of the input."""

from typing import NamedTuple

import numpy as np

from halogen.amalgam.batches import Array, Batch, States
from halogen.amalgam.models import MARKOV_ORDER, OrderModel

MOST_STATES = 2000
"""The most partial orders of one length that the exhaustive search keeps for one constituent."""

_CELLS_AT_ONCE = 200_000
_ROUNDING = 1e-9


class Orders(NamedTuple):
    """For each constituent: its daughters in order, their log probability, and whether states had to be dropped."""

    order: Array
    score: Array
    narrowed: Array


def greedy(model: OrderModel, batch: Batch, iocc: bool) -> Orders:
    """Always takes the likeliest next daughter."""
    states = _start(batch)
    total = np.zeros(len(batch.units))
    for _ in range(batch.size):
        scores = _steps(model, batch, states, iocc)
        total += scores.max(axis=1)
        states = States(states.constituent, np.column_stack([states.order, scores.argmax(axis=1)]))
    return Orders(states.order, total, np.zeros(len(total), bool))


def exhaustive(model: OrderModel, batch: Batch, iocc: bool) -> Orders:
    """Dynamic programming over the set of daughters ordered and the last two of them.

    A score only falls as an order grows, so a state that is already below the greedy result is dropped at no loss.
    """
    best, bound, narrowed = greedy(model, batch, iocc)
    states, totals = _start(batch), np.zeros(len(bound))
    for _ in range(batch.size):
        extended = totals[:, None] + _steps(model, batch, states, iocc)
        state, daughter = np.nonzero(extended >= bound[states.constituent, None] - _ROUNDING)
        if not len(state):
            return Orders(best, bound, narrowed)
        states = States(states.constituent[state], np.column_stack([states.order[state], daughter]))
        totals = extended[state, daughter]
        kept, rank = _recombined(states, totals, batch.size)
        narrowed[states.constituent[kept[rank >= MOST_STATES]]] = True
        survivors = np.sort(kept[rank < (MOST_STATES if states.order.shape[1] < batch.size else 1)])
        states, totals = states.subset(survivors), totals[survivors]
    best[states.constituent], bound[states.constituent] = states.order, totals
    return Orders(best, bound, narrowed)


def _start(batch: Batch) -> States:
    return States(np.arange(len(batch.units)), np.empty((len(batch.units), 0), int))


def _steps(model: OrderModel, batch: Batch, states: States, iocc: bool) -> Array:
    """The model's scores. Under IOCC, no conjunct may come before an earlier one."""
    step = max(1, _CELLS_AT_ONCE // batch.size)
    parts = [states.subset(slice(start, start + step)) for start in range(0, len(states.constituent), step)]
    scores = np.vstack([model.next_daughter(batch, part) for part in parts])
    if iocc:
        ranks = batch.conjunct_rank[states.constituent]
        done = np.take_along_axis(ranks, states.order, axis=1).max(axis=1, initial=0)
        scores[ranks > done[:, None] + 1] = -np.inf
    return scores


def _recombined(states: States, totals: Array, size: int) -> tuple[Array, Array]:
    """The best of the states that the model cannot tell apart, and the rank of each within its constituent."""
    signature = [*np.packbits(states.remaining(size), axis=1).T, *states.order[:, -MARKOV_ORDER:].T, states.constituent]
    grouped = np.lexsort([-totals, *signature])
    keys = np.column_stack(signature)[grouped]
    kept = np.sort(grouped[np.r_[True, (keys[1:] != keys[:-1]).any(axis=1)]])
    kept = kept[np.lexsort([-totals[kept], states.constituent[kept]])]
    constituents = states.constituent[kept]
    return kept, np.arange(len(kept)) - np.searchsorted(constituents, constituents)
