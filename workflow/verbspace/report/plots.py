"""The figures. Words from the corpus are drawn as plain text, never as mathematics."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from verbspace.report.published import published
from verbspace.report.results import HEADLINE_METRICS, METRIC_NAMES, Row, grid
from verbspace.storage import replacing

matplotlib.rcParams |= {
    "text.parse_math": False,
    "svg.hashsalt": "verbspace",
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.constrained_layout.use": True,
}
BLUE, ORANGE, GREY = "#1f5fa8", "#d9730d", "#777777"
RANKED_ROWS, RANKED_COLUMNS = 25, ("gs2011", "ks2014", "semcor")


def svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def write_png(figure: Figure, path: Path) -> None:
    with replacing(path) as scratch:
        figure.savefig(scratch, format="png", dpi=130, metadata={"Software": None})


def ranking(rows: Sequence[Row]) -> Figure:
    columns, systems = grid([row for row in rows if row["benchmark"] in RANKED_COLUMNS] or rows, HEADLINE_METRICS)
    columns, shown = columns[:3], list(systems.items())[:RANKED_ROWS]
    figure = Figure((3 + 2.1 * len(columns), 1.2 + 0.22 * len(shown)))
    panels = figure.subplots(1, max(1, len(columns)), sharey=True, squeeze=False)[0]
    for column, (axes, (benchmark, metric)) in enumerate(zip(panels, columns, strict=False)):
        for place, (system, cells) in enumerate(shown):
            if row := cells[column]:
                axes.plot([row["low"], row["high"]], [place] * 2, color=BLUE, alpha=0.45)
                axes.plot(row["value"], place, "o", color=BLUE, markersize=4, label="measured, with 95% interval")
            if quoted := published(*system, benchmark, metric):
                axes.plot(float(quoted["value"]), place, "x", color=ORANGE, label="published, on another corpus")
        axes.set_title(f"{benchmark} ({METRIC_NAMES[metric]})")
        axes.grid(axis="x", alpha=0.25)
    panels[0].set_yticks(range(len(shown)), [f"{model} · {vectors}" for (model, vectors), _ in shown])
    panels[0].set_ylim(max(1, len(shown)) - 0.3, -0.7)
    if handles := {
        label: handle for axes in panels for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }:
        figure.legend(handles.values(), handles, loc="outside lower center", ncols=2, frameon=False)
    return figure


def scatter(title: str, ratings: np.ndarray, scores: np.ndarray) -> Figure:
    figure = Figure((3.4, 2.9))
    axes = figure.subplots()
    step = len(ratings) // 2000 + 1
    axes.plot(ratings[::step], scores[::step], "o", color=BLUE, alpha=0.5, markersize=3.5, markeredgewidth=0)
    axes.set(title=title, xlabel="mean human rating", ylabel="model's score")
    return figure


def movement(verb: str, points: Mapping[str, np.ndarray], projected: Mapping[str, np.ndarray]) -> Figure:
    """Unit vectors on their first two principal axes, with an arrow from the verb to each projection."""
    everything = np.array([*points.values(), *projected.values()])
    plane = np.linalg.svd(everything - everything.mean(0), full_matrices=False)[2][:2].T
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


def curves(panels: Mapping[str, Mapping[str, Sequence[tuple[float, Row]]]], x_label: str, y_label: str) -> Figure:
    """For each panel, a line with its interval for each series of (x, row)."""
    figure = Figure((1 + 3.3 * max(1, len(panels)), 3.4))
    for axes, (title, series) in zip(
        figure.subplots(1, max(1, len(panels)), squeeze=False)[0], panels.items(), strict=False
    ):
        for name, points in series.items():
            x = [place for place, _ in points]
            value, low, high = ([row[key] for _, row in points] for key in ("value", "low", "high"))
            line = axes.semilogx(x, value, "o-", markersize=3, label=name)[0]
            axes.fill_between(x, low, high, color=line.get_color(), alpha=0.1, linewidth=0)
            axes.set_xticks(x, [f"{place:.3g}" for place in x])
        axes.minorticks_off()
        axes.set(title=title, xlabel=x_label, ylabel=y_label)
        axes.legend(frameon=False, fontsize=8)
    return figure
