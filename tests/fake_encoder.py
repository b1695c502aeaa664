"""Answers as sentences_worker.py does, with vectors that are drawn from each text's letters."""

import io
import json
import sys
import zlib

import numpy as np

COMMAND = [sys.executable, __file__]


def vector(text):
    drawn = np.random.default_rng(zlib.crc32(text.encode())).normal(size=4)
    return drawn / np.linalg.norm(drawn)


def verb_vector(text, start, end):
    return 3 + vector(text[start:end]) + vector(text) / 2


if __name__ == "__main__":
    name, revision, download = sys.argv[1:]
    if name == "absent":
        sys.exit(f"revision {revision}, download {download}")
    for line in sys.stdin:
        sentences = json.loads(line)
        reply = io.BytesIO()
        vectors = [vector(text) for text, _, _ in sentences]
        np.savez(
            reply, vectors=vectors, verbs=[verb_vector(*each) for each in sentences], revision=revision or "newest"
        )
        sys.stdout.buffer.write(b"%d\n%s" % (reply.tell(), reply.getvalue()))
        sys.stdout.flush()
