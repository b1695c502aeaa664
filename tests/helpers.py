"""What several test files use."""

import os
import re
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

from verbspace.corpus.findings import Findings
from verbspace.parse.files import local_corpus
from verbspace.runtime.configure import resolve
from verbspace.runtime.overlays import Overlay
from verbspace.triples.files import FileClauses
from verbspace.triples.listing import Selection, clause_tables, count_triples

PROJECT = Path(__file__).resolve().parent.parent
SHARED = PROJECT.parent / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the data in ../shared/data")


def settings_of(*overlays):
    return resolve(map(Overlay, overlays), Path.cwd())


def corpus_config(*paths, language="en", **options):
    return settings_of({"corpus": [{"path": str(path), **options} for path in paths], "language": language})


@contextmanager
def files_source(*paths, findings=None, **options):
    with local_corpus(corpus_config(*paths, **options)) as corpus:
        yield FileClauses(corpus, findings or Findings())


def triples_of(*paths, **options):
    with files_source(*paths, **options) as source:
        rows = count_triples(source, Selection()).to_pylist()
    counts = Counter()
    for row in rows:
        counts[row["subject"], row["verb"], row["object"]] += row["count"]
    return dict(counts)


def clauses_of(*paths, **options):
    with files_source(*paths, **options) as source:
        return [row for table in clause_tables(source, Selection())[1] for row in table.to_pylist()]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def snapshot(folder):
    """Each file and folder under it, with a file's time and content."""
    return {
        path.relative_to(folder): (path.stat().st_mtime_ns, path.read_bytes()) if path.is_file() else None
        for path in folder.rglob("*")
    }


def code_blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def conllu(*sentences):
    """From `form/lemma/UPOS/TAG/head/label` words, which may end in `/features`."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, lemma, upos, tag, head, label, *features = word.split("/")
            lines.append(
                f"{number}\t{form}\t{lemma or form}\t{upos}\t{tag}\t{''.join(features) or '_'}\t{head}\t{label}\t_\t_"
            )
        lines.append("")
    return "\n".join(lines) + "\n"


def command(*words, cwd=None, check=True, env=None, timeout=None):
    environment = os.environ | {"PYTHONPATH": str(PROJECT / "workflow")} | (env or {})
    line = [sys.executable, "-m", *map(str, words)]
    done = subprocess.run(line, cwd=cwd, env=environment, capture_output=True, text=True, timeout=timeout)
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def write_config(folder, config):
    return write(folder / "settings.yaml", yaml.safe_dump(config, sort_keys=False))


def snakemake(folder, config, *words, more=(), **options):
    """`more` follows the config file: further overlays, or options."""
    settings = ["--configfile", write_config(folder, config), *more]
    return command("snakemake", *words, "-s", PROJECT / "Snakefile", *settings, cwd=folder, **options)
