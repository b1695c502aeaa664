"""One reader for parsed corpora in columns: CoNLL-U, CoNLL-X and ukWaC."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import yaml

from verbspace.columns import Words
from verbspace.corpus.sources import Source
from verbspace.errors import InputError
from verbspace.textfiles import canonical, read_blocks

TABLES = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
CLASS_OF = {tag: upos for upos, tags in TABLES["classes"].items() for tag in [upos, *tags.split()]}
NO_LEMMA = ["_", "", "<unknown>", "@card@", "@ord@"]
MAX_SENTENCE = 2000


def _mask(truths: pa.Array) -> np.ndarray:
    return np.asarray(truths.to_numpy(zero_copy_only=False), bool)


def _refuse(source: Source, wrong: np.ndarray, lines: np.ndarray, cause: Callable[[int], str]) -> None:
    if wrong.any():
        row = int(wrong.argmax())
        raise InputError(f"{source.path}, line {lines[row]}: {cause(row)}")


def _token_rows(source: Source) -> Iterator[pa.Table]:
    """The word lines of each block, in named columns, with their line and document numbers."""
    columns = TABLES["columns"][source.format]
    width, documents = max(columns.values()) + 1, 0
    for first, block in read_blocks(source.path, source.encoding):
        lines = pc.ascii_trim_whitespace(pc.split_pattern(pa.array([canonical(block)]), "\n").flatten())
        if source.format == "ukwac":
            is_aside = _mask(pc.starts_with(lines, "<")) & ~_mask(pc.match_substring(lines, "\t"))
        else:
            is_aside = _mask(pc.starts_with(lines, "#"))
        opened = documents + np.cumsum(
            is_aside & _mask(pc.starts_with(lines, "<text" if source.format == "ukwac" else "# newdoc"))
        )
        documents = opened[-1]
        kept = np.flatnonzero(~is_aside & (pc.binary_length(lines).to_numpy() > 0))
        fields = pc.split_pattern(lines.take(kept), "\t")
        sizes = np.diff(fields.offsets.to_numpy())
        _refuse(
            source, sizes < width, kept + first,
            lambda row, sizes=sizes: f"{sizes[row]} tab-separated columns, where {source.format} has {width}",  # type: ignore[misc]
        )  # fmt: skip
        starts, cells = fields.offsets.to_numpy()[:-1], fields.flatten()
        # Ranges such as 2-3 and empty nodes such as 4.1 are not part of the tree.
        ids = Words.of(cells.take(starts + columns["id"]))
        is_word = ids.numbers(lambda text: not text[:1].isdecimal() or not {"-", "."} & set(text)).astype(bool)
        table = {name: cells.take(starts[is_word] + column) for name, column in columns.items()}
        table |= {"line": kept[is_word] + first, "document": np.maximum(opened[kept[is_word]] - 1, 0)}
        yield pa.table(table)


def _numbers(source: Source, rows: pa.Table, name: str) -> np.ndarray:
    numbers = Words.of(rows[name]).numbers(lambda text: int(text) if text.isdecimal() and len(text) < 9 else -1)
    _refuse(
        source,
        numbers < 0,
        rows["line"].to_numpy(),
        lambda row: f"the {name} {rows[name][row].as_py()!r} is not a number",
    )
    return numbers


def _trees(source: Source, rows: pa.Table, skipped: Counter[str]) -> pa.Table:
    lines, ids, heads = rows["line"].to_numpy(), _numbers(source, rows, "id"), _numbers(source, rows, "head")
    starts = ids == 1
    in_order = starts | (ids == np.append(0, ids[:-1]) + 1)
    _refuse(source, ~in_order, lines, lambda row: f"word {ids[row]} is out of order")
    sentence = np.cumsum(starts) - 1
    sizes = np.bincount(sentence)[sentence]
    _refuse(
        source, heads > sizes, lines, lambda row: f"head {heads[row]} is outside its sentence of {sizes[row]} words"
    )
    offsets = np.where(heads > 0, heads - ids, 0)
    ancestor = np.arange(len(ids)) + offsets
    for _ in range(int(sizes.max()).bit_length()):
        ancestor = ancestor[ancestor]
    _refuse(source, heads[ancestor] > 0, lines, lambda _: "the heads form a cycle")

    coarse, tag = Words.of(rows["upos"]), Words.of(rows["tag"])
    lemma = pc.if_else(pc.is_in(rows["lemma"], pa.array(NO_LEMMA)), rows["form"], rows["lemma"])
    upos = coarse.joined(tag, lambda a, b: a if a in TABLES["classes"] else CLASS_OF.get(b) or CLASS_OF.get(a, "X"))
    has_misc = "misc" in rows.column_names
    table = pa.table(
        {
            "document": rows["document"],
            "line": lines[starts][sentence],
            "starts_sentence": starts,
            "form": rows["form"].dictionary_encode(),
            "space": ~_mask(pc.match_substring(rows["misc"], "SpaceAfter=No")) if has_misc else np.ones(len(ids), bool),
            "lemma": lemma.dictionary_encode(),
            "upos": upos.arrow(),
            "tag": tag.arrow(),
            "head": offsets,
            "label": rows["label"].dictionary_encode(),
        }
    )
    skipped["overlong_sentences"] += int((starts & (sizes > MAX_SENTENCE)).sum())
    return table.filter(sizes <= MAX_SENTENCE) if sizes.max() > MAX_SENTENCE else table


def read_trees(source: Source, skipped: Counter[str]) -> Iterator[pa.Table]:
    """Yield whole sentences, a block at a time. A word without a lemma takes its form."""
    held: pa.Table | None = None
    for rows in _token_rows(source):
        if not len(rows):
            continue
        if held is None and Words.of(rows["lemma"]).among({"_"}).all():
            raise InputError(f"{source.path}, line {rows['line'][0]}: every lemma is `_`. Lemmatise the corpus first.")
        rows = rows if held is None else pa.concat_tables([held, rows])
        # The last sentence may go on in the next block.
        last = np.flatnonzero(_numbers(source, rows, "id") == 1).max(initial=0)
        if last:
            yield _trees(source, rows.slice(0, last), skipped)
        held = rows.slice(last)
        if len(held) > 100 * MAX_SENTENCE:
            raise InputError(f"{source.path}, line {held['line'][0]}: a sentence of over {len(held) - 1:,} words")
    if held is not None:
        yield _trees(source, held, skipped)
