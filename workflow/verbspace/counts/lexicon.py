"""The step that learns, from the corpus, which lemma each inflected form stands for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from verbspace.counts.vocabulary import frequencies
from verbspace.data.lexicon import CLASSES, PREPOSITIONAL_VERBS, PREPOSITIONS
from verbspace.data.words import to_array, without_mark
from verbspace.io.arrays import Arrays, write_arrays
from verbspace.io.tables import read_table, read_tables
from verbspace.settings.stages import WordSettings

MAX_WORDS = 300_000


def choose_lemmas(counts: Iterable[tuple[str, str, int]], word_counts: Mapping[str, int]) -> dict[str, str]:
    """A form takes its most frequent lemma, unless it is itself a lemma at least a tenth as frequent, or
    nearly always a name. So "papers" is paper, while "lay" stays apart from lie and "naples" is no plural.
    """
    lemmas_of_form: dict[str, list[tuple[str, int]]] = {}
    as_lemma: Counter[str] = Counter()
    for form, lemma, count in counts:
        lemmas_of_form.setdefault(form, []).append((lemma, count))
        as_lemma[lemma] += count
    chosen = {}
    for form, lemmas in lemmas_of_form.items():
        lemma, count = min(lemmas, key=lambda each: (-each[1], each[0]))
        is_lemma_itself = as_lemma[form] * 10 >= count
        is_mostly_name = word_counts.get(form, 0) / 20 >= count
        if not is_lemma_itself and not is_mostly_name:
            chosen[form] = lemma
    return chosen


def _class_arrays(name: str, frequent: Mapping[str, int]) -> Arrays:
    return {
        f"{name}.words": to_array([without_mark(word) for word in frequent]),
        f"{name}.counts": np.array(list(frequent.values()), np.int64),
    }


def preposition_arrays(adjuncts: Path) -> Arrays:
    """The classes that tell `rely on oil` from `take on role`, and both from `man like dog`."""
    prepositions: Counter[str] = Counter()
    verbs: Counter[str] = Counter()
    for table in read_tables(adjuncts, ["verb", "preposition", "count"]):
        sums = table.group_by(["verb", "preposition"], use_threads=False).aggregate([("count", "sum")]).to_pydict()
        for verb, preposition, count in zip(sums["verb"], sums["preposition"], sums["count_sum"], strict=True):
            prepositions[preposition] += count
            verbs[f"{without_mark(verb)}_{preposition}"] += count
    arrays: Arrays = {}
    for name, counts in ((PREPOSITIONS, prepositions), (PREPOSITIONAL_VERBS, verbs)):
        arrays |= _class_arrays(name, dict(counts.most_common(MAX_WORDS)))
    return arrays


def build_lexicon(
    forms: Path, word_counts: Path, adjuncts: Path, language: str, words: WordSettings, out: Path
) -> None:
    all_forms = read_table(forms)
    all_words = read_table(word_counts)
    arrays = preposition_arrays(adjuncts)
    for name, classes in CLASSES.items():
        frequent = frequencies(all_words, classes, size=MAX_WORDS)
        rows = all_forms.filter(pc.field("class") == name).to_pydict()
        form_counts = zip(rows["form"], map(without_mark, rows["word"]), rows["count"], strict=True)
        lemma_of_form = choose_lemmas(form_counts, frequent)
        arrays[f"{name}.forms"] = to_array(list(lemma_of_form))
        arrays[f"{name}.lemmas"] = to_array(list(lemma_of_form.values()))
        arrays |= _class_arrays(name, frequent)
    write_arrays(out, arrays, language=language, words=words.model_dump())
