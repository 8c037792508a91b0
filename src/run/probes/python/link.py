"""Talks to carom through five pipes: trace, commands, reports, time limit and sources."""
from __future__ import annotations

import contextlib
import fcntl
import functools
import os
import select
import sys
from typing import NoReturn

PIPES = TRACE, CONTROL, REPORT, TIME_LIMIT, SOURCES = 3, 4, 5, 6, 7
NO_LIMIT = 0
# A usual pipe holds only a few lines of LONG_LINE bytes, so it is enlarged to LARGE_PIPE bytes.
LONG_LINE, LARGE_PIPE = 1 << 14, 1 << 20


def exit_now(status: int) -> NoReturn:
    """Ends the process at once, because a game may catch any exception, even SystemExit."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


@functools.lru_cache(maxsize=None)
def enlarge(pipe: int) -> None:
    """Lets the program run on while carom judges earlier frames. Only Linux can do this."""
    with contextlib.suppress(AttributeError, OSError):
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, LARGE_PIPE)


def send(pipe: int, line: str) -> None:
    data = (line + "\n").encode(errors="replace")
    if len(data) > LONG_LINE:
        enlarge(pipe)
    try:
        while data:
            data = data[os.write(pipe, data):]
    except BrokenPipeError:
        exit_now(0)


def report(kind: str, text: str) -> None:
    """Sends one line of the report. docs/probes.md lists the kinds."""
    send(REPORT, f"{kind} {' '.join(text.split())}")


def set_time_limit(seconds: int) -> None:
    """Asks carom to end the program unless this is called again within that time."""
    os.write(TIME_LIMIT, bytes([seconds]))


def ask_for_source(path: str) -> bytes:
    """Returns carom's text for a source file. It is empty if the file itself is to be used."""
    os.write(SOURCES, os.fsencode(path) + b"\0")
    with open(SOURCES, "rb", closefd=False) as pipe:
        return pipe.read(int(pipe.readline() or 0))


class Commands:
    """The commands that carom has sent so far. docs/probes.md lists their forms."""

    def __init__(self) -> None:
        self.allowed = 0  # How many frames the program may make in all.
        self.closed = False  # No more commands will come.
        self.last_event = 0  # The latest frame that has an input event.
        self.events: list[tuple[int, str, str]] = []  # Each has a frame, an action and details.
        self.partial_line = b""

    def read(self, block: bool) -> None:
        """Reads all commands that have arrived. With `block`, first waits for some to arrive."""
        while not self.closed and select.select([CONTROL], [], [], None if block else 0)[0]:
            block = False
            data = os.read(CONTROL, 1 << 16)
            self.closed = not data
            *lines, self.partial_line = (self.partial_line + data).split(b"\n")
            for line in lines:
                self.add_command(*line.decode(errors="replace").split(" ", 2))

    def add_command(self, first: str, second: str, rest: str = "") -> None:
        if first == "run":
            self.allowed = max(self.allowed, int(second))
        else:
            self.events.append((int(first), second, rest))
            self.last_event = max(self.last_event, int(first))

    def typed_line(self) -> str | None:
        """Removes the next key events up to Enter, and returns the text that they type."""
        keys = [event for event in sorted(self.events, key=lambda e: e[0]) if event[1] == "keydown"]
        names = [" " if name == "space" else name for _, _, name in keys]
        if "enter" not in names:
            return None
        for event in keys[:names.index("enter") + 1]:
            self.events.remove(event)
        return "".join(names[:names.index("enter")])

    def due(self, frame: int) -> list[tuple[str, str]]:
        """Removes the events for this frame and earlier ones, and returns them in order."""
        due = sorted((event for event in self.events if event[0] <= frame), key=lambda e: e[0])
        self.events = [event for event in self.events if event[0] > frame]
        return [event[1:] for event in due]
