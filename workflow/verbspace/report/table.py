"""The stage that writes results.tsv and results.md."""

from pathlib import Path

from verbspace.corpus.layout import skipped_lines
from verbspace.counts.vocabulary import token_count
from verbspace.report.results import HEADLINE_METRICS, WORD_MODEL, cell, grid, markdown_table, missing_files, read_rows
from verbspace.scores.evaluate import SCORES
from verbspace.spreadsheets import tsv as as_tsv
from verbspace.storage import read_notes, write_text


def run(scores: list[Path], benchmarks: list[Path], plan: Path, words: Path, tsv: Path, markdown: Path) -> None:
    rows, missing = read_rows(scores), missing_files(benchmarks)
    absent = [{"benchmark": name, "metric": f"not available: supply {file}"} for name, file in missing.items()]
    write_text(tsv, as_tsv(SCORES.names, rows + absent))

    columns, systems = grid(rows, HEADLINE_METRICS)
    parts = ["; ".join([f"Corpus: {token_count(words):,} tokens", *skipped_lines(read_notes(plan)["skipped"])]) + ".\n"]
    if systems:
        header = ["model", "vectors", *(benchmark for benchmark, _ in columns)]
        parts += [
            markdown_table(header, [[*system, *map(cell, cells)] for system, cells in systems.items()]),
            "Spearman's rho on mean ratings; accuracy on semcor; MAP on RELPRON. In brackets, coverage under 95%.\n",
        ]
    elif not missing:
        parts.append("No benchmark applies to this language. Add your own under `benchmarks:`.\n")
    if simlex := [f"{row['vectors']} {cell(row)}" for row in rows if row["model"] == WORD_MODEL]:
        parts.append(f"Word vectors on SimLex-999: {', '.join(simlex)}.\n")
    if missing:
        parts.append(
            "".join(
                f"- {name}: not available. Put `{file}` in a data folder, such as `data/`.\n"
                for name, file in missing.items()
            )
        )
    write_text(markdown, "\n".join(parts))
