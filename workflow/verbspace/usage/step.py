"""The step that learns all that this project's models know of the corpus, from one more reading of its parses."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa

from verbspace.counts.vocabulary import frequencies, rows_of_words
from verbspace.data.counted import WORD_CLASSES
from verbspace.data.matrices import Transitive, VerbNounTables
from verbspace.data.space import WordVectors, unit_rows
from verbspace.data.usage import COMPANY_WIDTHS
from verbspace.data.words import to_array
from verbspace.io.arrays import Arrays, write_arrays
from verbspace.io.errors import InputError
from verbspace.io.files import scratch_folder
from verbspace.io.tables import read_table, read_tables, table_writer
from verbspace.settings.stages import WordSettings
from verbspace.triples.extraction import Extraction
from verbspace.usage.choices import choice_arrays, choose_inventory, predicate_counts, together_arrays
from verbspace.usage.company import Cells, company_arrays
from verbspace.usage.contexts import COMPANY, LINKS, company_tables, link_tables
from verbspace.usage.dependencies import Links, dependency_vectors
from verbspace.usage.words import centred, padded, whitened


def _write_contexts(
    parses: list[Path], language: str, words: WordSettings, links: Path, company: Mapping[str, Path]
) -> None:
    with ExitStack() as files:
        write_links = files.enter_context(table_writer(links, LINKS))
        write_company = {kind: files.enter_context(table_writer(file, COMPANY)) for kind, file in company.items()}
        for batch in chain.from_iterable(map(read_tables, parses)):
            extraction = Extraction(batch, language, words)
            for table in link_tables(extraction):
                write_links(table)
            for kind, table in company_tables(extraction):
                write_company[kind](table)


def _is_common_noun(words: Sequence[str], word_counts: pa.Table) -> np.ndarray:
    """More often than it is a name or a pronoun."""
    as_noun = frequencies(word_counts, ["noun"])
    as_other = frequencies(word_counts, ["name", "pronoun"])
    return np.array([as_noun.get(word, 0) > as_other.get(word, 0) for word in words])


def _corpus_vectors(vectors_file: Path, word_counts_file: Path) -> tuple[WordVectors, np.ndarray]:
    """Those of the corpus's words, the most frequent first, and then any others that were loaded.

    It also says which of the words are common nouns.
    """
    vectors = WordVectors.read(vectors_file)
    word_counts = read_table(word_counts_file)
    if not vectors.backs_off:
        word_counts = rows_of_words(word_counts, vectors.index.words)
    counted = list(frequencies(word_counts, WORD_CLASSES))
    in_corpus = [word for word, row in zip(counted, vectors.rows(counted).tolist(), strict=True) if row >= 0]
    words = list(dict.fromkeys([*in_corpus, *vectors.index.words]))
    return WordVectors(words, vectors.of(words, unit=False), vectors.backs_off), _is_common_noun(words, word_counts)


def _noun_vectors(vectors: WordVectors, by_links: np.ndarray) -> tuple[WordVectors, np.ndarray]:
    """From windows and from links, side by side. It also gives the spread of each axis that came from windows."""
    by_topic, topic_spreads = whitened(vectors.matrix)
    by_syntax, _ = whitened(by_links)
    joined = np.hstack([by_topic, padded(by_syntax, len(by_topic), by_syntax.shape[1])])
    return WordVectors(vectors.index.words, unit_rows(joined), vectors.backs_off), topic_spreads


def usage_arrays(
    links: Path,
    company: Mapping[str, Path],
    vectors: WordVectors,
    pairs: VerbNounTables,
    triples: Transitive,
    adjuncts: Path,
) -> Arrays:
    words = list(vectors.index.words)
    numbered_links = Links(links, words)
    by_links = centred(dependency_vectors(numbered_links, of_verbs=False))
    verb_vectors = centred(dependency_vectors(numbered_links, of_verbs=True))
    verbs = np.flatnonzero(verb_vectors.any(axis=1))
    nouns, topic_spreads = _noun_vectors(vectors, by_links)

    inventory = choose_inventory(pairs, nouns)
    if not len(inventory):
        raise InputError("No subject or object of the corpus has a word vector")
    counts = predicate_counts(pairs, adjuncts, nouns)
    # It takes the most memory, so it goes before the other tables are held.
    of_company = company_arrays(
        Cells(company, counts.verbs.words, nouns, inventory), WordVectors(words[: len(by_links)], by_links)
    )
    return {
        "words": to_array(words),
        "vectors": nouns.matrix,
        "topic_spreads": topic_spreads,
        "backs_off": np.array(vectors.backs_off),
        "verb_words": to_array(vectors.index.at(verbs)),
        "verb_vectors": verb_vectors[verbs],
        **choice_arrays(counts, nouns, inventory),
        **together_arrays(triples, nouns),
        **of_company,
    }


def write_usage(
    parses: list[Path],
    vectors: Path,
    word_counts: Path,
    pair_counts: Path,
    transitive: Path,
    adjuncts: Path,
    language: str,
    words: WordSettings,
    out: Path,
) -> None:
    with scratch_folder(out) as scratch:
        links = scratch / "links.parquet"
        company = {kind: scratch / f"{kind}.parquet" for kind in COMPANY_WIDTHS}
        _write_contexts(parses, language, words, links, company)
        corpus_vectors, is_common_noun = _corpus_vectors(vectors, word_counts)
        arrays = usage_arrays(
            links, company, corpus_vectors, VerbNounTables.read(pair_counts), Transitive.read(transitive), adjuncts
        )
        write_arrays(out, arrays | {"is_common_noun": is_common_noun})
