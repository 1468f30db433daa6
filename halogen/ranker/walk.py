"""Walks over a forest. None recurses, since a forest may be far deeper than Python's stack."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from halogen import forest
from halogen.forest import Alternatives, Bag, Forest, Word

Branch: TypeAlias = forest.Sequence | Alternatives | Bag


def children(node: Branch) -> Sequence[Forest]:
    """The parts, options or items of a node."""
    if isinstance(node, forest.Sequence):
        return node.parts
    return node.options if isinstance(node, Alternatives) else node.items


def bottom_up(root: Branch, below: Callable[[Branch], Sequence[Forest]] = children) -> dict[Branch, int]:
    """Every node but the words, each after all those below it, with the number of edges that lead to it."""
    parents = {root: 0}
    finished = []
    stack = [(root, iter(below(root)))]
    while stack:
        for child in stack[-1][1]:
            if isinstance(child, Word):
                continue
            if child in parents:
                parents[child] += 1
            else:
                parents[child] = 1
                stack.append((child, iter(below(child))))
                break
        else:
            finished.append(stack.pop()[0])
    return {node: parents[node] for node in finished}


def only_path(root: Forest) -> tuple[list[Word], float]:
    """The words of a forest with one path, and the sum of the priors along it."""
    words, priors = [], 0.0
    stack = [root]
    while stack:
        node = stack.pop()
        if isinstance(node, Word):
            words.append(node)
        elif isinstance(node, forest.Sequence):
            stack += node.parts[::-1]
        elif isinstance(node, Alternatives):
            index = [option.paths for option in node.options].index(1)
            priors += node.priors[index]
            stack.append(node.options[index])
        else:
            stack += [node.items[index] for index in reversed(_only_order(node))]
    return words, priors


def ready_items(bag: Bag, placed: int, most: int) -> list[int]:
    """The items that may come next, among the first `most` unplaced ones, or else the first such item after them."""
    ready: list[int] = []
    unplaced = rest = ((1 << len(bag.items)) - 1) & ~placed
    while rest and (most > 0 or not ready):
        lowest = rest & -rest
        index = lowest.bit_length() - 1
        if not bag.after[index] & unplaced:
            ready.append(index)
        rest ^= lowest
        most -= 1
    return ready


def _only_order(bag: Bag) -> list[int]:
    order, placed = [], 0
    for _ in bag.items:
        order += ready_items(bag, placed, 1)
        placed |= 1 << order[-1]
    return order
