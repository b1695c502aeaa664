"""The queries of a finished run, for speed.py."""

import sys
from functools import cache, partial
from pathlib import Path

import numpy as np
from query_peer import PlainModel
from timing import VERBSPACE, call, seconds, show

import verbspace
from verbspace.io.tables import read_table
from verbspace.triples.reading import FUNCTION_WORDS

IMPORTS = [sys.executable, "-c", "import numpy, pyarrow"]
COMMANDS = [
    ["similarity", "The man drew his sword.", "man pull sword"],
    ["explain", "man draw sword", "man pull sword"],
    ["paraphrase", "company rely on volunteer"],
    ["plausibility", "chef cut bread"],
    ["complete", "chef cut ? with knife"],
    ["profile", "draw"],
    ["senses", "draw"],
    ["sense", "He drew a crowd."],
    ["sketch", "people", "--as", "noun"],
    ["examples", "- draw sword"],
    ["triples", "--verb", "draw"],
    ["clauses", "--verb", "draw"],
]


@cache
def import_seconds() -> float:
    """The least that any command has to import."""
    return seconds(partial(call, *IMPORTS), 5)


def commands(folder: Path) -> None:
    for command, *words in COMMANDS:
        from_cold = seconds(partial(call, *VERBSPACE, command, folder, *words), 3)
        show(f"`{command}` on {folder.name}", from_cold, import_seconds())


def queries(folder: Path) -> None:
    pair = "man draw sword", "man attract sword"
    commands = [*VERBSPACE, "similarity"], [sys.executable, str(Path(__file__).with_name("query_peer.py"))]
    ours, peer = (seconds(partial(call, *words, folder, *pair), 5) for words in commands)
    show("similarity, from cold", ours, peer)
    show("the same, beside importing numpy and pyarrow", ours, import_seconds())

    run, plain = verbspace.load(folder), PlainModel(folder)
    table = read_table(folder / "counts/triples.parquet")
    drawn = table.take(np.random.default_rng(0).choice(len(table), 200_000)).to_pylist()
    phrases = [
        f"{row['subject']} {row['verb']} {row['object']}"
        for row in drawn
        if plain.knows(row["subject"], row["verb"], row["object"])
    ]
    # The peer neither reads nor lemmatises, so a phrase must be one that comes through both unchanged.
    phrases = [phrase for phrase in phrases if FUNCTION_WORDS.isdisjoint(phrase.split())]
    lemmas = run.files.lexicon.lemmatised(run.files.reader.read(phrases, strict=False))
    phrases = [phrase for phrase, read in zip(phrases, lemmas, strict=True) if list(read[:3]) == phrase.split()]
    del drawn, table
    pairs = list(zip(phrases[:20_000], phrases[20_000:40_000], strict=False))
    run.paraphrases("athlete run marathon")
    ours, peer = (
        seconds(lambda: run.score(pairs)),
        seconds(lambda: [plain.score(*each) for each in pairs[:2000]]) * len(pairs) / 2000,
    )
    gap = np.median(np.abs(run.score(pairs[:200]) - [plain.score(*each) for each in pairs[:200]]))
    show(
        f"score {len(pairs):,} random pairs",
        ours,
        peer,
        f"{len(pairs) / ours:,.0f} pairs/s; median gap to the peer {gap:.0e}",
    )
    verbs = [verb for verb in run.files.lexicon.frequent("verb")[:3000] if plain.knows("manager", verb, "company")]
    peer = seconds(lambda: [plain.score("manager run company", f"manager {verb} company") for verb in verbs])
    show("paraphrase, once loaded", seconds(lambda: run.paraphrases("manager run company"), 5), peer)
