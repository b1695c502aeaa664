"""Opposites, from the corpus, the words' forms and WordNet."""

from collections import Counter

import pytest

import toy
import verbspace
from helpers import conllu, snakemake, write
from verbspace.corpus.nltk_data import corpora_folder
from verbspace.corpus.wordnet import WordNet
from verbspace.data.relations import Related, Relations
from verbspace.usage.relations import corpus_opposites, english_opposites, related_verbs

# raise is a kind of increase, whose antonym is decrease, of which cut is a kind.
SYNSETS = {
    "01": (["increase"], "! 02 v 0101 ~ 03 v 0000"),
    "02": (["decrease", "lessen"], "! 01 v 0101 ~ 04 v 0000"),
    "03": (["raise", "lift"], "@ 01 v 0000 + 04 n 0101"),
    "04": (["cut"], "@ 02 v 0000"),
}


def write_wordnet(folder):
    senses = [f"{lemma}%2:30:00:: {synset} 1 5" for synset, (lemmas, _) in SYNSETS.items() for lemma in lemmas]
    write(folder / "index.sense", "\n".join(senses))
    write(
        folder / "data.verb",
        "\n".join(f"{key} 30 v 01 x 0 002 {links} | a gloss" for key, (_, links) in SYNSETS.items()),
    )
    return folder


def test_wordnet_on_paper(tmp_path):
    verbs = {"raise", "lift", "increase", "decrease", "cut", "hike"}
    related = related_verbs(verbs, [("raise", "lift"), ("hike", "cut")], WordNet(write_wordnet(tmp_path)))
    of_raise = {each.other: each.relation for each in related if each.verb == "raise"}
    assert of_raise == {"lift": "synonym", "increase": "broader", "decrease": "opposite", "cut": "opposite"}
    assert {Related("increase", "raise", "narrower"), Related("cut", "hike", "opposite")} <= set(related)


def test_the_corpus_needs_each_to_be_the_others_commonest_alternative():
    counts = Counter({("buy", "sell"): 9, ("buy", "rent"): 4, ("hop", "skip"): 2})
    counts += Counter({pair[::-1]: count for pair, count in counts.items()})
    assert set(corpus_opposites(counts)) == {("buy", "sell"), ("sell", "buy")}


def test_prefixes_and_particles():
    verbs = {"lock", "unlock", "turn_on", "turn_off", "turn_up", "cover", "discover"}
    assert set(english_opposites(verbs)) == {("lock", "unlock"), ("turn_on", "turn_off")}


@pytest.mark.skipif(not corpora_folder().exists(), reason="needs nltk_data in the cache")
def test_the_real_wordnet():
    verbs = {"raise", "lower", "increase", "reduce", "buy", "sell", "purchase"}
    related = set(related_verbs(verbs, [], WordNet(corpora_folder() / "wordnet")))
    assert {Related("raise", other, "opposite") for other in ("lower", "reduce")} <= related
    assert {Related("buy", "sell", "opposite"), Related("buy", "purchase", "synonym")} <= related


def test_an_opposite_is_listed_apart_and_wordnet_is_picked_up_once_it_is_there(tmp_path):
    either = "cook//VERB/VB/0/root or//CCONJ/CC/3/cc serve//VERB/VB/1/conj"
    write(tmp_path / "corpus/a.conllu", toy.trees() + conllu(*[either] * 3))
    config = toy.settings(tmp_path, models=["verbspace", "add"])
    own_cache = {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    snakemake(tmp_path, config, env=own_cache)
    run = verbspace.load(tmp_path / "out")
    for model in ("verbspace", "add"):
        stand_ins = run.paraphrases("chef cook soup", top=100, model=model)
        assert "serve" not in set(stand_ins["verb"]) and set(stand_ins["relation"]) == {"similar"}
        opposites = run.paraphrases("chef cook soup", model=model, opposites=True)
        assert opposites[["verb", "relation"]].to_numpy().tolist() == [["serve", "opposite"]]
    assert run.paraphrases("author print book", opposites=True).empty

    assert Relations(tmp_path / "out/counts/relations.npz").lacks_wordnet
    write_wordnet(tmp_path / "cache/verbspace" / corpora_folder().name / "wordnet")
    best = run.paraphrases("chef cook soup")["score"][0]
    snakemake(tmp_path, config, env=own_cache)
    # That WordNet relates none of these verbs.
    assert verbspace.load(tmp_path / "out").paraphrases("chef cook soup")["score"][0] == pytest.approx(0.8 * best)
