"""The stage that writes the tables and figures of both papers, with papers.md to read them in."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from verbspace.artifacts import PLAN, applicable_benchmarks, word_score_files
from verbspace.corpus.shards import planned_shards
from verbspace.queries.folder import RunFolder, System
from verbspace.report import plots
from verbspace.report.claims import CLAIMS, claim_rows, varied_scores
from verbspace.report.published import NOT_AVAILABLE, published
from verbspace.report.results import WORD_MODEL, Row, markdown_table, read_rows, short
from verbspace.report.sweeps import sweep_rows
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.evaluate import score_rows
from verbspace.scores.metrics import metrics
from verbspace.scores.significance import rater_ceiling
from verbspace.spreadsheets import tsv
from verbspace.storage import read_table, write_text

TSUBAKI_VECTORS = ("sds", "nlm", "skipgram")
TABLE_3 = (
    "add-bare", "add", "multiply-bare", "multiply", "kronecker", "erk-pado", "erk-pado-composed",
    "cocomp-add", "cocomp-add-composed", "cocomp-multiply", "cocomp-multiply-composed",
)  # fmt: skip
TABLE_4 = (
    "add-bare",
    "c-nlm",
    "cocomp-add",
    "coc-nlm",
    "add",
    "c-nlm-composed",
    "cocomp-add-composed",
    "coc-nlm-composed",
)
EDELSTEIN = ("w2v-sum", "w2v-all", "factorized-concat", "factorized-coor-mult", "factorized-mult-score")
OTHERS = (
    "add-weighted", "multiply-weighted", "kronecker", "relational", "copy-subject", "copy-object", "frobenius-add",
    "frobenius-multiply", "frobenius-outer", "van-de-cruys", "low-rank-tensor", "fulladd", "lexfunc", "fulllex",
    "implicit-tensor",
)  # fmt: skip
SCORE_COLUMNS = ["model", "vectors", "benchmark", "metric", "value", "low", "high", "items", "covered"]


class Papers:
    def __init__(self, run: RunFolder) -> None:
        self.run = run
        tables = (
            Benchmark.read(run.folder / f"benchmarks/{name}.parquet") for name in applicable_benchmarks(run.config)
        )
        self.benchmarks = {table.name: table for table in tables if table.pairs}
        self.rows = read_rows(
            [
                *(run.file("scores", vectors, model) for model, vectors in run.systems),
                *(run.folder / path for path in word_score_files(run.config)),
            ]
        )
        self.sweeps = sweep_rows(run)

    def words(self, fraction: float) -> int:
        return sum(
            read_table(self.run.folder / PLAN)["words"].to_pylist()[
                : len(planned_shards(self.run.folder / PLAN, fraction))
            ]
        )

    def beside_published(
        self, models: Sequence[str], vectors: Sequence[str], benchmarks: Sequence[str], metric: str = ""
    ) -> Iterator[Row]:
        size = self.words(self.run.config["corpus_fraction"])
        for model, row in product(models, self.rows):
            if (
                row["model"] == model
                and row["vectors"] in vectors
                and row["benchmark"] in benchmarks
                and metric in row["metric"]
            ):
                quoted = published(model, row["vectors"], row["benchmark"], row["metric"]) or {}
                yield {key: row[key] for key in SCORE_COLUMNS} | {
                    "corpus_words": size,
                    "published": quoted.get("value", NOT_AVAILABLE),
                    "published_corpus_words": quoted.get("corpus_words") or NOT_AVAILABLE,
                }

    def _cocomposing(self, model: str = "cocomp-add") -> list[System]:
        systems = (System(model, vectors) for vectors in TSUBAKI_VECTORS)
        return [system for system in systems if system in self.run.systems and "gs2011" in self.benchmarks]

    def table_1(self) -> Iterator[Row]:
        """The cosine of a verb with a landmark, before and after the verb is projected by the object."""
        gs2011, columns = self.benchmarks.get("gs2011", Benchmark("", "rating", [])), {}
        for system, (when, verb) in product(self._cocomposing(), (("before", "plain"), ("after", "projected"))):
            columns[f"{system.vectors}_{when}"] = varied_scores(
                self.run, system, gs2011, subject="absent", verb=verb, object="absent"
            )
        for place, (pair, rating) in enumerate(zip(gs2011.pairs, gs2011.mean_ratings(), strict=True)):
            row = {
                "subject": pair.left.subject,
                "verb": pair.left.verb,
                "object": pair.left.object,
                "landmark": pair.right.verb,
                "rating": rating,
            }
            yield row | {name: scores[place] for name, scores in columns.items()}

    def table_5(self) -> Iterator[Row]:
        for treatments in list(product(("projected", "plain", "absent"), repeat=3))[:-1]:
            options = dict(zip(("subject", "verb", "object"), treatments, strict=True))
            for reading, names in CLAIMS["readings"].items():
                for system in self._cocomposing(names["cocomp"]):
                    scores = varied_scores(self.run, system, self.benchmarks["gs2011"], **options)
                    row = score_rows(*system, self.benchmarks["gs2011"], scores, self.run.config["resamples"])[1]
                    yield (
                        options
                        | {"reading": reading}
                        | {key: row[key] for key in SCORE_COLUMNS[1:]}
                        | {"published": NOT_AVAILABLE}
                    )

    def per_verb(self) -> Iterator[Row]:
        for system in self.run.systems if "gs2011" in self.benchmarks else ():
            metric = metrics(self.benchmarks["gs2011"], self.run.similarities(system, "gs2011"))["rho_averaged"]
            verbs = np.unique(metric.groups)
            yield system._asdict() | dict(
                zip(verbs.tolist(), metric.of((metric.groups == verbs[:, None]) * 1.0), strict=True)
            )

    def seeds(self) -> Iterator[Row]:
        found: dict[tuple[str, ...], list[float]] = {}
        for row in (row for row in self.sweeps if row["setting"] == "options.seed"):
            found.setdefault(tuple(row[key] for key in SCORE_COLUMNS[:4]), []).append(row["value"])
        for key, values in found.items():
            yield dict(zip(SCORE_COLUMNS, key, strict=False)) | {
                "seeds": len(values),
                "mean": np.mean(values),
                "least": min(values),
                "most": max(values),
            }

    def ceilings(self) -> Iterator[Row]:
        for name, benchmark in self.benchmarks.items():
            if benchmark.task == "rating":
                quoted = published("raters", "", name, "rho_individual") or {}
                yield {
                    "benchmark": name,
                    "one_rater_against_the_rest": rater_ceiling(benchmark),
                    "published_agreement": quoted.get("value", NOT_AVAILABLE),
                }

    def curves(
        self, setting: str, panel: str, series: str, metric: str
    ) -> dict[str, dict[str, list[tuple[float, Row]]]]:
        panels: dict[str, dict[str, list[tuple[float, Row]]]] = {}
        for row in self.sweeps:
            if (
                row["setting"] == setting
                and row["metric"] in (metric, "accuracy")
                and (panel == "benchmark" or row["benchmark"] == "gs2011")
            ):
                x = self.words(float(row["at"])) / 1e6 if setting == "corpus_fraction" else float(row["at"])
                panels.setdefault(row[panel], {}).setdefault(row[series], []).append((x, row))
        return panels


def _markdown(rows: Iterable[Row]) -> str:
    hidden = ("items", "corpus_words", "published_corpus_words", "systems", "paper", "p_by_verb")
    shown = [
        {key: short(cell) if isinstance(cell, float) else str(cell) for key, cell in row.items() if key not in hidden}
        for row in rows
    ]
    return (
        markdown_table(list(shown[0]), [list(row.values()) for row in shown])
        if shown
        else "This run lacks what this table needs.\n"
    )


def run(config: Path) -> None:
    papers, folder = Papers(RunFolder(config.parent)), config.parent / "papers"
    simlex = {row["vectors"]: row["value"] for row in papers.rows if row["model"] == WORD_MODEL}
    tables = {
        "claims": ("Claims", claim_rows(papers.run, papers.benchmarks, simlex.get("nlm", np.nan))),
        "edelstein-table1": (
            "Edelstein and Reichart, Table 1",
            papers.beside_published(EDELSTEIN, ["skipgram"], ["gs2011", "ks2014"]),
        ),
        "tsubaki-table3": (
            "Tsubaki et al., Table 3",
            papers.beside_published([*TABLE_3, "van-de-cruys"], [*TSUBAKI_VECTORS, "nmf"], ["gs2011"], "individual"),
        ),
        "tsubaki-table4": (
            "Tsubaki et al., Table 4",
            papers.beside_published(TABLE_4, TSUBAKI_VECTORS[1:], ["gs2011"], "individual"),
        ),
        "other-systems": (
            "The other systems",
            papers.beside_published(OTHERS, ["ppmi-svd", "nmf", "none"], ["gs2011", "ks2014", "semcor"]),
        ),
        "seeds": ("The spread over seeds", papers.seeds()),
        "ceilings": ("The raters' ceiling", papers.ceilings()),
        "per-verb": ("gs2011 by verb, averaged", papers.per_verb()),
        "tsubaki-table5": ("Tsubaki et al., Table 5", papers.table_5()),
        "tsubaki-table1": ("Tsubaki et al., Table 1", papers.table_1()),
    }
    size = papers.words(papers.run.config["corpus_fraction"])
    page = [
        f"# Both papers on {size:,} words\n",
        "Published values are from 1.5 billion words (Edelstein and Reichart) or 2 billion (Tsubaki et al.).\n",
        "![Figure 5](tsubaki-figure5.png)\n![Learning curve](learning-curve.png)\n",
    ]
    for name, (title, lazy_rows) in tables.items():
        rows = list(lazy_rows)
        write_text(folder / f"{name}.tsv", tsv(list(rows[0]) if rows else [], rows))
        page += [f"## {title}\n", _markdown(rows)]
    write_text(folder / "papers.md", "\n".join(page))
    by_m = papers.curves("prototypes.m", "model", "vectors", "rho_individual")
    plots.write_png(plots.curves(by_m, "prototypes, m", "gs2011, individual"), folder / "tsubaki-figure5.png")
    by_size = papers.curves("corpus_fraction", "benchmark", "model", "rho_averaged")
    plots.write_png(plots.curves(by_size, "million words", "averaged rho, or accuracy"), folder / "learning-curve.png")
