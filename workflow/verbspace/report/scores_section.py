"""The winner and the table of scores, as the report and the explorer both show them. The macros are beside this."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2

from verbspace.experiments.published import published
from verbspace.report import glossary
from verbspace.report.grid import METRIC_NAMES, Grid, cell_text, short
from verbspace.report.standings import Standing, standings
from verbspace.scores.metrics import HEADLINE_METRICS
from verbspace.scores.results import Score
from verbspace.settings.root import System


class Content(NamedTuple):
    """`families` has the systems of each, with a model's rows together."""

    grid: Grid
    families: dict[str, list[System]]
    in_words: dict[str, str]
    standings: list[Standing]


def content(scores: Sequence[Score], modules: Mapping[str, str], metrics: Sequence[str] = HEADLINE_METRICS) -> Content:
    """`modules` has each model's."""
    grid = Grid.of(scores, metrics)
    models = list(dict.fromkeys(system.model for system in grid.cells))
    families: dict[str, list[System]] = {name: [] for name in (glossary.YOURS, *glossary.TERMS["families"].values())}
    for system in sorted(grid.cells, key=lambda system: models.index(system.model)):
        families[glossary.family(modules[system.model])].append(system)
    in_words = {model: glossary.model_in_words(model, modules[model]) for model in models}
    return Content(grid, {name: systems for name, systems in families.items() if systems}, in_words, standings(grid))


def prepare(templates: jinja2.Environment) -> None:
    templates.filters |= {"short": short, "cell_text": cell_text}
    templates.globals |= {"published": published, "metric_names": METRIC_NAMES, "defined": glossary.defined}


def style() -> str:
    return Path(__file__).with_suffix(".css").read_text("utf-8")
