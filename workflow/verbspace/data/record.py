"""config.json: the resolved settings of a run, which later steps and queries go by."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from verbspace.io.files import read_record, write_record
from verbspace.settings.root import Settings


class RunRecord(NamedTuple):
    """`parser` names the store's folder of parses. `model_code` has the digests of each outside model's files."""

    settings: Settings
    parser: str
    model_code: Mapping[str, Mapping[str, str]]

    @classmethod
    def read(cls, path: Path) -> RunRecord:
        record = read_record(path)
        return cls(Settings.model_validate(record["config"]), record["parser"], record.get("model_code", {}))


def write_config(settings: Settings, parser: str, model_code: dict[str, dict[str, str]], out: Path) -> None:
    write_record(out, {"parser": parser, "model_code": model_code, "config": settings.model_dump()})
