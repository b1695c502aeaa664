"""Where the workflow's own files and the user's cache are."""

import hashlib
import os
import platform
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# A wheel carries the Snakefile, config and environments inside the package.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parent.parent

# The environment in envs/ that the workflow itself runs in.
CORE_ENVIRONMENT = "environment"

# In a run's folder: its lock and what only spares it time; and the record of each artifact.
PRIVATE_FOLDER = ".verbspace"
RECORDS_FOLDER = "provenance"


def cache_folder() -> Path:
    """Downloads, compiled code and extra environments: all of it can be deleted and is then made again."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "verbspace"


def pins_file(name: str) -> Path:
    return PROJECT / "envs" / "pins" / f"{name}.{platform.system()}-{platform.machine()}.yaml"


def environment_file(name: str) -> Path:
    """The exact pins of an environment in envs/, if this platform has them, or else its recipe."""
    pins = pins_file(name)
    return pins if pins.exists() else PROJECT / "envs" / f"{name}.yaml"


def environment_marker(name: str) -> Path:
    """The file, in the prefix of an extra environment, that says it is built."""
    digest = hashlib.sha256(environment_file(name).read_bytes()).hexdigest()[:12]
    return cache_folder() / "envs" / f"{name}-{digest}" / "built"


def environment_python(name: str) -> Path:
    return environment_marker(name).parent / "bin" / "python"
