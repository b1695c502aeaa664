"""From an entry under `models:` to a model: the one public `Model` that its module defines."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from verbspace.errors import InputError
from verbspace.models.base import Model
from verbspace.models.resources import Resources


def model_class(module: str) -> type[Model]:
    loaded = import_module(f"verbspace.models.{module}")
    for name, value in vars(loaded).items():
        if (
            isinstance(value, type)
            and issubclass(value, Model)
            and value.__module__ == loaded.__name__
            and name[0] != "_"
        ):
            return value
    raise InputError(f"verbspace.models.{module} defines no model")


def build_model(entry: Mapping[str, Any], resources: Resources) -> Model:
    return model_class(entry["module"])(resources, **entry.get("options", {}))
