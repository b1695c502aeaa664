"""What the manifest lists, read off the rules."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from verbspace.audit.manifest import Origin
from verbspace.runtime.engine import Job
from verbspace.runtime.wiring import Wiring

# These fetch what a run starts from, so their outputs are its inputs.
FETCHING_STAGE = "downloads"


class Provenance:
    """Every artifact behind the targets. Its methods are input and param functions."""

    def __init__(self, wiring: Wiring, targets: Sequence[str]) -> None:
        self.wiring = wiring
        self.targets = targets

    @cached_property
    def _made(self) -> list[tuple[str, Job]]:
        """In the order of the stages."""
        engine = self.wiring.project.engine
        planner = engine.producer(self.wiring.plan())
        assert planner is not None
        # Only the shards have no rule of their own: the plan writes them, and nobody knows their names before.
        made = [(path, job or planner) for path, job in self.wiring.graph.behind(self.targets)]
        stages = engine.stages()
        artifacts = [(path, job) for path, job in made if job.stage != FETCHING_STAGE]
        return sorted(artifacts, key=lambda each: (stages.index(each[1].stage), self._name(each[0])))

    def _name(self, path: str) -> str:
        """Without the store's own place, or the parser's fingerprint."""
        store = self.wiring.project.settings.store_folder
        if not Path(path).is_relative_to(store):
            return path
        return f"{Path(path).relative_to(store).parts[0]}/{Path(path).stem}"

    def artifacts(self, _: Any) -> list[str]:
        return [path for path, _ in self._made]

    def origins(self, _: Any) -> list[Origin]:
        origins = []
        for path, job in self._made:
            sources = job.step.sources(job.wildcards)
            origins.append(
                Origin(self._name(path), job.stage, job.name, sources, self.wiring.project.fingerprint(sources))
            )
        return origins

    def user_files(self, _: Any) -> dict[str, str]:
        """Besides the corpus, whose files the plan lists."""
        digests: dict[str, str] = {}
        for _path, job in self._made:
            if job.stage != "corpus":
                digests |= job.step.user_digests(job.wildcards)
        return digests
