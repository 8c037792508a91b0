"""The widgets that hold a list of entries."""
from __future__ import annotations

from typing import Any

from fake_tk_widget import Widget
from fake_tk_words import UnknownCommand, is_true, option_name, options_of


class EntryList(Widget):
    def __init__(self, tk: Any, command: str, path: str) -> None:
        super().__init__(tk, command, path)
        self.entries: list[dict[str, Any]] = []

    def position(self, index: Any) -> int:
        if index in ("end", "last"):
            return len(self.entries) - 1
        labels = [entry.get("label") for entry in self.entries]
        if not str(index).isdigit() and index not in labels:
            raise UnknownCommand
        return int(index) if str(index).isdigit() else labels.index(index)

    def span(self, first: Any, last: Any = None) -> slice:
        return slice(self.position(first), self.position(first if last is None else last) + 1)

    def insert(self, index: Any, entries: list[dict[str, Any]]) -> None:
        at = len(self.entries) if index == "end" else self.position(index)
        self.entries[at:at] = entries

    def do_delete(self, *ends: Any) -> None:
        del self.entries[self.span(*ends)]


class Menu(EntryList):
    def configure(self, options: dict[str, Any]) -> None:
        if not self.options and is_true(options.setdefault("tearoff", 1)):
            self.entries.append({})  # The dashed line counts as the first entry.
        super().configure(options)

    def do_add(self, *words: Any) -> None:
        self.do_insert("end", *words)

    def do_insert(self, index: Any, _: str, *words: Any) -> None:
        self.insert(index, [options_of(words)])

    def do_index(self, index: Any) -> Any:
        return min(self.position(index), len(self.entries) - 1) if self.entries else "none"

    def do_entrycget(self, index: Any, name: Any) -> Any:
        return self.entries[self.position(index)].get(option_name(name), "")

    def do_entryconfigure(self, index: Any, *words: Any) -> Any:
        entry = self.entries[self.position(index)]
        entry.update(options_of(words))
        return "" if words else tuple((f"-{name}", "", "", "", entry[name]) for name in entry)


class Listbox(EntryList):
    def do_insert(self, index: Any, *labels: Any) -> None:
        self.insert(index, [{"label": label} for label in labels])

    def known_entries(self) -> list[dict[str, Any]]:
        if self.options.get("listvariable"):
            raise UnknownCommand
        return self.entries

    def do_size(self) -> int:
        return len(self.known_entries())

    def do_get(self, first: Any, last: Any = None) -> Any:
        labels = tuple(entry["label"] for entry in self.known_entries()[self.span(first, last)])
        return labels[0] if last is None and labels else labels

    def do_selection(self, how: str, *ends: Any) -> None:
        if how not in ("set", "clear"):
            raise UnknownCommand
        for entry in self.entries[self.span(*ends)]:
            entry["is_selected"] = how == "set"

    def do_curselection(self) -> tuple[int, ...]:
        return tuple(i for i, entry in enumerate(self.known_entries()) if entry.get("is_selected"))
