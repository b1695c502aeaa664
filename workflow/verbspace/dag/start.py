"""The Snakefile's way in."""

import sys
from pathlib import Path
from typing import Any

from verbspace.artifacts import Config
from verbspace.config import resolve
from verbspace.dag.jobs import Jobs
from verbspace.errors import InputError
from verbspace.step import FAILURE_MARK


def plan_jobs(overlay: Config, workflow: Any) -> Jobs:
    has_conda = any(str(method).lower().endswith("conda") for method in workflow.deployment_settings.deployment_method)
    try:
        return Jobs(resolve(overlay, Path.cwd()), has_conda)
    except InputError as error:
        # An exception from here would reach the user as a traceback.
        print(f"{FAILURE_MARK}{error}", file=sys.stderr)
        sys.exit(1)
