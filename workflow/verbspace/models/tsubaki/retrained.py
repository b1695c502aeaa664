"""C-NLM and CoC-NLM (section 4): retrain verb vectors on corpus pairs, never on ratings.

For a pair (v, o) and a random verb v', the cost is max(0, 1 - s.z + s.z'), where z = v + o (C-NLM) or
z = P_obj v + P_verb o (CoC-NLM). The prototype spaces stay frozen. With `per_pair`, training still uses one space
for each verb, and only phrases are composed in the pair's own.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from verbspace.data.phrases import Phrase
from verbspace.data.words import from_array, to_array, without_mark
from verbspace.io.arrays import Arrays
from verbspace.io.errors import first_few
from verbspace.models import Model
from verbspace.models.tsubaki.cocomposition import Projecting, Recipe
from verbspace.prototypes.spaces import Key, project
from verbspace.settings.base import Count, Seed

RANDOM_VERBS = 1000
NO_AXES = np.zeros((0, 0))


class Example(NamedTuple):
    verb: str
    noun: str
    random_verb: str


def retrain(
    examples: Iterable[Example],
    verbs: dict[str, np.ndarray],
    nouns: Mapping[str, np.ndarray],
    scorer: np.ndarray,
    spaces: Mapping[Key, np.ndarray],
    rate: float,
    regulariser: float,
) -> None:
    """Change `verbs` and `scorer` in place. With no `spaces` this is C-NLM."""
    largest_squares = {key: float(axes[0] @ axes[0]) if len(axes) else 1 for key, axes in spaces.items()}

    def projected(relation: str, word: str, vector: np.ndarray) -> np.ndarray:
        return project(spaces.get(Key(relation, word), NO_AXES), vector)

    for verb, noun, random_verb in examples:
        difference = (
            projected("verb", noun, verbs[verb] - verbs[random_verb])
            + projected("object", verb, nouns[noun])
            - projected("object", random_verb, nouns[noun])
        )
        if scorer @ difference < 1:
            # z steps by rate * s, and with the object's term fixed, so does the verb's.
            step = rate * scorer
            scorer += rate * difference
            if spaces:
                # Equation 10 has curvature sigma^4 + lambda, and a step past its inverse overshoots.
                bounded_rate = min(rate, 1 / (largest_squares[Key("verb", noun)] ** 2 + regulariser))
                step = bounded_rate * (projected("verb", noun, step) - regulariser * verbs[verb])
            verbs[verb] += step
    if not all(np.isfinite(vector).all() for vector in (scorer, *verbs.values())):
        raise FloatingPointError("retraining diverged; lower `rate`")


def _examples(
    pairs: Sequence[tuple[str, str]], random_verbs: Sequence[str], passes: int, random: np.random.Generator
) -> Iterator[Example]:
    for _ in range(passes if pairs else 0):
        order = random.permutation(len(pairs))
        draws = random.integers(len(random_verbs), size=len(pairs))
        for place, drawn in zip(order, draws, strict=True):
            verb, noun = pairs[place]
            if random_verbs[drawn] != verb:
                yield Example(verb, noun, random_verbs[drawn])


class Retrained(Projecting):
    class Options(Model.Options):
        project: bool
        per_pair: bool = False
        rate: float = 0.01
        regulariser: float = 1e-4
        passes: int = 20
        pairs: Count = 5000
        # By default, the verbs of the stored phrases.
        verbs: tuple[str, ...] = ()
        seed: Seed = 1

    options: Options

    @property
    def recipe(self) -> Recipe:
        if self.options.project:
            return Recipe(per_pair=self.options.per_pair)
        return Recipe(verb="plain", object="plain")

    def _verbs_to_train(self, phrases: Sequence[Phrase]) -> list[str]:
        listed = {self.lexicon.lemma(verb, "verb") for verb in self.options.verbs}
        wanted = listed or {phrase.verb for phrase in phrases}
        return [verb for verb in sorted(wanted) if verb in self.vectors]

    def _random_verbs(self) -> list[str]:
        """The most frequent with an object."""
        counts = self.prototypes.counts
        has_vector = self.vectors.rows(counts.verbs.words) >= 0
        frequency = np.where(has_vector, counts["object"].sum(axis=1), 0)
        rows = np.argsort(-frequency, kind="stable")[:RANDOM_VERBS]
        return counts.verbs.at(rows[frequency[rows] > 0])

    def _copied_vectors(self, words: Iterable[str]) -> dict[str, np.ndarray]:
        distinct = sorted(set(words))
        vectors = self.vectors.of(distinct, self.prototypes.settings.unit_vectors).astype(np.float64)
        return dict(zip(distinct, vectors, strict=True))

    def fit(self, phrases: Sequence[Phrase]) -> Arrays:
        options = self.options
        verbs = self._verbs_to_train(phrases)
        pairs_a_verb = max(1, options.pairs // max(1, len(verbs)))
        pairs = [(verb, noun) for verb in verbs for noun in self.prototypes.most_frequent_objects(verb, pairs_a_verb)]
        random_verbs = self._random_verbs()
        verb_vectors = self._copied_vectors([*verbs, *random_verbs])
        noun_vectors = self._copied_vectors(noun for _, noun in pairs)
        spaces = {}
        if options.project:
            keys = [Key("verb", noun) for noun in noun_vectors] + [Key("object", verb) for verb in verb_vectors]
            spaces = {key: axes.astype(np.float64) for key, axes in self.prototypes.spaces(keys).items()}

        random = np.random.default_rng(options.seed)
        scorer = np.asarray(random.normal(0, 0.01, self.vectors.dimensions))
        examples = _examples(pairs, random_verbs, options.passes, random)
        retrain(examples, verb_vectors, noun_vectors, scorer, spaces, options.rate, options.regulariser)

        trained = sorted({verb for verb, _ in pairs})
        matrix = np.array([verb_vectors[verb] for verb in trained], np.float32)
        return {"verbs": to_array(trained), "vectors": matrix.reshape(-1, self.vectors.dimensions)}

    @cached_property
    def _retrained(self) -> dict[str, np.ndarray]:
        return dict(zip(from_array(self.fitted["verbs"]), self.fitted["vectors"], strict=True))

    def slot_vectors(self, phrases: Sequence[Phrase], slot: str) -> np.ndarray:
        vectors = super().slot_vectors(phrases, slot)
        if slot == "verb":
            for place, phrase in enumerate(phrases):
                if phrase.verb in self._retrained:
                    vectors[place] = self._retrained[phrase.verb]
        return vectors

    def remarks(self, phrases: Sequence[Phrase]) -> list[str]:
        untrained = {phrase.verb for phrase in phrases} - self._retrained.keys() - {""}
        if not untrained:
            return []
        listed = first_few(sorted(map(without_mark, untrained)))
        return [f"Not retrained, so used as they were: {listed}. Add them under `phrases:` to retrain them."]
