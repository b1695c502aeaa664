"""The whole of a run's settings, and the rows and sweep points that they call for."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from verbspace.settings.base import Language, Location, Name, Section, Share, Text, UnknownName
from verbspace.settings.entries import NO_VECTORS, BenchmarkEntry, ModelEntry, SweepEntry, SweepValue
from verbspace.settings.stages import (
    ContextSettings,
    CorpusEntry,
    ParserSettings,
    PpmiSettings,
    PrototypeSettings,
    WordSettings,
)
from verbspace.settings.vectors import Centred, GoogleNews, VectorsEntry

DEFAULT_MODEL = "verbspace"
OWN_MODELS = "verbspace.models."

# A sweep point is known by its folder, so the main run's is empty.
MAIN_RUN = ""


class System(NamedTuple):
    """A row of the results table."""

    model: str
    vectors: str

    @classmethod
    def parse(cls, name: str) -> System:
        """From `model:vectors`."""
        return cls(*name.split(":"))


class SweepRow(NamedTuple):
    """One system at one value of a sweep."""

    sweep: str
    setting: str
    value: SweepValue
    system: System

    @property
    def point(self) -> str:
        """The folder for the files that this value changes."""
        name = re.sub(r"[^\w.=-]", "_", f"{self.setting}={self.value}")
        return f"sweeps/{name}/"


def has_braces(path: Path) -> bool:
    return "{" in str(path) or "}" in str(path)


def enabled(entries: Mapping[str, Any]) -> list[str]:
    return [name for name, entry in entries.items() if entry.enabled]


class Settings(Section):
    """docs/configuration.md says what each key does."""

    output: Location
    store: Location | None
    corpus: Annotated[list[CorpusEntry], Field(min_length=1)]
    corpus_fraction: Share
    shard_words: Annotated[int, Field(ge=100, le=20_000_000)]
    language: Language
    offline: bool
    data_folders: list[Location]
    phrases: list[Text]
    resamples: Annotated[int, Field(ge=20, le=100_000)]
    encoder: Text
    # Runs of format version 1 have none of these three.
    wordnet: bool = True
    explorer: bool = True
    benchmark_table: bool | Literal["auto"] = True
    parser: ParserSettings
    words: WordSettings
    ppmi: PpmiSettings
    prototypes: PrototypeSettings
    contexts: ContextSettings
    vectors: dict[Name, VectorsEntry]
    models: dict[Name, ModelEntry]
    benchmarks: dict[Name, BenchmarkEntry]
    papers: bool
    tuning: bool
    sweeps: dict[Name, SweepEntry]
    sweep_benchmarks: list[Name]

    @field_validator("corpus", mode="before")
    @classmethod
    def _as_list(cls, corpus: Any) -> Any:
        return [corpus] if isinstance(corpus, str | dict) else corpus

    @model_validator(mode="after")
    def _names_its_own_entries(self) -> Self:
        users_of_vectors: list[ModelEntry | SweepEntry] = [*self.models.values(), *self.sweeps.values()]
        named = {
            "vectors": [name for entry in users_of_vectors for name in entry.vectors if name != NO_VECTORS],
            "models": [name for sweep in self.sweeps.values() for name in sweep.models],
            "benchmarks": self.sweep_benchmarks,
        }
        for section, names in named.items():
            known = getattr(self, section)
            for name in names:
                if name not in known:
                    raise UnknownName(f"entry of `{section}`:", name, known)
        return self

    @model_validator(mode="after")
    def _centres_other_vectors(self) -> Self:
        uncentred = [name for name, entry in self.vectors.items() if not isinstance(entry, Centred)]
        for name, entry in self.vectors.items():
            if isinstance(entry, Centred) and entry.of not in uncentred:
                raise UnknownName(f"set to centre in `vectors.{name}.of`:", entry.of, uncentred)
        return self

    def source_name(self, vectors: str) -> str:
        """The set that was trained or loaded for these vectors."""
        entry = self.vectors.get(vectors)
        return entry.of if isinstance(entry, Centred) else vectors

    def source_entry(self, vectors: str) -> VectorsEntry | None:
        return self.vectors.get(self.source_name(vectors))

    def _suit_language(self, vectors: str) -> bool:
        return self.language == "en" or not isinstance(self.source_entry(vectors), GoogleNews)

    @property
    def store_folder(self) -> Path:
        """From the output folder."""
        if self.store is None:
            return Path("store")
        # Snakemake would read braces as wildcards. Often they are in a parent of both folders.
        return Path(os.path.relpath(self.store, self.output)) if has_braces(self.store) else self.store

    @property
    def systems(self) -> list[System]:
        return [
            System(model, vectors)
            for model in enabled(self.models)
            for vectors in self.models[model].vectors or enabled(self.vectors)
            if self._suit_language(vectors)
        ]

    @property
    def default_system(self) -> System | None:
        return preferred(self.systems) if self.systems else None

    @property
    def modules(self) -> dict[str, str]:
        """That of each model in the run."""
        return {system.model: self.models[system.model].module for system in self.systems}

    @property
    def usage_vectors(self) -> str | None:
        """Those of the built-in default model, whose tables the senses and sketches need. None if the run lacks it."""
        system = self.default_system
        has_it = system and system.model == DEFAULT_MODEL and self.models[DEFAULT_MODEL].module.startswith(OWN_MODELS)
        return system.vectors if system and has_it else None

    @property
    def reference_system(self) -> System | None:
        """The built-in one that guests are tested against."""
        guests = self.guest_systems
        built_in = [system for system in self.systems if system not in guests]
        return preferred(built_in) if built_in else None

    @property
    def guest_systems(self) -> list[System]:
        """Those of users' own models and of outside scores."""
        return [system for system in self.systems if not self.models[system.model].module.startswith(OWN_MODELS)]

    @property
    def vectors_in_use(self) -> list[str]:
        names = (system.vectors for system in self.systems if system.vectors != NO_VECTORS)
        return list(dict.fromkeys(names))

    @property
    def benchmarks_in_use(self) -> list[str]:
        """Those that are enabled, and of the run's language or of none."""
        return [name for name in enabled(self.benchmarks) if self.benchmarks[name].language in (None, self.language)]

    @property
    def sweep_rows(self) -> list[SweepRow]:
        return [
            SweepRow(name, sweep.setting, value, System(model, vectors))
            for name, sweep in self.sweeps.items()
            if sweep.enabled
            for value in sweep.values
            for model in sweep.models
            for vectors in sweep.vectors
            if self._suit_language(vectors)
        ]


def preferred(systems: list[System]) -> System:
    """The default model's first row, or else the first of all."""
    return next((system for system in systems if system.model == DEFAULT_MODEL), systems[0])
