"""The stage that stores the prototype spaces of the configured phrases. Others are made on demand."""

from pathlib import Path
from typing import Any

import numpy as np

from verbspace.counts.lexicon import Lexicon
from verbspace.counts.matrices import VerbNounTables
from verbspace.phrases import from_columns, lemmatised
from verbspace.prototypes.spaces import Key, Prototypes
from verbspace.storage import read_arrays, read_table, write_arrays
from verbspace.vectors.space import WordVectors
from verbspace.words import from_array, to_array


def read_prototypes(path: Path, counts: VerbNounTables, vectors: WordVectors) -> Prototypes:
    arrays, notes = read_arrays(path)
    keys = map(Key, *(from_array(arrays[field]) for field in Key._fields))
    spaces = np.split(arrays["axes"], np.cumsum(arrays["ranks"]))
    return Prototypes(counts, vectors, notes["settings"], dict(zip(keys, spaces, strict=False)))


def run(counts: Path, vectors: Path, lexicon: Path, phrases: Path, out: Path, prototypes: dict[str, Any]) -> None:
    maker = Prototypes(VerbNounTables.read(counts), WordVectors.read(vectors), prototypes)
    wanted = set()
    for _, verb, noun, *_ in lemmatised(from_columns(read_table(phrases)), Lexicon.read(lexicon)):
        wanted |= {Key("verb", noun), Key("subject", verb), Key("object", verb), Key("object", verb, noun)}
    spaces = maker.spaces(sorted(wanted))
    arrays = {field: to_array([getattr(key, field) for key in spaces]) for field in Key._fields}
    arrays["ranks"] = np.array([len(axes) for axes in spaces.values()], np.int32)
    arrays["axes"] = np.concatenate([np.zeros((0, maker.vectors.dimensions), np.float32), *spaces.values()])
    write_arrays(out, arrays, settings=prototypes)
