"""Score one model on benchmarks: the stage, and the functions that the API shares with it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from verbspace.counts.lexicon import Lexicon
from verbspace.models.base import Model
from verbspace.models.registry import build_model
from verbspace.models.resources import Resources
from verbspace.phrases import Phrase, lemmatised
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.metrics import coverage, interval, metrics
from verbspace.storage import write_table

SCORES = pa.schema(
    [(name, pa.string()) for name in ("model", "vectors", "benchmark", "metric")]
    + [(name, pa.float64()) for name in ("value", "low", "high")]
    + [(name, pa.int64()) for name in ("items", "covered")]
)


def phrase_scores(
    model: Model, entry: Mapping[str, Any], left: Sequence[Phrase], right: Sequence[Phrase]
) -> np.ndarray:
    """With `landmark: bare`, where two phrases differ in the verb alone, the second is just its verb."""
    if entry.get("landmark") == "bare":
        pairs = zip(left, right, strict=True)
        right = [b.alone("verb") if a != b and a._replace(verb=b.verb) == b else b for a, b in pairs]
    return model.similarity(left, right)


def benchmark_phrases(
    pairs: Sequence[Pair], lexicon: Lexicon, in_word_space: bool
) -> tuple[list[Phrase], list[Phrase]]:
    """A RELPRON term stands alone where the model allows it, and else takes the place of the head noun."""
    right = [pair.right.alone(pair.term) if pair.term and in_word_space else pair.right for pair in pairs]
    return lemmatised([pair.left for pair in pairs], lexicon), lemmatised(right, lexicon)


def pair_scores(model: Model, entry: Mapping[str, Any], pairs: Sequence[Pair]) -> np.ndarray:
    return phrase_scores(model, entry, *benchmark_phrases(pairs, model.resources.lexicon, model.in_word_space))


def score_rows(
    model: str, vectors: str, benchmark: Benchmark, scores: np.ndarray, resamples: int
) -> list[dict[str, Any]]:
    """Rows of the results table. Under half coverage there is no score."""
    items, covered = coverage(benchmark, scores)
    rows = []
    for name, metric in metrics(benchmark, scores).items():
        values = (metric.value(), *interval(metric.resampled(resamples))) if 2 * covered >= items else (np.nan,) * 3
        rows.append(
            dict(zip(SCORES.names, (model, vectors, benchmark.name, name, *values, items, covered), strict=True))
        )
    return rows


def run(
    model: dict[str, Any],
    files: dict[str, str],
    benchmarks: list[Path],
    resamples: int,
    similarities: Path,
    scores: Path,
) -> None:
    scorer = build_model(model, Resources(files))
    rows, names, values = [], [], [np.zeros(0)]
    for benchmark in map(Benchmark.read, benchmarks):
        if benchmark.pairs:
            values.append(pair_scores(scorer, model, benchmark.pairs))
            names += [benchmark.name] * len(benchmark.pairs)
            rows += score_rows(scores.stem, scores.parent.name, benchmark, values[-1], resamples)
    write_table(similarities, pa.table({"benchmark": pa.array(names, pa.string()), "score": np.concatenate(values)}))
    write_table(scores, pa.Table.from_pylist(rows, SCORES))
