"""Is the secret drawn once for each game, by the rules, and kept from the player?"""

import re
from collections import Counter
from collections.abc import Sequence

from ...language import Phrase, tr
from ..findings import SECONDS, Finding
from ..generator import out_of_range, wrong_repeats
from ..playing.played import GUESS, Manner, Played
from ..playing.player import Player
from ..playing.sentences import WORD, plain_text, shows_code

LEAST_SECRETS = 10  # among so many different ones, no word of a reply follows a place of the secret by chance
MOST_ANSWERS = 6  # that are tried at a question which may have asked for a hint
_LEFT_FROM_TESTING = Phrase("Steht noch ein `print` vom Testen in deinem Spiel?")


def keeps_one_secret(player: Player) -> None:
    for game in player.losses:
        for number in range(1, player.length(game) or game.taken):
            if player.draws_again(game, number):
                old, new = player.slot.secret(game, number), player.slot.secret(game, number + 1)
                message = tr(
                    "Der Geheimcode wechselt mitten im Spiel: Bei Tipp {number} war er {old}, danach {new}.",
                    number=number,
                    old=old,
                    new=new,
                )
                advice = tr(
                    "Was soll nur einmal passieren und was bei jedem Versuch? Was gehört also vor die Schleife?"
                )
                raise game.failed(Finding("new_secret_each_round", message, advice), number + 1)


def draws_a_fresh_secret(player: Player) -> None:
    if len(set(player.secrets.values())) == 1:
        seed = player.seeds[0]
        message = tr("Der Geheimcode ist in jedem Spiel {secret}.", secret=player.secrets[seed])
        advice = tr("Wird er bei jedem Aufruf von `spiele()` neu gezogen, also in der Funktion?")
        raise player.win(seed, []).failed(Finding("same_secret_every_game", message, advice), 1)


def draws_legal_secrets(player: Player) -> None:
    """The secrets are those of this Aufgabe."""
    secrets = player.secrets_for(range(400 if player.is_program else 40), SECONDS)
    for seed, secret in secrets.items():
        alone = Counter([tuple(map(int, secret))])
        finding = out_of_range(alone) or wrong_repeats(alone, player.rules.repeats)
        if len(secret) != 4:
            finding = Finding(
                "secret_not_four_digits",
                tr("Einmal war der Geheimcode {secret}.", secret=secret),
                tr("Er braucht 4 Ziffern."),
            )
        if finding:
            raise player.lab.play(player.manner, seed, [secret]).failed(finding)
    drawn = Counter(tuple(map(int, secret)) for secret in secrets.values())
    if len(drawn) > 1 and (finding := wrong_repeats(drawn, player.rules.repeats)):
        raise player.loss.failed(finding, up_to=0)


def hides_the_secret(player: Player) -> None:
    leaks, tries = [], player.rules.rows
    for game in player.losses:
        for number in range(min(player.length(game) or tries, tries)):
            secret = player.secret_at(game, number + 1)
            if shows_code(game.reply(number), secret):
                leaks.append((game, number, secret))
                break
    if len(leaks) > len(player.losses) / 2:  # once may be an example in the prompt
        game, number, secret = leaks[0]
        message = tr("Dein Spiel verrät den Geheimcode {secret}, bevor es zu Ende ist.", secret=secret)
        raise game.failed(Finding("secret_shown", message, str(_LEFT_FROM_TESTING)), number)
    _hides_its_pieces(player)


def _hides_its_pieces(player: Player) -> None:
    games = _losses(player, player.manner)
    if (number := _given_away_by(player, games)) is None:
        return
    # We may have asked for the hints ourselves.
    for site in [site for site, role in player.manner.roles.items() if role is not GUESS]:
        for answer in player.other_answers(player.manner, site)[:MOST_ANSWERS]:
            others = _losses(player, player.manner.with_role(site, answer))
            if len(others) >= LEAST_SECRETS and _given_away_by(player, others) is None:
                return
    secret = player.secret_at(games[0], number + 1)
    message = tr("Dein Spiel verrät den Geheimcode {secret} Stück für Stück, bevor es zu Ende ist.", secret=secret)
    raise games[0].failed(Finding("secret_shown", message, str(_LEFT_FROM_TESTING)), number)


def _losses(player: Player, manner: Manner) -> list[Played]:
    """One for each secret that we know, if it lasts as long as the usual one."""
    seeds = {secret: seed for seed, secret in player.secrets.items()}.values()
    rounds = min(player.tries_allowed, player.rules.rows) - 1
    attempts = [(seed, player.misses(seed)[: max(rounds, 1)]) for seed in seeds]
    games = player.lab.play_all(manner, attempts, player.slot.watch if player.redraws else [])
    return [game for game in games if game.asks_after(rounds)]


def _given_away_by(player: Player, games: Sequence[Played]) -> int | None:
    """The reply with which all four places have been shown. A hint at some of them is an extension, and no fault."""
    if len(games) < LEAST_SECRETS:
        return None
    shown: set[int] = set()
    for number in range(min(player.tries_allowed, player.rules.rows)):
        secrets = [player.secret_at(game, number + 1) for game in games]
        replies = [re.findall(rf"\d|{WORD}", plain_text(game.reply(number))) for game in games]
        shown |= _places_shown(replies, secrets)
        if len(shown) == 4 or number < 2 and _are_spelt_among_others(replies, secrets):
            return number
    return None


def _places_shown(replies: Sequence[list[str]], secrets: Sequence[str]) -> set[int]:
    """Those for which the nth word or digit, from either end, always stands for the same digit of the secret."""
    columns = {*zip(*replies, strict=False), *zip(*(reply[::-1] for reply in replies), strict=False)}
    patterns = {_pattern(column) for column in columns if len(set(column)) > 2}
    return {place for place, digits in enumerate(zip(*secrets, strict=False)) if _pattern(digits) in patterns}


def _pattern(column: Sequence[str]) -> tuple[int, ...]:
    """Which of them are equal."""
    return tuple(map(column.index, column))


def _are_spelt_among_others(replies: Sequence[list[str]], secrets: Sequence[str]) -> bool:
    """As when each digit that is drawn is printed, also one that is then rejected. Other secrets must seldom fit."""

    def is_in(secret: str, reply: list[str]) -> bool:
        rest = iter(reply)
        return all(digit in rest for digit in secret)

    by_chance = sum(map(is_in, secrets[1:], replies))
    return all(secrets) and all(map(is_in, secrets, replies)) and by_chance < len(secrets) / 3
