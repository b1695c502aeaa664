"""Everything that is read off one batch of parses."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np
import pyarrow as pa

from verbspace.data.columns import Words, matching_rows
from verbspace.data.counted import COUNTED, WORD_CLASSES
from verbspace.data.phrases import ROLES
from verbspace.data.views import LINKS, LOGICAL, RELATIONS, VIEWS, Arguments, View
from verbspace.data.words import Spelling, normalised
from verbspace.triples.arguments import Arcs, find_arguments
from verbspace.triples.tree import TABLES, TAGS, Role, Tree


def _counted(table: str, columns: Mapping[str, Words]) -> pa.Table:
    """Distinct rows with their counts."""
    ids = pa.table({key: words.ids for key, words in columns.items()})
    counts = ids.group_by(list(columns), use_threads=False).aggregate([([], "count_all")])
    keys = {key: Words(counts[key].to_numpy(), columns[key].vocabulary).arrow() for key in COUNTED[table]}
    return pa.table(keys | {"count": counts["count_all"]})


def _with_every_verb(arcs: Arcs, verbs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The arcs' verbs and nouns, sorted by verb. A verb that has no arc gets the noun 0."""
    lacking = np.setdiff1d(verbs, arcs.verb)
    all_verbs = np.append(arcs.verb, lacking)
    all_nouns = np.append(arcs.noun, np.zeros_like(lacking))
    order = np.argsort(all_verbs, kind="stable")
    return all_verbs[order], all_nouns[order]


class Extraction:
    def __init__(self, parses: pa.Table, language: str, spelling: Spelling) -> None:
        self.tree = Tree(parses)
        self.arcs = find_arguments(self.tree)
        self.arguments = Arguments(
            relation=Words(self.arcs.relation, RELATIONS),
            link=Words(self.arcs.link, LINKS),
            is_pronoun=self.tree.is_pronoun[self.arcs.noun],
        )
        self.particles = np.where(self.tree.is_verb, self.tree.child(self.tree.has(Role.PARTICLE)), 0)
        self.words = self._spelled(language, spelling)

    def _spelled(self, language: str, spelling: Spelling) -> Words:
        """Each token's word in the tables. A verb has its mark and its particle."""
        tree = self.tree
        lemmas = tree.lemma.mapped(lambda lemma: spelling.word(lemma) if lemma else "")
        verbs = np.flatnonzero(tree.is_verb)
        words = lemmas.replaced(verbs, lemmas[verbs].compact().mapped(lambda lemma: lemma + spelling.mark))

        particles = self.particles[verbs]
        is_prefix = tree.tag[particles].among(TAGS["separable_prefix"]) | (language in TABLES["prefixing_languages"])
        for is_of_kind, pattern in ((is_prefix, "{1}{0}"), (~is_prefix, "{0}_{1}")):
            rows = is_of_kind & (particles > 0)
            joined = lemmas[verbs[rows]].joined(lemmas[particles[rows]], pattern.format)
            words = words.replaced(verbs[rows], joined.mapped(spelling.verb))
        return words

    def arcs_in_role(self, view: View, role: str) -> Arcs:
        return self.arcs.where(view.in_role(role, self.arguments))

    @cached_property
    def classes(self) -> Words:
        tree = self.tree
        is_argument = np.zeros(len(tree.token), bool)
        is_argument[self.arcs.noun] = True
        # The first that holds decides.
        tests = {
            "verb": tree.is_verb,
            "noun": tree.upos.among({"NOUN"}),
            "name": tree.is_noun,
            "pronoun": is_argument,
            "modifier": tree.upos.among({"ADJ", "ADV"}),
            "punctuation": tree.upos.among({"PUNCT"}),
        }
        numbers = [WORD_CLASSES.index(name) for name in tests]
        return Words(np.select(list(tests.values()), numbers, WORD_CLASSES.index("other")), WORD_CLASSES)

    @cached_property
    def triples(self) -> dict[str, np.ndarray]:
        """Token numbers of logical triples: each subject of a verb with each object, and 0 for none."""
        subject_arcs = self.arcs_in_role(LOGICAL, "subject")
        object_arcs = self.arcs_in_role(LOGICAL, "object")
        verbs = np.union1d(subject_arcs.verb, object_arcs.verb)
        subject_verbs, subjects = _with_every_verb(subject_arcs, verbs)
        object_verbs, objects = _with_every_verb(object_arcs, verbs)
        left, right = matching_rows(subject_verbs, object_verbs)
        return {"subject": subjects[left], "verb": subject_verbs[left], "object": objects[right]}

    def argument_table(self) -> pa.Table:
        arcs = self.arcs
        sentence = self.tree.sentence[arcs.verb]
        sentence_start = np.searchsorted(self.tree.sentence, sentence)
        return pa.table(
            {
                "sentence": sentence.astype(np.int32),
                "position": (arcs.verb - sentence_start + 1).astype(np.int16),
                "verb": self.words[arcs.verb].arrow(),
                "noun": self.words[arcs.noun].arrow(),
                "relation": self.arguments.relation.arrow(),
                "preposition": self.words[arcs.preposition].arrow(),
                "link": self.arguments.link.arrow(),
                "pronoun": self.arguments.is_pronoun,
            }
        )

    def lemma_table(self) -> pa.Table:
        is_kept = ~self.classes.among({"punctuation"})
        is_kept[self.particles] = False
        is_kept[0] = False
        return pa.table(
            {
                "sentence": self.tree.sentence[is_kept].astype(np.int32),
                "word": self.words[is_kept].arrow(),
                "class": self.classes[is_kept].arrow(),
            }
        )

    def _words_at(self, tokens: Mapping[str, np.ndarray]) -> dict[str, Words]:
        return {key: self.words[column] for key, column in tokens.items()}

    def triple_counts(self) -> pa.Table:
        return _counted("triples", self._words_at(self.triples))

    def _word_counts(self) -> pa.Table:
        tokens = self.tree.token[1:]
        return _counted("words", {"word": self.words[tokens], "class": self.classes[tokens]})

    def _pair_counts(self, view: str, role: str) -> pa.Table:
        arcs = self.arcs_in_role(VIEWS[view], role)
        zeros = np.zeros_like(arcs.verb)
        labels = {"view": Words(zeros, [view]), "role": Words(zeros, [role])}
        return _counted("pairs", labels | self._words_at({"verb": arcs.verb, "noun": arcs.noun}))

    def _adjunct_counts(self) -> pa.Table:
        obliques = self.arcs.where(LOGICAL.in_relations({"oblique"}, self.arguments) & (self.arcs.preposition > 0))
        rows, matches = matching_rows(self.triples["verb"], obliques.verb)
        tokens = {slot: column[rows] for slot, column in self.triples.items()}
        tokens |= {"preposition": obliques.preposition[matches], "noun": obliques.noun[matches]}
        return _counted("adjuncts", self._words_at(tokens))

    def _form_counts(self) -> pa.Table:
        tokens = np.flatnonzero(self.classes.among({"noun", "verb", "modifier"}) & (self.particles == 0))
        forms = self.tree.form[tokens].compact().mapped(normalised)
        return _counted("forms", {"form": forms, "word": self.words[tokens], "class": self.classes[tokens]})

    def counts(self) -> Iterator[tuple[str, pa.Table]]:
        """Parts of each counted table, under its name."""
        yield "words", self._word_counts()
        yield "triples", self.triple_counts()
        for view in VIEWS:
            for role in ROLES:
                yield "pairs", self._pair_counts(view, role)
        yield "adjuncts", self._adjunct_counts()
        yield "forms", self._form_counts()
