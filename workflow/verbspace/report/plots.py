"""The figures. Words from the corpus are drawn as plain text, never as mathematics."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from verbspace.experiments.published import published
from verbspace.io.files import replacing
from verbspace.report.grid import METRIC_NAMES, Column, Grid
from verbspace.scores.metrics import HEADLINE_METRICS
from verbspace.scores.results import Score
from verbspace.settings.root import System

matplotlib.rcParams |= {
    "text.parse_math": False,
    "svg.hashsalt": "verbspace",
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.constrained_layout.use": True,
}
BLUE = "#1f5fa8"
ORANGE = "#d9730d"
GREY = "#777777"
MEASURED = "measured, with 95% interval"
PUBLISHED = "published, on another corpus"
RANKED_BENCHMARKS = ("gs2011", "ks2014", "semcor")
MAX_SCATTERED = 2000


def svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def write_png(figure: Figure, path: Path) -> None:
    with replacing(path) as scratch:
        figure.savefig(scratch, format="png", dpi=130, metadata={"Software": None})


def label(system: System | Score) -> str:
    return f"{system.model} · {system.vectors}"


def panel_title(column: Column | Score) -> str:
    return f"{column.benchmark} ({METRIC_NAMES[column.metric]})"


def ranking(scores: Sequence[Score]) -> Figure:
    on_usual_benchmarks = [score for score in scores if score.benchmark in RANKED_BENCHMARKS]
    grid = Grid.of(on_usual_benchmarks or scores, HEADLINE_METRICS)
    columns = grid.columns[: len(RANKED_BENCHMARKS)]
    systems = list(grid.cells)
    figure = Figure((3 + 2.1 * len(columns), 1.2 + 0.22 * len(systems)))
    (panels,) = figure.subplots(1, max(1, len(columns)), sharey=True, squeeze=False)
    legend = {}
    for column, (axes, (benchmark, metric)) in enumerate(zip(panels, columns, strict=False)):
        for place, system in enumerate(systems):
            if score := grid.cells[system][column]:
                axes.plot([score.low, score.high], [place, place], color=BLUE, alpha=0.45)
                (legend[MEASURED],) = axes.plot(score.value, place, "o", color=BLUE, markersize=4)
            if quoted := published(system, benchmark, metric):
                (legend[PUBLISHED],) = axes.plot(float(quoted.value), place, "x", color=ORANGE)
        axes.set_title(panel_title(columns[column]))
        axes.grid(axis="x", alpha=0.25)
    panels[0].set_yticks(range(len(systems)), [label(system) for system in systems])
    panels[0].set_ylim(max(1, len(systems)) - 0.3, -0.7)
    if legend:
        figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=2, frameon=False)
    return figure


def scatter(title: str, ratings: np.ndarray, scores: np.ndarray) -> Figure:
    figure = Figure((3.4, 2.9))
    axes = figure.subplots()
    step = len(ratings) // MAX_SCATTERED + 1
    axes.plot(ratings[::step], scores[::step], "o", color=BLUE, alpha=0.5, markersize=3.5, markeredgewidth=0)
    axes.set(title=title, xlabel="mean human rating", ylabel="model's score")
    return figure


def movement(verb: str, points: Mapping[str, np.ndarray], projected: Mapping[str, np.ndarray]) -> Figure:
    """Unit vectors on their first two principal axes, with an arrow from the verb to each projection."""
    everything = np.array([*points.values(), *projected.values()])
    plane = np.linalg.svd(everything - everything.mean(0), full_matrices=False).Vh[:2].T
    figure = Figure((6, 4.2))
    axes = figure.subplots()
    for words, colour in ((points, GREY), (projected, ORANGE)):
        for word, vector in words.items():
            shade = BLUE if word == verb else colour
            axes.plot(*vector @ plane, "o", color=shade, markersize=4)
            axes.annotate(word, vector @ plane, (4, 4), textcoords="offset points", color=shade)
    for vector in projected.values():
        axes.annotate("", vector @ plane, points[verb] @ plane, arrowprops={"arrowstyle": "->", "color": ORANGE})
    axes.set_axis_off()
    axes.margins(0.12)
    return figure
