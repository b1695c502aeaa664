"""Run one stage for a rule: `python -m verbspace.step MODULE --recipe JSON --NAME PATH...`.

The module's `run` function gets the recipe's settings and the named paths as keyword arguments.
Standard output is the rule's log. Standard error is the terminal, and is kept for progress.
"""

import argparse
import importlib
import json
import os
import socket
import sys
import threading
import time
import traceback
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any

from verbspace.errors import InputError

FAILURE_MARK = "Error: "


def use_one_thread() -> None:
    """Sums come out the same on any number of cores only if BLAS has one thread. Call before numpy loads."""
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"


def stop_with_workflow() -> None:
    """A job that outlived a killed run would race the run that resumes it."""
    host, _, pid = os.environ.get("VERBSPACE_WORKFLOW", "").rpartition(":")

    def watch() -> None:
        try:
            while True:
                os.kill(int(pid), 0)
                time.sleep(0.2)
        except ProcessLookupError:
            os._exit(1)

    if host == socket.gethostname():
        threading.Thread(target=watch, daemon=True).start()


class _NoPandas:
    def find_spec(self, name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def spare_pandas() -> None:
    """pyarrow imports pandas, if it can, to look at its first list. That is a third of a second a job."""
    import pyarrow

    sys.meta_path.insert(0, _NoPandas())
    pyarrow.array([0])
    del sys.meta_path[0]


def _arguments(run: Callable[..., None], words: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(argument_default=argparse.SUPPRESS, allow_abbrev=False)
    parser.add_argument("--recipe", type=json.loads, default={"settings": {}})
    for name, kind in typing.get_type_hints(run).items():
        if kind in (Path, Path | None, int, str):
            parser.add_argument(f"--{name}", type=kind if kind in (int, str) else Path)
        elif kind == list[Path]:
            parser.add_argument(f"--{name}", type=Path, nargs="*")
    arguments = vars(parser.parse_args(words))
    return {**arguments.pop("recipe")["settings"], **arguments}


def main(module: str, *words: str) -> int:
    use_one_thread()
    stop_with_workflow()
    try:
        run = importlib.import_module(f"verbspace.{module}").run
        spare_pandas()
        run(**_arguments(run, list(words)))
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        cause = str(error) if isinstance(error, InputError) else f"{module}: {type(error).__name__}: {error}"
        try:
            traceback.print_exc(file=sys.stdout)
            print(FAILURE_MARK + " ".join(cause.splitlines()), flush=True)
        except OSError:  # The disk is full, so the workflow will find no cause in the log.
            print(FAILURE_MARK + cause, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
