"""How good an example each clause would be in a dictionary: whole, short, and in plain words.

A quality is 100, less a penalty for each fault.
"""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.columns import Words, truths
from verbspace.data.sentences import sentence_bounds
from verbspace.triples.flat import Fillers

BEST = 100
COMMON_WORDS = 8000
SHORTEST = 8
LONGEST = 16

# Penalties
FRAGMENT = 30
TOO_SHORT = 4
TOO_LONG = 1
RARE_WORD = 4
NAME = 2
NUMBER = 3
INNER_PUNCTUATION = 3
ODD_CHARACTER = 15
STARTS_WITH_PRONOUN = 3
NO_SUBJECT = 6
NOT_FINITE = 4
SUBORDINATE = 3

# It starts with a capital, or a letter of a script that has none, and ends with a full stop or the like.
WHOLE = r"^[¿¡]?[\p{Lu}\p{Lo}].*[\p{L}\p{N}] ?[.!?。！？।؟]$"
ODD = r"[^\p{L}\p{M}\p{N} .,!?'¿¡。，、！？।؟-]|\p{Lu}{5}"


def sentence_penalties(parses: pa.Table, texts: pa.Array, common_words: Collection[str]) -> np.ndarray:
    bounds = sentence_bounds(parses)
    classes = Words.of(parses["upos"])
    is_punctuation = classes.among({"PUNCT"})
    is_rare = ~is_punctuation & ~Words.of(parses["lemma"]).lowered().among(common_words)
    of_tokens = RARE_WORD * is_rare + NAME * classes.among({"PROPN"}) + NUMBER * classes.among({"NUM"})
    is_punctuation[bounds[1:] - 1] = False
    of_tokens += INNER_PUNCTUATION * is_punctuation

    lengths = np.diff(bounds)
    penalties = np.add.reduceat(of_tokens, bounds[:-1])
    penalties += TOO_SHORT * np.maximum(SHORTEST - lengths, 0) + TOO_LONG * np.maximum(lengths - LONGEST, 0)
    penalties += STARTS_WITH_PRONOUN * classes[bounds[:-1]].among({"PRON"})
    penalties += FRAGMENT * ~truths(pc.match_substring_regex(texts, WHOLE))
    return np.asarray(penalties + ODD_CHARACTER * truths(pc.match_substring_regex(texts, ODD)))


def clause_qualities(clauses: pa.Table, of_their_sentences: np.ndarray) -> np.ndarray:
    penalties = of_their_sentences + NO_SUBJECT * (np.diff(Fillers(clauses, "subject").bounds) == 0)
    penalties += NOT_FINITE * Words.of(clauses["tense"]).among({""})
    penalties += SUBORDINATE * ~Words.of(clauses["governor"]).among({""})
    return np.maximum(BEST - penalties, -BEST)
