"""The tables of both papers, measured on this run's corpus."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np

from verbspace.corpus.shards import planned_words
from verbspace.data.phrases import SLOTS
from verbspace.experiments.claims import CLAIMS, claim_rows
from verbspace.experiments.overview import comparisons
from verbspace.experiments.published import NOT_AVAILABLE, published
from verbspace.experiments.scored_run import ScoredRun
from verbspace.experiments.sweeps import SweepScore
from verbspace.models.tsubaki.cocomposition import Treatment
from verbspace.scores.metrics import HEADLINE_METRICS, metrics
from verbspace.scores.results import WORD_MODEL, Score, score_rows
from verbspace.scores.significance import rater_ceiling
from verbspace.settings.root import System

type Row = dict[str, Any]

TSUBAKI_VECTORS = ("sds", "nlm", "skipgram")
TSUBAKI_TABLE_3 = (
    "add-bare", "w2v-sum", "multiply-bare", "multiply", "kronecker", "erk-pado", "erk-pado-composed",
    "cocomp-add", "cocomp-add-composed", "cocomp-pair-add-bare", "cocomp-pair-add",
    "cocomp-multiply", "cocomp-multiply-composed", "cocomp-pair-multiply-bare", "cocomp-pair-multiply",
    "van-de-cruys", "van-de-cruys-composed",
)  # fmt: skip
TSUBAKI_TABLE_4 = (
    "add-bare", "c-nlm", "cocomp-add", "coc-nlm", "cocomp-pair-add-bare", "coc-nlm-pair-bare",
    "w2v-sum", "c-nlm-composed", "cocomp-add-composed", "coc-nlm-composed", "cocomp-pair-add", "coc-nlm-pair",
)  # fmt: skip
EDELSTEIN_VECTORS = ("skipgram", "skipgram-centred", "googlenews-sample")
EDELSTEIN_BENCHMARKS = ("gs2011", "ks2014")
EDELSTEIN_TABLE_1 = ("w2v-sum", "w2v-all", "factorized-concat", "factorized-coor-mult", "factorized-mult-score")
OTHER_SYSTEMS = (
    "add-weighted", "multiply-weighted", "kronecker", "relational", "copy-subject", "copy-object", "frobenius-add",
    "frobenius-multiply", "frobenius-outer", "van-de-cruys", "low-rank-tensor", "fulladd", "lexfunc", "fulllex",
    "implicit-tensor",
)  # fmt: skip
OTHER_VECTORS = ("ppmi-counts", "ppmi-svd", "googlenews-sample", "nmf", "none")
W2V_ALL_READINGS = {
    "association": ("cosine", "sparse-cosine"),
    "combine": ("concat", "coor-mult", "mult-score"),
    "negative_cosines": ("keep", "clip"),
}


class PaperTable(NamedTuple):
    name: str
    title: str
    rows: list[Row]


class Papers:
    def __init__(self, run: ScoredRun, scores: Sequence[Score], sweep_scores: Sequence[SweepScore], plan: Path) -> None:
        self.run = run
        self.scores = scores
        self.sweep_scores = sweep_scores
        self.plan = plan
        self.corpus_words = planned_words(plan, run.settings.corpus_fraction)
        self.comparisons = list(comparisons(scores))
        self.gs2011 = run.benchmarks.get("gs2011")

    def tables(self) -> list[PaperTable]:
        edelstein = self.beside_published(EDELSTEIN_TABLE_1, EDELSTEIN_VECTORS, EDELSTEIN_BENCHMARKS)
        table_3 = self.beside_published(TSUBAKI_TABLE_3, [*TSUBAKI_VECTORS, "nmf"], ["gs2011"], "rho_individual")
        table_4 = self.beside_published(TSUBAKI_TABLE_4, ["nlm", "skipgram"], ["gs2011"], "rho_individual")
        others = self.beside_published(OTHER_SYSTEMS, OTHER_VECTORS, ["gs2011", "ks2014", "semcor"])
        return [
            PaperTable("overview", "The picture's figures", list(self.overview())),
            PaperTable("claims", "Claims", self.claims),
            PaperTable("edelstein-table1", "Edelstein and Reichart, Table 1", list(edelstein)),
            PaperTable("w2v-all", "Each reading of w2v-all, averaged", list(self.w2v_all())),
            PaperTable("tsubaki-table3", "Tsubaki et al., Table 3", list(table_3)),
            PaperTable("tsubaki-table4", "Tsubaki et al., Table 4", list(table_4)),
            PaperTable("other-systems", "The other systems", list(others)),
            PaperTable("learning-curve", "Scores by the size of the corpus", self.learning_curve),
            PaperTable("seeds", "The spread over seeds", list(self.seeds())),
            PaperTable("ceilings", "The raters' ceiling", list(self.ceilings())),
            PaperTable("per-verb", "gs2011 by verb, averaged", list(self.per_verb())),
            PaperTable("tsubaki-table5", "Tsubaki et al., Table 5", list(self.table_5())),
            PaperTable("tsubaki-table1", "Tsubaki et al., Table 1", list(self.table_1())),
        ]

    def overview(self) -> Iterator[Row]:
        for row in self.comparisons:
            yield row.score._asdict() | {"published": str(row.published), "gap": row.gap}

    @cached_property
    def claims(self) -> list[Row]:
        return list(claim_rows(self.run, self._simlex("nlm")))

    @cached_property
    def by_corpus_size(self) -> list[tuple[float, Score]]:
        """Millions of words, from the fewest, with a score in its paper's metric if it has one."""
        in_overview = {row.score.system for row in self.comparisons}
        compared = {(row.score.system, row.score.benchmark, row.score.metric) for row in self.comparisons}
        points = []
        for row, score in self.sweep_scores:
            if score.system in in_overview:
                is_shown = (score.system, score.benchmark, score.metric) in compared
            else:
                is_shown = score.metric in HEADLINE_METRICS
            if row.setting == "corpus_fraction" and is_shown:
                points.append((planned_words(self.plan, float(row.value)) / 1e6, score))
        return sorted(points, key=lambda point: point[0])

    @property
    def learning_curve(self) -> list[Row]:
        return [{"million_words": millions, **score._asdict()} for millions, score in self.by_corpus_size]

    def w2v_all(self) -> Iterator[Row]:
        """Our copy of the paper lacks this baseline's equation."""
        benchmarks = [self.run.benchmarks[name] for name in EDELSTEIN_BENCHMARKS if name in self.run.benchmarks]
        for vectors, *reading in product(EDELSTEIN_VECTORS, *W2V_ALL_READINGS.values()):
            system = System("w2v-all", vectors)
            if benchmarks and self.run.has(system):
                options = dict(zip(W2V_ALL_READINGS, reading, strict=True))
                row: Row = {"vectors": vectors, **options}
                for benchmark in benchmarks:
                    similarities = self.run.varied_similarities(system, benchmark.name, **options)
                    row[benchmark.name] = metrics(benchmark, similarities)["rho_averaged"].value()
                yield row

    def _simlex(self, vectors: str) -> float:
        return next((score.value for score in self.scores if score.system == (WORD_MODEL, vectors)), np.nan)

    def beside_published(
        self, models: Sequence[str], vectors: Collection[str], benchmarks: Collection[str], metric: str | None = None
    ) -> Iterator[Row]:
        """In the order of `models`."""
        for model, score in product(models, self.scores):
            is_wanted = score.model == model and score.vectors in vectors and score.benchmark in benchmarks
            if is_wanted and metric in (None, score.metric):
                quoted = published(score.system, score.benchmark, score.metric)
                yield score._asdict() | {
                    "corpus_words": self.corpus_words,
                    "published": quoted.value if quoted else NOT_AVAILABLE,
                    "published_corpus_words": quoted.corpus_words if quoted and quoted.corpus_words else NOT_AVAILABLE,
                }

    def _on_tsubakis_vectors(self, model: str) -> list[System]:
        systems = [System(model, vectors) for vectors in TSUBAKI_VECTORS]
        return [system for system in systems if self.run.has(system)]

    def table_1(self) -> Iterator[Row]:
        """The cosine of a verb with a landmark, before and after the verb is projected by the object."""
        if self.gs2011 is None:
            return
        cosines = {}
        for system in self._on_tsubakis_vectors("cocomp-add"):
            for when, treatment in (("before", "plain"), ("after", "projected")):
                cosines[f"{system.vectors}_{when}"] = self.run.varied_similarities(
                    system, "gs2011", subject="absent", verb=treatment, object="absent"
                )
        for place, (pair, rating) in enumerate(zip(self.gs2011.pairs, self.gs2011.mean_ratings(), strict=True)):
            item = {slot: getattr(pair.left, slot) for slot in SLOTS} | {"landmark": pair.right.verb, "rating": rating}
            yield item | {name: column[place] for name, column in cosines.items()}

    def table_5(self) -> Iterator[Row]:
        """Each way to project, keep or leave out the three words."""
        if self.gs2011 is None:
            return
        for treatments in product(get_args(Treatment), repeat=len(SLOTS)):
            if set(treatments) == {"absent"}:
                continue
            options = dict(zip(SLOTS, treatments, strict=True))
            for reading, models in CLAIMS["readings"].items():
                for system in self._on_tsubakis_vectors(models["cocomp"]):
                    similarities = self.run.varied_similarities(system, "gs2011", **options)
                    _, individual = score_rows(system, self.gs2011, similarities, self.run.settings.resamples)
                    cells = {name: value for name, value in individual._asdict().items() if name != "model"}
                    yield {**options, "reading": reading, **cells, "published": NOT_AVAILABLE}

    def per_verb(self) -> Iterator[Row]:
        if self.gs2011 is None:
            return
        for system in self.run.settings.systems:
            metric = metrics(self.gs2011, self.run.similarities(system, "gs2011"))["rho_averaged"]
            verbs = np.unique(metric.groups)
            one_verb_a_sample = (metric.groups == verbs[:, None]).astype(float)
            yield system._asdict() | dict(zip(verbs.tolist(), metric.of(one_verb_a_sample), strict=True))

    def seeds(self) -> Iterator[Row]:
        by_seed: dict[tuple[str, System, str, str], list[float]] = {}
        for row, score in self.sweep_scores:
            if row.setting.endswith(".seed"):
                by_seed.setdefault((row.setting, score.system, score.benchmark, score.metric), []).append(score.value)
        for (setting, system, benchmark, metric), values in by_seed.items():
            spread = {"seeds": len(values), "mean": np.mean(values), "least": min(values), "most": max(values)}
            yield {**system._asdict(), "seed": setting, "benchmark": benchmark, "metric": metric, **spread}

    def ceilings(self) -> Iterator[Row]:
        for name, benchmark in self.run.benchmarks.items():
            if benchmark.task == "rating":
                quoted = published(System("raters", ""), name, "rho_individual")
                yield {
                    "benchmark": name,
                    "one_rater_against_the_rest": rater_ceiling(benchmark),
                    "published_agreement": quoted.value if quoted else NOT_AVAILABLE,
                }
