"""A true sentence about a wrong scorer, whether or not anyone foresaw its mistake."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..rules import Pins, has_repeats
from .misconceptions import MISCONCEPTIONS, Code


class Observed(NamedTuple):
    secret: Code
    guess: Code
    due: Pins
    got: Pins


Diagnosis = tuple[str, str, str]  # id, what the function does, what to think about

_USED_ONCE = "Jede Ziffer gehört zu höchstens einem Paar. "
# What all wrong answers may have in common, the most telling first.
_CONDITIONS: list[tuple[str, Callable[[Observed], bool], str, str]] = [
    *(
        (
            "digit",
            lambda o, d=digit: d in o.secret and d in o.guess,
            f"die {digit} in beiden Listen vorkommt",
            f"Behandelst du die {digit} wie jede andere Ziffer? Bei `range` gehört das Ende nicht dazu.",
        )
        for digit in range(1, 7)
    ),
    *(
        (
            "place",
            lambda o, p=place: o.secret[p] == o.guess[p],
            f"die {word} Stelle rot ist",
            "Kommt deine Schleife an allen vier Stellen vorbei? Sie heissen 0, 1, 2 und 3.",
        )
        for place, word in ((0, "erste"), (3, "letzte"))
    ),
    (
        "both_repeat",
        lambda o: has_repeats(o.secret) and has_repeats(o.guess),
        "Code und Tipp beide eine Ziffer mehrmals enthalten",
        _USED_ONCE + "Streichst du bei einem Treffer genau eine Ziffer ab, und die richtige?",
    ),
    (
        "guess_repeats",
        lambda o: has_repeats(o.guess),
        "der Tipp eine Ziffer mehrmals enthält",
        _USED_ONCE + "Was machst du mit der zweiten gleichen Ziffer im Tipp?",
    ),
    (
        "secret_repeats",
        lambda o: has_repeats(o.secret),
        "der Code eine Ziffer mehrmals enthält",
        _USED_ONCE + "Was machst du mit der zweiten gleichen Ziffer im Code?",
    ),
    (
        "with_red",
        lambda o: o.due.red > 0,
        "es auch rote Stifte gibt",
        "Eine rote Stelle ist in beiden Listen vergeben. Was passiert mit ihr, wenn du Weiss zählst?",
    ),
    (
        "repeats",
        lambda o: has_repeats(o.secret) or has_repeats(o.guess),
        "eine Ziffer im Code oder im Tipp mehrmals vorkommt",
        _USED_ONCE + "Bilde die Paare auf Papier und vergleiche Schritt für Schritt.",
    ),
    *(
        (
            "place",
            lambda o, p=place, side=side: o[side][p] in o[1 - side],
            f"die {word} Ziffer im {('Code', 'Tipp')[side]} auch in der anderen Liste vorkommt",
            "Kommt jede deiner Schleifen an allen vier Stellen vorbei? Sie heissen 0, 1, 2 und 3.",
        )
        for place, word in ((0, "erste"), (3, "letzte"))
        for side in (1, 0)
    ),
]


def diagnose(seen: Sequence[Observed]) -> Diagnosis:
    wrong = [o for o in seen if o.got != o.due]
    for known in MISCONCEPTIONS:
        if all(known.scorer(o.secret, o.guess) == o.got for group in (wrong[:20], seen) for o in group):
            return known.id, known.text, known.advice
    if len(seen) > 1 and len({o.got for o in seen}) == 1:
        return "constant", "Die Antwort ist immer dieselbe.", "Wo vergleichst du den Code mit dem Tipp?"
    side = 0 if any(o.got.red != o.due.red for o in wrong) else 1
    return _symptom(seen, [o for o in wrong if o.got[side] != o.due[side]], side)


def _symptom(seen: Sequence[Observed], wrong: list[Observed], side: int) -> Diagnosis:
    """Describe the errors in red (side 0) or, if red is right, in white."""
    colour, opening = (("red", "Rot"), ("white", "Rot stimmt in allen Tests. Weiss"))[side]
    errors = {o.got[side] - o.due[side] for o in wrong}
    if len(wrong) == len(seen) and len(errors) == 1:
        error = errors.pop()
        text = f"{opening} ist immer um {abs(error)} zu {'hoch' if error > 0 else 'tief'}."
        return f"{colour}_offset", text, "Mit welchem Wert beginnt dein Zähler?"
    if max(o.got[side] for o in seen) == 1 and all(o.due[side] > 1 for o in wrong):
        advice = "Wird der Zähler erhöht oder nur auf 1 gesetzt? Oder hört deine Schleife nach dem ersten Treffer auf?"
        return "counter_stuck_at_one", f"{opening} kommt nie über 1 hinaus.", advice
    if {o.got[side] for o in seen} == {0}:
        return f"{colour}_never_counted", f"{opening} ist immer 0.", "Wird dieser Zähler je erhöht?"
    way, words = "off", "mal zu hoch und mal zu tief"
    if min(errors) > 0 or max(errors) < 0:
        way, words = ("too_high", "manchmal zu hoch") if min(errors) > 0 else ("too_low", "manchmal zu tief")
    text = f"{opening} ist {words}"
    too_many = ""
    if any(sum(o.got) > 4 for o in wrong):
        too_many = " Manchmal kommen so mehr als 4 Stifte zusammen."
    for name, holds, condition, advice in _CONDITIONS:
        if all(map(holds, wrong)) and not all(map(holds, seen)):
            return f"{colour}_{way}_{name}", f"{text}, und zwar nur, wenn {condition}.{too_many}", advice
    if too_many:
        return "sum_over_four", f"{text}.{too_many}", "Jede Stelle gibt höchstens einen Stift. Wo zählst du doppelt?"
    advice = ("Rote zählen: Vergleichst du in beiden Listen dieselbe Stelle?", "Wofür genau steigt Weiss bei dir?")[
        side
    ]
    return f"{colour}_{way}", f"{text}.", advice
