"""Reads what a game prints, in whatever words its author chose."""

import re
from collections.abc import Callable, Iterable, Sequence

from ..rules import Pins

Reader = Callable[[str], Pins | None]

_RED = r"\b(?:rot(?:e[nmrs]?)?|reds?|schwarz(?:e[nmrs]?)?|black|r)\b|[🔴🟥⚫●]"
_WHITE = r"\b(?:wei(?:ss?|ß)(?:e[nmrs]?)?|whites?|w)\b|[⚪⬜○]"
# Games that describe the pins instead of naming their colours.
_RED_IN_WORDS = r"\b(?:richtige[nmr]?|korrekte[nmr]?) (?:stelle|platz|position|ort)\b|\bvolltreffer\b"
_WHITE_IN_WORDS = r"\b(?:falsche[nmr]?|andere[nmr]?) (?:stelle|platz|position|ort)\b|\b(?:teil|halb)treffer\b"
_NUMBER = r"(?<![\d-])(-?\d{1,2})(?!\d)"
_SMALL = {"kein": 0, "null": 0, "ein": 1, "zwei": 2, "drei": 3, "vier": 4}
_SUCCESS = r"gewonnen|geknackt|erraten|geschafft|gefunden|herausgefunden|gelöst"
_LOST = rf"verloren|verlierst|game over|\blost\b|\blose\b|niederlage|nicht\s+(\w+\s+)?({_SUCCESS})|keine versuche mehr"
_WON = rf"{_SUCCESS}|gewinnst|\bsieg|gratul|glückwunsch|bravo|\bwon\b|\bwin\b"


def clean(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*[a-zA-Z]", "", text).lower()


def without_code(text: str, code: str) -> str:
    return re.sub(_spelt_out(code), " ", text)


def shows_code(text: str, code: str) -> bool:
    return bool(re.search(_spelt_out(code), clean(text)))


def _spelt_out(code: str) -> str:
    return r"(?<!\d)" + r"""[\s,'"|-]{0,4}""".join(map(re.escape, code)) + r"(?!\d)"


def _labelled(red: str, white: str, number_first: bool, which: int, omits_zero: bool) -> Reader:
    filler = rf"(?:(?!{red}|{white})[^\d\n])"

    def read(text: str) -> Pins | None:
        text = re.sub(r"\b(kein|null|ein|zwei|drei|vier)(s|e[nmr]?)?\b", lambda m: str(_SMALL[m[1]]), text)
        text = re.sub(r"(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)|_|(?<=mal)(?=rot|wei)", " ", text)
        numbers = []
        for label in (red, white):
            before, after = rf"{_NUMBER}{filler}{{0,45}}?(?:{label})", rf"(?:{label}){filler}{{0,45}}?\s*{_NUMBER}"
            found = re.findall(before if number_first else after, text)
            if not found and (not omits_zero or re.search(label, text)):
                return None
            numbers.append(int(found[which]) if found else 0)  # a colour that is not mentioned has no pins
        return Pins(*numbers)

    return read


def _counted(text: str) -> Pins:
    """One word or symbol for each pin."""
    return Pins(len(re.findall(_RED, text)), len(re.findall(_WHITE, text)))


def _two_numbers(start: int) -> Reader:
    """Two numbers side by side, as in "2/1" or "rot/weiss: (2, 1)"."""

    def read(text: str) -> Pins | None:
        red, white = re.search(_RED, text), re.search(_WHITE, text)
        if red and white and re.search(r"\d", text[min(red.end(), white.end()) : max(red.start(), white.start())]):
            return None  # each colour has its own number
        numbers = [int(number) for number in re.findall(_NUMBER, text)][start:][:2]
        if len(numbers) < 2 or bool(red) != bool(white):
            return None
        return Pins(*(numbers[::-1] if red and white and white.start() < red.start() else numbers))

    return read


def _all_labelled(omits_zero: bool) -> list[Reader]:
    labels = ((_RED, _WHITE), (_RED_IN_WORDS, _WHITE_IN_WORDS))
    return [
        _labelled(*pair, first, which, omits_zero) for pair in labels for which in (-1, 0) for first in (False, True)
    ]


_CERTAIN = _all_labelled(omits_zero=False)
_GUESSES = [*_all_labelled(omits_zero=True), _counted, *map(_two_numbers, (0, -2, 1))]


def best_reader(texts: Sequence[str], due: Sequence[Pins]) -> Reader | None:
    """The way of reading that fits all of a game's answers and agrees most often with the due pins.

    A game keeps to its wording, so "Versuch 3 rot 2 weiss 1" is settled by the other answers. Where the numbers
    are not plainly labelled, a way of reading counts only if it is mostly right.
    """
    best, most = None, -1
    for reader in _CERTAIN + _GUESSES:
        read = []
        for text in texts:
            if (pins := reader(text)) is None:
                break
            read.append(pins)
        else:
            agreed = sum(got == pins for got, pins in zip(read, due, strict=True))
            if agreed == len(due):
                return reader
            if agreed > most and (reader in _CERTAIN or best not in _CERTAIN and agreed > len(due) * 0.6):
                best, most = reader, agreed
    return best


def new_lines(text: str, earlier: Iterable[str]) -> str:
    """The lines that an ordinary round does not print as well, whatever its numbers."""

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line).strip()

    usual = {shape(line) for other in earlier for line in other.splitlines()}
    return "\n".join(line for line in text.splitlines() if shape(line) not in usual)


def says_lost(text: str) -> bool:
    return bool(re.search(_LOST, text))


def says_won(text: str) -> bool:
    return bool(re.search(_WON, re.sub(_LOST, " ", text)))


def numbers_in(text: str) -> list[int]:
    words = {"ersten": 1, "einem": 1, "fünf": 5, "sieben": 7, "zwölf": 12}
    return [abs(int(n)) for n in re.findall(_NUMBER, text)] + [n for word, n in words.items() if word in text]
