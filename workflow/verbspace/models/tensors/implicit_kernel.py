"""The implicit tensor's compiled step: logistic loss on one corruption of each part, by AdaGrad."""

import numpy as np

from verbspace.data.kernels import inline, kernel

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
