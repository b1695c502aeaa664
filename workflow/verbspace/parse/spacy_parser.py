"""spaCy models: en_core_web_sm through the fast parser, any other through spaCy's own pipeline."""

from collections.abc import Iterator
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa

from verbspace.data.parses import Token, Tokens
from verbspace.io.arrays import read_arrays_and_notes
from verbspace.io.digests import file_digest, value_digest
from verbspace.io.errors import InputError
from verbspace.io.imports import installed_folder
from verbspace.locations import cache_folder
from verbspace.parse.base import Identity, Parser

if TYPE_CHECKING:
    from verbspace.parse.fast.pipeline import FastParser

FAST_MODEL = "en_core_web_sm"
UNUSED_FOLDERS = {"__pycache__", "ner", "senter"}


def model_files(model: str) -> list[Path]:
    """The files of a model that is given by its package name or its folder."""
    folder = Path(model) if Path(model).is_absolute() else installed_folder(model)
    if folder is None or not folder.is_dir():
        raise InputError(
            f"The spaCy model {model} is not installed. Install it with `python -m spacy download {model}` "
            f"or `conda install -c conda-forge spacy-model-{model}`."
        )
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in files if UNUSED_FOLDERS.isdisjoint(path.relative_to(folder).parts))


class StockParser:
    def __init__(self, model: str) -> None:
        import spacy

        self.nlp = spacy.load(model, exclude=["ner"])
        if "parser" not in self.nlp.pipe_names:
            raise InputError(f"The spaCy model {model} has no dependency parser")

    def _tokens(self, texts: list[str]) -> Iterator[Token]:
        for unit, document in enumerate(self.nlp.pipe(texts, batch_size=32)):
            for token in document:
                yield Token(
                    unit=unit,
                    starts_sentence=token.is_sent_start,
                    form=token.text,
                    space=bool(token.whitespace_),
                    lemma=token.lemma_ or token.text,
                    upos=token.pos_,
                    tag=token.tag_,
                    head=token.head.i - token.i,
                    label=token.dep_,
                    features=str(token.morph),
                )

    def parse(self, texts: pa.Array) -> Tokens:
        return Tokens.of(self._tokens(texts.to_pylist()))


def _exported_weights(model: str, files: list[Path]) -> Path:
    """Copied out of spaCy once, so that later jobs need not import it."""
    exporter = Path(__file__).parent / "fast" / "export.py"
    key = value_digest([version("spacy"), [file_digest(path) for path in (exporter, *files)]])
    exported = cache_folder() / "parsers" / f"{key}.npz"
    if not exported.exists():
        from verbspace.parse.fast.export import export

        export(model, exported)
    return exported


def load_pipeline(model: str, fast: bool) -> FastParser | StockParser:
    files = model_files(model)
    if fast and model == FAST_MODEL:
        weights, notes = read_arrays_and_notes(_exported_weights(model, files))
        if not notes["differences"]:
            from verbspace.parse.fast.pipeline import FastParser

            return FastParser(weights, notes)
        print(f"Using spaCy's own pipeline, because {'; '.join(notes['differences'])}")
    return StockParser(model)


class SpacyParser(Parser):
    @cached_property
    def pipeline(self) -> FastParser | StockParser:
        return load_pipeline(self.settings.model, self.settings.fast)

    def parse(self, texts: pa.Array) -> Tokens:
        return self.pipeline.parse(texts)

    def identity(self) -> Identity:
        return Identity(self.settings.fast, model_files(self.settings.model))
