"""The step that writes the tables and figures of both papers, with papers.md to read them in."""

from collections.abc import Sequence
from pathlib import Path

from verbspace.data.record import RunRecord
from verbspace.experiments.papers import Papers, PaperTable
from verbspace.experiments.scored_run import ScoredRun
from verbspace.experiments.sweeps import SweepScore, read_sweep_scores
from verbspace.io.files import write_text
from verbspace.io.tsv import tsv
from verbspace.report import paper_plots, plots
from verbspace.report.findings import TEST_SETS_IN_VIEW, findings
from verbspace.report.grid import markdown_table, short
from verbspace.scores.results import Score, read_scores

COLUMNS_LEFT_TO_THE_TSV = ("items", "corpus_words", "published_corpus_words", "systems", "paper", "p_by_verb")


def _markdown(table: PaperTable) -> str:
    if not table.rows:
        return "This run lacks what this table needs.\n"
    header = [name for name in table.rows[0] if name not in COLUMNS_LEFT_TO_THE_TSV]
    cells = [[row[name] for name in header] for row in table.rows]
    return markdown_table(
        header, [[short(cell) if isinstance(cell, float) else str(cell) for cell in row] for row in cells]
    )


def _by_prototypes(sweep_scores: Sequence[SweepScore]) -> paper_plots.Panels:
    """A panel for each model, and a line for each set of vectors."""
    panels: paper_plots.Panels = {}
    for row, score in sweep_scores:
        if (row.setting, score.benchmark, score.metric) == ("prototypes.m", "gs2011", "rho_individual"):
            lines = panels.setdefault(score.model, {})
            lines.setdefault(score.vectors, []).append((float(row.value), score))
    return panels


def _by_corpus_size(points: Sequence[tuple[float, Score]]) -> paper_plots.Panels:
    """A panel for each benchmark and metric, and a line for each system."""
    panels: paper_plots.Panels = {}
    for millions, score in points:
        lines = panels.setdefault(plots.panel_title(score), {})
        lines.setdefault(plots.label(score), []).append((millions, score))
    return panels


def _opening(papers: Papers, overview: Path) -> list[str]:
    sentences = findings(papers.claims, papers.comparisons, papers.learning_curve)
    return [
        f"# Both papers on {papers.corpus_words:,} words\n",
        f"![Published against measured scores]({overview.name})\n",
        "".join(f"{number}. {sentence}\n" for number, sentence in enumerate(sentences, 1)),
        "Published values are from 1.5 billion words (Edelstein and Reichart) or 2 billion (Tsubaki et al.).\n",
        f"{TEST_SETS_IN_VIEW}\n",
    ]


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
    overview: Path,
    figure_5: Path,
    learning_curve: Path,
    page: Path,
) -> None:
    settings = RunRecord.read(config).settings
    run = ScoredRun(settings, benchmarks, model_inputs, similarities, sweep_similarities)
    swept = read_sweep_scores(settings.sweep_rows, sweep_scores, settings.sweep_benchmarks)
    papers = Papers(run, read_scores([*scores, *word_scores]), swept, plan)
    paragraphs = _opening(papers, overview)
    paragraphs.append(f"![Learning curve]({learning_curve.name})\n![Tsubaki et al., Figure 5]({figure_5.name})\n")
    file_of_table = {path.stem: path for path in tables}
    for table in papers.tables():
        columns = list(table.rows[0]) if table.rows else []
        write_text(file_of_table[table.name], tsv(columns, table.rows))
        paragraphs += [f"## {table.title}\n", _markdown(table)]
    write_text(page, "\n".join(paragraphs))
    by_corpus_size = paper_plots.curves(_by_corpus_size(papers.by_corpus_size), "million words", papers.comparisons)
    plots.write_png(paper_plots.overview(papers.comparisons), overview)
    plots.write_png(by_corpus_size, learning_curve)
    plots.write_png(paper_plots.curves(_by_prototypes(swept), "prototypes, m"), figure_5)
