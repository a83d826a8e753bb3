"""Answers requests, one line of JSON each, until its input ends."""

import json
import os
import sys
from types import ModuleType
from typing import Any

from .bulk import BulkRunner
from .lockdown import OUT_OF_MEMORY, lock_down


class HTML:
    def __init__(self, data: object = "") -> None:
        self.data = data


def _stand_in_for_ipython() -> None:
    """Games clear the screen and display things; neither needs a kernel."""
    shown: Any = ModuleType("IPython.display")
    shown.clear_output, shown.display = lambda wait=False: None, lambda *things: None  # the stage replaces both
    shown.HTML, shown.Markdown = HTML, HTML
    package: Any = ModuleType("IPython")
    package.display = shown
    sys.modules.update({"IPython": package, "IPython.display": shown})


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.path.pop()  # the course's packages, which the launcher appended
    sys.path_importer_cache.clear()
    for name in [name for name in sys.modules if name.partition(".")[0] in ("mastermind_kurs", "autograder")]:
        del sys.modules[name]
    _stand_in_for_ipython()

    def reply(result: object) -> None:
        replies.write(json.dumps(result).encode("ascii") + b"\n")
        replies.flush()

    runner = BulkRunner({"__name__": "__main__"}, **json.loads(requests.readline()))
    reply(lock_down())
    for line in requests:
        method, *arguments = json.loads(line)
        try:
            reply(getattr(runner, method)(*arguments))
        except MemoryError:
            os._exit(OUT_OF_MEMORY)
    os._exit(0)
