"""The lock on a run's folder. The system frees it when the process ends, however it ends.

Lustre and NFS can be mounted without such locks. There the lock is a file that names its holder, and a run on the
same host takes over from one that has died.
"""

import errno
import fcntl
from contextlib import ExitStack
from pathlib import Path

from filelock import SoftFileLock, Timeout

from verbspace.io.errors import InputError
from verbspace.locations import PRIVATE_FOLDER

NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP)


class InUse(InputError):
    """Another run has the folder."""


def _held(folder: Path, kind: int) -> ExitStack:
    holder = folder / PRIVATE_FOLDER / "holder"
    with ExitStack() as lock:
        # To look needs no right to write, so it works on another user's run.
        file = lock.enter_context((folder / PRIVATE_FOLDER / "lock").open("w" if kind == fcntl.LOCK_EX else "r"))
        try:
            fcntl.flock(file, kind | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InUse(f"{folder} is in use by another run") from None
        except OSError as error:
            if error.errno not in NO_LOCKS:
                raise
            try:
                if kind == fcntl.LOCK_EX or holder.exists():
                    lock.enter_context(SoftFileLock(holder, timeout=0.5))
            except Timeout:
                raise InUse(f"{folder} is in use by another run. If that has ended, delete {holder}.") from None
        return lock.pop_all()


def take_lock(folder: Path) -> ExitStack:
    """It is held until it is closed."""
    return _held(folder, fcntl.LOCK_EX)


def is_running(folder: Path) -> bool:
    try:
        _held(folder, fcntl.LOCK_SH).close()
    except InUse:
        return True
    except FileNotFoundError:
        pass
    return False
