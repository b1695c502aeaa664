"""The parts of conda-forge's nltk_data behind the demo corpus, SemCor, WordNet and the GoogleNews sample."""

import re
import shutil
import sys
from html import unescape
from pathlib import Path

from filelock import FileLock

from verbspace.io.digests import file_digest
from verbspace.io.downloads import Unavailable, answers, require_network
from verbspace.locations import PROJECT, cache_folder

RECIPE = PROJECT / "envs" / "demo.yaml"
KEPT = (
    "abc", "brown", "europarl_raw/english", "gutenberg", "inaugural", "masc_tagged", "movie_reviews",
    "reuters", "semcor", "state_union", "wordnet",
)  # fmt: skip
GOOGLENEWS = "googlenews.txt"


def corpora_folder() -> Path:
    return cache_folder() / f"nltk_data-{file_digest(RECIPE)[:12]}"


def can_be_had(offline: bool) -> bool:
    from rattler import Channel

    if corpora_folder().exists():
        return True
    return not offline and answers(f"{Channel('conda-forge').base_url}noarch/repodata.json")


def fetch(needed: str = "wordnet") -> Path:
    """Install the package once, keep what is used (310 MB of its 3 GB), and return that folder."""
    folder = corpora_folder()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / needed).exists():
            require_network("nltk_data")
            scratch = folder.with_suffix(".part")
            try:
                kept = _install(scratch)
                # A folder that an earlier release filled may be in use, so it only gains what it lacks.
                if folder.exists():
                    (kept / needed).rename(folder / needed)
                else:
                    kept.rename(folder)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    return folder


def googlenews_sample() -> Path:
    return fetch(GOOGLENEWS) / GOOGLENEWS


def _install(scratch: Path) -> Path:
    from verbspace.io.conda import create

    print("Fetching nltk_data (500 MB, about two minutes, once)", file=sys.stderr)
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        create(scratch / "package", data=RECIPE)
    except Exception as error:  # py-rattler's errors have no common base.
        raise Unavailable(f"nltk_data could not be installed from conda-forge ({error})") from error
    corpora = scratch / "package/lib/nltk_data/corpora"
    kept = scratch / "kept"
    kept.mkdir()
    for name in KEPT:
        (corpora / name).rename(kept / name.partition("/")[0])
    (corpora.parent / "models/word2vec_sample/pruned.word2vec.txt").rename(kept / GOOGLENEWS)
    # FrameNet is 750 MB of annotation around 25 MB of sentences.
    pages = (path.read_text("utf-8") for path in sorted((corpora / "framenet_v17/lu").glob("*.xml")))
    sentences = dict.fromkeys(
        unescape(text).strip() for page in pages for text in re.findall("<text>(.*)</text>", page)
    )
    (kept / "framenet.txt").write_text("\n".join(sentences), "utf-8")
    return kept
