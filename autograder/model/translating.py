"""Translates a solution notebook: its text by the paragraph, and in its code the names, texts and comments.

So a model answer and a test are written once. What the catalogue lacks, such as a teacher's own sentence, stays.
"""

import re
from base64 import b64encode
from collections.abc import Callable, Container
from functools import cache
from typing import Any, NamedTuple

from mastermind_kurs.language import FOLDERS, NAME, catalogue, speaking
from mastermind_kurs.source.notebooks import source_of

LESSON = "lesson"  # the context of a notebook's texts in a catalogue
_TOKEN = re.compile(
    r"""(?P<hash>\#\ *)(?P<comment>.*)
    | (?P<prefix>\b[rf]+)?(?P<quote>"{3}|'{3}|"|')(?P<text>(?:\\.|[^\\])*?)(?P=quote)
    | (?<![.\w])(?P<name>[^\W\d]\w*)""",
    re.VERBOSE,
)
_SETTING = re.compile(r"(?:(function|given|test)|title|task|way_back): *")  # in an EXERCISE block: code, or else text
_KEY = re.compile(r"#|(check|repeats):")  # nbgrader's markers, and settings that are the same in every language
_PARAGRAPH = re.compile(r"(?ms)^```python\n(?P<code>.*?)^```|^```.*?^```|^[^\n]+(?:\n(?!```)[^\n]+)*")


class Dictionary(NamedTuple):
    name: Callable[[str], str]
    text: Callable[[str], str]

    def words(self, text: str) -> str:
        return self.text(text) if re.search(r"[^\W\d]{2}", text) else text

    def code(self, source: str) -> str:
        return _TOKEN.sub(self._token, source)

    def _token(self, token: re.Match[str]) -> str:
        if token["name"]:
            return self.name(token["name"])
        if token["quote"]:
            prefix, text = token["prefix"] or "", self.words(token["text"])
            if "f" in prefix and text == token["text"]:  # a teacher's own sentence, whose variables are renamed too
                text = re.sub(r"\{[^{}:!]*", lambda field: self.code(field[0]), text)
            return f"{prefix}{token['quote']}{text}{token['quote']}"
        if setting := _SETTING.match(comment := token["comment"]):
            return token["hash"] + setting[0] + (self.code if setting[1] else self.words)(comment[setting.end() :])
        return token[0] if _KEY.match(comment) else token["hash"] + self.words(comment)

    def markdown(self, source: str) -> str:
        return _PARAGRAPH.sub(
            lambda one: f"```python\n{self.code(one['code'])}```" if one["code"] else self.words(one[0]), source
        )

    def notebook(self, notebook: dict[str, Any], names_only: Container[int] = ()) -> dict[str, Any]:
        """The cells at the places `names_only` keep their texts."""
        cells = []
        for number, cell in enumerate(one for one in notebook["cells"] if isinstance(one, dict)):
            words = self._replace(text=str) if number in names_only else self
            source = (words.code if cell.get("cell_type") == "code" else words.markdown)(source_of(cell))
            cells.append(cell | {"source": source.splitlines(keepends=True)})
        return notebook | {"cells": cells}


def _entries(language: str, context: str) -> dict[str, str]:
    with speaking(language):
        entries = getattr(catalogue(), "_catalog", {})  # gettext has no public way to list them
    prefix = f"{context}\x04"
    return {key.removeprefix(prefix): text for key, text in entries.items() if str(key).startswith(prefix)}


@cache
def dictionary(source: str, target: str) -> Dictionary:
    """By way of German, which each catalogue begins with."""

    def lookup(context: str) -> Callable[[str], str]:
        back = {text: german for german, text in _entries(source, context).items()}
        onward = _entries(target, context)
        return lambda text: onward.get(german := back.get(text, text), german)

    return Dictionary(lookup(NAME), lookup(LESSON))


def with_pictures(notebook: dict[str, Any], language: str) -> dict[str, Any]:
    """Those that have words in them are drawn for each language, by `translations/pictures.py`."""
    drawn = {path.name: path for path in (FOLDERS[-1] / language).glob("*.png")}
    cells = [dict(cell) for cell in notebook["cells"]]
    for cell in (cell for cell in cells if cell.get("attachments")):
        own = {
            name: {"image/png": b64encode(drawn[name].read_bytes()).decode()}
            for name in drawn.keys() & cell["attachments"].keys()
        }
        cell["attachments"] = cell["attachments"] | own
    return notebook | {"cells": cells}
