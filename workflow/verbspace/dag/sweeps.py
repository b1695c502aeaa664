"""Sweeps: each point is the main configuration with one setting changed.

A point has a folder of its own for just the artifacts that its setting reaches, and shares the rest.
"""

import copy
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from verbspace.artifacts import NO_VECTORS, TENSOR_MODEL, Config, artifact_path, enabled, model_inputs
from verbspace.config import check
from verbspace.errors import unknown


class Point(NamedTuple):
    sweep: str
    setting: str
    value: Any
    folder: str
    model: str
    vectors: str


def _changed(config: Config, setting: str, value: Any) -> Config:
    variant = copy.deepcopy(config)
    *path, key = setting.split(".")
    if path == ["options"]:
        holders = [entry["options"] for entry in variant["models"].values() if key in entry.get("options", {})]
    else:
        holders = [variant]
        for name in path:
            holders = [holder[name] for holder in holders if isinstance(holder.get(name), dict)]
    if not holders or key not in holders[0]:
        raise unknown("sweep setting", setting, [".".join([*path, name]) for holder in holders for name in holder])
    for holder in holders:
        holder[key] = value
    return variant


def _settings_behind(config: Config, artifact: str, vectors: str, model: str) -> Any:
    counts = [config["words"], config["corpus_fraction"]]
    match artifact:
        case "extraction":
            return config["words"]
        case "ppmi":
            return [counts, config["ppmi"]]
        case "tensor":
            return _settings_behind(config, "fitted", NO_VECTORS, TENSOR_MODEL)
        case "contexts":
            return [_settings_behind(config, "vectors", vectors, model), config["contexts"]]
        case "vectors":
            return [counts, config["vectors"][vectors]]
        case "prototypes":
            return [_settings_behind(config, "vectors", vectors, model), config["prototypes"]]
        case "fitted" | "similarities" | "scores":
            inputs = [name for name in model_inputs(config, model, vectors) if name != "fitted"]
            return [config["models"][model], [_settings_behind(config, name, vectors, model) for name in inputs]]
    return counts


class Variants:
    """The configuration of each folder. The main one's folder is the empty string."""

    def __init__(self, config: Config) -> None:
        self.configs = {"": config}
        self.points = list(self._fan_out(config))

    def _fan_out(self, config: Config) -> Iterator[Point]:
        for name in enabled(config, "sweeps"):
            sweep = config["sweeps"][name]
            for value in sweep["values"]:
                folder = "sweeps/" + re.sub(r"[^\w.=-]", "_", f"{sweep['setting']}={value}") + "/"
                self.configs[folder] = _changed(config, sweep["setting"], value)
                check(self.configs[folder])
                for model in sweep["models"]:
                    yield from (Point(name, sweep["setting"], value, folder, model, each) for each in sweep["vectors"])

    def owner(self, folder: str, artifact: str, vectors: str = "", model: str = "") -> str:
        own, main = (_settings_behind(self.configs[each], artifact, vectors, model) for each in (folder, ""))
        return "" if own == main else folder

    def path(self, folder: str, artifact: str, vectors: str = "", model: str = "") -> str:
        return self.owner(folder, artifact, vectors, model) + artifact_path(
            artifact, self.configs[folder], vectors, model
        )
