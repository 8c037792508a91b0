"""Tells the user's code from that of libraries and of the probe."""
from __future__ import annotations

import functools
import glob
import os
import sys
from types import FrameType

FILE = os.path.abspath(sys.argv[1])
FOLDER = os.path.dirname(os.path.realpath(FILE))
PROBE_FOLDER = os.path.dirname(__file__)
STANDARD_FOLDER = os.path.dirname(os.__file__)

# The program may lie in a folder of many others, which are not worth reading.
MOST_SOURCE_FILES = 50


@functools.lru_cache(maxsize=None)
def owns(file: str) -> bool:
    """Whether the file holds the user's code."""
    installed = "site-packages" in file or "dist-packages" in file
    foreign = installed or file.startswith((PROBE_FOLDER + os.sep, STANDARD_FOLDER + os.sep, "<"))
    return file == FILE or not foreign


def calls() -> list[FrameType]:
    """The calls of the user's code that are under way, innermost first."""
    found = []
    call: FrameType | None = sys._getframe()
    while call:
        if owns(call.f_code.co_filename):
            found.append(call)
        call = call.f_back
    return found


def place() -> str:
    """The line of the user's code that is running, as in game.py:42."""
    call = sys._getframe(1)
    while call.f_back and not owns(call.f_code.co_filename):
        call = call.f_back
    return f"{call.f_code.co_filename.rpartition(os.sep)[2]}:{call.f_lineno}"


def source() -> str:
    """The text of the program, and of the modules near it that it mentions."""
    def read(path: str) -> str:
        try:
            with open(path, errors="replace") as file:
                return file.read()
        except OSError:
            return ""

    text = read(FILE)
    near = [path for pattern in ("*.py", "*/*.py")
            for path in sorted(glob.glob(os.path.join(glob.escape(FOLDER), pattern)))]
    for path in near[:MOST_SOURCE_FILES]:
        name = os.path.basename(path)[:-len(".py")]
        if f"import {name}" in text or f"{name} import" in text:
            text += read(path)
    return text
