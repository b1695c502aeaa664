"""All that verbspace takes from Snakemake beyond its rule language. No other file touches its internals."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import snakemake.benchmark
import snakemake.cli
from snakemake.dag import DAG
from snakemake.iocontainers import Wildcards
from snakemake.persistence import PersistenceBase
from snakemake.scheduling.job_scheduler import JobScheduler

from verbspace.locations import PROJECT
from verbspace.runtime.overlays import Overlay
from verbspace.runtime.records import files_by_name

PROGRESS_EVERY = 20


def is_dry_run(words: Sequence[str]) -> bool:
    return bool(snakemake.cli.get_argument_parser().parse_args(words).dryrun)


def run_snakemake(words: Sequence[str]) -> int:
    """In this process. Return its exit status."""
    try:
        snakemake.cli.main(list(words))
    except SystemExit as ended:
        return int(ended.code or 0)
    return 0


def _is_news(is_local: bool, record: logging.LogRecord) -> bool:
    event = getattr(record, "event", None)
    if event == "progress":
        return bool(record.__dict__["done"] % PROGRESS_EVERY == 0)
    # A step that exits with 1 has given its own cause. Why a cluster ended a job, only Snakemake can say.
    is_explained = event == "job_error" or "non-zero exit status 1." in record.getMessage()
    return record.levelno > logging.WARNING and not (is_local and is_explained)


def _named_inputs(job: Any) -> list[str]:
    named = [[name, files] if isinstance(files, str) else [name, *files] for name, files in job.input.items()]
    return files_by_name([str(word) for word in each] for each in named)


async def _note_new_input_sizes(scheduler: Any, jobs: Sequence[Any]) -> None:
    """Snakemake's own reads those of all waiting jobs each time one ends, in time that grows as their square."""
    for path in {path for job in jobs for path in job.input} - scheduler._input_sizes.keys():
        scheduler._input_sizes[path] = await path.size() if await path.exists() else None


def _wake_after(scheduler: Any, seconds: float) -> None:
    """Snakemake's own keeps every timer, and each sets another. After some hundreds of jobs they fill a core."""
    if earlier := getattr(scheduler, "waking", None):
        earlier.cancel()
    scheduler.waking = threading.Timer(seconds, scheduler._open_jobs.release)
    scheduler.waking.daemon = True  # A finished run does not wait for it.
    scheduler.waking.start()


class Job(NamedTuple):
    """A rule with its wildcards filled in."""

    rule: Any
    wildcards: Any

    @property
    def name(self) -> str:
        return str(self.rule.name)

    @property
    def stage(self) -> str:
        """Each stage has a file of rules."""
        return Path(str(self.rule.snakefile)).stem

    @property
    def step(self) -> Any:
        return self.rule.params.step

    def with_wildcards(self, **changes: str) -> Job:
        return Job(self.rule, Wildcards(fromdict=dict(self.wildcards.items()) | changes))

    def input_functions(self) -> list[Any]:
        return [item for item in self.rule.input if callable(item)]

    def inputs(self) -> list[str]:
        files, *_ = self.rule.expand_input(dict(self.wildcards.items()))
        return [str(file) for file in files]

    def outputs(self) -> list[str]:
        files, _ = self.rule.expand_output(dict(self.wildcards.items()))
        return [str(file) for file in files]


class Engine:
    """The Snakefile's `workflow`."""

    def __init__(self, workflow: Any) -> None:
        self._workflow = workflow
        # Reading a job's memory twice a second took a tenth of a long run's processor time.
        snakemake.benchmark.BENCHMARK_INTERVAL_SHORT = 2
        JobScheduler.update_input_sizes = _note_new_input_sizes
        JobScheduler._schedule_reevalutation = _wake_after
        if self.is_dry_run:
            # It would keep the files' times in the output folder, for --trust-io-cache.
            PersistenceBase.save_iocache = lambda _: None

    @property
    def is_dry_run(self) -> bool:
        return bool(self._workflow.output_settings.dryrun)

    @property
    def is_main_process(self) -> bool:
        """False in a cluster job, which reads the Snakefile again."""
        return bool(self._workflow.is_main_process)

    @property
    def runs_jobs_here(self) -> bool:
        """On this machine, and in this Python."""
        return bool(self._workflow.local_exec) and not self.has_conda

    @property
    def has_conda(self) -> bool:
        """Under `--sdm conda`, Snakemake builds each rule's environment and puts its Python first on the path."""
        methods = self._workflow.deployment_settings.deployment_method
        return any(str(method).lower().endswith("conda") for method in methods)

    @property
    def started_in(self) -> Path:
        return Path(self._workflow.workdir_init)

    def overlays(self, config: dict[str, Any]) -> list[Overlay]:
        """Each --configfile apart, and then --config. Snakemake's own merge lets one undo another."""
        given = self._workflow.config_settings
        can_be_read_again = all(file.is_file() for file in given.configfiles)
        if config == given.overwrite_config and can_be_read_again:
            overlays = [*map(Overlay.read, given.configfiles), Overlay(given.config)]
        else:  # Another Snakefile has made it, or it came through a pipe.
            overlays = [Overlay(config)]
        # --directory wins over `workdir:`, so there it has to name the output folder.
        if self._workflow.overwrite_workdir:
            overlays.append(Overlay({"output": str(Path.cwd())}))
        return overlays

    @cached_property
    def _rules(self) -> list[Any]:
        """Ours that make files, in the order of the stages. Ask only once all have been read."""
        folder = str(PROJECT / "workflow" / "rules")
        return [rule for rule in self._workflow.rules if str(rule.snakefile).startswith(folder) and rule.output]

    def stages(self) -> list[str]:
        return list(dict.fromkeys(Job(rule, None).stage for rule in self._rules))

    def producer(self, path: str) -> Job | None:
        for rule in self._rules:
            if rule.is_producer(path):
                return Job(rule, Wildcards(fromdict=rule.get_wildcards(path)))
        return None

    def force_stale_jobs(self, find_stale: Callable[[list[tuple[Job, Sequence[str]]]], list[Job]]) -> None:
        """Whenever Snakemake works out what to run, first force the jobs that `find_stale` picks.

        Each is offered once, with its named inputs, as soon as the checkpoint has made those known.
        """
        if not self.is_main_process:
            return
        decide = DAG.update_needrun
        offered = set()

        async def force_and_decide(dag: Any, *args: Any, **kwargs: Any) -> None:
            jobs: list[tuple[Job, Sequence[str]]] = []
            for each in dag.jobs if dag.workflow is self._workflow else ():
                key = each.rule.name, tuple(each.wildcards)
                awaits_checkpoint = any(file.flags.get("checkpoint_target") for file in each.input)
                if each.rule in self._rules and key not in offered and not awaits_checkpoint:
                    offered.add(key)
                    jobs.append((Job(each.rule, each.wildcards), _named_inputs(each)))
            for job in find_stale(jobs):
                dag.forcefiles.update(job.outputs())
            await decide(dag, *args, **kwargs)

        DAG.update_needrun = force_and_decide

    def planned_outputs(self) -> Iterator[str]:
        for job in self._workflow.dag.needrun_jobs():
            yield from map(str, job.output)

    def quieten(self) -> None:
        """Snakemake prints ten lines a job, which would bury progress and causes. --verbose brings them back."""
        if not self._workflow.output_settings.verbose:
            for handler in logging.getLogger("snakemake.logging").handlers:
                handler.addFilter(partial(_is_news, self._workflow.local_exec))
