"""Does the game answer every guess with the due pins?"""

from dataclasses import replace
from random import Random

from ...language import tr
from ...rules import Pins
from ..findings import SECONDS, Failed, Finding, Unjudged
from ..playing import reading
from ..playing.guesses import KINDS_OF_NEAR_MISS, far_misses, near_misses, pins_for, varied_misses
from ..playing.played import Played
from ..playing.player import Player
from ..playing.reading import Reader, Sample
from ..playing.search import not_understood, refusal
from ..playing.understanding import reply_to
from .tallies import answers_once

GUESSES_FOR_A_SECRET = 12  # in `scores_rightly`


def reader_of(player: Player) -> Reader:
    """Raises Unjudged if we cannot read the game's pins."""
    if not (reader := player.understanding.reader):
        usual = max(reading.same_replies(player.understanding.samples), key=len)[0]
        if refuses(player, usual.seed, usual.guess):
            raise Unjudged(refusal(player.play(usual.seed, [usual.guess])).finding)
        raise not_understood(player.understanding.first_rounds[0][0], player.is_program)
    return reader


def shows_both_colours(player: Player) -> None:
    reader = reader_of(player)
    if reader.white:
        return
    alike = max(reading.same_replies(player.understanding.samples), key=len)
    one, other = alike[0], next(sample for sample in alike if sample.due != alike[0].due)
    game = next(game for game, sample in player.understanding.first_rounds if sample is one)
    message = tr(
        "Der Code war {secret}. Auf den Tipp {guess} ({red} rot, {white} weiss) antwortet "
        "dein Spiel genau gleich wie auf {other_guess} ({other_red} rot, {other_white} weiss).",
        secret=one.secret, guess=one.guess, red=one.due.red, white=one.due.white,
        other_guess=other.guess, other_red=other.due.red, other_white=other.due.white,
    )  # fmt: skip
    if reader.red:
        message += " " + tr("Es zeigt also nicht, wie viele weisse Stifte es gibt.")
    else:
        message += " " + tr("Es zeigt also nicht, wie viele rote und weisse Stifte es gibt.")
    raise game.failed(Finding("pins_not_shown", message, tr("Steht dein `print` in der Schleife, mit beiden Zahlen?")))


def shows_pins(player: Player) -> None:
    shows_both_colours(player)
    if not player.is_program:  # a whole program's scoring is an exercise of its own
        _first_round_is_right(player)
    _later_rounds_are_right(player)
    answers_once(player)


def scores_rightly(player: Player) -> None:
    """The first rounds of a whole program, with any valid guess. Its scorer's exercise tries many more."""
    _first_round_is_right(player)
    reader, codes, understanding = reader_of(player), player.rules.codes(), player.understanding
    attempts = [
        (seed, [guess])
        for seed, secret in player.secrets.items()
        for guess in Random(seed).sample(codes, GUESSES_FOR_A_SECRET)
        if guess != secret and not player.rules.objection(secret)
    ]
    for game in player.lab.play_all(understanding.manner, attempts, watch=[]):
        secret, guess = player.secrets[game.seed], game.guesses[0]
        sample = Sample(reply_to(game, 1), game.seed, secret, guess, pins_for(secret, guess))
        if (shown := reader.read(sample.reply, sample.due)) == sample.due:
            continue
        game.must_not_crash()
        if refuses(player, game.seed, guess):
            raise refusal(game)
        if shown and game.last_site == understanding.first_rounds[0][0].last_site:  # an ending need not show pins
            raise game.failed(_wrong_pins(sample, shown))


def near_misses_get_no_more(player: Player) -> None:
    """A game that ends on one need not show its pins, so no other check has looked at them."""
    seed = player.seeds[0]
    secret = player.secrets[seed]
    for guess in near_misses(secret)[:KINDS_OF_NEAR_MISS]:
        game = player.play(seed, [guess])
        sample = Sample(reply_to(game, 1), seed, secret, guess, pins_for(secret, guess))
        shown = reader_of(player).read(sample.reply, sample.due)
        if player.length(game) == 1 and shown and shown.red > sample.due.red:
            raise game.failed(_wrong_pins(sample, shown))


def _wrong_pins(sample: Sample, shown: Pins) -> Finding:
    message = tr(
        "Der Code war {secret}. Auf den Tipp {guess} zeigt dein Spiel {red} rot und {white} weiss. "
        "Richtig sind {due_red} rot und {due_white} weiss.",
        secret=sample.secret, guess=sample.guess, red=shown.red, white=shown.white,
        due_red=sample.due.red, due_white=sample.due.white,
    )  # fmt: skip
    return Finding(
        "wrong_pins_shown", message, tr("Welche Listen gibst du an `bewerte`, und welche Zahlen zeigst du an?")
    )


def _first_round_is_right(player: Player) -> None:
    reader, rounds = reader_of(player), player.understanding.first_rounds
    readings = [(game, sample, shown) for game, sample in rounds if (shown := reader.read(sample.reply, sample.due))]
    wrong = [(game, sample, shown) for game, sample, shown in readings if shown != sample.due]
    if not wrong:
        return
    game, sample, shown = wrong[0]
    if refuses(player, game.seed, sample.guess):
        raise refusal(game)
    finding = _wrong_pins(sample, shown)
    if all(shown == (sample.due.white, sample.due.red) for _, sample, shown in readings):
        finding = replace(
            finding, diagnosis="swapped", advice=tr("Die beiden Zahlen sind vertauscht. Welche kommt zuerst?")
        )
    elif {shown for _, _, shown in readings} == {(0, 0)}:
        advice = tr("Es gibt nie einen Treffer. Ist dein Tipp noch Text statt einer Liste?")
        finding = replace(finding, diagnosis="never_matches", advice=advice)
    raise game.failed(finding)


def _due(player: Player, game: Played, number: int) -> Pins | None:
    """A whole program has no `bewerte` that we could replace. If it scores wrongly, its first round is the measure."""
    guess, understanding = game.guesses[number - 1], player.understanding
    due, reader = pins_for(player.secret_at(game, number), guess), reader_of(player)
    if not player.is_program:
        return due
    if player.redraws:
        return due if reader.agreements(understanding.samples) == len(understanding.samples) else None
    alone = player.lab.play(understanding.manner, game.seed, [guess], watch=[])
    return None if alone.crash else reader.read(reply_to(alone, 1), due)


def _later_rounds_are_right(player: Player) -> None:
    rounds: list[tuple[Played, int, Sample]] = []
    for seed in player.seeds:
        game = player.play(seed, varied_misses(player.secrets[seed])[: player.rules.rows - 1])
        if game.taken < player.tries_allowed and not player.is_program:
            game.must_not_crash()
        length = player.length(game)  # the round that ends a game need not show its pins
        for number in range(2, length or game.taken + 1):
            if due := _due(player, game, number):
                secret, guess = player.secret_at(game, number), game.guesses[number - 1]
                rounds.append((game, number, Sample(reply_to(game, number), seed, secret, guess, due)))
    samples, reader = [sample for _, _, sample in rounds], reader_of(player)
    if reader.agreements(samples) == len(samples):
        return
    # Later rounds may look different from the first, for instance if they repeat the earlier ones.
    other = reading.reader_that_fits(samples) if len(samples) > 10 else None
    if other and other.agreements(samples) == len(samples):
        return
    for game, number, sample in rounds:
        if (shown := reader.read(sample.reply, sample.due)) and shown != sample.due:
            raise _wrong_later(player, game, number, sample, shown)
    if reader.agreements(samples) < len(samples) * 2 / 3:  # a few rounds may have words of their own, like the last
        raise not_understood(rounds[0][0], player.is_program)


def _wrong_later(player: Player, game: Played, number: int, sample: Sample, shown: Pins) -> Failed:
    message = tr(
        "Der Code war {secret}. Auf Tipp {number} ({guess}) zeigt dein Spiel {red} rot und {white} weiss. "
        "Als erster Tipp ergibt er {due_red} rot und {due_white} weiss.",
        secret=sample.secret, number=number, guess=sample.guess, red=shown.red, white=shown.white,
        due_red=sample.due.red, due_white=sample.due.white,
    )  # fmt: skip
    if player.redraws:
        return game.failed(_wrong_pins(sample, shown), up_to=number)
    advice = tr("Was muss bei jedem Versuch neu beginnen, und was muss gleich bleiben?")
    return game.failed(Finding("only_first_round_right", message, advice), up_to=number)


def refuses(player: Player, seed: int, guess: str) -> bool:
    """Whether the guess does not count as a try."""
    if seed not in player.secrets:  # the scorer's exercise finds its witnesses among many more games
        player.secrets.update(player.secrets_for(range(seed, seed + 1), SECONDS))
    # So many that the game ends even if it refuses most of them.
    misses = [miss for miss in far_misses(player.secrets[seed]) if miss != guess][: 8 * player.rules.rows]
    usual = player.length(player.play(seed, misses))
    return bool(usual) and player.length(player.play(seed, [guess, *misses])) == (usual or 0) + 1


def accepts(player: Player, guess: str) -> None:
    """A guess with repeated digits is taken and scored like any other."""
    seeds = sorted(player.secrets, key=lambda seed: -pins_for(player.secrets[seed], guess).red)
    seeds = [seed for seed in seeds if player.secrets[seed] != guess][:3]
    for seed in seeds:
        game, secret = player.lab.play(player.understanding.manner, seed, [guess]), player.secrets[seed]
        game.must_not_crash()
        if seed == seeds[0] and refuses(player, seed, guess):
            message = tr("Dein Spiel nimmt den Tipp {guess} nicht an.", guess=guess)
            raise game.failed(Finding("rejects_repeats", message, tr("In Aufgabe II dürfen sich Ziffern wiederholen.")))
        sample = Sample(reply_to(game, 1), seed, secret, guess, pins_for(secret, guess))
        if (shown := reader_of(player).read(sample.reply, sample.due)) != sample.due:
            if shown is None:
                raise not_understood(game, player.is_program)
            raise game.failed(
                replace(_wrong_pins(sample, shown), advice=tr("Benutzt du die Bewertung aus Aufgabe II?"))
            )
