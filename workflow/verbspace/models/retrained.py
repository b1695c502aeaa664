"""Tsubaki et al.'s C-NLM and CoC-NLM (section 4): retrain verb vectors on corpus pairs, never on ratings.

For a pair (v, o) and a random verb v', the cost is max(0, 1 - s.z + s.z'), where z = v + o (C-NLM) or
z = P_obj v + P_verb o (CoC-NLM). The prototype spaces stay frozen.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from verbspace.models.cocomposition import Cocomposition
from verbspace.models.resources import Resources
from verbspace.phrases import Phrase
from verbspace.prototypes.spaces import Key
from verbspace.words import from_array, shown, to_array

RANDOM_VERBS = 1000


class Example(NamedTuple):
    verb: str
    noun: str
    random_verb: str


def retrain(
    examples: Sequence[Example], vectors: dict[str, np.ndarray], nouns: dict[str, np.ndarray], scorer: np.ndarray,
    spaces: dict[Key, np.ndarray], rate: float, regulariser: float,
) -> None:  # fmt: skip
    """Change `vectors` and `scorer` in place. With no `spaces` this is C-NLM."""
    largest = {key: float(axes[0] @ axes[0]) if len(axes) else 1 for key, axes in spaces.items()}

    def project(relation: str, word: str, vector: np.ndarray) -> np.ndarray:
        axes = spaces.get(Key(relation, word), ())
        return np.asarray((axes @ vector) @ axes) if len(axes) else vector

    for verb, noun, random_verb in examples:
        difference = project("verb", noun, vectors[verb] - vectors[random_verb])
        difference = difference + project("object", verb, nouns[noun]) - project("object", random_verb, nouns[noun])
        if scorer @ difference < 1:
            # z steps by rate * s, and with the object's term fixed, so does the verb's.
            step = rate * scorer
            scorer += rate * difference
            if spaces:
                # Equation 10 has curvature sigma^4 + lambda, and a step past its inverse overshoots.
                bounded = min(rate, 1 / (largest[Key("verb", noun)] ** 2 + regulariser))
                step = bounded * (project("verb", noun, step) - regulariser * vectors[verb])
            vectors[verb] += step
    if not all(np.isfinite(vector).all() for vector in (scorer, *vectors.values())):
        raise FloatingPointError("retraining diverged; lower `rate`")


class Retrained(Cocomposition):
    def __init__(
        self,
        resources: Resources,
        project: bool,
        rate: float = 0.01,
        regulariser: float = 1e-4,
        passes: int = 20,
        pairs: int = 5000,
        verbs: Sequence[str] = (),
        seed: int = 1,
    ) -> None:
        if project:
            super().__init__(resources)
        else:
            super().__init__(resources, verb="plain", object="plain")
        self.projects, self.rate, self.regulariser = project, rate, regulariser
        self.passes, self.pairs, self.verbs, self.seed = passes, pairs, verbs, seed

    def fit(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        prototypes, words = self.resources.prototypes, self.resources.vectors
        listed = {self.resources.lexicon.lemma(verb, "verb") for verb in self.verbs} or {
            phrase.verb for phrase in phrases
        }
        verbs = [verb for verb in sorted(listed) if words.rows([verb])[0] >= 0]
        share = max(1, self.pairs // max(1, len(verbs)))
        pairs = [(verb, noun) for verb in verbs for noun in prototypes.most_frequent_nouns(Key("object", verb), share)]

        all_verbs = prototypes.counts.verbs.words
        frequency = prototypes.counts["object"].sum(axis=1) * (words.rows(all_verbs) >= 0)
        pool = [all_verbs[row] for row in np.argsort(-frequency, kind="stable")[:RANDOM_VERBS] if frequency[row]]
        random = np.random.default_rng(self.seed)
        scorer = np.asarray(random.normal(0, 0.01, words.dimensions))
        examples = [
            Example(pairs[pair][0], pairs[pair][1], pool[drawn])
            for _ in range(self.passes if pairs else 0)
            for pair, drawn in zip(
                random.permutation(len(pairs)), random.integers(len(pool), size=len(pairs)), strict=True
            )
            if pool[drawn] != pairs[pair][0]
        ]

        def copies(names: Sequence[str]) -> dict[str, np.ndarray]:
            return dict(zip(names, words.of(names, prototypes.unit).astype(np.float64), strict=True))

        vectors, nouns = copies(sorted({*verbs, *pool})), copies(sorted({noun for _, noun in pairs}))
        keys = [Key("verb", noun) for noun in nouns] + [Key("object", verb) for verb in vectors]
        spaces = {key: axes.astype(np.float64) for key, axes in prototypes.spaces(keys * self.projects).items()}
        retrain(examples, vectors, nouns, scorer, spaces, self.rate, self.regulariser)
        trained = sorted({verb for verb, _ in pairs})
        matrix = np.array([vectors[verb] for verb in trained], np.float32).reshape(-1, words.dimensions)
        return {"verbs": to_array(trained), "vectors": matrix}

    @cached_property
    def _retrained(self) -> dict[str, np.ndarray]:
        return dict(zip(from_array(self.resources.fitted["verbs"]), self.resources.fitted["vectors"], strict=True))

    def word_vectors(self, phrases: Sequence[Phrase], slot: str) -> np.ndarray:
        vectors = super().word_vectors(phrases, slot)
        for place, phrase in enumerate(phrases if slot == "verb" else ()):
            vectors[place] = self._retrained.get(phrase.verb, vectors[place])
        return vectors

    def remarks(self, phrases: Sequence[Phrase]) -> list[str]:
        others = sorted(
            {shown(phrase.verb) for phrase in phrases if phrase.verb and phrase.verb not in self._retrained}
        )
        listed = ", ".join(others[:10]) + f" and {len(others) - 10} more" * (len(others) > 10)
        return [f"Not retrained, so used as they were: {listed}. Add them under `phrases:` to retrain them."] * bool(
            others
        )
