"""The step that writes results.tsv and results.md."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from verbspace.corpus.findings import skipped_lines
from verbspace.counts.vocabulary import token_count
from verbspace.io.files import write_text
from verbspace.io.tables import read_notes
from verbspace.io.tsv import tsv
from verbspace.report import paired
from verbspace.report.grid import Grid, cell_text, markdown_table
from verbspace.scores.benchmark import missing_files
from verbspace.scores.metrics import HEADLINE_METRICS
from verbspace.scores.results import WORD_MODEL, Score, read_scores

LEGEND = (
    "Spearman's rho on mean ratings; accuracy on semcor and dtfit; GAP on coinco; MAP on RELPRON. "
    "sp10k and dtfit rate plausibility, which few models do. In brackets, coverage under 95%.\n"
)


def _paragraphs(scores: Sequence[Score], missing: Mapping[str, str], paired_tests: Path) -> Iterator[str]:
    grid = Grid.of(scores, HEADLINE_METRICS)
    if grid.cells:
        yield markdown_table(grid.header(), grid.text_rows())
        yield LEGEND
    elif not missing:
        yield "No benchmark was scored. In English, set `benchmark_table: true`; or add your own under `benchmarks:`.\n"
    if tests := paired.paired_rows(paired_tests):
        yield "Paired tests of your models and outside scores:\n"
        yield markdown_table(paired.HEADER, tests)
    if simlex := [f"{score.vectors} {cell_text(score)}" for score in scores if score.model == WORD_MODEL]:
        yield f"Word vectors on SimLex-999: {', '.join(simlex)}.\n"
    if missing:
        advice = "- {}: not available. Put `{}` in a data folder, such as `data/`.\n"
        yield "".join(advice.format(name, file) for name, file in missing.items())


def write_results(
    scores: list[Path],
    word_scores: list[Path],
    benchmarks: list[Path],
    paired_tests: Path,
    plan: Path,
    word_counts: Path,
    table: Path,
    markdown: Path,
) -> None:
    all_scores = read_scores([*scores, *word_scores])
    missing = missing_files(benchmarks)
    rows = [score._asdict() for score in all_scores]
    rows += [{"benchmark": name, "metric": f"not available: supply {file}"} for name, file in missing.items()]
    write_text(table, tsv(Score._fields, rows))

    corpus = [f"Corpus: {token_count(word_counts):,} tokens", *skipped_lines(read_notes(plan)["skipped"])]
    write_text(markdown, "\n".join(["; ".join(corpus) + ".\n", *_paragraphs(all_scores, missing, paired_tests)]))
