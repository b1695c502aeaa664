"""The memory that a job asks a cluster for. benchmarks/scale.py shows what each rule takes."""

import math
from collections.abc import Callable
from typing import Any

# On Slurm, two Snakemake processes wait beside each job, and count towards its memory.
SNAKEMAKE_MB = 500


def memory(fixed_mb: int, per_input_mb: float = 0, at_most: float = math.inf) -> Callable[..., int]:
    """A rule's `mem_mb`: a fixed part, and one that grows with its input files. Each retry doubles the request."""

    def request(wildcards: Any, input: Any, attempt: int) -> int:
        growing = per_input_mb * input.size_mb if per_input_mb else 0
        return int((SNAKEMAKE_MB + min(fixed_mb + growing, at_most)) * 2 ** (attempt - 1))

    return request
