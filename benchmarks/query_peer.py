"""The `verbspace` model a pair at a time, in plain numpy: `query_peer.py DIR PHRASE PHRASE`."""

import json
import sys
from pathlib import Path

import numpy as np


def _rows(words: np.ndarray) -> dict[str, int]:
    return {word: row for row, word in enumerate(words.tobytes().decode().split("\n")[:-1])}


def cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-30))


class PlainModel:
    def __init__(self, folder: Path) -> None:
        entry = json.loads((folder / "config.json").read_bytes())["config"]["models"]["verbspace"]
        self.options, self.arrays = (
            entry["options"],
            dict(np.load(folder / f"fitted/{entry['vectors'][0]}/verbspace.npz")),
        )
        self.words, self.verbs, nouns = (_rows(self.arrays[name]) for name in ("words", "verbs", "nouns"))
        self.tensor = dict(np.load(folder / "fitted/none/implicit-tensor.npz"))
        self.tensor_verbs, self.tensor_nouns = _rows(self.tensor["verbs"]), _rows(self.tensor["nouns"])
        self.inventory = self.arrays["vectors"][[self.words[noun] for noun in nouns]]

    def _row(self, table: str, verb: str) -> np.ndarray:
        span = slice(*self.arrays[f"{table}.indptr"][self.verbs[verb] :][:2])
        row = np.zeros(len(self.inventory), np.float32)
        row[self.arrays[f"{table}.indices"][span]] = self.arrays[f"{table}.data"][span]
        return row

    def _fit(self, role: str, verb: str, kernel: np.ndarray) -> float:
        counts = self._row(f"{role}_counts", verb)
        return float(
            np.log1p(kernel**2 @ counts / (kernel**2 @ self.arrays[f"{role}_chance"])) - np.log1p(counts.sum()) / 2
        )

    def _tensor_vector(self, s: str, v: str, o: str) -> np.ndarray:
        subject, noun = self.tensor["vectors"][[self.tensor_nouns[s], self.tensor_nouns[o]]]
        return np.asarray(subject * (self.tensor["matrices"][self.tensor_verbs[v]] @ noun))

    def knows(self, s: str, v: str, o: str) -> bool:
        return (
            {s, v, o} <= self.words.keys()
            and {s, o} <= self.tensor_nouns.keys()
            and v in self.tensor_verbs
            and v in self.verbs
        )

    def score(self, left: str, right: str) -> float:
        options, verbs = self.options, (left.split()[1], right.split()[1])
        vectors = [self.arrays["vectors"][[self.words[word] for word in phrase.split()]] for phrase in (left, right)]
        alike = options["words"] * (1 + cosine(*(s + options["verb_weight"] * v + o for s, v, o in vectors))) / 2
        alike += (
            options["tensor"]
            * (1 + cosine(self._tensor_vector(*left.split()), self._tensor_vector(*right.split())))
            / 2
        )
        for role, slot, weight in (("subject", 0, options["subject"]), ("object", 2, 1)):
            a, b = (np.maximum(self.inventory @ each[slot], 0) ** options["sharpness"] for each in vectors)
            alike += weight * cosine(a * self._row(role, verbs[0]), b * self._row(role, verbs[1]))
        fit = options["fit"] * min(self._fit("object", verbs[1], a), self._fit("object", verbs[0], b))
        return float((alike / (1 + options["subject"] + options["words"] + options["tensor"])) ** np.exp(-fit))


if __name__ == "__main__":
    print(f"{PlainModel(Path(sys.argv[1])).score(sys.argv[2], sys.argv[3]):.6f}")
