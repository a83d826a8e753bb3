"""The rules of Mastermind and its variants. A code is a string here; pupils hold it as a list of ints."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product
from random import Random
from string import ascii_uppercase, digits
from typing import Literal, NamedTuple

from .language import Phrase, tr, tr_count

COLOURS = "123456789ABCDEFGHIJK"
HOLE = "0"
_UNKNOWN = Phrase("«{symbol}» gibt es in diesem Spiel nicht. Erlaubt ist {first} bis {last}.")
_UNKNOWN_WITH_HOLES = Phrase(
    "«{symbol}» gibt es in diesem Spiel nicht. Erlaubt ist {first} bis {last} und 0 für ein leeres Loch."
)


class Pins(NamedTuple):
    red: int
    white: int


def score(secret: Sequence[object], guess: Sequence[object]) -> Pins:
    """Count by multiset, on purpose unlike the way the lessons teach."""
    red = sum(a == b for a, b in zip(secret, guess, strict=True))
    return Pins(red, sum(min(secret.count(s), guess.count(s)) for s in set(guess)) - red)


def pairing(secret: Sequence[object], guess: Sequence[object]) -> dict[int, int]:
    """Map each place of the guess that earns a pin to the place of the secret that it uses up."""
    pairs = {i: i for i in range(len(secret)) if secret[i] == guess[i]}
    for i, j in product(range(len(secret)), repeat=2):
        if guess[i] == secret[j] and i not in pairs and j not in pairs.values():
            pairs[i] = j
    return pairs


def has_repeats(code: Sequence[object]) -> bool:
    return len(set(code)) < len(code)


def to_list(code: str) -> list[int]:
    return [int(symbol, 36) for symbol in code]


def to_text(code: Iterable[int]) -> str:
    return "".join((digits + ascii_uppercase)[digit] for digit in code)


@dataclass(frozen=True)
class Rules:
    places: int = 4
    symbols: str = "123456"
    repeats: bool = True
    rows: int = 12
    holes: bool = False  # HOLE is among the symbols and stands for an empty place
    words: tuple[str, ...] = ()  # if given, the secret is one of these

    @property
    def size(self) -> int:
        """How many secrets there are at most."""
        return len(self.words) or len(self.symbols) ** self.places

    def codes(self) -> tuple[str, ...]:
        """Every secret, lowest first."""
        return self.words or _codes(self.symbols, self.places, self.repeats)

    def draw(self, rng: Random) -> str:
        if self.words:
            return rng.choice(self.words)
        pick = rng.choices if self.repeats else rng.sample
        return "".join(pick(self.symbols, k=self.places))

    def objection(self, guess: str, called: Literal["Tipp", "Code"] = "Tipp") -> str | None:
        """Why this text is no valid guess, if it is none. For a secret, `called` is "Code", in every language."""
        for symbol in guess:
            if symbol not in self.symbols:
                ordered = self.symbols.replace(HOLE, "") if self.holes else self.symbols
                sentence = _UNKNOWN_WITH_HOLES if self.holes else _UNKNOWN
                return sentence.format(symbol=symbol, first=ordered[0], last=ordered[-1])
        if len(guess) != self.places:
            return self._wrong_length(len(guess), is_secret=called == "Code")
        if not self.repeats and has_repeats(guess):
            return tr("In diesem Spiel darf keine Ziffer doppelt vorkommen.")
        return None

    def _wrong_length(self, length: int, is_secret: bool) -> str:
        if self.words and is_secret:
            return tr_count(
                "Ein Code braucht {count} Buchstaben, deiner hat {length}.",
                "Ein Code braucht {count} Buchstaben, deiner hat {length}.",
                self.places,
                length=length,
            )
        if self.words:
            return tr_count(
                "Ein Tipp braucht {count} Buchstaben, deiner hat {length}.",
                "Ein Tipp braucht {count} Buchstaben, deiner hat {length}.",
                self.places,
                length=length,
            )
        if is_secret:
            return tr_count(
                "Ein Code braucht {count} Stellen, deiner hat {length}.",
                "Ein Code braucht {count} Stellen, deiner hat {length}.",
                self.places,
                length=length,
            )
        return tr_count(
            "Ein Tipp braucht {count} Stellen, deiner hat {length}.",
            "Ein Tipp braucht {count} Stellen, deiner hat {length}.",
            self.places,
            length=length,
        )


@cache
def _codes(symbols: str, places: int, repeats: bool) -> tuple[str, ...]:
    return tuple(map("".join, product(symbols, repeat=places) if repeats else permutations(symbols, places)))


EASY = Rules(repeats=False)  # Aufgabe I
CLASSIC = Rules()  # Aufgabe II
