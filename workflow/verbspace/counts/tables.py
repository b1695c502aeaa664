"""What is counted. An absent subject or object is the empty string."""

import pyarrow as pa

WORD_CLASSES = ("noun", "name", "pronoun", "verb", "modifier", "other", "punctuation")

# Each table's key columns, in its sort order.
COUNTED = {
    "words": ("word", "class"),
    "forms": ("class", "form", "word"),
    "pairs": ("view", "role", "verb", "noun"),
    "triples": ("verb", "subject", "object"),
    "adjuncts": ("verb", "subject", "object", "preposition", "noun"),
}

# A shard keeps all five in one file, with nulls in the columns that a table lacks.
SHARD_COUNTS = pa.schema(
    [(name, pa.string()) for name in ("table", *sorted({key for keys in COUNTED.values() for key in keys}))]
    + [("count", pa.int64())]
)
