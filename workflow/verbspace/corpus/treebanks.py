"""One reader for every format of parsed corpora in columns."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import yaml

from verbspace.corpus.findings import MAX_FAULTS_NAMED, Findings
from verbspace.corpus.sources import Source
from verbspace.corpus.word_lines import word_rows
from verbspace.data.columns import Words, truths
from verbspace.io.errors import InputError
from verbspace.settings.formats import FORMATS

TAGS_OF_CLASS = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
CLASS_OF_TAG = {tag: upos for upos, tags in TAGS_OF_CLASS.items() for tag in [upos, *tags.split()]}
NO_LEMMA = ["_", "", "<unknown>", "@card@", "@ord@"]
MAX_SENTENCE = 2000
MAX_DIGITS = 8
# With this many broken, and most of those so far, there is no need to read on.
HOPELESSLY_BROKEN = 1000


def _fault(source: Source, line: object, cause: str) -> str:
    return f"{source.shown}, line {line}: {cause}"


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) <= MAX_DIGITS else -1


def _word_class(coarse_tag: str, fine_tag: str) -> str:
    if coarse_tag in TAGS_OF_CLASS:
        return coarse_tag
    return CLASS_OF_TAG.get(fine_tag) or CLASS_OF_TAG.get(coarse_tag, "X")


class _Sentences:
    """The shape of some rows' trees. Each array has an entry for each row."""

    def __init__(self, rows: pa.Table) -> None:
        self.rows = rows
        self.ids = Words.of(rows["id"]).numbers(_number)
        self.heads = Words.of(rows["head"]).numbers(_number)
        self.follows_previous = self.ids == np.append(0, self.ids[:-1]) + 1
        self.starts = (self.ids == 1) | (truths(rows["follows_gap"]) & ~self.follows_previous)
        self.starts[0] = True
        self.number = np.cumsum(self.starts) - 1
        self.sizes = np.bincount(self.number)[self.number]
        self.offsets = np.where(self.heads > 0, self.heads - self.ids, 0)

    def _is_in_cycle(self) -> np.ndarray:
        ancestor = np.clip(np.arange(len(self.ids)) + self.offsets, 0, len(self.ids) - 1)
        for _ in range(int(self.sizes.max()).bit_length()):
            ancestor = ancestor[ancestor]
        return np.asarray(self.heads[ancestor] > 0)

    def checks(self, source: Source) -> Iterator[tuple[np.ndarray, Callable[[int], str]]]:
        """Which rows have each kind of fault, and how to word it. A later one may be due to an earlier."""
        rows = self.rows
        width = FORMATS[source.format].width
        widths = rows["width"].to_numpy()
        yield widths < width, lambda row: f"{widths[row]} tab-separated columns, where {source.format} has {width}"
        yield self.ids < 0, lambda row: f"the id {rows['id'][row].as_py()!r} is not a number"
        yield self.heads < 0, lambda row: f"the head {rows['head'][row].as_py()!r} is not a number"
        yield (
            (self.ids != 1) & (self.starts | ~self.follows_previous),
            lambda row: f"word {self.ids[row]} is out of order",
        )
        yield (
            self.heads > self.sizes,
            lambda row: f"head {self.heads[row]} is outside its sentence of {self.sizes[row]} words",
        )
        yield self._is_in_cycle(), lambda _: "the heads form a cycle"


def _is_broken(source: Source, sentences: _Sentences, findings: Findings) -> np.ndarray:
    """For each row, whether its tree is."""
    is_broken = np.zeros(sentences.number[-1] + 1, bool)
    faults: dict[int, str] = {}
    for is_wrong, cause in sentences.checks(source):
        wrong = np.flatnonzero(is_wrong & ~is_broken[sentences.number])
        numbers, firsts = np.unique(sentences.number[wrong], return_index=True)
        is_broken[numbers] = True
        faults |= {row: cause(row) for row in wrong[firsts][:MAX_FAULTS_NAMED].tolist()}
    findings.add_faults(_fault(source, sentences.rows["line"][row], faults[row]) for row in sorted(faults))
    findings.trees += len(is_broken)
    findings.skipped["broken_trees"] += int(is_broken.sum())
    if findings.skipped["broken_trees"] > max(HOPELESSLY_BROKEN, findings.trees / 2):
        findings.require_few_broken_trees()
    return np.asarray(is_broken[sentences.number])


def _trees(source: Source, rows: pa.Table, findings: Findings) -> pa.Table:
    sentences = _Sentences(rows)
    is_broken = _is_broken(source, sentences, findings)
    is_overlong = (sentences.sizes > MAX_SENTENCE) & ~is_broken
    findings.skipped["overlong_sentences"] += int((sentences.starts & is_overlong).sum())

    tag = Words.of(rows["tag"])
    lemma = pc.if_else(pc.is_in(rows["lemma"], pa.array(NO_LEMMA)), rows["form"], rows["lemma"])
    features = Words.of(rows["features"]) if "features" in rows.column_names else Words(np.zeros(len(rows), int), [""])
    table = pa.table(
        {
            "document": rows["document"],
            "line": rows["line"].to_numpy()[sentences.starts][sentences.number],
            "starts_sentence": sentences.starts,
            "form": rows["form"].dictionary_encode(),
            "space": rows["space"],
            "lemma": lemma.dictionary_encode(),
            "upos": Words.of(rows["upos"]).joined(tag, _word_class).arrow(),
            "tag": tag.arrow(),
            "features": features.mapped(lambda given: "" if given == "_" else given).arrow(),
            "head": sentences.offsets,
            "label": rows["label"].dictionary_encode(),
        }
    )
    is_dropped = is_broken | is_overlong
    return table.filter(~is_dropped) if is_dropped.any() else table


def read_trees(source: Source, findings: Findings) -> Iterator[pa.Table]:
    """Yield whole sentences, a block at a time. A word without a lemma takes its form."""
    held: pa.Table | None = None
    for rows in filter(len, word_rows(source, findings)):
        if held is not None:
            rows = pa.concat_tables([held, rows])
        elif Words.of(rows["lemma"]).among({"_"}).all():
            raise InputError(_fault(source, rows["line"][0], "every lemma is `_`. Lemmatise the corpus first."))
        # The last sentence may go on in the next block.
        last_start = np.flatnonzero(_Sentences(rows).starts)[-1]
        if last_start:
            yield _trees(source, rows.slice(0, last_start), findings)
        held = rows.slice(last_start)
        if len(held) > 100 * MAX_SENTENCE:
            raise InputError(_fault(source, held["line"][0], f"a sentence of over {len(held) - 1:,} words"))
    if held is not None:
        yield _trees(source, held, findings)
