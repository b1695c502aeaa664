"""Merge the user's settings into the defaults, and refuse a mistake before any work starts."""

import copy
import inspect
import re
import typing
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from verbspace.artifacts import NO_VECTORS, Config
from verbspace.errors import InputError, unknown
from verbspace.locations import PACKAGE, PROJECT, cache_folder

NAMED_SECTIONS = ("vectors", "models", "benchmarks", "sweeps")


class _Loader(yaml.CSafeLoader):
    """Reads 1e-4 as a number, as YAML 1.2 does."""


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+$"), list("-+0123456789")
)


def read_yaml(path: Path) -> Config:
    try:
        with path.open("rb") as file:
            content = yaml.load(file, _Loader) or {}
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be read as YAML: {error}") from error
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold `key: value` lines")
    return content


@cache
def defaults() -> Config:
    return read_yaml(PROJECT / "config" / "config.yaml")


@cache
def _validator() -> jsonschema.Draft202012Validator:
    return jsonschema.Draft202012Validator(read_yaml(PROJECT / "workflow" / "schemas" / "config.schema.yaml"))


def merged(base: Mapping[str, Any], overlay: Mapping[str, Any]) -> Config:
    result = dict(base)
    for key, value in overlay.items():
        both_nest = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both_nest else value
    return result


def _spelled_out(section: str, given: Any) -> Any:
    """A list enables just those entries, and `name: true` or `false` switches one."""
    known = defaults()[section]
    if isinstance(given, list):
        given = dict.fromkeys(known, False) | dict.fromkeys(map(str, given), True)
    if not isinstance(given, Mapping):
        return given
    for name, entry in given.items():
        if isinstance(entry, bool) and name not in known and section != "sweeps":
            raise unknown(f"entry of `{section}`:", name, known)
    return {
        name: {"enabled": entry} if isinstance(entry, bool) else entry
        for name, entry in given.items()
        if name in known or entry is not False
    }


def _complete_vectors(name: str, entry: Config) -> Config:
    """A new set of vectors takes what it does not say from the default set of its method."""
    by_method = {known["method"]: known for known in reversed(defaults()["vectors"].values())}
    method = entry.get("method", "load")
    if method not in by_method:
        raise unknown(f"`vectors.{name}.method`", method, by_method)
    for key in entry.keys() - by_method[method].keys() - {"enabled"}:
        raise unknown(f"key in `vectors.{name}`:", key, by_method[method])
    return dict(by_method[method]) | {"enabled": True} | entry


def _check_schema(config: Config) -> None:
    errors = sorted(_validator().iter_errors(config), key=lambda error: error.validator != "additionalProperties")
    for error in errors:
        place = ".".join(map(str, error.absolute_path))
        if error.validator == "additionalProperties":
            key = next(key for key in error.instance if key not in error.schema["properties"])
            raise unknown(f"key in `{place}`:" if place else "config key", key, error.schema["properties"])
        if error.validator == "oneOf":
            options = (" and ".join(option["required"]) for option in error.validator_value)
            raise InputError(f"Config key `{place}` needs one of: {'; '.join(options)}")
        raise InputError(f"Config key `{place}`: {error.message}")


def _check_options(name: str, entry: Config) -> None:
    """A model's constructor is the schema of its options."""
    from verbspace.models.registry import model_class

    modules = [path.stem for path in (PACKAGE / "models").glob("*.py")]
    if entry["module"] not in modules:
        raise unknown(f"`models.{name}.module`", entry["module"], modules)
    kind = model_class(entry["module"])
    parameters = dict(list(inspect.signature(kind).parameters.items())[1:])
    if parameters.pop("options", None):  # It passes the rest on to its base class.
        parameters |= list(inspect.signature(kind.__bases__[0]).parameters.items())[1:]
    for key, value in entry.get("options", {}).items():
        if key not in parameters:
            raise unknown(f"key in `models.{name}.options`:", key, parameters)
        wanted = parameters[key].annotation
        if typing.get_origin(wanted) is typing.Literal and value not in typing.get_args(wanted):
            raise unknown(f"value of `models.{name}.options.{key}`:", value, typing.get_args(wanted))
        if wanted in (bool, int, float) and type(value) not in ({int, float} if wanted is float else {wanted}):
            raise InputError(f"Config key `models.{name}.options.{key}`: {value!r} is not of type {wanted.__name__}")
    for key, parameter in parameters.items():
        if parameter.default is parameter.empty and key not in entry.get("options", {}):
            raise InputError(f"Config key `models.{name}.options` needs `{key}`")
    if entry.get("landmark") == "bare" and not kind.in_word_space:
        raise InputError(f"`models.{name}.landmark` cannot be bare: this model's vectors are not word vectors")


def check(config: Config) -> None:
    _check_schema(config)
    for name, entry in config["models"].items():
        default = defaults()["models"].get(name, {})
        if any(entry.get(key) != default.get(key) for key in ("module", "options", "landmark")):
            _check_options(name, entry)
    entries = [*config["models"].values(), *config["sweeps"].values()]
    references = [(section, entry.get(section, ())) for entry in entries for section in ("vectors", "models")]
    for section, names in [*references, ("benchmarks", config["sweep_benchmarks"])]:
        for name in set(names) - config[section].keys() - {NO_VECTORS}:
            raise unknown(f"entry of `{section}`:", name, config[section])
    for phrase in config["phrases"]:
        if not 2 <= len(phrase.split()) <= 3:
            raise InputError(
                f"Config key `phrases`: write {phrase!r} as `subject verb object`, with - for a missing noun"
            )


def _with_absolute_paths(config: Config, base: Path) -> Config:
    def absolute(path: str, base: Path = base) -> str:
        return str((base / Path(path).expanduser()).resolve())

    holders = [(config, "output"), (config, "store"), (config["parser"], "folder")]
    holders += [
        (entry, "path") for entry in (*config["corpus"], *config["vectors"].values(), *config["benchmarks"].values())
    ]
    if "/" in config["parser"]["model"]:
        holders.append((config["parser"], "model"))
    for holder, key in holders:
        if holder.get(key):
            holder[key] = absolute(holder[key])
    # The default folders are also looked for beside the project, wherever the command is typed.
    bases = [base, PROJECT] if config["data_folders"] == defaults()["data_folders"] else [base]
    config["data_folders"] = list(
        dict.fromkeys(absolute(folder, each) for each in bases for folder in config["data_folders"])
    )
    return config


def resolve(overlay: Mapping[str, Any], base: Path) -> Config:
    """The whole configuration. Relative paths start from `base`."""
    overlay = {key: _spelled_out(key, value) if key in NAMED_SECTIONS else value for key, value in overlay.items()}
    config = copy.deepcopy(merged(defaults(), overlay))
    if isinstance(config["corpus"], str | Mapping):
        config["corpus"] = [config["corpus"]]
    if isinstance(config["corpus"], list):
        config["corpus"] = [{"path": entry} if isinstance(entry, str) else entry for entry in config["corpus"]]
    _check_schema(config)
    config["vectors"] = {name: _complete_vectors(name, entry) for name, entry in config["vectors"].items()}
    check(config)
    parser = config["parser"]
    if parser["backend"] == "auto":
        parser["backend"] = "spacy" if config["language"] == "en" or parser["model"] != "auto" else "stanza"
    if parser["model"] == "auto":
        own = "en_core_web_sm" if config["language"] == "en" else f"{config['language']}_core_news_sm"
        parser["model"] = own if parser["backend"] == "spacy" else "default_fast"
    return _with_absolute_paths(config, base)


def parser_settings(config: Config) -> Config:
    """Just what the chosen backend reads."""
    parser = config["parser"]
    if parser["backend"] == "spacy":
        return {key: parser[key] for key in ("backend", "model", "fast")}
    folder = parser["folder"] or str(cache_folder() / "stanza" / f"{config['language']}-{parser['model']}")
    return {key: parser[key] for key in ("backend", "model", "gpu")} | {
        "language": config["language"],
        "folder": folder,
    }
