"""The stage that finds, checks and reads one benchmark."""

from pathlib import Path
from typing import Any

from verbspace.corpus import nltk_data
from verbspace.digests import file_digest
from verbspace.downloads import Unavailable, download
from verbspace.errors import InputError
from verbspace.locations import cache_folder
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.readers import read_benchmark
from verbspace.scores.semcor import contrasts_tsv
from verbspace.storage import write_text


def _obtain(entry: dict[str, Any]) -> Path:
    copy = cache_folder() / "benchmarks" / entry["sha256"][:16] / entry["file"]
    if not copy.exists() or file_digest(copy) != entry["sha256"]:
        if "builtin" in entry:
            write_text(copy, contrasts_tsv(nltk_data.fetch()))
        elif "url" in entry:
            download(entry["url"], copy)
        else:
            raise Unavailable("it has no public copy")
    return copy


def run(entry: dict[str, Any], file: str | None, out: Path) -> None:
    try:
        path = Path(file) if file else _obtain(entry)
    except Unavailable as error:
        print(error)
        Benchmark(out.stem, "rating", []).write(out, missing=entry["file"])
        return
    if "sha256" in entry and (found := file_digest(path)) != entry["sha256"]:
        raise InputError(
            f"{path} has the SHA-256 checksum {found}, but {out.stem} has {entry['sha256']}. "
            "Replace it with the published file, or give your own file a `path` under another name."
        )
    read_benchmark(
        out.stem, path, **{key: entry[key] for key in ("encoding", "columns", "split") if key in entry}
    ).write(out)
