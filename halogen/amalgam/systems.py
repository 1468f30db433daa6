"""The rows of the paper's two tables, with its figures for them."""

from typing import Literal, NamedTuple

RANDOM = "random"
OURS = "halogen"


class System(NamedTuple):
    model: str
    search: Literal["greedy", "exhaustive", ""] = ""
    iocc: bool = False

    @property
    def name(self) -> str:
        return ", ".join(filter(None, [self.model, self.search, "IOCC" if self.iocc else ""]))

    @property
    def scramblings(self) -> int:
        """As in the paper, where it says. Our own ranker gives one result whatever the order of its input."""
        return 1 if self.model == OURS else 25 if self.search == "greedy" else 4


class Table(NamedTuple):
    training_sentences: int
    headings: tuple[str, ...]
    published: dict[System, tuple[float, ...]]
    ours: tuple[System, ...]


TABLES = {
    1: Table(
        20_000,
        ("German distance %", "French distance %"),
        {
            System(RANDOM): (35.14, 34.36),
            System("T1", "exhaustive", iocc=True): (5.948, 3.828),
            System("T2", "exhaustive", iocc=True): (5.852, 4.008),
            System("T5", "exhaustive", iocc=True): (6.053, 4.271),
            System("T7", "greedy", iocc=True): (3.516, 1.986),
            System("T7", "exhaustive", iocc=True): (3.400, 1.810),
        },
        (System(OURS, iocc=True),),
    ),
    2: Table(
        10_000,
        ("distance %", "exact %", "BLEU", "accuracy %"),
        {
            System(RANDOM): (38.3, 0.424, 0.136, -16.75),
            System("T7", "greedy", iocc=True): (6.02, 33.14, 0.828, 74.98),
            System("T7", "greedy"): (6.84, 27.53, 0.785, 67.19),
            System("T7", "exhaustive", iocc=True): (5.25, 33.53, 0.817, 74.65),
            System("T7", "exhaustive"): (4.98, 35.72, 0.836, 73.24),
        },
        (System(OURS, iocc=True), System(OURS)),
    ),
}
