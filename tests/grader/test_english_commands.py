"""The command line and intake in English. All pupils are invented."""

import json
import subprocess
import sys
import zipfile

import pytest
from classroom import LESSONS, TASKS, by_name, cases, command, put, read_results, zipped
from english import german_in
from term import FOUR, FOUR_WRONG, TWO, TWO_WRONG, moodle
from written import auto_scores

from autograder import cli
from autograder.grading import kinds_of_secrets
from autograder.intake.class_list import read_class_list
from autograder.intake.download import DownloadReader
from autograder.model.editions import choose_language, language_of
from autograder.model.hand_in import Kind
from autograder.model.translating import dictionary
from autograder.publish import demo
from autograder.publish.pack import write_pack
from mastermind_kurs import language
from mastermind_kurs.language import speaking
from mastermind_kurs.source.notebooks import read_cells

pytestmark = pytest.mark.usefixtures("shared_cache", "fewer_pairs")
english = dictionary("de", "en").notebook
KEPT = ["oberstufe", "eingang", "[de|en]", "'de'"]  # a scale, a folder of the class, and the option's values


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """What the command prints, on either stream. Each call begins in German, as a new process does."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MASTERMIND_LANGUAGE", raising=False)
    monkeypatch.setattr(cli, "collect_garbage_rarely", lambda: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["mastermind", *map(str, arguments)])
        refusal = ""
        try:
            cli.main()
        except SystemExit as stop:
            refusal = stop.code if isinstance(stop.code, str) else ""
        finally:
            language.use("de")
        return "".join(capsys.readouterr()) + refusal

    return run


def empty_class(folder, language):
    (folder / "solutions").mkdir(parents=True)
    if language != "de":  # a class from before the editions has no note of it
        choose_language(folder, language)
    return folder


def marks(folder):
    return [
        {id: (mark["points"], mark["status"], mark["diagnosis"]) for id, mark in student["exercises"].items()}
        for student in read_results(folder)["students"]
    ]


def test_every_help_is_english(run):
    commands = [[], *([name] for name in cli.mastermind.commands), *(["decide", "x", n] for n in cli.decide.commands)]
    for words in commands:
        text = run("--language", "en", *words, "--help")
        assert text.startswith("Usage: mastermind") and german_in(text, but=KEPT) == [], words
        assert run(*words, "--help").startswith("Aufruf: mastermind")


def test_the_option_may_stand_anywhere_and_beats_the_variable(run, monkeypatch):
    for name in ("lab", "teach", "pack", "site", "demo", "grade", "status", "plan"):
        assert run(name, "--help", "--language=en").startswith("Usage:")
    monkeypatch.setenv("MASTERMIND_LANGUAGE", "en")
    assert run().startswith("Usage:") and run("quiz", "-h").startswith("Usage:")
    assert run("pack", "--language", "de", "-h").startswith("Aufruf:")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("grde", "No such command"),
        ("grade", "Missing option '--out'"),
        ("grade --ot x", "No such option"),
        ("site --out x --port a", "not a whole number"),
        ("demo --language fr", "'fr' is not one of 'de', 'en'"),
        ("history x", "“x”"),
        ("grade missing.zip --out x", "“missing.zip”"),
        ("grade empty --out x", "no hand-ins"),
        ("grade cut.zip --out x", "damaged or incomplete"),
        ("grade empty --out x --class-list list.csv", "only column headings"),
        ("grade empty --out x --worksheet list.csv", "not a grading worksheet"),
    ],
)
def test_refusals_are_english(run, tmp_path, line, said):
    put(tmp_path, {"cut.zip": b"PK", "list.csv": "First name,Surname\n"}).joinpath("empty").mkdir()
    text = run("--language", "en", *line.split())
    assert said in text and german_in(text, but=KEPT) == []


def test_a_class_gives_its_language_to_a_command_that_names_it_or_runs_in_it(run, tmp_path, monkeypatch):
    folder = empty_class(tmp_path / "9b", "en")
    assert "No such option" in run("grade", "--ot", "--out", folder)
    assert "not a whole number" in run("decide", folder, "undo", "last")
    assert run("teach", folder, "--help").startswith("Usage:")
    monkeypatch.chdir(folder)
    assert "Missing option" in run("pack") and "Es fehlt die Option" in run("pack", "--language", "de")


def test_a_class_keeps_its_language_and_says_so_in_one_line(run, tmp_path):
    empty_class(tmp_path / "2a", "de")
    first, second, *_ = run("--language", "en", "decide", "2a", "undo", "last").splitlines()
    assert first.startswith("“2a” keeps its language (Deutsch).") and "keine ganze Zahl" in second
    assert "Sprache" not in run("--language", "de", "history", "2a")


def test_lab_and_teach_do_not_pass_the_option_on(run, monkeypatch):
    calls = []
    for name in ("lab", "teach"):
        monkeypatch.setattr(f"autograder.publish.launch.{name}", lambda *given: calls.append(given))
        run(name, "--no-browser", "--language", "en", "--port=1")
    assert calls[0][0].name == "My-Mastermind-Lessons"
    assert (calls[0][1], calls[1]) == (("--no-browser", "--port=1"), (None, ("--no-browser", "--port=1"), "en"))


@pytest.mark.slow
def test_english_hand_ins_make_an_english_class(run, tmp_path):
    files = {moodle("Amy Hill", 1): english(TWO), moodle("Tom Reed", 2): english(TWO_WRONG)}
    put(tmp_path, {"in.zip": zipped(files | {moodle("Sam Cole", 3): '{"cells": ['})})
    said = [run("grade", "in.zip", "--out", "9b")]
    results = read_results(tmp_path / "9b")
    assert (results["language"], results["scale_name"]) == ("en", "percent")
    assert [by_name(results)[name]["grade"] for name in ("Amy Hill", "Tom Reed")] == [100, 67]
    for line in (
        "paper Amy_Hill questions 7", "paper Tom_Reed test absent", "paper Amy_Hill quiz 1", "credit Amy_Hill 1",
        "points Amy_Hill code_1 9", "points Nobody code_1 1", "erase Amy_Hill", "close", "weight x", "take-back 99",
    ):  # fmt: skip
        said.append(run("decide", "9b", *line.split()))
    said.append(history := run("history", "9b"))
    assert german_in("\n".join(said), but=KEPT) == []
    assert "questions, test" in said[3] and "not taken" in history and "1 point for an extension" in history


@pytest.mark.slow
def test_a_mixed_download_gives_the_same_marks_in_either_class_and_in_nbgrader(run, tmp_path):
    def both(name, number, two, four):
        return {moodle(name, number, "a.ipynb"): two, moodle(name, number, "b.ipynb"): four}

    files = both("Amy Hill", 1, english(TWO_WRONG), english(FOUR)) | both("Ben Roth", 2, TWO_WRONG, FOUR)
    files |= both("Cat Reed", 3, english(TWO), english(FOUR_WRONG)) | both("Dan Frei", 4, TWO, english(FOUR_WRONG))
    files |= {moodle("Eve Cole", 5): english(TWO)}
    put(tmp_path, {"in.zip": zipped(files)})
    for one in ("de", "en"):  # most files are English, so the first shows that the option wins
        run("grade", "in.zip", "--out", one, "--language", one)
        assert language_of(tmp_path / one) == one
    amy, ben, cat, dan, _ = found = marks(tmp_path / "de")
    assert found == marks(tmp_path / "en") and amy == ben and cat == dan
    assert [one["points"] for one in read_results(tmp_path / "en")["students"]] == [6, 6, 6, 6, 3]
    ours = auto_scores(tmp_path / "de")
    again = command("autograde", "aufgabe1", "--force", "--student", "Amy_Hill", module="nbgrader")
    subprocess.run(again, cwd=tmp_path / "de", capture_output=True, check=True)
    assert auto_scores(tmp_path / "de") == ours and ours["Amy_Hill", "test_bewerte_1"] == 4


def test_the_demos_pupils_write_english_and_make_their_slips(tmp_path):
    def answers(language):
        with speaking(language), zipfile.ZipFile(demo.invent_class(tmp_path / language)) as download:
            cells = [read_cells(download.read(name)) for name in download.namelist()[:-1]]  # the last is cut off
        return [cell.source for one in cells for cell in one if cell.grade_id in TASKS]

    german, translated = answers("de"), answers("en")
    assert german_in("\n".join(translated)) == []
    assert list(map(translated.index, translated)) == list(map(german.index, german))


@pytest.mark.slow
def test_the_demo_has_the_same_marks_in_english(run, tmp_path, monkeypatch):
    """For the one pupil whose slip is a misspelt name. The whole class is slow."""
    monkeypatch.setattr(demo, "_PUPILS", {name: s for name, s in demo._PUPILS.items() if name.german == "Gül Gedacht"})
    run("demo", "--out", "de")
    assert german_in(run("demo", "--out", "en", "--language", "en"), but=TASKS) == []
    assert marks(tmp_path / "en") == marks(tmp_path / "de")
    assert "def scores(" in read_results(tmp_path / "en")["students"][0]["exercises"]["bewerte_2"]["code"]


def read(folder, files):
    """By sender, the files of a download."""
    download = DownloadReader(LESSONS, [], kinds_of_secrets).read(put(folder / "in", files), [], []).download
    return {one.sender.name: one.files for one in download.hand_ins}


def test_english_words_of_the_course_are_no_part_of_a_name(tmp_path):
    names = ["Amy Hill task 1", "Copy of lesson 02 Tom Reed", "Sam Taski - Mastermind-course"]
    files = {f"{name}.ipynb": english(TWO) for name in names} | {"My-Mastermind-Lessons/Eve Cole.ipynb": english(TWO)}
    assert sorted(read(tmp_path, files)) == ["Amy Hill", "Eve Cole", "Sam Taski", "Tom Reed"]


@pytest.mark.parametrize("path", ["task2.py", "Task II.py", "game part 2.py", "Task 2/game.py"])
def test_an_english_name_tells_a_programs_task(tmp_path, path):
    without_repeats = next(case["source"] for case in cases("programs") if case["aufgabe"] == 1)
    ((file,),) = read(tmp_path, {moodle("Amy Hill", 1, path): without_repeats}).values()
    assert {version.lesson.partition("/")[0] for version in file.versions} == {"aufgabe2"}


def test_the_english_pack_and_a_teams_button_are_known_in_a_german_class(tmp_path):
    with speaking("en"):
        write_pack(tmp_path / "course.zip")
    with zipfile.ZipFile(tmp_path / "course.zip") as archive:
        pack = {name: archive.read(name) for name in archive.namelist()}
    label = {"abgabe.json": json.dumps({"format": 1, "name": "Amy Hill and Tom Reed"}), "a.ipynb": english(TWO)}
    found = read(tmp_path, {"Amy_Hill_and_Tom_Reed.zip": zipped(label), "Sam Cole.zip": zipped(pack)})
    assert sorted(found) == ["Amy Hill", "Sam Cole", "Tom Reed"]
    assert [file.path for file in found["Sam Cole"] if file.fault or file.worked_lessons] == []
    assert {file.kind for file in found["Sam Cole"] if "/starter/" in file.path} == {Kind.COURSE}


@pytest.mark.parametrize(
    "content",
    [
        "Class list 9b\nAmy Hill\nTom Page\nTotal students: 2\nPage 1",
        "Forename,Surname\nAmy,Hill\nTom,Page\nAverage,",
        "No.,Student name\n1,Amy Hill\n2,Tom Page\n",
    ],
)
def test_an_english_class_list(tmp_path, content):
    listed = read_class_list(put(tmp_path, {"list.csv": content}) / "list.csv")
    assert [row.name for row in listed] == ["Amy Hill", "Tom Page"]
