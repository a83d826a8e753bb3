"""What became of each file in a round's downloads."""

from mastermind_kurs.language import Phrase, quoted

from ..model.class_results import FileFate, Student
from ..model.hand_in import Kind
from ..model.standing import Arrived, Fate, Key, Question, Standing

_WORDS: dict[Fate, Phrase] = {
    "counts": Phrase("Zählt für {exercises}."),
    "replaced": Phrase("An ihrer Stelle zählt {files}."),
    "course": Phrase("Stammt aus dem Kurs oder von dir und enthält keine Antwort auf eine bewertete Übung."),
    "clutter": Phrase("Stammt vom Betriebssystem oder von einem Werkzeug."),
    "no_answer": Phrase("Enthält keine Antwort, auf die es für die Note ankommt."),
    "question": Phrase("Ist eine offene Frage. {fault}"),
    "other_lesson": Phrase("Gehört zu einer Lektion, die in dieser Runde nicht zählt."),
    "other_assignment": Phrase("Gehört in Teams zu einer anderen Aufgabe."),
    "set_aside": Phrase("Zählt nicht, weil du es so entschieden hast."),
    "late": Phrase("Kam nach dem Abschluss der Runde."),
    "declined": Phrase("Kam nach dem Abschluss der Runde, und du hast sie abgelehnt."),
    "left": Phrase("Ist von jemandem, der nicht zur Klasse gehört."),
}


def fates(standing: Standing, students: list[Student], questions: list[Question]) -> list[FileFate]:
    by_id, asked = {student.id: student for student in students}, {path for one in questions for path in one.files}
    found: dict[object, FileFate] = {}  # a file that came again stands once
    for arrived in standing.files:
        fate, exercises, files = _fate(standing, arrived, by_id.get(arrived.pupil), asked)
        named = ", ".join(map(quoted, files))
        text = _WORDS[fate].format(exercises=", ".join(exercises), files=named, fault=arrived.file.fault)
        entry = FileFate(arrived.pupil, arrived.download, arrived.file.path, fate, text.strip())
        found.setdefault((arrived.pupil, arrived.file.path, arrived.file.versions, text), entry)
    return list(found.values())


def _fate(
    standing: Standing, arrived: Arrived, student: Student | None, asked: set[str]
) -> tuple[Fate, list[str], list[str]]:
    """With the exercises that it counts for, and the files that count in its place."""
    file, marks = arrived.file, student.exercises if student else {}
    if arrived.fate or file.path in asked:
        return arrived.fate or "question", [], []
    if file.kind in (Kind.COURSE, Kind.CLUTTER, Kind.NO_ANSWER) or file.versions and not file.worked_lessons:
        return (
            "clutter" if file.kind is Kind.CLUTTER else "no_answer" if file.kind is Kind.NO_ANSWER else "course",
            [],
            [],
        )
    lessons = file.worked_lessons or set(file.named_lessons)
    tasks = [task for one, tasks in standing.tasks.items() if not lessons or one.id in lessons for task in tasks]
    counting = {
        task.id: attempt
        for task in tasks
        for attempt in standing.attempts.get(Key(arrived.pupil, task.id), [])
        if attempt.answer and attempt.answer == marks[task.id].answer
    }
    own = [id for id, one in counting.items() if one.file.path == file.path and one.version in file.versions]
    if own := [id for id, one in counting.items() if one.version.is_program] if file.kind is Kind.MODULE else own:
        return "counts", own, []
    if counting:
        return "replaced", [], list(dict.fromkeys(attempt.file.name for attempt in counting.values()))
    return "no_answer" if tasks else "other_lesson", [], []
