"""One word as HTML. The macros in words.html serve both the site and a notebook."""

from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from verbspace.explorer import sense_map
from verbspace.index.examples import VERB, Example
from verbspace.report.templates import environment
from verbspace.sketches.text import relation_title

HERE = Path(__file__)
# A longer sentence is cut, so that no corpus can swell a page.
MAX_CHARACTERS = 200


def marked_up(example: Example) -> str:
    """HTML, with the verb in bold and its arguments underlined."""
    pieces = []
    for text, role in example.shortened(MAX_CHARACTERS).pieces():
        tag = "b" if role == VERB else "u"
        pieces.append(f"<{tag}>{escape(text, quote=False)}</{tag}>" if role else escape(text, quote=False))
    return "".join(pieces)


def _counted(text: str, _clauses: object, figures: object, _word_class: str | None = None) -> str:
    return Markup('<div class="line">{} <small>{}</small></div>').format(text, figures)


def word_templates(**names: Any) -> jinja2.Environment:
    """The site gives its own `names`."""
    templates = environment()
    templates.filters |= {"marked_up": marked_up, "percent": "{:.0%}".format, "thousands": "{:,}".format}
    templates.globals |= {"relation_title": relation_title, "map_size": (sense_map.WIDTH, sense_map.HEIGHT)}
    templates.globals |= {"site": None, "counted": _counted, **names}
    return templates


def style() -> str:
    return HERE.with_suffix(".css").read_text("utf-8")


@cache
def _macros() -> Any:
    return word_templates().get_template("explorer/words.html").module


def for_notebook(macro: str, *content: object) -> str:
    return f'<style>{style()}</style><div class="verbspace">{getattr(_macros(), macro)(*content)}</div>'
