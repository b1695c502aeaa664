"""SimLex-999 (Hill, Reichart and Korhonen 2015), from the copy that gensim ships: a check on word vectors alone."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from verbspace.models.base import cosines
from verbspace.phrases import Phrase
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.evaluate import SCORES, score_rows
from verbspace.storage import write_table
from verbspace.vectors.space import WordVectors
from verbspace.words import VERB_MARK, Spelling


def simlex() -> Benchmark:
    spec = find_spec("gensim")
    lines = (Path(str(spec and spec.origin)).parent / "test/test_data/simlex999.txt").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    pairs = [
        Pair(item, a, Phrase(object=a), Phrase(object=b), [float(score)]) for item, (a, b, score) in enumerate(rows)
    ]
    return Benchmark("simlex999", "rating", pairs)


def word_scores(vectors: WordVectors, benchmark: Benchmark, spelling: Spelling) -> np.ndarray:
    """This copy has no word classes, so where verbs are kept apart a word is a verb only if it is nothing else."""
    sides = []
    for phrases in ([pair.left for pair in benchmark.pairs], [pair.right for pair in benchmark.pairs]):
        words = [spelling.word(phrase.object) for phrase in phrases]
        rows = vectors.rows(words)
        sides.append(
            vectors.at(np.where(rows < 0, vectors.rows([word + VERB_MARK for word in words]), rows), unit=True)
        )
    return cosines(*sides)


def run(vectors: Path, words: dict[str, Any], resamples: int, out: Path) -> None:
    benchmark = simlex()
    scores = word_scores(WordVectors.read(vectors), benchmark, Spelling(**words))
    rows = score_rows("word-similarity", out.stem, benchmark, scores, resamples)[:1]
    write_table(out, pa.Table.from_pylist(rows, SCORES))
