"""The graph as the rules state it: what a sweep point shares with the main run, and what lies behind a target."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from verbspace.io.digests import value_digest
from verbspace.runtime.engine import Engine, Job
from verbspace.settings.root import MAIN_RUN


def point_of(wildcards: Any) -> str:
    return str(wildcards.get("point", MAIN_RUN))


class PointInput:
    """An input that a sweep point may have its own copy of.

    `files` is the input function. `outline` stands for it before the corpus is planned: it gives paths as they
    are in the main run, and whatever else decides which files are read.
    """

    def __init__(
        self, files: Callable[[Any], str | list[str]], outline: Callable[[Any], tuple[Sequence[str], object]]
    ) -> None:
        self.files = files
        self.outline = outline

    def __call__(self, wildcards: Any) -> str | list[str]:
        return self.files(wildcards)


class Graph:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._histories: dict[tuple[str, str], str] = {}

    def _history(self, point: str, path: str) -> str:
        """A digest of the recipes that would lead to a file at this point."""
        if (point, path) not in self._histories:
            job = self.engine.producer(path)
            history: list[object] = []
            if job is not None and job.wildcards.get("point") is not None:
                job = job.with_wildcards(point=point)
                history.append(job.step(job.wildcards))
                for declared in job.input_functions():
                    if isinstance(declared, PointInput):
                        paths, selection = declared.outline(job.wildcards)
                        history += [selection, [self._history(point, each) for each in paths]]
            self._histories[point, path] = value_digest(history)
        return self._histories[point, path]

    def folder_of(self, path: str, point: str) -> str:
        """The point's own, if its setting reaches the file. Or else it shares the main run's."""
        is_shared = point == MAIN_RUN or self._history(point, path) == self._history(MAIN_RUN, path)
        return MAIN_RUN if is_shared else point

    def at_point(self, path: str, point: str) -> str:
        return self.folder_of(path, point) + path

    def behind(self, targets: Iterable[str]) -> Iterator[tuple[str, Job | None]]:
        """Each file that the targets are made from, themselves included, with the job that makes it."""
        seen = set()
        waiting = list(targets)
        while waiting:
            path = waiting.pop()
            if path in seen:
                continue
            job = self.engine.producer(path)
            for made in job.outputs() if job else [path]:
                seen.add(made)
                yield made, job
            if job:
                waiting += job.inputs()
