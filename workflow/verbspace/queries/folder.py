"""A finished run's folder: its settings, its files and its models."""

import gc
import shlex
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from verbspace.data.lexicon import Lexicon
from verbspace.data.matrices import VerbNounTables
from verbspace.data.record import RunRecord
from verbspace.data.relations import Relations
from verbspace.data.space import WordVectors
from verbspace.data.words import MAX_SEARCHES
from verbspace.io.digests import syntax_digest, syntax_tree
from verbspace.io.errors import InputError, unknown
from verbspace.io.files import read_record
from verbspace.io.imports import forget_if_edited
from verbspace.models.base import Model
from verbspace.models.loading import open_system
from verbspace.settings.entries import NO_VECTORS, ModelEntry
from verbspace.settings.root import DEFAULT_MODEL, OWN_MODELS, System, preferred
from verbspace.triples.reading import PhraseReader

if TYPE_CHECKING:
    from verbspace.index.concordance import Concordance
    from verbspace.index.documents import Documents
    from verbspace.sketches.sketch import Sketcher

RELATIONS = "counts/relations.npz"
INDEX = "index/clauses.npz"
SENSES = "index/senses.npz"
EXPLORER = "explorer"


def has_artifact(folder: Path, path: str) -> bool:
    return any(artifact["path"] == path for artifact in read_record(folder / "manifest.json")["artifacts"])


def is_current(folder: Path) -> bool:
    """A run of format version 1 is not, until an upgrade has ended."""
    return has_artifact(folder, INDEX)


def is_outdated(entry: ModelEntry) -> bool:
    """Whether it is one of this project's own models as format version 1 had them, with a tensor."""
    return entry.module.startswith(f"{OWN_MODELS}own.") and "tensor" in entry.options


def _has_syntax(file: Path, digest: str) -> bool:
    try:
        return syntax_digest(syntax_tree(file)) == digest
    except SyntaxError:
        return False


class RunFolder:
    """One that is `for_many_queries` unpacks its words for the first, so that no later one has to wait."""

    def __init__(self, folder: Path, for_many_queries: bool = False) -> None:
        self.folder = folder
        self._for_many_queries = for_many_queries
        self.record = RunRecord.read(folder / "config.json")
        self.settings = self.record.settings
        self.systems = self.settings.systems
        self._models: dict[System, Model] = {}
        self._vectors: dict[str, WordVectors] = {}

    def file(self, path: str | Path) -> Path:
        """By its path in the folder."""
        if not (self.folder / path).exists():
            raise InputError(f"{self.folder / path} is missing. Run the workflow again to make it.")
        return self.folder / path

    @property
    def score_files(self) -> list[Path]:
        return [self.file(f"scores/{system.vectors}/{system.model}.parquet") for system in self.systems]

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.read(self.file("counts/lexicon.npz"), 0 if self._for_many_queries else MAX_SEARCHES)

    @cached_property
    def pair_counts(self) -> VerbNounTables:
        return VerbNounTables.read(self.file("counts/logical.npz"))

    @cached_property
    def reader(self) -> PhraseReader:
        return PhraseReader(self.lexicon, lambda: self.pair_counts, self.settings.parser)

    def needs_upgrade(self, lacking: str) -> InputError:
        command = shlex.join(["verbspace", "upgrade", str(self.folder)])
        return InputError(f"{self.folder} was stored by an earlier release, without {lacking}. Run: {command}")

    @cached_property
    def relations(self) -> Relations:
        return Relations(self._added_file(RELATIONS, "the opposites of its verbs"))

    @cached_property
    def _is_current(self) -> bool:
        return is_current(self.folder)

    def _added_file(self, path: str, lacking: str) -> Path:
        if not self._is_current:
            raise self.needs_upgrade(lacking)
        return self.file(path)

    @cached_property
    def index(self) -> Concordance:
        from verbspace.index.concordance import Concordance

        return Concordance(self._added_file(INDEX, "an index of its clauses"))

    @cached_property
    def documents(self) -> Documents:
        from verbspace.index.documents import Documents

        return Documents(self.index, self.file("corpus/files.parquet"), self.file("corpus/documents.parquet"))

    @property
    def usage_file(self) -> Path:
        if not self.settings.usage_vectors:
            raise InputError(f"Senses and sketches come from the model `{DEFAULT_MODEL}`, which this run does not have")
        return self._added_file(f"usage/{self.settings.usage_vectors}.npz", "senses")

    @cached_property
    def sketcher(self) -> Sketcher:
        from verbspace.models.own.usage import Usage
        from verbspace.senses.stored import Senses
        from verbspace.sketches.sketch import Sketcher

        usage = Usage.read(self.usage_file)
        return Sketcher(self.index, Senses(self.index, self.file(SENSES)), usage, self.lexicon.spelling)

    def word_vectors(self, system: System) -> WordVectors:
        if system.vectors == NO_VECTORS:
            raise InputError(f"{system.model} uses no word vectors")
        if system.vectors not in self._vectors:
            self._vectors[system.vectors] = WordVectors.read(self.file(f"vectors/{system.vectors}.npz"))
        return self._vectors[system.vectors]

    def matching(self, model: str | None, vectors: str | None) -> list[System]:
        """None matches any."""
        systems = self.systems
        for field, name in (("model", model), ("vectors", vectors)):
            if name is not None:
                known = {getattr(system, field) for system in systems}
                if name not in known:
                    raise unknown(f"{field} for this run:", name, known)
                systems = [system for system in systems if getattr(system, field) == name]
        if not systems:
            raise InputError(f"{self.folder} has no models")
        return systems

    def system(self, model: str | None = None, vectors: str | None = None) -> System:
        return preferred(self.matching(model, vectors))

    def _require_same_code(self, model: str) -> None:
        """Edited code, on what the old code fitted, would give answers that neither of them gives."""
        digests = self.record.model_code.get(model, {})
        for file, digest in digests.items():
            if Path(file).exists() and not _has_syntax(Path(file), digest):
                raise InputError(f"{file} has changed since {model} was scored. Run the workflow again.")
        forget_if_edited(self.settings.models[model].module, digests)

    def model(self, system: System) -> Model:
        if system not in self._models:
            if is_outdated(self.settings.models[system.model]):
                raise self.needs_upgrade(f"the tables that {system.model} needs")
            self._require_same_code(system.model)
            model = open_system(self.settings, system, self.file)
            model.lexicon = self.lexicon
            model.may_download = not self.settings.offline
            self._models[system] = model
        return self._models[system]

    def forget(self, system: System) -> None:
        """Free a model's arrays."""
        self._models.pop(system, None)
        gc.collect()  # Its caches refer back to it.
