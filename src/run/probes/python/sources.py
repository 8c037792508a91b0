"""Loads the user's source files. carom may give another text for a file, in order to record the
program or to try a patch."""
from __future__ import annotations

import os
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

import link
import program

ASKS_CAROM = "CAROM_GIVES_SOURCES" in os.environ


def code_of(path: str) -> CodeType:
    """Compiles one of the user's files. No cached code is used."""
    loader = SourceFileLoader("__main__", path)
    text = link.ask_for_source(os.path.realpath(path)) if ASKS_CAROM else b""
    return loader.source_to_code(text or loader.get_data(path), path)


def hook_imports() -> None:
    get_code = SourceFileLoader.get_code

    def get_users_code(loader: Any, name: str) -> CodeType | None:
        path = loader.get_filename(name)
        return code_of(path) if program.is_user_file(path) else get_code(loader, name)

    setattr(SourceFileLoader, "get_code", get_users_code)
