"""Constituents of one head type and size, packed into arrays so that they are all ordered at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from halogen.amalgam.features import ANCESTOR_COLUMNS, LABEL, NOTHING, ROLE, Codebook, head_type
from halogen.treebank.dsif_tree import CONJUNCT, Unit

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Batch:
    """The first axis of each array runs over the constituents, and the second over their daughters, head included."""

    head_type: str
    units: list[Unit]
    context: Array
    """g of the constituent, which takes in g of its head, then g of its parent and its grandparent."""
    daughters: Array
    """g of each daughter."""
    kinds: Array
    """For each daughter, a 1 for its label and a 1 for its role. Sums of these are the paper's function f."""
    conjunct_rank: Array
    """Each conjunct's place among the conjuncts, from 1; 0 for any other daughter."""

    @property
    def size(self) -> int:
        return int(self.daughters.shape[1])

    def permuted(self, permutations: Array) -> "Batch":
        rows = np.arange(len(self.units))[:, None]
        return replace(
            self,
            daughters=self.daughters[rows, permutations],
            kinds=self.kinds[rows, permutations],
            conjunct_rank=self.conjunct_rank[rows, permutations],
        )


class States(NamedTuple):
    """Partial orders of one length: for each, its constituent and the daughters ordered so far."""

    constituent: Array
    order: Array

    def remaining(self, size: int) -> Array:
        """For each state and daughter, whether it is yet to be ordered."""
        mask = np.ones((len(self.constituent), size), bool)
        np.put_along_axis(mask, self.order, False, axis=1)
        return mask

    def subset(self, index: Array | slice) -> "States":
        return States(self.constituent[index], self.order[index])


def pack(trees: Iterable[Unit], codebook: Codebook) -> list[Batch]:
    """Every constituent of two daughters or more, with its daughters in the sentence's order."""
    groups: defaultdict[tuple[str, int], list[tuple[Unit, list[int], list[list[int]]]]] = defaultdict(list)
    for tree in trees:
        for unit, context, daughters in _encoded(tree, codebook):
            groups[head_type(unit), len(daughters)].append((unit, context, daughters))
    batches = []
    for (name, _), group in sorted(groups.items()):
        units, contexts, rows = zip(*group, strict=True)
        codes = np.array(rows, np.int16)
        kinds = np.dstack(
            [codes[..., [LABEL]] == codebook.frequent_labels, codes[..., [ROLE]] == codebook.frequent_roles]
        )
        is_conjunct = np.array([[m is not unit and m.role == CONJUNCT for m in unit.members()] for unit in units])
        ranks = is_conjunct.cumsum(axis=1) * is_conjunct
        batches.append(Batch(name, list(units), np.array(contexts, np.int16), codes, kinds.astype(np.int16), ranks))
    return batches


def _encoded(tree: Unit, codebook: Codebook) -> Iterator[tuple[Unit, list[int], list[list[int]]]]:
    units = list(tree.units())
    words: dict[Unit, int] = {}
    for unit in reversed(units):
        words[unit] = 1 + sum(words[daughter] for daughter in unit.daughters)
    codes = {unit: codebook.encode(unit, words[unit]) for unit in units}
    ancestors = {tree: [NOTHING] * (2 * ANCESTOR_COLUMNS)}
    for unit in units:
        if unit.daughters:
            above = codes[unit][:ANCESTOR_COLUMNS] + ancestors[unit][:ANCESTOR_COLUMNS]
            ancestors |= dict.fromkeys(unit.daughters, above)
            head = codebook.encode(unit, 1, as_head=True)
            yield unit, codes[unit] + ancestors[unit], [head if m is unit else codes[m] for m in unit.members()]


def gold_states(batch: Batch) -> Iterator[States]:
    """The right partial order of every constituent of an unscrambled batch, at each length."""
    constituents = np.arange(len(batch.units))
    for length in range(batch.size):
        yield States(constituents, np.tile(np.arange(length), (len(constituents), 1)))
