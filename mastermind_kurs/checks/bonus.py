"""Checks the functions of the bonus lessons."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from typing import Any

from ..board.strategies import contradiction, space
from ..language import tr, tr_count
from ..rules import CLASSIC, COLOURS, Rules, score, to_list, to_text
from ..running.records import Outcome
from . import generator
from .findings import Failed, Finding, Function, returns
from .scorer import check_scorer, judge
from .tables import Case, changed_list, check_table, compare_it
from .typed_text import validation_fault, verdicts


def _is_code(value: Any) -> bool:
    return type(value) is list and len(value) == 4 and all(type(d) is int and 1 <= d <= 6 for d in value)


def _result(function: Function, arguments: Sequence[Any], outcome: Outcome) -> Any:
    if finding := function.no_result(arguments, outcome):
        raise Failed(finding)
    return outcome.value


def _failed(arguments: Sequence[Any], diagnosis: str, message: str, advice: str) -> Failed:
    return Failed(Finding(diagnosis, message, advice, list(arguments)))


def _codes(function: Function, arguments: Sequence[Any], outcome: Outcome) -> list[str]:
    """A result that has to be a list of codes."""
    value = _result(function, arguments, outcome)
    if type(value) is not list or not value or not all(map(_is_code, value)):
        advice = tr("Jeder Code ist selbst eine Liste mit vier Ziffern von 1 bis 6. Was hängst du an?")
        text = returns(function.written(arguments), outcome.shown)
        raise _failed(arguments, "not_a_list_of_codes", text, advice)
    return [to_text(code) for code in value]


def check_all_codes(function: Function) -> None:
    call = function.written([])
    for outcome in function.calls([[], []]):
        codes = Counter(_codes(function, [], outcome))
        if missing := [code for code in CLASSIC.codes() if code not in codes]:
            text = tr_count(
                "{call} liefert {count} verschiedene Codes statt 1296. Es fehlt zum Beispiel {code}.",
                "{call} liefert {count} verschiedene Codes statt 1296. Es fehlt zum Beispiel {code}.",
                len(codes),
                call=call,
                code=missing[0],
            )
            advice = tr(
                "Läuft jede Schleife von 1 bis 6? Entsteht für jeden Code eine neue Liste? Wann kommt `return`?"
            )
            raise _failed([], "codes_missing", text, advice)
        if codes.total() > len(codes):
            text = tr("{call} enthält den Code {code} mehrmals.", call=call, code=codes.most_common(1)[0][0])
            raise _failed([], "codes_doubled", text, tr("Beginnt deine Liste bei jedem Aufruf leer?"))


def _candidates(rng: Random, count: int) -> list[list[int]]:
    """Codes that are alike, as they are late in a game."""
    group = space(CLASSIC).split(guess := CLASSIC.draw(rng))[score(CLASSIC.draw(rng), guess)]
    codes = list(space(CLASSIC).members(group))
    return [to_list(code) for code in sorted(rng.sample(codes, min(count, len(codes))))]


def _filter_fault(case: Case, outcome: Outcome) -> tuple[str, str, str]:
    candidates, guess, *_ = case.arguments
    kept: list[Any] = outcome.value if type(outcome.value) is list else [None]
    if extra := [code for code in kept if code in candidates and code not in case.due]:
        pins = score(extra[0], guess)
        text = tr(
            "Beim Code {code} gäbe dieser Tipp {red} rot und {white} weiss.",
            code=to_text(extra[0]),
            red=pins.red,
            white=pins.white,
        )
        return "keeps_impossible", text, tr("Ein Code bleibt nur, wenn beide Zahlen zur Antwort passen.")
    if all(code in candidates for code in kept) and (lost := [code for code in case.due if code not in kept]):
        return (
            "drops_possible",
            tr("{code} ist noch möglich.", code=to_text(lost[0])),
            tr("Schaust du dir alle Kandidaten an?"),
        )
    return compare_it(case, outcome)


def check_filter(function: Function, rounds: int = 60) -> None:
    rng = Random(8)
    cases = []
    for number in range(rounds):
        candidates, guess = _candidates(rng, 3 + number), to_list(CLASSIC.draw(rng))
        pins = score(rng.choice(candidates), guess) if number != 5 else (3, 1)
        cases.append(Case([candidates, guess, *pins], [code for code in candidates if score(code, guess) == pins]))
    check_table(function, cases, _filter_fault, lambda got, due: type(got) is list and sorted(got, key=str) == due)


def check_codebreaker(function: Function, games: int = 12) -> None:
    secrets = ["3312", "1111", "6666", *Random(8).sample(CLASSIC.codes(), games)]
    arguments = [[to_list(secret)] for secret in secrets]
    chosen: dict[tuple[Any, ...], str] = {}
    for secret, given, outcome in zip(secrets, arguments, function.calls(arguments, reseed=True), strict=False):
        guesses = _codes(function, given, outcome)
        rows = [(guess, score(secret, guess)) for guess in guesses]
        more = " …" if len(guesses) > 8 else ""
        tried = tr("{call} rät {guesses}.", call=function.written(given), guesses=", ".join(guesses[:8]) + more)
        for number, guess in enumerate(guesses):
            if (row := contradiction(guess, rows[:number])) is not None or secret in guesses[:number]:
                text = tr(
                    "Tipp {number} war nach der Antwort auf Tipp {earlier} nicht mehr nötig.",
                    number=number + 1,
                    earlier=(row or 0) + 1,
                )
                advice = tr("Speicherst du die gefilterte Liste, und rätst du aus ihr? Hörst du nach 4 rot auf?")
                raise _failed(given, "guesses_impossible_code", f"{tried} {text}", advice)
            if chosen.setdefault(tuple(rows[:number]), guess) != guess:
                text = tr("Bei gleichen Antworten hängt Tipp {number} vom Geheimcode ab.", number=number + 1)
                raise _failed(given, "peeks_at_secret", f"{tried} {text}", tr("Gib `code` nur an `bewerte` weiter."))
        if guesses[-1] != secret:
            text = tr("Der letzte Tipp ist nicht der Geheimcode.")
            raise _failed(
                given, "stops_too_early", f"{tried} {text}", tr("Gehört auch der richtige Tipp in deine Liste?")
            )


def _same_groups(got: Any, due: Any) -> bool:
    items = got.get("dict") if type(got) is dict else None
    return type(items) is list and sorted((i for i in items if i[1] != 0), key=str) == sorted(due["dict"], key=str)


def _groups_fault(case: Case, outcome: Outcome) -> tuple[str, str, str]:
    if type(outcome.value) is not dict or "dict" not in outcome.value:
        return "not_a_dict", tr("Das ist kein Wörterbuch."), tr("Beginne mit `{}` und zähle darin jede Antwort.")
    advice = tr("Der Schlüssel ist das Tupel `(rot, weiss)`. Womit beginnt eine neue Antwort, und wann steigt sie?")
    return "wrong_group_sizes", "", advice


def check_groups(function: Function, rounds: int = 40) -> None:
    rng = Random(9)
    calls = [(_candidates(rng, 3 + number), to_list(CLASSIC.draw(rng))) for number in range(rounds)]
    cases = [Case(call, dict(Counter(tuple(score(code, call[1])) for code in call[0]))) for call in calls]
    check_table(function, cases, _groups_fault, _same_groups)


def _worst(candidates: Sequence[str], guess: str) -> int:
    return max(Counter(score(code, guess) for code in candidates).values())


@cache
def _best_guesses(candidates: tuple[str, ...]) -> list[str]:
    """The guesses whose largest group is smallest, lowest first."""
    worst = {guess: _worst(candidates, guess) for guess in CLASSIC.codes()}
    least = min(worst.values())
    return [guess for guess, size in worst.items() if size == least]


POSITIONS = (("3312",), ("1113", "1114", "1115"), ("2344", "4236", "5141"), ("2345", "2354", "2435", "2453"))


def check_best_guess(function: Function, positions: Sequence[tuple[str, ...]] = POSITIONS, ties: bool = True) -> None:
    arguments = [[[to_list(code) for code in position]] for position in positions]
    for position, given, outcome in zip(positions, arguments, function.calls(arguments), strict=False):
        call = function.written(given)
        if not _is_code(_result(function, given, outcome)):
            raise _failed(given, "not_a_code", returns(call, outcome.shown), tr("Gib den Tipp selbst zurück."))
        guess, best = to_text(outcome.value), _best_guesses(position)
        possible = [code for code in best if code in position]
        if guess not in best:
            text = tr_count(
                "{call} wählt {guess}. Die grösste Gruppe hat dann {count} Codes, bei {better} nur {fewer}.",
                "{call} wählt {guess}. Die grösste Gruppe hat dann {count} Codes, bei {better} nur {fewer}.",
                _worst(position, guess),
                call=call,
                guess=guess,
                better=(possible or best)[0],
                fewer=_worst(position, best[0]),
            )
            advice = tr(
                "Suchst du die kleinste der grössten Gruppen? Probierst du alle 1296 Tipps, auch die unmöglichen?"
            )
            raise _failed(given, "not_the_smallest_worst_case", text, advice)
        if ties and guess != (possible or best)[0]:
            text = tr(
                "{call} wählt {guess}. Gleich gut ist {better}, und dieser Tipp hat Vorrang.",
                call=call,
                guess=guess,
                better=(possible or best)[0],
            )
            advice = tr("Bei Gleichstand gewinnt ein Kandidat. Sonst bleibt der Tipp, der zuerst an der Reihe war.")
            raise _failed(given, "wrong_tie_break", text, advice)
        if outcome.after:
            raise Failed(changed_list(function, given))


SIZES = ((5, 8), (3, 2), (4, 6), (6, 9), (1, 3))


def check_any_generator(function: Function, sizes: Sequence[tuple[int, int]] = SIZES) -> None:
    for places, colours in sizes:
        drawn = generator.collect(function, 400, 0, (places, colours), places)
        finding = generator.monotony(drawn) or generator.out_of_range(drawn, colours)
        finding = finding or generator.never_drawn(drawn, colours)
        if not finding and colours**places <= 8 and drawn.total() == 400 and len(drawn) < colours**places:
            finding = generator.missing_code(min(set(product(range(1, colours + 1), repeat=places)) - set(drawn)))
        if finding:
            text = f"{function.written((places, colours))} – {finding.message}"
            raise _failed((places, colours), finding.diagnosis, text, finding.advice)


def check_any_validation(function: Function, sizes: Sequence[tuple[int, int]] = SIZES) -> None:
    for places, colours in sizes:
        good, top = (COLOURS[:colours] * places)[:places], str(colours)
        texts = [good, top * places, good[1:], good + "1", ""]
        texts += [good[:p] + s + good[p + 1 :] for s in (str((colours + 1) % 10), "0", "a", " ") for p in range(places)]
        rules = Rules(places, COLOURS[:colours])
        check_table(function, verdicts(rules, texts, places, colours), validation_fault)


def check_sizes(function: Function, sizes: Sequence[tuple[int, int]] = SIZES, rounds: int = 300) -> None:
    rng = Random(10)
    boards = [Rules(places, COLOURS[:colours]) for places, colours in sizes for _ in range(rounds)]
    pairs = [(to_list(rules.draw(rng)), to_list(rules.draw(rng))) for rules in boards]
    for pair, outcome in zip(pairs, function.calls(pairs), strict=False):
        if finding := judge(function, pair, outcome):
            advice = tr("Steckt noch irgendwo eine feste 4 oder 6 in deiner Funktion?")
            raise Failed(replace(finding, diagnosis="fixed_size", advice=advice))


def check_any_scorer(function: Function) -> None:
    check_scorer(function, repeats=True)
    check_sizes(function)
