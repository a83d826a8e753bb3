"""The course as a static JupyterLite site that loads nothing from anywhere else."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from string import Template
from typing import Any

from mastermind_kurs.language import language, tr
from mastermind_kurs.saved.copies import START
from mastermind_kurs.source.notebooks import load_json

from ...files import Refusal, visible_files, write, write_json
from ...model.course import Lesson
from .. import pack
from ..lab import pupil_page
from . import python, tools

_HERE = Path(__file__).parent
_EXTENSIONS = ("@jupyter-widgets/jupyterlab-manager", "@jupyterlite/pyodide-kernel-extension")
_MARK = "jupyter-lite.json"
_LIST = "files.json"  # what a browser keeps of the site; see `offline.js`
_NEVER_LOADED = re.compile(r"\.(eot|ttf)$|/fa-[^/]*\.svg$|licenses\.json$")  # fonts for old browsers, and small print
_FRONT_PAGE = """<!DOCTYPE html>
<html lang="$language"><head><meta charset="utf-8"><title>$title</title>
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{}</script>
<meta http-equiv="refresh" content="0; url=lab/index.html?path=start.ipynb"></head>
<body><a href="lab/index.html?path=start.ipynb">$link</a></body></html>
"""


def _page_config(title: str) -> dict[str, Any]:
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": python.OPTIONS}
    return {
        "appName": title,
        "disabledExtensions": pupil_page.DISABLED,
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }


def _run_jupyterlite(source: Path, built: Path, title: str) -> None:
    from jupyter_core.paths import jupyter_path

    write_json(source / "overrides.json", pupil_page.with_locale(pupil_page.SETTINGS))
    write_json(source / _MARK, {"jupyter-config-data": _page_config(title)})
    roots = list(map(Path, jupyter_path("labextensions")))
    extensions = [str(next(root / name for root in roots if (root / name).is_dir())) for name in _EXTENSIONS]
    options = {"apps": ["lab"], "no_sourcemaps": True, "no_unused_shared_packages": True, "output_dir": str(built)}
    options |= {"federated_extensions": extensions, "ignore_sys_prefix": ["federated_extensions"]}  # no nbgrader
    write_json(source / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    tools.run(["jupyterlite_core", "build"], source, tr("JupyterLite konnte die Seite nicht bauen."))


def _add_our_page(built: Path, title: str) -> None:
    """`visit.js` starts JupyterLite in place of its own script, once it knows whose work to open."""
    page = (built / "lab" / "index.html").read_text(encoding="utf-8")
    page, starts = re.subn(r"await import\(\s*'\.\./config-utils\.js[^)]*\);", "", page)
    if starts != 1:
        raise Refusal(tr("Diese Fassung von JupyterLite passt nicht zum Kurs. Installiere den Kurs neu."))
    page = page.replace("Loading JupyterLite...", tr("Der Kurs wird geladen …"))
    page = page.replace("<html>", f'<html lang="{language()}">')
    page = page.replace("<title>JupyterLite</title>", f"<title>{title}</title>")
    ending = pupil_page.additions() + Template((_HERE / "visit.html").read_text(encoding="utf-8")).substitute(
        title=tr("Diese Adresse braucht https."),
        reason=tr("So kann der Kurs deine Arbeit weder prüfen noch abgeben."),
        link=tr("Mit https öffnen"),
        advice=tr("Geht das nicht? Dann muss deine Lehrperson den Kurs auf einen Webspace mit https laden."),
    )
    write(built / "lab" / "index.html", page.replace("</body>", f"{ending}</body>"))
    write(built / "index.html", Template(_FRONT_PAGE).substitute(language=language(), title=title, link=tr("Zum Kurs")))
    (built / "service-worker.js").rename(built / "jupyterlite-service-worker.js")
    for name, script in (pupil_page.scripts() | pupil_page.scripts(_HERE)).items():
        write(built / ("service-worker.js" if name == "service_worker.js" else f"mastermind/{name}"), script)


def _write_list(site: Path, names: list[str]) -> None:
    kept = [name for name in names if name != _LIST and not _NEVER_LOADED.search(name)]
    write_json(site / _LIST, {name: hashlib.sha256((site / name).read_bytes()).hexdigest()[:16] for name in kept})


def build_site(out: Path, tell: Callable[[str], None] = lambda step: None) -> None:
    """`tell` gets a sentence before each step that takes a while."""
    if out.is_dir() and any(out.iterdir()) and not (out / _MARK).exists():
        raise Refusal(tr("«{out}» enthält schon andere Dateien. Wähle einen neuen oder leeren Ordner.", out=out))
    lessons = pack.lesson_files()
    # The start page's heading, with nothing in it that HTML or JupyterLite's templates would read.
    title = re.sub(r"[^\w .,-]", "", Lesson("", tr("Kurs"), load_json(lessons[START])).title)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "site")
        for name, data in lessons.items():
            write(source / "files" / name, data.replace(b'"name": "python3"', b'"name": "python"'))
        tell(tr("Schritt 1 von 3: Die Werkzeuge werden eingerichtet. Beim ersten Mal braucht das Internet …"))
        tools.install_missing(source)
        tell(tr("Schritt 2 von 3: Python für den Browser wird geholt …"))
        for name, data in python.for_browsers().items():
            write(source / "static" / "pyodide" / name, data)
        tell(tr("Schritt 3 von 3: Die Webseite wird gebaut …"))
        _run_jupyterlite(source, built, title)
        _add_our_page(built, title)
        for ours in ("files", "api", "static", "mastermind"):  # so that a lesson that was removed does not stay online
            shutil.rmtree(out / ours, ignore_errors=True)
        shutil.copytree(built, out, dirs_exist_ok=True)
        _write_list(out, list(visible_files(built)))
