"""Downloads from a server on loopback that is busy, or drops the connection."""

import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from helpers import PROJECT
from verbspace.io import transfers
from verbspace.io.downloads import Unavailable, download

CONTENT = bytes(range(256)) * 40


class Moody(BaseHTTPRequestHandler):
    """Each request gets the next of the server's `moods`, and then it behaves."""

    def do_GET(self):
        server = self.server
        mood = server.moods.pop(0) if server.moods else None
        server.ranges.append(self.headers["Range"])
        if mood == "hang up":
            return
        if isinstance(mood, int):
            self.send_response(mood)
            self.send_header("Retry-After", "7")
            return self.end_headers()
        if mood == "change":
            server.content, server.version = CONTENT[::-1], '"two"'
        resumes = self.headers["If-Range"] == server.version and mood != "ignore range"
        rest = server.content[int(re.findall(r"\d+", self.headers["Range"])[0]) if resumes else 0 :]
        self.send_response(206 if resumes else 200)
        self.send_header("ETag", server.version)
        self.send_header("Content-Length", str(len(rest)))
        self.end_headers()
        self.wfile.write(rest[:1000] if mood == "drop" else rest)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Moody) as running:
        vars(running).update(content=CONTENT, version='"one"', ranges=[], waits=[])
        running.url = f"http://127.0.0.1:{running.server_port}/file"
        monkeypatch.setattr(transfers, "sleep", running.waits.append)
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def test_it_waits_as_long_as_it_is_asked_and_goes_on_where_it_was_dropped(server, tmp_path):
    server.moods = [429, "drop", "hang up", 503, "drop"]
    download(server.url, tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == CONTENT
    assert server.ranges == [None, None, "bytes=1000-", "bytes=1000-", "bytes=1000-", "bytes=2000-"]
    assert server.waits == [7, 1, 2, 7, 1]


def test_it_never_gives_up_while_it_gets_further(server, tmp_path):
    server.moods = ["drop"] * 10
    download(server.url, tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("mood", "content"), [("change", CONTENT[::-1]), ("ignore range", CONTENT)], ids=["new", "same"]
)
def test_it_starts_again_when_the_server_does(server, tmp_path, mood, content):
    server.moods = ["drop", mood]
    download(server.url, tmp_path / "file")
    assert (tmp_path / "file").read_bytes() == content


@pytest.mark.parametrize(("moods", "requests"), [([404], 1), (["drop", *[429] * 20], 7)])
def test_one_that_cannot_end_leaves_no_file(server, tmp_path, moods, requests):
    server.moods = list(moods)
    with pytest.raises(Unavailable, match=str(moods[-1])):
        download(server.url, tmp_path / "file")
    assert len(server.ranges) == requests and not list(tmp_path.iterdir())


def test_wikipedia_is_fetched_at_one_revision():
    assert re.search("/resolve/[0-9a-f]{40}/", (PROJECT / "config/wikipedia.yaml").read_text())
