"""Starts JupyterLab for a pupil or a teacher, in German, without touching the user's own Jupyter settings."""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from ..files import update_copy, write, write_json
from ..model import course

TEACHER_NOTEBOOK = "bewerten.ipynb"

SETTINGS = {
    "@jupyterlab/translation-extension:plugin": {"locale": "de_DE"},
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 20},
    # Messages name line numbers. Without windowing, a board keeps its place while the page scrolls.
    "@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineNumbers": True}, "windowingMode": "none"},
}
# Validate would pass a crashing game, and the lists need nbgrader's exchange, which Windows lacks.
_NEVER = ("validate-assignment", "assignment-list", "course-list")
_TEACHER_ONLY = ("formgrader", "create-assignment", "menu")


def lab(folder: Path, options: Sequence[str]) -> int:
    for name in update_copy(course.home() / "lessons", folder):
        print(f"{name} ist bearbeitet und bleibt, wie es ist. Im Kurs gibt es inzwischen eine neuere Fassung.")
    # So that errors are explained even before the first cell has run.
    write(startup := folder / ".jupyter" / "startup.py", "import mastermind_kurs as _mastermind_kurs\n")
    return _serve(folder, "start.ipynb", _NEVER + _TEACHER_ONLY, {"PYTHONSTARTUP": str(startup.resolve())}, options)


def teach(folder: Path, options: Sequence[str]) -> int:
    from ..pipeline import prepare

    prepare(folder)
    if not (folder / TEACHER_NOTEBOOK).exists():
        write(folder / TEACHER_NOTEBOOK, Path(__file__).with_name(TEACHER_NOTEBOOK).read_bytes())
    # Formgrader's page would fetch MathJax from a third party. This template is found before nbconvert's own.
    own = (folder / ".jupyter").resolve()
    write(own / "nbconvert/templates/formgrade/mathjax.html.j2", "{%- macro mathjax(url='') -%}{%- endmacro %}\n")
    search_path = os.pathsep.join(filter(None, [str(own), os.environ.get("JUPYTER_PATH")]))
    _run_on_opening(own)
    return _serve(folder, TEACHER_NOTEBOOK, _NEVER, {"JUPYTER_PATH": search_path}, options)


def _run_on_opening(settings: Path) -> None:
    """JupyterLab runs no notebook by itself. So it gets a copy of its page, with a script that does."""
    from jupyterlab.commands import get_app_dir

    page = Path(get_app_dir(), "static", "index.html").read_text(encoding="utf-8")
    script = Path(__file__).with_name("autorun.html").read_text(encoding="utf-8")
    write(settings / "templates" / "index.html", page.replace("</body>", f"{script}</body>"))
    lab = {"templates_dir": str(settings / "templates"), "expose_app_in_browser": True}
    write_json(settings / "jupyter_lab_config.json", {"LabApp": lab})


def _serve(
    folder: Path, notebook: str, hidden: Sequence[str], environment: dict[str, str], options: Sequence[str]
) -> int:
    folder = folder.resolve()
    own = folder / ".jupyter"
    for plugin, values in SETTINGS.items():
        if not (path := own / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings").exists():
            write_json(path, values)
    disabled = dict.fromkeys((f"@jupyter/nbgrader:{name}" for name in hidden), True)
    write_json(own / "labconfig" / "page_config.json", {"disabledExtensions": disabled})
    # Without this, an uploaded zip of over 10 MB vanishes silently.
    uploads = {"tornado_settings": {"websocket_max_message_size": 2**29}}
    write_json(own / "jupyter_server_config.json", {"ServerApp": uploads})
    environment = os.environ | environment | {
        "JUPYTER_CONFIG_PATH": str(own),
        "JUPYTER_PREFER_ENV_PATH": "1",  # this Python's kernel, not one that the user once installed
        "JUPYTERLAB_SETTINGS_DIR": str(own / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(own / "workspaces"),
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")]),
    }  # fmt: skip
    command = [
        sys.executable, "-P", "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{notebook}",
        "--LabApp.extension_manager=readonly", "--ServerApp.log_level=WARN", *options,
    ]  # fmt: skip
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    print(f"JupyterLab öffnet sich im Browser. Deine Dateien liegen in {folder}")
    print("Lass dieses Fenster offen. Zum Beenden: in JupyterLab «Datei > Herunterfahren».", flush=True)
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab got it too, and asks whether to stop
