"""Answers as pandas has them."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import pandas as pd
import pyarrow as pa

from verbspace.queries.loaded import Drawing


class DrawnFrame(pd.DataFrame):
    """In a notebook it draws itself. What is made from it, such as `head()`, is a plain DataFrame."""

    _metadata: ClassVar[list[str]] = ["html"]

    def _repr_html_(self) -> str:
        return str(self.html)


def data_frame(columns: Sequence[str], rows: Iterable[Sequence[Any]], drawing: Drawing | None) -> pd.DataFrame:
    if drawing is None:
        return pd.DataFrame(list(rows), columns=list(columns))
    frame = DrawnFrame(list(rows), columns=list(columns))
    frame.html = drawing.html()
    return frame


def frame_of(table: pa.Table) -> pd.DataFrame:
    """A column of whole numbers stays one, though some are missing."""
    return table.to_pandas(types_mapper={pa.int32(): pd.Int32Dtype(), pa.int64(): pd.Int64Dtype()}.get)
