"""Run one job: `python -m verbspace.runtime.step --input NAME PATH ... --output NAME PATH ... < RECIPE`.

The recipe names a function and holds its settings. The flags are the rule's own named inputs and outputs, so
the function gets no file that its rule does not declare. Standard output is the rule's log. Standard error is
the terminal, and is kept for progress.
"""

import argparse
import json
import sys
import traceback
from pathlib import Path
from typing import Any

from verbspace.io.errors import FAILURE_MARK, InputError
from verbspace.io.imports import describe_failure, load_object
from verbspace.io.processes import set_up_process, stop_with_workflow


def _flag_arguments(words: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--input", "--output", dest="files", nargs=2, action="append", default=[])
    parser.add_argument("--inputs", "--outputs", dest="lists", nargs="+", action="append", default=[])
    parser.add_argument("--threads", type=int)
    flags = parser.parse_args(words)
    arguments: dict[str, Any] = {name: Path(path) for name, path in flags.files}
    arguments |= {name: [Path(path) for path in paths] for name, *paths in flags.lists}
    if flags.threads:
        arguments["threads"] = flags.threads
    return arguments


def _report(error: Exception, step: str) -> None:
    cause = str(error) if isinstance(error, InputError) else f"{step}: {describe_failure(error)}"
    try:
        traceback.print_exc(file=sys.stdout)
        print(FAILURE_MARK + " ".join(cause.splitlines()), flush=True)
    except OSError:  # The disk is full, so the workflow will find no cause in the log.
        print(FAILURE_MARK + cause, file=sys.stderr)


def main(words: list[str]) -> int:
    set_up_process()
    stop_with_workflow()
    recipe = json.load(sys.stdin)
    try:
        from pydantic import validate_call

        step = validate_call(load_object(recipe["step"]))
        step(**recipe["arguments"], **_flag_arguments(words))
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        _report(error, recipe["step"].rpartition(":")[2])
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
