"""The memory that a job asks a cluster for. The figures in the rules come from docs/performance.md."""

from collections.abc import Callable
from typing import Any

# On Slurm, two Snakemake processes wait beside each job, and count towards its memory.
SNAKEMAKE_MEGABYTES = 500


def memory(megabytes: int, per_input_megabyte: float = 0) -> Callable[..., int]:
    """A rule's `mem_mb`: a fixed part, and one that grows with its input files. Each retry doubles the sum."""

    def request(wildcards: Any, input: Any, attempt: int) -> int:
        growing = per_input_megabyte * input.size_mb if per_input_megabyte else 0
        return int((SNAKEMAKE_MEGABYTES + megabytes + growing) * 2 ** (attempt - 1))

    return request
