"""What all widgets have: options, commands, and a place in the window."""
from __future__ import annotations

import re
from typing import Any

import fake_tk_layout as layout
from fake_tk_words import (BadCommand, UnknownCommand, is_true, list_of, option_name, options_of,
                           pixels_of, text_size)

DEFAULTS = {"background": "#d9d9d9", "foreground": "#000000", "state": "normal", "text": "",
            "width": 0, "height": 0, "borderwidth": 0, "highlightthickness": 0, "relief": "flat",
            "font": "TkDefaultFont", "image": "", "cursor": "", "command": "", "textvariable": ""}
CONTAINERS = "toplevel", "frame", "labelframe", "panedwindow", "notebook"
# The commands of each kind of widget that change only its looks, and have no result.
LOOKS = {
    "button": {"flash"},
    "entry": {"icursor", "selection", "xview"},
    "combobox": {"icursor", "selection", "xview"},
    "spinbox": {"icursor", "selection", "xview"},
    "listbox": {"see", "itemconfigure", "activate", "yview"},
    "menu": {"post", "unpost"},
    "progressbar": {"start", "stop", "step"},
    "scrollbar": {"set"},
    "text": {"insert", "delete", "see", "mark", "tag", "yview"},
}
# The usual size of a widget without text. The true size depends on the fonts and the theme.
USUAL_SIZES = {"button": (30, 31), "checkbutton": (28, 23), "radiobutton": (32, 23),
               "label": (4, 21), "entry": (186, 23), "spinbox": (199, 23), "combobox": (199, 23),
               "scale": (104, 42), "scrollbar": (13, 13), "separator": (2, 2),
               "progressbar": (102, 17), "menubutton": (40, 29), "message": (10, 21),
               "listbox": (184, 184), "text": (644, 412), "menu": (1, 1), "sizegrip": (15, 15)}


def is_question(verb: str, words: tuple[Any, ...]) -> bool:
    """Whether a command of LOOKS has the form that asks for a value."""
    if verb in ("xview", "yview"):
        return not words
    return verb in ("selection", "mark", "tag") and words[0] not in (
        "add", "remove", "delete", "configure", "raise", "lower", "set", "unset", "clear", "range")


class Widget:
    """Any widget. The method `do_NAME` runs the widget's command NAME."""
    defaults: dict[str, Any] = {}

    def __init__(self, tk: Any, command: str, path: str) -> None:
        self.tk = tk
        self.path = path
        self.kind = command.rpartition(":")[2]
        self.is_themed = command.startswith("ttk::")
        self.options: dict[str, Any] = {}
        self.states: set[str] = set()
        self.layout = layout.Layout(self)

    def option(self, name: str) -> Any:
        for source in self.options, self.defaults, DEFAULTS:
            if name in source:
                return source[name]
        raise UnknownCommand

    def is_disabled(self) -> bool:
        return self.option("state") == "disabled" or "disabled" in self.states

    def inset(self, axis: int) -> int:
        """Returns the pixels between the widget's edge and its content."""
        padding = self.options.get(("padx", "pady")[axis])
        if self.options.get("padding"):
            padding = list_of(self.options["padding"])[:2][-axis]
        return sum(map(pixels_of, (self.option("borderwidth"), self.option("highlightthickness"),
                                   padding)))

    def own_size(self) -> tuple[int, int]:
        """Returns the size that the widget asks for if no other widgets are inside it."""
        if self.kind in CONTAINERS:
            least = 200 if self.kind == "toplevel" else 1
            return (pixels_of(self.option("width")) or least,
                    pixels_of(self.option("height")) or least)
        width, height = USUAL_SIZES[self.kind]
        if self.kind == "scale" and str(self.option("orient")).startswith("v"):
            return height, width
        content = getattr(self.option("image"), "size", None) or text_size(
            self.do_cget("-text"), self.option("font"))
        return width + content[0], height + max(content[1] - text_size("", "")[1], 0)

    def request(self) -> tuple[int, int]:
        return self.layout.request()

    def run(self, verb: str, *words: Any) -> Any:
        method = getattr(self, f"do_{verb}", None)
        if method:
            return method(*words)
        if verb in LOOKS.get(self.kind, ()) and not is_question(verb, words):
            return ""
        raise UnknownCommand

    def configure(self, options: dict[str, Any]) -> None:
        self.options.update(options)
        self.tk.needs_layout |= bool(options.keys() & {"width", "height", "borderwidth",
                                                       "highlightthickness"})

    def do_configure(self, *words: Any) -> Any:
        if len(words) == 1:
            return words[0], "", "", "", self.do_cget(words[0])
        if not words:
            names = {**DEFAULTS, **self.defaults, **self.options}
            return tuple(self.do_configure(f"-{name}") for name in names)
        self.configure(options_of(words))
        return ""

    def do_cget(self, word: Any) -> Any:
        name = option_name(word)
        variable = str(self.option("textvariable"))
        if name == "text" and variable and self.tk.has_variable(variable):
            return self.tk.tcl.globalgetvar(variable)
        return self.option(name)

    def do_add(self, *words: Any) -> None:
        """Adds a page to a notebook, or a pane to a paned window."""
        if self.kind not in ("notebook", "panedwindow"):
            raise UnknownCommand
        orient = self.options.get("orient", "vertical" if self.is_themed else "horizontal")
        side = "top" if orient == "vertical" else "left"
        if self.kind == "panedwindow" or not self.layout.content:
            options = {"side": side, "fill": "both", "expand": 1}
            self.tk.widget(words[0]).layout.manage("pack", self.layout, options)
            self.tk.needs_layout = True

    def do_state(self, *flags: Any) -> str:
        for flag in " ".join(flags).split():
            (self.states.discard if flag[0] == "!" else self.states.add)(flag.lstrip("!"))
        return "" if flags else " ".join(sorted(self.active_states()))

    def active_states(self) -> set[str]:
        return self.states | {str(self.option("state"))} - {"normal"}

    def do_instate(self, flags: str) -> bool:
        return all((flag.lstrip("!") in self.active_states()) != (flag[0] == "!")
                   for flag in flags.split())


class Window(Widget):
    """The main window, or a Toplevel. It answers the commands of `wm`."""
    # These commands change only how the desktop shows the window.
    LOOKS = {"iconbitmap", "iconphoto", "iconname", "protocol", "resizable", "overrideredirect",
             "transient", "withdraw", "deiconify", "iconify", "focusmodel", "group", "aspect"}
    SCREEN = 1920, 1080

    def __init__(self, tk: Any, command: str, path: str) -> None:
        super().__init__(tk, command, path)
        self.title = "tk"
        self.fixed_size: tuple[int, ...] | None = None
        self.limits: dict[str, tuple[int, ...]] = {"minsize": (1, 1), "maxsize": (2**15, 2**15)}
        self.is_full_screen = False

    def wanted_size(self) -> list[int]:
        size = self.SCREEN if self.is_full_screen else self.fixed_size or self.request()
        return [max(least, min(side, most)) for side, least, most
                in zip(size, self.limits["minsize"], self.limits["maxsize"])]

    def wm(self, what: str, *words: Any) -> Any:
        if what == "geometry" and words:
            self.set_geometry(str(words[0]))
        elif what == "geometry":
            return self.layout.geometry()
        elif what == "title":
            self.title = str(words[0]) if words else self.title
            return "" if words else self.title
        elif what in self.limits and words:
            self.limits[what] = tuple(map(pixels_of, words))
        elif what == "state":
            self.is_full_screen = words[0] == "zoomed" if words else self.is_full_screen
            return "" if words else "normal"
        elif what == "attributes" and words == ("-fullscreen",):
            return int(self.is_full_screen)
        elif what == "attributes" and len(words) > 1:
            options = options_of(words)
            flag = options.get("fullscreen", options.get("zoomed", self.is_full_screen))
            self.is_full_screen = is_true(flag)
        elif what not in self.LOOKS:
            raise UnknownCommand
        self.tk.needs_layout = True
        return ""

    def set_geometry(self, text: str) -> None:
        found = re.fullmatch(r"=?(?:(\d+)x(\d+))?(?:([+-]-?\d+)([+-]-?\d+))?", text)
        if not found:
            raise BadCommand(f'bad geometry specifier "{text}"')
        if found[1] or not text:
            self.fixed_size = (int(found[1]), int(found[2])) if text else None
        for axis, offset in enumerate(found.group(3, 4) if found[3] else ()):
            room = self.SCREEN[axis] - self.wanted_size()[axis]
            gap = int(offset[1:])
            self.layout.position[axis] = gap if offset[0] == "+" else room - gap
