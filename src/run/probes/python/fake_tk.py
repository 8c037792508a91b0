"""Replaces Tk, because Tk needs a display. The fake_tk_ files have the widgets.

The Tcl interpreter is real, so variables such as IntVar work as usual. Every Tk command is either
answered as Tk would answer it, or listed as one that changes only looks, or ends the run.
"""
from __future__ import annotations

from typing import Any, Callable, NoReturn

import fake_tk_controls as controls
import fake_tk_windows as windows
import link
import program
from fake_tk_canvas import Canvas
from fake_tk_images import Image
from fake_tk_items import CanvasItem
from fake_tk_lists import Listbox, Menu
from fake_tk_widget import CONTAINERS, USUAL_SIZES, Widget, Window
from fake_tk_words import BadCommand, UnknownCommand, font_options, options_of

WIDGETS: dict[str, type[Widget]] = {
    **dict.fromkeys((*CONTAINERS, *USUAL_SIZES), Widget),
    "toplevel": Window, "canvas": Canvas, "button": controls.Button, "entry": controls.Entry,
    "checkbutton": controls.Checkbutton, "radiobutton": controls.Radiobutton,
    "spinbox": controls.Spinbox, "combobox": controls.Combobox, "scale": controls.Scale,
    "ttk::scale": controls.ThemedScale, "menu": Menu, "listbox": Listbox,
}
# The commands that change only looks, and have no result. Some are named with their first word.
LOOKS = {"bell", "raise", "lower", "grab set", "grab release", "option add", "option clear",
         "tk_setPalette", "tk_bisque", "tk::PlaceWindow", "tk_focusFollowsMouse", "tk_popup",
         "clipboard clear", "clipboard append", "font delete", "image delete", "ttk::setTheme",
         "ttk::style configure", "ttk::style map", "ttk::style layout", "ttk::style element",
         "PyImagingPhoto"}
# These commands change only looks if they have arguments. Without any, they ask a question.
LOOKS_WITH_ARGUMENTS = {"focus": 1, "tk scaling": 2, "ttk::style theme": 3}
FIXED_ANSWERS = {"tk windowingsystem": "x11", "ttk::style theme names": ("clam", "alt", "default"),
                 "font families": ("Courier", "Helvetica", "Times")}
# Tcl has these commands too, but they need its event loop, which does not run.
EVENT_LOOP = {"after", "update", "vwait"}
FONTS = "Default", "Text", "Fixed", "Menu", "Heading", "Caption", "Icon", "Tooltip"
PLAIN_FONT: dict[str, Any] = {"family": "Helvetica", "size": 10, "weight": "normal",
                              "slant": "roman", "underline": 0, "overstrike": 0}


class FakeTk:
    """Replaces the result of _tkinter.create. tkinter sends every Tk command to its `call`."""

    def __init__(self, tcl: Any, error_class: type[Exception],
                 give_up: Callable[..., NoReturn]) -> None:
        self.tcl, self.error_class, self.give_up = tcl, error_class, give_up
        self.tcl_commands = set(map(str, tcl.splitlist(tcl.call("info", "commands")))) - EVENT_LOOP
        self.root = Window(self, "toplevel", ".")
        self.widgets: dict[str, Widget] = {".": self.root}
        self.images: dict[str, Image] = {}
        self.fonts: dict[str, dict[str, Any]] = {f"Tk{name}Font": {} for name in FONTS}
        self.moved_scales: dict[str, controls.Scale] = {}  # Their commands are due.
        self.mouse: tuple[float, float] = 0, 0  # In the coordinates of the canvas.
        self.estimates: set[str] = set()
        self.is_measuring_for_looks = False
        self.has_changed, self.needs_layout = False, True
        tcl.setvar("tk_version", tcl.getvar("tcl_version"))
        tcl.setvar("tk_patchLevel", tcl.call("info", "patchlevel"))
        tcl.eval("namespace eval ttk {variable currentTheme default}")

    def __getattr__(self, name: str) -> Any:
        return getattr(self.tcl, name)

    def getint(self, value: Any) -> Any:
        return value if isinstance(value, CanvasItem) else self.tcl.getint(value)

    def createcommand(self, name: str, function: Any) -> None:
        self.tcl_commands.add(name)
        self.tcl.createcommand(name, function)

    def eval(self, script: str) -> Any:
        if (script.split() or ["list"])[0] in self.tcl_commands:
            return self.tcl.eval(script)
        return self.call(*self.tcl.splitlist(script))

    def call(self, *words: Any) -> Any:
        words = words[0] if len(words) == 1 and isinstance(words[0], tuple) else words
        kinds = list(map(type, words))
        words = words[:kinds.index(type(None))] if type(None) in kinds else words
        if self.images:
            words = tuple(self.images.get(str(word), word) if type(last) is str and last == "-image"
                          else word for last, word in zip(("",) + words, words))
        try:
            answer = self.run(str(words[0]), words[1:])
        except BadCommand as error:
            raise self.error_class(str(error)) from None
        except UnknownCommand:
            self.refuse(words)
        return "" if answer is None else answer

    def refuse(self, words: tuple[Any, ...]) -> NoReturn:
        widget = self.widgets.get(str(words[0]))
        command = " ".join([widget.kind if widget else str(words[0]), *map(str, words[1:3])])
        self.give_up(f"The program uses the Tk command '{command}' at {program.current_line()}, "
                     "and carom cannot run it without a window.",
                     "Make the program print its balls, and use: "
                     "xvfb-run carom --run python3 FILE")

    def run(self, name: str, words: tuple[Any, ...]) -> Any:
        if name in self.widgets:
            return self.widgets[name].run(*words)
        if name in self.tcl_commands:
            return self.tcl.call(name, *words)
        if name in self.images:
            return self.images[name].run(self.images, *words)
        if name.startswith("."):
            raise BadCommand(f'invalid command name "{name}"')
        if name in ("pack", "grid", "place"):
            return windows.manage(self, name, *words)
        if name in ("image", "font", "destroy"):
            return getattr(self, name)(*words)
        if name == "tk_messageBox":
            return self.message_box(options_of(words))
        if name == "winfo":
            return windows.winfo(self, *words)
        if name == "wm":
            return windows.window_of(self, self.widget(words[1])).wm(words[0], *words[2:])
        widget_class = WIDGETS.get(name) or WIDGETS.get(name.rpartition("::")[2])
        if widget_class:
            widget = self.widgets[str(words[0])] = widget_class(self, name, str(words[0]))
            widget.configure(options_of(words[1:]))
            return widget.path
        return self.answer_from_lists([name, *map(str, words)])

    def answer_from_lists(self, words: list[str]) -> Any:
        for start in words[0], " ".join(words[:2]):
            if start in LOOKS or len(words) > LOOKS_WITH_ARGUMENTS.get(start, len(words)):
                return ""
        if " ".join(words) not in FIXED_ANSWERS:
            raise UnknownCommand
        return FIXED_ANSWERS[" ".join(words)]

    def widget(self, path: Any) -> Widget:
        if str(path) not in self.widgets:
            raise BadCommand(f'bad window path name "{path}"')
        return self.widgets[str(path)]

    def destroy(self, *paths: Any) -> None:
        for path in map(str, paths):
            if path in self.widgets and path != ".":
                self.widgets.pop(path).layout.forget()
        self.needs_layout = True

    def message_box(self, options: dict[str, Any]) -> str:
        """A message is closed at once. Only the user could answer a question."""
        if options.get("type", "ok") != "ok":
            raise UnknownCommand
        return "ok"

    def image(self, what: str, *words: Any) -> Any:
        if what == "create":
            image = Image(words[1])
            image.configure(options_of(words[2:]))
            return self.images.setdefault(image, image)
        if what in ("width", "height"):
            return self.images[str(words[0])].size[what == "height"]
        return tuple(self.images) if what == "names" else self.answer_from_lists(["image", what])

    def font(self, what: str, name: Any = "", *words: Any) -> Any:
        if what == "names":
            return tuple(self.fonts)
        if what == "create" or what == "configure" and len(words) > 1:
            self.fonts.setdefault(str(name), {}).update(options_of(words))
            return name if what == "create" else ""
        if what not in ("actual", "config", "configure"):
            return self.answer_from_lists(["font", what])
        options = {**PLAIN_FONT, **self.fonts.get(str(name), font_options(name))}
        if len(words) == 1:
            return options[str(words[0])[1:]]
        return tuple(word for key, value in options.items() for word in (f"-{key}", value))

    def has_variable(self, name: str) -> bool:
        return bool(self.tcl.getboolean(self.tcl.call("info", "exists", f"::{name}")))

    def variable_text(self, name: str) -> str | None:
        if not self.has_variable(name):
            return None
        return str(self.tcl.eval(f"set {{::{name}}}"))

    def watch_variable(self, name: str, function: Callable[..., None]) -> None:
        command = f"carom_watch{len(self.tcl_commands)}"
        self.createcommand(command, function)
        self.tcl.call("trace", "add", "variable", f"::{name}", "write", command)

    def note_estimate(self, subject: str) -> None:
        """Tells the user, once for each subject, that an answer may differ from Tk's."""
        if subject not in self.estimates and not self.is_measuring_for_looks:
            self.estimates.add(subject)
            link.report("note", f"The program uses {subject} at {program.current_line()}. carom "
                        "can only estimate it, so the game may differ from a run in a window.")

    def measure(self, widget: Widget) -> None:
        """Records that the program is told the size of a widget."""
        layout = widget.layout
        if not layout.is_mapped or layout.is_measured:
            return
        layout.is_measured = True
        is_fixed = widget.fixed_size if isinstance(widget, Window) else (
            widget.kind == "canvas" and tuple(layout.size) == widget.request())
        if not is_fixed and any(other.layout.manager in ("pack", "grid")
                                and other.kind not in (*CONTAINERS, "canvas", "scrollbar")
                                for other in self.widgets.values()):
            self.note_estimate("a size that depends on the fonts of its controls")

    def canvas(self) -> Canvas:
        """Returns the canvas that has the most items, or an empty canvas if there is none."""
        canvases = [widget for widget in self.widgets.values() if isinstance(widget, Canvas)]
        return max(canvases or [Canvas(self, "canvas", "")], key=lambda canvas: len(canvas.items))
