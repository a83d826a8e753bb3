"""Times a term: ten downloads into one class folder. Usage: python benchmarks/downloads.py [PUPILS]

Every file differs from every other, in a cell beside the answers. The answers themselves are alike and so come from
the cache: what is measured is the record, not the checks.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from classes import CORE
from classroom import insert, notebook, put, zipped
from grading import mastermind


def download(folder, pupils, week):
    files = {
        f"Person {pupil}_{pupil}_assignsubmission_file/{lesson.name}.ipynb": insert(
            notebook(lesson.name), 0, f"# Nummer {pupil}, Woche {week}"
        )
        for pupil in range(pupils)
        for lesson in CORE
    }
    return put(folder, {"abgaben.zip": zipped(files)}) / "abgaben.zip"


def main(folder):
    pupils, out = int(sys.argv[1]) if sys.argv[1:] else 25, folder / "out"
    for week in range(1, 11):
        seconds, memory = mastermind("grade", path := download(folder, pupils, week), "--out", out)
        size = (out / ".mastermind" / "record.db").stat().st_size / 2**20
        print(f"download {week}: {seconds:.1f} s, {memory:.0f} MB of memory, record {size:.1f} MB", flush=True)
    again = statistics.median(mastermind("grade", path, "--out", out)[0] for _ in range(3))
    print(f"the last one again, with nothing new: {again:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
