"""Replaces pygame's window, clock and input, so that the probe controls them."""
from __future__ import annotations

import collections
import re
from typing import Any, Callable

import messages
import program
from clock import MILLISECOND
from hook_pygame_draw import Recorder
from session import Session
from shapes import Picture

# The keys that have different names in carom and in pygame.
KEYS = {"enter": "RETURN", "shift": "LSHIFT", "ctrl": "LCTRL", "alt": "LALT"}
# The characters that these keys type.
TYPED = {"space": " ", "enter": "\r", "tab": "\t", "backspace": "\b", "escape": "\x1b"}
# A picture counts as a menu if it has at most so many wide images of at least this height.
MIN_BUTTON_HEIGHT, MAX_MENU_BUTTONS = 20, 6


class HeldKeys(collections.defaultdict):  # type: ignore[type-arg]
    """The result of key.get_pressed(), indexed by key code. A loop over it gives the values."""

    def __iter__(self) -> Any:
        return iter(self.values())


class PygameHooks:
    def __init__(self, session: Session, pygame: Any) -> None:
        self.session, self.pygame = session, pygame
        self.recorder = Recorder(session, pygame)
        self.keys: dict[int, bool] = {}
        self.last_keys: dict[int, bool] = {}
        self.is_down = self.was_down = False
        self.last_mouse = self.mouse()
        self.queue: list[Any] = []
        # For each type of event: when it is due, its period, how often it repeats, and the event.
        self.timers: dict[int, tuple[int, int, int, Any]] = {}
        self.hook_display()
        self.hook_time()
        self.hook_input()

    def hook_display(self) -> None:
        pygame, recorder, session = self.pygame, self.recorder, self.session
        real_set_mode, real_quit = pygame.display.set_mode, pygame.quit

        def set_mode(size: Any = (0, 0), flags: int = 0, *_: Any, **__: Any) -> Any:
            if flags & pygame.OPENGL:
                session.give_up("The program draws with OpenGL, which carom cannot watch.",
                                "Make it print its balls, and pipe them to: carom --trace -")
            window = real_set_mode(size, 0, 32)
            if not recorder.screen or recorder.screen.get_size() != window.get_size():
                recorder.screen = pygame.Surface(window.get_size(), 0, window)
            session.picture = Picture((0, 0, *window.get_size()), [])
            session.deliver_events = self.deliver_events
            session.suggest_inputs = self.suggest_inputs
            self.deliver_events()
            return recorder.screen

        def quit() -> None:
            session.end_frame_if_shown()
            real_quit()

        pygame.display.set_mode, pygame.quit = set_mode, quit
        pygame.display.get_surface = lambda: recorder.screen
        pygame.display.flip = pygame.display.update = self.flip
        if hasattr(pygame, "Window"):
            self.hook_window()

    def hook_window(self) -> None:
        """A Window of pygame-ce counts as the display."""
        hooks = self

        class Window(self.pygame.Window):  # type: ignore[misc,name-defined]
            def get_surface(self) -> Any:
                screen = hooks.recorder.screen
                has_size = screen and screen.get_size() == self.size
                return screen if has_size else hooks.pygame.display.set_mode(self.size)

            def flip(self) -> None:
                hooks.flip()

        self.pygame.Window = self.pygame.window.Window = Window

    def flip(self, *_: Any, **__: Any) -> None:
        screen = self.recorder.screen
        if not screen or not self.pygame.display.get_init():
            raise self.pygame.error("video system not initialized")
        self.session.show(Picture((0, 0, *screen.get_size()), self.recorder.drawn_on(screen)))

    def hook_time(self) -> None:
        session, clock, time = self.session, self.session.clock, self.pygame.time

        class Clock:
            def __init__(self) -> None:
                self.last, self.elapsed = clock.now, 0

            def tick(self, framerate: float = 0) -> int:
                """Like pygame, this counts in whole milliseconds, so 60 frames take 960."""
                period = max(int(1000 / framerate), 1) * MILLISECOND if framerate > 0 else 0
                session.wait(self.last + period - clock.now)
                self.elapsed = clock.now // MILLISECOND - self.last // MILLISECOND
                self.last = clock.now
                return self.elapsed

            def get_time(self) -> int:
                return self.elapsed

            def get_fps(self) -> float:
                return 1000 / self.elapsed if self.elapsed else 0.0

            tick_busy_loop, get_rawtime = tick, get_time

        def wait(milliseconds: int) -> int:
            session.wait(round(milliseconds * MILLISECOND))
            return milliseconds

        def set_timer(event: Any, millis: int, loops: int = 0) -> None:
            event = self.pygame.event.Event(event) if isinstance(event, int) else event
            self.timers.pop(event.type, None)
            if millis > 0:
                period = round(millis * MILLISECOND)
                self.timers[event.type] = clock.now + period, period, loops, event

        time.Clock = self.pygame.Clock = Clock
        time.wait = time.delay = wait
        time.get_ticks = lambda: clock.read() // MILLISECOND
        time.set_timer = set_timer

    def hook_input(self) -> None:
        event, mouse, key = self.pygame.event, self.pygame.mouse, self.pygame.key

        def after(prepare: Callable[[], None], function: Any) -> Any:
            def prepared(*args: Any, **options: Any) -> Any:
                prepare()
                return function(*args, **options)
            return prepared

        def wait(timeout: int = 0) -> Any:
            end = self.session.clock.now + timeout * MILLISECOND
            while True:
                found = event.poll()
                if found.type != self.pygame.NOEVENT or timeout and self.session.clock.now >= end:
                    return found

        def get_rel() -> tuple[int, int]:
            (x0, y0), (x1, y1) = self.last_mouse, self.mouse()
            self.last_mouse = x1, y1
            return x1 - x0, y1 - y0

        for name in "get", "poll", "peek", "pump", "clear":
            setattr(event, name, after(self.poll, getattr(event, name)))
        event.wait = wait
        # A program that reads its input has finished the frame before.
        end_frame = self.session.end_frame_if_shown
        mouse.get_pos = after(end_frame, lambda desktop=False: self.mouse())
        mouse.get_rel = get_rel
        mouse.get_pressed = after(end_frame, lambda num_buttons=3, desktop=False: (
            (self.is_down,) + (False,) * (num_buttons - 1)))
        mouse.get_just_pressed = after(end_frame, lambda: self.changed_buttons(True))
        mouse.get_just_released = after(end_frame, lambda: self.changed_buttons(False))
        mouse.get_focused = key.get_focused = lambda: True
        mouse.set_cursor = lambda *_, **__: None  # The dummy driver has no cursors.
        key.get_pressed = after(end_frame, lambda: HeldKeys(bool, self.keys))
        key.get_just_pressed = after(end_frame, lambda: self.changed_keys(True))
        key.get_just_released = after(end_frame, lambda: self.changed_keys(False))
        key.get_mods = self.modifiers

    def poll(self) -> None:
        """Puts the input and the timers that are due into pygame's own queue."""
        self.session.poll()
        for kind, (due, period, loops, event) in list(self.timers.items()):
            while kind in self.timers and due <= self.session.clock.now:
                self.queue.append(event)
                due, loops = due + period, loops - 1
                self.timers[kind] = due, period, loops, event
                if loops == 0:
                    del self.timers[kind]
        while self.queue:
            self.pygame.event.post(self.queue.pop(0))

    def mouse(self) -> tuple[int, int]:
        return round(self.session.mouse[0]), round(self.session.mouse[1])

    def changed_keys(self, is_down: bool) -> HeldKeys:
        """Returns the keys that went down, or up, at the start of this frame."""
        return HeldKeys(bool, {code: True for code, state in self.keys.items()
                               if state == is_down != self.last_keys.get(code, False)})

    def changed_buttons(self, is_down: bool) -> tuple[bool, ...]:
        return (self.is_down == is_down != self.was_down,) + (False,) * 4

    def modifiers(self) -> int:
        return sum(getattr(self.pygame, "KMOD_" + name) for name in ("LSHIFT", "LCTRL", "LALT")
                   if self.keys.get(getattr(self.pygame, "K_" + name)))

    def post(self, kind: str, **fields: Any) -> None:
        self.queue.append(self.pygame.event.Event(getattr(self.pygame, kind), fields))

    def deliver_events(self) -> None:
        self.last_keys, self.was_down = dict(self.keys), self.is_down
        events, self.session.events = self.session.events, []
        for action, rest in events:
            if action.startswith("key"):
                self.send_key(rest, action == "keydown")
            elif action == "press":
                self.press(rest)
            else:
                self.send_mouse(action, *map(float, rest.split()[:2]))

    def send_key(self, name: str, is_down: bool) -> None:
        is_character = len(name) == 1
        code = (ord(name.lower()[0]) if is_character
                else getattr(self.pygame, "K_" + KEYS.get(name, name.upper())))
        text = name if is_character else TYPED.get(name, "")
        self.keys[code] = is_down
        self.post("KEYDOWN" if is_down else "KEYUP", key=code, unicode=text, scancode=0,
                  mod=self.modifiers())
        if is_down and text and text.isprintable():
            self.post("TEXTINPUT", text=text)

    def send_mouse(self, action: str, x: float, y: float) -> None:
        before, self.session.mouse = self.mouse(), (x, y)
        now = self.mouse()
        if now != before:
            self.post("MOUSEMOTION", pos=now, rel=(now[0] - before[0], now[1] - before[1]),
                      buttons=(int(self.is_down), 0, 0), touch=False)
        if action != "move":
            self.is_down = action == "down"
            self.post("MOUSEBUTTON" + action.upper(), pos=now, button=1, touch=False)

    def labels(self) -> dict[str, tuple[float, float]]:
        """Returns the centre of each text in the last frame."""
        drawn = self.session.picture.shapes if self.session.picture else []
        return {shape.origin.strip(): (shape.x, shape.y)
                for shape in drawn if shape.kind == "text"}

    def press(self, text: str) -> None:
        """Clicks on a text of the last frame, since pygame has no buttons."""
        for label, (x, y) in self.labels().items():
            if label.lower() == text.lower():
                self.send_mouse("down", x, y)
                self.session.events.append(("up", f"{x} {y}"))
                return
        messages.note_no_button(self.session.frame, text)

    def clicks_on_top_button(self) -> list[str]:
        """A menu of images has no texts to read. Its first button usually starts the game."""
        drawn = self.session.picture.shapes if self.session.picture else []
        buttons = [(shape.y, shape.x) for shape in drawn if shape.kind == "rect"
                   and MIN_BUTTON_HEIGHT <= shape.height <= shape.width / 2]
        is_menu = len(buttons) <= MAX_MENU_BUTTONS and not any(shape.r for shape in drawn)
        return [f"click:{x:.0f},{y:.0f}" for y, x in sorted(buttons)[:1] if is_menu]

    def suggest_inputs(self) -> list[str]:
        """Returns the inputs that the program's source text mentions, in the form of --do."""
        source = program.source_text()
        carom_names = {pygame_name: name for name, pygame_name in KEYS.items()}
        named = [carom_names.get(name, name.lower()) for name in re.findall(r"\bK_(\w+)", source)]
        usable = ("space", "enter", "up", "down", "left", "right")
        keys = [f"key:{name}" for name in usable if name in named]
        keys += [f"key:{name}" for name in named if len(name) == 1 and name != "q"]
        if not keys and "KEYDOWN" in source:
            keys = ["key:space"]
        if not re.search(r"MOUSEBUTTON|mouse\.get_(just_)?pressed", source):
            return keys
        x, y = self.recorder.screen.get_rect().center
        clicks = [f"click:{x:.0f},{y:.0f}" for text, (x, y) in self.labels().items()
                  if re.search(r"play|start|new|begin|drop|run", text, re.IGNORECASE)]
        clicks = clicks or self.clicks_on_top_button()
        return clicks[:2] + keys[:2] + [f"click:{x},{y}", f"drag:{x},{y},{x + 80},{y}"] + keys[2:]
