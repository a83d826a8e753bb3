"""The English lessons: they hold no German, their links work, and their model answers run in a real kernel."""

import json
import re
import shutil
from base64 import b64decode

import nbformat
import pytest
from classroom import ROOT
from english import german_in
from nbclient import NotebookClient
from test_lessons import NAMES, TYPIST

from autograder.model.translating import dictionary
from mastermind_kurs.rules import EASY

ENGLISH = ROOT / "translations" / "en"
OWN = [ROOT / "autograder" / "publish" / name for name in ("caesar.ipynb", "bewerten.ipynb")]
# An exercise has the same id in both editions. The rest are letters to test a function with.
IDS = re.compile(r"\b(?:self_check|hint|my_functions)\(.*\)|\b(?:answer|game)\(\w+, \"\w+\"\)|output\(\"\w+\"")
LETTERS = ["aeiou", "psst", "aaaa", "abcd"]


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def code_in(text):
    return set(re.findall(r"`([^`\n]+)`", text))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("folder", ["lessons", "solutions"])
def test_no_german_is_left(folder, name):
    text = "\n".join(cell.source for cell in cells_of(ENGLISH / folder / name))
    assert german_in(IDS.sub(" ", text), but=LETTERS) == []


@pytest.mark.parametrize("name", NAMES)
def test_every_link_leads_somewhere_and_names_its_lesson(name):
    path = ENGLISH / "lessons" / name
    links = [(cell, *link) for cell in cells_of(path) for link in re.findall(r"\[([^\]]+)\]\((\S+?)\)", cell.source)]
    assert links
    for cell, label, target in links:
        if target.startswith("attachment:"):
            assert target.removeprefix("attachment:") in cell.attachments
        else:
            title = cells_of(path.parent / target)[0].source.splitlines()[0]
            assert title == f"# {label}" or not label[0].isdigit()


def test_pictures_with_words_in_them_are_english():
    drawn = {path.name: path.read_bytes() for path in (ROOT / "autograder" / "locale" / "en").glob("*.png")}
    cells = [cell for name in NAMES for cell in cells_of(ENGLISH / "lessons" / name)]
    shown = {(name, b64decode(one["image/png"])) for cell in cells for name, one in cell.get("attachments", {}).items()}
    assert {name for name, _ in shown - set(drawn.items())} == {"liste-5261.png"}  # digits only


@pytest.mark.parametrize("path", [*(ROOT / "solutions" / name for name in NAMES), *OWN], ids=lambda path: path.name)
def test_the_text_uses_the_names_that_the_code_has(path):
    """Code in a sentence is translated with the sentence, and code in a cell by the glossary."""
    english, german = dictionary("de", "en"), json.loads(path.read_text("utf-8"))
    before, after = (
        "\n".join("".join(c["source"]) for c in one["cells"]) for one in (german, english.notebook(german))
    )
    renamed = {english.code(code) for code in code_in(before) if english.code(code) != code}
    assert renamed - code_in(after) <= {"compare(tally(neuer_name))"}


@pytest.mark.parametrize("name", NAMES)
def test_a_period_ends_where_it_does_in_german(name):
    english, german = ([cell.id for cell in cells_of(home / "lessons" / name)] for home in (ENGLISH, ROOT))
    assert english == german


@pytest.fixture(scope="module")
def solutions(tmp_path_factory):
    return shutil.copytree(ENGLISH, tmp_path_factory.mktemp("course") / "en") / "solutions"


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_solution_runs_with_green_self_checks(solutions, name):
    notebook = nbformat.read(solutions / name, as_version=4)
    typed = EASY.codes() if name.startswith("kurz") else ["sesame", "12", *EASY.codes()]
    # What only takes time is left to the German test: the endless loop, Knuth's proof and a game without a last try.
    slow = ("dots = 0", "my_tally", "compare(", "until_won(")
    notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith(slow)]
    for cell in notebook.cells:
        cell.metadata.tags = [tag for tag in cell.metadata.get("tags", []) if tag != "skip-execution"]
    notebook.cells.insert(0, nbformat.v4.new_code_cell(TYPIST.format(typed[:22])))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": (solutions / name).parent}}).execute()
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        shown = str(cell.outputs)
        assert ("mm-bad" in shown) == ("raises-exception" in cell.metadata.get("tags", [])), cell.source
        if re.search(r"\b(self_check|my_functions|progress)\(", cell.source):
            assert "mm-good" in shown, cell.source
        said = [one.get("text") or one.get("data", {}).get("text/html", "") for one in cell.outputs]
        assert german_in(IDS.sub(" ", " ".join(said)), but=LETTERS) == [], cell.source
