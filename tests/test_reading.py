"""One reader of phrases, for queries, rated files and the settings."""

import pytest

import toy
from helpers import conllu, settings_of, snakemake, write
from verbspace import InputError
from verbspace.data.phrase_columns import read_phrases
from verbspace.data.phrases import Phrase
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.pair_files import read_pairs
from verbspace.scores.readers import read_benchmark
from verbspace.triples.reading import PhraseReader

# "face", "change", "report" and "show" are each a noun and a verb, and "report show" is seen just one way.
CLAUSES = [
    "baby cry tear",
    "man draw sword",
    "face change shape",
    "man face change",
    "report show man",
    "man report show",
]
CLAUSES += ["report show man"] * 5
OBLIQUE = "man//NOUN/NN/2/nsubj {}//VERB/VB/0/root {}//ADP/IN/4/case oil//NOUN/NN/2/obl"
WITH_PREPOSITIONS = [OBLIQUE.format(*words.split()) for words in ("rely on", "look like", "walk up")]
WITH_PREPOSITIONS += ["like//VERB/VB/0/root", "give//VERB/VB/0/root up//ADP/RP/1/compound:prt"]
RATINGS = "phrase1\tphrase2\tscore\nbaby cry\tdraw the sword\t1\n"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reading")
    trees = ("{}//NOUN/NN/2/nsubj {}//VERB/VB/0/root {}//NOUN/NN/2/obj".format(*each.split()) for each in CLAUSES)
    write(folder / "corpus/a.conllu", conllu(*trees, *WITH_PREPOSITIONS))
    config = toy.settings(folder, phrases=["man draw", "The man drew the sword."])
    config["benchmarks"]["toy"] = {"path": str(write(folder / "rated.tsv", RATINGS))}
    snakemake(folder, config, "benchmarks/phrases.parquet")
    return folder / "out"


@pytest.fixture(scope="module")
def reader(out):
    return PhraseReader.of_files(out / "counts/lexicon.npz", out / "counts/logical.npz", settings_of().parser)


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("baby cry", Phrase("baby", "cry")),
        ("draw sword", Phrase("", "draw", "sword")),
        ("draw the sword", Phrase("", "draw", "sword")),
        ("report show", Phrase("report", "show")),
        ("- face change", Phrase("", "face", "change")),
        ("face change -", Phrase("face", "change")),
        ("unseen cry", Phrase("unseen", "cry")),
        ("rely on oil", Phrase("", "rely", preposition="on", oblique="oil")),
        ("man not rely on oil", Phrase("man", "rely", preposition="on", oblique="oil", negation="not")),
        ("man draw sword on baby", Phrase("man", "draw", "sword", preposition="on", oblique="baby")),
        ("draw sword on baby", Phrase("", "draw", "sword", preposition="on", oblique="baby")),
        ("not draw sword", Phrase("", "draw", "sword", negation="not")),
        ("face not change", Phrase("face", "change", negation="not")),
        ("man like oil", Phrase("man", "like", "oil")),
        ("man look like baby", Phrase("man", "look", preposition="like", oblique="baby")),
        ("man give up sword", Phrase("man", "give_up", "sword")),
        ("man walk up hill", Phrase("man", "walk", preposition="up", oblique="hill")),
        ("people do not rely on oil", Phrase("people", "rely", preposition="on", oblique="oil", negation="not")),
        ("babies don't cry", Phrase("baby", "cry", negation="not")),
        ("The firm relies on volunteers.", Phrase("firm", "rely", preposition="on", oblique="volunteer")),
        ("Nobody drew the sword.", Phrase("nobody", "draw", "sword", negation="not")),
    ],
)
def test_the_corpus_settles_how_words_are_read(reader, typed, phrase):
    assert reader.read([typed]) == [phrase]


def test_where_it_does_not_the_dash_is_named_with_the_file_and_line(reader, tmp_path):
    rated = write(tmp_path / "rated.tsv", RATINGS + "face change\tbaby cry\t2\n")
    with pytest.raises(InputError, match=r"rated.tsv, line 3: .* both ways.* `- face change` .* `face change -`"):
        read_benchmark("rated", rated, reader=reader)


def test_the_workflow_reads_rated_files_and_configured_phrases_so(out):
    (pair,) = Benchmark.read(out / "benchmarks/toy.parquet").pairs
    assert (pair.left, pair.right) == (Phrase("baby", "cry"), Phrase("", "draw", "sword"))
    assert {Phrase("man", "draw"), Phrase("man", "draw", "sword")} < set(
        read_phrases(out / "benchmarks/phrases.parquet")
    )


@pytest.mark.parametrize(
    "line", ['"a b"\t"c, d"', '"a b","c, d"', '"a b";"c, d"', 'a b,"c, d"', "a b\tc, d"], ids=range(5)
)
def test_a_pair_file_with_no_header_loses_its_quotes(tmp_path, line):
    assert read_pairs(write(tmp_path / "pairs.txt", line), "utf-8") == [("a b", "c, d")]


def test_quotes_within_a_sentence_stay(tmp_path):
    line = '"Stop," he said.\tHe said "stop".'
    assert read_pairs(write(tmp_path / "pairs.txt", line), "utf-8") == [tuple(line.split("\t"))]
