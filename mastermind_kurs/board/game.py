"""The state of a game and of a two-player match, apart from any view."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from string import ascii_uppercase, digits

from ..language import Name, tr
from ..rules import CLASSIC, COLOURS, EASY, HOLE, Pins, Rules, score
from .choices import chosen, listed
from .strategies import Row
from .words import words


def levels() -> dict[Name, Rules]:
    return {
        Name("leicht"): EASY,
        Name("klassisch"): CLASSIC,
        Name("super"): Rules(places=5, symbols=COLOURS[:8]),
        Name("luecken"): Rules(places=5, symbols=COLOURS[:8] + HOLE, holes=True),
        Name("safe"): Rules(symbols=digits),
        Name("wort"): Rules(symbols=ascii_uppercase, words=words()),
    }


def choose_rules(level: str, places: int | None = None, colours: int | None = None, rows: int | None = None) -> Rules:
    """A level, changed as asked. Raises ValueError with a message for the pupil."""
    if not (rules := chosen(levels(), level)):
        raise ValueError(
            tr("Die Stufe «{level}» gibt es nicht. Zur Wahl stehen: {levels}.", level=level, levels=listed(levels()))
        )
    limits = (Name("stellen"), places, 12), (Name("farben"), colours, len(COLOURS)), (Name("reihen"), rows, 99)
    for name, value, most in limits:
        if value is not None and not (type(value) is int and 1 <= value <= most):
            raise ValueError(tr("`{name}` muss eine ganze Zahl von 1 bis {most} sein.", name=name, most=most))
    if rules.words and (places or colours):
        raise ValueError(tr("Beim Wort-Mastermind stehen `stellen` und `farben` fest."))
    symbols = rules.symbols
    if colours:
        symbols = COLOURS[:colours]
        if rules.holes:
            symbols += HOLE
    rules = replace(rules, places=places or rules.places, symbols=symbols, rows=rows or rules.rows)
    if not rules.repeats and rules.places > len(symbols):
        raise ValueError(tr("Ohne Wiederholungen braucht es mindestens so viele Farben wie Stellen."))
    return rules


def tidy(text: str) -> str:
    return "".join(text.split()).upper()


@dataclass
class Game:
    rules: Rules
    secret: str
    scorer: Callable[[str, str], Pins] = score
    rows: list[Row] = field(default_factory=list)

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1][1].red == self.rules.places

    @property
    def rows_left(self) -> int:
        return self.rules.rows - len(self.rows)

    @property
    def over(self) -> bool:
        return self.won or self.rows_left == 0

    def guess(self, text: str) -> None:
        """Add a row. A bad guess raises ValueError with a message for the pupil and costs no try."""
        if self.over:
            raise ValueError(tr("Dieses Spiel ist zu Ende."))
        guess = tidy(text)
        if objection := self.rules.objection(guess):
            raise ValueError(objection)
        self.rows.append((guess, self.scorer(self.secret, guess)))


@dataclass
class Duel:
    """Each player guesses once; fewer tries win. A tie, or both failing, gives two more rounds."""

    players: tuple[str, str]
    tries: list[int | None] = field(default_factory=list)  # by round; None for a code that was not cracked

    @property
    def setter(self) -> str:
        return self.players[len(self.tries) % 2]

    @property
    def guesser(self) -> str:
        return self.players[1 - len(self.tries) % 2]

    def record(self, game: Game) -> None:
        self.tries.append(len(game.rows) if game.won else None)

    @property
    def winner(self) -> str | None:
        if not self.tries or len(self.tries) % 2:
            return None
        second, first = (tries or float("inf") for tries in self.tries[-2:])
        return None if first == second else self.players[second < first]
