"""Makes the sandbox once on each computer, and keeps it in the user's own cache."""

import platform
import re
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import wasmtime
from filelock import FileLock
from platformdirs import user_cache_path
from wasmtime.component import Component

from mastermind_kurs.language import Phrase, tr

from ..files import Refusal, digest, rename, write

BUILDING = Phrase(
    "Die Sandbox für den Code der Klasse wird eingerichtet. Das dauert etwa eine Minute, aber nur dieses Mal …"
)
UNUSED_SECONDS = 60 * 24 * 3600  # after so long, the sandbox of another version of the course is deleted
_ROOT = Path(__file__).resolve().parents[2]
_INSIDE = ("worker", "surroundings", "bulk", "opaque", "unordered")
_WORLD = "package mastermind:sandbox; world worker { export handle: func(request: string) -> string; }"
_APP = "from autograder.sandbox.worker import WitWorld"
# Each build would draw another seed for the hashes of texts, and with it another order for every set of texts. The
# builder passes no environment variables, but it links this library, which sets one before Python starts.
_FIXED_HASHES = r"""(module
  (@dylink.0 (mem-info (memory 17 0)) (needed "libc.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $text i32))
  (import "env" "putenv" (func $putenv (param i32) (result i32)))
  (data (global.get $text) "PYTHONHASHSEED=0\00")
  (func (export "__wasm_call_ctors") (drop (call $putenv (global.get $text)))))"""


@cache
def engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = 2**20  # half of what Python gives a thread on Windows
    return wasmtime.Engine(config)


def _sources() -> dict[str, str]:
    paths = [*sorted((_ROOT / "mastermind_kurs" / "running").glob("*.py"))]
    paths += [Path(__file__).resolve().with_name(f"{name}.py") for name in _INSIDE]
    empty = dict.fromkeys(f"{name}/__init__.py" for name in ("mastermind_kurs", "autograder", "autograder/sandbox"))
    return dict.fromkeys(empty, "") | {p.relative_to(_ROOT).as_posix(): p.read_text("utf-8") for p in paths}


def cache_file() -> Path:
    """Never in a class folder: this is machine code, and class folders are passed around."""
    tools = [version("componentize-py"), version("wasmtime"), platform.machine(), Path(__file__).read_text("utf-8")]
    return user_cache_path("Mastermind-Kurs", appauthor=False) / f"sandbox-{digest(_sources(), tools)}.zip"


def _read(path: Path) -> Component:
    with zipfile.ZipFile(path) as archive:  # for its checksum: wasmtime would run damaged code
        return Component.deserialize(engine(), archive.read("component"))


@cache
def component() -> Component:
    path = cache_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        with suppress(Exception):  # missing, damaged in whatever way, or made for another processor
            component = _read(path)
            path.touch()
            return component
        _build(path)
        return _read(path)


def _build(path: Path) -> None:
    """In a process of its own, because it cannot be interrupted and keeps hundreds of MB."""
    print(BUILDING, file=sys.stderr, flush=True)
    start = f"import sys; sys.path.insert(0, sys.argv[1]); from {__name__} import make; make(sys.argv[2])"
    done = subprocess.run([sys.executable, "-P", "-c", start, _ROOT, path], capture_output=True)
    if done.returncode:
        said = [done.returncode, *re.findall(r"\w*Error: .*", done.stderr.decode(errors="replace"))][-1]
        raise Refusal(
            tr(
                "Die Sandbox liess sich in «{folder}» nicht einrichten. Das System meldet: {error}",
                folder=path.parent,
                error=said,
            )
        )
    for other in path.parent.glob("sandbox-*"):
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > UNUSED_SECONDS:
                other.unlink()


def make(target: str) -> None:
    import componentize_py

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with tempfile.TemporaryDirectory(prefix="mastermind-") as scratch:
        app, world, wasm = Path(scratch, "app"), Path(scratch, "world.wit"), Path(scratch, "sandbox.wasm")
        for name, text in (_sources() | {"app.py": _APP}).items():
            write(app / name, text)
        write(app / "hashes.cpython-314-wasm32-wasi.so", bytes(wasmtime.wat2wasm(_FIXED_HASHES)))
        write(world, _WORLD)
        componentize_py.componentize(
            wit_path=[world], worlds=["worker"], python_path=[str(app)], app_name="app", output_path=wasm,
            stub_wasi=True,  # every call to the system becomes a trap, so the component imports nothing
            features=[], all_features=False, world_module=None, module_worlds=[], import_interface_names=[],
            export_interface_names=[], full_names=False, intersect_world=None,
        )  # fmt: skip
        with zipfile.ZipFile(draft := Path(target).with_suffix(".tmp"), "w") as archive:
            archive.writestr("component", Component.from_file(engine(), wasm).serialize())
    rename(draft, Path(target))
