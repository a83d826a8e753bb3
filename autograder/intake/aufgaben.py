"""Credits each game in a file to its Aufgabe. Where the evidence is too thin, the teacher is asked."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mastermind_kurs.language import Phrase, tr

from .games import Game

Probe = Callable[[str, bool], set[bool]]  # plays a program, which may be a script: do its secrets repeat digits?
_NUMBER = r"[ _.-]?(ii|i|1|2)(?![a-z0-9])"
_AUFGABE = re.compile(rf"(?:aufgabe|aufg|teil|task|(?<![a-z])part){_NUMBER}(?:[ _]?(?:und|and|[+&_-]){_NUMBER})?")
_MAY_COUNT_DRAFTS = re.compile(rf"(?:mastermind|(?<![a-z])a){_NUMBER}()")
_BY_SECRETS = Phrase("Die Aufgabe wurde daran erkannt, ob sich im Geheimcode Ziffern wiederholen.")


class Credit(NamedTuple):
    game: Game
    repeats: bool  # it is for Aufgabe II
    note: str
    is_sure: bool = True


def _named(text: str, pattern: re.Pattern[str] = _AUFGABE) -> set[bool]:
    return {number in ("2", "ii") for numbers in pattern.findall(text.lower()) for number in numbers if number}


def credits(
    games: Sequence[Game], seen: Sequence[set[bool]], name: str, path: str, set_by_teacher: set[bool]
) -> list[Credit]:
    """`seen` is what playing each game has shown."""
    pairs = list(zip(games, seen, strict=True))
    running = [(game, kinds) for game, kinds in pairs if not game.is_switched_off]
    found = _of_both(running)
    if not found:
        named = _named(name) or _named("/".join(re.findall(r"(?i)/((?:aufgabe|task) ?\w+)(?=/)", path)[-1:]))
        found = [one for game, kinds in running for one in _of_one(game, kinds, named, name, set_by_teacher)]
        if running[1:]:  # Aufgabe II is a copy of I, and its secret may have been forgotten
            found += [Credit(running[at][0], repeats, "", False) for at, repeats in ((0, False), (-1, True))]
    for game, kinds in pairs:
        if game.is_switched_off or running[1:] and not kinds:
            found += [Credit(game, repeats, "", False) for repeats in kinds or _named(game.text) or (False, True)]
    sure = {(one.game, one.repeats) for one in found if one.is_sure}
    return [one for one in dict.fromkeys(found) if one.is_sure or (one.game, one.repeats) not in sure]


def _of_both(running: Sequence[tuple[Game, set[bool]]]) -> list[Credit]:
    """Empty unless the file has games for both."""
    headings = [named if len(named := _named(game.text)) == 1 else set() for game, _ in running]
    by_secrets = [kinds or heading for (_, kinds), heading in zip(running, headings, strict=True)]
    by_headings = [heading or kinds for (_, kinds), heading in zip(running, headings, strict=True)]
    note = tr("Die Datei enthält beide Aufgaben. Jedes Spiel ist für sich bewertet.")
    for kinds in (by_secrets, by_headings):
        if set().union(*kinds) == {False, True}:
            return [Credit(game, one, note) for (game, _), own in zip(running, kinds, strict=True) for one in own]
    return []


def _of_one(game: Game, kinds: set[bool], named: set[bool], name: str, set_by_teacher: set[bool]) -> list[Credit]:
    if len(named) == 1:
        return [Credit(game, min(named), tr("Die Aufgabe wurde am Namen erkannt."))]
    if len(numbered := _named(name, _MAY_COUNT_DRAFTS)) == 1 and not named:
        # The number may count drafts. A game may move down to I by itself, but up only on the teacher's word.
        others = [Credit(game, repeats, str(_BY_SECRETS), is_sure=not repeats) for repeats in kinds - numbered]
        return [Credit(game, min(numbered), tr("Die Aufgabe wurde am Namen erkannt.")), *others]
    if len(set_by_teacher) == 1:
        return [Credit(game, min(set_by_teacher), tr("Die Aufgabe ergibt sich aus den gewählten Lektionen."))]
    return [Credit(game, repeats, str(_BY_SECRETS)) for repeats in kinds]
