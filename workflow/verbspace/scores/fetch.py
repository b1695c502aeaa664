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
from verbspace.scores.published import READERS
from verbspace.scores.readers import read_benchmark
from verbspace.scores.semcor import contrasts_tsv
from verbspace.settings.entries import BenchmarkEntry, PublishedFile
from verbspace.settings.stages import ParserSettings
from verbspace.triples.reading import PhraseReader


def _cached_copy(published: PublishedFile) -> Path:
    return cache_folder() / "benchmarks" / published.sha256[:16] / published.file


def _is_cached(published: PublishedFile) -> bool:
    copy = _cached_copy(published)
    return copy.exists() and file_digest(copy) == published.sha256


def is_worth_another_try(table: Path, entry: BenchmarkEntry, offline: bool) -> bool:
    """Whether the table is that of a benchmark that could not be had, and now can."""
    missing = read_notes(table).get("missing")
    for published in entry.published_files:
        if published.file == missing:
            if _is_cached(published):
                return True
            if entry.builtin:
                return nltk_data.can_be_had(offline)
            return not offline and published.url is not None and answers(published.url)
    return False


def _obtain(published: PublishedFile, builtin: str | None) -> Path:
    copy = _cached_copy(published)
    if _is_cached(published):
        return copy
    if builtin:
        write_text(copy, contrasts_tsv(nltk_data.fetch(), is_wide=builtin == "semcor-wide"))
    elif published.url:
        download(published.url, copy)
    else:
        raise Unavailable("it has no public copy")
    return copy


def require_checksum(name: str, path: Path, published: PublishedFile) -> None:
    if (digest := file_digest(path)) != published.sha256:
        raise InputError(
            f"{path} has the SHA-256 checksum {digest}, but {name} has {published.sha256}. "
            "Replace it with the published file, or give your own file a `path` under another name."
        )


def fetch_benchmark(
    word_use: list[Path], entry: BenchmarkEntry, local_copies: list[Path], parser: ParserSettings | None, out: Path
) -> None:
    """One that cannot be had gives an empty table, which says which file to supply.

    `word_use` is the lexicon and the logical counts, where the file has whole phrases to read.
    """
    name = out.stem
    copies = {copy.name: copy for copy in local_copies}
    paths = [entry.path] if entry.path else []
    for published in entry.published_files:
        try:
            paths.append(copies.get(published.file) or _obtain(published, entry.builtin))
        except Unavailable as error:
            print(error)
            Benchmark(name, "rating", []).write(out, missing=published.file)
            return
        require_checksum(name, paths[-1], published)
    if entry.format:
        READERS[entry.format](name, paths, entry.split).write(out)
    else:
        reader = PhraseReader.of_files(word_use[0], word_use[1], parser) if word_use else None
        read_benchmark(name, paths[0], entry.encoding, entry.columns, entry.split, reader).write(out)
