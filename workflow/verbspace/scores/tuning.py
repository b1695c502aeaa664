"""The search for the `verbspace` settings, and its ablation, on tuning data alone.

The objective is the mean of five scores, each scaled so that chance is about 0. Three are on the tuning verbs
of semcor: accuracy, pooled AUC, and AUC among the contexts of one verb and landmark, where a model that
ignores context gets 0.5. Then MAP on relpron-dev, and Spearman's rho on phrases put together from SimLex-999.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from scipy.stats import rankdata

from verbspace.counts.matrices import VerbNounTables
from verbspace.errors import InputError
from verbspace.models.hybrid import mixed
from verbspace.models.resources import Resources
from verbspace.models.selection import Evidence, Selection, Weights
from verbspace.models.selection_fitting import centred, noun_tables
from verbspace.phrases import Phrase
from verbspace.queries.folder import RunFolder
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.evaluate import benchmark_phrases, pair_scores
from verbspace.scores.metrics import filled, metrics
from verbspace.scores.semcor import RESERVED
from verbspace.scores.simlex import simlex
from verbspace.spreadsheets import tsv
from verbspace.storage import write_text
from verbspace.vectors.space import WordVectors

type Settings = dict[str, Any]
type Scores = dict[str, float]

# The search starts from the first value of each, which is the plainest, and changes one at a time.
STRUCTURE: dict[str, list[Any]] = {
    "vectors": ["ppmi-svd", "skipgram"],
    "sharpness": [1, 2, 3],
    "verb_weight": [1, 0.5],
}
WEIGHTS: dict[str, list[float]] = {
    "fit": [0, 0.05, 0.1, 0.15, 0.2],
    "words": [1, 0.5, 2, 3, 4, 6],
    "tensor": [0, 0.5, 1, 1.5, 2, 3],
    "subject": [1, 0, 0.5],
}
SHARES = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8]
OTHER_LEVERS = ("cocomp-pair-add", "verb-only")

# A change has to gain this much, so that noise does not keep a part.
MIN_GAIN = 0.002
SIMLEX_NOUNS, SIMLEX_VERBS = slice(111, 777), slice(777, 999)


def simlex_phrases(counts: VerbNounTables, per_verb_pair: int = 8) -> Benchmark:
    """Pairs of corpus-attested phrases that differ in every word, rated by the mean of three SimLex ratings."""
    words = [(pair.left.object, pair.right.object, pair.ratings[0]) for pair in simlex().pairs]
    nouns = words[SIMLEX_NOUNS] + [(b, a, rating) for a, b, rating in words[SIMLEX_NOUNS]]
    columns = [counts.nouns.rows(side) for side in list(zip(*nouns, strict=True))[:2]]
    random, pairs = np.random.default_rng(0), list[Pair]()
    for first, second, rating in (each for each in words[SIMLEX_VERBS] if RESERVED.isdisjoint(each[:2])):
        options = []
        for role in ("subject", "object"):
            seen = counts.of_verbs(role, [first, second]).toarray()
            options.append(
                np.flatnonzero(
                    np.all([(seen[side, columns[side]] > 1) & (columns[side] >= 0) for side in (0, 1)], axis=0)
                )
            )
        drawn = (random.permutation(places)[:per_verb_pair] for places in options)
        for s, o in ((nouns[a], nouns[b]) for a, b in zip(*drawn, strict=False)):
            pairs.append(
                Pair(
                    len(pairs),
                    first,
                    Phrase(s[0], first, o[0]),
                    Phrase(s[1], second, o[1]),
                    [(s[2] + rating + o[2]) / 3],
                )
            )
    return Benchmark("simlex-phrases", "rating", pairs)


def _auc(scores: np.ndarray) -> float:
    """How often a synonym, at an even place, is above a foil, at an odd one."""
    return float(rankdata(scores)[::2].mean() - (len(scores) / 2 + 1) / 2) / (len(scores) / 2)


class Objective:
    def __init__(self, benchmarks: Sequence[Benchmark]) -> None:
        self.benchmarks = benchmarks
        verbs = np.unique([f"{pair.left.verb} {pair.right.verb}" for pair in benchmarks[0].pairs], return_inverse=True)[
            1
        ]
        self.synonyms, self.foils = np.nonzero(verbs[::2, None] == verbs[1::2])
        # A verb and landmark with many contexts would otherwise count as their square.
        self.weights = np.bincount(verbs[::2][self.synonyms])[verbs[::2][self.synonyms]] ** -0.5

    def __call__(self, scores: Sequence[np.ndarray]) -> Scores:
        accuracy, precision, rho = (
            next(iter(metrics(*each).values())).value() for each in zip(self.benchmarks, scores, strict=True)
        )
        semcor = filled(scores[0])
        in_context = (
            1 + np.average(np.sign(semcor[::2][self.synonyms] - semcor[1::2][self.foils]), weights=self.weights)
        ) / 2
        chance_half = {"semcor_accuracy": accuracy, "semcor_auc": _auc(semcor), "semcor_context_auc": float(in_context)}
        total = sum(2 * value - 1 for value in chance_half.values()) + precision + rho
        return {"objective": total / 5, **chance_half, "relpron_map": precision, "simlex_phrases_rho": rho}


def climb(grid: Mapping[str, Sequence[Any]], measure: Callable[[Settings], float], rounds: int) -> Settings:
    best = {name: values[0] for name, values in grid.items()}
    for name in [*grid] * rounds:
        challenger = max((best | {name: value} for value in grid[name]), key=measure)
        if measure(challenger) > measure(best) + MIN_GAIN:
            best = challenger
    return best


class Search:
    def __init__(self, run: RunFolder) -> None:
        self.run, self.counts = run, VerbNounTables.read(run.file("logical"))
        self.benchmarks = [
            Benchmark.read(run.folder / f"benchmarks/{name}.parquet") for name in ("semcor-tuning", "relpron-dev")
        ]
        self.benchmarks.append(simlex_phrases(self.counts))
        for benchmark in self.benchmarks:
            if not benchmark.pairs:
                raise InputError(
                    f"Tuning needs {benchmark.name}, which is not available or has no items in this corpus"
                )
        self.objective = Objective(self.benchmarks)
        self.fixed = run.config["models"]["verbspace"]["options"]
        self.tried: dict[tuple[Any, ...], Settings] = {}

    def evidence(self, settings: Settings) -> list[Evidence]:
        options, resources = self.fixed | settings, Resources({"tensor": self.run.file("tensor")})
        vectors = centred(WordVectors.read(self.run.file("vectors", options.pop("vectors"))))
        resources.fitted = noun_tables(self.counts, vectors, options["inventory"])
        model, found = Selection(resources, **options), []
        for benchmark in self.benchmarks:
            left, right = benchmark_phrases(benchmark.pairs, self.run.lexicon, model.in_word_space)
            batches = [
                model.evidence(left[i : i + model.batch], right[i : i + model.batch])
                for i in range(0, len(left), model.batch)
            ]
            found.append(Evidence(*map(np.concatenate, zip(*batches, strict=True))))
        return found

    def weigh(self, evidence: Sequence[Evidence], grid: Mapping[str, Sequence[float]]) -> Settings:
        @cache
        def scored(weights: Weights) -> Scores:
            return self.objective([each.score(weights) for each in evidence])

        weights = climb(grid, lambda weights: scored(Weights(**weights))["objective"], rounds=2)
        return weights | scored(Weights(**weights))

    def attempt(self, structure: Settings) -> Settings:
        """A structure with its best weights and their scores."""
        if (key := tuple(structure.values())) not in self.tried:
            self.tried[key] = structure | self.weigh(self.evidence(structure), WEIGHTS)
            print(self.tried[key], flush=True)
        return self.tried[key]

    def mixing(self, model: str, own: Sequence[np.ndarray]) -> Settings:
        """The best share of another model's score, mixed in."""
        system = self.run.system(model)
        entry = self.run.config["models"][model]
        other = [filled(pair_scores(self.run.model(system), entry, benchmark.pairs)) for benchmark in self.benchmarks]
        self.run.forget(system)
        scores = {
            share: self.objective([mixed(a, b, share) for a, b in zip(own, other, strict=True)]) for share in SHARES
        }
        best = climb({"share": SHARES}, lambda choice: scores[choice["share"]]["objective"], rounds=1)
        return best | scores[best["share"]]

    def ablation(self, structure: Settings) -> Iterator[Settings]:
        """Each part taken out, with the other weights chosen again; then each further lever put in."""
        best, evidence = self.attempt(structure), self.evidence(structure)
        yield {"change": "none"} | best
        for name, (plainest, *_) in STRUCTURE.items():
            if structure[name] != plainest:
                yield {"change": f"{name} = {plainest}"} | self.attempt(structure | {name: plainest})
        for name in (name for name in WEIGHTS if best[name]):
            # Not quite 0, since a bare RELPRON term has no evidence but `words`.
            yield {"change": f"{name} = 0"} | self.weigh(evidence, WEIGHTS | {name: [1e-9]})
        weights, models = Weights(**{name: best[name] for name in WEIGHTS}), dict(self.run.systems)
        for model in (model for model in (*OTHER_LEVERS, "sentence-encoder") if model in models):
            yield {"change": f"mix in {model}"} | self.mixing(model, [each.score(weights) for each in evidence])


def run(config: Path, search: Path, ablation: Path, chosen: Path) -> None:
    searcher = Search(RunFolder(config.parent))
    structure = climb(STRUCTURE, lambda structure: searcher.attempt(structure)["objective"], rounds=1)
    rows = list(searcher.ablation(structure))
    write_text(search, tsv(list(rows[0])[1:], searcher.tried.values()))
    write_text(ablation, tsv(["change", *list(rows[0])[-6:], *WEIGHTS, "share"], rows))
    options = {name: rows[0][name] for name in (*STRUCTURE, *WEIGHTS)}
    models = {"verbspace": {"vectors": [options.pop("vectors")], "options": options}}
    if rows[-1]["change"] == "mix in sentence-encoder":
        models["verbspace-hybrid"] = {
            "vectors": [structure["vectors"]],
            "options": options | {"share": rows[-1]["share"]},
        }
    write_text(chosen, yaml.safe_dump({"models": models}, sort_keys=False))
