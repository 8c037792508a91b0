"""Turns pictures and variables into the trace, and decides when to search for balls."""
from __future__ import annotations

import json
import os
import re
from typing import Any

import link
import owners
import variables
from balls import Follower
from shapes import Picture, Point, Shape
from source import DRAWN, Snapshot, Source
from variables import Group, Member
from world import World

# A search looks at this many frames, and holds them back until it knows what moves.
SEARCH_FRAMES = 4
# A search is slow, so a line that keeps drawing things without owners starts one ever less often.
LONGEST_REST = 256
# A list with far more items than there are discs is data of some other kind.
ITEMS_PER_DISC, LEAST_ITEMS = 4, 2000


def drawn_groups(picture: Picture) -> dict[Group, list[Member]]:
    """The circles by the line that drew them, to fall back on if no variable holds them."""
    groups: dict[Group, list[Member]] = {}
    for disc in picture.discs:
        if disc.kind == "peg":
            group = Group((DRAWN, "drawing"), (disc.place.replace(" ", "_"),), Shape)
            groups.setdefault(group, []).append(Member(None, {"x": disc.x, "y": disc.y}))
    return groups


def names(sources: list[Source]) -> str:
    return "+".join({source.name: None for source in sources})


class Tracer:
    def __init__(self) -> None:
        self.wanted = re.findall(r"[^\s,+]+", os.environ.get("CAROM_BALLS_IN", ""))
        self.sources: list[Source] = []
        # The choice of the last whole search. A pause may force one from fewer frames.
        self.settled: list[Source] = []
        self.others = ""
        self.searched: list[Snapshot] = []
        self.held: list[Snapshot] = []
        # For each drawing line and radius, when it may next start a search, and its next rest.
        self.rests: dict[tuple[str, int], tuple[int, int]] = {}
        self.last_discs: set[Point] = set()
        self.follower = Follower()
        self.world = World()
        self.world_lines: list[str] = []
        self.announced = ""
        self.notes: set[str] = set()
        self.saw_motion = False

    def add(self, frame: int, picture: Picture, mouse: Point, scopes: dict[str, Any]) -> None:
        snapshot = Snapshot(frame, picture, mouse, {})
        self.read(snapshot, [source.group for source in self.sources], scopes)
        self.held.append(snapshot)
        if self.searched or self.has_strangers(snapshot):
            most = max(LEAST_ITEMS, ITEMS_PER_DISC * len(picture.discs))
            earlier = list(self.searched[-1].members) if self.searched else []
            self.read(snapshot, earlier + list(variables.find_groups(scopes, most)), scopes)
            snapshot.members.update(drawn_groups(picture))
            self.searched.append(snapshot)
        self.last_discs = {disc[1:3] for disc in picture.discs}
        if len(self.searched) in (0, SEARCH_FRAMES):
            self.flush()
            self.searched, self.settled = [], self.sources

    def read(self, snapshot: Snapshot, groups: list[Group], scopes: dict[str, Any]) -> None:
        for group in groups:
            if group not in snapshot.members and group.path[0] == DRAWN:
                snapshot.members.update(drawn_groups(snapshot.picture))
            elif group not in snapshot.members:
                snapshot.members[group] = variables.read(group, scopes)

    def has_strangers(self, now: Snapshot) -> bool:
        """Whether a disc has moved or appeared that no known ball accounts for."""
        points = [(point, source) for source in self.sources for point in source.points(now)]
        owned = {disc for (x, y), source in points + self.follower.points()
                 for disc in now.picture.discs_at(x, y, source.by_corner)}
        kinds = {(disc.place, round(disc.r)) for disc in now.picture.discs
                 if disc not in owned and disc[1:3] not in self.last_discs}
        if not self.sources:
            kinds.add(("", 0))  # The balls may be drawn in some other way.
        due = [kind for kind in kinds if self.rests.get(kind, (0, 0))[0] <= now.frame]
        for kind in due:
            rest = self.rests.get(kind, (0, SEARCH_FRAMES))[1]
            self.rests[kind] = now.frame + rest, min(2 * rest, LONGEST_REST)
        return bool(due)

    def flush(self) -> None:
        """Prints the frames that were held back, with the best choice that they allow."""
        if self.searched and self.held:
            found = owners.find_sources(self.searched, self.settled, self.wanted)
            sources = owners.choose(found, bool(self.wanted))
            if names(sources) != names(self.sources):
                self.world.verdicts = {}
            self.sources = sources
            self.others = names([source for source in found if source.is_plausible()
                                 and source.name not in names(sources).split("+")])
        for snapshot in self.held:
            self.print_frame(snapshot)
        self.held = []

    def print_frame(self, snapshot: Snapshot) -> None:
        balls = self.follower.follow(self.sources, snapshot)
        self.saw_motion = self.saw_motion or any(ball.has_moved for ball in balls)
        if balls:
            self.announce(balls[0].source, snapshot.frame)
        world = self.world.lines(snapshot.picture, balls, snapshot.mouse)
        lines = world if world != self.world_lines else []
        self.world_lines = world
        frame = {"frame": snapshot.frame, "balls": [ball.row() for ball in balls]}
        link.send(link.TRACE, "\n".join(lines + [json.dumps(frame, separators=(",", ":"))]))

    def announce(self, source: Source, frame: int) -> None:
        """Says what is taken for the balls, and tells of any change or doubt."""
        chosen = names(self.sources)
        if not self.announced:
            radius = f" r={source.radius}" if source.radius else ""
            link.send(link.TRACE, f"#balls in={chosen} x={source.x} y={source.y}{radius}")
        elif set(chosen.split("+")) != set(self.announced.split("+")):
            self.note(f"From frame {frame}, the balls are those of {chosen}.")
        self.announced = chosen
        if source.is_drawn:
            self.note("No variable holds the positions in pixels, so the balls are the circles as "
                      "drawn, without their velocities or masses.")
        elif not source.matches:
            self.note(f"Nothing round is drawn at {source.x}, {source.y}, so their units may not "
                      "be the window's. --box gives the walls.")
        if self.others:
            self.note(f"Not taken for balls: {self.others}. --balls-in chooses otherwise.")

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.add(text)
            link.report("note", text)
