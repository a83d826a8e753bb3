"""The slips that keep Python from reading the code."""

import builtins
import keyword
import random
import re
from collections.abc import Callable, Iterator

from ..course import EXERCISES
from ..running.records import Crash
from ..source.statements import syntax_error
from .edits import Edit, indent_of, is_code, other_indents, with_line
from .names import alike

Lines = list[str]
Mend = Callable[[Lines, int, str], Iterator[str]]  # from the lines, the index of the error's line and Python's message

MOST_REPEATS = 20  # of one slip
LINES_ABOVE = 5  # Python notices a wrong indentation only when a later line does not fit
_TEXT = r""""[^"]*"|'[^']*'"""
_KNOWN = {*dir(builtins), *dir(list), *dir(str), *dir(random)}
_KEYWORDS = [word for word in keyword.kwlist if word not in ("as", "is", "del", "async", "await", "nonlocal")]


def _code_of(line: str) -> str:
    """Without its comment."""
    comment = next((match for match in re.finditer(rf"{_TEXT}|#", line) if match[0] == "#"), None)
    return line[: comment.start() if comment else None].rstrip()


def _outside_texts(pattern: str, line: str) -> list[re.Match[str]]:
    return [match for match in re.finditer(rf"{_TEXT}|({pattern})", _code_of(line)) if match[1]]


def _ends_of_words(line: str) -> list[int]:
    """The last first, since a missing sign is mostly the line's last."""
    return [match.end() for match in re.finditer(rf"{_TEXT}|\w+|\S", _code_of(line))][::-1]


def _places_to_open(lines: Lines, index: int) -> list[int]:
    """Inside a word that begins with a known name, as in `range4)`; then between any two words."""
    known = {*re.findall(r"\w+", "\n".join([*lines[:index], *lines[index + 1 :]])), *_KNOWN}
    known |= {one.function for one in EXERCISES.values()}
    words = list(re.finditer(r"\w+|\S", _code_of(lines[index])))
    inside = [w.start() + n for w in words for n in range(len(w[0]) - 1, 0, -1) if w[0][:n] in known]
    unknown = [w.start() + n for w in words if w[0] not in known for n in range(1, len(w[0]))]
    return list(dict.fromkeys([*inside, *(word.start() for word in words[1:]), *unknown]))


def _inserted(lines: Lines, index: int, sign: str, places: list[int]) -> Iterator[str]:
    for place in places:
        yield with_line(lines, index, lines[index][:place] + sign + lines[index][place:])


def repeat(lines: Lines, index: int, message: str) -> Iterator[str]:
    code = _code_of(lines[index])
    if loop := re.match(r"(\s*)repeat\b([^:=]*)(:|$)", code):
        taken = set(re.findall(r"\w+", "\n".join(lines)))
        counter, times = next((name for name in "ijk" if name not in taken), "_"), loop[2].strip()
        times = times[1:-1] if re.fullmatch(r"\([^()]*\)", times) else times
        head = f"for {counter} in range({times}):" if times else "while True:"
        yield with_line(lines, index, loop[1] + head + lines[index][loop.end() :])


def colon(lines: Lines, index: int, message: str) -> Iterator[str]:
    code = _code_of(lines[index])
    if re.match(r"\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b", code):
        if code.endswith((";", ".", ",")):
            yield with_line(lines, index, f"{code[:-1]}:{lines[index][len(code) :]}")
        yield from _inserted(lines, index, ":", _ends_of_words(code))


def equals(lines: Lines, index: int, message: str) -> Iterator[str]:
    line = edited = lines[index]
    signs = _outside_texts(r"(?<![=!<>+*/%:-])=(?![=<>!])", line)
    for sign in reversed(signs):
        edited = f"{edited[: sign.start()]}={edited[sign.start() :]}"
    yield with_line(lines, index, edited)
    yield from _inserted(lines, index, "=", [sign.start() for sign in signs])


def operator_order(lines: Lines, index: int, message: str) -> Iterator[str]:
    yield with_line(lines, index, re.sub(r"=([<>!])", r"\1=", lines[index]))


def quote(lines: Lines, index: int, message: str) -> Iterator[str]:
    line = lines[index]
    for sign in "\"'":
        if line.count(sign) % 2:
            yield from _inserted(lines, index, sign, list(range(len(line), len(indent_of(line)), -1)))
    if words := re.search(r"\b(?:print|input)\(([^\"'()]* [^\"'()]*)\)", line):
        yield with_line(lines, index, f'{line[: words.start(1)]}"{words[1]}"{line[words.end(1) :]}')


def bracket(lines: Lines, index: int, message: str) -> Iterator[str]:
    line = lines[index]
    yield with_line(lines, index, re.sub(r"^(\s*def \w+)\s*:", r"\1():", line))
    yield with_line(lines, index, re.sub(r"^(\s*print) +([^(\s].*)", r"\1(\2)", line))
    above = [n for n in range(index) if is_code(lines[n])][-2:]
    for near in [index, *reversed(above)]:
        bare = re.sub(_TEXT, "", _code_of(lines[near]))
        for opening, closing in ("()", "[]", "{}"):
            if bare.count(opening) > bare.count(closing):
                yield from _inserted(lines, near, closing, _ends_of_words(lines[near]))
                for later in range(near + 1, min(near + 1 + LINES_ABOVE, len(lines))):  # a list over several lines
                    yield from _inserted(lines, later, closing, _ends_of_words(lines[later])[:1])
            elif bare.count(opening) < bare.count(closing):
                for extra in reversed(_outside_texts(re.escape(closing), lines[near])):
                    yield with_line(lines, near, lines[near][: extra.start()] + lines[near][extra.end() :])
                yield from _inserted(lines, near, opening, _places_to_open(lines, near))
    if "f-string" in message:
        yield from _inserted(lines, index, "}", [word.end() for word in re.finditer(r"\w+", line)])
        yield from _inserted(lines, index, "{", [word.start() for word in re.finditer(r"\w+", line)])


def misspelt_keyword(lines: Lines, index: int, message: str) -> Iterator[str]:
    line = lines[index]
    yield with_line(lines, index, re.sub(r"\belse\s*if\b", "elif", line))
    for word in _outside_texts(r"[^\W\d]\w*", line):
        for meant in [] if keyword.iskeyword(word[0]) else alike(word[0], _KEYWORDS, most=2):
            yield with_line(lines, index, line[: word.start()] + meant + line[word.end() :])


def comma(lines: Lines, index: int, message: str) -> Iterator[str]:
    yield from _inserted(lines, index, ",", _ends_of_words(lines[index])[1:])


def indentation(lines: Lines, index: int, message: str) -> Iterator[str]:
    above = [n for n in range(index) if is_code(lines[n])][-LINES_ABOVE:]
    for near in [index, *reversed(above)]:
        for indent in other_indents(lines, near):
            yield with_line(lines, near, indent + lines[near].lstrip())
    if above and lines[above[-1]].startswith("def "):  # the whole body stands at the margin
        end = max((n for n, line in enumerate(lines) if re.match(r"\s*return\b", line)), default=len(lines))
        yield "\n".join(f"    {line}" if index <= n <= end and line else line for n, line in enumerate(lines))


def empty_branch(lines: Lines, index: int, message: str) -> Iterator[str]:
    """An `if` with nothing in it may lack its `return`."""
    branches = [n for n in range(index + 1) if re.match(r"\s*(if|elif|else)\b.*:$", _code_of(lines[n]))]
    for branch in branches[-2:] if "expected an indented block" in message else ():
        for value in ("False", "True"):
            yield with_line(lines, branch, lines[branch], f"{indent_of(lines[branch])}    return {value}")


_MENDS: list[tuple[str, Mend]] = [
    ("repeat", repeat),
    ("missing_colon", colon),
    ("equals", equals),
    ("operator_order", operator_order),
    ("missing_quote", quote),
    ("bracket", bracket),
    ("misspelt", misspelt_keyword),
    ("indentation", indentation),
    ("missing_comma", comma),
    ("missing_return", empty_branch),
]


def _further(text: str, error: Crash, mend: Mend) -> Iterator[tuple[str, Crash | None]]:
    """The edits that get rid of this error, each with the error that comes next."""
    lines = text.split("\n")
    for edited in dict.fromkeys(mend(lines, min(max(error.number, 1), len(lines)) - 1, error.text)):
        if edited != text:
            left = syntax_error(edited)
            # Python reports open quotes, unmatched brackets and a stray `return` out of turn.
            is_out_of_turn = left and re.search("unterminated|match|outside", error.text + left.text)
            if not left or left.number > error.number or is_out_of_turn and left.number != error.number:
                yield edited, left


def _throughout(text: str, error: Crash | None, mend: Mend, repeats: int = MOST_REPEATS) -> Iterator[str]:
    """The text with this kind of slip mended wherever it recurs, or as far as that goes."""
    steps = list(_further(text, error, mend)) if error and repeats else []
    readable = [edited for edited, left in steps if not left]
    if readable or not steps:
        yield from readable or [text]
    else:
        yield from _throughout(*steps[0], mend, repeats - 1)


def mends(text: str, error: Crash) -> Iterator[Edit]:
    """First the edits after which Python can read everything, then those that leave a slip of another kind."""
    unfinished = []
    for kind, mend in _MENDS:
        steps = list(_further(text, error, mend))
        yield from (Edit(kind, edited) for edited, left in steps if not left)
        for edited, left in [step for step in steps if step[1]][:3]:
            for further in _throughout(edited, left, mend):
                if syntax_error(further):
                    unfinished.append(Edit(kind, further))
                else:
                    yield Edit(kind, further)
    yield from unfinished
