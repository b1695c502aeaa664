"""Build a conda environment from a file in envs/, with no conda tool and no user configuration.

`./run` runs this under the user's own Python, so it needs only py-rattler and PyYAML.
"""

import asyncio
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
        subprocess.run([str(prefix / "bin/python"), "-m", "compileall", "-qq", "-j0", *skip_tests, str(library)])


def create(recipe: Path, prefix: Path, with_dependencies: bool = True) -> None:
    environment = yaml.safe_load(recipe.read_text())
    specs = [entry for entry in environment["dependencies"] if isinstance(entry, str)]
    pip = [name for entry in environment["dependencies"] if isinstance(entry, dict) for name in entry["pip"]]

    async def install(cache: Path) -> None:
        records = await rattler.solve(
            environment["channels"],
            [rattler.MatchSpec(spec, strict=False) for spec in specs],
            gateway=rattler.Gateway(cache_dir=cache / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        if not with_dependencies:
            named = {spec.split("=")[0] for spec in specs}
            records = [record for record in records if record.name.normalized in named]
        await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)

    shutil.rmtree(prefix, ignore_errors=True)
    prefix.parent.mkdir(parents=True, exist_ok=True)
    # Beside the prefix, so that files are hard-linked and outlive the cache.
    with tempfile.TemporaryDirectory(dir=prefix.parent) as cache:
        asyncio.run(install(Path(cache)))
    if with_dependencies:
        _compile_modules(prefix)
    if pip:
        subprocess.run([str(prefix / "bin/python"), "-m", "pip", "install", "-q", *pip], check=True)


if __name__ == "__main__":
    create(Path(sys.argv[1]), Path(sys.argv[2]))
