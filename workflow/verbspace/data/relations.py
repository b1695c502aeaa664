"""How one verb is related to another, whatever the phrase."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from verbspace.data.words import from_array, to_array, without_particle
from verbspace.io.arrays import read_arrays_and_notes, write_arrays

SYNONYM = "synonym"
BROADER = "broader"
NARROWER = "narrower"
OPPOSITE = "opposite"
# Of two verbs that are listed as none of those.
SIMILAR = "similar"


class Related(NamedTuple):
    """`other` is the `relation` of `verb`."""

    verb: str
    other: str
    relation: str


def write_relations(path: Path, related: Sequence[Related], **notes: bool) -> None:
    """They are sorted by `verb`."""
    write_arrays(
        path, {field: to_array([getattr(each, field) for each in related]) for field in Related._fields}, **notes
    )


class Relations:
    def __init__(self, path: Path) -> None:
        self._arrays, notes = read_arrays_and_notes(path)
        self.has_wordnet = bool(notes["has_wordnet"])
        # It was wanted, and could not be had.
        self.lacks_wordnet = bool(notes["lacks_wordnet"])

    @cached_property
    def _columns(self) -> list[list[str]]:
        return [from_array(self._arrays[field]) for field in Related._fields]

    def of(self, verb: str) -> dict[str, str]:
        """The relation of each other verb that has one. A particle verb with none has those of its stem."""
        return self._listed(verb) or self._listed(without_particle(verb))

    def _listed(self, verb: str) -> dict[str, str]:
        verbs, others, relations = self._columns
        own = slice(bisect_left(verbs, verb), bisect_right(verbs, verb))
        return dict(zip(others[own], relations[own], strict=True))
