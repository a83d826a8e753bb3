"""Takes files, processes and the network away from this process. docs/isolation.md says what each level stops."""

# pathlib would add a tenth to every worker's start.
# ruff: noqa: PTH110, PTH112, PTH113, PTH118, PTH208

import _thread
import os
import sys
import time
from typing import Any

MEMORY = 512 * 2**20
OUT_OF_MEMORY = 12  # the worker's exit status when it has none left
LIFETIME = 120  # seconds of CPU; only an orphan whose parent was killed gets this far
BLOCKED = "beim Bewerten gesperrt"

_READING = ("open", "os.listdir", "os.scandir")
_DENIED_EVENTS = (
    "os.", "subprocess.", "socket.", "ctypes.", "shutil.", "glob.", "tempfile.", "pty.", "mmap.", "sqlite3.", "fcntl.",
    "resource.", "signal.", "syslog.", "webbrowser.", "winreg.", "msvcrt.", "_winapi.", "_posixsubprocess.", "gc.",
    "cpython.PyInterpreterState_New", "_thread.start",
)  # fmt: skip
# These reach the system without raising audit events of their own.
_DENIED_MODULES = (
    "_ctypes", "_posixsubprocess", "_winapi", "_multiprocessing", "_posixshmem", "_tkinter", "_dbm", "_gdbm",
    "readline", "_xxsubinterpreters", "_interpreters", "_testcapi", "_testinternalcapi",
)  # fmt: skip


def _library() -> list[str]:
    """The standard library's files and folders. Installed packages, where the course may lie, are not among them."""
    entries = []
    for folder in sys.path:
        if os.path.isdir(folder) and os.path.normcase(folder) != os.path.normcase(sys.base_prefix):
            entries += [os.path.join(folder, name) for name in os.listdir(folder) if not name.endswith("-packages")]
        elif os.path.isfile(folder):
            entries.append(folder)
    return entries


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        limits = {"RLIMIT_AS": MEMORY, "RLIMIT_CPU": LIFETIME, "RLIMIT_FSIZE": 0, "RLIMIT_NPROC": 0, "RLIMIT_CORE": 0}
        for name, value in limits.items():
            try:  # noqa: SIM105
                resource.setrlimit(getattr(resource, name), (value, value))
            except (ValueError, OSError):
                pass  # macOS refuses RLIMIT_AS; the parent watches memory on every system
    else:

        def expire(sleep: Any = time.sleep) -> None:
            while time.process_time() < LIFETIME:
                sleep(5)
            os._exit(1)

        _thread.start_new_thread(expire, ())


def _landlock(readable: list[str]) -> bool:
    """Have the Linux kernel refuse every file but these, and TCP and signals where it can."""
    try:
        import ctypes
    except ImportError:
        return False
    libc = ctypes.CDLL(None)
    create, add_rule, restrict, read_file, read_dir = 444, 445, 446, 1 << 2, 1 << 3

    def call(*arguments: int | bytes | None) -> int:
        return int(libc.syscall(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)))

    def packed(*numbers: int) -> bytes:
        return b"".join(number.to_bytes(8, sys.byteorder) for number in numbers)

    libc.prctl(1, 9, 0, 0, 0)  # PR_SET_PDEATHSIG: do not outlive the grader
    if (abi := call(create, None, 0, 1)) < 1:
        return False
    file_rights = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)) - 1
    handled = packed(file_rights, *[0b11] * (abi >= 4), *[0b11] * (abi >= 6))
    if (rules := call(create, handled, len(handled), 0)) < 0:
        return False
    folders = [(folder, read_dir) for folder in sys.path]  # importing lists them; this opens no file
    for path, rights in [*folders, *((path, read_file) for path in readable)]:
        if os.path.exists(path):
            handle = os.open(path, getattr(os, "O_PATH", 0))
            call(add_rule, rules, 1, packed(rights) + handle.to_bytes(4, sys.byteorder), 0)
            os.close(handle)
    no_new_privileges = libc.prctl(38, 1, 0, 0, 0) == 0
    done = no_new_privileges and call(restrict, rules, 0) == 0
    os.close(rules)
    return done


def _audit(readable: list[str]) -> None:
    """Have Python itself refuse. This stops ordinary code on every system, but is no wall."""
    normal, separator, writing = os.path.normpath, os.sep, os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
    allowed, listable = tuple(normal(path) + separator for path in readable), frozenset(map(normal, sys.path))
    reading, events, modules = _READING, _DENIED_EVENTS, _DENIED_MODULES

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in reading:
            path = normal(arguments[0]) if type(arguments[0]) is str else ""
            fine = (path + separator).startswith(allowed) or event != "open" and path in listable
            if not fine or event == "open" and arguments[2] & writing:
                raise PermissionError(BLOCKED)
        elif event == "import" and arguments[0] in modules:
            raise ImportError(BLOCKED)
        elif event.startswith(events):
            raise PermissionError(BLOCKED)

    for name in [name for name in sys.modules if name in modules or name.startswith("ctypes")]:
        del sys.modules[name]
    sys.addaudithook(hook)


def lock_down() -> str:
    """Returns the level of isolation that is now in force."""
    sys.dont_write_bytecode = True
    readable = _library()
    by_kernel = sys.platform == "linux" and _landlock(readable)
    _limit_resources()
    _audit(readable)
    return "landlock" if by_kernel else "python"
