"""Times `mastermind quiz`. Usage: python benchmarks/quiz.py [PUPILS]"""

import json
import sys
import tempfile
from pathlib import Path

from classes import CORE, write_class
from grading import mastermind

if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 25
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out")
        mastermind("grade", write_class(Path(scratch, "in"), range(count), CORE), "--out", out)
        seconds, _ = mastermind("quiz", out)
        students = json.loads((out / "fragen.json").read_text(encoding="utf-8"))["students"]
    print(f"{len(students)} sheets, {sum(len(one['questions']) for one in students)} questions: {seconds:.1f} s")
