from math import exp, log, sqrt

import numpy as np
import pytest

from verbspace.data.phrases import Phrase, from_words
from verbspace.data.space import WordVectors
from verbspace.data.words import to_array
from verbspace.io.arrays import write_arrays
from verbspace.models import rows
from verbspace.models.baselines import sentences
from verbspace.models.own.fitting import centred, noun_tables
from verbspace.models.own.hybrid import mixed
from verbspace.models.tensors.implicit import TrainedTensor
from worlds import World, cos, random_world, unit

OPTIONS = {"sharpness": 2, "verb_weight": 0.5, "subject": 0.4, "words": 3, "tensor": 2, "fit": 0.2}


def fitted_world(world):
    """The implicit tensor's nouns are the word vectors, and each verb's matrix is its own outer product."""
    vectors = world.vectors
    world.inputs["fitted"] = noun_tables(world.counts, WordVectors(vectors.index.words, vectors.unit), inventory_size=6)
    tensor = {
        "verbs": to_array(world.verbs),
        "nouns": to_array(world.nouns),
        "vectors": vectors.of(world.nouns),
        "matrices": np.array([np.outer(world.d[verb], world.d[verb]) for verb in world.verbs]),
    }
    world.inputs["tensor"] = TrainedTensor(tensor)
    return world


def literal_score(w, left, right):
    frequency = {n: sum(w.pairs[role][v, n] for role in w.pairs for v in w.verbs) for n in w.nouns}
    inventory = sorted(w.nouns, key=lambda n: (-frequency[n], n))[:6]
    home = {n: max(inventory, key=lambda k: cos(w.d[n], w.d[k])) for n in w.nouns}

    def count(role, verb, k):
        return sum(w.pairs[role][verb, n] for n in w.nouns if home[n] == k)

    def kernel(k, noun):
        return max(0, cos(w.d[k], w.d[noun])) ** 2

    def part(role, verb, noun):
        overall = {k: sum(count(role, v, k) for v in w.verbs) for k in inventory}
        total = sum(count(role, verb, k) for k in inventory)
        ppmi = {k: log(max(1, count(role, verb, k) / total / (overall[k] / sum(overall.values())))) for k in inventory}
        return np.array([ppmi[k] * kernel(k, noun) for k in inventory])

    def fit(role, verb, noun):
        damped = {(v, k): count(role, v, k) ** 0.75 for v in w.verbs for k in inventory}
        seen = sum(damped[verb, k] * kernel(k, noun) ** 2 for k in inventory)
        chance = sum(value * kernel(k, noun) ** 2 for (_, k), value in damped.items()) / sum(damped.values())
        return log(1 + seen / chance) - log(1 + sum(damped[verb, k] for k in inventory)) / 2

    (s1, v1, o1), (s2, v2, o2) = left.split(), right.split()
    words = cos(w.d[s1] + 0.5 * w.d[v1] + w.d[o1], w.d[s2] + 0.5 * w.d[v2] + w.d[o2])
    alike = 0.4 * cos(part("subject", v1, s1), part("subject", v2, s2)) + cos(
        part("object", v1, o1), part("object", v2, o2)
    )
    tensor = cos(*(w.d[s] * w.d[v] * (w.d[v] @ w.d[o]) for s, v, o in (left.split(), right.split())))
    worse = min(fit("object", v2, o1), fit("object", v1, o2))
    return ((alike + 3 * (1 + words) / 2 + 2 * (1 + tensor) / 2) / 6.4) ** exp(-0.2 * worse)


@pytest.mark.parametrize("pair", [("n0 v0 n1", "n0 v1 n1"), ("n2 v3 n4", "n5 v6 n7")])
def test_verbspace_is_its_equations(pair):
    world = fitted_world(random_world(2))
    assert world.score("verbspace", *pair, **OPTIONS) == pytest.approx(literal_score(world, *pair), abs=1e-5)


def test_verbspace_on_paper():
    # p takes only x and q only y, so their parts are at right angles. p fits z, between x and y, by log(2) / 2.
    # The tensor does not know z, and is left out.
    world = fitted_world(
        World([("x", "p", "x"), ("y", "q", "y")], {"x": [1, 0], "y": [0, 1], "z": [1, 1], "p": [1, 0], "q": [0, 1]})
    )
    half = sqrt(0.5)
    alike = 3 * (1 + cos([half + 0.5, half], [half, half + 0.5])) / 2 / 4
    assert world.score("verbspace", "p z", "q z", **OPTIONS) == pytest.approx(alike ** (2**-0.1), abs=1e-6)


def test_centring_on_paper():
    found = centred(WordVectors("abc", np.array([[2.0, 0], [0, 3], [0, 0]]))).matrix
    np.testing.assert_allclose(found, np.array([[1, -1], [-1, 1], [0, 0]]) / sqrt(2), atol=1e-6)


def test_a_score_is_symmetric_and_does_not_depend_on_the_batch(monkeypatch):
    world = fitted_world(random_world())
    world.inputs["fitted"] = world.model("verbspace").fit([])
    phrases = [Phrase(*triple) for triple in list(world.triples)[:60]]
    monkeypatch.setattr(rows, "CACHE_BYTES", 200)
    model = world.model("verbspace")
    model.batch = 2
    alone = model.similarity(phrases[30:], phrases[:30])
    monkeypatch.undo()
    np.testing.assert_allclose(world.model("verbspace").similarity(phrases[:30], phrases[30:]), alone, atol=1e-6)
    np.testing.assert_allclose(model.similarity(phrases[:5], phrases[:5]), 1, atol=1e-5)


def test_rare_words_back_off_and_an_unknown_verb_does_not():
    world = fitted_world(random_world())
    particle, stem = (world.score("verbspace", f"n0 {verb} n1", "n0 v1 n1", tensor=0) for verb in ("v0_up", "v0"))
    assert particle == stem
    assert 0 < world.score("verbspace", "unseen v0 n1", "n0 v1 n1") < 1
    assert np.isnan(world.score("verbspace", "n0 unseen n1", "n0 v1 n1"))


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        (Phrase("man", "draw", "sword", "old"), "The old man draws the sword."),
        (Phrase("army", "give_up/v", "fort"), "The army gives up the fort."),
        (Phrase("people", "try", "he"), "The people try him."),
        (Phrase("she", "try"), "She tries."),
        (Phrase("", "watch", "game"), "Watch the game."),
        (Phrase(object="garrison"), "garrison"),
    ],
)
def test_a_phrase_is_inflected_for_the_encoder(phrase, text):
    assert sentences.sentence(phrase) == text


def test_the_hybrid_mixes_in_the_encoder_and_asks_it_only_for_new_sentences(tmp_path, monkeypatch):
    world, asked = fitted_world(random_world()), []
    write_arrays(
        tmp_path / "stored",
        {"sentences": to_array(["The n0 v0s the n1."]), "vectors": np.array([[1.0, 0]])},
        encoder="e",
    )
    world.inputs["sentences"] = sentences.SentenceVectors(tmp_path / "stored")
    monkeypatch.setattr(sentences, "encode", lambda texts, _: asked.extend(texts) or [unit(np.array([3.0, 4]))])
    pair = "n0 v0 n1", "n0 v1 n1"
    assert world.score("verbspace-hybrid", *pair, share=0.25) == pytest.approx(
        0.75 * world.score("verbspace", *pair) + 0.25 * 0.6
    )
    assert asked == [sentences.sentence(from_words(pair[1]))]
    assert mixed(np.array([np.nan]), np.array([0.6]), 0.25) == pytest.approx([0.6])
