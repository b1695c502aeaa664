"""From a verb's strongest cues, its seeds, to its senses; and from any cue to the sense of its nearest seed."""

import numpy as np

from verbspace.data.space import WordVectors, unit_rows
from verbspace.index.concordance import Concordance
from verbspace.senses.cues import unpacked
from verbspace.senses.stored import NO_SENSE

# Average-link clustering stops at this likeness.
CUT = 0.13
# Taken off the likeness of two cues, and off the cosine of a cue with a seed, if their relations differ.
OTHER_RELATION = 0.2
MAX_SENSES = 12
MIN_SHARE = 0.02
MIN_COUNT = 8
# A cue that is further than this from every seed has no sense.
MIN_COSINE = 0.15


def _centred_cosines(rows: np.ndarray) -> np.ndarray:
    centred = unit_rows(rows - rows.mean(axis=0))
    return np.asarray(centred @ centred.T)


def likeness(relations: np.ndarray, nouns: np.ndarray, substitutes: np.ndarray) -> np.ndarray:
    """Two seeds are alike if they have the same neighbours among the seeds, and suit the same other verbs.

    `nouns` has their unit vectors, and `substitutes` their association with each verb that is near this one.
    """
    # A noun's cosine with itself counts half, or it would outweigh all its neighbours.
    neighbours = np.maximum(nouns @ nouns.T, 0) - np.eye(len(nouns)) / 2
    alike = (_centred_cosines(neighbours) + _centred_cosines(unit_rows(substitutes))) / 2
    return np.asarray(alike - OTHER_RELATION * (relations[:, None] != relations))


def clustered(alike: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each seed's sense, with the commonest first. A cluster that is too small is no sense."""
    from scipy.cluster.hierarchy import fcluster, linkage

    distances = np.maximum(1 - alike[np.triu_indices(len(alike), 1)], 0)
    clusters = fcluster(linkage(distances, "average"), 1 - CUT, "distance")
    sizes = np.bincount(clusters, counts)
    largest = np.argsort(-sizes, kind="stable")[:MAX_SENSES]
    kept = largest[sizes[largest] >= min(max(MIN_SHARE * sizes.sum(), MIN_COUNT), sizes.max())]
    senses = np.full(len(sizes), NO_SENSE)
    senses[kept] = np.arange(1, len(kept) + 1)
    return senses[clusters]


def cue_vectors(index: Concordance, words: WordVectors, cues: np.ndarray) -> np.ndarray:
    return words.of(list(map(index.head, unpacked(cues)[1].tolist())), unit=False)


def nearest_senses(seeds: np.ndarray, seed_vectors: np.ndarray, relations: np.ndarray, nouns: np.ndarray) -> np.ndarray:
    """For cues with these relations and these noun vectors."""
    seed_relations, _ = unpacked(seeds["cue"])
    cosines = nouns @ seed_vectors.T - OTHER_RELATION * (relations[:, None] != seed_relations)
    return np.where(cosines.max(axis=1) >= MIN_COSINE, seeds["sense"][cosines.argmax(axis=1)], NO_SENSE)
