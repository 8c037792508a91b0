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
from owners import DRAWN, Snapshot, Source
from shapes import Picture, Point, Shape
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
        self.others = ""
        self.searched: list[Snapshot] = []
        self.held: list[Snapshot] = []
        self.rests: dict[str, tuple[int, int]] = {}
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
        if self.has_strangers(snapshot) or self.searched:
            most = max(LEAST_ITEMS, ITEMS_PER_DISC * len(picture.discs))
            earlier = list(self.searched[-1].members) if self.searched else []
            self.read(snapshot, earlier + list(variables.find_groups(scopes, most)), scopes)
            snapshot.members.update(drawn_groups(picture))
            self.searched.append(snapshot)
        if len(self.searched) in (0, SEARCH_FRAMES):
            self.flush()
            self.searched = []

    def read(self, snapshot: Snapshot, groups: list[Group], scopes: dict[str, Any]) -> None:
        for group in groups:
            if group not in snapshot.members and group.path[0] == DRAWN:
                snapshot.members.update(drawn_groups(snapshot.picture))
            elif group not in snapshot.members:
                snapshot.members[group] = variables.read(group, scopes)

    def has_strangers(self, now: Snapshot) -> bool:
        """Whether more discs have moved or appeared than the known balls account for."""
        before, self.last_discs = self.last_discs, {disc[1:3] for disc in now.picture.discs}
        owned = {disc for source in self.sources for point in source.points(now)
                 for disc in now.picture.discs_at(*point, source.by_corner)}
        owned.update(disc for balls in self.follower.balls.values() for ball in balls
                     if not ball.discs or ball.discs[0] not in owned
                     for disc in now.picture.discs_at(*ball.point, ball.source.by_corner))
        places = {disc.place for disc in now.picture.discs
                  if disc not in owned and disc[1:3] not in before}
        if not self.sources:
            places.add("")
        due = [place for place in places if self.rests.get(place, (0, 0))[0] <= now.frame]
        for place in due:
            rest = self.rests.get(place, (0, 1))[1]
            self.rests[place] = now.frame + rest, min(2 * rest, LONGEST_REST)
        return bool(due)

    def flush(self) -> None:
        """Prints the frames that were held back, with the best choice that they allow."""
        if self.searched and self.held:
            found = owners.find_sources(self.searched, self.sources, self.wanted)
            sources = owners.choose(found, bool(self.wanted))
            if names(sources) != names(self.sources):
                self.world.verdicts = {}
            self.sources = sources
            self.others = names([source for source in found if source not in sources])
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
        if self.others:
            self.note(f"Not taken for balls: {self.others}. --balls-in chooses otherwise.")

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.add(text)
            link.report("note", text)
