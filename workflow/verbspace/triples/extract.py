"""From a shard's parses to its arguments, its lemma stream and its counts."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from verbspace.columns import Words
from verbspace.counts.tables import COUNTED, SHARD_COUNTS, WORD_CLASSES
from verbspace.storage import read_tables, write_tables
from verbspace.triples.arguments import LINKS, RELATIONS, Arcs, find_arguments, matching_rows
from verbspace.triples.tree import COLUMNS, TABLES, TAGS, Role, Tree
from verbspace.triples.views import ROLES, VIEWS, select
from verbspace.words import Spelling, plain


class Extraction:
    """Everything that is read off one batch of parses."""

    def __init__(self, parses: pa.Table, language: str, spelling: Spelling) -> None:
        self.tree = tree = Tree(parses)
        self.arcs = find_arguments(tree)
        self.particles = tree.child(tree.has(Role.PARTICLE)) * tree.is_verb

        lemmas = tree.lemma.mapped(lambda lemma: lemma and spelling.word(lemma))
        is_prefix = tree.tag.among(TAGS["separable_prefix"]) | (language in TABLES["prefixing_languages"])
        verbs = np.flatnonzero(tree.is_verb)
        particles = self.particles[verbs]
        words = lemmas.replaced(verbs, lemmas[verbs].compact().mapped(lambda lemma: lemma + spelling.mark))
        for rows, pattern in ((is_prefix[particles], "{1}{0}"), (~is_prefix[particles], "{0}_{1}")):
            rows = rows & (particles > 0)
            joined = lemmas[verbs[rows]].joined(lemmas[particles[rows]], pattern.format)
            words = words.replaced(verbs[rows], joined.mapped(spelling.verb))
        self.words = words

    def _in_view(self, view: str, *relations: str) -> Arcs:
        return select(self.arcs, self.tree.is_pronoun, VIEWS[view], relations)

    @cached_property
    def classes(self) -> Words:
        tree = self.tree
        is_argument = np.zeros(len(tree.token), bool)
        is_argument[self.arcs.noun] = True
        tests = {
            "verb": tree.is_verb,
            "noun": tree.upos.among({"NOUN"}),
            "name": tree.is_noun,
            "pronoun": is_argument,
            "modifier": tree.upos.among({"ADJ", "ADV"}),
            "punctuation": tree.upos.among({"PUNCT"}),
        }
        numbers = np.select(
            list(tests.values()), [WORD_CLASSES.index(name) for name in tests], WORD_CLASSES.index("other")
        )
        return Words(numbers, WORD_CLASSES)

    @cached_property
    def triples(self) -> dict[str, np.ndarray]:
        """Token numbers of logical triples: each subject of a verb with each object, and 0 for none."""
        view = VIEWS["logical"]
        sides = [self._in_view("logical", *relations) for relations in (view.subject, view.object)]
        verbs = np.union1d(sides[0].verb, sides[1].verb)
        filled = []
        for arcs in sides:
            lacking = np.setdiff1d(verbs, arcs.verb)
            order = np.argsort(np.append(arcs.verb, lacking), kind="stable")
            filled.append((np.append(arcs.verb, lacking)[order], np.append(arcs.noun, np.zeros_like(lacking))[order]))
        (subject_verbs, subjects), (object_verbs, objects) = filled
        left, right = matching_rows(subject_verbs, object_verbs)
        return {"subject": subjects[left], "verb": subject_verbs[left], "object": objects[right]}

    def argument_table(self) -> pa.Table:
        arcs, sentence = self.arcs, self.tree.sentence
        return pa.table(
            {
                "sentence": sentence[arcs.verb].astype(np.int32),
                "position": (arcs.verb - np.searchsorted(sentence, sentence[arcs.verb]) + 1).astype(np.int16),
                "verb": self.words[arcs.verb].arrow(),
                "noun": self.words[arcs.noun].arrow(),
                "relation": Words(arcs.relation, RELATIONS).arrow(),
                "preposition": self.words[arcs.preposition].arrow(),
                "link": Words(arcs.link, LINKS).arrow(),
                "pronoun": self.tree.is_pronoun[arcs.noun],
            }
        )

    def lemma_table(self) -> pa.Table:
        kept = ~self.classes.among({"punctuation"})
        kept[self.particles] = kept[0] = False
        return pa.table(
            {
                "sentence": self.tree.sentence[kept].astype(np.int32),
                "word": self.words[kept].arrow(),
                "class": self.classes[kept].arrow(),
            }
        )

    def counted(self, name: str, **columns: Words) -> pa.Table:
        """Distinct rows with their counts."""
        ids = pa.table({key: words.ids for key, words in columns.items()})
        counts = ids.group_by(list(columns), use_threads=False).aggregate([([], "count_all")])
        keys = {key: Words(counts[key].to_numpy(), columns[key].vocabulary).arrow() for key in COUNTED[name]}
        return pa.table(keys | {"count": counts["count_all"]})

    def triple_counts(self) -> pa.Table:
        return self.counted("triples", **{slot: self.words[tokens] for slot, tokens in self.triples.items()})

    def counts(self) -> Iterable[tuple[str, pa.Table]]:
        words, tree = self.words, self.tree
        yield ("words", self.counted("words", word=words[tree.token[1:]], **{"class": self.classes[tree.token[1:]]}))
        yield "triples", self.triple_counts()

        for name, view in VIEWS.items():
            for role in ROLES:
                arcs = self._in_view(name, *getattr(view, role))
                same = np.zeros_like(arcs.verb)
                labels = {"view": Words(same, [name]), "role": Words(same, [role])}
                yield "pairs", self.counted("pairs", **labels, verb=words[arcs.verb], noun=words[arcs.noun])

        obliques = self._in_view("logical", "oblique")
        obliques = obliques.where(obliques.preposition > 0)
        rows, matches = matching_rows(self.triples["verb"], obliques.verb)
        tokens = {slot: column[rows] for slot, column in self.triples.items()}
        tokens |= {"preposition": obliques.preposition[matches], "noun": obliques.noun[matches]}
        yield "adjuncts", self.counted("adjuncts", **{slot: words[column] for slot, column in tokens.items()})

        inflected = np.flatnonzero(self.classes.among({"noun", "verb", "modifier"}) & (self.particles == 0))
        forms = tree.form[inflected].compact().mapped(plain)
        yield ("forms", self.counted("forms", form=forms, word=words[inflected], **{"class": self.classes[inflected]}))


def _for_shard(name: str, counts: pa.Table) -> pa.Table:
    columns = {"table": pa.repeat(name, len(counts))} | {key: counts[key] for key in counts.column_names}
    absent = pa.nulls(len(counts), pa.string())
    return pa.table({key: columns.get(key, absent) for key in SHARD_COUNTS.names}).cast(SHARD_COUNTS)


def run(parses: Path, arguments: Path, lemmas: Path, counts: Path, language: str, words: dict[str, Any]) -> None:
    argument_tables, lemma_tables = [], []
    count_tables: dict[str, list[pa.Table]] = {name: [] for name in COUNTED}
    for batch in read_tables(parses, COLUMNS):
        extraction = Extraction(batch, language, Spelling(**words))
        argument_tables.append(extraction.argument_table())
        lemma_tables.append(extraction.lemma_table())
        for name, table in extraction.counts():
            count_tables[name].append(_for_shard(name, table))
    write_tables(arguments, argument_tables[0].schema, argument_tables)
    write_tables(lemmas, lemma_tables[0].schema, lemma_tables)
    # A row group for each table lets a merge skip the others.
    write_tables(counts, SHARD_COUNTS, (pa.concat_tables(tables) for tables in count_tables.values()))
