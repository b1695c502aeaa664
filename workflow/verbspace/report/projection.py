"""The page's picture of a verb that its objects draw in different directions."""

from typing import NamedTuple

from matplotlib.figure import Figure

from verbspace.data.lexicon import Lexicon
from verbspace.data.space import unit_rows
from verbspace.data.words import without_mark
from verbspace.prototypes.spaces import Key, Prototypes
from verbspace.report import plots

NEIGHBOURS = 6


class Projection(NamedTuple):
    verb: str
    figure: Figure


def _verb_and_objects(prototypes: Prototypes, lexicon: Lexicon) -> tuple[str, list[str]]:
    """Tsubaki et al.'s own example if the corpus has it, or else its most frequent verb."""
    verb = lexicon.spelling.verb("run")
    nouns = [noun for noun in ("company", "race", "program") if prototypes.words(Key("verb", noun))]
    if len(nouns) >= 2 and verb in prototypes.vectors:
        return verb, nouns
    verb = lexicon.spelling.verb(lexicon.frequent("verb")[0])
    return verb, prototypes.most_frequent_objects(verb, 3)


def projection(prototypes: Prototypes, lexicon: Lexicon) -> Projection | None:
    vectors = prototypes.vectors
    verb, nouns = _verb_and_objects(prototypes, lexicon)
    if not nouns or vectors.dimensions < 2 or verb not in vectors:
        return None
    keys = [Key("verb", noun) for noun in nouns]
    projected = unit_rows(prototypes.project(keys, vectors.of([verb for _ in keys])))
    words = [verb, *(word for key in keys for word in list(prototypes.words(key))[:NEIGHBOURS])]
    points = dict(zip(map(without_mark, words), vectors.of(words), strict=True))
    name = without_mark(verb)
    phrases = {f"{name} {noun}": vector for noun, vector in zip(nouns, projected, strict=True)}
    return Projection(name, plots.movement(name, points, phrases))
