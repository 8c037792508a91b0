"""Divides the program's run into frames, gives the program its input, and ends the run."""
from __future__ import annotations

import builtins
import faulthandler
import os
import signal
import sys
import traceback
from types import FrameType
from typing import Any, Callable, NoReturn

import choice
import link
import messages
import program
import staging
import variables
from clock import MILLISECOND, Clock
from recording import Recorder
from rules import MAX_FRAMES_WITHOUT_BALL
from shapes import Picture, Point
from starter import Starter
from trace import TraceWriter

# The real seconds that one frame may take. The second limit applies until the first ball is seen,
# because the program may still be loading.
FRAME_SECONDS, LOADING_SECONDS = 10, 60
# A loop that polls for events this often without drawing is waiting for input. Input comes only
# with a new frame, so the probe then starts one.
MAX_POLLS_PER_FRAME = 200
# A loop that has polled and waited this often without showing a picture is waiting for input too.
MAX_WAITS_WITHOUT_PICTURE = 20


class Session:
    """The state of the run.

    The hooks of a library report what the program does, by calling `show`, `poll` and `wait`.
    They also set two functions: `deliver_events` passes `events` on to the program, and
    `suggest_inputs` lists the inputs that the program listens for.
    """

    def __init__(self) -> None:
        self.commands = link.Commands()
        self.clock = Clock(self.wait)
        self.trace = TraceWriter()
        self.placer = staging.Placer()
        self.recorder = Recorder()
        self.starter = Starter(self.commands)
        self.waits_without_picture = 0
        self.frame = self.last_pause = self.polls = self.extra_pictures = 0
        self.picture: Picture | None = None
        self.is_shown = False  # The program has shown a picture, and its frame has not ended yet.
        self.is_paced = False  # The program waits or polls between its frames.
        self.mouse: Point = 0, 0
        self.calls: dict[str, FrameType] = {}
        self.callbacks: dict[str, Any] = {}
        self.events: list[tuple[str, str]] = []
        self.deliver_events: Callable[[], None] = lambda: None
        self.suggest_inputs: Callable[[], list[str]] = list
        setattr(builtins, "input", self.read_line)
        # carom sends this signal when the time limit has passed. Python then writes its stack.
        faulthandler.register(signal.SIGVTALRM, link.REPORT, all_threads=False, chain=True)
        for pipe in link.PIPES:
            os.set_inheritable(pipe, False)

    def show(self, picture: Picture) -> None:
        """Takes a picture that the program shows.

        A loop that waits or polls may show a picture after each ball, so its frame ends at the
        wait or the poll. In any other loop, each picture is a frame.
        """
        self.extra_pictures = self.extra_pictures + 1 if self.is_shown else 0
        if self.extra_pictures > (MAX_POLLS_PER_FRAME if self.is_paced else 0):
            self.is_paced = False
            self.end_frame()
        self.picture, self.is_shown = picture, True
        self.waits_without_picture = 0

    def end_frame_if_shown(self) -> None:
        """The hooks call this at points where the program has finished moving its balls."""
        if self.is_shown:
            self.end_frame()

    def wait(self, duration: int) -> None:
        """Moves the program's clock on by some nanoseconds. No real time passes."""
        self.is_paced = True
        self.clock.now += max(duration, 0)
        self.waits_without_picture += self.polls > 0 and not self.trace.has_ball_moved
        if self.is_shown or self.polls and self.waits_without_picture > MAX_WAITS_WITHOUT_PICTURE:
            self.end_frame()

    def poll(self) -> None:
        """Records that the program has looked for events."""
        self.is_paced = True
        self.polls += 1
        if self.is_shown or self.polls > MAX_POLLS_PER_FRAME:
            self.end_frame()
        elif self.polls > 2:
            self.clock.now += MILLISECOND  # The program may be waiting for a timer.

    def read_line(self, prompt: object = "") -> str:
        """Replaces input(), because the program has no terminal. The keys of --do answer it."""
        line = self.commands.typed_line()
        if line is None:
            keys = " ".join(f"{self.frame + 1}:key:{name}" for name in ("4", "2", "enter"))
            place = program.current_line()
            self.give_up(f"The program asks for a line of text at {place}: {prompt}",
                         f"To answer 42, add --do '{keys}'.")
        return line

    def scopes(self) -> dict[str, Any]:
        """Returns the program's variables. A function's last locals are kept after it returns."""
        self.calls.update((f"{call.f_code.co_filename} {call.f_code.co_name}", call)
                          for call in program.user_calls() if call.f_code.co_name != "<module>")
        main = vars(sys.modules["__main__"])
        scopes = {call.f_code.co_filename: call.f_globals for call in self.calls.values()}
        scopes.update((name, dict(call.f_locals)) for name, call in self.calls.items())
        scopes.update((call.f_code.co_filename, call.f_globals) for call in program.user_calls())
        return {program.FILE: main, **scopes, "<callbacks>": self.callbacks,
                "<modules>": program.user_modules()}

    def end_frame(self) -> None:
        link.set_time_limit(link.NO_LIMIT)
        self.recorder.end_frame()
        self.is_shown, self.polls = False, 0
        if self.picture:
            self.trace.add_frame(self.frame, self.picture, self.mouse, self.scopes())
            self.frame += 1
        self.clock.end_frame()
        self.begin_frame()

    def begin_frame(self) -> None:
        """Waits until carom allows the next frame, and then delivers the input for it."""
        commands = self.commands
        commands.read(block=False)
        while self.frame >= commands.allowed:
            if commands.closed and self.trace.held_frames:
                break  # Finish the search, so that the last frames are as in a longer run.
            if commands.closed:
                self.finish()
            self.trace.write_held_frames()
            self.last_pause = self.frame
            commands.read(block=True)
        self.start_if_waiting()
        frames_without_input = self.frame - max(commands.last_event, self.last_pause)
        if frames_without_input >= MAX_FRAMES_WITHOUT_BALL and not self.trace.written_names:
            self.finish()
        if frames_without_input == MAX_FRAMES_WITHOUT_BALL:
            self.note_if_nothing_moved()
        for action, details in commands.due(self.frame):
            if action in staging.ACTIONS:
                self.trace.keep_choice()
                self.placer.add_order(action, details)
            elif action == "record":
                self.trace.keep_choice()
                self.recorder.wanted_ids = [int(word) for word in details.split()]
            else:
                self.events.append((action, details))
        link.set_time_limit(FRAME_SECONDS if self.trace.written_names else LOADING_SECONDS)
        if self.placer.orders:
            self.placer.place_balls(self.trace.tracker, self.scopes())
        if self.recorder.wanted_ids and self.trace.latest_frame:
            self.recorder.begin_frame(self.trace.tracker, self.trace.latest_frame, self.scopes(),
                                      self.calls)
        self.deliver_events()

    def start_if_waiting(self) -> None:
        if self.trace.has_ball_moved:
            self.starter.note_success()
        elif self.starter.is_due(self.frame):
            centres = [track.centre for track in self.trace.tracker.tracks()]
            self.starter.try_next(self.frame, self.suggest_inputs(), centres)

    def note_if_nothing_moved(self) -> None:
        if not self.trace.has_ball_moved and self.frame > 1:
            messages.note_no_motion(self.suggest_inputs())

    def fail(self, error: BaseException) -> NoReturn:
        """Prints the traceback as Python would have, without the probe's own calls."""
        self.recorder.add_error(error)
        self.recorder.end_frame()
        if self.commands.closed and self.frame >= self.commands.allowed > 0:
            self.finish()  # The error came after the last frame that carom asked for.
        link.set_time_limit(link.NO_LIMIT)
        self.trace.write_held_frames()
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [call for call in report.stack
                           if not call.filename.startswith((program.PROBE_FOLDER, "<frozen"))]
        sys.stderr.writelines(report.format())
        link.exit_now(1)

    def finish(self) -> NoReturn:
        """Ends the run. The run is an error if it had no frame or no ball."""
        link.set_time_limit(link.NO_LIMIT)
        self.trace.write_held_frames()
        if not self.frame and self.commands.allowed:
            self.give_up("The program ended, and showed no frame with pygame, tkinter, turtle or "
                         "matplotlib.",
                         "If the program prints its balls, use: carom --run python3 FILE")
        if self.frame and not self.trace.written_names:
            self.give_up(*self.explain_no_ball())
        self.note_if_nothing_moved()
        link.exit_now(0)

    def explain_no_ball(self) -> list[str]:
        groups = variables.find_groups(self.scopes(), sys.maxsize)
        lists = {".".join(group.path[1:] + group.lists): None
                 for group in groups if group.member_class}
        lines = messages.no_ball_error(self.frame, choice.REQUESTED_NAMES, list(lists))
        return lines + messages.input_advice(self.suggest_inputs())

    def give_up(self, *lines: str) -> NoReturn:
        """Ends the run with an error message, because the probe cannot watch this program."""
        link.set_time_limit(link.NO_LIMIT)
        self.trace.write_held_frames()
        for line in lines:
            link.report("error", line)
        link.exit_now(2)
