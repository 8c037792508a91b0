"""Records the shapes that a pygame program draws, on the window and on any other surface."""
from __future__ import annotations

import functools
import importlib
import sys
import weakref
from types import CodeType, FrameType
from typing import Any, Callable, NamedTuple

import program
import shapes
from session import Session
from shapes import Batch, Drawing, Shape

# An image that covers this share of the window is a layer or a background, and not a sprite.
MIN_LAYER_SHARE = 0.25
# A circle fills 0.79 of its bounding box. A sprite that fills less than the first share has no
# simple shape. A sprite that fills less than the second share is a circle.
MIN_SPRITE_FILL, MAX_CIRCLE_FILL = 0.6, 0.9
# A program cannot change a colour of these types after it has drawn with it.
FROZEN_TYPES = {tuple, str, int}


class Site:
    """A call in the user's code that draws round shapes, and where those shapes go."""

    def __init__(self, code: CodeType, surface: Any, frame: int, entries: list[Any]) -> None:
        self.code, self.surface, self.frame, self.entries = code, surface, frame, entries


class Sprite(NamedTuple):
    """The shape of an image, as if the image were drawn at 0, 0."""
    shape: Shape | None
    size: tuple[Any, ...] = ()  # For a round shape, its size as a batch keeps it.


def frozen(color: Any) -> Any:
    return tuple(color) if hasattr(color, "__len__") and not isinstance(color, str) else color


def moved(drawn: list[Shape], x: float, y: float) -> list[Shape]:
    return [shape._replace(x=shape.x + x, y=shape.y + y) for shape in drawn]


@functools.lru_cache(maxsize=100)
def moving(describe: Callable[..., Shape], dx: int, dy: int) -> Callable[..., Shape]:
    """Wraps a function that describes an entry, so that its shapes are moved."""
    return lambda x, y, *rest: describe(x + dx, y + dy, *rest)


class Recorder:
    def __init__(self, session: Session, pygame: Any) -> None:
        self.session, self.pygame = session, pygame
        self.screen: Any = None
        # The shapes on each surface, and the number of the last frame that drew on the surface.
        self.layers: weakref.WeakKeyDictionary[Any, tuple[int, Drawing]]
        self.layers = weakref.WeakKeyDictionary()
        self.sprites: weakref.WeakKeyDictionary[Any, Sprite] = weakref.WeakKeyDictionary()
        # The calls that have drawn lately, by their offset in their code. A call in a loop finds
        # its batch here, which is several times as quick as finding its line and its layer.
        self.sites: dict[int, Site] = {}
        self.color_text = functools.lru_cache(maxsize=10_000)(self.find_color_text)
        self.hook_draw()
        self.hook_surface()
        self.hook_font()

    def drawn_on(self, surface: Any) -> list[Shape | Batch]:
        return self.layers[surface][1].snapshot() if surface in self.layers else []

    def layer_to_draw_on(self, surface: Any) -> Drawing:
        """The first shapes of a frame replace all older shapes of their surface.

        Programs erase in many ways, and the probe cannot recognise them all.
        """
        self.sprites.pop(surface, None)
        surface = surface.get_abs_parent()  # A subsurface is a part of its parent.
        frame, layer = self.layers.get(surface, (-1, None))
        if not layer or frame != self.session.frame:
            layer = Drawing()
            self.layers[surface] = self.session.frame, layer
        return layer

    def add(self, surface: Any, drawn: list[Shape]) -> None:
        x, y = surface.get_abs_offset()
        self.layer_to_draw_on(surface).add(moved(drawn, x, y) if x or y else drawn)

    def entries_for(self, surface: Any, call: FrameType,
                    describe: Callable[..., Shape]) -> list[Any]:
        """Returns the entries of the batch to which a call must add its round shape."""
        site = self.sites.get(call.f_lasti)
        if (site and site.code is call.f_code and site.surface is surface
                and site.frame == self.session.frame):
            return site.entries
        if not self.screen:
            return []
        layer, (x, y) = self.layer_to_draw_on(surface), surface.get_abs_offset()
        batch = layer.batch(program.current_line(), moving(describe, x, y) if x or y else describe)
        if program.is_user_file(call.f_code.co_filename):
            self.sites[call.f_lasti] = Site(call.f_code, surface, self.session.frame, batch.entries)
        return batch.entries

    def clear(self, surface: Any) -> None:
        if surface is self.screen:
            self.session.end_frame_if_shown()
        self.layers.pop(surface, None)
        self.sprites.pop(surface, None)
        self.sites.clear()

    def find_color_text(self, color: Any) -> str:
        if isinstance(color, str):
            color = self.pygame.Color(color)
        elif not hasattr(color, "__len__"):
            color = self.screen.unmap_rgb(int(color))
        return "#%02x%02x%02x" % (int(color[0]), int(color[1]), int(color[2]))

    def filled_shape(self, is_ellipse: bool, box: Any, color: Any) -> list[Shape]:
        text = self.color_text(frozen(color))
        return [shapes.filled(is_ellipse, box, text, program.current_line())]

    def circle_shape(self, x: Any, y: Any, radius: Any, color: Any, origin: str) -> Shape:
        r = float(radius)
        return Shape("circle", float(x), float(y), 2 * r, 2 * r, r, self.color_text(color), origin)

    def recording_circles(self, draw: Any) -> Any:
        """Wraps pygame.draw.circle. A program may call it a million times, so it is kept short."""
        entries_for, describe, get_call = self.entries_for, self.circle_shape, sys._getframe

        def circle(surface: Any, color: Any, center: Any, radius: Any, width: Any = 0,
                   *corners: Any, **named: Any) -> Any:
            result = (draw(surface, color, center, radius, width, *corners, **named)
                      if corners or named else draw(surface, color, center, radius, width))
            if radius > 0:
                paint = color if type(color) in FROZEN_TYPES else frozen(color)
                entries = entries_for(surface, get_call(1), describe)
                entries += center[0], center[1], radius, paint
            return result
        return circle

    def box(self, rect: Any) -> Any:
        """Returns a rectangle as four numbers. Unlike pygame.Rect, this keeps fractions."""
        return rect if hasattr(rect, "__len__") and len(rect) == 4 else self.pygame.Rect(rect)

    def hook_draw(self) -> None:
        def circle(x: float, y: float, r: float, color: Any) -> list[Shape]:
            origin = program.current_line()
            return [self.circle_shape(x, y, r, frozen(color), origin)] if r > 0 else []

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

        for name in {"circle", "aacircle"} & set(dir(self.pygame.draw)):
            setattr(self.pygame.draw, name, self.recording_circles(getattr(self.pygame.draw, name)))
        self.record(self.pygame.draw, {
            "rect": rectangle, "line aaline": line, "lines aalines": lines,
            "ellipse": lambda color, rect, width=0: self.filled_shape(True, self.box(rect), color),
            "polygon": lambda color, points, width=0: shapes.polygon(
                points, "", program.current_line()),
        })
        self.record(importlib.import_module("pygame.gfxdraw"), {
            "circle aacircle filled_circle": circle,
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
                if self.screen:
                    self.add(surface, describe(*args, **options))
                return result
            return draw_and_record

        for names, describe in describers.items():
            for name in set(names.split()) & set(dir(module)):
                setattr(module, name, recorded(getattr(module, name), describe))

    def measure_sprite(self, image: Any) -> Sprite:
        """Finds a sprite's shape from its pixels. A sprite with empty corners is a circle."""
        bounds = image.get_bounding_rect(128)
        fill = self.pygame.mask.from_surface(image).count() / max(bounds.w * bounds.h, 1)
        if fill < MIN_SPRITE_FILL:
            return Sprite(None)
        middle = bounds.inflate(-(bounds.w // 3), -(bounds.h // 3))
        color = self.pygame.transform.average_color(image, middle)
        has_corners = image.get_at(bounds.topleft) == image.get_at(bounds.center)
        shape = self.filled_shape(fill < MAX_CIRCLE_FILL or not has_corners, bounds, color)[0]
        if not shape.r:
            return Sprite(shape)
        width, height = map(float, image.get_size())
        return Sprite(shape._replace(x=width / 2, y=height / 2),
                      (shape.kind, width, height, shape.r))

    def blit(self, target: Any, call: FrameType, image: Any, dest: Any = (0, 0), area: Any = None,
             *_: Any) -> None:
        """Records a copy of an image. A layer brings its own shapes, and a sprite is one shape."""
        corner = getattr(dest, "rect", dest)
        x, y = corner[0], corner[1]
        if hasattr(x, "__len__"):
            x, y = self.pygame.Rect(corner).topleft
        sprite = None if area else self.sprites.get(image)
        if not sprite:
            width, height = image.get_size()
            window = self.screen.get_width() * self.screen.get_height()
            if width * height >= MIN_LAYER_SHARE * window:
                self.add_layer(target, [] if area else self.drawn_on(image), x, y)
                return
            if area:
                image = image.subsurface(self.pygame.Rect(area).clip(image.get_rect()))
            sprite = self.sprites[image] = self.measure_sprite(image)
            self.sites.clear()  # More drawing on the image must make the probe measure it again.
        shape, size = sprite
        if shape and size:
            entries = self.entries_for(target, call, shapes.plain_shape)
            entries += x + shape.x, y + shape.y, size, shape.color
        elif shape:
            self.add(target, moved([shape], x, y))

    def add_layer(self, target: Any, drawn: list[Shape | Batch], x: float, y: float) -> None:
        if x or y or target.get_parent():
            self.add(target, moved(shapes.described(drawn), x, y))
        else:
            self.layer_to_draw_on(target).drawn += drawn

    def hook_surface(self) -> None:
        recorder, real = self, self.pygame.Surface

        class AnySurface(type):
            def __instancecheck__(cls, value: object) -> bool:
                return isinstance(value, real) if cls is Surface else cls in type(value).__mro__

        class Surface(real, metaclass=AnySurface):  # type: ignore[misc,valid-type]
            def blit(self, source: Any, dest: Any = (0, 0), area: Any = None,
                     special_flags: int = 0) -> Any:
                result = real.blit(self, source, dest, area, special_flags)
                if recorder.screen:
                    recorder.blit(self, sys._getframe(1), source, dest, area)
                return result

            def blits(self, blit_sequence: Any, doreturn: bool = True) -> Any:
                call, results = program.user_call(), []
                for arguments in blit_sequence:  # A generator may give one Rect again and again.
                    results.append(real.blit(self, *arguments))
                    if recorder.screen:
                        recorder.blit(self, call, *arguments)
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
                              for s in shapes.described(self.drawn_on(surface))])
            return result
        return copy_with_shapes

    def hook_font(self) -> None:
        """Marks each image of a text, so that the text is neither a ball nor an obstacle."""
        sprites = self.sprites

        class Font(self.pygame.font.Font):  # type: ignore[misc,name-defined]
            def render(self, text: Any, *args: Any, **options: Any) -> Any:
                image = super().render(text, *args, **options)
                x, y = image.get_rect().center
                sprites[image] = Sprite(Shape("text", x, y, 0, 0, origin=str(text)))
                return image

        self.pygame.font.Font = self.pygame.sysfont.Font = self.pygame.Font = Font
