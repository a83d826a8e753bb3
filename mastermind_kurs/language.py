"""The language that we speak. Texts are written in German, and gettext finds them in the other catalogues."""

import gettext
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path

GERMAN = "de"
NAME = "name"  # the context of Python names in a catalogue
# The teacher's side adds a folder: pupils are not handed the words of rubrics, model answers and class tests.
FOLDERS = [Path(__file__).with_name("locale")]

_of_the_process = GERMAN
_of_this_thread: ContextVar[str] = ContextVar("language", default="")


@cache
def languages() -> list[str]:
    return [GERMAN, *sorted(path.stem for path in FOLDERS[0].glob("*.mo"))]


def language() -> str:
    return _of_this_thread.get() or _of_the_process


def use(language: str) -> None:
    """For a whole kernel or command, with its threads and callbacks."""
    global _of_the_process
    _of_the_process = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For a block, in this thread alone: one class may hand in lessons of both editions."""
    token = _of_this_thread.set(language)
    try:
        yield
    finally:
        _of_this_thread.reset(token)


@cache
def _read(language: str, folder: Path) -> gettext.NullTranslations:
    if not (path := folder / f"{language}.mo").is_file():
        return gettext.NullTranslations()
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)


def catalogue() -> gettext.NullTranslations:
    return _read(language(), FOLDERS[-1])


def tr(text: str, /, **fields: object) -> str:
    """A whole sentence or label, with its fields filled in as by `str.format`."""
    return _filled(catalogue().gettext(text), fields)


def tr_as(context: str, text: str, /, **fields: object) -> str:
    """For a German text with more than one meaning."""
    return _filled(catalogue().pgettext(context, text), fields)


def tr_count(one: str, many: str, count: float, /, **fields: object) -> str:
    """It has the field `{count}`."""
    return _filled(plural_form(one, many, count), {"count": count} | fields)


def plural_form(one: str, many: str, count: float) -> str:
    """gettext knows only whole numbers, so half a point takes the form of two."""
    return catalogue().ngettext(one, many, 2 if count % 1 else int(count))


def tr_name(name: str, /) -> str:
    """A name that pupils type: `bewerte` is `score`."""
    return catalogue().pgettext(NAME, name)


def with_names(code: str) -> str:
    """Code of ours, with the names that pupils know. Words in its texts and comments count as names too."""
    return re.sub(r"(?<![.\w])\w+", lambda match: tr_name(match[0]), code)


def quoted(text: object) -> str:
    return tr("«{text}»", text=text)


def _filled(text: str, fields: dict[str, object]) -> str:
    return text.format(**fields) if fields else text


@dataclass(frozen=True)
class Phrase:
    """A text in a constant or a table. It is translated when it is used, and the type checker sees to that."""

    german: str

    def __str__(self) -> str:
        return tr(self.german)

    def format(self, **fields: object) -> str:
        return tr(self.german, **fields)

    def in_every_language(self) -> list[str]:
        """For reading what we have handed out, in whichever edition."""
        return [_read(one, FOLDERS[-1]).gettext(self.german) for one in languages()]


@dataclass(frozen=True)
class Name:
    """As `Phrase`, for a name that pupils type."""

    german: str

    def __str__(self) -> str:
        return tr_name(self.german)

    def in_every_language(self) -> list[str]:
        return [_read(one, FOLDERS[-1]).pgettext(NAME, self.german) for one in languages()]


def any_of(*words: Name | Phrase) -> str:
    """A pattern for these in every edition."""
    return f"(?:{'|'.join(re.escape(text) for one in words for text in one.in_every_language())})"
