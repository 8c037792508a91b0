"""The widgets that hold a value. Each keeps its value equal to its Tcl variable."""
from __future__ import annotations

import math
from typing import Any

from fake_tk_widget import Widget
from fake_tk_words import BadCommand, UnknownCommand, list_of, option_name


class Button(Widget):
    def call_command(self, *words: Any) -> Any:
        command = list_of(self.option("command"))
        return self.tk.call(*command, *words) if command else ""

    def do_invoke(self) -> Any:
        return "" if self.is_disabled() else self.call_command()


class Checkbutton(Button):
    defaults = {"onvalue": "1", "offvalue": "0"}

    def configure(self, options: dict[str, Any]) -> None:
        super().configure(options)
        self.options.setdefault("variable", self.path)
        if not self.is_themed and not self.tk.has_variable(self.variable()):
            self.do_deselect()

    def variable(self) -> str:
        return str(self.option("variable"))

    def store(self, value: Any) -> None:
        self.tk.tcl.globalsetvar(self.variable(), value)

    def holds(self, value: Any) -> bool:
        text = str(int(value) if isinstance(value, bool) else value)
        return bool(self.tk.variable_text(self.variable()) == text)

    def is_selected(self) -> bool:
        return self.holds(self.option("onvalue"))

    def active_states(self) -> set[str]:
        return super().active_states() | ({"selected"} if self.is_selected() else set())

    def do_select(self) -> None:
        self.store(self.option("onvalue"))

    def do_deselect(self) -> None:
        self.store(self.option("offvalue"))

    def do_toggle(self) -> None:
        self.store(self.option("offvalue" if self.is_selected() else "onvalue"))

    def do_invoke(self) -> Any:
        if not self.is_disabled():
            self.do_toggle()
        return super().do_invoke()


class Radiobutton(Checkbutton):
    defaults = {"value": ""}

    def configure(self, options: dict[str, Any]) -> None:
        self.options.setdefault("variable", "selectedButton")
        super().configure(options)

    def is_selected(self) -> bool:
        return self.holds(self.option("value"))

    def do_select(self) -> None:
        self.store(self.option("value"))

    def do_deselect(self) -> None:
        if self.is_selected() or not self.tk.has_variable(self.variable()):
            self.store("")

    def do_toggle(self) -> None:
        self.do_select()


class Linked(Button):
    """A control whose text follows a variable. `link` is the option that names the variable."""
    link = "textvariable"
    text = ""

    def variable(self) -> str:
        return str(self.option(self.link))

    def value(self) -> str:
        text = self.tk.variable_text(self.variable()) if self.variable() else None
        return self.text if text is None else str(text)

    def store(self, text: str) -> None:
        self.text = text
        if self.variable():
            self.tk.tcl.globalsetvar(self.variable(), text)


class Entry(Linked):
    def configure(self, options: dict[str, Any]) -> None:
        self.text = self.value()
        if "text" in options:  # Tk takes this as the short form of textvariable.
            options["textvariable"] = options.pop("text")
        super().configure(options)
        if self.variable() and not self.tk.has_variable(self.variable()):
            self.store(self.text)

    def do_get(self) -> str:
        return self.value()

    def do_index(self, index: Any) -> int:
        """The cursor is at the end, because nobody types."""
        if index in ("end", "insert"):
            return len(self.value())
        if not str(index).lstrip("-").isdigit():
            raise UnknownCommand
        return min(max(int(index), 0), len(self.value()))

    def replace(self, start: int, end: int, text: str) -> None:
        if not self.active_states() & {"disabled", "readonly"} and (start < end or text):
            self.store(self.value()[:start] + text + self.value()[end:])

    def do_insert(self, index: Any, text: Any) -> None:
        self.replace(self.do_index(index), self.do_index(index), str(text))

    def do_delete(self, first: Any, last: Any = None) -> None:
        start = self.do_index(first)
        self.replace(start, start + 1 if last is None else self.do_index(last), "")


class Combobox(Entry):
    defaults: dict[str, Any] = {"values": ""}

    def choices(self) -> list[str]:
        return list_of(self.option("values"))

    def do_cget(self, word: Any) -> Any:
        if option_name(word) == "values" and self.is_themed:
            return tuple(self.choices()) or ""
        return super().do_cget(word)

    def do_set(self, text: Any) -> None:
        self.store(str(text))

    def do_current(self, index: Any = None) -> int:
        choices = self.choices()
        if index is not None:
            if not 0 <= int(index) < len(choices):
                raise BadCommand(f"Index {index} out of range")
            self.store(choices[int(index)])
        return choices.index(self.value()) if self.value() in choices else -1


def decimals_of(step: float) -> int:
    return max(-math.floor(math.log10(step)), 0) if step > 0 else 0


class Spinbox(Combobox):
    defaults = {"values": "", "from": 0.0, "to": 0.0, "increment": 1.0, "format": ""}

    def configure(self, options: dict[str, Any]) -> None:
        super().configure(options)
        low, high = sorted(float(self.option(end)) for end in ("from", "to"))
        if self.is_themed:
            return
        if "values" in options and self.choices():
            self.store(self.choices()[0])
        elif options.keys() & {"from", "to"} and low != high and not self.choices():
            try:
                number = min(max(float(self.value()), low), high)
            except ValueError:
                number = low
            decimals = decimals_of(float(self.option("increment")))
            self.store((self.option("format") or f"%.{decimals}f") % number)

    def do_invoke(self, *_: Any) -> Any:
        raise UnknownCommand


class ThemedScale(Linked):
    defaults: dict[str, Any] = {"from": 0, "to": 1.0, "value": 0, "variable": "",
                                "orient": "horizontal"}
    link = "variable"
    text = "0"

    def configure(self, options: dict[str, Any]) -> None:
        super().configure(options)
        self.text = str(options.get("value", self.text))

    def clamped(self, number: float) -> float:
        low, high = sorted(float(self.option(end)) for end in ("from", "to"))
        return min(max(number, low), high)

    def do_cget(self, word: Any) -> Any:
        return self.do_get() if option_name(word) == "value" else super().do_cget(word)

    def do_get(self, *point: Any) -> Any:
        if point:
            raise UnknownCommand
        text = self.value() or "0"
        return int(text) if text.lstrip("-").isdigit() else float(text)

    def do_set(self, number: Any) -> None:
        if not self.is_disabled():
            self.store(str(self.clamped(float(number))))
            self.call_command(self.text)


class Scale(ThemedScale):
    """The classic scale rounds its value, and calls its command only when it is next drawn."""
    defaults = {"from": 0.0, "to": 100.0, "resolution": 1.0, "digits": 0, "variable": "",
                "orient": "vertical", "length": 100, "label": ""}
    number = 0.0

    def configure(self, options: dict[str, Any]) -> None:
        Widget.configure(self, options)
        self.options.update((name, float(options[name])) for name in ("from", "to", "resolution")
                            if name in options)
        self.options["to"] = self.rounded(self.option("to"))
        if options.get("variable"):
            self.tk.watch_variable(self.variable(), self.follow_variable)
        self.follow_variable()
        if self.value() != self.text or not self.tk.has_variable(self.variable()):
            self.store(self.text)

    def rounded(self, number: float) -> float:
        start, step = float(self.option("from")), float(self.option("resolution"))
        if step <= 0:
            return number
        tick = math.floor((number - start) / step)
        return start + (tick + (number - start - tick * step >= step / 2)) * step

    def formatted(self) -> str:
        low, high, step = self.option("from"), self.option("to"), self.option("resolution")
        if step <= 0:
            step = abs(high - low) / (float(self.option("length")) or 1)
        decimals = decimals_of(step)
        if int(self.option("digits")) > 0:
            whole_digits = math.floor(math.log10(max(abs(low), abs(high)) or 1)) + 1
            decimals = max(int(self.option("digits")) - whole_digits, 0)
        return f"{self.number:.{decimals}f}"

    def follow_variable(self, *_: Any) -> None:
        """Takes a new value of the variable. A value beyond the scale's ends is set back."""
        try:
            number = self.rounded(float(self.value()) if self.variable() else self.number)
        except ValueError:
            number = self.number  # The scale keeps its value if the variable is no number.
        self.number = self.clamped(number)
        self.text = self.formatted()
        if self.number != number:
            self.store(self.text)

    def do_get(self, *point: Any) -> Any:
        if point:
            raise UnknownCommand
        return self.text

    def do_set(self, number: Any) -> None:
        new = self.clamped(self.rounded(float(number)))
        if not self.is_disabled() and new != self.number:
            self.number = new
            self.store(self.formatted())
            self.tk.moved_scales[self.path] = self
