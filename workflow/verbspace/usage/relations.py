"""The step that says how frequent verbs are related. Opposites share their arguments, so no model tells them apart.

WordNet speaks for the English verbs that it has. For the rest there is the corpus, and the form of the words.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np

from verbspace.corpus import nltk_data
from verbspace.corpus.wordnet import ANTONYM, HYPERNYM, HYPONYM, Sense, WordNet
from verbspace.data.columns import Words
from verbspace.data.lexicon import Lexicon
from verbspace.data.relations import BROADER, NARROWER, OPPOSITE, SYNONYM, Related, write_relations
from verbspace.data.words import without_mark
from verbspace.io.downloads import Unavailable
from verbspace.io.tables import read_tables
from verbspace.triples.word_lists import LISTS

MAX_VERBS = 10_000
MIN_ALTERNATIONS = 3
OPPOSITE_PARTICLES = (("up", "down"), ("in", "out"), ("on", "off"))
# Besides these, a sense is in use if SemCor has it.
FIRST_SENSES = 2


def alternations(lemmas: Sequence[Path]) -> Counter[tuple[str, str]]:
    """How often two verbs stand with just "or" between them, under both their orders."""
    counts: Counter[tuple[str, str]] = Counter()
    for table in (table for file in lemmas for table in read_tables(file)):
        words = Words.of(table["word"])
        is_verb = Words.of(table["class"]).among({"verb"})
        firsts = np.flatnonzero(is_verb[:-2] & words.among(LISTS["either"])[1:-1] & is_verb[2:])
        for first, second in zip(words[firsts].tolist(), words[firsts + 2].tolist(), strict=True):
            pair = without_mark(first), without_mark(second)
            counts.update([pair, (pair[1], pair[0])] if first != second else [])
    return counts


def corpus_opposites(counts: Counter[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """As "buy or sell": each of the two is the other's commonest alternative."""
    commonest: dict[str, str] = {}
    for verb, other in sorted(counts, key=lambda pair: (-counts[pair], pair)):
        commonest.setdefault(verb, other)
    for verb, other in commonest.items():
        if commonest[other] == verb and counts[verb, other] >= MIN_ALTERNATIONS:
            yield verb, other


def english_opposites(verbs: Collection[str]) -> Iterator[tuple[str, str]]:
    """As `lock` and `unlock`, or `turn_on` and `turn_off`."""
    for verb in verbs:
        stem, _, particle = verb.partition("_")
        others = [f"un{verb}", *(f"{stem}_{second}" for first, second in OPPOSITE_PARTICLES if particle == first)]
        yield from ((verb, other) for other in others if other in verbs)


def _is_in_use(sense: Sense) -> bool:
    return sense.tagged > 0 or sense.number <= FIRST_SENSES


def wordnet_relations(wordnet: WordNet, verb: str) -> dict[str, str]:
    """WordNet has `raise` against `lower` alone. Through `increase` and `decrease`, it is also against `cut`."""
    synsets = {sense.synset for sense in wordnet.of_lemma[verb] if _is_in_use(sense)}
    hypernyms = wordnet.follow(synsets, HYPERNYM)
    antonyms = wordnet.follow(synsets, ANTONYM)
    distant_antonyms = antonyms | wordnet.follow(antonyms, HYPONYM) | wordnet.follow(hypernyms, ANTONYM)
    # Two verbs can be related in several ways, through different senses. The last of these holds.
    related = [
        (OPPOSITE, distant_antonyms | wordnet.follow(distant_antonyms, HYPONYM)),
        (NARROWER, wordnet.follow(synsets, HYPONYM)),
        (BROADER, hypernyms),
        (OPPOSITE, antonyms),
        (SYNONYM, synsets),
    ]
    return {
        sense.lemma: relation
        for relation, targets in related
        for synset in targets
        for sense in wordnet.of_synset[synset]
        if _is_in_use(sense)
    }


def related_verbs(
    verbs: set[str], guessed_opposites: Sequence[tuple[str, str]], wordnet: WordNet | None
) -> list[Related]:
    relations = {}
    in_wordnet = verbs & wordnet.of_lemma.keys() if wordnet else set()
    for verb, other in guessed_opposites:
        if not {verb, other} <= in_wordnet:
            relations[verb, other] = relations[other, verb] = OPPOSITE
    for verb in in_wordnet:
        assert wordnet is not None
        relations |= {(verb, other): relation for other, relation in wordnet_relations(wordnet, verb).items()}
    return sorted(
        Related(*pair, relation) for pair, relation in relations.items() if len(verbs.intersection(pair)) == 2
    )


def relate_verbs(lemmas: list[Path], lexicon: Path, with_wordnet: bool, out: Path) -> None:
    words = Lexicon.read(lexicon)
    verbs = set(words.frequent("verb")[:MAX_VERBS])
    guessed = list(corpus_opposites(alternations(lemmas)))
    is_english = words.language == "en"
    if is_english:
        guessed += english_opposites(verbs)
    wants_wordnet = with_wordnet and is_english
    wordnet = None
    try:
        wordnet = WordNet(nltk_data.fetch() / "wordnet") if wants_wordnet else None
    except Unavailable as error:
        print(error)
    related = related_verbs(verbs, guessed, wordnet)
    has_wordnet = wordnet is not None
    write_relations(out, related, has_wordnet=has_wordnet, lacks_wordnet=wants_wordnet and not has_wordnet)
