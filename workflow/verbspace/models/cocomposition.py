"""Tsubaki et al. 2013: f(d(s), f(P_VerbOf(o) d(v), P_ObjOf(v) d(o))), where f adds or multiplies.

Each word can also be projected, taken plainly or left out, as in their Table 5. `per_pair` is this
project's variant, whose prototypes are the verb's objects nearest to this object.
"""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from verbspace.models.base import Matrix, Model
from verbspace.models.elementwise import join
from verbspace.models.resources import Resources, slot_vectors
from verbspace.phrases import Phrase
from verbspace.prototypes.spaces import Key, Prototypes


def key_of(phrase: Phrase, slot: str, per_pair: bool = False) -> Key:
    """The space that the word in this slot is projected on."""
    if slot == "verb":
        return Key("verb", phrase.object)
    noun = getattr(phrase, slot)
    return Key(slot, noun and phrase.verb, noun if per_pair else "")


def prototype_rows(prototypes: Prototypes, keys: Sequence[Key], top: int) -> list[dict[str, Any]]:
    return [
        {"part": f"{key.relation}s of {key.word}" + f" near {key.near}" * bool(key.near), "word": word, "value": count}
        for key in dict.fromkeys(keys)
        for word, count in list(prototypes.words(key).items())[:top]
    ]


class Cocomposition(Model):
    in_word_space = True

    def __init__(
        self,
        resources: Resources,
        operation: Literal["add", "multiply"] = "add",
        per_pair: bool = False,
        subject: Literal["projected", "plain", "absent"] = "plain",
        verb: Literal["projected", "plain", "absent"] = "projected",
        object: Literal["projected", "plain", "absent"] = "projected",
    ) -> None:
        super().__init__(resources)
        self.operation, self.per_pair = operation, per_pair
        self.treatment = {"subject": subject, "verb": verb, "object": object}

    def word_vectors(self, phrases: Sequence[Phrase], slot: str) -> np.ndarray:
        return slot_vectors(self.resources.vectors, phrases, slot, self.resources.prototypes.unit)

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        prototypes = self.resources.prototypes
        vectors = {slot: self.word_vectors(phrases, slot) for slot in self.treatment}
        # A bare landmark is its own vector, whatever is left out of sentences.
        bare = np.sum(list(vectors.values()), axis=0)
        for slot, treatment in self.treatment.items():
            if treatment == "projected":
                vectors[slot] = prototypes.project(
                    [key_of(phrase, slot, self.per_pair) for phrase in phrases], vectors[slot]
                )
            elif treatment == "absent":
                del vectors[slot]
        is_bare = np.array([sum(map(bool, phrase[:3])) == 1 for phrase in phrases])
        return [np.where(is_bare[:, None], bare, join(self.operation, phrases, vectors))]

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[dict[str, Any]]:
        projected = [slot for slot, treatment in self.treatment.items() if treatment == "projected"]
        keys = [key_of(phrase, slot, self.per_pair) for phrase in (left, right) for slot in projected]
        return prototype_rows(self.resources.prototypes, keys, top)
