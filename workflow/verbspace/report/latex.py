"""The results table as LaTeX, for the booktabs package."""

from collections.abc import Sequence

from verbspace.report.grid import Grid
from verbspace.scores.metrics import HEADLINE_METRICS
from verbspace.scores.results import Score

ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)


def _line(cells: Sequence[str]) -> str:
    return " & ".join(text.translate(ESCAPES) for text in cells) + r" \\"


def latex_table(scores: Sequence[Score]) -> str:
    grid = Grid.of(scores, HEADLINE_METRICS)
    lines = [
        rf"\begin{{tabular}}{{ll{'r' * len(grid.columns)}}}",
        r"\toprule",
        _line(grid.header()),
        r"\midrule",
        *map(_line, grid.text_rows()),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"
