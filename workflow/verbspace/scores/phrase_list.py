"""The step that lists the phrases to store spaces and vectors for: the benchmarks' and the user's."""

from pathlib import Path

import pyarrow as pa

from verbspace.data.phrase_columns import to_columns
from verbspace.io.errors import InputError
from verbspace.io.tables import write_table
from verbspace.scores.benchmark import read_available
from verbspace.settings.stages import ParserSettings
from verbspace.triples.reading import PhraseReader

# A w2v-all vector can take 100 kB.
MAX_STORED = 20_000


def list_phrases(
    benchmarks: list[Path], word_use: list[Path], configured: list[str], parser: ParserSettings | None, out: Path
) -> None:
    """`word_use` is the lexicon and the logical counts, where there are configured phrases to read."""
    phrases = set()
    if configured:
        lexicon, pair_counts = word_use
        try:
            phrases.update(PhraseReader.of_files(lexicon, pair_counts, parser).read(configured))
        except InputError as error:
            raise InputError(f"Config key `phrases`: {error}") from error
    for benchmark in read_available(benchmarks):
        for pair in benchmark.pairs:
            phrases |= {pair.left, pair.right}
    if len(phrases) > MAX_STORED:
        raise InputError(
            f"{len(phrases):,} phrases to store vectors for is past the limit of {MAX_STORED:,}. "
            "Set `store_vectors: false` on a large benchmark; it is still scored."
        )
    write_table(out, pa.table(to_columns(sorted(phrases))))
