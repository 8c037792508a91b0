"""Starts carom's probe for Python.

The probe runs a program as `python FILE ARGS` would, but with no window. It finds the program's
balls, and writes them as a trace. docs/probes.md explains the files and the words.
"""
from __future__ import annotations

import importlib
import os
import random
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, Callable, NoReturn

import clock
import hook_files
import hook_native
import landlock
import program
import sources
from hook_matplotlib import MatplotlibHooks
from hook_pygame import PygameHooks
from hook_tkinter import TkinterHooks
from session import Session

WATCHED_LIBRARY = re.compile(r"\b(pygame|tkinter|turtle|matplotlib|pylab)\b")
OTHER_LIBRARY = re.compile(r"^\s*(?:from|import) (pyglet|arcade|kivy|PyQt\d|PySide\d|vpython|wx|"
                           r"ursina|panda3d|pyxel|pyray|raylib|OpenGL|taichi|p5|py5)\b", re.M)


class ImportHooks:
    """Changes a library while it is imported, before the program can use the library."""

    def __init__(self, hooks: dict[str, Callable[[Any], object]]) -> None:
        self.hooks = hooks

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec: Any = name in self.hooks and PathFinder.find_spec(name, path)
        if not spec or not spec.origin or program.is_user_file(spec.origin):
            return None
        execute = spec.loader.exec_module

        def execute_and_hook(module: ModuleType) -> None:
            execute(module)
            self.hooks[name](module)

        spec.loader.exec_module = execute_and_hook
        return spec  # type: ignore[no-any-return]


def hide_probe_modules() -> None:
    """Lets the program import its own modules, even if the probe has used the same names."""
    sys.path[0] = program.FOLDER
    sys.path_importer_cache.clear()
    for folder in program.PROBE_FOLDER, program.FOLDER:
        for entry in os.listdir(folder):
            name, ending = os.path.splitext(entry)
            if ending == ".py" and name not in sys.builtin_module_names:
                sys.modules.pop(name, None)


def enter_folder_if_needed() -> None:
    """Changes to the program's folder, if the program names a file that exists only there."""
    names = re.findall(r"""["']((?:\.\.?/)*[\w -][\w. -]*)[/\\"']""", program.source_text())
    if any(os.path.exists(os.path.join(program.FOLDER, name)) and not os.path.exists(name)
           for name in set(names)):
        sys.argv = [os.path.abspath(word) if os.path.exists(word) else word for word in sys.argv]
        os.chdir(program.FOLDER)


def refuse_other_library(session: Session) -> None:
    library = OTHER_LIBRARY.search(program.source_text())
    if library and not WATCHED_LIBRARY.search(program.source_text()):
        session.give_up(f"carom cannot watch {library[1]}. It watches pygame, tkinter, turtle and "
                        "matplotlib.",
                        "Make the program print its balls in each frame, and use: "
                        "xvfb-run carom --run python3 FILE")


def run(session: Session) -> NoReturn:
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = program.FILE
    package, root = program.find_package()
    if package:  # The program is meant to be started with `python -m`.
        module.__package__ = package
        sys.path.insert(1, root)
    try:
        exec(sources.code_of(program.FILE), vars(module))
    except SystemExit as leaving:
        if leaving.code:
            session.fail(leaving)
    except ModuleNotFoundError as error:
        session.give_up(f"{sys.executable} has no module named {error.name}.",
                        "Install the module, or set CAROM_PYTHON to a Python that has it.")
    except BaseException as error:
        session.fail(error)
    session.end_frame_if_shown()
    session.finish()


def main() -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy",
                      PYGAME_HIDE_SUPPORT_PROMPT="1", MPLBACKEND="agg")
    del sys.argv[0]
    session = Session()
    clock.seed_random(random)
    tkinter, matplotlib = TkinterHooks(session), MatplotlibHooks(session)
    if "datetime" in program.source_text():
        session.clock.hook_datetime(importlib.import_module("datetime"))
    sys.meta_path.insert(0, ImportHooks({
        "pygame": lambda module: PygameHooks(session, module),
        "tkinter": tkinter.hook_tkinter,
        "turtle": tkinter.hook_turtle,
        "matplotlib": matplotlib.hook_matplotlib,
        "matplotlib.pyplot": matplotlib.hook_pyplot,
        "matplotlib.animation": matplotlib.hook_animation,
        "asyncio.selector_events": session.clock.hook_asyncio,
        "numpy.random": clock.seed_numpy,
        **hook_native.IMPORT_HOOKS,
    }))
    if sources.ASKS_CAROM:
        sources.hook_imports()
        session.recorder.install()
    landlock.allow_writes_only_in(program.PROBE_FOLDER, "/dev")
    hook_files.install()
    hide_probe_modules()
    enter_folder_if_needed()
    refuse_other_library(session)
    session.begin_frame()
    run(session)


if __name__ == "__main__":
    main()
