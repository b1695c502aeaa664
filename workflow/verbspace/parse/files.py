"""Parses straight from corpus files, with no run folder."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa

from verbspace.corpus.archives import opened_corpus
from verbspace.corpus.batches import Batch, numbered, text_batches, tree_batches
from verbspace.corpus.findings import Findings
from verbspace.corpus.sources import Source, listed_paths
from verbspace.io.errors import InputError
from verbspace.locations import CORE_ENVIRONMENT
from verbspace.parse.base import make_parser
from verbspace.parse.shard import parse_batches
from verbspace.settings.root import Settings


class LocalCorpus:
    """Its `sources` are in the order in which they are read and numbered: raw ones, then parsed ones."""

    def __init__(self, settings: Settings, sources: list[Source], scratch: Path) -> None:
        self.settings = settings
        self.scratch = scratch
        self.raw = [source for source in sources if not source.is_parsed]
        self.parsed = [source for source in sources if source.is_parsed]
        self.sources = self.raw + self.parsed

    def text_batches(self, findings: Findings) -> Iterator[Batch]:
        if self.raw:
            yield from text_batches(self.raw, findings)

    def tree_batches(self, findings: Findings) -> Iterator[Batch]:
        yield from tree_batches(self.parsed, findings, first_file=len(self.raw))
        findings.require_few_broken_trees()

    def _parse_raw(self, findings: Findings) -> Iterator[pa.Table]:
        if not self.raw:
            return
        parser = make_parser(self.settings.parser, self.settings.language)
        if parser.environment() != CORE_ENVIRONMENT:
            raise InputError(
                "Stanza runs in its own environment. Parse with `verbspace run`, then give this command "
                "that run's folder; or name a spaCy model with --parser-model."
            )
        yield from parse_batches(parser, (batch.table for batch in self.text_batches(findings)))

    def parses(self, findings: Findings) -> Iterator[pa.Table]:
        sentences = 0
        for table in filter(len, self._parse_raw(findings)):
            sentences = table["sentence"][-1].as_py() + 1
            yield table
        has_trees = False
        for table in numbered((batch.table for batch in self.tree_batches(findings)), sentences):
            has_trees = True
            yield table
        if not sentences and not has_trees:
            raise InputError(f"The corpus is empty: {listed_paths(self.settings.corpus)}")


@contextmanager
def local_corpus(settings: Settings) -> Iterator[LocalCorpus]:
    if not all(entry.path for entry in settings.corpus):
        raise InputError("This command reads local files only. `verbspace run` fetches a `url` or the demo corpus.")
    with (
        tempfile.TemporaryDirectory(prefix="verbspace-") as scratch,
        opened_corpus(settings.corpus, settings.language, Path(scratch, "unpacked")) as sources,
    ):
        yield LocalCorpus(settings, sources, Path(scratch))


def read_parses(settings: Settings, findings: Findings) -> Iterator[pa.Table]:
    with local_corpus(settings) as corpus:
        yield from corpus.parses(findings)
