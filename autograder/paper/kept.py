"""A round's sheets as they were made. They may lie on the pupils' desks, so neither they nor their key ever change."""

import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mastermind_kurs.language import GERMAN, tr

from ..files import Refusal
from ..model.paper import DATA, KEY, SHEETS
from ..model.plain import UNFIT, typed

FORMAT = 1


@dataclass(frozen=True)
class KeptSheet:
    id: str  # the pupil's
    questions: list[dict[str, Any]]
    # Both are HTML, without the name: a namesake may still arrive.
    sheet: str = ""
    key: str = ""
    language: str = GERMAN  # of the sheet. Its key is in that of the class


@dataclass(frozen=True)
class Kept:
    """The content of `fragen.json`."""

    format: int = FORMAT
    students: list[KeptSheet] = field(default_factory=list)
    earlier: list[list[KeptSheet]] = field(default_factory=list)  # the series that the teacher has replaced

    @property
    def series(self) -> int:
        return len(self.earlier) + 1

    def with_new_series(self) -> "Kept":
        return Kept(earlier=[*self.earlier, self.students]) if self.students else self


def read(place: Path) -> Kept:
    try:
        kept = typed(json.loads((place / DATA).read_bytes()), Kept)
        return kept if all(one.key for one in kept.students) else _with_pages(kept, place)
    except (FileNotFoundError, *UNFIT):
        if not (place / KEY).exists():
            return Kept()
        raise Refusal(
            tr(
                "In «{place}» fehlt «{data}» oder «{sheets}», oder eine davon ist beschädigt. Neue Blätter würden "
                "die Lösungen zu den bisherigen ersetzen. Verschiebe zuerst «{key}» von dort an einen anderen Ort.",
                place=place,
                data=DATA,
                sheets=SHEETS,
                key=KEY,
            )
        ) from None


def _with_pages(kept: Kept, place: Path) -> Kept:
    """An earlier release kept sheets and key in its pages alone, in the order of `fragen.json`."""
    sheets, key = ((place / name).read_text(encoding="utf-8") for name in (SHEETS, KEY))
    articles = re.findall(r'<article (class="\w*")>.*?</header>(.*?)</article>', sheets, re.DOTALL)
    sections = re.findall(r"<section>.*?</h3>(.*?)</section>", key, re.DOTALL)
    students = [
        replace(one, sheet=f"<div {look}>{article}</div>", key=section)
        for one, (look, article), section in zip(kept.students, articles, sections, strict=True)
    ]
    return replace(kept, students=students)
