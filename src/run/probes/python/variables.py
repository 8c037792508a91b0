"""Walks the program's variables, and reads its objects as numbers with dotted names."""
from __future__ import annotations

import collections
import functools
import inspect
import re
import sys
from numbers import Real
from types import FunctionType, MethodType, ModuleType
from typing import Any, Callable, Dict, Iterator, NamedTuple, TypeVar

import program

T = TypeVar("T")
Numbers = Dict[str, float]

# How many parts a value may have at each depth inside a ball. A larger one is not the ball's own,
# but something that it refers to, such as the game.
MOST_PARTS = (1000, 12, 6, 3)
# The limits of the search for lists. A list this short may hold scenes or layers, and is entered.
MOST_DEPTH, MOST_HOLDERS, SHORT_LIST = 5, 300, 4

# The properties that hold the state of a library's objects, by the name of a class.
PROPERTIES = {
    "Rect": ("centerx", "centery", "x", "y"),
    "FRect": ("centerx", "centery", "x", "y"),
    "CanvasItem": ("x", "y"),
    "Body": ("position", "velocity", "mass", "body_type"),
    "Shape": ("body", "radius"),
    "Space": ("shapes",),
}
# Colours, trails, and what libraries keep in the objects that a program extends.
DULL = re.compile(r".*(colou?r|trail|histor)|__|_Sprite|(undobuffer|\w+Line(Item)?|master)$", re.I)


class Member(NamedTuple):
    """Something that may be a ball. `thing` is the object, if it keeps its identity."""
    thing: object
    numbers: Numbers


class Group(NamedTuple):
    """Where to find some members: a path from a scope to a holder, and what to take from that.

    With a `kind`, they are the objects of that class in its one list. Without, they are the rows
    of its `lists` side by side. With no lists, the holder itself is the only member.
    """
    path: tuple[str, ...]
    lists: tuple[str, ...] = ()
    kind: type | None = None


def per_class(function: Callable[[type], T]) -> Callable[[type], T]:
    return functools.lru_cache(maxsize=None)(function)


@functools.lru_cache(maxsize=10_000)
def plain_name(key: object) -> str:
    """A name without the marks of privacy, or none if it is of no interest."""
    if DULL.match(str(key)):
        return ""
    return re.sub(r"\s", "_", re.sub(r"^_[A-Za-z0-9]+__|^_", "", str(key)))


@per_class
def is_list(kind: type) -> bool:
    known = issubclass(kind, (list, tuple, set, frozenset, collections.deque))
    names = {"ndarray", "Vector2", "Vector3", "AbstractGroup"}
    is_plain = known or any(base.__name__ in names for base in kind.__mro__)
    return is_plain and not hasattr(kind, "_fields")


@per_class
def is_number(kind: type) -> bool:
    return issubclass(kind, Real) and kind.__name__ not in PROPERTIES


def is_users(value: Any) -> bool:
    """Whether a module, class or function is the user's own."""
    if type(value) in (FunctionType, MethodType):
        return program.owns(value.__code__.co_filename)
    module = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
    return program.owns(getattr(module, "__dict__", {}).get("__file__") or "<none>")


@per_class
def opener(kind: type) -> Callable[[Any], Any]:
    """A function that gives the named parts of any value of this class."""
    libraries = [base.__name__ for base in kind.__mro__ if not is_users(base)]
    names = [name for library in libraries for name in PROPERTIES.get(library, ())]
    if issubclass(kind, dict):
        return lambda value: {key: part for key, part in value.items() if type(key) in (str, int)}
    if issubclass(kind, (ModuleType, type)):
        return lambda value: vars(value) if is_users(value) else {}
    if kind is MethodType:
        return lambda value: {"self": value.__self__} if is_users(value) else {}
    if kind is FunctionType:
        return lambda value: inspect.getclosurevars(value).nonlocals if is_users(value) else {}
    if "RawTurtle" in libraries:
        return lambda value: {name: part for name, part in vars(value).items()
                              if name == "_position" or not re.match(r"_[a-z]|items$", name)}
    has_fields = is_users(kind) or kind.__name__ in ("SimpleNamespace", "Sprite")
    names += getattr(kind, "_fields", ())
    names += [name for base in kind.__mro__ if "__slots__" in vars(base)
              for name, part in vars(base).items() if inspect.ismemberdescriptor(part)]
    return lambda value: {**(getattr(value, "__dict__", {}) if has_fields else {}),
                          **{name: getattr(value, name, None) for name in names}}


def parts(value: Any, most: int = MOST_PARTS[0]) -> dict[str, Any]:
    """The named parts of a value, or none if it has more than `most`."""
    try:
        if is_list(type(value)):
            count = len(value)
            is_point = count == 2 and all(is_number(type(item)) for item in value)
            names = "xy" if is_point else map(str, range(count))
            return dict(zip(names, value)) if count <= most else {}
        found = {plain_name(key): part for key, part in opener(type(value))(value).items()}
    except Exception:  # A value may run any code when it is read, and that must not end the game.
        return {}
    found.pop("", None)
    return found if len(found) <= most else {}


def flatten(value: Any, depth: int = 0) -> Numbers:
    numbers: Numbers = {}
    for name, part in parts(value, MOST_PARTS[depth]).items():
        if is_number(type(part)):
            numbers[name] = float(part) if abs(part) < 1e308 or part != part else float("inf")
        elif depth + 1 < len(MOST_PARTS) and not isinstance(part, (str, type, ModuleType)):
            numbers.update((f"{name}.{key}", n) for key, n in flatten(part, depth + 1).items())
    return numbers


def items(value: Any, most: int) -> list[Any]:
    """The items of a list or the values of a dict, or none if there are more than `most`."""
    if isinstance(value, dict):
        value = list(value.values())
    elif not is_list(type(value)) or getattr(value, "ndim", 1) == 0:
        return []
    return list(value) if len(value) <= most else []


def is_object(value: Any) -> bool:
    """Whether a value has names of its own for more than a position, as a ball does."""
    is_row = is_list(type(value)) or type(value).__name__.endswith("Rect")
    return not is_row and not is_number(type(value)) and len(flatten(value)) > 2


def groups_in(path: tuple[str, ...], holder: dict[str, Any], most: int) -> Iterator[Group]:
    by_length: dict[int, list[str]] = {}
    for name, value in holder.items():
        members = items(value, most)
        for kind, example in {type(member): member for member in members}.items():
            if is_object(example):
                yield Group(path, (name,), kind)
        is_constant = isinstance(value, tuple) and members and is_number(type(members[0]))
        if members and not is_object(members[0]) and not is_constant:
            by_length.setdefault(len(members), []).append(name)
    for length, names in by_length.items():
        # In a list of points, the points are not columns.
        if length > SHORT_LIST or not names[0].isdigit():
            yield Group(path, tuple(names))


def find_groups(scopes: dict[str, Any], most: int) -> Iterator[Group]:
    """Every group of up to `most` members that can be reached from the scopes, nearest first."""
    waiting: collections.deque[tuple[tuple[str, ...], Any]]
    waiting = collections.deque(((name,), scope) for name, scope in scopes.items())
    seen = {id(scope): scope for scope in scopes.values()}
    while waiting:
        path, value = waiting.popleft()
        holder = parts(value)
        if len(path) == 1 or is_object(value):
            yield Group(path)
        yield from groups_in(path, holder, most)
        for name, part in holder.items():
            inner = parts(part, SHORT_LIST if is_list(type(part)) else MOST_PARTS[0])
            is_vector = is_list(type(part)) and all(is_number(type(n)) for n in inner.values())
            has_room = len(path) < MOST_DEPTH and len(seen) < MOST_HOLDERS
            if inner and not is_vector and has_room and id(part) not in seen:
                seen[id(part)] = part
                waiting.append((path + (name,), part))


def read(group: Group, scopes: dict[str, Any]) -> list[Member]:
    holder = scopes.get(group.path[0])
    for name in group.path[1:]:
        holder = parts(holder).get(name)
    if not group.lists:
        return [Member(None, flatten(holder))]
    found = parts(holder)
    lists = [items(found.get(name), sys.maxsize) for name in group.lists]
    if group.kind:
        return [Member(item, flatten(item)) for item in lists[0] if type(item) is group.kind]
    rows = [{name: column[i] for name, column in zip(group.lists, lists) if i < len(column)}
            for i in range(max(map(len, lists)))]
    has_identity = len(lists) == 1 and all(type(item) is list for item in lists[0])
    return [Member(lists[0][i] if has_identity else None, flatten(row))
            for i, row in enumerate(rows)]
