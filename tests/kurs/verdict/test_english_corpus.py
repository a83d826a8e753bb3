"""The corpus as pupils with English lessons would write it gets the points and diagnoses of the German one.

`german_verdicts.json` only saves judging each case twice: where English differs from it, the German twin decides.
Run this file with `tests/` on the path to write it anew.
"""

import json
import re

import pytest
from classroom import ROOT, TASKS, cases
from conftest import shorten_the_big_checks
from english import german_in

from autograder.grading import grade
from autograder.model.work import Work
from mastermind_kurs.course import find
from mastermind_kurs.language import speaking, tr_name
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.verdict.in_process import check_program, self_check

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_pairs")]

RECORD = ROOT / "tests" / "data" / "german_verdicts.json"
_LINES = (ROOT / "tests" / "data" / "pupils_words.txt").read_text(encoding="utf-8").splitlines()
WORDS = dict(pair.split("=") for line in _LINES if "=" in line for pair in line.split("; "))
_PHRASES = "|".join(map(re.escape, sorted((one for one in WORDS if not one.isidentifier()), key=len, reverse=True)))


def in_english(source):
    """Word by word and not token by token, since a slip may be a missing quotation mark. Comments are dropped."""

    def translated(match):
        if (word := match[0]) in WORDS:
            return WORDS[word]
        if (english := WORDS.get(word.lower()) or tr_name(word.lower())) == word.lower():
            return word
        return english.upper() if word.isupper() else english.capitalize() if word.istitle() else english

    with speaking("en"):
        return re.sub(rf"(?<!\w)(?:{_PHRASES}|\w+)(?!\w)", translated, re.sub(r"(?m)(^| )# [^\n]*", r"\1#", source))


def exercises_of(file, case):
    stem = {"scorers": "bewerte", "generators": "code"}.get(file) or case.get(
        "exercise", f"program_{case.get('aufgabe')}"
    )
    return [f"{stem}_1", f"{stem}_2"] if stem in ("bewerte", "code", "program") else [stem]


FILES = ("programs", "marks", "off_path", "other_styles", "unseen_slips", "generators", "scorers", "alike")
ANSWERS = {
    f"{file}/{case['name']}/{id}": (id, case)
    for file in FILES
    for case in cases(file)
    for id in exercises_of(file, case)
}


def cells_in(language, id, case):
    written = in_english if language == "en" else str
    below = [*case.get("below", []), *case.get("at_end", [])]
    cells = [*map(Cell, case.get("above", [])), Cell(case["source"], grade_id=id), *map(Cell, below)]
    return [Cell(written(cell.source), grade_id=cell.grade_id) for cell in cells]


def self_checked(language, id, case):
    """What has to be the same, and what the pupil reads."""
    cells = cells_in(language, id, case)
    with speaking(language):
        is_program = id.startswith("program")
        verdict = check_program(cells[0].source, id == "program_2") if is_program else self_check(find(id), cells)
    found = verdict.finding
    said = [verdict.remark, *verdict.notes, *verdict.paid_by, *([found.message, found.advice] if found else [])]
    return f"{verdict.status} {verdict.points} {found and found.diagnosis} {bool(verdict.remark)}", said


def graded(language, id, case):
    cells = cells_in(language, id, case)
    if id.startswith("program"):
        work = Work([Cell(cells[0].source)], cells[0].source, language)
        results = [grade(TASKS[f"{part}_{id[-1]}"], work) for part in ("code", "bewerte", "spiel")]
    else:
        results = [grade(TASKS[id], Work(cells, None, language))]
    gist, said = [], []
    for one in results:
        gist += [
            one.status,
            one.points,
            one.diagnosis,
            *(row.state for row in one.rubric),
            *(s.kind for s in one.slips),
        ]
        said += [one.message, one.next_step, *one.notes, *(slip.title for slip in one.slips)]
        said += [text for row in one.rubric for text in (row.title, row.reason)]
    return " ".join(map(str, gist)), said


# This Python may not read these, or they would open a window.
NO_NOTEBOOK_RUNS = [
    name
    for name, (_, case) in ANSWERS.items()
    if case.get("kind") == "newer_syntax" or re.search("tkinter|pygame", case["source"])
]
ROUTES = [(self_checked, name) for name in ANSWERS if name not in NO_NOTEBOOK_RUNS]
ROUTES += [(graded, name) for name in dict.fromkeys([*list(ANSWERS)[5::17], *NO_NOTEBOOK_RUNS])]


def key(route, name):
    return f"{route.__name__}/{name}"


@pytest.fixture(scope="module")
def recorded():
    return json.loads(RECORD.read_bytes())


@pytest.mark.parametrize(("route", "name"), ROUTES, ids=[key(*one) for one in ROUTES])
def test_it_gets_the_verdict_of_its_german_twin(recorded, route, name):
    gist, said = route("en", *ANSWERS[name])
    if gist != recorded.get(key(route, name)):
        assert gist == route("de", *ANSWERS[name])[0], said
    assert german_in(" ".join(said)) == [], said


if __name__ == "__main__":
    shorten_the_big_checks(pytest.MonkeyPatch())
    verdicts = {key(route, name): route("de", *ANSWERS[name])[0] for route, name in ROUTES}
    RECORD.write_text(json.dumps(verdicts, indent=0) + "\n", encoding="utf-8")
