"""What a rule's command runs: its step, through the run's launcher if there is one. It imports next to nothing."""

import os
import socket
import sys

# An environment variable: the launcher's Python and its socket, a line each.
LAUNCHER = "VERBSPACE_LAUNCHER"
KILLED = 137


def _through_launcher(address: str, words: list[str]) -> int:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [b"\0"], [0, 1, 2])
        # A newline cannot end the request, since a path may hold one.
        request = b"".join(os.fsencode(word) + b"\0" for word in words)
        connection.sendall(b"%d\n%s" % (len(request), request))
        return int(connection.makefile().read() or KILLED)


def main(words: list[str]) -> int:
    prefix, _, address = os.environ.get(LAUNCHER, "").partition("\n")
    if prefix == sys.prefix:
        return _through_launcher(address, words)
    from verbspace.runtime.step import run_step

    return run_step(words)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
