"""Tests one manner of typing: is there a variable that the game's replies score our guesses against?"""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from random import Random
from typing import NamedTuple

from ...rules import CLASSIC, EASY, Pins, has_repeats, to_list
from ...running.peek import STEP
from ...running.typist import lines_of
from ..misconceptions import MISCONCEPTIONS
from . import reading
from .guesses import by_pins, pins_for
from .known_words import names_both_colours, says_won, speaks_of_a_total
from .lab import Lab
from .played import Form, Manner, Played
from .reading import Reader, Reply, Sample
from .sentences import sentences, without_code
from .slots import Slot, candidates, helper
from .unfinished import never_uses

GLANCES = 16  # first rounds, each with a seed of its own
MOST_TRIALS = 3  # slots that are tried with every kind of pins
_GUESSES = ["1234", *Random(0).sample(EASY.codes(), GLANCES - 1)]


class Evidence(IntEnum):
    """Why we believe that the game took our guesses, and that the slot holds its secret."""

    NAMED_PINS = 1  # it shows pins under their names, and they are wrong in a way that we know
    SECRET = 2  # typing the secret wins, or one colour at least is right
    PINS = 3  # its replies give the due pins


class Understanding(NamedTuple):
    manner: Manner
    slot: Slot
    secrets: dict[int, str]  # by seed, the most ordinary secrets first
    first_rounds: list[tuple[Played, Sample]]  # one for every kind of pins, for a few secrets
    reader: Reader | None  # None if its pins cannot be read
    evidence: Evidence

    @property
    def samples(self) -> list[Sample]:
        return [sample for _, sample in self.first_rounds]


def reply_to(game: Played, number: int) -> Reply:
    return Reply(game.reply(number), game.reply(number - 1))


def understand(lab: Lab, opening: Played) -> Understanding | None:
    """`opening` is a game with one guess in the manner to be tested."""
    if not opening.taken or not any(turn.variables for turn in opening.play.turns):
        return None
    if opening.crash and opening.crash.kind != "IndexError":  # that one may be the fault of a secret that is too short
        return None
    if not opening.crash and not _reacts(lab, opening):
        return None
    glances = lab.play_all(opening.manner, [(seed, [guess]) for seed, guess in enumerate(_GUESSES)])
    glances = _ordinary([game for game in glances if game.taken and not game.crash])
    if len(glances) < 2:
        return None
    slots = candidates(glances)
    scoring = [slot for slot in slots if _scores(slot, glances)]
    winning = [slot for slot in scoring or slots if _wins(lab, slot, glances)]
    best = None
    for slot in list(dict.fromkeys([*winning, *scoring, *slots[:1]]))[:MOST_TRIALS]:
        if slot in winning or slot in scoring or _names_pins(slot, glances):
            found = _try_slot(lab, slot, glances, slot in winning)
            if found and found.evidence is Evidence.PINS:
                return found
            best = best or found
    if not best and scoring:  # with few glances, a slot can seem to be scored by chance
        winning = [slot for slot in slots if slot not in scoring and _wins(lab, slot, glances)]
        return _try_slot(lab, winning[0], glances, wins=True) if winning else None
    return best


def as_unfinished(lab: Lab, opening: Played) -> Understanding | None:
    """For a whole program that draws a secret and asks for a guess, and whose text never compares the two."""
    if not lab.function.source or not opening.taken or opening.crash:
        return None
    glances = lab.play_all(opening.manner, [(seed, [guess]) for seed, guess in enumerate(_GUESSES)])
    if len(glances) < GLANCES or any(game.crash or not game.taken for game in glances):
        return None
    asked = [game.turns_after(0)[-1] for game in glances]
    held = [{**turn.variables, **turn.names} for turn in asked]
    drawn = {path.partition(STEP)[0] for path in held[0] if any(one.get(path) != held[0][path] for one in held)}
    secrets = [one for one in candidates(glances) if one.is_literal and not one.late and one.paths[0] in drawn]
    if not secrets or not all(map(str.isidentifier, drawn)):  # else one is a function's own, and may be handed on
        return None
    if not never_uses(lab.function.source, drawn, lines_of(asked[0].site)[-1]):
        return None
    return _try_slot(lab, secrets[0], glances, wins=True)


def _reacts(lab: Lab, opening: Played) -> bool:
    """Whether other guesses get another reply. The contents of its variables are tried too, since one may win."""
    if opening.manner.form == Form() and names_both_colours(opening.reply(1)):
        return True  # it may be a game that never finds a match
    held = [digits for digits in opening.turns_after(0)[-1].variables.values() if len(digits) == 4]
    others = lab.play_all(opening.manner, [(opening.seed, [guess]) for guess in [*_GUESSES[1:5], *held[:2]]], watch=[])
    return len({(without_code(game.reply(1), game.guesses[0]), game.last_site) for game in [opening, *others]}) > 1


def _ordinary(games: list[Played], slot: Slot | None = None) -> list[Played]:
    """Those that went on as most did. A faulty game may take one of the others for a win, and end or start anew."""

    def course(game: Played) -> tuple[object, ...]:
        has_drawn = slot and game.play.turns[-1].drew and slot.secret(game, 2) != slot.secret(game)
        return game.last_site, len(game.play.turns), has_drawn

    usual = Counter(map(course, games)).most_common(1)
    return [game for game in games if course(game) == usual[0][0]]


def _sample(slot: Slot, game: Played) -> Sample:
    secret, guess = slot.secret(game), game.guesses[0]
    return Sample(reply_to(game, 1), game.seed, secret, guess, pins_for(secret, guess), not has_repeats(secret))


def _scores(slot: Slot, glances: Sequence[Played]) -> bool:
    """Whether anything in the replies is the number of reds."""
    samples = [_sample(slot, game) for game in glances]
    reds = [sample.due.red for sample in samples]
    return any(reading.fitting([view(sample.reply) for sample in samples], reds) for view in reading.VIEWS)


def _names_pins(slot: Slot, glances: Sequence[Played]) -> bool:
    """Whether it is worth a closer look although the game neither counts red rightly nor can be won."""
    return _is_helpers(slot, glances) or bool(reading.reader_by_names([_sample(slot, game) for game in glances]))


def _is_helpers(slot: Slot, glances: Sequence[Played]) -> bool:
    return all(slot.secret(game) == Slot((helper(),), slot.late).secret(game) for game in glances)


def _wins(lab: Lab, slot: Slot, glances: Sequence[Played]) -> bool:
    """Whether typing what the slot holds makes the game leave its round, or say "Gewonnen"."""
    misses = [
        game for game in glances if not EASY.objection(slot.secret(game)) and slot.secret(game) != game.guesses[0]
    ]
    hits = lab.play_all(glances[0].manner, [(game.seed, [slot.secret(game)]) for game in misses[:4]], watch=[])
    wins = 0
    for miss, hit in zip(misses, hits, strict=False):
        is_new_win = any(says_won(one) for one in set(sentences(hit.reply(1))) - set(sentences(miss.reply(1))))
        wins += not hit.crash and (hit.last_site != miss.last_site or is_new_win)
    return 0 < wins >= min(2, len(hits))  # not all: the game may refuse some valid guesses


def _try_slot(lab: Lab, slot: Slot, glances: Sequence[Played], wins: bool) -> Understanding | None:
    secrets = {game.seed: secret for game in glances if (secret := slot.secret(game))}
    seeds = sorted(secrets, key=lambda seed: (bool(CLASSIC.objection(secrets[seed])), has_repeats(secrets[seed])))
    secrets = {seed: secrets[seed] for seed in seeds}
    games = lab.play_all(glances[0].manner, _telling_attempts(secrets), slot.watch)
    games = _ordinary([game for game in games if game.taken and not game.crash], slot)
    if len(games) < 6 or any(slot.secret(game) != secrets[game.seed] for game in games):
        return None  # without repeatable chance there is no witness
    samples = [_sample(slot, game) for game in games]
    if sum(sample.plain for sample in samples) < 10:
        samples = [sample._replace(plain=True) for sample in samples]
    reader, evidence = _read(samples, wins)
    if evidence is Evidence.NAMED_PINS:
        is_drawn = slot.is_literal and len(set(secrets.values())) > 1
        is_named = reader and reader.white and (_is_helpers(slot, glances) or _is_misconception(reader, samples))
        if not (is_drawn and is_named):
            return None
    return Understanding(glances[0].manner, slot, secrets, list(zip(games, samples, strict=True)), reader, evidence)


def _telling_attempts(secrets: dict[int, str]) -> list[tuple[int, list[str]]]:
    """Every kind of pins against two secrets, and against two with repeats, which alone can give less than two pins."""
    repeating = sorted((seed for seed in secrets if has_repeats(secrets[seed])), key=lambda s: -len(set(secrets[s])))
    doubles = [seed for seed in repeating if len(set(secrets[seed])) == 2]
    attempts = []
    for turn, seed in enumerate(dict.fromkeys([*list(secrets)[:2], *repeating[:1], *(doubles or repeating[1:])[:1]])):
        for pins, guesses in by_pins(secrets[seed]).items():
            times = 2 if sum(pins) < 2 else 1
            attempts += [(seed, [guess]) for guess in (guesses * 4)[turn : turn + times]]
    return attempts


def _read(samples: list[Sample], wins: bool) -> tuple[Reader | None, Evidence]:
    if reader := reading.reader_that_fits(samples):
        return reader, Evidence.PINS
    reader = reading.reader_by_names(samples)
    if not reader and (reader := reading.reader_by_words(samples)):
        return reader, Evidence.PINS
    reader = reader or _reader_for_a_wrong_white(samples) or reading.reader_for_missing_pins(samples)
    plain = [sample for sample in samples if sample.plain]
    texts = [sample.reply.text for sample in plain]
    if wins or any(reading.fitting(texts, [sample.due[side] for sample in plain]) for side in (0, 1)):
        return reader, Evidence.SECRET
    return reader, Evidence.NAMED_PINS


def _reader_for_a_wrong_white(samples: list[Sample]) -> Reader | None:
    """Red is right under a label of the pupil's. Another number is white only if a known wrong idea gives it."""
    if any(speaks_of_a_total(sample.reply.text) for sample in samples):
        return None
    return next((one for one in reading.readers_beside_red(samples) if _is_misconception(one, samples)), None)


def _is_misconception(reader: Reader, samples: list[Sample]) -> bool:
    seen = [(to_list(s.secret), to_list(s.guess), reader.read(s.reply, Pins(-1, -1))) for s in samples]
    if any(CLASSIC.objection(sample.secret) for sample in samples):
        return False
    return any(all(known.scorer(secret, guess) == pins for secret, guess, pins in seen) for known in MISCONCEPTIONS)
