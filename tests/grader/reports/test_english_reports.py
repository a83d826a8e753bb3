"""Reports for classes with pupils of both editions, and percent and letter grades."""

import csv
import html
import io
import zipfile
from dataclasses import fields, replace
from fractions import Fraction

import openpyxl
import pytest
from classroom import CORE, changed, notebook, put, zipped
from english import german_in

from autograder import pipeline
from autograder.model.class_results import Results, Student
from autograder.model.paper import PaperMark, share
from autograder.model.scales import SCALES, default_scale, find_scale, scale_name
from autograder.model.standing import Standing
from autograder.model.translating import dictionary
from autograder.reports import overview, pages, sheets, terminal
from autograder.results.changes import changes
from mastermind_kurs.language import speaking

WORKSHEET = """\
Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments
Participant 1,Amy Stone,Submitted,,100.00,
Participant 2,Uwe Kunz,Submitted,,100.00,
Participant 3,Cleo Ward,Submitted,,100.00,
Participant 4,Urs Egli,Submitted,,100.00,
Participant 5,Eve Long,Submitted,,100.00,
Participant 6,Max Gone,No submission,,100.00,
"""


def english(content):
    return dictionary("de", "en").notebook(content)


def graded_class(folder, language, **options):
    """Amy and Uwe make the same mistake and leave out a lesson. Cleo's and Urs's second lesson is cut off."""
    wrong = notebook("04", bewerte_1=changed("bewerte_1", "elif", "if"))
    slip = notebook("03", gueltig_1=changed("gueltig_1", "!= 4:", "!= 4"))
    hand_ins = {
        "Amy Stone_1_assignsubmission_file/a.ipynb": english(wrong),
        "Uwe Kunz_2_assignsubmission_file/a.ipynb": wrong,
        "Cleo Ward_3_assignsubmission_file/a.ipynb": english(wrong),
        "Cleo Ward_3_assignsubmission_file/03_tipp.ipynb": '{"cells": [',
        "Urs Egli_4_assignsubmission_file/a.ipynb": wrong,
        "Urs Egli_4_assignsubmission_file/03_tipp.ipynb": '{"cells": [',
        "Eve Long_5_assignsubmission_file/a.ipynb": english(wrong),
        "Eve Long_5_assignsubmission_file/b.ipynb": english(slip),
    }
    put(folder, {"a.zip": zipped(hand_ins), "w.csv": WORKSHEET})
    options |= {"worksheet": folder / "w.csv", "lessons": ["03", "04"], "round": "7b", "language": language}
    return folder / "out", pipeline.grade(folder / "a.zip", folder / "out", **options)


@pytest.fixture(scope="module")
def english_class(tmp_path_factory):
    return graded_class(tmp_path_factory.mktemp("english"), "en")


@pytest.fixture(scope="module")
def german_class(tmp_path_factory):
    return graded_class(tmp_path_factory.mktemp("german"), "de", scale="letters")


def read(path):
    return path.read_text(encoding="utf-8-sig")


def cells(data):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data))}


def pupil(results, first_name):
    return next(one for one in results.students if one.name.startswith(first_name))


def test_a_pupils_language_is_that_of_their_lessons_or_else_the_classs(english_class, german_class):
    for (_, results), language in ((english_class, "en"), (german_class, "de")):
        languages = {one.name[:3]: one.language for one in results.students}
        assert languages == {"Amy": "en", "Cle": "en", "Eve": "en", "Uwe": "de", "Urs": "de", "Max": language}
        assert results.language == language and pupil(results, "Amy").points == pupil(results, "Uwe").points == 3


@pytest.mark.parametrize(("which", "grade"), [("english_class", "38%"), ("german_class", "F")])
def test_english_lessons_get_english_feedback_in_either_class(request, which, grade):
    out, results = request.getfixturevalue(which)
    for name in ("Amy", "Cleo", "Eve"):
        id = pupil(results, name).id
        page = read(out / "rueckmeldungen" / f"{id}.html")
        assert german_in(page) == [] and '<html lang="en-GB">' in page
        for path in (out / "autograded" / id).rglob("*.ipynb"):
            assert "Tests bestanden" not in read(path) and "selbsttest" not in read(path)
    assert f"3 out of 8 points · Grade {grade}<" in read(out / "rueckmeldungen" / "Amy_Stone.html")
    assert "self_check" in read(next((out / "autograded" / "Amy_Stone").rglob("03*.ipynb")))
    with zipfile.ZipFile(out / "moodle_feedback.zip") as archive:
        assert b"Feedback for Amy" in archive.read("Amy Stone_1_assignsubmission_file/rueckmeldung.html")


def test_german_lessons_get_the_same_feedback_in_an_english_class(english_class, german_class):
    in_english, in_german = (replace(one, scale_name="ch") for _, one in (english_class, german_class))
    uwe = [replace(pupil(one, "Uwe"), grade=3) for one in (in_english, in_german)]
    assert pages.feedback(in_english, uwe[:1]) == pages.feedback(in_german, uwe[1:])
    assert "zählt noch nicht. Deine Lehrperson" in read(english_class[0] / "rueckmeldungen" / "Urs_Egli.html")


def test_the_page_for_printing_changes_its_language_from_pupil_to_pupil(english_class):
    page = read(english_class[0] / "rueckmeldungen.html")
    assert all(text in page for text in ("Print double-sided", "Feedback for Amy", "Rückmeldung für Uwe"))
    assert page.count('<article lang="de">') == 2


def test_the_teachers_reports_are_in_the_classs_language(english_class, german_class, capsys):
    out, results = english_class
    own = replace(results, students=[one for one in results.students if one.language == "en"], files=[])
    with speaking("en"):
        assert german_in(pages.class_page(own), but=["liste"]) == []
    books = [cells((out / name).read_bytes()) for name in ("noten.xlsx", "alle_runden.xlsx")]
    terminal.print_class(results, out)
    for text in (str(books), read(out / "noten.csv"), read(out / "moodle_anleitung.txt"), capsys.readouterr().out):
        assert german_in(text, but=["liste"]) == []
    page = html.unescape(read(german_class[0] / "klasse.html"))
    assert "Übersicht der Klasse" in page and "Nächster Schritt" in page and "Next step" not in page
    # Amy comes first, but the projector tells the fault in the class's words.
    assert "Eine Ziffer gibt" in page.partition('id="fehler-1"')[2].partition("</section>")[0]


def test_the_english_csv_has_commas_points_and_an_iso_date(english_class):
    out, results = english_class
    rows = {row["Name"]: row for row in csv.DictReader(io.StringIO(read(out / "noten.csv")))}
    assert [rows["Eve Long"][title] for title in ("Points", "Grade in %", "Date")] == ["6.5", "81", results.date]
    assert rows["Cleo Ward"]["Remark"] == "provisional, please check"


def test_moodle_out_of_100_gets_the_percentage_that_the_pupil_reads_and_for_letters_the_points(
    english_class, german_class
):
    for (_, results), grades in ((english_class, ["38.00", "81.00"]), (german_class, ["37.50", "81.25"])):
        rows = {row[1]: row[3] for row in results.worksheet.rows}
        assert [rows["Amy Stone"], rows["Eve Long"]] == grades and not rows.get("Cleo Ward")


def test_a_moodle_comment_in_place_of_a_file_is_in_the_pupils_language(tmp_path):
    wrong = notebook("04", bewerte_1=changed("bewerte_1", "elif", "if"))
    sheet = "Identifier,Full name,Group,Grade,Maximum Grade,Feedback comments\nParticipant 1,Amy Stone,Owls,,10.00,\n"
    put(tmp_path, {"in/Amy Stone/a.ipynb": english(wrong), "w.csv": sheet})
    options = {"worksheet": tmp_path / "w.csv", "round": "7b", "scale": "letters", "language": "de"}
    comment = pipeline.grade(tmp_path / "in", tmp_path / "out", **options).worksheet.rows[0][-1]
    assert comment.startswith("3 out of 4 points · Grade C<br>What works:") and german_in(comment) == []


def test_a_regrade_changes_nothing_whatever_is_being_spoken(english_class, german_class):
    for (out, before), spoken in ((english_class, "de"), (german_class, "en")):
        with speaking(spoken):
            again = pipeline.grade(None, out)
        assert again.changes == [] and again.students == before.students


@pytest.mark.parametrize(
    ("scale", "grades"),
    [
        ("percent", {0: "0%", 0.49: "0%", 0.5: "1%", 28.5: "29%", 86.49: "86%", 99.5: "100%", 110: "100%"}),
        ("letters", {-1: "F", 59.99: "F", 60: "D", 69.99: "D", 70: "C", 79.99: "C", 80: "B", 89.99: "B", 90: "A"}),
    ],
)
def test_the_boundaries(scale, grades):
    found = find_scale(scale_name(f" {scale.title()}"))
    with speaking("en"):
        assert {points: found.shown(found.grade(points, 100)) for points in grades} == grades


def test_a_boundary_is_met_exactly_where_floats_would_miss_it():
    letters, percent = SCALES["letters"], SCALES["percent"]
    assert [letters.grade(points, 23) for points in (13.8, 16.1, 18.4, 20.7)] == [1, 2, 3, 4]
    assert percent.grade(2.9, 20) == 15 and percent.grade(5.7, 20) == 29
    both = share(27, 30, [PaperMark("test", 30, 20, 18)])
    assert both == Fraction(9, 10) and (letters.grade_of(both), percent.grade_of(both)) == (4, 90)
    assert letters.passes(1) and not letters.passes(0)


def test_the_default_scale_follows_the_language(english_class):
    assert default_scale() == "ch" and english_class[1].scale_name == "percent"


def round_with(scale, *grades, name="1", weight=1):
    students = [Student(f"p{n}", "P", 1, 1, grade, 0, 0, False, False, {}) for n, grade in enumerate(grades)]
    return Results(False, "", None, [], students, [], round=name, date="2026-03-04", scale_name=scale, weight=weight)


@pytest.mark.parametrize(
    ("first", "second", "row"),
    [
        (("percent", 80), ("percent", 91), (80, 91, 87.33, None)),
        (("letters", 0), ("letters", 4), ("F", "A", 2.67, None)),
        (("letters", 3), ("letters", None), ("B", None, 3, None)),
        (("letters", 4), ("percent", 90), ("A", 90, None, "The scales do not match")),
        (("letters", 4), ("ch", 4), ("A", 4, None, "The scales do not match")),
    ],
)
def test_the_average_over_rounds(first, second, row):
    with speaking("en"):
        book = cells(overview.as_xlsx([round_with(*first), round_with(*second, name="2", weight=2)]))
    assert book["All rounds"][1][2:] == row
    assert ("A = 4" in str(book["Rounds"])) == (first[0] == "letters")


def test_an_f_is_a_grade_in_the_spreadsheets_and_no_grade_is_none():
    results = round_with("letters", 0, 4, None)
    assert [row[4] for row in cells(sheets.as_xlsx(results))["Noten"]] == ["Note", "F", "A", None]
    assert [line.split(";")[4] for line in sheets.as_csv(results).decode().splitlines()] == ["Note", "F", "A", ""]


def test_the_spread_counts_every_grade():
    with speaking("en"):
        percent, letters = (pages.class_page(round_with(*one)) for one in (("percent", 0, 89, 100), ("letters", 0, 3)))
    assert all(f"Grade {bar}: 1 pupil" in percent for bar in ("0–9", "80–89", "100%")) and "Average 63%" in percent
    assert all(f"Grade {bar}: 1 pupil" in letters for bar in "FB") and "Average 1.5 (A = 4" in letters
    assert "▼ fail" in letters and "▼ fail" not in percent


def test_another_scale_with_the_same_number_is_a_change():
    (change,) = changes(round_with("ch", 4), round_with("letters", 4))
    assert change.summary == "1/1, Note 4 → 1/1, Note A"


@pytest.mark.parametrize(
    ("scale", "top_grade_at", "points", "grades"),
    [("letters", 26, 19.5, [4, 3]), ("ch", 20, 12.5, [5, 4.5]), ("percent", 24, 19.9, [100, 99])],
)
def test_a_whole_program_meets_a_boundary_exactly_under_a_lower_maximum(scale, top_grade_at, points, grades):
    unused = dict.fromkeys(field.name for field in fields(Standing))
    standing = Standing(**unused | {"tasks": {one: one.tasks for one in CORE}, "top_grade_at": top_grade_at})
    shares = [standing.share_of(one, 25, []) for one in (points, round(points - 0.01, 2))]
    assert [SCALES[scale].grade_of(one) for one in shares] == grades


def test_a_grade_that_only_the_arithmetic_changes_says_so():
    (change,) = changes(round_with("ch", 4.5), round_with("ch", 5))
    assert change.reason == "Diese Version des Kurses rechnet die Note genauer."
