"""Times what a pupil waits for. Usage: python benchmarks/pupil.py"""

import subprocess
import sys
import time
from random import Random
from statistics import median

from classes import MODEL, cases

from mastermind_kurs.exercises import EXERCISES
from mastermind_kurs.game import LEVELS
from mastermind_kurs.own_work import self_check
from mastermind_kurs.views.board import Board, Options
from mastermind_kurs.views.variants import games

ENDLESS = (
    "def bewerte(code, tipp):\n    while True:\n        try:\n            print(1)\n        except:\n            pass"
)


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def check_seconds(exercise, source):
    exec(source, namespace := {})
    return median(seconds(self_check, EXERCISES[exercise], namespace) for _ in range(3))


def report(title, times):
    slowest = max(times, key=times.get)
    over = sum(value >= 0.5 for value in times.values())
    print(
        f"{title}: median {median(times.values()):.2f} s, slowest {times[slowest]:.2f} s ({slowest}),",
        f"{over} of {len(times)} over 0.5 s",
    )


if __name__ == "__main__":
    report("self-check, model answers", {id: check_seconds(id, MODEL[id]) for id in EXERCISES})
    collected = [
        (f"{kind}_{n}", case)
        for kind, file in (("bewerte", "scorers"), ("code", "generators"))
        for case in cases(file)
        for n in (1, 2)
    ]
    report(
        "self-check, collected solutions",
        {f"{case['name']} as {id}": check_seconds(id, case["source"]) for id, case in collected},
    )
    print(f"self-check, endless loop with a bare except: {check_seconds('bewerte_2', ENDLESS):.2f} s")
    cold = [sys.executable, "-c", "import mastermind_kurs; mastermind_kurs.bilanz('knuth')"]
    print(f"bilanz('knuth') in a new Python: {seconds(subprocess.check_call, cold):.2f} s")
    rules, rng, start = LEVELS["luecken"], Random(1), time.perf_counter()
    board = Board(rules, games(rules), Options(coach=True))
    print(f"coach, 59,049 codes: {time.perf_counter() - start:.2f} s to draw the board,", end=" ")
    print(f"at most {max(seconds(board.submit, rules.draw(rng)) for _ in range(11)):.3f} s for a guess")
