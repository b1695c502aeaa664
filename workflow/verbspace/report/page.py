"""The stage that writes report.html, one page that needs no other file, with results.svg and results.tex."""

import csv
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import rankdata

from verbspace.artifacts import FILES, PLAN
from verbspace.corpus.layout import skipped_lines
from verbspace.counts.vocabulary import token_count
from verbspace.prototypes.spaces import Key
from verbspace.queries.folder import RunFolder
from verbspace.report import plots
from verbspace.report.latex import latex_table
from verbspace.report.published import published
from verbspace.report.results import (
    HEADLINE_METRICS,
    METRIC_NAMES,
    WORD_MODEL,
    Row,
    cell,
    grid,
    missing_files,
    read_rows,
    short,
)
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.metrics import filled
from verbspace.storage import open_table, read_notes, read_table, write_text
from verbspace.vectors.space import unit_rows
from verbspace.words import shown

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1c1c1c; background: white;
  max-width: 74rem; margin: auto; padding: 1rem; }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #ddd; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px; }
th, td { padding: .2rem .6rem; text-align: left; vertical-align: top;
  border-bottom: 1px solid #eee; white-space: nowrap; }
tr > :first-child { position: sticky; left: 0; background: white; }
small { display: block; color: #666; font-size: 11px; } .published { color: #a85400; }
img { max-width: 100%; } .scroll img { min-width: 40rem; }
"""


class Html(str):
    """Markup. Any other string is escaped."""


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object], tag: str) -> str:
        return (
            "<tr>"
            + "".join(f"<{tag}>{c if isinstance(c, Html) else escape(str(c))}</{tag}>" for c in cells)
            + "</tr>\n"
        )

    return f'<div class="scroll"><table>{line(header, "th")}{"".join(line(row, "td") for row in rows)}</table></div>'


def _image(figure: Figure, description: str) -> str:
    data = b64encode(plots.svg(figure).encode()).decode()
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">'


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _score_cell(row: Row | None) -> Html:
    if row is None or np.isnan(row["value"]):
        return Html(escape(cell(row)))
    text = f"{short(row['value'])}<small>{short(row['low'])} to {short(row['high'])}</small>"
    if quoted := published(row["model"], row["vectors"], row["benchmark"], row["metric"]):
        source, value = escape(quoted["source"]), short(float(quoted["value"]))
        text += f'<small class="published" title="{source}">published {value}</small>'
    return Html(text)


def _scores(rows: Sequence[Row], missing: dict[str, str]) -> Iterator[str]:
    columns, systems = grid(rows, list(METRIC_NAMES))
    yield "<h2>Scores</h2>"
    yield from (_paragraph(f"{name} is not available: put {file} in a data folder.") for name, file in missing.items())
    yield f'<div class="scroll">{_image(plots.ranking(rows), "The best models, with intervals")}</div>'
    yield _paragraph(
        "Under each measured score is its 95% interval. Published values, in orange, are from other corpora."
    )
    header = [Html(f"{escape(benchmark)}<small>{METRIC_NAMES[metric]}</small>") for benchmark, metric in columns]
    yield _table(
        ["model", "vectors", *header], ([*system, *map(_score_cell, cells)] for system, cells in systems.items())
    )
    if words := [[row["vectors"], _score_cell(row)] for row in rows if row["model"] == WORD_MODEL]:
        yield "<h2>Word vectors</h2>" + _table(["vectors", "SimLex-999"], words)


def _coverage(rows: Sequence[Row]) -> Iterator[str]:
    columns, systems = grid(rows, HEADLINE_METRICS)
    yield "<h2>Coverage</h2>" + _paragraph("An item that a model cannot score gets the median of its other scores.")
    counts = (
        [*system, *(f"{row['covered']} of {row['items']}" if row else "" for row in cells)]
        for system, cells in systems.items()
    )
    table = _table(["model", "vectors", *(name for name, _ in columns)], counts)
    yield f"<details><summary>Items scored by each model</summary>{table}</details>"


def _against_raters(run: RunFolder, benchmarks: Sequence[Benchmark]) -> Iterator[str]:
    system, images, worst = run.system(), [], []
    for benchmark in (each for each in benchmarks if each.task == "rating" and each.pairs):
        scores, ratings = run.similarities(system, benchmark.name), benchmark.mean_ratings()
        images.append(
            _image(plots.scatter(benchmark.name, ratings, scores), f"Scores against ratings on {benchmark.name}")
        )
        gaps = np.abs(rankdata(filled(scores)) - rankdata(ratings))
        for place in np.argsort(-gaps, kind="stable")[:5]:
            pair = benchmark.pairs[place]
            worst.append(
                [
                    benchmark.name,
                    pair.left,
                    pair.right,
                    f"{ratings[place]:.2f}",
                    short(scores[place]),
                    f"{gaps[place]:.0f} of {len(gaps)}",
                ]
            )
    if images:
        yield f"<h2>{escape(system.model)} against the raters</h2>{''.join(images)}<h2>Its worst items</h2>"
        yield _table(["benchmark", "phrase", "phrase", "rating", "score", "ranks apart"], worst)


def _projection(run: RunFolder) -> Iterator[str]:
    systems = [system for system in run.systems if "prototypes" in run.config["models"][system.model].get("inputs", ())]
    if not systems:
        return
    prototypes = run.model(systems[0]).resources.prototypes
    vectors, verb = prototypes.vectors, run.lexicon.spelling.verb("run")
    nouns = [noun for noun in ("company", "race", "program") if prototypes.words(Key("verb", noun))]
    if len(nouns) < 2 or vectors.rows([verb])[0] < 0:
        verb = run.lexicon.spelling.verb(run.lexicon.frequent("verb")[0])
        nouns = prototypes.most_frequent_nouns(Key("object", verb), 3)
    if nouns and vectors.dimensions > 1 and vectors.rows([verb])[0] >= 0:
        keys = [Key("verb", noun) for noun in nouns]
        moved = unit_rows(prototypes.project(keys, vectors.of([verb] * len(keys))))
        others = [word for key in keys for word in list(prototypes.words(key))[:6]]
        points = dict(zip(map(shown, [verb, *others]), vectors.of([verb, *others]), strict=True))
        figure = plots.movement(
            shown(verb), points, {f"{shown(verb)} {noun}": row for noun, row in zip(nouns, moved, strict=True)}
        )
        yield "<h2>A verb under projection</h2>"
        yield _paragraph(f"Each object draws “{shown(verb)}” toward the verbs that it usually takes, shown in grey.")
        yield _image(figure, "A verb moving under projection")


def _corpus(run: RunFolder) -> Iterator[str]:
    plan = run.folder / PLAN
    facts = {
        "files": open_table(run.folder / FILES).metadata.num_rows,
        "shards": open_table(plan).metadata.num_rows,
        "words": sum(read_table(plan)["words"].to_pylist()),
        "tokens counted": token_count(run.file("words")),
        "distinct triples": open_table(run.file("triples")).metadata.num_rows,
    }
    yield "<h2>Corpus</h2>" + _table(["", "count"], ([name, f"{count:,}"] for name, count in facts.items()))
    yield _paragraph("; ".join(skipped_lines(read_notes(plan)["skipped"])) or "Nothing was skipped.")


def stage_times(folder: Path) -> list[tuple[str, int, float, float]]:
    """Each rule's jobs, total seconds and peak megabytes, the slowest first."""
    jobs, seconds, memory = Counter[str](), dict[str, float](), dict[str, float]()
    for path in sorted((folder / "timings").rglob("*.tsv")):
        rule = path.relative_to(folder / "timings").parts[0].removesuffix(".tsv")
        for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
            jobs[rule], seconds[rule] = jobs[rule] + 1, seconds.get(rule, 0) + float(row["s"])
            memory[rule] = max(memory.get(rule, 0), float(row["max_rss"]) if row["max_rss"][:1].isdigit() else 0)
    return sorted(((rule, jobs[rule], seconds[rule], memory[rule]) for rule in jobs), key=lambda row: -row[2])


def run(scores: list[Path], benchmarks: list[Path], html: Path, plot: Path, latex: Path) -> None:
    finished, rows = RunFolder(html.parent), read_rows(scores)
    times = (
        [rule, jobs, f"{seconds:,.0f}", f"{memory:,.0f}"] for rule, jobs, seconds, memory in stage_times(html.parent)
    )
    title = escape(f"verbspace: {html.resolve().parent.name}")
    sections = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>',
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><style>{STYLE}</style><h1>{title}</h1>',
        *_scores(rows, missing_files(benchmarks)),
        *(_against_raters(finished, list(map(Benchmark.read, benchmarks))) if finished.systems else ()),
        *_coverage(rows),
        *_projection(finished),
        *_corpus(finished),
        "<h2>Time per stage</h2>"
        + _paragraph("Memory is sampled every 2 s, so it says little of shorter jobs.")
        + _table(["rule", "jobs", "seconds", "peak MB"], times),
    ]
    write_text(html, "\n".join(sections) + "\n</html>\n")
    write_text(plot, plots.svg(plots.ranking(rows)))
    write_text(latex, latex_table(rows))
