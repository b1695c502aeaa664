"""Each model of the papers against a slow, literal version of its equations, and a case worked on paper."""

from collections import Counter
from math import log, sqrt

import numpy as np
import pyarrow as pa
import pytest

from verbspace.counts.ppmi import ppmi_tables, without_names
from verbspace.data.phrases import Phrase, from_words
from verbspace.models.tsubaki.retrained import Example, retrain
from verbspace.prototypes.spaces import Key, principal_axes
from worlds import World, cos, random_world, unit

PAIRS = [("n0 v0 n1", "n0 v1 n1"), ("n2 v3 n4", "n5 v6 n7"), ("n9 v2 n9", "n8 v2 n3")]


def pmi(counts, verb, noun):
    joint, total = counts[verb, noun], counts.total()
    of_verb, of_noun = (
        sum(n for key, n in counts.items() if key[side] == word) for side, word in enumerate((verb, noun))
    )
    return max(0, log(joint / total / (of_verb / total * of_noun / total))) if joint else 0


def halves(w, s, v, o, all_vectors=False, clip=False):
    def similar(a, b):
        return max(0, cos(w.d[a], w.d[b])) if clip else cos(w.d[a], w.d[b])

    return [
        np.array([(similar(n, v) if all_vectors else pmi(w.pairs[role], v, n)) * similar(n, noun) for n in w.nouns])
        for role, noun in (("subject", s), ("object", o))
    ]


def prototypes(w, relation, word, near=None):
    m = w.settings["m"]
    if relation == "verb":
        counts = {v: n for (v, o), n in w.pairs["object"].items() if o == word}
        return {v: counts[v] for v in sorted(counts, key=lambda v: (-counts[v], v))[:m]}
    counts = {noun: n for (v, noun), n in w.pairs[relation].items() if v == word}
    frequent = sorted(counts, key=lambda noun: (-counts[noun], noun))[: w.settings["candidates"]]
    target = w.d[near or word] if near or w.settings["nearest_to"] == "verb" else sum(w.d[noun] for noun in frequent)
    return {noun: counts[noun] for noun in sorted(frequent, key=lambda noun: (-cos(w.d[noun], target), noun))[:m]}


def projector(w, relation, word, near=None):
    d = w.d if w.settings["unit_vectors"] else w.raw
    _, values, right = np.linalg.svd([d[each] for each in prototypes(w, relation, word, near)], full_matrices=False)
    mass = values if w.settings["energy_of"] == "values" else values**2
    k = next(k for k in range(1, len(mass) + 1) if mass[:k].sum() >= w.settings["energy"] * mass.sum())
    axes = np.diag(values[:k]) @ right[:k] if w.settings["projector"] == "weighted" else right[:k]
    return axes.T @ axes


def cocomp(w, s, v, o, f, per_pair=False):
    d = w.d if w.settings["unit_vectors"] else w.raw
    return f(d[s], f(projector(w, "verb", o) @ d[v], projector(w, "object", v, o if per_pair else None) @ d[o]))


def centroid(w, relation, word):
    return sum(count * w.raw[each] for each, count in prototypes(w, relation, word).items())


def verb_matrix(w, verb):
    return sum(np.outer(w.d[s], w.d[o]) for s, v, o in w.triples if v == verb)


def core_slice(w, verb):
    total, margins = w.triples.total(), Counter()
    for triple, n in w.triples.items():
        margins.update(dict.fromkeys(enumerate(triple), n / total))
    x = np.zeros((len(w.nouns), len(w.nouns)))
    for (s, v, o), n in w.triples.items():
        if v == verb:
            x[w.nouns.index(s), w.nouns.index(o)] = max(
                0, log(n / total / (margins[0, s] * margins[1, v] * margins[2, o]))
            )
    factors = np.array([w.d[noun] for noun in w.nouns])
    return factors.T @ x @ factors


def copies(w, s, v, o):
    return w.d[s] * (verb_matrix(w, v) @ w.d[o]), w.d[o] * (verb_matrix(w, v).T @ w.d[s])


def power(vector, exponent):
    return np.array([abs(x) ** exponent * (1 if x > 0 else -1) for x in vector])


LITERAL = {
    "verb-only": lambda w, s, v, o: w.d[v],
    "add": lambda w, s, v, o: w.d[s] + w.d[v] + w.d[o],
    "multiply": lambda w, s, v, o: w.d[s] * w.d[v] * w.d[o],
    "add-weighted": lambda w, s, v, o: 0.2 * w.d[s] + w.d[v] + 0.7 * w.d[o],
    "multiply-weighted": lambda w, s, v, o: power(w.d[s], 0.2) * w.d[v] * power(w.d[o], 0.7),
    "w2v-sum": lambda w, s, v, o: w.raw[s] + w.raw[v] + w.raw[o],
    "w2v-all": lambda *given: np.concatenate(halves(*given, all_vectors=True)),
    "factorized-concat": lambda *given: np.concatenate(halves(*given)),
    "factorized-coor-mult": lambda *given: np.multiply(*halves(*given)),
    "factorized-mult-score": lambda *given: np.outer(*halves(*given)),
    "cocomp-add": lambda *given: cocomp(*given, np.add),
    "cocomp-multiply": lambda *given: cocomp(*given, np.multiply),
    "cocomp-pair-add": lambda *given: cocomp(*given, np.add, per_pair=True),
    "cocomp-pair-multiply": lambda *given: cocomp(*given, np.multiply, per_pair=True),
    "erk-pado": lambda w, s, v, o: w.d[s] * w.d[v] * centroid(w, "verb", o) * w.d[o] * centroid(w, "object", v),
    "kronecker": lambda w, s, v, o: np.outer(w.d[s], w.d[o]) * np.outer(w.d[v], w.d[v]),
    "relational": lambda w, s, v, o: np.outer(w.d[s], w.d[o]) * verb_matrix(w, v),
    "copy-subject": lambda *given: copies(*given)[0],
    "copy-object": lambda *given: copies(*given)[1],
    "frobenius-add": lambda *given: np.add(*copies(*given)),
    "frobenius-multiply": lambda *given: np.multiply(*copies(*given)),
    "frobenius-outer": lambda *given: np.outer(*copies(*given)),
    "van-de-cruys": lambda w, s, v, o: np.outer(w.d[s], w.d[o]) * core_slice(w, v),
}


def check(world, name, literal, **options):
    expected = [cos(literal(world, *left.split()), literal(world, *right.split())) for left, right in PAIRS]
    left, right = ([from_words(pair[side]) for pair in PAIRS] for side in (0, 1))
    np.testing.assert_allclose(world.model(name, **options).similarity(left, right), expected, atol=1e-5)


@pytest.mark.parametrize("name", LITERAL)
def test_a_model_is_its_equations(name):
    weights = {"subject_weight": 0.2, "object_weight": 0.7} if "weighted" in name else {}
    check(random_world(2), name, LITERAL[name], **weights)


@pytest.mark.parametrize("name", LITERAL)
def test_an_unknown_word_gives_no_score(name):
    world = random_world()
    assert np.isnan(world.score(name, "n0 unseen n1", "n0 v1 n1"))
    assert np.isnan(world.score(name, "unseen v0 n1", "n0 v1 n1")) == (name != "verb-only")


@pytest.mark.parametrize(
    "choice",
    [
        {"nearest_to": "verb"},
        {"energy_of": "squares"},
        {"projector": "orthogonal"},
        {"unit_vectors": True},
        {"energy": 0.5},
    ],
)
def test_each_reading_of_the_projection(choice):
    check(random_world(**choice), "cocomp-add", LITERAL["cocomp-add"])
    assert random_world(**choice).score("cocomp-add", *PAIRS[1]) != random_world().score("cocomp-add", *PAIRS[1])


def test_table_5s_variants_and_clipped_cosines():
    def projected_subject_and_verb(w, s, v, o):
        return projector(w, "subject", v) @ w.raw[s] + projector(w, "verb", o) @ w.raw[v]

    check(random_world(), "cocomp-add", projected_subject_and_verb, subject="projected", object="absent")
    check(
        random_world(),
        "factorized-concat",
        lambda *given: np.concatenate(halves(*given, clip=True)),
        negative_cosines="clip",
    )


def test_two_word_phrases_and_adjectives():
    w = random_world()
    assert w.score("multiply", "v0 n1", "n2 v1 -") == pytest.approx(
        cos(w.d["v0"] * w.d["n1"], w.d["n2"] * w.d["v1"]), abs=1e-6
    )
    expected = cos(halves(w, "n0", "v0", "n1")[1], halves(w, "n0", "v1", "n2")[1])
    for name in ("factorized-concat", "factorized-coor-mult", "factorized-mult-score"):
        assert w.score(name, "v0 n1", "v1 n2") == pytest.approx(expected, abs=1e-6)
    composed = w.model("add").embed([Phrase("n0", "v0", "n1", "n5", "unseen")])
    np.testing.assert_allclose(composed[0], unit(w.d["n0"] + w.d["n5"]) + w.d["v0"] + w.d["n1"], atol=1e-6)


# On paper: x and y are the axes, z lies between them. p takes x twice and y once; q takes y once.
PAPER = World(
    [("x", "p", "x"), ("x", "p", "x"), ("y", "p", "y"), ("y", "q", "y")],
    {"x": [1, 0], "y": [0, 1], "z": [1, 1], "p": [1, 0], "q": [3, 4]},
    energy=1,
    unit_vectors=True,
)


@pytest.mark.parametrize(
    ("name", "left", "right", "expected"),
    [
        ("verb-only", "x p y", "x q y", 0.6),
        ("add", "x p y", "y q y", (2 * 0.6 + 1 * 2.8) / sqrt(5 * 8.2)),
        ("w2v-sum", "x p y", "y q y", (2 * 3 + 1 * 6) / sqrt(5 * 45)),
        ("multiply", "z p z", "z q z", 0.6),
        # PPMI is (log 4/3, 0) for p and (0, log 2) for q, in both roles.
        ("factorized-concat", "z p x", "x p x", (0.5**0.5 + 1) / sqrt(1.5 * 2)),
        ("factorized-coor-mult", "z p z", "z q z", 0),
        ("factorized-mult-score", "z p x", "x p z", 1),
        # sv and vo are (1, 0) * (1, 0) and (1, 0) * (0, 1) against (.6, 0) and (0, .8).
        ("w2v-all", "x p y", "x q y", 0.6),
        # VerbOf(y) = {p, q} gives P = pp' + qq', so P p = (1.36, .48) and P q = (1.2, .8). y stays (0, 1).
        ("cocomp-add", "x p y", "x q y", (2.36 * 2.2 + 1.48 * 1.8) / sqrt((2.36**2 + 1.48**2) * (2.2**2 + 1.8**2))),
        # z has no prototypes, so each verb stays as it is. p lies on x's axis, and q's one object on y's.
        ("erk-pado", "z q z", "z p z", 0),
        ("kronecker", "z p z", "z q z", 0.36),
        # Over distinct triples, the verb matrices are diag(1, 1) and diag(0, 1).
        ("relational", "z p z", "z q z", 1 / sqrt(2)),
        ("copy-subject", "z p z", "y p z", 1 / sqrt(2)),
        ("copy-object", "z p z", "z p x", 1 / sqrt(2)),
        ("frobenius-add", "z p z", "z q z", 1 / sqrt(2)),
        ("frobenius-multiply", "z p q", "z q q", 16 / sqrt(9**2 + 16**2)),
        ("frobenius-outer", "z p z", "z q z", 1 / 2),
        # Three-way PMI makes p's matrix diag(log 8/3, log 4/3).
        ("van-de-cruys", "z p z", "z q z", log(4 / 3) / sqrt(log(8 / 3) ** 2 + log(4 / 3) ** 2)),
    ],
)
def test_on_paper(name, left, right, expected):
    assert PAPER.score(name, left, right) == pytest.approx(expected, abs=1e-6)


def test_the_other_readings_on_paper():
    # By count, p's matrix is diag(2, 1).
    assert PAPER.score("relational", "z p z", "z q z", weighting="count") == pytest.approx(1 / sqrt(5))
    # The centroid of VerbOf(y) is along (2, 1), so p gives (1, 0) and q gives (3, 2) / sqrt 13.
    added = cos([2, 1], [1 + 3 / sqrt(13), 1 + 2 / sqrt(13)])
    assert PAPER.score("erk-pado", "x p y", "x q y", operation="add") == pytest.approx(added)


def test_a_bare_landmark_of_a_matrix_model_is_its_matrix():
    w = random_world()
    model = w.model("van-de-cruys")
    model.landmark = "bare"
    (score,) = model.similarity([from_words("n0 v0 n1")], [from_words("n0 v1 n1")])
    assert score == pytest.approx(cos(LITERAL["van-de-cruys"](w, "n0", "v0", "n1"), core_slice(w, "v1")), abs=1e-5)


def test_the_sparse_reading_of_w2v_all_keeps_the_zeros_of_the_ppmi():
    def literal(*given):
        return np.concatenate(halves(*given, all_vectors=True)) * (np.concatenate(halves(*given)) != 0)

    check(random_world(), "w2v-all", literal, association="sparse-cosine")


def test_a_noun_that_is_mostly_a_name_is_left_out():
    word_counts = pa.table({"word": list("xxyy"), "class": ["name", "noun"] * 2, "count": [3, 2, 3, 3]})
    kept = without_names(PAPER.counts, word_counts)
    assert (kept.nouns.words, kept["object"].toarray().tolist()) == (["y"], [[1], [1]])


def test_a_word_with_no_prototypes_stays_unprojected():
    assert PAPER.inputs["prototypes"].project([Key("verb", "z")], np.array([[0.6, 0.8]])).tolist() == [[0.6, 0.8]]


def test_energy_counts_values_or_squares():
    stack = np.diag([3.0, -1.0])[None]
    assert principal_axes(stack, 0.8, "values", "weighted")[0].tolist() == [[3, 0], [0, 1]]
    assert principal_axes(stack, 0.8, "squares", "weighted")[0].tolist() == [[3, 0]]


@pytest.mark.parametrize(
    ("min_count", "verb_probability", "margins", "expected"),
    [
        (1, "pairs", "after_cut", (2 / 4) / (3 / 4 * 2 / 4)),
        (1, "tokens", "after_cut", (2 / 4) / (3 / 10 * 2 / 4)),
        (2, "pairs", "before_cut", (2 / 4) / (3 / 4 * 2 / 4)),
    ],
)
def test_ppmi_on_paper(min_count, verb_probability, margins, expected):
    tables = ppmi_tables(PAPER.counts, {"p": 3, "q": 7}, min_count, verb_probability, margins)
    assert tables["object"][0, 0] == pytest.approx(log(expected))


def test_the_cut_changes_the_margins_only_if_they_come_after_it():
    before, after = (
        ppmi_tables(PAPER.counts, {"p": 3, "q": 1}, 2, "pairs", margins) for margins in ("before_cut", "after_cut")
    )
    assert before.verbs.words == after.verbs.words == ["p"]
    assert (before["object"].nnz, after["object"].nnz) == (1, 0)


@pytest.mark.parametrize("projects", [False, True])
def test_retraining_is_section_4(projects):
    w, random = random_world(unit_vectors=True), np.random.default_rng(1)
    examples = [
        Example(f"v{a}", f"n{random.integers(10)}", f"v{b}") for a, b in (random.permutation(7)[:2] for _ in range(300))
    ]
    start = random.normal(0, 0.5, 6)
    verbs, s, steps = {verb: w.d[verb].copy() for verb in w.verbs}, start.copy(), 0
    for v, o, corrupt in examples:
        p_obj, p_verb, p_corrupt = (
            projector(w, *key) if projects else np.eye(6) for key in [("verb", o), ("object", v), ("object", corrupt)]
        )
        y = p_verb @ w.d[o]
        z, z_corrupt = p_obj @ verbs[v] + y, p_obj @ verbs[corrupt] + p_corrupt @ w.d[o]
        if 1 - s @ z + s @ z_corrupt > 0:
            s, z_new, steps = s + 0.01 * (z - z_corrupt), z + 0.01 * s, steps + 1
            gradient = p_obj.T @ (p_obj @ verbs[v] - (z_new - y)) + 1e-4 * verbs[v]
            verbs[v] = verbs[v] - 0.01 * gradient if projects else z_new - w.d[o]
    ours = {verb: w.d[verb].copy() for verb in w.verbs}
    keys = [Key("verb", noun) for noun in w.nouns] + [Key("object", verb) for verb in w.verbs]
    retrain(examples, ours, w.d, start, w.inputs["prototypes"].spaces(keys if projects else []), 0.01, 1e-4)
    assert 0 < steps < 300
    np.testing.assert_allclose([start, *ours.values()], [s, *verbs.values()], atol=1e-6)


def test_retraining_on_paper_with_a_step_that_has_to_be_bounded():
    def stepped(spaces, rate=0.5):
        verbs = {"v": np.array([0.0, 1]), "w": np.array([0.0, 0])}
        retrain([Example("v", "o", "w")], verbs, {"o": np.zeros(2)}, np.array([1.0, 0]), spaces, rate, 0)
        return verbs["v"].tolist()

    assert stepped({}) == [0.5, 1]
    # P = diag(100, 0). The step is cut to 1 / 100^2, and P v then lands exactly on its target, 0.5.
    assert stepped({Key("verb", "o"): np.array([[10.0, 0]])}) == pytest.approx([0.005, 1])
    with pytest.raises(FloatingPointError), np.errstate(all="ignore"):
        stepped({}, rate=np.inf)


@pytest.mark.parametrize(
    ("name", "before"), [("c-nlm", "add-bare"), ("coc-nlm", "cocomp-add"), ("coc-nlm-pair", "cocomp-pair-add")]
)
def test_only_listed_verbs_are_retrained(name, before):
    w = random_world(unit_vectors=name != "c-nlm")
    w.inputs["fitted"] = w.model(name).fit([Phrase(verb="v0")])
    assert w.score(name, "n0 v0 n1", "n0 v1 n1") != pytest.approx(w.score(before, "n0 v0 n1", "n0 v1 n1"), abs=1e-5)
    assert w.score(name, "n0 v2 n1", "n0 v1 n1") == pytest.approx(w.score(before, "n0 v2 n1", "n0 v1 n1"))
    assert "v2" in w.model(name).remarks([Phrase(verb="v2")])[0] and not w.model(name).remarks([Phrase(verb="v0")])
