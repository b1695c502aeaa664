"""The rows of the index. Words, sentences and documents are numbers. `start` and `end` are offsets in a sentence."""

import numpy as np

# Sorted by verb, and then in the order of the corpus. Its arguments are those from `first` up to `last`.
CLAUSE = np.dtype(
    [
        *((name, np.int32) for name in ("sentence", "document", "start", "end", "first", "last")),
        ("quality", np.int8),
        *((name, bool) for name in ("passive", "negated", "modal")),
    ]
)
ARGUMENT = np.dtype([(name, np.int32) for name in ("clause", "verb", "relation", "noun", "start", "end")])
# `row` is in the table of metadata, or else -1.
DOCUMENT = np.dtype([(name, np.int64) for name in ("group", "file", "row")])

# The first relations. Each of the others is a preposition.
ROLES = ("subject", "object", "indirect_object", "oblique")
SUBJECT, OBJECT, INDIRECT_OBJECT, BARE_OBLIQUE = range(len(ROLES))

MAX_ROWS = np.iinfo(np.int32).max
