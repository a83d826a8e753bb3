"""Keeps `translations/` up to date: `python -m autograder.publish.catalogue [NEW_LANGUAGE]`."""

import ast
import builtins
import io
import keyword
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from mastermind_kurs.course.declaration import DATA_FILE
from mastermind_kurs.language import FOLDERS, NAME, languages, speaking

from ..files import write
from ..model.course import read_notebook, shipped
from ..model.editions import EDITIONS
from ..model.translating import LESSON, Dictionary
from .edition import MADE_FROM, edition

_KEYWORDS: Any = {"tr": None, "_": None, "tr_count": (1, 2), "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_KEYWORDS |= {"gettext": None, "tr_as": ((1, "c"), 2)}
_FOR_PUPILS = ("mastermind_kurs/", "bootstrap/", "autograder/publish/lab/")
_FIELD = re.compile(r"\{([^\W\d][\w.]*)(?:[!:][^{}\s]*)?\}|%\((\w+)\)")

Entry = tuple[str | None, str | tuple[str, ...]]  # a context, and a text or its singular and plural


def sources() -> list[Path]:
    folders = [shipped() / name for name in ("solutions", "mastermind_kurs", "autograder", "bootstrap")]
    found = [path for folder in folders for path in sorted(folder.rglob("[!.]*.*"), key=Path.as_posix)]
    found += sorted((shipped() / EDITIONS).glob("*.py"))
    return [path for path in found if path.suffix in (".py", ".js", ".html", ".ipynb") and path.parent.name[0] != "."]


def _noted(found: list[str], text: str) -> str:
    found.append(text)
    return text


def _in_python(source: str) -> Iterator[Entry]:
    """Babel's own reader misses a call inside an f-string, or inside another call that it knows."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        match getattr(call.func, "id", ""), call.args:
            case "tr" | "Phrase", [ast.Constant(str(text))]:
                yield None, text
            case "tr_as", [ast.Constant(str(context)), ast.Constant(str(text))]:
                yield context, text
            case "tr_count", [ast.Constant(str(one)), ast.Constant(str(many)), _]:
                yield None, (one, many)
            case "tr_name" | "Name", [ast.Constant(str(name))]:
                yield NAME, name


def entries_of(path: Path) -> Iterator[Entry]:
    if path.suffix == ".py":
        yield from _in_python(path.read_text("utf-8"))
    elif path.suffix == ".ipynb":
        names: list[str] = []
        texts: list[str] = []
        Dictionary(partial(_noted, names), partial(_noted, texts)).notebook(read_notebook(path))
        yield from ((NAME, name) for name in names if _is_free(name))
        yield from ((LESSON, text) for text in texts)
    else:
        is_a_template = path.suffix == ".html" and path.parent.name == "templates"
        method = "jinja2.ext:babel_extract" if is_a_template else "javascript"
        options = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
        yield from ((context, text) for _, text, _, context in extract_from_file(method, path, _KEYWORDS, (), options))


def extracted() -> Catalog:
    template = Catalog()
    for path in sources():
        for context, text in entries_of(path):
            template.add(text, locations=[(path.relative_to(shipped()).as_posix(), None)], context=context)  # type: ignore[list-item]
    return template


def read(language: str) -> Catalog:
    path = shipped() / EDITIONS / f"{language}.po"
    return read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog(language, fuzzy=False)


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def _fields(text: str) -> set[str]:
    return {"".join(field) for field in _FIELD.findall(text)}


def _has_its_fields(message: Message, names: dict[str, str]) -> bool:
    due, forms = _fields(" ".join(_forms(message.id))), _forms(message.string)
    if message.context == LESSON:  # those of an f-string are variables
        due = {names.get(one, one) for one in due}
    # A singular may say "one" where the plural has its count.
    singular = _fields(forms[0]) | due & {"count", "num"} if message.pluralizable else _fields(forms[0])
    return singular == due and all(_fields(form) == due for form in forms[1:])


def _is_free(name: str) -> bool:
    return not keyword.iskeyword(name) and not hasattr(builtins, name)


def faults(catalog: Catalog) -> Iterator[str]:
    """Texts without a translation or with other fields than the German, and names that Python could not tell apart."""
    names = {str(one.id): str(one.string) for one in catalog if one.context == NAME}
    for message in list(catalog)[1:]:
        german, own = message.id, str(message.string)
        if message.fuzzy or not all(_forms(message.string)):
            yield f"Not translated: {german!r}"
        elif not _has_its_fields(message, names):
            yield f"Other fields than in {german!r}: {own!r}"
        elif message.context == NAME and own != german and not (own.isidentifier() and _is_free(own)):
            yield f"Python has no use for the name {own!r}, or has its own."
        elif message.context == NAME and list(names.values()).count(own) > 1:
            yield f"{own!r} stands for several names, one of them {german!r}"


def compiled(catalog: Catalog) -> dict[Path, bytes]:
    """All of it for the teacher's side. Pupils get their own texts and the names."""
    pupils, files = Catalog(catalog.locale, fuzzy=False), {}
    for message in list(catalog)[1:]:
        if message.context == NAME or any(place.startswith(_FOR_PUPILS) for place, _ in message.locations):
            pupils[message.id] = message
    for package, part in (("mastermind_kurs", pupils), ("autograder", catalog)):
        part.creation_date, part.revision_date = catalog.creation_date, catalog.revision_date
        write_mo(data := io.BytesIO(), part)
        files[shipped() / package / "locale" / f"{catalog.locale}.mo"] = data.getvalue()
    return files


def updated(language: str, template: Catalog) -> Catalog:
    """A text that was reworded keeps its translation, marked as fuzzy."""
    (catalog := read(language)).update(template, update_creation_date=False)
    return catalog


def renew_the_courses() -> None:
    """Their lessons, and the package's copies of their data files."""
    for code in languages()[1:]:
        (shipped() / EDITIONS / code / MADE_FROM).unlink(missing_ok=True)
        with speaking(code):
            write(FOLDERS[0] / f"{code}.json", (edition(shipped()) / "lessons" / DATA_FILE).read_bytes())


def main(new: list[str]) -> int:
    template = extracted()
    found: list[str] = []
    for code in sorted({*new, *(path.stem for path in (shipped() / EDITIONS).glob("*.po"))}):
        write_po(data := io.BytesIO(), catalog := updated(code, template), width=120, ignore_obsolete=True)
        write(shipped() / EDITIONS / f"{code}.po", data.getvalue())
        for path, content in compiled(read(code)).items():
            write(path, content)
        found += [f"{code}.po: {fault}" for fault in faults(catalog)]
    if found:
        print(*found, sep="\n")
        return 1
    # This process has read the old catalogues.
    return subprocess.call([sys.executable, "-c", f"import {__spec__.name} as own; own.renew_the_courses()"])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
