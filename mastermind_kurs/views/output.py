"""Keeps a flood of output from freezing the page."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from ..language import Phrase
from ..loops.watch import LINE_LENGTH, Watch

LINES_OF_A_DISPLAY = 5  # a picture or a widget weighs more on the page than a line
BURST, PER_SECOND = 300, 20  # so many writes show at once, and then so many in a second
_NO_ROOM = Phrase("\n… Mehr wird nicht angezeigt. Die Zelle läuft weiter. Du stoppst sie oben mit ■.\n")


class Output:
    """Stands between the pupil's code and all that the kernel shows.

    The site's kernel sends each `write` as a message of its own, and the page's work for one grows with the text
    that is there already. So while `may_hold` is set, text that comes too fast waits for a later write, or for `send`.
    """

    def __init__(self, watch: Watch) -> None:
        self.may_hold = False
        self._watch, self._has_room = watch, True
        self._stream: Any = None
        self._held: list[str] = []
        self._allowed, self._last_write = float(BURST), monotonic()

    def send(self) -> None:
        if self._held:
            text, self._held = "".join(self._held), []
            self._stream.write(text)

    def _is_too_fast(self) -> bool:
        before, self._last_write = self._last_write, monotonic()
        self._allowed = min(BURST, self._allowed + (self._last_write - before) * PER_SECOND)
        if self._allowed < 1:
            return True
        self._allowed -= 1
        return False

    def write(self, stream: Any, text: str) -> None:
        had_room, self._has_room = self._has_room, self._watch.printed(max(text.count("\n"), len(text) / LINE_LENGTH))
        if not had_room and not self._has_room:
            return
        if stream is not self._stream:
            self.send()
            self._stream = stream
        self._held.append(text if self._has_room else text[:LINE_LENGTH] + str(_NO_ROOM))
        if not (self.may_hold and self._has_room and self._is_too_fast()):
            self.send()

    def counted(self, show: Callable[..., None], lines: float) -> Callable[..., None]:
        """`display` or the like, which then comes after the text before it, and only while there is room."""

        def show_and_count(*args: Any, **kwargs: Any) -> None:
            self.send()
            if self._watch.printed(0 if kwargs.get("update") else lines):
                show(*args, **kwargs)
            else:
                print(end="")  # says so, once

        return show_and_count


class Stream:
    def __init__(self, stream: Any, output: Output) -> None:
        self._stream, self._output = stream, output

    def write(self, text: str) -> int:
        self._output.write(self._stream, text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
