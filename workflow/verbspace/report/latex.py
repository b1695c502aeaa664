"""The results table as LaTeX, for the booktabs package."""

from collections.abc import Sequence

from verbspace.report.results import HEADLINE_METRICS, Row, cell, grid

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


def latex_table(rows: Sequence[Row]) -> str:
    columns, systems = grid(rows, HEADLINE_METRICS)

    def line(*cells: str) -> str:
        return " & ".join(text.translate(ESCAPES) for text in cells) + r" \\"

    lines = [
        rf"\begin{{tabular}}{{ll{'r' * len(columns)}}}",
        r"\toprule",
        line("model", "vectors", *(benchmark for benchmark, _ in columns)),
        r"\midrule",
        *(line(*system, *map(cell, cells)) for system, cells in systems.items()),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"
