"""The settings of the stages from corpus to prototypes."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from verbspace.settings.base import Count, CountOrAuto, Location, Section, Share, Text, Url
from verbspace.settings.formats import FORMAT_CHOICES, LAYOUT_CHOICES

# mypy cannot follow a Literal that is made from a table.
if TYPE_CHECKING:
    FormatName = str
    LayoutName = str
else:
    FormatName = Literal[FORMAT_CHOICES]
    LayoutName = Literal[LAYOUT_CHOICES]

ViewName = Literal["surface", "direct", "logical"]

BUILT_IN_PARSERS = {
    "spacy": "verbspace.parse.spacy_parser:SpacyParser",
    "stanza": "verbspace.parse.stanza_parser:StanzaParser",
}


def spacy_language(language: str) -> str:
    """spaCy knows Norwegian as Bokmål, and has one Chinese where Stanza has `zh-hans` and `zh-hant`."""
    return "nb" if language == "no" else language.partition("-")[0]


class CorpusEntry(Section):
    """A file, folder or glob; an address; or the demo corpus."""

    path: Location | None = None
    url: Url | None = None
    parts: Count | None = None
    builtin: Literal["demo"] | None = None
    format: FormatName = "auto"
    encoding: Text = "auto"
    layout: LayoutName = "auto"
    text_column: Text = "text"
    check_language: bool = True

    @model_validator(mode="before")
    @classmethod
    def _from_bare_path(cls, given: Any) -> Any:
        return {"path": given} if isinstance(given, str) else given

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if len([origin for origin in (self.path, self.url, self.builtin) if origin]) != 1:
            raise ValueError("needs one of: path; url; builtin")
        return self

    def urls(self) -> list[str]:
        if self.url is None:
            return []
        if self.parts is None:
            return [self.url]
        return [self.url.format(part=part) for part in range(self.parts)]


class ParserSettings(Section):
    """`backend` is `auto`, `spacy`, `stanza`, or the import path of a Parser."""

    backend: Text
    model: Text
    fast: bool
    gpu: bool
    folder: Location | None

    @property
    def import_path(self) -> str:
        return BUILT_IN_PARSERS.get(self.backend, self.backend)


class WordSettings(Section):
    split_classes: bool
    spelling: dict[str, Text]
    # Runs of format version 1 have no such key.
    names: Literal["head", "class"] = "head"


class PpmiSettings(Section):
    view: ViewName
    min_count: CountOrAuto
    verb_probability: Literal["pairs", "tokens"]
    margins: Literal["after_cut", "before_cut"]
    # Runs of format version 1 have no such key.
    names: bool = True


class PrototypeSettings(Section):
    view: ViewName
    m: Annotated[int, Field(ge=1, le=200)]
    candidates: Annotated[int, Field(ge=1, le=5000)]
    nearest_to: Literal["centroid", "verb"]
    energy: Share
    energy_of: Literal["values", "squares"]
    projector: Literal["weighted", "orthogonal"]
    unit_vectors: bool


class ContextSettings(Section):
    verbs: Annotated[int, Field(ge=1, le=30_000)]
    phrases_per_verb: Count
    # Runs of format version 1 have no such key.
    triples_per_verb: Count = 1
