"""This project's model, `verbspace`: two phrases are alike when the corpus uses their verbs alike with such nouns.

It trains nothing. Its parts are in evidence.py, and the tables behind them in usage.py.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from verbspace.data.lexicon import PREPOSITIONS
from verbspace.data.phrases import NOUN_SLOTS, ROLES, Phrase, column, is_filled
from verbspace.data.similarity import Matrix
from verbspace.data.space import unit_rows
from verbspace.io.errors import first_few
from verbspace.models import Model, inputs
from verbspace.models.base import Reason
from verbspace.models.edelstein.factorized import coordinate_shares
from verbspace.models.own.clauses import Clauses
from verbspace.models.own.evidence import Evidence, corpus_evidence, knows, summed_words, weighed
from verbspace.models.own.paraphrase import candidate_evidence
from verbspace.models.own.plausibility import plausibility_parts
from verbspace.models.own.usage import Usage
from verbspace.settings.base import Section

NEAREST = 100

Weight = Annotated[float, Field(ge=0)]


class ParaphraseWeights(Section):
    """Beside 1 for the log of the similarity."""

    verbs: Weight
    seen: Weight
    frequency: Weight


class PlausibilityWeights(Section):
    association: Weight
    seen: Weight
    frequency: Weight
    verb_topic: Weight
    topic: Weight
    pair: Weight
    partners: Weight


class Verbspace(Model):
    class Options(Model.Options):
        """A weight for each part of the similarity, and then those of the other two scores."""

        verbs: Weight
        subjects: Weight
        objects: Weight
        obliques: Weight
        words: Weight
        subject_choice: Weight
        object_choice: Weight
        object_fit: Weight
        company_subjects: Weight
        company_grammar: Weight
        company_prepositions: Weight
        company_words: Weight
        negation: Weight
        paraphrase: ParaphraseWeights
        plausibility: PlausibilityWeights

    options: Options
    usage = inputs.Input(Usage.read, "usage/{vectors}.npz")
    in_word_space = True
    reads_whole_clauses = True
    has_exact_scores = False
    candidates = 3000
    batch = 3000

    @property
    def weights(self) -> dict[str, float]:
        return self.options.model_dump(exclude={"paraphrase", "plausibility"})

    def evidence(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> Evidence:
        """NaN for a pair with a verb that the corpus does not know."""
        clauses = Clauses.of_pairs(self.usage, left, right)
        are_known = knows(self.usage, clauses)
        return {
            part: np.where(are_known, values, np.nan) for part, values in corpus_evidence(self.usage, clauses).items()
        }

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        return np.exp(weighed(self.evidence(left, right), self.weights))

    def paraphrase_evidence(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> Evidence:
        evidence = self.evidence(left, right)
        evidence["similarity"] = weighed(evidence, self.weights)
        return evidence | candidate_evidence(self.usage, self.lexicon, right)

    def compare_paraphrases(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        weights = {"similarity": 1, **self.options.paraphrase.model_dump()}
        return np.exp(weighed(self.paraphrase_evidence(left, right), weights))

    def nearest(self, phrase: Phrase, candidates: Sequence[Phrase]) -> list[Phrase]:
        """The few that are most like the phrase, by the corpus alone."""
        evidence = corpus_evidence(self.usage, Clauses.of_pairs(self.usage, [phrase] * len(candidates), candidates))
        scores = weighed(evidence, {part: self.weights[part] for part in evidence})
        return [candidates[place] for place in np.argsort(-scores, kind="stable")[:NEAREST]]

    def plausibility(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        return plausibility_parts(self.usage, phrases, self.options.plausibility.model_dump())

    def _vectors(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        """For each part that is a cosine, its unit vectors."""
        clauses = Clauses(self.usage, phrases)
        vectors = {
            "verbs": self.usage.verbs.of(clauses.verbs),
            "obliques": self.usage.nouns(clauses.obliques),
            "words": summed_words(self.usage, clauses),
        }
        for role in ROLES:
            predicates, nouns = clauses.of_role(role)
            vectors[f"{role}s"] = self.usage.nouns(nouns)
            vectors[f"{role}_choice"] = unit_rows(self.usage.choices(role, predicates, nouns))
        for kind, company in self.usage.company(clauses.predicates, clauses.objects).items():
            vectors[f"company_{kind}"] = company
        vectors["negation"] = np.eye(2, dtype=np.float32)[is_filled(phrases, "negation").astype(int)]
        is_unknown = is_filled(phrases, "verb") & (self.usage.predicates.rows(clauses.verbs) < 0)
        return {part: np.where(is_unknown[:, None], np.nan, rows) for part, rows in vectors.items()}

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        """Scaled so that the cosine of the joined parts follows the score. Fits and prepositions have no vector."""
        weights = self.weights
        return [vectors * weights[part] ** 0.5 for part, vectors in self._vectors(phrases).items()]

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[Reason]:
        """The factors of the score, the lowest first, and then the nouns that both verbs choose."""
        evidence = self.evidence([left], [right])
        factors = {part: float(np.exp(weight * evidence[part][0])) for part, weight in self.weights.items()}
        reasons = [Reason("factor", part, factors[part]) for part in sorted(factors, key=factors.__getitem__)]
        clauses = Clauses.of_pairs(self.usage, [left], [right])
        choices = {f"{role} noun": unit_rows(self.usage.choices(role, *clauses.of_role(role))) for role in ROLES}
        return [each for each in reasons if each.value < 1] + coordinate_shares(choices, self.usage.inventory, top)

    def remarks(self, phrases: Sequence[Phrase]) -> list[str]:
        nouns = sorted({noun for slot in NOUN_SLOTS for noun in column(phrases, slot) if noun})
        rare = [noun for noun, row in zip(nouns, self.usage.words.rows(nouns).tolist(), strict=True) if row < 0]
        prepositions = sorted(set(filter(None, column(phrases, "preposition"))))
        unseen = [word for word in prepositions if not self.lexicon.has(word, PREPOSITIONS)]
        listed = {"Too rare to have a vector": rare, "Not a preposition of the corpus": unseen}
        return [f"{remark}: {first_few(words)}" for remark, words in listed.items() if words]
