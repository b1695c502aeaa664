"""A sentence encoder that answers until its input ends: `python sentences_worker.py NAME REVISION DOWNLOAD`.

It runs in the environment of envs/encoder.yaml. A request is a line of JSON, with a list of [text, start, end].
Its reply is an npz file after a line with its size. That has each text's vector, the middle layer's mean over the
tokens from `start` to `end`, and the encoder's revision.
"""

import io
import json
import os
import sys
from pathlib import Path
from typing import Any

BATCH = 64


def load(name: str, revision: str, may_download: bool) -> Any:
    from sentence_transformers import SentenceTransformer

    settings = {"revision": revision or None, "device": "cpu", "config_kwargs": {"output_hidden_states": True}}
    try:
        return SentenceTransformer(name, local_files_only=True, **settings)
    except OSError:
        if not may_download:
            sys.exit("it is not downloaded, because `offline` is set")
    return SentenceTransformer(name, **settings)


def commit_of(model: Any, revision: str) -> str:
    """The hub's cache names each snapshot's folder after it. An encoder in a folder of its own has none."""
    from huggingface_hub import try_to_load_from_cache

    name = model[0].auto_model.config.name_or_path
    cached = None if Path(name).is_dir() else try_to_load_from_cache(name, "config.json", revision=revision or None)
    return Path(cached).parent.name if isinstance(cached, str) else revision


def encode(model: Any, sentences: list[tuple[str, int, int]]) -> dict[str, Any]:
    import torch

    texts, starts, ends = zip(*sentences, strict=True)
    tokens = model.tokenizer(
        list(texts), padding=True, truncation=True, return_offsets_mapping=True, return_tensors="pt"
    )
    token_starts, token_ends = tokens.pop("offset_mapping").unbind(-1)
    in_span = (token_starts < torch.tensor(ends)[:, None]) & (token_ends > torch.tensor(starts)[:, None])
    with torch.inference_mode():
        features = model(dict(tokens))
    layers = features["all_layer_embeddings"]
    span_sums = (layers[len(layers) // 2] * in_span[..., None]).sum(dim=1)
    return {
        "vectors": torch.nn.functional.normalize(features["sentence_embedding"]).numpy(),
        "verbs": (span_sums / in_span.sum(dim=1, keepdim=True).clamp(min=1)).numpy(),
    }


def answer(model: Any, commit: str, sentences: list[tuple[str, int, int]]) -> bytes:
    import numpy as np

    # Sentences of one length go together, so that little work is spent on padding.
    lengths = [len(ids) for ids in model.tokenizer([text for text, _, _ in sentences])["input_ids"]]
    order = np.argsort(lengths, kind="stable")
    runs = np.array_split(order, -(-len(order) // BATCH))
    batches = [encode(model, [sentences[place] for place in run]) for run in runs]
    arrays: Any = {name: np.concatenate([batch[name] for batch in batches])[np.argsort(order)] for name in batches[0]}
    reply = io.BytesIO()
    np.savez(reply, revision=commit, **arrays)
    return reply.getvalue()


def serve(name: str, revision: str, download: str) -> None:
    # What the libraries print must not land among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if download != "yes":
        os.environ["HF_HUB_OFFLINE"] = "1"
    import torch

    torch.set_num_threads(1)
    model = load(name, revision, download == "yes").eval()
    commit = commit_of(model, revision)
    for request in sys.stdin:
        reply = answer(model, commit, json.loads(request))
        replies.write(b"%d\n%s" % (len(reply), reply))
        replies.flush()


if __name__ == "__main__":
    serve(*sys.argv[1:])
