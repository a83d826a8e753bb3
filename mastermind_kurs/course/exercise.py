"""An exercise, and what its check makes of a function."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any, Literal, NamedTuple

from ..checks import bonus
from ..checks.dialogue import Call, check_game
from ..checks.findings import Failed, Finding, Function
from ..checks.generator import check_generator
from ..checks.scorer import check_scorer
from ..checks.testing import check_asserts
from ..checks.typed_text import check_conversion, check_validation
from ..language import GERMAN, language, tr, with_names
from ..rules import CLASSIC, EASY, Rules
from ..running.runner import STEPS, Runner
from ..source.answers import Sought
from ..source.asserts import PlainTest

Status = Literal["passed", "failed", "not_attempted", "missing", "review"]

# Right versions of earlier functions. They replace the pupil's own in a later exercise, so that a mistake costs
# points once. They are written to be of no use as an answer to copy. The pupil's own may have more parameters, or
# other names for them, so each takes whatever it is given and uses the first values.
_SUPPORT = """
import itertools, operator, random, re
def lenient(function):
    return lambda *values, **named: function(*[*values, *named.values()][: function.__code__.co_argcount])
@lenient
def erzeuge_code():
    drawn["erzeuge_code()"] = code = random.choices(range(1, 7), k=4) if REPEATS else random.sample(range(1, 7), 4)
    return code[:]
@lenient
def in_liste(text):
    return [*map(int, text)]
@lenient
def ist_gueltig(text):
    return bool(re.fullmatch("[1-6]{4}" if REPEATS else r"(?!.*(.).*\\1)[1-6]{4}", text))
def bewerte(*values, **named):
    code, tipp = [*values, *named.values()][:2]
    same, kinds = sum(map(operator.eq, code, tipp)), set(tipp)
    return same, sum(map(min, map([*code].count, kinds), map([*tipp].count, kinds))) - same
def alle_codes():
    return [*map(list, itertools.product(range(1, 7), repeat=4))]
def filtere(kandidaten, tipp, rot, weiss):
    return [*filter(lambda code: bewerte(code, tipp) == (rot, weiss), kandidaten)]
def gruppen(kandidaten, tipp):
    answers = [*map(bewerte, kandidaten, itertools.repeat(tipp))]
    return dict(zip(answers, map(answers.count, answers)))
"""


def support_for(repeats: bool) -> str:
    return f"REPEATS = {repeats}{with_names(_SUPPORT)}"


def stand_ins(repeats: bool) -> dict[str, Callable[..., Any]]:
    return _stand_ins(repeats, language())


@cache
def _stand_ins(repeats: bool, language: str) -> dict[str, Callable[..., Any]]:
    support = support_for(repeats)
    return Runner({}, support=support, given=re.findall(r"(?m)^def (?!lenient)(\w+)", support)).helpers


class Role(StrEnum):
    """What a function does in the game. A whole program does the work of all three."""

    GENERATOR = "generator"
    SCORER = "scorer"
    GAME = "game"


# By the name that follows `check:` in a notebook: the check, and which of the exercise's settings it takes.
CHECKS: dict[str, tuple[Callable[..., str | None], tuple[str, ...]]] = {
    Role.GENERATOR: (check_generator, ("repeats",)),
    Role.SCORER: (check_scorer, ("repeats",)),
    Role.GAME: (check_game, ("repeats", "tries", "calls")),
    "conversion": (check_conversion, ()),
    "validation": (check_validation, ("repeats",)),
    "all_codes": (bonus.check_all_codes, ()),
    "filter": (bonus.check_filter, ()),
    "codebreaker": (bonus.check_codebreaker, ()),
    "groups": (bonus.check_groups, ()),
    "best_guess": (bonus.check_best_guess, ()),
    "any_generator": (bonus.check_any_generator, ()),
    "any_validation": (bonus.check_any_validation, ()),
    "any_scorer": (bonus.check_any_scorer, ()),
}
_STEPS = {"codebreaker": 10_000_000, "best_guess": 10_000_000}  # these try all 1296 codes, some of them many times


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    """What its notebook declares."""

    id: str
    lesson: str  # the notebook's path below the course folder, without its ending
    language: str = GERMAN
    graded: bool = False
    function: str
    parameters: str = ""
    title: str
    check: str = ""  # one of CHECKS; none if its asserts say all
    repeats: bool = True
    given: Sequence[str] = ()  # earlier functions that it may call
    hints: Sequence[str] = ()  # as a rule three: a question, the idea, the steps in words
    puzzle: Sequence[str] = ()  # the steps, one a line and in the only right order, for pupils to sort
    examples: PlainTest = PlainTest()  # the asserts that pupils may see
    has_hidden_tests: bool = False  # said only of an exercise without a check
    stub: str = ""
    tries: int = CLASSIC.rows
    calls: Sequence[Call] = ()  # what a game's rubric asks, in its order
    # A simpler version has no cell of its own, so it brings its text along.
    leads_to: str = ""
    task: str = ""
    way_back: str = ""
    # No notebook has these. Whoever examines an answer may put them in place of the check and the course's stand-ins.
    asks: Callable[[Function], str | None] | None = None
    stand_ins: str = ""

    def ask(self, function: Function) -> str:
        """Raises Failed, or returns a remark."""
        if self.asks:
            return self.asks(function) or ""
        remark = tr("Beim Bewerten kommen weitere Fälle dazu. Probiere selbst noch andere aus.") * self.has_hidden_tests
        if self.check:
            check, settings = CHECKS[self.check]
            remark = check(function, **{name: getattr(self, name) for name in settings}) or ""
        if self.examples.source:
            check_asserts(function, self.examples, self.id, self.is_own)
        return remark

    def with_tries(self, text: str) -> str:
        """Fills in `{spiel_1.tries}`, if that is this exercise."""
        return text.replace(f"{{{self.id}.tries}}", str(self.tries))

    @property
    def is_own(self) -> bool:
        return not self.check

    @property
    def role(self) -> Role | None:
        """Only if a whole program stands in for it."""
        return next((role for role in Role if role == self.check), None)

    @property
    def steps(self) -> int:
        """Lines of one call before it counts as endless."""
        return _STEPS.get(self.check, STEPS)

    @property
    def sought(self) -> Sought:
        return Sought(self.id, self.function, self.given, self.examples.functions, self.stub)

    @property
    def rules(self) -> Rules:
        return replace(CLASSIC if self.repeats else EASY, rows=self.tries)

    def setup(self, own_helpers: Collection[str] = ()) -> dict[str, Any]:
        """The arguments for a Runner. The pupil's `own_helpers` are not replaced."""
        given = [name for name in self.given if name not in own_helpers]
        support = self.stand_ins or support_for(self.repeats)
        return {"steps": self.steps, "support": support if given else "", "given": given}

    @property
    def number(self) -> str:
        return self.lesson.rpartition("/")[2].partition("_")[0]


class Checked(NamedTuple):
    status: Status
    finding: Finding | None = None
    remark: str = ""


def examine(exercise: Exercise, function: Function) -> Checked:
    try:
        return Checked("passed", remark=exercise.ask(function))
    except Failed as failure:
        return Checked("review" if failure.finding.unclear else "failed", failure.finding)
