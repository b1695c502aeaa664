"""Score verb-argument pairs from the raw text of a CoNLL-U treebank against those from its gold trees."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from verbspace.corpus.findings import Findings
from verbspace.data.phrases import ROLES
from verbspace.data.views import VIEWS
from verbspace.parse.files import read_parses
from verbspace.runtime.configure import resolve
from verbspace.runtime.overlays import Overlay
from verbspace.triples.extraction import Extraction

type Found = Counter[tuple[int, str, str, str]]


def pairs(path: Path, view: str, sentence_at: dict[int, int]) -> Found:
    """Counts of (sentence, role, verb, noun)."""
    found: Found = Counter()
    settings = resolve([Overlay({"corpus": {"path": str(path), "layout": "lines"}})], Path.cwd())
    for parses in read_parses(settings, Findings()):
        extraction, lines = Extraction(parses, "en", settings.words), parses["line"].to_numpy()
        for role in ROLES:
            arcs = extraction.arcs_in_role(VIEWS[view], role)
            verbs, nouns = (extraction.words[tokens].arrow().to_pylist() for tokens in (arcs.verb, arcs.noun))
            found.update(
                (sentence_at[line], role, *words)
                for line, *words in zip(lines[arcs.verb - 1], verbs, nouns, strict=True)
            )
    return found


def quality(treebank: Path, view: str) -> tuple[float, float, float]:
    """Precision, recall and F1. A pair is right if its sentence, role and both lemmas are."""
    lines = treebank.read_text("utf-8").split("\n")
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    starts = [number for number, line in enumerate(lines, 1) if line.startswith("1\t")]
    gold = pairs(treebank, view, {line: sentence for sentence, line in enumerate(starts)})
    with tempfile.TemporaryDirectory() as folder:
        (raw := Path(folder) / "raw.txt").write_text("\n".join(texts), "utf-8")
        parsed = pairs(raw, view, {sentence + 1: sentence for sentence in range(len(texts))})
    right = (gold & parsed).total()
    return right / parsed.total(), right / gold.total(), 2 * right / (gold.total() + parsed.total())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    for name in VIEWS:
        print(
            "{:8} precision {:.3f}  recall {:.3f}  F1 {:.3f}".format(name, *quality(parser.parse_args().treebank, name))
        )
