"""The desk's buttons that the browser test does not press."""

import re
from datetime import UTC, datetime

import ipywidgets as w
import pytest
from classroom import cases, changed, notebook, put
from desk_widgets import tab, text, visible
from term import FOUR, JUNE, TWO, TWO_WRONG, Teacher, moodle, worksheet, worth
from traitlets.utils.bunch import Bunch

from autograder.desk import desk_for
from autograder.desk.app import App
from autograder.publish import classes, launch
from autograder.reports import terminal

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("shared_cache")]


@pytest.fixture
def teacher(tmp_path):
    return Teacher(tmp_path)


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


def press(widget, *labels):
    for label in labels:
        next(one for one in visible(widget) if isinstance(one, w.Button) and one.description == label).click()


def line(app, label):
    return [one for one in visible(app) if isinstance(one, w.HBox) and label in text(one)][-1]


def choose(app, label, option):
    line(app, label).children[1].label = option
    press(line(app, label), "Festhalten")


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
    press(app, "← Zur Klasse", "Cleo", "Löschen …", "Schliessen", "Löschen …", "Ja, ich bin sicher")
    assert b"Cleo" not in teacher.everything() and "Cleo" not in text(app)


def test_questions_about_changed_answers_late_work_and_moodle(teacher):
    sheet = worksheet(Ana=1).replace("Ana,,", 'Ana,"3,00",')
    teacher.grade({moodle("Ana", 1): TWO_WRONG}, worksheet=sheet)
    teacher.decide("points", "Ana", "code_1", "2,5")
    teacher.decide("close")
    teacher.grade({moodle("Ana", 1): TWO}, JUNE)
    tab(app := App(teacher.out), "Fragen")
    assert "Das gäbe 2.5 statt 2.5 Punkte. Ohne deine Punkte für die frühere Antwort wären es 3." in text(app)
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


def test_one_click_grades_a_game_that_is_switched_off(teacher, fewer_pairs):
    (case,) = (one for one in cases("off_path") if one["name"] == "first_game_in_triple_quotes")
    teacher.grade({"Ana/spiel.py": case["source"]}, lessons=["02-07"])
    tab(app := App(teacher.out), "Fragen")
    assert "Soll es bewertet werden?" in text(app) and "input(" in text(app)
    press(app, "Ja, bewerten")
    assert "Keine offenen Fragen" in text(app) and teacher.final() == {"Ana": 25}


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


def fields(app):
    """All that can be typed into, ticked or chosen on the open page."""
    return [one for one in visible(app.tabs) if isinstance(one, w.Text | w.Textarea | w.Checkbox | w.Dropdown)]


def test_every_field_keeps_what_was_typed(teacher, home):
    teacher.grade({"Ana/a.ipynb": TWO_WRONG, "Xaver/a.ipynb": TWO})
    app, typed = App(teacher.out), {}
    pages = [("Klasse", "Ana"), ("Klasse", "Xaver"), ("Klasse", "2"), *((str(title),) for title in app.makers)]

    def visit(app, title, *labels):
        tab(app, title)
        if labels and app.tabs.children[0].opened:
            press(app, "← Zur Klasse")
        press(app, *labels)
        return fields(app)

    for page in pages:
        for field in visit(app, *page):
            if isinstance(field, w.Dropdown):
                field.index = 0 if page == ("Abgaben bewerten",) and field.index is None else len(field.options) - 1
        for number, field in enumerate(fields(app)):
            if not isinstance(field, w.Dropdown):
                field.value = not field.value if isinstance(field, w.Checkbox) else f"{page} {number}"
        typed[page] = [field.value for field in fields(app)]
    assert sum(map(len, typed.values())) > 40
    visit(app, "Klasse", "Xaver")
    press(app, "Entschuldigt: keine Note")
    for desk in (app, App(teacher.out)):  # also after a reload
        assert {page: [field.value for field in visit(desk, *page)] for page in pages} == typed
        assert "Noch nicht gespeichert" in text(desk) and "Ana: Schlusswort" in text(desk)
    visit(app, "Klasse", "Xaver")
    press(app, "Löschen …", "Ja, ich bin sicher")
    assert b"Xaver" not in teacher.everything() and "Ana: Schlusswort" in text(app)
    press(app, "Alles verwerfen")
    assert visit(app, "Klasse", "Ana")[0].value == "" and "Noch nicht gespeichert" not in text(app)


def test_what_is_saved_is_no_draft_and_what_is_refused_stays(teacher):
    teacher.grade({"Ana/a.ipynb": FOUR})
    tab(app := App(teacher.out), "Papier")
    for entries, is_saved in [(("70", "20", "viel"), False), (("70", "20", "3,5"), True), (("20", "70"), True)]:
        for field, value in zip(fields(app), entries, strict=False):
            field.value = value
        press(app, "Speichern")
        assert ("Noch nicht gespeichert" not in text(app)) == is_saved
    for undo in (
        lambda: press(app, "Rückgängig"),
        lambda: teacher.decide("undo", teacher.number_of_last("PaperWeight") - 1),
    ):
        undo()
        assert [paper["percent"] for paper in teacher.student("Ana")["papers"]] == [70, 20]
        teacher.decide("papers", {"fragen": "20", "test": "70"}, {})
    press(app, "Blätter erstellen")
    tab(app, "Klasse")
    tab(app, "Papier")
    assert "runden/Nr.%201/fragen_loesungen.html" in text(app)


def test_namesakes_have_one_label_everywhere(teacher, capsys):
    teacher.grade({moodle("Luca Meier", 1): FOUR, moodle("Luca Meier", 2): FOUR})
    app = App(teacher.out)
    terminal.print_class(app.session.results, teacher.out)
    table = " ".join(one.description for one in visible(app) if isinstance(one, w.Button))
    tab(app, "Papier")
    press(app, "Blätter erstellen")
    files = map(teacher.text, ("klasse.html", "noten.csv", "fragen.html", "fragen_loesungen.html"))
    for shown in (capsys.readouterr().out, table, text(app), *files, str(teacher.sheet("alle_runden.xlsx"))):
        assert "Luca Meier (Luca_Meier_1)" in shown and "Luca Meier (Luca_Meier_2)" in shown


def test_full_points_by_hand_are_green_and_only_the_terminal_names_a_command(teacher, capsys):
    teacher.grade({"Ana/a.ipynb": TWO_WRONG, "Ben/a.ipynb": TWO})
    teacher.decide("points", "Ana", "code_1", "3")
    teacher.decide("points", "Ben", "code_1", "1")
    teacher.decide("close")
    teacher.grade({"Ana/a.ipynb": TWO}, JUNE)
    app, page = App(teacher.out), teacher.text("klasse.html")
    cells = {one.description: one._dom_classes for one in visible(app) if isinstance(one, w.Button)}
    assert (cells["3*"], cells["1*"]) == (("passed",), ("failed",))
    assert re.findall(r'<td class="c (\w+)" title', page) == ["passed", "failed"]
    terminal.print_class(app.session.results, teacher.out)
    assert "mastermind decide" in capsys.readouterr().out and "mastermind decide" not in page and "Am Pult" in page


def test_an_upload_keeps_its_date(teacher):
    teacher.grade({"Ana/a.ipynb": TWO})
    tab(app := App(teacher.out), "Abgaben bewerten")
    fetched = datetime(2026, 5, 4, 8, 30, tzinfo=UTC)
    upload = [one for one in visible(app) if isinstance(one, w.FileUpload)][1]
    upload.value = (Bunch(name="tabelle.csv", content=memoryview(b"ID"), last_modified=fetched, size=2, type=""),)
    assert (teacher.out / "eingang" / "tabelle.csv").stat().st_mtime == fetched.timestamp()


def test_a_game_with_letters_shows_no_secret_in_digits(teacher):
    game = """import random
farben = ["R", "G", "B", "Y", "O", "P"]
code = random.sample(farben, 4)
while True:
    tipp = list(input("Tipp: "))
    print("rot", sum(a == b for a, b in zip(code, tipp)), "weiss", len(set(code) & set(tipp)))
    if tipp == code:
        break"""
    teacher.grade({"Ana/aufgabe1.py": game}, lessons=["05"])
    app = App(teacher.out)
    app.tabs.children[0]._open(("Ana", "spiel_1"))
    press(app, "Selbst spielen")
    assert "Dein Spiel" in text(app) and not re.search(r"steht \d{4}", text(app))


def teach(monkeypatch, folder, *visits):
    """`mastermind teach`, with a visit to the desk in place of each JupyterLab. Returns the folders it served."""
    served = []

    def serve(folder, *_):
        served.append(folder.name)
        visits[len(served) - 1](desk_for(folder))
        return 0

    monkeypatch.setattr(launch.server, "serve", serve)
    launch.teach(folder, [])
    return served


def create(desk, name):
    line(desk, "Name der Klasse").children[1].value = name
    press(desk, "Klasse anlegen")
    return text(desk)


@pytest.mark.parametrize(("lessons", "total"), [("wie im Kurs", "3/3"), ("wie in 2a, mit deinen Änderungen", "8/8")])
def test_a_new_class_starts_from_the_course_or_the_edited_lessons(teacher, home, monkeypatch, lessons, total):
    teacher.grade({"Ana/a.ipynb": TWO})
    teacher.edit_test("02_geheimcode", worth(8))

    def first(desk):
        tab(desk, "Meine Klassen")
        line(desk, "Lektionen, Punkte und Tests").children[1].label = lessons
        create(desk, " 2b ")

    assert teach(monkeypatch, teacher.out, first, text) == ["2a", "2b"]
    assert classes.known() == [classes.home() / "2b", teacher.out]
    teacher.out = classes.home() / "2b"
    assert teacher.grade({"Ben/a.ipynb": TWO}) == {"Ben": total}


def test_bad_names_for_a_class_change_nothing(home):
    put(home, {"Mastermind-Klassen/Zu\u0308rich/a.txt": "bleibt", "Mastermind-Bewertung/a.txt": "bleibt"})
    before, desk = set(home.rglob("*")), desk_for(classes.home())
    answers = dict.fromkeys(("", "../x", "a\\b", "<b>", "2a.", "x" * 61), "Buchstaben und Ziffern")
    answers |= {"nul": "Windows erlaubt", "zürich": "gibt es schon", "Mastermind-Bewertung": "gibt es schon"}
    for name, answer in answers.items():
        assert answer in create(desk, name)
    assert set(home.rglob("*")) == before


def test_the_class_of_earlier_releases_opens_and_a_damaged_one_locks_nobody_out(teacher, home, monkeypatch):
    teacher.out = home / "Mastermind-Bewertung"
    teacher.grade({"Ana/a.ipynb": TWO})
    assert teach(monkeypatch, None, lambda desk: press(desk, "Ana")) == ["Mastermind-Bewertung"]
    classes.remember(put(classes.home() / "2b", {".mastermind/register.json": "kaputt"}))
    classes.remember(home / "auf dem Stick")

    def damaged(desk):
        assert "ist beschädigt" in text(desk)
        press(desk, "Mastermind-Bewertung")

    assert teach(monkeypatch, None, damaged, lambda desk: press(desk, "Ana")) == ["2b", "Mastermind-Bewertung"]


def test_the_questions_about_a_download_have_buttons_for_the_likely_answers(teacher):
    files = {"Anna Meier/a.ipynb": TWO, "Anna Meier/b.ipynb": FOUR, "Ben Roth/a.ipynb": TWO, "IMG.jpg": b"\0"}
    teacher.grade(files | {"02_geheimcode.ipynb": TWO_WRONG}, class_list=["Anna Meier", "Ben Roth", "Cleo Frei"])
    tab(app := App(teacher.out), "Fragen")
    press(app, "Von Cleo Frei", "Nur 02", "Zählt nicht")
    assert teacher.final() == {"Anna Meier": 3, "Ben Roth": 3, "Cleo Frei": 2} and "Keine offenen Fragen" in text(app)
    tab(app, "Klasse")
    press(app, "Cleo Frei")
    assert "02_geheimcode.ipynb" in text(app) and "Zählt für code_1." in text(app)


def test_the_questions_about_teams_a_partner_and_a_comment(teacher):
    top = "Submitted files/Anna und Ben"
    teacher.grade({f"{top}/A/Version 1/a.ipynb": TWO_WRONG, f"{top}/B/Version 1/a.ipynb": FOUR})
    tab(app := App(teacher.out), "Fragen")
    press(app, "A")
    teacher.decide("points", "Anna", "code_1", "2,5")
    tab(app := App(teacher.out), "Fragen")
    press(app, "Ja, auch 2.5 Punkte")
    assert teacher.final() == {"Anna": 2.5, "Ben": 2.5}
    teacher.decide("comment", "Anna", "code_1", "Die 6 fehlt.")
    for name in ("Anna", "Ben"):
        teacher.decide("points", name, "code_1", "auto")
    teacher.grade({f"{top}/A/Version 2/a.ipynb": TWO}, JUNE)
    tab(app := App(teacher.out), "Fragen")
    press(app, "Nein, entfernen")
    assert teacher.questions() == [] and teacher.student("Anna")["exercises"]["code_1"]["comment"] == ""


def test_two_participants_are_joined_only_after_a_warning(teacher):
    teacher.grade({moodle("Ana", 1): TWO, moodle("Ben", 2): TWO})
    press(app := App(teacher.out), "Ana")
    choose(app, "Ist dieselbe Person wie", "Ben")
    assert "verschwindet eine Zeile" in text(app) and len(teacher.totals()) == 2
    press(app, "Ja, ich bin sicher")
    assert list(teacher.totals()) == ["Ben"]


def test_a_round_is_renamed_removed_and_brought_back(teacher):
    teacher.grade({"Ana/a.ipynb": TWO}, round="Tset")
    tab(app := App(teacher.out), "Runde")
    line(app, "Name").children[1].value = "Test"
    press(app, "Umbenennen")
    assert app.rounds.value == "Test"
    press(app, "Runde entfernen")
    tab(app, "Fragen")
    assert not app.rounds.options and "liegen unter «Berichte»" not in text(app)
    press(app, "Rückgängig")
    assert teacher.totals() == {"Ana": "3/3"} and app.rounds.value == "Test (entfernt)"
