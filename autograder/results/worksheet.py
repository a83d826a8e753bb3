"""Fills in the teacher's own grading worksheet from Moodle.

What the teacher entered before fetching it shows in the worksheet, and we leave it alone. What they enter afterwards
is guarded by Moodle, which skips a row whose record is newer than the row's date. It takes our own upload for such a
change too, so each upload needs a fresh worksheet.
"""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from mastermind_kurs.language import language, speaking, tr

from ..files import digest
from ..model.class_results import Question, Results, Student
from ..model.group import by_folder, for_all
from ..model.names import share_a_word, words
from ..model.scales import find_scale
from ..model.standing import Problem, Pupil, Standing
from ..model.translating import dictionary
from ..model.worksheet import FILLED_WORKSHEET, InMoodle, Upload, Worksheet, number_in
from . import moodle_comment

Row = list[str]


class Filled(NamedTuple):
    students: list[Student]
    worksheet: Upload | None
    problems: list[Problem]
    questions: list[Question]
    offered: dict[str, list[float]]


def filled(standing: Standing, students: list[Student], before: Results | None) -> Filled:
    if not (sheet := standing.round.worksheet):
        return Filled(_without_a_worksheet(students), None, [], [], {})
    offered = dict(before.offered) if before else {}
    earlier = {student.id: student for student in before.students} if before else {}
    found = {pupil.id: rows_of(pupil, standing.pupils, sheet) for pupil in standing.pupils}
    row_of = {id: rows[0] for id, rows in found.items() if len(rows) == 1}
    others = [row for row in sheet.rows if row not in row_of.values()]
    entries = {
        one.id: _Entry(standing, sheet, row_of[one.id], one, earlier.get(one.id), offered.get(one.id, []), others)
        for one in students
        if one.id in row_of
    }
    folders = by_folder([entries[one.id].student if one.id in entries else one for one in students])
    for entry in entries.values():
        members = folders.get(entry.student.moodle_folder)
        entry.add_comment(for_all(members) if members else None)
    no_row = tr("In der Bewertungstabelle gibt es keine eindeutige Zeile für diese Person.")
    problems = [problem for entry in entries.values() for problem in entry.problems]
    problems += [Problem(FILLED_WORKSHEET, no_row, one.id) for one in students if one.id not in row_of and _counts(one)]
    return Filled(
        [entries[one.id].result() if one.id in entries else _noted(one, no_row) for one in students],
        _upload(sheet, list(entries.values()), [sheet.name(row) for row in others]),
        problems,
        [question for entry in entries.values() for question in entry.questions],
        offered | {id: entry.ours for id, entry in entries.items()},
    )


def rows_of(pupil: Pupil, pupils: list[Pupil], sheet: Worksheet) -> list[Row]:
    """By number, else by a name that only one pupil has. A group's number may be some participant's as well."""
    rows = [row for row in sheet.rows if sheet.participant(row) in pupil.participants]
    if sheet.columns.name is not None:
        rows = [row for row in rows if any(share_a_word(sheet.name(row), one) for one in (pupil.name, *pupil.sent_as))]
    if not rows and sum(words(other.name) == words(pupil.name) for other in pupils) == 1:
        return [row for row in sheet.rows if words(sheet.name(row)) == words(pupil.name)]
    return rows


def _counts(student: Student) -> bool:
    return not student.nothing_handed_in and student.grade is not None


def _noted(student: Student, note: str) -> Student:
    return replace(student, moodle=InMoodle(notes=[note]))


def _without_a_worksheet(students: list[Student]) -> list[Student]:
    if not (folders := by_folder(students)):
        return students
    absent = tr("Es gibt keine Feedbackdatei, weil nichts abgegeben wurde.")
    no_place = tr("Für die Feedbackdatei fehlt die Nummer in Moodle. Gib beim Bewerten die Bewertungstabelle an.")
    return [
        one if one.moodle_folder in folders else _noted(one, absent if one.nothing_handed_in else no_place)
        for one in students
    ]


def _remembered(
    sheet: Worksheet, row: Row, earlier: Student | None, offered: list[float], allowed: list[float]
) -> tuple[InMoodle, list[float]]:
    """The last run's memory as it bears on this worksheet, and the grades in Moodle that may be from our upload."""
    value = number_in(row[sheet.columns.grade])
    record = digest(value, sheet.modified(row))
    memory = earlier.moodle if earlier else InMoodle()
    if earlier and not memory.record:  # it may be from a version that kept no memory, and uploaded these comments
        memory = replace(memory, comments=[moodle_comment.fingerprint(moodle_comment.of_the_teacher(earlier))])
    elif earlier and (memory.fetched, memory.record) != (sheet.fetched, record):
        # A fresh worksheet shows which of our grades arrived. If another one turns up later, the teacher typed it.
        offered = [one for one in offered if one == value]
        if memory.record != record:
            # If we have sent other grades since, the teacher may have typed ours back in. And "replace it" was said of
            # the entry as it stood.
            offered = offered if not memory.sent or value in memory.sent else []
            memory = replace(memory, used_up=allowed)
        memory = replace(memory, sent=[], offer="", is_stale=False)
    used_up = list((Counter(memory.used_up) & Counter(allowed)).elements())
    return replace(memory, fetched=sheet.fetched, record=record, used_up=used_up), list(offered)


class _Entry:
    """What goes into one pupil's row. `grade` and `comment` are None where Moodle is to keep what it has."""

    def __init__(
        self,
        standing: Standing,
        sheet: Worksheet,
        row: Row,
        student: Student,
        earlier: Student | None,
        offered: list[float],
        others: list[Row],
    ) -> None:
        self.standing, self.sheet, self.row, self.student = standing, sheet, row, student
        self.scale = find_scale(standing.round.scale)
        self.grade: str | None = None
        self.comment: str | None = None
        self.notes: list[str] = []
        self.problems: list[Problem] = []
        self.questions: list[Question] = []
        self.there, self.most = row[sheet.columns.grade].strip(" -"), number_in(row[sheet.columns.most]) or 0
        self.value, allowed = number_in(self.there), standing.may_replace.get(student.id, [])
        memory, self.ours = _remembered(sheet, row, earlier, offered, allowed)
        may_replace = self.value in [*self.ours, *(Counter(allowed) - Counter(memory.used_up))]
        is_kept = (student.id, self.value) in standing.kept_in_moodle
        self.is_theirs = bool(self.there) and (is_kept or not may_replace)
        has_outsiders = bool(sheet.group(row)) and sheet.group(row) in map(sheet.group, others)
        self.state = replace(memory, theirs=None, most=self.most, kept_grade=None, has_outsiders=has_outsiders)
        self._add_grade(is_kept)
        self.student = replace(self.student, moodle=self.state)

    def _problem(self, text: str) -> None:
        """For the top of the class page too."""
        self.notes.append(text)
        self.problems.append(Problem(FILLED_WORKSHEET, text, self.student.id))

    def _add_grade(self, is_kept: bool) -> None:
        student, grade = self.student, self._computed()
        if self.is_theirs and self.value is not None and self.value != number_in(grade):
            kept = self._as_grade(self.value) if is_kept and grade else None
            self.state = replace(self.state, theirs=self.value, kept_grade=kept)
        if not _counts(student) or student.provisional:
            self._no_grade()
        elif self.value == number_in(grade) and self.is_theirs:
            pass
        elif is_kept:
            self._problem(
                tr(
                    "In Moodle und in der Rückmeldung gilt deine {there}. Die Notenliste rechnet mit {grade}.",
                    there=self.there,
                    grade=grade,
                )
            )
        elif self.is_theirs:
            self._problem(
                tr(
                    "In der Bewertungstabelle steht schon {there}. Das bleibt so; berechnet wäre {grade}.",
                    there=self.there,
                    grade=grade,
                )
            )
            if self.value is not None:
                text = tr(
                    "In Moodle steht schon die Bewertung {there}. Berechnet ist {grade}. Welche soll dort gelten?",
                    there=self.there,
                    grade=grade,
                )
                self.questions.append(Question("moodle", student.id, text, value=self.value))
        elif self.sheet.is_locked(self.row):
            if self.value != number_in(grade):
                self._problem(
                    tr("Die Bewertung ist in Moodle gesperrt oder überschrieben. Berechnet wäre {grade}.", grade=grade)
                )
        else:
            self.grade, value = grade, number_in(grade) or 0
            self.ours += [] if value in self.ours else [value]
            if value == 0 and self.value != 0:
                self.notes.append(
                    tr("Moodle nach Version 5.0 übergeht eine 0. Fehlt sie danach, trage sie von Hand ein.")
                )

    def _no_grade(self) -> None:
        stays = " " + tr("In Moodle bleibt {there} stehen.", there=self.there) if self.there else ""
        if self.student.excused:
            self.notes.append(tr("Die Person ist entschuldigt und bekommt keine Bewertung.") + stays)
        elif self.student.provisional:
            say = self._problem if _counts(self.student) else self.notes.append
            say(tr("Die Bewertung bleibt leer, solange die Punkte vorläufig sind.") + stays)
        elif self.student.nothing_handed_in:
            self.notes.append(
                tr("Es wurde nichts abgegeben. Die Bewertung dafür trägst du selbst in Moodle ein.") + stays
            )
        else:
            self.notes.append(tr("Die Runde ergibt keine Note.") + stays)

    @property
    def _holds_the_grade(self) -> bool:
        """Otherwise Moodle holds points, in proportion to its maximum."""
        return self.scale.swiss and self.most == 6 or self.scale.in_percent and self.most == 100

    def _computed(self) -> str:
        student = self.student
        if student.grade is None:
            return ""
        part = self.standing.share_of(student.points, student.max_points, student.papers)
        value = student.grade if self._holds_the_grade else float(part) * self.most
        return f"{value:.2f}".replace(".", "," if "," in self.row[self.sheet.columns.most] else ".")

    def _as_grade(self, value: float) -> float:
        part = Fraction(str(value)) / Fraction(str(self.most))
        return value if self._holds_the_grade else self.scale.grade_of(part)

    def add_comment(self, file: Student | None) -> None:
        """`file` is what the pupil's feedback file tells, if there is one."""
        if not self.student.provisional:
            self._choose_comment(file)
        if self.state.offer not in ("", self._offer):
            self.state = replace(self.state, is_stale=True)

    def _choose_comment(self, file: Student | None) -> None:
        in_theirs = dictionary(language(), self.student.language).text
        titles = {task.id: in_theirs(task.title) for tasks in self.standing.tasks.values() for task in tasks}
        with speaking(self.student.language):
            rest = moodle_comment.beyond(file, self.student, titles, self.scale)
        text = "\n".join(filter(None, [rest, moodle_comment.of_the_teacher(self.student)]))
        there, known = self.sheet.comment(self.row), self.state.comments
        # The worksheet shows a comment that is only a picture as blanks.
        is_free = not there or bool(there.strip()) and moodle_comment.fingerprint(there) in known
        if self.sheet.columns.comment is not None and is_free:
            self.comment = text
            self.state = replace(self.state, comments=sorted({*known, moodle_comment.fingerprint(text)}))
            if rest and file:
                self.notes.append(tr("Die Datei der Gruppe zeigt nur das Gemeinsame. Das Eigene steht im Kommentar."))
            elif rest:
                self.notes.append(
                    tr("Moodle nimmt für diese Person keine Datei an. Die Rückmeldung steht im Kommentar.")
                )
        elif text and moodle_comment.fingerprint(text) != moodle_comment.fingerprint(there):
            cause = (
                tr("Dein Kommentar in Moodle bleibt, und der von hier wird nicht hochgeladen.")
                if there
                else tr("Für Kommentare fehlt der Aufgabe in Moodle der Feedback-Typ «Feedback als Kommentar».")
            )
            if rest or not file:
                self._problem(
                    tr("{cause} Gib dieser Person die Rückmeldung gedruckt: Keine Datei enthält sie ganz.", cause=cause)
                )
            else:
                self.notes.append(tr("{cause} Was du hier geschrieben hast, steht in der Feedbackdatei.", cause=cause))

    @property
    def _offer(self) -> str:
        return digest(self.grade, self.comment)

    # A stale worksheet does not show what Moodle holds, so a cell that agrees with it may be a change all the same.
    @property
    def changes_grade(self) -> bool:
        return self.grade is not None and (self.state.is_stale or number_in(self.grade) != self.value)

    @property
    def changes_comment(self) -> bool:
        if self.comment is None:
            return False
        ours, there = map(moodle_comment.fingerprint, (self.comment, self.sheet.comment(self.row)))
        return ours != there or self.state.is_stale and len(self.state.comments) > 1

    def new_row(self) -> Row:
        columns = self.sheet.columns
        cells = {
            columns.grade: self.grade or "",  # Moodle passes over an empty grade
            columns.comment: moodle_comment.as_html(self.comment or ""),
            columns.modified: self.sheet.row_date(self.row),
        }
        return [cells.get(index, cell) for index, cell in enumerate(self.row)]

    def result(self) -> Student:
        state, notes = self.state, self.notes
        if self.changes_grade or self.changes_comment:
            sent = {*state.sent, number_in(self.grade) or 0} if self.grade else state.sent
            state = replace(state, offer=self._offer, sent=sorted(sent))
        if state.is_stale:
            notes = [
                *notes,
                tr(
                    "Das Ergebnis hat sich geändert, seit du die Bewertungstabelle angegeben hast. Hast du "
                    "inzwischen hochgeladen, kommt die Änderung nur mit einer frischen Tabelle in Moodle an."
                ),
            ]
        return replace(self.student, moodle=replace(state, notes=notes))


def _upload(sheet: Worksheet, entries: list[_Entry], others: list[str]) -> Upload:
    """Moodle writes back every comment in a file, and an empty one erases. So a row whose comment is the teacher's
    must be in a file without that column."""

    def table(chosen: list[_Entry]) -> Worksheet:
        return replace(sheet, rows=[entry.new_row() for entry in chosen])

    grades, comments = [one for one in entries if one.changes_grade], [one for one in entries if one.changes_comment]
    if comments and all(entry.comment is not None for entry in grades):
        main, first = table([entry for entry in entries if entry in grades + comments]), None
    else:
        main, first = table(grades).without([sheet.columns.comment]), table(comments) if comments else None
    return Upload(**vars(main), comments=first, others=others)
