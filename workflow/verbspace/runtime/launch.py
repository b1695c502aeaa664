"""Start the workflow for `verbspace run`, and for an audit's rebuild."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from verbspace.corpus.sources import find_sources
from verbspace.io.digests import value_digest
from verbspace.io.files import write_text
from verbspace.io.folders import check_output_folder, claim_run_folder, is_run_folder, require_writable_cache
from verbspace.locations import PRIVATE_FOLDER, PROJECT
from verbspace.runtime.engine import is_dry_run, run_snakemake
from verbspace.settings.root import Settings

# An environment variable. Snakemake starts in the output folder, and this is where the user is.
TYPED_IN = "VERBSPACE_TYPED_IN"


def _snakemake_words(settings: Settings, workdir: Path, settings_folder: Path, cores: int | None) -> list[str]:
    text = json.dumps(settings.model_dump(), default=str)
    settings_file = settings_folder / f"settings-{value_digest(text)}.json"
    write_text(settings_file, text)
    options = {"snakefile": PROJECT / "Snakefile", "directory": workdir, "configfile": settings_file}
    words = [word for name, value in options.items() for word in (f"--{name}", str(value))]
    return [*words, "--cores", str(cores or "all")]


def run_workflow(settings: Settings, cores: int | None, snakemake_options: Sequence[str]) -> int:
    """Return the exit status."""
    output = settings.output
    find_sources(settings.corpus)
    check_output_folder(output)
    if snakemake_options and is_dry_run(snakemake_options):
        with tempfile.TemporaryDirectory(prefix="verbspace-dry-run-") as scratch:
            workdir = output if is_run_folder(output) else Path(scratch) / "empty"
            return run_snakemake([*_snakemake_words(settings, workdir, Path(scratch), cores), *snakemake_options])
    # Snakemake keeps a cache there too, and would fail on it before it reads the Snakefile.
    require_writable_cache()
    claim_run_folder(output)
    os.environ[TYPED_IN] = str(Path.cwd())
    # Jobs on a cluster read the settings again, so their file lies in the output folder.
    return run_snakemake([*_snakemake_words(settings, output, output / PRIVATE_FOLDER, cores), *snakemake_options])


def rebuild(settings: Settings, folder: Path) -> bool:
    """Run into an empty folder, from the inputs alone: no stored parse is reused. Return whether it ended well."""
    claim_run_folder(folder)
    from_nothing = settings.model_copy(update={"output": folder, "store": None})
    words = _snakemake_words(from_nothing, folder, folder / PRIVATE_FOLDER, cores=None)
    return subprocess.run([sys.executable, "-m", "snakemake", *words], stdout=subprocess.DEVNULL).returncode == 0
