"""Times `mastermind grade`. Usage: python benchmarks/grading.py [PUPILS] [--mixed] [--stock] [--bonus] [--loaded]"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import repeat
from pathlib import Path
from statistics import mean

import psutil
from classes import CORE, LESSONS, answers, mixed, write_class
from stock import stock_seconds

from mastermind_kurs.checks.generator import legal_codes

REPEATS = 5


def mastermind(*arguments):
    """Seconds, and the peak memory of the grader and its workers together in MB."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "autograder", *map(str, arguments)], stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error):
            # For an instant, a new worker is a copy of the grader, and shows the grader's memory as its own.
            workers = [child for child in process.children() if child.cmdline() != process.cmdline()]
            peak = max(peak, sum(one.memory_info().rss for one in [process, *workers]))
        with suppress(psutil.TimeoutExpired):
            assert process.wait(0.25) == 0
            return time.perf_counter() - start, peak / 2**20


def own_seconds(sources):
    """The CPU time of one pupil's two scorers for all pairs, in the tightest loop that Python has."""
    start = time.process_time()
    for exercise, repeats in (("bewerte_1", False), ("bewerte_2", True)):
        exec(sources[exercise], namespace := {})
        codes = list(map(list, legal_codes(repeats)))
        for code in codes:
            deque(map(namespace["bewerte"], repeat(code), codes), maxlen=0)
    return time.process_time() - start


def floor_of(classmates):
    with ProcessPoolExecutor() as pool:
        sample = list(pool.map(own_seconds, classmates[:25]))
    return sum(sample) * len(classmates) / len(sample) / os.cpu_count()


def against_floor(classmates, hand_ins, out):
    """Mean seconds, peak memory and the mean floor. The two take turns, since a shared machine's speed drifts."""
    floors, times, memories = [floor_of(classmates)], [], []
    for _ in range(REPEATS):
        shutil.rmtree(out, ignore_errors=True)  # with its cache
        seconds, memory = mastermind("grade", hand_ins, "--out", out)
        times.append(seconds)
        memories.append(memory)
        floors.append(floor_of(classmates))
    print(f"runs of {min(times):.1f} to {max(times):.1f} s, floors of {min(floors):.1f} to {max(floors):.1f} s")
    return mean(times), max(memories), mean(floors)


def verdicts(out):
    students = json.loads((out / "results.json").read_text(encoding="utf-8"))["students"]
    assert all(s["points"] == 30 and s["exercises"]["bewerte_2"]["checked"] == 1296**2 for s in students)
    return [[(e["points"], e["message"]) for e in student["exercises"].values()] for student in students]


def main(folder):
    count = next((int(argument) for argument in sys.argv[1:] if argument.isdigit()), 25)
    pupils, cores = range(count), os.cpu_count()
    lessons = [lesson for lesson in LESSONS if lesson.tasks] if "--bonus" in sys.argv else CORE
    hand_ins = write_class(folder / "in", pupils, lessons)
    full, memory, floor = against_floor(list(map(answers, pupils)), hand_ins, folder / "out")
    print(f"{count} pupils, {len(lessons)} lessons, {cores} cores: {full:.1f} s, {memory:.0f} MB", flush=True)
    first = verdicts(folder / "out")
    if "--loaded" in sys.argv:
        hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2 * cores)]
        try:
            seconds, _ = mastermind("grade", hand_ins, "--out", folder / "loaded")
        finally:
            for hog in hogs:
                hog.kill()
        print(f"under load: {seconds:.1f} s, same points and messages: {verdicts(folder / 'loaded') == first}")
    for path in (hand_ins / "p000").rglob("*.ipynb"):
        path.write_bytes(path.read_bytes().replace(b"Von Nummer", b"Neu von Nummer"))
    again, _ = mastermind("grade", hand_ins, "--out", folder / "out")
    print(f"again, with all answers of one pupil changed: {again:.1f} s, {again / full:.0%} of the full run")
    print(f"floor: {floor:.1f} s; the run takes {full / floor:.2f} times that", flush=True)
    seconds, _ = mastermind("quiz", folder / "out")
    print(f"mastermind quiz: {seconds:.1f} s", flush=True)
    if "--mixed" in sys.argv:
        hand_ins = write_class(folder / "in2", pupils, lessons, mixed)
        # A slip may keep `bewerte_1` from running, so the floor takes the right one.
        scorers = [mixed(pupil) | {"bewerte_1": answers(pupil)["bewerte_1"]} for pupil in pupils]
        seconds, _, floor = against_floor(scorers, hand_ins, folder / "mixed")
        students = json.loads((folder / "mixed" / "results.json").read_text(encoding="utf-8"))["students"]
        failed = [e for student in students for e in student["exercises"].values() if e["status"] != "passed"]
        print(f"mixed class: {seconds:.1f} s, floor {floor:.1f} s, {seconds / floor:.2f} times that")
        print(f"{len(failed)} wrong answers, {sum(bool(entry['slips']) for entry in failed)} with a slip", flush=True)
    if "--stock" in sys.argv:
        stock = stock_seconds(folder / "stock", pupils, CORE)
        print(f"stock nbgrader: {stock:.1f} s, {stock / full:.1f} times the run")
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "autograder", "--help"], capture_output=True, check=True)
    print(f"mastermind --help: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
