"""Questions, class test and the pages for teaching in English, and a class that hands in both editions."""

import json
import re
from html import unescape

import pytest
from classroom import LESSONS, MODEL, ROOT, by_name, changed, lesson_of, notebook, put
from english import german_in
from pypdfium2 import PdfDocument

from autograder import pipeline
from autograder.model.course import read_lessons
from autograder.model.editions import EDITIONS
from autograder.model.translating import dictionary
from autograder.paper import class_test, write_quiz
from autograder.teaching import periods, write_status
from mastermind_kurs.course import EXERCISES
from mastermind_kurs.language import speaking
from mastermind_kurs.quiz.bench import Bench
from mastermind_kurs.quiz.choice import OtherSheets, for_sheet
from mastermind_kurs.quiz.excerpts import listings_of_program
from mastermind_kurs.quiz.listing import listing_of
from mastermind_kurs.quiz.practice import QUESTIONS
from mastermind_kurs.running.runner import Runner
from mastermind_kurs.source.notebooks import nbgrader_metadata

ENGLISH = ROOT / EDITIONS / "en"
WORDS = dictionary("de", "en")
PRINTS = changed("dreifach", "return zahl * 3", "print(zahl * 3)")


def in_english(number, **answers):
    """The English lesson as pupils get it, with these German answers translated."""
    content = json.loads((ENGLISH / "lessons" / f"{lesson_of(number).id}.ipynb").read_bytes())
    for cell in content["cells"]:
        if (id := nbgrader_metadata(cell).get("grade_id")) in answers:
            cell["source"] = WORDS.code(answers[id])
    return content


def in_german(number, **answers):
    return notebook(number, solved=False, **answers)


def read(path):
    return path.read_text(encoding="utf-8")


def text(markup):
    return " ".join(unescape(re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", " ", markup)).split())


def sheet(id, source):
    bench = Bench(Runner({"__name__": "__main__"}))
    is_program = id not in EXERCISES
    listings = listings_of_program(bench, source, id, False) if is_program else [listing_of(source, EXERCISES[id])]
    return for_sheet(bench, listings, "", OtherSheets())


@pytest.mark.parametrize("id", ["bewerte_2", "gueltig_1", "code_1", "liste", "spiel_1", "programm_1"])
@pytest.mark.slow
def test_english_names_get_the_same_questions(id):
    def essence(questions):
        return [(one.kind, one.lines, one.run.situation.key, one.answer) for one in questions]

    german = essence(sheet(id, MODEL[id]))
    with speaking("en"):
        english = sheet(id, WORDS.code(MODEL[id]))
        assert essence(english) == german and len(german) >= 4
        assert german_in(" ".join(f"{q.text} {q.solution} {' '.join(q.run.listing.shown)}" for q in english)) == []


def test_an_answer_may_have_english_words_beside_its_values():
    with speaking("en"):
        by_kind = {one.kind: one for id in ("gueltig_1", "bewerte_2") for one in sheet(id, WORDS.code(MODEL[id]))}
        exit, count = by_kind["exit"], by_kind["count"]
        assert exit.accepts(f"Line {exit.answer}") and not exit.accepts(f"Line {exit.answer + 1}")
        assert count.accepts(f"{count.answer} times") and not count.accepts("times")


def test_practice_questions_keep_their_options_and_name_what_the_lessons_have():
    lessons = " ".join(cell.source for one in read_lessons(ENGLISH) for cell in one.cells if cell.is_code)
    for question in QUESTIONS.values():
        with speaking("en"):
            assert len(question.options) == len(question.answers)
            said = " ".join([question.text, *question.options, *question.options.values()])
        assert german_in(said) == []
        names = re.findall(r"[a-z_]{2,}", " ".join(re.findall("`(.*?)`", said)))
        assert set(names) <= set(re.findall(r"\w+", lessons))


@pytest.fixture(scope="module")
def printed():
    with speaking("en"):
        return class_test.pages()


@pytest.mark.slow
def test_the_class_test_is_in_english_python_with_the_same_answers(printed):
    german = class_test.pages()
    assert [german_in(page) for page in printed.values()] == [[]] * 4
    for name in ("test_a.html", "test_b.html"):
        functions = []
        for page in (german[name], printed[name]):
            exec(unescape("\n".join(re.findall(r"<small>\d+</small>(.*)", page))), own := {})
            functions.append({key: value for key, value in own.items() if callable(value)})
        assert list(functions[1])[:2] == ["collect", "score"] and not set(functions[0]) & set(functions[1])
        calls = [([1, 2, 1, 3], [a, b, 1, 4]) for a in range(1, 7) for b in range(1, 7)]
        for one, other in zip(*(own.values() for own in functions), strict=True):
            assert [one(*call) for call in calls] == [other(*call) for call in calls]
    for name, page in printed.items():
        answers = r"\d/\d|\[[\d, ]*\]|\b\d{4}\b|\?(?= [?\d])|-?\d+(?=\. i = 0| i = \d)"
        assert re.findall(answers, text(page)) == re.findall(answers, text(german[name]))
    assert "if code[i] not in items and code[i] not in guess:" in printed["test_loesungen.html"]


@pytest.fixture(scope="module")
def period_pages():
    with speaking("en"):
        return periods.page(read_lessons(ENGLISH))


def test_the_english_course_has_the_same_periods(period_pages):
    def plan(one):
        return one.lesson.id, [(section.is_optional, section.answers) for section in one.sections]

    german = periods.sheets(LESSONS)
    with speaking("en"):
        english = periods.sheets(read_lessons(ENGLISH))
    assert list(map(plan, english)) == list(map(plan, german))
    assert [one.label for one in english][:13] == [*(f"Period {n}" for n in range(1, 13)), "Extra 1"]
    assert all(abs(one.minutes - other.minutes) <= 2 for one, other in zip(english, german, strict=True))
    assert period_pages.count("<details>") == periods.page(LESSONS).count("<details>") > 12
    assert german_in(period_pages) == [] and 'class="full"' not in period_pages


def test_page_counts_in_print(browser, printed, period_pages):
    page, counts = browser.new_page(), []
    for content in [*printed.values(), period_pages]:
        page.set_content(content)
        counts.append(len(PdfDocument(page.pdf(prefer_css_page_size=True))))
    page.close()
    assert counts == [2, 2, 1, 1, period_pages.count("<article")]


@pytest.mark.slow
@pytest.mark.usefixtures("shared_cache", "fewer_pairs")
def test_a_sheet_is_in_its_pupils_language_and_the_key_in_that_of_the_class(tmp_path):
    valid = {"gueltig_1": MODEL["gueltig_1"]}
    files = {"Ada/a.ipynb": in_english("03", **valid), "Ben/a.ipynb": in_german("03", **valid)}
    files["Cem/a.ipynb"] = in_german("03", liste=MODEL["liste"])
    files["Cem/b.ipynb"] = in_english("05", spiel_1=MODEL["spiel_1"])
    files["Cem/c.ipynb"] = in_german("06", code_2=MODEL["code_2"])
    pipeline.grade(put(tmp_path / "in", files), out := tmp_path / "out", language="en")
    write_quiz(out)
    ada, ben, cem = re.findall(r"(?s)<article.*?</article>", read(out / "fragen.html"))
    assert german_in(ada) == [] and "def is_valid" in ada and "out of 10 points" in ada
    assert 'lang="de"' in ben and "von 10 Punkten" in ben and "In welcher Zeile" in ben and "Du hast 10 Minuten" in ben
    assert "play_game() wird aufgerufen." in text(cem)
    key = read(out / "fragen_loesungen.html")
    assert german_in(re.sub(r"<code[^>]*>(?!Zeile).*?</code>", "", key)) == [] and key.count("<code>line ") >= 2
    assert "Fix one line" in read(out / "test_a.html")


@pytest.mark.slow
@pytest.mark.usefixtures("fewer_pairs")
@pytest.mark.parametrize("language", ["de", ""])
def test_the_status_takes_both_editions(tmp_path, language):
    files = {"Ada/a.ipynb": in_english("01b", dreifach=PRINTS), "Ben/a.ipynb": in_german("01b", dreifach=PRINTS)}
    files["Cem/a.ipynb"] = in_english("04", bewerte_1=MODEL["bewerte_1"])
    write_status(put(tmp_path / "in", files), out := tmp_path / "out", language=language)
    students = by_name(json.loads(read(out / "stand.json")))
    ada, ben = (students[name]["exercises"]["dreifach"] for name in ("Ada", "Ben"))
    assert ada["diagnosis"] == ben["diagnosis"] == "prints_instead_of_returning"
    assert students["Cem"]["exercises"]["bewerte_1"]["status"] == "passed"
    grid, opener = read(out / "stand.html"), read(out / "einstieg.html")
    if language:
        assert "Die häufigsten Fehler" in grid and "def dreifach(zahl)" in opener
    else:  # most notebooks are English. Only what Ben's self-check says is not
        assert "def triple(number)" in opener and german_in(opener) == []
        assert german_in(text(grid).partition("What is going wrong")[0]) == [] and "2 × “" in text(grid)
