"""Renew the exact pins in envs/pins/ for this platform: `./run python -m verbspace.pins [NAME...]`."""

import json
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from verbspace.environments import create
from verbspace.locations import PROJECT

PINNED = ("environment", "stanza", "encoder")


def write_pins(name: str, prefix: Path) -> None:
    """Every package of a built environment: conda's by name, version and build, pip's by name and version."""
    records = (json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json"))
    conda = sorted(f"{record['name']}={record['version']}={record['build']}" for record in records)
    listing = subprocess.check_output([prefix / "bin/python", "-I", "-m", "pip", "list", "--verbose", "--format=json"])
    from_pip = (each for each in json.loads(listing) if each["installer"] == "pip" and each["name"] != "verbspace")
    pins = yaml.safe_load((PROJECT / "envs" / f"{name}.yaml").read_bytes())
    pins["dependencies"] = [*conda, {"pip": [f"{each['name']}=={each['version']}" for each in from_pip]}]
    path = PROJECT / "envs" / "pins" / f"{name}.{platform.system()}-{platform.machine()}.yaml"
    path.write_text("# Written by `./run python -m verbspace.pins`.\n" + yaml.safe_dump(pins, sort_keys=False))


if __name__ == "__main__":
    for each in sys.argv[1:] or PINNED:
        with tempfile.TemporaryDirectory() as scratch:
            create(PROJECT / "envs" / f"{each}.yaml", Path(scratch) / "prefix")
            write_pins(each, Path(scratch) / "prefix")
