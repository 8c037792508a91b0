"""Knows the user's program: its files, its source text, and the line that is running."""
from __future__ import annotations

import functools
import glob
import os
import re
import sys
from types import FrameType, ModuleType

FILE = os.path.abspath(sys.argv[1])
FOLDER = os.path.dirname(os.path.realpath(FILE))
PROBE_FOLDER = os.path.dirname(__file__)
STANDARD_FOLDER = os.path.dirname(os.__file__)

# The program's folder may hold many unrelated files, so at most this many are looked at.
MAX_SOURCE_FILES = 50
IMPORT_LINE = re.compile(r"(?:^|;)\s*(?:from|import) ([^#;\n]*)", re.MULTILINE)


@functools.lru_cache(maxsize=None)
def is_user_file(file: str) -> bool:
    """Whether the file holds the user's code, and not the code of a library or of the probe."""
    installed = "site-packages" in file or "dist-packages" in file
    foreign = installed or file.startswith((PROBE_FOLDER + os.sep, STANDARD_FOLDER + os.sep, "<"))
    return file == FILE or not foreign


def user_calls() -> list[FrameType]:
    """Returns the calls of the user's code that are on the stack, with the innermost first."""
    found = []
    call: FrameType | None = sys._getframe()
    while call:
        if is_user_file(call.f_code.co_filename):
            found.append(call)
        call = call.f_back
    return found


def user_call() -> FrameType:
    """Returns the innermost call of the user's code."""
    call = sys._getframe(1)
    while call.f_back and not is_user_file(call.f_code.co_filename):
        call = call.f_back
    return call


def current_line() -> str:
    """Returns the line of the user's code that is running, in the form game.py:42."""
    call = user_call()
    return f"{call.f_code.co_filename.rpartition(os.sep)[2]}:{call.f_lineno}"


def is_importing_library() -> bool:
    """Whether the running code was reached by the import of a library."""
    call: FrameType | None = sys._getframe()
    while call and not is_user_file(call.f_code.co_filename):
        if call.f_code.co_filename == "<frozen importlib._bootstrap>":
            return True
        call = call.f_back
    return False


def find_package() -> tuple[str, str]:
    """Returns the name of the package that the program is a part of, and the folder above it."""
    folder, names = FOLDER, []
    name = re.escape(os.path.basename(folder))
    is_package = bool(re.search(rf"^\s*(from \.|(from|import) {name}\.)", source_text(), re.M))
    while os.path.basename(folder) and (is_package or os.path.exists(f"{folder}/__init__.py")):
        folder, last = os.path.split(folder)
        names.append(last)
        is_package = False
    return ".".join(reversed(names)), folder


def user_modules() -> dict[str, ModuleType]:
    """Returns the user's modules that the program has imported, by their last names."""
    return modules_among(len(sys.modules))


@functools.lru_cache(maxsize=1)
def modules_among(count: int) -> dict[str, ModuleType]:
    """`count` only makes the cache forget its result after an import."""
    return {name.rpartition(".")[2]: module for name, module in list(sys.modules.items())
            if name != "__main__" and type(module) is ModuleType
            and is_user_file(vars(module).get("__file__") or "<none>")}


@functools.lru_cache(maxsize=None)
def read(path: str) -> str:
    try:
        with open(path, errors="replace") as file:
            return file.read()
    except OSError:
        return ""


def source_text() -> str:
    """Returns the text of the program and of its own modules, as far as they are known."""
    return nearby_text() + "".join(read(str(each.__file__)) for each in user_modules().values())


@functools.lru_cache(maxsize=None)
def nearby_text() -> str:
    """Returns the text of the program, and of the nearby modules that the program will import."""
    text = read(FILE)
    near = [path for pattern in ("*.py", "*/*.py")
            for path in sorted(glob.glob(os.path.join(glob.escape(FOLDER), pattern)))]
    unread = {path: os.path.basename(path)[:-len(".py")] for path in near[:MAX_SOURCE_FILES]}
    newest = text
    while newest:
        imported = re.findall(r"\w+", " ".join(IMPORT_LINE.findall(newest)))
        newest = "".join(read(path) for path, name in unread.items() if name in imported)
        unread = {path: name for path, name in unread.items() if name not in imported}
        text += newest
    return text
