"""What the first release stored, and the names that its notebooks use, keep working."""

import inspect
import json
import pkgutil
import zipfile

import nbformat
import pytest
from classroom import ROOT, by_name, read_results
from nbclient import NotebookClient

from autograder import pipeline
from mastermind_kurs import handin
from mastermind_kurs.exercises import EXERCISES
from mastermind_kurs.own_work import load, saved_answer

RELEASED = ROOT / "tests" / "data" / "released"
NAMES = json.loads((RELEASED / "names.json").read_text(encoding="utf-8"))


def unpacked(name, folder):
    with zipfile.ZipFile(RELEASED / name) as archive:
        archive.extractall(folder)
    return folder


@pytest.mark.parametrize("name", NAMES)
def test_a_released_name_takes_its_released_arguments(name):
    found, released = pkgutil.resolve_name(name), NAMES[name]
    if not (inspect.isfunction(found) or released):
        return
    parameters = [p for p in inspect.signature(found).parameters.values() if p.name != "self"]
    assert [p.name for p in parameters[: len(released)]] == [entry.rstrip("=") for entry in released]
    required = {p.name for p in parameters if p.default is p.empty and p.kind is not p.VAR_POSITIONAL}
    assert required <= {entry for entry in released if not entry.endswith("=")}


def test_the_class_folder_opens_whole(tmp_path):
    folder = unpacked("class_folder.zip", tmp_path / "2a")
    before = read_results(folder)
    after = pipeline.run(RELEASED / "download.zip", folder, lessons=["02-07"])
    assert before.keys() <= after.keys() and after["format"] == 1
    assert (after["scale"], after["exercises"]) == (before["scale"], before["exercises"])
    for old, new in zip(before["students"], after["students"], strict=True):
        assert old.keys() <= new.keys()
        assert (new["id"], new["name"], new["max_points"]) == (old["id"], old["name"], old["max_points"])
        for id, entry in old["exercises"].items():
            assert entry.keys() <= new["exercises"][id].keys()
            if (old["name"], id) == ("Gül Gedacht", "liste"):  # a slip, which that release gave nothing for
                entry["points"] = 1.5
            for key in ("status", "points", "max_points", "comment", "overridden", "override_outdated", "code"):
                assert new["exercises"][id][key] == entry[key], (old["name"], id, key)
    manual = by_name(after)["Ben Muster"]["exercises"]["bewerte_1"]
    assert (manual["points"], manual["comment"]) == (3.5, "Mündlich gut erklärt.")


def test_the_hand_in_zip_is_graded(tmp_path):
    (student,) = pipeline.run(RELEASED / "hand_in.zip", tmp_path)["students"]
    assert (student["name"], student["points"], student["bonus_points"]) == ("Alina Beispiel", 30, 16)


def test_the_hand_in_zip_is_restored(tmp_path):
    handin.restore(tmp_path, (RELEASED / "hand_in.zip").read_bytes())
    assert {load(e, saved_answer(e, tmp_path))[0].status for e in EXERCISES.values()} == {"passed"}


@pytest.mark.parametrize("name", ["aufgabe1/05_spiel", "aufgabe2/06_mehrfach", "aufgabe2/07_spiel"])
def test_a_worked_lesson_still_runs(tmp_path, name):
    path = unpacked("hand_in.zip", tmp_path) / f"{name}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": path.parent}}).execute()
    checks = [cell for cell in notebook.cells if cell.cell_type == "code" and "selbsttest(" in cell.source]
    assert checks and all("mm-good" in str(cell.outputs) for cell in checks)
