"""The one argument of a clause that says most about its verb's sense.

It is the object; or else the noun after a preposition that the verb selects, as in "run for office"; or else the
subject, as in "the road runs". A cue is a relation and a noun, packed into one number.
"""

import numpy as np

from verbspace.index.concordance import Concordance, only
from verbspace.index.records import BARE_OBLIQUE, OBJECT, SUBJECT

NO_CUE = -1
# A verb selects a preposition that it has this much more often than other verbs do, and in this share of its clauses.
SELECTED_RATIO = 2.5
SELECTED_SHARE = 0.02
ROWS_AT_ONCE = 1 << 22


def packed(relations: np.ndarray, nouns: np.ndarray) -> np.ndarray:
    return relations.astype(np.int64) << 32 | nouns


def unpacked(cues: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return cues >> 32, cues & 0xFFFFFFFF


def usual_rates(index: Concordance) -> np.ndarray:
    """How often a clause of any verb has each relation."""
    counts = np.zeros(len(index.relations))
    for start in range(0, len(index.arguments), ROWS_AT_ONCE):
        counts += np.bincount(index.arguments["relation"][start : start + ROWS_AT_ONCE], minlength=len(counts))
    return counts / max(1, len(index.clauses))


def cue_ranks(index: Concordance, verb: int, usual: np.ndarray) -> np.ndarray:
    """For each relation. The highest that a clause has gives its cue, and 0 never does."""
    arguments = index.arguments[index.arguments_of(only(verb))]
    has_object = np.isin(arguments["clause"], arguments["clause"][arguments["relation"] == OBJECT], kind="table")
    counts = np.bincount(arguments["relation"][~has_object], minlength=len(usual))
    clause_count = index.clause_counts[verb]
    without_object = clause_count - len(np.unique(arguments["clause"][has_object]))
    is_selected = (counts > SELECTED_RATIO * usual * without_object) & (counts > SELECTED_SHARE * clause_count)
    is_selected[: BARE_OBLIQUE + 1] = False
    ranks = np.where(is_selected, 1 + counts, 0)
    ranks[SUBJECT] = 1
    ranks[OBJECT] = 2 + counts.max()
    return ranks


def cues_of(index: Concordance, verb: int, ranks: np.ndarray) -> np.ndarray:
    """One for each of the verb's clauses."""
    span = index.clauses_of(only(verb))
    arguments = index.arguments[index.arguments_of(only(verb))]
    arguments = arguments[ranks[arguments["relation"]] > 0]
    best_first = arguments[np.argsort(-ranks[arguments["relation"]], kind="stable")]
    clauses, firsts = np.unique(best_first["clause"], return_index=True)
    cues = np.full(span.stop - span.start, NO_CUE)
    cues[clauses - span.start] = packed(best_first["relation"][firsts], best_first["noun"][firsts])
    return cues
