"""A copy-on-write view of the file system, so that the program cannot change the user's files.

A real file or folder gets a private copy when the program first changes it. The copy lies in the
scratch folder, is named after the original's inode, and replaces the original in every lookup.
The copy of a folder holds one placeholder for each entry: a marked symbolic link to the real entry.
To remove or rename an entry therefore removes or renames only its placeholder.

All of this is kept on disk, so a forked process has the same view. This module calls the original
functions of `os`; hook_files.py replaces them for everyone else.
"""
from __future__ import annotations

import contextlib
import errno
import io
import os
import stat
import threading
from types import SimpleNamespace
from typing import Any, NamedTuple

import link
import program

real: Any = SimpleNamespace(**vars(os), open_file=io.open)

SCRATCH = os.path.realpath(program.PROBE_FOLDER)
COPIES = os.path.join(SCRATCH, "copies")
START_FOLDER = os.getcwd()

# The target of a placeholder starts with this text. No ordinary link does.
PLACEHOLDER_MARK = "/././."
# These folders hold none of the user's files, and only the kernel can follow their links.
KERNEL_FOLDERS = "/proc", "/dev/fd"
MAX_LINKS = 40
MAX_NAMES_IN_NOTE = 6


class Location(NamedTuple):
    """The result of looking up a path."""

    path: str  # The absolute path as the program sees it, without symbolic links.
    folder: str  # The folder that holds the entry: the original, or a private one.
    target: str  # The file itself: the original, or a private one. It may not exist.


def error(number: int) -> OSError:
    return OSError(number, os.strerror(number))


def is_in_use() -> bool:
    """Whether anything has been copied yet. Until then, the view equals the real file system."""
    return bool(real.access(COPIES, os.F_OK))


def is_within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


def needs_no_copy(path: str) -> bool:
    return any(is_within(path, folder) for folder in (SCRATCH, *KERNEL_FOLDERS))


def kind_of(path: str) -> int:
    """The type of a file, such as stat.S_IFDIR; or 0 if there is no such file."""
    try:
        return stat.S_IFMT(real.lstat(path).st_mode)
    except FileNotFoundError:
        return 0


def copy_path(original: str) -> str:
    status = real.lstat(original)
    return os.path.join(COPIES, f"{status.st_dev}-{status.st_ino}")


def current(path: str) -> str:
    """Follows a placeholder, and then prefers the private copy to the original."""
    if not is_in_use():
        return path
    if kind_of(path) == stat.S_IFLNK and real.readlink(path).startswith(PLACEHOLDER_MARK):
        path = real.readlink(path)[len(PLACEHOLDER_MARK):]
    return copy_path(path) if kind_of(path) and kind_of(copy_path(path)) else path


def locate(path: str, follow: bool) -> Location:
    """Looks up an absolute path one name at a time. `follow` is for a link in the last place."""
    root = Location(os.sep, os.sep, current(os.sep))
    trail = [root]
    names = [name for name in path.split(os.sep) if name]
    links = 0
    while names:
        name, here = names.pop(0), trail[-1]
        if here.path in KERNEL_FOLDERS:
            whole = os.path.join(here.path, name, *names)
            return Location(whole, os.path.dirname(whole), whole)
        if kind_of(here.target) != stat.S_IFDIR:
            raise error(errno.ENOTDIR if kind_of(here.target) else errno.ENOENT)
        if name == os.pardir:
            trail = trail[:-1] or [root]
        elif name != os.curdir:
            target = current(os.path.join(here.target, name))
            if (names or follow) and kind_of(target) == stat.S_IFLNK:
                links += 1
                if links > MAX_LINKS:
                    raise error(errno.ELOOP)
                text = real.readlink(target)
                names[:0] = [part for part in text.split(os.sep) if part]
                trail = [root] if os.path.isabs(text) else trail
            else:
                trail.append(Location(os.path.join(here.path, name), here.target, target))
    return trail[-1]


def make_private(path: str, keep_content: bool = True) -> str:
    """Returns the path at which a file or a folder may be changed. Copies it if necessary."""
    kind = kind_of(path)
    if needs_no_copy(path):
        return path
    if not kind:
        raise error(errno.ENOENT)
    copy = copy_path(path)
    if kind_of(copy):
        return copy
    with contextlib.suppress(FileExistsError):
        real.mkdir(COPIES)

    # Another thread or process must never see half of a copy.
    draft = f"{copy}-{os.getpid()}-{threading.get_ident()}"
    if kind == stat.S_IFLNK:
        real.symlink(real.readlink(path), draft)
    elif kind == stat.S_IFDIR:
        names = real.listdir(path)
        real.mkdir(draft)
        for name in names:
            real.symlink(PLACEHOLDER_MARK + os.path.join(path, name), os.path.join(draft, name))
    elif kind == stat.S_IFREG:
        copy_content(path if keep_content else os.devnull, draft)
    else:
        raise error(errno.EPERM)  # A device or a pipe cannot be copied.
    if kind != stat.S_IFLNK:
        copy_attributes(path, draft)
    if not kind_of(copy):
        real.rename(draft, copy)
    return copy


def copy_content(source: str, destination: str) -> None:
    with real.open_file(source, "rb") as reader, real.open_file(destination, "wb") as writer:
        while writer.write(reader.read(1 << 20)):
            pass


def copy_attributes(source: str, destination: str) -> None:
    """The user owns the copy, so it is made read-only if the user may not write the original."""
    status = real.stat(source)
    mode = stat.S_IMODE(status.st_mode)
    real.utime(destination, ns=(status.st_atime_ns, status.st_mtime_ns))
    real.chmod(destination, mode | stat.S_IWUSR if real.access(source, os.W_OK) else mode & ~0o222)


def private_entry(location: Location) -> str:
    """Returns the path at which an entry may be created, removed or renamed."""
    return os.path.join(make_private(location.folder), os.path.basename(location.path))


changed_names: list[str] = []


def report_change(location: Location) -> None:
    """Adds a file to the note for the user. Each new version of the note replaces the last."""
    path = location.path
    name = os.path.relpath(path, START_FOLDER) if is_within(path, START_FOLDER) else path
    if needs_no_copy(path) or name in changed_names or len(changed_names) > MAX_NAMES_IN_NOTE:
        return
    if program.is_importing_library():
        return  # A library such as matplotlib makes its own cache, which the user need not know.
    changed_names.append(name)
    names = ", ".join(changed_names[:MAX_NAMES_IN_NOTE])
    others = " and others" if len(changed_names) > MAX_NAMES_IN_NOTE else ""
    link.report("files", f"The program changed only private copies of {names}{others}.")
