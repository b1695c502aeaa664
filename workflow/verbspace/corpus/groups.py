"""Sort a corpus's files into the groups that are cut into shards together.

Small files are packed by the leading bits of their digests, so a file that is added or removed
changes only the group that it falls in. A large file is a group of its own.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verbspace.corpus.sources import Source
from verbspace.io.digests import value_digest
from verbspace.io.textfiles import is_compressed
from verbspace.settings.formats import FORMATS

KEY_BITS = 80
COMPRESSION_RATIO = 4
BYTES_A_WORD = 6
BYTES_A_PARSED_WORD = 40


class File(NamedTuple):
    """`key` covers all that decides what is read from it."""

    digest: str
    key: str
    source: Source
    estimated_words: float


def describe(source: Source, digest: str) -> File:
    size = source.path.stat().st_size
    if is_compressed(source.path) or FORMATS[source.format].is_compressed:
        size *= COMPRESSION_RATIO
    words = size / (BYTES_A_PARSED_WORD if source.is_parsed else BYTES_A_WORD)
    how_it_is_read = [
        source.format,
        source.encoding,
        source.layout,
        source.text_column,
        source.check_language,
        source.language,
    ]
    return File(digest, value_digest([digest, source.path.name, how_it_is_read]), source, words)


def _pack(files: list[File], limit: int, bit: int = KEY_BITS - 1) -> Iterator[list[File]]:
    if not files:
        return
    if len(files) == 1 or bit < 0 or sum(file.estimated_words for file in files) <= limit:
        yield files
        return
    for side in (0, 1):
        half = [file for file in files if int(file.key, 16) >> bit & 1 == side]
        yield from _pack(half, limit, bit - 1)


def group_files(files: Sequence[File], shard_words: int) -> list[list[File]]:
    ordered = sorted(files, key=lambda file: file.key)
    groups = [[file] for file in ordered if file.estimated_words > shard_words / 2]
    small = [file for file in ordered if file.estimated_words <= shard_words / 2]
    groups += _pack([file for file in small if not file.source.is_parsed], shard_words)
    groups += _pack([file for file in small if file.source.is_parsed], shard_words)
    return sorted(groups, key=lambda group: group[0].key)
