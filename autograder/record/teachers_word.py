"""The teacher's points and comments that hold in a round."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..model.decision import Comment, Points
from ..model.standing import Key
from .history import Entry
from .scope import Scope

Said = TypeVar("Said", Points, Comment)


def in_force(scope: Scope, entries: Sequence[Entry[Said]], answers: Callable[[Key], Sequence[str]]) -> dict[Key, Said]:
    """The latest for each exercise. What was said before the round began holds in it too, for the very same answer."""
    found = {}
    for entry in entries:
        said = entry.fact
        key = Key(scope.history.person(said.pupil), said.exercise)
        is_inherited = entry.number < scope.start and not scope.round.starts_empty
        if said.round == scope.round.name or is_inherited and said.answer in answers(key):
            found[key] = said
    return found
