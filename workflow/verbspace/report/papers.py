"""The step that writes the tables and figures of both papers, with papers.md to read them in."""

from collections.abc import Sequence
from pathlib import Path

from verbspace.corpus.shards import planned_words
from verbspace.data.record import RunRecord
from verbspace.experiments.papers import Papers, PaperTable
from verbspace.experiments.scored_run import ScoredRun
from verbspace.experiments.sweeps import SweepScore, read_sweep_scores
from verbspace.io.files import write_text
from verbspace.io.tsv import tsv
from verbspace.report import plots
from verbspace.report.grid import markdown_table, short
from verbspace.scores.results import read_scores

COLUMNS_LEFT_TO_THE_TSV = ("items", "corpus_words", "published_corpus_words", "systems", "paper", "p_by_verb")


def _markdown(table: PaperTable) -> str:
    if not table.rows:
        return "This run lacks what this table needs.\n"
    header = [name for name in table.rows[0] if name not in COLUMNS_LEFT_TO_THE_TSV]
    cells = [[row[name] for name in header] for row in table.rows]
    return markdown_table(
        header, [[short(cell) if isinstance(cell, float) else str(cell) for cell in row] for row in cells]
    )


def _by_prototypes(sweep_scores: Sequence[SweepScore]) -> plots.Panels:
    """A panel for each model, and a line for each set of vectors."""
    panels: plots.Panels = {}
    for row, score in sweep_scores:
        if (row.setting, score.benchmark, score.metric) == ("prototypes.m", "gs2011", "rho_individual"):
            panels.setdefault(score.model, {}).setdefault(score.vectors, []).append((float(row.value), score))
    return panels


def _by_corpus_size(sweep_scores: Sequence[SweepScore], plan: Path) -> plots.Panels:
    """A panel for each benchmark, and a line for each model."""
    panels: plots.Panels = {}
    for row, score in sweep_scores:
        if row.setting == "corpus_fraction" and score.metric in ("rho_averaged", "accuracy"):
            millions = planned_words(plan, float(row.value)) / 1e6
            panels.setdefault(score.benchmark, {}).setdefault(score.model, []).append((millions, score))
    return panels


def write_papers(
    config: Path,
    plan: Path,
    benchmarks: list[Path],
    scores: list[Path],
    word_scores: list[Path],
    similarities: list[Path],
    sweep_scores: list[Path],
    sweep_similarities: list[Path],
    model_inputs: list[Path],
    tables: list[Path],
    figure_5: Path,
    learning_curve: Path,
    page: Path,
) -> None:
    settings = RunRecord.read(config).settings
    run = ScoredRun(settings, benchmarks, model_inputs, similarities, sweep_similarities)
    swept = read_sweep_scores(settings.sweep_rows, sweep_scores, settings.sweep_benchmarks)
    words = planned_words(plan, settings.corpus_fraction)
    paragraphs = [
        f"# Both papers on {words:,} words\n",
        "Published values are from 1.5 billion words (Edelstein and Reichart) or 2 billion (Tsubaki et al.).\n",
        f"![Figure 5]({figure_5.name})\n![Learning curve]({learning_curve.name})\n",
    ]
    file_of_table = {path.stem: path for path in tables}
    for table in Papers(run, read_scores([*scores, *word_scores]), swept, words).tables():
        columns = list(table.rows[0]) if table.rows else []
        write_text(file_of_table[table.name], tsv(columns, table.rows))
        paragraphs += [f"## {table.title}\n", _markdown(table)]
    write_text(page, "\n".join(paragraphs))
    by_prototypes = plots.curves(_by_prototypes(swept), "prototypes, m", "gs2011, individual")
    by_corpus_size = plots.curves(_by_corpus_size(swept, plan), "million words", "averaged rho, or accuracy")
    plots.write_png(by_prototypes, figure_5)
    plots.write_png(by_corpus_size, learning_curve)
