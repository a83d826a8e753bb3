"""Finds the Python in a document's text, and undoes what the word processor did to it.

Whatever is still wrong afterwards is graded as the pupil's own. So a fault that may be the document's is refused here.
"""

import builtins
import keyword
import re
from typing import NamedTuple

from mastermind_kurs.language import Phrase, tr
from mastermind_kurs.source.notebooks import Unreadable
from mastermind_kurs.source.statements import as_python, syntax_error

_DOUBLE, _SINGLE = '"“”„‟«»″', "'‘’‚‛‹›′´"
_QUOTES = '"', "'", _DOUBLE, _SINGLE
_STRAIGHT = str.maketrans(dict.fromkeys(_DOUBLE, '"') | dict.fromkeys(_SINGLE, "'"))
# What AutoCorrect makes of a minus, of `print(r)` and the like.
_TYPED = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | {"…": "...", "©": "(c)", "®": "(r)", "€": "(e)", "≤": "<=", "≥": ">=", "≠": "!=", "→": "->", "½": "1/2", "×": "*"}
)
# A comment or a string. One that straight quotes enclose may hold curly ones.
_LITERAL = re.compile(
    "|".join(
        [
            "#.*",
            *(rf"[{quotes}]{{3}}[\s\S]*?[{quotes}]{{3}}" for quotes in _QUOTES),
            *(rf"[{quotes}](?:\\[\s\S]|[^{quotes}\\\n])*+[{quotes}]" for quotes in _QUOTES),
        ]
    )
)
_FILLER = "\0"  # stands for each character of a string
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_WORDS = {*keyword.kwlist, "print", "repeat", "match", "case"}  # those that another word may follow
_BUILT_IN = {*_WORDS, *dir(builtins)}
_BLOCK = r"(def|class|if|elif|else|for|while|repeat|try|except|finally|with|match|case|async)\b"
_STATEMENT = re.compile(
    rf"""{_BLOCK}(?=\s*$|.*[:(=<>]) | (return|break|continue|pass|global|del|assert|raise|print|await)\b
    | (?i:{_BLOCK}.*:$ | import\ [\w.]+(\ as\ \w+)?(,\ ?[\w.]+)*;?$ | from\ [\w.]+\ import\b | print\ *[(\0])
    | [^\W\d][\w.]*\( | [^\W\d][\w.]*(\[.*\])?(,\ *\w+(\[.*\])?)*(:\ *[\w\[\]]+)?\ *[-+*/%]*=(?!>)
    | @\w | \0{{6}}.*\0$""",
    re.VERBOSE,
)
_BY_HAND = Phrase("Sieh dir das Dokument an und setze die Punkte von Hand, oder lass dir den Code als .py-Datei geben.")


class _Line(NamedTuple):
    """A statement's first line, or a line of prose."""

    place: int
    indent: int
    bare: str  # with the lines that continue it, without comments, and with filler for strings


def starts_as_python(text: str) -> bool:
    """For a plain file whose ending says nothing. Other languages do not end a block's head with a colon."""
    lines = _lines(_bare(text).split("\n"))
    has_block = any(re.match(rf"{_BLOCK}.*:$", line.bare) for line in lines)
    return has_block and bool(_STATEMENT.match(lines[0].bare)) and "```" not in text


def code_in(text: str) -> str:
    """With titles, names and other prose as comments. Empty if there is no code. Raises Unreadable."""
    text = re.sub("[\0\u00ad\u200b-\u200f\u2060\ufeff]", "", re.sub("[\v\f\x85\u2028\u2029]", "\n", text))
    text = re.sub("(?<=«)[\u00a0\u202f]|[\u00a0\u202f](?=»)", "", text)  # French spelling
    text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(4), re.sub(r"[^\S\n\t]", " ", text))
    careful = _code(_with_typed_signs(text))
    # Where a line was edited in the document, one string may open with a straight quote and close with a curly one.
    blunt = _code(_with_typed_signs(text.translate(_STRAIGHT)))
    is_mixed = re.search('"[^"\n“„«]*[”»]|"[^"\n„]*“ *[,)+]', careful)
    code = blunt if (is_mixed or syntax_error(careful)) and not syntax_error(blunt) else careful
    if syntax_error(code):
        _must_be_the_pupils_fault(code)
    return code


def _with_typed_signs(text: str) -> str:
    done, end = [], 0
    for match in _LITERAL.finditer(text):
        literal = match[0]
        if not literal.startswith("#"):
            width = 3 if len(literal) >= 6 and len(set(literal[:3].translate(_STRAIGHT))) == 1 else 1
            quote = literal[:width].translate(_STRAIGHT)
            literal = quote + literal[width:-width] + quote
        done += [text[end : match.start()].translate(_TYPED), literal]
        end = match.end()
    return "".join(done) + text[end:].translate(_TYPED)


def _bare(text: str) -> str:
    """Of the same length. A string over several lines becomes part of one line."""
    return _LITERAL.sub(lambda match: (" " if match[0].startswith("#") else _FILLER) * len(match[0]), text)


def _lines(bare: list[str]) -> list[_Line]:
    lines: list[_Line] = []
    is_open, depth = False, 0
    for index, line in enumerate(bare):
        if not (text := line.strip()):
            continue
        # A bracket that the pupil forgot to close does not swallow the rest.
        if is_open and not re.match(r"(?i)(def|while|elif|import)\b|(if|for|else)\b.*:$", text):
            lines[-1] = lines[-1]._replace(bare=f"{lines[-1].bare[-500:]} {text}")
        else:
            lines.append(_Line(index, len(line) - len(line.lstrip()), text))
            depth = 0
        depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        is_open = (depth > 0 or text.endswith("\\")) and bool(is_open or _STATEMENT.match(text) or lines[-1].indent)
    return lines


def _code(text: str) -> str:
    bare = _bare(text).split("\n")
    starts = [0]
    for physical in bare:
        starts.append(starts[-1] + len(physical) + 1)
    written = [text[start : end - 1] for start, end in zip(starts, starts[1:], strict=False)]
    lines, callable_names = _lines(bare), _BUILT_IN | set(re.findall(r"\b[Dd]ef (\w+)", text))
    callable_names |= {name.capitalize() for name in callable_names}
    # «Anna (2a)» is no call, but `spiel ()` is.
    sure = [one for one in lines if _STATEMENT.match(one.bare) or one.bare.partition(" (")[0] in callable_names]
    if not sure:
        return ""
    names, statements = {name for line in sure for name in _NAME.findall(line.bare)}, set(sure)
    for line, following in zip(lines, [*lines[1:], lines[-1]], strict=True):
        is_indented, is_below = line.indent > sure[0].indent, line.place > sure[-1].place
        # Between statements, a line may be one with a slip: `versuche 0`, `whlie True:`.
        may_be_code = is_indented or following.indent > line.indent or re.split(r"\W", line.bare)[0] in names
        is_prose = line.place < sure[0].place or (not is_indented if is_below else not may_be_code)
        if is_prose and line not in statements:
            written[line.place] = "# " + written[line.place].strip().replace("\n", "\n# ")
    return as_python(_with_small_letters("\n".join(written))).strip("\n") + "\n"


def _with_small_letters(code: str) -> str:
    """A word processor starts each line with a capital, and in English it makes «I» of `i`."""

    def fields(literal: re.Match[str]) -> str:
        """The names in an f-string are code too."""
        is_formatted = literal[0][0] != "#" and code[literal.start() - 1] in ("f", "F")
        return re.sub(
            r"(?s)(\{[^{}\n]*\})|.", lambda m: m[1] if is_formatted and m[1] else _FILLER * len(m[0]), literal[0]
        )

    bare = _LITERAL.sub(fields, code)
    firsts = {match.end() for match in re.finditer(r"(?m)^ *", bare)}
    found = list(_NAME.finditer(bare))
    known = _BUILT_IN | {name[0] for name in found}
    meant = _BUILT_IN | {name[0] for name in found if name.start() not in firsts} - {"I"}
    capitals = [name for name in found if name[0][0].isupper() and name[0] not in meant]
    if not any(name[0][0].lower() + name[0][1:] in known for name in capitals):
        return code  # it was pasted, and the capitals are the pupil's
    letters = list(code)
    for name in capitals:
        letters[name.start()] = name[0][0].lower()
    return "".join(letters)


def _must_be_the_pupils_fault(code: str) -> None:
    """Python names only the first error, and that may be a dialect's `print`. So each line is looked at here."""
    bare, levels, before = _bare(code), [0], ""
    physical = bare.split("\n")
    for line in _lines(physical):
        opens = before.endswith(":")
        lacks_colon = re.match(_BLOCK, before) and line.indent > levels[-1]
        is_right = line.indent > levels[-1] if opens or lacks_colon else line.indent in levels
        start = sum(len(one) + 1 for one in physical[: line.place])
        shown = code[start : start + len(physical[line.place])].strip()[:60]
        if not is_right:
            raise Unreadable(
                tr(
                    "Bei «{shown}» stimmt die Einrückung nicht. Das kann am Dokument liegen. {by_hand}",
                    shown=shown,
                    by_hand=_BY_HAND,
                )
            )
        outside = re.sub(r"[(\[{].*", "", line.bare)
        pairs = re.findall(r"(?=\b(\w+):? +(\w+))", outside)
        is_prose = not line.bare.endswith(":") and any(_WORDS.isdisjoint(pair) for pair in pairs)
        if is_prose or re.search(r"""[^\w\0-~]|["'|]""", line.bare):
            raise Unreadable(
                tr(
                    "Die Zeile «{shown}» ist kein Python. Das kann am Dokument liegen. {by_hand}",
                    shown=shown,
                    by_hand=_BY_HAND,
                )
            )
        levels, before = [level for level in levels if level < line.indent] + [line.indent], line.bare
