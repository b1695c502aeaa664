"""The Snakefile's way in."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from verbspace.artifacts import Config
from verbspace.config import resolve
from verbspace.dag.jobs import Jobs
from verbspace.digests import value_digest
from verbspace.downloads import OFFLINE
from verbspace.errors import InputError
from verbspace.locations import PACKAGE, cache_folder
from verbspace.step import FAILURE_MARK

STARTED_IN = "VERBSPACE_STARTED_IN"


def _prepare_environment(config: Config) -> None:
    """Jobs find this Python first, and this package through a folder that holds nothing else."""
    link = cache_folder() / "imports" / value_digest(PACKAGE) / "verbspace"
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(PACKAGE)
    for name, folder in (("PATH", Path(sys.executable).parent), ("PYTHONPATH", link.parent)):
        os.environ[name] = os.pathsep.join(filter(None, [str(folder), os.environ.get(name)]))
    os.environ["VERBSPACE_IMPORTS"] = str(link.parent)
    os.environ[OFFLINE] = "1" if config["offline"] else ""


def plan_jobs(overlay: Config, workflow: Any) -> Jobs:
    has_conda = any(str(method).lower().endswith("conda") for method in workflow.deployment_settings.deployment_method)
    # Snakemake's --directory wins over `workdir:`, so there it has to name the output folder.
    if workflow.overwrite_workdir:
        overlay = overlay | {"output": str(Path.cwd())}
    # A cluster job reads the Snakefile again, but from inside the output folder.
    if workflow.is_main_process:
        os.environ[STARTED_IN] = workflow.workdir_init
    try:
        config = resolve(overlay, Path(os.environ[STARTED_IN]))
        _prepare_environment(config)
        jobs = Jobs(config, has_conda)
        if workflow.is_main_process:
            jobs.drop_outdated()
        return jobs
    except InputError as error:
        # An exception from here would reach the user as a traceback.
        print(f"{FAILURE_MARK}{error}", file=sys.stderr)
        sys.exit(1)
