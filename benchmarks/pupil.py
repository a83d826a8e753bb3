"""The CPU time that a pupil waits for. Usage: python benchmarks/pupil.py"""

import os
import subprocess
import sys
import time
from random import Random
from statistics import median

from classes import MODEL, cases
from game_parts import compose
from slipping import CORE_EXERCISES, SLIPS

from mastermind_kurs.board.game import choose_rules
from mastermind_kurs.course import EXERCISES
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.verdict.in_process import self_check
from mastermind_kurs.views.board import Board, Options
from mastermind_kurs.views.variants import games

ENDLESS = (
    "def bewerte(code, tipp):\n    while True:\n        try:\n            print(1)\n        except:\n            pass"
)


def cpu_time():
    """With that of finished subprocesses. The clock would also count what else runs on the machine."""
    return time.process_time() + os.times().children_user + os.times().children_system


def seconds(action, *arguments):
    start = cpu_time()
    action(*arguments)
    return cpu_time() - start


def check_seconds(exercise, source):
    """Once, with nothing remembered from an earlier check."""
    for module in list(sys.modules.values()):
        for value in vars(module).values() if module.__name__.startswith("mastermind_kurs.checks.playing") else ():
            if hasattr(value, "cache_clear"):
                value.cache_clear()
    return seconds(self_check, EXERCISES[exercise], [Cell(source, grade_id=exercise)])


def report(title, answers, aim):
    times = {name: check_seconds(exercise, source) for name, exercise, source in answers}
    slowest = max(times, key=times.get)
    over = sum(value >= aim for value in times.values())
    print(
        f"self-check, {title}: median {median(times.values()):.2f} s, slowest {times[slowest]:.2f} s ({slowest}),",
        f"{over} of {len(times)} over {aim} s",
    )


def collected(wrong):
    for kind, file in (("bewerte", "scorers"), ("code", "generators")):
        for case in cases(file):
            for n in (1, 2):
                if (case[f"aufgabe{n}"] not in ("right", "biased")) == wrong:
                    yield f"{case['name']} as {kind}_{n}", f"{kind}_{n}", case["source"]


def composed(seeds):
    return [(f"seed {seed}", f"spiel_{compose(seed).aufgabe}", compose(seed).source) for seed in seeds]


def slipped():
    for exercise in CORE_EXERCISES:
        for kind, slip in SLIPS.items():
            for source in Random(kind).sample(versions := slip(MODEL[exercise]), min(2, len(versions))):
                yield f"{kind} in {exercise}, {Random(source).random():.3f}", exercise, source


if __name__ == "__main__":
    marked = [case for case in cases("marks") if case["exercise"].startswith("spiel")]
    report("model answers", [(id, id, MODEL[id]) for id in EXERCISES], 0.5)
    report("right sample solutions", collected(wrong=False), 0.5)
    report("right sample games", [(c["name"], c["exercise"], c["source"]) for c in marked if c["due"] == "full"], 0.5)
    report("right composed games", composed(range(0, 200, 2)), 0.5)
    report("wrong sample solutions", collected(wrong=True), 1)
    report("wrong sample games", [(c["name"], c["exercise"], c["source"]) for c in marked if c["due"] != "full"], 1)
    report("wrong composed games", composed(range(1, 200, 2)), 1)
    report("model answers with a slip", slipped(), 1)
    print(f"self-check, endless loop with a bare except: {check_seconds('bewerte_2', ENDLESS):.2f} s")
    cold = [sys.executable, "-c", "import mastermind_kurs; mastermind_kurs.bilanz('knuth')"]
    print(f"bilanz('knuth') in a new Python: {seconds(subprocess.check_call, cold):.2f} s")
    rules, rng, start = choose_rules("luecken"), Random(1), cpu_time()
    board = Board(rules, games(rules), Options(coach=True))
    print(f"coach, 59,049 codes: {cpu_time() - start:.2f} s to draw the board,", end=" ")
    print(f"at most {max(seconds(board.submit, rules.draw(rng)) for _ in range(11)):.3f} s for a guess")
