"""Text cells of a solution notebook that are for the teacher alone. Each becomes a page; pupils get none of them."""

import re

from mastermind_kurs.language import Phrase, any_of
from mastermind_kurs.source.notebooks import Cell

# In every language at once: a heading that we missed would put the teacher's text into the lesson.
_FOR, _SHEET = any_of(Phrase("Für die Lehrperson")), any_of(Phrase("Beiblatt"))
HEADING = re.compile(rf"(?im)^ *#+ *{_FOR}\b(?P<sheet>, *{_SHEET})?:? *(?P<title>.*)")


def heading_of(cell: Cell) -> re.Match[str] | None:
    """None unless it is a teacher's cell."""
    return None if cell.is_code else HEADING.match(cell.source.lstrip())


def begins_a_period(cell: Cell) -> bool:
    """A «Beiblatt», such as a rubric, does not."""
    return bool((heading := heading_of(cell)) and not heading["sheet"])


def is_in_the_middle(number: int, cells: list[Cell]) -> bool:
    """Above the first code cell there is only the lesson's title, which belongs to the new period."""
    return any(cell.is_code for cell in cells[:number])
