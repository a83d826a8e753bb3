"""A new lesson in a class's `solutions/`, from a template with one worked exercise of each kind."""

import re
import unicodedata
from itertools import count
from pathlib import Path

from mastermind_kurs.language import GERMAN, tr
from mastermind_kurs.source.notebooks import source_of

from ..files import Refusal, write_json
from ..model.course import Lesson, read_lessons, read_notebook
from ..model.editions import language_of
from ..model.translating import dictionary

TEMPLATE = Path(__file__).with_name("caesar.ipynb")
_FOLDER = "eigene"
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def create(home: Path, title: str) -> Path:
    """It gets the next number, and ids that no other lesson has."""
    title = " ".join(unicodedata.normalize("NFC", title).split())
    stem = "_".join(re.findall(r"[a-z0-9]+", title.lower().translate(_UMLAUTS)))[:40]
    if not stem:
        raise Refusal(tr("Gib der Lektion einen Titel mit Buchstaben oder Ziffern, zum Beispiel Hangman."))
    lessons, notebook = read_lessons(home), dictionary(GERMAN, language_of(home)).notebook(read_notebook(TEMPLATE))
    number = 1 + max((int(found[0]) for one in lessons if (found := re.match(r"\d\d?", one.name))), default=0)
    taken = {cell.grade_id for lesson in lessons for cell in lesson.cells}
    ids = [cell.grade_id for cell in Lesson("", "", notebook).cells if cell.grade_id]
    endings = (f"_{n}" if n > 1 else "" for n in count(1))
    ending = next(ending for ending in endings if taken.isdisjoint(id + ending for id in ids))
    for cell in notebook["cells"]:
        cell["source"] = re.sub(r'(output\("\w+)', rf"\1{ending}", source_of(cell))
        if "nbgrader" in cell["metadata"]:
            cell["metadata"]["nbgrader"]["grade_id"] += ending
    first = notebook["cells"][0]
    first["source"] = f"# {number:02} {title}\n{first['source'].partition(chr(10))[2]}"
    write_json(path := home / "solutions" / _FOLDER / f"{number:02}_{stem}.ipynb", notebook)
    return path
