"""Read a file of human ratings: a published layout, or the user's own with its columns mapped."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

import yaml

from verbspace.errors import InputError, unknown
from verbspace.phrases import Phrase, from_words
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.spreadsheets import Row, Sheet, heading
from verbspace.textfiles import read_lines
from verbspace.words import plain

LAYOUTS: dict[str, dict[str, str]] = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
ROLES = {slot + side for slot in (*Phrase._fields, "phrase") for side in "12"} | {"landmark", "rating", "rater"}
RATER_COLUMNS = ("participant", "annotator", "annotator_id", "rater")
PROPERTY = re.compile(r"(sbj|obj) (\S+)_n: (\S+)_n that (\S+)_([nv]) (\S+)_([nv])")
MAX_RANKED_PAIRS = 2_000_000


def _word(typed: str) -> str:
    """Without a full stop after it or full-width letters, either of which would split an item in two."""
    word = unicodedata.normalize("NFKC", typed).removesuffix(".")
    return word and plain(word)


def row_phrases(sheet: Sheet, row: Row, columns: Mapping[str, str]) -> tuple[Phrase, Phrase]:
    cells = {name: cell for name, cell in row.cells.items() if "_modifier" in name}
    cells |= {role: row.cells[heading(column)] for role, column in columns.items()}
    sides = []
    for side in "12":
        text = cells.get(f"phrase{side}")
        if text is not None and not 2 <= len(text.split()) <= 3:
            raise InputError(f"{sheet.path}, line {row.line}: {text!r} is not `subject verb object`")
        words = from_words(text) if text else (cells.get(slot + side, "") for slot in Phrase._fields)
        sides.append(Phrase(*map(_word, words)))
    if "landmark" in cells:
        sides[1] = sides[0]._replace(verb=_word(cells["landmark"]))
    if not (sides[0].verb and sides[1].verb):
        raise InputError(f"{sheet.path}, line {row.line}: a phrase has no verb")
    return sides[0], sides[1]


def _ratings(sheet: Sheet, columns: Mapping[str, str]) -> list[Pair]:
    rows = [row for row in sheet.rows() if "type" not in columns or row.cells["type"].lower() == "verbobjects"]
    rater = heading(columns.get("rater", next((name for name in RATER_COLUMNS if name in sheet.header), "")))
    items: dict[tuple[Phrase, Phrase], list[tuple[str, float]]] = {}
    for row, rating in zip(rows, sheet.numbers(rows, columns["rating"]), strict=True):
        items.setdefault(row_phrases(sheet, row, columns), []).append(
            (row.cells[rater].lower() if rater else "", rating)
        )
    pairs = []
    for item, ((left, right), given) in enumerate(sorted(items.items())):
        raters, ratings = zip(*sorted(given), strict=True)
        pairs.append(Pair(item, left.verb, left, right, ratings, raters if rater else ()))
    return pairs


def _contrasts(sheet: Sheet, columns: Mapping[str, str], split: str | None) -> list[Pair]:
    pairs = []
    for item, row in enumerate(row for row in sheet.rows() if split in (None, row.cells["split"])):
        left, right = row_phrases(sheet, row, columns)
        foil = right._replace(verb=plain(row.cells["foil"]))
        pairs += [Pair(item, left.verb, left, right, [1]), Pair(item, left.verb, left, foil, [0])]
    return pairs


def _relpron(path: Path, encoding: str) -> list[Pair]:
    """Pair each property, as in `army install organization`, with the same phrase around each term."""
    properties = []
    for number, line in read_lines(path, encoding):
        if text := " ".join(line.lower().replace("\x1a", "").split()):
            found = PROPERTY.fullmatch(text)
            if not found or found[5] + found[7] != ("vn" if found[1] == "sbj" else "nv"):
                raise InputError(f"{path}, line {number}: not a RELPRON property")
            kind, term, head, first, _, second, _ = map(plain, found.groups())
            slot, phrase = (
                ("subject", Phrase(head, first, second)) if kind == "sbj" else ("object", Phrase(first, second, head))
            )
            properties.append((term, slot, phrase))
    terms = sorted({term for term, _, _ in properties})
    if len(terms) * len(properties) > MAX_RANKED_PAIRS:
        raise InputError(f"{path}: terms times properties is past the limit of {MAX_RANKED_PAIRS:,}")
    return [
        Pair(item, term, phrase, phrase._replace(**{slot: term}), [float(term == own)], term=slot)
        for item, (own, slot, phrase) in enumerate(sorted(properties))
        for term in terms
    ]


def read_benchmark(
    name: str, path: Path, encoding: str = "utf-8", columns: Mapping[str, str] | None = None, split: str | None = None
) -> Benchmark:
    first = next((line.strip() for _, line in read_lines(path, encoding) if line.strip()), "")
    if not columns and re.match(r"(SBJ|OBJ)\s+\S+_N:", first, re.IGNORECASE):
        return Benchmark(name, "ranking", _relpron(path, encoding))
    for role in set(columns or ()) - ROLES:
        raise unknown("column role", role, ROLES)
    if columns and "rating" not in columns:
        raise InputError("The columns need a `rating`")
    layouts = {"own": columns} if columns else LAYOUTS
    sheet = Sheet(path, encoding, {key: list(layout.values()) for key, layout in layouts.items()})
    layout = layouts[sheet.layout]
    task, pairs = (
        ("contrast", _contrasts(sheet, layout, split)) if "foil" in layout else ("rating", _ratings(sheet, layout))
    )
    if not pairs:
        raise InputError(f"{path}: no rated phrases under the header")
    return Benchmark(name, task, pairs)
