"""How a rule calls its step: the recipe that says when a job is stale, and the job's command line."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from verbspace.io.digests import value_digest

# A value as it is, or a function that gives it for a job's wildcards.
type PerJob[T] = T | Callable[[Any], T]

# The recipe goes in on standard input, since one argument of a command holds at most 128 kB.
SHELL_COMMAND = "{params.python:q} -m verbspace.runtime.job {params.files:q} <<< {params.step:q} > {log:q}"


def for_job[T](given: PerJob[T], wildcards: Any) -> T:
    return given(wildcards) if callable(given) else given


def _jsonable(value: object) -> object:
    return value.model_dump() if isinstance(value, BaseModel) else str(value)


class Step:
    """A rule's function and what it is given besides files. Called with wildcards, it gives the job's recipe.

    A job runs again when its recipe changes: a setting, the code, or the content of a user's file.
    """

    is_recorded = True

    def __init__(
        self,
        function: str,
        arguments: Mapping[str, Any],
        code: PerJob[Sequence[str]],
        user_files: PerJob[Sequence[Path]],
        outdated_if: Callable[[Path], bool],
        fingerprint: Callable[[Sequence[str]], str],
        digests: Callable[[Sequence[Path]], dict[str, str]],
    ) -> None:
        self.function = function
        self.arguments = arguments
        self.outdated_if = outdated_if
        self._code = code
        self._user_files = user_files
        self._fingerprint = fingerprint
        self._digests = digests

    def sources(self, wildcards: Any) -> list[str]:
        return [self.function, *for_job(self._code, wildcards)]

    def user_digests(self, wildcards: Any) -> dict[str, str]:
        return self._digests(for_job(self._user_files, wildcards))

    def __call__(self, wildcards: Any) -> str:
        """One string, since Snakemake compares params without their names."""
        recipe = {
            "step": self.function,
            "is_recorded": self.is_recorded,
            "code": self._fingerprint(self.sources(wildcards)),
            "user_files": value_digest(self.user_digests(wildcards)),
            "arguments": {name: for_job(given, wildcards) for name, given in self.arguments.items()},
        }
        return json.dumps(recipe, default=_jsonable)


class UntrackedStep(Step):
    """For an output whose path holds all that it depends on."""

    is_recorded = False

    # Snakemake does not compare a param that is made from a job's `input`.
    def __call__(self, wildcards: Any, input: Any = None) -> str:
        return super().__call__(wildcards)


def _flags(kind: str, named_files: Any) -> Iterator[str]:
    for name, files in named_files.items():
        if isinstance(files, str):
            yield from (f"--{kind}", name, files)
        else:
            yield from (f"--{kind}s", name, *files)


def file_flags(wildcards: Any, input: Any, output: Any) -> list[str]:
    """An input with no name is only waited for."""
    return [*_flags("input", input), *_flags("output", output)]


def file_and_thread_flags(wildcards: Any, input: Any, output: Any, threads: int) -> list[str]:
    return [*file_flags(wildcards, input, output), "--threads", str(threads)]
