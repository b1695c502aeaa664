"""The pairs of the STS benchmark (Cer et al. 2017) whose sentences are each one clause with a subject and an object.

The verb is known by the "is" before it or the determiner after it, so no parser takes part.
"""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

from verbspace.data.phrases import NOT, Phrase
from verbspace.io.textfiles import read_lines
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.function_words import FUNCTION_LETTERS

# A letter for each word: G if it ends in "ing", W for another content word, and else as in `FUNCTION_LETTERS`.
CLAUSE = re.compile(
    r"d?(?:W?(?P<subject_modifier>W))?(?P<subject>W)"
    r"(?:b(?P<negation>n)?(?=G)|(?=Wu?d))(?P<verb>[GW])(?P<particle>u)?"
    r"d?(?:W?(?P<object_modifier>W))?(?P<object>W)"
    r"(?:(?P<preposition>p)d?W{0,2}(?P<oblique>W))?"
)


def _letter(word: str) -> str:
    # A phrase with "of" belongs to the noun before it, and an adverb would pass for a noun.
    if word == "of" or word.endswith("ly") or not word.replace("-", "").isalpha():
        return "."
    return FUNCTION_LETTERS.get(word, "G" if word.endswith("ing") else "W")


def clause_of(sentence: str) -> Phrase | None:
    words = sentence.lower().strip().rstrip(".").split()
    found = CLAUSE.fullmatch("".join(map(_letter, words)))
    if not found:
        return None
    slots = {slot: words[found.start(slot)] for slot, letter in found.groupdict().items() if letter}
    if particle := slots.pop("particle", ""):
        slots["verb"] += f"_{particle}"
    if "negation" in slots:
        slots["negation"] = NOT
    return Phrase(**slots)


def read_stsb(name: str, paths: Sequence[Path], split: str | None) -> Benchmark:
    pairs: list[Pair] = []
    for path in paths:
        for first, second, rating in csv.reader(line for _, line in read_lines(path, "utf-8")):
            if (left := clause_of(first)) and (right := clause_of(second)):
                pairs.append(Pair(len(pairs), left.verb, left, right, [float(rating)]))
    return Benchmark(name, "rating", pairs)
