"""The step that turns the merged triples with both a subject and an object into arrays."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.columns import column_rows, sorted_words
from verbspace.data.phrases import ROLES
from verbspace.data.words import to_array
from verbspace.io.arrays import write_arrays
from verbspace.io.tables import read_tables


def _joined(parts: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.zeros(0, np.int32), *parts])


def write_transitive(triples: Path, out: Path) -> None:
    def batches() -> Iterator[pa.Table]:
        has_both = (pc.field("subject") != "") & (pc.field("object") != "")
        return (table.filter(has_both) for table in read_tables(triples))

    verbs = sorted_words(batch["verb"] for batch in batches())
    nouns = sorted_words(batch[role] for batch in batches() for role in ROLES)
    verb_rows, subjects, objects, counts = [], [], [], []
    for batch in batches():
        verb_rows.append(column_rows(batch["verb"], verbs))
        subjects.append(column_rows(batch["subject"], nouns))
        objects.append(column_rows(batch["object"], nouns))
        counts.append(batch["count"].cast(pa.int32()).to_numpy())
    arrays = {
        "verbs": to_array(verbs.to_pylist()),
        "subjects": _joined(subjects),
        "objects": _joined(objects),
        "counts": _joined(counts),
        "starts": np.searchsorted(_joined(verb_rows), np.arange(len(verbs) + 1)),
        "nouns": to_array(nouns.to_pylist()),
    }
    write_arrays(out, arrays)
