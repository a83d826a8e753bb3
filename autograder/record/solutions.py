"""A class's own copy of the course, and each round's copy of that in the record."""

from pathlib import Path
from typing import Any

from ..files import update_copy, write, write_json
from ..model import course
from ..model.course import CONFIG, Lesson
from ..model.editions import choose_language, language_of
from .store import Store


def keep_course(store: Store, lessons: list[Lesson]) -> str:
    """Without outputs, so that running a solution notebook is no edit."""
    notebooks = {}
    for lesson in lessons:
        cells = [
            cell | {"outputs": [], "execution_count": None} if "outputs" in cell else cell
            for cell in lesson.notebook["cells"]
        ]
        notebooks[lesson.id] = lesson.notebook | {"cells": cells}
    return store.keep(notebooks)


def load_course(store: Store, hash: str) -> list[Lesson]:
    return course.in_order(store.load(hash, dict[str, Any]))


def provide(folder: Path, store: Store) -> None:
    """Make `folder` an nbgrader course. Once it has a round, only the teacher changes its `solutions/`."""
    home, rounds = course.home_of_a_new_class(language_of(folder)), store.history.recent_rounds
    if folder.resolve() == home.resolve():
        return
    if not (folder / CONFIG).exists():
        write(folder / CONFIG, (home / CONFIG).read_bytes())
    is_lost = not any((folder / "solutions").glob("*/*.ipynb"))
    if rounds and is_lost:  # these come first, so that an interruption cannot leave the course's newer ones
        for lesson in load_course(store, rounds[0].course):
            write_json(folder / "solutions" / f"{lesson.id}.ipynb", lesson.notebook)
    if is_lost or not rounds:
        update_copy(home / "solutions", folder / "solutions", restore=is_lost)
    if (home / "lessons").is_dir() and not (rounds and (folder / "lessons").is_dir()):
        update_copy(home / "lessons", folder / "lessons", restore=is_lost)


def change_edition(folder: Path, store: Store, language: str) -> None:
    """Only for a class that has just been made, and whose lessons nobody has edited."""
    choose_language(folder, language)
    (folder / CONFIG).unlink(missing_ok=True)
    provide(folder, store)
