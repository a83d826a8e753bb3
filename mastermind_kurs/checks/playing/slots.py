"""The places in a game's variables where its secret might be."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from ...language import tr_name
from ...running.peek import BY_NAME, STEP
from .played import Played

MOST_SLOTS = 30


def helper() -> str:
    """The path that is no variable, but the last result of the stand-in."""
    return tr_name("erzeuge_code") + "()"


class Slot(NamedTuple):
    paths: tuple[str, ...]  # one variable, or four with a digit each
    late: bool = False  # the secret is there only after the guess has been typed
    first_four: bool = False  # of all six digits, shuffled
    from_zero: bool = False  # it holds 0 to 5 for the digits 1 to 6

    @property
    def is_literal(self) -> bool:
        """Whether the variables hold the secret just as it is typed."""
        return not (self.first_four or self.from_zero or self.paths[0].endswith(BY_NAME))

    @property
    def watch(self) -> list[str] | None:
        if self.paths[0].endswith(BY_NAME):
            return None  # the names' order is in another variable
        return list(dict.fromkeys(path.partition(STEP)[0] for path in self.paths))

    def secret(self, game: Played, number: int = 1) -> str:
        """What it holds when that guess is scored. Empty if it holds nothing then."""
        if self.late and number <= game.taken:
            turn = game.turns_after(number)[0]
        elif not self.late and number - 1 <= game.taken:
            turn = game.turns_after(number - 1)[-1]
        else:
            return ""
        parts = [turn.variables.get(path, "") for path in self.paths]
        digits = "".join(parts) if all(parts) else ""
        if self.from_zero:
            digits = "".join(str((int(digit) + 1) % 10) for digit in digits)
        return digits[:4] if self.first_four else digits


def candidates(games: Sequence[Played]) -> list[Slot]:
    """From first rounds with different seeds and guesses; the likeliest first."""
    early = _slots([game.turns_after(0)[-1].variables for game in games], late=False)
    late = _slots([game.turns_after(1)[0].variables for game in games], late=True)
    known = {_secrets(slot, games) for slot in early} | {tuple(game.guesses[0] for game in games)}
    slots = early + [slot for slot in late if _secrets(slot, games) not in known]

    def unlikeliness(slot: Slot) -> tuple[bool, ...]:
        secrets = _secrets(slot, games)
        is_constant = len(set(secrets)) == 1
        is_working_copy = not slot.late and _secrets(slot._replace(late=True), games) != secrets
        is_helper = slot.paths == (helper(),)  # a variable is better: the game may draw codes that it does not use
        return is_constant, not slot.is_literal, slot.late, len(slot.paths) > 1, is_helper, is_working_copy

    distinct: dict[tuple[str, ...], Slot] = {}
    for slot in sorted(slots, key=unlikeliness):
        distinct.setdefault(_secrets(slot, games), slot)
    return list(distinct.values())[:MOST_SLOTS]


def _secrets(slot: Slot, games: Sequence[Played]) -> tuple[str, ...]:
    return tuple(slot.secret(game) for game in games)


def _slots(seen: list[dict[str, str]], late: bool) -> list[Slot]:
    columns = {path: [one[path] for one in seen] for path in seen[0] if all(path in one for one in seen)}
    slots, singles = [], []
    for path, values in columns.items():
        longest, varies = max(map(len, values)), len(set(values)) > 1
        if longest == 1 and varies:
            singles.append(path)
        elif longest >= 3:
            slots.append(Slot((path,), late))
        if varies and all(len(set(value)) == len(value) == 6 for value in values):
            slots.append(Slot((path,), late, first_four=True))
    # Among a few single digits any four may be the secret; among many, only neighbours are tried.
    fours = combinations(singles, 4) if len(singles) <= 6 else zip(*(singles[n:] for n in range(4)), strict=False)
    slots += [Slot(tuple(paths), late) for paths in fours]
    for slot in slots[:]:
        digits = {digit for path in slot.paths for value in columns[path] for digit in value}
        if "0" in digits and max(digits) <= "5":
            slots.append(slot._replace(from_zero=True))
    return slots
