"""A true sentence about a wrong scorer, whether or not anyone foresaw its mistake."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..language import Phrase, tr
from ..rules import Pins, has_repeats
from .misconceptions import MISCONCEPTIONS, Code


class Observed(NamedTuple):
    secret: Code
    guess: Code
    due: Pins
    got: Pins


Diagnosis = tuple[str, str, str]  # id, what the function does, what to think about

_THE_LOOP = Phrase("Kommt deine Schleife an allen vier Stellen vorbei? Sie heissen 0, 1, 2 und 3.")
_EACH_LOOP = Phrase("Kommt jede deiner Schleifen an allen vier Stellen vorbei? Sie heissen 0, 1, 2 und 3.")
# What all wrong answers may have in common, the most telling first. Row n of the first six is about the digit n.
_CONDITIONS: list[tuple[str, Callable[[Observed], bool], Phrase, Phrase]] = [
    *(
        ("digit", lambda o, d=digit: d in o.secret and d in o.guess,
         Phrase("Das passiert nur, wenn die {digit} in beiden Listen vorkommt."),
         Phrase("Behandelst du die {digit} wie jede andere Ziffer? Bei `range` gehört das Ende nicht dazu."))
        for digit in range(1, 7)
    ),
    ("place", lambda o: o.secret[0] == o.guess[0],
     Phrase("Das passiert nur, wenn die erste Stelle rot ist."), _THE_LOOP),
    ("place", lambda o: o.secret[3] == o.guess[3],
     Phrase("Das passiert nur, wenn die letzte Stelle rot ist."), _THE_LOOP),
    ("both_repeat", lambda o: has_repeats(o.secret) and has_repeats(o.guess),
     Phrase("Das passiert nur, wenn Code und Tipp beide eine Ziffer mehrmals enthalten."),
     Phrase("Jede Ziffer gehört zu höchstens einem Paar. Streichst du bei einem Treffer genau eine Ziffer ab, und die "
            "richtige?")),
    ("guess_repeats", lambda o: has_repeats(o.guess),
     Phrase("Das passiert nur, wenn der Tipp eine Ziffer mehrmals enthält."),
     Phrase("Jede Ziffer gehört zu höchstens einem Paar. Was machst du mit der zweiten gleichen Ziffer im Tipp?")),
    ("secret_repeats", lambda o: has_repeats(o.secret),
     Phrase("Das passiert nur, wenn der Code eine Ziffer mehrmals enthält."),
     Phrase("Jede Ziffer gehört zu höchstens einem Paar. Was machst du mit der zweiten gleichen Ziffer im Code?")),
    ("with_red", lambda o: o.due.red > 0,
     Phrase("Das passiert nur, wenn es auch rote Stifte gibt."),
     Phrase("Eine rote Stelle ist in beiden Listen vergeben. Was passiert mit ihr, wenn du Weiss zählst?")),
    ("repeats", lambda o: has_repeats(o.secret) or has_repeats(o.guess),
     Phrase("Das passiert nur, wenn eine Ziffer im Code oder im Tipp mehrmals vorkommt."),
     Phrase("Jede Ziffer gehört zu höchstens einem Paar. Bilde die Paare auf Papier und vergleiche "
            "Schritt für Schritt.")),
    ("place", lambda o: o.guess[0] in o.secret,
     Phrase("Das passiert nur, wenn die erste Ziffer im Tipp auch in der anderen Liste vorkommt."), _EACH_LOOP),
    ("place", lambda o: o.secret[0] in o.guess,
     Phrase("Das passiert nur, wenn die erste Ziffer im Code auch in der anderen Liste vorkommt."), _EACH_LOOP),
    ("place", lambda o: o.guess[3] in o.secret,
     Phrase("Das passiert nur, wenn die letzte Ziffer im Tipp auch in der anderen Liste vorkommt."), _EACH_LOOP),
    ("place", lambda o: o.secret[3] in o.guess,
     Phrase("Das passiert nur, wenn die letzte Ziffer im Code auch in der anderen Liste vorkommt."), _EACH_LOOP),
]  # fmt: skip
# Each for red and for white.
_SYMPTOMS = {
    "always_high": (Phrase("Rot ist immer um {error} zu hoch."), Phrase("Weiss ist immer um {error} zu hoch.")),
    "always_low": (Phrase("Rot ist immer um {error} zu tief."), Phrase("Weiss ist immer um {error} zu tief.")),
    "stuck": (Phrase("Rot kommt nie über 1 hinaus."), Phrase("Weiss kommt nie über 1 hinaus.")),
    "zero": (Phrase("Rot ist immer 0."), Phrase("Weiss ist immer 0.")),
    "too_high": (Phrase("Rot ist manchmal zu hoch."), Phrase("Weiss ist manchmal zu hoch.")),
    "too_low": (Phrase("Rot ist manchmal zu tief."), Phrase("Weiss ist manchmal zu tief.")),
    "off": (Phrase("Rot ist mal zu hoch und mal zu tief."), Phrase("Weiss ist mal zu hoch und mal zu tief.")),
}


def diagnose(seen: Sequence[Observed]) -> Diagnosis:
    wrong = [o for o in seen if o.got != o.due]
    for known in MISCONCEPTIONS:
        if all(known.scorer(o.secret, o.guess) == o.got for group in (wrong[:20], seen) for o in group):
            return known.id, known.text, known.advice
    if len(seen) > 1 and len({o.got for o in seen}) == 1:
        return "constant", tr("Die Antwort ist immer dieselbe."), tr("Wo vergleichst du den Code mit dem Tipp?")
    side = 0 if any(o.got.red != o.due.red for o in wrong) else 1
    name, text, advice = _symptom(seen, [o for o in wrong if o.got[side] != o.due[side]], side)
    return name, tr("Rot stimmt in allen Tests.") + " " + text if side else text, advice


def _symptom(seen: Sequence[Observed], wrong: list[Observed], side: int) -> Diagnosis:
    """Describe the errors in red (side 0) or, if red is right, in white."""
    colour = ("red", "white")[side]
    errors = {o.got[side] - o.due[side] for o in wrong}
    if len(wrong) == len(seen) and len(errors) == 1:
        error = errors.pop()
        text = _SYMPTOMS["always_high" if error > 0 else "always_low"][side].format(error=abs(error))
        return f"{colour}_offset", text, tr("Mit welchem Wert beginnt dein Zähler?")
    if max(o.got[side] for o in seen) == 1 and all(o.due[side] > 1 for o in wrong):
        advice = tr(
            "Wird der Zähler erhöht oder nur auf 1 gesetzt? Oder hört deine Schleife nach dem ersten Treffer auf?"
        )
        return "counter_stuck_at_one", str(_SYMPTOMS["stuck"][side]), advice
    if {o.got[side] for o in seen} == {0}:
        return f"{colour}_never_counted", str(_SYMPTOMS["zero"][side]), tr("Wird dieser Zähler je erhöht?")
    way = "too_high" if min(errors) > 0 else "too_low" if max(errors) < 0 else "off"
    text, too_many = str(_SYMPTOMS[way][side]), ""
    if any(sum(o.got) > 4 for o in wrong):
        too_many = " " + tr("Manchmal kommen so mehr als 4 Stifte zusammen.")
    for digit, (name, holds, condition, question) in enumerate(_CONDITIONS, 1):
        if all(map(holds, wrong)) and not all(map(holds, seen)):
            text = f"{text} {condition.format(digit=digit)}{too_many}"
            return f"{colour}_{way}_{name}", text, question.format(digit=digit)
    if too_many:
        return "sum_over_four", text + too_many, tr("Jede Stelle gibt höchstens einen Stift. Wo zählst du doppelt?")
    if side:
        return f"{colour}_{way}", text, tr("Wofür genau steigt Weiss bei dir?")
    return f"{colour}_{way}", text, tr("Rote zählen: Vergleichst du in beiden Listen dieselbe Stelle?")
