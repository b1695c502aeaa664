"""A corpus's files, ready to read. An archive is unpacked into scratch space, and then read as a folder."""

import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from verbspace.corpus.sources import Source, files_under, find_sources
from verbspace.io.errors import InputError
from verbspace.io.textfiles import inner_suffix, open_bytes
from verbspace.settings.stages import CorpusEntry


def _is_archive(path: Path) -> bool:
    return path.suffix.lower() in (".zip", ".tgz") or inner_suffix(path) == ".tar"


def _unzip(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as file:
        size = sum(member.file_size for member in file.infolist())
        if size > shutil.disk_usage(folder).free:
            raise InputError(f"{archive}: it unpacks to {size / 1e9:,.1f} GB, which is more than the disk has free")
        file.extractall(folder)


def _unpack(archive: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    try:
        if archive.suffix.lower() == ".zip":
            _unzip(archive, folder)
        else:
            with open_bytes(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as file:
                file.extractall(folder, filter="data")
    # RuntimeError is zipfile's, for a password or an unknown method.
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{archive}: the archive cannot be unpacked ({error})") from error


def _members(archive: Source, folder: Path) -> Iterator[Source]:
    _unpack(archive.path, folder)
    for path in files_under(folder):
        if _is_archive(path):
            raise InputError(f"{path}: an archive inside an archive. Unpack the outer one, and name its folder.")
        if not path.is_symlink():
            yield replace(archive, path=path, archive=archive.path, member=path.relative_to(folder))


@contextmanager
def opened_corpus(entries: Sequence[CorpusEntry], language: str, scratch: Path) -> Iterator[list[Source]]:
    """Settled sources. `scratch` is emptied before and after, and an error names the archive in place of it."""
    shutil.rmtree(scratch, ignore_errors=True)
    archive_in: dict[Path, Path] = {}
    try:
        sources: list[Source] = []
        for source in find_sources(entries):
            if _is_archive(source.path):
                folder = scratch / f"{len(archive_in)}.unpacked"
                archive_in[folder] = source.path
                sources += _members(source, folder)
            else:
                sources.append(source)
        yield [replace(source, language=language).settled() for source in sources]
    except InputError as error:
        for folder, archive in archive_in.items():
            error.args = (str(error).replace(str(folder), str(archive)),)
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
