"""The corpus formats. The settings, the schema, the command line and the readers all go by this table."""

from collections.abc import Mapping
from typing import NamedTuple


class Format(NamedTuple):
    """A format of raw text has a `reader`, by import path. One of ready trees has `columns`, counted from 0."""

    extensions: tuple[str, ...] = ()
    first_line: str = ""
    encoding: str = "utf-8"
    reader: str = ""
    columns: Mapping[str, int] = {}
    # For trees: what starts a line that is not a word, and one that opens a document.
    comment: str = "#"
    new_document: str = "# newdoc"
    is_compressed: bool = False

    @property
    def is_parsed(self) -> bool:
        return bool(self.columns)


CONLL_COLUMNS = {"id": 0, "form": 1, "lemma": 2, "upos": 3, "tag": 4, "head": 6, "label": 7}

# A file with no known extension is of the first format whose `first_line` it matches, or else `text`.
FORMATS = {
    "text": Format(extensions=(".txt",), reader="verbspace.corpus.raw:read_plain_text"),
    "jsonl": Format(
        extensions=(".jsonl", ".ndjson", ".json"),
        first_line=r'\{\s*"',
        reader="verbspace.corpus.raw:read_json_lines",
    ),
    "parquet": Format(
        extensions=(".parquet",),
        first_line="PAR1",
        reader="verbspace.corpus.raw:read_parquet",
        is_compressed=True,
    ),
    "wikiextractor": Format(first_line=r"<doc\b", reader="verbspace.corpus.raw:read_wikiextractor"),
    "conllu": Format(
        extensions=(".conllu",),
        first_line=r"(#[^\r\n]*+\s++)*+1(-\d+)?(\t[^\t\n]*){7}",
        columns=CONLL_COLUMNS | {"misc": 9},
    ),
    "conllx": Format(extensions=(".conllx", ".conll"), columns=CONLL_COLUMNS),
    "ukwac": Format(
        first_line=r"<text\b",
        encoding="latin-1",
        columns={"form": 0, "lemma": 1, "upos": 2, "tag": 2, "id": 3, "head": 4, "label": 5},
        comment="<",
        new_document="<text",
    ),
}
FORMAT_CHOICES = ("auto", *FORMATS)

# What a single line break means in raw text.
LAYOUT_CHOICES = ("auto", "lines", "paragraphs")
