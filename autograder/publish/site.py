"""The course as a static JupyterLite site that loads nothing from anywhere else."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import metadata
from pathlib import Path
from typing import Any

from ..files import Refusal, write, write_json
from . import pack
from .lab import pupil_page

_RUNTIME = ("pyodide.mjs", "pyodide.js", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_EXTENSIONS = ("@jupyter-widgets/jupyterlab-manager", "@jupyterlite/pyodide-kernel-extension")
_MARK = "jupyter-lite.json"
_PYTHON = "3.14"  # Pyodide's
_STARTUP = "mastermind_startup.py"
# Guards loops and explains errors from the first cell on. The import waits for that cell, since the kernel replaces
# sys.stdout only after this file has run.
_STARTUP_CODE = b'get_ipython().events.register("pre_execute", lambda: __import__("mastermind_kurs"))\n'
_FRONT_PAGE = """<!DOCTYPE html>
<html lang="de"><head><meta charset="utf-8"><title>Mastermind</title>
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{}</script>
<meta http-equiv="refresh" content="0; url=lab/index.html?path=start.ipynb"></head>
<body><a href="lab/index.html?path=start.ipynb">Zum Mastermind-Kurs</a></body></html>
"""


def _run(command: list[str], folder: Path, failure: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise Refusal(f"{failure} Die letzte Meldung war: {(done.stdout + done.stderr).strip()[-400:]}")


def _pyodide(version: str, downloads: Path) -> dict[str, bytes]:
    archive = downloads / f"pyodide-{version}.tgz"
    if not archive.exists():
        if not (npm := shutil.which("npm")):
            raise Refusal(
                "Für die Webseite fehlt npm, das zu Node.js gehört. Installiere es so und starte nochmals:\n"
                "  Windows: winget install OpenJS.NodeJS.LTS\n  macOS: brew install node\n  Linux: sudo apt install npm"
            )
        with tempfile.TemporaryDirectory() as scratch:
            _run([npm, "pack", f"pyodide@{version}"], Path(scratch), "Pyodide liess sich nicht herunterladen.")
            write(archive, Path(scratch, archive.name).read_bytes())
    with tarfile.open(archive) as package:
        streams = {name: package.extractfile(f"package/{name}") for name in (*_RUNTIME, "pyodide-lock.json")}
        return {name: stream.read() for name, stream in streams.items() if stream}


def _wheels(versions: dict[str, str], downloads: Path) -> dict[str, Path]:
    def found() -> dict[str, Path]:
        wheels = {tuple(path.name.lower().split("-")[:2]): path for path in downloads.glob("*.whl")}
        return {n: wheels[key] for n, v in versions.items() if (key := (n.replace("-", "_"), v)) in wheels}

    if missing := [f"{name}=={versions[name]}" for name in versions if name not in found()]:
        options = ["--no-deps", "--only-binary=:all:", f"--python-version={_PYTHON}", "--platform=any"]
        _run(
            [sys.executable, "-m", "pip", "download", *options, *missing],
            downloads,
            "Pakete liessen sich nicht herunterladen.",
        )
    return found()


def _course_wheel() -> tuple[str, bytes]:
    """Its name changes with its content, so that no browser keeps an old one."""
    files = pack.package_files() | {_STARTUP: _STARTUP_CODE}
    version = f"1+{hashlib.sha256(pack.zipped(files)).hexdigest()[:10]}"
    info = f"mastermind_kurs-{version}.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: mastermind-kurs\nVersion: {version}\n".encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in files).encode()
    return f"mastermind_kurs-{version}-py3-none-any.whl", pack.zipped(files)


def _python_for_browsers(version: str) -> dict[str, bytes]:
    """Pyodide with a lock file of just what the course needs."""
    from platformdirs import user_cache_path

    downloads = user_cache_path("mastermind-kurs", appauthor=False, ensure_exists=True)
    files = _pyodide(version, downloads)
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
        "mastermind-kurs": _course_wheel()
    }
    for name, (file, data) in wheels.items():
        packages[name] |= {"file_name": file, "sha256": hashlib.sha256(data).hexdigest(), "unvendored_tests": False}
        files[file] = data
    return files | {"pyodide-lock.json": json.dumps(lock | {"packages": packages}).encode()}


def _page_config() -> dict[str, Any]:
    # The kernel runs PYTHONSTARTUP before it accepts a cell, so even the first one cannot get ahead of it.
    startup = f"/lib/python{_PYTHON}/site-packages/{_STARTUP}"
    pyodide = {"packages": ["mastermind-kurs"], "env": {"PYTHONSTARTUP": startup}}
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": pyodide}
    return {
        "appName": "Mastermind",
        "disabledExtensions": pupil_page.DISABLED,
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }


def build_site(out: Path) -> None:
    try:
        from jupyter_core.paths import jupyter_path
        from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
    except ImportError:
        raise Refusal('Für die Webseite fehlt JupyterLite. Führe im Kursordner aus: pip install ".[site]"') from None
    if out.is_dir() and any(out.iterdir()) and not (out / _MARK).exists():
        raise Refusal(f"«{out}» enthält schon andere Dateien. Wähle einen neuen oder leeren Ordner.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "site")
        for name, data in pack.lesson_files().items():
            write(source / "files" / name, data.replace(b'"name": "python3"', b'"name": "python"'))
        for name, data in _python_for_browsers(PYODIDE_VERSION).items():
            write(source / "static" / "pyodide" / name, data)
        write_json(source / "overrides.json", pupil_page.SETTINGS)
        write_json(source / _MARK, {"jupyter-config-data": _page_config()})
        roots = list(map(Path, jupyter_path("labextensions")))
        extensions = [str(next(root / name for root in roots if (root / name).is_dir())) for name in _EXTENSIONS]
        options = {"apps": ["lab"], "no_sourcemaps": True, "no_unused_shared_packages": True, "output_dir": str(built)}
        options |= {"federated_extensions": extensions, "ignore_sys_prefix": ["federated_extensions"]}  # no nbgrader
        write_json(source / "jupyter_lite_config.json", {"LiteBuildConfig": options})
        _run([sys.executable, "-m", "jupyterlite_core", "build"], source, "JupyterLite konnte die Seite nicht bauen.")
        write(built / "index.html", _FRONT_PAGE)
        page = (built / "lab" / "index.html").read_text(encoding="utf-8")
        page = page.replace("Loading JupyterLite...", "Der Kurs wird geladen …")
        write(built / "lab" / "index.html", page.replace("</body>", f"{pupil_page.additions()}</body>"))
        for ours in ("files", "api", "static"):  # so that a lesson that was removed does not stay online
            shutil.rmtree(out / ours, ignore_errors=True)
        shutil.copytree(built, out, dirs_exist_ok=True)


class Handler(SimpleHTTPRequestHandler):
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}

    def log_message(self, format: str, *args: Any) -> None:
        """A page load makes hundreds of requests, and none is of interest."""


def serve(folder: Path, port: int) -> None:
    with ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=str(folder))) as server:
        print(f"Die Seite läuft auf http://127.0.0.1:{server.server_port}/ – beenden mit Ctrl + C.", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
