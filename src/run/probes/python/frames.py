"""Holds what the probe has seen in one frame."""
from __future__ import annotations

from typing import Any

from fields import Group, Member
from shapes import Picture, Point
from tables import Table


class Frame:
    """The picture of one frame, and the program's variables at the end of that frame.

    A frame of a search has `members`, with all fields of every group. Any other frame has only a
    table for each chosen candidate.
    """

    def __init__(self, number: int, picture: Picture, mouse: Point, before: Frame | None) -> None:
        self.number, self.picture, self.mouse = number, picture, mouse
        self.members: dict[Group, list[Member]] = {}
        # The key of each table is a candidate.
        self.tables: dict[object, Table] = {}
        self.tables_before: dict[object, Table] = before.tables if before else {}
        # claims.py keeps its results here: for each candidate, and for each choice of candidates.
        self.claims: dict[object, Any] = {}
        self.unclaimed: dict[object, Picture] = {}
