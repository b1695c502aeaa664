"""The words that the rules are written in. Each rule states its own paths; nothing here knows which feeds which."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from verbspace.corpus.shards import planned_shards
from verbspace.io.errors import InputError
from verbspace.locations import CORE_ENVIRONMENT, environment_marker, environment_python
from verbspace.models.loading import input_files
from verbspace.runtime.calls import PerJob, Step, UntrackedStep, file_and_thread_flags, file_flags, for_job
from verbspace.runtime.graph import Graph, PointInput, point_of
from verbspace.runtime.start import Project
from verbspace.settings.root import MAIN_RUN, Settings, System

# Every shard is made alike, so one name stands for them all.
ANY_SHARD = "text-0"


class Wiring:
    """`plan` gives the path of the shard plan, once Snakemake has made it."""

    def __init__(self, project: Project, plan: Callable[[], str]) -> None:
        self.project = project
        self.plan = plan
        self.graph = Graph(project.engine)

    def settings_at(self, wildcards: Any) -> Settings:
        return self.project.points[point_of(wildcards)]

    # Params

    def call(
        self,
        function: str,
        *,
        code: PerJob[Sequence[str]] = (),
        user_files: PerJob[Sequence[Path]] = (),
        outdated_if: Callable[[Path], bool] = lambda _: False,
        environment: str = CORE_ENVIRONMENT,
        takes_threads: bool = False,
        path_says_all: bool = False,
        **arguments: Any,
    ) -> dict[str, Any]:
        """The params that run `function` on the rule's named inputs and outputs, and these arguments.

        `code` is what the function loads by name, and `user_files` what it reads from outside the run.
        `outdated_if` is asked of the first output, for one that can go stale with no input or recipe changed.
        """
        kind = UntrackedStep if path_says_all else Step
        has_own_python = bool(self.environment_inputs(environment))
        return {
            "step": kind(
                function, arguments, code, user_files, outdated_if, self.project.fingerprint, self.project.digests
            ),
            "files": file_and_thread_flags if takes_threads else file_flags,
            "python": lambda _: str(environment_python(environment)) if has_own_python else "python3",
        }

    def setting(self, key: str) -> Callable[[Any], Any]:
        """A setting, as it is at the job's sweep point."""
        return lambda wildcards: getattr(self.settings_at(wildcards), key)

    # Inputs

    def environment_inputs(self, name: str) -> list[str]:
        """What a job in this environment has to wait for."""
        is_ours_to_build = name != CORE_ENVIRONMENT and not self.project.engine.has_conda
        return [str(environment_marker(name))] if is_ours_to_build else []

    def artifact(self, pattern: PerJob[str]) -> PointInput:
        """One file. The pattern may hold the job's wildcards, and {settings.KEY}."""

        def path(wildcards: Any) -> str:
            return for_job(pattern, wildcards).format(settings=self.settings_at(wildcards), **wildcards)

        return PointInput(
            files=lambda wildcards: self.graph.at_point(path(wildcards), point_of(wildcards)),
            outline=lambda wildcards: ([path(wildcards)], None),
        )

    def shards(self, fraction: float = 1) -> list[str]:
        return [shard.name for shard in planned_shards(Path(self.plan()), fraction)]

    def each_shard(self, pattern: str | Callable[[str], str]) -> PointInput:
        """A file for each {shard} that is counted, by a pattern or by a function of its name."""

        def path(shard: str) -> str:
            return pattern(shard) if callable(pattern) else pattern.format(shard=shard)

        sample = path(ANY_SHARD)

        def files(wildcards: Any) -> list[str]:
            folder = self.graph.folder_of(sample, point_of(wildcards))
            return [folder + path(shard) for shard in self.shards(self.settings_at(wildcards).corpus_fraction)]

        return PointInput(files, outline=lambda wildcards: ([sample], self.settings_at(wildcards).corpus_fraction))

    def declared_inputs(self, fitting: bool = False) -> PointInput:
        """The files that the class of the job's {model} declares."""

        def paths(wildcards: Any) -> list[str]:
            return input_files(self.settings_at(wildcards), System(wildcards.model, wildcards.vectors), fitting)

        return PointInput(
            files=lambda wildcards: [self.graph.at_point(path, point_of(wildcards)) for path in paths(wildcards)],
            outline=lambda wildcards: (paths(wildcards), None),
        )

    def each_system(self, pattern: str, systems: Sequence[System] | None = None) -> list[str]:
        """A file for each {model} and {vectors} of the results table, or of these."""
        chosen = self.project.settings.systems if systems is None else systems
        return [pattern.format(**system._asdict()) for system in chosen]

    def each_sweep_row(self, pattern: str) -> Callable[[Any], list[str]]:
        rows = self.project.settings.sweep_rows
        return lambda _: [self.graph.at_point(pattern.format(**row.system._asdict()), row.point) for row in rows]

    def refuse_flat_sweeps(self, scores: str) -> None:
        """`scores` is the path of a system's scores. Call once all rules have been read."""
        settings = self.project.settings
        changes_settings = set()
        changes_scores = set()
        for row in settings.sweep_rows:
            if self.project.points[row.point] != settings:
                changes_settings.add(row.sweep)
            if self.graph.folder_of(scores.format(**row.system._asdict()), row.point) != MAIN_RUN:
                changes_scores.add(row.sweep)
        for name in sorted(changes_settings - changes_scores):
            setting = settings.sweeps[name].setting
            raise InputError(f"Sweep `{name}`: none of its models, on its vectors, depends on `{setting}`")
