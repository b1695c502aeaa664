"""The lock on a run's folder. The system frees it when the process ends, however it ends."""

import fcntl
from pathlib import Path
from typing import TextIO

from verbspace.locations import PRIVATE_FOLDER


def take_lock(folder: Path) -> TextIO | None:
    """Held until the file is closed. None if another run has it."""
    lock = (folder / PRIVATE_FOLDER / "lock").open("w")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        return None
    return lock


def is_running(folder: Path) -> bool:
    try:
        with (folder / PRIVATE_FOLDER / "lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False
