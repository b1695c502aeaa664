"""The phrase that stands for a typed sentence."""

import numpy as np
import pyarrow as pa

from verbspace.data.phrases import NOT, SLOTS, Phrase
from verbspace.data.views import LOGICAL
from verbspace.data.words import without_mark
from verbspace.io.textfiles import canonical
from verbspace.parse.base import Parser
from verbspace.settings.stages import WordSettings
from verbspace.triples.extraction import Extraction
from verbspace.triples.marks import Marks


def _clauses(extraction: Extraction) -> list[dict[str, int]]:
    """The tokens in the slots of each clause, with 0 for none. Of several obliques it has the first."""
    arcs = extraction.arcs.where(LOGICAL.in_relations({"oblique"}, extraction.arguments))
    obliques: dict[int, dict[str, int]] = {}
    for noun, verb, preposition in sorted(zip(arcs.noun, arcs.verb, arcs.preposition, strict=True)):
        if preposition:
            obliques.setdefault(verb, {"preposition": preposition, "oblique": noun})
    triples = [dict(zip(SLOTS, row, strict=True)) for row in zip(*map(extraction.triples.get, SLOTS), strict=True)]
    triples += [{"subject": 0, "verb": verb, "object": 0} for verb in obliques]
    return [triple | obliques.get(triple["verb"], {}) for triple in triples]


def main_clause(sentence: str, parser: Parser, words: WordSettings) -> Phrase:
    """The fullest clause, and among equals the main verb's. The empty phrase if no verb has an argument."""
    tokens = parser.parse(pa.array([" ".join(canonical(sentence).split())]))
    parses = pa.table(tokens.columns() | {"sentence": np.cumsum(tokens.starts_sentence)})
    extraction = Extraction(parses, parser.language, words)

    def shortfall(clause: dict[str, int]) -> tuple[int, bool]:
        lacks_complement = not clause["object"] and "oblique" not in clause
        return (not clause["subject"]) + lacks_complement, extraction.tree.head[clause["verb"]] != 0

    best = min(_clauses(extraction), key=shortfall, default=None)
    if best is None:
        return Phrase()
    spelled = map(without_mark, extraction.model_words[np.array(list(best.values()))].tolist())
    is_negated = Marks(extraction.tree, extraction.arcs).negated()[best["verb"]]
    return Phrase(**dict(zip(best, spelled, strict=True)), negation=NOT if is_negated else "")
