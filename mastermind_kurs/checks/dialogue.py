"""Checks `spiele`: each method plays some games and raises Failed, with a transcript, at the first fault.

A whole program is not asked to validate guesses, and its secrets and its scoring are graded as other exercises.
What is not asked, or is charged elsewhere, raises nothing and leaves a reservation for the rubric.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..language import tr
from ..rules import CLASSIC
from .findings import Failed, Function, Reservation, Reserved
from .games import endings, pins, secrecy, tries
from .generator import rules_for
from .once import once
from .played_program import PlayedProgram
from .playing.levels import learn
from .playing.player import Player

Call = tuple[str, Sequence[Any]]  # a method of Dialogue, and its arguments
GENERATOR, SCORER = "generator", "scorer"  # the roles of the other exercises that a whole program answers
# A fault early in this order often causes those after it, so it is the one to tell.
_ORDER = (
    "keeps_one_secret", "shows_pins", "is_won_on_try", "is_lost_after", "counts_tries", "forgives", "accepts",
    "draws_a_fresh_secret", "draws_legal_secrets", "hides_the_secret",
)  # fmt: skip


class Dialogue:
    def __init__(self, function: Function, repeats: bool, tries: int = CLASSIC.rows) -> None:
        self.function, self.rules = function, replace(rules_for(repeats), rows=tries)

    @once
    def player(self) -> Player:
        """Every check needs this, so none passes for a game that we cannot play."""
        if isinstance(program := self.function.subject, PlayedProgram) and program.rules == self.rules:
            return program.player
        return learn(self.function, self.rules)

    @once
    def _pins_failure(self) -> Failed | None:
        """Several checks ask for this, and its games are played only once."""
        try:
            pins.shows_pins(self.player)
        except Failed as failure:
            return failure
        return None

    def _asked(self, check: str) -> Player:
        self.function.asked(check)
        return self.player

    def _elsewhere(self, charged_by: str, check: Callable[..., None], *arguments: Any) -> None:
        """A mistake costs once, so this check only decides about the tick. The self-check has none to give."""
        if not self.function.log:
            return
        try:
            check(self.player, *arguments)
        except Failed as failure:
            finding = failure.finding
            state: Reserved = "partly_tried" if finding.unclear else "charged_elsewhere"
            self.function.reserve(Reservation(state, finding.message, charged_by, finding.witness))

    def shows_pins(self) -> None:
        player = self._asked("shows_pins")
        if self._pins_failure:
            raise self._pins_failure
        if player.is_program:
            self._elsewhere(SCORER, pins.scores_rightly)
        self._elsewhere("is_won_on_try", pins.near_misses_get_no_more)

    def _pins_are_right(self) -> bool:
        if self._pins_failure and self._pins_failure.finding.diagnosis != "answers_several_times":
            return self._pins_failure.finding.diagnosis == "pins_not_shown"
        reader, samples = pins.reader_of(self.player), self.player.understanding.samples
        readings = [(reader.read(sample.reply, sample.due), sample.due) for sample in samples if sample.plain]
        return all(shown is None or shown.red == due.red for shown, due in readings)

    def accepts(self, *guesses: str) -> None:
        """Guesses with repeated digits are taken and scored like any other."""
        player = self._asked("accepts")
        for guess in guesses:
            if player.is_program:
                self._elsewhere(SCORER, pins.accepts, guess)
            else:
                pins.accepts(player, guess)

    def is_won_on_try(self, number: int) -> None:
        """The secret wins on that try, and the near misses before it do not."""
        player, pins_are_right = self._asked("is_won_on_try"), self._pins_are_right()
        endings.is_won_on_try(player, number, pins_are_right)
        if not pins_are_right:
            self._elsewhere("shows_pins" if self._pins_failure else SCORER, endings.no_near_miss_wins)
        elif player.redraws:
            endings.no_near_miss_wins(player)
        if player.tries_allowed < min(number, self.rules.rows):
            self._elsewhere("is_lost_after", endings.ends_on_time)
        self._elsewhere("is_lost_after", endings.stays_won)

    def is_lost_after(self, tries: int | None = None) -> None:
        """Without a number, after those of the exercise."""
        self.function.asked("is_lost_after")
        rules = replace(self.rules, rows=tries or self.rules.rows)
        player = self.player if rules == self.rules else learn(self.function, rules)
        endings.is_lost_on_time(player)
        self.function.remark = endings.remark_on_words(player)

    def counts_tries(self) -> None:
        player = self._asked("counts_tries")
        if self._pins_failure and self._pins_failure.finding.diagnosis == "only_first_round_right":
            return self._elsewhere("shows_pins", tries.counts_tries)  # such a game cannot be won late
        tries.counts_tries(player)
        if not tries.is_counted_at_a_loss(player):
            self._elsewhere("is_lost_after", endings.ends_on_time)

    def forgives(self, *invalid: str) -> None:
        if self.function.whole_program:
            self.function.reserve(Reservation("not_asked", tr("Ein ganzes Programm muss die Eingabe nicht prüfen.")))
            return
        tries.forgives(player := self._asked("forgives"), invalid)
        if player.redraws:
            self._elsewhere("keeps_one_secret", secrecy.keeps_one_secret)
        if not player.length(player.loss):  # only a game that ends shows how many tries were left
            self._elsewhere("is_lost_after", endings.ends_on_time)

    def keeps_one_secret(self) -> None:
        secrecy.keeps_one_secret(self._asked("keeps_one_secret"))

    def draws_a_fresh_secret(self) -> None:
        if self._asked("draws_a_fresh_secret").is_program:
            self._elsewhere(GENERATOR, secrecy.draws_a_fresh_secret)
        else:
            secrecy.draws_a_fresh_secret(self.player)

    def draws_legal_secrets(self) -> None:
        if self._asked("draws_legal_secrets").is_program:
            self._elsewhere(GENERATOR, secrecy.draws_legal_secrets)
        else:
            secrecy.draws_legal_secrets(self.player)

    def hides_the_secret(self) -> None:
        secrecy.hides_the_secret(self._asked("hides_the_secret"))


def check_game(function: Function, repeats: bool, tries: int = CLASSIC.rows, calls: Sequence[Call] = ()) -> str:
    """`calls` are those of the exercise's rubric. Without them, everything is checked."""

    def rank(call: Call) -> float:
        method, arguments = call
        if method == "is_won_on_try" and arguments[0] >= tries:  # first, the last try has to be the last
            return _ORDER.index("is_lost_after") + 0.5
        return _ORDER.index(method)

    game = Dialogue(function, repeats, tries)
    player = game.player
    try:
        for method, arguments in sorted(calls or _everything(repeats, tries), key=rank):
            getattr(game, method)(*arguments)
    finally:
        function.learnt = player.learnt
    return function.remark


def _everything(repeats: bool, tries: int) -> list[Call]:
    return [
        ("shows_pins", []),
        ("is_won_on_try", [5]),
        ("is_won_on_try", [1]),
        ("is_won_on_try", [tries]),
        ("is_lost_after", []),
        ("counts_tries", []),
        ("forgives", ["123", "12a4", "1237", ""]),
        ("accepts", ["3333", "1122"]) if repeats else ("forgives", ["1123"]),
        ("keeps_one_secret", []),
        ("draws_a_fresh_secret", []),
        ("draws_legal_secrets", []),
        ("hides_the_secret", []),
    ]
