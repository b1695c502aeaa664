"""The `verbspace` model a pair at a time, in plain numpy, for three-word phrases: `query_peer.py DIR PHRASE PHRASE`."""

import json
import sys
from pathlib import Path

import numpy as np

COMPANY_COLUMNS = {
    "subjects": slice(0, 32),
    "grammar": slice(32, 72),
    "prepositions": slice(72, 96),
    "words": slice(96, 128),
}


def _rows(words: np.ndarray) -> dict[str, int]:
    return {word: row for row, word in enumerate(words.tobytes().decode().split("\n")[:-1])}


def unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / (np.linalg.norm(vector) + 1e-30))


def agreement(first: np.ndarray, second: np.ndarray) -> float:
    return float(1 + unit(first) @ unit(second)) / 2


class PlainModel:
    def __init__(self, folder: Path) -> None:
        entry = json.loads((folder / "config.json").read_bytes())["config"]["models"]["verbspace"]
        self.weights = entry["options"]
        self.arrays = dict(np.load(folder / f"usage/{entry['vectors'][0]}.npz"))
        self.words = _rows(self.arrays["words"])
        self.predicates = _rows(self.arrays["verbs"])
        self.verbs = _rows(self.arrays["verb_words"])
        self.inventory = self.arrays["vectors"][[self.words[noun] for noun in _rows(self.arrays["nouns"])]]

    def knows(self, subject: str, verb: str, noun: str) -> bool:
        return {subject, verb, noun} <= self.words.keys() and verb in self.predicates and verb in self.verbs

    def _vector(self, word: str) -> np.ndarray:
        return np.asarray(self.arrays["vectors"][self.words[word]])

    def _row(self, table: str, verb: str) -> np.ndarray:
        span = slice(*self.arrays[f"{table}.indptr"][self.predicates[verb] :][:2])
        row = np.zeros(len(self.inventory), np.float32)
        row[self.arrays[f"{table}.indices"][span]] = self.arrays[f"{table}.data"][span]
        return row

    def _fit(self, verb: str, nearness: np.ndarray) -> float:
        counts = self._row("object_damped", verb)
        kernel = np.exp(10 * nearness)
        support = np.log(10 + kernel @ counts / (kernel @ self.arrays["object_chance"]))
        return float(support - 0.75 * np.log(10 + counts.sum()))

    def _company(self, verb: str, nearness: np.ndarray) -> np.ndarray:
        cells = slice(*self.arrays["company_starts"][self.predicates[verb] :][:2])
        weights = nearness[self.arrays["company_classes"][cells]] ** 1.5 * self.arrays["company_scales"][cells]
        return np.asarray(weights @ self.arrays["company"][cells])

    def _summed(self, words: list[str]) -> np.ndarray:
        subject, verb, noun = (unit(self._vector(word)[: len(self.arrays["topic_spreads"])]) for word in words)
        return np.asarray(subject + verb / 2 + noun)

    def score(self, left: str, right: str) -> float:
        first, second = left.split(), right.split()
        verbs = first[1], second[1]
        parts = {
            "verbs": agreement(*(self.arrays["verb_vectors"][self.verbs[verb]] for verb in verbs)),
            "words": agreement(self._summed(first), self._summed(second)),
        }
        for role, slot in (("subject", 0), ("object", 2)):
            nouns = self._vector(first[slot]), self._vector(second[slot])
            nearness = [np.maximum(self.inventory @ noun, 0) for noun in nouns]
            choices = [unit(self._row(f"{role}_ppmi", verbs[side]) * nearness[side]) for side in (0, 1)]
            parts[f"{role}s"] = 1 - float(np.linalg.norm(nouns[0] - nouns[1])) / 2
            parts[f"{role}_choice"] = (0.1 + choices[0] @ choices[1]) / 1.1
        # The nearness is now the objects'.
        worse_fit = min(self._fit(verbs[0], nearness[1]), self._fit(verbs[1], nearness[0]))
        parts["object_fit"] = 1 if verbs[0] == verbs[1] else 1 / (1 + np.exp(4 - worse_fit))
        companies = [self._company(verbs[side], nearness[side]) for side in (0, 1)]
        for kind, columns in COMPANY_COLUMNS.items():
            parts[f"company_{kind}"] = agreement(*(company[columns] for company in companies))
        return float(np.prod([value ** self.weights[part] for part, value in parts.items()]))


if __name__ == "__main__":
    print(f"{PlainModel(Path(sys.argv[1])).score(sys.argv[2], sys.argv[3]):.6f}")
