"""A finished run's folder: its settings, its files and its models."""

import json
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from verbspace.artifacts import PLAN, artifact_path, model_inputs, table_rows
from verbspace.columns import Words
from verbspace.corpus.shards import parse_file, planned_shards
from verbspace.counts.lexicon import Lexicon
from verbspace.errors import InputError, unknown
from verbspace.models.base import Model
from verbspace.models.registry import build_model
from verbspace.models.resources import Resources
from verbspace.storage import check_version, read_table

DEFAULT_MODEL = "verbspace"


class System(NamedTuple):
    """A row of the results table."""

    model: str
    vectors: str


class RunFolder:
    def __init__(self, folder: Path) -> None:
        if not (folder / "config.json").is_file():
            raise InputError(f"{folder} is not a finished run: it has no config.json. Make one with `verbspace run`.")
        self.folder = folder
        record = check_version(folder / "config.json", json.loads((folder / "config.json").read_bytes()))
        self.config, self.parser = record["config"], record["parser"]
        self.systems = [System(*row) for row in table_rows(self.config)]
        self._models: dict[System, Model] = {}

    def file(self, artifact: str, vectors: str = "", model: str = "") -> Path:
        if not (path := self.folder / artifact_path(artifact, self.config, vectors, model)).exists():
            raise InputError(f"{path} is missing. Run the workflow again to make it.")
        return path

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.read(self.file("lexicon"))

    def matching(self, model: str | None, vectors: str | None) -> list[System]:
        found = self.systems
        for field, name in (("model", model), ("vectors", vectors)):
            known = {getattr(system, field) for system in found}
            if name is not None and name not in known:
                raise unknown(f"{field} for this run:", name, known)
            found = [system for system in found if name in (None, getattr(system, field))]
        if not found:
            raise InputError(f"{self.folder} has no models")
        return found

    def system(self, model: str | None = None, vectors: str | None = None) -> System:
        return min(self.matching(model, vectors), key=lambda system: system.model != DEFAULT_MODEL)

    def model(self, system: System) -> Model:
        if system not in self._models:
            files = {name: self.file(name, system.vectors, system.model) for name in model_inputs(self.config, *system)}
            resources = Resources(files)
            resources.lexicon = self.lexicon
            self._models[system] = build_model(self.config["models"][system.model], resources)
        return self._models[system]

    def similarities(self, system: System, benchmark: str, variant: str = "") -> np.ndarray:
        """The stored score of each of a benchmark's pairs."""
        table = read_table(
            self.folder / variant / artifact_path("similarities", self.config, system.vectors, system.model)
        )
        return np.asarray(table["score"].to_numpy()[Words.of(table["benchmark"]).among({benchmark})])

    def forget(self, system: System) -> None:
        """Free a model's arrays."""
        self._models.pop(system, None)

    def parses(self) -> dict[str, Path]:
        store = self.folder / (self.config["store"] or "store")
        shards = planned_shards(self.folder / PLAN, self.config["corpus_fraction"])
        return {shard: parse_file(store, self.parser, shard) for shard in shards}
