"""The step that builds an extra environment."""

import sys
from pathlib import Path

from verbspace.io.conda import create
from verbspace.io.downloads import require_network
from verbspace.locations import environment_file


def build_environment(name: str, done: Path) -> None:
    recipe = environment_file(name)
    require_network(f"The environment {recipe.name}")
    print(f"Building the environment {recipe.name} (once)", file=sys.stderr)
    create(done.parent, recipe)
    done.touch()
