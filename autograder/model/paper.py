"""What pupils do on paper, and how it counts in a round."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from mastermind_kurs.language import Phrase


class Paper(NamedTuple):
    name: Phrase
    max_points: float

    @property
    def title(self) -> str:
        return str(self.name)


QUIZ_FILES = SHEETS, KEY, DATA = "fragen.html", "fragen_loesungen.html", "fragen.json"
PAPERS = {"fragen": Paper(Phrase("Fragen zum eigenen Code"), 10), "test": Paper(Phrase("Klassentest"), 20)}


@dataclass(frozen=True)
class PaperMark:
    id: str
    percent: float  # of the grade; 0 if it does not count
    max_points: float
    points: float | None = None
    is_waived: bool = False  # the pupil did not write it, and is graded without

    @property
    def title(self) -> str:
        return PAPERS[self.id].title

    @property
    def counts(self) -> bool:
        return self.percent > 0 and self.points is not None

    @property
    def is_awaited(self) -> bool:
        return self.percent > 0 and self.points is None and not self.is_waived


def _exact(number: float | None) -> Fraction:
    return Fraction(str(number))


def share(points: float, most: float, papers: list[PaperMark]) -> Fraction:
    """What the scale turns into a grade. The part of a paper without points goes to the code, and is never a zero."""
    total = rest = Fraction(0)
    for paper in (paper for paper in papers if paper.counts):
        total += _exact(paper.percent) / 100 * _exact(paper.points) / _exact(paper.max_points)
        rest += _exact(paper.percent) / 100
    return total + (1 - rest) * min(_exact(points) / _exact(most), Fraction(1))
