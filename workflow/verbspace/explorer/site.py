"""The step that writes the explorer: plain pages that need no server, and a script only for the search box."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from verbspace.corpus.sources import printable
from verbspace.data.clauses import PRONOUN
from verbspace.data.frequent import most_frequent
from verbspace.data.phrases import Phrase
from verbspace.data.words import Spelling
from verbspace.explorer import words as drawing
from verbspace.explorer.parts import Contrast, contrasts, divisions
from verbspace.explorer.sense_map import sense_map
from verbspace.index.concordance import Concordance
from verbspace.index.documents import Documents
from verbspace.index.examples import Example, best_first, clauses_with, distinct_examples, taking_turns
from verbspace.io.digests import value_digest
from verbspace.io.files import scratch_folder
from verbspace.models.own.usage import Usage
from verbspace.report import scores_section
from verbspace.scores.results import read_scores
from verbspace.senses.stored import Senses
from verbspace.settings.stages import WordSettings
from verbspace.sketches.sides import OUTSIDE
from verbspace.sketches.sketch import NOUN, VERB, Sketcher, Word, indexed_word, word_frequency
from verbspace.sketches.trends import trends

PAGES = {VERB: 2000, NOUN: 5000}
COLLOCATES = {VERB: 10, NOUN: 6}
COLLOCATES_OF_SENSE = 3
SENTENCES_OF_COUNT = 2
EXAMPLES = 6
SAFE_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,50}")
HERE = Path(__file__)


def page_name(word: Word) -> str:
    """Safe on any file system. Windows takes `con` for a device, but not `con-noun`."""
    stem = word.text if SAFE_NAME.fullmatch(word.text) else f"_{value_digest(word.text)}"
    return f"{stem}-{word.word_class}.html"


def _commonest_words(index: Concordance) -> Iterator[Word]:
    for verb in most_frequent(index.clause_counts, PAGES[VERB]).tolist():
        yield indexed_word(index, index.verbs[verb], VERB)
    ranked = most_frequent(index.noun_counts * (index.noun_kinds != PRONOUN), PAGES[NOUN])
    nouns = (indexed_word(index, noun, NOUN) for noun in dict.fromkeys(map(index.noun, ranked.tolist())))
    yield from (noun for noun in nouns if noun.numbers)


class Site:
    """Its public methods are what the templates call."""

    def __init__(self, sketcher: Sketcher, documents: Documents) -> None:
        self.sketcher = sketcher
        self.index = sketcher.index
        self.documents = documents
        self.divisions = divisions(documents)
        self.periods = next((each.timeline.periods() for each in self.divisions if each.timeline), None)
        self.words = list(_commonest_words(self.index))
        self.pages = {(word.text, word.word_class): page_name(word) for word in self.words}
        self._origin = lru_cache(1 << 19)(self._describe)

    def link(self, word: str, word_class: str, before: str = "") -> str:
        page = self.pages.get((word, word_class))
        return Markup(f'<a href="{page}">{before}{escape(word)}</a>') if page else word

    def _describe(self, document: int) -> str:
        """A site may be shared, so it has a file's name and never its folder."""
        values = (each.values.vocabulary[each.values.ids[document]].as_py() for each in self.divisions)
        file_name = printable(Path(self.documents.path(document).name))
        return escape(", ".join(filter(None, [*values, file_name])))

    def quoted(self, examples: list[Example]) -> str:
        paragraphs = (
            f"<p>{drawing.marked_up(each)}<cite>{self._origin(each.document)}:{each.line}</cite></p>"
            for each in examples
        )
        return Markup("".join(paragraphs))

    def counted(self, text: str, clauses: np.ndarray, figures: object, word_class: str | None = None) -> str:
        """A count that opens on its sentences. It is no macro, since a site has some 300,000."""
        summary = f"<summary>{escape(text)} <small>{figures}</small></summary>"
        more = self.link(text, word_class, "More on ") if word_class and (text, word_class) in self.pages else ""
        examples = distinct_examples(self.index, best_first(self.index, clauses), SENTENCES_OF_COUNT)
        return Markup(f"<details>{summary}{self.quoted(examples)}{more}</details>")

    def word_content(self, word: Word) -> dict[str, Any]:
        sketch = self.sketcher.sketch(word, COLLOCATES[word.word_class])
        of_collocates = [line.clauses for lines in sketch.relations.values() for line in lines]
        content: dict[str, Any] = {"sketch": sketch, "senses": [], "labels": [], "trends": []}
        ranked = taking_turns(self.index, of_collocates, EXAMPLES)
        content["examples"] = self.quoted(distinct_examples(self.index, ranked, EXAMPLES))
        if word.word_class == VERB:
            content["senses"] = [self.sketcher.of_sense(sense, COLLOCATES_OF_SENSE) for sense in sketch.senses]
            content["labels"] = sense_map(self.sketcher, word.numbers[0])
            if self.periods and len(sketch.senses) > 1:
                units = np.arange(len(self.documents.records))
                content["trends"] = list(trends(self.index, sketch.senses, self.periods, units))
        return content

    def with_clauses(self, contrast: Contrast) -> Contrast:
        """Each row gains its clauses on its own side."""
        on_side = {side.name: side.units != OUTSIDE for side in contrast.sides}
        for row in contrast.rows:
            clauses = clauses_with(self.index, Phrase(row["subject"], row["verb"], row["object"]))
            found = self.index.clauses[clauses]
            row["clauses"] = clauses[on_side[row["side"]][found["document"]] & (found["negated"] == row["negated"])]
        return contrast


def _files(site: Site, scores: Sequence[Path], modules: dict[str, str]) -> Iterator[tuple[str, str]]:
    all_scores = read_scores(scores)
    found = [site.with_clauses(each) for each in contrasts(site.index, site.documents, site.divisions)]
    templates = drawing.word_templates(
        site=site, counted=site.counted, has_contrasts=bool(found), has_scores=bool(all_scores)
    )
    scores_section.prepare(templates)
    pages: Any = templates.get_template("explorer/site.html").module
    yield "index.html", pages.home()
    if found:
        yield "contrasts.html", pages.contrasts(found)
    if all_scores:
        yield "results.html", pages.results(scores_section.content(all_scores, modules))
    for word in site.words:
        yield page_name(word), pages.word(**site.word_content(word))
    listed = [(word.text, word.word_class, page_name(word), word_frequency(site.index, word)) for word in site.words]
    listed.sort(key=lambda row: -row[3])
    yield "words.js", f"const WORDS = {json.dumps(listed)};\n"
    yield "search.js", HERE.with_suffix(".js").read_text("utf-8")
    yield "style.css", drawing.style() + scores_section.style() + HERE.with_suffix(".css").read_text("utf-8")


def write_explorer(
    index_file: Path,
    senses: Path,
    usage: Path,
    corpus_files: Path,
    documents: Path,
    scores: list[Path],
    words: WordSettings,
    modules: dict[str, str],
    out: Path,
) -> None:
    """`modules` has each model's. `out` must not exist, and appears only when it is whole."""
    concordance = Concordance(index_file)
    # Every page ranks clauses from all over their table. This one column of it fits in memory at any size.
    concordance.qualities = concordance.qualities.copy()
    sketcher = Sketcher(concordance, Senses(concordance, senses), Usage.read(usage), Spelling(words.split_classes, {}))
    site = Site(sketcher, Documents(concordance, corpus_files, documents))
    with scratch_folder(out) as scratch:
        for name, text in _files(site, scores, modules):
            (scratch / name).write_text(text.lstrip(), "utf-8")
        scratch.rename(out)
