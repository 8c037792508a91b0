"""Reads a few fields of all members of a group at once.

A search reads every field of each member, which is slow. Once the balls are known, each frame
needs only their printed fields. Those are read one column at a time, in loops that run in C.
"""
from __future__ import annotations

import contextlib
import struct
import sys
from typing import Any, Callable, Iterable, NamedTuple, Sequence

import fields
from fields import Group, Member, Place

# One field of all members: the result of `doubles`, or a list with None for each missing value.
Column = Sequence[Any]


class Table(NamedTuple):
    """The members that have a position. Item i of each part belongs to the same member."""
    indices: Sequence[int]  # The index of each member in `fields.read_members`.
    identities: Sequence[object]
    columns: dict[str, Column]


def doubles(numbers: Iterable[Any], count: int) -> memoryview:
    """Fails if any item is no number. This is quicker than an array.array."""
    return memoryview(struct.pack(f"{count}d", *numbers)).cast("d")


def with_positions(identities: Sequence[object], columns: dict[str, Column],
                   x: str, y: str) -> Table:
    """Returns the table of the members that have a number in the fields `x` and `y`."""
    if isinstance(columns[x], memoryview) and isinstance(columns[y], memoryview):
        return Table(range(len(identities)), identities, columns)
    kept = [i for i, point in enumerate(zip(columns[x], columns[y])) if None not in point]
    return Table(kept, [identities[i] for i in kept],
                 {name: [column[i] for i in kept] for name, column in columns.items()})


def table_of_members(members: list[Member], names: Iterable[str], x: str, y: str) -> Table:
    columns: dict[str, Column] = {name: [member.fields.get(name) for member in members]
                                  for name in names}
    return with_positions([member.identity for member in members], columns, x, y)


def number_at(value: Any, path: list[str]) -> float | None:
    for name in path:
        value = fields.parts(value).get(name)
    return fields.as_float(value) if fields.is_number(type(value)) else None


class TableReader:
    """Reads the tables of one group. It remembers the quickest way from a member to each field."""

    def __init__(self, group: Group) -> None:
        self.group = group
        self.getters: dict[str, list[Callable[[Any], Any]]] = {}

    def column(self, name: str, items: list[Any], path: list[str]) -> Column:
        """Returns the number at the end of the path, for each item."""
        with contextlib.suppress(Exception):  # Some item differs from the first, or is no number.
            if name not in self.getters:
                self.getters[name] = fields.getters_of(Place(items[0], [*path]))
            values: Iterable[Any] = items
            for getter in self.getters[name]:
                values = map(getter, values)
            return doubles(values, len(items))
        self.getters.pop(name, None)
        return [number_at(item, path) for item in items]

    def read(self, names: Iterable[str], x: str, y: str, scopes: dict[str, Any]) -> Table:
        holder = fields.holder_of(self.group, scopes)
        if not self.group.lists:
            columns = {name: self.column(name, [holder], name.split(".")) for name in names}
            return with_positions([None], columns, x, y)
        found = fields.parts(holder)
        if not self.group.member_class:
            return self.read_joined(names, x, y, found)
        items = fields.items_of(found.get(self.group.lists[0]), sys.maxsize)
        if set(map(type, items)) != {self.group.member_class}:
            items = [item for item in items if type(item) is self.group.member_class]
        columns = {name: self.column(name, items, name.split(".")) for name in names}
        return with_positions(items, columns, x, y)

    def read_joined(self, names: Iterable[str], x: str, y: str, found: dict[str, Any]) -> Table:
        """Reads a group whose member number i is made of item i of several lists."""
        def items_in(value: Any) -> list[Any]:
            # The items of a list are much quicker to read than the items of an array.
            return fields.items_of(value.tolist() if fields.is_array(value) else value, sys.maxsize)

        paths = {name: name.split(".") for name in names}
        lists = {key: items_in(found.get(key)) for key in {path[0] for path in paths.values()}}
        count = max(map(len, lists.values()))
        columns = {name: self.column(name, lists[key] + [None] * (count - len(lists[key])), rest)
                   for name, (key, *rest) in paths.items()}
        identities = fields.joined_identities(self.group, found, count)
        return with_positions(identities, columns, x, y)
