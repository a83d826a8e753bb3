"""Questions that edited code answers: what if a line were missing or different, and what is it there for."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..language import tr
from ..rules import score
from ..source.statements import syntax_error, tree_of
from .bench import Bench, TracedRun
from .listing import Listing, Takes
from .question import DULL, FAIR, TELLING, Asks, CodeQuestion, has_simple_result, supposing, what_comes_out
from .situations import Situation, in_forms

MOST_EDITS = 16
RUNS_OF_AN_EDIT = 6
_SWAPS = {"elif": "if", "min": "max", "==": "!=", "!=": "==", "and": "or", "or": "and", "-": "+", ">": ">=", "<": "<="}
_PLAIN_PAIRS = (("1234", "1356"), ("5261", "5612"), ("4152", "4125"))
_REPEATING_PAIRS = (("1234", "5116"), ("3312", "1233"), ("3312", "3333"), ("5116", "1234"), ("1234", "2256"))


class Supposition(NamedTuple):
    line: int
    code: str
    old: str = ""  # the word that was changed; empty if the line is left out
    new: str = ""


def _with_line(listing: Listing, number: int, text: str) -> str:
    return "\n".join([*listing.lines[: number - 1], text, *listing.lines[number:]])


def _left_out(listing: Listing) -> Iterator[Supposition]:
    for node in ast.walk(tree_of(listing.code)):
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Break | ast.Continue | ast.Delete):
            line = listing.lines[node.lineno - 1]
            if node.col_offset and line.strip() == ast.get_source_segment(listing.code, node):
                yield Supposition(node.lineno, _with_line(listing, node.lineno, line[: node.col_offset] + "pass"))


def _swapped(listing: Listing, swaps: dict[str, str]) -> Iterator[Supposition]:
    """Only a word that stands once in its line, so that the question can name it."""
    tokens = list(tokenize.generate_tokens(io.StringIO(listing.code).readline))
    for token in tokens:
        (number, start), end = token.start, token.end[1]
        if token.string in swaps and sum(t.string == token.string and t.start[0] == number for t in tokens) == 1:
            line, new = listing.lines[number - 1], swaps[token.string]
            if not syntax_error(code := _with_line(listing, number, line[:start] + new + line[end:])):
                yield Supposition(number, code, token.string, new)


def _what_if(bench: Bench, runs: Sequence[TracedRun], edit: Supposition) -> Iterator[CodeQuestion]:
    listing, runs = runs[0].listing, runs[:RUNS_OF_AN_EDIT]
    results = [(run, bench.outcome(listing, run.situation, edit.code)) for run in runs]
    ended = [(run, outcome) for run, outcome in results if outcome and has_simple_result(outcome)]
    differing = [run.situation for run, outcome in ended if outcome.value != run.outcome.value]
    # Without `rot = rot + 1`, anybody can say that red stays 0. And True or False can be guessed.
    is_counter = not edit.old and bool(re.search(r"\+=? ?1$", listing.lines[edit.line - 1]))
    is_obvious = is_counter or any(type(run.outcome.value) is bool for run in runs)
    is_always_the_same = len({outcome.shown for _, outcome in ended}) == 1
    worth = DULL if is_obvious or is_always_the_same else FAIR if edit.old else TELLING
    if edit.old:
        kind, supposed = Asks.CHANGED, supposing(edit.line, edit.old, edit.new)
    else:
        kind, supposed = Asks.WITHOUT_LINE, tr("Angenommen, Zeile {line} tut nichts.", line=edit.line)
    # Tracing is the slow part. Of the last few, some are likely to be free when other questions have their calls.
    for other in filter(None, (bench.run(listing, situation, edit.code) for situation in differing[-3:])):
        ask, outcome = f"{supposed} {what_comes_out(listing)}", other.outcome
        yield CodeQuestion(kind, other, ask, outcome.value, outcome.shown, worth, (edit.line,), edited=edit.code)


def _pins(bench: Bench, listing: Listing, pairs: Sequence[tuple[str, str]], code: str = "") -> list[Any]:
    outcomes = [bench.outcome(listing, Situation(in_forms(listing.forms, *pair)), code) for pair in pairs]
    return [outcome.value if outcome else None for outcome in outcomes]


def _careless_edits(listing: Listing) -> Iterator[Supposition]:
    """Ways to take a safeguard out, also where it is no line of its own."""
    yield from _left_out(listing)
    yield from _swapped(listing, {"elif": "if", "min": "(lambda a, b: a and b and max(a, b))"})
    for number, line in enumerate(listing.lines, 1):
        if len(found := re.findall(r"-=? *[a-zA-Z_]\w*\b(?![.(\[])", line)) == 1:  # such as `- rot`
            code = _with_line(listing, number, line.replace(found[0], "-= 0" if "=" in found[0] else "- 0"))
            if not syntax_error(code):
                yield Supposition(number, code, found[0])


def _where(bench: Bench, run: TracedRun) -> Iterator[CodeQuestion]:
    """The places without which a right scorer breaks just this rule."""
    listing = run.listing
    pairs = _PLAIN_PAIRS + (_REPEATING_PAIRS if listing.repeats else ())
    due = [list(score(*pair)) for pair in pairs]
    if _pins(bench, listing, pairs) != due:
        return
    guards = []
    for edit in _careless_edits(listing):
        plain = _pins(bench, listing, _PLAIN_PAIRS, edit.code)
        if not listing.repeats:
            breaks_it = plain == [[red, red + white] for red, white in due]
        else:
            got = _pins(bench, listing, pairs, edit.code) if plain == due[: len(plain)] else due
            breaks_it = None not in got and any(sum(a) > sum(b) for a, b in zip(got, due, strict=True))
        if breaks_it:
            guards.append(edit)
    if guards:
        ask = tr("Wo sorgt dein Programm dafür, dass eine rote Ziffer nicht auch als weiss zählt?")
        if listing.repeats:
            ask = tr("Wo sorgt dein Programm dafür, dass eine Ziffer höchstens einmal zählt?")
        ask += " " + tr("Markiere eine solche Stelle und erkläre sie in einem Satz.")
        places = tuple((edit.line, edit.old or listing.lines[edit.line - 1].strip()) for edit in guards)
        lines = tuple(sorted({edit.line for edit in guards}))
        yield CodeQuestion(Asks.WHERE, run, ask, list(lines), "", TELLING, lines, places=places)


def edited_questions(bench: Bench, runs: Sequence[TracedRun]) -> list[CodeQuestion]:
    listing = runs[0].listing
    if not any(has_simple_result(run.outcome) for run in runs):
        return []
    edits = [*_left_out(listing), *_swapped(listing, _SWAPS)][:MOST_EDITS]
    questions = [question for edit in edits for question in _what_if(bench, runs, edit)]
    return questions + (list(_where(bench, runs[0])) if listing.takes is Takes.PAIR else [])
