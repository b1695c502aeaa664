"""The environment for the pages' templates, each of which lies beside the module that fills it."""

import jinja2

from verbspace.locations import PACKAGE


def environment() -> jinja2.Environment:
    """It escapes all that it is given, so a word of the corpus stays text."""
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(PACKAGE),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
