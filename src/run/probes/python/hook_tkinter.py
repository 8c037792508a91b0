"""Replaces tkinter's main loop, timers and input. Also decides where a turtle's frame ends."""
from __future__ import annotations

import itertools
import re
import sys
from typing import Any

import fake_tk_windows as windows
import messages
import program
from clock import MILLISECOND, SECOND
from fake_tk import FakeTk
from session import Session
from shapes import Drawing, Picture

# The keys that have different names in carom and in Tk.
KEYS = {"enter": "Return", "escape": "Escape", "tab": "Tab", "backspace": "BackSpace",
        "left": "Left", "right": "Right", "up": "Up", "down": "Down",
        "shift": "Shift_L", "ctrl": "Control_L", "alt": "Alt_L"}
# For each action, the Tk patterns that can bind it. The most exact pattern comes first.
PATTERNS = {"down": ["Button-1", "Button", "1"], "up": ["ButtonRelease-1", "ButtonRelease"],
            "move": ["Motion"], "drag": ["B1-Motion", "Button1-Motion", "Motion"],
            "keydown": ["Key-{}", "{}", "Key"], "keyup": ["KeyRelease-{}", "KeyRelease"]}
# A longer wait for a timer is divided into several frames, so that input can arrive meanwhile.
MAX_WAIT = SECOND // 2


def pattern(sequence: str) -> str:
    """Returns the short form of a Tk event pattern: <KeyPress-a> becomes Key-a."""
    return sequence.strip("<>").replace("Press", "")


class TkinterHooks:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.tkinter: Any = None
        self.tk: Any = None
        self.turtle: Any = None
        self.timers: dict[str, tuple[int, Any, Any]] = {}
        self.timer_ids = itertools.count()
        self.bindings: dict[str, dict[Any, list[Any]]] = {}
        self.is_down = self.has_quit = self.is_running_timers = False
        self.idle_updates = 0  # How many updates in a row have changed nothing.
        # The moves of this frame: each turtle, and the lines of code that moved it.
        self.moves: set[tuple[int, str]] = set()

    def hook_tkinter(self, tkinter: Any) -> None:
        self.tkinter = tkinter
        create_tcl, misc = tkinter._tkinter.create, tkinter.Misc

        def create(*_: Any) -> FakeTk:
            tcl = create_tcl(None, "carom", "Tk", 0, 1, 0)
            self.tk, self.has_quit = FakeTk(tcl, tkinter.TclError, self.session.give_up), False
            self.session.suggest_inputs = self.suggest_inputs
            return self.tk

        def stop(_: Any) -> None:
            self.has_quit = True

        tkinter._tkinter.create = create
        tkinter.Tk.readprofile = lambda *_: None
        tkinter.Tk.destroy = misc.quit = stop
        tkinter.Tk.report_callback_exception = lambda _, kind, error, tb: self.session.fail(error)
        tkinter.mainloop = misc.mainloop = lambda *_: self.main_loop()
        misc.update = lambda _: self.redraw() if self.turtle else self.update()
        misc.update_idletasks = lambda _: self.redraw() if self.turtle else self.update("idle")
        misc.wait_visibility = lambda *_: self.redraw()
        misc.after = lambda _, *args: self.after(*args)
        misc.after_idle = lambda _, *args: self.after("idle", *args)
        misc.after_cancel = lambda _, name: self.timers.pop(name, None)
        misc._bind = lambda widget, *args: self.bind(widget, *args)
        misc.unbind = lambda widget, sequence, *_: self.bind(widget, ("bind", widget._w), sequence)
        misc.unbind_all = lambda widget, sequence: self.bind(widget, ("bind", "all"), sequence)
        tkinter.Canvas.tag_unbind = lambda widget, tag, sequence, *_: self.bind(
            widget, (widget._w, "bind", tag), sequence)

    def hook_turtle(self, turtle: Any) -> None:
        """A frame ends at the screen's update, or when one line moves the same turtle again."""
        self.turtle = turtle
        real_goto, real_update = turtle.RawTurtle._goto, turtle.TurtleScreen.update
        real_write = turtle.RawTurtle._write

        def goto(pen: Any, end: Any) -> None:
            move = id(pen), " ".join(str(call.f_lineno) for call in program.user_calls())
            if move in self.moves and pen.screen._tracing and not pen._drawing:
                real_update(pen.screen)
                before = pen._position
                self.update()
                if pen._position is not before:  # carom has moved the turtle for a staged hit.
                    end = pen._position + (turtle.Vec2D(*end) - before)
            self.moves.add(move)
            pen._speed = 0
            real_goto(pen, end)

        def update(screen: Any) -> None:
            real_update(screen)
            if program.is_user_file(sys._getframe(1).f_code.co_filename) or not screen._tracing:
                self.update()

        def write(*args: Any) -> Any:
            self.tk.is_measuring_for_looks = True  # A turtle measures every text that it writes.
            end = real_write(*args)
            self.tk.is_measuring_for_looks = False
            return end

        turtle.RawTurtle._goto, turtle.TurtleScreen.update = goto, update
        turtle.RawTurtle._write = write
        turtle.TurtleScreenBase._iscolorstring = lambda *_: True
        turtle.TurtleScreenBase._delay = lambda *_: None
        turtle.TurtleScreenBase.mainloop = lambda _: self.main_loop()

    def redraw(self) -> None:
        """Does what Tk does when it is idle: it sizes the widgets, and draws the scales."""
        tk = self.tk
        for name, widget in windows.arrange(tk) if tk.needs_layout else ():
            self.send_window_event(name, widget)
        for scale in [scale for scale in tk.moved_scales.values() if scale.layout.is_mapped]:
            tk.moved_scales.pop(scale.path, None)
            scale.call_command(scale.text)

    def send_window_event(self, name: str, widget: Any) -> None:
        """Sends an event such as Configure. A window also gets the events of its widgets."""
        if widget.path not in self.tk.widgets:
            return
        event = self.tkinter.Event()
        (event.x, event.y), (event.width, event.height) = widget.layout.position, widget.layout.size
        for tag in dict.fromkeys((widget.path, windows.window_of(self.tk, widget).path, "all")):
            for owner, function in self.bindings.get(name, {}).get(("bind", tag), []):
                if name == "Configure" and tag == widget.path and not self.turtle:
                    self.tk.measure(widget)
                event.widget = owner.nametowidget(widget.path)
                function(event)

    def show(self) -> None:
        canvas = self.tk.canvas()
        self.tk.has_changed = False
        self.moves.clear()
        width, height = canvas.field_length(0), canvas.field_length(1)
        left, top = canvas.origin
        if self.turtle:
            width, height = self.tk.root.fixed_size or (width, height)
            left, top = -width / 2, -height / 2
        box = left, top, left + width, top + height
        drawn = [shape for item in canvas.items.values()
                 for shape in item.shapes(-1 if self.turtle else 1)]
        self.session.show(Picture(box, Drawing(drawn).drawn, y_up=bool(self.turtle)))

    def update(self, kind: str = "") -> None:
        """Shows the canvas if it has changed, and then runs the due timers, as Tk's update does.

        With the kind "idle", only the functions that were given to after_idle are run.
        """
        if self.has_quit:
            self.session.finish()
        self.redraw()
        has_changed, was_shown = self.tk.has_changed, self.session.is_shown
        self.idle_updates = 0 if has_changed else self.idle_updates + 1
        if has_changed or not was_shown:
            self.show()
        if self.turtle or self.idle_updates > 1 and was_shown:
            self.session.end_frame_if_shown()
        if not self.is_running_timers:
            self.run_timers(kind)

    def after(self, milliseconds: Any, function: Any = None, *args: Any) -> str | None:
        delay = 0 if milliseconds == "idle" else round(milliseconds * MILLISECOND)
        if function is None:
            self.session.wait(delay)
            return None
        kind = "idle" if milliseconds == "idle" else ""
        name = f"after#{next(self.timer_ids)}{kind}"
        self.timers[name] = self.session.clock.now + delay, function, args
        return name

    def run_timers(self, kind: str = "") -> None:
        self.is_running_timers = True
        if not kind:
            self.deliver_events()
        for name, (due, function, args) in sorted(self.timers.items(), key=lambda t: t[1][0]):
            if due <= self.session.clock.now and name in self.timers and name.endswith(kind):
                del self.timers[name]
                function(*args)
        self.is_running_timers = False

    def main_loop(self) -> None:
        session = self.session
        while not self.has_quit:
            self.redraw()
            if self.tk.has_changed or not self.timers or not session.picture:
                self.show()
            due = min((due for due, *_ in self.timers.values()), default=0)
            # The balls may be only in a timer's arguments, and in no variable.
            session.callbacks = {"after": [(call, *args) for _, call, args in self.timers.values()]}
            session.poll()
            session.wait(min(due - session.clock.now, MAX_WAIT))
            self.run_timers()

    def bind(self, widget: Any, target: Any, sequence: Any = None, function: Any = None,
             add: Any = None, *_: Any) -> str:
        """Stores a binding. `target` is the Tcl command; for a canvas item it ends with a tag."""
        functions = self.bindings.setdefault(pattern(sequence or ""), {})
        kept = functions.get(target, []) if add else []
        functions[target] = kept + [(widget, function)] if function else []
        return ""

    def deliver_events(self) -> None:
        events, self.session.events = self.session.events, []
        for action, rest in events:
            if action == "press":
                self.press(rest)
            elif action.startswith("key"):
                character = {"space": " ", "enter": "\r"}.get(rest, rest if len(rest) == 1 else "")
                self.call_bindings(action, KEYS.get(rest, rest), character)
            else:
                self.send_mouse(action, *rest.split())

    def send_mouse(self, action: str, x: str, y: str, in_world: str = "") -> None:
        point = float(x), float(y)
        if self.turtle and self.session.picture and not in_world:
            left, _, _, top = self.session.picture.box
            point = left + point[0], top - point[1]
        if point != self.session.mouse:
            self.session.mouse = point
            self.tk.mouse = point[0], -point[1] if self.turtle else point[1]
            self.call_bindings("drag" if self.is_down else "move")
        if action != "move":
            self.is_down = action == "down"
            self.call_bindings(action)

    def call_bindings(self, action: str, key: str = "", character: str = "") -> None:
        """Calls the most exact binding of the window, the canvas and the item at the mouse."""
        event = self.tkinter.Event()
        canvas = self.tk.canvas()
        x, y = map(round, self.tk.mouse)
        event.x, event.y = x - canvas.origin[0], y - canvas.origin[1]
        event.x_root = event.x + canvas.layout.on_screen(0)
        event.y_root = event.y + canvas.layout.on_screen(1)
        event.keysym, event.char, event.num, event.state = key, character, 1, 0
        pointed = canvas.point_at(x, y)
        names = [name.format(key) for name in reversed(PATTERNS[action])]
        bound = {target: functions for name in names
                 for target, functions in self.bindings.get(name, {}).items() if functions}
        for target, functions in bound.items():
            if len(target) > 2:
                is_reached = pointed in canvas.find(target[2])
            else:
                is_reached = bool(key) or self.tk.widgets.get(target[1], canvas) in (
                    canvas, self.tk.widgets["."])
            for event.widget, function in functions if is_reached else ():
                function(event)

    def buttons(self) -> dict[str, Any]:
        return {str(widget.do_cget("-text")): widget for widget in self.tk.widgets.values()
                if widget.kind in ("button", "checkbutton", "radiobutton")
                and widget.do_cget("-text") != ""}

    def press(self, text: str) -> None:
        buttons = {label.strip().lower(): button for label, button in self.buttons().items()}
        if text.lower() in buttons:
            self.tk.call(buttons[text.lower()].path, "invoke")
        else:
            messages.note_no_button(self.session.frame, text)

    def suggest_inputs(self) -> list[str]:
        """Returns the buttons, clicks and keys that the program has bound, in the form of --do."""
        carom_names = {tk_name: name for name, tk_name in {**KEYS, "space": "space"}.items()}
        bound = [re.sub(r"Key\w*-", "", name) for name in self.bindings]
        clicks = ["click:100,100"] if any(re.match("Button|1", name) for name in bound) else []
        keys = [f"key:{carom_names.get(name, name)}" for name in bound
                if name in carom_names or name.isalpha() and len(name) == 1]
        labels = [label for label, button in self.buttons().items() if button.option("command")]
        return [f"click:{label}" for label in labels] + clicks + keys
