"""The named entries under `models`, `benchmarks` and `sweeps`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from verbspace.settings.base import Language, Location, Name, Section, Text, Url

# In the table's `vectors` column, for a model that uses no word vectors.
NO_VECTORS = "none"

OUTSIDE_SCORES = "verbspace.scores.outside:OutsideScores"

# What `module` was in format version 1, which stored runs and their users' overlays still say.
SHORT_MODULE_NAMES = {
    "cocomposition": "verbspace.models.tsubaki.cocomposition:Cocomposition",
    "elementwise": "verbspace.models.baselines.elementwise:Elementwise",
    "encoder": "verbspace.models.baselines.encoder:Encoder",
    "erk_pado": "verbspace.models.tsubaki.erk_pado:ErkPado",
    "factorized": "verbspace.models.edelstein.factorized:Factorized",
    "hybrid": "verbspace.models.own.hybrid:Hybrid",
    "implicit_tensor": "verbspace.models.tensors.implicit:ImplicitTensor",
    "kronecker": "verbspace.models.tensors.kronecker:Kronecker",
    "low_rank": "verbspace.models.tensors.low_rank:LowRank",
    "regression": "verbspace.models.baselines.regression:Regression",
    "relational": "verbspace.models.tensors.relational:Relational",
    "retrained": "verbspace.models.tsubaki.retrained:Retrained",
    "selection": "verbspace.models.own.flagship:Verbspace",
}


class ModelSpec(Section):
    """All that decides how a model scores. Its class checks the `options`."""

    module: Text
    options: dict[str, Any] = Field(default_factory=dict)
    landmark: Literal["composed", "bare"] = "composed"


class ModelEntry(ModelSpec):
    """`module` is an import path. With no `vectors`, the model runs on every enabled set."""

    enabled: bool = True
    vectors: list[Name] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        # Format version 1 listed `inputs` here. A model's class declares them.
        entry = {key: value for key, value in given.items() if key != "inputs"}
        if "scores" in entry:
            if entry.get("module", OUTSIDE_SCORES) != OUTSIDE_SCORES:
                raise ValueError("has both `scores` and a `module`; give the scores a name of their own")
            entry["module"] = OUTSIDE_SCORES
            entry["options"] = {**entry.get("options", {}), "file": entry.pop("scores")}
            if "encoding" in entry:
                entry["options"]["encoding"] = entry.pop("encoding")
        return entry

    @field_validator("module")
    @classmethod
    def _in_full(cls, module: str) -> str:
        return SHORT_MODULE_NAMES.get(module, module)

    @property
    def spec(self) -> ModelSpec:
        return ModelSpec(module=self.module, options=self.options, landmark=self.landmark)


# What a column of a file of ratings can hold.
ColumnRole = Literal[
    "subject1", "verb1", "object1", "subject_modifier1", "object_modifier1", "preposition1", "oblique1", "negation1",
    "subject2", "verb2", "object2", "subject_modifier2", "object_modifier2", "preposition2", "oblique2", "negation2",
    "phrase1", "phrase2",
    "landmark", "rating", "rater",
]  # fmt: skip


FileName = Annotated[str, Field(pattern="^[^/]+$")]
Checksum = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class PublishedFile(Section):
    file: FileName
    sha256: Checksum
    url: Url | None = None


class BenchmarkEntry(Section):
    """The user's own, by `path`, or a published one, by `file` and `sha256`.

    A published one that is no table of rated pairs names its `format`, and may have `more_files`.
    """

    enabled: bool = True
    path: Location | None = None
    file: FileName | None = None
    sha256: Checksum | None = None
    url: Url | None = None
    more_files: list[PublishedFile] = Field(default_factory=list)
    format: Literal["coinco", "stsb", "sp10k-objects", "sp10k-subjects", "dtfit", "simverb"] | None = None
    builtin: Literal["semcor", "semcor-wide"] | None = None
    split: Literal["tuning", "heldout"] | None = None
    language: Language | None = None
    encoding: Text = "utf-8"
    store_vectors: bool = True
    columns: dict[ColumnRole, Text] | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        is_own = self.path is not None
        is_published = self.file is not None and self.sha256 is not None
        if is_own == is_published:
            raise ValueError("needs one of: path; file and sha256")
        if is_own and (self.format or self.more_files):
            raise ValueError("has a `path`, and `format` and `more_files` are only for published files")
        if self.columns is not None and "rating" not in self.columns:
            raise ValueError("its `columns` need a `rating`")
        return self

    @property
    def published_files(self) -> list[PublishedFile]:
        if self.file is None or self.sha256 is None:
            return []
        return [PublishedFile(file=self.file, sha256=self.sha256, url=self.url), *self.more_files]


SweepValue = bool | int | float | str


class SweepEntry(Section):
    enabled: bool = True
    setting: Annotated[str, Field(pattern=r"^(corpus_fraction$|(words|ppmi|prototypes|contexts|vectors|options)\.)")]
    values: Annotated[list[SweepValue], Field(min_length=1)]
    models: list[Name]
    vectors: list[Name]

    @field_validator("values")
    @classmethod
    def _are_distinct(cls, values: list[SweepValue]) -> list[SweepValue]:
        if len(set(values)) < len(values):
            raise ValueError("a value is repeated")
        return values
