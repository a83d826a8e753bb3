"""Every witness for the whole corpus, repeated in a plain, fresh Python that has none of our code in it."""

import ast
import json
import re
import subprocess
import sys

import pytest
from classroom import cases, changed, graded, graded_program, marked_notebook
from game_parts import HELPERS, compose

from mastermind_kurs.exercises import EXERCISES
from mastermind_kurs.rules import score

REPLAY = """
import contextlib, io, json, random, sys
job, screen, seen = json.load(sys.stdin), io.StringIO(), []
def type_in(prompt=""):
    seen.append(screen.getvalue() + str(prompt))
    screen.seek(0), screen.truncate()
    if not job["typed"]:
        finish()
    return job["typed"].pop(0)
def finish():
    print(json.dumps(seen), file=sys.__stdout__, flush=True)
    __import__("os")._exit(0)
space = {"__name__": "__main__", "input": type_in, "display": print}
with contextlib.redirect_stdout(screen):
    random.seed(job["seed"])
    try:
        exec(job["source"], space)
    except SystemExit:
        pass
    for arguments in job["calls"]:
        random.seed(job["seed"]) if not seen else None
        try:
            seen.append(repr(space[job["function"]](*arguments)))
        except Exception as error:
            seen.append(type(error).__name__)
if not job["calls"]:
    seen.append(screen.getvalue())
finish()
"""


def replayed(source, seed=0, typed=(), function="", calls=()):
    job = {"source": source, "seed": seed, "typed": list(typed), "function": function, "calls": list(calls)}
    done = subprocess.run([sys.executable, "-I", "-c", REPLAY], input=json.dumps(job), capture_output=True, text=True)
    return json.loads(done.stdout)


def check_game(source, result):
    outputs, typed = zip(*result.transcript, strict=True)
    seen = replayed(source, result.witness["seed"], typed[:-1])
    assert len(seen) == len(outputs)
    for shown, real in zip(outputs, seen, strict=True):
        assert real == shown or "\n…\n" in shown and all(part in real for part in shown.split("\n…\n"))


def check_calls(source, function, result):
    shown = replayed(source, result.witness["seed"], function=function, calls=result.witness["calls"])[-1]
    if example := result.counterexample:
        assert result.witness["calls"] == [[example["code"], example["tipp"]]]
        assert example["expected"] == list(score(example["code"], example["tipp"]))
    if example and example["got"]:
        assert list(ast.literal_eval(shown)) == example["got"]
        assert example["got"] != example["expected"] or result.diagnosis == "changes_list"
    elif shown.endswith("Error"):
        assert "bricht" in result.message
    else:
        assert "nichts zurück" in result.message if shown == "None" else f"`{shown}`" in result.message


def check_draws(source, result):
    """A claim about chance: the code that it names does come, or never does."""
    drawn = set(replayed(source, function="erzeuge_code", calls=[[]] * 30_000))
    named = re.search(r"`(\[.*?\]|[\d?]{4})`", result.message)
    if result.diagnosis == "digit_never_appears":
        assert re.search(r"Ziffer (\d)", result.message)[1] not in "".join(drawn)
    elif result.diagnosis == "never_repeats":
        assert all(len(set(ast.literal_eval(code))) == 4 for code in drawn)
    elif result.diagnosis == "codes_missing":
        pattern = re.sub(r"[^\d?]", "", named[1]).replace("?", ".")
        assert not [code for code in drawn if re.fullmatch(pattern, re.sub(r"\D", "", code))]
    else:
        assert named[1] in drawn and (len(drawn) == 1) == (result.diagnosis == "always_the_same")


def check(exercise, source, result):
    declared = EXERCISES[exercise]
    assert result.status == "failed"
    if declared.function == "spiele":
        check_game(f"import random\nREPEATS = {declared.repeats}\n{HELPERS}\n{source}\nspiele()", result)
    elif result.witness:
        check_calls(source, declared.function, result)
    else:
        check_draws(source, result)


WRONG = [
    (f"{kind}_{aufgabe}", case)
    for kind, file in (("bewerte", "scorers"), ("code", "generators"))
    for case in cases(file)
    for aufgabe in (1, 2)
    if case[f"aufgabe{aufgabe}"] not in ("right", "biased")
]
WRONG += [(case["exercise"], case) for case in cases("marks") if case["kind"] in ("wrong", "no_credit")]


@pytest.mark.parametrize(("exercise", "case"), WRONG, ids=[f"{case['name']}-{id}" for id, case in WRONG])
def test_a_function(exercise, case):
    check(exercise, case["source"], graded(exercise, marked_notebook(exercise, case)))


@pytest.mark.parametrize("seed", range(1, 80, 2))
def test_a_composed_game(seed):
    game = compose(seed)
    check(exercise := f"spiel_{game.aufgabe}", game.source, graded(exercise, game.source))


PROGRAMS = [(case["aufgabe"], case) for case in cases("programs") if case["verdict"] == "wrong"]
PROGRAMS += [(case["exercise"][-1], case) for case in cases("marks") if case["kind"] == "unfinished"]


@pytest.mark.parametrize(("aufgabe", "case"), PROGRAMS, ids=[case["name"] for _, case in PROGRAMS])
def test_a_whole_program(aufgabe, case):
    (result,) = [result for result in graded_program(aufgabe, case["source"]).values() if result.status != "passed"]
    check_game(case["source"], result)
    assert not re.search(r"Funktion|bewerte\(|erzeuge_code|Aufruf|return", result.message + result.next_step)


@pytest.mark.parametrize(
    ("exercise", "source"),
    [
        ("bewerte_1", "rot = weiss = 0\n"
         + changed("bewerte_1", "    rot = 0\n    weiss = 0", "    global rot, weiss")),
        ("bewerte_2", changed("bewerte_2", "tipp):", "tipp, rest_code=[]):", "    rest_code = []\n", "")),
        ("liste", "ziffern = []\n" + changed("liste", "    ziffern = []\n", "")),
        ("code_2", "code = []\n" + changed("code_2", "    code = []\n", "")),
        ("gueltig_1", "alt = []\n" + changed("gueltig_1", "text.count(zeichen) > 1:", "zeichen in alt:",
                                             "    return True", "        alt.append(zeichen)\n    return True")),
    ],
)  # fmt: skip
def test_a_function_that_remembers_is_shown_both_calls(exercise, source):
    result = graded(exercise, source)
    assert len(result.witness["calls"]) > 1 and result.counterexample is None
    check(exercise, source, result)


@pytest.mark.parametrize(("exercise", "case"), [entry for entry in WRONG if entry[0] == "bewerte_2"][::2])
def test_the_example_shows_the_colour_of_the_diagnosis(exercise, case):
    result = graded(exercise, case["source"])
    if result.counterexample and result.counterexample["got"] and result.diagnosis != "changes_list":
        is_red_wrong = result.counterexample["got"][0] != result.counterexample["expected"][0]
        red_line = next(row for row in result.rubric if row["title"].startswith("Rote zählen"))
        assert is_red_wrong == (red_line["points"] == 0)
    else:
        assert result.witness
