"""Files of single phrases: one a line, or a table."""

from collections.abc import Iterator
from pathlib import Path

from verbspace.data.phrases import Phrase
from verbspace.io.errors import InputError
from verbspace.io.spreadsheets import Sheet
from verbspace.io.textfiles import canonical, read_lines
from verbspace.io.tsv import unguarded
from verbspace.scores.readers import tidy_word
from verbspace.triples.reading import PhraseReader, Typed

LAYOUTS = {"phrase": ["phrase"], "sentence": ["sentence"], "slots": ["verb"]}


def _table(path: Path, encoding: str) -> Sheet | None:
    try:
        sheet = Sheet(path, encoding, LAYOUTS)
    except InputError:
        return None
    # "judge pass sentence" is a phrase, and no header.
    return None if sheet.delimiter == " " and not set(sheet.header) <= set(Phrase._fields) else sheet


def _typed_phrases(path: Path, encoding: str) -> Iterator[tuple[int, Typed]]:
    if sheet := _table(path, encoding):
        for line, cells in sheet.rows():
            slots = tuple(tidy_word(cells.get(field, "")) for field in Phrase._fields)
            yield line, slots if sheet.layout == "slots" else cells[sheet.layout]
        return
    for line, text in read_lines(path, encoding):
        # A spreadsheet may add quotes, and empty cells.
        phrase = unguarded(canonical(text).strip().rstrip(",;\t ").strip('"').strip())
        if "\t" in phrase:
            raise InputError(f"{path}, line {line}: a table needs a header, with `phrase`, `sentence` or `verb` in it")
        if phrase:
            yield line, phrase


def read_phrase_file(path: Path, encoding: str, reader: PhraseReader) -> list[tuple[str, Phrase]]:
    """Each as it was typed, and as it is read. A sentence with no clause is read as the empty phrase."""
    phrases = []
    for line, typed in _typed_phrases(path, encoding):
        try:
            (phrase,) = reader.read([typed], strict=False)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
        phrases.append((typed if isinstance(typed, str) else str(phrase), phrase))
    if not phrases:
        raise InputError(f"{path} has no phrases")
    return phrases
