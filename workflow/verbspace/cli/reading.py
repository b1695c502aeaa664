"""The options that say how to read corpus files, and the settings that they come to."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from verbspace.io.errors import InputError
from verbspace.settings.formats import FORMAT_CHOICES, LAYOUT_CHOICES

if TYPE_CHECKING:
    from verbspace.corpus.findings import Findings
    from verbspace.settings.root import Settings

Format = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="NAME", help=f"{', '.join(FORMAT_CHOICES)}. Default: by the extension or first line."
    ),
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Default: Latin-1 for ukWaC, else UTF-8.")]
Layout = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"What a line break means: {', '.join(LAYOUT_CHOICES)}.")
]
TextColumn = Annotated[str | None, typer.Option(metavar="NAME", help="In tables and JSON. Default: text.")]
Language = Annotated[str | None, typer.Option(metavar="CODE", help="An ISO code. Default: en.")]
NoLanguageCheck = Annotated[
    bool, typer.Option("--no-language-check", help="Parse text even if it seems to be in another language.")
]
ParserModel = Annotated[str | None, typer.Option(metavar="NAME", help="A spaCy model, by name or folder.")]
ConfigFiles = Annotated[list[Path] | None, typer.Option(metavar="FILE...", help="Overlays, in order.")]

SOURCE_OPTIONS = ("format", "encoding", "layout", "text_column")
OPTIONS = (*SOURCE_OPTIONS, "language", "no_language_check", "parser_model", "configfile")


def settings_from(given: dict[str, Any], **more: object) -> Settings:
    """The options count last, after every overlay."""
    from verbspace.runtime.configure import resolve
    from verbspace.runtime.overlays import Overlay

    keys = {"corpus": list(given["corpus"] or ()), "language": given["language"], **more}
    if given["parser_model"]:
        keys["parser"] = {"model": given["parser_model"]}
    overlays = [Overlay.read(Path(file)) for file in given["configfile"] or ()]
    overlays.append(Overlay({key: value for key, value in keys.items() if value}))
    if not any("corpus" in overlay.content for overlay in overlays):
        raise InputError("Name a corpus, or give a --configfile that has one")
    settings = resolve(overlays, Path.cwd())
    reading = {option: given[option] for option in SOURCE_OPTIONS if given[option]}
    if given["no_language_check"]:
        reading["check_language"] = False
    if reading:
        overlays.append(Overlay({"corpus": [entry.model_dump() | reading for entry in settings.corpus]}))
        settings = resolve(overlays, Path.cwd())
    return settings


def print_notes(findings: Findings) -> None:
    for line in findings.notes():
        print(f"Note: {line}", file=sys.stderr)
