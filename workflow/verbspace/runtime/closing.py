"""The few lines that end a run: what was read, which models did best, and what to try."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from verbspace.corpus.findings import skipped_lines
from verbspace.corpus.shards import planned_words
from verbspace.data.frequent import most_frequent
from verbspace.index.concordance import only
from verbspace.index.records import OBJECT
from verbspace.io.tables import read_notes
from verbspace.queries.folder import EXPLORER, RunFolder, has_artifact
from verbspace.report import glossary
from verbspace.report.grid import Grid, cell_text
from verbspace.report.standings import standings
from verbspace.runtime.launch import TYPED_IN
from verbspace.scores.benchmark import missing_files
from verbspace.scores.metrics import HEADLINE_METRICS
from verbspace.scores.results import read_scores
from verbspace.sketches.collocates import Collocations

# ./run sets it, for a shell that has no `verbspace` of its own.
COMMAND = "VERBSPACE_COMMAND"
BEST_MODELS = 3
# The commonest verbs, such as `have`, show little.
VERBS_PASSED_OVER = 25
VERBS_TRIED = 50


def _what_was_read(run: RunFolder) -> str:
    plan = run.file("corpus/shards.parquet")
    words = planned_words(plan, run.settings.corpus_fraction)
    count = len(run.index.arrays["documents"])
    documents = "one document" if count == 1 else f"{count:,} documents"
    read = f"Read {words:,} words, and found {len(run.index.clauses):,} clauses in {documents}"
    return "; ".join([read, *skipped_lines(read_notes(plan)["skipped"])]) + "."


def _best_models(run: RunFolder) -> Iterator[str]:
    settings = run.settings
    grid = Grid.of(read_scores(run.score_files), HEADLINE_METRICS)
    if best := standings(grid)[:BEST_MODELS]:
        columns = grid.columns[:2]
        names = " and ".join(column.benchmark for column in columns)
        yield f"The models that agree best with people, with their scores on {names} (1 is perfect):"
        for system, _, _ in best:
            scores = "  ".join(map(cell_text, grid.cells[system][: len(columns)]))
            in_words = glossary.model_in_words(system.model, settings.modules[system.model])
            yield f"  {system.model:24} {scores}  {in_words}".rstrip()
    if missing := missing_files([run.file(f"benchmarks/{name}.parquet") for name in settings.benchmarks_in_use]):
        yield f"Not available: {', '.join(missing)}. results.md names the files to supply."
    if not settings.benchmark_table:
        yield "To score all the models against human ratings, run again with --benchmarks (`benchmark_table: true`)."


def _sample_words(run: RunFolder) -> tuple[str, str] | None:
    """A common verb, and an object that it often has."""
    index = run.index
    ranked = most_frequent(index.clause_counts, VERBS_TRIED)
    for verb in np.roll(ranked, -min(VERBS_PASSED_OVER, len(ranked) // 4)).tolist():
        collocations = Collocations(index, index.arguments[index.arguments_of(only(verb))], "noun")
        if collocations.main_relations(0)[:1] == [OBJECT]:
            for collocate in collocations.best(OBJECT, 1):
                if (index.verbs[verb] + collocate.word).isalpha():
                    return index.verbs[verb], collocate.word
    return None


def _commands(run: RunFolder, folder: str) -> list[list[str]]:
    verb, noun = _sample_words(run) or ("", "")
    if not verb:
        return [["triples", folder]]
    examples = ["examples", folder, f"- {verb} {noun}"]
    if run.settings.usage_vectors:
        return [["senses", folder, verb], ["sketch", folder, noun, "--as", "noun"], examples]
    return [["profile", folder, verb], ["clauses", folder, "--verb", verb], examples]


def closing_lines(output: Path, started_in: Path) -> Iterator[str]:
    run = RunFolder(output)
    typed_in = Path(os.environ.get(TYPED_IN, started_in))
    folder = output.relative_to(typed_in) if output.is_relative_to(typed_in) else output
    yield _what_was_read(run)
    yield from _best_models(run)
    pages = [f"{EXPLORER}/index.html"] if has_artifact(output, EXPLORER) else []
    pages += ["report.html"] if run.settings.benchmarks_in_use or not pages else []
    yield f"Open {' or '.join(str(folder / page) for page in pages)} in a browser, or try:"
    for words in _commands(run, str(folder)):
        yield f"  {os.environ.get(COMMAND, 'verbspace')} {shlex.join(words)}"
