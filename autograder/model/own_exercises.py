"""Reads an exercise off its notebook: the heading, the model answer, and the plain asserts of its test."""

import builtins
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from mastermind_kurs.course.exercise import Exercise
from mastermind_kurs.language import tr_as, tr_count, tr_name
from mastermind_kurs.running.records import SCRIPT
from mastermind_kurs.source.asserts import PlainTest, is_for_pupils, steps_of
from mastermind_kurs.source.needs import needed
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.source.statements import IMPORTS, SCOPES, Statement, parse, syntax_error, without_shell_lines

_HIDDEN = re.compile(r"(?ms)^[^\n]*BEGIN HIDDEN TESTS.*?END HIDDEN TESTS[^\n]*\n?")
_SOLUTION = re.compile(r"(?ms)^([ \t]*)[^\n]*BEGIN SOLUTION.*?END SOLUTION[^\n]*")
_OUR_IMPORT = re.compile(r"(?m)^(from|import) autograder\b.*\n?")
_EMPTY = "raise NotImplementedError()"


def without_our_imports(source: str) -> str:
    """Pupils have no `autograder`."""
    return _OUR_IMPORT.sub("", source)


def visible(source: str) -> str:
    return without_our_imports(_HIDDEN.sub("", source))


def stub_of(model: str, placeholder: str = _EMPTY) -> str:
    """As nbgrader hands it out: without markers, the whole cell is the solution."""
    stub, regions = _SOLUTION.subn(rf"\1{placeholder}", model)
    return stub if regions else placeholder


def has_asserts(source: str) -> bool:
    """Or the like. A cell with a syntax error has none."""
    return (
        "assert" in source
        and not syntax_error(without_shell_lines(source))
        and any(step.is_check for step in steps_of(source))
    )


def functions_in(source: str) -> list[str]:
    """Whatever can be called, also in a cell with a syntax error."""
    return ["".join(name) for name in re.findall(r"(?m)^(?:def|class) (\w+)|^(\w+) *= *lambda\b", source)]


def _variables(statements: Iterable[Statement]) -> set[str]:
    return {name for one in statements if not isinstance(one.node, (*SCOPES, *IMPORTS)) for name in one.binds}


def _used(statements: Iterable[Statement]) -> set[str]:
    return {name for one in statements if not is_for_pupils(one.node) for name in one.uses}


def _runs(id: str, test: str) -> bool:
    return bool(re.search(rf"""\boutput\(\s*["']{re.escape(id)}["']""", test))


def _tested(id: str, model: str, tests: str) -> str:
    """The last function that the tests call. SCRIPT if they run the cell, or read what its solution works out."""
    used, functions = _used(parse(tests)[0]) - _variables(parse(tests)[0]), functions_in(model)
    worked_out = _variables(parse(model)[0]) - _variables(parse(stub_of(model))[0]) - set(functions)
    if not functions or _runs(id, tests) or used & worked_out:
        return SCRIPT
    return ([name for name in functions if name in used] or functions)[-1]


def plain_test(
    source: str, exercise: Exercise, model: str, cells: Sequence[Cell], pupils: Collection[str] = ()
) -> PlainTest:
    """`cells` stand before it in the kernel. The functions of `model` are the pupil's, and so are those in `pupils`."""
    own, answer, theirs = parse(source)[0], parse(model)[0], {*functions_in(model), *pupils}
    results = _variables(answer) if exercise.function == SCRIPT else set()
    bound = {name for one in own for name in one.binds}
    free = _used(own) - bound - theirs - results - {"output", "line"}
    prepared: list[Statement] = []
    if free - vars(builtins).keys():
        located = [(i, one) for i, cell in enumerate(cells) if cell.is_code for one in parse(cell.source)[0]]
        (asking,) = parse(f"[{', '.join(sorted(free))}]")[0]
        found = needed((len(cells), asking), located, exercise.function, theirs | results)
        prepared = [one for _, one in found if one is not asking]
    used = _used([*own, *prepared])
    read = _used(one for one in answer if exercise.function == SCRIPT or isinstance(one.node, SCOPES))
    if used & results and "input" not in read:  # in the kernel, the cell has run before its test
        source = f"output({exercise.id!r})\n{source}"
    shared = (_variables([*own, *prepared]) & read | used & results) - theirs
    return PlainTest(source, [one.text for one in prepared], sorted(used & theirs), sorted(shared))


def points_in_words(points: float, is_bonus: bool = False) -> str:
    """As a heading says them."""
    if is_bonus:
        return tr_count("({count:g} Bonuspunkt)", "({count:g} Bonuspunkte)", points)
    return tr_count("({count:g} Punkt)", "({count:g} Punkte)", points)


def _title(heading: str) -> str:
    """Without the label before it and the points after it."""
    labels = tr_as("labels of a heading", "Übung|Aufgabe")
    units = "|".join(re.findall(r"\w+", points_in_words(points))[-1] for points in (1, 2))
    return re.sub(rf"^({labels})\b ?\w{{0,3}} ?: *| *\([\d.,]+ [\w ]*(?i:{units})\)$|[`*]", "", heading).strip()


def derived(id: str, lesson: str, model: str, tests: str, heading: str) -> Exercise:
    function = _tested(id, model, tests)
    title = _title(heading) or id
    hidden = bool(_HIDDEN.search(tests))
    return Exercise(id=id, lesson=lesson, function=function, title=title, stub=stub_of(model), has_hidden_tests=hidden)


def with_examples(
    exercise: Exercise, model: str, tests: str, handed_out: Sequence[Cell], earlier: Collection[str]
) -> Exercise:
    """Made only from what pupils have. The functions of `earlier` exercises are their own."""
    if not has_asserts(shown := visible(tests)):
        return exercise
    source = "\n".join(one.text for one in parse(shown)[0] if not is_for_pupils(one.node))
    cells = [*handed_out, Cell(stub_of(model))]
    return replace(exercise, examples=plain_test(source, exercise, model, cells, earlier))


def with_self_check(test: str, id: str) -> str:
    """A test cell as pupils get it. The self-check asks its examples, so that none ends in a traceback."""
    name = tr_name("selbsttest")
    if f"{name}(" in (shown := visible(test)) and not has_asserts(shown):
        return test
    check = f'from mastermind_kurs import {name}\n\n{name}("{id}")'
    return "\n".join([check, *_HIDDEN.findall(test)]).strip()
