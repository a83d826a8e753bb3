"""Reads the blocks of comments that follow an answer cell.

    ### BEGIN EXERCISE
    # title: Der Geheimcode
    # function: erzeuge_code()
    # check: generator
    ### END EXERCISE

That names one of the course's checks. Without it, an exercise is its asserts: see `own_exercises.py`.
HINTS and PUZZLE are blocks too, with one hint or step a line. SIMPLER EXERCISE and SIMPLER HINTS declare the simpler
version in the same way. A game's number of tries is the one in its `is_lost_after`.
"""

import ast
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from mastermind_kurs.checks.dialogue import Call, Dialogue
from mastermind_kurs.course import STOCK
from mastermind_kurs.course.exercise import CHECKS, Exercise, Role, stand_ins
from mastermind_kurs.language import tr
from mastermind_kurs.rules import CLASSIC
from mastermind_kurs.source.asserts import PlainTest
from mastermind_kurs.source.statements import parse

_NAMES = "EXERCISE|HINTS|PUZZLE|SIMPLER EXERCISE|SIMPLER HINTS"
_BLOCK = re.compile(rf"(?m)^ *### BEGIN ({_NAMES}) *\n((?: *(?:#(?!## (?:BEGIN|END) ).*)?\n)*?) *### END \1 *$\n?")
# Also one that is misspelt: it would put the hints into the pupils' cell.
_MARKER = re.compile(r"(?im)^ *#+ *(?:BEGIN+|ENDE?)[ _]*(?:EXER|HINT|PUZ|SIMPL).*")
_LOSS = "is_lost_after"


class Misdeclared(ValueError):
    """The message names the cause, but not the place."""


def without_declarations(source: str) -> str:
    rest, count = _BLOCK.subn("", source)
    return rest.rstrip("\n") if count else source


def must_be_whole(source: str) -> None:
    if stray := _MARKER.search(without_declarations(source)):
        raise Misdeclared(
            tr(
                "Zur Zeile «{line}» fehlt das Gegenstück, oder sie ist falsch geschrieben. Zwischen BEGIN und END "
                "beginnt jede Zeile mit #.",
                line=stray[0].strip(),
            )
        )


def declares(source: str) -> bool:
    return bool(_BLOCK.search(source))


def _blocks(source: str) -> dict[str, list[str]]:
    blocks: dict[str, list[str]] = {}
    for name, body in _BLOCK.findall(source):
        lines = (line.strip()[1:].removeprefix(" ") for line in body.split("\n"))
        blocks.setdefault(name, []).extend(filter(None, lines))
    return blocks


def _settings(lines: list[str], needed: Collection[str], optional: Collection[str]) -> dict[str, Any]:
    """The `name: value` lines of a block, as fields of an Exercise."""
    pairs = [(name.strip(), value.strip()) for name, _, value in (line.partition(":") for line in lines)]
    names, allowed = [name for name, _ in pairs], [*needed, *optional]
    for line, name in zip(lines, names, strict=True):
        if name not in allowed:
            raise Misdeclared(
                tr(
                    "Die Zeile «{line}» beginnt mit keiner dieser Angaben: {allowed}.",
                    line=line,
                    allowed=", ".join(allowed),
                )
            )
        if name != "test" and names.count(name) > 1:
            raise Misdeclared(tr("Die Angabe «{name}» steht mehrmals da.", name=name))
    found: dict[str, Any] = {name: value for name, value in pairs if name != "test"}
    if missing := [name for name in needed if not dict(pairs).get(name)]:
        raise Misdeclared(tr("Die Angabe «{missing}» fehlt.", missing=missing[0]))
    if not (head := re.fullmatch(r"(\w+)\((.*)\)", found["function"])):
        raise Misdeclared(tr("Hinter «function» stehen der Name und die Parameter, zum Beispiel: bewerte(code, tipp)"))
    found["function"], found["parameters"] = head.groups()
    if tests := "\n".join(value for name, value in pairs if name == "test"):
        if error := parse(tests)[1]:
            raise Misdeclared(tr("Hinter «test» steht kein Python: {line}", line=error.line))
        found["examples"] = PlainTest(tests)
    elif found["check"] not in CHECKS:
        raise Misdeclared(
            tr(
                "Die Prüfung «{found}» gibt es nicht. Zur Wahl stehen: {checks}.",
                found=found["check"],
                checks=", ".join(CHECKS),
            )
        )
    if (repeats := found.get("repeats", "yes")) not in ("yes", "no"):
        raise Misdeclared(tr("Hinter «repeats» steht yes oder no."))
    given = re.findall(r"\w+", found.get("given", ""))
    if unknown := [name for name in given if name not in stand_ins(True)]:
        known = ", ".join(stand_ins(True))
        raise Misdeclared(
            tr("Für «{unknown}» hat der Kurs keinen Ersatz. Zur Wahl stehen: {known}.", unknown=unknown[0], known=known)
        )
    return found | {"repeats": repeats == "yes", "given": given}


def _calls_in(source: str) -> list[ast.Call]:
    return [node for one in parse(source)[0] for node in ast.walk(one.node) if isinstance(node, ast.Call)]


def _game_calls(source: str, tries: int) -> Iterator[tuple[str, list[Any] | None]]:
    """Each `play.…(…)`. Its arguments are None if only running the test would tell them."""
    for call in _calls_in(source):
        if isinstance(call.func, ast.Attribute) and callable(vars(Dialogue).get(call.func.attr)):
            nodes = [*call.args, *(keyword.value for keyword in call.keywords)]
            values = [tries if ast.unparse(n).endswith(".rules.rows") else getattr(n, "value", n) for n in nodes]
            yield call.func.attr, values if all(type(value) in (int, str) for value in values) else None


def _with_rubric(game: Exercise, source: str) -> Exercise:
    losses = [arguments[0] for name, arguments in _game_calls(source, CLASSIC.rows) if name == _LOSS and arguments]
    tries = next((number for number in losses if isinstance(number, int)), CLASSIC.rows)
    calls: list[Call] = [(name, arguments) for name, arguments in _game_calls(source, tries) if arguments is not None]
    return replace(game, tries=tries, calls=calls)


def stated(id: str, lesson: str, source: str) -> Exercise | None:
    """By an EXERCISE block, if there is one."""
    if (block := _blocks(source).get("EXERCISE")) is None:
        return None
    return Exercise(id=id, lesson=lesson, **_settings(block, ("title", "function", "check"), ("repeats", "given")))


def completed(own: Exercise, source: str) -> list[Exercise]:
    """The exercise with its hints and its number of tries, then its simpler version."""
    blocks, id, lesson = _blocks(source), own.id, own.lesson
    is_stock = "EXERCISE" not in blocks and bool(own.check)
    simpler = [replace(one, lesson=lesson) for one in STOCK.values() if one.leads_to == id and is_stock]
    own = replace(own, hints=blocks.get("HINTS", own.hints), puzzle=blocks.get("PUZZLE", own.puzzle))
    if len({step.strip() for step in own.puzzle}) < len(own.puzzle):
        raise Misdeclared(tr("Im Puzzle steht ein Schritt doppelt. Dann gibt es nicht nur eine richtige Reihenfolge."))
    if "SIMPLER EXERCISE" in blocks:
        settings = _settings(blocks["SIMPLER EXERCISE"], ("function", "task", "way_back", "test"), ())
        settings |= {"id": f"{id}_einfach", "title": tr("{title}, einfacher", title=own.title), "leads_to": id}
        settings |= {"repeats": own.repeats, "given": own.given, "hints": blocks.get("SIMPLER HINTS", ())}
        simpler = [Exercise(lesson=lesson, **settings)]
    return [_with_rubric(own, source) if own.check == Role.GAME else own, *simpler]


def must_agree(exercise: Exercise, answer: str, source: str) -> None:
    """A test that contradicts itself or its declaration would fail a right answer."""
    if "EXERCISE" in _blocks(source):
        if not re.search(rf"(?m)^def {exercise.function}\b", answer):
            raise Misdeclared(
                tr(
                    "Hinter «function» steht {function}, aber in der Antwortzelle fehlt ihr `def`.",
                    function=exercise.function,
                )
            )
        said = [ast.unparse(keyword) for call in _calls_in(source) for keyword in call.keywords]
        if f"repeats={not exercise.repeats}" in said and "repeats" in CHECKS[exercise.check][1]:
            raise Misdeclared(
                tr("Der Test sagt repeats={value}, die Angabe «repeats» das Gegenteil.", value=not exercise.repeats)
            )
    for name, arguments in _game_calls(source, exercise.tries) if exercise.check == Role.GAME else ():
        if name == _LOSS and (arguments is None or (arguments or [CLASSIC.rows]) != [exercise.tries]):
            raise Misdeclared(
                tr("In {loss}(…) muss die Zahl der Versuche als Zahl stehen, und überall dieselbe.", loss=_LOSS)
            )
        if name == "is_won_on_try" and arguments and arguments[0] not in range(1, exercise.tries + 1):
            raise Misdeclared(
                tr(
                    "Nach {loss}({tries}) hat das Spiel {tries} Versuche. Dann kann niemand "
                    "is_won_on_try({number}) bestehen. Passe auch diese Zahl an, und die im Text der Aufgabe.",
                    loss=_LOSS,
                    tries=exercise.tries,
                    number=arguments[0],
                )
            )
