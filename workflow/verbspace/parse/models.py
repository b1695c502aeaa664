"""Find an installed spaCy model without importing spaCy."""

from importlib.util import find_spec
from pathlib import Path

from verbspace.errors import InputError


def spacy_model_files(model: str) -> list[Path]:
    """The files of a model that is given by its package name or its folder."""
    if Path(model).is_absolute() and Path(model).is_dir():
        folder = Path(model)
    elif model.isidentifier() and (spec := find_spec(model)) and spec.origin:
        folder = Path(spec.origin).parent
    else:
        raise InputError(
            f"The spaCy model {model} is not installed. Install it with `python -m spacy download {model}` "
            f"or `conda install -c conda-forge spacy-model-{model}`."
        )
    unused = {"__pycache__", "ner", "senter"}
    return sorted(
        path for path in folder.rglob("*") if path.is_file() and not unused & set(path.relative_to(folder).parts)
    )
