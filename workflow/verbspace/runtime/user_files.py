"""Where the files are that a run reads from outside its folder.

They are known by their content. As inputs of a rule they would be known by their age, which a touch changes
and a restored backup does not.
"""

from collections.abc import Mapping
from pathlib import Path

from verbspace.io.digests import value_digest
from verbspace.io.errors import InputError
from verbspace.io.imports import gensim_folder
from verbspace.models.loading import model_class
from verbspace.settings.entries import OUTSIDE_SCORES, ModelSpec
from verbspace.settings.root import MAIN_RUN, Settings
from verbspace.settings.stages import CorpusEntry
from verbspace.settings.vectors import Loaded, Skipgram


def benchmark_files(settings: Settings, name: str) -> list[Path]:
    """Of a published one, those that are in a data folder."""
    entry = settings.benchmarks[name]
    found = [entry.path] if entry.path else []
    for published in entry.published_files:
        copies = [folder / published.file for folder in settings.data_folders]
        found += [copy for copy in copies if copy.is_file()][:1]
    return found


def option_files(model: ModelSpec) -> dict[str, Path]:
    """The options that are paths."""
    options = model_class(model).Options(**model.options)
    return {key: value for key, value in options if isinstance(value, Path)}


def model_files(model: ModelSpec) -> list[Path]:
    """Each file that a model's options name, or that lies in a folder that they name."""
    places = option_files(model).values()
    return [path for place in places for path in sorted([place, *place.rglob("*")]) if path.is_file()]


def _download_name(url: str) -> str:
    return f"{value_digest(url)[:8]}-{Path(url.partition('?')[0]).name}"


def download_urls(settings: Settings) -> dict[str, str]:
    """Each address of the corpus, under the name of its file in the store."""
    return {_download_name(url): url for entry in settings.corpus for url in entry.urls()}


def local_corpus(settings: Settings, downloads: Path, demo: str) -> list[CorpusEntry]:
    """The corpus once it is fetched. `downloads` and `demo` are the folders that they go to."""
    entries = [entry for entry in settings.corpus if entry.path]
    for entry in settings.corpus:
        for url in entry.urls():
            path = downloads / _download_name(url)
            entries.append(entry.model_copy(update={"path": path, "url": None, "parts": None}))
    if any(entry.builtin for entry in settings.corpus):
        entries.append(CorpusEntry(path=Path(demo), layout="lines"))
    return entries


def require_user_files(points: Mapping[str, Settings]) -> None:
    main = points[MAIN_RUN]
    for name in main.benchmarks_in_use:
        path = main.benchmarks[name].path
        if path and not path.is_file():
            raise InputError(f"Config key `benchmarks.{name}.path`: {path} is not a file")
    scored = [(main, system) for system in main.systems] + [(points[row.point], row.system) for row in main.sweep_rows]
    for settings, (model, vectors) in scored:
        entry = settings.source_entry(vectors)
        if isinstance(entry, Loaded) and not (entry.path and entry.path.is_file()):
            raise InputError(f"Config key `vectors.{settings.source_name(vectors)}.path`: {entry.path} is not a file")
        if isinstance(entry, Skipgram):
            gensim_folder(f"Unless you set `vectors: {{{settings.source_name(vectors)}: false}}`, this run")
        for key, path in option_files(settings.models[model]).items():
            if settings.models[model].module == OUTSIDE_SCORES and not path.is_file():
                advice = "`verbspace pairs DIR` prints the pairs to score."
                raise InputError(f"Config key `models.{model}.scores`: {path} is not a file. {advice}")
            if not path.exists():
                raise InputError(f"Config key `models.{model}.options.{key}`: {path} does not exist")
