"""WordNet's verbs, and its list of nouns."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

# Its own signs for the pointers from a synset.
ANTONYM = "!"
HYPERNYM = "@"
HYPONYM = "~"


class Sense(NamedTuple):
    """`number` is its rank among the lemma's senses, and `tagged` its count in SemCor."""

    lemma: str
    synset: str
    number: int
    tagged: int


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.senses: dict[str, Sense] = {}
        self.of_lemma: dict[str, list[Sense]] = defaultdict(list)
        self.of_synset: dict[str, list[Sense]] = defaultdict(list)
        self.nouns = set()
        for line in self._lines("index.sense"):
            key, synset, number, tagged = line.split()
            lemma, _, kind = key.partition("%")
            if kind[0] == "1":
                self.nouns.add(lemma)
            elif kind[0] == "2":
                sense = Sense(lemma, synset, int(number), int(tagged))
                self.senses[key] = sense
                self.of_lemma[lemma].append(sense)
                self.of_synset[synset].append(sense)

    def _lines(self, name: str) -> list[str]:
        return (self.folder / name).read_text("utf-8").splitlines()

    @cached_property
    def plurals(self) -> dict[str, str]:
        """The irregular ones, each with its singular."""
        return dict(line.split()[:2] for line in self._lines("noun.exc"))

    @cached_property
    def _pointers(self) -> dict[tuple[str, str], set[str]]:
        pointers = defaultdict(set)
        for line in self._lines("data.verb"):
            synset, *fields = line.partition("|")[0].split(" ")
            for sign, target, word_class in zip(fields, fields[1:], fields[2:], strict=False):
                if word_class == "v" and sign in (ANTONYM, HYPERNYM, HYPONYM):
                    pointers[synset, sign].add(target)
        return dict(pointers)

    def follow(self, synsets: Iterable[str], sign: str) -> set[str]:
        return {target for synset in synsets for target in self._pointers.get((synset, sign), ())}
