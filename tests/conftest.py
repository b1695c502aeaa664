import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock
from hypothesis import settings

from verbspace.io.processes import set_up_process

set_up_process()
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture
def server(tmp_path, monkeypatch):
    """It serves the folder `public` on loopback."""
    (tmp_path / "public").mkdir()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "public")
    ) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


def run_whole_workflow(folder):
    import toy
    from helpers import command, write, write_config

    write(folder / "corpus/a.txt", toy.text() + "The chef cooked the <script>.\n")
    config = toy.settings(folder, phrases=["chef cook soup", "own firm"], shard_words=8000, explorer=True)
    config["benchmarks"] |= {"senses": {"path": str(toy.landmarks(folder))}, "gs2011": True}
    marked_up = write(folder / "marked.tsv", "phrase1\tphrase2\tscore\n<b>own firm\town bank\t1\n")
    config["benchmarks"]["marked"] = {"path": str(marked_up), "store_vectors": False}
    config["models"] = ["verbspace", "add", "factorized-concat", "cocomp-add", "coc-nlm", "relational", "lexfunc"]
    config["sweeps"] = {
        "m": {"setting": "prototypes.m", "values": [2, 20], "models": ["cocomp-add"], "vectors": ["ppmi-svd"]}
    }
    config["sweep_benchmarks"] = ["toy"]
    words = ["run", "corpus", "--out", "out", "--cores", "2", "--configfile", write_config(folder, config)]
    write(folder / "printed.txt", command("verbspace", *words, cwd=folder).stdout)


def run_on_speeches(folder):
    import toy
    from helpers import command, write, write_config

    write(folder / "speeches.csv", toy.speeches())
    config = {"offline": True, "wordnet": False, "benchmark_table": False, "vectors": {"ppmi-svd": {"dimensions": 12}}}
    words = ["run", "speeches.csv", "--out", "out", "--cores", "2", "--configfile", write_config(folder, config)]
    write(folder / "printed.txt", command("verbspace", *words, cwd=folder).stdout)


def shared_run(tmp_path_factory, worker_id, name, run):
    """Workers share it."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / name
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "printed.txt").exists():
            run(folder)
    return folder / "out"


@pytest.fixture(scope="session")
def finished(tmp_path_factory, worker_id):
    """The whole workflow on raw text, through `verbspace run`, in a folder with an awkward name."""
    return shared_run(tmp_path_factory, worker_id, "my café's run", run_whole_workflow)


@pytest.fixture(scope="session")
def speeches(tmp_path_factory, worker_id):
    """A run with metadata, and with no benchmarks."""
    return shared_run(tmp_path_factory, worker_id, "speeches", run_on_speeches)
