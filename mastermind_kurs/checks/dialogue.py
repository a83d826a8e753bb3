"""Checks `spiele`: each method plays some games and raises Failed, with a transcript, at the first fault.

A whole program is not asked to validate guesses, and its secrets and its scoring are graded as other exercises.
"""

from collections import Counter

from ..rules import Pins
from . import reading
from .findings import SECONDS, Failed, Function
from .generator import out_of_range, wrong_repeats
from .player import Played, Player

TRIES = 12


class Dialogue(Player):
    def shows_pins(self) -> None:
        _ = self.reader
        rounds = [(game, n, self._fair(seed, game, n), self.pins(game, n), seed) for seed, game, n in self.rounds]
        wrong = [(game, n, due, got, seed) for game, n, due, got, seed in rounds if due and got != due]
        if not wrong:
            return
        game, number, due, got, seed = min(wrong, key=lambda fault: fault[1])
        got = got or Pins(0, 0)
        diagnosis, advice = "wrong_pins_shown", "Welche Listen gibst du an `bewerte`, und welche Zahlen zeigst du an?"
        if all(g == d[::-1] for _, _, d, g, _ in wrong):
            diagnosis, advice = "swapped", "Die beiden Zahlen sind vertauscht. Welche kommt zuerst?"
        elif {g for _, _, _, g, _ in rounds} == {(0, 0)}:
            diagnosis, advice = "never_matches", "Es gibt nie einen Treffer. Ist dein Tipp noch Text statt einer Liste?"
        elif number > 1:
            diagnosis = "only_first_round_right"
            advice = "Die erste Runde stimmt. Was muss in jeder Runde neu beginnen, und was muss gleich bleiben?"
        raise self.play(seed, game.guesses[:number]).failed(
            diagnosis,
            f"Der Code war {self.secret_at(seed, number)}. Auf den Tipp {game.guesses[number - 1]} zeigt dein Spiel "
            f"{got.red} rot und {got.white} weiss. Richtig sind {due.red} rot und {due.white} weiss.",
            advice,
        )

    def _fair(self, seed: int, game: Played, number: int) -> Pins | None:
        """The pins to show. A whole program has no `bewerte` to replace, so its own first answer is the measure."""
        if self.function.whole_program and not self.redraws:
            return self.pins(self.play(seed, game.guesses[number - 1 : number]), 1)
        return self.due(seed, game, number)

    def keeps_one_secret(self) -> None:
        if self.redraws:
            game = max(self.losses.values(), key=lambda game: game.asked)
            first, *later = self.secrets_in(game.play)
            second = next((secret for secret in later if secret != first), first)
            raise game.failed(
                "new_secret_each_round",
                f"Der Geheimcode wechselt mitten im Spiel: Zuerst war er {first}, dann {second}.",
                "Was soll nur einmal passieren und was in jeder Runde? Was gehört also vor die Schleife?",
            )

    def draws_a_fresh_secret(self) -> None:
        game = self.losses[0]
        if len({game.secret for game in self.losses.values()}) == 1 and not self.function.whole_program:
            message = f"Der Geheimcode ist in jedem Spiel {game.secret}."
            advice = "Wird er bei jedem Aufruf von `spiele()` neu gezogen, also in der Funktion?"
            raise self.play(0, game.guesses[:1]).failed("same_secret_every_game", message, advice)

    def hides_the_secret(self) -> None:
        leaks = []
        for seed, game in self.losses.items():
            for number in range(min(game.asked, TRIES - 1)):
                if reading.shows_code(game.reply(number, with_prompt=True), self.secret_at(seed, number + 1) or "x"):
                    leaks.append(self.play(seed, game.guesses[:number], game.secret))
                    break
        if len(leaks) > len(self.losses) / 2:  # once may be an example in the prompt
            message = f"Dein Spiel verrät den Geheimcode {leaks[0].secret}, bevor es zu Ende ist."
            raise leaks[0].failed("secret_shown", message, "Steht noch ein `print` vom Testen im Code?")

    def is_won_on_try(self, number: int) -> None:
        if number == TRIES and 7 < self._loss().asked < TRIES:
            number = self._loss().asked  # that it ends too early is another check's fault
        game = self.win(number)
        game.must_not_crash()
        if game.asked < number:
            message = f"Dein Spiel endet schon nach Tipp {game.asked}. Erlaubt sind 12 Versuche."
            raise game.failed("too_few_tries", message, "Wo beginnt dein Zähler, und wann genau kommt `break`?")
        said, right = self.ending(game, number), f"Tipp {number} war der Geheimcode {game.secret}"
        if reading.says_lost(said):
            diagnosis = "last_try_win_is_lost" if number > 7 else "win_is_lost"
            advice = "Was prüfst du zuerst: ob gewonnen ist oder ob die Versuche aufgebraucht sind? Es gilt nur eines."
            raise game.failed(diagnosis, f"{right}, aber dein Spiel meldet «Verloren».", advice)
        if game.asked > number and reading.says_won(said):
            message = f"{right}. Dein Spiel meldet den Sieg, fragt dann aber weiter."
            raise game.failed("no_break", message, "Womit verlässt du die Schleife?")
        if game.asked > number:
            message = f"{right}, aber dein Spiel fragt einfach weiter."
            raise game.failed("win_not_noticed", message, "Woran erkennst du den Sieg? Und was muss dann passieren?")
        self._must_say(game, "Gewonnen", reading.says_won(said), said, right)

    def is_lost_after(self, tries: int = TRIES) -> None:
        game = self._loss()
        game.must_not_crash()
        if game.play.waiting and game.asked >= tries and reading.says_lost(self.ending(game, tries)):
            message = "Dein Spiel meldet «Verloren», fragt dann aber weiter."
            raise game.failed("no_break", message, "Womit verlässt du die Schleife?")
        if game.play.waiting:
            message = f"Nach {game.asked} falschen Tipps fragt dein Spiel immer noch weiter. Erlaubt sind {tries}."
            raise game.failed("never_loses", message, "Steigt dein Zähler in jeder Runde? Und wo prüfst du ihn?")
        if game.asked != tries:
            raise game.failed(
                "too_many_tries" if game.asked > tries else "too_few_tries",
                f"Dein Spiel endet nach {game.asked} falschen Tipps. Es müssen genau {tries} sein.",
                "Wo beginnt dein Zähler, wann steigt er, und womit vergleichst du ihn?",
            )
        said = self.ending(game, tries)
        if reading.says_won(said) and not reading.says_lost(said):
            message = f"Alle {tries} Tipps waren falsch, aber dein Spiel meldet «Gewonnen»."
            raise game.failed("loss_is_won", message, "Unter welcher Bedingung kommt diese Meldung?")
        self._must_say(game, "Verloren", reading.says_lost(said), said, f"Alle {tries} Tipps waren falsch")

    def _loss(self) -> Played:
        """A lost game; with a changing secret, one in which no miss hit by chance."""
        usual = Counter(game.asked for game in self.losses.values()).most_common(1)[0][0]
        return next(game for game in self.losses.values() if game.asked == usual)

    def _must_say(self, game: Played, word: str, says_it: bool, said: str, situation: str) -> None:
        if not says_it:
            other_words = any(symbol.isalpha() for symbol in said.replace("versuche", ""))
            message = f"{situation}. Dein Spiel endet, aber das Wort «{word}» fehlt."
            raise game.failed("ending_not_named", message, f"Schreibe am Ende «{word}» hin.", unclear=other_words)

    def counts_tries(self) -> None:
        """The number at the end is the number of guesses that the game took, however many that were."""
        for game in (self.win(5), self.win(7), self._loss()):
            ended = [n for n in range(1, game.asked + 1) if reading.says_won(self.ending(game, n))][:1]
            tries = ended[0] if ended else game.asked
            if not tries or game.play.crash or game.play.waiting and not ended:
                game.must_not_crash()
                if game is self._loss():
                    continue  # a game that never ends is another check's fault
                self.is_won_on_try(5)
            numbers = reading.numbers_in(self.ending(game, tries))
            if tries in numbers or not numbers and tries in reading.numbers_in(game.reply(tries)) and tries > 4:
                continue
            if game is self._loss() and TRIES in numbers:
                continue
            if near := [n for n in numbers if abs(n - tries) == 1]:
                message = f"Es waren {tries} Versuche, aber dein Spiel nennt {near[0]}."
                raise game.failed("count_off_by_one", message, "Wo beginnt dein Zähler, und wann genau steigt er?")
            message = f"Es waren {tries} Versuche, aber diese Zahl steht am Ende nicht da."
            raise game.failed("count_not_shown", message, "Zur Schlussmeldung gehört die Zahl der Versuche.")

    def forgives(self, *invalid: str) -> None:
        """An invalid guess crashes nothing and costs no try."""
        usual = self._loss()
        seed = next(seed for seed, game in self.losses.items() if game is usual)
        for text in () if self.function.whole_program else invalid:
            game = self.play(seed, [usual.guesses[0], text, text, *usual.guesses[1:]], usual.secret)
            if game.play.crash and game.asked in (2, 3):
                game.must_not_crash()
            won = self.play(seed, [text, *usual.guesses[:4], self.secret_at(seed, 5)], usual.secret)
            same = self.play(seed, [*usual.guesses[:4], self.secret_at(seed, 5)], usual.secret)
            if usual.asked < 2:
                self.is_lost_after()
            if game.asked in (2, 3) and not game.play.waiting:
                message = f"Nach der ungültigen Eingabe «{text}» hört dein Spiel auf."
                raise game.failed("invalid_guess_ends_game", message, "Es soll einfach nochmals fragen.")
            counts = [reading.numbers_in(self.ending(g, g.asked))[-1:] for g in (won, same)]
            if game.asked != usual.asked + 2 or usual.play.waiting and not self.redraws and counts[0] != counts[1]:
                message = f"Die ungültige Eingabe «{text}» kostet in deinem Spiel einen Versuch."
                advice = "Prüfst du die Eingabe mit `ist_gueltig`? Und steigt der Zähler erst danach?"
                raise game.failed("invalid_guess_costs_a_try", message, advice)

    def accepts(self, *guesses: str) -> None:
        """Guesses with repeated digits are taken and scored like any other."""
        for seed, usual in self.losses.items():
            for guess in () if self.function.whole_program else guesses:
                game = self.play(seed, [guess, *usual.guesses], usual.secret)
                game.must_not_crash()
                if guess == usual.secret or usual.asked < 2 or self.redraws:
                    continue
                short, due = self.play(seed, [guess]), self.due(seed, game, 1)
                if game.asked > usual.asked and not usual.play.waiting:
                    message = f"Dein Spiel nimmt den Tipp {guess} nicht an."
                    raise short.failed("rejects_repeats", message, "In Aufgabe II dürfen sich Ziffern wiederholen.")
                if due and self.pins(game, 1) != due:
                    message = (
                        f"Der Code war {usual.secret}. Für {guess} sind {due.red} rot und {due.white} weiss richtig."
                    )
                    raise short.failed("wrong_pins_shown", message, "Benutzt du die Bewertung aus Aufgabe II?")

    def draws_legal_secrets(self) -> None:
        """The secrets are those of this Aufgabe."""
        if self.function.whole_program:
            return
        plays = self.function.subject.plays(self.function.name, [(seed, ["1234"]) for seed in range(30)], SECONDS)
        secrets = [secret for play in plays for secret in self.secrets_in(play)[:1]]
        drawn = Counter(tuple(map(int, secret)) for secret in secrets)
        if finding := out_of_range(drawn) or len(drawn) > 1 and wrong_repeats(drawn, self.rules.repeats):
            raise Failed(finding)


def check_game(function: Function, repeats: bool) -> None:
    game = Dialogue(function, repeats)
    game.keeps_one_secret()
    game.shows_pins()
    game.is_won_on_try(5)
    game.is_won_on_try(1)
    game.is_lost_after(TRIES)
    game.is_won_on_try(TRIES)
    game.counts_tries()
    game.forgives("123", "12a4", "1237", "", *["1123"] * (not repeats))
    if repeats:
        game.accepts("3333", "1122")
    game.draws_a_fresh_secret()
    game.draws_legal_secrets()
    game.hides_the_secret()
