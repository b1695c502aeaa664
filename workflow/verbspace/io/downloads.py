"""Fetch a file whole, or not at all."""

import os
import shutil
from http.client import HTTPException
from pathlib import Path
from urllib.request import Request, urlopen

from verbspace.io.errors import InputError
from verbspace.io.files import replacing

OFFLINE = "VERBSPACE_OFFLINE"


class Unavailable(InputError):
    """Something that has to be downloaded could not be."""


def require_network(what: str) -> None:
    """`offline` reaches jobs in the environment and not in their recipes, since it changes no result."""
    if os.environ.get(OFFLINE):
        raise Unavailable(f"{what} is not downloaded, because `offline` is set")


def download(url: str, out: Path) -> None:
    require_network(url)
    try:
        with replacing(out) as scratch, urlopen(url, timeout=30) as response, scratch.open("wb") as file:
            shutil.copyfileobj(response, file)
            if response.length:
                raise HTTPException(f"the connection closed {response.length} bytes early")
    except (OSError, HTTPException) as error:
        raise Unavailable(f"{url} could not be downloaded ({error})") from error


def answers(url: str) -> bool:
    try:
        with urlopen(Request(url, method="HEAD"), timeout=1.5):
            return True
    except (OSError, HTTPException):
        return False
