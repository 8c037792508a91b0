"""Replaces the functions that take a path, so that they work on the view of overlay.py.

The rest of the standard library, such as pathlib, shutil, glob and tempfile, is built on these.
"""
from __future__ import annotations

import errno
import functools
import io
import os
import stat
import sys
from types import ModuleType
from typing import Any, Callable, Iterator

import overlay
from overlay import Location, error, kind_of, real

Function = Callable[..., Any]

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_TRUNC

# The working folder, as the program sees it.
working_folder = os.getcwd()
# Where each file was when the program opened it, by its inode. This gives a descriptor its path.
opened: dict[tuple[int, int], Location] = {}


def inode(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def locate(path: Any, dir_fd: int | None = None, follow: bool = True) -> Location:
    """Looks up anything that `os` accepts as a path, including a descriptor."""
    if isinstance(path, int):
        known = opened.get(inode(os.fstat(path)))
        return overlay.locate(known.path if known else f"/dev/fd/{path}", follow)
    text = os.fsdecode(path)
    if not text:
        raise error(errno.ENOENT)
    start = working_folder if dir_fd is None else locate(dir_fd).path
    location = overlay.locate(os.path.join(start, text), follow)
    if text.endswith(os.sep) and follow and kind_of(location.target) not in (0, stat.S_IFDIR):
        raise error(errno.ENOTDIR)
    return location


def in_type_of(path: Any, text: str) -> str | bytes:
    """A function that is given a path as bytes answers in bytes."""
    is_bytes = not isinstance(path, int) and isinstance(os.fspath(path), bytes)
    return os.fsencode(text) if is_bytes else text


# ---- Reading ----

def reading(function: Function, follows: bool = True) -> Function:
    def read(path: Any, *rest: Any, **options: Any) -> Any:
        if isinstance(path, int) or not overlay.is_in_use():
            return function(path, *rest, **options)
        location = locate(path, options.pop("dir_fd", None),
                          options.get("follow_symlinks", follows))
        return function(in_type_of(path, location.target), *rest, **options)
    return read


def listdir(path: Any = None) -> Any:
    path = os.curdir if path is None else path
    return real.listdir(in_type_of(path, locate(path).target) if overlay.is_in_use() else path)


class Entry:
    """Stands in for os.DirEntry, which would show placeholders and private paths."""

    def __init__(self, folder: Any, absolute_folder: str, name: Any) -> None:
        self.name = name
        self.path = name if isinstance(folder, int) else os.path.join(folder, name)
        self.absolute_path = os.path.join(absolute_folder, os.fsdecode(name))

    def __fspath__(self) -> Any:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self.absolute_path, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return os.lstat(self.absolute_path).st_ino

    def is_symlink(self) -> bool:
        return os.path.islink(self.absolute_path)

    def is_junction(self) -> bool:
        return False

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self.absolute_path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self.absolute_path) and (follow_symlinks or not self.is_symlink())


class Entries:
    """Stands in for the iterator of os.scandir."""

    def __init__(self, path: Any = None) -> None:
        path = os.curdir if path is None else path
        folder = locate(path).path
        self.entries = iter([Entry(path, folder, name) for name in listdir(path)])

    def __iter__(self) -> Iterator[Entry]:
        return self

    def __next__(self) -> Entry:
        return next(self.entries)

    def __enter__(self) -> Entries:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.entries = iter([])


def chdir(path: Any) -> None:
    """C code and child processes need the real folder, so a copy is entered only if it is new."""
    global working_folder
    location = locate(path)
    real.chdir(location.target)
    working_folder = location.path
    if real.access(location.path, os.X_OK) and kind_of(location.path) == stat.S_IFDIR:
        real.chdir(location.path)


# ---- Changing a file ----

def open_descriptor(path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
    must_be_new = flags & os.O_CREAT and flags & os.O_EXCL
    location = locate(path, dir_fd, follow=not (must_be_new or flags & os.O_NOFOLLOW))
    target, kind = location.target, kind_of(location.target)
    creates = not kind and flags & os.O_CREAT
    writes = kind in (stat.S_IFREG, stat.S_IFDIR) and flags & WRITE_FLAGS and not must_be_new
    if creates:
        target = overlay.private_entry(location)
    elif writes:
        empties = flags & os.O_TRUNC and real.access(target, os.W_OK)
        target = overlay.make_private(target, keep_content=not empties)
    descriptor: int = real.open(target, flags, mode)
    opened[inode(os.fstat(descriptor))] = location._replace(target=target)
    if creates or (writes and kind == stat.S_IFREG):
        overlay.report_change(location)
    return descriptor


def default_opener(path: Any, flags: int) -> int:
    return os.open(path, flags, 0o666)


def open_file(file: Any, mode: str = "r", buffering: int = -1, encoding: str | None = None,
              errors: str | None = None, newline: str | None = None, closefd: bool = True,
              opener: Function | None = None) -> Any:
    return real.open_file(file, mode, buffering, encoding, errors, newline, closefd,
                          opener or default_opener)


def raw_file_arguments(file: Any, mode: str = "r", closefd: bool = True,
                       opener: Function | None = None) -> tuple[tuple[Any, ...], dict[str, Any]]:
    return (file, mode, closefd, opener or default_opener), {}


def changing(function: Function, follows: bool = True) -> Function:
    """For a function that changes the size or the attributes of a file."""
    def change(path: Any, *rest: Any, **options: Any) -> None:
        if isinstance(path, int):
            location = opened.get(inode(os.fstat(path)))
            if not location or overlay.needs_no_copy(location.target):
                function(path, *rest, **options)
                return
        else:
            location = locate(path, options.pop("dir_fd", None),
                              options.get("follow_symlinks", follows))
        function(overlay.make_private(location.target), *rest, **options)
        overlay.report_change(location)
    return change


# ---- Changing a folder ----

def create(function: Function, path: Any, *rest: Any, dir_fd: int | None = None,
           **options: Any) -> None:
    location = locate(path, dir_fd, follow=False)
    if kind_of(location.target):
        raise error(errno.EEXIST)
    function(overlay.private_entry(location), *rest, **options)
    overlay.report_change(location)


def creating(function: Function) -> Function:
    return lambda path, *rest, **options: create(function, path, *rest, **options)


def symlink(src: Any, dst: Any, target_is_directory: bool = False, *,
            dir_fd: int | None = None) -> None:
    create(lambda entry: real.symlink(src, entry), dst, dir_fd=dir_fd)


def hard_link(src: Any, dst: Any, *, src_dir_fd: int | None = None, dst_dir_fd: int | None = None,
              follow_symlinks: bool = True) -> None:
    source = overlay.make_private(locate(src, src_dir_fd, follow_symlinks).target)
    create(lambda entry: real.link(source, entry), dst, dir_fd=dst_dir_fd)


def remove_entry(location: Location, as_folder: bool) -> None:
    """The kernel sees only a placeholder, so its checks on the file itself are made here."""
    kind = stat.S_IFMT(real.lstat(location.target).st_mode)
    if as_folder != (kind == stat.S_IFDIR):
        raise error(errno.ENOTDIR if as_folder else errno.EISDIR)
    if as_folder and real.listdir(location.target):
        raise error(errno.ENOTEMPTY)
    entry = overlay.private_entry(location)
    (real.rmdir if kind_of(entry) == stat.S_IFDIR else real.unlink)(entry)
    overlay.report_change(location)


def unlink(path: Any, *, dir_fd: int | None = None) -> None:
    remove_entry(locate(path, dir_fd, follow=False), as_folder=False)


def rmdir(path: Any, *, dir_fd: int | None = None) -> None:
    remove_entry(locate(path, dir_fd, follow=False), as_folder=True)


def rename(src: Any, dst: Any, *, src_dir_fd: int | None = None,
           dst_dir_fd: int | None = None) -> None:
    old, new = locate(src, src_dir_fd, follow=False), locate(dst, dst_dir_fd, follow=False)
    is_folder = stat.S_ISDIR(real.lstat(old.target).st_mode)
    if kind_of(new.target) and inode(real.lstat(old.target)) == inode(real.lstat(new.target)):
        return
    if is_folder and overlay.is_within(new.path, old.path):
        raise error(errno.EINVAL)
    if kind_of(new.target) and (is_folder or kind_of(new.target) == stat.S_IFDIR):
        remove_entry(new, as_folder=is_folder)
    real.rename(overlay.private_entry(old), overlay.private_entry(new))
    overlay.report_change(old)
    overlay.report_change(new)


# ---- Putting the replacements in place ----

class Replacement:
    """Acts as a built-in function does: it is not bound as a method when a class holds it, and
    its errors name the path that the program gave."""

    def __init__(self, original: Function, function: Function) -> None:
        functools.update_wrapper(self, original)
        self.function = function

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        try:
            return self.function(*arguments, **options)
        except OSError as failure:
            paths = [os.fspath(word) for word in arguments
                     if isinstance(word, (str, bytes, os.PathLike))]
            if not paths or not failure.errno:
                raise
            has_two_paths = self.function in (rename, symlink, hard_link) and len(paths) > 1
            raise OSError(failure.errno, failure.strerror, paths[0], None,
                          paths[1] if has_two_paths else None) from None

    def __reduce__(self) -> str:
        """pickle and copy treat a function as a name."""
        return str(getattr(self, "__name__"))


def with_arguments(original: Any, convert: Function) -> Any:
    """Wraps a function or a class. `convert` returns the arguments and options to pass on."""
    def call(function: Function, *arguments: Any, **options: Any) -> Any:
        arguments, options = convert(*arguments, **options)
        return function(*arguments, **options)

    if not isinstance(original, type):
        return Replacement(original, functools.partial(call, original))

    class AcceptsOriginal(type):
        """C code still makes objects of the original class, and isinstance must accept them."""

        def __instancecheck__(cls, value: object) -> bool:
            return issubclass(type(value), original if cls is subclass else cls)

    def initialize(self: Any, *arguments: Any, **options: Any) -> None:
        call(functools.partial(getattr(original, "__init__"), self), *arguments, **options)

    subclass = AcceptsOriginal(original.__name__, (original,), {"__init__": initialize})
    return subclass


def replacements_for_os() -> dict[str, Function]:
    functions: dict[str, Function] = {
        "open": open_descriptor, "listdir": listdir, "scandir": Entries,
        "chdir": chdir, "fchdir": chdir,
        "getcwd": lambda: working_folder, "getcwdb": lambda: os.fsencode(working_folder),
        "symlink": symlink, "link": hard_link, "rename": rename, "replace": rename,
        "remove": unlink, "unlink": unlink, "rmdir": rmdir,
        "fchmod": lambda fd, mode: os.chmod(fd, mode),
        "fchown": lambda fd, uid, gid: os.chown(fd, uid, gid),
    }
    wrappers: list[tuple[Function, str]] = [
        (reading, "stat access statvfs pathconf getxattr listxattr"),
        (functools.partial(reading, follows=False), "lstat readlink"),
        (changing, "chmod chown chflags utime truncate setxattr removexattr"),
        (functools.partial(changing, follows=False), "lchmod lchown lchflags"),
        (creating, "mkdir mkfifo mknod"),
    ]
    for wrap, names in wrappers:
        functions.update((name, wrap(getattr(os, name))) for name in names.split()
                         if hasattr(os, name))
    functions["access"] = functools.partial(false_on_error, functions["access"])
    return functions


def false_on_error(function: Function, *arguments: Any, **options: Any) -> bool:
    try:
        return bool(function(*arguments, **options))
    except OSError:
        return False


def replace_in(owner: Any, by_id: dict[int, Any]) -> None:
    """Replaces the originals that a module or a class holds."""
    for name, value in list(vars(owner).items()):
        original = value.__func__ if type(value) is staticmethod else value
        if id(original) in by_id:
            setattr(owner, name, by_id[id(original)])
        elif isinstance(owner, ModuleType) and type(value) is type:
            replace_in(value, by_id)


def install() -> None:
    """Visits every loaded module, since some have already stored the functions for themselves."""
    pairs = [(getattr(os, name), function) for name, function in replacements_for_os().items()]
    pairs += [(io.open, open_file),
              (io.open_code, reading(lambda path: real.open_file(path, "rb")))]
    by_id = {id(original): Replacement(original, function) for original, function in pairs}
    by_id[id(io.FileIO)] = with_arguments(io.FileIO, raw_file_arguments)
    for module in list(sys.modules.values()):
        if isinstance(module, ModuleType):
            replace_in(module, by_id)
    for supported in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks,
                      os.supports_effective_ids):
        supported.update([by_id[id(original)] for original in supported if id(original) in by_id])
