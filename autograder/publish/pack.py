"""What pupils get, by allow-list: the released notebooks with their pictures, and `mastermind_kurs`."""

import io
import zipfile
from pathlib import Path

import mastermind_kurs

from ..files import Refusal, visible_files, write
from ..model import course

_LESSON_FILES = (".ipynb", ".png", ".jpg", ".svg")
_SIGNPOST = '''"""Lets the notebooks in this folder import the package in the folder above."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
del sys.modules[__name__]
__import__(__name__)
'''
_READ_ME = """Mastermind-Kurs

1. Entpacke diese ZIP-Datei ganz.
2. Öffne start.ipynb in Jupyter oder VS Code.

Du brauchst Python 3.11 oder neuer und das Paket ipywidgets.
Falls es fehlt, führe in einer Zelle aus: %pip install ipywidgets
"""


def lesson_files() -> dict[str, bytes]:
    folder = course.home() / "lessons"
    files = {name: path.read_bytes() for name, path in visible_files(folder).items() if path.suffix in _LESSON_FILES}
    if "start.ipynb" not in files:
        raise Refusal(f"In {folder} fehlen die Lektionen. Erzeuge sie mit: mastermind build")
    for name, data in files.items():
        if b"BEGIN HIDDEN TESTS" in data or b"BEGIN SOLUTION" in data:
            raise Refusal(f"lessons/{name} enthält eine Lösung. Erzeuge die Lektionen neu mit: mastermind build")
    return files


def package_files() -> dict[str, bytes]:
    found = visible_files(Path(mastermind_kurs.__file__).parent)
    return {f"mastermind_kurs/{name}": path.read_bytes() for name, path in found.items() if path.suffix == ".py"}


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def write_pack(out: Path) -> None:
    lessons = lesson_files()
    folders = sorted({name.partition("/")[0] for name in lessons if name.count("/") == 1 and name.endswith(".ipynb")})
    signposts = {f"{folder}/mastermind_kurs.py": _SIGNPOST.encode() for folder in folders}
    write(out, zipped(lessons | package_files() | signposts | {"LIESMICH.txt": _READ_ME.encode("utf-8-sig")}))
