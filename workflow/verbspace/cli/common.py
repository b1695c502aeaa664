"""The arguments that several commands take, and how they print."""

import json
import math
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from verbspace.io.tsv import tsv

if TYPE_CHECKING:
    from verbspace.queries.loaded import Drawing
    from verbspace.queries.run import Queries

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A finished run.")]
PhraseText = Annotated[
    str, typer.Argument(metavar="PHRASE", help="`man draw sword`, `firm not rely on oil`, or a plain sentence.")
]
ModelName = Annotated[str | None, typer.Option("--model", metavar="NAME", help="A model of the results table.")]
VectorsName = Annotated[
    str | None, typer.Option("--vectors", metavar="NAME", help="Its word vectors, if it has several sets.")
]
Top = Annotated[int, typer.Option("--top", min=1, metavar="N", help="Rows to show.")]
Encoding = Annotated[str, typer.Option("--encoding", metavar="NAME", help="Of the file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of TSV.")]


def example(command: str) -> str:
    """For the end of a command's help. \\b keeps typer from wrapping it."""
    return f"\b\nExample:\n  verbspace {command}"


def write(texts: Iterable[str]) -> None:
    """A reader that has seen enough, such as `head`, is no failure."""
    try:
        sys.stdout.writelines(texts)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _json_cell(cell: Any) -> Any:
    return None if isinstance(cell, float) and math.isnan(cell) else cell


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]
    drawing: Drawing | None = None

    def print(self, as_json: bool, digits: int = 4) -> None:
        if as_json:
            records = [dict(zip(self.columns, map(_json_cell, row), strict=True)) for row in self.rows]
            write([json.dumps(records, ensure_ascii=False, indent=1), "\n"])
        else:
            write([tsv(self.columns, (dict(zip(self.columns, row, strict=True)) for row in self.rows), digits)])

    def show(self, as_text: bool | None, as_json: bool) -> None:
        wants_text = sys.stdout.isatty() if as_text is None else as_text
        if self.drawing and wants_text and not as_json:
            write([self.drawing.text()])
        else:
            self.print(as_json)


def open_run(folder: Path) -> Queries[Table]:
    """Its answers are plain tables, which spares the import of pandas."""
    from verbspace.queries.run import Queries

    return Queries(folder, Table)
