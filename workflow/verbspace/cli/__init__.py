"""The `verbspace` command."""

import io
import os
import sys
import warnings

from verbspace.cli.arguments import parser
from verbspace.errors import InputError
from verbspace.step import FAILURE_MARK, use_one_thread


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    ours = words.index("--") if words[:1] == ["run"] and "--" in words else len(words)
    options = parser().parse_args(words[:ours])
    options.snakemake = words[ours + 1 :]
    use_one_thread()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    from verbspace.cli import commands

    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: print(f"Note: {message}", file=sys.stderr)
            status = getattr(commands, options.command)(options)
        sys.stdout.flush()
    except InputError as error:
        print(f"{FAILURE_MARK}{error}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return int(status or 0)
