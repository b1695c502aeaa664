"""Which folders are ours to write in: a run's output, and a store of shards and parses."""

import os
from pathlib import Path

from verbspace.io.errors import InputError
from verbspace.io.files import write_text
from verbspace.locations import PRIVATE_FOLDER, RECORDS_FOLDER, cache_folder

# Both marks are visible, so that they outlast a copy that leaves out hidden files.
RUN_MARK = Path(RECORDS_FOLDER, "verbspace-run.txt")
STORE_MARK = "verbspace-store.txt"

# The store, inside a folder that holds other files.
STORE_SUBFOLDER = "verbspace-store"
STORE_PARTS = ("shards", "parses", "groups", "downloads", "runs")


def _has_visible_files(folder: Path) -> bool:
    return folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())


def is_run_folder(folder: Path) -> bool:
    if (folder / RUN_MARK).is_file():
        return True
    # Format version 1 had no visible mark. It also put an empty private folder in any store.
    private = folder / PRIVATE_FOLDER
    has_private_files = private.is_dir() and any(private.iterdir())
    return has_private_files or all((folder / name).is_file() for name in ("config.json", "corpus/shards.parquet"))


def _is_unmarked_store(folder: Path) -> bool:
    """Of format version 1. It may also hold its user's own files."""
    return (folder / PRIVATE_FOLDER).is_dir() and (folder / "shards").is_dir()


def is_store(folder: Path) -> bool:
    return (folder / STORE_MARK).is_file() or _is_unmarked_store(folder)


def is_ours(folder: Path) -> bool:
    """Whether it is what a run wrote, and so never part of a corpus."""
    if folder.name in STORE_PARTS and _is_unmarked_store(folder.parent):
        return True
    return (folder / STORE_MARK).is_file() or is_run_folder(folder)


def settled_store(folder: Path) -> Path:
    """Where the store is kept, given the folder that the settings name."""
    if is_store(folder) or not _has_visible_files(folder):
        return folder
    return settled_store(folder / STORE_SUBFOLDER)


def check_output_folder(folder: Path) -> None:
    """Refuse one that holds someone else's files."""
    if not is_run_folder(folder) and (folder.is_file() or _has_visible_files(folder)):
        raise InputError(f"{folder} holds files that verbspace did not write. Choose a new or empty folder.")


def _make_writable_folder(folder: Path, advice: str = "") -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be written ({error.strerror}).{advice}") from error
    if not os.access(folder, os.W_OK):
        raise InputError(f"{folder} cannot be written (it is read-only).{advice}")


def require_writable_cache() -> None:
    _make_writable_folder(cache_folder(), " Set XDG_CACHE_HOME to a folder that can be.")


def claim_run_folder(folder: Path) -> None:
    check_output_folder(folder)
    _make_writable_folder(folder)
    _make_writable_folder(folder / PRIVATE_FOLDER)
    if not (folder / RUN_MARK).exists():
        # First a private file, so that a kill at this moment leaves no folder that we would refuse.
        (folder / PRIVATE_FOLDER / "lock").touch()
        write_text(folder / RUN_MARK, "This folder says what each file of the verbspace run above it was made from.\n")


def claim_store(folder: Path) -> None:
    _make_writable_folder(folder)
    if not _is_unmarked_store(folder) and not (folder / STORE_MARK).exists():
        write_text(folder / STORE_MARK, "Shards and parses of verbspace runs. If deleted, they are made again.\n")
