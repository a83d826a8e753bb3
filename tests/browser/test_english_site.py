"""A pupil's main path on the English site. The pupil is invented."""

import re

import pytest
from classroom import MODEL, ROOT, by_name, changed, mastermind, read_results
from english import german_in
from jupyter import Notebook, enter, hosted, new_page, press, say_name, shoot
from playwright.sync_api import expect

from autograder.model.translating import dictionary
from autograder.publish.site import build_site
from mastermind_kurs.language import speaking

pytestmark = pytest.mark.slow

PUPIL = "Ada Example"
FOLDERS = [path.name for path in (ROOT / "lessons").iterdir() if path.is_dir()]  # the same in both editions


class EnglishNotebook(Notebook):
    def wait(self):
        self.bar = self.page.get_by_role("region", name="Your work")
        self.bar.wait_for()
        self.page.locator("#jp-main-statusbar").get_by_text(re.compile(r"Python.*\| Idle")).wait_for()


def assert_english(page, name):
    shoot(page, f"english-{name}")
    assert page.evaluate("[...new Set([...document.querySelectorAll('[lang]')].map((one) => one.lang))]") == ["en"]
    labels = page.evaluate("""[...document.querySelectorAll("[title], [aria-label], [alt], [placeholder]")]
        .flatMap((one) => [one.title, one.ariaLabel, one.alt, one.placeholder]).join(" ")""")
    text = f"{page.title()} {page.locator('body').inner_text()} {labels}"
    assert "null" not in page.locator("body").inner_text()
    assert german_in(text, but=["<", "null", *FOLDERS]) == []  # "null" is ipywidgets' title for a label without one


def test_from_the_first_visit_to_the_graded_hand_in(browser, tmp_path):
    english = dictionary("de", "en").code
    with speaking("en"):
        build_site(site := tmp_path / "www" / "course")
    with hosted(site) as url:
        (page := new_page(browser)).goto(url, wait_until="commit")
        page.get_by_role("dialog", name="Who is working here?").wait_for()
        assert_english(page, "who")
        say_name(page, PUPIL, "Who is working here?")
        lesson = EnglishNotebook(page)
        expect(progress := lesson.cell("progress()")).to_contain_text("0 of 9 exercises solved")
        expect(page.locator(".lm-MenuBar-itemLabel").first).to_have_text("File")
        assert_english(page, "start")

        lesson.open("aufgabe1/04_rot_weiss.ipynb")
        lesson.run("import find_bug")
        lesson.run("def score(", english(changed("bewerte_1", "elif", "if")))
        expect(lesson.run("self_check(").locator(".mm-bad")).to_contain_text("white")
        press(hints := lesson.run("hint("), re.compile("Next hint"))
        expect(hints).to_contain_text("(3 of")
        assert_english(page, "wrong")
        # Not run: the self-check reads the cells, which the page sends along only with a self-check.
        lesson.type(lesson.cell("def score("), english(MODEL["bewerte_1"]))
        expect(lesson.run("self_check(").locator(".mm-good")).to_contain_text("score")
        lesson.run("def score(")

        board = lesson.run("score=score", "game_board(score=score, make_code=lambda: [5, 2, 6, 1])")
        enter(board, "1234")
        expect(board.locator(".mm-row")).to_contain_text("1 red, 1 white")
        enter(board, "5261")
        expect(board).to_contain_text("You won in 2 tries!")
        assert_english(page, "board")

        game = changed("spiel_1", "erzeuge_code()", "[5, 2, 6, 1]")
        played = lesson.start("find_bug(", english(f"{MODEL['liste']}\n{MODEL['gueltig_1']}\n{game}\nspiele()"))
        for guess in ("1234", "12", "5261"):
            lesson.answer(played, guess)
        expect(played).to_contain_text(re.compile("red: 1 white: 1.*You won! Tries: 2", re.DOTALL))
        assert_english(page, "game")
        lesson.run("def play_game(", "pass")

        lesson.open("start.ipynb")
        expect(progress).to_contain_text("1 of 9 exercises solved")
        lesson.hand_in(zips := tmp_path / "zips", "Hand in")
        expect(page.get_by_role("dialog", name="Your hand-in is ready.")).to_contain_text("self-checks (2)")
        assert_english(page, "handed-in")
        page.context.close()
    assert page.outside == []
    assert mastermind("grade", zips, "--out", tmp_path / "class").returncode == 0
    graded = by_name(read_results(tmp_path / "class"))[PUPIL]
    assert graded["points"] == graded["max_points"] == 4
