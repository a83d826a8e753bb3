"""Learns to read a game's pins, from replies whose due pins are known."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ...rules import Pins
from .features import COUNTING, Feature, features
from .known_words import RED, WHITE, says_red, with_digits
from .sentences import without_code, words_in

Wording = tuple[str, ...]


class Reply(NamedTuple):
    text: str
    earlier: str  # the reply before it


class Sample(NamedTuple):
    reply: Reply
    seed: int
    secret: str
    guess: str
    due: Pins
    plain: bool = True  # no digit repeats, so that even a scorer for Aufgabe I gets it right


def _whole(reply: Reply) -> str:
    return reply.text


def _new_lines(reply: Reply) -> str:
    """For a game that draws its whole board again in every round."""
    return "\n".join((Counter(reply.text.split("\n")) - Counter(reply.earlier.split("\n"))).elements())


def _numbers_spelt_out(reply: Reply) -> str:
    return with_digits(reply.text)


View = Callable[[Reply], str]
VIEWS: tuple[View, ...] = (_whole, _new_lines, _numbers_spelt_out)
# Where the colours' names say which number is which.
_LABELLED = [
    *(((side, RED, which), (side, WHITE, which)) for which in ("last", "first") for side in ("after", "before")),
    (("count", "word", RED), ("count", "word", WHITE)),
]


@lru_cache(maxsize=4096)
def _wording(text: str) -> Wording:
    return tuple(word for word, _ in groupby(words_in(text)))


def _value(text: str, feature: Feature) -> int | None:
    return features(text).get(feature, 0 if feature and feature[0] in COUNTING else None)


class Gauge(NamedTuple):
    """One way to read one colour."""

    feature: Feature  # empty if the words alone tell the number
    offset: int  # how often the symbol occurs without being a pin, as in a legend
    wordings: dict[Wording, int]  # what a reply means that lacks the feature, such as "Kein Treffer"

    def read(self, text: str, due: int) -> int | None:
        """None if we cannot tell. What words mean is only inferred, so they never show a number to be wrong."""
        if (value := _value(text, self.feature)) is not None:
            return value - self.offset
        meant = self.wordings.get(_wording(text))
        if meant == 0 and self.feature:
            return 0  # a colour that is not mentioned
        return due if meant == due or meant is None and due == 0 else None


class Reader(NamedTuple):
    view: View
    red: Sequence[Gauge]  # every gauge that fitted; none if the game does not show this colour
    white: Sequence[Gauge]

    def read(self, reply: Reply, due: Pins) -> Pins | None:
        """The pins that a reply shows, with the benefit of the doubt: one gauge that gives the due number is enough."""
        text, numbers = self.view(reply), []
        for gauges, number in ((self.red, due.red), (self.white, due.white)):
            values = [gauge.read(text, number) for gauge in gauges] or [0]
            if number not in values and values[0] is None:
                return None
            numbers.append(number if number in values else values[0] or 0)
        return Pins(*numbers)

    def agreements(self, samples: Sequence[Sample]) -> int:
        return sum(self.read(sample.reply, sample.due) == sample.due for sample in samples)


def fitting(texts: Sequence[str], due: Sequence[int]) -> list[Gauge]:
    """The gauges that give the due number for every text."""
    if len(set(due)) < 2:
        return []
    most = texts[due.index(max(due))]
    least = next(text for text, number in zip(texts, due, strict=True) if number == min(set(due) - {0}))
    gauges = [_gauge(feature, texts, due) for feature in features(most) | features(least)]
    return sorted(filter(None, gauges), key=lambda gauge: (any(gauge.wordings.values()), gauge.offset))


def _gauge(feature: Feature, texts: Sequence[str], due: Sequence[int]) -> Gauge | None:
    offset = (_value(texts[0], feature) or 0) - due[0] if feature and feature[0] == "count" else 0
    meanings: dict[Wording, list[int]] = defaultdict(list)
    for text, number in zip(texts, due, strict=True):
        if (value := _value(text, feature)) is None:
            meanings[_wording(text)].append(number)
        elif value - offset != number:
            return None
    if offset < 0 or offset and _is_one_row(feature, texts):
        return None
    # A wording that came only once could mean anything.
    if any(len(set(numbers)) > 1 or len(numbers) == 1 and numbers[0] for numbers in meanings.values()):
        return None
    return Gauge(feature, offset, {wording: numbers[0] for wording, numbers in meanings.items()})


def _is_one_row(feature: Feature, texts: Sequence[str]) -> bool:
    """Whether all these symbols stand together. Then one too many is a pin too many, and no legend."""
    return all(_value(text, feature) == _value(text, ("run", feature[-1])) for text in texts)


def _best_gauges(view: View, samples: Sequence[Sample], side: int, by_words: bool = False) -> list[Gauge]:
    """Those that fit all plain samples and, among these, most of the others."""
    texts, due = [view(s.reply) for s in samples if s.plain], [s.due[side] for s in samples if s.plain]
    gauges = list(filter(None, [_gauge((), texts, due)])) if by_words else fitting(texts, due)
    others = [(view(s.reply), s.due[side]) for s in samples if not s.plain]
    for gauge in gauges:
        for text, number in others:
            if _value(text, gauge.feature) is None:
                gauge.wordings.setdefault(_wording(text), number)
    scores = [sum(gauge.read(text, number) == number for text, number in others) for gauge in gauges]
    return [gauge for gauge, score in zip(gauges, scores, strict=True) if score == max(scores)]


def _labelled_readers(view: View, samples: Sequence[Sample]) -> list[Reader]:
    """Readers that go by the colours' names, if every name has its number. A colour that is not named has no pins."""
    texts, readers = [view(sample.reply) for sample in samples], []
    for pair in _LABELLED:
        gauges = []
        for feature, name in zip(pair, (RED, WHITE), strict=True):
            named = [text for text in texts if _value(text, ("count", "word", name))]
            if named and all(_value(text, feature) is not None for text in named):
                gauges.append(Gauge(feature, 0, {_wording(text): 0 for text in texts if text not in named}))
        if len(gauges) == 2:
            readers.append(Reader(view, gauges[:1], gauges[1:]))
    return readers


def _is_called_red(view: View, samples: Sequence[Sample], gauges: Sequence[Gauge]) -> bool:
    """Whether "rot" is the only colour that the game names, and stands beside this number."""
    texts = [view(sample.reply) for sample in samples]
    if any(_value(text, ("count", "word", WHITE)) for text in texts) or not says_red("".join(texts)):
        return False
    return any(gauge.feature[:2] in (("after", RED), ("before", RED)) for gauge in gauges)


def reader_that_fits(samples: Sequence[Sample]) -> Reader | None:
    """A way of reading that gives the due pins for every plain sample, or gives them swapped under their names."""
    plain = [sample for sample in samples if sample.plain]
    swapped = [sample._replace(due=Pins(sample.due.white, sample.due.red)) for sample in plain]
    for view in VIEWS:
        labelled = _labelled_readers(view, plain)
        is_named_rightly = any(reader.agreements(plain) == len(plain) for reader in labelled)
        for reader in labelled:
            if not is_named_rightly and reader.agreements(swapped) == len(swapped):
                return reader
        red, white = _best_gauges(view, samples, 0), _best_gauges(view, samples, 1)
        if red and white:
            is_swapped = _is_called_red(view, plain, white) and not _is_called_red(view, plain, red)
            return Reader(view, white, red) if is_swapped else Reader(view, red, white)
    return None


def reader_by_names(samples: Sequence[Sample]) -> Reader | None:
    """For a game whose pins are wrong: the labelled reading that agrees most often."""
    readers = [reader for view in (_whole, _numbers_spelt_out) for reader in _labelled_readers(view, samples)]

    def is_plausible(reader: Reader) -> bool:
        # A constant other than 0 is the label itself being counted, or a number that is no pin.
        readings = {reader.read(sample.reply, Pins(-1, -1)) for sample in samples}
        return None not in readings and (len(readings) > 1 or readings == {(0, 0)})

    def closeness(reader: Reader) -> int:
        readings = [(reader.read(sample.reply, sample.due) or (), sample.due) for sample in samples]
        return sum(shown == number for pins, due in readings for shown, number in zip(pins, due, strict=False))

    return max(filter(is_plausible, readers), key=closeness, default=None)


def reader_by_words(samples: Sequence[Sample]) -> Reader | None:
    """For a game that tells the pins in words that we do not know: each wording always comes with the same pins."""
    red, white = (_best_gauges(_whole, samples, side, by_words=True) for side in (0, 1))
    return Reader(_whole, red, white) if red and white else None


def readers_beside_red(samples: Sequence[Sample]) -> list[Reader]:
    """If red can be read: one for each other thing in the replies that varies as a number of pins could."""
    red, texts = _best_gauges(_whole, samples, 0), [sample.reply.text for sample in samples]
    if not red:
        return []
    columns: dict[tuple[int | None, ...], Feature] = {}
    for feature in dict.fromkeys(feature for text in texts for feature in features(text)):
        columns.setdefault(tuple(_value(text, feature) for text in texts), feature)
    columns.pop(tuple(_value(text, red[0].feature) for text in texts), None)
    varying = [one for column, one in columns.items() if len(set(column)) > 1 and set(column) <= set(range(-4, 17))]
    return [Reader(_whole, red, [Gauge(feature, 0, {})]) for feature in varying]


def same_replies(samples: Sequence[Sample]) -> list[list[Sample]]:
    """The samples in groups that got the very same reply in the same game."""
    groups = defaultdict(list)
    for sample in samples:
        groups[sample.seed, without_code(sample.reply.text, sample.guess)].append(sample)
    return list(groups.values())


def reader_for_missing_pins(samples: Sequence[Sample]) -> Reader | None:
    """For a game whose reply does not depend on white, or not on the guess at all."""
    groups = same_replies(samples)
    if len(groups) == len(samples):
        return None
    if len(groups) == len({sample.seed for sample in samples}):
        return Reader(_whole, [], [])
    if len(groups) == len({(sample.seed, sample.due.red) for sample in samples}):
        red = _best_gauges(_whole, samples, 0)
        return Reader(_whole, red, []) if red else None
    return None
