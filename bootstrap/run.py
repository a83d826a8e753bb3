"""Runs a command in the course's environment."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from mastermind_kurs.language import languages, tr, use

from . import causes, environment

COURSE = Path(__file__).resolve().parents[1]
PROGRAM = "autograder" if environment.has_grader(COURSE) else "mastermind_lab"
EXTRAS = {"test": "[test,site]", "site": "[site]"}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", nargs="?", default=os.environ.get("MASTERMIND_LANGUAGE"))
    chosen, rest = parser.parse_known_args(arguments)
    if chosen.language in languages():  # the command itself objects to any other
        use(chosen.language)
    if not rest:
        arguments = rest = ["lab", *arguments]
    try:
        python = str(environment.ready(COURSE, EXTRAS.get(rest[0], "")))
    except OSError as error:
        sys.exit(causes.explain(str(error), environment.folder_for(COURSE)))
    except KeyboardInterrupt:
        sys.exit(tr("Abgebrochen. Beim nächsten Start geht die Einrichtung weiter."))
    if rest[0] == "test":
        return subprocess.call([python, "-m", "pytest", "-n", "auto", "--dist", "loadfile", *rest[1:]], cwd=COURSE)
    with subprocess.Popen([python, "-P", "-m", PROGRAM, *arguments]) as command:
        while True:
            try:
                return command.wait()
            except KeyboardInterrupt:
                continue  # the command got it too, and ends in its own way
