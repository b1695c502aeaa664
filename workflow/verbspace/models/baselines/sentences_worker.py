"""Encode sentences: `python sentences_worker.py REQUEST.json REPLY.npy`, in the environment of envs/encoder.yaml."""

import json
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    import numpy as np
    import torch
    from sentence_transformers import SentenceTransformer

    request = json.loads(Path(sys.argv[1]).read_text())
    torch.set_num_threads(1)
    model = SentenceTransformer(request["model"], local_files_only=bool(os.environ.get("VERBSPACE_OFFLINE")))
    np.save(sys.argv[2], model.encode(request["sentences"], batch_size=128, normalize_embeddings=True))
