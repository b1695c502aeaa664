"""What makes a verb a good stand-in, besides its likeness. Each part is the log of a number between 0 and 1."""

from collections.abc import Sequence

import numpy as np

from verbspace.data.lexicon import Lexicon
from verbspace.data.phrases import Phrase
from verbspace.data.words import without_mark
from verbspace.models.own.clauses import Clauses
from verbspace.models.own.evidence import Evidence
from verbspace.models.own.usage import Usage


def candidate_evidence(usage: Usage, lexicon: Lexicon, candidates: Sequence[Phrase]) -> Evidence:
    """Whether the verb is a common one, and has been seen with this very object."""
    clauses = Clauses(usage, candidates)
    verbs = lexicon.classes["verb"]
    highest_count = verbs.count(verbs.frequent[0])
    verb_counts = np.array([verbs.count(without_mark(verb)) or 1 for verb in clauses.verbs])
    times_seen = usage.times_seen("object", clauses.predicates, [noun for noun, _ in clauses.objects])
    return {"frequency": np.log(verb_counts / highest_count), "seen": np.log((1 + times_seen) / (3 + times_seen))}
