"""The lines of a parsed corpus: its words in named columns, and the documents that its other lines describe."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.corpus.findings import Findings, Metadata
from verbspace.corpus.raw import attributes
from verbspace.corpus.sources import Source
from verbspace.data.columns import Words, truths
from verbspace.io.textfiles import canonical, read_blocks
from verbspace.settings.formats import FORMATS

COMMENT = re.compile(r"# ?(newdoc |meta::)?\s*([^=]*?)\s*=\s*(.*)")
SENTENCE_KEYS = ("sent_id", "text", "newpar id")
NO_SPACE = "SpaceAfter=No"


def _header_metadata(lines: list[str]) -> Metadata:
    """From the line that opens a document and the comments after it. Those after `sent_id` are the sentence's."""
    if lines[0].startswith("<"):
        return attributes(lines[0])
    metadata = {}
    is_in_sentence = False
    for found in filter(None, map(COMMENT.fullmatch, lines)):
        of_document, key, value = found.groups()
        is_in_sentence = is_in_sentence or (not of_document and key in SENTENCE_KEYS)
        if of_document or not (is_in_sentence or key.startswith("global.")):
            metadata["id" if key == "newdoc" else key] = value
    return metadata


class _Documents:
    """Numbers each line's document, and reports each header. One may run on into the next block."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.last = -1
        self.header: list[str] = []

    def _take_header(self, lines: pa.Array, start: int, ends: np.ndarray, number: int) -> None:
        end = ends[np.searchsorted(ends, start)]
        self.header += lines[start:end].to_pylist()
        if end < len(lines):
            self.findings.describe(number, _header_metadata(self.header))
            self.header = []

    def numbers(self, lines: pa.Array, opens: np.ndarray, is_comment: np.ndarray, is_word: np.ndarray) -> np.ndarray:
        # Words before the first opening line are a document too.
        if self.last < 0 and is_word[: opens.argmax() if opens.any() else None].any():
            self.last = 0
        numbers = self.last + np.cumsum(opens)
        ends = np.append(np.flatnonzero(~is_comment | opens), len(lines))
        if self.header:
            self._take_header(lines, 0, ends, self.last)
        for start in np.flatnonzero(opens).tolist():
            self.header = [lines[start].as_py()]
            self._take_header(lines, start + 1, ends, int(numbers[start]))
        self.last = int(numbers[-1])
        return numbers


def _kind_of_id(word_id: str) -> int:
    """0 for a word, 1 for an empty node such as 4.1, and 2 for a range such as 2-3."""
    return 0 if not word_id[:1].isdecimal() else 2 if "-" in word_id else int("." in word_id)


def _spaces(table: pa.Table, is_range: np.ndarray) -> np.ndarray:
    """Whether a space follows each row's word. None does in "ca" "n't", though one does in "a" "el" for "al"."""
    if "misc" not in table.column_names:
        return np.ones(len(table), bool)
    space = ~truths(pc.match_substring(table["misc"], NO_SPACE))
    ranges = np.flatnonzero(is_range[:-2])
    whole, first, second = (table["form"].take(ranges + offset) for offset in range(3))
    pairs = ranges[truths(pc.equal(whole, pc.binary_join_element_wise(first, second, "")))]
    space[pairs + 1] = False
    space[ranges + 2] &= space[ranges]
    return space


def word_rows(source: Source, findings: Findings) -> Iterator[pa.Table]:
    """A table for each block. A line with too few columns has its first cell in all, and its own `width`."""
    layout = FORMATS[source.format]
    documents = _Documents(findings)
    for first_line, block in read_blocks(source.path, source.encoding):
        lines = pc.ascii_trim_whitespace(pc.split_pattern(pa.array([canonical(block)]), "\n").flatten())
        is_comment = truths(pc.starts_with(lines, layout.comment))
        if layout.columns["id"] > 0:
            # The line starts with the word, which may itself be the comment sign.
            is_comment = is_comment & ~truths(pc.match_substring(lines, "\t"))
        has_cells = ~is_comment & (pc.binary_length(lines).to_numpy() > 0)
        opens = is_comment & truths(pc.starts_with(lines, layout.new_document))
        document = documents.numbers(lines, opens, is_comment, has_cells)

        kept = np.flatnonzero(has_cells)
        fields = pc.split_pattern(lines.take(kept), "\t")
        starts = fields.offsets.to_numpy()[:-1]
        widths = np.diff(fields.offsets.to_numpy())
        is_whole = widths >= layout.width
        cells = fields.flatten()
        table = pa.table({name: cells.take(starts + column * is_whole) for name, column in layout.columns.items()})
        kinds = Words.of(table["id"]).numbers(_kind_of_id)
        more = {
            "space": _spaces(table, kinds == 2),
            "width": widths,
            "line": kept + first_line,
            "document": document[kept],
            "follows_gap": ~has_cells[kept - 1] | (kept == 0),
        }
        table = pa.table({name: table[name] for name in layout.columns if name != "misc"} | more)
        yield table.filter(kinds == 0) if kinds.any() else table
