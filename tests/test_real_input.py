"""Every collected solution, in one class, through the real command."""

import pytest
from classroom import by_name, cases, mastermind, notebook, put, read_results, self_checked

from mastermind_kurs.rules import score

SCORERS, GENERATORS, PROGRAMS = cases("scorers"), cases("generators"), cases("programs")
UNNAMED = {"wrong_pins", "white_off", "white_too_high", "white_too_low", "red_off", "red_too_high", "red_too_low"}


def name(case):
    return case["name"]


@pytest.fixture(scope="module")
def students(tmp_path_factory):
    folder, files = tmp_path_factory.mktemp("real"), {}
    for case in SCORERS:
        files[f"{case['name']}/a.ipynb"] = notebook("04", bewerte_1=case["source"])
        files[f"{case['name']}/b.ipynb"] = notebook("06", solved=False, bewerte_2=case["source"])
    for case in GENERATORS:
        files[f"{case['name']}/a.ipynb"] = notebook("02", code_1=case["source"])
        files[f"{case['name']}/b.ipynb"] = notebook("06", solved=False, code_2=case["source"])
    for case in PROGRAMS:
        files[f"{case['name']}/programm.py"] = case["source"]  # the name does not tell the Aufgabe
    assert mastermind("grade", put(folder / "in", files), "--out", folder / "out").returncode == 0
    results = read_results(folder / "out")
    assert results["problems"] == []
    return by_name(results)


@pytest.mark.parametrize("aufgabe", [1, 2])
@pytest.mark.parametrize("case", SCORERS, ids=name)
def test_scorer(students, case, aufgabe):
    result, verdict = students[case["name"]]["exercises"][f"bewerte_{aufgabe}"], case[f"aufgabe{aufgabe}"]
    own = self_checked(f"bewerte_{aufgabe}", case["source"])
    assert result["status"] == own.status == ("passed" if verdict == "right" else "failed")
    if verdict == "right":
        assert result["points"] == result["max_points"] and result["diagnosis"] is None
        return
    assert (result["message"], result["diagnosis"]) == (own.finding.message, own.finding.diagnosis)
    assert result["diagnosis"] not in UNNAMED
    if verdict == "changes_list":
        assert (result["diagnosis"], result["points"]) == ("changes_list", result["max_points"] - 1)
        return
    example, namespace = result["counterexample"], {"print": lambda *_: None}
    exec(case["source"], namespace)
    try:
        got = list(namespace["bewerte"](example["code"][:], example["tipp"][:]))
    except (IndexError, TypeError):
        got = None
    assert got == example["got"] != example["expected"] == list(score(example["code"], example["tipp"]))
    assert result["points"] < result["max_points"]


def test_the_copy_of_aufgabe_1_is_shown_the_lessons_example(students):
    result = students["guess_digit_in_secret"]["exercises"]["bewerte_2"]
    assert (result["points"], result["diagnosis"]) == (3, "nothing_used_up")
    assert result["counterexample"] == {"code": [3, 3, 1, 2], "tipp": [3, 3, 3, 3], "expected": [2, 0], "got": [2, 2]}


@pytest.mark.parametrize("aufgabe", [1, 2])
@pytest.mark.parametrize("case", GENERATORS, ids=name)
def test_generator(students, case, aufgabe):
    result, verdict = students[case["name"]]["exercises"][f"code_{aufgabe}"], case[f"aufgabe{aufgabe}"]
    own = self_checked(f"code_{aufgabe}", case["source"])
    assert result["status"] == own.status == ("failed" if verdict == "wrong" else "passed")
    assert (result["points"] == result["max_points"]) == (verdict != "wrong") == (result["diagnosis"] is None)
    assert ("häufiger" in result["message"]) == bool(own.remark) == (verdict == "biased")


FAULTS = {
    "last_try_win_is_lost": ("spiel_1", "last_try_win_is_lost"),
    "winning_guess_not_counted": ("spiel_2", "count_off_by_one"),
    "new_secret_every_round": ("spiel_1", "new_secret_each_round"),
    "goes_on_after_win": ("spiel_2", "no_break"),
    "secret_printed": ("spiel_1", "secret_shown"),
    "thirteen_tries": ("spiel_2", "too_many_tries"),
    "scoring_of_1_kept": ("bewerte_2", "nothing_used_up"),
}


@pytest.mark.parametrize("case", PROGRAMS, ids=name)
def test_a_whole_program_loses_points_for_its_one_fault(students, case):
    exercises = {id: e for id, e in students[case["name"]]["exercises"].items() if e["status"] != "missing"}
    assert set(exercises) == {f"{part}_{case['aufgabe']}" for part in ("code", "bewerte", "spiel")}
    faults = [(id, entry["diagnosis"]) for id, entry in exercises.items() if entry["status"] != "passed"]
    assert faults == ([] if case["verdict"] == "right" else [FAULTS[case["name"]]])
    assert all(entry["status"] != "review" and entry["points"] > 0 for entry in exercises.values())
