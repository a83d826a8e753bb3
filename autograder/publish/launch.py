"""Starts JupyterLab for a pupil or a teacher, in German, without touching the user's own Jupyter settings."""

import os
import socket
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..files import Refusal, explain_os_error, update_copy, write, write_json
from ..model import course
from . import classes, pupil_page

TEACHER_NOTEBOOK = "bewerten.ipynb"
_NEXT_CLASS = ".jupyter/next_class.txt"

# Validate would pass a crashing game, and the lists need nbgrader's exchange, which Windows lacks.
_NEVER = [f"@jupyter/nbgrader:{name}" for name in ("validate-assignment", "assignment-list", "course-list")]
_TEACHER_ONLY = [f"@jupyter/nbgrader:{name}" for name in ("formgrader", "create-assignment", "menu")]


def lab(folder: Path, options: Sequence[str]) -> int:
    for name in update_copy(course.home() / "lessons", folder):
        print(f"{name} ist bearbeitet und bleibt, wie es ist. Im Kurs gibt es inzwischen eine neuere Fassung.")
    own = (folder / ".jupyter").resolve()
    # So that loops are guarded and errors explained from the first cell on.
    write(own / "startup.py", "import mastermind_kurs as _mastermind_kurs\n")
    _configure(own, pupil_page.SETTINGS, [*_NEVER, *_TEACHER_ONLY, *pupil_page.DISABLED], pupil_page.additions())
    return _serve(folder, "start.ipynb", {"PYTHONSTARTUP": str(own / "startup.py")}, options)


def teach(folder: Path | None, options: Sequence[str]) -> int:
    """Without a folder, the class that was open last. Formgrader serves one class, so each gets its own JupyterLab."""
    from ..pipeline import prepare

    if folder and folder.resolve() != classes.home():
        prepare(folder)  # a folder that was named by mistake is refused before it counts as a class
    else:
        folder = _prepared(next(iter(classes.known()), classes.home()))
    port = os.environ.get("JUPYTER_PORT") or _free_port()  # the same for every class, so that the page finds the next
    while True:
        (request := folder / _NEXT_CLASS).unlink(missing_ok=True)
        status = _serve_desk(folder, port, options)
        if not request.exists():
            return status
        folder = _prepared(Path(request.read_text(encoding="utf-8")))
        request.unlink()
        options = [*(option for option in options if option != "--no-browser"), "--no-browser"]


def ask_for(folder: Path, current: Path) -> None:
    """Have `teach` go on with this class once the JupyterLab in `current` has stopped."""
    if not folder.is_dir():
        raise Refusal(f"Den Ordner «{folder}» gibt es nicht mehr.")
    write(current / _NEXT_CLASS, str(folder))


def _prepared(folder: Path) -> Path:
    """Where to start JupyterLab. A class with a fault must not lock the teacher out of all the others."""
    from ..pipeline import prepare

    try:
        if folder != classes.home():
            prepare(folder)
    except Refusal as refusal:
        print(refusal)  # the desk says it too, and a broken lesson can be mended there
    except OSError as error:
        print(explain_os_error(error))
        return classes.home()
    return folder


def _free_port() -> str:
    """From Jupyter's usual one upwards. The system lends higher ones to any program while the server is away."""
    for port in range(8888, 8988):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            break
    return str(port)


def _serve_desk(folder: Path, port: str, options: Sequence[str]) -> int:
    if not (folder / TEACHER_NOTEBOOK).exists():
        write(folder / TEACHER_NOTEBOOK, Path(__file__).with_name(TEACHER_NOTEBOOK).read_bytes())
    # Formgrader's page would fetch MathJax from a third party. This template is found before nbconvert's own.
    own = (folder / ".jupyter").resolve()
    write(own / "nbconvert/templates/formgrade/mathjax.html.j2", "{%- macro mathjax(url='') -%}{%- endmacro %}\n")
    search_path = os.pathsep.join(filter(None, [str(own), os.environ.get("JUPYTER_PATH")]))
    autorun = Path(__file__).with_name("autorun.html").read_text(encoding="utf-8")
    _configure(own, pupil_page.COMMON_SETTINGS, _NEVER, autorun)
    write(own / "static" / "switching.html", Path(__file__).with_name("switching.html").read_bytes())
    if folder != classes.home():
        classes.remember(folder)
    return _serve(folder, TEACHER_NOTEBOOK, {"JUPYTER_PATH": search_path, "JUPYTER_PORT": port}, options)


def _configure(own: Path, settings: dict[str, dict[str, Any]], disabled: Sequence[str], additions: str) -> None:
    """Give JupyterLab its settings, and a copy of its page that ends with the HTML in `additions`."""
    from jupyterlab.commands import get_app_dir

    # These are defaults. What users choose is kept in `settings`, and wins.
    write_json(own / "labconfig" / "default_setting_overrides.json", settings)
    # Nothing here is built from source, and the check for that would slow every start down.
    page_config = {"disabledExtensions": dict.fromkeys(disabled, True), "buildCheck": False}
    write_json(own / "labconfig" / "page_config.json", page_config)
    page = Path(get_app_dir(), "static", "index.html").read_text(encoding="utf-8")
    ending = "{% raw %}" + additions + "{% endraw %}</body>"  # the page is a Jinja template
    write(own / "templates" / "index.html", page.replace("</body>", ending))
    lab = {"templates_dir": str(own / "templates"), "expose_app_in_browser": True}
    write_json(own / "jupyter_lab_config.json", {"LabApp": lab})
    tornado = {
        "websocket_max_message_size": 2**29,  # without this, an uploaded zip of over 10 MB vanishes silently
        # Classes have the same addresses, and a browser would keep one's report in place of another's older one.
        "headers": {"Cache-Control": "no-store"},
    }
    server = {"tornado_settings": tornado, "extra_static_paths": [str(own / "static")]}
    write_json(own / "jupyter_server_config.json", {"ServerApp": server})


def _serve(folder: Path, notebook: str, environment: dict[str, str], options: Sequence[str]) -> int:
    folder = folder.resolve()
    own = folder / ".jupyter"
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
