"""What tuning maximises: the mean of five scores on tuning data, each scaled so that chance is about 0.

Three are on the tuning verbs of semcor: accuracy, pooled AUC, and AUC among the contexts of one verb and
landmark, where a model that ignores context gets 0.5. Then MAP on relpron-dev, and Spearman's rho on phrases
put together from SimLex-999.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from verbspace.data.matrices import VerbNounTables
from verbspace.data.phrases import ROLES, Phrase
from verbspace.data.similarity import filled
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.metrics import metrics
from verbspace.scores.semcor import RESERVED
from verbspace.vectors.simlex import NOUN_ROWS, VERB_ROWS, WordPair, simlex_pairs

PHRASES_A_VERB_PAIR = 8


def simlex_phrases(counts: VerbNounTables) -> Benchmark:
    """Pairs of corpus-attested phrases that differ in every word, rated by the mean of three SimLex ratings."""
    word_pairs = simlex_pairs()
    nouns = word_pairs[NOUN_ROWS]
    nouns += [WordPair(pair.second, pair.first, pair.rating) for pair in nouns]
    first_columns = counts.nouns.rows([pair.first for pair in nouns])
    second_columns = counts.nouns.rows([pair.second for pair in nouns])
    are_counted = (first_columns >= 0) & (second_columns >= 0)
    random = np.random.default_rng(0)

    def draw_nouns(verbs: WordPair, role: str) -> list[WordPair]:
        """Pairs whose first noun is seen more than once with the first verb, and second with the second."""
        with_first, with_second = counts.of_verbs(role, [verbs.first, verbs.second]).toarray()
        are_attested = are_counted & (with_first[first_columns] > 1) & (with_second[second_columns] > 1)
        return [nouns[place] for place in random.permutation(np.flatnonzero(are_attested))[:PHRASES_A_VERB_PAIR]]

    pairs: list[Pair] = []
    for verbs in word_pairs[VERB_ROWS]:
        if verbs.first in RESERVED or verbs.second in RESERVED:
            continue
        for subjects, objects in zip(*(draw_nouns(verbs, role) for role in ROLES), strict=False):
            left = Phrase(subjects.first, verbs.first, objects.first)
            right = Phrase(subjects.second, verbs.second, objects.second)
            rating = (subjects.rating + verbs.rating + objects.rating) / 3
            pairs.append(Pair(len(pairs), verbs.first, left, right, [rating]))
    return Benchmark("simlex-phrases", "rating", pairs)


def pooled_auc(scores: np.ndarray) -> float:
    """How often a synonym, at an even place, is above a foil, at an odd one."""
    contrasts = len(scores) / 2
    return float(rankdata(scores)[::2].mean() - (contrasts + 1) / 2) / contrasts


class Outcome(NamedTuple):
    objective: float
    semcor_accuracy: float
    semcor_auc: float
    semcor_context_auc: float
    relpron_map: float
    simlex_phrases_rho: float


class Objective:
    def __init__(self, semcor: Benchmark, relpron: Benchmark, phrases: Benchmark) -> None:
        self.benchmarks = semcor, relpron, phrases
        verb_and_landmark = [f"{pair.left.verb} {pair.right.verb}" for pair in semcor.pairs]
        _, kinds = np.unique(verb_and_landmark, return_inverse=True)
        # Each synonym, with each foil that is the same landmark of the same verb.
        self.synonyms, self.foils = np.nonzero(kinds[::2, None] == kinds[1::2])
        kind_of_match = kinds[::2][self.synonyms]
        # A verb and landmark with many contexts would otherwise count as their square.
        self.weights = np.bincount(kind_of_match)[kind_of_match] ** -0.5

    def _context_auc(self, scores: np.ndarray) -> float:
        wins = np.sign(scores[::2][self.synonyms] - scores[1::2][self.foils])
        return float(1 + np.average(wins, weights=self.weights)) / 2

    def __call__(self, scores: Sequence[np.ndarray]) -> Outcome:
        """`scores` has those of each benchmark's pairs."""
        semcor, relpron, phrases = self.benchmarks
        on_semcor, on_relpron, on_phrases = scores
        accuracy = metrics(semcor, on_semcor)["accuracy"].value()
        auc = pooled_auc(filled(on_semcor))
        context_auc = self._context_auc(filled(on_semcor))
        precision = metrics(relpron, on_relpron)["map"].value()
        rho = metrics(phrases, on_phrases)["rho_averaged"].value()
        above_chance = sum(2 * value - 1 for value in (accuracy, auc, context_auc))
        return Outcome((above_chance + precision + rho) / 5, accuracy, auc, context_auc, precision, rho)
