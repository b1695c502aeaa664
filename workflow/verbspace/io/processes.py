"""What every process that computes a result does first."""

import atexit
import gc
import os
import socket
import threading
import time

WORKFLOW_PROCESS = "VERBSPACE_WORKFLOW"


def set_up_process() -> None:
    """Call before numpy loads."""
    # Sums come out the same on any number of cores only if BLAS has one thread.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    # Or else pydantic reads the metadata of every installed package, in search of plug-ins.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    # By default Python looks for cycles after every 700 new objects, and importing a library makes 100,000.
    gc.set_threshold(200_000)
    # Nor need it look once more at the exit.
    atexit.register(gc.freeze)


def lead_workflow() -> None:
    """Make this the process that its jobs stop with."""
    os.environ[WORKFLOW_PROCESS] = f"{socket.gethostname()}:{os.getpid()}"


def stop_with_workflow() -> None:
    """A job that outlived a killed run would race the run that resumes it."""
    host, _, pid = os.environ.get(WORKFLOW_PROCESS, "").rpartition(":")

    def watch() -> None:
        try:
            while True:
                os.kill(int(pid), 0)
                time.sleep(0.2)
        except ProcessLookupError:
            os._exit(1)

    if host == socket.gethostname():
        threading.Thread(target=watch, daemon=True).start()
