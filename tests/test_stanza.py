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


def test_a_downloaded_model_gives_the_right_triples_and_a_missing_gpu_is_an_error(tmp_path, server):
    if not BUILT.exists():
        pytest.skip("needs Stanza's environment: ./run snakemake stanza_environment")
    treebank = toy.conllu(
        *(
            f"The/the/DET/DT/2/det {s}//NOUN/NN/3/nsubj {v}s//VERB/VBZ/0/root "
            f"the//DET/DT/5/det {o}//NOUN/NN/3/obj .//PUNCT/./3/punct"
            for s, v, o, _ in toy.clauses(200, 0)
        )
    )
    trainer = Path(__file__).with_name("train_tiny_stanza.py")
    done = subprocess.run(
        [BUILT.parent / "bin/python", trainer, write(tmp_path / "train.conllu", treebank), tmp_path / "public", server],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-3000:]

    write(
        tmp_path / "corpus/a.txt", "The chef cooks the soup . The banker owns the firm .\nThe chef cooks the soup .\n"
    )
    corpus = [{"path": "corpus", "check_language": False}]
    config = toy.settings(tmp_path, language="no", corpus=corpus, offline=False)
    # A cache of its own, but for the environment.
    (tmp_path / "cache/verbspace").mkdir(parents=True)
    (tmp_path / "cache/verbspace/envs").symlink_to(BUILT.parent.parent)
    variables = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "STANZA_RESOURCES_URL": server, "CUDA_VISIBLE_DEVICES": ""}
    snakemake(tmp_path, config, "counts/triples.parquet", env=variables)
    (parses,) = map(read_table, (tmp_path / "out/store/parses").glob("*/*.parquet"))
    assert parses.schema.equals(PARSES)
    assert parses["sentence"].to_pylist() == [0] * 6 + [1] * 6 + [2] * 6
    assert read_table(tmp_path / "out/counts/triples.parquet").to_pylist() == [
        {"verb": "cooks", "subject": "chef", "object": "soup", "count": 2},
        {"verb": "owns", "subject": "banker", "object": "firm", "count": 1},
    ]

    on_gpu = config | {"parser": {"gpu": True, "folder": "cache/verbspace/stanza/no-auto"}}
    assert "this job has no GPU" in snakemake(tmp_path, on_gpu, "parses", env=variables, check=False).stderr
