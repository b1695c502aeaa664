"""The sentence encoder, in a process of its own that has torch. It takes seconds to start, so it is kept."""

import io
import json
import os
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from verbspace.io.downloads import is_offline
from verbspace.io.errors import InputError
from verbspace.locations import environment_marker, environment_python
from verbspace.models.baselines.english import Sentence

WORKER = Path(__file__).with_name("sentences_worker.py")


def worker_command() -> list[str]:
    if not environment_marker("encoder").exists():
        raise InputError("The encoder's environment is not built. Run the workflow with config/encoder.yaml.")
    return [str(environment_python("encoder")), "-I", str(WORKER)]


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    # A forked copy of the owner has no say over it.
    if os.getpid() == owner:
        with suppress(BrokenPipeError), process:
            process.kill()


class EncoderProcess:
    """`encoder` is a name or a folder, with or without `@revision`. It ends with this object, or with the program."""

    def __init__(self, encoder: str, may_download: bool) -> None:
        self.name, _, revision = (encoder, "", "") if Path(encoder).is_dir() else encoder.partition("@")
        command = [*worker_command(), self.name, revision, "yes" if may_download else "no"]
        self._messages = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._messages)
        self.stop = weakref.finalize(self, _stop, self._process, os.getpid())
        weakref.finalize(self, self._messages.close)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def _reply_to(self, request: bytes) -> bytes:
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(request)
            self._process.stdin.flush()
        size = int(self._process.stdout.readline() or 0)
        reply = self._process.stdout.read(size)
        if not reply or len(reply) < size:
            self._messages.seek(0)
            *_, cause = ["it stopped", *self._messages.read().decode(errors="replace").strip().splitlines()]
            raise InputError(f"The encoder {self.name} failed: {cause}")
        return reply

    def encode(self, sentences: Sequence[Sentence]) -> dict[str, np.ndarray]:
        try:
            reply = self._reply_to(json.dumps(sentences).encode() + b"\n")
        except BaseException:
            # After an interrupt, its next reply would be to this request.
            self.stop()
            raise
        return dict(np.load(io.BytesIO(reply)))


def download_encoder(encoder: str, done: Path) -> None:
    """A step of its own, since the node that encodes may have no network."""
    EncoderProcess(encoder, may_download=not is_offline()).encode([Sentence("It works.", 3, 8)])
    done.touch()
