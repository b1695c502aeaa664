"""Which jobs have to run again, by the records of their outputs. Snakemake's own records may be gone."""

from collections.abc import Sequence
from pathlib import Path

from verbspace.io.digests import FileMemo
from verbspace.runtime.engine import Job
from verbspace.runtime.records import Records


def _is_stale(job: Job, inputs: Sequence[str], records: Records, digest: FileMemo) -> bool:
    outputs = job.outputs()
    if not all(Path(output).exists() for output in outputs):
        return True
    if not job.step.is_recorded:
        return False
    recipe = job.step(job.wildcards)
    is_current = all(records.is_current(output, recipe, inputs, digest) for output in outputs)
    return not is_current or job.step.outdated_if(Path(outputs[0]))


def stale_jobs(jobs: Sequence[tuple[Job, Sequence[str]]], digest: FileMemo) -> list[Job]:
    """Of jobs with their named inputs. The working directory is the run's folder."""
    records = Records(Path())
    return [job for job, inputs in jobs if _is_stale(job, inputs, records, digest)]
