"""A verb's senses on a plane: each is a cloud of its nouns, and senses with like nouns lie near each other."""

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
STEPS = np.arange(120)
SPIRAL = (STEPS**0.75 * [2.4 * np.cos(STEPS), 1.6 * np.sin(STEPS)]).T.round()


class Label(NamedTuple):
    word: str
    sense: int
    x: int
    y: int
    size: int


class Page:
    """Labels that do not overlap. Each has a box: its middle, and half its width and height."""

    def __init__(self) -> None:
        self.labels: list[Label] = []
        self._boxes = np.zeros((0, 4))

    def add(self, label: Label) -> None:
        """At the nearest free place, if there is one."""
        halves = np.array([LETTER_WIDTH * label.size * len(label.word) / 2 + 3, 0.58 * label.size])
        tries = SPIRAL + np.array([label.x, label.y])
        is_clear = np.abs(tries[:, None] - self._boxes[:, :2]) >= halves + self._boxes[:, 2:]
        is_inside = (tries >= halves) & (tries + halves <= [WIDTH, HEIGHT])
        for x, y in tries[(is_clear[..., 0] | is_clear[..., 1]).all(axis=1) & is_inside.all(axis=1)][:1].tolist():
            self.labels.append(label._replace(x=int(x), y=int(y)))
            self._boxes = np.vstack([self._boxes, [x, y, *halves]])


def _centres(vectors: np.ndarray) -> np.ndarray:
    """On the first two principal axes, spread by rank so that no one sense squeezes the others."""
    left, _, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    axes = left[:, :2] * np.sign(left[np.abs(left).argmax(axis=0)[:2], [0, 1]])
    ranks = axes.argsort(axis=0, kind="stable").argsort(axis=0) / (len(axes) - 1)
    return np.asarray((MARGIN + (1 - 2 * MARGIN) * ranks) * [WIDTH, HEIGHT])


def sense_map(sketcher: Sketcher, verb: int) -> list[Label]:
    """Nothing, for a verb with one sense."""
    all_seeds = sketcher.senses.seeds(verb)
    numbers = range(1, all_seeds["sense"].max(initial=0) + 1)
    if len(numbers) < 2:
        return []
    of_senses = [all_seeds[all_seeds["sense"] == number][:NOUNS_OF_SENSE] for number in numbers]
    sums = [cue_vectors(sketcher.index, sketcher.usage.words, seeds["cue"]).sum(axis=0) for seeds in of_senses]
    centres = _centres(unit_rows(np.array(sums))).round().astype(int).tolist()
    page = Page()
    for rank in range(NOUNS_OF_SENSE):
        for number, seeds, (x, y) in zip(numbers, of_senses, centres, strict=True):
            if rank < len(seeds):
                word = sketcher.index.noun(int(unpacked(seeds["cue"])[1][rank]))
                size = round(np.interp(np.sqrt(seeds["count"][rank] / all_seeds["count"].max()), (0, 1), SIZES))
                if not any(other[:2] == (word, number) for other in page.labels):
                    page.add(Label(word, number, x, y, size))
    return page.labels
