"""From pydantic's report to one message that names the key."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from verbspace.io.errors import InputError, unknown
from verbspace.settings.base import UnknownName


def _keys_in(location: Sequence[str | int], given: Any) -> list[str]:
    """pydantic's location also has a step for each choice between types, which is no key of the user's."""
    keys = []
    for step in location:
        is_key = isinstance(given, dict) and step in given
        is_index = isinstance(given, list) and isinstance(step, int)
        if is_key or is_index:
            keys.append(str(step))
            given = given[step]
    return keys


def _explained(mistakes: Sequence[Any], given: Any, prefix: Sequence[str]) -> InputError:
    first = mistakes[0]
    place = ".".join([*prefix, *_keys_in(first["loc"], given)])
    cause = first.get("ctx", {}).get("error")
    if isinstance(cause, UnknownName):
        what = "config key" if not place and "{place}" in cause.what else cause.what.format(place=place)
        return unknown(what, cause.name, cause.known)
    if first["type"] == "missing":
        return InputError(f"Config key `{place}` needs `{first['loc'][-1]}`")
    subject = f"Config key `{place}`" if place else "The settings"
    if cause is not None:
        return InputError(f"{subject}: {cause}")
    # A value that may be of several types has a complaint from each.
    complaints = [each["msg"] for each in mistakes if _keys_in(each["loc"], given) == _keys_in(first["loc"], given)]
    wanted = " or ".join(dict.fromkeys(complaint.removeprefix("Input ") for complaint in complaints))
    return InputError(f"{subject}: {first['input']!r} {wanted[0].lower()}{wanted[1:]}")


@contextmanager
def naming_mistakes(given: Any, *prefix: str) -> Iterator[None]:
    """Around the validation of `given`, which stands under the keys `prefix`."""
    try:
        yield
    except ValidationError as error:
        raise _explained(error.errors(), given, prefix) from error
