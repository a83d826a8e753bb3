"""Everything in a reply that could be a number of pins: its numbers, and how often each word or symbol occurs."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby

from ...language import language
from . import known_words
from .sentences import COLOUR_CODE, NUMBER, WORD, words_in

# What is measured, then where. For example ("number", "-1") is the last number, ("after", "treff", "first") the first
# number that follows the word Treffer, and ("count", "+") the number of plus signs.
Feature = tuple[str, ...]
Features = dict[Feature, int]

COUNTING = ("count", "run")  # these are 0 where the symbol is absent
NEAR = 6  # so many words on each side of a number may be its label
_TOKEN = re.compile(rf"{COLOUR_CODE}|{NUMBER}|{WORD}|\n|\S")


def features(output: str) -> Features:
    return _features(output, language())


@lru_cache(maxsize=4096)
def _features(output: str, language: str) -> Features:
    output = known_words.with_colours_named(output)
    tokens = _TOKEN.findall(output)
    found = _numbers([token for token in tokens if not token.startswith("\x1b")]) | _symbols(tokens)
    # One phrase for each pin, as in "richtig, fast richtig, falsch".
    phrases = Counter(" ".join(words_in(phrase)) for phrase in re.split(r"[\n,;|]", output))
    return found | {("count", "phrase", phrase): count for phrase, count in phrases.items() if phrase}


def _is_number(token: str) -> bool:
    return token[-1].isdecimal()


@lru_cache(maxsize=4096)
def _stem(token: str) -> str:
    """The same for singular and plural, as far as that goes without knowing the language."""
    return known_words.colour(token) or token.lower().rstrip("ensr")[:6] or token.lower()


def _numbers(tokens: list[str]) -> Features:
    places = [n for n, token in enumerate(tokens) if _is_number(token)]
    small = [n for n in places if len(tokens[n]) <= 2]
    found: Features = {}
    for rank, place in enumerate(small):
        found["number", str(rank)] = found["number", str(rank - len(small))] = int(tokens[place])
    for previous, place, following in zip([-1, *places], places, [*places[1:], len(tokens)], strict=False):
        if len(tokens[place]) > 2:
            continue
        left = [token for token in reversed(tokens[previous + 1 : place]) if token != "\n"]
        right = tokens[place + 1 : following]
        if "\n" in right:  # a label may stand on the line above its number, but not below it
            right = right[: right.index("\n")]
        for side, neighbours in (("after", left), ("before", right)):
            for label in _labels(neighbours):
                found.setdefault((side, label, "first"), int(tokens[place]))
                found[side, label, "last"] = int(tokens[place])
    return found


def _labels(neighbours: list[str]) -> list[str]:
    """The words beside a number, nearest first, and all of them together. Of colours, only the nearest is its label."""
    stems = [_stem(token) for token in neighbours if token not in ",.:;=()"]
    colours = [stem for stem in stems[: 2 * NEAR] if stem in (known_words.RED, known_words.WHITE)]
    return [*colours[:1], *(stem for stem in stems[:NEAR] if stem not in colours), " ".join(stems[: 2 * NEAR]) + " …"]


def _symbols(tokens: list[str]) -> Features:
    """One symbol may serve for both pins, told apart by its colour on the screen or by the word before it."""
    counts: Counter[Feature] = Counter()
    ink, label = "", ""
    row: list[str] = []
    for token in tokens:
        if token.startswith("\x1b"):
            ink = token
            continue
        # A word with few different letters may be a row of pins, such as XXO.
        symbols = list(token) if len(token) <= 12 and len(set(token)) <= 3 else []
        for symbol in symbols:
            counts.update([("count", symbol), ("count", "ink", ink, symbol), ("count", "after", label, symbol)])
        row += symbols or [token]
        if token.isalpha() or known_words.colour(token):
            counts["count", "word", _stem(token)] += 1
        if token.isalpha():
            label = token
    found = dict(counts)
    for symbol, run in groupby(row):
        found["run", symbol] = max(found.get(("run", symbol), 0), len(list(run)))
    return found
