"""Records what a pygame program draws, on the window and on the surfaces that it copies there."""
from __future__ import annotations

import importlib
import weakref
from typing import Any, Callable

import program
import shapes
from session import Session
from shapes import Shape

# An image that covers this share of the window is a layer or a background, and no sprite.
LAYER_SHARE = 0.25
# A sprite that fills less of its bounds than this has no simple shape. A circle fills 0.79.
LEAST_FILL, MOST_ROUND_FILL = 0.6, 0.9


class Recorder:
    def __init__(self, session: Session, pygame: Any) -> None:
        self.session, self.pygame = session, pygame
        self.screen: Any = None
        # The shapes on each surface, with the frame in which it was last drawn on.
        self.layers: weakref.WeakKeyDictionary[Any, tuple[int, list[Shape]]]
        self.layers = weakref.WeakKeyDictionary()
        # What each small surface looks like, as a shape with its corner at the origin.
        self.looks: weakref.WeakKeyDictionary[Any, Shape | None] = weakref.WeakKeyDictionary()
        self.alter_draw()
        self.alter_surface()
        self.alter_font()

    def shapes_on(self, surface: Any) -> list[Shape]:
        return self.layers.get(surface, (0, []))[1]

    def add(self, surface: Any, drawn: list[Shape]) -> None:
        """The first shapes of a frame replace the old, since programs erase in too many ways."""
        frame, present = self.layers.get(surface, (-1, []))
        if frame == self.session.frame:
            present += drawn
        else:
            self.layers[surface] = self.session.frame, list(drawn)

    def wipe(self, surface: Any) -> None:
        if surface is self.screen:
            self.session.settle()
        self.layers.pop(surface, None)
        self.looks.pop(surface, None)

    def solid(self, is_round: bool, box: Any, color: Any) -> list[Shape]:
        if isinstance(color, str):
            color = self.pygame.Color(color)
        elif not hasattr(color, "__len__"):
            color = self.screen.unmap_rgb(int(color))
        text = "#%02x%02x%02x" % (int(color[0]), int(color[1]), int(color[2]))
        return [shapes.solid(is_round, box, text, program.place())]

    def box(self, rect: Any) -> Any:
        """A rectangle as four numbers, with any fractions that it was given with."""
        return rect if hasattr(rect, "__len__") and len(rect) == 4 else self.pygame.Rect(rect)

    def alter_draw(self) -> None:
        def circle(color: Any, center: Any, radius: float, *_: Any, **__: Any) -> list[Shape]:
            box = center[0] - radius, center[1] - radius, 2 * radius, 2 * radius
            return self.solid(True, box, color) if radius > 0 else []

        def rectangle(color: Any, rect: Any, width: int = 0, border_radius: int = 0,
                      *_: Any, **__: Any) -> list[Shape]:
            box = self.box(rect)
            if width > 0:
                return shapes.outline(*box)
            return self.solid(2 * border_radius >= box[2], box, color)

        def line(color: Any, start_pos: Any, end_pos: Any, *_: Any, **__: Any) -> list[Shape]:
            return shapes.path([start_pos, end_pos], closed=False)

        def lines(color: Any, closed: bool, points: Any, *_: Any, **__: Any) -> list[Shape]:
            return shapes.path(points, bool(closed))

        self.record(self.pygame.draw, {
            "circle aacircle": circle, "rect": rectangle, "line aaline": line,
            "lines aalines": lines,
            "ellipse": lambda color, rect, width=0: self.solid(True, self.box(rect), color),
            "polygon": lambda color, points, width=0: shapes.polygon(points, "", program.place()),
        })
        self.record(importlib.import_module("pygame.gfxdraw"), {
            "circle aacircle filled_circle": lambda x, y, r, color: circle(color, (x, y), r),
            "ellipse aaellipse filled_ellipse": lambda x, y, a, b, color: self.solid(
                True, (x - a, y - b, 2 * a, 2 * b), color),
            "box": lambda rect, color: rectangle(color, rect),
            "line": lambda x0, y0, x1, y1, color: line(color, (x0, y0), (x1, y1)),
            "polygon aapolygon filled_polygon": lambda points, color: lines(color, True, points),
        })

    def record(self, module: Any, describers: dict[str, Callable[..., list[Shape]]]) -> None:
        def recorded(draw: Any, describe: Callable[..., list[Shape]]) -> Any:
            def draw_and_record(surface: Any, *args: Any, **options: Any) -> Any:
                result = draw(surface, *args, **options)
                self.looks.pop(surface, None)
                if self.screen:
                    self.add(surface, describe(*args, **options))
                return result
            return draw_and_record

        for names, describe in describers.items():
            for name in set(names.split()) & set(dir(module)):
                setattr(module, name, recorded(getattr(module, name), describe))

    def look(self, image: Any) -> Shape | None:
        """The shape of a sprite, from its pixels. It is round if its corners are left out."""
        if image not in self.looks:
            bounds = image.get_bounding_rect(128)
            fill = self.pygame.mask.from_surface(image).count() / max(bounds.w * bounds.h, 1)
            self.looks[image] = None
            if fill >= LEAST_FILL:
                middle = bounds.inflate(-(bounds.w // 3), -(bounds.h // 3))
                color = self.pygame.transform.average_color(image, middle)
                has_corners = image.get_at(bounds.topleft) == image.get_at(bounds.center)
                is_round = fill < MOST_ROUND_FILL or not has_corners
                self.looks[image] = self.solid(is_round, bounds, color)[0]
        return self.looks[image]

    def blit(self, target: Any, image: Any, corner: Any, area: Any = None, *_: Any) -> None:
        x, y = self.pygame.Rect(corner)[:2] if hasattr(corner[0], "__len__") else corner[:2]
        width, height = image.get_size()
        if width * height >= LAYER_SHARE * self.screen.get_width() * self.screen.get_height():
            drawn = [] if area else self.shapes_on(image)
            self.add(target, [s._replace(x=s.x + x, y=s.y + y) for s in drawn] if x or y else drawn)
            return
        if area:
            image = image.subsurface(self.pygame.Rect(area).clip(image.get_rect()))
            width, height = image.get_size()
        look = self.look(image)
        if look and look.r:
            self.add(target, [look._replace(x=x + width / 2, y=y + height / 2, width=width,
                                            height=height, place=program.place())])
        elif look:
            self.add(target, [look._replace(x=x + look.x, y=y + look.y)])

    def alter_surface(self) -> None:
        recorder, real = self, self.pygame.Surface

        class AnySurface(type):
            def __instancecheck__(cls, value: object) -> bool:
                return isinstance(value, real) if cls is Surface else cls in type(value).__mro__

        class Surface(real, metaclass=AnySurface):  # type: ignore[misc,valid-type]
            def blit(self, source: Any, dest: Any = (0, 0), area: Any = None,
                     special_flags: int = 0) -> Any:
                result = super().blit(source, dest, area, special_flags)
                if recorder.screen:
                    recorder.blit(self, source, getattr(dest, "rect", dest), area)
                return result

            def blits(self, blit_sequence: Any, doreturn: bool = True) -> Any:
                results = [self.blit(*arguments) for arguments in blit_sequence]
                return results if doreturn else None

            def fblits(self, blit_sequence: Any, special_flags: int = 0) -> None:
                self.blits((image, dest, None, special_flags) for image, dest in blit_sequence)

            def fill(self, color: Any, rect: Any = None, special_flags: int = 0) -> Any:
                filled = super().fill(color, rect, special_flags)
                if filled.size == self.get_size():
                    recorder.wipe(self)
                elif recorder.screen:
                    recorder.add(self, recorder.solid(False, filled, color))
                return filled

        for name in "copy", "convert", "convert_alpha":
            setattr(Surface, name, self.keeping_shapes(getattr(real, name)))
        transform = self.pygame.transform
        for name in "scale", "smoothscale":
            setattr(transform, name, self.keeping_shapes(getattr(transform, name)))
        self.pygame.Surface = self.pygame.surface.Surface = Surface

    def keeping_shapes(self, copy: Any) -> Any:
        """Wraps a function that copies a surface, at any size."""
        def copy_with_shapes(surface: Any, *args: Any, **options: Any) -> Any:
            result = copy(surface, *args, **options)
            a, b = (new / max(old, 1) for new, old in zip(result.get_size(), surface.get_size()))
            self.add(result, [s._replace(x=a * s.x, y=b * s.y, width=a * s.width,
                                         height=b * s.height, r=(a + b) / 2 * s.r)
                              for s in self.shapes_on(surface)])
            return result
        return copy_with_shapes

    def alter_font(self) -> None:
        """Marks rendered text, which is then neither a ball nor an obstacle."""
        looks = self.looks

        class Font(self.pygame.font.Font):  # type: ignore[misc,name-defined]
            def render(self, text: Any, *args: Any, **options: Any) -> Any:
                image = super().render(text, *args, **options)
                x, y = image.get_rect().center
                looks[image] = Shape("text", x, y, 0, 0, place=str(text))
                return image

        self.pygame.font.Font = self.pygame.sysfont.Font = self.pygame.Font = Font
