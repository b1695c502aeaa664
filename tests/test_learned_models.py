"""The fitted models against their literal equations, and on data with a planted solution."""

from itertools import product

import numpy as np
import pyarrow as pa
import pytest

from verbspace.data.phrases import Phrase
from verbspace.data.space import unit_rows
from verbspace.io.tables import write_table
from verbspace.models import contexts
from verbspace.models.baselines import regression
from verbspace.models.tensors import implicit_kernel, implicit_tuples, low_rank
from verbspace.settings.stages import ContextSettings
from worlds import NOUNS, VERBS, World, cos, random_world, unit

KINDS = ["fulladd", "lexfunc", "fulllex"]


def planted_step(kind, random, count):
    first, second = random.integers(3, size=(2, count))
    inputs = regression.Operands(*random.normal(size=(2, count, 4)).astype("f"), first, second)
    chance = np.random.default_rng(0)
    w1, w2 = chance.normal(0, 0.2, (2, 4, 4))
    of_first, of_second = chance.normal(0, 0.5, (2, 3, 4, 4))
    forms = {
        "fulladd": lambda u, x, a, b: w1 @ u + w2 @ x,
        "lexfunc": lambda u, x, a, b: of_first[a] @ x,
        "fulllex": lambda u, x, a, b: np.tanh(w1 @ of_first[a] @ x + w2 @ of_second[b] @ u),
    }
    return inputs, np.array([forms[kind](*row) for row in zip(*inputs, strict=True)], "f")


@pytest.mark.parametrize("kind", KINDS)
def test_a_regression_recovers_planted_matrices(kind):
    random = np.random.default_rng(1)
    (examples, targets), (unseen, expected) = planted_step(kind, random, 300), planted_step(kind, random, 50)
    step = regression.Step(kind, examples)
    predicted = step.predict(unseen, *step.fit(targets, 0.5))
    assert (predicted * unit_rows(expected)).sum(1).min() > 0.98


@pytest.mark.parametrize("kind", KINDS)
def test_a_regression_is_ridge_on_explicit_matrices(kind, monkeypatch):
    monkeypatch.setattr(regression, "ROUNDS", 30)
    w, random = random_world(), np.random.default_rng(0)
    words = VERBS + NOUNS
    phrases = [(v, None, o) for v, o in w.pairs["object"]] + [(v, s, o) for s, v, o in w.triples]
    targets = random.normal(0, 0.2, (len(phrases), 6))
    # The last phrase is one of the rarer triples, which are stored for the low-rank tensor alone.
    w.inputs["contexts"] = {
        "rows": np.array([[words.index(x) if x else -1 for x in row] for row in [*phrases, ("v1", "n0", "n2")]]),
        "targets": np.vstack([targets, np.full(6, 0.9)]),
        "is_common": np.arange(len(phrases) + 1) < len(phrases),
    }

    def ridge(x, y, penalty):
        return np.linalg.solve(np.transpose(x) @ x + penalty * np.eye(len(x[0])), np.transpose(x) @ y)

    def fitted(examples, targets):
        def shared(u, x, a, b):
            return x if kind == "lexfunc" else np.concatenate([u, x])

        def own(u, x, a, b):
            blocks = [x * (a == word) for word in words] + [u * (b == word) * (kind == "fulllex") for word in words]
            return np.concatenate(blocks) * (kind != "fulladd")

        targets = np.arctanh(targets) if kind == "fulllex" else targets
        common = ridge([shared(*e) for e in examples], targets, 2 if kind == "fulladd" else regression.SHARED_PENALTY)
        each = ridge([own(*e) for e in examples], targets - [shared(*e) @ common for e in examples], 2)
        return lambda *e: unit((np.tanh if kind == "fulllex" else np.array)(shared(*e) @ common + own(*e) @ each))

    pairs = len(w.pairs["object"])
    inner = fitted([(w.d[v], w.d[o], v, o) for v, _, o in phrases[:pairs]], targets[:pairs])
    outer = fitted([(w.d[s], inner(w.d[v], w.d[o], v, o), s, v) for v, s, o in phrases[pairs:]], targets[pairs:])
    w.inputs["fitted"] = w.model(kind, penalty=2).fit([])
    composed = w.model(kind, penalty=2).embed([Phrase("n0", "v1", "n2"), Phrase("", "v1", "n2")])
    result = inner(w.d["v1"], w.d["n2"], "v1", "n2")
    np.testing.assert_allclose(composed, [outer(w.d["n0"], result, "n0", "v1"), result], atol=5e-3)


def test_lexfunc_on_paper():
    # Word 0 maps 1 to 3 and word 1 maps 1 to 1. The shared matrix is 2, and penalty 1 halves each difference.
    examples = regression.Operands(np.ones((2, 1), "f"), np.ones((2, 1), "f"), np.array([0, 1]), np.array([0, 0]))
    shared, dual = regression.Step("lexfunc", examples).fit(np.array([[3], [1]], "f"), 1)
    np.testing.assert_allclose(shared.item() + dual.ravel(), [2.5, 1.5], atol=2e-3)


def test_a_low_rank_tensor_is_its_full_tensor_and_its_gradient_is_right():
    random = np.random.default_rng(0)
    factors, (subjects, objects, targets) = random.normal(size=(3, 2, 4)), random.normal(size=(3, 9, 4))
    tensor = sum(np.multiply.outer(np.outer(p, q), r) for p, q, r in zip(*factors, strict=True))
    expected = np.einsum("ijk,ni,nj->nk", tensor, subjects, objects)
    np.testing.assert_allclose(low_rank.apply_tensor(factors, subjects, objects), expected)
    cost, gradient = low_rank.cost(factors, subjects, objects, targets, 0.3)
    assert cost == pytest.approx(((expected - targets) ** 2).sum() / 2 + 0.15 * (factors**2).sum())
    nudge = random.normal(0, 1e-7, factors.shape)
    assert low_rank.cost(factors + nudge, subjects, objects, targets, 0.3)[0] - cost == pytest.approx(
        (gradient * nudge).sum(), rel=1e-4
    )
    assert low_rank.apply_tensor(
        np.array([[[1, 0]], [[0, 2]], [[5, 7]]]), np.array([3, 9]), np.array([9, 1])
    ).tolist() == [30, 42]


def test_a_planted_tensor_is_recovered():
    w, planted = random_world(), np.random.default_rng(0).normal(size=(3, 2, 6))
    seen = [pair for pair in product(range(7, 17), repeat=2) if pair != (7, 8)]
    subjects, objects = (w.vectors.unit[list(side)] for side in zip(*seen, strict=True))
    w.inputs["contexts"] = {
        "rows": np.array([(0, *pair) for pair in seen]),
        "targets": low_rank.apply_tensor(planted, subjects, objects),
    }
    composed = w.model("low-rank-tensor", rank=3, penalty=1e-3, iterations=200).embed(
        [Phrase("n0", "v0", "n1"), Phrase("n0", "v1", "n1")]
    )
    assert cos(composed[0], low_rank.apply_tensor(planted, w.d["n0"], w.d["n1"])) > 0.999 and not composed[1].any()


def test_a_rare_verbs_tensor_has_a_smaller_penalty():
    w = random_world()
    w.inputs["contexts"] = {"rows": np.array([[0, 7, 8]] * 10), "targets": np.eye(6)[[0] * 10]}
    # Ten triples make the penalty 0.1 / 10. At the best fit each factor's norm n has 10 (n^4 - n) + penalty = 0.
    norm = max(np.roots([10, 0, 0, -10, 0.01]).real)
    model = w.model("low-rank-tensor", rank=1, iterations=500, penalty=0.1, penalty_growth=0.5)
    np.testing.assert_allclose(model.embed([Phrase("n0", "v0", "n1")])[0], np.eye(6)[0] * norm**3, atol=5e-4)


def test_a_phrases_context_is_the_other_content_words_of_its_sentences(tmp_path):
    axes = dict(zip(["man", "draw", "sword", "card", "fight", "game"], np.eye(6), strict=True))
    w = World([("man", "draw", "sword"), ("man", "draw", "card")], axes)
    sentences = [["man", "draw", "sword", "fight"], ["man", "draw", "card", "game"]]
    lemmas = [{"sentence": n, "word": word, "class": "noun"} for n, words in enumerate(sentences) for word in words]
    arguments = [
        {
            "sentence": n,
            "position": 2,
            "verb": "draw",
            "noun": words[place],
            "relation": relation,
            "link": "direct",
            "pronoun": False,
        }
        for n, words in enumerate(sentences)
        for place, relation in ((0, "subject"), (2, "object"))
    ]
    for name, rows in (("lemmas", lemmas), ("arguments", arguments)):
        write_table(tmp_path / name, pa.Table.from_pylist(rows))
    chosen = contexts.choose_phrases(w.inputs["triples"], w.vectors, ContextSettings(verbs=10, phrases_per_verb=10))
    found = contexts.context_vectors([(tmp_path / "arguments", tmp_path / "lemmas")], chosen, w.vectors, tmp_path)
    means = np.array([(axes["man"] + axes["fight"]) / 2, (axes["man"] + axes["game"]) / 2, axes["fight"], axes["game"]])
    assert found["rows"].tolist() == [[1, -1, 2], [1, -1, 3], [1, 0, 2], [1, 0, 3]]
    np.testing.assert_allclose(found["targets"], unit_rows(means - means.mean(0)), atol=1e-3)

    settings = ContextSettings(verbs=10, phrases_per_verb=1, triples_per_verb=2)
    chosen = contexts.choose_phrases(w.inputs["triples"], w.vectors, settings)
    found = contexts.context_vectors([(tmp_path / "arguments", tmp_path / "lemmas")], chosen, w.vectors, tmp_path)
    assert found["rows"].tolist() == [[1, -1, 2], [1, 0, 2], [1, 0, 3]]
    assert found["is_common"].tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("true", "corrupt"), [([0, 0, 1, -1, -1], [2, 1, 3, -1, -1]), ([0, 0, 1, 2, 4], [2, 1, 3, 3, 5])]
)
def test_an_implicit_tensor_step_follows_the_gradient_of_the_logistic_loss(true, corrupt):
    random = np.random.default_rng(0)
    nouns, matrices = random.normal(0, 0.7, (6, 3)), random.normal(0, 0.7, (4, 3, 3))

    def loss():
        if true[3] < 0:
            parts = [(nouns[s], matrices[v], nouns[o]) for s, v, o, *_ in (true, corrupt)]
        else:
            parts = [(nouns[s] * (matrices[v] @ nouns[o]), matrices[p], nouns[n]) for s, v, o, p, n in (true, corrupt)]
        (h, m, t), (bad_h, bad_m, bad_t) = parts
        return np.log1p(np.exp([-h @ m @ t, bad_h @ m @ t, h @ bad_m @ t, h @ m @ bad_t])).sum()

    after = nouns.astype("f"), matrices.astype("f")
    if true[3] < 0:
        cost = implicit_kernel.triple_cost(np.array([true], "i"), np.array([corrupt], "i"), *after)
        assert cost == pytest.approx(loss(), rel=1e-5)
    # With a huge AdaGrad history, a step is the gradient times 1e-3.
    implicit_kernel.learn(
        np.array([true], "i"), np.array([corrupt], "i"), *after, np.full(6, 1e6), np.full(4, 1e6), 1.0
    )
    for part, stepped in zip((nouns, matrices), after, strict=True):
        for index in np.ndindex(part.shape):
            before = loss()
            part[index] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx((part[index] - stepped[index]) * 1e3, abs=5e-3)
            part[index] -= 1e-7


def test_corruptions_follow_smoothed_counts_and_are_not_corpus_tuples():
    # Subjects 1 and 2 occur 16 times and once, so they are drawn 8 to 1. Subject 0 would give the triple itself.
    tuples = np.array([[0, 0, 5, -1, -1]] + [[1, 1, 6, -1, -1]] * 16 + [[2, 1, 6, -1, -1]], "i")
    corrupt = implicit_tuples.Corrupter(tuples).corruptions(tuples[[0] * 9000], np.random.default_rng(0))
    assert np.bincount(corrupt[:, 0]) == pytest.approx([0, 8000, 1000], abs=90)
    assert (corrupt[:, 3:] == -1).all()


def test_the_implicit_tensor_finds_planted_verb_classes(tmp_path):
    random = np.random.default_rng(0)
    triples = [
        (f"s{k}{random.integers(4)}", f"v{k}{random.integers(2)}", f"o{k}{random.integers(4)}")
        for k in [0, 1, 2] * 1000
    ]
    w = World(triples, {"unused": [1]})
    adjuncts = [
        {"subject": subject, "verb": v, "object": o, "preposition": "in", "noun": o, "count": n}
        for (s, v, o), n in w.triples.items()
        for subject in (s, "")
    ]
    write_table(tmp_path / "adjuncts", pa.Table.from_pylist(adjuncts))
    w.inputs["adjunct_file"] = tmp_path / "adjuncts"
    w.inputs["fitted"] = w.model("implicit-tensor", dimensions=8).fit([])
    assert (
        w.score("implicit-tensor", "s00 v00 o00", "s00 v01 o00")
        > 0.8
        > w.score("implicit-tensor", "s00 v00 o00", "s00 v10 o00")
    )
