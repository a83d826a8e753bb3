"""Does the game count its tries rightly, and leave invalid guesses out?"""

from collections.abc import Sequence

from ...language import Phrase, tr, tr_count
from ..findings import Finding, Unjudged
from ..playing.known_words import numbers_in
from ..playing.played import Played
from ..playing.player import Player
from ..playing.sentences import shows_code, without_code
from .endings import must_last, win

_WHEN_IT_RISES = Phrase("Wo beginnt dein Zähler, und wann genau steigt er?")


def _numbers_at_end(player: Player, game: Played, number: int) -> list[int]:
    return [found for sentence in player.ending(game, number) for found in numbers_in(sentence.text)]


def _names(player: Player, game: Played, number: int, tries: int) -> bool:
    """Whether the count stands anywhere in the last reply. Some games number every round, and the last one too."""
    said = without_code(game.reply(number), player.secret_at(game, number))
    return tries in numbers_in(without_code(said, game.guesses[number - 1]))


def _not_shown(game: Played, tries: int) -> Exception:
    message = tr_count(
        "Es waren {count} Versuche, aber diese Zahl steht am Ende nicht da.",
        "Es waren {count} Versuche, aber diese Zahl steht am Ende nicht da.",
        tries,
    )
    return game.failed(
        Finding("count_not_shown", message, tr("Zur Schlussmeldung gehört die Zahl der Versuche.")), tries
    )


def _off_by_one(game: Played, tries: int, named: int) -> Exception:
    message = tr_count(
        "Es waren {count} Versuche, aber dein Spiel nennt {named}.",
        "Es waren {count} Versuche, aber dein Spiel nennt {named}.",
        tries,
        named=named,
    )
    return game.failed(Finding("count_off_by_one", message, str(_WHEN_IT_RISES)), tries)


def counts_tries(player: Player) -> None:
    """The number at the end is the number of guesses that the game took, however many that were."""
    must_last(player, min(6, player.rules.rows - 2))
    last, allowed = player.length(player.loss), player.tries_allowed
    # No pin and no digit of a code is 7 or 9. A shorter game gets the highest counts short of its maximum.
    counts = (7, 9) if allowed > 9 else (allowed - 2, allowed - 1)
    wins = {tries: win(player, player.misses(player.seeds[0])[: tries - 1]) for tries in counts}
    for tries, game in wins.items():
        has_ended = game.taken >= tries and (player.length(game) == tries or player.ending(game, tries))
        if not has_ended or game.crash and game.taken == tries:
            message = tr("Tipp {number} war der Geheimcode, aber dein Spiel meldet keinen Sieg.", number=tries)
            raise Unjudged(game.failed(Finding("win_not_noticed", message, tr("Woran erkennst du den Sieg?"))).finding)
    numbers = {tries: _numbers_at_end(player, game, tries) for tries, game in wins.items()}
    for error in (1, -1):
        if all(tries + error in named and tries not in named for tries, named in numbers.items()):
            raise _off_by_one(wins[counts[0]], counts[0], counts[0] + error)
    if not all(_names(player, game, tries, tries) for tries, game in wins.items()):
        if _is_spelt_out(player, wins):
            return
        tries = next(tries for tries, game in wins.items() if not _names(player, game, tries, tries))
        raise _not_shown(wins[tries], tries)
    if last and not player.loss.crash:  # a game that never ends is another check's fault
        _counts_at_a_loss(player, last, numbers[counts[0]])


def is_counted_at_a_loss(player: Player) -> bool:
    """`counts_tries` lets a loss off that comes at the wrong time or not at all. Does it name its count even so?"""
    tries = player.tries_allowed
    return not player.loss.crash and tries in _numbers_at_end(player, player.loss, tries)


def _is_spelt_out(player: Player, wins: dict[int, Played]) -> bool:
    """Whether two wins differ in one word of one sentence, as "sept" and "neuf" would."""
    one, other = ({sentence.shape for sentence in player.ending(game, tries)} for tries, game in wins.items())
    return any(len(a - b) == len(b - a) == 1 and a & b for a in one - other for b in other - one)


def _counts_at_a_loss(player: Player, tries: int, at_a_win: Sequence[int]) -> None:
    most = player.rules.rows
    game, right = player.loss, {tries, most}
    said = [set(numbers_in(sentence.text)) for sentence in player.ending(game, tries)]
    # A number that a win names too, such as a high score or the maximum, is not the count.
    near = {tries - 1, tries + 1} - right - set(at_a_win)
    if any(numbers & right and not numbers & near or tries != most and tries in numbers for numbers in said):
        return
    for numbers in said:
        # In "13 von 12" the right number is only the maximum. "11 von 12" may be about something else, such as the
        # best guess, unless a win gives its count in that way too.
        is_about_the_count = not numbers & right or tries + 1 in numbers or most in at_a_win
        if numbers & near and is_about_the_count:
            raise _off_by_one(game, tries, min(numbers & near))
    if not any(numbers & right for numbers in said) and not _names(player, game, tries, tries):
        raise _not_shown(game, tries)


def forgives(player: Player, invalid: Sequence[str]) -> None:
    """An invalid guess crashes nothing, costs no try, and leaves the secret alone."""
    must_last(player, 3)
    if player.manner.form.keys > 1:
        # A game may ask again for one digit or for all four. Four bad digits in a row keep us in step with either.
        invalid = [4 * symbol for text in invalid for symbol in text if symbol not in "123456"]
    for text in invalid:
        _forgives(player, text)
    if invalid:
        _leaves_it_out_of_the_count(player, invalid[0])


def _costs_a_try(game: Played, text: str) -> Exception:
    message = tr("Die ungültige Eingabe «{text}» zählt in deinem Spiel als Versuch.", text=text)
    advice = tr("Prüfst du die Eingabe mit `ist_gueltig`? Und steigt der Zähler erst danach?")
    return game.failed(Finding("invalid_guess_costs_a_try", message, advice))


def _forgives(player: Player, text: str) -> None:
    usual, secret = player.loss, player.secrets[player.loss.seed]
    game = player.play(usual.seed, [usual.guesses[0], text, text, *usual.guesses[1:]])
    length, usual_length = player.length(game), player.length(usual)
    if length in (2, 3):
        game.must_not_crash()
        if not text:
            return  # an empty line may be the game's way to give up
        message = tr("Nach der ungültigen Eingabe «{text}» hört dein Spiel auf.", text=text)
        raise game.failed(Finding("invalid_guess_ends_game", message, tr("Es soll einfach nochmals fragen.")), length)
    if not player.redraws and (new := player.slot.secret(game, 4)) not in (secret, ""):
        game = player.play(usual.seed, [usual.guesses[0], text, text, secret])
        message = tr(
            "Der Code war {secret}. Nach der ungültigen Eingabe «{text}» ist er plötzlich {new}.",
            secret=secret,
            text=text,
            new=new,
        )
        raise game.failed(
            Finding("invalid_guess_redraws", message, tr("Was soll bei einem ungültigen Tipp gleich bleiben?"))
        )
    if shows_code(game.reply(2), secret) and not shows_code(usual.reply(0) + usual.reply(1), secret):
        message = tr(
            "Nach der ungültigen Eingabe «{text}» verrät dein Spiel den Geheimcode {secret}.", text=text, secret=secret
        )
        raise game.failed(Finding("secret_shown", message, tr("Steht noch ein `print` vom Testen in deinem Spiel?")), 2)
    if usual_length and length and length < usual_length + 2:
        raise _costs_a_try(game, text)
    if usual_length and length != usual_length + 2:
        message = tr_count(
            "Nach der ungültigen Eingabe «{text}» erlaubt dein Spiel mehr als {count} gültige Tipps.",
            "Nach der ungültigen Eingabe «{text}» erlaubt dein Spiel mehr als {count} gültige Tipps.",
            usual_length,
            text=text,
        )
        raise game.failed(Finding("invalid_guess_gives_tries", message, tr("Was passiert dabei mit deinem Zähler?")))


def _leaves_it_out_of_the_count(player: Player, text: str) -> None:
    """The number at the end may come from another counter than the one that ends the game."""
    tries, seed = min(7, player.tries_allowed - 1), player.seeds[0]
    if player.redraws:
        return
    misses = player.misses(seed)[: tries - 1]
    plain, game = player.win(seed, misses), player.win(seed, [text, *misses])
    if plain.taken < tries or game.taken <= tries:
        return
    if _names(player, plain, tries, tries) and not _names(player, game, tries + 1, tries):
        raise _costs_a_try(game, text)
