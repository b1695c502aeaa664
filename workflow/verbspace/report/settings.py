"""The stage that records the resolved configuration, which `verbspace.load` reads."""

import json
from pathlib import Path

from verbspace.storage import FORMAT_VERSION, write_text


def run(config: str, parser: str, out: Path) -> None:
    write_text(
        out,
        json.dumps({"format_version": FORMAT_VERSION, "parser": parser, "config": json.loads(config)}, indent=1) + "\n",
    )
