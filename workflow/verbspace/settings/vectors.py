"""The settings of each method that makes word vectors."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from verbspace.settings.base import Count, CountOrAuto, Location, Name, Section, Seed, Share, Text

Contexts = Annotated[int, Field(ge=2, le=100_000)]
Dimensions = Annotated[int, Field(ge=1, le=2000)]
MaxWords = Annotated[int, Field(ge=2, le=5_000_000)]
SampleRate = Annotated[float, Field(ge=0, le=1)]


class Trained(Section):
    """`trainer` is the import path of the method's function."""

    trainer: ClassVar[str]

    enabled: bool = True
    stream: Literal["content", "all"]
    min_count: CountOrAuto
    max_words: MaxWords
    window: Annotated[int, Field(ge=1, le=100)]


class PpmiSvd(Trained):
    trainer = "verbspace.vectors.ppmi_svd:train"

    method: Literal["ppmi-svd"]
    dimensions: Dimensions
    contexts: Contexts
    smoothing: Share
    seed: Seed


class Skipgram(Trained):
    trainer = "verbspace.vectors.skipgram:train"

    method: Literal["skipgram"]
    dimensions: Dimensions
    negatives: Count
    sample: SampleRate
    epochs: CountOrAuto
    workers: Count
    seed: Seed


class Sds(Trained):
    trainer = "verbspace.vectors.sds:train"

    method: Literal["sds"]
    contexts: Contexts


class Ppmi(Trained):
    trainer = "verbspace.vectors.ppmi:train"

    method: Literal["ppmi"]
    contexts: Contexts


class Nlm(Trained):
    trainer = "verbspace.vectors.nlm:train"

    method: Literal["nlm"]
    dimensions: Dimensions
    hidden: Count
    rate: Annotated[float, Field(gt=0)]
    corrupt: Literal["last", "middle"]
    # Runs of format version 1 have no such key.
    corruptions: Annotated[int, Field(ge=1, le=100)] = 1
    sample: SampleRate
    round_examples: Count
    max_rounds: Count
    patience: Count
    seed: Seed


class Nmf(Trained):
    trainer = "verbspace.vectors.nmf:train"

    method: Literal["nmf"]
    dimensions: Dimensions
    contexts: Contexts
    epochs: Count
    seed: Seed


class Loaded(Section):
    enabled: bool = True
    method: Literal["load"]
    path: Location | None
    format: Literal["auto", "text", "binary"]
    encoding: Text
    max_words: MaxWords


class GoogleNews(Section):
    enabled: bool = True
    method: Literal["googlenews"]
    max_words: MaxWords


class Centred(Section):
    """The set that `of` names, less its mean."""

    enabled: bool = True
    method: Literal["centred"]
    of: Name


AnyTrained = PpmiSvd | Skipgram | Sds | Ppmi | Nlm | Nmf
TrainedEntry = Annotated[AnyTrained, Field(discriminator="method")]
VectorsEntry = Annotated[AnyTrained | Loaded | GoogleNews | Centred, Field(discriminator="method")]
