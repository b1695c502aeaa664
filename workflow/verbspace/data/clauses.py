"""The stored clause: a row for each occurrence of a verb."""

import pyarrow as pa

from verbspace.data.parses import CODED

# Each role of a clause, and the relations that fill it.
RELATIONS_OF_ROLE = {
    "subject": ("subject", "agent"),
    "object": ("object", "passive_subject"),
    "indirect_object": ("indirect", "passive_indirect"),
    "oblique": ("oblique", "passive_oblique"),
}
ROLE_OF = {relation: role for role, relations in RELATIONS_OF_ROLE.items() for relation in relations}
KINDS = ("noun", "name", "pronoun")
NOUN, NAME, PRONOUN = range(len(KINDS))
VOICES = ("active", "passive")
TENSES = ("", "past", "present", "future")

# `start` and `end` count characters in the sentence.
ARGUMENT = pa.struct(
    {
        "role": CODED,
        "word": pa.string(),
        "head": CODED,
        "preposition": CODED,
        "kind": CODED,
        "start": pa.int32(),
        "end": pa.int32(),
    }
)
CLAUSES = pa.schema(
    {
        "file": pa.int32(),
        "document": pa.int64(),
        "line": pa.int64(),
        "sentence": pa.int32(),
        "verb": CODED,
        "start": pa.int32(),
        "end": pa.int32(),
        "voice": CODED,
        "negated": pa.bool_(),
        "modal": CODED,
        "tense": CODED,
        "governor": CODED,
        "arguments": pa.list_(ARGUMENT),
    }
)
