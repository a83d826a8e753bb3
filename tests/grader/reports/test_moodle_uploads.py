"""Fetching, typing in Moodle and uploading, in any order, against a model of Moodle."""

import json
import os
import random
from dataclasses import replace
from datetime import datetime
from html import unescape

import pytest
from classroom import put, zipped
from moodle_site import Participant, Site
from term import TWO, TWO_WRONG, Teacher, moodle

from autograder import pipeline
from autograder.desk.report_files import reports_page
from autograder.desk.session import Session
from autograder.intake.worksheet import read_worksheet
from autograder.model.class_results import Results
from autograder.model.decision import CLOSING, Points
from autograder.model.standing import Key
from autograder.model.worksheet import number_in
from autograder.record import runs
from autograder.record.store import Store
from autograder.reports.moodle import as_csv
from autograder.results.marks import student
from autograder.results.worksheet import filled
from autograder.rounds.derive import RoundView

pytestmark = pytest.mark.usefixtures("shared_cache")


class Course(Teacher):
    """Ana (1) has 3 of 3 points. Ben (2) and Cleo (3) have 2, unless they are in Ana's group."""

    def __init__(self, folder, in_groups=False, most=6):
        super().__init__(folder)
        if in_groups:
            groups = {"Ana": "Rot", "Ben": "Rot", "Cleo": "Standard-Gruppe", "Dora": "Blau"}
            files = {moodle("Rot", 3): TWO, "Standard-Gruppe_assignsubmission_file/a.ipynb": TWO_WRONG}
        else:
            groups = dict.fromkeys(["Ana", "Ben", "Cleo", "Dora"], "")
            files = {moodle("Ana", 1): TWO, moodle("Ben", 2): TWO_WRONG, moodle("Cleo", 3): TWO_WRONG}
        people = {number: Participant(*one) for number, one in enumerate(groups.items(), 1)}
        self.site = Site(people, {3: "Rot", 1: "Blau"} if in_groups else None, most)
        self.fetch(put(folder, {"abgaben.zip": zipped(files)}) / "abgaben.zip")

    def fetch(self, download=None):
        pipeline.run(download, self.out, worksheet=self.site.fetch(self.folder / "tabelle.csv"))

    def upload(self):
        for path in (self.out / "moodle_kommentare.csv", self.out / "moodle_bewertung.csv"):
            assert path.exists() == (path.name in self.text("moodle_anleitung.txt"))
            if path.exists():
                self.site.upload_worksheet(path.read_bytes())
        self.site.upload_feedback(self.out / "moodle_feedback.zip")
        return [one.grade for one in self.site.participants.values()]

    def beside(self, name):
        lines = self.text("moodle_anleitung.txt").splitlines()
        return " ".join(line for line in lines if name in line.partition(":")[0].split(", "))


def test_what_the_teacher_types_after_fetching_stays(tmp_path):
    course = Course(tmp_path)
    course.decide("remark", "Cleo", "Weiter so")
    course.site.type(1, grade=5.5)
    course.site.type(2, comment="<p>Komm vorbei</p>")
    course.site.open_form(3)
    assert course.upload() == [5.5, None, 4.5, None] and course.site[2].comment == "<p>Komm vorbei</p>"
    course.fetch()
    assert course.upload() == [5.5, 4.5, 4.5, None] and course.site[2].comment == "<p>Komm vorbei</p>"
    assert "Update von Datensätzen" not in course.text("moodle_anleitung.txt")


def test_a_second_upload_brings_changed_comments_beside_the_teachers_own(tmp_path):
    course = Course(tmp_path)
    course.decide("remark", "Ana", 'Gut\n"a" < b & D\'Amico \\')
    course.decide("remark", "Cleo", "Irrtum")
    course.upload()
    course.site.type(2, comment='<p><img src="skizze.png"></p>')
    course.fetch()
    for name, remark in {"Ana": "Sehr gut", "Ben": "Schade", "Cleo": ""}.items():
        course.decide("remark", name, remark)
        course.decide("points", name, "code_1", "1")
    assert course.upload() == [2.5, 2.5, 2.5, None]
    comments = [course.site[number].comment for number in (1, 2, 3)]
    assert comments == ["Zum Schluss: Sehr gut", '<p><img src="skizze.png"></p>', ""]
    assert "Dein Kommentar in Moodle bleibt" in course.beside("Ben") and "Schade" in course.site[2].file


def test_points_that_are_changed_back_after_an_upload(tmp_path):
    course = Course(tmp_path, most=100)
    course.upload()
    course.fetch()
    course.decide("points", "Ben", "code_1", "3")
    assert course.upload()[1] == 100 and not course.beside("Ben")
    course.decide("undo", course.number_of_last("Points"))
    assert "66,67" in course.text("moodle_bewertung.csv") and "frischen Tabelle" in course.beside("Ben")
    course.fetch()
    assert not course.beside("Ben") and course.upload()[1] == 66.67


def test_our_earlier_grade_is_the_teachers_once_they_type_it_back_in(tmp_path):
    course = Course(tmp_path)
    course.upload()
    course.fetch()
    course.decide("points", "Ben", "code_1", "3")
    course.upload()
    course.site.now += 60
    course.site.type(2, grade=4.5)
    course.fetch()
    assert course.upload()[1] == 4.5 and [one["student"] for one in course.results()["questions"]] == ["Ben"]


def test_a_grade_that_was_computed_once_and_never_arrived_is_not_ours(tmp_path):
    course = Course(tmp_path)
    course.decide("points", "Ben", "code_1", "3")
    course.upload()
    course.fetch()
    course.site.type(2, grade=4.5)
    course.fetch()
    assert course.upload()[1] == 4.5


def test_leave_to_replace_a_grade_holds_once(tmp_path):
    course = Course(tmp_path)
    for _ in range(2):
        course.site.now += 60
        course.site.type(2, grade=3)
        course.fetch()
        assert course.upload()[1] == 3
        course.decide("replace_in_moodle", "Ben")
        assert course.upload()[1] == 4.5


def test_a_group_needs_no_single_upload(tmp_path):
    course = Course(tmp_path, in_groups=True)
    course.decide("points", "Ana", "code_1", "1")
    course.decide("remark", "Ana", "Du hast wenig beigetragen")
    assert course.upload() == [2.5, 6, 4.5, None]
    ana, ben, cleo, _ = course.site.participants.values()
    assert ana.file == ben.file and "Ana und Ben" in ben.file and "randint" in ben.file
    assert (
        not any(own in ben.file + ben.comment for own in ("1 von 3", "2.5", "beigetragen")) and "Note" not in ana.file
    )
    assert "1 von 3 Punkten · Note 2.5" in ana.comment and "beigetragen" in ana.comment and "Note 6" in ben.comment
    assert not cleo.file and "2 von 3 Punkten · Note 4.5" in cleo.comment and "Nächster Schritt" in cleo.comment
    assert "Gemeinsame" in course.beside("Ana") and "steht im Kommentar" in course.beside("Cleo")
    assert "einzeln" not in course.top() + course.text("moodle_anleitung.txt")
    course.decide("undo", course.number_of_last("Points"))
    course.decide("remark", "Ana", "")
    course.fetch()
    assert course.upload()[:2] == [6, 6] and "Note 6" in ana.file and ana.comment == ben.comment == ""


def test_a_member_who_has_left_does_not_read_the_others_grade(tmp_path):
    course = Course(tmp_path, in_groups=True)
    course.decide("left", "Ben")
    course.decide("remark", "Ana", "Nur für dich")
    course.upload()
    assert "Note" not in course.site[2].file and "Nur für dich" not in course.site[2].file
    assert "Note 6" in course.site[1].comment and "zu niemandem" in course.beside("Ben")


def test_feedback_that_finds_no_way_into_moodle_is_a_problem(tmp_path):
    course = Course(tmp_path, in_groups=True)
    course.site.type(3, comment="Von Hand")
    course.fetch()
    assert course.upload()[2] == 4.5 and course.site[3].comment == "Von Hand" and "gedruckt" in course.top()


@pytest.mark.parametrize(("most", "typed"), [(6, 5.5), (100, 90)])
def test_feedback_agrees_with_a_grade_that_the_teacher_keeps(tmp_path, most, typed):
    course = Course(tmp_path, most=most)
    course.site.type(1, grade=typed)
    course.fetch()
    assert course.upload()[0] == typed
    assert "Note" not in course.site[1].file and f"{typed} von {most}" in course.site[1].file
    course.decide("keep_in_moodle", "Ana")
    assert course.upload()[0] == typed and "Die Notenliste rechnet mit" in course.beside("Ana")
    assert all("Note 5.5" in page for page in (course.site[1].file, course.text("rueckmeldungen/Ana.html")))
    course.decide("undo", course.number_of_last("KeepInMoodle"))
    assert len(course.results()["questions"]) == 1


def test_beside_the_files_stands_who_is_not_in_them(tmp_path):
    course = Course(tmp_path, most=100)
    course.site.type(1, grade=80)
    course.site[3].is_locked = True
    course.decide("excused", "Ana")
    course.decide("points", "Ben", "code_1", "0")
    course.fetch()
    session = Session(course.out)
    session.open()
    desk = " ".join(getattr(widget, "value", "") for widget in reports_page(session))
    due = {"Ana": "bleibt 80,00 stehen", "Ben": "übergeht eine 0", "Cleo": "gesperrt", "Dora": "nichts abgegeben"}
    for name, reason in due.items():
        assert reason in course.beside(name) and reason in desk and name in desk
        assert reason in json.dumps(course.student(name)["moodle"]["notes"], ensure_ascii=False)


@pytest.mark.parametrize(
    ("cell", "due"),
    [
        ("Dienstag, 3. März 2026, 14:05", "14:05"),
        ("Tuesday, 3 March 2026, 2:05 PM", "14:05"),
        ("Tuesday, March 3, 2026, 12:05 AM", "00:05"),
        ("mardi 3 mars 2026, 14:05", "14:05"),
        ("martedì, 3 marzo 2026, 14:05", "14:05"),
        ("03.03.2026 14:05", "14:05"),
        ("Dienstag, 3. März 2026, 18:00", "17:59"),
        ("dinsdag, 3 maart 2026, 14:05", "17:59"),
        ("-", "17:59"),
    ],
)
def test_a_rows_date_is_the_earlier_of_the_files_time_and_its_latest_date(tmp_path, cell, due):
    path = tmp_path / "w.csv"
    path.write_text(f'ID,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\nNr. 1,,6,-\nNr. 2,,6,"{cell}"', "utf-8")
    os.utime(path, (time := datetime(2026, 3, 3, 18).timestamp(), time))
    sheet = read_worksheet(path)
    assert (
        datetime.fromisoformat(sheet.row_date(sheet.rows[0]))
        == datetime.fromisoformat(f"2026-03-03 {due}").astimezone()
    )


class Sequence:
    """A course without its folder, so that a step takes a millisecond."""

    def __init__(self, course, standing, graded, seed):
        self.random, self.path, self.standing, self.graded = (
            random.Random(seed),
            course.folder / "w.csv",
            standing,
            graded,
        )
        people = {number: Participant(one.name, one.group) for number, one in course.site.participants.items()}
        self.site, self.results = Site(people, course.site.groups), None
        self.touched = set()  # where the teacher has typed anything
        self.typed = {}  # by number and field, what must stay
        self.in_our_files, self.typed_since = set(), set()  # since the last fetch
        self.fetch()

    def derive(self, **changes):
        self.standing = replace(self.standing, **changes)
        students = [student(self.standing, pupil, self.graded) for pupil in self.standing.pupils]
        self.filled = filled(self.standing, students, self.results)
        assert filled(self.standing, students, self.remembered()) == self.filled
        self.results = self.remembered()
        self.files = list(filter(None, [self.filled.worksheet.comments, self.filled.worksheet]))
        self.in_our_files |= {(int(one.participant(row)), number_in(row[4])) for one in self.files for row in one.rows}

    def remembered(self):
        return Results(False, "", None, [], self.filled.students, [], offered=self.filled.offered)

    def someone(self):
        number = self.random.randint(1, 3)
        return number, self.site[number].name

    def fetch(self):
        self.site.fetch(self.path)
        if self.random.random() < 0.3:  # copied much later; then only the rest of the minute is unguarded
            os.utime(self.path, (self.site.now + 10**6,) * 2)
            self.site.now += 60
        for number in self.typed_since:
            # If the teacher types the very grade that we have last sent, nothing tells it from our upload.
            sent = [grade for whose, grade in self.in_our_files if whose == number and grade is not None]
            if self.site[number].grade in (sent or [self.ours_at_fetch[number]]):
                self.typed.pop((number, "grade"), None)
        self.ours_at_fetch = {
            number: None if (number, "grade") in self.typed else one.grade
            for number, one in self.site.participants.items()
        }
        self.in_our_files, self.typed_since = set(), set()
        self.derive(round=replace(self.standing.round, worksheet=read_worksheet(self.path)))

    def wait(self):
        self.site.now += self.random.choice([30, 90, 4000, 90_000])

    def open_form(self):
        self.site.open_form(self.someone()[0])

    def type_grade(self):
        number, grade = self.someone()[0], self.random.choice([1, 2.5, 4.5, 5, 6])
        if grade != self.site[number].grade:
            self.site.now += 60  # Moodle's dates do not tell two entries of one minute apart
            self.site.type(number, grade=grade)
            self.typed_since.add(number)
            self.touched.add(number)
            self.typed[number, "grade"] = grade

    def type_comment(self):
        number, _ = self.someone()
        self.typed[number, "comment"] = f"<p>{self.site[number].comment} Von Hand</p>"
        self.touched.add(number)
        self.site.type(number, comment=self.typed[number, "comment"])

    def set_points(self):
        _, id = self.someone()
        answer = self.standing.attempts[Key(id, "code_1")][0].answer
        given = Points(self.standing.round.name, id, "code_1", self.random.randint(0, 3), 0, answer, 3)
        self.derive(points=self.standing.points | {Key(id, "code_1"): given})

    def set_remark(self):
        text = self.random.choice(["", "Gut", 'Geht\'s <so>?\n"Ja" \\', "&lt; Ä"])
        self.derive(comments=self.standing.comments | {Key(self.someone()[1], CLOSING): text})

    def replace_theirs(self):
        for question in self.filled.questions[:1]:
            id, allowed = question.student, self.standing.may_replace
            number = next(number for number, one in self.site.participants.items() if one.name == id)
            if self.typed.get((number, "grade")) == question.value:
                del self.typed[number, "grade"]
            self.derive(may_replace=allowed | {id: [*allowed.get(id, []), question.value]})

    def upload(self):
        for sheet in self.files:
            self.site.upload_worksheet(as_csv(sheet))


@pytest.mark.parametrize("in_groups", [False, True])
@pytest.mark.slow
def test_in_any_order_the_teachers_entries_stay_and_a_fresh_worksheet_brings_ours(tmp_path, in_groups):
    course = Course(tmp_path, in_groups)
    with Store(course.out / ".mastermind" / "record.db") as store:
        [name] = store.history.rounds
        standing, graded = RoundView(store, name).standing(), runs.settled_results(store, name)
    steps = ["wait", "open_form", "type_grade", "type_comment", "set_remark", "replace_theirs"]
    steps += 2 * ["fetch", "set_points", "upload"]
    for seed in range(50):
        run = Sequence(course, standing, graded, seed)
        for step in [*run.random.choices(steps, k=25), "fetch", "upload"]:
            getattr(run, step)()
            assert {key: getattr(run.site[key[0]], key[1]) for key in run.typed} == run.typed, seed
        asked = {question.student for question in run.filled.questions}
        for number, one in enumerate(run.filled.students[:3], 1):
            there = run.site[number]
            assert (there.grade == one.grade) != (one.id in asked), seed
            assert one.id not in asked or there.grade is not None and one.told_grade is None, seed
            assert one.id not in asked or number in run.touched, seed
            if (number, "comment") not in run.typed:
                remark = unescape(there.comment.partition("Zum Schluss: ")[2].replace("<br>", "\n"))
                assert remark == one.closing_remark, seed
