"""From points to grades, in exact arithmetic."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from mastermind_kurs.language import Phrase, tr, tr_as

from ..files import Refusal
from .numbers import number

_LETTERS = "FDCBA"  # by their grade points, which is what a result holds and what is averaged
GRADE_POINTS = "A = 4, B = 3, C = 2, D = 1, F = 0"


@dataclass(frozen=True)
class Scale:
    describe: Callable[[], str]
    rule: Callable[[Fraction], Fraction | int]  # from the share of points, 0 to 1
    passes: Callable[[float], bool]
    swiss: bool = False
    in_percent: bool = False
    in_letters: bool = False

    @property
    def title(self) -> str:
        return self.describe()

    def shown(self, grade: float | None) -> str:
        """As people read it: 4.5, 87 % or B."""
        if grade is None:
            return ""
        if self.in_letters:
            return _LETTERS[int(grade)]
        return tr("{percent} %", percent=number(grade)) if self.in_percent else number(grade)

    def shown_mean(self, mean: float) -> str:
        return f"{number(mean)} ({GRADE_POINTS})" if self.in_letters else self.shown(mean)

    def grade(self, points: float, most: float) -> float | None:
        if most <= 0:
            return None
        return self.grade_of(Fraction(str(points)) / Fraction(str(most)))

    def grade_of(self, share: Fraction) -> float:
        return float(self.rule(min(max(share, Fraction(0)), Fraction(1))))


def _swiss(step: str) -> Scale:
    size = Fraction(step)
    return Scale(
        lambda: tr("Schweiz: 5 × Punkte / Maximum + 1, auf {step} gerundet", step=step),
        lambda share: floor((5 * share + 1) / size + Fraction(1, 2)) * size,
        lambda g: g >= 4,
        swiss=True,
    )


def _by_thresholds(name: Phrase, percents: list[str]) -> Scale:
    """Grade 1 from the first threshold, 2 from the second, and so on."""
    title = Phrase("{name}: Noten 1 bis {last} ab {percents} %, sonst {worst}")
    worst_pass = min(4, sum(Fraction(p) > 0 for p in percents))  # the grade for no points never passes
    return Scale(
        lambda: title.format(name=name, last=len(percents), percents=", ".join(percents), worst=len(percents) + 1),
        lambda share: 1 + sum(100 * share < Fraction(p) for p in percents),
        lambda g: g <= worst_pass,
    )


SCALES = {
    "ch": _swiss("0.5"),
    "ch-0.25": _swiss("0.25"),
    "ch-0.1": _swiss("0.1"),
    "ihk": _by_thresholds(Phrase("Deutschland, IHK"), ["92", "81", "67", "50", "30"]),
    "oberstufe": Scale(
        lambda: tr("Deutschland, Oberstufe: 0 bis 15 Notenpunkte"),
        lambda share: sum(100 * share >= p for p in (20, 27, 33, *range(40, 100, 5))),
        lambda g: g >= 5,
    ),
    "percent": Scale(
        lambda: tr("Prozent der Punkte, auf ganze Prozent gerundet"),
        lambda share: floor(100 * share + Fraction(1, 2)),
        lambda g: True,  # every school has its own pass mark
        in_percent=True,
    ),
    "letters": Scale(
        lambda: tr("Buchstaben: A, B, C, D ab 90, 80, 70, 60 %, sonst F; ohne Aufrunden"),
        lambda share: sum(100 * share >= p for p in (60, 70, 80, 90)),
        lambda g: g >= 1,
        in_letters=True,
    ),
}


def default_scale() -> str:
    """For the first round of a class in this language."""
    return tr_as("default scale: ch, percent or letters", "ch")


def scale_name(text: str) -> str:
    """One spelling for each scale that a teacher types. Refuses what is none, or was probably meant otherwise."""
    scale = find_scale(text)
    if name := next((name for name, known in SCALES.items() if known is scale), None):
        return name
    percents = _thresholds(text)
    # Shares, points and grades fall too, but a top grade for under 70 % is rare. From 100, they are upper limits.
    is_usual = 70 <= float(percents[0]) < 100
    if not 3 <= len(percents) <= 5:
        cause = tr("Die Skala «{scale}» braucht drei bis fünf Grenzen, für die Noten 1 bis 5.", scale=text)
    elif float(percents[-1]) < 1:
        cause = tr("Die Skala «{scale}» hat eine Grenze unter 1 %.", scale=text)
    elif not is_usual and "%" not in text:
        cause = tr(
            "Die Skala «{scale}» gäbe die Bestnote ab {percent} %. Ist das so gemeint, schreibe ein % dahinter.",
            scale=text,
            percent=percents[0],
        )
    else:
        return "; ".join(percents) + ("" if is_usual else " %")
    advice = tr(
        "Gib an, ab wie viel Prozent der Punkte es die Note 1, 2, 3, … gibt: 90; 80; 65; 50. "
        "Für Schweizer Noten wähle ch."
    )
    raise Refusal(f"{cause} {advice}")


def find_scale(name: str) -> Scale:
    """By name, or from falling percentages such as `90; 80; 65; 47,5`. It takes whatever a record may hold."""
    if (name := name.strip().lower().replace("ch-0,", "ch-0.").replace("ch-0.5", "ch")) in SCALES:
        return SCALES[name]
    percents = _thresholds(name)
    if len(percents) > 1 and all(re.fullmatch(r"\d+(\.\d+)?", percent) for percent in percents):
        values = list(map(float, percents))
        if values == sorted(set(values), reverse=True) and values[0] <= 100:
            return _by_thresholds(Phrase("Eigene Skala"), percents)
    raise Refusal(
        tr(
            "Die Skala «{scale}» gibt es nicht. Wähle {scales} oder gib fallende Prozentgrenzen an: 90,80,65,50.",
            scale=name,
            scales=", ".join(SCALES),
        )
    )


def _thresholds(text: str) -> list[str]:
    """A comma separates, or it is a decimal sign. Where it could be either, the teacher is asked."""
    parts = [part.strip(",") for part in re.split(r"[;/\s%]+", text) if part.strip(",")]
    if len(parts) == 1:
        percents = parts[0].split(",")
        # A single digit after a comma is more likely a decimal than a threshold of 5 %.
        is_clear = "." in text or not any(len(one) == 1 for one in percents[1:])
    else:
        percents = [part.replace(",", ".") for part in parts]
        is_clear = ";" in text or all(re.fullmatch(r"[^,]*(,\d)?", part) for part in parts)
    if not is_clear:
        raise Refusal(
            tr("In «{scale}» ist unklar, welches Komma trennt. Trenne mit Strichpunkten: 90; 80; 65; 47,5.", scale=text)
        )
    return percents
