"""The sketch difference: which collocates go with one word, which with another, and which with both."""

from typing import NamedTuple

import numpy as np

from verbspace.senses.cues import unpacked
from verbspace.sketches.collocates import Collocations
from verbspace.sketches.sketch import PREPOSITIONS

BOTH = "both"
# One unit of logDice is a factor of 2.
CLEAR_GAP = 1.5
# For a collocate that a word lacks, as if it had been seen this often.
UNSEEN = 0.5


class Difference(NamedTuple):
    """`goes_with` is one of the two words, or both. A logDice is NaN where the count is 0."""

    relation: str
    goes_with: str
    word: str
    count: int  # type: ignore[assignment]  # It hides tuple.count.
    log_dice: float
    other_count: int
    other_log_dice: float


def _aligned(side: Collocations, keys: np.ndarray, values: np.ndarray, absent: float) -> np.ndarray:
    aligned = np.full(len(keys), absent)
    aligned[np.searchsorted(keys, side.keys)] = values
    return aligned


def differences(sides: dict[str, Collocations], top: int) -> list[Difference]:
    """Up to `top` in each relation for the first word, for both, and for the second."""
    (first_word, first), (second_word, second) = sides.items()
    keys = np.union1d(first.keys, second.keys)
    counts = np.array([_aligned(side, keys, side.counts, 0) for side in (first, second)])
    log_dice = np.array([_aligned(side, keys, side.log_dice, np.nan) for side in (first, second)])
    is_listed = np.any([_aligned(side, keys, side.is_listed, 0) for side in (first, second)], axis=0)
    relations, _ = unpacked(keys)
    rows = []
    for relation in dict.fromkeys([*first.main_relations(PREPOSITIONS), *second.main_relations(PREPOSITIONS)]):
        # By each word's own rate, so that the commoner of the two does not get every collocate.
        rates = np.maximum(counts, UNSEEN) / [[1 + side.relation_counts[relation]] for side in (first, second)]
        gaps = np.log2(rates[0] / rates[1])
        groups = (
            (first_word, gaps > CLEAR_GAP, log_dice[0]),
            (BOTH, np.abs(gaps) <= CLEAR_GAP, log_dice.min(axis=0)),
            (second_word, gaps < -CLEAR_GAP, log_dice[1]),
        )
        for name, is_in_group, strengths in groups:
            places = np.flatnonzero(is_in_group & is_listed & np.isfinite(strengths) & (relations == relation))
            for place in places[np.argsort(-strengths[places], kind="stable")[:top]]:
                side = first if counts[0, place] else second
                collocate = side.at(int(np.searchsorted(side.keys, keys[place])))
                ours, theirs = zip(counts[:, place].tolist(), log_dice[:, place].tolist(), strict=True)
                rows.append(Difference(collocate.relation, name, collocate.word, *ours, *theirs))
    return rows
