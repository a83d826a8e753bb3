"""What pupils get, by allow-list: the released notebooks with pictures and data, `mastermind_kurs`, and a starter."""

import io
import re
import zipfile
from pathlib import Path

import mastermind_kurs
from mastermind_kurs.course.declaration import DATA_FILE
from mastermind_kurs.language import Phrase, language, tr, tr_as

from ..files import Refusal, visible_files, write
from ..model import course
from .edition import edition
from .lab import pupil_page

_LESSON_FILES = (".ipynb", ".png", ".jpg", ".svg")
_PACKAGE_FILES = (".py", ".json", ".mo")
_UNIX = 3
_SIGNPOST = '''"""Lets the notebooks in this folder import the package in the folder above."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
del sys.modules[__name__]
__import__(__name__)
'''
_STARTERS_SIGNPOST = '''"""Lets the starter import the package that it lies in, and speak the pack's language."""

import sys
from pathlib import Path

sys.path.insert(0, folder := str(Path(__file__).resolve().parents[2]))
del sys.modules[__name__]
__import__("mastermind_kurs.language").language.use("{language}")
sys.path.remove(folder)  # or a pupil's file there could hide a module of the same name
'''
_READ_ME = Phrase("""Mastermind-Kurs

1. Entpacke diese ZIP-Datei ganz.
2. Doppelklicke auf «Kurs-starten» (Windows: .bat, Mac: .command).
   Beim ersten Mal dauert das ein paar Minuten und braucht Internet.
3. Lass das schwarze Fenster offen, solange du arbeitest.

Du brauchst Python 3.11 oder neuer, von python.org.

Sperrt dein Computer «Kurs-starten»? So geht es auch ohne Administrator:

Windows
1. Öffne den entpackten Ordner im Explorer.
2. Klicke oben in die Adresszeile, tippe cmd und drücke die Eingabetaste.
3. Tippe diese Zeile und drücke die Eingabetaste:
   py mastermind_kurs\\starter\\start.py
   Kennt Windows «py» nicht, schreibe stattdessen «python».

Mac
1. Öffne das Programm «Terminal».
2. Tippe bash und ein Leerzeichen.
3. Ziehe «Kurs-starten.command» in das Fenster und drücke die Eingabetaste.

Hast du schon Jupyter oder VS Code? Dann kannst du start.ipynb auch dort öffnen.
Falls das Paket ipywidgets fehlt, führe in einer Zelle aus: %pip install ipywidgets
""")
# Out of the pupils' sight, and in a folder that the grader ignores if somebody hands in everything.
_STARTER = "mastermind_kurs/starter"
STARTER_PROJECT = """[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "mastermind-kurs"
version = "1.0.0"
dependencies = [
    "ipywidgets>=8.1,<9", "jupyter-client>=8.10", "jupyterlab>=4.4,<5", "jupyterlab-language-pack-de-DE>=4.4"
]

[tool.hatch.build.targets.wheel]
packages = ["mastermind_lab"]
"""
# What the starters say before any catalogue can be read. For .bat and start.py, a translation must be ASCII.
_EARLY_MESSAGES = (
    Phrase("Windows kann nicht in diesen Ordner wechseln. Meist ist sein Pfad zu lang."),
    Phrase("Entpacke den Kurs weiter oben, etwa direkt in deinem Benutzerordner, und starte dort."),
    Phrase("Neben dieser Datei fehlt der Rest des Kurses."),
    Phrase("Vermutlich ist die ZIP-Datei noch nicht entpackt."),
    Phrase('Klicke sie mit der rechten Maustaste an, dann auf "Alle extrahieren", und starte im entpackten Ordner.'),
    Phrase("Das Terminal darf diesen Ordner nicht lesen."),
    Phrase("Erlaube es in den Systemeinstellungen unter «Datenschutz & Sicherheit»."),
    Phrase("Entpacke die ZIP-Datei ganz und starte im entpackten Ordner."),
    Phrase("Drücke zum Schliessen die Eingabetaste."),
    Phrase("Auf diesem Computer fehlt Python."),
    Phrase("Der Kurs braucht Python 3.11 oder neuer."),
    Phrase("Installiere es von python.org und starte nochmals."),
    Phrase("Dieses Python hat die Version {version}."),
    Phrase("Installiere ein neueres von python.org und starte nochmals."),
    Phrase("Neben start.py fehlt der Rest des Kurses."),
)


def lesson_files() -> dict[str, bytes]:
    folder = edition(course.home()) / "lessons"
    found = visible_files(folder).items()
    files = {name: path.read_bytes() for name, path in found if path.suffix in _LESSON_FILES or name == DATA_FILE}
    if "start.ipynb" not in files:
        raise Refusal(tr("In {folder} fehlen die Lektionen. Erzeuge sie mit: mastermind build", folder=folder))
    for name, data in files.items():
        if b"BEGIN HIDDEN TESTS" in data or b"BEGIN SOLUTION" in data:
            raise Refusal(
                tr("lessons/{name} enthält eine Lösung. Erzeuge die Lektionen neu mit: mastermind build", name=name)
            )
    return files


def package_files() -> dict[str, bytes]:
    found = visible_files(Path(mastermind_kurs.__file__).parent).items()
    return {f"mastermind_kurs/{name}": path.read_bytes() for name, path in found if path.suffix in _PACKAGE_FILES}


def _in_one_language(script: Path) -> bytes:
    """The repository's starters serve both editions, and so repeat their messages on lines marked `[en]`."""
    text = re.sub(r".*\[en\] .*\n", "", script.read_bytes().decode())
    for message in _EARLY_MESSAGES:
        text = text.replace(message.german, str(message))
    return text.encode()


def _starter_project() -> str:
    """A language pack is named after its language and country. JupyterLab's own language needs none."""
    if "_" in (locale := pupil_page.locale()):
        return STARTER_PROJECT.replace("de-DE", locale.replace("_", "-"))
    return re.sub(r', "jupyterlab-language-pack-.*"', "", STARTER_PROJECT)


def starter_files() -> dict[str, bytes]:
    """The course's own starter, which here sets up JupyterLab alone."""
    shipped = course.shipped()
    inner = {
        "pyproject.toml": _starter_project().encode(),
        "mastermind_kurs.py": _STARTERS_SIGNPOST.format(language=language()).encode(),
    }
    for name, source in (("bootstrap", shipped / "bootstrap"), ("mastermind_lab", Path(__file__).with_name("lab"))):
        inner |= {f"{name}/{path.name}": path.read_bytes() for path in sorted(source.glob("*.*"))}
    inner |= {
        name: _in_one_language(shipped / name) for name in ("start.py", "bootstrap/start.bat", "bootstrap/start.sh")
    }
    files = {f"{_STARTER}/{name}": data for name, data in inner.items()}
    for ending, separator in ((".bat", "\\"), (".command", "/")):
        moved = f"{_STARTER}/bootstrap".replace("/", separator)
        script = _in_one_language(shipped / f"Kurs-starten{ending}")
        files[tr_as("file name", "Kurs-starten") + ending] = script.replace(b"bootstrap", moved.encode())
    return files


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
            entry.create_system = _UNIX  # or a Mac ignores the mode in a zip that was made on Windows
            entry.external_attr = (0o100755 if name.endswith(".command") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_pack(out: Path) -> None:
    lessons = lesson_files()
    folders = sorted({name.partition("/")[0] for name in lessons if name.count("/") == 1 and name.endswith(".ipynb")})
    signposts = {f"{folder}/mastermind_kurs.py": _SIGNPOST.encode() for folder in folders}
    read_me = {tr_as("file name", "LIESMICH.txt"): str(_READ_ME).encode("utf-8-sig")}
    write(out, zipped(lessons | package_files() | signposts | starter_files() | read_me))
