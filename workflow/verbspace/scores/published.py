"""Readers of the published benchmarks that are no table of rated pairs. A file's checksum vouches for its form."""

import csv
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from verbspace.data.phrases import Phrase
from verbspace.io.textfiles import read_lines
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.coinco import read_coinco
from verbspace.scores.splits import RESERVED, shuffled
from verbspace.scores.stsb import read_stsb


def _lines(paths: Sequence[Path]) -> Iterator[str]:
    return (line for path in paths for _, line in read_lines(path, "utf-8"))


def read_sp10k(role: str, name: str, paths: Sequence[Path], split: str | None) -> Benchmark:
    """How well a noun suits a verb (Zhang et al. 2019). A third of the verbs are for tuning, the same in both roles."""
    pairs: list[Pair] = []
    for verb, noun, rating in map(str.split, _lines(paths)):
        verb_split = "tuning" if shuffled(verb)[0] % 3 == 0 else "heldout"
        if split in (None, verb_split):
            pairs.append(Pair(len(pairs), verb, Phrase(verb=verb, **{role: noun}), Phrase(), [float(rating)]))
    return Benchmark(name, "rating", pairs, of_plausibility=True)


def read_dtfit(name: str, paths: Sequence[Path], split: str | None) -> Benchmark:
    """A likely object against an unlikely one (Vassallo et al. 2018), as in "The actor won the award." """
    rows = sorted(
        csv.DictReader(_lines(paths)), key=lambda row: (int(row["ItemNum"]), row["Plausibility"] != "Plausible")
    )
    pairs = []
    for place, row in enumerate(rows):
        _, subject, verb, _, *modifier, noun = row["Sentence"].lower().rstrip(".").split()
        phrase = Phrase(subject, verb, noun, object_modifier="".join(modifier))
        pairs.append(Pair(place // 2, verb, phrase, Phrase(), [float(row["Score"])]))
    return Benchmark(name, "contrast", pairs, of_plausibility=True)


def read_simverb(name: str, paths: Sequence[Path], split: str | None) -> Benchmark:
    """Pairs of bare verbs (Gerz et al. 2016), less those with a verb of the test sets."""
    pairs: list[Pair] = []
    for row in csv.DictReader(_lines(paths)):
        left, right = Phrase(verb=row["word1"]), Phrase(verb=row["word2"])
        if RESERVED.isdisjoint([left.verb, right.verb]):
            pairs.append(Pair(len(pairs), left.verb, left, right, [float(row["similarity"])], relation=row["relation"]))
    return Benchmark(name, "rating", pairs)


# By a benchmark's `format`. Each takes its name, its files and its split.
READERS: dict[str, Callable[[str, Sequence[Path], str | None], Benchmark]] = {
    "coinco": read_coinco,
    "stsb": read_stsb,
    "sp10k-objects": partial(read_sp10k, "object"),
    "sp10k-subjects": partial(read_sp10k, "subject"),
    "dtfit": read_dtfit,
    "simverb": read_simverb,
}
