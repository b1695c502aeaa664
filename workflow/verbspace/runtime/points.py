"""The settings at each point of the sweeps: those of the main run, with one changed."""

from pathlib import Path

from verbspace.io.errors import InputError, unknown
from verbspace.runtime.configure import checked_model, entry_class, validated
from verbspace.settings.entries import NO_VECTORS, SweepValue
from verbspace.settings.root import MAIN_RUN, Settings, SweepRow

OPTION = "options."


def _with_setting(settings: Settings, setting: str, value: SweepValue, base: Path) -> Settings:
    raw = settings.model_dump()
    *sections, key = setting.split(".")
    holder = raw
    for depth, name in enumerate([*sections, key]):
        if not isinstance(holder, dict) or name not in holder:
            siblings = holder if isinstance(holder, dict) else {}
            known = [".".join([*sections[:depth], sibling]) for sibling in siblings]
            raise unknown("sweep setting", setting, known)
        if depth < len(sections):
            holder = holder[name]
    holder[key] = value
    return validated(raw, base)


def _with_option(settings: Settings, row: SweepRow, base: Path) -> Settings:
    name = row.system.model
    entry = settings.models[name]
    option = row.setting.removeprefix(OPTION)
    known = entry_class(name, entry).Options.model_fields
    if option not in known:
        raise InputError(f"Sweep `{row.sweep}`: {unknown(f'option of {name}:', option, known)}")
    changed = checked_model(name, entry.model_copy(update={"options": entry.options | {option: row.value}}), base)
    return settings.model_copy(update={"models": settings.models | {name: changed}})


def settings_by_point(settings: Settings, base: Path) -> dict[str, Settings]:
    points = {MAIN_RUN: settings}
    for row in settings.sweep_rows:
        name = row.system.model
        if row.system.vectors == NO_VECTORS and entry_class(name, settings.models[name]).uses_word_vectors():
            raise InputError(f"Sweep `{row.sweep}`: {name} reads word vectors, so they cannot be {NO_VECTORS}")
        if row.setting.startswith(OPTION):
            # Each of the sweep's models adds its own change to the point.
            points[row.point] = _with_option(points.get(row.point, settings), row, base)
        elif row.point not in points:
            points[row.point] = _with_setting(settings, row.setting, row.value, base)
    return points
