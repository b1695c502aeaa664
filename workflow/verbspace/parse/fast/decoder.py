"""spaCy's tagger and its greedy arc-eager parser, over token vectors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verbspace.data.intrinsics import first_highest
from verbspace.data.kernels import ROW_LANES, TILE_ROWS, kernel, multiply, pack, row_tile

HIDDEN = 64
STATE = 2 * HIDDEN
FEATURES = 8
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
ROOT = 0
F = np.float32
FORBIDDEN = F(-1e30)
_best_move, _best_tag = first_highest(ROW_LANES), first_highest(HIDDEN)


class DecoderWeights(NamedTuple):
    reduce_and_tag: np.ndarray
    reduce_bias: np.ndarray
    tag_bias: np.ndarray
    lower: np.ndarray
    lower_bias: np.ndarray
    absent: np.ndarray
    upper: np.ndarray
    move_bias: np.ndarray
    move_kind: np.ndarray
    move_label: np.ndarray
    move_lifted_from: np.ndarray


def _padded(bias: np.ndarray, width: int) -> np.ndarray:
    return np.pad(bias, ((0, 0), (0, width - bias.shape[1])), constant_values=FORBIDDEN)


def decoder_weights(weights: dict[str, np.ndarray], moves: Sequence[str]) -> tuple[DecoderWeights, list[str]]:
    """Also returns the labels. A move such as `L-dobj||xcomp` makes a `dobj` lifted off an `xcomp`."""
    kinds = np.array(["SDLRB".index(move[0]) for move in moves])
    # A case has a bit each for shift, reduce, the two kinds of arc, and break.
    allowed = np.arange(16)[:, None] & np.array([1, 2, 4, 4, 8])[kinds]
    arcs = [move[2:].partition("||") for move in moves]
    labels = ["ROOT", *sorted({label for arc in arcs for label in arc[::2]} - {"", "ROOT"})]
    ids = {label: number for number, label in enumerate(labels)}
    return DecoderWeights(
        reduce_and_tag=pack(np.concatenate([weights["reduce.W"], weights["tagger.W"]]).T),
        reduce_bias=weights["reduce.b"],
        tag_bias=_padded(weights["tagger.b"][None], HIDDEN),
        lower=pack(weights["lower.W"].transpose(3, 0, 2, 1).reshape(HIDDEN, FEATURES * STATE)),
        lower_bias=weights["lower.b"].T.ravel(),
        absent=weights["lower.pad"][0].transpose(0, 2, 1).ravel(),
        upper=pack(weights["upper.W"].T, ROW_LANES),
        move_bias=_padded(np.where(allowed, weights["upper.b"], FORBIDDEN), ROW_LANES),
        move_kind=kinds,
        move_label=np.array([ids.get(label, ROOT) for label, _, _ in arcs]),
        move_lifted_from=np.array([ids.get(parent, -1) for _, _, parent in arcs]),
    ), labels


@kernel
def _attach(table: np.ndarray, weights: DecoderWeights, heads: np.ndarray, moves: np.ndarray) -> None:
    """Run the transitions. Tokens count from 1, and 0 is the absent token, as in the rows of `table`."""
    size = len(heads) - 1
    state = np.zeros((7, size + 4), np.int64)
    stack, buffer, last_left, last_right, right_before, unshifted, starts_sentence = (
        state[0], state[1], state[2], state[3], state[4], state[5], state[6],
    )  # fmt: skip
    # Both lie on absent tokens, so that looking past their ends needs no test.
    for token in range(1, size + 1):
        buffer[size + 2 - token] = token
    top, front = 2, size + 1
    summed, hidden, scores = np.empty(STATE, F), np.empty((1, HIDDEN), F), np.empty((1, ROW_LANES), F)
    lower_bias, upper, move_bias, move_kind = (weights.lower_bias, weights.upper, weights.move_bias, weights.move_kind)

    while top > 2 or front > 1:
        s0, b0, b1 = stack[top], buffer[front], buffer[front - 1]
        can_attach = s0 > 0 and b0 > 0 and not starts_sentence[b0]
        can_shift = s0 == 0 or (can_attach and b1 > 0 and not unshifted[b0])
        can_break = b0 > 0 and b1 == b0 + 1 and not starts_sentence[b1]
        kind, move = REDUCE if s0 else SHIFT, 0
        if can_attach or can_break:
            s1, s2, b0_left, s0_left, s0_right = (
                stack[top - 1],
                stack[top - 2],
                last_left[b0],
                last_left[s0],
                last_right[s0],
            )
            for i in range(STATE):
                summed[i] = (
                    lower_bias[i] + table[b0, i] + table[b1, STATE + i]
                    + table[s0, 2 * STATE + i] + table[s1, 3 * STATE + i] + table[s2, 4 * STATE + i]
                    + table[b0_left, 5 * STATE + i] + table[s0_left, 6 * STATE + i] + table[s0_right, 7 * STATE + i]
                )  # fmt: skip
            for i in range(HIDDEN):
                hidden[0, i] = max(summed[i], summed[HIDDEN + i])
            row_tile(hidden, 0, upper, 0, scores)
            case = can_shift + 2 * (s0 > 0) + 4 * can_attach + 8 * can_break
            move = _best_move(scores, 0, 0, move_bias, case)
            kind = move_kind[move]

        if kind == BREAK:
            starts_sentence[b1] = True
        elif kind == REDUCE:
            top -= 1
            if not heads[s0] and top > 2:
                unshifted[s0] = True
                front += 1
                buffer[front] = s0
        elif kind == LEFT:
            if heads[s0]:
                last_right[heads[s0]] = right_before[s0]
            heads[s0], moves[s0], last_left[b0], unshifted[b0] = b0, move, s0, False
            top -= 1
        else:
            if kind == RIGHT:
                heads[b0], moves[b0], right_before[b0], last_right[s0] = s0, move, last_right[s0], b0
            top, front = top + 1, front - 1
            stack[top] = b0


@kernel
def _lower_arc(token: int, wanted: int, heads: np.ndarray, labels: np.ndarray) -> None:
    """Move a lifted arc down to the nearest, then leftmost, descendant of its head with the wanted label."""
    queue, done, size = np.empty(len(heads), np.int64), 0, 1
    queue[0] = heads[token]
    while done < size:
        for child in range(1, len(heads)):
            if heads[child] == queue[done] and child != token:
                if labels[child] == wanted:
                    heads[token] = child
                    return
                queue[size] = child
                size += 1
        done += 1


@kernel
def decode(
    vectors: np.ndarray, slots: np.ndarray, bounds: np.ndarray, weights: DecoderWeights,
    tags: np.ndarray, offsets: np.ndarray, labels: np.ndarray, starts_sentence: np.ndarray,
) -> None:  # fmt: skip
    """Fill the last four arrays for the texts between `bounds`."""
    reduce_bias, tag_bias, room = weights.reduce_bias, weights.tag_bias, TILE_ROWS
    for text in range(len(bounds) - 1):
        room = max(room, bounds[text + 1] - bounds[text] + TILE_ROWS)
    reduced, table = np.zeros((room, STATE), F), np.empty((room + 1, FEATURES * STATE), F)
    for i in range(FEATURES * STATE):
        table[0, i] = weights.absent[i]

    for text in range(len(bounds) - 1):
        first, size = bounds[text], bounds[text + 1] - bounds[text]
        multiply(vectors[slots[text] :], size, weights.reduce_and_tag, reduced)
        for token in range(size):
            for i in range(HIDDEN):
                reduced[token, i] += reduce_bias[i]
            tags[first + token] = _best_tag(reduced, token, HIDDEN, tag_bias, 0)
        multiply(reduced, size, weights.lower, table[1:])

        tree = np.zeros((3, size + 1), np.int64)
        heads, moves, plain_labels = tree[0], tree[1], tree[2]
        _attach(table, weights, heads, moves)
        previous_root = 0
        for token in range(1, size + 1):
            root = token
            while heads[root]:
                root = heads[root]
            starts_sentence[first + token - 1], previous_root = root != previous_root, root
            # Until its own arc is lowered, a lifted token answers to no plain label.
            is_lifted = weights.move_lifted_from[moves[token]] >= 0
            plain_labels[token] = -1 if is_lifted else weights.move_label[moves[token]]
        for token in range(1, size + 1):
            if plain_labels[token] < 0:
                _lower_arc(token, weights.move_lifted_from[moves[token]], heads, plain_labels)
                plain_labels[token] = weights.move_label[moves[token]]
            offsets[first + token - 1] = heads[token] - token if heads[token] else 0
            labels[first + token - 1] = plain_labels[token]
