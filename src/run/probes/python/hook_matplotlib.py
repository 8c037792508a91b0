"""Runs matplotlib's animations without drawing them, and reads the shapes from the axes."""
from __future__ import annotations

import math
from typing import Any, Iterator

import program
import shapes
from clock import MILLISECOND, SECOND
from scale import View
from session import Session
from shapes import Picture, Shape

# The probe's rules are in pixels. So the axes count as a window of this width.
WIDTH = 600
# A line with more points is a trail or a graph, and is no obstacle.
MAX_POINTS_OF_OBSTACLE = 8
# The diameter of each round marker, as a share of its size.
MARKERS = {"o": 1, ".": 0.5}


def has_round_shapes(picture: Picture) -> bool:
    return bool(picture.batches or picture.round_shapes)


def offsets_of(collection: Any) -> list[list[float]]:
    """The offsets may be a masked array, whose hidden items become None in a list."""
    return [[math.nan] * 2 if None in point else point
            for point in collection.get_offsets().tolist()]


class AxesReader:
    """Returns the shapes of one frame, with all lengths multiplied by `scale`."""

    def __init__(self, axes: Any, scale: float, to_hex: Any) -> None:
        self.axes, self.scale, self.to_hex = axes, scale, to_hex
        left, right = axes.get_xlim()
        self.point = abs(right - left) / axes.bbox.width * axes.figure.dpi / 72  # In data units.

    def disc(self, centre: Any, diameter: float, color: str, artist: Any) -> Shape:
        x, y, side = centre[0] * self.scale, centre[1] * self.scale, diameter * self.scale
        box = x - side / 2, y - side / 2, side, side
        return shapes.filled(True, box, color, type(artist).__name__)

    def of_patch(self, patch: Any) -> list[Shape]:
        if hasattr(patch, "center") and hasattr(patch, "height"):
            color = patch.get_facecolor() if patch.get_fill() else patch.get_edgecolor()
            return [self.disc(patch.center, patch.width, self.to_hex(color), patch)]
        corners = patch.get_patch_transform().transform(patch.get_path().vertices) * self.scale
        if len(corners) > MAX_POINTS_OF_OBSTACLE:
            return []
        if patch.get_fill():
            return shapes.polygon(corners, "", type(patch).__name__)
        return shapes.lines_through(corners, closed=False)

    def of_line(self, line: Any) -> list[Shape]:
        points = line.get_xydata()
        if line.get_marker() in MARKERS:
            diameter = MARKERS[line.get_marker()] * line.get_markersize() * self.point
            color = self.to_hex(line.get_markerfacecolor())
            return [self.disc(point, diameter, color, line) for point in points.tolist()]
        if len(points) > MAX_POINTS_OF_OBSTACLE or line.get_transform() != self.axes.transData:
            return []
        return shapes.lines_through(points * self.scale, closed=False)

    def of_collection(self, collection: Any) -> Iterator[Shape]:
        kind = type(collection).__name__
        rows = [tuple(row) for row in collection.get_facecolor()]
        texts = {row: self.to_hex(row) for row in set(rows)}
        colors = [texts[row] for row in rows] or ["#000000"]
        if kind == "PatchCollection":
            boxes = [path.get_extents() for path in collection.get_paths()]
            centres = [(box.min + box.max) / 2 for box in boxes]
            diameters = [box.width for box in boxes]
        elif kind == "EllipseCollection":  # It stores half of each width.
            centres, diameters = offsets_of(collection), list(2 * collection._widths)
        elif kind == "PathCollection":  # A size of scatter() is an area.
            centres = offsets_of(collection)
            diameters = [math.sqrt(area) * self.point for area in collection.get_sizes()]
        else:
            return
        for i, centre in enumerate(centres if diameters else ()):
            yield self.disc(centre, diameters[i % len(diameters)], colors[i % len(colors)],
                            collection)

    def shapes(self) -> list[Shape]:
        readers = ((self.axes.patches, self.of_patch), (self.axes.lines, self.of_line),
                   (self.axes.collections, self.of_collection))
        return [shape for artists, read in readers for artist in artists
                if artist.get_visible() for shape in read(artist)]


class MatplotlibHooks:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.pyplot: Any = None
        self.animations: list[Any] = []
        self.scale = 0.0
        self.showing_line = ""  # The line of code that showed the latest picture.

    def hook_matplotlib(self, matplotlib: Any) -> None:
        matplotlib.use = lambda *_, **__: None

    def hook_pyplot(self, pyplot: Any) -> None:
        self.pyplot = pyplot
        canvas = pyplot.matplotlib.backend_bases.FigureCanvasBase

        def pause(interval: float) -> None:
            self.show(pyplot.gcf())
            self.session.wait(round(interval * SECOND))

        def show(*_: Any, **__: Any) -> None:
            while self.animations:
                self.play(self.animations[0])

        pyplot.pause, pyplot.show = pause, show
        pyplot.draw = lambda: self.show(pyplot.gcf())
        pyplot.Figure.show = canvas.draw_idle = lambda *_, **__: None
        pyplot.Figure.savefig = lambda figure, *_, **__: self.show(figure)
        canvas.flush_events = lambda own: self.show(own.figure)

    def hook_animation(self, module: Any) -> None:
        real_init = module.Animation.__init__

        def init(animation: Any, *args: Any, **options: Any) -> None:
            self.animations.append(animation)
            options["blit"] = False
            real_init(animation, *args[:2], **options)

        def play_to_file(animation: Any, *_: Any, **__: Any) -> str:
            self.play(animation)
            return ""

        module.Animation.__init__ = init
        for name in "save", "to_jshtml", "to_html5_video":
            setattr(module.Animation, name, play_to_file)

    def play(self, animation: Any) -> None:
        """Plays an animation once. A repeat would make precomputed balls jump to their start."""
        if animation not in self.animations:
            return
        self.animations.remove(animation)
        # The balls may be only in the function's closure or arguments, and in no variable.
        arguments = getattr(animation, "_func", None), *getattr(animation, "_args", ())
        self.session.callbacks = {"animation": arguments}
        animation._init_draw()
        for data in animation.new_frame_seq():
            animation._draw_frame(data)
            self.show(animation._fig)
            for artist in getattr(animation, "_drawn_artists", ()) if not arguments[0] else ():
                artist.set_visible(False)  # An ArtistAnimation has other artists in each frame.
            self.session.wait(round(max(animation._interval, 1) * MILLISECOND))

    def show(self, figure: Any) -> None:
        """Shows the first axes that have a round shape, or else the first axes."""
        pictures = [self.picture_of(axes) for axes in figure.axes]
        best = max(pictures, key=has_round_shapes, default=None)
        if best and not self.is_shown_twice(best):
            self.scale = best.view.sx if has_round_shapes(best) else self.scale
            self.showing_line = program.current_line()
            self.session.show(best)

    def is_shown_twice(self, picture: Picture) -> bool:
        """Whether another line has just shown this picture, as draw() does before pause()."""
        latest = self.session.picture if self.session.is_shown else None
        return (latest is not None and latest.shapes == picture.shapes
                and self.showing_line != program.current_line())

    def picture_of(self, axes: Any) -> Picture:
        if axes.name == "3d":
            self.session.give_up("The program draws in 3D, and carom watches only 2D.")
        (left, right), (bottom, top) = sorted(axes.get_xlim()), sorted(axes.get_ylim())
        scale = self.scale or WIDTH / (right - left)
        drawn = AxesReader(axes, scale, self.pyplot.matplotlib.colors.to_hex).shapes()
        box = [float(side * scale) for side in (left, bottom, right, top)]
        view = View(float(scale), float(scale))
        return Picture(box, shapes.Drawing(drawn).drawn, not axes.yaxis_inverted(), view)
