"""Co-composition: f(d(s), f(P_VerbOf(o) d(v), P_ObjOf(v) d(o))), where f adds or multiplies.

Each word can also be projected, taken plainly or left out, as in the paper's Table 5. `per_pair` is the other
reading of its "high similarity": the prototypes are the verb's objects nearest to this object.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from verbspace.data.phrases import SLOTS, Phrase
from verbspace.models import Model, inputs
from verbspace.models.base import Reason
from verbspace.models.baselines.elementwise import join
from verbspace.prototypes.spaces import Key, Prototypes

Treatment = Literal["projected", "plain", "absent"]


def key_of(phrase: Phrase, slot: str, per_pair: bool = False) -> Key:
    """The space that the word in this slot is projected on."""
    if slot == "verb":
        return Key("verb", phrase.object)
    noun = getattr(phrase, slot)
    if not noun:
        return Key(slot, "")
    return Key(slot, phrase.verb, near=noun if per_pair else "")


def prototype_reasons(prototypes: Prototypes, keys: Sequence[Key], top: int) -> list[Reason]:
    reasons = []
    for key in dict.fromkeys(keys):
        part = f"{key.relation}s of {key.word}"
        if key.near:
            part += f" near {key.near}"
        reasons += [Reason(part, word, count) for word, count in list(prototypes.words(key).items())[:top]]
    return reasons


class Recipe(Model.Options):
    """How the three words are put together."""

    operation: Literal["add", "multiply"] = "add"
    per_pair: bool = False
    subject: Treatment = "plain"
    verb: Treatment = "projected"
    object: Treatment = "projected"

    def slots(self, treatment: Treatment) -> list[str]:
        return [slot for slot in SLOTS if getattr(self, slot) == treatment]


class Projecting(Model):
    """What co-composition and its retrained forms share."""

    vectors = inputs.word_vectors()
    prototypes = inputs.prototypes()
    in_word_space = True

    @property
    def recipe(self) -> Recipe:
        raise NotImplementedError

    def slot_vectors(self, phrases: Sequence[Phrase], slot: str) -> np.ndarray:
        return self.vectors.of_slot(phrases, slot, self.prototypes.settings.unit_vectors)

    def embed(self, phrases: Sequence[Phrase]) -> np.ndarray:
        recipe = self.recipe
        vectors = {slot: self.slot_vectors(phrases, slot) for slot in SLOTS}
        # A bare landmark is its own vector, whatever is left out of sentences.
        bare = join("add", phrases, vectors)
        for slot in recipe.slots("projected"):
            keys = [key_of(phrase, slot, recipe.per_pair) for phrase in phrases]
            vectors[slot] = self.prototypes.project(keys, vectors[slot])
        for slot in recipe.slots("absent"):
            del vectors[slot]
        is_bare = np.array([phrase.is_one_word for phrase in phrases])
        return np.where(is_bare[:, None], bare, join(recipe.operation, phrases, vectors))

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[Reason]:
        recipe = self.recipe
        keys = [key_of(phrase, slot, recipe.per_pair) for phrase in (left, right) for slot in recipe.slots("projected")]
        return prototype_reasons(self.prototypes, keys, top) or super().explain(left, right, top)


class Cocomposition(Projecting):
    class Options(Recipe):
        pass

    options: Options

    @property
    def recipe(self) -> Recipe:
        return self.options
