"""Which folders are a run's to write in."""

from pathlib import Path

from verbspace.io.errors import InputError
from verbspace.locations import RUN_MARK


def is_run_folder(folder: Path) -> bool:
    return (folder / RUN_MARK).is_dir()


def check_output_folder(folder: Path) -> None:
    """Refuse one that holds someone else's files."""
    if is_run_folder(folder) or not folder.exists():
        return
    if not folder.is_dir() or any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError(f"{folder} holds files that verbspace did not write. Choose a new or empty folder.")


def claim(folder: Path) -> None:
    """Mark a new or empty folder as a run's."""
    check_output_folder(folder)
    try:
        (folder / RUN_MARK).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be written ({error.strerror})") from error
