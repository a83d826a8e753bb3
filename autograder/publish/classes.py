"""The teacher's classes: which there are, which was open last, and how a new one begins."""

import os
import re
import shutil
import unicodedata
from pathlib import Path

from mastermind_kurs.language import language, tr

from ..files import Refusal, write
from ..model.course import CONFIG
from ..model.editions import choose_language
from ..model.names import free_name
from .edition import edition

_RECENT = ".zuletzt.txt"  # one folder a line, the latest first
_EARLIER_DEFAULT = "Mastermind-Bewertung"  # earlier releases kept one class there


def home() -> Path:
    """New classes are made in here."""
    return (Path.home() / "Mastermind-Klassen").resolve()


def _recent() -> list[Path]:
    try:
        lines = (home() / _RECENT).read_text(encoding="utf-8", errors="replace").splitlines()
    except FileNotFoundError:
        return []
    return [path for path in map(Path, lines) if path.is_absolute()]


def known() -> list[Path]:
    """The class that was open last comes first."""
    folders = [*_recent(), Path.home() / _EARLIER_DEFAULT, *sorted(home().glob("[!.]*"))]
    # Unlike `Path.is_dir`, this also passes over a drive that is locked or out of reach.
    present = [folder.resolve() for folder in folders if os.path.isdir(folder)]  # noqa: PTH112
    return [folder for folder in dict.fromkeys(present) if folder != home()]


def remember(folder: Path) -> None:
    """Folders that are missing stay on the list: they may be on a stick."""
    write(home() / _RECENT, "".join(f"{one}\n" for one in dict.fromkeys([folder.resolve(), *_recent()])))


def checked(name: str) -> str:
    """The name, if a new class may have it."""
    name = _composed(name.strip())
    if not re.fullmatch(r"\w([\w .-]{0,58}\w)?", name):
        raise Refusal(
            tr(
                "Gib der Klasse einen Namen aus Buchstaben und Ziffern, zum Beispiel 2b. Dazwischen dürfen "
                "Leerzeichen, Punkte und Bindestriche stehen. Er darf höchstens 60 Zeichen haben."
            )
        )
    if free_name(name, []) != name:
        raise Refusal(tr("Windows erlaubt keinen Ordner «{name}». Wähle einen anderen Namen.", name=name))
    if free_name(name, [_composed(one.name) for one in (*known(), *home().glob("*"))]) != name:
        raise Refusal(tr("«{name}» gibt es schon. Wähle einen anderen Namen.", name=name))
    return name


def create(name: str, lessons_from: Path | None) -> Path:
    """Nothing about any pupil is copied. An empty folder gets the course's lessons when it is opened.

    The class has the language that is being spoken.
    """
    name = checked(name)
    lessons_from = lessons_from and edition(lessons_from)
    (target := home() / name).mkdir(parents=True)
    choose_language(target, language())
    if lessons_from:
        try:
            for part in ("solutions", "lessons"):
                shutil.copytree(lessons_from / part, target / part, ignore=shutil.ignore_patterns(".ipynb_checkpoints"))
            shutil.copyfile(lessons_from / CONFIG, target / CONFIG)
        except OSError:
            shutil.rmtree(target, ignore_errors=True)  # half a copy would be filled up with unedited lessons
            raise
    return target


def _composed(name: str) -> str:
    """A Mac may spell an umlaut as two characters."""
    return unicodedata.normalize("NFC", name)
