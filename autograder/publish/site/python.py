"""Python for a browser: Pyodide, with a lock file of just what the course needs."""

import hashlib
import json
import tempfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from mastermind_kurs.language import tr

from ...files import Refusal, write, write_json
from .. import pack
from . import tools

PYODIDE = "314.0.8"  # the one that the kernel in `tools.TOOLS` is made for
_FILES = ("pyodide.mjs", "pyodide.js", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_SHA256 = "94cad7e8f2f73d86bb631d022c2fefa040339e28da4bb63a1a54694cb77f1b8f"  # of these files, one after the other
_PYTHON = "3.14"  # Pyodide's
_STARTUP = "mastermind_startup.py"
# Guards loops and explains errors from the first cell on. The import waits for that cell, since the kernel replaces
# sys.stdout only after this file has run.
_STARTUP_CODE = b'get_ipython().events.register("pre_execute", lambda: __import__("mastermind_kurs"))\n'
# The kernel runs PYTHONSTARTUP before it accepts a cell, so even the first one cannot get ahead of it.
OPTIONS = {"packages": ["mastermind-kurs"], "env": {"PYTHONSTARTUP": f"/lib/python{_PYTHON}/site-packages/{_STARTUP}"}}


def _pyodide_in(folder: Path) -> dict[str, bytes] | None:
    """None unless it is there, whole and unchanged."""
    with suppress(FileNotFoundError):
        files = {name: (folder / name).read_bytes() for name in _FILES}
        if hashlib.sha256(b"".join(files.values())).hexdigest() == _SHA256:
            return files
    return None


def pyodide(downloads: Path) -> dict[str, bytes]:
    """Deno follows the user's `.npmrc` and proxy variables, and runs nothing of what it fetches."""
    if files := _pyodide_in(kept := downloads / f"pyodide-{PYODIDE}"):
        return files
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        write_json((scratch := Path(name)) / "deno.json", {"nodeModulesDir": "auto"})
        tools.run(
            ["deno", "install", f"npm:pyodide@{PYODIDE}"],
            scratch,
            tr("Python für den Browser liess sich nicht herunterladen. Hast du Internet?"),
            DENO_DIR=str(scratch / "cache"),
            DENO_TLS_CA_STORE="system,mozilla",  # a school's proxy has a certificate of its own
            DENO_NO_UPDATE_CHECK="1",
            NO_COLOR="1",
        )
        if not (files := _pyodide_in(scratch / "node_modules" / "pyodide")):
            raise Refusal(tr("Python für den Browser ist verändert angekommen. Versuche es in einem anderen Netz."))
    for name, data in files.items():
        write(kept / name, data)
    return files


def _wheels(versions: dict[str, str], downloads: Path) -> dict[str, Path]:
    def found() -> dict[str, Path]:
        wheels = {tuple(path.name.lower().split("-")[:2]): path for path in downloads.glob("*.whl")}
        return {n: wheels[key] for n, v in versions.items() if (key := (n.replace("-", "_"), v)) in wheels}

    if missing := [f"{name}=={versions[name]}" for name in versions if name not in found()]:
        options = ["--no-deps", "--only-binary=:all:", f"--python-version={_PYTHON}", "--platform=any"]
        failure = tr("Pakete liessen sich nicht herunterladen. Hast du Internet?")
        tools.run(["pip", "download", *options, *missing], downloads, failure)
    return found()


def course_wheel() -> tuple[str, bytes]:
    """Its name changes with its content, so that no browser keeps an old one."""
    files = pack.package_files() | {_STARTUP: _STARTUP_CODE}
    version = f"1+{hashlib.sha256(pack.zipped(files)).hexdigest()[:10]}"
    info = f"mastermind_kurs-{version}.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: mastermind-kurs\nVersion: {version}\n".encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in files).encode()
    return f"mastermind_kurs-{version}-py3-none-any.whl", pack.zipped(files)


def for_browsers() -> dict[str, bytes]:
    downloads = user_cache_path("mastermind-kurs", appauthor=False, ensure_exists=True)
    files = pyodide(downloads)
    lock = json.loads(files["pyodide-lock.json"])
    packages: dict[str, dict[str, Any]] = {}
    wanted = ["micropip", "ipython", "jedi"]
    for name in wanted:
        packages[name] = lock["packages"][name]
        wanted += [n for other in packages[name]["depends"] if (n := other.replace("_", "-")) not in wanted]
    for name, depends in {"comm": [], "ipywidgets": ["comm", "ipython"], "mastermind-kurs": ["ipywidgets"]}.items():
        own = {"name": name, "version": metadata.version(name), "imports": [name.replace("-", "_")], "depends": depends}
        packages[name] = packages["ipython"] | own
    downloaded = _wheels({n: entry["version"] for n, entry in packages.items() if n != "mastermind-kurs"}, downloads)
    wheels = {name: (path.name, path.read_bytes()) for name, path in downloaded.items()} | {
        "mastermind-kurs": course_wheel()
    }
    for name, (file, data) in wheels.items():
        packages[name] |= {"file_name": file, "sha256": hashlib.sha256(data).hexdigest(), "unvendored_tests": False}
        files[file] = data
    return files | {"pyodide-lock.json": json.dumps(lock | {"packages": packages}).encode()}
