"""A run's senses against SemCor's, by adjusted Rand index: `sense_quality.py DIR [--split tuning]`.

The clauses are SemCor's tagged verbs with a noun object. A score is the mean over verbs, with a bootstrap over verbs.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

from verbspace.corpus import nltk_data
from verbspace.corpus.wordnet import WordNet
from verbspace.data.phrases import Phrase
from verbspace.queries.folder import RunFolder
from verbspace.report.grid import short
from verbspace.scores.semcor import split_of, tagged_clauses
from verbspace.senses.assigning import sense_of

MIN_CLAUSES = 10
RESAMPLES = 10_000
SENSES = "The senses"


def tagged_by_verb(split: str) -> dict[str, list[tuple[Phrase, str]]]:
    """Of the verbs that have enough clauses, in at least two senses."""
    data = nltk_data.fetch()
    by_verb = defaultdict(list)
    for subject, sense, noun in tagged_clauses(data / "semcor", WordNet(data / "wordnet"), is_wide=True):
        if split_of(sense.lemma) == split:
            by_verb[sense.lemma].append((Phrase(subject, sense.lemma, noun), sense.synset))
    return {
        verb: clauses
        for verb, clauses in by_verb.items()
        if len(clauses) >= MIN_CLAUSES and len({synset for _, synset in clauses}) > 1
    }


def scores_by_verb(run: RunFolder, split: str) -> dict[str, list[float]]:
    senses = run.sketcher.senses
    scores = defaultdict(list)
    for verb, clauses in tagged_by_verb(split).items():
        phrases = run.lexicon.lemmatised([phrase for phrase, _ in clauses])
        gold = [synset for _, synset in clauses]
        numbers = run.index.verbs.equal_to(verb)
        clusterings = {
            SENSES: [
                sense_of(senses, run.sketcher.usage.words, numbers[0], each) if numbers else 0 for each in phrases
            ],
            "One cluster an object": [each.object for each in phrases],
            "One cluster a verb": [verb for _ in phrases],
        }
        for name, clusters in clusterings.items():
            scores[name].append(adjusted_rand_score(gold, clusters))
    return scores


def with_interval(values: np.ndarray) -> str:
    means = np.random.default_rng(0).choice(values, (RESAMPLES, len(values))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return f"{short(values.mean())} [{short(low)}, {short(high)}]"


def quality_table(run: RunFolder, split: str) -> list[list[str]]:
    scores = {name: np.array(each) for name, each in scores_by_verb(run, split).items()}
    of_senses = scores.pop(SENSES)
    table = [["Clustering", f"{len(of_senses)} verbs", "Lead of the senses"], [SENSES, with_interval(of_senses), ""]]
    return table + [[name, with_interval(each), with_interval(of_senses - each)] for name, each in scores.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--split", choices=["heldout", "tuning"], default="heldout")
    options = parser.parse_args()
    for row in quality_table(RunFolder(options.run), options.split):
        print(*row, sep="\t")


if __name__ == "__main__":
    main()
