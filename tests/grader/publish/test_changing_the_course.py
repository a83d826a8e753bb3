"""A teacher edits nothing but notebooks, and the pupils' side and the grader follow."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from textwrap import dedent

import nbformat
import pytest
from classroom import MODEL, RELEASED, ROOT, TASKS, command, mastermind, notebook, put
from nbclient import NotebookClient

from autograder import class_folder
from autograder.files import Refusal
from autograder.grading import grade
from autograder.intake.recognise import recognise
from autograder.intake.unpack import File
from autograder.model.course import read_lessons
from autograder.model.work import Work
from autograder.publish import launch, pack, site
from autograder.publish.build import build
from autograder.publish.new_lesson import TEMPLATE
from autograder.record.solutions import keep_course, load_course
from mastermind_kurs.course import EXERCISES
from mastermind_kurs.source.notebooks import Cell, read_cells

pytestmark = pytest.mark.slow

TWO, FIVE, SEVEN = "aufgabe1/02_geheimcode.ipynb", "aufgabe1/05_spiel.ipynb", "aufgabe2/07_spiel.ipynb"
SHORT_WAY = "kurz/programm.ipynb"
TEN = "is_lost_after(12)", "is_lost_after(10)"


@pytest.fixture
def home(tmp_path):
    for name in ("solutions", "lessons"):
        shutil.copytree(ROOT / name, tmp_path / "kurs" / name)
    shutil.copy(ROOT / "nbgrader_config.py", tmp_path / "kurs")
    return tmp_path / "kurs"


@pytest.fixture(params=["class_folder.zip", "8ddbe82/class_folder.zip"])
def old_home(request, tmp_path):
    shutil.unpack_archive(RELEASED / request.param, tmp_path / "alt")
    return tmp_path / "alt"


def edit(home, name, old, new):
    content = nbformat.read(path := home / "solutions" / name, as_version=4)
    assert any(old in cell.source for cell in content.cells)
    for cell in content.cells:
        cell.source = cell.source.replace(old, new)
    nbformat.write(content, path)


def text_of(home, name):
    return "\n".join(cell.source for cell in read_cells((home / "lessons" / name).read_bytes()))


def tasks_of(lessons):
    return {task.id: task for lesson in lessons for task in lesson.tasks}


def as_a_pupil(folder, *cells):
    """All that these cells show in a kernel in that folder, widgets included."""
    content = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(content, timeout=300, resources={"metadata": {"path": folder}}).execute()
    return json.dumps([[cell.outputs for cell in content.cells], content.metadata], ensure_ascii=False)


def in_python(folder, script):
    run = [sys.executable, "-X", "utf8", "-c", script]
    return subprocess.run(run, cwd=folder, capture_output=True, encoding="utf-8", check=True).stdout


def with_tries(exercise, number):
    return MODEL[exercise].replace("== 12", f"== {number}")


def with_ten_tries(home, lesson):
    edit(home, lesson, *TEN)
    edit(home, lesson, "== 12", "== 10")


def test_the_package_carries_the_stock_courses_file():
    stock = (ROOT / "mastermind_kurs" / "course" / "stock.json").read_bytes()
    assert stock == (ROOT / "lessons" / "kurs.json").read_bytes(), "copy lessons/kurs.json to course/stock.json"
    with zipfile.ZipFile(io.BytesIO(site.python.course_wheel()[1])) as wheel:
        assert wheel.read("mastermind_kurs/course/stock.json") == stock


def test_the_guides_rubric_is_that_of_the_notebooks():
    guide = (ROOT / "docs" / "leitfaden.md").read_text(encoding="utf-8").partition("## Bewertungsraster")[2]
    table = {
        id: (float(points), [(float(weight), bool(star)) for star, weight in re.findall(r"(\*?) \(([\d.]+)\)", lines)])
        for id, points, lines in re.findall(r"(?m)^\| `(\w+)` \| ([\d.]+) \| (.*) \|$", guide.partition("\n## ")[0])
    }
    line = re.compile(r"with line\(.*\", ([\d.]+)(, alone=False)?\):")
    assert table == {
        id: (task.points, [(float(weight), bool(star)) for weight, star in line.findall(task.test)])
        for id, task in TASKS.items()
        if not task.exercise.lesson.startswith("zusatz")
    }


def test_the_guides_example_is_from_the_template():
    guide = (ROOT / "docs" / "leitfaden.md").read_text(encoding="utf-8").partition("### Eigene Übungen")[2]
    blocks = [dedent(block).split("\n") for block in re.findall(r"(?s)```python\n(.*?)```", guide)]
    template = "\n".join(cell.source for cell in read_cells(TEMPLATE.read_bytes()))
    assert blocks and not [line for block in blocks for line in block if line not in template and "…" not in line]


def test_five_places_in_the_model_answer_alone_cost_no_pupil_anything(home):
    edit(home, TWO, "< 4:", "< 5:")
    task, five = tasks_of(read_lessons(home))["code_1"], MODEL["code_1"].replace("< 4:", "< 5:")
    result = grade(task, Work([Cell(five, grade_id="code_1")]))
    assert (result.status, result.points, result.diagnosis) == ("review", 3, "test_error")


@pytest.mark.parametrize(("lesson", "exercise"), [(FIVE, "spiel_1"), (SEVEN, "spiel_2")])
def test_ten_tries_reach_texts_hints_and_puzzle(home, lesson, exercise):
    with_ten_tries(home, lesson)
    build(home)
    assert "nach 10 falschen Tipps" in text_of(home, lesson) and "12 falschen" not in text_of(home, lesson)
    assert "nach 10 falschen Tipps" in text_of(home, SHORT_WAY)
    script = f"from mastermind_kurs.course import *; e = find('{exercise}'); print(e.rules.rows)"
    script += "; from mastermind_kurs.views import hints as h; h.show = lambda view: print("
    script += "[one.value for one in view.stages[:3]], view.stages[3].lines); h.hinweis(e.id)"
    said = in_python((home / "lessons" / lesson).parent, script)
    assert said.startswith("10\n") and "der 10. Versuch" in said and not re.search(r" 12\b|tries", said)


@pytest.mark.parametrize(("lesson", "exercise"), [(FIVE, "spiel_1"), (SEVEN, "spiel_2")])
def test_ten_tries_reach_self_check_and_grader(home, lesson, exercise):
    with_ten_tries(home, lesson)
    build(home)
    task = tasks_of(read_lessons(home))[exercise]
    for number, is_right in ((10, True), (12, False)):
        answer = with_tries(exercise, number)
        put(home / "lessons", {lesson: notebook(EXERCISES[exercise].number, **{exercise: answer})})
        check = f"from mastermind_kurs import selbsttest\nselbsttest('{exercise}')"
        assert ("Richtig!" in as_a_pupil((home / "lessons" / lesson).parent, answer, check)) == is_right
        result = grade(task, Work([Cell(answer, grade_id=exercise)]))
        failed = [row.title for row in result.rubric if row.state != "met"]
        assert failed == (
            [] if is_right else ["Nach genau 10 falschen Tipps ist das Spiel verloren; es sagt es und endet"]
        )


def test_ten_tries_hold_for_a_whole_program(home):
    with_ten_tries(home, FIVE)
    task, program = tasks_of(read_lessons(home))["spiel_1"], with_tries("programm_1", 10)
    assert grade(task, Work([Cell(program)], program)).points == 5


def test_the_teachers_kernel_tests_what_stands_in_the_cell(home):
    test = TASKS["spiel_1"].test.partition("### BEGIN HIDDEN TESTS")[2].replace(*TEN)
    cells = with_tries("spiel_1", 10), test, "print('Reihen:', play.rules.rows)"
    assert "Reihen: 10" in as_a_pupil(home / "solutions" / "aufgabe1", *cells)


def test_the_self_check_asks_what_the_rubric_asks(home):
    edit(home, FIVE, "    play.hides_the_secret()\n", "")
    build(home)
    answer = MODEL["spiel_1"].replace("    versuche = 0", "    print(code)\n    versuche = 0")
    put(home / "lessons", {FIVE: notebook("05", spiel_1=answer)})
    cells = answer, "from mastermind_kurs import selbsttest\nselbsttest('spiel_1')"
    assert "Richtig!" in as_a_pupil(home / "lessons" / "aufgabe1", *cells)
    (home / "lessons" / "kurs.json").unlink()
    assert "Richtig!" not in as_a_pupil(home / "lessons" / "aufgabe1", *cells)


def test_an_old_class_folder_gets_the_stock_exercises_with_its_own_tries(old_home):
    with_ten_tries(old_home, FIVE)
    refusal = mastermind("grade", RELEASED / "download.zip", "--out", old_home).stderr
    assert "05_spiel" in refusal and "is_won_on_try(12)" in refusal
    edit(old_home, FIVE, "is_won_on_try(12)", "is_won_on_try(10)")
    with class_folder.opened(old_home) as store:
        tasks = tasks_of(load_course(store, keep_course(store, read_lessons(old_home))))
    assert {id: tasks[id].title for id in EXERCISES} == {id: one.title for id, one in EXERCISES.items()}
    assert (tasks["spiel_1"].exercise.tries, tasks["spiel_2"].exercise.tries) == (10, 12)
    assert "10 Versuche" in (game := tasks["spiel_1"].exercise).with_tries(game.hints[2])
    build(old_home)
    script = "from mastermind_kurs.course import *; print(find('spiel_1').tries, SIMPLER['spiel_1'].function)"
    assert in_python(old_home / "lessons", script) == "10 rate_zahl\n"


def test_a_reworded_hint_reaches_the_pack_and_a_working_copy(home, tmp_path, monkeypatch):
    monkeypatch.chdir(home)
    monkeypatch.setattr(launch.server, "serve_lessons", lambda *_: 0)
    launch.lab(own := tmp_path / "meins", [])
    put(own, {TWO: notebook("02"), "kurs.json": "aus Versehen überschrieben"})
    asking = "; from mastermind_kurs.course import find; find('code_1')"
    assert "kurs.json in deinem" in in_python(own, f"from mastermind_kurs import hinweis{asking}")
    assert "kurs.json in your" in in_python(own, f"from mastermind_kurs import hint{asking}")
    edit(home, TWO, "# Du würfelst 3, 5, 3.", "# Denk an <Lotto>.\n# Du würfelst 3, 5, 3.")
    assert build(home) == ["kurs.json"]
    launch.lab(own, [])
    pack.write_pack(tmp_path / "kurs.zip")
    shutil.unpack_archive(tmp_path / "kurs.zip", tmp_path / "pack")
    for folder in (own, tmp_path / "pack"):
        shown = as_a_pupil(folder / "aufgabe1", "from mastermind_kurs import hinweis\nhinweis('code_1')")
        assert "Denk an &lt;Lotto&gt;." in shown and "2 von 5" in shown
    # The changed file is no answer when a pupil hands in the whole folder, and it has no say in the grader.
    data = (own / "kurs.json").read_bytes()
    assert (
        recognise(File(("anna", "kurs.json"), 0, lambda: io.BytesIO(data), len(data)), read_lessons(home), [], bool)
        == []
    )
    script = "import autograder; from mastermind_kurs.course import *; print(find('code_1').hints)"
    assert "Lotto" not in in_python(own, script)


def test_deleted_lessons_leave_no_trace(home):
    for name in ("01b_funktionen", "03_eingabe"):
        (home / "solutions" / "aufgabe1" / f"{name}.ipynb").unlink()
    shutil.rmtree(home / "solutions" / "zusatz")
    (home / "solutions" / SEVEN).rename(home / "solutions" / "aufgabe2" / "07_das Spiel.ipynb")
    build(home)
    lessons = home / "lessons"
    for path in [lessons / "start.ipynb", *lessons.glob("[!.]*/*.ipynb")]:
        for target in re.findall(r"\]\((\S+\.ipynb)\)", text_of(home, path)):
            assert (path.parent / target.replace("%20", " ")).is_file(), (path, target)
    assert "Weiter mit [02 Der Geheimcode]" in text_of(home, "aufgabe1/01_regeln.ipynb")
    assert "Weiter mit [04 Rot und Weiss]" in text_of(home, TWO)
    start = text_of(home, "start.ipynb")
    assert re.findall(r"- \[(\d\w+)", start) == ["01", "02", "04", "05", "06", "07"] and "**Zusatz" not in start
    solved = {
        f"{one.lesson}.ipynb": notebook(one.number) for one in map(EXERCISES.get, ("code_1", "bewerte_1", "code_2"))
    }
    put(lessons, solved | {FIVE: notebook("05"), "aufgabe2/07_das Spiel.ipynb": notebook("07")})
    cells = (
        'meine_funktionen("code_1", "liste", "gueltig_1")',
        "print(in_liste('1234'))",
        "fortschritt()",
        "mein_programm()",
    )
    shown = as_a_pupil(lessons / "aufgabe1", "from mastermind_kurs import *", *cells)
    assert "7 von 7 Übungen" in shown and "[1, 2, 3, 4]" in shown and "Es läuft auf jedem Computer" in shown
    assert "Lektion 03" not in shown and "geliehen" not in shown


def test_a_lesson_stays_deleted_in_a_class_without_grades(tmp_path):
    with class_folder.opened(folder := tmp_path / "2b"):
        (folder / "solutions" / TWO).unlink()
    build(folder)
    with class_folder.opened(folder):
        assert not (folder / "solutions" / TWO).exists() and not (folder / "lessons" / TWO).exists()


def test_nbgrader_releases_the_same_text(home):
    shutil.rmtree(home / "lessons")
    generate = command("generate_assignment", "aufgabe1", module="nbgrader")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    subprocess.run(generate, cwd=home, check=True, capture_output=True, env=os.environ | {"PATH": path})
    for name in (path.relative_to(ROOT / "lessons") for path in ROOT.glob("lessons/aufgabe1/*.ipynb")):
        assert text_of(home, name) == text_of(ROOT, name)


@pytest.mark.parametrize(
    ("lesson", "old", "new", "cause"),
    [
        (FIVE, "is_lost_after(12)", "is_lost_after(4)", r"is_won_on_try\(5\)"),
        (FIVE, "is_lost_after(12)", "is_lost_after(5 + 5)", "als Zahl"),
        (FIVE, "is_lost_after(12)", 'is_lost_after("10")', "als Zahl"),
        (FIVE, "play.counts_tries()", "play.is_lost_after(10)", "überall dieselbe"),
        (FIVE, "given: erzeuge_code", "given: ziehe", "«ziehe»"),
        (TWO, "### END HINTS", "", "BEGIN HINTS"),
        (TWO, "### BEGIN HINTS", "### BEGIN HINT", "BEGIN HINT»"),
        (TWO, "# Du würfelst 3", "Du würfelst 3", "jede Zeile mit #"),
        (TWO, "# title:", "# Titel:", "«Titel: "),
        (TWO, "# check: generator\n", "", "«check» fehlt"),
        (TWO, "check: generator", "check: würfel", "«würfel»"),
        (TWO, "repeats: no", "repeats: nein", "yes oder no"),
        (TWO, "repeats: no", "repeats: yes", "Gegenteil"),
        (TWO, "def erzeuge_code", "def ziehe", "Antwortzelle"),
        (TWO, "# die Liste zurückgeben", "# leere Liste anlegen", "doppelt"),
        (TWO, "def erzeuge_code", "### BEGIN HINTS\n# So.\n### END HINTS\ndef erzeuge_code", "in die Testzelle"),
        ("aufgabe1/01b_funktionen.ipynb", "dreifach(5) == 15", "dreifach(5) == 16", "Selbsttest nicht"),
        ("aufgabe1/03_eingabe.ipynb", 'zerlege("5") ==', 'zerlege("5") =', "kein Python"),
        (TWO, "< 4:", "< 5:", "Musterlösung bekommt nur 1 von 3.*Länge 5"),
    ],
)
def test_a_faulty_declaration_is_refused_with_its_place_and_cause(home, lesson, old, new, cause):
    edit(home, lesson, old, new)
    with pytest.raises(Refusal, match=f"{lesson}.*{cause}"):
        build(home)
