"""What to search: a forest without the options that priors and learned choices alone show to be hopeless."""

from collections import Counter

from halogen import forest
from halogen.forest import Alternatives, Bag, Forest, Word
from halogen.ranker.scorer import Scorer
from halogen.ranker.walk import Branch, bottom_up, children


class Plan:
    """Keeps the options on some path whose priors and choices score within `margin` of the best path's.

    `options` gives them, with their scores. `nodes` lists what they lead to, from the bottom up, with each node's
    number of parents. `complete` says that nothing was dropped.
    """

    def __init__(self, nodes: dict[Branch, int], scorer: Scorer, margin: float) -> None:
        self.options = {
            node: [pair for pair in zip(scorer.options(node), node.options, strict=True) if pair[1].paths]
            for node in nodes
            if isinstance(node, Alternatives)
        }
        self.root = next(reversed(nodes))
        self.complete = True
        self._drop_hopeless(nodes, margin)
        self.nodes = nodes if self.complete and all(node.paths for node in nodes) else bottom_up(self.root, self._below)

    def work(self) -> int:
        """About how many joins a search makes for each unit of its beam."""
        joins = [len(node.items) ** 2 // 2 for node in self.nodes if isinstance(node, Bag)]
        return sum(joins) + sum([len(node.parts) for node in self.nodes if isinstance(node, forest.Sequence)])

    def openers(self) -> set[Forest]:
        """The nodes that open the sentence on every path that passes through them."""
        edges: Counter[Forest] = Counter()
        openers: set[Forest] = set()
        for node, parents in reversed(self.nodes.items()):
            if edges.get(node, 0) == parents:
                openers.add(node)
                if isinstance(node, Alternatives):
                    edges.update(self._below(node))
                elif isinstance(node, forest.Sequence):
                    edges.update([part for part in node.parts if not isinstance(part, Word) or part.tokens][:1])
        return openers

    def _below(self, node: Branch) -> list[Forest] | tuple[Forest, ...]:
        if isinstance(node, Alternatives):
            return [option for _, option in self.options[node]]
        return node.parts if isinstance(node, forest.Sequence) else node.items

    def _drop_hopeless(self, nodes: dict[Branch, int], margin: float) -> None:
        inside = self._inside_scores(nodes)
        slack: dict[Forest, float] = {self.root: margin}
        for node in reversed(nodes):
            if node not in slack:
                continue
            if isinstance(node, Alternatives):
                kept = []
                for score, option in self.options[node]:
                    left = slack[node] - (inside[node] - (score + inside.get(option, 0.0)))
                    if left >= 0:
                        kept.append((score, option))
                        slack[option] = max(left, slack.get(option, 0.0))
                    else:
                        self.complete = False
                self.options[node] = kept
            else:
                for child in children(node):
                    if not isinstance(child, Word):
                        slack[child] = max(slack[node], slack.get(child, 0.0))

    def _inside_scores(self, nodes: dict[Branch, int]) -> dict[Forest, float]:
        inside: dict[Forest, float] = {}
        for node in nodes:
            if isinstance(node, Alternatives):
                scores = [score + inside.get(option, 0.0) for score, option in self.options[node]]
                inside[node] = max(scores, default=0.0)
            else:
                inside[node] = sum([inside.get(child, 0.0) for child in children(node)])
        return inside
