"""Write the docs' score tables and pictures, from a run of the demo and one of open100 with every system:

./run
./run --configfile config/open100.yaml config/papers.yaml config/encoder.yaml --config tuning=true
./run python benchmarks/score_tables.py results/demo results/open100

Each table replaces the one that stands under its mark in a page, such as `<!-- scores: headline -->`.
Without papers.yaml, the tables and pictures of reproduction.md stay as they are. So does the ablation without tuning.
"""

import argparse
import re
import shutil
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import reproduction_tables
from measured import Measured, Table, number, value, with_interval
from sense_quality import quality_table

from verbspace.audit import check
from verbspace.queries.folder import RunFolder
from verbspace.report import plots
from verbspace.report.grid import short
from verbspace.runtime.fingerprints import Fingerprints
from verbspace.scores.results import read_scores
from verbspace.settings.entries import NO_VECTORS
from verbspace.settings.root import System

PROJECT = Path(__file__).resolve().parent.parent
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
MARKED_TABLE = re.compile(r"(?P<mark><!-- scores: (?P<name>[\w-]+) -->\n)(?:\|.*\n)*")
PAPERS_PICTURES = {"published.png": "papers/overview.png", "learning-curve.png": "papers/learning-curve.png"}

VECTORS = "ppmi-svd"
OWN = System("verbspace", VECTORS)
HYBRID = System("verbspace-hybrid", VECTORS)
ENCODER = System("sentence-encoder", NO_VECTORS)
FACTORIZED = System("factorized-concat", VECTORS)
OF_TSUBAKI = [System(model, VECTORS) for model in ("cocomp-pair-add", "cocomp-add", "add")]
# Any smaller rise in the loss would be shown as 0.0 thousandths.
LEAST_RISE = 0.00005


def headline(demo: Measured, open100: Measured) -> Table:
    runs = {"demo": demo, "open100": open100}
    columns = [(measure, corpus) for corpus in runs for measure in ("gs2011", "ks2014")]
    columns.append(("semcor-heldout", "open100"))
    table = [["Model", *(f"{measure}, {corpus}" for measure, corpus in columns)]]
    for system in (OWN, HYBRID, ENCODER, FACTORIZED, *OF_TSUBAKI):
        name = f"`{system.model}` (opt-in)" if system in (HYBRID, ENCODER) else f"`{system.model}`"
        table.append([name, *(value(runs[corpus].score(system, measure)) for measure, corpus in columns)])
    return table


def own_models(demo: Measured, open100: Measured) -> Table:
    measures = "gs2011", "ks2014", "semcor-heldout", "coinco-test", "stsb-svo"
    rows = [("demo", demo, OWN), *(("open100", open100, system) for system in (OWN, HYBRID, ENCODER, FACTORIZED))]
    table = [["Corpus", "Model", *measures]]
    for corpus, run, system in rows:
        table.append([corpus, f"`{system.model}`", *(with_interval(run.score(system, each)) for each in measures)])
    return table


def plausibility(demo: Measured, open100: Measured) -> Table:
    measures = "sp10k-objects", "sp10k-subjects", "dtfit"
    table = [["Plausibility", *measures]]
    for corpus, run in (("demo", demo), ("open100", open100)):
        table.append([corpus, *(with_interval(run.score(OWN, measure)) for measure in measures)])
    return table


def ablation(run: Measured) -> Table:
    losses: dict[tuple[str, str], dict[str, float]] = {}
    for row in run.rows("tuning/ablation"):
        losses.setdefault((row["model"], row["score"]), {})[row["without"]] = number(row, "loss")
    table = [["Model", "Score", "Loss", "Rise without"]]
    for (model, score), loss_without in sorted(losses.items()):
        whole = loss_without.pop("")
        rises = sorted(((loss - whole, part) for part, loss in loss_without.items()), reverse=True)
        listed = ", ".join(f"`{part}` {1000 * rise:.1f}" for rise, part in rises if rise >= LEAST_RISE)
        table.append([f"`{model}`", score, short(whole), listed])
    return table


def table_makers(demo: Measured, open100: Measured) -> dict[str, Callable[[], Table]]:
    makers: dict[str, Callable[[], Table]] = {
        "headline": partial(headline, demo, open100),
        "own-models": partial(own_models, demo, open100),
        "plausibility": partial(plausibility, demo, open100),
        "senses": partial(quality_table, open100.files, "heldout"),
    }
    if open100.files.settings.tuning:
        makers["ablation"] = partial(ablation, open100)
    if open100.files.settings.papers:
        makers |= {name: partial(make, open100) for name, make in reproduction_tables.TABLES.items()}
    return makers


def with_tables(page: str, tables: Mapping[str, Table]) -> str:
    def marked_table(found: re.Match[str]) -> str:
        if found["name"] not in tables:
            return found[0]
        header, *rows = tables[found["name"]]
        first, *others = (f"| {' | '.join(cells)} |\n" for cells in (header, *rows))
        return "".join([found["mark"], first, "|---" * len(header), "|\n", *others])

    return MARKED_TABLE.sub(marked_table, page)


def write_pictures(run: RunFolder) -> None:
    if run.settings.papers:
        for name, source in PAPERS_PICTURES.items():
            shutil.copyfile(run.folder / source, PROJECT / "docs" / name)
    scores = [score for score in read_scores(run.score_files) if score.vectors in (VECTORS, NO_VECTORS)]
    (PROJECT / "docs/results.svg").write_text(plots.svg(plots.ranking(scores)), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("demo", type=Path)
    parser.add_argument("open100", type=Path)
    options = parser.parse_args()
    for run in (options.demo, options.open100):
        if faults := check.faults(run, Fingerprints().of):
            sys.exit(f"{run} is not what this code makes: {faults[0]}")
    open100 = Measured(options.open100)
    if HYBRID not in open100.files.systems:
        sys.exit(f"{options.open100} lacks the encoder. See --help.")
    makers = table_makers(Measured(options.demo), open100)
    tables = {name: make() for name, make in makers.items()}
    for page in PAGES:
        page.write_text(with_tables(page.read_text("utf-8"), tables), "utf-8")
    write_pictures(open100.files)


if __name__ == "__main__":
    main()
