"""A teacher's main path at the English desk, and from there into a German class. All pupils are invented."""

import json
import re
import zipfile

from classroom import changed, notebook, put, zipped
from english import german_in
from jupyter import server, shoot
from jupyter_desk import Desk
from playwright.sync_api import expect

from autograder.model.translating import dictionary

ENGLISH = dictionary("de", "en")
# JupyterLab's own menus, and what a field shows, too. ipywidgets gives some fields the title "null".
READ = """() => [
    document.body.innerText,
    ...[...document.querySelectorAll(".mm-desk *")].flatMap((one) => [one.placeholder, one.title, one.label]),
].filter((text) => text && text !== "null").join("\\n")"""
FOLDED = "from autograder.desk import bewerten"  # what shows of the notebook's code


def lesson(number, **answers):
    return ENGLISH.notebook(notebook(number, **answers))


def download():
    return zipped(
        {
            "Amy Example/02.ipynb": lesson("02"),
            "Amy Example/04.ipynb": lesson("04"),
            "Ben Sample/02.ipynb": lesson("02", code_1=changed("code_1", "(1, 6)", "(1, 5)")),
            "Ben Sample/04.ipynb": lesson("04", bewerte_1=changed("bewerte_1", "elif", "if")),
            "Cleo Fiction/photo.png": b"\x89PNG",
        }
    )


class EnglishDesk(Desk):
    def __init__(self, browser, address):
        super().__init__(browser, address)
        self.texts = {}

    def read(self, name, shows):
        expect(self.root).to_contain_text(shows, use_inner_text=True)
        shoot(self.page, f"english-desk-{name}")
        self.texts[name] = self.page.evaluate(READ)

    def visit(self, title, shows):
        self.tab(title)
        self.read(title.replace(" ", "-"), shows)

    def read_link(self, title, shows):
        page = self.fetch(self.root.get_by_role("link", name=title).first.get_attribute("href"))
        assert shows in re.sub("<.*?>", "", page)
        self.texts[title] = page


def start_page(desk, name):
    with desk.page.expect_download() as started:
        desk.root.get_by_text(f"Download {name}").click()
    return json.dumps(json.loads(zipfile.ZipFile(started.value.path()).read("start.ipynb")), ensure_ascii=False)


def test_a_round_at_the_english_desk(browser, tmp_path):
    put(tmp_path, {"week1.zip": download()})
    put(home := tmp_path / "home", {"Mastermind-Klassen/2a/.language": "de"})
    with server("teach", home=home, MASTERMIND_LANGUAGE="en") as address:
        desk = EnglishDesk(browser, address)
        desk.read("welcome", "New class")
        desk.root.get_by_placeholder("for example 2b").fill("10B")
        desk.press("Create class")
        desk.read("hand-ins", "Moodle grading worksheet")
        expect(desk.page.locator("#jp-MainMenu")).to_contain_text("Run")

        desk.visit("Course", "Hand out the lessons")
        desk.press("Make ZIP file")
        desk.read("pack", "Download kurs.zip")
        assert "hand_in()" in start_page(desk, "kurs.zip")

        desk.tab("Grade hand-ins")
        with desk.page.expect_file_chooser() as chooser:
            desk.line("Hand-ins (ZIP)").get_by_role("button", name="Choose file").click()
        chooser.value.set_files(tmp_path / "week1.zip")
        expect(desk.line("Hand-ins (ZIP)").locator("select")).to_have_value("week1.zip")
        for number in ("02", "04"):
            desk.root.get_by_label(number).check()
        scales = desk.line("Grading scale").locator("select")
        scales.select_option(next(one for one in scales.locator("option").all_inner_texts() if "Letter" in one))
        desk.press("Grade")
        desk.read("class", "Done: 3 pupils graded.")
        expect(desk.table).to_contain_text("7 / 7 · Grade A")

        desk.press("Answer 1 open question")
        desk.read("question", "Question 1 of 1")
        desk.press("Full points for everything", then="No open questions.")
        desk.tab("Class")
        desk.cell("Ben Sample", 2).click()
        desk.root.get_by_placeholder("Points").fill("3.5")
        desk.read("answer", "Not saved yet (1)")
        desk.press("Save")
        desk.read("saved", "5.5/7")
        desk.press("Ben Sample")
        desk.read("pupil", "5.5 out of 7 points, grade C")
        desk.read_link("View the feedback", "def score(code, guess)")

        desk.visit("Teaching", "Make pages")
        desk.visit("Round", "100% is reached at")
        desk.visit("Paper", "Enter points")
        desk.visit("Reports", "always up to date")
        desk.read_link("Class overview", "Ben Sample")
        desk.visit("History", "week1.zip")
        desk.visit("My classes", "Open now")

        desk.press("2a", then="Klasse 2a")
        expect(desk.page.locator("#jp-MainMenu")).to_contain_text("Ausführen")
        desk.page.context.close()
        assert desk.page.outside == []
    german = {name: german_in(text, but=["Deutsch", FOLDED]) for name, text in desk.texts.items()}
    assert {name: words for name, words in german.items() if words} == {}
