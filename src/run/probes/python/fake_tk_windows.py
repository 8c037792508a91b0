"""The commands about the tree of widgets: winfo, pack, grid and place."""
from __future__ import annotations

from typing import Any

from fake_tk_layout import Layout
from fake_tk_widget import Widget, Window
from fake_tk_words import (UnknownCommand, distance_of, hex_color, is_true, list_of, options_of,
                           pixels_of)


def parent_of(path: str) -> str:
    return "" if path == "." else path.rpartition(".")[0] or "."


def window_of(tk: Any, widget: Widget) -> Window:
    while not isinstance(widget, Window):
        widget = tk.widget(parent_of(widget.path))
    return widget


def winfo(tk: Any, what: str, path: Any = ".", *words: Any) -> Any:
    if what == "exists":
        return int(str(path) in tk.widgets)
    widget = tk.widget(path)
    layout, canvas = widget.layout, tk.canvas()
    if what in ("pixels", "fpixels"):
        return (pixels_of if what == "pixels" else distance_of)(words[0])
    if what == "rgb" and hex_color(str(words[0])):
        return tuple(257 * byte for byte in bytes.fromhex(hex_color(str(words[0]))[1:]))
    if what in ("width", "height"):
        tk.measure(widget)
        return layout.size[what == "height"]
    if what in ("reqwidth", "reqheight"):
        layout.is_measured = True
        return widget.request()[what == "reqheight"]
    if what == "children":
        return tuple(child for child in tk.widgets if parent_of(child) == widget.path)
    pointer = tuple(round(tk.mouse[axis]) - canvas.origin[axis] + canvas.layout.on_screen(axis)
                    for axis in (0, 1))
    answers = {"screenwidth": Window.SCREEN[0], "screenheight": Window.SCREEN[1],
               "x": layout.position[0], "y": layout.position[1], "geometry": layout.geometry(),
               "rootx": layout.on_screen(0), "rooty": layout.on_screen(1),
               "pointerx": pointer[0], "pointery": pointer[1], "pointerxy": pointer,
               "ismapped": int(layout.is_mapped), "viewable": int(layout.is_mapped),
               "toplevel": window_of(tk, widget).path, "parent": parent_of(widget.path),
               "name": widget.path.rpartition(".")[2], "manager": layout.manager,
               "class": "T" * widget.is_themed + widget.kind.capitalize(), "depth": 24}
    if what not in answers:
        raise UnknownCommand
    return answers[what]


def manage(tk: Any, manager: str, verb: str, path: Any = ".", *words: Any) -> Any:
    """Runs a command of pack, grid or place."""
    layout: Layout = tk.widget(path).layout
    tk.needs_layout = True
    if verb == "configure":
        options = options_of(words)
        if options.keys() & {"before", "after"}:
            pack_beside(tk, layout, options)
        else:
            usual = layout.master.widget.path if layout.master else parent_of(str(path))
            layout.manage(manager, tk.widget(options.get("in", usual)).layout, options)
    elif verb in ("forget", "remove"):
        layout.forget()
        layout.options = layout.options if verb == "remove" else {}
    elif verb == "propagate":
        layout.propagates = is_true(words[0]) if words else layout.propagates
        return int(layout.propagates)
    elif verb in ("columnconfigure", "rowconfigure") and len(words) > 2:
        axis = int(verb == "rowconfigure")
        indices = range(layout.line_count(axis)) if words[0] == "all" else list_of(words[0])
        for index in indices:
            layout.line_options.setdefault((axis, int(str(index))), {}).update(
                options_of(words[1:]))
    elif verb in ("slaves", "content") and not words:
        return tuple(part.widget.path for part in layout.managed_by(manager))
    elif verb != "anchor":
        raise UnknownCommand
    return ""


def pack_beside(tk: Any, layout: Layout, options: dict[str, Any]) -> None:
    other = tk.widget(options.get("before") or options["after"]).layout
    layout.manage("pack", other.master, options)
    content = other.master.content
    content.remove(layout)
    content.insert(content.index(other) + ("after" in options), layout)


def arrange(tk: Any) -> list[tuple[str, Widget]]:
    """Gives all widgets their sizes. Returns the events that Tk would send because of that."""
    tk.needs_layout = False
    before = {widget: widget.layout.geometry() for widget in tk.widgets.values()}
    events, exposures = [], []
    for window in (widget for widget in before if isinstance(widget, Window)):
        window.layout.size = window.wanted_size()
        for layout in window.layout.arrange():
            widget = layout.widget
            if not layout.is_mapped or layout.geometry() != before.get(widget):
                events += [("Configure", widget)] + [("Map", widget)] * (not layout.is_mapped)
                exposures += [("Visibility", widget)] * (not layout.is_mapped)
                exposures.append(("Expose", widget))
                layout.is_mapped = True
                for axis in (0, 1) if widget.kind == "canvas" else ():
                    widget.confine(axis)
    return events + exposures
