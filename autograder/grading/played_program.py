"""Makes a whole program look like the three functions, by playing it."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mastermind_kurs.checks.findings import SECONDS, Failed, Finding, Function, Unjudged
from mastermind_kurs.checks.games import pins
from mastermind_kurs.checks.generator import rules_for
from mastermind_kurs.checks.once import once
from mastermind_kurs.checks.playing.levels import learn
from mastermind_kurs.checks.playing.played import Played
from mastermind_kurs.checks.playing.player import Player
from mastermind_kurs.checks.playing.reading import Reader
from mastermind_kurs.checks.playing.search import not_understood
from mastermind_kurs.checks.playing.understanding import Understanding, reply_to
from mastermind_kurs.rules import has_repeats, score, to_list, to_text
from mastermind_kurs.running.records import Crash, CrashKind, Outcome, Play, Script
from mastermind_kurs.running.texts import Text

from ..model.work import GAME, GENERATOR
from ..sandbox.bulk import NO_NUMBER, UNTESTED
from ..sandbox.protocol import Worker

SEEDS = 4000  # games that are started in search of secrets to score against
ROWS = 2  # secrets that are played against every guess


class Program:
    def __init__(self, worker: Worker, source: str, repeats: bool, steps: int, learnt: Understanding | None) -> None:
        worker.load_program(GAME, source, steps)
        self.worker, self.repeats, self.learnt = worker, repeats, learnt

    @once
    def player(self) -> Player:
        """Raises Unjudged if we cannot play the program."""
        return learn(Function(self.worker, GAME, whole_program=True, learnt=self.learnt), rules_for(self.repeats))

    @once
    def reader(self) -> Reader:
        """Raises Unjudged if we cannot read its pins."""
        return pins.reader_of(self.player)

    def must_be_readable(self) -> None:
        pins.reader_of(self.player)

    def plays(self, name: str, scripts: Sequence[Script], seconds: float) -> list[Play]:
        return self.worker.plays(name, scripts, seconds)

    def texts(self, name: str) -> list[Text]:
        return self.worker.texts(name)

    def restart(self) -> None:
        self.worker.restart()

    @once
    def _seed_of(self) -> dict[str, int]:
        return {secret: seed for seed, secret in self.player.secrets_for(range(SEEDS), SECONDS).items()}

    @once
    def _refuses_repeats(self) -> bool:
        return self.repeats and pins.refuses(self.player, self.player.loss.seed, "1122")

    def _first_rounds(self, pairs: Sequence[tuple[str, str]], seconds: float) -> list[Played]:
        attempts = [(self._seed_of[secret], [guess]) for secret, guess in pairs]
        return self.player.lab.play_all(self.player.understanding.manner, attempts, [], seconds)

    def calls(
        self, name: str, arguments: Sequence[Sequence[Any]], seconds: float, seed: int = 0, reseed: bool = False
    ) -> list[Outcome]:
        if name == GENERATOR:
            secrets = self.player.secrets_for(range(seed * 10**6, seed * 10**6 + len(arguments)), seconds)
            return [Outcome(code, repr(code)) for code in map(to_list, secrets.values())]
        if not self.reader.red:
            try:
                pins.shows_both_colours(self.player)
            except Failed as failure:
                raise Unjudged(failure.finding) from None
        pairs = [(to_text(secret), to_text(guess)) for secret, guess in arguments]
        games, outcomes = (
            iter(self._first_rounds([pair for pair in pairs if pair[0] in self._seed_of], 2 * seconds)),
            [],
        )
        for secret, _ in pairs:
            if secret not in self._seed_of:
                outcomes.append(Outcome(crash=Crash(CrashKind.UNTESTABLE)))
            elif game := next(games, None):
                outcomes.append(self._scored(secret, game))
            else:
                break
        return outcomes

    def _scored(self, secret: str, game: Played) -> Outcome:
        guess, usual = game.guesses[0], self.player.understanding.first_rounds[0][0]
        if has_repeats(guess) and self._refuses_repeats:
            return Outcome(crash=Crash(CrashKind.REJECTED))
        has_left_the_round = game.last_site != usual.last_site
        shown = self.reader.read(reply_to(game, 1), due := score(secret, guess))
        has_won = secret == guess and (has_left_the_round or game.crash or self.player.says_more_than_usual(game))
        if has_won and shown != due:
            return Outcome(crash=Crash(CrashKind.UNTESTABLE))  # a win need not show its pins
        if game.crash and shown != due:
            return Outcome(crash=game.crash)
        if has_left_the_round and shown != due:
            return Outcome(crash=Crash(CrashKind.UNTESTABLE))  # it took a miss for a win, and its pins may not be there
        if shown is None:
            raise not_understood(game, is_program=True)
        return Outcome(list(shown), repr(tuple(shown)))

    def with_game(self, finding: Finding) -> Finding:
        """A fault in the scoring, with the game that shows it."""
        if not self.reader.white:
            try:
                pins.shows_both_colours(self.player)
            except Failed as failure:
                return failure.finding
        if not finding.arguments or self.worker.death:
            return finding
        secret, guess = map(to_text, finding.arguments)
        (game,) = self._first_rounds([(secret, guess)], SECONDS)
        return game.failed(replace(finding, arguments=None)).finding

    def sweep(
        self, name: str, secrets: list[list[int]], guesses: list[list[int]], budget: float
    ) -> tuple[str, list[int]]:
        data, rows = bytearray(), [secret for secret in secrets if to_text(secret) in self._seed_of][:ROWS]
        for secret in secrets:
            outcomes = self.calls(name, [(secret, guess) for guess in guesses], SECONDS) if secret in rows else []
            row = b"".join(map(_two_bytes, outcomes))
            data += row.ljust(2 * len(guesses), bytes([UNTESTED]))
        return b64encode(data).decode(), []

    def draws(self, name: str, count: int, seed: int, budget: float) -> list[tuple[list[int], int]] | None:
        secrets = self.player.secrets_for(range(seed * 10**6, seed * 10**6 + min(count, 2 * SEEDS)), budget)
        return [(to_list(secret), times) for secret, times in Counter(secrets.values()).items()]


def _two_bytes(outcome: Outcome) -> bytes:
    if outcome.crash and outcome.crash.kind == CrashKind.UNTESTABLE:
        return bytes([UNTESTED, UNTESTED])
    return bytes(number if 0 <= number < UNTESTED else NO_NUMBER for number in outcome.value or (-1, -1))
