"""The step that finds the senses of every verb, and gives each clause its own."""

from itertools import batched
from pathlib import Path
from typing import NamedTuple

import numpy as np

from verbspace.data.clauses import NOUN
from verbspace.data.columns import joined_numbers
from verbspace.data.relations import Relations
from verbspace.data.words import Spelling, to_array, without_mark
from verbspace.index.concordance import Concordance
from verbspace.index.records import OBJECT, SUBJECT
from verbspace.index.strings import starts_of
from verbspace.io.arrays import write_arrays
from verbspace.models.own.usage import Usage
from verbspace.senses import naming
from verbspace.senses.clusters import clustered, likeness, nearest_senses
from verbspace.senses.cues import NO_CUE, cue_ranks, cues_of, unpacked, usual_rates
from verbspace.senses.stored import NO_SENSE, SEED
from verbspace.settings.stages import WordSettings

# A verb with fewer clauses, or with fewer seeds, has one sense.
MIN_CLAUSES = 30
MIN_SEEDS = 4
MAX_SEEDS = 200
NEAR_VERBS = 200
SHARPNESS = 6
# A verb that is seen this often counts half as a paraphrase.
HALF_TRUSTED = 50
CUES_AT_ONCE = 4096


class Found(NamedTuple):
    """Of one verb: each clause's sense, its seeds, and each sense's label and paraphrases."""

    of_clauses: np.ndarray
    seeds: np.ndarray
    labels: list[str]
    paraphrases: list[list[str]]


class SenseFinder:
    def __init__(self, index: Concordance, usage: Usage, relations: Relations, spelling: Spelling) -> None:
        self.index = index
        self.usage = usage
        self.relations = relations
        self.mark = spelling.mark
        self.usual_rates = usual_rates(index)
        heads = batched(map(index.head, range(len(index.noun_counts))), CUES_AT_ONCE, strict=False)
        self.vector_rows = joined_numbers(map(usage.words.rows, heads))
        self.frequent_verbs = naming.frequent_verbs(index, usage, spelling.mark)
        counts = -np.sort(-index.clause_counts)[: len(self.frequent_verbs.index)]
        self.trust = counts / (counts + HALF_TRUSTED)

    def _vectors(self, cues: np.ndarray) -> np.ndarray:
        return self.usage.words.at(self.vector_rows[unpacked(cues)[1]], unit=False)

    def _seeds(self, cues: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """The common nouns with the highest Dice coefficient."""
        _, nouns = unpacked(cues)
        places = np.flatnonzero((self.index.noun_kinds[nouns] == NOUN) & (self.vector_rows[nouns] >= 0) & (counts > 1))
        strengths = counts[places] / (counts.sum() + self.index.noun_counts[nouns[places]])
        strongest = places[np.argsort(-strengths, kind="stable")[:MAX_SEEDS]]
        seeds = np.zeros(len(strongest), SEED)
        seeds["cue"] = cues[strongest]
        seeds["count"] = counts[strongest]
        return seeds

    def _near_verbs(self, verb: str) -> tuple[list[str], np.ndarray]:
        """With how near each is, times the trust that its count deserves."""
        (vector,) = self.usage.verbs.of([verb + self.mark])
        rows, cosines = self.frequent_verbs.nearest(vector, NEAR_VERBS + 1)
        is_other = rows != self.frequent_verbs.rows([verb + self.mark])
        nearness = ((1 + cosines) / 2) ** SHARPNESS * self.trust[rows]
        return self.frequent_verbs.index.at(rows[is_other]), nearness[is_other]

    def _nouns(self, seeds: np.ndarray) -> list[tuple[str, str]]:
        return [(self.index.head(noun), "") for noun in unpacked(seeds["cue"])[1].tolist()]

    def _paraphrases(self, verb: str, near: tuple[list[str], np.ndarray], seeds: np.ndarray) -> list[str]:
        verbs, nearness = near
        relation = naming.main_relation(seeds)
        seeds = seeds[unpacked(seeds["cue"])[0] == relation]
        predicates = verbs
        if relation not in (SUBJECT, OBJECT):
            predicates = [self.usage.known_predicate(each, self.index.relations[relation]) for each in verbs]
        role = "subject" if relation == SUBJECT else "object"
        associations = self.usage.mean_associations(role, predicates, self._nouns(seeds), np.sqrt(seeds["count"]))
        return naming.paraphrases(list(map(without_mark, verbs)), nearness, associations, self.relations.of(verb))

    def _assigned(self, seeds: np.ndarray, cues: np.ndarray) -> np.ndarray:
        seed_vectors = self._vectors(seeds["cue"])
        runs = np.array_split(cues, len(cues) // CUES_AT_ONCE + 1)
        return np.concatenate(
            [nearest_senses(seeds, seed_vectors, unpacked(run)[0], self._vectors(run)) for run in runs]
        )

    def find(self, number: int) -> Found:
        verb = self.index.verbs[number]
        clause_count = int(self.index.clause_counts[number])
        just_one = Found(np.ones(clause_count, np.int8), np.zeros(0, SEED), [verb], [[]])
        if clause_count < MIN_CLAUSES:
            return just_one
        all_cues = cues_of(self.index, number, cue_ranks(self.index, number, self.usual_rates))
        has_cue = all_cues != NO_CUE
        cues, places, counts = np.unique(all_cues[has_cue], return_inverse=True, return_counts=True)
        seeds = self._seeds(cues, counts)
        if len(seeds) < MIN_SEEDS:
            return just_one

        near = self._near_verbs(verb)
        substitutes = self.usage.associations("object", near[0], self._nouns(seeds))
        alike = likeness(unpacked(seeds["cue"])[0], self._vectors(seeds["cue"]), substitutes)
        seeds["sense"] = clustered(alike, seeds["count"])
        of_clauses = np.full(clause_count, NO_SENSE, np.int8)
        of_clauses[has_cue] = self._assigned(seeds, cues)[places]

        # The senses are numbered again, now that all their clauses are counted.
        sizes = np.bincount(of_clauses, minlength=seeds["sense"].max() + 1)[1:]
        numbers = np.append(NO_SENSE, 1 + np.argsort(np.argsort(-sizes, kind="stable")))
        seeds["sense"] = numbers[seeds["sense"]]
        of_senses = [seeds[seeds["sense"] == sense] for sense in range(1, np.count_nonzero(sizes) + 1)]
        labels = [naming.label(self.index, verb, each) for each in of_senses]
        paraphrases = [self._paraphrases(verb, near, each) for each in of_senses]
        return Found(numbers[of_clauses].astype(np.int8), seeds, labels, paraphrases)


def write_senses(index_file: Path, usage: Path, relations: Path, words: WordSettings, out: Path) -> None:
    concordance = Concordance(index_file)
    finder = SenseFinder(concordance, Usage.read(usage), Relations(relations), Spelling(words.split_classes, {}))
    found = list(map(finder.find, range(len(concordance.verbs))))
    arrays = {
        "of_clauses": np.concatenate([each.of_clauses for each in found]),
        "seeds": np.concatenate([each.seeds for each in found]),
        "seeds_starts": starts_of([len(each.seeds) for each in found]),
        "senses_starts": starts_of([len(each.labels) for each in found]),
        "labels": to_array([label for each in found for label in each.labels]),
        "paraphrases": to_array([" ".join(verbs) for each in found for verbs in each.paraphrases]),
        "usual_rates": finder.usual_rates,
    }
    write_arrays(out, arrays)
