"""spaCy models: en_core_web_sm through the fast parser, any other through spaCy's own pipeline."""

from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa

from verbspace.digests import file_digest, value_digest
from verbspace.errors import InputError
from verbspace.locations import cache_folder
from verbspace.parse.models import spacy_model_files
from verbspace.parse.schema import Parser, Tokens, tokens_from_rows
from verbspace.storage import read_arrays

FAST_MODEL = "en_core_web_sm"


class StockParser:
    def __init__(self, model: str) -> None:
        import spacy

        self.nlp = spacy.load(model, exclude=["ner"])
        if "parser" not in self.nlp.pipe_names:
            raise InputError(f"The spaCy model {model} has no dependency parser")

    def parse(self, texts: pa.Array) -> Tokens:
        return tokens_from_rows(
            (
                unit,
                t.is_sent_start,
                t.text,
                bool(t.whitespace_),
                t.lemma_ or t.text,
                t.pos_,
                t.tag_,
                t.head.i - t.i,
                t.dep_,
            )
            for unit, document in enumerate(self.nlp.pipe(texts.to_pylist(), batch_size=32))
            for t in document
        )


def load(model: str, fast: bool, **_: Any) -> Parser:
    files = spacy_model_files(model)
    if fast and model == FAST_MODEL:
        exporter = Path(__file__).parent / "fast" / "export.py"
        key = value_digest([version("spacy"), [file_digest(path) for path in (exporter, *files)]])
        exported = cache_folder() / "parsers" / f"{key}.npz"
        if not exported.exists():
            from verbspace.parse.fast.export import export

            export(model, exported)
        weights, notes = read_arrays(exported)
        if not notes["differences"]:
            from verbspace.parse.fast.pipeline import FastParser

            return FastParser(weights, notes)
        print(f"Using spaCy's own pipeline, because {'; '.join(notes['differences'])}")
    return StockParser(model)
