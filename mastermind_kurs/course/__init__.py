"""The exercises, as `build` wrote them down from the solution notebooks. Points and hidden tests are not in it."""

import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path

from ..checks import errors
from ..language import FOLDERS, Phrase, language, tr, use
from .declaration import DATA_FILE, from_data
from .exercise import Exercise

_UNREADABLE = Phrase(
    "Die Datei {file} in deinem Kursordner lässt sich nicht lesen. Hole sie nochmals aus dem Kurs deiner Lehrperson. "
    "Bis dahin können Selbsttest und Hinweise von deinen Aufgaben abweichen."
)


class _Table(Mapping[str, Exercise]):
    """Exercises in the language that is being spoken."""

    def __init__(self, make: Callable[[str], dict[str, Exercise]]) -> None:
        self._in = cache(make)

    def __getitem__(self, id: str) -> Exercise:
        return self._in(language())[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._in(language()))

    def __len__(self) -> int:
        return len(self._in(language()))

    def __or__(self, other: Mapping[str, Exercise]) -> dict[str, Exercise]:
        return {**self, **other}


def stock_file(language: str) -> Path:
    """The stock course's data file, for notebooks and class folders that have no declarations of their own."""
    return path if (path := FOLDERS[0] / f"{language}.json").is_file() else Path(__file__).with_name("stock.json")


STOCK = _Table(lambda language: from_data(stock_file(language).read_bytes()))


def _data_file() -> Path | None:
    """That of the course folder in which this kernel runs. For a teacher in `solutions/`, that of the last build."""
    if "autograder" in sys.modules:  # a grade must not depend on the folder in which the grader was started
        return None
    folders = [one.with_name("lessons") if one.name == "solutions" else one for one in (Path.cwd(), Path.cwd().parent)]
    return next((folder / DATA_FILE for folder in folders if (folder / DATA_FILE).is_file()), None)


def _read(path: Path) -> list[Exercise] | None:
    try:
        return list(from_data(path.read_bytes()).values())
    except (OSError, ValueError, LookupError, TypeError):
        return None


_file = _data_file()
_of_the_folder = _read(_file) if _file else None
if _of_the_folder:
    use(_of_the_folder[0].language)


@cache
def _exercises(language: str) -> list[Exercise]:
    """A notebook from the other edition has other names than this folder's, so it gets the stock course's."""
    if _of_the_folder is None:
        if _file:  # only now is it known in which language to say so
            print(_UNREADABLE.format(file=DATA_FILE))
        return list(STOCK.values())
    return [one if one.language == language else STOCK.get(one.id, one) for one in _of_the_folder]


EXERCISES = _Table(lambda language: {one.id: one for one in _exercises(language) if one.graded})
# These have a self-check and hints, but progress, hand-in and grading know nothing of them.
UNGRADED = _Table(lambda language: {one.id: one for one in _exercises(language) if not one.graded})
# By the exercise that it leads up to.
SIMPLER = _Table(lambda language: {one.leads_to: one for one in _exercises(language) if one.leads_to})
_KNOWN = _Table(lambda language: STOCK | {one.id: one for one in _exercises(language)})
errors.answers = lambda: [one.function for one in EXERCISES.values()]


def find(name: str) -> Exercise:
    """Also one of a lesson that was deleted, since others may ask for it. Raises ValueError with a pupil's message."""
    if not isinstance(name, str) or name not in _KNOWN:
        raise ValueError(
            tr(
                "Diese Übung gibt es nicht. Schreibe einen dieser Namen in Anführungszeichen: {graded}. "
                "Ohne Punkte: {ungraded}.",
                graded=", ".join(EXERCISES),
                ungraded=", ".join(UNGRADED),
            )
        )
    return _KNOWN[name]
