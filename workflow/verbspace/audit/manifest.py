"""The stage that writes manifest.json: what went into a run, and a checksum of all that came out."""

import json
import platform
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, NamedTuple

from verbspace.artifacts import FILES, NO_VECTORS, PLAN, TENSOR_MODEL, applicable_benchmarks, model_inputs, targets
from verbspace.corpus.shards import planned_shards
from verbspace.corpus.sources import RUN_MARK
from verbspace.dag.code import Code
from verbspace.dag.sweeps import Variants
from verbspace.digests import file_digest
from verbspace.queries.folder import RunFolder
from verbspace.scores.metrics import SEED
from verbspace.storage import FORMAT_VERSION, read_notes, read_table, write_text
from verbspace.vectors.space import vector_notes

STAGES = ("corpus", "parse", "triples", "counts", "vectors", "benchmarks", "prototypes", "models", "scores", "report")

# For each artifact that models read: its stage, and the step that makes it.
MADE_BY = {
    "lexicon": ("counts", "counts.lexicon"),
    "ppmi": ("counts", "counts.ppmi"),
    "transitive": ("counts", "counts.transitive"),
    "prototypes": ("prototypes", "prototypes.store"),
    "contexts": ("models", "models.contexts"),
    "encoder": ("models", "models.sentences"),
    **dict.fromkeys(("logical", "ppmi_counts", "prototype_counts"), ("counts", "counts.pairs")),
    **dict.fromkeys(("words", "forms", "pairs", "triples", "adjuncts"), ("counts", "counts.merge")),
}


class Artifact(NamedTuple):
    """`name` is the same in any two runs of one configuration, wherever they and their stores are."""

    name: str
    stage: str
    modules: list[str]
    path: str = ""


def _model_inputs(variants: Variants, folder: str, model: str, vectors: str) -> Iterator[Artifact]:
    config = variants.configs[folder]
    module = f"models.{config['models'][model]['module']}"
    inputs = model_inputs(config, model, vectors)
    sources = {
        "lexicon": ["forms", "words"],
        "ppmi": ["ppmi_counts"],
        "transitive": ["triples"],
        "contexts": ["transitive", "triples"],
    }
    for name in [*inputs, "pairs", *(source for each in inputs for source in sources.get(each, ()))]:
        if name in MADE_BY:
            yield Artifact(variants.path(folder, name, vectors, model), MADE_BY[name][0], [MADE_BY[name][1]])
    if vectors != NO_VECTORS:
        method = config["vectors"][vectors]["method"].replace("-", "_")
        steps = [f"vectors.{method}"] + ["vectors.train"] * (method != "load")
        yield Artifact(variants.path(folder, "vectors", vectors), "vectors", steps)
    if "tensor" in inputs:
        yield from _model_inputs(variants, variants.owner(folder, "tensor"), TENSOR_MODEL, NO_VECTORS)
    if "fitted" in inputs:
        yield Artifact(variants.path(folder, "fitted", vectors, model), "models", ["models.fit", module])


def _model_artifacts(variants: Variants, folder: str, model: str, vectors: str) -> Iterator[Artifact]:
    yield from _model_inputs(variants, folder, model, vectors)
    steps = ["scores.evaluate", f"models.{variants.configs[folder]['models'][model]['module']}"]
    for name in ("similarities", "scores"):
        yield Artifact(variants.path(folder, name, vectors, model), "scores", steps)


def artifacts(run: RunFolder) -> list[Artifact]:
    """Every file that the run's configuration calls for, in the order of the stages."""
    config, variants = run.config, Variants(run.config)
    found = [Artifact(str(path), "corpus", ["corpus.plan"]) for path in (PLAN, FILES)]
    for shard, parse in run.parses().items():
        store = Path(config["store"] or "store")
        found.append(Artifact(f"shards/{shard}", "corpus", ["corpus.plan"], str(store / f"shards/{shard}.parquet")))
        if shard.startswith("text-"):
            steps = ["parse.shard", f"parse.{config['parser']['backend']}_backend"]
            found.append(Artifact(f"parses/{shard}", "parse", steps, str(store.joinpath(*parse.parts[-3:]))))
    for folder in {"", *(point.folder for point in variants.points)}:
        for shard in planned_shards(run.folder / PLAN, variants.configs[folder]["corpus_fraction"]):
            for kind in ("arguments", "lemmas", "counts"):
                found.append(
                    Artifact(
                        f"{variants.owner(folder, 'extraction')}triples/{shard}.{kind}.parquet",
                        "triples",
                        ["triples.extract"],
                    )
                )
    found += [
        Artifact(f"benchmarks/{name}.parquet", "benchmarks", ["scores.fetch"]) for name in applicable_benchmarks(config)
    ]
    found.append(Artifact("benchmarks/phrases.parquet", "benchmarks", ["scores.phrase_list"]))
    for model, vectors in run.systems:
        found += _model_artifacts(variants, "", model, vectors)
        found.append(
            Artifact(
                f"composed/{vectors}/{model}.parquet",
                "models",
                ["models.compose", f"models.{config['models'][model]['module']}"],
            )
        )
    for point in variants.points:
        found += _model_artifacts(variants, point.folder, point.model, point.vectors)
    for name, step in targets(config).items():
        if step:
            found.append(Artifact(name, step.partition(".")[0], [step]))
    unique = {artifact.name: artifact._replace(path=artifact.path or artifact.name) for artifact in found}
    return sorted(unique.values(), key=lambda artifact: (STAGES.index(artifact.stage), artifact.name))


def hardware() -> dict[str, str]:
    from llvmlite import binding

    return {"system": platform.system(), "machine": platform.machine(), "processor": binding.get_host_cpu_name()}


def _seeds(settings: Any, place: str = "") -> Iterator[tuple[str, int]]:
    for key, value in settings.items() if isinstance(settings, dict) else ():
        yield from [(place + key, value)] if key == "seed" else _seeds(value, f"{place}{key}.")


def run(own_files: dict[str, str], out: Path) -> None:
    finished = RunFolder(out.parent)
    code, listed = Code(out.parent / RUN_MARK / "code.json"), artifacts(finished)
    corpus = {row["path"]: row["sha256"] for row in read_table(out.parent / FILES).to_pylist()}
    vectors = [artifact.path for artifact in listed if artifact.stage == "vectors"]
    manifest = {
        "format_version": FORMAT_VERSION,
        "config": finished.config,
        "inputs": corpus | own_files,
        "parser": finished.parser,
        "seeds": {"bootstrap": SEED, **dict(_seeds(finished.config))},
        "not_reproducible": [path for path in vectors if not vector_notes(out.parent / path)["reproducible"]],
        "skipped": read_notes(out.parent / PLAN)["skipped"],
        "hardware": hardware(),
        "packages": {"python": platform.python_version()}
        | dict(sorted((each.name, each.version) for each in distributions())),
        "artifacts": [
            artifact._asdict()
            | {"code": code.fingerprint(*artifact.modules), "sha256": file_digest(out.parent / artifact.path)}
            for artifact in listed
        ],
    }
    write_text(out, json.dumps(manifest, indent=1) + "\n")
