"""Makes a lesson's text follow the course: the number of tries, and links to lessons that are new, renamed or gone."""

import posixpath
import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote, unquote

from mastermind_kurs.course import STOCK
from mastermind_kurs.language import Phrase, tr

from ..model.course import Lesson, has_mastermind

_LINK = re.compile(r"\[([^\]]*)\]\(([^):#]+)\.ipynb\)")
_LIST_ITEM = re.compile(r"\s*([-*]|\d+\.) ")
_OF_MASTERMIND = re.compile(r"(?s)<!-- Nur für Mastermind: -->\n(.*?\n)<!-- Ende -->\n?")
_OTHER_TITLE = Phrase("# Programmieren mit Python")


def following(text: str, own: str, lessons: Sequence[Lesson], files: Sequence[str]) -> str:
    """`own` is the path of the text's notebook, and `files` are those of all that are handed out."""
    for exercise in [*(one for lesson in lessons for one in lesson.declarations), *STOCK.values()]:
        text = exercise.with_tries(text)
    text = _OF_MASTERMIND.sub(r"\1" if has_mastermind(lessons) else "", text)
    paragraphs: list[str] = []
    for paragraph in text.split("\n\n"):
        lines = [new for line in paragraph.split("\n") if (new := _relinked(line, own, lessons, files)) is not None]
        if lines:
            paragraphs.append("\n".join(lines))
        elif _LIST_ITEM.match(paragraph) and paragraphs and re.fullmatch(r"\*\*.*\*\*", paragraphs[-1]):
            paragraphs.pop()  # the caption of a list that is gone
    return "\n\n".join(paragraphs)


def fit_start_page(cells: Sequence[Any], listing: Any, lessons: Sequence[Lesson]) -> None:
    """Gives it a title, and a link to every lesson. `listing` is the cell for those."""
    texts = [cell for cell in cells if cell.cell_type == "markdown"]
    linked = {unquote(link[2]) for cell in texts for link in _LINK.finditer(cell.source)}
    if links := [f"- [{one.title}]({quote(one.id)}.ipynb)" for one in lessons if one.id not in linked]:
        caption = [tr("**Weitere Lektionen**")] if linked else []
        listing.source = "\n\n".join([listing.source, *caption, "\n".join(links)])
    if not any(re.search(r"(?m)^# ", cell.source) for cell in texts):
        texts[0].source = f"{_OTHER_TITLE}\n\n{texts[0].source.lstrip()}"
    for cell in (cell for cell in texts if "attachment:" not in cell.source):
        cell.pop("attachments", None)


def _number(path: str) -> str:
    return posixpath.basename(path).partition("_")[0]


def _relinked(line: str, own: str, lessons: Sequence[Lesson], files: Sequence[str]) -> str | None:
    """None for a line that leads nowhere."""
    folder = posixpath.dirname(own)
    for link in _LINK.finditer(line):
        target = posixpath.normpath(posixpath.join(folder, unquote(link[2])))
        if f"{target}.ipynb" in files or target.startswith((".", "/")):
            continue
        renamed = [one for one in lessons if has_mastermind([one]) or not one.tasks]  # not another with its number
        others = [one for one in lessons if one.title == link[1]]
        others += [one for one in renamed if _number(one.name) == _number(target)]
        # A sentence that leads onward does so to the next lesson that is left. A list names that one anyway.
        if _number(target) > _number(own) and not _LIST_ITEM.match(line):
            later = [one for one in lessons if one.name[0].isdigit() and _number(one.name) > _number(target)]
            others += sorted(later, key=lambda one: one.name)
        if not others:
            return None
        path = quote(posixpath.relpath(f"/{others[0].id}", f"/{folder}"))
        line = line.replace(link[0], f"[{others[0].title}]({path}.ipynb)")
    return line
