"""Records the shapes that a pygame program draws, on the window and on any other surface."""
from __future__ import annotations

import importlib
import weakref
from typing import Any, Callable

import program
import shapes
from session import Session
from shapes import Shape

# An image that covers this share of the window is a layer or a background, and not a sprite.
MIN_LAYER_SHARE = 0.25
# A circle fills 0.79 of its bounding box. A sprite that fills less than the first share has no
# simple shape. A sprite that fills less than the second share is a circle.
MIN_SPRITE_FILL, MAX_CIRCLE_FILL = 0.6, 0.9


class Recorder:
    def __init__(self, session: Session, pygame: Any) -> None:
        self.session, self.pygame = session, pygame
        self.screen: Any = None
        # The shapes on each surface, and the number of the last frame that drew on the surface.
        self.layers: weakref.WeakKeyDictionary[Any, tuple[int, list[Shape]]]
        self.layers = weakref.WeakKeyDictionary()
        # The shape of each sprite, as if the sprite were drawn at 0, 0.
        self.sprite_shapes: weakref.WeakKeyDictionary[Any, Shape | None]
        self.sprite_shapes = weakref.WeakKeyDictionary()
        self.hook_draw()
        self.hook_surface()
        self.hook_font()

    def shapes_on(self, surface: Any) -> list[Shape]:
        return self.layers.get(surface, (0, []))[1]

    def add(self, surface: Any, drawn: list[Shape]) -> None:
        """Adds shapes to a surface. The first shapes of a frame replace all older shapes.

        Programs erase in many ways, and the probe cannot recognise them all.
        """
        if surface.get_parent():  # A subsurface is a part of its parent.
            x, y = surface.get_abs_offset()
            drawn = [shape._replace(x=shape.x + x, y=shape.y + y) for shape in drawn]
            surface = surface.get_abs_parent()
        frame, present = self.layers.get(surface, (-1, []))
        if frame == self.session.frame:
            present += drawn
        else:
            self.layers[surface] = self.session.frame, list(drawn)

    def clear(self, surface: Any) -> None:
        if surface is self.screen:
            self.session.end_frame_if_shown()
        self.layers.pop(surface, None)
        self.sprite_shapes.pop(surface, None)

    def filled_shape(self, is_ellipse: bool, box: Any, color: Any) -> list[Shape]:
        if isinstance(color, str):
            color = self.pygame.Color(color)
        elif not hasattr(color, "__len__"):
            color = self.screen.unmap_rgb(int(color))
        text = "#%02x%02x%02x" % (int(color[0]), int(color[1]), int(color[2]))
        return [shapes.filled(is_ellipse, box, text, program.current_line())]

    def box(self, rect: Any) -> Any:
        """Returns a rectangle as four numbers. Unlike pygame.Rect, this keeps fractions."""
        return rect if hasattr(rect, "__len__") and len(rect) == 4 else self.pygame.Rect(rect)

    def hook_draw(self) -> None:
        def circle(color: Any, center: Any, radius: float, *_: Any, **__: Any) -> list[Shape]:
            box = center[0] - radius, center[1] - radius, 2 * radius, 2 * radius
            return self.filled_shape(True, box, color) if radius > 0 else []

        def rectangle(color: Any, rect: Any, width: int = 0, border_radius: int = 0,
                      *_: Any, **__: Any) -> list[Shape]:
            box = self.box(rect)
            if width > 0:
                return shapes.outline(*box)
            return self.filled_shape(2 * border_radius >= box[2], box, color)

        def line(color: Any, start_pos: Any, end_pos: Any, *_: Any, **__: Any) -> list[Shape]:
            return shapes.lines_through([start_pos, end_pos], closed=False)

        def lines(color: Any, closed: bool, points: Any, *_: Any, **__: Any) -> list[Shape]:
            return shapes.lines_through(points, bool(closed))

        self.record(self.pygame.draw, {
            "circle aacircle": circle, "rect": rectangle, "line aaline": line,
            "lines aalines": lines,
            "ellipse": lambda color, rect, width=0: self.filled_shape(True, self.box(rect), color),
            "polygon": lambda color, points, width=0: shapes.polygon(
                points, "", program.current_line()),
        })
        self.record(importlib.import_module("pygame.gfxdraw"), {
            "circle aacircle filled_circle": lambda x, y, r, color: circle(color, (x, y), r),
            "ellipse aaellipse filled_ellipse": lambda x, y, a, b, color: self.filled_shape(
                True, (x - a, y - b, 2 * a, 2 * b), color),
            "box": lambda rect, color: rectangle(color, rect),
            "line": lambda x0, y0, x1, y1, color: line(color, (x0, y0), (x1, y1)),
            "polygon aapolygon filled_polygon": lambda points, color: lines(color, True, points),
        })

    def record(self, module: Any, describers: dict[str, Callable[..., list[Shape]]]) -> None:
        """Wraps drawing functions. Each key names the functions that one describer is for."""
        def recorded(draw: Any, describe: Callable[..., list[Shape]]) -> Any:
            def draw_and_record(surface: Any, *args: Any, **options: Any) -> Any:
                result = draw(surface, *args, **options)
                self.sprite_shapes.pop(surface, None)
                if self.screen:
                    self.add(surface, describe(*args, **options))
                return result
            return draw_and_record

        for names, describe in describers.items():
            for name in set(names.split()) & set(dir(module)):
                setattr(module, name, recorded(getattr(module, name), describe))

    def sprite_shape(self, image: Any) -> Shape | None:
        """Finds a sprite's shape from its pixels. A sprite with empty corners is a circle."""
        if image not in self.sprite_shapes:
            bounds = image.get_bounding_rect(128)
            fill = self.pygame.mask.from_surface(image).count() / max(bounds.w * bounds.h, 1)
            self.sprite_shapes[image] = None
            if fill >= MIN_SPRITE_FILL:
                middle = bounds.inflate(-(bounds.w // 3), -(bounds.h // 3))
                color = self.pygame.transform.average_color(image, middle)
                has_corners = image.get_at(bounds.topleft) == image.get_at(bounds.center)
                is_ellipse = fill < MAX_CIRCLE_FILL or not has_corners
                self.sprite_shapes[image] = self.filled_shape(is_ellipse, bounds, color)[0]
        return self.sprite_shapes[image]

    def blit(self, target: Any, image: Any, corner: Any, area: Any = None, *_: Any) -> None:
        """Records a copy of an image. A layer brings its own shapes, and a sprite is one shape."""
        x, y = self.pygame.Rect(corner)[:2] if hasattr(corner[0], "__len__") else corner[:2]
        width, height = image.get_size()
        if width * height >= MIN_LAYER_SHARE * self.screen.get_width() * self.screen.get_height():
            drawn = [] if area else self.shapes_on(image)
            self.add(target, [s._replace(x=s.x + x, y=s.y + y) for s in drawn] if x or y else drawn)
            return
        if area:
            image = image.subsurface(self.pygame.Rect(area).clip(image.get_rect()))
            width, height = image.get_size()
        shape = self.sprite_shape(image)
        if shape and shape.r:
            self.add(target, [shape._replace(x=x + width / 2, y=y + height / 2, width=width,
                                             height=height, origin=program.current_line())])
        elif shape:
            self.add(target, [shape._replace(x=x + shape.x, y=y + shape.y)])

    def hook_surface(self) -> None:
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
                    recorder.clear(self)
                elif recorder.screen:
                    recorder.add(self, recorder.filled_shape(False, filled, color))
                return filled

        for name in "copy", "convert", "convert_alpha":
            setattr(Surface, name, self.keeping_shapes(getattr(real, name)))
        transform = self.pygame.transform
        for name in {"scale", "smoothscale", "scale_by", "smoothscale_by"} & set(dir(transform)):
            setattr(transform, name, self.keeping_shapes(getattr(transform, name)))
        self.pygame.Surface = self.pygame.surface.Surface = Surface

    def keeping_shapes(self, copy: Any) -> Any:
        """Wraps a function that copies or scales a surface, so that the copy has the shapes too."""
        def copy_with_shapes(surface: Any, *args: Any, **options: Any) -> Any:
            result = copy(surface, *args, **options)
            a, b = (new / max(old, 1) for new, old in zip(result.get_size(), surface.get_size()))
            self.add(result, [s._replace(x=a * s.x, y=b * s.y, width=a * s.width,
                                         height=b * s.height, r=(a + b) / 2 * s.r)
                              for s in self.shapes_on(surface)])
            return result
        return copy_with_shapes

    def hook_font(self) -> None:
        """Marks each image of a text, so that the text is neither a ball nor an obstacle."""
        sprite_shapes = self.sprite_shapes

        class Font(self.pygame.font.Font):  # type: ignore[misc,name-defined]
            def render(self, text: Any, *args: Any, **options: Any) -> Any:
                image = super().render(text, *args, **options)
                x, y = image.get_rect().center
                sprite_shapes[image] = Shape("text", x, y, 0, 0, origin=str(text))
                return image

        self.pygame.font.Font = self.pygame.sysfont.Font = self.pygame.Font = Font
