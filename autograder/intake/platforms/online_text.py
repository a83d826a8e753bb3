"""Moodle's `…_assignsubmission_onlinetext/onlinetext.html`, which is mostly a greeting beside the files."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ...model.hand_in import HandedFile

_MARKER = re.compile(r"_assignsubmission_onlinetext[_/]")
_ONLY_TEXT = (
    "Abgegeben wurde nur ein Online-Text und keine Datei. "
    "Automatisch bewerten lassen sich nur Notebooks und .py-Dateien."
)


def without_online_text(files: Sequence[HandedFile]) -> list[HandedFile]:
    """One sender's files. The text and its pictures stay, as a problem, only if there is nothing else."""
    others = [file for file in files if file.versions or not _MARKER.search(file.path)]
    return others or [replace(f, fault=_ONLY_TEXT) if f.name.endswith("onlinetext.html") else f for f in files]
