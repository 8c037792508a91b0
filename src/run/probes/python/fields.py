"""Reaches the fields of a ball. No other file looks inside the program's values.

A field is one number in an object. Its name is the path to it, such as "pos.x".
`read_members` goes from the program's variables to each member of a group, and `read_fields` goes
from a member to its numbers. Both take each step with `parts`. `write_members` goes the same way,
and changes the numbers.
"""
from __future__ import annotations

import collections
import contextlib
import functools
import gc
import inspect
import operator
import re
import sys
from numbers import Real
from types import FunctionType, MethodType, ModuleType
from typing import Any, Callable, Dict, NamedTuple, TypeVar

import program

T = TypeVar("T")
Fields = Dict[str, float]

# How many parts a value may have, at each depth inside a ball. A larger value does not belong to
# the ball. The ball only refers to it, as it may refer to the whole game.
MAX_PARTS = (1000, 12, 6, 3)

# The properties to read from the objects of a library, by the name of their class.
LIBRARY_PROPERTIES = {
    "Rect": ("centerx", "centery", "x", "y"),
    "FRect": ("centerx", "centery", "x", "y"),
    "CanvasItem": ("x", "y"),
    "Body": ("position", "velocity", "mass", "body_type"),
    "Shape": ("body", "radius"),
    "Space": ("shapes",),
}
# These parts are never read: colours, trails, and the private data of pygame, turtle and tkinter.
SKIPPED_NAME = re.compile(
    r".*(colou?r|trail|histor)|__|_Sprite__(g|image)$|(undobuffer|\w+Line(Item)?|master)$", re.I)


class Group(NamedTuple):
    """Says where the program keeps some members, which may be balls.

    `path` leads from a scope to a holder, which is a scope or an object. There are three cases:
    - With a `member_class`, the members are the objects of that class in the holder's one list.
    - With only `lists`, member number i is made of item i of each list, as in xs[i] and ys[i].
    - With no `lists`, the holder itself is the only member.
    """
    path: tuple[str, ...]
    lists: tuple[str, ...] = ()
    member_class: type | None = None


class Member(NamedTuple):
    """One member of a group, as it was in one frame."""
    identity: object  # The program's own object, or None if no one object is the member.
    fields: Fields


class Place(NamedTuple):
    """Where a field is. Each step of the path is a name from `parts`, or an index of `items_of`."""
    start: Any
    path: list[str | int]


def cached_per_class(function: Callable[[type], T]) -> Callable[[type], T]:
    return functools.lru_cache(maxsize=None)(function)


@functools.lru_cache(maxsize=10_000)
def part_name(key: object) -> str:
    """Returns a key without its private prefix, such as "_". Returns "" for a skipped part."""
    if SKIPPED_NAME.match(str(key)):
        return ""
    return re.sub(r"\s", "_", re.sub(r"^_[A-Za-z0-9]+__|^_", "", str(key)))


@cached_per_class
def is_list(kind: type) -> bool:
    """Whether the values of a class hold items that have no names."""
    is_built_in = issubclass(kind, (list, tuple, set, frozenset, collections.deque))
    library_lists = {"ndarray", "Vector2", "Vector3", "AbstractGroup"}
    has_items = is_built_in or any(base.__name__ in library_lists for base in kind.__mro__)
    return has_items and not hasattr(kind, "_fields")


@cached_per_class
def is_number(kind: type) -> bool:
    return issubclass(kind, Real) and kind.__name__ not in LIBRARY_PROPERTIES


def is_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray"


def is_user_code(value: Any) -> bool:
    """Whether a module, a class or a function comes from the user's own files."""
    if type(value) in (FunctionType, MethodType):
        return program.is_user_file(value.__code__.co_filename)
    module = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
    return program.is_user_file(getattr(module, "__dict__", {}).get("__file__") or "<none>")


def attribute_reader() -> Callable[[Any], dict[str, Any]]:
    """Returns a function that gives the attributes of the objects of one class.

    Since Python 3.11, an object is slower for ever once its __dict__ has been read. So an object
    is first tried with the names of an earlier one. They fit if it refers to nothing else.
    """
    names: list[str] = []

    def attributes_of(value: Any) -> dict[str, Any]:
        with contextlib.suppress(AttributeError):
            found = {name: object.__getattribute__(value, name) for name in names}
            if [*map(id, found.values()), id(type(value))] == [*map(id, gc.get_referents(value))]:
                return found
        found = getattr(value, "__dict__", {})
        names[:] = [name for name in found if type(name) is str and not hasattr(type(value), name)]
        return found
    return attributes_of


@cached_per_class
def parts_reader(kind: type) -> Callable[[Any], Any]:
    """Returns a function that gives the parts of any value of this class, as a dict."""
    libraries = [base.__name__ for base in kind.__mro__ if not is_user_code(base)]
    names = [name for library in libraries for name in LIBRARY_PROPERTIES.get(library, ())]
    if issubclass(kind, dict):
        return lambda value: {key: part for key, part in value.items() if type(key) in (str, int)}
    if issubclass(kind, (ModuleType, type)):
        return lambda value: vars(value) if is_user_code(value) else {}
    if kind is MethodType:
        return lambda value: {"self": value.__self__} if is_user_code(value) else {}
    if kind is FunctionType:
        return lambda value: inspect.getclosurevars(value).nonlocals if is_user_code(value) else {}
    if "RawTurtle" in libraries:
        return lambda value: {name: part for name, part in vars(value).items()
                              if name == "_position" or not re.match(r"_[a-z]|items$", name)}
    has_attributes = is_user_code(kind) or kind.__name__ in ("SimpleNamespace", "Sprite")
    names += getattr(kind, "_fields", ())
    names += [name for base in kind.__mro__ if "__slots__" in vars(base)
              for name, part in vars(base).items() if inspect.ismemberdescriptor(part)]
    attributes_of = attribute_reader()
    return lambda value: {**(attributes_of(value) if has_attributes else {}),
                          **{name: getattr(value, name, None) for name in names}}


def parts(value: Any, limit: int = MAX_PARTS[0]) -> dict[str, Any]:
    """Returns the parts of a value by their names, or nothing if there are more than `limit`.

    The items of a list are named "0", "1" and so on. A pair of numbers is named "x" and "y".
    """
    try:
        if is_list(type(value)):
            count = len(value)
            is_point = count == 2 and all(is_number(type(item)) for item in value)
            names = "xy" if is_point else map(str, range(count))
            return dict(zip(names, value)) if count <= limit else {}
        found = {part_name(key): part for key, part in parts_reader(type(value))(value).items()}
    except Exception:  # Reading a value may run any code. An error there must not end the game.
        return {}
    found.pop("", None)
    return found if len(found) <= limit else {}


def items_of(value: Any, limit: int) -> list[Any]:
    """Returns the items of a list or the values of a dict, unless there are more than `limit`."""
    if isinstance(value, dict):
        value = list(value.values())
    elif not is_list(type(value)) or getattr(value, "ndim", 1) == 0:
        return []
    return list(value) if len(value) <= limit else []


def as_float(number: Any) -> float:
    """A whole number may be too large for a float."""
    return float(number) if abs(number) < 1e308 or number != number else float("inf")


def read_fields(value: Any, depth: int = 0) -> Fields:
    """Returns all numbers in a value, by their paths."""
    fields: Fields = {}
    for name, part in parts(value, MAX_PARTS[depth]).items():
        if is_number(type(part)):
            fields[name] = as_float(part)
        elif depth + 1 < len(MAX_PARTS) and not isinstance(part, (str, type, ModuleType)):
            fields.update((f"{name}.{key}", n) for key, n in read_fields(part, depth + 1).items())
    return fields


def holder_of(group: Group, scopes: dict[str, Any]) -> Any:
    holder = scopes.get(group.path[0])
    for name in group.path[1:]:
        holder = parts(holder).get(name)
    return holder


def joined_identities(group: Group, holder: dict[str, Any], count: int) -> list[object]:
    """A member that is made of lists has an identity only if it is one list in a single list."""
    items = holder.get(group.lists[0])
    rows = items_of(items, sys.maxsize) if len(group.lists) == 1 and not is_array(items) else []
    return rows if set(map(type, rows)) == {list} else [None] * count


def read_members(group: Group, scopes: dict[str, Any]) -> list[Member]:
    """Returns the members that a group has now, with their fields."""
    holder = holder_of(group, scopes)
    if not group.lists:
        return [Member(None, read_fields(holder))]
    found = parts(holder)
    lists = [items_of(found.get(name), sys.maxsize) for name in group.lists]
    if group.member_class:
        return [Member(item, read_fields(item)) for item in lists[0]
                if type(item) is group.member_class]
    rows = [{name: column[i] for name, column in zip(group.lists, lists) if i < len(column)}
            for i in range(max(map(len, lists)))]
    return list(map(Member, joined_identities(group, found, len(rows)), map(read_fields, rows)))


def key_of(value: Any, step: str | int) -> Any:
    """Returns the real key of a part. `step` is a name from `parts`, or an index of `items_of`."""
    if isinstance(step, int):
        return list(value)[step] if isinstance(value, dict) else step
    if is_list(type(value)):
        return "xy".index(step) if step in "xy" else int(step)
    return next(key for key in parts_reader(type(value))(value) if part_name(key) == step)


def with_part(value: Any, key: Any, part: Any) -> Any:
    """Stores a part in a value, and returns the value. A tuple is replaced by a new one."""
    if isinstance(value, tuple):
        index = key if isinstance(key, int) else getattr(value, "_fields").index(key)
        return tuple.__new__(type(value), value[:index] + (part,) + value[index + 1:])
    if isinstance(value, dict) or is_list(type(value)):
        value[key] = part
    else:
        setattr(value, key, part)
    return value


def with_number(value: Any, path: list[str | int], number: float) -> Any:
    """Returns the value with a new number at the end of a path. An int stays an int if it can."""
    if not path:
        return type(value)(number) if isinstance(value, int) and number % 1 == 0 else number
    step = path[0]
    old = items_of(value, sys.maxsize)[step] if isinstance(step, int) else parts(value)[step]
    new = with_number(old, path[1:], number)
    return value if new is old else with_part(value, key_of(value, step), new)


def places_in(group: Group, scopes: dict[str, Any]) -> Callable[[int, str], Place]:
    """Returns a function that finds a field by its member's index in `read_members`, and its name.
    """
    holder = holder_of(group, scopes)
    items = items_of(parts(holder).get(group.lists[0]), sys.maxsize) if group.member_class else []
    places = [place for place, item in enumerate(items) if type(item) is group.member_class]

    def place_of(index: int, name: str) -> Place:
        path: list[str | int] = [*name.split(".")]
        if group.member_class and isinstance(items[places[index]], tuple):
            return Place(holder, [group.lists[0], places[index], *path])
        if group.member_class:
            return Place(items[places[index]], path)
        if group.lists:
            path.insert(1, index)
        return Place(holder, path)

    return place_of


def getters_of(place: Place) -> list[Callable[[Any], Any]]:
    """Returns a fast function for each step of the path."""
    getters: list[Callable[[Any], Any]] = []
    value = place.start
    for step in place.path:
        key = key_of(value, step)
        has_items = isinstance(value, dict) or is_list(type(value))
        make_getter: Any = operator.itemgetter if has_items else operator.attrgetter
        getters.append(make_getter(key))
        value = getters[-1](value)
    return getters


def write_members(group: Group, scopes: dict[str, Any], changes: dict[int, Fields]) -> None:
    """Sets fields of some members. A key of `changes` is an index into `read_members`.

    A field that cannot be written keeps its value, which carom then sees in the trace.
    """
    place_of = places_in(group, scopes)
    for index, fields in changes.items():
        for name, number in fields.items():
            with contextlib.suppress(Exception):
                with_number(*place_of(index, name), number)
