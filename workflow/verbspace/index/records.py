"""The rows of the index. Words, sentences and documents are numbers. `start` and `end` are offsets in a sentence."""

import numpy as np

from verbspace.data.clauses import RELATIONS_OF_ROLE

USES = ("passive", "negated", "modal")

# Sorted by verb, and then in the order of the corpus. Its arguments are those from `first` up to `last`.
CLAUSE = np.dtype(
    [
        *((name, np.int32) for name in ("sentence", "document", "start", "end", "first", "last")),
        ("quality", np.int8),
        *((name, bool) for name in USES),
    ]
)
ARGUMENT = np.dtype([(name, np.int32) for name in ("clause", "relation", "noun", "start", "end")])
# Each argument again, sorted by noun, with all that its sketch needs. A noun's clauses lie all over the file.
NOUN_USE = np.dtype([*((name, np.int32) for name in ("clause", "verb", "relation")), *((name, bool) for name in USES)])
# `row` is in the table of metadata, or else -1.
DOCUMENT = np.dtype([(name, np.int64) for name in ("group", "file", "row")])

# The first relations. Each of the others is a preposition.
ROLES = tuple(RELATIONS_OF_ROLE)
SUBJECT, OBJECT, INDIRECT_OBJECT, BARE_OBLIQUE = range(len(ROLES))

MAX_ROWS = np.iinfo(np.int32).max
