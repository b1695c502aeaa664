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

    @property
    def width(self) -> int:
        return max(self.columns.values()) + 1


CONLL_COLUMNS = {"id": 0, "form": 1, "lemma": 2, "upos": 3, "tag": 4, "features": 5, "head": 6, "label": 7}

# Tags, each on a line of its own, and then a line of one token with or without more columns.
TAG_LINES = r"(<[^\t\r\n]*>[ \t]*[\r\n]\s*)"
UKWAC_WORD = r"([^\t\n]*\t){3}1\t\d+\t[^\t\n]*(\n|$)"
VERTICAL = rf"{TAG_LINES}+?(<s[ >]|[^\s<]+\t|([^\s<]+[ \t]*\r?\n){{3}})"

# Of the formats that have a file's extension, or else of all, the first whose `first_line` it matches is taken.
# Failing that, the last that has its extension, or else `text`.
FORMATS = {
    "text": Format(reader="verbspace.corpus.raw:read_plain_text"),
    "json": Format(
        extensions=(".json",),
        first_line=r'\[\s*(\{\s*"|"[^"]*"\s*[],])|\{(\s*"[^\r\n]*[,{[])?\s*[\r\n]\s*["{]',
        reader="verbspace.corpus.records:read_json",
    ),
    "jsonl": Format(
        extensions=(".jsonl", ".ndjson", ".json"),
        first_line=r'\{\s*"[^"\r\n]*"\s*:',
        reader="verbspace.corpus.records:read_json_lines",
    ),
    "csv": Format(extensions=(".csv",), reader="verbspace.corpus.sheets:read_csv"),
    "tsv": Format(extensions=(".tsv", ".tab"), reader="verbspace.corpus.sheets:read_csv"),
    "xlsx": Format(
        extensions=(".xlsx", ".xlsm", ".xls", ".ods"),
        reader="verbspace.corpus.sheets:read_workbook",
        is_compressed=True,
    ),
    "parquet": Format(
        extensions=(".parquet",),
        first_line="PAR1\x15",
        reader="verbspace.corpus.records:read_parquet",
        is_compressed=True,
    ),
    "conllu": Format(
        extensions=(".conllu",),
        first_line=r"# (newdoc|sent_id|global\.columns)\b|(#[^\r\n]*+\s++)*+1(-\d+)?(\t[^\t\n]*){7}",
        columns=CONLL_COLUMNS | {"misc": 9},
    ),
    "conllx": Format(extensions=(".conllx", ".conll"), columns=CONLL_COLUMNS),
    "ukwac": Format(
        extensions=(".vert", ".vrt"),
        first_line=rf"(?=<text\b){TAG_LINES}+{UKWAC_WORD}",
        encoding="latin-1",
        columns={"form": 0, "lemma": 1, "upos": 2, "tag": 2, "id": 3, "head": 4, "label": 5},
        comment="<",
        new_document="<text",
    ),
    "vertical": Format(
        extensions=(".vert", ".vrt"), first_line=VERTICAL, reader="verbspace.corpus.vertical:read_vertical"
    ),
    "wikiextractor": Format(first_line=r"<doc\b", reader="verbspace.corpus.raw:read_wikiextractor"),
}
FORMAT_CHOICES = ("auto", *FORMATS)

# For what is not read: a way to make it into something that is.
AS_TEXT = "Make it plain text with `{}`, and name just the .txt files"
CONVERSIONS = {
    ".pdf": AS_TEXT.format("pdftotext FILE"),
    ".xml": AS_TEXT.format("xmllint --xpath 'string(/)' FILE > FILE.txt"),
    **dict.fromkeys(
        (".html", ".htm", ".docx", ".odt", ".rtf", ".epub"),
        AS_TEXT.format("pandoc FILE -t plain --wrap=none -o FILE.txt"),
    ),
    ".doc": "Save it as plain text in UTF-8",
    **dict.fromkeys((".7z", ".rar"), "Unpack it, and name the folder"),
    **dict.fromkeys((".sav", ".dta", ".rds", ".rdata", ".pkl", ".feather", ".arrow"), "Save it as CSV or Parquet"),
}

# What a single line break means in raw text.
LAYOUT_CHOICES = ("auto", "lines", "paragraphs")
