"""Renew the exact pins in envs/pins/ for this platform: `./run python -m verbspace.runtime.pins [NAME...]`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from verbspace.io.conda import create
from verbspace.locations import PROJECT, pins_file

PINNED = ("environment", "stanza", "encoder")


def _conda_packages(prefix: Path) -> list[str]:
    records = (json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json"))
    return sorted(f"{record['name']}={record['version']}={record['build']}" for record in records)


def _pip_packages(prefix: Path) -> list[str]:
    listing = subprocess.check_output([prefix / "bin/python", "-I", "-m", "pip", "list", "--verbose", "--format=json"])
    packages = [each for each in json.loads(listing) if each["installer"] == "pip" and each["name"] != "verbspace"]
    return [f"{each['name']}=={each['version']}" for each in packages]


def write_pins(name: str) -> None:
    """Build the recipe, and list all that it brought: by name, version and build, or for pip name and version."""
    recipe = PROJECT / "envs" / f"{name}.yaml"
    pins = yaml.safe_load(recipe.read_bytes())
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch) / "prefix"
        create(prefix, recipe)
        pins["dependencies"] = [*_conda_packages(prefix), {"pip": _pip_packages(prefix)}]
    heading = "# Written by `./run python -m verbspace.runtime.pins`.\n"
    pins_file(name).write_text(heading + yaml.safe_dump(pins, sort_keys=False))


if __name__ == "__main__":
    for environment in sys.argv[1:] or PINNED:
        write_pins(environment)
