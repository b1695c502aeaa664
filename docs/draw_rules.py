"""Draw the rule graph in architecture.md from the rules themselves: `./run python docs/draw_rules.py`."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
PAGE = PROJECT / "docs" / "architecture.md"
PICTURE = re.compile(r"```mermaid\n.*?```", re.DOTALL)
OVERLAYS = [str(PROJECT / "config" / f"{name}.yaml") for name in ("papers", "encoder", "tuning")]

type Edge = tuple[str, str]


def rule_edges() -> set[Edge]:
    """By Snakemake, for a one-line corpus with every overlay. It knows the shards' rules once they are planned."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "corpus.txt").write_text("Dogs chase cats.\n")
        snakemake = [sys.executable, "-m", "snakemake", "--snakefile", str(PROJECT / "Snakefile")]
        settings = ["--configfile", *OVERLAYS, "--config", "corpus=corpus.txt", "output=run", "offline=True"]
        subprocess.run([*snakemake, "corpus/shards.parquet", *settings], cwd=scratch, check=True, capture_output=True)
        dot = subprocess.check_output([*snakemake, "--rulegraph", *settings], cwd=scratch, text=True)
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', dot))
    edges = {(names[start], names[end]) for start, end in re.findall(r"(\d+) -> (\d+)", dot)}
    return {(start, end) for start, end in edges if start != end and end != "all"}


def without_shortcuts(edges: set[Edge]) -> set[Edge]:
    """Leave out each edge that a longer path implies."""

    def reachable(rule: str) -> set[str]:
        nexts = {end for start, end in edges if start == rule}
        return nexts.union(*map(reachable, nexts))

    after = {start: reachable(start) for start, _ in edges}
    return {(start, end) for start, end in edges if not any(end in after.get(via, ()) for via in after[start])}


def picture() -> str:
    edges = without_shortcuts(rule_edges())
    lines = ["flowchart TD"]
    for rule in sorted({start for start, _ in edges}):
        ends = sorted(end for start, end in edges if start == rule)
        lines.append(f"  {rule} --> {' & '.join(ends)}")
    return "```mermaid\n" + "\n".join(lines) + "\n```"


if __name__ == "__main__":
    PAGE.write_text(PICTURE.sub(picture(), PAGE.read_text("utf-8")), "utf-8")
