"""What a catalogue costs at the start, in CPU time of a new Python. Usage: python benchmarks/languages.py"""

import subprocess
import sys
from statistics import median

from pupil import seconds

SELF_CHECK = "from mastermind_kurs import {0}\ndef {1}(a, b): return 0, 0\n{0}('bewerte_1')"
COMMANDS = {
    "--help, German": ["-m", "autograder", "--help"],
    "--help, English": ["-m", "autograder", "--language", "en", "--help"],
    "first self-check, German": ["-c", SELF_CHECK.format("selbsttest", "bewerte")],
    "first self-check, English": ["-c", SELF_CHECK.format("self_check", "score")],
}

if __name__ == "__main__":
    for title, arguments in COMMANDS.items():
        times = [seconds(subprocess.check_output, [sys.executable, *arguments]) for _ in range(15)]
        print(f"{title}: median {median(times):.2f} s")
