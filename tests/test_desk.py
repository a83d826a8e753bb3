"""The desk's buttons that the browser test does not press."""

import ipywidgets as w
import pytest
from classroom import changed, notebook, put
from term import JUNE, TWO, TWO_WRONG, Teacher, moodle, worksheet, worth

from autograder.desk.app import App

pytestmark = pytest.mark.usefixtures("shared_cache")


@pytest.fixture
def teacher(tmp_path):
    return Teacher(tmp_path)


def visible(widget):
    if widget.layout.display != "none":
        yield widget
        children = (
            [widget.children[widget.selected_index]] if isinstance(widget, w.Tab) else getattr(widget, "children", ())
        )
        for child in children:
            yield from visible(child)


def text(widget):
    return " ".join(one.value for one in visible(widget) if isinstance(one, w.HTML))


def press(widget, *labels):
    for label in labels:
        next(one for one in visible(widget) if isinstance(one, w.Button) and one.description == label).click()


def line(app, label):
    return [one for one in visible(app) if isinstance(one, w.HBox) and label in text(one)][-1]


def choose(app, label, option):
    line(app, label).children[1].label = option
    press(line(app, label), "Festhalten")


def tab(app, title):
    app.tabs.selected_index = app.titles.index(title)


def test_decisions_about_people_and_their_undoing(teacher):
    teacher.grade({"Ana/a.ipynb": TWO, "Ben/a.ipynb": TWO_WRONG, "Cleo/a.ipynb": TWO_WRONG})
    teacher.grade({"Ana/a.ipynb": TWO_WRONG}, JUNE, "zwei.zip")
    before, app = teacher.totals(), App(teacher.out)
    number = teacher.number_of_last("Download")
    steps = [
        (
            lambda: choose(app, "Ist eine andere Person in", f"zwei.zip (Runde Nr. 1, Download {number})"),
            {"Ana", "Ana_2"},
        ),
        (lambda: choose(app, "Ist dieselbe Person wie", "Ben"), set()),
        (lambda: press(app, "Hat die Klasse verlassen"), set()),
    ]
    for action, rows in steps:
        press(app, "Ana")
        action()
        assert teacher.totals().keys() == {"Ben", "Cleo", *rows}
        press(app, "Rückgängig")
        assert teacher.totals() == before
        if "In allen Runden" in text(app):
            press(app, "← Zur Klasse")
    tab(app, "Verlauf")
    press(line(app, "zwei.zip"), "Zurücknehmen")
    tab(app, "Klasse")
    press(app, "Ben")
    choose(app, "Hat zusammen gearbeitet mit", "Ana")
    assert teacher.totals() == {"Ana": "3/3", "Ben": "3/3", "Cleo": "2/3"}
    press(app, "← Zur Klasse", "Cleo", "Löschen …", "Abbrechen", "Löschen …", "Ja, endgültig löschen")
    assert b"Cleo" not in teacher.everything() and "Cleo" not in text(app)


def test_questions_about_changed_answers_late_work_and_moodle(teacher):
    sheet = worksheet(Ana=1).replace("Ana,,", 'Ana,"3,00",')
    teacher.grade({moodle("Ana", 1): TWO_WRONG}, worksheet=sheet)
    teacher.decide("points", "Ana", "code_1", "2,5")
    teacher.decide("close")
    teacher.grade({moodle("Ana", 1): TWO}, JUNE)
    tab(app := App(teacher.out), "Fragen")
    assert "Das gäbe 3 statt 2.5 Punkte" in text(app)
    press(app, "Ja, sie zählt")
    assert "Die Antwort hat sich geändert" in text(app)
    press(app, "Wieder automatisch (3)", "In Moodle ersetzen")
    assert "Keine offenen Fragen" in text(app) and '"6,00","6,00"' in teacher.text("moodle_bewertung.csv")
    tab(app, "Berichte")
    assert text(app).index("moodle_bewertung.csv") < text(app).index("moodle_feedback.zip")
    tab(app, "Runde")
    press(app, "Wieder öffnen", "Nur Rückmeldung, ohne Note")
    assert teacher.student("Ana")["grade"] is None
    press(app, "Wieder mit Note")
    assert teacher.student("Ana")["grade"] == 6


def test_points_from_formgrader_are_listed_on_opening(teacher):
    teacher.grade({"Ana/a.ipynb": TWO_WRONG})
    teacher.formgrader("Ana", "code_1", points=3)
    assert "Ana: 2/3, Note 4.5 → 3/3, Note 6" in text(App(teacher.out))


def test_a_game_from_a_notebook_is_played_in_the_sandbox(teacher):
    secret = put(teacher.folder, {"geheim.txt": "vertraulich"}) / "geheim.txt"
    nosy = changed(
        "spiel_1", "        rot, weiss =", f"        print(open({str(secret)!r}).read())\n        rot, weiss ="
    )
    teacher.grade({"Ana/a.ipynb": notebook("05", spiel_1=nosy)})
    tab(app := App(teacher.out), "Fragen")
    press(app, "Selbst spielen", "Leere Eingabe")
    assert "Bitte gib" in text(app)
    next(one for one in visible(app) if getattr(one, "placeholder", "").startswith("Eingabe")).value = "1234"
    assert "Das Spiel bricht ab" in text(app) and "vertraulich" not in text(app)


def test_a_new_class_starts_from_the_edited_lessons(teacher, tmp_path):
    teacher.grade({"Ana/a.ipynb": TWO})
    teacher.edit_test("02_geheimcode", worth(8))
    tab(app := App(teacher.out), "Kurs")
    field = next(one for one in visible(app) if isinstance(one, w.Text))
    for name, answer in (("../x", "Buchstaben und Ziffern"), ("2a", "gibt es schon"), ("2b", "ist angelegt")):
        field.value = name
        press(app, "Klasse anlegen")
        assert answer in text(app)
    teacher.out = tmp_path / "2b"
    assert teacher.grade({"Ben/a.ipynb": TWO}) == {"Ben": "8/8"}
