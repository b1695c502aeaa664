"""Tuning sets for what no published one asks: how three words add up, nouns together, the best of all verbs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, groupby

import numpy as np

from verbspace.data.phrases import ROLES, Phrase
from verbspace.models.own.flagship import Verbspace
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.vectors.simlex import NOUN_ROWS, WordPair, simlex_pairs

SWAPS = 3
SEED = 0
SHARED_WORDS = 1 / 3
TOP_RATING = 10


def with_all_verbs(name: str, coinco: Benchmark, model: Verbspace) -> Benchmark:
    """Each phrase's candidates are the verbs that a query would rank first, and not just those that people proposed."""
    verbs = [model.lexicon.spelling.verb(verb) for verb in model.lexicon.frequent("verb")[: model.candidates]]
    pairs: list[Pair] = []
    for item, of_item in groupby(coinco.pairs, key=lambda pair: pair.item):
        proposed = list(of_item)
        substitutes = model.lemmatised([pair.right for pair in proposed])
        votes = {each.verb: pair.ratings[0] for each, pair in zip(substitutes, proposed, strict=True)}
        (phrase,) = model.lemmatised([proposed[0].left])
        nearest = model.nearest(phrase, [phrase._replace(verb=verb) for verb in verbs if verb != phrase.verb])
        if any(votes.get(each.verb) for each in nearest):
            pairs += [Pair(item, proposed[0].group, phrase, each, [votes.get(each.verb, 0)]) for each in nearest]
    return Benchmark(name, "substitution", pairs)


def _attested(model: Verbspace, role: str, verbs: Sequence[str], nouns: Sequence[WordPair]) -> list[WordPair]:
    """The pairs whose first noun the corpus has with the first verb, and likewise the second."""
    first_verb, second_verb = verbs
    firsts = model.usage.times_seen(role, [first_verb] * len(nouns), [pair.first for pair in nouns])
    seconds = model.usage.times_seen(role, [second_verb] * len(nouns), [pair.second for pair in nouns])
    return list(compress(nouns, firsts * seconds))


def _maybe_shared(pair: WordPair, random: np.random.Generator) -> WordPair:
    """Some words are the same on both sides, so that the fit can weigh a synonym against the word itself."""
    return WordPair(pair.first, pair.first, TOP_RATING) if random.random() < SHARED_WORDS else pair


def composed_pairs(name: str, simverb: Benchmark, model: Verbspace) -> Benchmark:
    """A SimVerb pair with SimLex pairs for its subjects and objects, rated by the mean of the three ratings."""
    nouns = simlex_pairs()[NOUN_ROWS]
    nouns += [WordPair(pair.second, pair.first, pair.rating) for pair in nouns]
    random = np.random.default_rng(SEED)
    pairs: list[Pair] = []
    for pair in simverb.pairs:
        verbs = [phrase.verb for phrase in model.lemmatised([pair.left, pair.right])]
        choices = [_attested(model, role, verbs, nouns) for role in ROLES]
        if all(choices):
            subjects, objects = (each[random.integers(len(each))] for each in choices)
            slots = subjects, WordPair(pair.left.verb, pair.right.verb, pair.ratings[0]), objects
            left, right, ratings = zip(*(_maybe_shared(each, random) for each in slots), strict=True)
            pairs.append(Pair(len(pairs), pair.group, Phrase(*left), Phrase(*right), [sum(ratings) / len(ratings)]))
    return Benchmark(name, "rating", pairs)


def with_terms(relpron: Benchmark) -> Benchmark:
    """A RELPRON property is more plausible with its own term in it than with another."""
    pairs = [pair._replace(left=pair.right, right=Phrase(), term="") for pair in relpron.pairs]
    return replace(relpron, pairs=pairs, of_plausibility=True)


def swapped_clauses(name: str, benchmarks: Iterable[Benchmark]) -> Benchmark:
    """A real clause is more plausible than itself with a noun of another clause."""
    phrases = (pair.left for benchmark in benchmarks for pair in benchmark.pairs)
    clauses = sorted({Phrase(each.subject, each.verb, each.object) for each in phrases if each.subject and each.object})
    random = np.random.default_rng(SEED)
    pairs: list[Pair] = []
    for role in ROLES * SWAPS:
        for clause, place in zip(clauses, random.permutation(len(clauses)), strict=True):
            foil = clause._replace(**{role: getattr(clauses[place], role)})
            if foil != clause:
                item = len(pairs) // 2
                pairs += [Pair(item, clause.verb, clause, Phrase(), [1]), Pair(item, clause.verb, foil, Phrase(), [0])]
    return Benchmark(name, "contrast", pairs, of_plausibility=True)
