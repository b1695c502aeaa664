"""Fetch a file whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from verbspace.io.errors import InputError
from verbspace.io.files import replacing

OFFLINE = "VERBSPACE_OFFLINE"


class Unavailable(InputError):
    """Something that has to be downloaded could not be."""


def is_offline() -> bool:
    """`offline` reaches jobs in the environment and not in their recipes, since it changes no result."""
    return bool(os.environ.get(OFFLINE))


@contextmanager
def staying_offline(offline: bool) -> Iterator[None]:
    """For steps that are called outside the workflow."""
    before = os.environ.get(OFFLINE, "")
    os.environ[OFFLINE] = "1" if offline else before
    try:
        yield
    finally:
        os.environ[OFFLINE] = before


def require_network(what: str) -> None:
    if is_offline():
        raise Unavailable(f"{what} is not downloaded, because `offline` is set")


def download(url: str, out: Path) -> None:
    # Imported late: every query asks this module whether it is offline.
    from verbspace.io.transfers import FAILURES, Transfer

    require_network(url)
    try:
        with replacing(out) as scratch, scratch.open("wb") as file:
            Transfer(url, file).complete()
    except FAILURES as error:
        raise Unavailable(f"{url} could not be downloaded ({error})") from error


def answers(url: str) -> bool:
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    try:
        with urlopen(Request(url, method="HEAD"), timeout=1.5):
            return True
    except OSError, HTTPException:
        return False
