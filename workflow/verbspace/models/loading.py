"""From an entry under `models:` to a model. Built-in models and users' own load alike."""

from collections.abc import Callable, Sequence
from pathlib import Path

from verbspace.io.imports import load_subclass
from verbspace.models.base import Model
from verbspace.settings.entries import ModelSpec
from verbspace.settings.root import Settings, System


def model_class(spec: ModelSpec) -> type[Model]:
    return load_subclass(spec.module, Model)


def build_model(spec: ModelSpec, files: Sequence[Path], fitting: bool = False) -> Model:
    """`files` are in the order of `input_files`."""
    kind = model_class(spec)
    return kind(spec.options, dict(zip(kind.input_paths(fitting), files, strict=True)), spec.landmark)


def input_files(settings: Settings, system: System, fitting: bool = False) -> list[str]:
    """What a system reads, from the run's folder."""
    paths = model_class(settings.models[system.model]).input_paths(fitting)
    return [path.format(model=system.model, vectors=system.vectors, settings=settings) for path in paths]


def open_system(settings: Settings, system: System, locate: Callable[[str], Path]) -> Model:
    """`locate` finds a file by its path in the run's folder."""
    files = [locate(path) for path in input_files(settings, system)]
    return build_model(settings.models[system.model], files)
