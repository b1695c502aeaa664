"""Two tables from a batch of parses: the links between content words, and the company of a verb and its object."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from verbspace.data.clauses import ROLE_OF
from verbspace.data.columns import Words, matching_rows
from verbspace.data.parses import CODED
from verbspace.data.usage import predicate
from verbspace.data.views import LOGICAL, RELATIONS
from verbspace.triples.arcs import Arcs
from verbspace.triples.extraction import Extraction
from verbspace.triples.schemes import Role

LINKS = pa.schema(
    {"head": CODED, "head_is_verb": pa.bool_(), "relation": CODED, "word": CODED, "word_is_verb": pa.bool_()}
)
COMPANY = pa.schema(dict.fromkeys(("predicate", "noun", "context"), CODED))

ROLE_NAMES = [role.name.lower() for role in Role]
CONJUNCT = Role.CONJUNCT.name.lower()


def _is_content(extraction: Extraction) -> np.ndarray:
    return extraction.classes.among({"noun", "name", "pronoun", "verb", "modifier"})


def _links(
    extraction: Extraction, heads: np.ndarray, tokens: np.ndarray, roles: Words, prepositions: np.ndarray
) -> pa.Table:
    """A relation is a role with its preposition, such as `oblique on`."""
    relations = roles.joined(extraction.words[prepositions], "{} {}".format)
    columns = {
        "head": extraction.model_words[heads].arrow(),
        "head_is_verb": extraction.tree.is_verb[heads],
        "relation": relations.arrow(),
        "word": extraction.model_words[tokens].arrow(),
        "word_is_verb": extraction.tree.is_verb[tokens],
    }
    return pa.table(columns, LINKS)


def link_tables(extraction: Extraction) -> Iterator[pa.Table]:
    """A verb's arguments by their logical roles, and then each other content word as its tree has it."""
    tree = extraction.tree
    arcs = extraction.arcs.where(LOGICAL.in_relations(ROLE_OF, extraction.arguments))
    roles = Words(arcs.relation, RELATIONS).compact().mapped(ROLE_OF.__getitem__)
    yield _links(extraction, arcs.verb, arcs.noun, roles, np.where(roles.among({"oblique"}), arcs.preposition, 0))

    is_content = _is_content(extraction)
    is_argument = np.zeros(len(tree.token), bool)
    is_argument[arcs.noun] = True
    is_listed_above = is_argument & tree.is_verb[tree.head]
    tokens = np.flatnonzero(is_content & is_content[tree.head] & ~is_listed_above & ~tree.has(Role.ABSORBED))
    yield _links(extraction, tree.head[tokens], tokens, Words(tree.role[tokens], ROLE_NAMES), tree.preposition[tokens])


def _complements(extraction: Extraction) -> Arcs:
    """The logical objects, and the obliques of verbs that have none. Only the latter have a preposition."""
    objects = extraction.arcs_in_role(LOGICAL, "object")
    obliques = extraction.arcs.where(LOGICAL.in_relations({"oblique"}, extraction.arguments))
    stands_in = (obliques.preposition > 0) & ~np.isin(obliques.verb, objects.verb, kind="table")
    return Arcs.stacked(objects._replace(preposition=np.zeros_like(objects.verb)), obliques.where(stands_in))


def company_tables(extraction: Extraction) -> Iterator[tuple[str, pa.Table]]:
    """What else is said in each clause, beside its predicate and its complement. Each table comes with its kind."""
    tree = extraction.tree
    arcs = _complements(extraction)
    clauses = np.arange(len(arcs.verb))
    predicates = extraction.words[arcs.verb].joined(extraction.words[arcs.preposition], predicate)
    is_content = _is_content(extraction)
    by_head = np.argsort(tree.head, kind="stable")

    def children(heads: np.ndarray, is_wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each with the number of its clause. The complement and its preposition are not their own company."""
        wanted = by_head[is_wanted[by_head]]
        rows, matches = matching_rows(heads, tree.head[wanted])
        tokens = wanted[matches]
        is_other = (tokens != arcs.noun[rows]) & (tokens != arcs.preposition[rows])
        return rows[is_other], tokens[is_other]

    def table(rows: np.ndarray, tokens: np.ndarray, words: Words = extraction.model_words) -> pa.Table:
        columns = predicates[rows], extraction.model_words[arcs.noun[rows]], words[tokens]
        return pa.table([column.arrow() for column in columns], schema=COMPANY)

    subjects = extraction.arcs_in_role(LOGICAL, "subject")
    rows, matches = matching_rows(arcs.verb, subjects.verb)
    yield "subjects", table(rows, subjects.noun[matches])

    rows, obliques = children(arcs.verb, tree.has(Role.OBLIQUE, Role.INDIRECT))
    yield "prepositions", table(rows, tree.preposition[obliques])

    # The complement's determiner, its number, and the prepositions that follow it.
    yield "grammar", table(*children(arcs.noun, extraction.classes.among({"other"})))
    rows, attached = children(arcs.noun, tree.preposition > 0)
    yield "grammar", table(rows, tree.preposition[attached])
    yield "grammar", table(clauses, arcs.noun, tree.tag.joined(tree.features, "{} {}".format))

    is_core = tree.has(Role.SUBJECT, Role.AGENT, Role.OBJECT, Role.PASSIVE_SUBJECT)
    yield "words", table(*children(arcs.verb, is_content & ~is_core & ~tree.is_verb))
    yield "words", table(*children(arcs.noun, is_content & ~tree.is_verb))
