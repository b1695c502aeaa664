"""One reader for every format of parsed corpora in columns."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import yaml

from verbspace.corpus.sources import Source
from verbspace.data.columns import Words
from verbspace.io.errors import InputError
from verbspace.io.textfiles import canonical, read_blocks
from verbspace.settings.formats import FORMATS

TAGS_OF_CLASS = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
CLASS_OF_TAG = {tag: upos for upos, tags in TAGS_OF_CLASS.items() for tag in [upos, *tags.split()]}
NO_LEMMA = ["_", "", "<unknown>", "@card@", "@ord@"]
MAX_SENTENCE = 2000
MAX_DIGITS = 8


def _mask(truths: pa.Array) -> np.ndarray:
    return np.asarray(truths.to_numpy(zero_copy_only=False), bool)


def _first(is_wrong: np.ndarray) -> int | None:
    return int(is_wrong.argmax()) if is_wrong.any() else None


def _fault(source: Source, line: object, cause: str) -> InputError:
    return InputError(f"{source.path}, line {line}: {cause}")


def _is_outside_tree(word_id: str) -> bool:
    """A range such as 2-3, or an empty node such as 4.1."""
    return word_id[:1].isdecimal() and ("-" in word_id or "." in word_id)


def _token_rows(source: Source) -> Iterator[pa.Table]:
    """The word lines of each block, in named columns, with their line and document numbers."""
    layout = FORMATS[source.format]
    width = max(layout.columns.values()) + 1
    documents = 0
    for first_line, block in read_blocks(source.path, source.encoding):
        lines = pc.ascii_trim_whitespace(pc.split_pattern(pa.array([canonical(block)]), "\n").flatten())
        is_comment = _mask(pc.starts_with(lines, layout.comment))
        if layout.columns["id"] > 0:
            # The line starts with the word, which may itself be the comment sign.
            is_comment = is_comment & ~_mask(pc.match_substring(lines, "\t"))
        opened = documents + np.cumsum(is_comment & _mask(pc.starts_with(lines, layout.new_document)))
        documents = opened[-1]

        kept = np.flatnonzero(~is_comment & (pc.binary_length(lines).to_numpy() > 0))
        fields = pc.split_pattern(lines.take(kept), "\t")
        sizes = np.diff(fields.offsets.to_numpy())
        if (row := _first(sizes < width)) is not None:
            cause = f"{sizes[row]} tab-separated columns, where {source.format} has {width}"
            raise _fault(source, kept[row] + first_line, cause)

        starts = fields.offsets.to_numpy()[:-1]
        cells = fields.flatten()
        is_word = Words.of(cells.take(starts + layout.columns["id"])).numbers(_is_outside_tree) == 0
        table = {name: cells.take(starts[is_word] + column) for name, column in layout.columns.items()}
        table["line"] = kept[is_word] + first_line
        table["document"] = np.maximum(opened[kept[is_word]] - 1, 0)
        yield pa.table(table)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) <= MAX_DIGITS else -1


def _numbers(source: Source, rows: pa.Table, name: str) -> np.ndarray:
    numbers = Words.of(rows[name]).numbers(_number)
    if (row := _first(numbers < 0)) is not None:
        raise _fault(source, rows["line"][row], f"the {name} {rows[name][row].as_py()!r} is not a number")
    return numbers


def _word_class(coarse_tag: str, fine_tag: str) -> str:
    if coarse_tag in TAGS_OF_CLASS:
        return coarse_tag
    return CLASS_OF_TAG.get(fine_tag) or CLASS_OF_TAG.get(coarse_tag, "X")


def _trees(source: Source, rows: pa.Table, skipped: Counter[str]) -> pa.Table:
    lines = rows["line"].to_numpy()
    ids = _numbers(source, rows, "id")
    heads = _numbers(source, rows, "head")
    starts = ids == 1
    follows_previous = ids == np.append(0, ids[:-1]) + 1
    if (row := _first(~starts & ~follows_previous)) is not None:
        raise _fault(source, lines[row], f"word {ids[row]} is out of order")

    sentence = np.cumsum(starts) - 1
    sizes = np.bincount(sentence)[sentence]
    if (row := _first(heads > sizes)) is not None:
        raise _fault(source, lines[row], f"head {heads[row]} is outside its sentence of {sizes[row]} words")

    offsets = np.where(heads > 0, heads - ids, 0)
    ancestor = np.arange(len(ids)) + offsets
    for _ in range(int(sizes.max()).bit_length()):
        ancestor = ancestor[ancestor]
    if (row := _first(heads[ancestor] > 0)) is not None:
        raise _fault(source, lines[row], "the heads form a cycle")

    tag = Words.of(rows["tag"])
    lemma = pc.if_else(pc.is_in(rows["lemma"], pa.array(NO_LEMMA)), rows["form"], rows["lemma"])
    space = np.ones(len(ids), bool)
    if "misc" in rows.column_names:
        space = ~_mask(pc.match_substring(rows["misc"], "SpaceAfter=No"))
    table = pa.table(
        {
            "document": rows["document"],
            "line": lines[starts][sentence],
            "starts_sentence": starts,
            "form": rows["form"].dictionary_encode(),
            "space": space,
            "lemma": lemma.dictionary_encode(),
            "upos": Words.of(rows["upos"]).joined(tag, _word_class).arrow(),
            "tag": tag.arrow(),
            "head": offsets,
            "label": rows["label"].dictionary_encode(),
        }
    )
    is_overlong = sizes > MAX_SENTENCE
    skipped["overlong_sentences"] += int((starts & is_overlong).sum())
    return table.filter(~is_overlong) if is_overlong.any() else table


def read_trees(source: Source, skipped: Counter[str]) -> Iterator[pa.Table]:
    """Yield whole sentences, a block at a time. A word without a lemma takes its form."""
    held: pa.Table | None = None
    for rows in _token_rows(source):
        if not len(rows):
            continue
        if held is not None:
            rows = pa.concat_tables([held, rows])
        elif Words.of(rows["lemma"]).among({"_"}).all():
            raise _fault(source, rows["line"][0], "every lemma is `_`. Lemmatise the corpus first.")
        # The last sentence may go on in the next block.
        last_start = np.flatnonzero(_numbers(source, rows, "id") == 1).max(initial=0)
        if last_start:
            yield _trees(source, rows.slice(0, last_start), skipped)
        held = rows.slice(last_start)
        if len(held) > 100 * MAX_SENTENCE:
            raise _fault(source, held["line"][0], f"a sentence of over {len(held) - 1:,} words")
    if held is not None:
        yield _trees(source, held, skipped)
