"""What is counted. An absent subject or object is the empty string."""

import pyarrow as pa

from verbspace.data.parses import CODED

WORD_CLASSES = ("noun", "name", "pronoun", "verb", "modifier", "other", "punctuation")
CONTENT_CLASSES = ("noun", "name", "verb", "modifier")

# Each table's key columns, in its sort order.
COUNTED = {
    "words": ("word", "class"),
    "forms": ("class", "form", "word"),
    "pairs": ("view", "role", "verb", "noun"),
    "triples": ("verb", "subject", "object"),
    "adjuncts": ("verb", "subject", "object", "preposition", "noun"),
}
ALL_KEYS = sorted({key for keys in COUNTED.values() for key in keys})

# A shard keeps all five tables in one file, with nulls in the columns that a table lacks.
SHARD_COUNTS = pa.schema({"table": CODED, **dict.fromkeys(ALL_KEYS, CODED), "count": pa.int64()})
