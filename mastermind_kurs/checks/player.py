"""Plays a pupil's game. The same seed gives the same secret, so a game can be replayed once that is known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from ..rules import Pins, score
from ..running.records import Play
from ..running.runner import FATAL
from . import reading
from .findings import SECONDS, Failed, Finding, Function, crashed
from .generator import rules_for
from .once import once

SEEDS = range(6)
LONGER_THAN_ANY_GAME = 15


@dataclass
class Played:
    secret: str
    guesses: Sequence[str]
    play: Play

    @property
    def asked(self) -> int:
        """How many guesses the game took."""
        return len(self.play.turns) - 1

    def reply(self, number: int, with_prompt: bool = False) -> str:
        """What it printed after that guess, without the guess itself."""
        turn = self.play.turns[number]
        text = reading.clean(turn.printed + turn.prompt * with_prompt)
        return reading.without_code(text, self.guesses[number - 1]) if number and self.guesses[number - 1] else text

    def failed(self, diagnosis: str, message: str, advice: str, unclear: bool = False) -> Failed:
        return self.with_transcript(Finding(diagnosis, message, advice, unclear=unclear))

    def with_transcript(self, finding: Finding) -> Failed:
        typed = [*self.guesses[: self.asked], ""]
        shown = [(t.printed[:600] + t.prompt, text) for t, text in zip(self.play.turns, typed, strict=True)]
        if self.play.crash and self.play.crash.kind in FATAL:
            shown[-1] = (shown[-1][0][:200], "")
        return Failed(replace(finding, transcript=shown))

    def must_not_crash(self, unclear: bool = False) -> None:
        if crash := self.play.crash:
            when = f"nach der Eingabe «{self.guesses[self.asked - 1]}»" if self.asked else "vor dem ersten Tipp"
            finding = crashed("Dein Spiel", crash)
            finding = replace(finding, message=finding.message.replace(".", f", und zwar {when}.", 1))
            raise self.with_transcript(replace(finding, unclear=unclear or finding.unclear))


class Player:
    def __init__(self, function: Function, repeats: bool) -> None:
        self.function, self.rules = function, rules_for(repeats)
        self._fatal: Played | None = None

    def play(self, seed: int, guesses: Sequence[str], secret: str = "") -> Played:
        if self._fatal:  # a stuck game costs its time once
            self._fatal.must_not_crash()
        played = Played(secret, guesses, self.function.subject.plays(self.function.name, [(seed, guesses)], SECONDS)[0])
        if played.play.crash and played.play.crash.kind in FATAL:
            self._fatal = played
        return played

    def misses(self, seed: int, secrets: Sequence[str], count: int = LONGER_THAN_ANY_GAME) -> list[str]:
        """Guesses that do not win. They repeat no digit, so they are valid and fairly scored in both Aufgaben."""
        return [guess for guess in Random(seed).sample(rules_for(False).codes(), 40) if guess not in secrets][:count]

    @once
    def slot(self) -> str:
        """The name of the variable that holds the secret."""
        probes = [self.play(seed, ["1234", "6543"]) for seed in SEEDS]
        first = max(probes, key=lambda probe: probe.asked)
        if not first.asked:
            first.must_not_crash()
            message = "Dein Spiel endet, ohne nach einem Tipp zu fragen."
            raise first.failed("never_asks", message, "Wo steht dein `input(...)`? Kommt das Spiel dort vorbei?")
        found = []
        for turn in (0, 1):
            seen = [probe.play.turns[turn].variables for probe in probes if probe.asked >= turn + 1]
            for name in dict.fromkeys(name for variables in seen for name in variables):
                values = [variables.get(name, "") for variables in seen]
                varies, wins = len(set(values)) > 1, turn == 0 and self._wins(values[0])
                named = any(word in name.lower() for word in ("code", "geheim", "secret", "loesung", "lösung"))
                if all(values) and (wins or varies and (named or turn == 0 and "," not in name) or named and not turn):
                    found.append(((not wins, not varies, turn, "(" in name, len(values[0]) != 4, not named), name))
        if not found:
            first.must_not_crash()
            message = "Im Spiel liess sich kein Geheimcode finden."
            advice = "Speichere ihn vor der Schleife in einer Variablen, als Liste mit vier Ziffern."
            raise first.failed("secret_not_found", message, advice, unclear=True)
        return min(found)[1]

    def _wins(self, guess: str) -> bool:
        played = self.play(SEEDS[0], [guess])
        ended = not played.play.waiting and not played.play.crash
        return played.asked == 1 and (ended or reading.says_won(played.reply(1)))

    def secrets_in(self, play: Play) -> list[str]:
        return [turn.variables[self.slot] for turn in play.turns if self.slot in turn.variables]

    @once
    def losses(self) -> dict[int, Played]:
        """By seed: a game of nothing but misses."""
        games = {}
        for seed in SEEDS:
            secrets = self.secrets_in(self.play(seed, ["1234"]).play)[:1]
            games[seed] = self.play(seed, self.misses(seed, secrets), "".join(secrets))
        return games

    @once
    def redraws(self) -> bool:
        """Whether a new secret is drawn in the middle of a game."""
        return any(
            len(set(secrets := self.secrets_in(game.play))) > 3
            and all(len(secret) == 4 and "0" not in secret for secret in secrets)
            and all(turn.drew for turn in game.play.turns[2:4])
            for game in self.losses.values()
        )

    def secret_at(self, seed: int, number: int) -> str:
        """The secret that guess `number` of that game is scored against."""
        secrets = self.secrets_in(self.losses[seed].play)
        return secrets[min(number, len(secrets)) - 1] if self.redraws else self.losses[seed].secret

    def win(self, number: int) -> Played:
        """A game whose guess `number` is the secret, followed by more guesses in case it goes on."""
        seed = min(SEEDS, key=lambda s: (bool(self.rules.objection(self.secret_at(s, number))), (s - number) % 6))
        guesses, secret = list(self.losses[seed].guesses), self.secret_at(seed, number)
        return self.play(seed, [*guesses[: number - 1], secret, *guesses[number - 1 : number + 1]], secret)

    @once
    def rounds(self) -> list[tuple[int, Played, int]]:
        """Ordinary rounds: seed, game and the guess's number. The last round of a game is not ordinary."""
        return [(s, game, n) for s, game in self.losses.items() for n in range(1, min(game.asked, 12))]

    def due(self, seed: int, game: Played, number: int) -> Pins | None:
        secret = self.secret_at(seed, number)
        return score(secret, game.guesses[number - 1]) if len(secret) == 4 else None

    @once
    def reader(self) -> tuple[reading.Reader, bool]:
        """How to read this game's pins, and whether they stand in the prompt."""
        rounds = [(game, n, due) for seed, game, n in self.rounds if (due := self.due(seed, game, n))]
        game = max(self.losses.values(), key=lambda game: game.asked)
        if not rounds:
            game.must_not_crash()
            message = f"Dein Spiel endet schon nach Tipp {game.asked}, obwohl er falsch war."
            if game.asked > 1:
                raise game.failed(
                    "secret_not_four_digits", f"Dein Geheimcode ist {game.secret}.", "Er braucht 4 Ziffern."
                )
            raise game.failed("ends_at_once", message, "Steht die Eingabe in der Schleife? Wann genau kommt `break`?")
        for with_prompt in (False, True):
            texts = [game.reply(n, with_prompt) for game, n, _ in rounds]
            if reader := reading.best_reader(texts, [due for _, _, due in rounds]):
                return reader, with_prompt
        if len({game.reply(n) for game, n, _ in rounds}) == 1:
            message = "Dein Spiel zeigt nach einem Tipp nicht, wie viele rote und weisse Stifte es gibt."
            raise game.failed("pins_not_shown", message, "Steht dein `print` in der Schleife, mit beiden Zahlen?")
        message = "Aus den Antworten deines Spiels liessen sich Rot und Weiss nicht sicher ablesen."
        raise game.failed("output_unclear", message, "Schreibe sie zum Beispiel so: «rot: 2 weiss: 1».", unclear=True)

    def pins(self, game: Played, number: int) -> Pins | None:
        reader, with_prompt = self.reader
        return reader(game.reply(number, with_prompt))

    def ending(self, game: Played, number: int) -> str:
        """What the game said after that guess, beyond what it says in every round."""
        usual = [other.reply(n) for _, other, n in self.rounds if n <= 3]
        return reading.without_code(reading.new_lines(game.reply(number), usual), game.secret or "x")
