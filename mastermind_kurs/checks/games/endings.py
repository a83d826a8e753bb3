"""Does the game end when it is won or lost, and only then? And does it say so?"""

from collections.abc import Sequence

from ...language import Phrase, tr, tr_as, tr_count
from ...rules import CLASSIC
from ..findings import Failed, Finding, Unjudged
from ..playing.guesses import KINDS_OF_NEAR_MISS, near_misses, pins_for
from ..playing.known_words import is_only_a_count, says_game_over, says_lost, says_won
from ..playing.played import Played
from ..playing.player import Player
from ..playing.sentences import Sentence, sentences

_LEAVE_THE_LOOP = Phrase("Womit verlässt du die Schleife?")
_WHAT_RESTARTS = Phrase(
    "Ruft sich deine Funktion am Schluss selbst auf? Ein eingerücktes `spiele()` gehört noch zur Funktion. Oder "
    "steht das ganze Spiel in einer zweiten Schleife?"
)
_WHEN_IT_COMES = Phrase("Unter welcher Bedingung kommt diese Meldung? Achte auch auf die Einrückung.")


def must_last(player: Player, tries: int) -> None:
    """Raises Unjudged if the game is over before so many guesses. That is the fault of how it is lost."""
    if player.tries_allowed < tries:
        try:
            ends_on_time(player)
        except Failed as failure:
            raise Unjudged(failure.finding) from None


def win(player: Player, before: Sequence[str], seed: int | None = None) -> Played:
    seed = player.seeds[0] if seed is None else seed
    if CLASSIC.objection(secret := player.secrets[seed]):
        message = tr(
            "Der Geheimcode war {secret}. Mit vier Ziffern von 1 bis 6 konnten wir deshalb nicht gewinnen.",
            secret=secret,
        )
        finding = Finding("secret_not_legal", message, tr("Wie entsteht dein Geheimcode?"), unclear=player.is_program)
        raise Unjudged(player.loss.failed(finding, up_to=0).finding)
    return player.win(seed, before)


def _own(said: Sequence[Sentence], other: Sequence[Sentence]) -> list[Sentence]:
    """What one ending says and the other does not, apart from the number of tries."""
    common = {sentence.shape for sentence in other}
    return [sentence for sentence in said if sentence.shape not in common and not is_only_a_count(sentence)]


def _said_at_a_loss(player: Player) -> list[Sentence]:
    length = player.length(player.loss)
    return player.ending(player.loss, length) if length and length > 1 else []


def _said_at_an_early_win(player: Player) -> list[Sentence]:
    seed = player.loss.seed
    if CLASSIC.objection(player.secrets[seed]) or player.length(player.loss) in (1, 2):
        return []
    game = player.win(seed, player.misses(seed)[:1])
    return player.ending(game, 2) if game.taken >= 2 else []


def is_won_on_try(player: Player, number: int, pins_are_right: bool) -> None:
    """The guesses before the win come close to it, unless wrong pins would then cost points a second time."""
    number = min(number, player.rules.rows)
    if player.tries_allowed >= min(8, player.rules.rows - 2):
        number = min(number, player.tries_allowed)  # that it ends a little early is another check's fault
    must_last(player, number)

    # A short game has no room for every kind of near miss. An early win meets the first ones, and this one the last.
    skipped = max(0, KINDS_OF_NEAR_MISS - (number - 1)) if number == player.tries_allowed else 0

    def won_game(seed: int) -> Played:
        misses = near_misses(player.secrets[seed]) if pins_are_right and not player.redraws else player.misses(seed)
        return win(player, misses[skipped:][: number - 1], seed)

    game = won_game(player.seeds[0])
    if player.length(game) != number:  # a game that starts anew may have drawn the same secret again
        other = won_game(player.seeds[1])
        game = other if player.length(other) == number and game.taken > number else game
    _no_miss_wins(player, game, number)
    if game.taken == number:
        game.must_not_crash()
    said, secret = player.ending(game, number), player.secret_at(game, number)
    _is_not_called_lost(player, game, number)
    if player.length(game) != number and said:
        words = said[0].text
        message = tr(
            "Tipp {number} war der Geheimcode {secret}. Dein Spiel meldet «{words}», fragt dann aber weiter.",
            number=number,
            secret=secret,
            words=words,
        )
        raise game.failed(Finding("no_break", message, str(_LEAVE_THE_LOOP)))
    if player.length(game) != number:
        message = tr(
            "Tipp {number} war der Geheimcode {secret}, aber dein Spiel fragt einfach weiter.",
            number=number,
            secret=secret,
        )
        advice = tr("Woran erkennst du den Sieg? Und was muss dann passieren?")
        raise game.failed(Finding("win_not_noticed", message, advice))
    if not any(map(says_won, said)) and not _own(said, _said_at_a_loss(player)):
        message = tr(
            "Tipp {number} war der Geheimcode {secret}. Dein Spiel endet, sagt aber nicht, dass du gewonnen hast.",
            number=number,
            secret=secret,
        )
        raise game.failed(Finding("ending_not_named", message, tr("Schreibe bei einem Sieg «Gewonnen» hin.")), number)
    # If it does so after a loss too, that check charges it.
    if not player.is_program and player.restarts_unasked(game) and not player.restarts_unasked(player.loss):
        raise _restarts(player, game, number)


def _restarts(player: Player, game: Played, number: int) -> Failed:
    secret = player.secret_at(game, number)
    message = tr(
        "Tipp {number} war der Geheimcode {secret}. Danach beginnt dein Spiel von vorn, statt zu enden.",
        number=number,
        secret=secret,
    )
    return game.failed(Finding("restarts", message, str(_WHAT_RESTARTS)), number)


def stays_won(player: Player) -> None:
    """No other game follows a win unasked, whatever happens after a loss."""
    if not player.is_program and player.restarts_unasked(game := win(player, [])):
        raise _restarts(player, game, 1)


def no_near_miss_wins(player: Player) -> None:
    """For the games that `is_won_on_try` spares them. If the secret keeps changing, each is a first guess."""
    seed = player.seeds[0]
    misses = near_misses(player.secrets[seed])[:KINDS_OF_NEAR_MISS]
    at_a_time = 1 if player.redraws else player.tries_allowed - 1
    for start in range(0, len(misses), at_a_time) if player.tries_allowed > 1 else ():
        guesses = misses[start : start + at_a_time]
        _no_miss_wins(player, player.play(seed, guesses), len(guesses) + 1)


def _no_miss_wins(player: Player, game: Played, winning_try: int) -> None:
    length = player.length(game)
    for number in range(1, min(winning_try, game.taken + 1)):
        is_called_won = any(map(says_won, sentences(game.reply(number))))
        if number == length:
            game.must_not_crash()
        if number == length or is_called_won:
            secret, guess = player.secret_at(game, number), game.guesses[number - 1]
            pins = pins_for(secret, guess)
            miss = tr(
                "Der Code war {secret}. Der Tipp {guess} gibt {red} rot und {white} weiss, ist also falsch.",
                secret=secret,
                guess=guess,
                red=pins.red,
                white=pins.white,
            )
            if is_called_won:
                message = miss + " " + tr("Trotzdem meldet dein Spiel «Gewonnen».")
            else:
                message = miss + " " + tr("Trotzdem hört dein Spiel auf.")
            advice = tr("Bei welchen Stiften ist ein Spiel gewonnen? Was genau prüft deine Bedingung?")
            raise game.failed(Finding("near_miss_wins", message, advice), number)


def _is_not_called_lost(player: Player, game: Played, number: int) -> None:
    said = player.ending(game, number)
    losing = [sentence for sentence in said if says_lost(sentence)]
    is_last_try = number == player.length(player.loss)
    if is_last_try and not losing:  # in words that we do not know: all that only a loss says
        only_at_a_loss = _own(_said_at_a_loss(player), _said_at_an_early_win(player))
        losing = [] if _own(only_at_a_loss, said) else only_at_a_loss
    if losing:
        advice = tr("Was prüfst du zuerst: ob gewonnen ist oder ob die Versuche aufgebraucht sind? Es gilt nur eines.")
        secret, words = player.secret_at(game, number), losing[0].text
        message = tr(
            "Tipp {number} war der Geheimcode {secret}, aber dein Spiel meldet «{words}».",
            number=number,
            secret=secret,
            words=words,
        )
        if is_last_try:
            raise game.failed(Finding("last_try_win_is_lost", message, advice), number)
        raise game.failed(Finding("win_is_lost", message, str(_WHEN_IT_COMES)), number)


def ends_on_time(player: Player) -> None:
    game, length, tries = player.loss, player.length(player.loss), player.rules.rows
    game.must_not_crash()
    if length is None and (said := [one for one in player.ending(game, tries) if not is_only_a_count(one)]):
        message = tr_count(
            "Nach {count} falschen Tipps meldet dein Spiel «{words}», fragt dann aber weiter.",
            "Nach {count} falschen Tipps meldet dein Spiel «{words}», fragt dann aber weiter.",
            tries,
            words=said[0].text,
        )
        raise game.failed(Finding("no_break", message, str(_LEAVE_THE_LOOP)), tries + 1)
    if length is None:
        message = tr_count(
            "Nach {count} falschen Tipps fragt dein Spiel immer noch weiter. Erlaubt sind {allowed}.",
            "Nach {count} falschen Tipps fragt dein Spiel immer noch weiter. Erlaubt sind {allowed}.",
            game.taken,
            allowed=tries,
        )
        raise game.failed(
            Finding("never_loses", message, tr("Steigt dein Zähler bei jedem Tipp? Und wo prüfst du ihn?"))
        )
    if length == 1:
        message = tr("Dein Spiel endet schon nach dem ersten Tipp, obwohl er falsch war.")
        advice = tr("Steht die Eingabe in einer Schleife? Wann genau kommt `break`?")
        raise game.failed(Finding("ends_at_once", message, advice), length)
    if length != tries:
        message = tr_count(
            "Dein Spiel endet nach {count} falschen Tipps. Es müssen genau {allowed} sein.",
            "Dein Spiel endet nach {count} falschen Tipps. Es müssen genau {allowed} sein.",
            length,
            allowed=tries,
        )
        advice = tr("Wo beginnt dein Zähler, wann steigt er, und womit vergleichst du ihn?")
        raise game.failed(Finding("too_many_tries" if length > tries else "too_few_tries", message, advice), length)


def is_lost_on_time(player: Player) -> None:
    ends_on_time(player)
    game, said, tries = player.loss, _said_at_a_loss(player), player.rules.rows
    for number in range(1, tries):
        if any(map(says_lost, sentences(game.reply(number)))):
            message = tr_count(
                "Dein Spiel meldet schon nach Tipp {number} «Verloren». Erlaubt sind {count} Versuche.",
                "Dein Spiel meldet schon nach Tipp {number} «Verloren». Erlaubt sind {count} Versuche.",
                tries,
                number=number,
            )
            raise game.failed(Finding("lost_too_early", message, str(_WHEN_IT_COMES)), number)
    if any(map(says_won, said)):
        message = tr_count(
            "Alle {count} Tipps waren falsch, aber dein Spiel meldet «Gewonnen».",
            "Alle {count} Tipps waren falsch, aber dein Spiel meldet «Gewonnen».",
            tries,
        )
        raise game.failed(Finding("loss_is_won", message, str(_WHEN_IT_COMES)), tries)
    is_named = any(says_lost(sentence) or says_game_over(sentence) for sentence in said)
    if not is_named and not _own(said, _said_at_an_early_win(player)):
        message = tr_count(
            "Alle {count} Tipps waren falsch. Dein Spiel endet, sagt aber nicht, dass du verloren hast.",
            "Alle {count} Tipps waren falsch. Dein Spiel endet, sagt aber nicht, dass du verloren hast.",
            tries,
        )
        raise game.failed(
            Finding("ending_not_named", message, tr("Schreibe bei einer Niederlage «Verloren» hin.")), tries
        )
    if player.is_program:  # nobody waits for it to return, and closing its window ends it
        return
    if player.restarts_unasked(game):
        message = tr_count(
            "Alle {count} Tipps waren falsch. Danach beginnt dein Spiel von vorn, statt zu enden.",
            "Alle {count} Tipps waren falsch. Danach beginnt dein Spiel von vorn, statt zu enden.",
            tries,
        )
        raise game.failed(Finding("restarts", message, str(_WHAT_RESTARTS)), tries)
    _second_game_is_as_long(player, tries)


def _second_game_is_as_long(player: Player, tries: int) -> None:
    seed, misses = player.loss.seed, player.loss.guesses
    first, *rest = player.lab.play_twice(player.manner, (seed, misses), (seed, misses), player.slot.watch)
    if first.last_site or not rest:  # left at a question, it has had no chance to tidy up
        return
    second, length = rest[0], player.length(rest[0])
    if length == tries or second.unknown_site:
        return
    name = player.lab.function.name
    if length:
        again = tr("Rufst du `{name}()` gleich nochmals auf, endet es nach Tipp {number}.", name=name, number=length)
    else:
        again = tr_count(
            "Rufst du `{name}()` gleich nochmals auf, ist es auch nach {count} falschen Tipps nicht zu Ende.",
            "Rufst du `{name}()` gleich nochmals auf, ist es auch nach {count} falschen Tipps nicht zu Ende.",
            second.taken,
            name=name,
        )
    finding = Finding(
        "remembers_earlier_calls",
        tr("Das erste Spiel stimmt.") + " " + again,
        tr("Beginnt dein Zähler bei jedem Aufruf von vorn? Er gehört in die Funktion."),
        transcript=first.transcript() + second.transcript(),
        seed=seed,
    )
    raise Failed(finding)


def remark_on_words(player: Player) -> str:
    """For a game that has passed."""
    won, lost = tr_as("word in a game's ending", "gewonnen"), tr_as("word in a game's ending", "verloren")
    has_won = any(won in one.text.lower() for one in _said_at_an_early_win(player))
    has_lost = any(lost in one.text.lower() for one in _said_at_a_loss(player))
    if not has_won and not has_lost:
        return tr("Dein Spiel endet mit eigenen Worten statt mit «Gewonnen» und «Verloren». Das kostet keine Punkte.")
    if not has_won:
        return tr("Dein Spiel endet mit eigenen Worten statt mit «Gewonnen». Das kostet keine Punkte.")
    if not has_lost:
        return tr("Dein Spiel endet mit eigenen Worten statt mit «Verloren». Das kostet keine Punkte.")
    return ""
