"""Read a file of human ratings: a published layout, or the user's own with its columns mapped."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any, get_args

import yaml

from verbspace.data.phrases import SLOTS, Phrase, checked
from verbspace.data.words import normalised
from verbspace.io.errors import InputError, unknown
from verbspace.io.spreadsheets import MAX_TITLE_ROWS, Row, Sheet, heading
from verbspace.io.textfiles import read_lines
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.settings.entries import ColumnRole
from verbspace.triples.reading import PhraseReader

# Each maps a role to its column.
type Layout = Mapping[Any, str]

LAYOUTS: dict[str, Layout] = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
# Any layout may have these.
OPTIONAL_COLUMNS = [field + side for field in Phrase._fields if field not in SLOTS for side in "12"]
RATER_COLUMNS = ("participant", "annotator", "annotator_id", "rater")
RELPRON_START = re.compile(r"(SBJ|OBJ)\s+\S+_N:", re.IGNORECASE)
SUBJECT_PROPERTY = re.compile(r"sbj (?P<term>\S+)_n: (?P<subject>\S+)_n that (?P<verb>\S+)_v (?P<object>\S+)_n")
OBJECT_PROPERTY = re.compile(r"obj (?P<term>\S+)_n: (?P<object>\S+)_n that (?P<subject>\S+)_n (?P<verb>\S+)_v")
MAX_RANKED_PAIRS = 2_000_000


def tidy_word(typed: str) -> str:
    """Without a full stop after it or full-width letters, either of which would split an item in two."""
    word = unicodedata.normalize("NFKC", typed).removesuffix(".")
    return normalised(word) if word else ""


def has_free_phrases(path: Path | None, encoding: str, columns: Layout | None) -> bool:
    """Whether a file may have a whole phrase in one cell. It errs toward yes."""
    if columns:
        return "phrase1" in columns or "phrase2" in columns
    if path is None:
        return False
    try:
        return any("phrase1" in line.lower() for _, line in islice(read_lines(path, encoding), MAX_TITLE_ROWS))
    except InputError:  # Reading it for good will say why.
        return False


def _phrase(sheet: Sheet, line: int, cells: Mapping[str, str], side: str, reader: PhraseReader | None) -> Phrase:
    text = cells.get(f"phrase{side}")
    try:
        if text is None:
            return checked(Phrase(*(tidy_word(cells.get(slot + side, "")) for slot in Phrase._fields)))
        if reader is None:
            raise InputError("name the columns of its whole phrases under `columns`, as `phrase1` and `phrase2`")
        (phrase,) = reader.read([text])
    except InputError as error:
        raise sheet.error(line, str(error)) from error
    return Phrase(*map(tidy_word, phrase))


def row_phrases(sheet: Sheet, row: Row, layout: Layout, reader: PhraseReader | None) -> tuple[Phrase, Phrase]:
    cells = {name: cell for name, cell in row.cells.items() if name in OPTIONAL_COLUMNS}
    cells |= {role: row.cells[heading(column)] for role, column in layout.items()}
    left = _phrase(sheet, row.line, cells, "1", reader)
    right = _phrase(sheet, row.line, cells, "2", reader)
    if "landmark" in cells:
        right = left._replace(verb=tidy_word(cells["landmark"]))
    if not left.verb or not right.verb:
        raise sheet.error(row.line, "a phrase has no verb")
    return left, right


def _rater_column(sheet: Sheet, layout: Layout) -> str | None:
    if "rater" in layout:
        return heading(layout["rater"])
    return next((name for name in RATER_COLUMNS if name in sheet.header), None)


def _ratings(sheet: Sheet, layout: Layout, reader: PhraseReader | None) -> list[Pair]:
    rows = list(sheet.rows())
    if "type" in layout:
        rows = [row for row in rows if row.cells["type"].lower() == "verbobjects"]
    rater_column = _rater_column(sheet, layout)
    judgements: dict[tuple[Phrase, Phrase], list[tuple[str, float]]] = {}
    for row, rating in zip(rows, sheet.numbers(rows, layout["rating"]), strict=True):
        rater = row.cells[rater_column].lower() if rater_column else ""
        judgements.setdefault(row_phrases(sheet, row, layout, reader), []).append((rater, rating))
    pairs = []
    for item, (left, right) in enumerate(sorted(judgements)):
        raters, ratings = zip(*sorted(judgements[left, right]), strict=True)
        pairs.append(Pair(item, left.verb, left, right, ratings, raters if rater_column else ()))
    return pairs


def _contrasts(sheet: Sheet, layout: Layout, split: str | None) -> list[Pair]:
    rows = [row for row in sheet.rows() if split is None or row.cells["split"] == split]
    pairs = []
    for item, row in enumerate(rows):
        left, synonym = row_phrases(sheet, row, layout, reader=None)
        foil = synonym._replace(verb=normalised(row.cells["foil"]))
        pairs += [Pair(item, left.verb, left, synonym, [1]), Pair(item, left.verb, left, foil, [0])]
    return pairs


def _relpron(path: Path, encoding: str) -> list[Pair]:
    """Pair each property, as in `army install organization`, with the same phrase around each term."""
    properties = []
    for number, line in read_lines(path, encoding):
        text = " ".join(line.lower().replace("\x1a", "").split())
        if not text:
            continue
        match = SUBJECT_PROPERTY.fullmatch(text) or OBJECT_PROPERTY.fullmatch(text)
        if not match:
            raise InputError(f"{path}, line {number}: not a RELPRON property")
        words = {name: normalised(word) for name, word in match.groupdict().items()}
        head_slot = "subject" if match.re is SUBJECT_PROPERTY else "object"
        properties.append((words.pop("term"), head_slot, Phrase(**words)))
    terms = sorted({term for term, _, _ in properties})
    if len(terms) * len(properties) > MAX_RANKED_PAIRS:
        raise InputError(f"{path}: terms times properties is past the limit of {MAX_RANKED_PAIRS:,}")
    return [
        Pair(item, term, phrase, phrase._replace(**{head_slot: term}), [float(term == own_term)], term=head_slot)
        for item, (own_term, head_slot, phrase) in enumerate(sorted(properties))
        for term in terms
    ]


def _check_roles(columns: Layout) -> None:
    roles = get_args(ColumnRole)
    for role in columns:
        if role not in roles:
            raise unknown("column role", role, roles)
    if "rating" not in columns:
        raise InputError("The columns need a `rating`")


def read_benchmark(
    name: str,
    path: Path,
    encoding: str = "utf-8",
    columns: Layout | None = None,
    split: str | None = None,
    reader: PhraseReader | None = None,
) -> Benchmark:
    first_line = next((line.strip() for _, line in read_lines(path, encoding) if line.strip()), "")
    if columns:
        _check_roles(columns)
    elif RELPRON_START.match(first_line):
        return Benchmark(name, "ranking", _relpron(path, encoding))
    layouts = {"own": columns} if columns else LAYOUTS
    sheet = Sheet(path, encoding, {key: list(layout.values()) for key, layout in layouts.items()})
    layout = layouts[sheet.layout]
    if "foil" in layout:
        benchmark = Benchmark(name, "contrast", _contrasts(sheet, layout, split))
    else:
        benchmark = Benchmark(name, "rating", _ratings(sheet, layout, reader))
    if not benchmark.pairs:
        raise InputError(f"{path}: no rated phrases under the header")
    return benchmark
