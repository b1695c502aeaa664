"""One file over HTTP, from a server that may be busy or may drop the connection."""

import shutil
from http import HTTPStatus
from http.client import HTTPException
from time import sleep
from typing import BinaryIO
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

FAILURES = (OSError, HTTPException)
TIMEOUT_SECONDS = 30
# Between tries that bring nothing new. After the last, it gives up.
WAITS = (1, 2, 4, 8, 16, 32)
LONGEST_WAIT = 300
BUSY = (408, 429, 500, 502, 503, 504)


class Transfer:
    def __init__(self, url: str, file: BinaryIO) -> None:
        self.url = url
        self.file = file
        self.has_answered = False
        # It goes with a request for the rest, so that two versions of a file are never joined.
        self.version = ""

    def _fetch_rest(self) -> None:
        can_resume = self.version and not self.version.startswith("W/") and self.file.tell()
        headers = {"Range": f"bytes={self.file.tell()}-", "If-Range": self.version} if can_resume else {}
        with urlopen(Request(self.url, headers=headers), timeout=TIMEOUT_SECONDS) as response:
            self.has_answered = True
            version = response.headers["ETag"] or response.headers["Last-Modified"] or ""
            if response.status != HTTPStatus.PARTIAL_CONTENT:
                self.version = version
                self.file.seek(0)
                self.file.truncate()
            elif version and version != self.version:
                self.version = ""
                raise HTTPException("the file changed on the server")
            shutil.copyfileobj(response, self.file)
            if response.length:
                raise HTTPException(f"the connection closed {response.length} bytes early")

    def _may_pass(self, error: Exception) -> bool:
        if isinstance(error, HTTPError):
            return error.code in BUSY
        if isinstance(error, URLError):
            # A machine with no network should be told so at once.
            return self.has_answered
        return isinstance(error, HTTPException | ConnectionError | TimeoutError)

    def complete(self) -> None:
        most_bytes = failures = 0
        while True:
            try:
                return self._fetch_rest()
            except FAILURES as error:
                if self.file.tell() > most_bytes:
                    most_bytes, failures = self.file.tell(), 0
                if failures == len(WAITS) or not self._may_pass(error):
                    raise
                asked = error.headers.get("Retry-After", "") if isinstance(error, HTTPError) else ""
                sleep(min(int(asked), LONGEST_WAIT) if asked.isdecimal() else WAITS[failures])
                failures += 1
