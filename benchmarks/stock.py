"""Stock nbgrader, with its own executor and the course's checks written as plain asserts.

Its notebooks hold only the answer and test cells, so it is spared the lessons' widgets and self-checks.
"""

import json
import os
import subprocess
import sys
import sysconfig
import time

from classes import answers

from autograder.model.notebook import make_cell, make_notebook

SCORE = """
import itertools, random
def score(code, tipp):
    rot = sum(a == b for a, b in zip(code, tipp))
    return rot, sum(min(code.count(z), tipp.count(z)) for z in set(tipp)) - rot
legal = [list(c) for c in itertools.product(range(1, 7), repeat=4) if REPEATS or len(set(c)) == 4]
"""
GAME = """
import contextlib, io
erzeuge_code, in_liste, bewerte = lambda: [1, 2, 3, 4], lambda text: [int(z) for z in text], score
ist_gueltig = lambda text: text.isdigit() and in_liste(text) in legal
for guesses, ending in [(["1234"], "Gewonnen"), (["6543"] * 4 + ["1234"], "5"), (["6543"] * 11 + ["1234"], "Gewonnen"),
                        (["6543"] * 12, "Verloren"), (["12a4", "123"] + ["6543"] * 12, "Verloren")]:
    script = iter(guesses)
    input = lambda prompt="": next(script)
    with contextlib.redirect_stdout(io.StringIO()) as out:
        spiele()
    assert ending in out.getvalue().splitlines()[-1] and next(script, None) is None
"""
CHECKS = {
    "erzeuge_code": "n = 27200 if REPEATS else 7100\n"
    "assert {tuple(erzeuge_code()) for _ in range(n)} == set(map(tuple, legal))",
    "in_liste": "for code in legal:\n    assert in_liste(''.join(map(str, code))) == code",
    "ist_gueltig": "for code in legal:\n    assert ist_gueltig(''.join(map(str, code)))\n"
    "assert not ist_gueltig('12a4')",
    "bewerte": "for c in legal:\n    for t in legal:\n        assert tuple(bewerte(c[:], t[:])) == score(c, t)",
    "spiele": GAME,
}


def _notebook(lesson, sources):
    cells = []
    for task in lesson.tasks:
        common = {"schema_version": 3, "task": False}
        answer = common | {"grade": False, "grade_id": task.id, "locked": False, "solution": True}
        test = common | {
            "grade": True,
            "grade_id": task.test_id,
            "locked": True,
            "solution": False,
            "points": task.points,
        }
        check = f"REPEATS = {task.exercise.repeats}{SCORE}{CHECKS[task.function]}"
        cells += [
            make_cell(sources[task.id], metadata={"nbgrader": answer}),
            make_cell(check, metadata={"nbgrader": test}),
        ]
    return json.dumps(make_notebook(cells))


def stock_seconds(folder, pupils, lessons):
    """The time of `nbgrader autograde` alone, once for each assignment."""
    places = {"source": 0} | {f"submitted/p{pupil:03}": pupil for pupil in pupils}
    for place, pupil in places.items():
        for lesson in lessons:
            (path := folder / place / f"{lesson.id}.ipynb").parent.mkdir(parents=True, exist_ok=True)
            path.write_text(_notebook(lesson, answers(pupil)), encoding="utf-8")
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}

    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)

    assignments = sorted({lesson.assignment for lesson in lessons})
    for assignment in assignments:
        nbgrader("generate_assignment", assignment)
    start = time.perf_counter()
    for assignment in assignments:
        nbgrader("autograde", assignment, "--Execute.timeout=300")
    seconds = time.perf_counter() - start
    nbgrader("export")
    rows = [line.split(",") for line in (folder / "grades.csv").read_text(encoding="utf-8").splitlines()[1:]]
    assert sum(float(row[-2]) for row in rows) == 30 * len(pupils), "stock nbgrader did not give full marks"
    return seconds
