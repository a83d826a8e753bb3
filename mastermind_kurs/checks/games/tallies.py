"""Does the game answer a guess once, or again and again while it is still counting?

Only first rounds are looked at, so a history has one row. An empty row of a board is the same for every guess, and a
repeated guess has nothing to do with the pins.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from ...language import tr
from ...rules import Pins
from ..findings import Finding
from ..playing.player import Player
from ..playing.reading import Sample
from ..playing.sentences import WORD, plain_text, without_code

Column = dict[int, int]  # what stands in one place of the replies, by the index of the sample
LEAST_SAMPLES = 6  # fewer may look like a tally by chance


def _series(sample: Sample) -> dict[tuple[str, str], list[int]]:
    """The numbers that follow each word, and how often each symbol occurs in each line; the last first."""
    lines = without_code(plain_text(sample.reply.text), sample.guess).split("\n")
    found = defaultdict(list)
    for line in lines:
        label = ""
        for token in re.findall(rf"\d+|{WORD}", line):
            if token.isdecimal():
                found["after", label].append(int(token[:9]))
            label = "" if token.isdecimal() else token
    counts = [Counter(re.findall(r"[^\s\d]", line)) for line in lines]
    for symbol in sorted(set().union(*counts)):
        found["count", symbol] = [count[symbol] for count in counts]
    return {key: values[::-1] for key, values in found.items()}


def _columns(samples: Sequence[Sample]) -> Iterator[list[Column]]:
    """For each word or symbol, the places whose value depends on the guess; the last first."""
    series = [_series(sample) for sample in samples]
    for key in sorted({key for one in series for key in one}):
        columns: dict[int, Column] = defaultdict(dict)
        for index, one in enumerate(series):
            for place, value in enumerate(one.get(key, ())):
                columns[place][index] = value
        yield [one for one in columns.values() if len(one) >= LEAST_SAMPLES and len(set(one.values())) > 1]


def _tells_more(column: Column, pins: Sequence[Pins]) -> bool:
    """Whether it differs between two guesses that earn the same pins."""
    return len({(pins[index], value) for index, value in column.items()}) > len({pins[index] for index in column})


def _answered_again(samples: Sequence[Sample]) -> int | None:
    """The index of a sample that shows it best, if the due number of a colour comes after tallies on the way to it."""
    pins = [sample.due for sample in samples]
    for columns in _columns(samples):
        for place, answer in enumerate(columns):
            if not any(all(value == pins[index][side] for index, value in answer.items()) for side in (0, 1)):
                continue
            tallies = [one for one in columns[place + 1 :] if all(one[n] <= answer.get(n, -1) for n in one)]
            # An answer may come once more, as the first row of a history.
            if len(tallies) > 1 or tallies and _tells_more(tallies[0], pins):
                return max(tallies[-1], key=lambda index: answer[index] - tallies[-1][index])
    return None


def answers_once(player: Player) -> None:
    rounds = [(game, sample) for game, sample in player.understanding.first_rounds if sample.plain]
    if (index := _answered_again([sample for _, sample in rounds])) is not None:
        game, sample = rounds[index]
        message = tr(
            "Auf den Tipp {guess} antwortet dein Spiel mehrmals. Zu jedem Tipp gehört nur eine Antwort.",
            guess=sample.guess,
        )
        advice = tr("Rot und Weiss stehen erst fest, wenn alles gezählt ist. In welcher Schleife steht dein `print`?")
        raise game.failed(Finding("answers_several_times", message, advice), 1)
