"""The stage that fits a model's parameters."""

from pathlib import Path
from typing import Any

from verbspace.models.registry import build_model
from verbspace.models.resources import Resources
from verbspace.phrases import from_columns, lemmatised
from verbspace.storage import read_table, write_arrays


def run(model: dict[str, Any], files: dict[str, str], phrases: Path, out: Path) -> None:
    resources = Resources(files)
    write_arrays(
        out, build_model(model, resources).fit(lemmatised(from_columns(read_table(phrases)), resources.lexicon))
    )
