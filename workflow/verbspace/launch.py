"""Start the workflow for `verbspace run`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from verbspace.artifacts import Config
from verbspace.corpus.sources import RUN_MARK, find_sources
from verbspace.dag.session import claim
from verbspace.digests import value_digest
from verbspace.locations import PROJECT
from verbspace.storage import write_text


def workflow_command(config: Config, cores: str, options: Sequence[str] = ()) -> list[str]:
    find_sources([entry for entry in config["corpus"] if "path" in entry])
    folder = Path(config["output"])
    claim(folder)
    # Jobs on a cluster read this file again, so it outlives the command.
    settings = folder / RUN_MARK / f"settings-{value_digest(config)}.json"
    write_text(settings, json.dumps(config))
    places = ["--snakefile", PROJECT / "Snakefile", "--directory", folder, "--configfile", settings]
    return [sys.executable, "-m", "snakemake", *map(str, places), "--cores", cores, *options]
