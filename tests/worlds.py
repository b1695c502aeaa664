"""Resources for a model, made in memory from a few triples and vectors."""

from collections import Counter

import numpy as np
from scipy import sparse

from verbspace.config import defaults
from verbspace.counts.matrices import Transitive, VerbNounTables
from verbspace.counts.ppmi import ppmi_tables
from verbspace.models.registry import build_model
from verbspace.models.resources import Resources
from verbspace.phrases import from_words
from verbspace.prototypes.spaces import Prototypes
from verbspace.vectors.space import WordVectors
from verbspace.words import to_array

VERBS, NOUNS = [f"v{number}" for number in range(7)], [f"n{number}" for number in range(10)]


def unit(vector):
    return vector / np.linalg.norm(vector)


def cos(a, b):
    return float(unit(np.ravel(a)) @ unit(np.ravel(b)))


class World:
    def __init__(self, triples, vectors, **prototypes):
        self.triples, self.raw = Counter(triples), {word: np.array(vector, float) for word, vector in vectors.items()}
        self.d = {word: unit(vector) for word, vector in self.raw.items()}
        self.verbs = sorted({verb for _, verb, _ in self.triples})
        self.nouns = sorted({noun for s, _, o in self.triples for noun in (s, o)})
        self.pairs = {"subject": Counter(), "object": Counter()}
        for (s, v, o), count in self.triples.items():
            self.pairs["subject"][v, s] += count
            self.pairs["object"][v, o] += count
        tables = {
            role: sparse.csr_array([[counts[v, n] for n in self.nouns] for v in self.verbs])
            for role, counts in self.pairs.items()
        }
        self.counts = VerbNounTables(self.verbs, self.nouns, tables)
        self.settings = defaults()["prototypes"] | prototypes

        self.resources = resources = Resources({})
        resources.vectors = WordVectors(list(vectors), np.array(list(self.raw.values())))
        resources.logical = self.counts
        resources.ppmi = ppmi_tables(self.counts, dict.fromkeys(self.verbs, 1), 1, "pairs", "after_cut")
        resources.prototypes = Prototypes(self.counts, resources.vectors, self.settings)
        rows = np.array(
            sorted(
                (self.verbs.index(v), self.nouns.index(s), self.nouns.index(o), n)
                for (s, v, o), n in self.triples.items()
            )
        )
        arrays = dict(zip(("subjects", "objects", "counts"), rows.T[1:], strict=True))
        arrays |= {"starts": np.searchsorted(rows[:, 0], range(len(self.verbs) + 1))}
        resources.transitive = Transitive(arrays | {"verbs": to_array(self.verbs), "nouns": to_array(self.nouns)})

    def model(self, name, **options):
        entry = defaults()["models"][name]
        return build_model(entry | {"options": entry.get("options", {}) | options}, self.resources)

    def score(self, name, left, right, **options):
        return self.model(name, **options).similarity([from_words(left)], [from_words(right)])[0]


def random_world(seed=0, **prototypes):
    random = np.random.default_rng(seed)
    triples = [(str(random.choice(NOUNS)), str(random.choice(VERBS)), str(random.choice(NOUNS))) for _ in range(300)]
    vectors = {word: random.normal(0.3, 1, 6) for word in VERBS + NOUNS}
    return World(triples, vectors, **{"m": 3, "candidates": 6} | prototypes)
