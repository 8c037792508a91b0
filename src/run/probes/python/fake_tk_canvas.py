"""The commands of a canvas."""
from __future__ import annotations

import re
from typing import Any, Callable

import program
from fake_tk_figures import INSIDE, OVERLAPS, Box, are_apart, grown
from fake_tk_items import DEFAULTS, CanvasItem
from fake_tk_viewport import Viewport
from fake_tk_widget import Widget
from fake_tk_words import (BadCommand, UnknownCommand, distance_of, numbers_of, option_name,
                           options_of)

# The commands that can change the picture.
DRAWING = {"create", "move", "moveto", "scale", "delete"}


def tag_test(expression: str) -> Callable[[list[str]], bool]:
    """Turns a tag expression such as "ball&&!red" into a test of an item's tags."""
    words = {"&&": "and", "||": "or", "^": "!=", "!": "not", "(": "(", ")": ")"}
    code = " ".join(words.get(word) or f"({word.strip()!r} in tags)"
                    for word in re.findall(r"&&|\|\||[!^()]|[^&|!^()\s][^&|!^()]*", expression))
    try:
        test: Callable[[list[str]], bool] = eval(f"lambda tags: {code}")
    except SyntaxError:
        raise UnknownCommand from None
    return test


class Canvas(Viewport):
    def __init__(self, tk: Any, command: str, path: str) -> None:
        super().__init__(tk, command, path)
        self.items: dict[int, CanvasItem] = {}  # The lowest item comes first.
        self.last_id = 0

    def run(self, verb: str, *words: Any) -> Any:
        self.tk.has_changed |= verb in DRAWING or verb in ("coords", "itemconfigure") and (
            len(words) > 1)
        return super().run(verb, *words)

    def do_cget(self, word: Any) -> Any:
        return str(super().do_cget(word))

    def find(self, tag: Any) -> list[CanvasItem]:
        name = str(tag)
        if name.isdigit():
            return [self.items[int(name)]] if int(name) in self.items else []
        if re.search(r"&&|\|\||[!^]", name):
            test = tag_test(name)
            return [item for item in self.items.values() if test(item.tags + ["all"])]
        return [item for item in self.items.values() if name == "all" or name in item.tags]

    def in_area(self, corners: Box, least_place: int) -> list[CanvasItem]:
        (left, right), (top, bottom) = sorted(corners[::2]), sorted(corners[1::2])
        area = left, top, right, bottom
        near = [int(side) if abs(side) < 2**31 else side for side in grown(area, 1)]
        return [item for item in self.items.values() if item.is_findable()
                and not are_apart(item.pixel_box(), near) and item.place(area) >= least_place]

    def closest(self, x: float, y: float, halo: float, start: Any) -> list[CanvasItem]:
        """Of equally close items, the highest wins, or else the highest that is below `start`."""
        items = list(self.items.values())
        first = next((items.index(item) for item in self.find(start)), 0)
        if not any(map(CanvasItem.is_findable, items[first:])):
            return []
        found: list[CanvasItem] = []
        least = 0.0
        for item in filter(CanvasItem.is_findable, items[first:] + items[:first]):
            near = [int(side) for side in grown((x, y, x, y), min(2**31, least) + halo + 1)]
            if not found or not are_apart(item.pixel_box(), near):
                distance = max(item.distance(x, y) - halo, 0)
                if not found or distance <= least:
                    found, least = [item], distance
        return found

    def point_at(self, x: float, y: float) -> CanvasItem | None:
        """Returns the highest item under the mouse, which then has the tag "current"."""
        reach = float(self.option("closeenough"))
        items = [item for item in self.in_area(grown((x, y, x, y), reach), OVERLAPS)
                 if item.distance(x, y) <= reach and item.options.get("state") != "disabled"]
        self.do_dtag("current")
        if not items:
            return None
        items[-1].tags.append("current")
        return items[-1]

    def note_estimates(self, items: list[CanvasItem]) -> list[CanvasItem]:
        for item in filter(CanvasItem.is_estimated, items):
            self.tk.note_estimate(f"the outline of a canvas {item.kind}")
        return items

    def do_find(self, how: str, *words: Any) -> tuple[CanvasItem, ...]:
        if how in ("overlapping", "enclosed"):
            place = INSIDE if how == "enclosed" else OVERLAPS
            return tuple(self.note_estimates(self.in_area(numbers_of(words), place)))
        if how == "closest":
            x, y, halo = (numbers_of(words[:3]) + [0])[:3]
            start = words[3] if len(words) > 3 else 0
            return tuple(self.note_estimates(self.closest(x, y, halo, start)))
        if how in ("all", "withtag"):
            return tuple(self.find(words[0] if words else "all"))
        if how not in ("above", "below"):
            raise UnknownCommand
        items, found = list(self.items.values()), self.find(words[0])
        if not found:
            return ()
        index = items.index(found[-1]) + 1 if how == "above" else items.index(found[0]) - 1
        return (items[index],) if 0 <= index < len(items) else ()

    def do_bbox(self, *tags: Any) -> Any:
        items = [item for tag in tags for item in self.find(tag) if item.is_findable()]
        boxes = [box for box in map(CanvasItem.pixel_box, self.note_estimates(items))
                 if box[0] < box[2] and box[1] < box[3]]
        return tuple(pick(sides) for pick, sides in zip((min, min, max, max), zip(*boxes))) or ""

    def do_create(self, kind: str, *words: Any) -> CanvasItem:
        if kind not in DEFAULTS:
            raise UnknownCommand
        count = next((i for i, word in enumerate(words) if isinstance(word, str)
                      and re.match("-[a-z]", word) and word != "-inf"), len(words))
        self.last_id += 1
        item = CanvasItem(self.last_id)
        item.kind, item.origin = kind, program.current_line()
        item.options, item.tags = dict(DEFAULTS[kind]), []
        item.set_coords(numbers_of(words[:count]))
        self.items[self.last_id] = item
        self.do_itemconfigure(item, *words[count:])
        return item

    def do_itemconfigure(self, tag: Any, *words: Any) -> Any:
        if len(words) == 1:
            return words[0], "", "", "", self.do_itemcget(tag, words[0])
        if not words:
            return tuple(self.do_itemconfigure(tag, f"-{name}")
                         for item in self.find(tag)[:1] for name in item.options)
        options = options_of(words)
        if options.get("window"):
            options["window"] = self.tk.widget(options["window"])
        for item in self.find(tag):
            item.configure(options)
        return ""

    def do_itemcget(self, tag: Any, word: Any) -> Any:
        name = option_name(word)
        for item in self.find(tag):
            if name == "tags":
                return " ".join(item.tags)
            if name not in item.options and name not in ("state", "dash", "stipple"):
                raise UnknownCommand
            value = item.options.get(name, "")
            if name in ("width", "start", "extent") and item.kind not in ("text", "window"):
                return str(distance_of(value))
            return value.path if isinstance(value, Widget) else str(value)
        return ""

    def do_coords(self, tag: Any, *words: Any) -> Any:
        coords = numbers_of(words)
        for item in self.find(tag)[:1]:
            if not coords:
                return tuple(item.coords)
            item.set_coords(coords)
        return ""

    def do_move(self, tag: Any, *words: Any) -> None:
        dx, dy = numbers_of(words)
        for item in self.find(tag):
            item.shift(0, dx)
            item.shift(1, dy)

    def do_moveto(self, tag: Any, *corner: Any) -> None:
        for item in self.find(tag)[:1]:
            box = item.pixel_box() if item.is_findable() else (-1, -1)
            self.do_move(tag, *(0 if word == "" else distance_of(word) - side
                                for word, side in zip(corner, box)))

    def do_scale(self, tag: Any, *words: Any) -> None:
        x, y, x_factor, y_factor = numbers_of(words)
        if not x_factor or not y_factor:
            raise BadCommand("scale factor cannot be zero")
        for item in self.find(tag):
            item.set_coords([value for old_x, old_y in item.points() for value in (
                x + x_factor * (old_x - x), y + y_factor * (old_y - y))])

    def do_delete(self, *tags: Any) -> None:
        for tag in tags:
            for item in self.find(tag):
                del self.items[item]

    def do_type(self, tag: Any) -> str:
        return next((item.kind for item in self.find(tag)), "")

    def do_gettags(self, tag: Any) -> tuple[str, ...]:
        return next((tuple(item.tags) for item in self.find(tag)), ())

    def do_addtag(self, tag: Any, *search: Any) -> None:
        for item in self.do_find(*search):
            if str(tag) not in item.tags:
                item.tags.append(str(tag))

    def do_dtag(self, tag: Any, removed: Any = None) -> None:
        name = str(tag if removed is None else removed)
        for item in self.find(tag):
            item.tags = [kept for kept in item.tags if kept != name]

    def do_raise(self, tag: Any, above: Any = None) -> None:
        if above is None:
            for item in self.find(tag):
                self.items[item] = self.items.pop(item)
        else:
            self.restack(tag, self.heights(above)[-1] + 1)

    def do_lower(self, tag: Any, below: Any = None) -> None:
        self.restack(tag, 0 if below is None else self.heights(below)[0])

    def heights(self, tag: Any) -> list[int]:
        found = set(self.find(tag))
        if not found:
            raise BadCommand(f"tagOrId \"{tag}\" doesn't match any items")
        return [height for height, item in enumerate(self.items) if item in found]

    def restack(self, tag: Any, height: int) -> None:
        """Moves the items with a tag, so that they come just below the item at that height."""
        items, moved = list(self.items.values()), self.find(tag)
        leaving = set(moved)
        below = [item for item in items[:height] if item not in leaving]
        above = [item for item in items[height:] if item not in leaving]
        self.items = {item: item for item in below + moved + above}
