"""Stanza: any language that it has a model for, on a CPU or a GPU."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import stanza

from verbspace.downloads import require_network
from verbspace.errors import InputError
from verbspace.parse.schema import Parser, Tokens, tokens_from_rows

UNITS_AT_ONCE = 200
PROCESSORS = "tokenize,pos,lemma,depparse"


class StanzaParser:
    def __init__(self, language: str, package: str, folder: str, gpu: bool) -> None:
        try:
            # Stanza adds its multi-word token step by itself where the language has one.
            self.pipeline = stanza.Pipeline(
                language,
                dir=folder,
                package=package,
                processors=PROCESSORS,
                use_gpu=gpu,
                download_method=None,
                verbose=False,
            )
        except (FileNotFoundError, ValueError) as error:
            raise InputError(
                f"Stanza's {package} model for {language} cannot be loaded from {folder}: {error}"
            ) from error

    def _rows(self, texts: list[str]) -> Iterator[tuple[object, ...]]:
        for first in range(0, len(texts), UNITS_AT_ONCE):
            for unit, document in enumerate(self.pipeline.bulk_process(texts[first : first + UNITS_AT_ONCE]), first):
                for word in document.iter_words():
                    token = word.parent
                    space = word is not token.words[-1] or document.text[token.end_char : token.end_char + 1] == " "
                    head = word.head - word.id if word.head else 0
                    lemma, tag = word.lemma or word.text, word.xpos or "_"
                    yield unit, word.id == 1, word.text, space, lemma, word.upos, tag, head, word.deprel

    def parse(self, texts: pa.Array) -> Tokens:
        return tokens_from_rows(self._rows(texts.to_pylist()))


def load(language: str, model: str, folder: str, gpu: bool, **_: Any) -> Parser:
    return StanzaParser(language, model, folder, gpu)


def run(language: str, model: str, done: Path) -> None:
    """Download a model once, so that parse jobs do not race to do it."""
    require_network(f"Stanza's {language} model (see `parser.folder`)")
    stanza.download(language, model_dir=str(done.parent), package=model, processors=PROCESSORS)
    done.touch()
