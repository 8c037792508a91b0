"""Gives a waiting program the input that probably starts it, if the user has given none."""
from __future__ import annotations

import math
import os

import link
import messages
from rules import DRAG_LENGTH, FIRST_TRY_FRAME, FRAMES_BETWEEN_TRIES, MAX_TRIES
from scale import Point, mean

IS_WANTED = "CAROM_TRIES_INPUT" in os.environ


def drags_from_odd_ball(centres: list[Point]) -> list[str]:
    """Returns two drags from the ball that is furthest from the others, as a cue ball is.

    Most games shoot when the ball is pulled back. Others shoot towards the mouse.
    """
    middle = mean(centres)
    x, y = max(centres, key=lambda centre: math.dist(centre, middle))
    angle = math.atan2(y - middle[1], x - middle[0])
    return [f"drag:{x:.0f},{y:.0f},{x + length * math.cos(angle):.0f},"
            f"{y + length * math.sin(angle):.0f}" for length in (DRAG_LENGTH, -DRAG_LENGTH)]


def commands_for(item: str) -> list[tuple[int, str, str]]:
    """Returns the commands for an item of --do, as script.c makes them, each with its delay."""
    verb, value = item.split(":", 1)
    numbers = value.split(",")
    start, end = " ".join(numbers[:2]), " ".join(numbers[2:])
    if verb == "key":
        return [(0, "keydown", value), (1, "keyup", value)]
    if verb == "drag":
        return [(0, "down", start), (1, "move", end), (2, "up", end)]
    if len(numbers) == 2 and all(number.lstrip("-").isdigit() for number in numbers):
        return [(0, "down", start), (1, "up", start)]
    return [(0, "press", value)]


class Starter:
    def __init__(self, commands: link.Commands) -> None:
        self.commands = commands
        self.tried: dict[str, int] = {}  # The frame of each item.

    def is_due(self, frame: int) -> bool:
        return (IS_WANTED and frame == FIRST_TRY_FRAME + FRAMES_BETWEEN_TRIES * len(self.tried)
                and len(self.tried) < MAX_TRIES)

    def try_next(self, frame: int, inputs: list[str], centres: list[Point]) -> None:
        """Gives the first input that has not been tried. `centres` are in the window's pixels."""
        first_drag = next((i for i, item in enumerate(inputs) if item.startswith("drag:")), None)
        if centres and first_drag is not None:
            inputs = inputs[:first_drag] + drags_from_odd_ball(centres) + inputs[first_drag:]
        item = next((item for item in inputs if item not in self.tried), None)
        if not item:
            return
        self.tried[item] = frame
        for delay, action, details in commands_for(item):
            self.commands.add_command(str(frame + delay), action, details)
            link.report("did", f"{frame + delay} {action} {details}")

    def note_success(self) -> None:
        if self.tried:
            messages.note_started([f"{frame}:{item}" for item, frame in self.tried.items()])
