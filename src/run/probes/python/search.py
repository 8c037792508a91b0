"""Searches for candidates, by comparing the numbers in all variables with the drawn shapes.

A search is slow. So it starts only when a round shape moves or appears that no ball explains.
"""
from __future__ import annotations

import collections
import math
import re
from typing import Any, Iterator

import choice
import fields
import variables
from candidates import DRAWING, Candidate, is_xy_pair, sample
from claims import unclaimed_picture
from fields import Group
from frames import Frame
from rules import MATCH_DISTANCE, MAX_SEARCH_PAUSE, NOT_SOLID_NAME
from scale import PIXELS, find_view
from shapes import Picture, Point, Shape
from unmatched import drawing_groups, unmatched_shapes

# One search looks at this many frames.
SEARCH_FRAMES = 4
# A list is skipped if it has more items than both of these limits allow. It holds other data.
MAX_ITEMS_PER_SHAPE, MAX_ITEMS = 4, 2000
# How many pairs of fields are tested on all frames: for a list, and for a single holder.
MAX_PAIRS_OF_LIST, MAX_PAIRS_OF_HOLDER = 8, 32
# More than this share of a candidate's members must match. Not all do, because a ball that is hit
# may be moved again after it is drawn.
MIN_MATCHED_SHARE = 0.6
X_FIELD = re.compile(r"(\w*(pos|position|loc|center)[._]?)?x$", re.IGNORECASE)


class Search:
    """Decides when to search, and collects the frames of the search that is under way."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []
        # For each line of code and radius: the first frame in which such a shape may start a
        # search, and the pause after that search. The pause doubles each time.
        self.pauses: dict[tuple[str, int], tuple[int, int]] = {}
        self.last_centres: set[Point] = set()
        self.has_ended = False  # No search may start any more.

    def add_frame(self, frame: Frame, scopes: dict[str, Any], chosen: list[Candidate]) -> None:
        """Reads the chosen candidates into a new frame. During a search, reads all groups too."""
        for each in chosen:
            if each.is_from_drawing:
                read_groups(frame, [each.group], scopes)
                each.table_in(frame)
            else:
                frame.tables[each] = each.reader.read(each.followed_fields, each.x, each.y, scopes)
        unclaimed = unclaimed_picture(chosen, frame)
        if self.frames or not self.has_ended and self.is_due(frame, unclaimed, chosen):
            max_members = max(MAX_ITEMS, MAX_ITEMS_PER_SHAPE * len(frame.picture.round_shapes))
            earlier = list(self.frames[-1].members) if self.frames else []
            groups = [each.group for each in chosen] + earlier
            read_groups(frame, groups + list(variables.find_groups(scopes, max_members)), scopes)
            frame.members.update(drawing_groups(frame.picture))
            self.frames.append(frame)
        self.last_centres = {shape[1:3] for shape in unclaimed.round_shapes}

    def causes_among(self, shapes: list[Shape], frame: Frame) -> set[tuple[str, int]]:
        """Returns the line of code and the radius of each shape that may start a search now."""
        causes = {(shape.origin, round(shape.r)) for shape in shapes
                  if shape[1:3] not in self.last_centres}
        return {cause for cause in causes if self.pauses.get(cause, (0, 0))[0] <= frame.number}

    def is_due(self, frame: Frame, unclaimed: Picture, chosen: list[Candidate]) -> bool:
        """Whether a search must start in this frame. If so, also plans the pause after it."""
        strangers = unclaimed.round_shapes
        due = self.causes_among(strangers, frame)
        # A ball may be drawn at its new position, or at its position of the frame before.
        for tables in frame.tables, frame.tables_before:
            if due:
                positions = [(point, each) for each in chosen if each in tables
                             for point in zip(*each.pixel_columns(tables[each]))]
                strangers = unmatched_shapes(strangers, unclaimed, positions)
                due = self.causes_among(strangers, frame)
        # The program may draw its balls in a way that gives no shapes.
        if not chosen and self.pauses.get(("", 0), (0, 0))[0] <= frame.number:
            due.add(("", 0))
        for cause in due:
            pause = self.pauses.get(cause, (0, SEARCH_FRAMES))[1]
            self.pauses[cause] = frame.number + pause, min(2 * pause, MAX_SEARCH_PAUSE)
        return bool(due)


def read_groups(frame: Frame, groups: list[Group], scopes: dict[str, Any]) -> None:
    """Stores the members of each group in the frame, unless the frame already has them."""
    for group in groups:
        if group not in frame.members and group.path[0] == DRAWING:
            frame.members.update(drawing_groups(frame.picture))
        elif group not in frame.members:
            frame.members[group] = fields.read_members(group, scopes)


def could_be_position(x: str, y: str, names: set[str], is_single_holder: bool) -> bool:
    """Whether two fields belong together. An item of a list is left to that list's own group."""
    is_list_item = is_single_holder and re.search(r"\b\d+\.", x)
    has_wrong_axis = any(is_xy_pair(*pair) and "x" in pair[0].lower() and "y" in pair[1].lower()
                         for name in names for pair in ((name, x), (y, name)))
    is_one_object = x.rpartition(".")[0] == y.rpartition(".")[0]
    return not is_list_item and (is_xy_pair(x, y) or is_one_object and not has_wrong_axis)


def candidates_by_value(group: Group, frames: list[Frame]) -> Iterator[Candidate]:
    """Yields a candidate for each pair of fields whose values are the positions of round shapes."""
    picture = frames[-1].picture
    scale = picture.view.sx
    match_counts: collections.Counter[tuple[str, str, bool]] = collections.Counter()
    members = [member for frame in frames[-2:] for member in sample(frame.members.get(group, ()))]
    for by_corner in False, True:
        # A quick first test: a field can be an x only if it falls in one of these 2-pixel columns.
        columns = {(shape.position(by_corner)[0] + shift) // 2
                   for shape in picture.round_shapes
                   for shift in (-MATCH_DISTANCE, 0, MATCH_DISTANCE)}
        for _, values in members:
            match_counts.update(
                (x, y, by_corner)
                for x, x_value in values.items() if scale * x_value // 2 in columns
                for y, y_value in values.items()
                if x != y and picture.shapes_at(scale * x_value, scale * y_value, by_corner))
    names = {name for _, values in members for name in values}
    pairs = [pair for pair in match_counts if could_be_position(*pair[:2], names, not group.lists)]
    pairs.sort(key=lambda pair: (-is_xy_pair(*pair[:2]), -match_counts[pair]))
    for pair in pairs[:MAX_PAIRS_OF_LIST if group.lists else MAX_PAIRS_OF_HOLDER]:
        candidate = Candidate(group, *pair, frames)
        if candidate.matched_share > MIN_MATCHED_SHARE:
            yield candidate


def candidates_by_name(group: Group, frames: list[Frame]) -> Iterator[Candidate]:
    """Yields a candidate for each pair of fields named like a position. No shape has to match."""
    for _, values in frames[-1].members.get(group, ())[:1]:
        yield from (Candidate(group, x, y, False, frames) for x in filter(X_FIELD.match, values)
                    for y in values if is_xy_pair(x, y))


def drawn_centres(frames: list[Frame]) -> Iterator[list[Point]]:
    """Yields the circles that each line of code drew after the first frame: all, then those that
    moved. One line may draw both balls and pegs."""
    for group in (group for group in frames[-1].members if group.path[0] == DRAWING):
        centres = [[(values["x"], values["y"]) for _, values in frame.members.get(group, ())]
                   for frame in frames]
        drawn = [centre for now in centres[1:] for centre in now]
        resting = set(centres[0]) & set(centres[-1])
        yield drawn
        yield [centre for centre in drawn if centre not in resting]


def scaled_candidates(named: Candidate, frames: list[Frame]) -> Iterator[Candidate]:
    """Yields the candidate in other units, if one line of code draws its members in their order.

    The program may draw them before or after it moves them.
    """
    left, top, right, bottom = frames[-1].picture.box
    for drawn in drawn_centres(frames):
        for owners in frames[1:], frames[:-1]:
            own = [(values[named.x], values[named.y])
                   for frame in owners for _, values in named.members(frame)]
            is_usable = len(own) == len(drawn) > 0 and math.isfinite(sum(x + y for x, y in own))
            view = is_usable and find_view(own, drawn, (right - left, bottom - top))
            if view:
                yield Candidate(named.group, named.x, named.y, False, frames, view)
                return


def new_candidates(frames: list[Frame]) -> list[Candidate]:
    """Returns the candidates that --balls-in names, or else all that move or are called balls."""
    groups = frames[-1].members
    by_value = [each for group in groups for each in candidates_by_value(group, frames)]
    by_name = [each for group in groups for each in candidates_by_name(group, frames)]
    if frames[-1].picture.view == PIXELS and not any(
            each.is_moving and not each.is_from_drawing and each.is_plausible()
            and each.group.lists for each in by_value):
        by_value += [each for named in by_name
                     if named.is_moving and not named.is_from_drawing and named.matched_share < 1
                     for each in scaled_candidates(named, frames)]
    if choice.REQUESTED_NAMES:
        return choice.requested(by_value) or choice.requested(by_name)
    found = [each for each in by_value
             if each.is_moving or choice.has_ball_name(each) and is_xy_pair(each.x, each.y)]
    if found or any(shape.kind == "circle" for shape in frames[-1].picture.round_shapes):
        return found
    return [each for each in by_name
            if each.is_moving and (choice.has_ball_name(each) or "particle" in each.name.lower())]


def shapes_not_solid(frames: list[Frame]) -> set[Shape]:
    """Returns the shapes of the variables with a name such as pockets."""
    groups = [group for group in frames[-1].members
              if NOT_SOLID_NAME.search(".".join(group.path[1:] + group.lists))]
    return {shape for group in groups for each in candidates_by_value(group, frames)
            if NOT_SOLID_NAME.search(each.name) for shape in each.matched_shapes(frames)}


def find_candidates(frames: list[Frame], known: list[Candidate]) -> list[Candidate]:
    """Returns all candidates, without repeats. A `known` one that has moved stays, even at rest."""
    kept = [each for each in known if each.is_moving and not each.matched_by_chance(frames)]

    def preference(candidate: Candidate) -> tuple[float, ...]:
        return (not candidate.is_from_drawing, candidate.is_moving,
                len(candidate.members(frames[-1])), candidate in kept, *candidate.match_score())

    distinct: list[Candidate] = []
    for candidate in sorted(kept + new_candidates(frames), key=preference, reverse=True):
        if not candidate.repeats(distinct, frames):
            distinct.append(candidate)
    # A loop may compute where to draw each ball. Its variables then hold the last ball's position,
    # but they are not a ball of their own.
    drawn = [each for each in distinct if each.is_from_drawing and each.count > 1]
    return [each for each in distinct if each.group.lists or not each.repeats(drawn, frames)]
