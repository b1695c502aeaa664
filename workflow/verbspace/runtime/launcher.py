"""For a run on a few pages, whose jobs would spend most of their time importing the same libraries.

One process imports them, and forks for each job. The fork takes over the job's standard streams, and ends with it.
"""

import importlib
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from verbspace.io.processes import set_up_process
from verbspace.runtime.job import LAUNCHER
from verbspace.runtime.step import run_step

# In the order in which a run needs them. They are imported whenever no job is waiting.
LOADED_AHEAD = (
    "verbspace.corpus.plan",
    "pandas",
    "verbspace.parse.fast.pipeline",
    "verbspace.triples.shard",
    "verbspace.counts.merge",
    "verbspace.usage.step",
    "verbspace.explorer.site",
    "verbspace.scores.evaluate",
    "verbspace.report.page",
)


@contextmanager
def launching_jobs() -> Iterator[None]:
    # Only this user can enter the folder. TMPDIR may be too long for a socket's address.
    with tempfile.TemporaryDirectory(prefix="verbspace-", dir="/tmp") as folder, socket.socket(socket.AF_UNIX) as door:
        address = str(Path(folder, "launcher"))
        door.bind(address)
        door.listen()
        command = [sys.executable, "-m", __name__, str(door.fileno())]
        launcher = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, pass_fds=[door.fileno()])
        with launcher:
            door.close()
            os.environ[LAUNCHER] = f"{sys.prefix}\n{address}"
            try:
                yield
            finally:
                del os.environ[LAUNCHER]
                launcher.kill()


def _next_job(door: socket.socket) -> socket.socket | None:
    """It returns in a fork for each job, and in the launcher itself, with None, once the run has ended."""
    to_load = list(LOADED_AHEAD)
    while True:
        ready, _, _ = select.select([door, sys.stdin], [], [], 0 if to_load else None)
        if sys.stdin in ready:
            return None
        if not ready:
            # The job that needs a broken library will say so.
            with suppress(ImportError):
                importlib.import_module(to_load.pop(0))
            continue
        connection, _ = door.accept()
        if not os.fork():
            return connection
        connection.close()


def _take_over(connection: socket.socket) -> list[str]:
    """Return the job's command line."""
    _, streams, _, _ = socket.recv_fds(connection, 1, 3)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    with connection.makefile("rb") as request:
        words = request.read(int(request.readline())).split(b"\0")[:-1]

    def end_with_job() -> None:
        connection.recv(1)
        os._exit(1)

    threading.Thread(target=end_with_job, daemon=True).start()
    return list(map(os.fsdecode, words))


def serve(door: socket.socket) -> None:
    set_up_process()
    # An interrupt reaches each job by its own command. The system clears away the forks that have ended.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with door:
        connection = _next_job(door)
    if connection:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        status = run_step(_take_over(connection))
        connection.sendall(b"%d" % status)


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
