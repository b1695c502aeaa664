"""Score verb-argument pairs from the raw text of a CoNLL-U treebank against those from its gold trees.

A pair is right if its sentence, role and both lemmas are.
"""

import argparse
import tempfile
from collections import Counter
from itertools import product, repeat
from pathlib import Path

from verbspace.corpus.findings import Findings
from verbspace.data.phrases import ROLES
from verbspace.data.views import VIEWS
from verbspace.parse.files import read_parses
from verbspace.runtime.configure import resolve
from verbspace.runtime.overlays import Overlay
from verbspace.triples.extraction import Extraction

type Found = Counter[tuple[int, str, str, str]]


def pairs(path: Path, model: str, sentence_at: dict[int, int]) -> dict[str, Found]:
    """For each view, counts of (sentence, role, verb, noun)."""
    found: dict[str, Found] = {view: Counter() for view in VIEWS}
    overlay = {"corpus": {"path": str(path), "layout": "lines"}, "parser": {"model": model}}
    settings = resolve([Overlay(overlay)], Path.cwd())
    for parses in read_parses(settings, Findings()):
        extraction = Extraction(parses, "en", settings.words)
        lines = parses["line"].to_numpy()
        for view, role in product(VIEWS, ROLES):
            arcs = extraction.arcs_in_role(VIEWS[view], role)
            sentences = [sentence_at[line] for line in lines[arcs.verb - 1]]
            verbs = extraction.words[arcs.verb].tolist()
            nouns = extraction.words[arcs.noun].tolist()
            found[view].update(zip(sentences, repeat(role), verbs, nouns))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--model", default="en_core_web_sm")
    given = parser.parse_args()
    lines = given.treebank.read_text("utf-8").split("\n")
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    starts = [number for number, line in enumerate(lines, 1) if line.startswith("1\t")]
    gold = pairs(given.treebank, given.model, {line: sentence for sentence, line in enumerate(starts)})
    with tempfile.TemporaryDirectory() as folder:
        raw = Path(folder) / "raw.txt"
        raw.write_text("\n".join(texts), "utf-8")
        parsed = pairs(raw, given.model, {sentence + 1: sentence for sentence in range(len(texts))})
    for view in VIEWS:
        right = (gold[view] & parsed[view]).total()
        found = parsed[view].total()
        wanted = gold[view].total()
        f1 = 2 * right / (found + wanted)
        print(f"{view:8} precision {right / found:.3f}  recall {right / wanted:.3f}  F1 {f1:.3f}")


if __name__ == "__main__":
    main()
