"""What «Kurs-starten» runs in the pupils' pack, where this file lies in `mastermind_kurs/starter/mastermind_lab/`."""

import sys
from pathlib import Path

from mastermind_kurs.language import tr

from .server import serve_lessons

folder = Path(__file__).resolve().parents[3]
_command, *options = sys.argv[1:]
try:
    sys.exit(serve_lessons(folder, options))
except OSError as error:
    sys.exit(
        tr(
            "In «{folder}» lässt sich nichts speichern ({cause}). "
            "Kopiere den ganzen Ordner in deinen Benutzerordner und starte dort.",
            folder=folder,
            cause=error.strerror,
        )
    )
