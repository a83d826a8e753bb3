"""An edit, and the tools to make one without touching the rest of the text."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ..language import Phrase
from ..source.statements import tree_of

# By kind, as pupils and teachers read it.
TITLES = {
    "print_for_return": Phrase("`print` statt `return`"),
    "missing_return": Phrase("Ein `return` fehlt"),
    "swapped": Phrase("Zwei Werte sind vertauscht"),
    "truth_as_text": Phrase("`True` oder `False` steht als Text da"),
    "missing_colon": Phrase("Ein Doppelpunkt fehlt"),
    "missing_comma": Phrase("Ein Komma fehlt"),
    "bracket": Phrase("Eine Klammer fehlt oder ist zu viel"),
    "missing_quote": Phrase("Ein Anführungszeichen fehlt"),
    "missing_import": Phrase("Ein `import` fehlt"),
    "equals": Phrase("`=` und `==` sind verwechselt"),
    "operator_order": Phrase("Zwei Zeichen stehen verkehrt, wie in `=+`"),
    "misspelt": Phrase("Ein Name ist falsch geschrieben"),
    "off_by_one": Phrase("Eine Zahl oder Grenze liegt um 1 daneben"),
    "indentation": Phrase("Die Einrückung stimmt nicht"),
    "stub_left": Phrase("Der Platzhalter `raise NotImplementedError()` steht noch da"),
    "missing_start": Phrase("Ein Startwert fehlt"),
    "missing_int": Phrase("Ein `int(...)` fehlt"),
    "missing_comparison": Phrase("Neben `or` oder `and` fehlt ein Vergleich"),
    "if_for_elif": Phrase("`if` statt `elif`"),
    "repeat": Phrase("`repeat` gibt es nur in TigerJython"),
}


class Edit(NamedTuple):
    kind: str
    source: str  # the whole text, edited
    about: str = ""  # the name that was misspelt: two different ones are two slips
    is_sure: bool = False  # if it helps, it is what was meant, even where a real fault is left
    remark: str = ""  # whole sentences for the message, where no witness would make the cause plain


class ChangedLine(NamedTuple):
    number: int  # of the line in the pupil's text
    before: str  # empty if a line was added
    after: str  # empty if it was removed


Replacement = tuple[ast.AST, str]


class Source:
    """Code that Python can read."""

    def __init__(self, text: str) -> None:
        self.text, self.lines, self.tree = text, text.split("\n"), tree_of(text)
        self.nodes = sorted((n for n in ast.walk(self.tree) if hasattr(n, "lineno")), key=self._start)
        self.functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]

    def _offset(self, line: int, column: int) -> int:
        before = sum(len(text) + 1 for text in self.lines[: line - 1])
        return before + len(self.lines[line - 1].encode()[:column].decode(errors="ignore"))  # ast counts bytes

    @staticmethod
    def _start(node: ast.AST) -> tuple[int, int]:
        return getattr(node, "lineno", 1), getattr(node, "col_offset", 0)

    def span(self, node: ast.AST) -> tuple[int, int]:
        end = getattr(node, "end_lineno", 1), getattr(node, "end_col_offset", 0)
        return self._offset(*self._start(node)), self._offset(*end)

    def of(self, node: ast.AST) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def replaced(self, replacements: Iterable[Replacement]) -> str:
        text, limit = self.text, len(self.text)
        for (start, end), new in sorted(((self.span(node), new) for node, new in replacements), reverse=True):
            if end <= limit:  # of two that overlap, the inner one is made
                text, limit = text[:start] + new + text[end:], start
        return text

    def all_and_each(self, kind: str, replacements: Sequence[Replacement], is_sure: bool = False) -> Iterator[Edit]:
        """The slip may be in one place, or made throughout."""
        for replacement in replacements:
            yield Edit(kind, self.replaced([replacement]), is_sure=is_sure)
        if len(replacements) > 1:
            yield Edit(kind, self.replaced(replacements), is_sure=is_sure)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def is_code(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def with_line(lines: Sequence[str], index: int, *new: str) -> str:
    """The text with these lines in the place of line `index`, which is counted from 0."""
    return "\n".join([*lines[:index], *new, *lines[index + 1 :]])


def other_indents(lines: Sequence[str], index: int) -> list[str]:
    """Where else this line could begin, nearest first: under any line that it could continue, or inside the last."""
    above = [line for line in lines[:index] if is_code(line)]
    below = [line for line in lines[index + 1 :] if is_code(line)][:1]
    indents = [indent_of(line) for line in below]
    if above and above[-1].split("#")[0].rstrip().endswith(":"):
        indents.append(indent_of(above[-1]) + "    ")
    else:
        depth = len(above[-1]) if above else 0
        for line in reversed(above):
            if len(indent_of(line)) < depth:
                depth = len(indent_of(line))
                indents.append(indent_of(line))
    own = indent_of(lines[index])
    return sorted(dict.fromkeys(i for i in indents or [""] if i != own), key=lambda i: abs(len(i) - len(own)))


def changes(before: str, after: str) -> list[ChangedLine]:
    old, new, found = before.split("\n"), after.split("\n"), []
    if len(old) == len(new):
        return [ChangedLine(n, a, b) for n, (a, b) in enumerate(zip(old, new, strict=True), 1) if a != b]
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for step in range(max(end - start, new_end - new_start) if tag != "equal" else 0):
            was, now = old[start:end][step:], new[new_start:new_end][step:]
            found.append(ChangedLine(start + step + 1, was[0] if was else "", now[0] if now else ""))
    return found


def renumbered(found: Iterable[ChangedLine], text: str, source: str) -> list[ChangedLine]:
    """Changes of `text`, by the lines of the `source` that it was made from."""
    old, new = source.split("\n"), text.split("\n")
    if len(old) == len(new):
        return list(found)
    numbers = {len(new) + 1: len(old) + 1}
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        numbers |= {new_start + n + 1: min(start + n, end) + 1 for n in range(new_end - new_start)}
    return [change._replace(number=numbers.get(change.number, change.number)) for change in found]
