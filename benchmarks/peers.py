"""What a competent user would write without verbspace: `peers.py parse|triples|pipeline|conllu ARGUMENTS...`."""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from multiprocessing import Pool
from pathlib import Path
from typing import Any

SUBJECTS, OBJECTS = ("nsubj", "nsubjpass"), ("dobj", "dative", "oprd", "xcomp")
NOMINAL = ("NOUN", "PROPN", "PRON")


def _documents(text: str, batch: int, part: int, parts: int) -> Iterator[Any]:
    import spacy

    lines = [line for line in Path(text).read_text("utf-8").splitlines() if line][part::parts]
    return spacy.load("en_core_web_sm", exclude=["ner"]).pipe(lines, batch_size=batch)


def _store(text: str, batch: int, part: int, parts: int) -> None:
    from spacy.tokens import DocBin

    DocBin(["ORTH", "LEMMA", "POS", "TAG", "HEAD", "DEP"], docs=_documents(text, batch, part, parts)).to_disk(
        f"{text}.{part}.spacy"
    )


def parse(text: str, batch: str, processes: str) -> None:
    """A process for each part, which is faster than `n_process`: no Doc travels between processes."""
    if (parts := int(processes)) == 1:
        return _store(text, int(batch), 0, 1)
    with Pool(parts) as pool:
        pool.starmap(_store, [(text, int(batch), part, parts) for part in range(parts)])


def _pairs(document: Any) -> Iterator[tuple[bool, str, str]]:
    for token in (token for token in document if token.pos_ in NOMINAL):
        verb = token.head.head if token.dep_ == "pobj" else token.head
        if verb.pos_ == "VERB" and token.dep_ in (*SUBJECTS, *OBJECTS, "pobj"):
            yield token.dep_ in SUBJECTS, verb.lemma_.lower(), token.lemma_.lower()


def triples(text: str, batch: str) -> None:
    print(Counter(pair for document in _documents(text, int(batch), 0, 1) for pair in _pairs(document)).total())


def _count(text: str, batch: int, part: int, parts: int) -> tuple[Counter[Any], Counter[Any]]:
    pairs, windows = Counter[Any](), Counter[Any]()
    for document in _documents(text, batch, part, parts):
        pairs.update(_pairs(document))
        for sentence in document.sents:
            words = [
                t.lemma_.lower()
                for t in sentence
                if t.pos_ in (*NOMINAL, "VERB") or (t.pos_ in ("ADJ", "ADV") and not t.is_stop)
            ]
            for distance in range(1, 6):
                windows.update(zip(words, words[distance:], strict=False))
    return pairs, windows


def pipeline(text: str, batch: str, processes: str, ratings: str) -> None:
    """Prints the seconds spent before the SVD, which are the ones that grow in step with the corpus."""
    import numpy as np
    from scipy import sparse, stats
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    started, parts = time.perf_counter(), int(processes)
    with Pool(parts) as pool:
        counted = pool.starmap(_count, [(text, int(batch), part, parts) for part in range(parts)])
    pairs, windows = (sum(each, Counter[Any]()) for each in zip(*counted, strict=True))
    growing = time.perf_counter() - started

    totals = Counter[str]()
    for pair, count in windows.items():
        totals.update(dict.fromkeys(pair, count))
    row = {word: number for number, (word, _) in enumerate(totals.most_common(100_000))}

    def table(counts: dict[Any, int]) -> Any:
        cells = np.array([(row[a], row[b], count) for (a, b), count in counts.items() if a in row and b in row])
        return sparse.csr_array((cells[:, 2].astype("f"), (cells[:, 0], cells[:, 1])), shape=(len(row),) * 2)

    def ppmi(counts: Any, smoothing: float = 1) -> Any:
        cells, context = counts.tocoo(), counts.sum(0) ** smoothing
        cells.data = np.maximum(0, np.log(cells.data * context.sum() / counts.sum(1)[cells.row] / context[cells.col]))
        return cells.tocsr()

    near = table(windows)
    left, values, _ = randomized_svd(ppmi((near + near.T)[:, :10_000], 0.75), 200, n_oversamples=40, n_iter=3)
    vectors = normalize(left * values**0.5)
    roles = [ppmi(table({key[1:]: count for key, count in pairs.items() if key[0] == role})) for role in (True, False)]

    def halves(s: str, v: str, o: str) -> list[Any]:
        return [
            role[[row[v]]].toarray()[0] * (vectors @ vectors[row[noun]])
            for role, noun in zip(roles, (s, o), strict=True)
        ]

    def cosine(a: Any, b: Any) -> float:
        return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-30))

    rated: dict[tuple[str, ...], list[float]] = {}
    for _, verb, subject, noun, landmark, rating, _ in map(str.split, Path(ratings).read_text().splitlines()[1:]):
        if {verb, subject, noun, landmark} <= row.keys():
            rated.setdefault((subject, verb, noun, landmark), []).append(float(rating))
    scores = []
    for s, v, o, landmark in rated:
        a, b = halves(s, v, o), halves(s, landmark, o)
        scores.append(
            [
                cosine(np.hstack(a), np.hstack(b)),
                cosine(a[0] * a[1], b[0] * b[1]),
                cosine(a[0], b[0]) * cosine(a[1], b[1]),
            ]
        )
    means = [np.mean(each) for each in rated.values()]
    print(json.dumps({"growing": growing, "rho": [stats.spearmanr(model, means)[0] for model in np.transpose(scores)]}))


def conllu(treebank: str) -> None:
    from conllu import parse_incr

    triples = Counter[Any]()
    with Path(treebank).open(encoding="utf-8") as file:
        for sentence in parse_incr(file):
            roles = {
                (token["head"], token["deprel"]): token["lemma"].lower()
                for token in sentence
                if token["upos"] in NOMINAL
            }
            for token in (token for token in sentence if token["upos"] == "VERB"):
                triples[
                    roles.get((token["id"], "nsubj"), ""), token["lemma"].lower(), roles.get((token["id"], "obj"), "")
                ] += 1
    for triple, count in triples.most_common():
        print(*triple, count, sep="\t")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
