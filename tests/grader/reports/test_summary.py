"""The three lines that open a pupil's feedback."""

import random
from dataclasses import replace
from html import escape

import pytest

from autograder.model.class_results import Column, Mark, Results, Student
from autograder.model.group import for_all
from autograder.model.paper import PaperMark
from autograder.model.result import PaidSlip, Row
from autograder.model.scales import SCALES
from autograder.model.summary import HEADINGS, summary
from autograder.reports import pages
from autograder.results.moodle_comment import beyond

TITLES = {id: id.upper() for id in "abcde"}
RIGHT = Mark("passed", 3, 3, code="x")
ROWS = [Row("Rot stimmt", 1, 1, "met"), Row("Weiss stimmt", 0, 3, "failed")]
WRONG = Mark("failed", 4, 1, "Weiss ist <zu> hoch.", next_step="Zähle nach.", rubric=ROWS, code="y")
ZERO = replace(WRONG, points=0, rubric=ROWS[1:])
SLIP = replace(
    WRONG,
    points=3,
    code="w",
    mended=True,
    rubric=[Row("Alles", 4, 4, "met"), Row("Flüchtigkeitsfehler", -1, 0, "failed")],
    slips=[PaidSlip("colon", "Ein Doppelpunkt fehlt", 1, [])],
)
MISSING, BLANK, WAITING = Mark("missing", 2), Mark("not_attempted", 2), Mark("review", 9, message="Unklar.", code="z")
BY_HAND = replace(WRONG, points=2, overridden=True, auto_points=1)


def pupil(*marks, **more):
    points, most = (sum(getattr(mark, name) for mark in marks if not mark.bonus) for name in ("points", "max_points"))
    waits, absent = any(mark.needs_a_look for mark in marks), all(mark == MISSING for mark in marks)
    student = Student("anna", "Anna", points, most, 4, 0, 0, waits, absent, dict(zip(TITLES, marks, strict=False)))
    return replace(student, **more)


@pytest.mark.parametrize(
    ("student", "due"),
    [
        (pupil(RIGHT, RIGHT, replace(ZERO, bonus=True)), ["in jeder Übung", "keinen", "Zusatzaufgabe"]),
        (pupil(RIGHT, SLIP, WRONG), ["Bei «A» hast", "«C» hast du 1 von 4 Punkten. Weiss ist", "Zähle nach."]),
        (pupil(*[RIGHT] * 4, BLANK), ["In 4 von 5", "«E» ist noch nicht bearbeitet", "Beginne mit «E»"]),
        (pupil(MISSING, MISSING), ["keine Abgabe angekommen", "Für 2 Übungen", "sag es deiner Lehrperson"]),
        (pupil(WRONG, BLANK, BLANK), ["stimmt schon das: Rot stimmt.", "2 Übungen", "Beginne mit «B»"]),
        (pupil(WAITING), ["noch nicht fest", "Bisher keiner", "Warte"]),
        (pupil(RIGHT, WAITING, WRONG), ["«A»", "hoch. Deine Bewertung ist aber noch nicht fertig.", "Zähle"]),
        (pupil(SLIP), ["bis auf Flüchtigkeitsfehler", "Ein Doppelpunkt fehlt", "Unten bei «A»"]),
        (pupil(replace(SLIP, rubric=ROWS, points=0.5)), ["schon 0.5 von 4", "Weiss ist", "Zähle"]),
        (pupil(BY_HAND), ["schon 2 von 4", "hat deine Lehrperson gesetzt", "Frag deine Lehrperson"]),
        (pupil(replace(BY_HAND, comment="So")), ["schon 2 von 4", "gesetzt", "Lies unten den Kommentar"]),
        (pupil(replace(BY_HAND, points=4)), ["in jeder Übung", "keinen", "Zusatzaufgabe"]),
        (pupil(ZERO, ZERO), ["mit «A» angefangen", "Bei «A» und «B» hast du 0 von 8", "Zähle"]),
        (pupil(MISSING, excused=True), ["keine Abgabe", "entschuldigt", "nachholen"]),
        (pupil(RIGHT, SLIP, papers=[PaperMark("test", 50, 20, 5)]), ["«A»", "«Klassentest» hast du 5 von 20", "Blatt"]),
        (pupil(WRONG, papers=[PaperMark("test", 10, 20, 5)]), ["Rot stimmt", "«A» hast du 1 von 4", "Zähle"]),
    ],
)
def test_each_case_has_its_own_lines(student, due):
    lines = summary(student, TITLES)
    assert all(part in line for part, line in zip(due, lines, strict=True)), lines


def test_no_line_praises_a_loss_or_blames_what_is_right_or_open():
    chance = random.Random(7)
    for _ in range(500):
        marks = chance.choices([RIGHT, WRONG, ZERO, SLIP, MISSING, BLANK, WAITING, BY_HAND], k=chance.randint(1, 5))
        works, cost, to_do = summary(student := pupil(*marks), TITLES)
        assert all(line.endswith((".", "!", "?")) for line in (works, cost, to_do))
        assert ("noch nicht fertig" in cost) == student.provisional
        for id, mark in student.exercises.items():
            title = f"«{TITLES[id]}»"
            assert not (title in cost + to_do and mark in (RIGHT, WAITING))
            assert not (title in works and "volle" in works and mark != RIGHT)


def test_the_page_and_moodles_comment_open_with_them():
    anna, ben = pupil(RIGHT, WRONG), pupil(RIGHT, BY_HAND)
    results = Results(False, "", None, [Column(id, TITLES[id], "04", 4, False) for id in "ab"], [anna], [])
    head = pages.feedback(results, [anna]).partition('<section class="card')[0]
    assert all(escape(line) in head for line in summary(anna, TITLES))
    assert beyond(None, anna, TITLES, SCALES["ch"]).split("\n")[1:4] == [
        f"{a}: {b}" for a, b in summary(anna, TITLES).lines
    ]
    shared = for_all([anna, ben])  # both read this file, so each one's own lines go into the comment
    assert str(HEADINGS[1]) not in pages.feedback(results, [shared])
    assert "hat deine Lehrperson gesetzt" in beyond(shared, ben, TITLES, SCALES["ch"])
