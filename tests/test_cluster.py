"""What a cluster needs: requests that fit, downloads on the first node, and no reliance on locks or process numbers."""

import errno
import fcntl
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

import toy
from helpers import PROJECT, command, write
from verbspace.io.files import replacing
from verbspace.runtime.locks import InUse, is_running, take_lock
from verbspace.runtime.memory import memory


def test_a_request_grows_with_the_input_and_doubles_on_each_retry():
    request = memory(500, per_input_mb=3, at_most=1000)
    assert [request(None, SimpleNamespace(size_mb=100), attempt) for attempt in (1, 2, 3)] == [1300, 2600, 5200]
    assert request(None, SimpleNamespace(size_mb=10_000), 1) == 1500


def test_what_downloads_runs_on_the_first_node_and_only_parsing_asks_for_the_gpu(tmp_path):
    write(tmp_path / "corpus/a.txt", "Hello.")
    config = toy.settings(tmp_path, parser={"backend": "stanza", "gpu": True})
    snakefile = f"""
module verbs:
    snakefile: {str(PROJECT / "Snakefile")!r}
    config: {config!r}
use rule * from verbs
print("local", *sorted(each.name for each in workflow.rules if each.name in workflow._localrules))
print("gpu", *(each.name for each in workflow.rules if "gpu" in each.resources and each.resources["gpu"].value))
"""
    write(tmp_path / "Snakefile", snakefile)
    local, gpu, *_ = command("snakemake", "--list-rules", cwd=tmp_path).stdout.splitlines()
    assert local.split()[1:] == [
        *("benchmark_table", "demo_corpus", "download_corpus", "encoder_model", "extra_environment"),
        *("googlenews_vectors", "parser_model", "verb_relations"),
    ]
    assert gpu == "gpu parse_shard"


@pytest.fixture
def without_flock(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", refuse)
    (tmp_path / ".verbspace").mkdir()
    return tmp_path


def test_a_file_system_without_locks_still_has_one_run_at_a_time(without_flock):
    with take_lock(without_flock):
        assert is_running(without_flock)
        with pytest.raises(InUse, match="If that has ended, delete"):
            take_lock(without_flock)
    assert not is_running(without_flock)


def test_there_a_killed_run_does_not_keep_the_folder(without_flock):
    holder = without_flock / ".verbspace/holder"
    killed = "import filelock, os, sys; lock = filelock.SoftFileLock(sys.argv[1]); lock.acquire(); os._exit(0)"
    subprocess.run([sys.executable, "-c", killed, holder], check=True)
    assert holder.exists()
    take_lock(without_flock).close()
    assert not holder.exists()


def test_two_nodes_with_one_process_number_do_not_share_a_scratch_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "getpid", lambda: 7)
    with replacing(tmp_path / "parse") as first, replacing(tmp_path / "parse") as second:
        write(first, "first")
        write(second, "second")
    assert (tmp_path / "parse").read_text() == "first"
