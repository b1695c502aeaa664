"""Against a server on loopback."""

import socket

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import toy
from helpers import PROJECT, snakemake, write
from verbspace import InputError
from verbspace.io.digests import file_digest
from verbspace.io.downloads import OFFLINE
from verbspace.io.tables import read_notes, read_table
from verbspace.runtime.overlays import Overlay
from verbspace.scores import fetch
from verbspace.scores.benchmark import Benchmark
from verbspace.settings.entries import BenchmarkEntry


@pytest.fixture
def entry(tmp_path, server, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return {"file": "toy.txt", "sha256": file_digest(toy.ratings(tmp_path / "public")), "url": f"{server}/toy.txt"}


def test_a_benchmark_is_downloaded_unless_offline(tmp_path, entry, monkeypatch):
    monkeypatch.setenv(OFFLINE, "1")
    fetch.fetch_benchmark([], BenchmarkEntry(**entry), [], None, tmp_path / "b")
    assert read_notes(tmp_path / "b")["missing"] == "toy.txt"
    monkeypatch.delenv(OFFLINE)
    fetch.fetch_benchmark([], BenchmarkEntry(**entry), [], None, tmp_path / "b")
    assert len(Benchmark.read(tmp_path / "b").pairs) == 36


def test_a_wrong_checksum_is_an_error_from_a_server_or_a_folder(tmp_path, entry):
    changed = write(tmp_path / "public/toy.txt", "changed")
    for copies in ([], [changed]):
        with pytest.raises(InputError, match="SHA-256"):
            fetch.fetch_benchmark([], BenchmarkEntry(**entry), copies, None, tmp_path / "b")


def test_a_closed_port_makes_a_benchmark_unavailable(tmp_path, entry):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed = entry | {"url": f"http://127.0.0.1:{unused.getsockname()[1]}/toy.txt"}
        fetch.fetch_benchmark([], BenchmarkEntry(**closed), [], None, tmp_path / "b")
    assert read_notes(tmp_path / "b")["missing"] == "toy.txt"


@pytest.mark.parametrize("comes_back_in", ["data", "public"])
def test_a_missing_benchmark_is_picked_up_once_it_is_there(tmp_path, entry, comes_back_in):
    (tmp_path / "public/toy.txt").unlink()
    write(tmp_path / "corpus/a.conllu", toy.trees(5))
    config, table = toy.settings(tmp_path, offline=False), tmp_path / "out/benchmarks/late.parquet"
    config["benchmarks"]["late"] = entry
    snakemake(tmp_path, config, "benchmarks/late.parquet")
    assert not Benchmark.read(table).pairs
    toy.ratings(tmp_path / comes_back_in)
    assert "benchmark_table" in snakemake(tmp_path, config, "benchmarks/late.parquet", "--dry-run").stdout
    assert not Benchmark.read(table).pairs
    snakemake(tmp_path, config, "benchmarks/late.parquet")
    assert Benchmark.read(table).pairs


def test_the_wikipedia_overlay_downloads_and_reads_its_parts(tmp_path, server):
    (source,) = Overlay.read(PROJECT / "config/wikipedia.yaml").content["corpus"]
    path = source["url"].removeprefix("https://huggingface.co")
    for part in range(2):
        file = write(tmp_path / "public" / path.format(part=part)[1:], "")
        pq.write_table(pa.table({"id": ["1"], "url": ["u"], "title": ["t"], "text": [toy.text(10, part)]}), file)
    config = toy.settings(tmp_path, offline=False, corpus=[source | {"url": server + path, "parts": 2}])
    snakemake(tmp_path, config, "corpus/shards.parquet")
    assert sum(read_table(tmp_path / "out/corpus/shards.parquet")["words"].to_pylist()) == 180
