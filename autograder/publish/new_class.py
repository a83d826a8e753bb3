"""Starts a class from another's edited lessons."""

import re
import shutil
from pathlib import Path

from ..files import Refusal
from ..model.course import CONFIG
from ..model.names import free_name


def copy_course(source: Path, name: str) -> Path:
    """Into a new folder beside `source`. Nothing about any pupil goes with it."""
    name = name.strip()
    if not re.fullmatch(r"\w([\w .-]{0,58}\w)?", name) or free_name(name, []) != name:
        raise Refusal("Gib der Klasse einen Namen aus Buchstaben und Ziffern, zum Beispiel 2b.")
    if (target := source.resolve().with_name(name)).exists():
        raise Refusal(f"«{target}» gibt es schon. Wähle einen anderen Namen.")
    for part in ("solutions", "lessons"):
        shutil.copytree(source / part, target / part, ignore=shutil.ignore_patterns(".ipynb_checkpoints"))
    shutil.copyfile(source / CONFIG, target / CONFIG)
    return target
