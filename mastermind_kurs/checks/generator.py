"""Checks `erzeuge_code`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import sqrt
from typing import Any

from ..language import Phrase, tr, tr_count
from ..rules import CLASSIC, EASY, Rules, has_repeats, to_list
from ..running.records import Outcome
from .findings import Failed, Finding, Function, from_aufgabe_1, returns
from .played_program import PlayedProgram

Drawn = Counter[tuple[int, ...]]

FIRST_LOOK = 100
SAMPLE = 4000
MOST_DRAWS = 300_000
ENOUGH = 1500  # below this, a slow function's sample is too small to call a pattern missing
_RANGE = Phrase("Prüfe die Grenzen: Bei `randint` gehört das Ende dazu, bei `range` und `randrange` nicht.")


def rules_for(repeats: bool) -> Rules:
    return CLASSIC if repeats else EASY


def legal_codes(repeats: bool) -> list[tuple[int, ...]]:
    return [tuple(to_list(code)) for code in rules_for(repeats).codes()]


def malformed(
    function: Function, arguments: Sequence[Any], outcome: Outcome, places: int = 4, number: int = 1
) -> Finding | None:
    """What keeps one result, that of call `number`, from being a list of so many ints."""
    value = outcome.value
    if type(value) is list and len(value) == places and set(map(type, value)) == {int}:
        return None
    if finding := function.no_result(arguments, outcome):
        return finding
    if function.whole_program:
        gives = tr("Einmal zieht dein Programm den Geheimcode `{code}`.", code=outcome.shown)
    elif number > 1:
        gives = tr(
            "{call} gibt beim {number}. Aufruf `{result}` zurück.",
            call=function.written(arguments),
            number=number,
            result=outcome.shown,
        )
    else:
        gives = returns(function.written(arguments), outcome.shown)
    if type(value) is not list:
        name, text, advice = "not_a_list", tr("Das ist keine Liste."), tr("Sammle die Ziffern einzeln in einer Liste.")
    elif any(type(item) is str for item in value):
        name, text, advice = (
            "text_digits",
            tr("Darin stehen Texte statt Zahlen."),
            tr('`"3"` ist ein Text, `3` eine Zahl.'),
        )
    elif any(type(item) is not int for item in value):
        name, text = "not_digits", tr("Darin stehen nicht nur ganze Zahlen.")
        advice = tr("Was genau hängst du an die Liste an? Lass es dir mit `print` zeigen.")
    else:
        name = "too_short" if len(value) < places else "too_long"
        text = tr("Die Liste hat die Länge {length} statt {due}.", length=len(value), due=places)
        advice = (
            tr(
                "Läuft deine Schleife so lange, bis die Liste voll ist? Auch wenn eine Ziffer einmal nicht passt? "
                "Oder verlässt du sie zu früh?"
            )
            if len(value) < places
            else tr("Wann genau hört deine Schleife auf? Und beginnt die Liste für jeden Code leer?")
        )
    return Finding(name, f"{gives} {text}", advice, list(arguments))


def collect(function: Function, count: int, seed: int, arguments: Sequence[Any] = (), places: int = 4) -> Drawn:
    """So many codes, or as many as time allows. Raises Failed if one is no list of ints."""
    drawn: Drawn = Counter()
    for number, outcome in enumerate(function.calls([arguments] * count, seed), 1):
        if finding := malformed(function, arguments, outcome, places, number):
            raise Failed(replace(finding, earlier=[list(arguments)] * (number - 1), seed=seed))
        drawn[tuple(outcome.value)] += 1
    return drawn


def monotony(drawn: Drawn) -> Finding | None:
    if len(drawn) > 1 or drawn.total() < 10:
        return None
    return Finding(
        "always_the_same",
        tr("Der Code ist jedes Mal `{code}`.", code=list(next(iter(drawn)))),
        tr(
            "Wird er jedes Mal neu und zufällig gezogen, in eine neue, leere Liste? Oder steht irgendwo noch ein "
            "fester Wert oder `seed`?"
        ),
    )


def out_of_range(drawn: Drawn, colours: int = 6) -> Finding | None:
    strays = sorted({digit for code in drawn for digit in code if not 1 <= digit <= colours})
    if not strays:
        return None
    example = next(code for code in drawn if set(code) & set(strays))
    message = tr(
        "Einmal kam der Code `{code}`. Erlaubt sind nur die Ziffern 1 bis {highest}.",
        code=list(example),
        highest=colours,
    )
    advice = str(_RANGE) if len(strays) < 3 else tr("Ziehst du jede Ziffer einzeln, und aus welchem Bereich?")
    return Finding("digit_out_of_range", message, advice)


def no_digits(function: Function) -> Finding | None:
    """All else about a game in colours is judged as if they were digits."""
    if not isinstance(function.subject, PlayedProgram) or not (alphabet := function.subject.alphabet):
        return None
    message = tr(
        "Dein Spiel verwendet {alphabet}. Die Aufgabe verlangt die Ziffern 1 bis 6.", alphabet=", ".join(alphabet)
    )
    return Finding("symbols_instead_of_digits", message, tr("Woraus ziehst du den Code, und was tippt man ein?"))


def wrong_repeats(drawn: Drawn, repeats: bool) -> Finding | None:
    doubled = [code for code in drawn if has_repeats(code)]
    if doubled and not repeats:
        return Finding(
            "repeats_digits",
            tr(
                "Einmal kam der Code `{code}`. In Aufgabe I darf keine Ziffer doppelt vorkommen.", code=list(doubled[0])
            ),
            tr("Prüfst du genau die Ziffer, die du dann anhängst? Und was passiert, wenn sie schon in der Liste ist?"),
        )
    if repeats and not doubled and drawn.total() >= 20:
        message = tr("In keinem Code kam eine Ziffer doppelt vor, auch 3312 kam also nie.")
        advice = tr("Welche deiner Zeilen verhindert Wiederholungen? Brauchst du das noch?")
        return from_aufgabe_1(Finding("never_repeats", message, advice))
    return None


def never_drawn(drawn: Drawn, colours: int = 6) -> Finding | None:
    missing = set(range(1, colours + 1)) - {digit for code in drawn for digit in code}
    if missing and drawn.total() >= 50:
        return Finding(
            "digit_never_appears", tr("Die Ziffer {digit} kam in keinem Code vor.", digit=min(missing)), str(_RANGE)
        )
    return None


def gap(drawn: Drawn, repeats: bool) -> Finding | None:
    """A whole family of codes that never comes."""
    if drawn.total() < ENOUGH:
        return never_drawn(drawn)
    if all(len(set(code)) == 1 for code in drawn):
        message = tr("Alle vier Ziffern sind immer gleich, zum Beispiel `{code}`.", code=list(next(iter(drawn))))
        return Finding(
            "one_digit_four_times", message, tr("Wie oft ziehst du eine Zufallszahl, und wie oft wäre nötig?")
        )
    if finding := never_drawn(drawn):
        return finding
    if any(all(list(code) == sorted(code, reverse=down) for code in drawn) for down in (False, True)):
        return Finding(
            "always_sorted",
            tr("Die Ziffern sind immer der Grösse nach geordnet, zum Beispiel `{code}`.", code=list(next(iter(drawn)))),
            tr(
                "Auch 4162 muss möglich sein. Wo geht die zufällige Reihenfolge verloren? Das passiert beim "
                "Sortieren und in einer Menge (`set`)."
            ),
        )
    if drawn.total() < SAMPLE:
        return None
    legal = legal_codes(repeats)
    for places in [*combinations(range(4), 1), *combinations(range(4), 2)]:
        seen = {tuple(code[p] for p in places) for code in drawn}
        if missing := {tuple(code[p] for p in places) for code in legal} - seen:
            shape = "".join(str(min(missing)[places.index(p)]) if p in places else "?" for p in range(4))
            message = tr(
                "Es kam nie ein Code der Form `{shape}`. Das Fragezeichen steht für irgendeine Ziffer.", shape=shape
            )
            return Finding(
                "codes_missing", message, tr("Kann an jeder Stelle jede Ziffer stehen? Was schränkt sie ein?")
            )
    shapes = {tuple(map(code.index, code)) for code in drawn}
    if unseen := [code for code in legal if tuple(map(code.index, code)) not in shapes]:
        message = tr_count(
            "Unter {count} Codes war keiner, in dem sich die Ziffern so wiederholen wie in `{code}`.",
            "Unter {count} Codes war keiner, in dem sich die Ziffern so wiederholen wie in `{code}`.",
            SAMPLE,
            code=list(unseen[0]),
        )
        return Finding("codes_missing", message, tr("Jeder Wurf soll zählen, egal was vorher kam. Ist das bei dir so?"))
    return None


def missing_code(code: Sequence[int]) -> Finding:
    message = tr("Der Code `{code}` ist erlaubt, kam aber auch unter sehr vielen Codes nie vor.", code=list(code))
    return Finding("codes_missing", message, tr("Jeder erlaubte Code muss möglich sein. Was schliesst diesen aus?"))


def bias(drawn: Drawn, repeats: bool) -> str:
    """A remark if the codes come far from equally often. A fair generator earns it once in a billion runs."""
    legal = legal_codes(repeats)
    mean, freedom = drawn.total() / len(legal), len(legal) - 1
    if mean < 2 or sum((drawn[code] - mean) ** 2 for code in legal) / mean < freedom + 8 * sqrt(2 * freedom):
        return ""
    return tr(
        "Manche Codes kommen deutlich häufiger vor als andere. Das kostet keine Punkte, macht das Raten aber leichter."
    )


def _too_few(drawn: Drawn, repeats: bool) -> bool:
    """Whether the sample has fewer different codes than chance explains."""
    count = len(rules_for(repeats).codes())
    return len(drawn) < count * (1 - (1 - 1 / count) ** drawn.total()) * (0.85 if repeats else 0.995)


def check_variety(function: Function, repeats: bool, drawn: Drawn) -> None:
    """Judge by a sample whether every code can come, and draw on only if it looks too narrow."""
    if finding := gap(drawn, repeats):
        raise Failed(finding)
    if drawn.total() >= SAMPLE and _too_few(drawn, repeats):
        for seed in range(2, 12):
            drawn = drawn + collect(function, SAMPLE, seed)
            if not (missing := [code for code in legal_codes(repeats) if code not in drawn]):
                return
        raise Failed(missing_code(missing[0]))


def check_generator(function: Function, repeats: bool) -> str:
    drawn: Drawn = Counter()
    for seed, count in enumerate((FIRST_LOOK, SAMPLE - FIRST_LOOK)):
        drawn += collect(function, count, seed)
        if finding := monotony(drawn) or out_of_range(drawn) or wrong_repeats(drawn, repeats):
            raise Failed(finding)
    check_variety(function, repeats, drawn)
    if finding := no_digits(function):
        raise Failed(finding)
    return f"{bias(drawn, repeats)} {tuple_remark(function, [])}".strip()


def tuple_remark(function: Function, arguments: Sequence[Any]) -> str:
    """A tuple passes for a list, but the pupil's other functions may need a real one."""
    if function.whole_program or not (shown := function.call(*arguments).shown).startswith("("):
        return ""
    return tr(
        "Achtung: Deine Funktion gibt `{shown}` zurück, ein Tupel und keine Liste. Das kostet keine Punkte. Aber "
        "im Spiel gehen `copy`, `remove` und `append` damit nicht. Mit eckigen Klammern wird es eine Liste.",
        shown=shown,
    )
