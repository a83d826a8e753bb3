"""Two open questions for a talk with the pupil, with the sheet on the table."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from mastermind_kurs.language import tr, tr_count
from mastermind_kurs.quiz.listing import Listing, Takes
from mastermind_kurs.quiz.question import Asks, CodeQuestion
from mastermind_kurs.rules import CLASSIC
from mastermind_kurs.source.statements import tree_of

_DIGITS = ("123456", "1234567890")


class Aloud(NamedTuple):
    text: str
    clue: str  # for the teacher


def _lines_with(listing: Listing, values: Sequence[object]) -> list[str]:
    constants = [node for node in ast.walk(tree_of(listing.code)) if isinstance(node, ast.Constant)]
    lines = {node.lineno for node in constants if type(node.value) in (int, str) and node.value in values}
    return list(map(str, sorted(lines)))


def _fixed(listing: Listing, one: int, other: int, *texts: str) -> str:
    if not (lines := _lines_with(listing, [one, other, *texts])):
        return tr("Eine feste {one} oder {other} kommt nicht vor; wohl nichts.", one=one, other=other)
    return tr_count(
        "Eine feste {one} oder {other} steht in Zeile {lines}.",
        "Eine feste {one} oder {other} steht in Zeile {lines}.",
        len(lines),
        one=one,
        other=other,
        lines=", ".join(lines),
    )


def _fewer_tries(listing: Listing, tries: Sequence[int]) -> Aloud:
    text = tr_count(
        "Was müsstest du ändern, damit es nur {count} Versuche gibt?",
        "Was müsstest du ändern, damit es nur {count} Versuche gibt?",
        min(tries) * 2 // 3,
    )
    if not (lines := _lines_with(listing, [number + off for number in tries for off in (-1, 0, 1)])):
        return Aloud(text, tr("Die Zahl der Versuche kommt nicht vor; wohl nichts."))
    clue = tr_count(
        "Die Zahl der Versuche steht in Zeile {lines}.",
        "Die Zahl der Versuche steht in Zeile {lines}.",
        len(lines),
        lines=", ".join(lines),
    )
    return Aloud(text, clue)


def _transfer(listing: Listing, tries: Sequence[int]) -> Aloud:
    if listing.takes is Takes.LIKE_EXAMPLES:
        return Aloud(
            tr("Mit welchen Werten würdest du deine Funktion prüfen, und warum?"), tr("Kommt ein Randfall vor?")
        )
    if listing.takes is Takes.GAME:
        return _fewer_tries(listing, tries or [CLASSIC.rows])
    if listing.takes is Takes.PAIR or listing.takes is Takes.GUESS:
        return Aloud(tr("Was müsstest du ändern, damit der Code 5 Stellen hat?"), _fixed(listing, 3, 4))
    return Aloud(tr("Was müsstest du ändern, damit es die Ziffern 1 bis 8 gibt?"), _fixed(listing, 6, 7, "6", *_DIGITS))


def _hardest_line(listing: Listing, asked: set[int]) -> Aloud:
    """That with the most going on in it, of those that the sheet does not ask about."""
    weights = dict.fromkeys(range(listing.definition.lineno + 1, len(listing.shown) + 1), 0)
    for node in ast.walk(listing.definition):
        if isinstance(node, ast.Call | ast.Compare | ast.Subscript | ast.BinOp) and node.lineno in weights:
            weights[node.lineno] += not listing.lines[node.lineno - 1].lstrip().startswith("print")
    number = max(weights, key=lambda line: (weights[line] > 0, line not in asked, weights[line]), default=1)
    return Aloud(
        tr("Erkläre mir Zeile {line}. Wozu brauchst du sie?", line=number), f"`{listing.lines[number - 1].strip()}`"
    )


def to_ask_aloud(questions: Sequence[CodeQuestion], tries: Sequence[int]) -> list[Aloud]:
    listing = questions[0].run.listing
    asked = {line for one in questions if one.run.listing is listing and one.kind is Asks.WHERE for line in one.lines}
    return [_hardest_line(listing, asked), _transfer(listing, tries)]
