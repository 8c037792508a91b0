"""Starts carom's probe for Python.

The probe runs a program as `python FILE ARGS` would, but with no window. It finds the program's
balls, and writes them as a trace. docs/probes.md explains the files and the words.
"""
from __future__ import annotations

import functools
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
from session import Session

WATCHED_LIBRARY = re.compile(r"\b(pygame|tkinter|turtle|matplotlib|pylab)\b")
OTHER_LIBRARY = re.compile(r"^\s*(?:from|import) (pyglet|arcade|kivy|PyQt\d|PySide\d|vpython|wx|"
                           r"ursina|panda3d|pyxel|pyray|raylib|OpenGL|taichi|p5|py5)\b", re.M)
PROBE_NAMES = {name[:-len(".py")] for name in os.listdir(program.PROBE_FOLDER)} - {"__main__"}

# The probe's modules, while they are hidden from the program.
probe_modules: dict[str, ModuleType] = {}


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


def swap_modules(folder: str, modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
    """Makes imports look in another folder. Returns the modules that were in the way."""
    sys.path[0] = folder
    sys.path_importer_cache.pop(folder, None)
    hidden = {name: sys.modules.pop(name) for name in PROBE_NAMES & sys.modules.keys()}
    sys.modules.update(modules)
    return hidden


def hide_probe_modules() -> None:
    """Lets the program import its own modules, even if the probe has used the same names."""
    probe_modules.update(swap_modules(program.FOLDER, {}))
    sys.path_importer_cache.clear()
    for entry in os.listdir(program.FOLDER):
        name, ending = os.path.splitext(entry)
        if ending == ".py" and name not in sys.builtin_module_names:
            sys.modules.pop(name, None)


@functools.lru_cache(maxsize=None)
def tkinter_hooks(session: Session) -> Any:
    """Loads the stand-in for Tk. It is large, so other programs must not wait for it."""
    folder, own_modules = sys.path[0], swap_modules(program.PROBE_FOLDER, probe_modules)
    hooks = importlib.import_module("hook_tkinter").TkinterHooks(session)
    swap_modules(folder, own_modules)
    return hooks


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
    matplotlib = MatplotlibHooks(session)
    if "datetime" in program.source_text():
        session.clock.hook_datetime(importlib.import_module("datetime"))
    sys.meta_path.insert(0, ImportHooks({
        "pygame": lambda module: PygameHooks(session, module),
        "tkinter": lambda module: tkinter_hooks(session).hook_tkinter(module),
        "turtle": lambda module: tkinter_hooks(session).hook_turtle(module),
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
