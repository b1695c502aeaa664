"""The real Stanza backend, on a tiny model that the test trains."""

import subprocess
from pathlib import Path

import pytest

import toy
from helpers import snakemake, write
from verbspace.data.parses import PARSES
from verbspace.io.tables import read_table
from verbspace.locations import environment_marker

BUILT = environment_marker("stanza")


def test_stanza_writes_the_same_schema_and_its_triples_are_right(tmp_path):
    if not BUILT.exists():
        pytest.skip("needs Stanza's environment: ./run snakemake stanza_environment")
    treebank = toy.conllu(
        *(
            f"The/the/DET/DT/2/det {s}//NOUN/NN/3/nsubj {v}s/{v}/VERB/VBZ/0/root "
            f"the//DET/DT/5/det {o}//NOUN/NN/3/obj .//PUNCT/./3/punct"
            for s, v, o, _ in toy.clauses(200, 0)
        )
    )
    trainer = Path(__file__).with_name("train_tiny_stanza.py")
    done = subprocess.run(
        [BUILT.parent / "bin/python", trainer, write(tmp_path / "train.conllu", treebank), tmp_path / "model"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]

    write(
        tmp_path / "corpus/a.txt", "The chef cooks the soup . The banker owns the firm .\nThe chef cooks the soup .\n"
    )
    parser = {"backend": "stanza", "model": "tiny", "folder": "model"}
    snakemake(tmp_path, toy.settings(tmp_path, parser=parser), "counts/triples.parquet")
    (parses,) = map(read_table, (tmp_path / "out/store/parses").glob("*/*.parquet"))
    assert parses.schema.equals(PARSES)
    assert parses["sentence"].to_pylist() == [0] * 6 + [1] * 6 + [2] * 6
    assert read_table(tmp_path / "out/counts/triples.parquet").to_pylist() == [
        {"verb": "cook", "subject": "chef", "object": "soup", "count": 2},
        {"verb": "own", "subject": "banker", "object": "firm", "count": 1},
    ]
