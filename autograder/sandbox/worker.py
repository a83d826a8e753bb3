"""Answers requests inside the sandbox. Importing this is the build: the sandbox is a snapshot of the result."""

import gc
import json
from collections.abc import Generator
from itertools import islice
from typing import Any

from mastermind_kurs.running import reading, words

from . import surroundings
from .bulk import BulkRunner


class Requests:
    runner: BulkRunner
    batch: Generator[Any] | None = None

    def start(self, setup: dict[str, Any], texts: dict[str, str]) -> None:
        words.handed_in.update(texts)
        surroundings.end_imports()
        self.runner = BulkRunner({"__name__": "__main__"}, **setup)

    def ask(self, method: str, *arguments: Any) -> Any:
        if self.batch:
            self.batch.close()
        return getattr(self.runner, method)(*arguments)

    def begin(self, count: int, *request: Any) -> list[Any]:
        self.batch = self.ask(*request)
        return self.more(count)

    def more(self, count: int, guarded: bool = True) -> list[Any]:
        self.runner.guard.counts = guarded
        items = list(islice(self.batch or (), count))
        self.runner.guard.counts = True
        return items

    def read(self, function: str, source: str) -> Any:
        return getattr(reading, function)(source)


_requests = Requests()


class WitWorld:
    """componentize-py looks for this name."""

    def handle(self, request: str) -> str:
        """Nothing, if the memory is used up."""
        try:
            method, *arguments = json.loads(request)
            return json.dumps(getattr(_requests, method)(*arguments), check_circular=False)
        except MemoryError:
            return ""


surroundings.arrange()
gc.collect()
gc.freeze()  # so that no instance walks through the library, and has to copy its pages
gc.set_threshold(100_000)  # a batch of calls makes tens of thousands of lists
