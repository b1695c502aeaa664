"""Build a conda environment from a file in envs/, with no conda tool and no user configuration.

`./run` runs this under the user's own Python, so it needs only py-rattler and PyYAML.
"""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import rattler
import yaml


def _compile_modules(prefix: Path) -> None:
    """conda does this too. Without it, a read-only or shared environment compiles its imports in every job."""
    for library in prefix.glob("lib/python3.??"):
        skip_tests = ["-x", "/tests?/"]
        compiler = [str(prefix / "bin/python"), "-W", "ignore", "-m", "compileall"]
        subprocess.run([*compiler, "-qq", "-j0", *skip_tests, str(library)])


def _records(recipe: Path, with_dependencies: bool, cache: Path) -> list[rattler.RepoDataRecord]:
    environment = yaml.safe_load(recipe.read_text())
    specs = [entry for entry in environment["dependencies"] if isinstance(entry, str)]
    solution = rattler.solve(
        environment["channels"],
        [rattler.MatchSpec(spec, strict=False) for spec in specs],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    named = {spec.split("=")[0] for spec in specs}
    return [record for record in asyncio.run(solution) if with_dependencies or record.name.normalized in named]


def _pip_install(recipe: Path, prefix: Path) -> None:
    entries = yaml.safe_load(recipe.read_text())["dependencies"]
    packages = [name for entry in entries if isinstance(entry, dict) for name in entry["pip"]]
    # The environment's own compiler builds what has no wheel.
    variables = os.environ | {"PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}"}
    if packages:
        command = [str(prefix / "bin/python"), "-m", "pip", "install", "-q", "--no-compile", *packages]
        subprocess.run(command, check=True, env=variables)


def create(prefix: Path, recipe: Path | None = None, data: Path | None = None) -> None:
    """The packages of the recipe `data` come without their dependencies."""
    shutil.rmtree(prefix, ignore_errors=True)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    # Beside the prefix, so that files are hard-linked and outlive the cache.
    with tempfile.TemporaryDirectory(dir=prefix.parent) as scratch:
        cache = Path(scratch)
        records = _records(recipe, True, cache) if recipe else []
        records += _records(data, False, cache) if data else []
        asyncio.run(rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False))
    if recipe:
        _pip_install(recipe, prefix)
        _compile_modules(prefix)


if __name__ == "__main__":
    create(*map(Path, sys.argv[1:]))
