"""The implicit tensor's compiled step: logistic loss on one corruption of each part, by AdaGrad."""

import numpy as np

from verbspace.data.kernels import add_multiple, dot, inline, kernel

F = np.float32

# The columns of a tuple.
SUBJECT, VERB, OBJECT, PREPOSITION, NOUN = range(5)


@inline
def _both_ways(
    matrix: np.ndarray, left: np.ndarray, right: np.ndarray, by_right: np.ndarray, by_left: np.ndarray
) -> None:
    """by_right = M right, and by_left = M' left."""
    by_left[:] = 0
    for i in range(len(left)):
        by_right[i] = dot(right, matrix[i])
        add_multiple(by_left, left[i], matrix[i])


@inline
def _step_vector(
    vectors: np.ndarray, squares: np.ndarray, row: int, scale: float, gradient: np.ndarray, rate: float
) -> None:
    squares[row] += scale * scale * dot(gradient, gradient) / len(gradient)
    step = F(rate * scale / np.sqrt(squares[row]))
    add_multiple(vectors[row], -step, gradient)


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
    squares[row] += (dot(a, a) * dot(b, b) + 2 * dot(a, c) * dot(b, d) + dot(c, c) * dot(d, d)) / len(a) ** 2
    step = F(rate / np.sqrt(squares[row]))
    for i in range(len(a)):
        add_multiple(matrices[row, i], -step * a[i], b)
        if c[i]:
            add_multiple(matrices[row, i], -step * c[i], d)


@inline
def _verb_by_object(triple: np.ndarray, nouns: np.ndarray, matrices: np.ndarray, by_object: np.ndarray) -> None:
    """by_object = V o."""
    for i in range(len(by_object)):
        by_object[i] = dot(nouns[triple[OBJECT]], matrices[triple[VERB], i])


@kernel
def triple_cost(triples: np.ndarray, corrupt: np.ndarray, nouns: np.ndarray, matrices: np.ndarray) -> float:
    """The mean logistic loss of a triple and its three corruptions."""
    by_object = np.empty(nouns.shape[1], F)
    total = 0.0
    for number in range(len(triples)):
        # Column -1 stands for no corruption.
        for column in (-1, SUBJECT, VERB, OBJECT):
            triple = triples[number].copy()
            triple[column] = corrupt[number, column]
            _verb_by_object(triple, nouns, matrices, by_object)
            score = dot(nouns[triple[SUBJECT]], by_object)
            total += np.logaddexp(0.0, -score if column < 0 else score)
    return total / len(triples)


@inline
def _chance(score: float) -> float:
    return F(1 / (1 + np.exp(-min(max(score, -30), 30))))  # type: ignore[return-value]


@kernel
def _step_triple(
    triple: np.ndarray,
    gradient: np.ndarray,
    by_object: np.ndarray,
    nouns: np.ndarray,
    matrices: np.ndarray,
    noun_squares: np.ndarray,
    matrix_squares: np.ndarray,
    rate: float,
    work: np.ndarray,
) -> None:
    """Carry the gradient of s * (V o) back to its three words."""
    of_product, of_subject, of_object, zeros = work[0], work[1], work[2], work[3]
    of_object[:] = 0
    for i in range(len(gradient)):
        of_product[i] = gradient[i] * nouns[triple[SUBJECT], i]
        of_subject[i] = gradient[i] * by_object[i]
        add_multiple(of_object, of_product[i], matrices[triple[VERB], i])
    _step_matrix(matrices, matrix_squares, triple[VERB], of_product, nouns[triple[OBJECT]], zeros, zeros, rate)
    _step_vector(nouns, noun_squares, triple[SUBJECT], 1.0, of_subject, rate)
    _step_vector(nouns, noun_squares, triple[OBJECT], 1.0, of_object, rate)


@kernel
def learn(
    tuples: np.ndarray,
    corrupt: np.ndarray,
    nouns: np.ndarray,
    matrices: np.ndarray,
    noun_squares: np.ndarray,
    matrix_squares: np.ndarray,
    rate: float,
) -> None:
    """Rows are (subject, verb, object, preposition, noun), with -1 in the last two for a plain triple.

    Either kind is a head, a matrix and a tail. The head of an adjunct is its triple's vector.
    """
    # Allocated once, since the loop runs millions of times. `by_x` is the matrix times x.
    work = np.zeros((15, nouns.shape[1]), F)
    head, wrong_head = work[0], work[1]
    tail, wrong_tail = work[2], work[3]
    by_tail, by_head = work[4], work[5]
    by_wrong_tail, by_wrong_head = work[6], work[7]
    wrong_by_tail, wrong_by_head = work[8], work[9]
    gradient, other_gradient = work[10], work[11]
    by_object, wrong_by_object, zeros = work[12], work[13], work[14]
    triple_work = np.zeros((4, nouns.shape[1]), F)
    size = len(head)
    for number in range(len(tuples)):
        row = tuples[number]
        wrong = corrupt[number]
        is_adjunct = row[PREPOSITION] >= 0
        matrix_column = PREPOSITION if is_adjunct else VERB
        noun_column = NOUN if is_adjunct else OBJECT
        matrix = row[matrix_column]
        wrong_matrix = wrong[matrix_column]
        noun = row[noun_column]
        wrong_noun = wrong[noun_column]

        for i in range(size):
            head[i] = nouns[row[SUBJECT], i]
            wrong_head[i] = nouns[wrong[SUBJECT], i]
            tail[i] = nouns[noun, i]
            wrong_tail[i] = nouns[wrong_noun, i]
        if is_adjunct:
            _verb_by_object(row, nouns, matrices, by_object)
            _verb_by_object(wrong, nouns, matrices, wrong_by_object)
            for i in range(size):
                head[i] *= by_object[i]
                wrong_head[i] *= wrong_by_object[i]
        _both_ways(matrices[matrix], head, tail, by_tail, by_head)
        _both_ways(matrices[matrix], wrong_head, wrong_tail, by_wrong_tail, by_wrong_head)
        _both_ways(matrices[wrong_matrix], head, tail, wrong_by_tail, wrong_by_head)

        # The loss's slope in the score of the true tuple, and of each corruption.
        true = _chance(dot(head, by_tail)) - F(1)
        bad_head = _chance(dot(wrong_head, by_tail))
        bad_tail = _chance(dot(head, by_wrong_tail))
        bad_matrix = _chance(dot(head, wrong_by_tail))

        for i in range(size):
            gradient[i] = true * head[i] + bad_head * wrong_head[i]
            other_gradient[i] = bad_tail * head[i]
        _step_matrix(matrices, matrix_squares, matrix, gradient, tail, other_gradient, wrong_tail, rate)
        for i in range(size):
            gradient[i] = bad_matrix * head[i]
            other_gradient[i] = true * by_head[i] + bad_head * by_wrong_head[i] + bad_matrix * wrong_by_head[i]
        _step_matrix(matrices, matrix_squares, wrong_matrix, gradient, tail, zeros, zeros, rate)
        _step_vector(nouns, noun_squares, noun, 1.0, other_gradient, rate)
        _step_vector(nouns, noun_squares, wrong_noun, bad_tail, by_head, rate)

        for i in range(size):
            gradient[i] = true * by_tail[i] + bad_tail * by_wrong_tail[i] + bad_matrix * wrong_by_tail[i]
        if is_adjunct:
            _step_triple(row, gradient, by_object, nouns, matrices, noun_squares, matrix_squares, rate, triple_work)
            for i in range(size):
                gradient[i] = bad_head * by_tail[i]
            _step_triple(
                wrong, gradient, wrong_by_object, nouns, matrices, noun_squares, matrix_squares, rate, triple_work
            )
        else:
            _step_vector(nouns, noun_squares, row[SUBJECT], 1.0, gradient, rate)
            _step_vector(nouns, noun_squares, wrong[SUBJECT], bad_head, by_tail, rate)
