"""The stage that turns the merged triples with both a subject and an object into arrays."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.counts.arrow_words import column_rows, sorted_words
from verbspace.storage import read_tables, write_arrays
from verbspace.words import to_array


def run(triples: Path, out: Path) -> None:
    def batches() -> Iterator[pa.Table]:
        return (
            table.filter((pc.field("subject") != "") & (pc.field("object") != "")) for table in read_tables(triples)
        )

    verbs = sorted_words(table["verb"] for table in batches())
    nouns = sorted_words(table[role] for table in batches() for role in ("subject", "object"))
    columns: dict[str, list[np.ndarray]] = {
        name: [np.zeros(0, np.int32)] for name in ("verb", "subject", "object", "count")
    }
    for table in batches():
        for name, words in (("verb", verbs), ("subject", nouns), ("object", nouns)):
            columns[name].append(column_rows(table[name], words))
        columns["count"].append(table["count"].cast(pa.int32()).to_numpy())
    arrays = {f"{name}s": np.concatenate(parts) for name, parts in columns.items()}
    arrays["starts"] = np.searchsorted(arrays["verbs"], np.arange(len(verbs) + 1))
    write_arrays(out, arrays | {"verbs": to_array(verbs.to_pylist()), "nouns": to_array(nouns.to_pylist())})
