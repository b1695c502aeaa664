"""The pairwise logistic fit, and the rule that uses it."""

import csv
from itertools import combinations, product

import numpy as np
import pytest
import yaml
from sklearn.linear_model import LogisticRegression

import toy
import verbspace
from helpers import snakemake, write
from verbspace.data.phrases import Phrase
from verbspace.experiments import derived_sets, pairwise
from verbspace.experiments.derived_sets import composed_pairs, swapped_clauses
from verbspace.experiments.tuning import tune_verbspace
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.splits import TUNING_SETS
from verbspace.vectors.simlex import WordPair


def rated(ratings, verbs):
    pairs = [
        Pair(item, verb, Phrase(verb=verb), Phrase(), [rating])
        for item, (rating, verb) in enumerate(zip(ratings, verbs, strict=True))
    ]
    return Benchmark("rated", "rating", pairs)


def test_the_fit_is_logistic_regression_on_differences_and_no_weight_is_negative():
    random = np.random.default_rng(0)
    evidence = dict(zip(("strong", "weak", "harmful"), random.normal(size=(3, 300)), strict=True))
    ratings = 2 * evidence["strong"] + evidence["weak"] - evidence["harmful"] + random.normal(size=300)
    tuning_set = pairwise.TuningSet(rated(ratings, map(str, range(300))), evidence, share=1)
    weights = pairwise.fit_weights([tuning_set], list(evidence)).weights

    gaps, counts = tuning_set.gaps(["strong", "weak"], np.ones(300, bool))
    peer = LogisticRegression(C=np.inf, fit_intercept=False)
    peer.fit(np.vstack([gaps, -gaps]), np.repeat([1, 0], len(gaps)), np.tile(counts, 2) * len(gaps))
    assert [weights["strong"], weights["weak"]] == pytest.approx(peer.coef_[0], rel=0.05)
    assert weights["harmful"] == 0


def test_a_part_that_suits_just_one_verb_gains_nothing_in_cross_validation():
    ratings = np.tile(np.arange(20.0), 10)
    verbs = np.repeat(list("abcdefghij"), 20)
    evidence = {verb: ratings * (verbs == verb) for verb in "abcdefghij"}
    tuning_set = pairwise.TuningSet(rated(ratings, verbs), evidence, share=1)
    assert min(pairwise.fit_weights([tuning_set], list(evidence)).weights.values()) > 0.1
    # Fitted without its verb, a part has nothing to go on.
    assert pairwise.cross_validate([tuning_set], list(evidence))["loss"] == pytest.approx(np.log(2), abs=0.02)


def test_the_three_kinds_of_comparison_on_paper():
    # Each landmark is the synonym in one context, and the foil in the other.
    rows = [(0, "a", 1), (0, "b", 0), (1, "b", 1), (1, "a", 0)]
    pairs = [Pair(item, "v", Phrase(verb="v"), Phrase(verb=landmark), [rating]) for item, landmark, rating in rows]
    in_items, across, in_contexts = pairwise.comparisons(Benchmark("s", "contrast", pairs))
    assert (in_items.better.tolist(), in_items.worse.tolist()) == ([0, 2], [1, 3])
    assert (across.better.tolist(), sorted(across.worse)) == ([0, 2], [1, 3])
    assert (in_contexts.better.tolist(), in_contexts.worse.tolist()) == ([0, 2], [3, 1])


def toy_tuning_sets():
    """Whatever keeps to one topic is rated higher."""
    topics = list(toy.TOPICS.values())
    clauses = [(number, Phrase(*words)) for number, topic in enumerate(topics) for words in zip(*topic, strict=False)]
    contrasts = []
    for item, ((own, phrase), step) in enumerate(product(clauses, (1, 2))):
        for topic, rating in ((own, 1), ((own + step) % 3, 0)):
            other = next(verb for verb in topics[topic][1] if verb != phrase.verb)
            contrasts.append(Pair(item, phrase.verb, phrase, phrase._replace(verb=other), [rating]))
    ratings = [Pair(0, a.verb, a, b, [first == second]) for (first, a), (second, b) in combinations(clauses, 2)]
    ratings = [pair._replace(item=item, ratings=[float(*pair.ratings)]) for item, pair in enumerate(ratings)]
    sets = {"semcor-tuning": ("contrast", contrasts), "coinco-dev": ("substitution", contrasts)}
    sets |= {
        "semcor-wide": ("contrast", contrasts),
        "stsb-svo-tuning": ("rating", ratings),
        "simverb": ("rating", ratings),
    }
    terms = [
        pair._replace(group=pair.right.object, right=pair.left._replace(object=pair.right.object), term="object")
        for pair in ratings
    ]
    sets["relpron-dev"] = (
        "ranking",
        [pair for pair in terms if any(other.ratings[0] for other in terms if other.group == pair.group)],
    )
    for role in ("subject", "object"):
        singles = [Phrase(verb=pair.left.verb, **{role: getattr(pair.right, role)}) for pair in ratings]
        pairs = [pair._replace(left=single, right=Phrase()) for pair, single in zip(ratings, singles, strict=True)]
        sets[f"sp10k-{role}s-tuning"] = "rating", pairs, True
    return [Benchmark(name, *fields) for name, fields in sets.items()]


def test_a_swapped_clause_differs_from_its_real_one_in_one_noun():
    pairs = swapped_clauses("swapped", toy_tuning_sets()[:1]).pairs
    for real, foil in zip(pairs[::2], pairs[1::2], strict=True):
        assert real.left.verb == foil.left.verb and len(set(real.left[:3]) - set(foil.left[:3])) == 1
    assert len(pairs) > 40


def test_a_composed_pair_has_attested_nouns_and_the_mean_of_three_ratings(finished, monkeypatch):
    nouns = [WordPair("chef", "baker", 8), WordPair("soup", "book", 1), WordPair("zebra", "horse", 9)]
    monkeypatch.setattr(derived_sets, "simlex_pairs", lambda: nouns)
    monkeypatch.setattr(derived_sets, "NOUN_ROWS", slice(None))
    monkeypatch.setattr(derived_sets, "SHARED_WORDS", 0)
    verbs = [("publish", "cook"), ("publish", "own")]
    simverb = [Pair(0, first, Phrase(verb=first), Phrase(verb=second), [4]) for first, second in verbs]
    files = verbspace.load(finished).files
    model = files.model(files.system("verbspace"))
    (pair,) = composed_pairs("composed", Benchmark("simverb", "rating", simverb), model).pairs
    # In the toy corpus, things are sometimes subjects.
    assert (str(pair.left), str(pair.right), pair.ratings) == ("book publish book", "soup cook soup", [2])
    monkeypatch.setattr(derived_sets, "SHARED_WORDS", 1)
    (pair,) = composed_pairs("composed", Benchmark("simverb", "rating", simverb), model).pairs
    assert pair.left == pair.right and pair.ratings == [10]


def test_tuning_writes_an_overlay_that_a_run_takes(tmp_path, monkeypatch):
    write(tmp_path / "corpus/a.conllu", toy.trees())
    config = toy.settings(tmp_path, models=["verbspace"])
    snakemake(tmp_path, config)
    planned = snakemake(tmp_path, config | {"tuning": True}, "--dry-run").stdout
    assert "tune_verbspace" in planned

    monkeypatch.chdir(tmp_path / "out")
    monkeypatch.setattr(pairwise, "POOLED", 200)
    for benchmark in toy_tuning_sets():
        benchmark.write(tmp_path / f"{benchmark.name}.parquet")
    files = [tmp_path / f"{name}.parquet" for name in TUNING_SETS]
    inputs = [path.relative_to(tmp_path / "out") for path in (tmp_path / "out").glob("*/*.npz")]
    tune_verbspace(tmp_path / "out/config.json", files, inputs, tmp_path / "ablation.tsv", tmp_path / "chosen.yaml")

    chosen = yaml.safe_load((tmp_path / "chosen.yaml").read_text())["models"]["verbspace"]["options"]
    ablation = list(csv.DictReader((tmp_path / "ablation.tsv").read_text().splitlines(), delimiter="\t"))
    left_out = {row["without"] for row in ablation if row["score"] == "similarity"}
    assert left_out == {"", *chosen} - {"paraphrase", "plausibility"}
    assert float(ablation[0]["loss"]) < np.log(2) / 2 and float(ablation[0]["semcor-tuning"]) > 0.9

    snakemake(tmp_path, config, more=[tmp_path / "chosen.yaml"])
    run = verbspace.load(tmp_path / "out")
    assert run.files.settings.models["verbspace"].options == chosen | {"negation": 1}
    assert run.similarity("chef cook soup", "chef serve soup") > run.similarity("chef cook soup", "chef own soup")
