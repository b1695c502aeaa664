"""The one kind of error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches

# Starts the line that gives a failure's cause, on the terminal and in a job's log.
FAILURE_MARK = "Error: "


class InputError(Exception):
    """Bad input or settings. The message is shown as it is, with no traceback."""


def plain_cause(error: InputError | OSError) -> str:
    """A file that cannot be read or written is no fault of the program's, and needs no traceback."""
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    choices = sorted(known)
    close = get_close_matches(str(name), choices, n=1)
    if close:
        advice = f"Did you mean `{close[0]}`?"
    elif choices:
        advice = f"Known: {', '.join(choices)}."
    else:
        advice = "There are none."
    return InputError(f"Unknown {what} `{name}`. {advice}")


def first_few(names: list[str], limit: int = 10) -> str:
    """A list for a message, cut short if it is long."""
    listed = ", ".join(names[:limit])
    return f"{listed} and {len(names) - limit} more" if len(names) > limit else listed
