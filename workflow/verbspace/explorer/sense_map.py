"""A verb's senses on a plane: each is a cloud of its nouns, and senses with like nouns lie near each other."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from verbspace.data.space import unit_rows
from verbspace.senses.clusters import cue_vectors
from verbspace.senses.cues import unpacked
from verbspace.sketches.sketch import Sketcher

WIDTH = 560
HEIGHT = 360
NOUNS_OF_SENSE = 5
MARGIN = 0.12
# Of a letter, as a share of its font's size.
LETTER_WIDTH = 0.58
SIZES = (13, 20)
# A label that would overlap another moves out along a spiral.
SPIRAL = [(2.4 * step**0.75 * np.cos(step), 1.6 * step**0.75 * np.sin(step)) for step in range(120)]


class Label(NamedTuple):
    word: str
    sense: int
    x: int
    y: int
    size: int

    @property
    def half_width(self) -> float:
        return LETTER_WIDTH * self.size * len(self.word) / 2 + 3

    def overlaps(self, other: Label) -> bool:
        is_level = abs(self.y - other.y) < 0.58 * (self.size + other.size)
        return is_level and abs(self.x - other.x) < self.half_width + other.half_width

    @property
    def is_inside(self) -> bool:
        return self.half_width <= self.x <= WIDTH - self.half_width and self.size <= self.y <= HEIGHT - self.size / 2


def _centres(vectors: np.ndarray) -> np.ndarray:
    """On the first two principal axes, spread by rank so that no one sense squeezes the others."""
    left, _, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    axes = left[:, :2] * np.sign(left[np.abs(left).argmax(axis=0)[:2], [0, 1]])
    ranks = axes.argsort(axis=0, kind="stable").argsort(axis=0) / (len(axes) - 1)
    return np.asarray((MARGIN + (1 - 2 * MARGIN) * ranks) * [WIDTH, HEIGHT])


def _tries(label: Label) -> Iterator[Label]:
    return (label._replace(x=round(label.x + right), y=round(label.y + down)) for right, down in SPIRAL)


def sense_map(sketcher: Sketcher, verb: int) -> list[Label]:
    """Nothing, for a verb with one sense."""
    all_seeds = sketcher.senses.seeds(verb)
    numbers = range(1, all_seeds["sense"].max(initial=0) + 1)
    if len(numbers) < 2:
        return []
    of_senses = [all_seeds[all_seeds["sense"] == number][:NOUNS_OF_SENSE] for number in numbers]
    sums = [cue_vectors(sketcher.index, sketcher.usage.words, seeds["cue"]).sum(axis=0) for seeds in of_senses]
    centres = _centres(unit_rows(np.array(sums))).round().astype(int).tolist()
    placed: list[Label] = []
    for rank in range(NOUNS_OF_SENSE):
        for number, seeds, (x, y) in zip(numbers, of_senses, centres, strict=True):
            if rank < len(seeds):
                word = sketcher.index.noun(int(unpacked(seeds["cue"])[1][rank]))
                size = round(np.interp(np.sqrt(seeds["count"][rank] / all_seeds["count"].max()), (0, 1), SIZES))
                if not any(other.word == word and other.sense == number for other in placed):
                    tries = _tries(Label(word, number, x, y, size))
                    free = (each for each in tries if each.is_inside and not any(map(each.overlaps, placed)))
                    placed += filter(None, [next(free, None)])
    return placed
