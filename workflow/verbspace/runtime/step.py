"""Run one job: `python -m verbspace.runtime.job --input NAME PATH ... --output NAME PATH ... < RECIPE`.

The recipe names a function and holds its settings. The flags are the rule's own named inputs and outputs, so
the function gets no file that its rule does not declare. Standard output is the rule's log. Standard error is
the terminal, and is kept for progress.
"""

import argparse
import io
import json
import sys
import time
import traceback
from pathlib import Path
from typing import Any

from verbspace.io.errors import FAILURE_MARK, InputError, plain_cause
from verbspace.io.imports import describe_failure, hide_library, load_object
from verbspace.io.processes import set_up_process, stop_with_workflow
from verbspace.runtime.records import Records, files_by_name

# These run no code of a user's, and need no pandas. pyarrow would import it, which doubles the time of a small job.
WITHOUT_PANDAS = {"counts", "explorer", "index", "prototypes", "senses", "triples", "usage", "vectors"}


def _read_flags(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    for side in ("input", "output"):
        parser.add_argument(f"--{side}", nargs=2, action="append", default=[], metavar=("NAME", "PATH"))
        parser.add_argument(f"--{side}s", nargs="+", action="append", default=[], metavar=("NAME", "PATH"))
    parser.add_argument("--threads", type=int)
    return parser.parse_args(words)


def _run(recipe: dict[str, Any], flags: argparse.Namespace) -> None:
    from pydantic import validate_call

    if recipe["step"].startswith(tuple(f"verbspace.{package}." for package in WITHOUT_PANDAS)):
        hide_library("pandas")
    arguments = dict(recipe["arguments"])
    arguments |= {name: Path(path) for name, path in flags.input + flags.output}
    arguments |= {name: [Path(path) for path in paths] for name, *paths in flags.inputs + flags.outputs}
    if flags.threads:
        arguments["threads"] = flags.threads
    validate_call(load_object(recipe["step"]))(**arguments)
    if recipe["is_recorded"]:
        Records(Path()).write(
            files_by_name(flags.output + flags.outputs), recipe, files_by_name(flags.input + flags.inputs)
        )


def _report(error: Exception, step: str) -> None:
    cause = plain_cause(error) if isinstance(error, InputError | OSError) else f"{step}: {describe_failure(error)}"
    try:
        traceback.print_exc(file=sys.stdout)
        print(FAILURE_MARK + " ".join(cause.splitlines()), flush=True)
    except OSError:  # The disk is full, so the workflow will find no cause in the log.
        print(FAILURE_MARK + cause, file=sys.stderr)


def run_step(words: list[str]) -> int:
    set_up_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    stop_with_workflow()
    recipe = json.load(sys.stdin)
    try:
        _run(recipe, _read_flags(words))
    except Exception as error:
        _report(error, recipe["step"].rpartition(":")[2])
        return 1
    print(f"Processor time: {time.process_time():.2f} s")
    return 0
