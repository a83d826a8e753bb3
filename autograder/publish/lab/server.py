"""Starts JupyterLab in the language that is being spoken, without touching the user's own Jupyter settings."""

import json
import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mastermind_kurs.language import tr

from . import pupil_page

# Validate would pass a crashing game, and the lists need nbgrader's exchange, which Windows lacks.
NEVER = [f"@jupyter/nbgrader:{name}" for name in ("validate-assignment", "assignment-list", "course-list")]
_TEACHER_ONLY = [f"@jupyter/nbgrader:{name}" for name in ("formgrader", "create-assignment", "menu")]
_SCRIPT = """<script>
  import(JSON.parse(document.getElementById("jupyter-config-data").text).baseUrl + "static/mastermind/own_computer.js");
</script>
"""


def serve_lessons(folder: Path, options: Sequence[str]) -> int:
    own = (folder / ".jupyter").resolve()
    # So that loops are guarded and errors explained from the first cell on.
    _write(own / "startup.py", "import mastermind_kurs as _mastermind_kurs\n")
    for name, script in pupil_page.scripts().items():
        _write(own / "static" / "mastermind" / name, script)
    disabled = [*NEVER, *_TEACHER_ONLY, *pupil_page.DISABLED]
    configure(own, pupil_page.SETTINGS, disabled, pupil_page.additions() + _SCRIPT)
    return serve(folder, "start.ipynb", {"PYTHONSTARTUP": str(own / "startup.py")}, options)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _write_json(path: Path, data: object) -> None:
    _write(path, json.dumps(data, indent=1))


def configure(own: Path, settings: dict[str, dict[str, Any]], disabled: Sequence[str], additions: str) -> None:
    """Give JupyterLab its settings, and a copy of its page that ends with the HTML in `additions`."""
    import zmq
    from jupyterlab.commands import get_app_dir

    # These are defaults. What users choose is kept in `settings`, and wins.
    _write_json(own / "labconfig" / "default_setting_overrides.json", pupil_page.with_locale(settings))
    # Nothing here is built from source, and the check for that would slow every start down.
    page_config = {"disabledExtensions": dict.fromkeys(disabled, True), "buildCheck": False}
    _write_json(own / "labconfig" / "page_config.json", page_config)
    page = Path(get_app_dir(), "static", "index.html").read_text(encoding="utf-8")
    ending = "{% raw %}" + additions + "{% endraw %}</body>"  # the page is a Jinja template
    _write(own / "templates" / "index.html", page.replace("</body>", ending))
    lab = {"templates_dir": str(own / "templates"), "expose_app_in_browser": True}
    _write_json(own / "jupyter_lab_config.json", {"LabApp": lab})
    tornado = {
        "websocket_max_message_size": 2**29,  # without this, an uploaded zip of over 10 MB vanishes silently
        # Classes have the same addresses, and a browser would keep one's report in place of another's older one.
        "headers": {"Cache-Control": "no-store"},
    }
    server = {"tornado_settings": tornado, "extra_static_paths": [str(own / "static")]}
    # Even with "auto", no kernel would start on a ZeroMQ that was built without encryption.
    kernels = {"transport_encryption": "auto" if zmq.has("curve") else "disabled"}
    _write_json(own / "jupyter_server_config.json", {"ServerApp": server, "MappingKernelManager": kernels})
    _write(own / "nbgrader_config.py", "# nbgrader warns if it finds no such file. A class has its own.\n")


def serve(folder: Path, notebook: str, environment: dict[str, str], options: Sequence[str]) -> int:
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
        "--LabApp.extension_manager=readonly", "--LabApp.log_level=ERROR", "--ServerApp.log_level=ERROR", *options,
    ]  # fmt: skip
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    print(tr("JupyterLab öffnet sich im Browser. Deine Dateien liegen in {folder}", folder=folder))
    print(tr("Lass dieses Fenster offen. Zum Beenden: in JupyterLab «Datei > Herunterfahren»."))
    print(tr("Solange JupyterLab läuft, kannst du englische Meldungen in diesem Fenster übergehen."), flush=True)
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab got it too, and asks whether to stop
