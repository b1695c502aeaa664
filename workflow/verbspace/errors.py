"""The one kind of error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Bad input or settings. The message is shown as it is, with no traceback."""


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    known = sorted(known)
    close = get_close_matches(str(name), known, 1)
    return InputError(
        f"Unknown {what} `{name}`. " + (f"Did you mean `{close[0]}`?" if close else f"Known: {', '.join(known)}.")
    )
