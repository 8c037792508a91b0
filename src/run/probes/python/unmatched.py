"""Handles the round shapes that match no variable.

Such a shape starts a new search. If no search finds its variable, the drawn circles themselves
become the members of a group.
"""
from __future__ import annotations

from candidates import DRAWING, Candidate
from fields import Group, Member
from shapes import Picture, Point, Shape


def unmatched_shapes(shapes: list[Shape], picture: Picture,
                     known: list[tuple[Point, Candidate]]) -> list[Shape]:
    """Returns those of a picture's shapes that lie at none of the known positions."""
    matched = {shape for (x, y), candidate in known
               for shape in picture.shapes_at(x, y, candidate.by_corner)}
    return [shape for shape in shapes if shape not in matched]


def drawing_groups(picture: Picture) -> dict[Group, list[Member]]:
    """Returns the drawn circles as groups: one group for each line of code that draws circles."""
    groups: dict[Group, list[Member]] = {}
    for shape in picture.round_shapes:
        if shape.kind == "circle":
            group = Group((DRAWING, "drawing"), (shape.origin.replace(" ", "_"),), Shape)
            x, y = picture.view.to_own(shape.x, shape.y)
            groups.setdefault(group, []).append(Member(None, {"x": x, "y": y}))
    return groups
