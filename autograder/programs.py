"""Makes a whole program look like the three functions, by playing it."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mastermind_kurs.answers import syntax_error
from mastermind_kurs.checks import reading
from mastermind_kurs.checks.findings import SECONDS, UNTESTABLE, Failed, Function
from mastermind_kurs.checks.once import once
from mastermind_kurs.checks.player import Played, Player
from mastermind_kurs.rules import has_repeats, to_list, to_text
from mastermind_kurs.running.records import Crash, Outcome, Play
from mastermind_kurs.running.runner import Script

from .sandbox import Worker
from .worker.bulk import NO_NUMBER, UNTESTED

GAME = "spiele"
FUNCTIONS = ("erzeuge_code", "bewerte", GAME)  # what a whole program is graded as
SEEDS = 4000  # games that are started in search of secrets to score against
ROWS = 2  # secrets that are played against every guess


class Program:
    def __init__(self, worker: Worker, source: str, repeats: bool) -> None:
        worker.load_program(GAME, source)
        self.worker, self.player = worker, Player(Function(worker, GAME, whole_program=True), repeats)

    def must_be_readable(self) -> None:
        """If its answers cannot be read, it may just expect its input in another form. A person has to look."""
        try:
            _ = self.player.reader
        except Failed as failure:
            certain = failure.finding.diagnosis in ("endless_loop", "too_much_memory", "ends_at_once")
            raise Failed(replace(failure.finding, unclear=not certain)) from None

    def plays(self, name: str, scripts: Sequence[Script], seconds: float) -> list[Play]:
        return self.worker.plays(name, scripts, seconds)

    def secrets(self, seeds: range, seconds: float) -> dict[int, str]:
        """By seed. Starting a game is enough, unless it draws its secret only after the first guess."""
        script = [] if self.player.secrets_in(self.player.play(0, []).play) else ["1234"]
        found = {}
        for seed, play in zip(seeds, self.plays(GAME, [(seed, script) for seed in seeds], seconds), strict=False):
            if secrets := self.player.secrets_in(play):
                found[seed] = secrets[0]
            else:
                Played("", script, play).must_not_crash()
        return found

    @once
    def _seed_of(self) -> dict[str, int]:
        return {secret: seed for seed, secret in self.secrets(range(SEEDS), SECONDS).items()}

    def calls(
        self, name: str, arguments: Sequence[Sequence[Any]], seconds: float, seed: int = 0, reseed: bool = False
    ) -> list[Outcome]:
        if name == "erzeuge_code":
            secrets = self.secrets(range(seed * 10**6, seed * 10**6 + len(arguments)), seconds)
            return [Outcome(code, repr(code)) for code in map(to_list, secrets.values())]
        pairs = [(to_text(secret), to_text(guess)) for secret, guess in arguments]
        scripts = [(self._seed_of[secret], [guess]) for secret, guess in pairs if secret in self._seed_of]
        plays, outcomes = iter(self.plays(GAME, scripts, 2 * seconds)), []
        for secret, guess in pairs:
            if secret not in self._seed_of:
                outcomes.append(Outcome(crash=Crash(UNTESTABLE)))
            elif play := next(plays, None):
                outcomes.append(self._scored(Played(secret, [guess], play)))
            else:
                break
        return outcomes

    def _scored(self, game: Played) -> Outcome:
        if game.play.crash:
            return Outcome(crash=game.play.crash)
        # A game need not show the pins for a win.
        won = not game.play.waiting or reading.says_won(game.reply(1)) and reading.says_won(self.player.ending(game, 1))
        pins = self.player.pins(game, 1)
        if won and (pins is None or game.secret == game.guesses[0] and not any(pins)):
            return Outcome([4, 0], "(4, 0)")
        if pins is None:
            message = f"Aus der Antwort auf den Tipp {game.guesses[0]} liessen sich Rot und Weiss nicht ablesen."
            raise game.failed("output_unclear", message, "", unclear=True)
        return Outcome(list(pins), repr(tuple(pins)))

    def sweep(
        self, name: str, firsts: list[list[int]], seconds: list[list[int]], budget: float
    ) -> tuple[str, list[int]]:
        data, rows = bytearray(), [first for first in firsts if to_text(first) in self._seed_of][:ROWS]
        for first in firsts:
            outcomes = self.calls(name, [(first, second) for second in seconds], SECONDS) if first in rows else []
            row = bytes(
                n if 0 <= n < UNTESTED else NO_NUMBER for outcome in outcomes for n in outcome.value or (-1, -1)
            )
            data += row.ljust(2 * len(seconds), bytes([UNTESTED]))
        return b64encode(data).decode(), []

    def draws(self, name: str, count: int, seed: int, budget: float) -> list[tuple[list[int], int]] | None:
        secrets = self.secrets(range(seed * 10**6, seed * 10**6 + min(count, 2 * SEEDS)), budget)
        return [(to_list(secret), times) for secret, times in Counter(secrets.values()).items()]


def draws_repeats(source: str) -> bool | None:
    """Whether a program's secrets repeat digits about as often as in Aufgabe II. None if it cannot be told."""
    if syntax_error(source):
        return None
    with Worker({}) as worker:
        try:
            secrets = Program(worker, source, repeats=False).secrets(range(200), SECONDS).values()
        except Failed:
            return None
    return sum(map(has_repeats, secrets)) > len(secrets) / 2 if secrets else None
