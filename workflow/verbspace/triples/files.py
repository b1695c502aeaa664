"""Clauses straight from corpus files, with no run folder."""

from collections import deque
from collections.abc import Iterator
from itertools import chain

from verbspace.corpus.documents import document_writer
from verbspace.corpus.findings import Findings
from verbspace.corpus.sources import listed_paths
from verbspace.data.words import Spelling
from verbspace.io.errors import InputError
from verbspace.parse.files import LocalCorpus
from verbspace.triples.clauses import clause_table
from verbspace.triples.extraction import Extraction
from verbspace.triples.flat import FlatClauses, Origins


class FileClauses:
    def __init__(self, corpus: LocalCorpus, findings: Findings) -> None:
        self.corpus = corpus
        self.settings = corpus.settings
        self.findings = findings

    def origins(self, with_metadata: bool) -> Origins:
        """A table's columns must be known before its first row, so metadata takes a reading of its own."""
        corpus = self.corpus
        paths = {(0, file): source.shown for file, source in enumerate(corpus.sources)}
        if not with_metadata or all(source.format == "text" for source in corpus.sources):
            return Origins(paths, None, {})
        stored = corpus.scratch / "documents.parquet"
        with document_writer(stored) as documents:
            findings = Findings(documents.add)
            deque(chain(corpus.text_batches(findings), corpus.tree_batches(findings)), maxlen=0)
        return Origins(paths, stored, documents.columns)

    def batches(self, origins: Origins) -> Iterator[FlatClauses]:
        has_verbs = False
        for parses in self.corpus.parses(self.findings):
            clauses = clause_table(Extraction(parses, self.settings.language, self.settings.words), parses)
            has_verbs = has_verbs or len(clauses) > 0
            yield FlatClauses(clauses, parses.select, 0, origins)
        if not has_verbs:
            raise InputError(f"The corpus has no verbs: {listed_paths(self.settings.corpus)}")

    def spellings(self, typed: str, word_class: str) -> set[str]:
        """With no lexicon to ask, a word must be typed as its lemma."""
        return {Spelling(split_classes=False, spelling=self.settings.words.spelling).word(typed)}
