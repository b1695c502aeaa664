"""The step that stores the prototype spaces of the configured phrases."""

from pathlib import Path

from verbspace.data.lexicon import Lexicon
from verbspace.data.matrices import VerbNounTables
from verbspace.data.phrase_columns import read_phrases
from verbspace.data.space import WordVectors
from verbspace.prototypes.spaces import Key, Prototypes
from verbspace.settings.stages import PrototypeSettings


def store_spaces(
    counts: Path, vectors: Path, lexicon: Path, phrases: Path, prototypes: PrototypeSettings, out: Path
) -> None:
    keys = set()
    for phrase in Lexicon.read(lexicon).lemmatised(read_phrases(phrases)):
        keys.add(Key("verb", phrase.object))
        keys.add(Key("subject", phrase.verb))
        keys.add(Key("object", phrase.verb))
        keys.add(Key("object", phrase.verb, near=phrase.object))
    Prototypes(VerbNounTables.read(counts), WordVectors.read(vectors), prototypes).write(sorted(keys), out)
