"""Questions about what a generator can draw. They need no loop and no fixed dice, so one line of `sample` will do."""

import ast
from collections.abc import Iterator
from random import Random

from ..language import Phrase
from ..running.records import Outcome
from ..source.statements import tree_of
from .bench import Bench, TracedRun
from .listing import Listing
from .question import DULL, FAIR, Asks, CodeQuestion, supposing
from .situations import Situation

DRAWS = 300  # after so many, a digit that can come has come
MOST_NUMBERS = 4
_ASKS = {
    "largest": Phrase("Welches ist die grösste Ziffer, die je im Code stehen kann?"),
    "smallest": Phrase("Welches ist die kleinste Ziffer, die je im Code stehen kann?"),
    "length": Phrase("Wie viele Ziffern hat der Code?"),
    "different": Phrase("Wie viele verschiedene Ziffern hat ein Code mindestens?"),
}


def _facts(codes: list[list[int]]) -> dict[str, int]:
    digits = [digit for code in codes for digit in code]
    if not digits or max(digits) - min(digits) > 9:
        return {}
    facts = {"largest": max(digits), "smallest": min(digits)}
    if len(lengths := {len(code) for code in codes}) == 1:
        facts["length"] = lengths.pop()
        if all(len(set(code)) == len(code) for code in codes):  # the rarest repeats may not have come
            facts["different"] = facts["length"]
    return facts


def _other_numbers(listing: Listing, rng: Random) -> Iterator[tuple[int, int, int, str]]:
    """Line, old number, new number, code. Only a number that stands once in its line can be named."""
    numbers = [n for n in ast.walk(tree_of(listing.code)) if isinstance(n, ast.Constant) and type(n.value) is int]
    places = [(node.lineno, node.value) for node in numbers]
    for node in [node for node in numbers if places.count((node.lineno, node.value)) == 1][:MOST_NUMBERS]:
        old, lines = int(ast.unparse(node)), list(listing.lines)
        new, line = old + rng.choice((1, 2, 3) if old < 2 else (-2, -1, 1, 2)), lines[node.lineno - 1].encode()
        lines[node.lineno - 1] = f"{line[: node.col_offset].decode()}{new}{line[node.end_col_offset :].decode()}"
        yield node.lineno, old, new, "\n".join(lines)


def chance_questions(bench: Bench, listing: Listing, rng: Random) -> list[CodeQuestion]:
    situation = Situation(appendix="\nimport random" if listing.is_excerpt else "")
    run, usual = TracedRun(listing, situation, [], 2, Outcome()), _facts(bench.draws(listing, situation, DRAWS))
    questions = [
        CodeQuestion(Asks.CHANCE, run, str(_ASKS[fact]), value, str(value), DULL, variable=fact)
        for fact, value in usual.items()
    ]
    for line, old, new, code in _other_numbers(listing, rng) if usual else ():
        facts = _facts(bench.draws(listing, situation, DRAWS, code))
        if fact := next((fact for fact in facts if fact in usual and facts[fact] != usual[fact]), None):
            ask = f"{supposing(line, old, new)} {_ASKS[fact]}"
            worth = DULL if facts[fact] == new else FAIR
            questions.append(
                CodeQuestion(Asks.CHANCE, run, ask, facts[fact], str(facts[fact]), worth, (line,), fact, code)
            )
    return questions
