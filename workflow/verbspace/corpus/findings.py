"""What reading a corpus finds besides its text: each document's metadata, and all that had to be left out."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from verbspace.io.errors import InputError

type Metadata = dict[str, str]

# Takes a file's number, a document's number in it, and that document's metadata.
type DocumentSink = Callable[[int, int, Metadata], None]

SKIPPED = {
    "overlong_tokens": "tokens of over 200 characters dropped",
    "cut_sentences": "runs of 2,000 characters with no full stop cut in two",
    "overlong_sentences": "sentences of over 2,000 words dropped",
    "broken_trees": "broken trees dropped",
    "gutenberg_lines": "lines of Project Gutenberg's headers and licences dropped",
    "overlong_metadata": "metadata values of over 2,000 characters dropped",
}
MAX_METADATA_CHARACTERS = 2000
MAX_BROKEN_SHARE = 0.01
MAX_FAULTS_NAMED = 100


def skipped_lines(skipped: Mapping[str, int]) -> list[str]:
    return [f"{count:,} {SKIPPED[kind]}" for kind, count in skipped.items() if count]


class Findings:
    """`faults` names the first broken trees by file and line. `file` is the number of the file being read."""

    def __init__(self, sink: DocumentSink | None = None) -> None:
        self.skipped: Counter[str] = Counter()
        self.faults: list[str] = []
        self.trees = 0
        self.file = 0
        self._sink = sink

    def describe(self, document: int, metadata: Metadata) -> None:
        kept = {name: value for name, value in metadata.items() if 0 < len(value) <= MAX_METADATA_CHARACTERS}
        self.skipped["overlong_metadata"] += sum(len(value) > MAX_METADATA_CHARACTERS for value in metadata.values())
        if kept and self._sink:
            self._sink(self.file, document, kept)

    def add_faults(self, faults: Iterable[str]) -> None:
        self.faults = [*self.faults, *faults][:MAX_FAULTS_NAMED]

    def as_record(self) -> dict[str, Any]:
        return {"skipped": +self.skipped, "faults": self.faults, "trees": self.trees}

    def add_record(self, record: Mapping[str, Any]) -> None:
        self.skipped.update(record["skipped"])
        self.add_faults(record["faults"])
        self.trees += record["trees"]

    def require_few_broken_trees(self) -> None:
        broken = self.skipped["broken_trees"]
        if broken > MAX_BROKEN_SHARE * self.trees:
            raise InputError(
                f"{self.faults[0]}. {broken:,} of {self.trees:,} trees are broken, "
                f"and at most {MAX_BROKEN_SHARE:.0%} are dropped without an error."
            )

    def notes(self) -> list[str]:
        return [*self.faults, *skipped_lines(self.skipped)]
