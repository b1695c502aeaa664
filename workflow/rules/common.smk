"""What the stages share. docs/architecture.md explains how a rule is written.

`{point}` is a sweep point's folder, and empty for the main run.
"""

import re

from verbspace.corpus import nltk_data
from verbspace.corpus.shards import lacks_shards, parse_file
from verbspace.data.counted import COUNTED
from verbspace.data.relations import Relations
from verbspace.data.views import VIEWS
from verbspace.io.digests import value_digest
from verbspace.io.imports import installed_folder
from verbspace.locations import CORE_ENVIRONMENT, cache_folder, environment_file, environment_marker
from verbspace.models import inputs
from verbspace.models.loading import input_files
from verbspace.parse.stanza_parser import StanzaParser
from verbspace.runtime.calls import SHELL_COMMAND as STEP
from verbspace.runtime.memory import memory
from verbspace.runtime.provenance import Provenance
from verbspace.runtime.session import Session
from verbspace.runtime.start import DIGEST_MEMO, IMPORTS, STARTED_IN
from verbspace.runtime.user_files import benchmark_files, download_urls, local_corpus, model_files
from verbspace.runtime.wiring import Wiring
from verbspace.scores.fetch import is_worth_another_try
from verbspace.scores.readers import has_free_phrases
from verbspace.scores.splits import TUNING_SETS
from verbspace.settings.root import MAIN_RUN, System
from verbspace.settings.vectors import Centred, GoogleNews, Loaded, Trained

wiring = Wiring(project, plan=lambda: checkpoints.plan_shards.get().output.plan)
call = wiring.call
setting = wiring.setting
artifact = wiring.artifact
each_shard = wiring.each_shard
each_system = wiring.each_system
each_sweep_row = wiring.each_sweep_row
declared_inputs = wiring.declared_inputs
environment_inputs = wiring.environment_inputs

CORE = str(environment_file(CORE_ENVIRONMENT))
STORE = settings.store_folder
ENCODER_MARKER = cache_folder() / "encoders" / value_digest(settings.encoder)
URLS = download_urls(settings)

parser = project.parser
PARSE_STEP = "verbspace.parse.shard:parse_shard"
PARSER = project.parser_fingerprint(PARSE_STEP)

BENCHMARKS_WITH_VECTORS = [name for name in settings.benchmarks_in_use if settings.benchmarks[name].store_vectors]
SIMLEX_VECTORS = settings.vectors_in_use if settings.language == "en" and installed_folder("gensim") else []
ALL_MODEL_CLASSES = sorted({settings.models[system.model].module for system in settings.systems})


def one_of(names):
    return "|".join(map(re.escape, names))


def if_any(item):
    return [] if item is None else [item]


def caption(name):
    return str(PROJECT / "workflow/captions" / f"{name}.rst")


def parse_of(shard):
    return str(parse_file(STORE, PARSER, shard))


def vectors_of_kind(kind):
    """A pattern for their names."""
    return one_of(name for name, entry in settings.vectors.items() if isinstance(entry, kind))


def vectors_entry(wildcards):
    """Whether it is enabled changes no result."""
    entry = wiring.settings_at(wildcards).vectors[wildcards.vectors]
    return entry.model_copy(update={"enabled": True})


def benchmark_entry(wildcards):
    """Nor does what a benchmark is used for."""
    entry = settings.benchmarks[wildcards.name]
    return entry.model_copy(update={"enabled": True, "store_vectors": True})


def benchmark_is_back(table):
    return is_worth_another_try(table, settings.benchmarks[table.stem], settings.offline)


def wordnet_is_back(relations):
    return Relations(relations).lacks_wordnet and nltk_data.can_be_had(settings.offline)


def needs_phrase_reader(wildcards):
    """Only then does a benchmark have to wait for the corpus."""
    entry = settings.benchmarks[wildcards.name]
    file = next(iter(benchmark_files(settings, wildcards.name)), None)
    return not entry.format and has_free_phrases(file, entry.encoding, entry.columns)


def benchmarks_at(point):
    return [name for name in settings.benchmarks_in_use if point == MAIN_RUN or name in settings.sweep_benchmarks]


def system_of(wildcards):
    return System(wildcards.model, wildcards.vectors)


def model_spec(wildcards):
    return wiring.settings_at(wildcards).models[wildcards.model].spec


# For a step that runs the job's {model}: an edit to its code, or to a file in its options, reruns the job.
THE_MODEL = {
    "model": model_spec,
    "code": lambda wildcards: [model_spec(wildcards).module],
    "user_files": lambda wildcards: model_files(model_spec(wildcards)),
}


def inputs_of_all_models(wildcards):
    return sorted({path for system in settings.systems for path in input_files(settings, system)})


def inputs_of_first_prototypes(wildcards):
    """Those of the first system that has prototypes anyway."""
    for system in settings.systems:
        paths = [path.format(vectors=system.vectors, settings=settings) for path in inputs.prototypes().paths]
        if set(paths) <= set(input_files(settings, system)):
            return paths
    return []


def outside_model_code(wildcards):
    modules = {system.model: settings.models[system.model].module for system in settings.guest_systems}
    return {name: project.fingerprints.outside_files(module) for name, module in modules.items()}


# Snakemake clears PYTHONPATH for a job in a conda environment.
if project.engine.has_conda:
    shell.prefix(f'set -euo pipefail; export PYTHONPATH="${IMPORTS}"; ')


envvars:
    STARTED_IN,


wildcard_constraints:
    point="(sweeps/[^/]+/)?",
    shard="[a-z]+-[0-9a-f]+",
    table=one_of(COUNTED),
    view=one_of(VIEWS),
    vectors="[\\w-]+",
    model="[\\w-]+",
    name="[^/]+",


session = Session(project.engine, settings, "corpus/shards.parquet", PARSER, project.has_tiny_corpus)


onstart:
    session.start()


onsuccess:
    session.finish()


onerror:
    session.fail()
