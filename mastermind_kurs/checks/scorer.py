"""Checks `bewerte`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any

from ..language import tr, tr_name
from ..rules import Pins, has_repeats, score, to_list, to_text
from ..running.records import CrashKind, Outcome
from .findings import Counterexample, Failed, Finding, Function, from_aufgabe_1, returns
from .misconceptions import Code
from .symptoms import Observed, diagnose

Pair = tuple[Code, Code]

# The lessons' own examples. One of these is the counterexample wherever it shows the fault.
_EXAMPLES = {
    False: [("1234", "1356"), ("1234", "1243"), ("1234", "1234"), ("1234", "4321")],
    True: [("3312", "3333"), ("3312", "1234"), ("3312", "3312")],
}


def examples(repeats: bool) -> list[Pair]:
    return [(to_list(secret), to_list(guess)) for secret, guess in _EXAMPLES[repeats]]


@cache
def patterns(repeats: bool) -> list[Pair]:
    """One pair for each set of pairs that differ only by renaming digits."""
    rows: list[Code] = [[]]
    for _ in range(8):
        rows = [[*row, digit] for row in rows for digit in range(1, min(max(row, default=0) + 1, 6) + 1)]
    return [(r[:4], r[4:]) for r in rows if repeats or not (has_repeats(r[:4]) or has_repeats(r[4:]))]


@cache
def telling_pairs(repeats: bool) -> list[Pair]:
    """The examples, then every pattern, then a thousand renamed; shuffled, so that any start is a fair sample."""
    rng = Random(1)
    pairs = rng.sample(patterns(repeats), len(patterns(repeats)))
    for secret, guess in pairs[:1000] if repeats else pairs * 5:
        names = [0, *rng.sample(range(1, 7), 6)]
        pairs.append(([names[digit] for digit in secret], [names[digit] for digit in guess]))
    return examples(repeats) + pairs


@cache
def due_pins(repeats: bool) -> list[Pins]:
    return [score(*pair) for pair in telling_pairs(repeats)]


def pins_of(value: Any) -> Pins | None:
    """The two whole numbers in a result, if that is what it holds."""
    if type(value) is list and len(value) == 2:
        red, white = value
        if type(red) is type(white) is int:  # nearly always, and this runs thousands of times for each answer
            return Pins(red, white)
        if isinstance(red, int | float) and isinstance(white, int | float) and red % 1 == white % 1 == 0:
            return Pins(int(red), int(white))
    return None


def simplicity(pair: Pair) -> tuple[Any, ...]:
    secret, guess = pair
    return -len(set(secret)) - len(set(guess)), sum(score(secret, guess)), secret, guess


def changed_list(function: Function, pair: Pair, outcome: Outcome) -> Finding:
    after = outcome.after or pair
    name, side = (tr_name("code"), 0) if after[0] != pair[0] else (tr_name("tipp"), 1)
    return Finding(
        "changes_list",
        tr(
            "{call} verändert die Liste `{name}`: Danach steht darin `{content}`.",
            call=function.written(pair),
            name=name,
            content=after[side],
        ),
        tr(
            "Das Spiel braucht die Listen später noch. Arbeite mit einer neuen Liste oder einer Kopie. Achtung: `a = "
            "b` kopiert nicht, es gibt derselben Liste einen zweiten Namen."
        ),
        list(pair),
    )


def judge(function: Function, pair: Pair, outcome: Outcome) -> Finding | None:
    """What is wrong with this one answer, without a guess at the cause."""
    secret, guess = pair
    call, due, got = function.written(pair), score(secret, guess), pins_of(outcome.value)
    finding = function.no_result(pair, outcome)
    if not finding and got is None:
        is_text = "'" in outcome.shown
        finding = Finding(
            "returns_text" if is_text else "not_two_numbers",
            returns(call, outcome.shown) + " " + tr("Richtig wären zwei Zahlen: `{due}`.", due=tuple(due)),
            tr("Gib keinen Text zurück, sondern die Zahlen selbst.")
            if is_text
            else tr(
                "Zuerst die Zahl der roten, dann die Zahl der weissen Stifte. Wie gibt `return` zwei Werte zurück?"
            ),
        )
    elif not finding and got and got != due:
        gives = tr("{call} ergibt {red} rot und {white} weiss.", call=call, red=got.red, white=got.white)
        if function.whole_program:
            code, typed = map(to_text, pair)
            gives = tr(
                "Beim Code {secret} und dem Tipp {guess}: Dein Programm zeigt {red} rot und {white} weiss.",
                secret=code,
                guess=typed,
                red=got.red,
                white=got.white,
            )
        finding = Finding(
            "wrong_pins",
            gives + " " + tr("Richtig sind {red} rot und {white} weiss.", red=due.red, white=due.white),
            tr("Bilde die Paare auf Papier und vergleiche Schritt für Schritt mit dem, was du programmiert hast."),
        )
    elif not finding and outcome.after:
        finding = changed_list(function, pair, outcome)
    example = Counterexample(secret, guess, list(due), list(got) if got else None)
    return finding and replace(finding, arguments=[secret, guess], counterexample=example)


def _show(function: Function, faults: Sequence[int], outcomes: Sequence[Outcome], repeats: bool) -> Finding:
    """The simplest of these answers to the telling pairs."""
    pairs = telling_pairs(repeats)
    index = faults[0] if faults[0] < len(examples(repeats)) else min(faults, key=lambda n: simplicity(pairs[n]))
    finding = function.repeatable(pairs, index, outcomes[index]) or judge(function, pairs[index], outcomes[index])
    assert finding
    return finding


def conclude(function: Function, repeats: bool, outcomes: Sequence[Outcome]) -> Finding | None:
    """The most useful thing to say about the answers to the telling pairs."""
    broken, wrong, wrong_red, changed, seen = [], [], [], [], []
    answers = zip(telling_pairs(repeats), due_pins(repeats), outcomes, strict=False)
    for index, (pair, due, outcome) in enumerate(answers):
        if outcome.crash and outcome.crash.kind == CrashKind.UNTESTABLE:
            continue
        if (got := pins_of(outcome.value)) is None:
            broken.append(index)
            continue
        seen.append(Observed(*pair, due, got))
        if got.red != due.red:
            wrong_red.append(index)
        if got != due:
            wrong.append(index)
        elif outcome.after:
            changed.append(index)
    if broken or not wrong:
        return _show(function, broken or changed, outcomes, repeats) if broken or changed else None
    # If red is ever wrong, the diagnosis is about red, and so the example has to be.
    finding = _show(function, wrong_red or wrong, outcomes, repeats)
    if finding.earlier:
        return finding
    diagnosis, text, advice = diagnose(seen)
    finding = replace(finding, diagnosis=diagnosis, message=f"{finding.message} {text}", advice=advice)
    return from_aufgabe_1(finding) if repeats and _has_nothing_new(seen) else finding


def _has_nothing_new(seen: Sequence[Observed]) -> bool:
    """Right without repeats, and wrong at each first step towards Aufgabe II that the hidden test pays for."""
    wrong = [o for o in seen if o.got != o.due]
    doubled = [has_repeats(o.secret) + has_repeats(o.guess) for o in wrong]
    rests = [[pair for pair in zip(o.secret, o.guess, strict=True) if pair[0] != pair[1]] for o in wrong]
    return (
        all(doubled)
        and any(o.got.white < 0 or sum(o.got) > sum(o.due) for o in wrong)
        and any(not any(map(has_repeats, zip(*rest, strict=True))) for rest in rests)  # repeats among the reds only
        and any(o.due.red == 0 for o in wrong)
        and any(o.secret == o.guess or o.due.red == 0 and n == 1 for o, n in zip(wrong, doubled, strict=True))
    )


def check_scorer(function: Function, repeats: bool) -> None:
    if finding := conclude(function, repeats, function.calls(telling_pairs(repeats))):
        raise Failed(finding)
