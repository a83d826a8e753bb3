"""Words whose meaning we know. They are evidence where they stand; no game needs to use any of them.

Those written here are known in every edition. A catalogue adds its own to each list that is a Phrase.
"""

import re
from functools import cache

from ...language import Name, Phrase, language, tr_name
from .sentences import BARE_NUMBER, NUMBER, WORD, Sentence

RED, WHITE = "<red>", "<white>"
_RED = re.compile(r"rot(e[nmrs]?)?|reds?|schwarz(e[nmrs]?)?|blacks?|r|[🔴🟥⚫]")
_WHITE = re.compile(r"wei(ss?|ß)(e[nmrs]?)?|whites?|w|[⚪⬜]")
_PLACE = r" (?:stelle|platz|position|ort|place|spot)\b"
_RIGHT_PLACE = re.compile(rf"(?i)\b(?:richtige[nmr]?|korrekte[nmr]?|right|correct){_PLACE}")
_WRONG_PLACE = re.compile(rf"(?i)\b(?:falsche[nmr]?|andere[nmr]?|wrong){_PLACE}")
_FULL_HIT = Phrase("volltreffer")
_HALF_HIT = Phrase("teiltreffer, halbtreffer")
_TOTAL = Phrase("davon, insgesamt, gesamt, total, of which, of them, dont")

_SMALL = {"kein": 0, "null": 0, "ein": 1, "zwei": 2, "drei": 3, "vier": 4}
_SMALL |= {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4}
_SMALL_WORD = re.compile(rf"(?i)\b({'|'.join(_SMALL)})(?:s|e[nmr]?|mal)?\b")
# A verdict must not depend on the day or the minute in which the game was played.
_DATE_OR_TIME = re.compile(r"\d+(?:[./-]\d+){2}|\d+(?::\d\d)+")
# A loss always comes after the same number of tries, so a game may spell that one out.
_FROM_FIVE = (
    "fünf|five|fifth sechs|six sieb(en)?|seven acht|eight|eighth neun|nine|ninth zehn|ten elf|eleven "
    r"zw(ö|oe)lf|dutzend|twelve|twelfth|douz\w*|dodic\w*|doce dreizehn|thirteen vierzehn|fourteen fünfzehn|fifteen "
    "sechzehn|sixteen siebzehn|seventeen achtzehn|eighteen neunzehn|nineteen zwanzig|twenty|twentieth"
)
_SPELT_OUT = {
    n: re.compile(rf"(?i)\b({words})(s?te[nr]?|en|mal|th)?\b") for n, words in enumerate(_FROM_FIVE.split(), 5)
}

# A sentence counts as a verdict only if it says nothing but that. "Fast gewonnen" and "Ich habe verloren" do not.
_COUNTING = Phrase(
    "nach, im, in, mit, von, der, die, zahl, anzahl, versuch, versuche, versuchen, zug, zügen, runde, runden, "
    "after, tries"
)
_ADDRESSING = Phrase("du, hast, sie, haben, leider, das, spiel, schade, bravo, sorry, you, have, ve, the, game")
_WON = Phrase("gewonnen, gewinnst, won, win")
_LOST = Phrase("verloren, verlierst, lost, lose")


@cache
def _words(language: str, *lists: Phrase) -> frozenset[str]:
    return frozenset(word.strip() for one in lists for word in f"{one.german},{one}".split(","))


@cache
def _any_of(language: str, words: Phrase) -> re.Pattern[str]:
    longest_first = sorted(_words(language, words), key=lambda word: (-len(word), word))
    return re.compile(rf"(?i)\b(?:{'|'.join(map(re.escape, longest_first))})\b")


@cache
def _pins_by_name() -> dict[str, str]:
    return {
        word: pin for name, pin in ((Name("rot"), RED), (Name("weiss"), WHITE)) for word in name.in_every_language()
    }


def colour(token: str) -> str | None:
    """RED or WHITE, if the word or picture names a pin."""
    if _RED.fullmatch(token.lower()):
        return RED
    return WHITE if _WHITE.fullmatch(token.lower()) else _pins_by_name().get(token.lower())


def says_red(output: str) -> bool:
    """By that very name, and not as black."""
    return bool(re.search(rf"rot|\b{tr_name('rot')}", output.lower()))


def with_colours_named(output: str) -> str:
    """A game may describe the pins instead: "am richtigen Platz" and "am falschen Platz"."""
    if any(colour(word) for word in re.findall(WORD, output)):
        return output
    output = _any_of(language(), _FULL_HIT).sub(" schwarz ", _RIGHT_PLACE.sub(" schwarz ", output))
    return _any_of(language(), _HALF_HIT).sub(" weiss ", _WRONG_PLACE.sub(" weiss ", output))


def names_both_colours(output: str) -> bool:
    return {RED, WHITE} <= {colour(token) for token in re.findall(rf"{WORD}|\S", with_colours_named(output))}


def speaks_of_a_total(output: str) -> bool:
    """As in "3 Treffer, davon 1 genau", where no number is meant to be the whites."""
    return bool(_any_of(language(), _TOTAL).search(output))


def with_digits(output: str) -> str:
    return _SMALL_WORD.sub(lambda match: str(_SMALL[match[1].lower()]), output)


def numbers_in(text: str) -> list[int]:
    numbers = [abs(int(number)) for number in re.findall(NUMBER, _DATE_OR_TIME.sub(" ", text)) if len(number) <= 3]
    return numbers + [number for number, words in _SPELT_OUT.items() if words.search(text)]


def _says_only(sentence: Sentence, verdicts: Phrase) -> bool:
    words = set(re.findall(WORD, sentence.text.lower()))
    is_tally = len(words) == 1 and numbers_in(sentence.text) in ([0], [1])  # as in "Verloren: 0"
    has_no_other_words = words <= _words(language(), verdicts, _COUNTING, _ADDRESSING)
    return bool(words & _words(language(), verdicts)) and has_no_other_words and not is_tally


def is_only_a_count(sentence: Sentence) -> bool:
    """Like "Anzahl Versuche: 5", which tells neither a win nor a loss."""
    words = set(re.findall(WORD, sentence.text.lower()))
    return sentence.shape == BARE_NUMBER or words <= _words(language(), _COUNTING) and len(sentence.shape) == len(words)


def says_won(sentence: Sentence) -> bool:
    return _says_only(sentence, _WON)


def says_lost(sentence: Sentence) -> bool:
    return _says_only(sentence, _LOST)


def says_game_over(sentence: Sentence) -> bool:
    """This may stand under a win as well, and still tells a loss."""
    return "game over" in sentence.text.lower()
