"""The catalogues are whole, and all that is made from them is up to date."""

import io
import json
import shutil
import subprocess
import sys
from gettext import GNUTranslations

import pytest
from babel.messages import Catalog

from autograder.files import visible_files
from autograder.model.course import in_order, read_lessons, shipped
from autograder.model.editions import EDITIONS, language_in, language_of
from autograder.model.notebook import make_cell, make_notebook
from autograder.model.translating import LESSON, Dictionary, dictionary
from autograder.model.work import Work
from autograder.publish import catalogue, edition
from mastermind_kurs.language import FOLDERS, NAME, language, languages, speaking, tr, tr_count
from mastermind_kurs.source.notebooks import Cell

RENEW = "Run: python -m autograder.publish.catalogue"
OTHERS = languages()[1:]


@pytest.fixture(scope="module")
def template():
    return catalogue.extracted()


def entries(compiled):
    """Without the header, which names Babel's version."""
    return GNUTranslations(io.BytesIO(compiled))._catalog | {"": ""}


def keys(catalog):
    return {(one.context, tuple(one.id) if one.pluralizable else one.id) for one in catalog if one.id}


@pytest.mark.parametrize("code", OTHERS)
def test_every_text_is_translated_with_the_same_fields(template, code):
    catalog = catalogue.read(code)
    assert keys(catalog) ^ keys(template) == set(), RENEW
    assert list(catalogue.faults(catalog)) == []
    for path, data in catalogue.compiled(catalog).items():
        assert entries(path.read_bytes()) == entries(data), RENEW


@pytest.mark.parametrize(
    ("context", "german", "english"),
    [
        (None, "Zeile {number}", ""),
        (None, "Zeile {number}", "Line {line}"),
        (None, "Zeile {count}", "Line"),
        (None, "Zeile {number:g}", "Line {number:g"),
        (None, "Zeile %(number)s", "Line"),
        (None, ("{count} Punkt", "{count} Punkte"), ("one point", "")),
        (None, ("{count} Punkt", "{count} Punkte"), ("one point", "points")),
        (None, ("{count} von {most}", "{count} von {most}"), ("{count}", "{count} of {most}")),
        (LESSON, "{tipp} gilt", "{tipp} counts"),
        (NAME, "versuch", "guess"),
        (NAME, "versuch", "try"),
        (NAME, "summe", "sum"),
        (NAME, "versuch", "a try"),
    ],
)
def test_a_fault_in_a_catalogue_is_found(context, german, english):
    catalog = Catalog("en")
    catalog.add("tipp", "guess", context=NAME)
    catalog.add("{tipp} passt", "{guess} fits", context=LESSON)
    assert not list(catalogue.faults(catalog))
    catalog.add(german, english, context=context)
    assert list(catalogue.faults(catalog))


@pytest.mark.parametrize("code", OTHERS)
def test_pupils_are_not_handed_the_words_of_rubrics_and_papers(code):
    pupils, teachers = ((folder / f"{code}.mo").read_bytes().decode(errors="replace") for folder in FOLDERS)
    for secret in ("Rote zählen: Rot stimmt immer", "### Schlussfrage", "Ein versteckter Test scheitert"):
        assert secret in teachers and secret not in pupils


@pytest.mark.slow
@pytest.mark.parametrize("code", OTHERS)
def test_the_edition_is_what_the_catalogue_makes_and_its_model_answers_pass(tmp_path, code):
    kept = shipped() / EDITIONS / code
    with speaking(code):
        assert (kept / edition.MADE_FROM).read_text("ascii") == edition.made_from(shipped()), RENEW
        edition.translate(shipped(), tmp_path)
    made, present = ({name: path.read_bytes() for name, path in visible_files(one).items()} for one in (tmp_path, kept))
    assert [name for name in made | present if made.get(name) != present.get(name)] == [], RENEW
    assert (FOLDERS[0] / f"{code}.json").read_bytes() == made["lessons/kurs.json"], RENEW


@pytest.mark.parametrize("code", OTHERS)
def test_a_class_of_either_edition_has_the_same_tests_for_a_hand_in(code):
    def tasks(lessons):
        return [
            (task.id, task.points, task.function, task.test, task.up_to_its_answer[-1].source)
            for lesson in lessons
            for task in lesson.tasks
        ]

    german, other = read_lessons(shipped()), read_lessons(shipped() / EDITIONS / code)
    assert {one.language for one in german} == {"de"} and {one.language for one in other} == {code}
    assert tasks(one.in_language("de") for one in other) == tasks(german)
    assert tasks(one.in_language(code) for one in german) == tasks(other) != tasks(german)


def test_only_names_texts_and_comments_of_code_are_translated():
    words = Dictionary(lambda name: {"rot": "red"}.get(name, name), str.upper)
    code = """rot = pins.rot + len("rot # \\" rot") + f'12a4'  # rot's
### BEGIN EXERCISE
# title: Mit rot
# check: scorer
# test: assert rot, 'zu rot'
#     eingerückt"""
    assert (
        words.code(code)
        == """red = pins.rot + len("ROT # \\" ROT") + f'12a4'  # ROT'S
### BEGIN EXERCISE
# title: MIT ROT
# check: scorer
# test: assert red, 'ZU ROT'
#     EINGERÜCKT"""
    )
    assert words.markdown("Ein\nSatz\n```python\nrot\n\nx\n```\n\nrot") == "EIN\nSATZ\n```python\nred\n\nx\n```\n\nROT"


@pytest.mark.parametrize(
    ("source", "id", "due"),
    [
        ("from mastermind_kurs import hint, self_check\ndef bewerte(a, b): ...", None, "en"),
        ('self_check("bewerte_1")', None, "en"),
        ('selbsttest("bewerte_1")\ndef score(a, b): ...', None, "de"),
        ("def score(code, guess): ...", "bewerte_1", "en"),
        ("def bewerte(code, tipp): ...", None, "de"),
        ("def play_game():\n    score(make_code(), to_list(input()))", None, "en"),
        ("def score(a, b): ...\ndef is_valid(t): ...\nhint('x')\ninput()", None, None),
        ("print(1)", None, None),
    ],
)
def test_a_file_shows_its_language_or_has_that_of_the_class(source, id, due):
    for own in languages():
        with speaking(own):
            assert (
                language_in([Cell(source, grade_id=id)]) == Work([Cell(source, grade_id=id)]).language == (due or own)
            )


def test_a_teachers_own_sentence_follows_its_variables():
    code = 'assert bewerte(code, tipp), f"Mein {tipp}, {len(tipp):d} {pins.rot}"'
    assert dictionary("de", "en").code(code) == 'assert score(code, guess), f"Mein {guess}, {len(guess):d} {pins.rot}"'


def test_a_teachers_own_lesson_has_the_language_of_its_class_and_is_not_translated():
    answer = make_cell("def is_valid(zahl): ...", metadata={"nbgrader": {"solution": True, "grade_id": "eigene"}})
    (lesson,) = in_order({"eigene/11_test": make_notebook([make_cell("# Prüfziffern", "markdown"), answer])})
    assert lesson.language == "de" and lesson.in_language("en") is lesson


def test_an_exercise_added_to_a_stock_lesson_keeps_what_its_german_task_asks_for():
    stock = next(one for one in read_lessons(shipped()) if one.name == "04_rot_weiss")
    model, test = 'def urteil(tipp):\n    return "Gewonnen"', 'assert urteil(bewerte([1], [1])) == "Gewonnen"'
    added = [
        make_cell(model, metadata={"nbgrader": {"solution": True, "grade_id": "eigene"}}),
        make_cell(test, metadata={"nbgrader": {"grade": True, "grade_id": "test_eigene", "points": 1}}),
    ]
    (lesson,) = in_order({stock.id: stock.notebook | {"cells": [*stock.notebook["cells"], *added]}})
    ours, own = lesson.in_language("en").tasks
    assert (ours.function, own.function) == ("score", "urteil")
    assert own.test == test.replace("bewerte", "score") != dictionary("de", "en").code(test)


def test_an_english_class_stays_english_without_its_hidden_file(tmp_path):
    shutil.copytree(shipped() / EDITIONS / "en" / "lessons", tmp_path / "lessons")
    assert language_of(tmp_path) == language_of(tmp_path / "lessons") == "en" and language_of(shipped()) == "de"


def test_a_language_holds_for_its_block_and_half_a_point_is_a_plural():
    with speaking("en"):
        said = [tr_count("({count:g} Punkt)", "({count:g} Punkte)", count) for count in (0, 0.5, 1, 1.0, 1.5)]
    assert said == ["(0 points)", "(0.5 points)", "(1 point)", "(1 point)", "(1.5 points)"]
    assert language() == "de" and tr("Alle Tests bestanden.") == "Alle Tests bestanden."


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["lessons", f"{EDITIONS}/en/lessons", "docs"])
@pytest.mark.parametrize(("tool", "due"), [("hinweis", ["de", "bewerte"]), ("hint", ["en", "score"])])
def test_a_notebook_speaks_its_own_language_in_any_folder(folder, tool, due):
    script = f"""from mastermind_kurs import {tool}
from mastermind_kurs import course, language
print(__import__("json").dumps([language.language(), course.find("bewerte_1").function]))"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=shipped() / folder, capture_output=True, check=True)
    assert json.loads(ran.stdout) == due
