import pytest
from hypothesis import settings

import toy
from helpers import command, write, write_config
from verbspace.step import use_one_thread

use_one_thread()
settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The whole workflow on raw text, through `verbspace run`, in a folder with an awkward name."""
    folder = tmp_path_factory.mktemp("whole") / "my café's run"
    write(folder / "corpus/a.txt", toy.text() + "The chef cooked the <script>.\n")
    config = toy.settings(folder, phrases=["chef cook soup", "own firm"], shard_words=8000)
    config["benchmarks"] |= {"senses": {"path": str(toy.landmarks(folder))}, "gs2011": True}
    config["vectors"] = {"ppmi-svd": {"dimensions": 12}, "skipgram": False}
    config["models"] = ["verbspace", "add", "factorized-concat", "cocomp-add", "coc-nlm", "relational", "lexfunc"]
    config["sweeps"] = {
        "m": {"setting": "prototypes.m", "values": [2, 20], "models": ["cocomp-add"], "vectors": ["ppmi-svd"]}
    }
    config["sweep_benchmarks"] = ["toy"]
    done = command(
        "verbspace",
        "run",
        "corpus",
        "--out",
        "out",
        "--cores",
        "2",
        "--configfile",
        write_config(folder, config),
        cwd=folder,
    )
    write(folder / "printed.txt", done.stdout)
    return folder / "out"
