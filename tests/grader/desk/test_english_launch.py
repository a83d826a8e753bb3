"""Which language `teach` and `lab` open in, and classes of two languages at one desk. All pupils are invented."""

import json
import zipfile

import ipywidgets as w
import pytest
from classroom import put
from desk_widgets import tab, text, visible
from english import german_in

from autograder.desk import desk_for
from autograder.model.editions import language_of
from autograder.publish import classes, launch
from mastermind_kurs.language import language, speaking


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))


def press(desk, label):
    next(one for one in visible(desk) if isinstance(one, w.Button) and one.description == label).click()


def field(desk, name):
    return next(one for one in visible(desk) if isinstance(one, w.Text | w.Dropdown) and one.description == name)


def teach(monkeypatch, asked, *visits):
    """Each visit takes the place of a JupyterLab. Returns the folders that were served, and their languages."""
    served = []

    def serve(folder, *_):
        served.append((folder.name, language()))
        assert language_of(folder) == language(), "the desk's kernel goes by the folder"
        for visit in visits[len(served) - 1 : len(served)]:
            visit(folder)
        return 0

    monkeypatch.setattr(launch.server, "serve", serve)
    with speaking(asked or "de"):
        launch.teach(None, [], asked)
    return served


def test_teach_opens_the_last_class_of_the_language_that_was_asked_for(monkeypatch):
    def around_the_desk(folder):
        code, note = (cell["source"] for cell in json.loads((folder / launch.TEACHER_NOTEBOOK).read_bytes())["cells"])
        assert code[-1] == "bewerten()"
        found.append(german_in("".join(note) + (folder / ".jupyter/static/switching.html").read_text("utf-8")))

    def create(folder):
        around_the_desk(folder)
        field(desk := desk_for(folder), "Name of the class").value = "10B"
        press(desk, "Create class")

    found = []
    assert teach(monkeypatch, None, around_the_desk) == [("Mastermind-Klassen", "de")] and found.pop()
    put(classes.home(), {"2a/.language": "de"})
    assert teach(monkeypatch, "en", create, around_the_desk) == [("Mastermind-Klassen", "en"), ("10B", "en")]
    assert found == [[], []]
    assert [teach(monkeypatch, asked) for asked in (None, "de", "en")] == [
        [("10B", "en")],
        [("2a", "de")],
        [("10B", "en")],
    ]


def test_a_german_desk_makes_an_english_class_and_refuses_in_german(monkeypatch):
    def create(folder):
        field(desk := desk_for(folder), "Sprache").label = "English"
        press(desk, "Klasse anlegen")
        assert "Buchstaben und Ziffern" in text(desk)
        field(desk, "Name der Klasse").value = "10B"
        press(desk, "Klasse anlegen")

    assert teach(monkeypatch, None, create) == [("Mastermind-Klassen", "de"), ("10B", "en")]
    assert "def score(code, guess)" in (classes.home() / "10B/solutions/aufgabe1/04_rot_weiss.ipynb").read_text("utf-8")


@pytest.mark.parametrize(("first", "then", "function"), [("en", "de", "def score("), ("de", "en", "def bewerte(")])
def test_a_pupils_folder_keeps_its_edition(tmp_path, monkeypatch, first, then, function):
    monkeypatch.setattr(launch.server, "serve_lessons", lambda *_: language())
    for spoken in (first, then):
        with speaking(spoken):
            assert launch.lab(tmp_path / "mine", []) == first
        put(tmp_path / "mine", {"kurs.json": "overwritten by accident"})
    assert function in (tmp_path / "mine/aufgabe1/04_rot_weiss.ipynb").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.usefixtures("shared_cache")
def test_a_bilingual_class_gets_a_pack_in_each_language(tmp_path, monkeypatch):
    with speaking("en"):
        desk = desk_for(folder := tmp_path / "10B")
        for path in (folder / "solutions").glob("*/*.ipynb"):  # each model answer would be tried three times
            if path.stem != "04_rot_weiss":
                path.unlink()
        monkeypatch.chdir(folder)
        tab(desk, "Course")
        press(desk, "Make ZIP file")
        field(desk, "Language").label = "Deutsch"
        press(desk, "Make ZIP file")
    assert "Download kurs_de.zip" in text(desk)
    for name, function in (("kurs.zip", b"def score("), ("kurs_de.zip", b"def bewerte(")):
        with zipfile.ZipFile(folder / name) as pack:
            assert function in pack.read("aufgabe1/04_rot_weiss.ipynb")
