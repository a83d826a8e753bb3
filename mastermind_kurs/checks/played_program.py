"""Makes a whole program look like the three functions, by playing it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..language import tr, tr_name
from ..rules import Rules, has_repeats, score, to_list, to_text
from ..running.records import Crash, CrashKind, Invocation, Invoked, Outcome, Play, Script
from ..running.texts import Text
from ..running.values import decode, encode
from .findings import SECONDS, Failed, Finding, Function, Subject, Unjudged
from .games import pins
from .once import once
from .playing.alphabets import Alphabet
from .playing.levels import learn
from .playing.played import Played
from .playing.player import Player
from .playing.reading import Reader
from .playing.search import not_understood, refusal
from .playing.understanding import Understanding, reply_to

# What a whole program stands in for. It is loaded as GAME in every language.
GENERATOR, SCORER, GAME = "erzeuge_code", "bewerte", "spiele"
SEEDS = 4000  # games that are started in search of secrets to score against


class PlayedProgram:
    def __init__(self, subject: Subject, rules: Rules, learnt: Understanding | None, source: str = "") -> None:
        """The subject has the program loaded under the name GAME."""
        self.subject, self.rules, self.learnt, self.source = subject, rules, learnt, source
        self.searches: dict[tuple[str, ...], dict[str, int]] = {}
        self._batch: tuple[object, list[Outcome]] = (None, [])  # the latest long list of pairs, and what it gave

    @once
    def player(self) -> Player:
        """Raises Unjudged if we cannot play the program."""
        function = Function(self.subject, GAME, whole_program=True, learnt=self.learnt, source=self.source)
        return learn(function, self.rules)

    @once
    def reader(self) -> Reader:
        """Raises Unjudged if we cannot read its pins."""
        return pins.reader_of(self.player)

    @property
    def alphabet(self) -> Alphabet:
        return self.player.manner.form.alphabet

    def with_legend(self, finding: Finding) -> Finding:
        """Our words name every code in digits."""
        if not self.alphabet or finding.diagnosis == "symbols_instead_of_digits":
            return finding
        legend = ", ".join(f"{digit} = {symbol}" for digit, symbol in enumerate(self.alphabet, 1))
        note = tr("Wir schreiben deine Farben als Ziffern: {legend}.", legend=legend)
        return replace(finding, message=f"{finding.message} {note}")

    def must_be_readable(self) -> None:
        pins.reader_of(self.player)

    def plays(self, name: str, scripts: Sequence[Script], seconds: float) -> list[Play]:
        return self.subject.plays(GAME, scripts, seconds)

    def texts(self, name: str) -> list[Text]:
        return self.subject.texts(GAME)

    def can_play_on(self) -> bool:
        """Only the sandbox can die."""
        return True

    @once
    def _seed_of(self) -> dict[str, int]:
        """Most edits leave the secrets alone, so versions that begin with the same ones share the search."""
        first = tuple(self.player.secrets_for(range(100), SECONDS).values())
        if first not in self.searches:
            found = self.player.secrets_for(range(SEEDS if self.rules.repeats else SEEDS // 2), SECONDS)
            self.searches[first] = {secret: seed for seed, secret in found.items()}
        return self.searches[first]

    @once
    def _refuses_repeats(self) -> bool:
        return self.rules.repeats and pins.refuses(self.player, self.player.loss.seed, "1122")

    def _first_rounds(self, pairs: Sequence[tuple[str, str]], seconds: float) -> list[Played]:
        attempts = [(self._seed_of[secret], [guess]) for secret, guess in pairs]
        return self.player.lab.play_all(self.player.understanding.manner, attempts, [], seconds)

    def calls(
        self, name: str, arguments: Sequence[Sequence[Any]], seconds: float, seed: int = 0, reseed: bool = False
    ) -> list[Outcome]:
        if name == tr_name(GENERATOR):
            secrets = self.player.secrets_for(range(seed * 10**6, seed * 10**6 + len(arguments)), seconds)
            return [Outcome(code, repr(code)) for code in map(to_list, secrets.values())]
        if not self.reader.red:
            try:
                pins.shows_both_colours(self.player)
            except Failed as failure:
                raise Unjudged(failure.finding) from None
        if arguments is self._batch[0]:  # the hidden test and the diagnosis ask for the same telling pairs
            return self._batch[1]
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
        if len(arguments) > 100:
            self._batch = arguments, outcomes
        return outcomes

    def invoke(self, call: Invocation) -> Invoked:
        """A program has no way to be given anything but a secret and a guess."""
        arguments, named, variables = decode(call.values)
        values = [*arguments, *(named[name] for name in (tr_name("code"), tr_name("tipp")) if name in named)]
        outcome, is_scorer = Outcome(crash=Crash(CrashKind.UNTESTABLE)), call.name == tr_name(SCORER)
        if call.name == tr_name(GENERATOR) or is_scorer and len(values) == 2:
            (outcome,) = self.calls(call.name, [values], SECONDS, call.seed)
        value = tuple(outcome.value) if is_scorer and outcome.value else outcome.value
        return Invoked(outcome, encode([value, arguments, named, variables]))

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
        if not finding.arguments or not self.can_play_on():
            return finding
        secret, guess = map(to_text, finding.arguments)
        (game,) = self._first_rounds([(secret, guess)], SECONDS)
        if not has_repeats(guess) and guess != secret and pins.refuses(self.player, self.player.loss.seed, guess):
            return refusal(game).finding
        return game.failed(replace(finding, arguments=None)).finding
