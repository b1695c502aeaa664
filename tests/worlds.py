"""A model's inputs, made in memory from a few triples and vectors."""

from collections import Counter

import numpy as np
from scipy import sparse

from helpers import settings_of
from verbspace.counts.ppmi import ppmi_tables
from verbspace.data.matrices import Transitive, VerbNounTables
from verbspace.data.phrases import from_words
from verbspace.data.space import WordVectors
from verbspace.data.words import to_array
from verbspace.models.loading import model_class
from verbspace.prototypes.spaces import Prototypes
from verbspace.settings.stages import PrototypeSettings

VERBS = [f"v{number}" for number in range(7)]
NOUNS = [f"n{number}" for number in range(10)]
DEFAULTS = settings_of()


def unit(vector):
    return vector / np.linalg.norm(vector)


def cos(a, b):
    return float(unit(np.ravel(a)) @ unit(np.ravel(b)))


class World:
    """`inputs` has what a model may declare, under the name of its attribute."""

    def __init__(self, triples, vectors, **prototypes):
        self.triples = Counter(triples)
        self.raw = {word: np.array(vector, float) for word, vector in vectors.items()}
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
        self.settings = DEFAULTS.prototypes.model_dump() | prototypes
        self.vectors = WordVectors(list(vectors), np.array(list(self.raw.values())))
        self.inputs = {
            "vectors": self.vectors,
            "counts": self.counts,
            "ppmi": ppmi_tables(self.counts, dict.fromkeys(self.verbs, 1), 1, "pairs", "after_cut"),
            "prototypes": Prototypes(self.counts, self.vectors, PrototypeSettings(**self.settings)),
            "triples": self._transitive(),
        }

    def _transitive(self):
        number = {word: place for words in (self.verbs, self.nouns) for place, word in enumerate(words)}
        rows = sorted((number[v], number[s], number[o], count) for (s, v, o), count in self.triples.items())
        verbs, subjects, objects, counts = np.array(rows).T
        arrays = {"subjects": subjects, "objects": objects, "counts": counts}
        arrays["starts"] = np.searchsorted(verbs, range(len(self.verbs) + 1))
        return Transitive(arrays | {"verbs": to_array(self.verbs), "nouns": to_array(self.nouns)})

    def model(self, name, **options):
        """It gets just the inputs that it declares, and composes every landmark."""
        entry = DEFAULTS.models[name]
        model = model_class(entry)(entry.options | options, files={})
        for attribute in model.inputs().keys() & self.inputs.keys():
            setattr(model, attribute, self.inputs[attribute])
        return model

    def score(self, name, left, right, **options):
        return self.model(name, **options).similarity([from_words(left)], [from_words(right)])[0]


def random_world(seed=0, **prototypes):
    random = np.random.default_rng(seed)
    triples = [(str(random.choice(NOUNS)), str(random.choice(VERBS)), str(random.choice(NOUNS))) for _ in range(300)]
    vectors = {word: random.normal(0.3, 1, 6) for word in VERBS + NOUNS}
    return World(triples, vectors, **{"m": 3, "candidates": 6} | prototypes)
