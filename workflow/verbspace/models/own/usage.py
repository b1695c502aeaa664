"""The stored usage of verbs, as the models look things up in it. `verbspace.usage` makes it.

With the inventory's nouns n_k, and c_k = max(0, cos(n_k, x)) for a noun x:

    choice(p, x)[k]   = PPMI(p, k) c_k
    support(p, x)     = log(PRIOR + sum_k N(p, k) e^(SHARPNESS c_k) / sum_k P(k) e^(SHARPNESS c_k))
    association(p, x) = sum_k PPMI(p, k) c_k^3 / sum_k c_k^3
    company(p, x)     = sum_k company(p, k) c_k^1.5

N is a damped count of objects, and P its share over all predicates.
For a noun that is absent or has no vector, each c_k is 1.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path

import numpy as np

from verbspace.data.frequent import most_frequent
from verbspace.data.matrices import CSR_PARTS, unpack_rows
from verbspace.data.space import WordVectors, unit_rows
from verbspace.data.usage import by_kind, predicate
from verbspace.data.words import Index, from_array, without_particle
from verbspace.io.arrays import Arrays, read_arrays
from verbspace.models.places import places_by_key
from verbspace.models.rows import Rows

# A noun with its adjective.
type Noun = tuple[str, str]

SHARPNESS = 10
PRIOR = 10
# So few that their rows stay in the processor's cache.
ROWS_AT_ONCE = 12


def _runs(count: int) -> Iterator[slice]:
    return (slice(start, start + ROWS_AT_ONCE) for start in range(0, count, ROWS_AT_ONCE))


def _association_weights(nearness: np.ndarray) -> np.ndarray:
    cubes = nearness * nearness * nearness
    cubes /= cubes.sum(axis=1, keepdims=True) + 1e-30
    return np.asarray(cubes)


class Usage:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays

    @classmethod
    def read(cls, path: Path) -> Usage:
        return cls(read_arrays(path))

    @cached_property
    def words(self) -> WordVectors:
        """At unit length. The first axes come from windows, and the rest from dependencies."""
        return WordVectors(from_array(self.arrays["words"]), self.arrays["vectors"], bool(self.arrays["backs_off"]))

    @cached_property
    def verbs(self) -> WordVectors:
        return WordVectors(from_array(self.arrays["verb_words"]), self.arrays["verb_vectors"])

    @cached_property
    def predicates(self) -> Index:
        return Index(from_array(self.arrays["verbs"]))

    @cached_property
    def inventory(self) -> list[str]:
        return from_array(self.arrays["nouns"])

    def known_verb(self, verb: str) -> str:
        """A particle verb that is too rare for the tables falls back on its stem."""
        return verb if verb in self.predicates else without_particle(verb)

    def known_predicate(self, verb: str, preposition: str) -> str:
        """A verb that the corpus never has with this preposition stands alone."""
        whole = predicate(verb, preposition)
        return whole if whole in self.predicates else verb

    def nouns(self, nouns: Sequence[Noun]) -> np.ndarray:
        """Zeros for one that is absent or has no vector."""
        return self.words.of_modified(nouns, unit=False, unknown=0)

    def topics(self, nouns: Sequence[Noun], whitened: bool = True) -> np.ndarray:
        """The part of their vectors that comes from windows. Unless `whitened`, the broad topics count for more."""
        spreads = self.arrays["topic_spreads"]
        vectors = self.nouns(nouns)[:, : len(spreads)]
        return unit_rows(vectors if whitened else vectors * spreads)

    @cached_property
    def _nearness(self) -> Rows[Noun]:
        """Each noun's c_k."""
        inventory = self.words.of(self.inventory, unit=False).T.copy()

        def make(nouns: list[Noun], out: np.ndarray) -> None:
            vectors = self.nouns(nouns)
            np.matmul(vectors, inventory, out=out)
            np.maximum(out, 0, out=out)
            out[~vectors.any(axis=1)] = 1

        return Rows(len(self.inventory), make)

    @cached_property
    def _tables(self) -> dict[str, Rows[str]]:
        """Each predicate's row of each table."""

        def make(table: str, predicates: list[str], out: np.ndarray) -> None:
            unpack_rows(self.arrays, table, self.predicates.rows(predicates), out)

        names = ["subject_ppmi", "object_ppmi", "object_damped"]
        return {name: Rows(len(self.inventory), partial(make, name)) for name in names}

    def choices(self, role: str, predicates: Sequence[str], nouns: Sequence[Noun]) -> np.ndarray:
        return self._tables[f"{role}_ppmi"][predicates] * self._nearness[nouns]

    def choice_cosines(self, role: str, predicates: Sequence[str], nouns: Sequence[Noun]) -> np.ndarray:
        """Of each choice in the first half with its fellow in the second. It never holds more than a few."""
        table = self._tables[f"{role}_ppmi"]
        predicate_places = table.places(predicates).reshape(2, -1)
        noun_places = self._nearness.places(nouns).reshape(2, -1)
        cosines = np.empty(len(nouns) // 2)
        for run in _runs(len(cosines)):
            choices = self._nearness.rows[noun_places[:, run]]
            choices *= table.rows[predicate_places[:, run]]
            lengths = np.sqrt(np.vecdot(choices, choices))
            cosines[run] = np.vecdot(choices[0], choices[1]) / (lengths.prod(axis=0) + 1e-30)
        return cosines

    def _row_runs(
        self, table: str, predicates: Sequence[str], nouns: Sequence[Noun]
    ) -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
        """A few places at a time, with copies of their predicates' rows and of their nouns' nearness."""
        predicate_places = self._tables[table].places(predicates)
        noun_places = self._nearness.places(nouns)
        for run in _runs(len(nouns)):
            yield run, self._tables[table].rows[predicate_places[run]], self._nearness.rows[noun_places[run]]

    def support(self, predicates: Sequence[str], nouns: Sequence[Noun]) -> np.ndarray:
        """The log of how many objects the predicate would need, to have so many like this noun by chance."""
        ratios = np.empty(len(nouns))
        for run, counts, kernels in self._row_runs("object_damped", predicates, nouns):
            kernels *= SHARPNESS
            np.exp(kernels, out=kernels)
            ratios[run] = np.vecdot(kernels, counts) / (np.vecdot(kernels, self.arrays["object_chance"]) + 1e-30)
        return np.log(PRIOR + ratios)

    def association(self, role: str, predicates: Sequence[str], nouns: Sequence[Noun]) -> np.ndarray:
        """The predicate's mean PPMI with the nouns that are like this one."""
        means = np.empty(len(nouns))
        for run, ppmi, nearness in self._row_runs(f"{role}_ppmi", predicates, nouns):
            means[run] = np.vecdot(_association_weights(nearness), ppmi)
        return means

    def associations(self, role: str, predicates: Sequence[str], nouns: Sequence[Noun]) -> np.ndarray:
        """As `association`, of every noun with every predicate."""
        return np.asarray(_association_weights(self._nearness[nouns]) @ self._tables[f"{role}_ppmi"][predicates].T)

    def mean_associations(
        self, role: str, predicates: Sequence[str], nouns: Sequence[Noun], weights: np.ndarray
    ) -> np.ndarray:
        """Of each predicate, over all the nouns."""
        shares = (weights / weights.sum()).astype(np.float32)
        return np.asarray(
            self._tables[f"{role}_ppmi"][predicates] @ (shares @ _association_weights(self._nearness[nouns]))
        )

    def size(self, predicates: Sequence[str]) -> np.ndarray:
        """The support of a noun that the predicate takes neither more nor less than others do."""
        rows = self.predicates.rows(predicates)
        return np.asarray(np.log(PRIOR + np.where(rows < 0, 0, self.arrays["object_totals"][rows])))

    def _counts(self, table: str, rows: np.ndarray, nouns: Sequence[str]) -> np.ndarray:
        counts, columns, starts = (self.arrays[f"{table}.{part}"] for part in CSR_PARTS)
        wanted = self.words.rows(nouns).astype(columns.dtype)
        times = np.zeros(len(nouns), np.int64)
        for row, places in places_by_key(rows.tolist()).items():
            if row >= 0 and starts[row] < starts[row + 1]:
                found = starts[row] + np.searchsorted(columns[starts[row] : starts[row + 1] - 1], wanted[places])
                times[places] = np.where(columns[found] == wanted[places], counts[found], 0)
        return times

    def times_seen(self, role: str, predicates: Sequence[str], nouns: Sequence[str]) -> np.ndarray:
        return self._counts(f"{role}_seen", self.predicates.rows(predicates), nouns)

    def times_together(self, subjects: Sequence[str], objects: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """How often each two are the subject and object of any verb, and how often they would be by chance."""
        rows = self.words.rows(subjects)
        as_subject, as_object = self.arrays["together_subjects"], self.arrays["together_objects"]
        by_chance = as_subject[rows] * (as_object[self.words.rows(objects)] / max(1, as_object.sum()))
        return self._counts("together", rows, objects), by_chance

    def partners(self, role: str, nouns: Sequence[str]) -> np.ndarray:
        """For a noun in this role, the unit sum of the nouns that it has in the other, each times its PPMI."""
        ppmi, columns, starts = (self.arrays[f"{role}_partners.{part}"] for part in CSR_PARTS)
        sums = np.zeros((len(nouns), self.words.dimensions), np.float32)
        for row, places in places_by_key(self.words.rows(nouns).tolist()).items():
            if row >= 0:
                own = slice(starts[row], starts[row + 1])
                sums[places] = ppmi[own] @ self.words.matrix[columns[own]]
        return unit_rows(sums)

    def noun_counts(self, role: str) -> np.ndarray:
        """For each of the words."""
        return self.arrays[f"{role}_noun_counts"]

    def common_nouns(self, role: str, size: int, min_count: int = 1) -> list[str]:
        """The most frequent in this role, without names and pronouns."""
        counts = self.noun_counts(role) * self.arrays["is_common_noun"]
        return self.words.index.at(most_frequent(counts, size, min_count))

    def company(self, predicates: Sequence[str], nouns: Sequence[Noun]) -> dict[str, np.ndarray]:
        """Unit rows, for each kind."""
        cells, classes, starts = (self.arrays[name] for name in ("company", "company_classes", "company_starts"))
        noun_places = self._nearness.places(nouns)
        vectors = np.zeros((len(nouns), cells.shape[1]), np.float32)
        for row, places in places_by_key(self.predicates.rows(predicates).tolist()).items():
            if row >= 0:
                own = slice(starts[row], starts[row + 1])
                nearness = self._nearness.rows[noun_places[places, None], classes[own]]
                weights = nearness * np.sqrt(nearness) * self.arrays["company_scales"][own]
                vectors[places] = weights @ cells[own].astype(np.float32)
        return {kind: unit_rows(columns) for kind, columns in by_kind(vectors).items()}
