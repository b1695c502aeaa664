"""What a configuration calls for, and where a run keeps it. The rules, the API and the audit share this."""

from pathlib import Path
from typing import Any

type Config = dict[str, Any]

PLAN = Path("corpus/shards.parquet")
FILES = Path("corpus/files.parquet")

# In the table's `vectors` column, for a model that uses no word vectors.
NO_VECTORS = "none"
TENSOR_MODEL = "implicit-tensor"

PAPER_FILES = (
    "tsubaki-table1.tsv", "tsubaki-table3.tsv", "tsubaki-table4.tsv", "tsubaki-table5.tsv", "tsubaki-figure5.png",
    "edelstein-table1.tsv", "other-systems.tsv", "claims.tsv", "per-verb.tsv", "seeds.tsv", "ceilings.tsv",
    "learning-curve.png", "papers.md",
)  # fmt: skip


def enabled(config: Config, section: str) -> list[str]:
    return [name for name, entry in config[section].items() if entry.get("enabled", True)]


def applicable_benchmarks(config: Config) -> list[str]:
    language, entries = config["language"], config["benchmarks"]
    return [name for name in enabled(config, "benchmarks") if entries[name].get("language", language) == language]


def table_rows(config: Config) -> list[tuple[str, str]]:
    """Each (model, vectors) of the results table. A model that names no vectors takes every enabled set."""
    return [
        (model, vectors)
        for model in enabled(config, "models")
        for vectors in config["models"][model].get("vectors") or enabled(config, "vectors")
    ]


def artifact_path(artifact: str, config: Config, vectors: str = "", model: str = "") -> str:
    if artifact in ("words", "forms", "pairs", "triples", "adjuncts"):
        return f"counts/{artifact}.parquet"
    return {
        "ppmi_counts": f"counts/{config['ppmi']['view']}.npz",
        "prototype_counts": f"counts/{config['prototypes']['view']}.npz",
        "vectors": f"vectors/{vectors}.npz",
        "prototypes": f"prototypes/{vectors}.npz",
        "contexts": f"contexts/{vectors}.npz",
        "encoder": "encoder/sentences.npz",
        "tensor": f"fitted/{NO_VECTORS}/{TENSOR_MODEL}.npz",
        "fitted": f"fitted/{vectors}/{model}.npz",
        "similarities": f"similarities/{vectors}/{model}.parquet",
        "scores": f"scores/{vectors}/{model}.parquet",
    }.get(artifact, f"counts/{artifact}.npz")


def model_inputs(config: Config, model: str, vectors: str) -> list[str]:
    inputs = ["lexicon", *["vectors"] * (vectors != NO_VECTORS), *config["models"][model].get("inputs", ())]
    return inputs + ["prototype_counts"] * ("prototypes" in inputs)


def word_score_files(config: Config) -> list[str]:
    in_use = dict.fromkeys(vectors for _, vectors in table_rows(config) if vectors != NO_VECTORS)
    return [f"scores/{vectors}.parquet" for vectors in in_use if config["language"] == "en"]


def targets(config: Config) -> dict[str, str]:
    """The files that no model reads, each with the step that makes it."""
    files = dict.fromkeys(("results.tsv", "results.md"), "report.table") | {"config.json": "report.settings"}
    files |= dict.fromkeys(("report.html", "results.tex", "results.svg"), "report.page")
    files |= {"counts/logical.npz": "counts.pairs", "counts/triples.parquet": "counts.merge"}
    files |= dict.fromkeys(word_score_files(config), "scores.simlex")
    if enabled(config, "sweeps"):
        files["sweeps.tsv"] = "report.sweeps"
    if config["papers"]:
        files |= {f"papers/{name}": "report.papers" for name in PAPER_FILES}
    if config["tuning"]:
        files |= dict.fromkeys(("tuning/search.tsv", "tuning/ablation.tsv", "tuning/chosen.yaml"), "scores.tuning")
    return files
