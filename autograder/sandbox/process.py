"""The grader's end of a worker process: starts it, asks it, watches it and ends it."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

import psutil

from mastermind_kurs.checks.findings import Failed, crashed
from mastermind_kurs.running.records import Crash, CrashKind, Outcome, Play, Script, Turn
from mastermind_kurs.running.runner import Piece
from mastermind_kurs.running.texts import Text

from ..files import Refusal
from .lockdown import BLOCKED, MEMORY, OUT_OF_MEMORY

GRACE = 3.0  # seconds of CPU that a request may take beyond its own budget
IDLE_TICKS = 300  # a worker that uses no CPU for so many ticks waits for something that will not come
TICK = 0.05
MOST_REPLY = 64 * 2**20

_LAUNCH = "import sys; sys.path.append(sys.argv.pop()); from autograder.sandbox.worker import serve; serve()"


def _crash(data: Any) -> Crash | None:
    if data is None:
        return None
    kind, text, number, line, names = data
    return Crash(
        CrashKind.BLOCKED if BLOCKED in text else str(kind), str(text), int(number), str(line), tuple(map(str, names))
    )


class Invoked(NamedTuple):
    """One call from a teacher's own test. Values are as `worker.values` encodes them."""

    value: Any
    shown: str
    after: Any  # the arguments
    crash: Crash | None
    exception: str  # the nearest built-in type of what was raised
    uncrossable: str  # the type that could not be encoded, if any


class Worker:
    """A Runner in another process. Once that has died, every request fails with the same cause, until a restart."""

    def __init__(self, setup: Mapping[str, Any]) -> None:
        self._setup = setup
        self._loading: list[Any] = []  # the latest request that loaded code
        self._start()

    def restart(self) -> None:
        """Start a new process, with the same code loaded."""
        self.close()
        self._start()
        self._exchange(self._loading, 2)

    def _start(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="mastermind-", ignore_cleanup_errors=True)
        # On Windows, a virtual environment's python.exe is only a launcher, and the limits must watch Python itself.
        python = getattr(sys, "_base_executable", sys.executable)
        self._process = subprocess.Popen(
            [python, "-s", "-S", "-P", "-X", "utf8", "-c", _LAUNCH, str(Path(__file__).resolve().parents[2])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            env={"PYTHONHASHSEED": "0"}
            | {k: os.environ[k] for k in ("SYSTEMROOT", "LD_LIBRARY_PATH") if k in os.environ},
            start_new_session=True,  # Ctrl-C is for the grader, and must not look like the pupil's crash
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.death: Crash | None = None
        self._request: tuple[object, float] | None = None  # a token and the CPU time allowed
        self._closed = threading.Event()
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()
        self._batch: tuple[object, list[Outcome]] = (None, [])
        try:
            self.isolation = str(self._exchange(self._setup, 10))
        except Failed:
            self.close()
            raise Refusal(f"Python liess sich zum Bewerten nicht starten ({python}).") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed.set()
        self._watchdog.join()
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)
        self._folder.cleanup()

    def _watch(self) -> None:
        """Budgets count CPU time, so a busy machine only makes the wait longer."""
        current, start, before, idle = None, 0.0, 0.0, 0
        with suppress(psutil.Error):
            process = psutil.Process(self._process.pid)
            while not self._closed.wait(TICK):
                request, used = self._request, sum(process.cpu_times()[:2])
                if request is not current:
                    current, start, idle = request, used, 0
                starved = sys.platform == "linux" and process.status() != psutil.STATUS_SLEEPING
                idle, before = 0 if used > before or starved else idle + 1, used
                if process.memory_info().rss > MEMORY:
                    self._kill("MemoryError")
                elif request and used - start > request[1]:
                    self._kill(CrashKind.ENDLESS)
                elif request and idle > IDLE_TICKS:
                    self._kill(CrashKind.BLOCKED)

    def _kill(self, cause: str) -> None:
        self.death = self.death or Crash(cause)
        self._process.kill()

    def _exchange(self, message: object, seconds: float) -> Any:
        assert self._process.stdin and self._process.stdout
        if not self.death:
            self._request = (object(), seconds + GRACE)
            try:
                self._process.stdin.write(json.dumps(message).encode("ascii") + b"\n")
                self._process.stdin.flush()
                return json.loads(self._process.stdout.readline(MOST_REPLY))
            except (OSError, ValueError, RecursionError):
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(1)
                self._kill("MemoryError" if self._process.returncode == OUT_OF_MEMORY else CrashKind.LOST)
            finally:
                self._request = None
        assert self.death
        raise Failed(crashed("Dein Code", self.death))

    def _load(self, request: list[Any]) -> Any:
        if self.death:
            self.close()
            self._start()
        self._loading, self._batch = request, (None, [])
        return self._exchange(request, 2)

    def load(self, pieces: Sequence[Piece], steps: int | None = None) -> list[Crash | None]:
        return [_crash(crash) for crash in self._load(["load", pieces, steps])]

    def load_program(self, name: str, source: str, steps: int | None = None) -> None:
        self._load(["load_program", name, source, steps])

    def invoke(self, name: str, call: Any, seed: int) -> Invoked:
        reply = Invoked(*self._exchange(["invoke", name, call, seed], 4))
        return reply._replace(crash=_crash(reply.crash))

    def texts(self, name: str) -> list[Text]:
        return [(str(text), int(line)) for text, line in self._exchange(["texts", name], 2)]

    def calls(
        self, name: str, arguments: Sequence[Sequence[Any]], seconds: float, seed: int = 0, reseed: bool = False
    ) -> list[Outcome]:
        if arguments is self._batch[0]:  # the hidden test and the diagnosis ask for the same telling pairs
            return self._batch[1]
        reply = self._exchange(["calls", name, arguments, seconds, seed, reseed], seconds)
        outcomes = [
            Outcome(value, shown, after, out, crash and _crash(crash)) for value, shown, after, out, crash in reply
        ]
        if len(arguments) > 1000:
            self._batch = arguments, outcomes
        return outcomes

    def plays(self, name: str, scripts: Sequence[Script], seconds: float) -> list[Play]:
        reply = self._exchange(["plays", name, scripts, seconds], seconds)
        return [Play([Turn(*turn) for turn in turns], _crash(crash)) for turns, crash in reply]

    def sweep(
        self, name: str, secrets: list[list[int]], guesses: list[list[int]], budget: float
    ) -> tuple[str, list[int]]:
        table, changed = self._exchange(["sweep", name, secrets, guesses, budget], budget)
        return table, changed

    def draws(self, name: str, count: int, seed: int, budget: float) -> list[tuple[list[int], int]] | None:
        return self._exchange(["draws", name, count, seed, budget], budget)
