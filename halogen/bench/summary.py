"""The figures of one level, and those that the papers give for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median_low

from halogen.bench import metrics
from halogen.bench.trials import Trial


@dataclass(frozen=True, slots=True)
class Published:
    """Langkilde-Geary 2002, Figure 7, which leaves failures out of its scores; Ringger et al. 2004, Table 2."""

    coverage: float
    exact: float
    bleu: float
    accuracy: float
    median_paths: float | None = None
    max_paths: float | None = None
    ranking_ms: float | None = None
    total_ms: float | None = None


PUBLISHED = {
    "full": Published(82.8, 57.5, 0.924, 94.5, 72, 2e10, 13, 28_900),
    "permute": Published(82.8, 41.0, 0.826, 81.6, 576, 1e14, 23, 27_100),
    "nodir": Published(82.7, 28.2, 0.757, 69.6, 2e5, 8e19, 226, 29_800),
    "nodet": Published(83.3, 19.7, 0.776, 85.1, 7e6, 9e25, 36, 28_400),
    "nofeats": Published(76.2, 16.5, 0.717, 81.1, 9e9, 2e32, 207, 30_200),
    "minimal": Published(79.3, 5.2, 0.514, 55.3, 4e16, 2e53, 18_300, 55_500),
    "order": Published(100.0, 35.7, 0.836, 73.2),
}


@dataclass(frozen=True, slots=True)
class Summary:
    """Over all sentences, with a failure as an empty output. BLEU runs from 0 to 1; other scores are percentages."""

    sentences: int
    coverage: float
    coverage_without_fallback: float
    exact: float
    exact_interval: tuple[float, float]
    bleu: float
    bleu_interval: tuple[float, float]
    accuracy: float
    constituent_distance: float | None
    median_paths: int
    max_paths: int
    ranking_ms: float
    total_ms: float
    median_ms: float
    slowest_ms: float


def summarize(trials: Sequence[Trial], seed: int) -> Summary:
    references, outputs = [trial.reference for trial in trials], [trial.output for trial in trials]
    covered = [trial for trial in trials if trial.error is None]
    exact = [100.0 * trial.is_exact for trial in trials]
    distances = [100 * trial.constituent_distance for trial in trials if trial.constituent_distance is not None]
    paths = [trial.paths for trial in covered] or [0]
    times = [1000 * trial.seconds for trial in trials]
    return Summary(
        sentences=len(trials),
        coverage=100 * len(covered) / len(trials),
        coverage_without_fallback=100 * sum(not trial.fell_back for trial in covered) / len(trials),
        exact=fmean(exact),
        exact_interval=metrics.mean_interval(exact, seed),
        bleu=metrics.bleu(references, outputs),
        bleu_interval=metrics.bleu_interval(references, outputs, seed),
        accuracy=100 * fmean(map(metrics.string_accuracy, references, outputs)),
        constituent_distance=fmean(distances) if distances else None,
        median_paths=median_low(paths),
        max_paths=max(paths),
        ranking_ms=1000 * fmean(trial.ranking_seconds for trial in trials),
        total_ms=fmean(times),
        median_ms=median_low(times),
        slowest_ms=max(times),
    )
