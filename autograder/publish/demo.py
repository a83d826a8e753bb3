"""An invented class, as a Moodle download. Its answers are the model answers with typical slips put in."""

import io
import json
import zipfile
from pathlib import Path

from mastermind_kurs.language import GERMAN, Name, Phrase, language, tr
from mastermind_kurs.source.notebooks import nbgrader_metadata

from .. import class_folder
from ..files import Refusal, write
from ..model import course
from ..model.translating import dictionary
from ..model.work import EXTENSION
from .edition import edition

Slips = dict[str, tuple[str, str] | None]  # by exercise: what to replace with what, in German; None leaves it untouched

_AS_THE_MODEL = ("", "")
_OLD_SCORING = ("ziffer in rest_code:\n            weiss = weiss + 1\n            rest_code.remove(ziffer)",
                "ziffer in code:\n            weiss = weiss + 1")  # fmt: skip
_NO_CROSSING_OUT = ("\n            rest_code.remove(ziffer)", "")
_LATE_WIN = ("if rot == 4:", "if rot == 4 and versuche < 12:")
_MISSPELT = Name("bewerten")
_CUT_OFF = Phrase("Ida Vorlage")
_PUPILS: dict[Phrase, Slips] = {
    Phrase("Alina Beispiel"): {EXTENSION: _AS_THE_MODEL},
    Phrase("Ben Muster"): {"bewerte_2": _OLD_SCORING},
    Phrase("Chiara Erfunden"): {"bewerte_2": _NO_CROSSING_OUT, "spiel_1": _LATE_WIN, "spiel_2": _LATE_WIN},
    Phrase("Dario Probe"): {"code_1": ("(1, 6)", "(1, 5)"), "code_2": ("(1, 6)", "(1, 5)"), "bewerte_2": _OLD_SCORING},
    Phrase("Elif Fiktiv"): {
        "liste": ("int(zeichen)", "zeichen"),
        "bewerte_1": ("elif", "if"),
        "bewerte_2": None,
        "spiel_2": None,
    },
    Phrase("Finn Platzhalter"): {"code_1": ("< 4", "< 7"), "gueltig_1": ("!= 4:", "!= 4"), "bewerte_2": _OLD_SCORING},
    Phrase("Gül Gedacht"): {
        "bewerte_2": ("def bewerte", f"def {_MISSPELT.german}"),
        "spiel_1": ("versuche = 0", "versuche = 1"),
    },
    Phrase("Hugo Attrappe"): {"bewerte_1": ("return rot, weiss", "print(rot, weiss)"), "bewerte_2": _NO_CROSSING_OUT},
    _CUT_OFF: {"gueltig_2": ('"123456"', '"0123456"')},
}


def _notebook(lesson: course.Lesson, handed_out: Path, slips: Slips) -> str:
    notebook = json.loads((handed_out / f"{lesson.id}.ipynb").read_bytes())
    german = lesson.in_language(GERMAN)
    model = {cell.grade_id: cell.source for cell in german.cells}
    words = dictionary(german.language, lesson.in_language(language()).language)
    slips = {EXTENSION: None, **slips}  # it is voluntary
    for cell in notebook["cells"]:
        meta = nbgrader_metadata(cell)
        if meta.get("solution") and (slip := slips.get(meta["grade_id"], _AS_THE_MODEL)):
            lines = [line for line in model[meta["grade_id"]].splitlines() if "###" not in line]
            cell["source"] = words.code("\n".join(lines).replace(*slip))
    return json.dumps(notebook)


def invent_class(out: Path) -> Path:
    """Write the download into `out` and return its path."""
    with class_folder.opened(out) as store:
        is_real = any(not round.invented for round in store.history.rounds.values())
    if is_real:
        raise Refusal(tr("In «{out}» liegt schon eine echte Klasse. Wähle für die Demo einen anderen Ordner.", out=out))
    lessons = [one for one in course.read_lessons(course.home()) if one.tasks and one.assignment != course.BONUS]
    handed_out, buffer = edition(course.home()) / "lessons", io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, slips) in enumerate(_PUPILS.items(), 101):
            for lesson in lessons:
                text = _notebook(lesson, handed_out, slips)
                cut_off = name == _CUT_OFF and lesson is lessons[-1]
                archive.writestr(
                    f"{name}_{number}_assignsubmission_file/{lesson.name}.ipynb", text[: 900 if cut_off else None]
                )
    write(path := out / "eingang" / tr("erfundene_klasse.zip"), buffer.getvalue())
    return path
