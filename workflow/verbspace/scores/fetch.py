"""The step that finds, checks and reads one benchmark."""

from pathlib import Path

from verbspace.corpus import nltk_data
from verbspace.io.digests import file_digest
from verbspace.io.downloads import Unavailable, answers, download
from verbspace.io.errors import InputError
from verbspace.io.files import write_text
from verbspace.io.tables import read_notes
from verbspace.locations import cache_folder
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.readers import read_benchmark
from verbspace.scores.semcor import contrasts_tsv
from verbspace.settings.entries import BenchmarkEntry
from verbspace.settings.stages import ParserSettings
from verbspace.triples.reading import PhraseReader


def _cached_copy(entry: BenchmarkEntry) -> Path:
    assert entry.sha256 and entry.file, "only a published benchmark is fetched"
    return cache_folder() / "benchmarks" / entry.sha256[:16] / entry.file


def _is_cached(entry: BenchmarkEntry) -> bool:
    copy = _cached_copy(entry)
    return copy.exists() and file_digest(copy) == entry.sha256


def is_worth_another_try(table: Path, entry: BenchmarkEntry, offline: bool) -> bool:
    """Whether the table is that of a benchmark that could not be had, and now can."""
    if not read_notes(table).get("missing"):
        return False
    if _is_cached(entry) or (entry.builtin and nltk_data.corpora_folder().exists()):
        return True
    if offline:
        return False
    url = nltk_data.index_url() if entry.builtin else entry.url
    return url is not None and answers(url)


def _obtain(entry: BenchmarkEntry) -> Path:
    copy = _cached_copy(entry)
    if _is_cached(entry):
        return copy
    if entry.builtin:
        write_text(copy, contrasts_tsv(nltk_data.fetch()))
    elif entry.url:
        download(entry.url, copy)
    else:
        raise Unavailable("it has no public copy")
    return copy


def fetch_benchmark(
    word_use: list[Path], entry: BenchmarkEntry, local_copy: Path | None, parser: ParserSettings | None, out: Path
) -> None:
    """One that cannot be had gives an empty table, which says which file to supply.

    `word_use` is the lexicon and the logical counts, where the file has whole phrases to read.
    """
    name = out.stem
    try:
        path = local_copy or _obtain(entry)
    except Unavailable as error:
        print(error)
        Benchmark(name, "rating", []).write(out, missing=str(entry.file))
        return
    if entry.sha256 and (digest := file_digest(path)) != entry.sha256:
        raise InputError(
            f"{path} has the SHA-256 checksum {digest}, but {name} has {entry.sha256}. "
            "Replace it with the published file, or give your own file a `path` under another name."
        )
    reader = PhraseReader.of_files(word_use[0], word_use[1], parser) if word_use else None
    read_benchmark(name, path, entry.encoding, entry.columns, entry.split, reader).write(out)
