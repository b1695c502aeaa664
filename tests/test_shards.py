import gzip
from pathlib import Path

import pytest

import toy
from helpers import conllu, snakemake, write
from verbspace import InputError
from verbspace.corpus import groups, plan
from verbspace.corpus.shards import planned_shards
from verbspace.corpus.sources import Source
from verbspace.counts import lexicon, merge, pairs
from verbspace.data.counted import COUNTED
from verbspace.data.lexicon import Lexicon
from verbspace.io import textfiles
from verbspace.io.digests import value_digest
from verbspace.io.tables import read_table
from verbspace.settings.stages import CorpusEntry, WordSettings
from verbspace.triples.shard import extract_triples

WORDS = WordSettings(split_classes=False, spelling={})


def shards(folder, shard_words, *names):
    entries = [CorpusEntry(path=folder / name) for name in names or ["corpus"]]
    outputs = (folder / name for name in ("plan", "files", "documents"))
    plan.plan_shards(entries, "en", shard_words, "", folder / "store", folder / "memo", 1, *outputs)
    return {row["shard"]: row["words"] for row in read_table(folder / "plan").to_pylist()}


def test_50000_tiny_files_make_a_few_full_groups_and_a_new_file_disturbs_one():
    files = [groups.File("", value_digest(number), Source(Path(str(number)), "text"), 200) for number in range(50_001)]
    before, after = ({tuple(group) for group in groups.group_files(some, 2_500_000)} for some in (files[:-1], files))
    assert len(before) <= 8 and min(map(len, before)) * 200 > 2_500_000 / 3
    assert len(before - after) == 1


def test_one_large_file_makes_many_shards_and_is_read_once(tmp_path, monkeypatch):
    write(tmp_path / "corpus/a.txt.gz", gzip.compress(toy.text(2000).encode()))
    opened = []
    monkeypatch.setitem(textfiles.OPENERS, ".gz", lambda *given: opened.append(given) or gzip.open(*given))  # noqa: SIM115
    found = shards(tmp_path, 1000)
    assert (len(found), sum(found.values())) == (18, 18_000)
    assert shards(tmp_path, 1000) == found
    # Each plan also looks at its first lines, for the format.
    assert len(opened) == 1 + 2


def test_an_empty_corpus_is_refused(tmp_path):
    write(tmp_path / "corpus/a.txt", "\n")
    with pytest.raises(InputError, match="corpus is empty"):
        shards(tmp_path, 1000)


def counts(folder, shard_words, *names):
    for shard in shards(folder, shard_words, *names):
        outputs = (folder / f"{shard}.{kind}.parquet" for kind in ("clauses", "arguments", "lemmas", "counts"))
        extract_triples(folder / f"store/shards/{shard}.parquet", "en", WORDS, *outputs)
    files = [folder / f"{shard.name}.counts.parquet" for shard in planned_shards(folder / "plan")]
    for table in COUNTED:
        merge.merge_counts(files, table, folder / table)
    return {table: (folder / table).read_bytes() for table in COUNTED}


def test_counts_do_not_depend_on_shard_size_or_file_order(tmp_path):
    for name in "abc":
        write(tmp_path / f"{name}.conllu", toy.trees(100, seed=name))
    assert counts(tmp_path, 300, "a.conllu", "b.conllu", "c.conllu") == counts(
        tmp_path, 10**6, "c.conllu", "a.conllu", "b.conllu"
    )


def test_counts_that_are_added_up_in_parts_are_the_same(tmp_path, monkeypatch):
    write(tmp_path / "a.conllu", toy.trees(100))
    write(tmp_path / "no verb.conllu", conllu("Soup//NOUN/NN/0/root " + "hot//ADJ/JJ/1/amod " * 200))
    counts(tmp_path, 300, "a.conllu", "no verb.conllu")
    whole = [read_table(tmp_path / table) for table in COUNTED]
    monkeypatch.setattr(merge, "ROWS_IN_PART", 25)
    counts(tmp_path, 300, "a.conllu", "no verb.conllu")
    assert [read_table(tmp_path / table) for table in COUNTED] == whole


def test_two_copies_of_a_file_count_twice(tmp_path):
    for name in ("corpus/x/a.conllu", "corpus/y/a.conllu"):
        write(tmp_path / name, toy.trees(100))
    snakemake(tmp_path, toy.settings(tmp_path, shard_words=1000), "counts/triples.parquet")
    first, second = planned_shards(tmp_path / "out/corpus/shards.parquet")
    assert first.name == second.name
    assert sum(read_table(tmp_path / "out/counts/triples.parquet")["count"].to_pylist()) == 200


def test_words_that_look_like_missing_values_stay_words(tmp_path):
    odd = ["null", "nan", "none", "NA", "true"]
    write(
        tmp_path / "corpus/a.conllu",
        toy.conllu(*(f"{w}//NOUN/NN/2/nsubj {w}//VERB/VB/0/root {w}//NOUN/NN/2/obj" for w in odd)),
    )
    counts(tmp_path, 1000)
    words = sorted(map(str.lower, odd))
    assert read_table(tmp_path / "triples").to_pydict() == {
        "verb": words,
        "subject": words,
        "object": words,
        "count": [1] * 5,
    }
    assert pairs.pair_counts(tmp_path / "pairs", "logical").nouns.words == words
    lexicon.build_lexicon(
        tmp_path / "forms", tmp_path / "words", tmp_path / "adjuncts", "en", WORDS, tmp_path / "lexicon"
    )
    assert [Lexicon.read(tmp_path / "lexicon").lemma(word, "noun") for word in ("NA", "nulls")] == [
        "na",
        "null",
    ]
