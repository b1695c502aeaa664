"""What every section of the settings is made of."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)


class UnknownName(ValueError):
    """A name that is not among the known ones. `what` may hold {place}, for the key that it was found under."""

    def __init__(self, what: str, name: object, known: Iterable[str]) -> None:
        super().__init__(f"unknown name {name!r}")
        self.what = what
        self.name = name
        self.known = list(known)


class Section(BaseModel):
    """Read-only, and with no keys but its own."""

    # A job uses one or two sections, so each is compiled only when it is first needed.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, protected_namespaces=())

    @model_validator(mode="before")
    @classmethod
    def _refuse_slips(cls, given: Any) -> Any:
        if isinstance(given, dict):
            for key, value in given.items():
                if key not in cls.model_fields:
                    raise UnknownName("key in `{place}`:", key, cls.model_fields)
                # pydantic would read YAML's `yes` as the number 1.
                if isinstance(value, bool) and cls.model_fields[key].annotation in (int, float):
                    raise ValueError(f"`{key}` must be a number, not true or false")
        return given


def absolute(path: str | Path, base: Path) -> Path:
    return (base / Path(path).expanduser()).resolve()


def _location(given: Any, info: ValidationInfo) -> Path:
    if not given or not isinstance(given, str | Path):
        raise ValueError(f"{given!r} is not a path")
    return absolute(given, info.context["base"]) if info.context else Path(given)


# A relative path starts from the `base` of the validation's context.
Location = Annotated[Path, PlainValidator(_location), WithJsonSchema({"type": "string", "minLength": 1})]

Count = Annotated[int, Field(ge=1)]
CountOrAuto = Count | Literal["auto"]
Seed = Annotated[int, Field(ge=0)]
Share = Annotated[float, Field(gt=0, le=1)]
Text = Annotated[str, Field(min_length=1)]
Url = Annotated[str, Field(pattern="^https?://")]
# YAML reads the code for Norwegian, `no`, as false.
Language = Annotated[
    str, Field(pattern="^[a-z]{2,3}(-[a-z]+)?$"), BeforeValidator(lambda given: "no" if given is False else given)
]

# These become file names and wildcards.
Name = Annotated[str, Field(pattern="^[A-Za-z0-9][A-Za-z0-9_-]*$")]
