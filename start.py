"""Runs `mastermind ARGS` (`lab` by default) or, with `test`, the tests. Sets up an environment first if need be.

This file is plain ASCII that Python 2.7 can parse, so that an old Python can say that it is too old.
The pupils' pack gets its messages in one language: see `_EARLY_MESSAGES` in `publish/pack.py`.
"""

import os
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    message = (
        "Der Kurs braucht Python 3.11 oder neuer. Dieses Python hat die Version {version}.\n"
        "Installiere ein neueres von python.org und starte nochmals."
        "\n[en] The course needs Python 3.11 or newer. Install it from python.org and start again."
    )
    sys.exit(message.format(version=sys.version.split()[0]))
# Windows lets you open a file inside a zip, and then unpacks only that one.
if not os.path.isfile(os.path.join(os.path.dirname(__file__), "bootstrap", "run.py")):  # noqa: PTH113, PTH118, PTH120
    sys.exit(
        "Neben start.py fehlt der Rest des Kurses. Entpacke die ZIP-Datei ganz und starte im entpackten Ordner."
        "\n[en] The rest of the course is missing. Extract the whole zip file and start in the extracted folder."
    )

if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(__file__))  # noqa: PTH120 - `python -P` and `-I` leave it out
    from bootstrap.run import main

    sys.exit(main(sys.argv[1:]))
