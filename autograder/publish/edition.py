"""A course folder in another language, with its `solutions/` and `lessons/`."""

import re
from hashlib import sha256
from pathlib import Path

from mastermind_kurs.language import FOLDERS, GERMAN, any_of, language

from ..files import digest, visible_files, write, write_json
from ..model.course import CONFIG, read_lessons, read_notebook
from ..model.editions import EDITIONS, choose_language, language_of
from ..model.translating import dictionary, with_pictures
from ..model.work import STUBS

MADE_FROM = ".made_from"  # in an edition: a hash of what was translated, and with what


def edition(home: Path) -> Path:
    """The course folder in the language that is being spoken. It is translated anew when the course has changed."""
    if language_of(home) == language():
        return home
    target, mark = home / EDITIONS / language(), made_from(home)
    if not (target / MADE_FROM).is_file() or (target / MADE_FROM).read_text("ascii") != mark:
        translate(home, target)
        write(target / MADE_FROM, mark)
    return target


def made_from(home: Path) -> str:
    own = [FOLDERS[-1] / f"{one}.mo" for one in (language_of(home), language()) if one != GERMAN]
    files = [*visible_files(home / "solutions").values(), home / CONFIG, *own, *FOLDERS[-1].glob(f"{language()}/*.png")]
    return digest(sorted(sha256(path.read_bytes()).hexdigest() for path in files))


def translate(home: Path, target: Path) -> None:
    """Make `target` the course of `home`, in the language that is being spoken."""
    from .build import build  # it takes a moment, and an edition is mostly up to date

    lessons = {f"{one.id}.ipynb": one.in_language(language()).notebook for one in read_lessons(home)}
    files, words = visible_files(home / "solutions"), dictionary(language_of(home), language())
    for name, path in files.items():
        if path.suffix == ".ipynb":
            notebook = lessons.get(name) or words.notebook(read_notebook(path))
            write_json(target / "solutions" / name, with_pictures(notebook, language()))
        else:
            write(target / "solutions" / name, path.read_bytes())
    for name, path in visible_files(target / "solutions").items():
        if name not in files:
            path.unlink()
    config = (home / CONFIG).read_text("utf-8")
    for stub in STUBS:
        config = re.sub(any_of(stub), str(stub), config)
    write(target / CONFIG, config)
    choose_language(target, language())
    build(target)
