"""The built-in benchmarks and models in words, from glossary.yaml."""

from pathlib import Path

import yaml

from verbspace.settings.root import OWN_MODELS

TERMS: dict[str, dict[str, str]] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
YOURS = "Your own"


def defined(section: str, name: str) -> str:
    """By the longest entry that the name starts with. Empty for a user's own."""
    prefixes = [entry for entry in TERMS[section] if f"{name}-".startswith(f"{entry}-")]
    return TERMS[section][max(prefixes, key=len)] if prefixes else ""


def family(module: str) -> str:
    is_built_in = module.startswith(OWN_MODELS)
    return TERMS["families"][module.removeprefix(OWN_MODELS).partition(".")[0]] if is_built_in else YOURS


def model_in_words(name: str, module: str) -> str:
    if family(module) == YOURS:
        return ""
    ending = [words for suffix, words in TERMS["endings"].items() if name.endswith(suffix)]
    return ", ".join(filter(None, [defined("models", name), *ending]))
