"""Training for `implicit_tensor`: logistic loss on one corruption of each part, by AdaGrad."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from verbspace.counts.arrow_words import column_rows
from verbspace.counts.matrices import Transitive
from verbspace.kernels import inline, kernel
from verbspace.storage import read_tables
from verbspace.words import to_array

MAX_VERBS, MAX_NOUNS, MAX_TUPLES = 10_000, 100_000, 20_000_000
PREPOSITIONS = 50
F = np.float32


@inline
def _dot(a: np.ndarray, b: np.ndarray) -> float:
    total = F(0)
    for i in range(len(a)):
        total += a[i] * b[i]
    return total  # type: ignore[return-value]


@inline
def _both_ways(
    matrix: np.ndarray, left: np.ndarray, right: np.ndarray, by_right: np.ndarray, by_left: np.ndarray
) -> None:
    """by_right = M right, and by_left = M' left."""
    by_left[:] = 0
    for i in range(len(left)):
        total = F(0)
        for j in range(len(right)):
            total += matrix[i, j] * right[j]
            by_left[j] += left[i] * matrix[i, j]
        by_right[i] = total


@inline
def _step_vector(
    vectors: np.ndarray, squares: np.ndarray, row: int, scale: float, gradient: np.ndarray, rate: float
) -> None:
    squares[row] += scale * scale * _dot(gradient, gradient) / len(gradient)
    step = F(rate * scale / np.sqrt(squares[row]))
    for i in range(len(gradient)):
        vectors[row, i] -= step * gradient[i]


@inline
def _step_matrix(
    matrices: np.ndarray,
    squares: np.ndarray,
    row: int,
    a: np.ndarray,
    b: np.ndarray,
    c: np.ndarray,
    d: np.ndarray,
    rate: float,
) -> None:
    """The gradient is a x b + c x d."""
    squares[row] += (_dot(a, a) * _dot(b, b) + 2 * _dot(a, c) * _dot(b, d) + _dot(c, c) * _dot(d, d)) / len(a) ** 2
    step = F(rate / np.sqrt(squares[row]))
    for i in range(len(a)):
        for j in range(len(b)):
            matrices[row, i, j] -= step * (a[i] * b[j] + c[i] * d[j])


@inline
def _chance(score: float) -> float:
    return F(1 / (1 + np.exp(-min(max(score, -30), 30))))  # type: ignore[return-value]


@kernel
def learn(
    tuples: np.ndarray, corrupt: np.ndarray, nouns: np.ndarray, matrices: np.ndarray,
    noun_squares: np.ndarray, matrix_squares: np.ndarray, rate: float,
) -> None:  # fmt: skip
    """Rows are (subject, verb, object, preposition, noun), with -1 in the last two for a plain triple.

    Either kind is a head, a matrix and a tail. The head of an adjunct is its triple's vector.
    """
    work = np.zeros((14, nouns.shape[1]), F)
    head, other_head, tail, other_tail, by_tail, by_head, by_other_tail, by_other_head = (
        work[0], work[1], work[2], work[3], work[4], work[5], work[6], work[7],
    )  # fmt: skip
    wrong_by_tail, wrong_by_head, mixed, spare, image, zeros = work[8], work[9], work[10], work[11], work[12], work[13]
    for number in range(len(tuples)):
        row, wrong = tuples[number], corrupt[number]
        is_adjunct = row[3] >= 0
        matrix, noun, wrong_matrix, wrong_noun = (
            (row[3], row[4], wrong[3], wrong[4]) if is_adjunct else (row[1], row[2], wrong[1], wrong[2])
        )
        for i in range(len(head)):
            head[i], other_head[i], tail[i], other_tail[i] = (
                nouns[row[0], i],
                nouns[wrong[0], i],
                nouns[noun, i],
                nouns[wrong_noun, i],
            )
        if is_adjunct:
            _both_ways(matrices[row[1]], head, nouns[row[2]], image, spare)
            _both_ways(matrices[wrong[1]], head, nouns[wrong[2]], mixed, spare)
            for i in range(len(head)):
                head[i], other_head[i] = head[i] * image[i], other_head[i] * mixed[i]
        _both_ways(matrices[matrix], head, tail, by_tail, by_head)
        _both_ways(matrices[matrix], other_head, other_tail, by_other_tail, by_other_head)
        _both_ways(matrices[wrong_matrix], head, tail, wrong_by_tail, wrong_by_head)
        true, bad_head = _chance(_dot(head, by_tail)) - F(1), _chance(_dot(other_head, by_tail))
        bad_tail, bad_matrix = _chance(_dot(head, by_other_tail)), _chance(_dot(head, wrong_by_tail))

        for i in range(len(head)):
            mixed[i], spare[i] = true * head[i] + bad_head * other_head[i], bad_tail * head[i]
        _step_matrix(matrices, matrix_squares, matrix, mixed, tail, spare, other_tail, rate)
        for i in range(len(head)):
            mixed[i] = bad_matrix * head[i]
            spare[i] = true * by_head[i] + bad_head * by_other_head[i] + bad_matrix * wrong_by_head[i]
        _step_matrix(matrices, matrix_squares, wrong_matrix, mixed, tail, zeros, zeros, rate)
        _step_vector(nouns, noun_squares, noun, 1.0, spare, rate)
        _step_vector(nouns, noun_squares, wrong_noun, bad_tail, by_head, rate)

        for i in range(len(head)):
            mixed[i] = true * by_tail[i] + bad_tail * by_other_tail[i] + bad_matrix * wrong_by_tail[i]
        if is_adjunct:
            # Carry the head's gradient back through s * (V o). The corrupt triple is held fixed.
            for i in range(len(head)):
                head[i], spare[i], tail[i] = mixed[i] * nouns[row[0], i], mixed[i] * image[i], nouns[row[2], i]
            _both_ways(matrices[row[1]], head, tail, by_tail, by_head)
            _step_matrix(matrices, matrix_squares, row[1], head, tail, zeros, zeros, rate)
            _step_vector(nouns, noun_squares, row[0], 1.0, spare, rate)
            _step_vector(nouns, noun_squares, row[2], 1.0, by_head, rate)
        else:
            _step_vector(nouns, noun_squares, row[0], 1.0, mixed, rate)
            _step_vector(nouns, noun_squares, wrong[0], bad_head, by_tail, rate)


def _frequent(words: list[str], counts: np.ndarray, limit: int) -> tuple[list[str], np.ndarray]:
    """Those seen more than once, and each old word's new number."""
    kept = np.argsort(-counts, kind="stable")[: min(limit, int((counts > 1).sum()))]
    numbers = np.full(len(words), -1, np.int32)
    numbers[kept] = np.arange(len(kept))
    return [words[word] for word in kept], numbers


def _adjunct_tuples(path: Path, verbs: list[str], nouns: list[str]) -> np.ndarray:
    totals: dict[str, int] = {}
    for table in read_tables(path, ["preposition", "count"]):
        for row in table.group_by("preposition").aggregate([("count", "sum")]).to_pylist():
            totals[row["preposition"]] = totals.get(row["preposition"], 0) + row["count_sum"]
    prepositions = sorted(totals, key=lambda word: (-totals[word], word))[:PREPOSITIONS]
    slots = {"subject": nouns, "verb": verbs, "object": nouns, "preposition": prepositions, "noun": nouns}
    found = [np.zeros((0, 5), np.int32)]
    for table in read_tables(path):
        rows = np.stack(
            [column_rows(table[slot], pa.array(words, pa.string())) for slot, words in slots.items()], axis=1
        )
        found.append(
            np.repeat(rows, table["count"].to_numpy() * (rows.min(axis=1) >= 0), axis=0)
            + np.array([0, 0, 0, len(verbs), 0], np.int32)
        )
    return np.concatenate(found)


def train(
    triples: Transitive, adjuncts: Path, dimensions: int, epochs: int, rate: float, with_adjuncts: bool, seed: int
) -> dict[str, np.ndarray]:
    verb_of = np.repeat(np.arange(len(triples.verbs)), np.diff(triples.starts))
    noun_counts = sum(
        np.bincount(side, triples.counts, len(triples.nouns)) for side in (triples.subjects, triples.objects)
    )
    verbs, verb_numbers = _frequent(list(triples.verbs.words), np.bincount(verb_of, triples.counts), MAX_VERBS)
    nouns, noun_numbers = _frequent(list(triples.nouns.words), np.asarray(noun_counts), MAX_NOUNS)
    rows = np.stack([noun_numbers[triples.subjects], verb_numbers[verb_of], noun_numbers[triples.objects]], axis=1)
    plain = np.pad(
        np.repeat(rows, triples.counts * (rows.min(axis=1) >= 0), axis=0), ((0, 0), (0, 2)), constant_values=-1
    )
    if not len(plain):
        empty = np.zeros((1, dimensions, dimensions), F)
        return {"verbs": to_array([]), "nouns": to_array(["_"]), "vectors": empty[:, 0], "matrices": empty}
    kinds = [plain, _adjunct_tuples(adjuncts, verbs, nouns)] if with_adjuncts else [plain]

    random = np.random.default_rng(seed)
    vectors = random.normal(0, dimensions**-0.5, (len(nouns), dimensions)).astype(F)
    matrices = random.normal(0, 1 / dimensions, (len(verbs) + PREPOSITIONS, dimensions, dimensions)).astype(F)
    squares = np.full(len(vectors), 1e-2), np.full(len(matrices), 1e-2)
    total = sum(map(len, kinds))
    for _ in range(epochs * min(total, MAX_TUPLES) // 500_000 + 1):
        # Corruptions come from other tuples of the same kind, so they follow the corpus's frequencies.
        sizes = [min(len(kind) * epochs, 500_000 * len(kind) // total) for kind in kinds]
        true, corrupt = (
            np.concatenate(
                [kind[random.integers(max(1, len(kind)), size=size)] for kind, size in zip(kinds, sizes, strict=True)]
            )
            for _ in range(2)
        )
        order = random.permutation(len(true))
        learn(true[order], corrupt[order], vectors, matrices, *squares, rate)
    return {"verbs": to_array(verbs), "nouns": to_array(nouns), "vectors": vectors, "matrices": matrices[: len(verbs)]}
