"""The order models T1, T2, T5 and T7 of Ringger et al. 2004, section 2: left-to-right Markov grammars of order 2."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from halogen.amalgam.batches import Array, Batch, States, gold_states
from halogen.amalgam.decision_tree import ProbabilisticTree
from halogen.amalgam.features import HEAD_TYPES, LABEL, NOTHING, POS, ROLE, Codebook

MARKOV_ORDER = 2


class Conditions(NamedTuple):
    """What a model conditions on, beside the labels of the constituent and its head, and the last two daughters."""

    ordered: bool
    """f(alpha): counts of the daughters already ordered."""
    whole_tree: bool
    """f(beta), counts of the daughters yet to be ordered, and g of the head, constituent, parent and grandparent."""


_CONDITIONS = {
    "T1": Conditions(ordered=False, whole_tree=False),
    "T2": Conditions(ordered=True, whole_tree=False),
    "T5": Conditions(ordered=True, whole_tree=True),
    "T7": Conditions(ordered=True, whole_tree=True),
}


class OrderModel(Protocol):
    def next_daughter(self, batch: Batch, states: States) -> Array:
        """For each state and daughter, the log probability that it comes next; minus infinity if already ordered."""


def _history(batch: Batch, states: States, conditions: Conditions) -> Array:
    """One row of conditioning features for each state."""
    constituent, order = states
    context = batch.context[constituent]
    recent = np.full((len(constituent), MARKOV_ORDER, 2), NOTHING, np.int16)
    latest_first = order[:, ::-1][:, :MARKOV_ORDER]
    recent[:, : latest_first.shape[1]] = batch.daughters[constituent[:, None], latest_first][..., [LABEL, ROLE]]
    columns = [recent.reshape(len(constituent), -1), context if conditions.whole_tree else context[:, [LABEL, POS]]]
    if conditions.ordered:
        ordered = batch.kinds[constituent[:, None], order].sum(axis=1, dtype=np.int16)
        columns += [np.full((len(constituent), 1), order.shape[1], np.int16), ordered]
    if conditions.whole_tree:
        remaining = batch.kinds.sum(axis=1, dtype=np.int16)[constituent] - ordered
        columns += [np.full((len(constituent), 1), batch.size - order.shape[1], np.int16), remaining]
    return np.hstack(columns)


class MarkovGrammar:
    """T1, T2 and T5, equations 4 to 6: predicts the next daughter's role, and then its label."""

    def __init__(self, batches: Sequence[Batch], conditions: Conditions, codebook: Codebook) -> None:
        self._conditions = conditions
        steps = [(batch, states) for batch in batches for states in gold_states(batch)]
        history = np.vstack([_history(batch, states, conditions) for batch, states in steps])
        daughters = np.vstack([batch.daughters[:, states.order.shape[1]] for batch, states in steps])
        roles, labels = daughters[:, ROLE], daughters[:, LABEL]
        self._role = ProbabilisticTree(history, roles, codebook.size(ROLE))
        self._label = ProbabilisticTree(np.column_stack([history, roles]), labels, codebook.size(LABEL))

    def next_daughter(self, batch: Batch, states: States) -> Array:
        remaining = states.remaining(batch.size)
        state, daughter = np.nonzero(remaining)
        history = _history(batch, states, self._conditions)[state]
        roles, labels = (batch.daughters[states.constituent[state], daughter, column] for column in (ROLE, LABEL))
        scores = np.full(remaining.shape, -np.inf)
        scores[remaining] = self._role.log_probability(history, roles)
        scores[remaining] += self._label.log_probability(np.column_stack([history, roles]), labels)
        return scores


class BinaryConditional:
    """T7, equations 7 and 8: asks of each remaining daughter whether it is next, and normalizes the answers."""

    def __init__(self, batches: Sequence[Batch]) -> None:
        questions, answers = [], []
        for batch in batches:
            for states in list(gold_states(batch))[:-1]:  # the last daughter is no choice
                remaining = states.remaining(batch.size)
                questions.append(self._questions(batch, states, remaining))
                answers.append(np.nonzero(remaining)[1] == states.order.shape[1])
        self._sort_next = ProbabilisticTree(np.vstack(questions), np.concatenate(answers).astype(int), 2)

    @staticmethod
    def _questions(batch: Batch, states: States, remaining: Array) -> Array:
        state, daughter = np.nonzero(remaining)
        history = _history(batch, states, _CONDITIONS["T7"])
        return np.hstack([history[state], batch.daughters[states.constituent[state], daughter]])

    def next_daughter(self, batch: Batch, states: States) -> Array:
        remaining = states.remaining(batch.size)
        scores = np.full(remaining.shape, -np.inf)
        scores[remaining] = self._sort_next.log_probability(self._questions(batch, states, remaining), 1)
        # Summed in sorted order, so that the daughters' order cannot move the last digit and break a tie.
        totals = np.sort(np.exp(scores), axis=1).sum(axis=1, keepdims=True)
        normalized: Array = scores - np.log(totals)
        return normalized


class SplitModel:
    """One model for each head type. A type that training lacked gets the model of the most frequent one."""

    def __init__(self, name: str, batches: Sequence[Batch], codebook: Codebook) -> None:
        by_type = {kind: [batch for batch in batches if batch.head_type == kind] for kind in HEAD_TYPES}
        self._models: dict[str, OrderModel] = {
            kind: BinaryConditional(found) if name == "T7" else MarkovGrammar(found, _CONDITIONS[name], codebook)
            for kind, found in by_type.items()
            if found
        }
        self._usual = self._models[max(by_type, key=lambda kind: sum(len(batch.units) for batch in by_type[kind]))]

    def next_daughter(self, batch: Batch, states: States) -> Array:
        return self._models.get(batch.head_type, self._usual).next_daughter(batch, states)
