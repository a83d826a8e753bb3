"""The pupil's code as it stands on the sheet."""

import ast
import io
import tokenize
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from ..checks.assert_findings import is_like_json
from ..course.exercise import Exercise
from ..language import Name, language, tr
from ..source.answers import Sought, find_answer
from ..source.notebooks import Cell
from ..source.statements import syntax_error, tree_of


class Takes(Enum):
    """What a call needs."""

    PAIR = auto()
    GUESS = auto()  # a valid one, as text
    ANY_TEXT = auto()
    DICE = auto()
    GAME = auto()
    LIKE_EXAMPLES = auto()  # of a teacher's own exercise


TAKES = {
    Name("bewerte"): Takes.PAIR,
    Name("ist_gueltig"): Takes.ANY_TEXT,
    Name("in_liste"): Takes.GUESS,
    Name("erzeuge_code"): Takes.DICE,
    Name("spiele"): Takes.GAME,
}


def _takes(function: str) -> Takes | None:
    return next((takes for name, takes in TAKES.items() if function in name.in_every_language()), None)


@dataclass(frozen=True)
class Listing:
    exercise: str
    code: str  # it runs alone
    function: str
    takes: Takes
    repeats: bool
    forms: tuple[str, ...] = ("ints", "ints")  # how a whole program holds secret and guess: ints, text or letters
    results: tuple[str, ...] = ()  # only in an excerpt of a whole program: the variables that it works out
    examples: str = "[]"  # the arguments of calls, as Python, so that a listing can be a key
    edition: str = field(default_factory=language)  # the language of the names by which a game calls its helpers

    @property
    def is_excerpt(self) -> bool:
        """Then `code` wraps it in a function, whose first and last line the pupil does not see."""
        return bool(self.results)

    @cached_property
    def definition(self) -> ast.FunctionDef:
        functions = [node for node in tree_of(self.code).body if isinstance(node, ast.FunctionDef)]
        return [node for node in functions if node.name == self.function][-1]

    @property
    def parameters(self) -> list[str]:
        return [argument.arg for argument in self.definition.args.args]

    @cached_property
    def lines(self) -> list[str]:
        return self.code.split("\n")

    @property
    def shown(self) -> list[str]:
        if not self.is_excerpt:
            return self.lines
        given = tr(" und ").join(self.parameters)
        title = tr("Ausschnitt, gegeben: {variables}", variables=given) if given else tr("Ausschnitt")
        return [f"# {title}", *(line.removeprefix("    ") for line in self.lines[1:-1])]


def without_remarks(source: str) -> str:
    """Comments and docstrings would give answers away, and empty lines take room."""
    lines = source.split("\n")
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = lines[token.start[0] - 1][: token.start[1]]
    for node in ast.walk(tree_of(source)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            lines[node.lineno - 1 : node.end_lineno] = [""] * ((node.end_lineno or 0) - node.lineno + 1)
    bare = "\n".join(line.rstrip() for line in lines if line.strip())
    return source if syntax_error(bare) else bare


def function_in(cells: Sequence[Cell], exercise: str, name: str, given: Sequence[str] = ()) -> str:
    """The function with all that it needs. Empty unless it is a plain `def` that does not call itself."""
    answer = find_answer(cells, Sought(exercise, name, given))
    if not answer.pieces or syntax_error(code := "\n".join(text for _, _, text in answer.pieces)):
        return ""
    code = without_remarks(code)
    own = [node for node in tree_of(code).body if isinstance(node, ast.FunctionDef) and node.name == name]
    if own and _takes(name) is Takes.GAME:
        code = _up_to_its_last_loop(code, own[-1])
    if not own or any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(own[-1])):
        return ""
    return code


def _up_to_its_last_loop(code: str, game: ast.FunctionDef) -> str:
    """What follows is usually «Nochmal?», and we could not say what to answer. The tree is cut as well."""
    loops = [node for node in game.body if isinstance(node, ast.For | ast.While)]
    if loops:
        lines, last = code.split("\n"), loops[-1]
        code = "\n".join([*lines[: last.end_lineno], *lines[game.end_lineno :]])
        game.body[game.body.index(last) + 1 :] = []
    return code


def listing_of(source: str, exercise: Exercise) -> Listing | None:
    id, name = exercise.id, exercise.function
    takes, examples = Takes.LIKE_EXAMPLES if exercise.is_own else _takes(name), _plain_calls(exercise)
    if not takes or exercise.is_own and (not examples or exercise.given):
        return None
    # A game is asked about with right helpers, as it is graded.
    given = [helper for helper in map(str, TAKES) if helper != name] if takes is Takes.GAME else []
    code = function_in([Cell(source)], id, name, given)
    return Listing(id, code, name, takes, exercise.repeats, examples=repr(examples)) if code else None


def _plain_calls(exercise: Exercise) -> list[list[object]]:
    """The arguments of the examples' calls, where they are just numbers, texts and lists."""
    found = []
    for node in ast.walk(tree_of(exercise.examples.source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == exercise.function and not node.keywords:
            with suppress(ValueError):
                found.append(list(map(ast.literal_eval, node.args)))
    return [arguments for arguments in found if arguments and is_like_json(arguments)]
