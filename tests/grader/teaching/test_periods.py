"""The periods fit, pupils see where they end, and the teacher's pages reach nobody else."""

import io
import json
import re
from contextlib import redirect_stdout

import nbformat
import pytest
from bs4 import BeautifulSoup
from classroom import LESSONS, ROOT, released
from own_lessons import answer, asserts, lesson
from pypdfium2 import PdfDocument

from autograder.files import Refusal
from autograder.formgrader.notebooks import as_autograded
from autograder.model.course import in_order, read_lessons, read_notebook
from autograder.model.notebook import make_cell
from autograder.model.work import Work
from autograder.publish.build import PAUSE, for_pupils
from autograder.publish.new_lesson import TEMPLATE
from autograder.teaching import periods, timing
from mastermind_kurs.source.notebooks import read_cells
from mastermind_kurs.source.statements import parse

SHEETS = periods.sheets(LESSONS)
PERIODS = [one for one in SHEETS + periods.sheets(in_order({"eigene/c": read_notebook(TEMPLATE)})) if one.sections]
EACH_PERIOD = pytest.mark.parametrize("period", PERIODS, ids=lambda period: period.title)
ENDS = "Hier endet eine Schulstunde."


def text(source):
    return make_cell(source, "markdown")


def own(*cells):
    return in_order({"eigene/11_x": lesson(text("# 11 Meins\n\n**Ziel:** Ich kann es."), *cells)})


def handed_out(lessons):
    notebook = nbformat.from_dict(json.loads(json.dumps(lessons[0].notebook)))
    for_pupils(notebook.cells, "eigene/11_x.ipynb", ROOT, lessons)
    return [cell.source for cell in notebook.cells]


def shown(lessons):
    return BeautifulSoup(periods.page(lessons), "html.parser")


@pytest.fixture(scope="module")
def earlier_release(tmp_path_factory):
    return read_lessons(released("8ddbe82/class_folder.zip", tmp_path_factory.mktemp("alt")))


# The rule of thumb


def test_the_rule_agrees_with_the_estimates_for_the_earlier_lessons(earlier_release):
    minutes = {one.name[:3]: sum(part.minutes for part in timing.sections(one)) for one in earlier_release}
    assert 70 <= minutes["01b"] <= 90 and 55 <= minutes["03_"] <= 65 and 55 <= minutes["05_"] <= 65


def test_what_each_kind_of_cell_costs():
    model = "def {}():\n    ### BEGIN SOLUTION\n    a = 1\n    # nur ein Kommentar\n    return {}\n    ### END SOLUTION"
    (one,) = own(
        *(text("## Lesen\n" + "Wort " * 159), text("## Zelle"), "print(1)", text("## Spiel"), "spielbrett()"),
        *(text("## Neu"), answer("f", model.format("f", "a")), asserts("f", "assert f() == 1"), 'hinweis("f")'),
        *(text("## Ähnlich"), answer("g", model.format("g", "2")), asserts("g", "assert g() == 2")),
        text("## Aufgabe\n**Ändere** das:\n```python\n# keine Überschrift\n```"),
        *(text("## Mehr (freiwillig)\n### Darunter"), "print(2)", text("## Papier (etwa 8 Minuten)"), "print(3)"),
    )
    assert [round(part.minutes, 1) for part in timing.sections(one)[1:]] == [2, 1.5, 5, 7, 5, 3.1, 0, 0, 8]


@EACH_PERIOD
def test_a_period_fits(period):
    assert sum(section.minutes for section in period.sections) <= timing.WORK
    assert periods.rows(period)[-1].end == 45


def test_the_guide_states_the_rule_and_the_number_of_periods():
    guide = " ".join((ROOT / "docs" / "leitfaden.md").read_text(encoding="utf-8").split())
    count = sum(sheet.label.startswith("Stunde") for sheet in SHEETS)
    facts = [f"{count} Stunden zu {timing.PERIOD} Minuten", f"{timing.WORDS_A_MINUTE} Wörter", f"{timing.CELL} Minuten"]
    facts += [f"{timing.TASK} je Auftrag", f"{timing.NEW_LINE} je neue Zeile", f"{timing.GAME} je Spiel"]
    assert [fact for fact in [*facts, f"{timing.WORK} Minuten"] if fact not in guide] == []


# What pupils get


def test_pupils_see_the_end_of_each_period():
    lessons = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("lessons/[!.]*/*.ipynb"))
    assert lessons.count(ENDS) == sum(bool(sheet.sections) for sheet in SHEETS)


def test_after_a_pause_the_top_cell_and_the_answers_are_enough():
    for path in ROOT.glob("lessons/[!.]*/*.ipynb"):
        cells, forgotten, set_since = read_cells(path.read_bytes()), set(), set()
        top = {name for one in parse(next(cell.source for cell in cells if cell.is_code))[0] for name in one.binds}
        for cell in cells:
            if cell.source == str(PAUSE):
                forgotten, set_since = forgotten | set_since - top, set()
            for statement in parse(cell.source)[0] if cell.is_code and not cell.grade_id else ():
                set_since |= statement.binds
                assert not statement.uses & forgotten - set_since, (path.name, cell.source)


def test_nothing_of_the_teachers_text_is_handed_out():
    files = [*ROOT.glob("lessons/**/*.ipynb"), ROOT / "lessons" / "kurs.json"]
    everything = "".join(path.read_text(encoding="utf-8") for path in files)
    everything += json.dumps([as_autograded(Work([]), one, {}, "Ada") for one in LESSONS], ensure_ascii=False)
    lines = [line for sheet in SHEETS for line in sheet.text.split("\n") if line.startswith(("- ", "### ", "| J"))]
    assert lines and [line for line in ["Für die Lehrperson", *lines] if line in everything] == []


def test_a_teachers_cell_goes_and_leaves_a_pause_in_the_middle():
    lessons = own(
        *(text("## Für die Lehrperson: Eins\ngeheim"), "x = 1", text("## Übung: Doppelt")),
        text('\n# für die Lehrperson\n### Geheim\nhinweis("f")'),
        answer("f", "def f():\n    return 2"),
        asserts("f", "assert f() == 2\n### BEGIN HINTS\n# So.\n### END HINTS"),
        text("## Für die Lehrperson, Beiblatt: Raster\ngeheim"),
    )
    cells = handed_out(lessons)
    assert cells[1:4] == ["x = 1", "## Übung: Doppelt", str(PAUSE)] and "geheim" not in str(cells).lower()
    assert [cell.rpartition("\n")[2] for cell in cells[5:]] == ['selbsttest("f")', 'hinweis("f")']
    assert lessons[0].declarations[0].title == "Doppelt"


@pytest.mark.parametrize("cell", [text("Lies das.\n\n## Für die Lehrperson: Eins"), "## Für die Lehrperson: Eins"])
def test_the_heading_in_another_place_is_refused(cell):
    with pytest.raises(Refusal, match="11_x.ipynb.*Zelle 2.*eigene Textzelle"):
        handed_out(own(cell))


# The pages


@EACH_PERIOD
def test_a_period_has_all_parts_and_its_answers_are_what_python_prints(period):
    titles = ["Einstieg", "Antwort", "Worauf achten", "Schlussfrage", "Antwort", "Wenn die Zeit knapp ist"]
    assert re.findall(r"(?m)^### (.*)", period.text) == titles and "**Ziel:**" in period.text
    for code, said in re.findall(r"(?s)```python\n(.*?)```\n\n### Antwort\n([^#]*)", period.text):
        with redirect_stdout(io.StringIO()) as printed:
            exec(code, {})
        lines = printed.getvalue().splitlines()
        assert re.findall(r"`(.*?)`", said)[: len(lines)] == lines


def test_the_timing_follows_an_edit_and_says_when_it_is_too_much():
    first = text("## Für die Lehrperson: Eins\n\n**Zuerst:** Anmelden (4 Minuten)")
    fitting, full = (shown(own(first, text("## Lesen"), *["print(1)"] * count)) for count in (2, 30))
    table = [row.get_text(" ") for row in fitting.select(".timing tr")]
    assert table == ["0–5 Einstieg", "5–9 Anmelden", "9 11 Meins", "9–12 Lesen", "12–42 Reserve", table[-1]]
    assert "Ziel: Ich kann es." in fitting.text and not fitting.select(".full")
    assert "57 statt 45 Minuten" in full.select_one(".full").text


@pytest.mark.parametrize(
    ("gone", "count", "first", "too_full"),
    [
        ("01b", 10, "Die Regeln und die erste Funktion", []),
        ("01_", 12, "01b Eigene Funktionen", []),
        ("03_", 10, "Die Regeln", ["Die eigene Regel finden"]),  # there is no `ist_gueltig` to copy
    ],
)
def test_the_periods_follow_a_deleted_lesson(gone, count, first, too_full):
    left = in_order({one.id: one.notebook for one in LESSONS if not one.name.startswith(gone)})
    found = [sheet for sheet in periods.sheets(left) if sheet.label.startswith("Stunde")]
    assert found[-1].label == f"Stunde {count}" and found[0].title.startswith(first)
    assert [sheet.title for sheet in found if sheet.minutes > timing.WORK] == too_full


def test_an_earlier_release_gets_periods_by_length(earlier_release):
    page = shown(earlier_release)
    assert "Stunde 3: 01b Eigene Funktionen, Teil 2" in page.nav.text and "als ein Programm" not in page.text
    (secret,) = [one.text for one in page.select("article") if "02 Der Geheimcode" in one.h2.text]
    assert "Ich kann eine Funktion schreiben, die vier" in secret and "Du würfelst 3, 5, 3." in secret


def test_a_teachers_text_stays_text():
    odd = "<script>x</script> ![b](https://example.com/b.png) {{ 7 * 7 }}"
    page = shown(own(text(f"## Für die Lehrperson: {odd}\n{odd}\n### {odd}\n{odd}"), text(f"## {odd}")))
    assert not page.select("script, img") and page.article.text.count("<script>x</script>") == 5
    assert "49" not in page.text and "keine Lektion" in shown([]).text


def test_each_sheet_is_one_page_on_paper_and_a_question_shows_without_its_answer(browser, earlier_release, tmp_path):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    for lessons in (earlier_release, LESSONS):
        (path := tmp_path / "plan.html").write_text(periods.page(lessons), encoding="utf-8")
        page.goto(path.as_uri())
        sides = [side.get_textpage().get_text_bounded() for side in PdfDocument(page.pdf(prefer_css_page_size=True))]
        sheets = periods.sheets(lessons)
        assert len(sides) == len(sheets)
        assert all(f"{sheet.label}:" in side for sheet, side in zip(sheets, sides, strict=True))
    assert "niemand zeigt die 5 an" in " ".join(sides[0].split())
    questions = page.locator(".enlarge").evaluate_all("""links => links.map(link => {
        link.click();
        const question = document.querySelector("section:target");
        return [question.innerText, question.scrollHeight];
    })""")
    assert "plus_eins(4)" in questions[1][0] and "niemand zeigt" not in questions[1][0]
    assert {height for _, height in questions} == {720}
    page.close()
