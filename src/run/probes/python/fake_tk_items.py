"""One item of a canvas: where Tk would find it, and the shapes that it shows."""
from __future__ import annotations

import math
from typing import Any

import shapes
from fake_tk_figures import (Box, Figure, Oval, Polygon, Rectangle, arrowhead, common_place, grown,
                             smoothed, thick_line)
from fake_tk_words import (BadCommand, anchor_share, distance_of, hex_color, is_true, list_of,
                           nearest, numbers_of, pixels_of, text_size)
from shapes import Point, Shape

BOXED_KINDS = "oval", "rectangle", "arc"
ANCHORED_KINDS = "image", "text", "window", "bitmap"
OUTLINED = {"fill": "", "outline": "#000000", "width": 1}
STROKED = {"fill": "#000000", "width": 1, "joinstyle": "round", "smooth": "0", "splinesteps": 12}
DEFAULTS: dict[str, dict[str, Any]] = {
    "oval": OUTLINED,
    "rectangle": OUTLINED,
    "arc": {**OUTLINED, "start": 0.0, "extent": 90.0, "style": "pieslice"},
    "line": {**STROKED, "capstyle": "butt", "arrow": "none", "arrowshape": "8 10 3"},
    "polygon": {**STROKED, "outline": ""},
    "text": {"anchor": "center", "fill": "#000000", "text": "", "font": "TkDefaultFont"},
    "image": {"anchor": "center", "image": ""},
    "window": {"anchor": "center", "window": ""},
    "bitmap": {"anchor": "center", "bitmap": ""},
}
ARC_STEPS = 90


class CanvasItem(int):
    """The id of a canvas item. It also has x and y, so a ball that stores the id has a position."""
    kind: str
    coords: list[float]
    options: dict[str, Any]
    tags: list[str]
    origin: str  # The line of code that created the item.

    @property
    def x(self) -> float:
        return sum(self.box()[::2]) / 2

    @x.setter
    def x(self, value: float) -> None:
        self.shift(0, value - self.x)

    @property
    def y(self) -> float:
        return sum(self.box()[1::2]) / 2

    @y.setter
    def y(self, value: float) -> None:
        self.shift(1, value - self.y)

    def shift(self, axis: int, distance: float) -> None:
        self.coords[axis::2] = [value + distance for value in self.coords[axis::2]]

    def set_coords(self, coords: list[float]) -> None:
        count = 4 if self.kind in BOXED_KINDS else 2 if self.kind in ANCHORED_KINDS else 0
        if len(coords) % 2 or count and len(coords) != count:
            raise BadCommand(f"wrong # coordinates: expected {count or 'an even number'}, "
                             f"got {len(coords)}")
        self.coords = coords
        self.sort_corners()

    def sort_corners(self) -> None:
        """Tk puts the top left corner of a box first, unless the item is hidden."""
        if self.kind in BOXED_KINDS and not self.is_hidden():
            for axis in 0, 1:
                self.coords[axis::2] = sorted(self.coords[axis::2])

    def configure(self, options: dict[str, Any]) -> None:
        if "tags" in options:
            self.tags = list_of(options["tags"])
        self.options.update(options)
        self.sort_corners()

    def points(self) -> list[Point]:
        return list(zip(self.coords[::2], self.coords[1::2]))

    def size(self) -> tuple[int, ...]:
        """Returns the width and height of an item that has only an anchor point."""
        options = self.options
        if self.kind == "text":
            return text_size(options["text"], options["font"])
        if self.kind == "window":
            wanted = options["window"].request() if options["window"] else (1, 1)
            return (pixels_of(options.get("width")) or wanted[0],
                    pixels_of(options.get("height")) or wanted[1])
        return getattr(options.get("image"), "size", (0, 0))

    def box(self) -> list[float]:
        """Returns the left, top, right and bottom of the item, without its outline."""
        if self.kind not in ANCHORED_KINDS:
            xs, ys = self.coords[::2] or [0], self.coords[1::2] or [0]
            return [min(xs), min(ys), max(xs), max(ys)]
        width, height = self.size()
        left = self.coords[0] - width * anchor_share(self.options["anchor"], 0)
        top = self.coords[1] - height * anchor_share(self.options["anchor"], 1)
        return [left, top, left + width, top + height]

    def is_hidden(self) -> bool:
        return self.options.get("state") == "hidden" or not self.coords

    def is_findable(self) -> bool:
        return not self.is_hidden() and math.isfinite(sum(self.coords))

    def is_estimated(self) -> bool:
        """Whether Tk's figure for the item may differ from the figure that is used here."""
        return (self.kind in ("text", "window", "bitmap", "arc")
                or self.options.get("joinstyle", "round") != "round"
                or self.options.get("smooth") == "raw")

    def border(self) -> float:
        """Returns the width of the line or the outline, or 0 if there is none."""
        width = distance_of(self.options["width"])
        if self.kind == "line":
            return max(width, 1)
        return width if self.options["outline"] else 0

    def pixel_box(self) -> Box:
        """Returns the answer to `bbox`: whole pixels, with Tk's margin for each kind of item."""
        if self.kind in ANCHORED_KINDS:
            size = self.size()
            left, top = (nearest(self.coords[axis])
                         - int(size[axis] * anchor_share(self.options["anchor"], axis))
                         for axis in (0, 1))
            return [left, top, left + size[0], top + size[1]]
        border = self.border()
        if self.kind in ("oval", "rectangle"):
            x0, y0, x1, y1 = self.coords
            box = [nearest(value) for value in (x0, y0, max(x1, x0 + 1), max(y1, y0 + 1))]
            return grown(box, int(border + 1) // 2)
        points, heads = self.line_parts() if self.kind == "line" else (self.corners(), [])
        tips = [head.corners[0] for head in heads]
        inner = enlarged([int(value) for value in points[0] * 2], points[1:] + tips)
        margin = int(border + 0.5) if self.kind == "line" else int((border + 1.5) / 2)
        head_corners = [corner for head in heads for corner in head.corners]
        return grown(enlarged(grown(inner, margin), head_corners), 1)

    def corners(self) -> list[Point]:
        """Returns the corners of a polygon, or of a polygon that is close to an arc."""
        if self.kind != "arc":
            return self.points()
        x, y = self.x, self.y
        start, extent = float(self.options["start"]), float(self.options["extent"])
        angles = [math.radians(start + extent * i / ARC_STEPS) for i in range(ARC_STEPS + 1)]
        rim = [(x + (self.coords[2] - x) * math.cos(angle),
                y - (self.coords[3] - y) * math.sin(angle)) for angle in angles]
        return rim + [(x, y)] * (self.options["style"] == "pieslice")

    def line_parts(self) -> tuple[list[Point], list[Polygon]]:
        """Returns the points of a line, which ends inside its arrowheads, and the arrowheads."""
        points, heads = self.points(), []
        for name, tip, before in ("first", 0, 1), ("last", -1, -2):
            if self.options["arrow"] in (name, "both") and len(points) > 1:
                shape = numbers_of(self.options["arrowshape"])
                head, points[tip] = arrowhead(points[before], points[tip], self.border(), shape)
                heads.append(head)
        return points, heads

    def path(self, points: list[Point]) -> list[Point]:
        if is_true(self.options.get("smooth", "")) and len(points) > 2:
            return smoothed(points, int(self.options["splinesteps"]))
        return points

    def figures(self) -> list[Figure]:
        if self.kind in ANCHORED_KINDS:
            return [Rectangle(self.pixel_box())]
        border = self.border()
        if self.kind == "line":
            points, heads = self.line_parts()
            return [*thick_line(self.path(points), border, self.options["capstyle"]), *heads]
        is_hollow = border > 0 and not self.options["fill"]
        if self.kind == "oval":
            return [Oval(self.coords, border, is_hollow)]
        if self.kind == "rectangle":
            return [Rectangle(self.coords, border, is_hollow)]
        corners = self.corners()
        if self.options.get("style") == "arc":
            return thick_line(corners, border, "butt")
        corners = self.path(corners + corners[:1] * (corners[0] != corners[-1]))
        outline = thick_line(corners, border, "round") if border else []
        return outline if self.kind == "arc" and is_hollow else [Polygon(corners), *outline]

    def place(self, area: Box) -> int:
        return common_place({figure.place(area) for figure in self.figures()})

    def distance(self, x: float, y: float) -> float:
        return min((figure.distance(x, y) for figure in self.figures()), default=math.inf)

    def shapes(self, y_sign: int) -> list[Shape]:
        """Returns the shapes that the item shows. `y_sign` is -1 where y points up."""
        if self.is_hidden() or self.kind in ("text", "window"):
            return []
        x0, y0, x1, y1 = self.box()
        box = x0, min(y0 * y_sign, y1 * y_sign), x1 - x0, y1 - y0
        fill = self.options.get("fill")
        color = hex_color(str(fill))
        if self.kind == "rectangle" and not fill:
            return shapes.outline(*box)
        if self.kind in ("oval", "rectangle", "image"):
            return [shapes.filled(self.kind != "rectangle", box, color, self.origin)]
        points = [(x, y * y_sign) for x, y in self.points()]
        if self.kind == "line" and fill and x0 == x1 and y0 == y1:  # A turtle's dot.
            r = self.border() / 2
            return [shapes.filled(True, (x0 - r, box[1] - r, 2 * r, 2 * r), color, self.origin)]
        if self.kind == "line" and fill:
            return shapes.lines_through(points, closed=False)
        if self.kind == "polygon" and (fill or self.options["outline"]):
            return shapes.polygon(points, color, self.origin)
        return []


def enlarged(box: Box, points: list[Point]) -> Box:
    """Returns a box of whole pixels that also holds the points, which are rounded as Tk does."""
    xs = [*box[::2], *(int(x + 0.5) for x, _ in points)]
    ys = [*box[1::2], *(int(y + 0.5) for _, y in points)]
    return [min(xs), min(ys), max(xs), max(ys)]
