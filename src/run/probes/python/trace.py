"""Writes the trace: the #balls line, the #world lines, and one packed line for each frame.

During a search the frames are held back, because the balls in them are not known yet.
"""
from __future__ import annotations

from typing import Any

import choice
import link
import messages
from candidates import Candidate
from claims import unclaimed_picture
from frames import Frame
from packed import Packer
from search import SEARCH_FRAMES, Search, find_candidates, shapes_not_solid
from shapes import Picture, Point
from tracker import Tracker
from world import World


def names_of(candidates: list[Candidate]) -> list[str]:
    return list({candidate.name: None for candidate in candidates})


class TraceWriter:
    def __init__(self) -> None:
        self.search, self.tracker, self.world = Search(), Tracker(), World()
        self.packer = Packer()
        self.held_frames: list[Frame] = []
        self.chosen: list[Candidate] = []
        # The choice of the last complete search. A pause may force a choice from fewer frames.
        self.confirmed: list[Candidate] = []
        self.rejected_names: list[str] = []
        self.written_names: list[str] = []  # This is empty until the first ball is written.
        self.written_world: list[str] = []
        self.has_ball_moved = False
        self.latest_frame: Frame | None = None

    def add_frame(self, number: int, picture: Picture, mouse: Point,
                  scopes: dict[str, Any]) -> None:
        frame = self.latest_frame = Frame(number, picture, mouse, self.latest_frame)
        self.search.add_frame(frame, scopes, self.chosen)
        self.held_frames.append(frame)
        if len(self.search.frames) in (0, SEARCH_FRAMES):
            self.write_held_frames()
            self.search.frames, self.confirmed = [], self.chosen

    def keep_choice(self) -> None:
        """Ends all searches, so that the balls keep their ids while carom moves them."""
        self.write_held_frames()
        self.search.frames, self.search.has_ended = [], True

    def write_held_frames(self) -> None:
        """Writes the frames that are held back, with the best choice of balls that they allow."""
        if self.search.frames and self.held_frames:
            found = find_candidates(self.search.frames, self.confirmed)
            chosen = choice.choose_balls(found)
            if names_of(chosen) != names_of(self.chosen):
                self.world.forget_decisions()
            self.chosen = chosen
            self.world.not_solid = shapes_not_solid(self.search.frames)
            messages.explain_search(self.search.frames[-1], [
                (each, choice.reason_against(each, chosen)) for each in found])
            self.rejected_names = names_of([each for each in found if each.is_plausible()
                                            and each.name not in names_of(chosen)])
        for frame in self.held_frames:
            self.write_frame(frame)
        self.held_frames = []

    def write_frame(self, frame: Frame) -> None:
        self.tracker.advance(self.chosen, frame)
        shown = [series for series in self.tracker.series if series.balls]
        self.has_ball_moved = self.has_ball_moved or any(
            ball.has_moved for series in shown for ball in series.balls)
        if shown:
            self.write_choice(shown[0].candidate, frame.number)
        view = self.chosen[0].view if self.chosen else frame.picture.view
        world = self.world.lines(unclaimed_picture(self.chosen, frame), self.tracker.series,
                                 frame.mouse, view)
        lines = world if world != self.written_world else []
        self.written_world = world
        link.send(link.TRACE, "\n".join(lines + [self.packer.frame_line(frame.number, shown)]))

    def write_choice(self, first: Candidate, frame_number: int) -> None:
        """Says which variables hold the balls. Adds a note if the choice changes or is unsure."""
        names = names_of(self.chosen)
        if not self.written_names:
            size = f" r={first.size_field}" if first.size_field else ""
            link.send(link.TRACE, f"#balls in={'+'.join(names)} x={first.x} y={first.y}{size}")
        elif set(names) != set(self.written_names):
            messages.note_new_choice(frame_number, "+".join(names))
        self.written_names = names
        if first.is_from_drawing:
            messages.note_balls_from_drawing()
        elif not first.matches:
            messages.note_balls_not_drawn(first.x, first.y)
        for name in self.rejected_names:
            messages.note_rejected(name)
