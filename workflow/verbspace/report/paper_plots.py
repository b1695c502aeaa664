"""The figures that set measured scores against published ones."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from verbspace.experiments.overview import Comparison
from verbspace.report.grid import METRIC_NAMES
from verbspace.report.plots import BLUE, MEASURED, ORANGE, PUBLISHED, label, panel_title
from verbspace.scores.results import Score

METRIC_LABELS = METRIC_NAMES | {"rho_averaged": "rho, averaged", "rho_individual": "rho, individual"}

# For each panel's title, and each line's label, the line's points.
type Panels = dict[str, dict[str, list[tuple[float, Score]]]]


def _draw_panel(axes: Axes, rows: Sequence[Comparison], labels: Sequence[str]) -> None:
    for row in rows:
        place = labels.index(label(row.score))
        axes.plot([row.score.low, row.score.high], [place, place], color=BLUE, alpha=0.45)
        axes.plot(row.score.value, place, "o", color=BLUE, markersize=4)
        axes.plot(row.published, place, "x", color=ORANGE)
    axes.set_title(f"{rows[0].panel}: {panel_title(rows[0].score)}", loc="left", fontsize=9)
    axes.grid(axis="x", alpha=0.25)


def overview(compared: Sequence[Comparison]) -> Figure:
    """A row of panels for each paper, and a column for each benchmark."""
    papers = list(dict.fromkeys(row.panel for row in compared))
    benchmarks = list(dict.fromkeys(row.score.benchmark for row in compared))
    labels = [list(dict.fromkeys(label(row.score) for row in compared if row.panel == paper)) for paper in papers]
    heights = [len(names) + 1 for names in labels]
    figure = Figure((3 + 3.2 * len(benchmarks), 1.2 + 0.25 * sum(heights)))
    if not compared:
        return figure
    grid = figure.subplots(
        len(papers), len(benchmarks), sharex=True, sharey="row", squeeze=False, height_ratios=heights
    )
    for paper, names, panels in zip(papers, labels, grid, strict=True):
        for benchmark, axes in zip(benchmarks, panels, strict=True):
            rows = [row for row in compared if (row.panel, row.score.benchmark) == (paper, benchmark)]
            if rows:
                _draw_panel(axes, rows, names)
            else:
                axes.set_axis_off()
        panels[0].set_yticks(range(len(names)), names)
        panels[0].set_ylim(len(names) - 0.4, -0.6)
    figure.supxlabel("Spearman's rho", fontsize=9)
    marks = [Line2D([], [], color=BLUE, marker="o", markersize=4), Line2D([], [], color=ORANGE, marker="x", ls="")]
    figure.legend(marks, [MEASURED, PUBLISHED], loc="outside upper right", ncols=2, frameon=False)
    return figure


def curves(panels: Panels, x_label: str, compared: Sequence[Comparison] = ()) -> Figure:
    """Each line has its interval as a band, and any published score as a dashed line."""
    published = {(panel_title(row.score), label(row.score)): row.published for row in compared}
    names = dict.fromkeys(name for lines in panels.values() for name in lines)
    colours = {name: f"C{number}" for number, name in enumerate(names)}
    count = max(1, len(panels))
    figure = Figure((1 + 3.3 * count, 4.4))
    (all_axes,) = figure.subplots(1, count, squeeze=False)
    for axes, (heading, lines) in zip(all_axes, sorted(panels.items()), strict=False):
        for name, points in lines.items():
            x, scores = zip(*points, strict=True)
            axes.semilogx(x, [score.value for score in scores], "o-", markersize=3, label=name, color=colours[name])
            lows = [score.low for score in scores]
            highs = [score.high for score in scores]
            axes.fill_between(x, lows, highs, color=colours[name], alpha=0.08, linewidth=0)
            axes.set_xticks(x, [f"{place:.3g}" for place in x])
            if (heading, name) in published:
                axes.axhline(published[heading, name], color=colours[name], linestyle="--", linewidth=0.8)
        axes.minorticks_off()
        axes.set(title=heading, xlabel=x_label, ylabel=METRIC_LABELS[scores[0].metric])
        axes.legend(frameon=False, fontsize=8, loc="upper left", bbox_to_anchor=(0, -0.2))
    if published:
        figure.suptitle(f"Dashed: {PUBLISHED}", fontsize=8)
    return figure
