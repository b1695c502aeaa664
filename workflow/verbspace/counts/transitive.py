"""The step that turns the merged triples with both a subject and an object into arrays."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.columns import Words, joined_numbers, sorted_rows, sorted_words
from verbspace.data.phrases import ROLES
from verbspace.data.words import to_array
from verbspace.io.arrays import write_arrays
from verbspace.io.tables import read_tables


def write_transitive(triples: Path, out: Path) -> None:
    def batches() -> Iterator[pa.Table]:
        has_both = (pc.field("subject") != "") & (pc.field("object") != "")
        return (table.filter(has_both) for table in read_tables(triples))

    verbs = sorted_words(batch["verb"] for batch in batches())
    nouns = sorted_words(batch[role] for batch in batches() for role in ROLES)
    verb_rows, subjects, objects, counts = [], [], [], []
    for batch in batches():
        verb_rows.append(sorted_rows(Words.of(batch["verb"]), verbs))
        subjects.append(sorted_rows(Words.of(batch["subject"]), nouns))
        objects.append(sorted_rows(Words.of(batch["object"]), nouns))
        counts.append(batch["count"].cast(pa.int32()).to_numpy())
    arrays = {
        "verbs": to_array(verbs.to_pylist()),
        "subjects": joined_numbers(subjects),
        "objects": joined_numbers(objects),
        "counts": joined_numbers(counts),
        "starts": np.searchsorted(joined_numbers(verb_rows), np.arange(len(verbs) + 1)),
        "nouns": to_array(nouns.to_pylist()),
    }
    write_arrays(out, arrays)
