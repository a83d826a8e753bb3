"""Calls that show something and take few steps."""

from ast import literal_eval
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any
from zlib import crc32

from ..checks.generator import rules_for
from ..language import speaking, tr, with_names
from ..rules import has_repeats, score, to_list
from .listing import Listing, Takes

# These follow the pupil's code, unseen. They are lambdas, which a trace and the stepper pass over.
_DICE = """
_wuerfe = {rolls}
choice = lambda values: values[values.index(_wuerfe.pop(0))]
randrange = lambda *limits: choice(range(*limits))
randint = lambda low, high: randrange(low, high + 1)
random = type("random", (), dict(choice=choice, randrange=randrange, randint=randint))"""
_GAME = """
_eingaben = {typed}
input = lambda frage="": _eingaben.pop(0)
erzeuge_code = lambda: {secret}
in_liste = lambda text: [*map(int, text)]
ist_gueltig = lambda text: text in {valid}
bewerte = lambda code, tipp: {pins}[str(tipp if code == {secret} else code)]"""


@dataclass(frozen=True)
class Situation:
    arguments: tuple[Any, ...] = ()
    appendix: str = ""  # code that fixes chance and input
    fed: str = ""  # the numbers that this draws, or the lines that it types
    told: str = ""  # that, in words for the pupil
    due: Any = None  # the right result, if there is just one

    @property
    def key(self) -> str:
        return f"{self.arguments}{self.fed}"

    @property
    def is_for_practice(self) -> bool:
        """Half of all calls are, and the sheets have the other half."""
        return crc32(self.key.encode()) % 2 == 1


def written(value: object) -> str:
    return repr(value).replace("'", '"')


def in_forms(forms: Sequence[str], *codes: str) -> tuple[Any, ...]:
    ways = {"ints": to_list, "text": str, "letters": list}
    return tuple(ways[form](code) for form, code in zip(forms, codes, strict=True))  # type: ignore[operator]


def _pair(listing: Listing, rng: Random) -> Situation | None:
    """Some white, and at most two red. With repeats, one where counting a digit twice would show."""
    secret, guess = (rules_for(listing.repeats).draw(rng) for _ in range(2))
    pins = score(secret, guess)
    careless = sum(a != b and b in secret for a, b in zip(secret, guess, strict=True))
    if pins.red > 2 or not pins.white or listing.repeats and careless == pins.white:
        return None
    return Situation(in_forms(listing.forms, secret, guess), due=list(pins))


def _text(listing: Listing, rng: Random) -> Situation:
    text = rules_for(listing.repeats).draw(rng)
    if listing.takes is Takes.GUESS:
        return Situation((text,))
    place = rng.randrange(1, 4)
    spoilt = [text[:place] + other + text[place + 1 :] for other in (rng.choice("0789"), rng.choice("abx"), text[0])]
    text = rng.choice([text, text[:3], *spoilt, *spoilt])
    return Situation((text,), due=not rules_for(listing.repeats).objection(text))


def _dice(rng: Random) -> Situation | None:
    rolls = [rng.randint(1, 6) for _ in range(6)]
    if not has_repeats(rolls[:4]) or len(set(rolls)) < 4:
        return None
    fed = ", ".join(map(str, rolls))
    told = tr("Der Zufall liefert der Reihe nach {numbers}, so viele wie nötig.", numbers=fed)
    return Situation(appendix=_DICE.format(rolls=rolls), fed=fed, told=told)


def _game(listing: Listing, rng: Random) -> Situation | None:
    secret, *misses = (rules_for(listing.repeats).draw(rng) for _ in range(rng.choice((2, 3))))
    if secret in misses:
        return None
    valid = [*misses, secret]
    typed = misses + rng.sample([secret[:3], secret[:3] + "7"], rng.choice((1, 2)))
    typed = [*rng.sample(typed, len(typed)), secret]
    pins = {str(to_list(guess)): tuple(score(secret, guess)) for guess in valid}
    fed = ", ".join(typed)
    told = tr(
        "Deine anderen Funktionen arbeiten richtig, und der Geheimcode ist {secret}. "
        "Jemand gibt nacheinander {inputs} ein.",
        secret=secret,
        inputs=fed,
    )
    with speaking(listing.edition):
        appendix = with_names(_GAME.format(typed=typed, secret=to_list(secret), valid=valid, pins=pins))
    return Situation(appendix=appendix, fed=fed, told=told)


def _varied(value: Any, rng: Random) -> Any:
    """From the same items, so that it is most likely allowed, and short, so that it can be followed."""
    if type(value) is int:
        return value + rng.randint(0, 3) * (1 if value >= 0 else -1)
    if type(value) in (str, list) and value:
        items = rng.choices(value, k=min(len(value), rng.choice((3, 4))))
        return "".join(items) if type(value) is str else items
    return value


def draw(listing: Listing, rng: Random) -> Situation:
    while True:
        if listing.takes is Takes.PAIR:
            found = _pair(listing, rng)
        elif listing.takes is Takes.DICE:
            found = _dice(rng)
        elif listing.takes is Takes.GAME:
            found = _game(listing, rng)
        elif listing.takes is Takes.LIKE_EXAMPLES:
            found = Situation(tuple(_varied(value, rng) for value in rng.choice(literal_eval(listing.examples))))
        else:
            found = _text(listing, rng)
        if found:
            return found
