"""From overlays to a run's settings, with any mistake refused before work starts."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from verbspace.io.errors import InputError, unknown
from verbspace.io.folders import settled_store
from verbspace.locations import PROJECT
from verbspace.runtime.mistakes import naming_mistakes
from verbspace.runtime.overlays import Overlay, Raw, add_up, defaults
from verbspace.settings.base import absolute
from verbspace.settings.entries import NO_VECTORS, SHORT_MODULE_NAMES, ModelEntry
from verbspace.settings.root import Settings
from verbspace.settings.stages import BUILT_IN_PARSERS, ParserSettings, spacy_language

if TYPE_CHECKING:
    from verbspace.models.base import Model

# A folder, or a name such as `de_core_news_sm`.
SPACY_MODEL = re.compile(r"/|_(core|dep)_")


def _usual_backend(parser: ParserSettings, language: str) -> str:
    if parser.model == "auto":
        return "spacy" if language == "en" and not parser.folder else "stanza"
    if SPACY_MODEL.search(parser.model):
        return "spacy"
    return "stanza" if parser.model.startswith("default") or parser.folder else "spacy"


def _settled_parser(parser: ParserSettings, language: str, base: Path) -> ParserSettings:
    """With a model's folder in full, and no `auto` left but Stanza's model, which depends on what it has."""
    backend = parser.backend
    if backend == "auto":
        backend = _usual_backend(parser, language)
    elif backend not in BUILT_IN_PARSERS and ":" not in backend:
        raise unknown("`parser.backend`", backend, ["auto", *BUILT_IN_PARSERS])
    if parser.gpu and backend == "spacy":
        raise InputError("Config key `parser.gpu` is for Stanza. Take it out, or set `parser.backend: stanza`.")
    model = parser.model
    if "/" in model:
        model = str(absolute(model, base))
    elif model == "auto" and backend == "spacy":
        code = spacy_language(language)
        model = f"{code}_core_web_sm" if code in ("en", "zh") else f"{code}_core_news_sm"
    return parser.model_copy(update={"backend": backend, "model": model})


def entry_class(name: str, entry: ModelEntry) -> type[Model]:
    # Imported late: the commands that only read a corpus need no model.
    from verbspace.models.base import Model
    from verbspace.models.loading import model_class

    if entry.module.endswith(".py"):
        raise InputError(f"Config key `models.{name}.module` needs its class too, as in `{entry.module}:MyModel`")
    if ":" not in entry.module:
        mistyped = unknown(f"`models.{name}.module`", entry.module, SHORT_MODULE_NAMES)
        raise InputError(f"{mistyped} A model of your own is `package.module:Class` or `file.py:Class`.")
    try:
        kind = model_class(entry)
    except InputError as error:
        raise InputError(f"Config key `models.{name}.module`: {error}") from error
    if not issubclass(kind.Options, Model.Options):
        raise InputError(f"Config key `models.{name}.module`: {kind.__name__}.Options must extend Model.Options")
    if not kind.gives("embed") and not kind.gives("compare"):
        raise InputError(f"Config key `models.{name}.module`: {kind.__name__} has neither `embed` nor `compare`")
    return kind


def checked_model(name: str, entry: ModelEntry, base: Path) -> ModelEntry:
    """Held against what its class declares, and with the paths among its options in full."""
    kind = entry_class(name, entry)
    with naming_mistakes(entry.options, "models", name, "options"):
        options = kind.Options.model_validate(entry.options)
    if entry.landmark == "bare" and not (kind.in_word_space or kind.has_bare_verbs):
        raise InputError(f"`models.{name}.landmark` cannot be bare: this model's vectors are not word vectors")
    vectors = entry.vectors
    if not kind.uses_word_vectors():
        vectors = vectors or [NO_VECTORS]
    elif NO_VECTORS in vectors:
        raise InputError(f"`models.{name}.vectors` cannot be {NO_VECTORS}: this model reads word vectors")
    files = {key: str(absolute(value, base)) for key, value in options if isinstance(value, Path)}
    return entry.model_copy(update={"options": entry.options | files, "vectors": vectors})


def _is_default(name: str, entry: ModelEntry) -> bool:
    """Such an entry is known to be right, so its class need not be imported."""
    if name not in defaults()["models"]:
        return False
    default = ModelEntry.model_validate(defaults()["models"][name])
    return entry.spec == default.spec and entry.vectors == default.vectors


def validated(raw: Raw, base: Path) -> Settings:
    with naming_mistakes(raw):
        return Settings.model_validate(raw, context={"base": base})


def resolve(overlays: Iterable[Overlay], base: Path) -> Settings:
    """Relative paths start from `base`. Resolving the result again changes nothing."""
    raw = add_up(list(overlays), base)
    if raw["data_folders"] == defaults()["data_folders"]:
        # The default folders are also looked for beside the project, wherever the command is typed.
        folders = [absolute(folder, start) for start in (base, PROJECT) for folder in raw["data_folders"]]
        raw["data_folders"] = list(dict.fromkeys(folders))
    settings = validated(raw, base)
    models = {
        name: entry if _is_default(name, entry) else checked_model(name, entry, base)
        for name, entry in settings.models.items()
    }
    parser = _settled_parser(settings.parser, settings.language, base)
    store = settled_store(settings.store) if settings.store else None
    return settings.model_copy(update={"models": models, "parser": parser, "store": store})
