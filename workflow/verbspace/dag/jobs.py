"""For each rule, the files that it reads and its recipe: the settings and code that decide its output."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

from verbspace.artifacts import (
    NO_VECTORS,
    PLAN,
    Config,
    applicable_benchmarks,
    model_inputs,
    table_rows,
    targets,
    word_score_files,
)
from verbspace.config import parser_settings
from verbspace.corpus.nltk_data import corpora_folder, index_url
from verbspace.corpus.shards import parse_file, planned_shards
from verbspace.corpus.sources import RUN_MARK, find_sources
from verbspace.dag.code import Code
from verbspace.dag.session import Session, claim
from verbspace.dag.sweeps import Variants
from verbspace.digests import FileMemo, value_digest
from verbspace.downloads import answers
from verbspace.errors import InputError
from verbspace.locations import environment_file, environment_marker
from verbspace.parse.models import spacy_model_files
from verbspace.storage import read_notes

FILE_MEMO = Path(RUN_MARK) / "files.json"


class Jobs:
    """Paths are relative to the output folder, which is the workflow's working directory."""

    def __init__(self, config: Config, has_conda: bool = False) -> None:
        self.config, self.has_conda = config, has_conda
        self.variants = Variants(config)
        self.rows, self.benchmarks = table_rows(config), applicable_benchmarks(config)
        self.folder, self.store = Path(config["output"]), Path(config["store"] or "store")
        local = [source.path for source in find_sources([entry for entry in config["corpus"] if "path" in entry])]
        claim(self.folder)
        if config["store"]:
            (self.store / RUN_MARK).mkdir(parents=True, exist_ok=True)
        self.code = Code(self.folder / RUN_MARK / "code.json")
        self._memo = FileMemo(self.folder / FILE_MEMO)
        self.corpus_digest = value_digest(sorted((str(path), self._memo(path)) for path in local))
        self.own_files = self._own_files()
        self.session = Session(self.folder, PLAN, self.store, self.parser_fingerprint)
        self._memo.save()

    def _own_files(self) -> dict[str, str]:
        """The digest of each file of vectors or ratings that the run reads."""
        used = {vectors for _, vectors in self.rows} | {point.vectors for point in self.variants.points}
        used -= {NO_VECTORS}
        paths: dict[str, str] = {}
        for config in self.variants.configs.values():
            loaded = [name for name in used if config["vectors"][name]["method"] == "load"]
            paths |= {config["vectors"][name]["path"]: f"vectors.{name}.path" for name in loaded}
        paths |= {path: f"benchmarks.{name}.path" for name in self.benchmarks if (path := self.benchmark_file(name))}
        for path, key in paths.items():
            if not path or not Path(path).is_file():
                raise InputError(f"Config key `{key}`: {path} is not a file")
        return {path: self._memo(Path(path)) for path in paths}

    def drop_outdated(self) -> None:
        """Two things go stale with no input changed: a plan whose store was cleared, and a failed download."""
        plan = self.folder / PLAN
        shards = planned_shards(plan) if plan.exists() else []
        if not all((self.folder / self.store / "shards" / f"{shard}.parquet").exists() for shard in shards):
            plan.unlink()
        missing = {}
        for name in self.benchmarks:
            table, entry = self.folder / f"benchmarks/{name}.parquet", self.config["benchmarks"][name]
            if table.exists() and read_notes(table).get("missing"):
                missing[table] = entry
        with ThreadPoolExecutor(8) as pool:
            for table, is_back in zip(missing, pool.map(self._can_be_had, missing.values()), strict=True):
                if is_back:
                    table.unlink()

    def _can_be_had(self, entry: Config) -> bool:
        if "builtin" in entry and corpora_folder().exists():
            return True
        url = None if self.config["offline"] else index_url() if "builtin" in entry else entry.get("url")
        return url is not None and answers(url)

    def before_manifest(self) -> list[str]:
        return [*targets(self.config), *(f"composed/{vectors}/{model}.parquet" for model, vectors in self.rows)]

    def recipe(self, *modules: str, also: Any = None, **settings: Any) -> str:
        """One sorted string, since Snakemake compares params without their names."""
        return json.dumps({"code": self.code.fingerprint(*modules), "also": also, "settings": settings}, sort_keys=True)

    def python(self, environment: str) -> str:
        """Under `--sdm conda`, Snakemake has put the rule's own Python first on the path."""
        is_ours = environment and not self.has_conda
        return str(environment_marker(environment).parent / "bin/python") if is_ours else "python3"

    def environment_inputs(self, name: str) -> list[str]:
        return [str(environment_marker(name))] if name and not self.has_conda else []

    # Corpus and parser

    @cached_property
    def downloads(self) -> dict[str, tuple[str, Config]]:
        """The file name of each address in the corpus, with the address and its entry."""
        urls = [
            (entry["url"].format(part=part) if "parts" in entry else entry["url"], entry)
            for entry in self.config["corpus"]
            if "url" in entry
            for part in range(entry.get("parts", 1))
        ]
        return {f"{value_digest(url)[:8]}-{Path(url.partition('?')[0]).name}": (url, entry) for url, entry in urls}

    @cached_property
    def fetched_sources(self) -> list[Config]:
        sources = [
            {key: value for key, value in entry.items() if key not in ("url", "parts")}
            | {"path": f"{self.store}/downloads/{name}"}
            for name, (_, entry) in self.downloads.items()
        ]
        has_demo = any("builtin" in entry for entry in self.config["corpus"])
        return sources + [{"path": "corpus/demo", "layout": "lines"}] * has_demo

    def plan_recipe(self) -> str:
        entries = [entry for entry in self.config["corpus"] if "path" in entry] + self.fetched_sources
        readers = self.code.fingerprint("corpus.plan")
        return self.recipe(
            "corpus.plan",
            also=self.corpus_digest,
            entries=entries,
            shard_words=self.config["shard_words"],
            readers=readers,
        )

    @cached_property
    def parser(self) -> Config:
        return parser_settings(self.config)

    @cached_property
    def parser_fingerprint(self) -> str:
        settings = dict(self.parser)
        if settings["backend"] == "spacy":
            files = spacy_model_files(settings.pop("model"))
        else:
            folder = Path(settings.pop("folder")) / settings["language"]
            files = [
                environment_file("stanza-gpu" if settings["gpu"] else "stanza"),
                *(sorted(folder.rglob("*.pt")) if self.config["parser"]["folder"] else []),
            ]
        code = self.code.fingerprint("parse.shard", f"parse.{settings['backend']}_backend")
        return value_digest([code, settings, [self._memo(file) for file in files]])

    def parse_file(self, shard: str) -> str:
        return str(parse_file(self.store, self.parser_fingerprint, shard))

    # Later stages

    def shard_files(self, folder: str, kind: str) -> list[str]:
        shards = planned_shards(PLAN, self.variants.configs[folder]["corpus_fraction"])
        return [f"{self.extraction_folder(folder)}/{shard}.{kind}.parquet" for shard in dict.fromkeys(shards)]

    def extraction_folder(self, folder: str) -> str:
        return self.variants.owner(folder, "extraction") + "triples"

    def vectors_named(self, loaded: bool) -> str:
        """A pattern for the names of the vector sets that are loaded, or of those that are trained."""
        return "|".join(name for name, entry in self.config["vectors"].items() if (entry["method"] == "load") == loaded)

    def vectors_recipe(self, folder: str, name: str) -> str:
        config = self.variants.configs[folder]
        entry = {key: value for key, value in config["vectors"][name].items() if key != "enabled"}
        if entry["method"] == "load":
            return self.recipe("vectors.load", also=self.own_files[entry["path"]], vectors=entry, words=config["words"])
        method = f"vectors.{entry['method'].replace('-', '_')}"
        return self.recipe(
            "vectors.train",
            method,
            vectors=entry,
            language=config["language"],
            corpus_fraction=config["corpus_fraction"],
        )

    def benchmark_recipe(self, name: str) -> str:
        entry = {
            key: value
            for key, value in self.config["benchmarks"][name].items()
            if key not in ("enabled", "store_vectors")
        }
        file = self.benchmark_file(name)
        # Whether a download is allowed matters only while there is no copy.
        also = self.own_files[file] if file else [self.config["offline"], "builtin" in entry and corpora_folder().name]
        return self.recipe("scores.fetch", also=also, entry=entry, file=file)

    def score_files(self, kind: str = "scores") -> list[str]:
        of_models = [f"{kind}/{vectors}/{model}.parquet" for model, vectors in self.rows]
        return of_models + word_score_files(self.config) * (kind == "scores")

    def sweep_files(self) -> list[str]:
        return [
            self.variants.path(point.folder, "scores", point.vectors, point.model) for point in self.variants.points
        ]

    def benchmark_file(self, name: str) -> str | None:
        entry = self.config["benchmarks"][name]
        if "path" in entry:
            return str(entry["path"])
        copies = (Path(folder) / entry["file"] for folder in self.config["data_folders"])
        return next((str(copy) for copy in copies if copy.is_file()), None)

    def benchmark_tables(self, folder: str = "", stored_only: bool = False) -> list[str]:
        names = [name for name in self.benchmarks if not folder or name in self.config["sweep_benchmarks"]]
        wanted = [
            name for name in names if not stored_only or self.config["benchmarks"][name].get("store_vectors", True)
        ]
        return [f"benchmarks/{name}.parquet" for name in wanted]

    def model_files(self, folder: str, vectors: str, model: str, fitting: bool = False) -> dict[str, str]:
        inputs = model_inputs(self.variants.configs[folder], model, vectors)
        return {
            name: self.variants.path(folder, name, vectors, model)
            for name in inputs
            if not (fitting and name in ("fitted", "tensor", "encoder"))
        }

    def model_recipe(self, step: str, folder: str, vectors: str, model: str, **settings: Any) -> str:
        config = self.variants.configs[folder]
        entry = {key: value for key, value in config["models"][model].items() if key not in ("enabled", "vectors")}
        files = self.model_files(folder, vectors, model, fitting=step == "models.fit")
        return self.recipe(step, f"models.{entry['module']}", model=entry, files=files, **settings)
