"""Checks the two functions that handle what the player types: `in_liste` and `ist_gueltig`."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from string import ascii_letters, punctuation

from ..language import tr, tr_as
from ..rules import CLASSIC, COLOURS, Rules, has_repeats, to_list
from ..running.records import Outcome
from .findings import Failed, Function, from_aufgabe_1
from .generator import rules_for, tuple_remark
from .tables import Case, check_table, compare_it

WRONG_LENGTH = ("123", "12345", "1", "12", "123456", "", "12341", "112")
WRONG_DIGIT = tuple("1234"[:p] + digit + "1234"[p + 1 :] for digit, p in product("7089", (3, 0, 1, 2)))
# Every other key of a Swiss keyboard, so that no list of forbidden signs is long enough.
_OTHER_KEYS = ascii_letters + punctuation + "äöüÄÖÜéèàç§°£"
NO_DIGIT = (
    *("12a4", "abcd", "a234", "123x", "1 34", " 123", "123 ", "-123", "+123", "1.23", "1,23", "1_23", "    "),
    *("1234"[: n % 4] + key + "1234"[n % 4 + 1 :] for n, key in enumerate(_OTHER_KEYS)),
    *("11a4", "a114", "334a", "a1a1"),  # invalid whether or not a digit may repeat
)
# Two equal digits in each pair of places.
REPEATED = ("1123", "1213", "1231", "2113", "2131", "2311", "3312", "6666")


def conversions(texts: Sequence[str]) -> list[Case]:
    return [Case([text], to_list(text)) for text in texts]


def conversion_fault(case: Case, outcome: Outcome) -> tuple[str, str, str]:
    value, text = outcome.value, case.arguments[0]
    if type(value) is not list:
        return (
            "not_a_list",
            tr("Das ist keine Liste."),
            tr("Sammle die Ziffern einzeln in einer Liste und gib diese zurück."),
        )
    if any(type(item) is str for item in value):
        return "text_digits", tr("In deiner Liste stehen Texte."), tr('Wie wird aus dem Text `"3"` die Zahl `3`?')
    if value and all(item == int(text) for item in value):
        return "one_big_number", tr("Du wandelst den ganzen Text um."), tr("Wie kommst du an die einzelnen Zeichen?")
    if value == [1, 2, 3, 4]:
        return (
            "constant",
            tr("Das ist das Beispiel aus der Aufgabe."),
            tr("Benutzt du den Text, der in `text` ankommt?"),
        )
    if value == case.due[::-1]:
        return "reversed", tr("Die Reihenfolge ist verkehrt."), tr("Welche Ziffer hängst du zuerst an?")
    if value == case.due[:1]:
        return (
            "stops_after_first_place",
            tr("Nur die erste Ziffer ist da."),
            tr("Kommt `return` erst nach der Schleife?"),
        )
    if value == case.due[-1:]:
        return "only_last_place", tr("Nur die letzte Ziffer ist da."), tr("Was gehört vor die Schleife, was hinein?")
    if len(value) > 4:
        return "too_long", tr("Die Liste ist zu lang."), tr("Beginnt sie bei jedem Aufruf leer?")
    return compare_it(case, outcome)


def check_conversion(function: Function) -> str:
    check_table(function, conversions(["1234", "6152", "3312", *CLASSIC.codes()]), conversion_fault)
    return tuple_remark(function, ["1234"])


def verdicts(rules: Rules, texts: Sequence[str], *more: int) -> list[Case]:
    return [Case([text, *more], rules.objection(text) is None) for text in texts]


def validation_fault(case: Case, outcome: Outcome) -> tuple[str, str, str]:
    text, *limits = case.arguments
    places, colours = limits or (4, 6)
    if type(outcome.value) is not bool:
        return "not_a_bool", "", tr("Gib `True` oder `False` zurück, gross geschrieben und ohne Anführungszeichen.")
    if case.due and has_repeats(text):
        return (
            "rejects_repeats",
            tr("Hier dürfen sich Ziffern wiederholen."),
            tr("Welche deiner Prüfungen verbietet das?"),
        )
    if case.due:
        advice = tr('Welche deiner Prüfungen schlägt hier an? Denk daran: Ein Zeichen ist Text, `"3"` ist nicht `3`.')
        return "rejects_valid", tr("Dieser Tipp ist erlaubt."), advice
    if len(text) != places:
        what = tr("Der Tipp ist zu kurz.") if len(text) < places else tr("Der Tipp ist zu lang.")
        return "length_unchecked", what, tr("Wie viele Zeichen muss er haben, und wo prüfst du das?")
    early = " " + tr("Und kommt `return True` erst, wenn alle Zeichen geprüft sind?")
    if strays := [symbol for symbol in text if symbol not in COLOURS[:colours]]:
        what = tr("«{character}» ist keine Ziffer von 1 bis {highest}.", character=strays[0], highest=colours)
        return "character_unchecked", what, tr("Welche Zeichen lässt du durch?") + early
    return (
        "repeats_unchecked",
        tr_as("in a guess", "Eine Ziffer kommt doppelt vor."),
        tr("Wie oft steht jedes Zeichen im Text?") + early,
    )


@cache
def _validation_cases(repeats: bool) -> list[Case]:
    """What has to be rejected comes early, since a slow function is not asked everything."""
    texts = ["1234", "6543", *WRONG_LENGTH, *WRONG_DIGIT, *REPEATED, *NO_DIGIT, *CLASSIC.codes()]
    return verdicts(rules_for(repeats), texts)


def check_validation(function: Function, repeats: bool) -> None:
    try:
        check_table(function, _validation_cases(repeats), validation_fault)
    except Failed as failure:
        if failure.finding.diagnosis != "rejects_repeats":
            raise
        outcomes = function.calls([[text] for text in REPEATED])
        is_old_rule = all(outcome.value is False for outcome in outcomes)
        raise Failed(from_aufgabe_1(failure.finding) if is_old_rule else failure.finding) from None
