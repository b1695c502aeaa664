"""From an extraction to its table of clauses."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.clauses import ARGUMENT, CLAUSES, KINDS, NAME, NOUN, PRONOUN, ROLE_OF, VOICES
from verbspace.data.columns import Words
from verbspace.data.views import LOGICAL, RELATIONS
from verbspace.data.words import VERB_MARK, without_mark
from verbspace.triples.extraction import Extraction
from verbspace.triples.marks import Marks
from verbspace.triples.names import Names
from verbspace.triples.schemes import Role
from verbspace.triples.tree import Tree


def _offsets(tree: Tree) -> tuple[np.ndarray, np.ndarray]:
    """Where each token starts and ends in its sentence."""
    lengths = tree.written.computed(pc.utf8_length)
    widths = lengths + tree.space
    starts = np.cumsum(widths, dtype=np.int32) - widths
    starts -= starts[tree.sentence_start]
    return starts, starts + lengths


def _verbs(extraction: Extraction) -> np.ndarray:
    """Not the participles of "a broken window" and "according to", which do other words' work."""
    tree = extraction.tree
    does_other_work = tree.has(Role.ATTRIBUTE, Role.COMPOUND, Role.PREPOSITION, Role.CASE)
    is_clause = tree.is_verb & ~does_other_work[tree.climbed(tree.has(Role.CONJUNCT))]
    is_clause[extraction.arcs.verb] = True
    return np.flatnonzero(is_clause)


def _arguments(extraction: Extraction, verbs: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> pa.Array:
    tree = extraction.tree
    arcs = extraction.arcs.where(LOGICAL.in_relations(ROLE_OF, extraction.arguments))
    names = Names(tree)
    kinds = np.select([tree.is_name[arcs.noun], tree.is_pronoun[arcs.noun]], [NAME, PRONOUN], NOUN)
    fields = {
        "role": Words(arcs.relation, RELATIONS).compact().mapped(ROLE_OF.__getitem__).arrow(),
        "word": names.whole(arcs.noun, extraction.words),
        "head": extraction.words[arcs.noun].arrow(),
        "preposition": extraction.words[arcs.preposition].arrow(),
        "kind": Words(kinds, KINDS).arrow(),
        "start": starts[names.first[arcs.noun]],
        "end": ends[names.last[arcs.noun]],
    }
    bounds = np.append(np.searchsorted(arcs.verb, verbs), len(arcs.verb))
    return pa.ListArray.from_arrays(bounds, pa.StructArray.from_arrays(list(fields.values()), fields=list(ARGUMENT)))


def clause_table(extraction: Extraction, parses: pa.Table) -> pa.Table:
    tree = extraction.tree
    verbs = _verbs(extraction)
    marks = Marks(tree, extraction.arcs)
    starts, ends = _offsets(tree)

    def words_at(tokens: np.ndarray) -> pa.Array:
        words = extraction.words[tokens].compact()
        return words.mapped(without_mark, only=pc.ends_with(words.vocabulary, VERB_MARK)).arrow()

    # Token 0 is not a row of the parses.
    columns = {name: parses[name].take(verbs - 1) for name in ("file", "document", "line", "sentence")}
    columns |= {
        "verb": words_at(verbs),
        "start": starts[tree.word_start[verbs]],
        "end": ends[verbs],
        "voice": Words(extraction.is_passive[verbs].astype(int), VOICES).arrow(),
        "negated": marks.negated()[verbs],
        "modal": words_at(marks.modal[verbs]),
        "tense": marks.tense()[verbs].arrow(),
        "governor": words_at(marks.governor()[verbs]),
        "arguments": _arguments(extraction, verbs, starts, ends),
    }
    return pa.table(columns, CLAUSES)
