"""Make the explorer for a finished run, outside the workflow."""

from pathlib import Path

from verbspace.explorer.site import write_explorer
from verbspace.io.digests import file_digest
from verbspace.io.errors import InputError
from verbspace.queries.folder import EXPLORER, INDEX, SENSES, RunFolder
from verbspace.runtime.records import Records


def explore(run: RunFolder, out: Path | None) -> Path:
    """Return its folder. One that the run already has is left as it is."""
    records = Records(run.folder)
    if out is None and records.is_intact(EXPLORER, file_digest):
        return run.folder / EXPLORER
    folder = out or run.folder / EXPLORER
    if folder.exists():
        raise InputError(f"{folder} already exists. Remove it, or name a new folder with --out.")
    settings = run.settings
    usage = run.usage_file
    write_explorer(
        index_file=run.file(INDEX),
        senses=run.file(SENSES),
        usage=usage,
        corpus_files=run.file("corpus/files.parquet"),
        documents=run.file("corpus/documents.parquet"),
        scores=run.score_files,
        words=settings.words,
        modules=settings.modules,
        out=folder,
    )
    if out is None:
        # With a record, it is removed by the next run that outdates it.
        records.write([EXPLORER], {}, [SENSES])
    return folder
