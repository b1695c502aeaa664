"""What a model is. A subclass gives `embed`, or `compare` where its phrases are too large to build."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from verbspace.models.resources import Resources
from verbspace.phrases import Phrase, column

type Matrix = np.ndarray | sparse.csr_array


def row_dots(left: Matrix, right: Matrix) -> np.ndarray:
    if isinstance(left, np.ndarray):
        return np.asarray(np.einsum("ij,ij->i", left, right, dtype=np.float64))
    return np.asarray(left.astype(np.float64).multiply(right).sum(axis=1))


def cosines(left: Matrix, right: Matrix) -> np.ndarray:
    """Row by row; NaN where either row is zero or holds NaN."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.asarray(row_dots(left, right) / np.sqrt(row_dots(left, left) * row_dots(right, right)))


class Model:
    """Phrases hold lemmas. A score of NaN means that the model cannot score the pair."""

    # Whether a composed vector can be compared with a single word's.
    in_word_space = False
    has_vectors = True
    batch = 1024

    def __init__(self, resources: Resources) -> None:
        self.resources = resources

    def fit(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        """Arrays for `resources.fitted`, where the config lists `fitted` among the model's inputs."""
        raise NotImplementedError

    def prepare(self, phrases: Sequence[Phrase]) -> None:
        """Called with all the phrases before their batches, for work that is cheaper done at once."""

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        """A row for each phrase, in one or more parts."""
        raise NotImplementedError

    def combine(self, parts: list[np.ndarray], left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        """The score, from the cosine of each part."""
        return np.asarray(np.prod(parts, axis=0))

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        """Score one batch of pairs."""
        rows: dict[Phrase, int] = {}
        first, second = (np.array([rows.setdefault(phrase, len(rows)) for phrase in side]) for side in (left, right))
        parts = []
        for part in self.embed(list(rows)):
            lengths = np.sqrt(row_dots(part, part))
            with np.errstate(invalid="ignore", divide="ignore"):
                parts.append(row_dots(part[first], part[second]) / (lengths[first] * lengths[second]))
        return self.combine(parts, left, right)

    def similarity(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        """Score any number of pairs, in batches that keep each verb's pairs together."""
        order = sorted(
            range(len(left)), key=list(zip(column(left, "verb"), column(right, "verb"), strict=True)).__getitem__
        )
        scores = np.empty(len(left))
        self.prepare([*left, *right])
        for start in range(0, len(order), self.batch):
            pairs = order[start : start + self.batch]
            scores[pairs] = self.compare([left[pair] for pair in pairs], [right[pair] for pair in pairs])
        return np.where(np.isfinite(scores), scores, np.nan)

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[dict[str, Any]]:
        """Rows of `part`, `word` and `value` that lie behind a pair's score. By default, the words' cosines."""
        vectors = self.resources.vectors
        return [
            {
                "part": f"cosine of {slot}s",
                "word": f"{a} ~ {b}",
                "value": float(cosines(vectors.of([a]), vectors.of([b]))[0]),
            }
            for slot, a, b in zip(Phrase._fields, left[:3], right[:3], strict=False)
            if a and b
        ]

    def remarks(self, phrases: Sequence[Phrase]) -> list[str]:
        """What a user should know about how these phrases are treated."""
        return []
