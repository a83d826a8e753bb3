"""The order of the steps: intake, record, grading, results, reports."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from mastermind_kurs.language import language as spoken
from mastermind_kurs.language import speaking, tr

from . import class_folder, reports, results
from .files import Refusal
from .formgrader import fields, folders, gradebook
from .formgrader.harvest import harvest, round_by_lesson
from .grading import kinds_of_secrets
from .grading.batch import Progress, grade_all
from .intake.class_list import read_class_list
from .intake.download import DownloadReader, NothingThere
from .intake.worksheet import read_worksheet
from .model import course
from .model.class_results import Automatic, Results
from .model.editions import language_of
from .model.hand_in import Received
from .model.plain import plain
from .model.round import Wishes
from .model.scales import scale_name
from .model.standing import Notice, Standing
from .people.placing import known_names
from .record import runs, solutions
from .record.history import History
from .record.store import CACHE, STATE, Store
from .rounds import entering
from .rounds.choice import choose
from .rounds.derive import RoundView

Preview = Callable[[dict[str, Results]], None]  # gets the new results by round, before the reports are written


def _no_progress(done: int, total: int) -> None:
    pass


def prepare(folder: Path) -> None:
    """Make `folder` an nbgrader course that Formgrader can open."""
    with class_folder.opened(folder) as store:
        harvest(folder, store)
        with gradebook.opened(folder) as book:
            for lesson in course.read_lessons(folder):
                book.declare(lesson)


def run(path: Path | None, folder: Path, **options: Any) -> dict[str, Any]:
    """`grade`, returning the content of `results.json`."""
    return dict(plain(grade(path, folder, **options)))


def grade(
    path: Path | None,
    folder: Path,
    *,
    round: str | None = None,
    lessons: Sequence[str] = (),
    scale: str | None = None,
    class_list: Path | None = None,
    worksheet: Path | None = None,
    invented: bool = False,
    language: str = "",
    progress: Progress = _no_progress,
) -> Results:
    """Add what is at `path` to the class in `folder`, and grade the round that it belongs to.

    A new class gets `language`, or else that of most of its hand-ins.
    """
    is_collected, is_new = _check_path(path, folder), class_folder.is_new(folder)
    listed = tuple(read_class_list(class_list)) if class_list else ()
    sheet, scale = read_worksheet(worksheet) if worksheet else None, scale_name(scale) if scale else ""
    with speaking(language or spoken()), class_folder.opened(folder, may_adopt=is_collected) as store:
        harvest(folder, store)
        everything = course.read_lessons(folder)
        chosen = course.select(everything, lessons) if lessons else []
        wishes = Wishes((round or "").strip(), tuple(lesson.id for lesson in chosen), scale, listed, sheet, invented)
        skip = folders.own_copies(folder) if is_collected else {folder.resolve()}
        try:
            received = _read(path, skip, store.history, wishes, everything) if path else None
        except NothingThere:
            if not is_collected:  # there, having nothing new is ordinary
                raise
            received = None
        if is_new and not language and received and (theirs := received.language) != language_of(folder):
            solutions.change_edition(folder, store, theirs)
            everything = course.read_lessons(folder)
            with speaking(theirs):
                received = _read(path or folder, skip, store.history, wishes, everything)
        with speaking(language_of(folder)):
            entering.enter(store, wishes, received, everything)
            harvest(folder, store)  # again, for pupils whom the gradebook knew before the record did
            return refresh(folder, store, regrade=True, progress=progress)


def _read(path: Path, skip: set[Path], history: History, wishes: Wishes, lessons: list[course.Lesson]) -> Received:
    """A program's Aufgabe follows from the round's lessons, and the round may follow from the download."""
    known = known_names(history) + [text for row in wishes.class_list for text in (row.name, row.login) if text]
    known += [wishes.worksheet.name(row) for row in wishes.worksheet.rows] if wishes.worksheet else []

    def read(wanted: tuple[str, ...]) -> Received:
        return DownloadReader(lessons, [one for one in lessons if one.id in wanted], kinds_of_secrets).read(
            path, skip, known
        )

    received = read(wishes.lessons)
    round = choose(history, wishes, received.download)
    files = [file for hand_in in received.download.hand_ins for file in hand_in.files]
    may_differ = any(file.fault or any(version.notes for version in file.versions) for file in files)
    return read(round.lessons) if round and round.lessons and not wishes.lessons and may_differ else received


def _check_path(path: Path | None, folder: Path) -> bool:
    """Whether it is the folder that `nbgrader collect` fills."""
    if path is None:
        class_folder.must_exist(folder)
        return False
    if not path.exists():
        raise Refusal(tr("«{path}» gibt es nicht. Gib einen Ordner, eine ZIP-Datei oder ein Notebook an.", path=path))
    path, folder = path.resolve(), folder.resolve()
    if path == folder / folders.SUBMITTED:
        return True
    derived = folder / folders.SUBMITTED, folder / folders.AUTOGRADED
    if path == folder or any(map(path.is_relative_to, derived)):
        raise Refusal(tr("Die Ergebnisse brauchen einen eigenen Ordner, damit die Abgaben unverändert bleiben."))
    return False


def has_reports(folder: Path, history: History) -> bool:
    return all(reports.exist(folder, round.folder) for round in history.rounds.values())


def refresh(
    folder: Path, store: Store, regrade: bool, progress: Progress = _no_progress, preview: Preview | None = None
) -> Results:
    """Derive the last round, and any other that is out of date. Only `regrade` judges a known answer anew."""
    history = store.history
    _forget_removed_rounds(folder, history)
    if not history.rounds:
        return Results(False, "", None, [], [], [])
    current, *others = history.recent_rounds
    shown = fields.shown_rounds(folder)
    not_shown = {round for lesson, round in round_by_lesson(history).items() if shown.get(lesson) != round}
    derived: dict[str, tuple[Standing, Results, Automatic]] = {}
    news = list(folders.collected_but_not_graded(folder, store))
    for round in others:
        if runs.is_behind(history, round.name) or round.name in not_shown or not reports.exist(folder, round.folder):
            derived[round.name] = _derive(folder, store, round.name, False, [], progress)
            news += results.news_of(derived[round.name][1])
    with ThreadPoolExecutor(1) as meanwhile:
        if not shown:  # a first run needs nbgrader to enrol the class, and importing it takes seconds
            meanwhile.submit(gradebook.nbgrader_api)
        derived[current.name] = _derive(folder, store, current.name, regrade, news, progress)
    if preview:
        preview({name: one for name, (_, one, _) in derived.items()})
    latest = [derived[name][1] if name in derived else runs.last_results(store, name) for name in history.rounds]
    every_round = [one for one in latest if one]
    _show_in_nbgrader(folder, store, [(standing, one) for standing, one, _ in derived.values()], every_round)
    reports.write_all(folder, {s.round.folder: one for s, one, _ in derived.values()}, current.folder, every_round)
    # Only now: if the reports cannot be written, the next run lists these changes again.
    runs.record_runs(store, [(one, automatic) for _, one, automatic in derived.values()])
    return derived[current.name][1]


def _forget_removed_rounds(folder: Path, history: History) -> None:
    for name in history.every_round.keys() - history.rounds.keys():
        reports.remove(folder / reports.ROUNDS / history.every_round[name].folder)
    if not history.rounds:
        reports.remove(folder)
        _remove_from_nbgrader(folder, set(history.names))


def _remove_from_nbgrader(folder: Path, pupils: set[str]) -> None:
    fields.remove(folder, pupils)
    folders.remove_derived(folder, pupils)


def _derive(
    folder: Path, store: Store, name: str, regrade: bool, news: list[Notice], progress: Progress
) -> tuple[Standing, Results, Automatic]:
    view, last = RoundView(store, name), runs.last_results(store, name)
    is_settled = not regrade or view.scope.close is not None
    standing = view.standing(last if is_settled else None)
    with_late = RoundView(store, name, with_late=True).standing(last) if standing.is_closed else None
    standings = [standing, with_late] if with_late else [standing]
    settled = runs.settled_results(store, name) if is_settled else {}
    graded = grade_all(standings, settled, folder / STATE / CACHE, progress)
    assembled = results.assemble(standing, with_late, graded, last, news)
    return standing, assembled, results.automatic(standings, graded)


def _show_in_nbgrader(
    folder: Path, store: Store, derived: list[tuple[Standing, Results]], every_round: list[Results]
) -> None:
    gone = set(store.history.names) - {student.id for one in every_round for student in one.students}
    _remove_from_nbgrader(folder, gone)
    shown_round = round_by_lesson(store.history)
    for standing, one in derived:
        candidates = [lesson for lesson in standing.course if lesson in standing.tasks or lesson.id in shown_round]
        lessons = [lesson for lesson in candidates if shown_round.get(lesson.id, one.round) == one.round]
        fields.show(folder, standing, one, lessons)
        folders.write_notebooks(folder, store, standing, one, lessons)
