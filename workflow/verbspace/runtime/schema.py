"""The JSON schema of an overlay, for editors. Renew it with `./run python -m verbspace.runtime.schema`."""

from typing import Any

import yaml
from pydantic.json_schema import GenerateJsonSchema

from verbspace.locations import PROJECT
from verbspace.runtime.overlays import NAMED_SECTIONS
from verbspace.settings.root import Settings

SCHEMA_FILE = PROJECT / "workflow" / "schemas" / "config.schema.yaml"
TEXT = {"type": "string"}


class _ForOverlays(GenerateJsonSchema):
    """An overlay holds only what it changes."""

    def field_is_required(self, *_: Any, **__: Any) -> bool:
        return False

    def field_title_should_be_set(self, _: Any) -> bool:
        return False

    def tagged_union_schema(self, schema: Any) -> dict[str, Any]:
        # Without its `method`, an entry can fit several methods.
        return {"anyOf": super().tagged_union_schema(schema)["oneOf"]}


def _with_short_forms(section: dict[str, Any]) -> dict[str, Any]:
    ((name_pattern, entry),) = section["patternProperties"].items()
    by_name = {
        "type": "object",
        "patternProperties": {name_pattern: {"anyOf": [{"type": "boolean"}, entry]}},
        "additionalProperties": False,
    }
    return {"anyOf": [by_name, {"type": "array", "items": dict(TEXT)}]}


def schema_text() -> str:
    schema = Settings.model_json_schema(schema_generator=_ForOverlays)
    keys = schema["properties"]
    for section in NAMED_SECTIONS:
        keys[section] = _with_short_forms(keys[section])
    source = {"anyOf": [dict(TEXT), keys["corpus"]["items"]]}
    keys["corpus"] = {"anyOf": [source, {"type": "array", "minItems": 1, "items": source}]}
    schema["$defs"]["ModelEntry"]["properties"] |= {"scores": dict(TEXT), "encoding": dict(TEXT)}
    heading = "# Written by `./run python -m verbspace.runtime.schema`.\n"
    body = {"$schema": GenerateJsonSchema.schema_dialect, **schema}
    return heading + yaml.safe_dump(body, sort_keys=False, default_flow_style=None, width=120)


if __name__ == "__main__":
    SCHEMA_FILE.write_text(schema_text(), "utf-8")
