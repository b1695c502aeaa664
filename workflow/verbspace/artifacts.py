"""Where a run keeps each thing that models read. The rules and the API share these names."""

from collections.abc import Mapping
from typing import Any

# What every model reads, before its own `inputs`.
COMMON_INPUTS = ("lexicon", "vectors")


def artifact_path(artifact: str, config: Mapping[str, Any], vectors: str = "", model: str = "") -> str:
    return {
        "words": "counts/words.parquet",
        "lexicon": "counts/lexicon.npz",
        "ppmi": "counts/ppmi.npz",
        "logical": "counts/logical.npz",
        "triples": "counts/triples.parquet",
        "adjuncts": "counts/adjuncts.parquet",
        "ppmi_counts": f"counts/{config['ppmi']['view']}.npz",
        "prototype_counts": f"counts/{config['prototypes']['view']}.npz",
        "vectors": f"vectors/{vectors}.npz",
        "prototypes": f"prototypes/{vectors}.npz",
        "contexts": f"contexts/{vectors}.npz",
        "fitted": f"fitted/{vectors}/{model}.npz",
        "similarities": f"similarities/{vectors}/{model}.parquet",
        "scores": f"scores/{vectors}/{model}.parquet",
    }[artifact]


def model_inputs(config: Mapping[str, Any], model: str) -> list[str]:
    inputs = [*COMMON_INPUTS, *config["models"][model].get("inputs", ())]
    return inputs + ["prototype_counts"] * ("prototypes" in inputs)
