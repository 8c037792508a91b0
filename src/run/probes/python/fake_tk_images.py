"""Photo images. Only the size of an image is kept."""
from __future__ import annotations

import base64
import math
import re
import struct
from typing import Any

from fake_tk_words import BadCommand, UnknownCommand, option_name, options_of, pixels_of

HEAD_BYTES = 512


def size_in(head: bytes) -> tuple[int, ...]:
    """Reads the size from the start of a GIF, PNG, PPM or XBM file."""
    if head.startswith((b"GIF", b"\x89PNG")):
        return struct.unpack_from("<6xHH" if head[:3] == b"GIF" else ">16xII", head.ljust(24))
    found = (re.match(rb"P[56]\s+(\d+)\s+(\d+)", re.sub(rb"#.*", b"", head))
             or re.search(rb"_width\s+(\d+)\s.*?_height\s+(\d+)", head, re.DOTALL))
    if not found:
        raise BadCommand("couldn't recognize image data")
    return int(found[1]), int(found[2])


class Image(str):
    """The name of an image. It also has the image's size."""
    size: tuple[int, ...] = 0, 0

    def configure(self, options: dict[str, Any]) -> None:
        data = options.get("data")
        if options.get("file"):
            try:
                with open(options["file"], "rb") as file:
                    self.size = size_in(file.read(HEAD_BYTES))
            except OSError as error:
                reason = str(error.strerror).lower()
                raise BadCommand(f"couldn't open \"{options['file']}\": {reason}") from None
        elif data:
            head = data if isinstance(data, bytes) else str(data).encode()
            is_base64 = head.lstrip().startswith((b"R0lG", b"iVBO"))
            self.size = size_in(base64.b64decode(b"".join(head.split())[:32]) if is_base64
                                else head[:HEAD_BYTES])
        self.size = (pixels_of(options.get("width")) or self.size[0],
                     pixels_of(options.get("height")) or self.size[1])

    def copy(self, source: Image, words: tuple[Any, ...]) -> None:
        options: dict[str, list[int]] = {}
        for word in words:
            if re.match("-[a-z]", str(word)):
                numbers = options[option_name(word)] = []
            else:
                numbers.append(int(word))
        if options.keys() - {"zoom", "subsample", "from"}:
            raise UnknownCommand
        corners = options.get("from", [0, 0]) + list(source.size)
        if self.size == (0, 0):
            self.size = tuple(math.ceil(abs(corners[axis + 2] - corners[axis])
                                        / abs(options.get("subsample", [1])[-axis]))
                              * options.get("zoom", [1])[-axis] for axis in (0, 1))

    def run(self, images: dict[str, Image], verb: str, *words: Any) -> None:
        if verb == "configure" and len(words) > 1:
            self.configure(options_of(words))
        elif verb == "copy":
            self.copy(images[str(words[0])], words[1:])
        elif verb not in ("blank", "put"):
            raise UnknownCommand
