"""The step that writes report.html, one page that needs no other file, with results.svg and results.tex."""

from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from scipy.stats import rankdata

from verbspace.corpus.findings import skipped_lines
from verbspace.corpus.shards import planned_words
from verbspace.counts.vocabulary import token_count
from verbspace.data.lexicon import Lexicon
from verbspace.data.record import RunRecord
from verbspace.data.similarity import filled
from verbspace.io.files import write_text
from verbspace.io.tables import read_notes, row_count
from verbspace.prototypes.spaces import Prototypes
from verbspace.report import paired, plots, scores_section
from verbspace.report.grid import Grid, short
from verbspace.report.latex import latex_table
from verbspace.report.projection import projection
from verbspace.report.templates import environment
from verbspace.report.timings import rule_times
from verbspace.scores.benchmark import Benchmark, missing_files, read_available
from verbspace.scores.metrics import HEADLINE_METRICS
from verbspace.scores.results import read_scores, read_similarities

WORST_ITEMS = 5


def _template() -> jinja2.Template:
    templates = environment()
    templates.filters["svg_base64"] = lambda figure: b64encode(plots.svg(figure).encode()).decode()
    scores_section.prepare(templates)
    return templates.get_template("report/page.html")


def _worst_items(benchmark: Benchmark, scores: np.ndarray) -> Iterator[list[object]]:
    ratings = benchmark.mean_ratings()
    gaps = np.abs(rankdata(filled(scores)) - rankdata(ratings))
    for place in np.argsort(-gaps, kind="stable")[:WORST_ITEMS]:
        pair = benchmark.pairs[place]
        ranks_apart = f"{gaps[place]:.0f} of {len(gaps)}"
        yield [benchmark.name, pair.left, pair.right, f"{ratings[place]:.2f}", short(scores[place]), ranks_apart]


def _against_raters(default_similarities: list[Path], benchmarks: list[Path]) -> dict[str, Any]:
    scatters = {}
    worst_items: list[list[object]] = []
    rated = [benchmark for benchmark in read_available(benchmarks) if benchmark.task == "rating"]
    for similarities in default_similarities:
        for benchmark in rated:
            scores = read_similarities(similarities, benchmark.name)
            scatters[benchmark.name] = plots.scatter(benchmark.name, benchmark.mean_ratings(), scores)
            worst_items += _worst_items(benchmark, scores)
    return {"scatters": scatters, "worst_items": worst_items}


def _coverage_rows(grid: Grid) -> Iterator[list[str]]:
    for system, scores in grid.cells.items():
        yield [*system, *(f"{score.covered} of {score.items}" if score else "" for score in scores)]


def write_page(
    config: Path,
    scores: list[Path],
    word_scores: list[Path],
    default_similarities: list[Path],
    benchmarks: list[Path],
    paired_tests: Path,
    prototypes: list[Path],
    lexicon: Path,
    plan: Path,
    corpus_files: Path,
    word_counts: Path,
    triples: Path,
    timings: Path,
    html: Path,
    plot: Path,
    latex: Path,
) -> None:
    """`default_similarities` and `prototypes` are empty for a run with no such model."""
    settings = RunRecord.read(config).settings
    model_scores = read_scores(scores)
    headline_scores = Grid.of(model_scores, HEADLINE_METRICS)
    corpus_facts = {
        "files": row_count(corpus_files),
        "shards": row_count(plan),
        "words": planned_words(plan),
        "tokens counted": token_count(word_counts),
        "distinct triples": row_count(triples),
    }
    page = _template().render(
        name=settings.output.name,
        missing=missing_files(benchmarks),
        ranking=plots.ranking(model_scores),
        style=scores_section.style(),
        headlines=scores_section.content(model_scores, settings.modules),
        of_single_ratings=scores_section.content(model_scores, settings.modules, ["rho_individual"]),
        paired_header=paired.HEADER,
        paired_rows=paired.paired_rows(paired_tests),
        word_scores=read_scores(word_scores),
        default_model=settings.default_system.model if settings.default_system else "",
        **_against_raters(default_similarities, benchmarks),
        headline_scores=headline_scores,
        coverage_rows=_coverage_rows(headline_scores),
        projection=projection(Prototypes.read(*prototypes), Lexicon.read(lexicon)) if prototypes else None,
        corpus_rows=[[name, f"{count:,}"] for name, count in corpus_facts.items()],
        skipped=skipped_lines(read_notes(plan)["skipped"]),
        time_rows=[
            [rule, jobs, f"{seconds:,.0f}", f"{peak:,.0f}"] for rule, jobs, seconds, peak in rule_times(timings)
        ],
    )
    write_text(html, page.strip() + "\n")
    write_text(plot, plots.svg(plots.ranking(model_scores)))
    write_text(latex, latex_table(model_scores))
